//! Every menu and question. Each is a function that a script awaits for the answer.

use crate::rules::{Duel, Kind, MAX_WIZARDS, Seat, Spell};
use crate::view::looks::{self, TEAMS};
use crate::view::style::theme;
use crate::{S, Wizards, saves, sounds};
use kineo::prelude::*;

const WORDS: Translations = asset!("en.ftl");
const CONTINUE: Message = asset!("en.ftl#continue");
const DONE: Message = asset!("en.ftl#done");
const OPTIONS: Message = asset!("en.ftl#options");
const HELP: Message = asset!("en.ftl#help");
const NEW_DUEL: Message = asset!("en.ftl#new-duel");
const REMATCH: Message = asset!("en.ftl#rematch");
const TO_TITLE: Message = asset!("en.ftl#to-title");

/// Where the player goes from a duel.
#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    Rematch,
    Title,
}

/// The tick in which a person presses a button is random enough, and a replay repeats it.
pub fn seed(cx: &mut Context) -> u64 {
    cx.time.tick << 32 | u64::from(cx.rng.bits())
}

/// Gives the duel to play: the saved one, or a new one.
pub async fn title(s: S) -> Duel {
    let saved = s.with(|_, cx| saves::load_duel(cx));
    let buttons = [CONTINUE, NEW_DUEL, HELP, OPTIONS];
    let buttons = &buttons[usize::from(saved.is_none())..];
    loop {
        let pressed = s.until_some(|game, cx| {
            let mut ui = theme(cx.view.size).menu(cx, "").bare().at(0.5, game.layout.title_menu_height());
            let choose = |ui: &mut Ui| ui.choose(buttons.iter().map(|&label| cx.language.text(label)));
            let pressed = if game.layout.is_wide { ui.row(choose) } else { choose(&mut ui) };
            sounds::of_menu(&ui, cx);
            pressed.map(|number| buttons[number])
        });
        match (pressed.await, &saved) {
            (HELP, _) => help(s).await,
            (OPTIONS, _) => options(s).await,
            (CONTINUE, Some(duel)) => return duel.clone(),
            _ => {
                if let Some(duel) = set_up(s, saved.is_some()).await {
                    return duel;
                }
            }
        }
    }
}

async fn set_up(s: S, replaces_a_save: bool) -> Option<Duel> {
    const SEATS: [Seat; 3] = [Seat::Person, Seat::Novice, Seat::Master];
    const COUNTS: [usize; MAX_WIZARDS - 1] = [2, 3, 4, 5, 6, 7, 8];
    let begins = menu(s, NEW_DUEL, |ui, game, cx| {
        let (settings, text) = (&mut game.settings, |message| cx.language.text(message));
        let mut count = settings.seats().len() - COUNTS[0];
        ui.picker(text(asset!("en.ftl#wizards")), &mut count, &COUNTS);
        settings.wizards = COUNTS[count];

        let names = SEATS.map(|seat| text(looks::seat(seat)));
        let per_row = if game.layout.is_wide { 2 } else { 1 };
        for (seats, teams) in
            settings.seats[..settings.wizards].chunks_mut(per_row).zip(TEAMS.chunks(per_row))
        {
            ui.row(|ui| {
                for (seat, team) in seats.iter_mut().zip(teams) {
                    let mut picked = *seat as usize;
                    ui.picker(team.name, &mut picked, &names);
                    *seat = SEATS[picked];
                }
            });
        }
        if replaces_a_save {
            ui.label(text(asset!("en.ftl#replaces-save")));
        }
        let (back, begin) = ui.row(|ui| {
            (ui.button(text(asset!("en.ftl#back"))), ui.first_focus().button(text(asset!("en.ftl#begin"))))
        });
        (begin || back || ui.back()).then_some(begin)
    });
    begins.await.then(|| {
        s.with(|game, cx| {
            game.save_settings(cx);
            game.forget_duel(cx);
            Duel::new(game.settings.seats(), seed(cx))
        })
    })
}

