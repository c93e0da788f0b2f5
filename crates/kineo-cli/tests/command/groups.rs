//! Asset groups that load while the game runs.

use crate::host::Fault;
use crate::play::{PROBE, Player, RENDERERS, url_of};

fn extra_page() -> &'static str {
    url_of(&PROBE, "png", false)
}

fn shows_extra(player: &mut Player) -> bool {
    player.wait_ticks(2);
    player.picture()[(520, 180)][1] == 255
}

fn times_fetched(player: &Player) -> usize {
    player.host.requests().iter().filter(|url| *url == extra_page()).count()
}

#[test]
fn a_group_loads_only_when_asked_for_and_reports_progress_while_the_game_runs() {
    for renderer in RENDERERS {
        let mut player = Player::of_probe(renderer);
        assert_eq!((times_fetched(&player), shows_extra(&mut player)), (0, false));

        player.host.spoil(extra_page(), Fault::Stalls);
        player.order("load");
        player.wait("probe.state.progress > 0.3 && probe.state.progress < 0.7");
        assert!(!shows_extra(&mut player));

        player.host.mend();
        player.wait("probe.state.extra == 'Ready'");
        assert!(shows_extra(&mut player), "{renderer}");
        player.assert_no_problems();
    }
}

#[test]
fn a_request_that_fails_once_is_retried_unnoticed() {
    let mut player = Player::of_probe("canvas");
    player.host.spoil(extra_page(), Fault::FailsOnce);
    player.order("load");

    player.wait("probe.state.extra != 'Progress'");
    assert_eq!((times_fetched(&player), shows_extra(&mut player)), (2, true));
}

#[test]
fn a_group_that_fails_leaves_the_game_running_and_can_be_loaded_again() {
    let mut player = Player::of_probe("canvas");
    for fault in [Fault::Missing, Fault::CutOff] {
        player.host.spoil(extra_page(), fault);
        player.order("load");
        player.wait("probe.state.extra == 'Failed'");
        assert_eq!(player.outcome(), "running");
        assert!(player.problems().unwrap().iter().any(|problem| problem.contains(extra_page())));
    }

    player.host.mend();
    player.order("load");
    player.wait("probe.state.extra == 'Ready'");
    assert!(shows_extra(&mut player));
}

#[test]
fn unloading_frees_the_texture_and_the_group_can_come_back() {
    let mut player = Player::of_probe("webgl");
    let objects: u32 = player.value("spy.glObjects");
    for _ in 0..2 {
        player.order("load");
        player.wait("probe.state.extra == 'Ready'");
        assert!(shows_extra(&mut player));
        assert!(player.value::<u32>("spy.glObjects") > objects);

        player.order("unload");
        assert!(!shows_extra(&mut player));
        assert_eq!(player.value::<u32>("spy.glObjects"), objects);
    }
    player.assert_no_problems();
}
