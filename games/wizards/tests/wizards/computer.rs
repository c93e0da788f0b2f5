use crate::player::{Hand, Player, master};
use crate::*;
use wizards::rules::{Order, distance};

/// How many of twenty duels the second seat wins.
fn wins(seats: [Seat; 2]) -> usize {
    let won = |&seed: &u64| {
        let mut rng = Rng::new(seed);
        let at_random = |duel: &Duel| *rng.pick(&duel.all_orders()).unwrap();
        Player::resuming(Hand::Mouse, &Duel::new(&seats, seed)).play_out(at_random) == Some(1)
    };
    (0..20).filter(won).count()
}

#[test]
fn the_master_beats_a_random_player_and_so_mostly_does_the_novice() {
    let wins = [Seat::Master, Seat::Novice].map(|computer| wins([Seat::Person, computer]));
    assert!(wins[0] >= 19 && wins[1] >= 15, "{wins:?}");
}

#[test]
fn the_master_mostly_beats_the_novice() {
    let wins = wins([Seat::Novice, Seat::Master]);
    assert!(wins >= 15, "{wins}");
}

#[test]
fn a_creature_walks_away_from_its_quarry_to_get_round_a_wall() {
    let mut duel = bare_lawn(&[]);
    duel.stones.extend((1..9).map(|y| ivec2(4, y)));
    duel.piece_mut(duel.caster(0).unwrap().id).energy = Energy::Spent;
    let (goose, quarry) = (put(&mut duel, Kind::Goose, 0, 3, 4), duel.caster(1).unwrap().cell);
    let (mut choose, mut trail) = (master(1), vec![goose.cell]);
    while let Order::Move { to, .. } = choose(&duel) {
        duel.piece_mut(goose.id).cell = to;
        trail.push(to);
    }
    assert!(distance(trail[1], quarry) > distance(trail[0], quarry) && trail.len() <= 4, "{trail:?}");
    assert!(matches!(choose(&duel), Order::Attack { at, .. } if at == quarry));
}

#[test]
fn the_master_takes_a_winning_shot_and_steps_out_of_fire() {
    let mut duel = bare_lawn(&[Spell::Summon(Kind::Badger), Spell::Dart]);
    let rival = duel.piece_mut(duel.caster(1).unwrap().id);
    (rival.cell, rival.hearts) = (ivec2(5, 4), 2);
    assert_eq!(master(1)(&duel), Order::Cast { card: 1, at: ivec2(5, 4) });
    duel.has_cast = true;
    duel.ignite(ivec2(0, 4));
    assert!(matches!(master(1)(&duel), Order::Move { .. }));
}

#[test]
fn eight_computers_finish_a_duel() {
    let mut player = Player::resuming(Hand::Mouse, &Duel::new(&[Seat::Master; 8], 1));
    assert!(player.game.duel.winner().is_some() && player.sees("Play again"));
}
