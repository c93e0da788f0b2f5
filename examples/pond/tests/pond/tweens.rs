use crate::*;

fn with_node() -> (Harness<Log>, NodeId) {
    let mut game = empty();
    let node = game.cx().scene.add(Node::empty());
    (game, node)
}

fn rotations(game: &mut Harness<Log>, node: NodeId, ticks: usize) -> Vec<f32> {
    let next = |_| {
        game.run_ticks(1);
        (game.cx().scene.peek(node).rotation() * 100.0).round() / 100.0
    };
    (0..ticks).map(next).collect()
}

#[test]
fn a_tween_delays_goes_back_and_forth_and_stops() {
    let (mut game, node) = with_node();
    let tween = Tween::rotation(4.0, 2.0 / 60.0).from(2.0).delay(2.0 / 60.0).ping_pong().passes(3);
    let id = game.cx().tween(node, tween);
    assert_eq!(rotations(&mut game, node, 9), [2.0, 2.0, 3.0, 4.0, 3.0, 2.0, 3.0, 4.0, 4.0]);
    assert!(!game.cx().is_tweening(id));
}

#[test]
fn awaited_tweens_follow_each_other_without_a_still_tick() {
    let (mut game, node) = with_node();
    game.cx().scripts.start(async move |s: S| {
        s.tween(node, Tween::rotation(2.0, 2.0 / 60.0)).await;
        s.tween(node, Tween::rotation(5.0, 3.0 / 60.0)).await;
    });
    assert_eq!(rotations(&mut game, node, 6), [1.0, 2.0, 3.0, 4.0, 5.0, 5.0]);
}

#[test]
fn an_awaited_tween_ends_on_its_value_however_time_varies() {
    let rng = &mut Rng::new(7);
    for _ in 0..200 {
        let ((mut game, node), to) = (with_node(), vec2(rng.range(-9.0..9.0), 0.1));
        let tween =
            Tween::position(to, rng.range(-0.05..0.5)).delay(rng.range(-0.1..0.1)).ease(Ease::OUT_BACK);
        game.cx().scripts.start(async move |s: S| {
            s.tween(node, tween).await;
            assert_eq!(s.with(|_, cx| cx.scene.peek(node).position()), to);
            note(s, "arrived");
        });
        for _ in 0..120 {
            (game.cx().time.scale, game.cx().time.paused) = (rng.range(0.0..3.0), rng.chance(0.1));
            game.run_ticks(1);
        }
        assert_eq!(game.notes.len(), 1);
    }
}

#[test]
fn a_later_tween_replaces_only_one_of_the_same_property() {
    let (mut game, node) = with_node();
    let old = game.cx().tween(node, Tween::rotation(100.0, 1.0));
    game.cx().tween(node, Tween::tint(Color::BLACK, 0.05));
    game.cx().tween(node, Tween::rotation(2.0, 2.0 / 60.0));
    game.cx().stop_tween(old);
    assert_eq!(rotations(&mut game, node, 3), [1.0, 2.0, 2.0]);
    assert_eq!(game.cx().scene.peek(node).tint(), Color::BLACK);
}

#[test]
fn a_tween_stops_with_the_wait_for_it_and_with_its_node() {
    let (mut game, node) = with_node();
    game.cx().scripts.start(async move |s: S| {
        s.timeout(2.0 / 60.0, s.tween(node, Tween::rotation(60.0, 1.0))).await;
    });
    assert_eq!(rotations(&mut game, node, 4), [1.0, 2.0, 2.0, 2.0]);

    game.cx().tween(node, Tween::rotation(60.0, 1.0));
    game.cx().scene.remove(node);
    let heir = game.cx().scene.add(Node::empty());
    assert_eq!(rotations(&mut game, heir, 2), [0.0, 0.0]);
}

#[test]
fn only_real_time_tweens_run_in_a_pause() {
    let (mut game, node) = with_node();
    game.cx().time.paused = true;
    game.cx().tween(node, Tween::opacity(0.0, 0.01));
    game.cx().tween(node, Tween::rotation(60.0, 1.0).real_time());
    assert_eq!(rotations(&mut game, node, 2), [1.0, 2.0]);
    assert_eq!(game.cx().scene.peek(node).opacity(), 1.0);
}

#[test]
fn over_tweens_anything_and_ends_at_one() {
    let mut game = running(async |s| {
        let mut shares = Vec::new();
        s.over(4.0 / 60.0, Ease::IN_QUAD, |_, _, share| shares.push((share * 16.0).round())).await;
        assert_eq!(shares, [1.0, 4.0, 9.0, 16.0]);
        note(s, "done");
    });
    game.run_ticks(9);
    assert_eq!(game.notes, [(5, "done")]);
}

#[test]
fn every_curve_is_unbroken_and_has_its_usual_value() {
    // At a quarter of the time, from the closed forms.
    let curves = [
        (Ease::IN_SINE, Ease::OUT_SINE, Ease::IN_OUT_SINE, 0.0761),
        (Ease::IN_QUAD, Ease::OUT_QUAD, Ease::IN_OUT_QUAD, 0.0625),
        (Ease::IN_CUBIC, Ease::OUT_CUBIC, Ease::IN_OUT_CUBIC, 0.0156),
        (Ease::IN_QUART, Ease::OUT_QUART, Ease::IN_OUT_QUART, 0.0039),
        (Ease::IN_QUINT, Ease::OUT_QUINT, Ease::IN_OUT_QUINT, 0.001),
        (Ease::IN_EXPO, Ease::OUT_EXPO, Ease::IN_OUT_EXPO, 0.0055),
        (Ease::IN_CIRC, Ease::OUT_CIRC, Ease::IN_OUT_CIRC, 0.0318),
        (Ease::IN_BACK, Ease::OUT_BACK, Ease::IN_OUT_BACK, -0.0641),
        (Ease::IN_ELASTIC, Ease::OUT_ELASTIC, Ease::IN_OUT_ELASTIC, -0.0055),
        (Ease::IN_BOUNCE, Ease::OUT_BOUNCE, Ease::IN_OUT_BOUNCE, 0.0273),
    ];
    for (start, end, both, quarter) in curves {
        for value in [start.at(0.25), 1.0 - end.at(0.75), 2.0 * both.at(0.125)] {
            assert!((value - quarter).abs() < 0.0011, "{value} is not {quarter}");
        }
        for (ease, step) in
            [start, end, both].into_iter().flat_map(|ease| (0..10_000).map(move |step| (ease, step)))
        {
            let jump = ease.at((step + 1) as f32 / 1e4) - ease.at(step as f32 / 1e4);
            assert!(jump.abs() < 0.02, "{quarter}: {jump} at {step}");
        }
    }
}
