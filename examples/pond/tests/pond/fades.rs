use crate::*;

fn white() -> Harness<Log> {
    let mut game = empty();
    game.cx().scene.background = Color::WHITE;
    game
}

fn brightness(game: &mut Harness<Log>) -> u8 {
    let picture = game.screenshot();
    assert!(picture.pixels().iter().all(|pixel| *pixel == picture.pixel(0, 0)), "the fade is uneven");
    picture.pixel(0, 0)[0]
}

#[test]
fn a_screen_changes_once_and_only_while_it_is_black_even_in_a_pause() {
    let (mut game, mut seen) = (white(), Vec::new());
    game.cx().time.paused = true;
    let change = |log: &mut Log, cx: &mut Context| {
        log.notes.push((cx.time.tick, "changed"));
        cx.scripts.cancel_all();
        cx.scene.clear();
    };
    assert!(game.cx().switch_screen(Transition::black(4.0 / 60.0), change));
    assert!(!game.cx().switch_screen(Transition::black(4.0 / 60.0), change));
    for _ in 0..9 {
        game.run_ticks(1);
        seen.push((f32::from(brightness(&mut game)) / 64.0).round() as u8);
    }
    assert_eq!(seen, [3, 2, 1, 0, 1, 2, 3, 4, 4]);
    assert_eq!(game.notes, [(5, "changed")]);
    assert!(!game.cx().is_fading() && game.cx().scene.is_empty());
}

#[test]
fn a_fade_stays_shut_for_its_work_and_opens_if_its_script_is_cancelled() {
    let mut game = white();
    game.cx().scripts.start(async |s: S| s.fade(Transition::default(), s.wait(100.0)).await);
    game.run_ticks(60);
    game.resize(1000, 700);
    assert_eq!(brightness(&mut game), 0);
    game.cx().scripts.cancel_all();
    game.run_ticks(16);
    assert_eq!(brightness(&mut game), 255);
}
