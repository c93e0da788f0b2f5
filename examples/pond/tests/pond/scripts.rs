use crate::*;

#[test]
fn a_wait_of_whole_ticks_lasts_exactly_that_many_however_late_in_the_game() {
    let mut game = running(async |s| {
        for ticks in [1, 2, 3, 6, 7, 30, 61, 600, 36_000, 1, 6] {
            let began = s.with(|_, cx| cx.time.tick);
            s.wait(ticks as f32 / 60.0).await;
            assert_eq!(s.with(|_, cx| cx.time.tick) - began, ticks);
        }
        note(s, "done");
    });
    game.run_ticks(37_000);
    assert_eq!(game.notes.len(), 1);
}

#[test]
fn every_wait_lasts_at_least_a_tick() {
    let mut game = running(async |s| {
        for seconds in [0.0, -1.0, f32::NAN] {
            s.wait(seconds).await;
        }
        s.until(|_, _| true).await;
        note(s, "done");
    });
    game.run_ticks(10);
    assert_eq!(game.notes, [(5, "done")]);
}

#[test]
fn one_press_turns_one_page_of_a_conversation() {
    let mut game = running(async |s| {
        for page in ["one", "two", "three"] {
            note(s, page);
            s.pressed(Key::Space).await;
        }
    });
    game.run_ticks(3);
    game.tap(Key::Space);
    game.run_ticks(5);
    assert_eq!(game.notes, [(1, "one"), (4, "two")]);
}

async fn note_after(s: S, ticks: u32, text: &'static str) -> u32 {
    s.wait(ticks as f32 / 60.0).await;
    note(s, text);
    ticks
}

#[test]
fn a_join_waits_for_all_and_a_race_cancels_the_loser() {
    let mut game = running(async |s| {
        assert_eq!(join(note_after(s, 5, "a"), note_after(s, 2, "b")).await, (5, 2));
        assert_eq!(race(note_after(s, 9, "loser"), note_after(s, 4, "c")).await, 4);
        assert_eq!(join_all([3, 1].map(|ticks| note_after(s, ticks, "d"))).await, [3, 1]);
        race(note_after(s, 1, "first"), note_after(s, 1, "second")).await;
    });
    game.run_ticks(60);
    assert_eq!(game.notes, [(3, "b"), (6, "a"), (10, "c"), (11, "d"), (13, "d"), (14, "first")]);
    assert_eq!(game.cx().scripts.count(), 0);
}

#[test]
fn timeout_and_unless_cut_work_short() {
    let mut game = running(async |s| {
        assert_eq!(s.timeout(0.1, note_after(s, 2, "in time")).await, Some(2));
        assert_eq!(s.timeout(0.1, note_after(s, 20, "late")).await, None);
        assert_eq!(s.unless(|_, cx| cx.time.tick == 12, note_after(s, 20, "late")).await, None);
        note(s, "done");
    });
    game.run_ticks(60);
    assert_eq!(game.notes, [(3, "in time"), (12, "done")]);
}

struct NoteOnDrop(S);

impl Drop for NoteOnDrop {
    fn drop(&mut self) {
        note(self.0, "dropped");
    }
}

#[test]
fn a_cancelled_script_never_resumes_and_its_destructors_can_reach_the_game() {
    let mut game = running(async |s| {
        let other = s.start(async |s| {
            let _guard = NoteOnDrop(s);
            note_after(s, 3, "resumed").await;
        });
        s.start(async move |s| {
            s.finished(other).await;
            note(s, "gone");
        });
        s.wait(3.0 / 60.0).await;
        s.with(|_, cx| cx.scripts.cancel(other));
    });
    game.run_ticks(10);
    assert_eq!(game.notes, [(4, "gone"), (4, "dropped")]);
}

#[test]
fn a_script_goes_with_its_node_even_when_the_slot_is_reused_in_that_tick() {
    let mut game = empty();
    let node = game.cx().scene.add(Node::empty());
    game.cx().scripts.after(2.0 / 60.0, move |_: &mut Log, cx| {
        cx.scene.remove(node);
        cx.scene.add(Node::empty());
    });
    let script = game.cx().scripts.start_on(node, async |s: S| {
        loop {
            note(s, "alive");
            s.tick().await;
        }
    });
    game.run_ticks(10);
    assert_eq!(game.notes, [(1, "alive"), (2, "alive")]);
    assert!(!game.cx().scripts.is_running(script));
}