async fn options(s: S) {
    let tags = s.with(|_, cx| cx.language.available(WORDS));
    let name =
        |cx: &Context, tag| cx.language.text(asset!("en.ftl#language-name")).in_language(tag).to_string();
    let names: Vec<_> = s.with(|_, cx| tags.iter().map(|tag| name(cx, tag)).collect());
    let mut language =
        s.with(|_, cx| tags.iter().position(|tag| *tag == cx.language.current(WORDS)).unwrap_or(0));
    menu(s, OPTIONS, |ui, game, cx| {
        let (settings, text) = (&mut game.settings, |message| cx.language.text(message));
        let paces = [asset!("en.ftl#pace.calm"), asset!("en.ftl#pace.brisk"), asset!("en.ftl#pace.swift")];
        let is_switched = ui.picker(text(asset!("en.ftl#language")), &mut language, &names);
        if is_switched {
            settings.language = Some(tags[language].clone());
        }
        let is_changed = ui.slider(text(asset!("en.ftl#music")), &mut settings.music, 0.0..=1.0)
            | ui.slider(text(asset!("en.ftl#effects")), &mut settings.effects, 0.0..=1.0)
            | ui.picker(text(asset!("en.ftl#pace")), &mut settings.pace, &paces.map(text));
        ui.fullscreen(text(asset!("en.ftl#fullscreen")));
        let is_done = ui.button(text(DONE)) || ui.back();
        if is_switched || is_changed {
            settings.apply(cx);
        }
        is_done.then_some(())
    })
    .await;
    s.with(Wizards::save_settings);
}

async fn help(s: S) {
    let creature = |kind| looks::of_kind(kind, 0).picture;
    let spell = |spell| looks::of_spell(spell).picture;
    let pages = [
        (
            asset!("en.ftl#goal"),
            [
                (creature(Kind::Wizard), asset!("en.ftl#goal.turn")),
                (TEAMS[1].wizard, asset!("en.ftl#goal.out")),
                (spell(Spell::Foxfire), asset!("en.ftl#goal.midnight")),
            ],
        ),
        (
            asset!("en.ftl#spells"),
            [
                (spell(Spell::Dart), asset!("en.ftl#spells.odds")),
                (creature(Kind::Goose), asset!("en.ftl#spells.sleep")),
                (creature(Kind::Snail), asset!("en.ftl#spells.mounts")),
            ],
        ),
        (
            asset!("en.ftl#fights"),
            [
                (creature(Kind::Badger), asset!("en.ftl#fights.numbers")),
                (creature(Kind::Hedge), asset!("en.ftl#fights.odds")),
                (creature(Kind::Drake), asset!("en.ftl#fights.threats")),
            ],
        ),
        (
            asset!("en.ftl#controls"),
            [
                (spell(Spell::Hopscotch), asset!("en.ftl#controls.cursor")),
                (spell(Spell::HatTrick), asset!("en.ftl#controls.next")),
                (spell(Spell::Cocoa), asset!("en.ftl#controls.others")),
            ],
        ),
    ];
    for (number, (title, lines)) in pages.into_iter().enumerate() {
        let buttons = &[asset!("en.ftl#next"), DONE][usize::from(number + 1 == pages.len())..];
        let pressed = menu(s, title, |ui, _, cx| {
            for (picture, line) in lines {
                ui.row(|ui| {
                    ui.icon(picture, 2.6, "");
                    ui.label(cx.language.text(line));
                });
            }
            let pressed = ui.row(|ui| ui.choose(buttons.iter().map(|&label| cx.language.text(label))));
            pressed.map(|number| buttons[number]).or(ui.back().then_some(DONE))
        });
        if pressed.await == DONE {
            return;
        }
    }
}

/// Opens the pause menu whenever it is asked for. Ends when the player leaves by it.
pub async fn pause_until_left(s: S) -> Next {
    loop {
        s.until(|game, _| game.cursor.wants_menu()).await;
        if s.paused(pause).await {
            return Next::Title;
        }
    }
}

