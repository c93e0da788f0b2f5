use crate::player::{Hand, Player, master};
use crate::*;
use kineo::saves::{MemoryStorage, Storage};
use wizards::cursor::Spot;
use wizards::rules::Order;

fn begun(disk: &MemoryStorage) -> Player {
    let mut player = Player::with_saves(Hand::Mouse, disk);
    player.press_button("New duel");
    player.press_button("Begin");
    player.wait_for_turn();
    player
}

fn offers_to_continue(disk: &MemoryStorage) -> bool {
    let mut player = Player::with_saves(Hand::Mouse, disk);
    player.wait_until(|player| player.sees("New duel"));
    player.sees("Continue")
}

#[test]
fn a_duel_resumes_in_the_middle_of_a_turn_and_rolls_the_same_dice() {
    let disk = MemoryStorage::default();
    let (mut first, mut choose) = (begun(&disk), master(1));
    while first.game.duel.round < 3 || !first.game.duel.has_cast {
        first.give(choose(&first.game.duel));
        first.wait_for_turn();
    }
    let mut second = Player::with_saves(Hand::Mouse, &disk);
    second.press_button("Continue");
    second.wait_for_turn();
    assert_eq!(second.game.duel, first.game.duel);

    for player in [&mut first, &mut second] {
        player.game.cx().rng = Rng::new(5);
        player.play_out(master(2));
    }
    assert_eq!(second.game.duel, first.game.duel);
    assert!(!offers_to_continue(&disk));
}

#[test]
fn leaving_in_the_computers_turn_keeps_the_duel() {
    let mut player = begun(&MemoryStorage::default());
    let round = player.game.duel.round;
    player.give(Order::EndTurn);
    player.game.run_ticks(60);
    player.press(Spot::Menu);
    player.press_button("Title screen");
    player.press_button("Continue");
    player.wait_for_turn();
    assert_eq!((player.game.duel.turn, player.game.duel.round), (0, round + 1));
}

#[test]
fn the_language_is_remembered() {
    let disk = MemoryStorage::default();
    let mut player = Player::with_saves(Hand::Keys, &disk);
    player.press_button("Options");
    player.push(Key::Right, PadButton::Right);
    player.press_button("Listo");
    Player::with_saves(Hand::Mouse, &disk).wait_until(|player| player.sees("Nuevo duelo"));
}

#[test]
fn a_save_that_cannot_be_read_gives_way_to_a_new_duel() {
    let mut disk = MemoryStorage::default();
    Player::with_saves(Hand::Mouse, &disk)
        .game
        .cx()
        .saves
        .store("duel", &"from another game".to_owned())
        .unwrap();
    assert!(!offers_to_continue(&disk));
    begun(&disk);
    assert!(offers_to_continue(&disk));

    for file in ["duel.save", "duel.backup"] {
        disk.write(file, b"damaged").unwrap();
    }
    assert!(!offers_to_continue(&disk));
}