#[test]
fn cancel_all_spares_the_script_that_calls_it() {
    let mut game = running(async |s| {
        s.start(async |s| _ = note_after(s, 5, "other").await);
        s.tick().await;
        s.with(|_, cx| cx.scripts.cancel_all());
        note_after(s, 9, "caller").await;
    });
    game.run_ticks(20);
    assert_eq!(game.notes, [(11, "caller")]);
}

#[test]
fn a_repeating_timer_does_not_drift() {
    let mut game = empty();
    game.cx().scripts.every(0.025, |log: &mut Log, cx| log.notes.push((cx.time.tick, "")));
    game.run_ticks(6001);
    assert_eq!(game.notes.len(), 4000);
}

#[test]
fn timers_and_scripts_do_not_burst_after_the_clock_jumps() {
    for config in [CONFIG, CONFIG.tick_per_frame()] {
        let mut game = Harness::<Log>::new(config, BUNDLE);
        game.cx().scripts.every(0.05, |log: &mut Log, cx| log.notes.push((cx.time.tick, "timer")));
        game.cx().scripts.start(async |s: S| {
            loop {
                note_after(s, 3, "script").await;
            }
        });
        game.cx().scripts.after(5.0, |_: &mut Log, _| panic!("the jump counted as game time"));
        (0..=30).for_each(|frame| game.advance_to(f64::from(frame) / 60.0));
        game.notes.clear();
        // A tenth of a second is caught up, and these frames add as much again.
        (0..=6).for_each(|frame| game.advance_to(600.0 + f64::from(frame) / 60.0));
        for kind in ["timer", "script"] {
            let count = game.notes.iter().filter(|note| note.1 == kind).count();
            assert!((3..=4).contains(&count), "{:?}", game.notes);
        }
    }
}

#[test]
fn the_time_scale_stretches_waits_but_not_real_ones() {
    let mut game = running(async |s| {
        join(note_after(s, 10, "game"), note_after(s.real_time(), 10, "real")).await;
    });
    game.cx().time.scale = 0.5;
    game.run_ticks(30);
    assert_eq!(game.notes, [(11, "real"), (21, "game")]);
}

#[test]
fn a_pause_holds_the_game_while_its_menu_runs_and_the_key_that_ends_it_goes_no_further() {
    let mut game = running(async |s| {
        s.start(async |s| {
            s.pressed(Key::Enter).await;
            note(s, "leaked");
        });
        s.start(async |s| _ = note_after(s, 10, "game").await);
        s.paused(async |s| s.pressed(Key::Enter).await).await;
        note(s, "resumed");
    });
    game.run_ticks(99);
    assert_eq!((game.cx().time.dt, game.notes.len()), (0.0, 0));
    game.tap(Key::Enter);
    game.run_ticks(50);
    assert_eq!(game.notes, [(100, "resumed"), (110, "game")]);
}

#[test]
fn cancelling_a_script_ends_its_pause() {
    let mut game = running(async |s| s.paused(async |s| s.wait(100.0).await).await);
    game.run_ticks(2);
    assert!(game.cx().time.paused);
    game.cx().scripts.cancel_all();
    game.run_ticks(1);
    assert!(!game.cx().time.paused);
}

#[test]
fn a_script_waits_for_a_group_and_for_an_animation() {
    let mut game = running(async |s| {
        assert!(s.load(pond::FINALE).await);
        let node = s.with(|_, cx| cx.scene.add(Node::empty()));
        note(s, "loaded");
        s.play(node, Animation::from_frames([(pond::CROWN, 0.1); 2]).once()).await;
        note(s, "played");
    });
    game.run_ticks(30);
    assert_eq!(game.notes, [(2, "loaded"), (14, "played")]);
}

#[test]
#[should_panic(expected = "another type of game")]
fn a_script_for_another_game_is_refused() {
    let mut game = empty();
    game.cx().scripts.start(async |s: Script<Pond>| s.with(|_, _| ()));
    game.run_ticks(1);
}

#[test]
fn a_steady_tick_of_scripts_and_tweens_allocates_nothing() {
    let mut game = empty();
    for number in 0..300 {
        let (node, seconds) = (game.cx().scene.add(Node::empty()), 0.1 + (number % 5) as f32 * 0.1);
        game.cx().tween(node, Tween::opacity(0.0, seconds).ping_pong().looped());
        game.cx().scripts.start_on(node, async move |s: S| {
            loop {
                join(s.wait(seconds), s.tween(node, Tween::position(Vec2::ONE, seconds))).await;
                s.timeout(seconds, s.pressed(Key::A)).await;
            }
        });
    }
    game.run_ticks(800);
    assert_eq!(allocation_counter::measure(|| game.run_ticks(300)).count_total, 0);
}
