//! The samples that come out, natively and in a browser. The test tones have an amplitude of 0.5.

use std::f64::consts::TAU;
use std::time::Duration;

use kineo::Harness;
use kineo::audio::Listener;
use serde_json::json;
use studio::Studio;

use crate::host::Fault;
use crate::play::{Player, url_of};
use crate::saves::{STUDIO, ask, studio};

const RATE: f64 = Listener::RATE as f64;
const DT: f32 = 1.0 / 60.0;

type Sides = [Vec<f32>; 2];

/// The studio game on one host.
trait Stage {
    fn tell(&mut self, orders: &str) -> String;

    /// Forgets what has come out so far.
    fn forget(&mut self) {}

    fn listen(&mut self, seconds: f32) -> Sides;

    /// Listens to tenths of a second until one is as `wanted`. Browsers take a moment to decode.
    #[track_caller]
    fn wait_for(&mut self, what: &str, wanted: &dyn Fn(&Sides) -> bool) {
        let heard = (0..100).any(|_| wanted(&self.hear(0.1)));
        let last = self.hear(0.1).map(|side| [400.0, 600.0, 800.0].map(|hertz| strength(&side, hertz)));
        assert!(heard, "never heard {what}; 400, 600 and 800 Hz have {last:?}");
    }

    fn hear(&mut self, seconds: f32) -> Sides {
        self.forget();
        self.listen(seconds)
    }

    /// After `orders`, the sides come to these amplitudes at `hertz`.
    #[track_caller]
    fn expect(&mut self, orders: &str, hertz: f64, amplitudes: [f32; 2]) {
        self.tell(orders);
        let fits = |(side, amplitude): (&Vec<f32>, f32)| {
            (strength(side, hertz) - amplitude).abs() < 0.02 && (amplitude > 0.0 || peak(side) < 0.002)
        };
        self.wait_for(orders, &|sides| sides.iter().zip(amplitudes).all(fits));
    }
}

struct Native {
    game: Harness<Studio>,
    listener: Listener,
}

impl Native {
    fn new() -> Native {
        let mut game = Harness::<Studio>::new(studio::CONFIG, studio::BUNDLE);
        Native { listener: game.cx().audio.listen_streaming(), game }
    }
}

impl Stage for Native {
    fn tell(&mut self, orders: &str) -> String {
        let mut studio = std::mem::take(&mut *self.game);
        let answer = studio.obey(self.game.cx(), orders);
        *self.game = studio;
        answer
    }

    fn listen(&mut self, seconds: f32) -> Sides {
        let tick = |_| {
            self.game.run_ticks(1);
            // As with speakers, a thread decodes long sounds meanwhile.
            std::thread::sleep(Duration::from_secs_f32(DT / 2.0));
            self.listener.take(DT)
        };
        let samples: Vec<_> = (0..(seconds / DT).round() as u32).flat_map(tick).collect();
        [0, 1].map(|side| samples.iter().map(|both| both[side]).collect())
    }
}

impl Stage for Player {
    fn tell(&mut self, orders: &str) -> String {
        ask(self, orders)
    }

    fn forget(&mut self) {
        self.value::<u32>("studio.blocks.length = 0");
    }

    fn listen(&mut self, seconds: f32) -> Sides {
        self.value(&format!("studio.hear({seconds})"))
    }
}

fn gesture(player: &mut Player) {
    player.key_down("Space").unwrap();
    player.key_up("Space").unwrap();
    player.wait("studio.context?.state == 'running' && studio.tapped");
}

fn unlocked(setup: &str) -> Player {
    let mut player = studio(setup);
    gesture(&mut player);
    player
}

fn on_both_hosts(suite: impl Fn(&mut dyn Stage)) {
    println!("natively");
    suite(&mut Native::new());
    println!("in the browser");
    let mut player = unlocked("");
    suite(&mut player);
    player.assert_no_problems();
}

/// The amplitudes of the cosine and the sine of one frequency, with `first` as the number of the first sample.
fn components(samples: &[f32], first: usize, hertz: f64) -> [f64; 2] {
    [f64::cos, f64::sin].map(|wave| {
        let products = (first..)
            .zip(samples)
            .map(|(at, &sample)| f64::from(sample) * wave(TAU * hertz * at as f64 / RATE));
        products.sum::<f64>() * 2.0 / samples.len() as f64
    })
}

fn strength(samples: &[f32], hertz: f64) -> f32 {
    let [cosine, sine] = components(samples, 0, hertz);
    cosine.hypot(sine) as f32
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}

