//! Every menu. Each is awaited, and gives the player's answer.

use crate::profile::Profile;
use crate::style::MENU;
use crate::{Shooter, controls, files, sounds};
use kineo::prelude::*;

const NAME_LENGTH: usize = 8;

/// Shows a menu in each tick until `describe` answers.
fn ask<T>(
    s: Script<Shooter>,
    open: impl Fn(&mut Context) -> Ui,
    mut describe: impl FnMut(&mut Ui, &mut Shooter, &mut Context) -> Option<T>,
) -> impl Future<Output = T> {
    s.until_some(move |game, cx| {
        let mut ui = open(cx);
        let answer = describe(&mut ui, game, cx);
        blip(&ui, cx);
        answer
    })
}

fn blip(ui: &Ui, cx: &mut Context) {
    if (ui.any_pressed() || ui.focus_moved()) && cx.assets.loading(files::LATER) == Loading::Ready {
        cx.audio.play(if ui.any_pressed() { sounds::MENU_PRESS } else { sounds::MENU_MOVE });
    }
}

fn titled(title: &str) -> impl Fn(&mut Context) -> Ui {
    move |cx| MENU.menu(cx, title)
}

/// Buttons alone, which leave the scenery in sight.
fn over_scenery(cx: &mut Context) -> Ui {
    MENU.menu(cx, "").at(0.5, 0.86).bare()
}

fn back_button(ui: &mut Ui, label: &str) -> Option<()> {
    (ui.button(label) || ui.back()).then_some(())
}

/// Ends when the player starts a game.
pub async fn title(s: Script<Shooter>) {
    loop {
        match ask(s, over_scenery, |ui, _, _| ui.choose(["Start", "High scores", "Options"])).await {
            0 => return,
            1 => high_scores(s, None).await,
            _ => options(s).await,
        }
    }
}

/// Returns whether the levels arrived. It shows nothing if they have already.
pub async fn loading(s: Script<Shooter>) -> bool {
    let show_progress = s.until_some(|_, cx| {
        if let Loading::Progress(share) = cx.assets.loading(files::LATER) {
            over_scenery(cx).label(format_args!("Loading {} / 100", (share * 100.0) as u32));
        }
        None
    });
    race(s.load(files::LATER), show_progress).await
}

/// Returns whether the player goes on.
pub async fn pause(s: Script<Shooter>) -> bool {
    loop {
        let choice = ask(s, titled("Paused"), |ui, _, cx| {
            let choice = ui.choose(["Resume", "Options", "Quit"]);
            choice.or((ui.back() || cx.controls().pressed(controls::PAUSE)).then_some(0))
        });
        match choice.await {
            1 => options(s).await,
            choice => return choice == 0,
        }
    }
}

async fn options(s: Script<Shooter>) {
    loop {
        let choice = ask(s, titled("Options"), |ui, game, cx| {
            let options = &mut game.profile.options;
            if ui.slider("Music", &mut options.music, 0.0..=1.0)
                | ui.slider("Effects", &mut options.effects, 0.0..=1.0)
            {
                options.set_volumes(cx);
            }
            ui.toggle("Auto-fire", &mut options.auto_fire);
            ui.toggle("Screen shake", &mut options.shake);
            ui.fullscreen("Fullscreen");
            ui.row(|ui| ui.choose(["Controls", "Back"])).or(ui.back().then_some(1))
        });
        if choice.await == 1 {
            return save(s).await;
        }
        // With no heading, the whole table fits in the view.
        ask(
            s,
            |cx| MENU.menu(cx, "").width(270.0),
            |ui, _, _| {
                ui.bindings();
                back_button(ui, "Back")
            },
        )
        .await;
    }
}

/// Asks for a name if the score has earned a place, and returns that place.
pub async fn record_score(s: Script<Shooter>) -> Option<usize> {
    let points = s.with(|game, _| game.score.points);
    let place = s.with(|game, _| game.profile.place_for(points))?;
    // At the top, where a phone's keyboard leaves it in sight.
    let open = |cx: &mut Context| MENU.menu(cx, "High score!").at(0.5, 0.15);
    ask(s, open, |ui, game, _| {
        ui.label(format_args!("Number {}, with {points} points", place + 1));
        (ui.text_field("Your name", &mut game.profile.name, NAME_LENGTH) | ui.button("Done")).then_some(())
    })
    .await;
    s.with(|game, _| game.profile.record(points));
    save(s).await;
    Some(place)
}

pub async fn high_scores(s: Script<Shooter>, marked: Option<usize>) {
    ask(s, titled("High scores"), |ui, game, _| {
        score_table(ui, &game.profile, marked);
        back_button(ui, "Back")
    })
    .await;
}

/// Returns whether the player goes on.
pub async fn defeat(s: Script<Shooter>, marked: Option<usize>) -> bool {
    let choice = ask(s, titled("Night falls"), |ui, game, _| {
        ui.label(format_args!("Your last ship is lost, with {} points", game.score.points));
        score_table(ui, &game.profile, marked);
        ui.row(|ui| ui.choose(["Continue", "Give up"]))
    });
    choice.await == 0
}

pub async fn victory(s: Script<Shooter>) {
    ask(s, over_scenery, |ui, _, _| back_button(ui, "Fly home")).await;
}

pub async fn notice(s: Script<Shooter>, title: &str, text: &str) {
    ask(s, titled(title), |ui, _, _| {
        ui.label(text);
        back_button(ui, "OK")
    })
    .await;
}

fn score_table(ui: &mut Ui, profile: &Profile, marked: Option<usize>) {
    if profile.high_scores.is_empty() {
        ui.label("No high scores yet");
    }
    for (place, (name, points)) in profile.high_scores.iter().enumerate() {
        ui.row(|ui| {
            match marked == Some(place) {
                true => ui.label(format_args!("> {} <", place + 1)),
                false => ui.label(place + 1),
            }
            ui.label(name);
            ui.label(format_args!("{points:07}"));
        });
    }
}

async fn save(s: Script<Shooter>) {
    if let Err(error) = s.with(|game, cx| game.profile.store(cx)) {
        notice(s, "Not saved", &error.to_string()).await;
    }
}
