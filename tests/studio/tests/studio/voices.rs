//! What a game can ask about sound, with nothing to hear it. The command's tests examine samples.

use kineo::Harness;
use kineo::prelude::*;
use studio::sound;

fn silent() -> Harness {
    Harness::new(studio::CONFIG, studio::BUNDLE)
}

fn ticks_until_it_ends(game: &mut Harness, voice: Voice) -> Option<u32> {
    (1..2000).find(|_| {
        game.run_ticks(1);
        !game.cx().audio.is_playing(voice)
    })
}

#[test]
fn a_voice_ends_at_the_same_tick_whether_or_not_it_is_heard() {
    for (file, pitch, ticks) in [("tone.wav", 1.0, 15), ("tone.wav", 0.5, 30), ("long.ogg", 2.0, 270)] {
        for heard in [false, true] {
            let mut game = silent();
            let _listener = heard.then(|| game.cx().audio.listen());
            let voice = game.cx().audio.play(Play::new(sound(file)).pitch(pitch));
            assert_eq!(ticks_until_it_ends(&mut game, voice), Some(ticks));
            assert_eq!((game.cx().audio.voices(), game.cx().audio.position(voice)), (0, None));
        }
    }
}

#[test]
fn a_pause_holds_a_voice_and_a_loop_starts_over() {
    let mut game = silent();
    let voice = game.cx().audio.play(Play::new(sound("tone.wav")).looped().bus(Bus::custom(255)));
    game.run_ticks(21);
    game.cx().audio.set_paused(Bus::custom(255), true);
    game.run_ticks(100);
    assert!((game.cx().audio.position(voice).unwrap() - 0.1).abs() < 1e-4);
}

#[test]
fn fades_take_their_time_and_a_second_fade_out_never_prolongs_the_first() {
    let mut game = silent();
    let voice = game.cx().audio.play_music(sound("long.ogg"), 1.0);
    assert_eq!(game.cx().audio.play_music(sound("long.ogg"), 1.0), voice);
    game.cx().audio.fade(Bus::MUSIC, 0.5, 1.0);
    game.run_ticks(30);
    assert!((game.cx().audio.volume(Bus::MUSIC) - 0.75).abs() < 1e-4);

    game.cx().audio.play_music(sound("long.mp3"), 1.0);
    game.cx().audio.fade_out(Bus::MUSIC, 5.0);
    assert_eq!(ticks_until_it_ends(&mut game, voice), Some(60));
    assert_eq!(game.cx().audio.volume(Bus::MUSIC), 0.5);
}

#[test]
fn at_the_cap_the_oldest_of_the_least_important_gives_way() {
    let mut game = silent();
    let (audio, blip) = (&mut game.cx().audio, Play::new(sound("tone.wav")));
    audio.set_max_voices(4);
    let music = audio.play_music(sound("long.ogg"), 0.0);
    let voices = [blip.priority(1), blip, blip, blip, blip.priority(-1)].map(|play| audio.play(play));
    assert_eq!(voices.map(|voice| audio.is_playing(voice)), [true, false, true, true, false]);
    (0..1000).for_each(|_| _ = audio.play(blip));
    assert_eq!((audio.voices(), audio.is_playing(music)), (4, true));
}

#[test]
fn wild_numbers_never_spoil_the_samples() {
    let (mut game, mut random) = (silent(), fastrand::Rng::with_seed(33));
    let listener = game.cx().audio.listen();
    let mut wild =
        || random.choice([f32::NAN, f32::INFINITY, -f32::INFINITY, -1.0, 0.0, 1e-30, 0.5, 1e30]).unwrap();
    let mut loudest = 0.0_f32;
    for _ in 0..200 {
        let audio = &mut game.cx().audio;
        let voice =
            audio.play(Play::new(sound("tone.wav")).volume(wild()).pitch(wild()).pan(wild()).fade_in(wild()));
        audio.fade(Bus::MASTER, wild(), wild());
        audio.set_pitch(Bus::EFFECTS, wild());
        audio.fade_out(voice, wild());
        game.run_ticks(1);
        for sample in listener.take(0.005).into_flattened() {
            assert!(sample.abs() <= 1.0, "{sample}");
            loudest = loudest.max(sample);
        }
    }
    assert!(loudest > 0.1);
}