/// Every sample follows one tone, which a gap or a repeat of even one sample of the file would shift.
#[track_caller]
fn assert_unbroken(samples: &[f32], hertz: f64, tolerance: f64) {
    let [cosine, sine] = components(&samples[..2400], 0, hertz);
    assert!(cosine.hypot(sine) > 0.45, "no tone of {hertz} Hz");
    for (at, &sample) in samples.iter().enumerate() {
        let angle = TAU * hertz * at as f64 / RATE;
        let expected = cosine * angle.cos() + sine * angle.sin();
        assert!((f64::from(sample) - expected).abs() < tolerance, "sample {at} is {sample}, not {expected}");
    }
}

#[test]
fn volume_pitch_pan_buses_and_pauses_sound_alike_on_both_hosts() {
    on_both_hosts(|stage| {
        stage.expect("loop tone.wav", 400.0, [0.5, 0.5]);
        stage.expect("volume voice 0.5", 400.0, [0.25, 0.25]);
        stage.expect("volume effects 0.5; volume music 0", 400.0, [0.125, 0.125]);
        stage.expect("volume master 4; pitch voice 2", 800.0, [0.5, 0.5]);
        stage.expect("pan voice -1", 800.0, [0.707, 0.0]);
        stage.expect("pan voice 0.5; pitch master 0.75", 600.0, [0.354, 0.612]);
        stage.expect("pause effects", 600.0, [0.0, 0.0]);
        stage.expect("resume effects", 600.0, [0.354, 0.612]);
        stage.expect("stop voice 0", 600.0, [0.0, 0.0]);

        stage.tell("volume master 2; pitch master 1; loop sides.ogg");
        stage.wait_for("a tone on each side", &|[left, right]| {
            strength(left, 400.0).min(strength(right, 600.0)) > 0.47 && strength(left, 600.0) < 0.02
        });
        stage.expect(
            "stop master 0; cap 2; volume master 1; loop tone.wav; loop tone.wav; loop tone.wav",
            400.0,
            [0.5; 2],
        );
    });
}

#[test]
fn an_effect_plays_whole_and_once_on_both_hosts() {
    on_both_hosts(|stage| {
        stage.forget();
        stage.tell("play tone.wav");
        let [left, _] = stage.listen(2.5);
        let loud = |sample: &f32| sample.abs() > 0.05;
        let length = left.iter().rposition(loud).unwrap() - left.iter().position(loud).unwrap();
        assert!(length.abs_diff(12_000) < 30, "{length} samples");
        assert_eq!(stage.tell("playing voice"), "false");
    });
}

#[test]
fn music_fades_from_one_track_to_the_next_on_both_hosts() {
    on_both_hosts(|stage| {
        stage.expect("music long.ogg 0; pitch voice 2", 800.0, [0.5, 0.5]);
        stage.tell("music tone.wav 2");
        stage.wait_for("both tracks", &|[left, _]| strength(left, 400.0).min(strength(left, 800.0)) > 0.15);
        stage.wait_for("only the second", &|[left, _]| {
            strength(left, 400.0) > 0.48 && strength(left, 800.0) < 0.01
        });
        stage.expect("stop music 0.2", 400.0, [0.0, 0.0]);
    });
}

#[test]
fn loops_and_streams_have_no_seam_on_both_hosts() {
    on_both_hosts(|stage| {
        // At three times the speed, 3.5 seconds cross every piece and the end. MP3 is loose at its ends.
        for (file, tolerance) in [
            ("tone.wav", 0.03),
            ("sides.ogg", 0.05),
            ("tone.mp3", 0.25),
            ("long.wav", 0.04),
            ("long.ogg", 0.05),
            ("long.mp3", 0.25),
        ] {
            println!("{file}");
            stage.expect("stop master 0", 400.0, [0.0, 0.0]);
            stage.tell(&format!("pitch master 3; music {file} 0"));
            stage.wait_for(file, &|[left, _]| strength(left, 1200.0) > 0.47);
            assert_unbroken(
                &stage.hear(if file.starts_with("long") { 3.5 } else { 0.6 })[0],
                1200.0,
                tolerance,
            );
        }
    });
}

#[test]
fn a_stream_goes_on_unbroken_after_a_pause_and_a_change_of_pitch_on_both_hosts() {
    on_both_hosts(|stage| {
        stage.expect("music long.ogg 0", 400.0, [0.5, 0.5]);
        stage.expect("pause voice", 400.0, [0.0, 0.0]);
        stage.expect("resume voice; pitch voice 3", 1200.0, [0.5, 0.5]);
        assert_unbroken(&stage.hear(2.0)[0], 1200.0, 0.1);
    });
}

#[test]
fn a_stuck_page_leaves_no_gap() {
    let mut player = unlocked("");
    for file in ["tone.wav", "long.ogg"] {
        player.expect("stop master 0", 400.0, [0.0, 0.0]);
        player.expect(&format!("loop {file}"), 400.0, [0.5, 0.5]);
        player.forget();
        let [left, _]: Sides = player.value("studio.hear(0.8, 300)");
        assert_unbroken(&left, 400.0, 0.05);
    }
}

