//! Text fields and entries.

use crate::*;
use kineo::input::{Edit, Event};

fn naming() -> Harness<Cockpit> {
    let mut game = cockpit(Screen::Options);
    click(&mut game, "Name");
    game
}

fn edit(game: &mut Harness<Cockpit>, edits: &[Edit], text: &str) {
    edits.iter().for_each(|edit| game.send(Event::Edit(*edit)));
    game.type_text(text);
    game.run_ticks(1);
}

#[test]
fn a_field_is_edited_by_whole_characters_up_to_its_limit() {
    let mut game = naming();
    edit(&mut game, &[], "Zoe\u{308}漢\n");
    edit(&mut game, &[Edit::Left(false), Edit::Backspace], "é");
    assert_eq!(game.name, "Zoé漢");
    edit(&mut game, &[Edit::Home(true)], "0123456789");
    assert_eq!(game.name, "0123456漢");
}

#[test]
fn composed_text_is_inserted_once_and_may_pass_the_limit_on_the_way() {
    let mut game = naming();
    for (text, composing) in [("zhong", 5), ("zhongwenzi", 10), ("中文字", 0)] {
        game.send(Event::Edit(Edit::Retract));
        game.type_text(text);
        edit(&mut game, &[Edit::Composing(composing)], "");
        assert_eq!(game.name, text);
    }
}

#[test]
fn typing_works_no_action_and_no_menu() {
    let mut game = naming();
    keys(&mut game, &[Key::P, Key::S, Key::Space]);
    edit(&mut game, &[], "ps ");
    assert_eq!((&*game.name, &*game.typed, game.screen, game.fired), ("ps ", "", Screen::Options, 0));
    edit(&mut game, &[Edit::Submit], "");
    game.run_ticks(2);
    keys(&mut game, &[Key::P]);
    assert_eq!(game.screen, Screen::Play);
}

#[test]
fn what_is_typed_just_before_a_click_elsewhere_is_kept_by_its_own_field() {
    let mut game = scripted([String::new(), String::new()], |[first, second], cx| {
        let mut ui = cx.menu("");
        ui.text_field("First", first, 9);
        ui.text_field("Second", second, 9);
    });
    for (label, text) in [("Second", "a"), ("First", "b"), ("Second", "c")] {
        game.run_ticks(1);
        game.type_text(text);
        click(&mut game, label);
    }
    assert_eq!(game.state, ["ac", "b"]);
}

#[test]
fn a_pad_spells_a_name() {
    use PadButton::*;
    let mut game = cockpit(Screen::Options);
    pad(&mut game, &[Down, Down, Down, Down, South, Right, Down, Right, Up, Right, Left, East, Up, South]);
    assert_eq!((&*game.name, game.speed), ("BA", 1));
}

#[test]
fn an_entry_needs_no_menu() {
    let mut game = cockpit(Screen::Play);
    keys(&mut game, &[Key::Enter, Key::Space]);
    edit(&mut game, &[], "hi");
    edit(&mut game, &[Edit::Submit], "");
    assert_eq!((game.chat.text(), game.screen, game.fired), ("hi", Screen::Play, 0));
}

#[test]
fn escape_in_a_field_goes_back_even_where_the_game_asks_before_the_field() {
    let mut game = naming();
    edit(&mut game, &[Edit::Cancel], "");
    assert_eq!(game.screen, Screen::Play);
}