/// Returns whether the player leaves.
async fn pause(s: S) -> bool {
    const RESUME: Message = asset!("en.ftl#resume");
    const BUTTONS: [Message; 4] = [RESUME, HELP, OPTIONS, TO_TITLE];
    loop {
        let pressed = menu(s, asset!("en.ftl#paused"), |ui, game, cx| {
            let note = if game.cannot_save { asset!("en.ftl#cannot-save") } else { asset!("en.ftl#saved") };
            ui.label(cx.language.text(note));
            let pressed = ui.choose(BUTTONS.map(|label| cx.language.text(label)));
            pressed.map(|number| BUTTONS[number]).or(ui.back().then_some(RESUME))
        });
        match pressed.await {
            HELP => help(s).await,
            OPTIONS => options(s).await,
            other => return other == TO_TITLE,
        }
    }
}

pub async fn dismount(s: S) -> bool {
    ask(s, asset!("en.ftl#dismount"), [asset!("en.ftl#dismount.no"), asset!("en.ftl#dismount.yes")]).await
}

pub async fn ride(s: S) -> bool {
    ask(s, asset!("en.ftl#ride"), [asset!("en.ftl#ride.no"), asset!("en.ftl#ride.yes")]).await
}

pub async fn skip_spell(s: S) -> bool {
    ask(s, asset!("en.ftl#skip-spell"), [asset!("en.ftl#skip-spell.no"), asset!("en.ftl#skip-spell.yes")])
        .await
}

/// Once every person is out. Gives `None` to watch the computers finish.
pub async fn knocked_out(s: S) -> Option<Next> {
    s.with(|_, cx| cx.audio.play(sounds::DEFEAT));
    let pressed = menu(s, asset!("en.ftl#defeat"), |ui, _, cx| {
        ui.choose([REMATCH, asset!("en.ftl#watch"), TO_TITLE].map(|label| cx.language.text(label)))
    });
    [Some(Next::Rematch), None, Some(Next::Title)][pressed.await]
}

pub async fn result(s: S, winner: usize) -> Next {
    let is_lost = s.with(|game, _| !game.duel.is_a_person_in() && game.duel.seats().contains(&Seat::Person));
    s.with(|_, cx| {
        cx.audio.fade_out(Bus::MUSIC, 0.5);
        cx.audio.play(if is_lost { sounds::DEFEAT } else { sounds::VICTORY });
    });
    let (title, team) =
        (if is_lost { asset!("en.ftl#defeat") } else { asset!("en.ftl#victory") }, TEAMS[winner]);
    let pressed = menu(s, title, |ui, _, cx| {
        ui.icon(team.wizard, 3.5, team.name);
        ui.label(cx.language.text(asset!("en.ftl#winner")).arg("name", team.name));
        ui.row(|ui| ui.choose([REMATCH, TO_TITLE].map(|label| cx.language.text(label))))
    });
    [Next::Rematch, Next::Title][pressed.await]
}

/// It makes no sound, as the sounds are among what failed to load.
pub async fn loading_failed(s: S) {
    s.until(|_, cx| {
        let text = |message| cx.language.text(message);
        theme(cx.view.size)
            .menu(cx, text(asset!("en.ftl#loading-failed")))
            .button(text(asset!("en.ftl#retry")))
    })
    .await;
}

/// Shows a menu, with its sounds, until `describe` gives an answer.
async fn menu<T>(
    s: S,
    title: Message,
    mut describe: impl FnMut(&mut Ui, &mut Wizards, &mut Context) -> Option<T>,
) -> T {
    s.until_some(|game, cx| {
        let mut ui = theme(cx.view.size).menu(cx, cx.language.text(title));
        let answer = describe(&mut ui, game, cx);
        sounds::of_menu(&ui, cx);
        answer
    })
    .await
}

/// A question of yes or no. It shows beside the lawn, which stays in plain sight.
async fn ask(s: S, question: Message, [no, yes]: [Message; 2]) -> bool {
    s.until_some(|game, cx| {
        let (anchor, width) = game.layout.question_place();
        let mut ui = theme(cx.view.size)
            .menu(cx, cx.language.text(question))
            .at(anchor.x, anchor.y)
            .width(width)
            .unshaded();
        let answer = ui.row(|ui| ui.choose([no, yes].map(|label| cx.language.text(label))));
        sounds::of_menu(&ui, cx);
        answer.map(|number| number == 1).or(ui.back().then_some(false))
    })
    .await
}