#[test]
fn music_waits_for_a_gesture_and_returns_after_each_interruption_with_no_backlog() {
    let mut player = studio("");
    player.tell("music tone.wav 0; pitch voice 2");
    for interruption in 0..3 {
        player.tell("play sides.ogg; pitch voice 0.1; play sides.ogg; pitch voice 0.1");
        player.value::<u32>("new Promise((later) => setTimeout(later, 400, 0))");
        assert_eq!(player.value::<String>("studio.context.state"), "suspended", "{interruption}");
        player.value::<bool>("delete studio.context.resume");
        gesture(&mut player);
        player.expect("playing music", 800.0, [0.5, 0.5]);
        assert_eq!(player.value::<u32>("studio.started"), 1);
        // As in a phone call, the context stops, and cannot be woken for now.
        player.value::<()>("studio.context.resume = async () => {}; studio.context.suspend()");
    }
    player.assert_no_problems();
}

#[test]
fn a_hidden_page_and_a_stopped_game_are_quiet() {
    let mut player = unlocked("");
    player.expect("music tone.wav 0", 400.0, [0.5, 0.5]);
    player.set_hidden(true).unwrap();
    player.wait("studio.context.state == 'suspended'");
    player.set_hidden(false).unwrap();
    player.expect("playing music", 400.0, [0.5, 0.5]);
    player.value::<()>("void studio.order('panic')");
    player.wait("studio.context.state == 'suspended'");
}

#[test]
fn a_sound_that_cannot_be_decoded_or_fetched_is_named_and_the_game_goes_on() {
    let mut player = unlocked(
        "const decode = BaseAudioContext.prototype.decodeAudioData;
        BaseAudioContext.prototype.decodeAudioData = function (file) {
          return new Uint8Array(file)[0] == 79 ? Promise.reject('no Ogg here') : decode.call(this, file);
        };",
    );
    let urls = [url_of(&STUDIO, "ogg", true), url_of(&STUDIO, "ogg", false), url_of(&STUDIO, "mp3", false)];
    player.host.spoil(urls[2], Fault::Missing);
    player.expect("loop sides.ogg; loop long.ogg; loop long.mp3; loop tone.wav", 400.0, [0.5, 0.5]);
    let mut log = String::new();
    let is_named = (0..100).any(|_| {
        player.hear(0.1);
        log.extend(player.problems().unwrap());
        urls.iter().all(|url| log.contains(&format!("Could not play {url}")))
    });
    assert!(is_named, "{log}");
    assert_eq!(player.outcome(), "running");
}

#[test]
fn without_an_audio_api_the_game_runs_silently_and_gets_the_same_answers() {
    let mut player = studio("delete window.AudioContext;");
    // The game takes one order in each tick.
    let answers: Vec<String> = player.value(
        "Promise.all(['music long.ogg 0; play tone.wav', ...Array(20).fill('playing voice')].map(studio.order))",
    );
    assert_eq!(answers.iter().position(|answer| answer == "false"), Some(15));
    assert_eq!(player.tell("playing music"), "true");
    assert_eq!(player.problems().unwrap().len(), 1, "one warning");
}

#[test]
fn music_is_not_fetched_until_it_plays_and_starts_before_it_has_all_arrived() {
    let mut player = unlocked("");
    let music = url_of(&STUDIO, "wav", false);
    assert!(!player.host.requests().iter().any(|url| url.contains("stream")));
    player.host.spoil(music, Fault::Stalls);
    player.expect("music long.wav 0", 400.0, [0.5, 0.5]);
    player.host.mend();
}

#[test]
fn nodes_and_samples_are_freed_after_ten_thousand_effects_and_fifty_tracks() {
    let mut player = unlocked("");
    let settled = |player: &mut Player| {
        player.expect("stop master 0", 400.0, [0.0, 0.0]);
        player.wait("studio.connected.size == 1");
        player.call("HeapProfiler.collectGarbage", json!({})).unwrap();
        player.value::<u32>("studio.decodedBytes()")
    };
    player.expect("loop tone.wav", 400.0, [0.5, 0.5]);
    let baseline = settled(&mut player);
    for track in ["long.ogg", "long.mp3"].repeat(25) {
        player.tell(&format!("{}music {track} 0.1", "play tone.wav;".repeat(200)));
        player.hear(0.03);
    }
    assert!(
        (1000..2000).contains(&player.value::<u32>("studio.started")),
        "at most 32 effects start in a tick"
    );
    assert_eq!(settled(&mut player), baseline);
    player.assert_no_problems();
}
