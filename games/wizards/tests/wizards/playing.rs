//! The scripts, through real input.

use crate::player::{Hand, Player, master};
use crate::*;
use wizards::cursor::Spot;
use wizards::rules::Order;

/// The first wizard, on a snail at 1, 4.
fn mounted() -> Duel {
    let mut duel = bare_lawn(&[Spell::Summon(Kind::Goose)]);
    let snail = put(&mut duel, Kind::Snail, 0, 1, 4);
    duel.mount(duel.caster(0).unwrap().id, snail.id);
    duel
}

fn cast(duel: &Duel, x: i32, y: i32) -> Duel {
    let mut duel = duel.clone();
    duel.wizards[0].luck = 100;
    let mut player = Player::resuming(Hand::Mouse, &duel);
    player.give(Order::Cast { card: 0, at: ivec2(x, y) });
    player.wait_for_turn();
    player.game.duel.clone()
}

#[test]
fn a_whole_duel_can_be_played_with_each_device() {
    for hand in [Hand::Mouse, Hand::Finger, Hand::Keys, Hand::Pad] {
        let mut player = Player::resuming(hand, &Duel::new(&[Seat::Person, Seat::Novice], 3));
        if hand == Hand::Finger {
            player.game.resize(390, 844);
            player.game.run_ticks(1);
        }
        assert!(player.play_out(master(1)).is_some(), "{hand:?}");
    }
}

#[test]
fn keys_or_a_pad_alone_lead_from_the_title_to_a_cast_spell() {
    for hand in [Hand::Keys, Hand::Pad] {
        let mut player = Player::new(hand);
        for button in ["New duel", "Begin"] {
            player.wait_until(|player| player.sees(button));
            player.push(Key::Enter, PadButton::South);
        }
        player.wait_for_turn();
        player.push(Key::E, PadButton::RightBumper);
        player.push(Key::Escape, PadButton::East);
        assert!(!player.game.choice.is_holding_card() && !player.sees("Resume"));
        player.push(Key::E, PadButton::RightBumper);
        player.push(Key::Enter, PadButton::South);
        player.wait_for_turn();
        assert!(player.game.duel.has_cast);
        player.push(Key::T, PadButton::North);
        assert_eq!(player.game.duel.turn, 1);
    }
}

#[test]
fn a_riders_step_stops_to_ask_whether_to_dismount() {
    for (answer, kinds) in
        [("Step down", [Some(Kind::Snail), Some(Kind::Wizard)]), ("Ride there", [None, Some(Kind::Snail)])]
    {
        let mut player = Player::resuming(Hand::Mouse, &mounted());
        player.press(Spot::Cell(ivec2(2, 4)));
        player.game.run_ticks(300);
        assert_eq!(player.game.duel, mounted());
        player.press_button(answer);
        player.wait_for_turn();
        let duel = &player.game.duel;
        assert_eq!([1, 2].map(|x| duel.piece_at(ivec2(x, 4)).map(|piece| piece.kind)), kinds);
        assert_eq!(duel.caster(0).unwrap().cell, ivec2(2, 4));
    }
}

#[test]
fn a_mount_takes_the_blows_and_leaves_its_rider_unhurt() {
    let mut duel = bare_lawn(&[Spell::Dart]);
    let hare = put(&mut duel, Kind::Hare, 1, 4, 4);
    duel.mount(duel.caster(1).unwrap().id, hare.id);
    let rider = cast(&duel, 4, 4).caster(1).unwrap();
    assert_eq!(
        (rider.kind, rider.cell, rider.hearts),
        (Kind::Wizard, hare.cell, Kind::Wizard.stats().hearts)
    );
}

#[test]
fn the_moon_spares_its_own_side_and_a_wizard_who_is_out_takes_their_creatures_along() {
    let mut duel = bare_lawn(&[Spell::Moonfall]);
    let rival = duel.piece_mut(duel.caster(1).unwrap().id);
    (rival.cell, rival.hearts) = (ivec2(3, 3), 2);
    let friend = put(&mut duel, Kind::Moth, 0, 4, 4);
    for (x, y) in [(5, 5), (8, 8)] {
        put(&mut duel, Kind::Badger, 1, x, y);
    }
    let after = cast(&duel, 4, 4);
    assert_eq!((after.winner(), after.pieces.len(), after.piece(friend.id)), (Some(0), 2, friend));
}

#[test]
fn each_other_spell_does_what_its_card_says() {
    let holding = |spell| {
        let mut duel = bare_lawn(&[spell]);
        let badger = put(&mut duel, Kind::Badger, 1, 3, 4);
        duel.piece_mut(duel.caster(0).unwrap().id).hearts = 1;
        (duel, badger.id)
    };
    let hedges = cast(&holding(Spell::Hedge).0, 2, 4);
    assert_eq!(
        Vec::from_iter(hedges.cells().filter(|&cell| hedges.is_hedge(cell))),
        [3, 4, 5].map(|y| ivec2(2, y))
    );
    assert_eq!(cast(&holding(Spell::Cocoa).0, 0, 4).caster(0).unwrap().hearts, 4);
    assert_eq!(cast(&holding(Spell::Hopscotch).0, 5, 4).caster(0).unwrap().cell, ivec2(5, 4));
    let (duel, badger) = holding(Spell::HatTrick);
    assert_eq!(cast(&duel, 3, 4).piece(badger).owner, 0);
    let burnt = cast(&holding(Spell::Foxfire).0, 3, 4);
    assert!(burnt.is_burning(ivec2(3, 4)) && burnt.piece(badger).hearts == 3);
    let summoned = cast(&holding(Spell::Summon(Kind::Owl)).0, 1, 4);
    assert!(summoned.orders_for(summoned.piece_at(ivec2(1, 4)).unwrap()).is_empty());
}

#[test]
fn a_finger_sees_where_a_wide_spell_will_land_before_it_is_cast() {
    let mut player = Player::resuming(Hand::Finger, &bare_lawn(&[Spell::Hedge]));
    player.press(Spot::Card(0));
    player.press(Spot::Cell(ivec2(2, 4)));
    assert_eq!((player.game.choice.preview.len(), player.game.choice.is_open), (3, true));
    player.press(Spot::Cell(ivec2(2, 4)));
    assert!(!player.game.choice.is_open);
}

#[test]
fn the_pause_menu_holds_the_computer_in_the_middle_of_its_turn() {
    let mut player = Player::new(Hand::Keys);
    player.game.settings.seats[0] = Seat::Master;
    player.press_button("New duel");
    player.press_button("Begin");
    player.wait_until(|player| player.game.duel.round == 2);
    player.push(Key::P, PadButton::Start);
    let paused = player.game.duel.clone();
    player.game.run_ticks(600);
    assert_eq!(player.game.duel, paused);
    player.press_button("Resume");
    player.game.run_ticks(600);
    assert_ne!(player.game.duel, paused);
}
