use crate::*;
use wizards::rules::{MAX_WIZARDS, MIDNIGHT, Order};

fn targets(orders: &[Order]) -> Vec<IVec2> {
    orders.iter().filter_map(|order| order.cell()).collect()
}

#[test]
fn every_lawn_seats_its_wizards_apart_and_cuts_no_cell_off() {
    for (count, seed) in (2..=MAX_WIZARDS).flat_map(|count| (0..30).map(move |seed| (count, seed))) {
        let duel = Duel::new(&vec![Seat::Master; count], seed);
        assert_eq!(duel.cells().filter(|&cell| duel.piece_at(cell).is_some()).count(), count);
        assert!(duel.stones.len() >= 4);
        let open = |cell| (!duel.stones.contains(&cell)).then_some(1);
        let reached = duel.pathfinder().reachable(duel.pieces[0].cell, 999.0, open).len();
        assert_eq!(reached + duel.stones.len(), duel.cells().count(), "{count} wizards, seed {seed}");
    }
}

#[test]
fn the_great_spells_come_once_and_the_others_again() {
    let (mut bag, mut rng) = (Spell::bag(), Rng::new(1));
    let drawn: Vec<Spell> = (0..200).map(|_| *bag.draw(&mut rng).unwrap()).collect();
    let count = |spell| drawn.iter().filter(|&&other| other == spell).count();
    assert_eq!([Spell::Summon(Kind::Drake), Spell::HatTrick, Spell::Moonfall].map(count), [1; 3]);
    assert!(count(Spell::Summon(Kind::Goose)) > 2 * count(Spell::Cocoa) && count(Spell::Cocoa) > 5);
}

#[test]
fn a_spell_that_fizzles_stays_in_the_hand_and_is_sure_by_the_fifth_try() {
    let (drake, mut duel) = (Spell::Summon(Kind::Drake), bare_lawn(&[]));
    let mut most_fizzles = 0;
    for _ in 0..300 {
        duel.wizards[0].hand = vec![drake];
        let fizzles = (0..).position(|_| duel.try_casting(0).is_some()).unwrap();
        assert!(duel.wizard().hand.is_empty() && duel.wizard().luck == 0);
        most_fizzles = most_fizzles.max(fizzles);
    }
    assert!((3..=4).contains(&most_fizzles), "{most_fizzles}");
}

#[test]
fn a_hedge_stops_a_shot_and_a_walker_but_not_a_flyer() {
    let mut duel = bare_lawn(&[Spell::Dart]);
    let (rival, puffcap) =
        (put(&mut duel, Kind::Goose, 1, 4, 4).cell, put(&mut duel, Kind::Puffcap, 0, 1, 4));
    let [goose, moth] = [(Kind::Goose, 3), (Kind::Moth, 5)].map(|(kind, y)| put(&mut duel, kind, 0, 1, y));
    let reach =
        |duel: &Duel| [puffcap, goose, moth].map(|own| targets(&duel.orders_for(own)).contains(&rival));
    assert_eq!((reach(&duel), targets(&duel.casts(0))), ([true; 3], vec![rival]));

    for y in 0..9 {
        put(&mut duel, Kind::Hedge, 1, 2, y);
    }
    assert_eq!((reach(&duel), targets(&duel.casts(0))), ([false, false, true], vec![]));
}

#[test]
fn odds_fall_with_dodging_and_distance_and_rise_with_a_friend_beside_the_target() {
    let mut duel = bare_lawn(&[]);
    let (hog, moth) = (put(&mut duel, Kind::Quillhog, 0, 3, 4), put(&mut duel, Kind::Moth, 1, 4, 4));
    assert_eq!([3, 1].map(|x| duel.odds_of_hitting(hog, ivec2(x, 4), moth)), [50, 40]);
    put(&mut duel, Kind::Goose, 0, 5, 4);
    assert_eq!(duel.odds_of_hitting(hog, hog.cell, moth), 60);
}

#[test]
fn foxfire_spreads_runs_along_hedges_and_burns_out() {
    let mut duel = bare_lawn(&[]);
    let hedges: Vec<_> = (2..9).map(|x| put(&mut duel, Kind::Hedge, 1, x, 0)).collect();
    duel.ignite(ivec2(1, 0));
    let mut burnt = Vec::new();
    for _ in 0..20 {
        burnt.extend(duel.spread_fire());
        duel.in_fire(|piece| piece.kind == Kind::Hedge).into_iter().for_each(|hedge| duel.remove(hedge));
    }
    assert!(hedges.iter().all(|hedge| burnt.contains(&hedge.cell)) && burnt.len() > hedges.len());
    assert!(duel.flames.is_empty());
}

#[test]
fn from_midnight_the_fire_closes_in_until_nowhere_is_safe() {
    let mut duel = bare_lawn(&[]);
    let safe = [MIDNIGHT - 1, MIDNIGHT, MIDNIGHT + 2, MIDNIGHT + 8].map(|round| {
        duel.round = round;
        duel.cells().filter(|&cell| !duel.is_burning(cell)).count()
    });
    assert_eq!(safe, [81, 49, 25, 0]);
}
