//! The questions that stop the editor until they are answered.

use super::forms::{MapForm, Picker, Purpose, SizeForm, TilesetForm};
use super::{Editor, Open, fields, theme};
use crate::model::reference;
use eframe::egui::{Align, Button, Context, Id, Key, Label, Layout, Modal, RichText, TextEdit, Ui};
use kineo_core::math::Vec2;
use std::path::{Path, PathBuf};

/// What waits for the map to be saved, or for its changes to be given up.
#[derive(Clone)]
pub(super) enum Next {
    Stay,
    Play(Option<Vec2>),
    Open(PathBuf),
    Quit,
}

pub(super) enum Dialog {
    Unsaved(Next),
    Conflict(Next),
    Recover,
    SaveAs(String),
    Pick(Picker),
    NewMap(MapForm),
    NewTileset(TilesetForm),
    Resize(SizeForm),
}

const CANCEL: &str = "Cancel";

/// Shows a question, and gives the answer that was chosen. Esc is Cancel, and Enter the first
/// answer if `is_safe`.
fn ask<'a>(
    ctx: &Context,
    title: &str,
    answers: &[&'a str],
    is_safe: bool,
    body: impl FnOnce(&mut Ui),
) -> Option<&'a str> {
    let frame = eframe::egui::Frame::popup(&ctx.global_style()).inner_margin(16);
    let shown = Modal::new(Id::unique(title)).frame(frame).show(ctx, |ui| {
        ui.set_width(420.0);
        ui.label(RichText::new(title).size(17.0).strong());
        ui.add_space(6.0);
        body(ui);
        ui.add_space(10.0);
        let buttons =
            ui.allocate_ui_with_layout([420.0, 26.0].into(), Layout::right_to_left(Align::Center), |ui| {
                let clicked = answers.iter().enumerate().rev().filter(|&(row, &answer)| {
                    let button = Button::new(answer).min_size([72.0, 26.0].into());
                    ui.add(if row == 0 && is_safe { button.fill(theme::CHOSEN) } else { button }).clicked()
                });
                clicked.last().map(|(_, &answer)| answer)
            });
        buttons.inner
    });
    let pressed = |key| {
        shown.is_top_modal
            && !shown.any_popup_open
            && ctx.input_mut(|input| input.consume_key(Default::default(), key))
    };
    let by_enter = || answers.first().copied().filter(|_| is_safe && pressed(Key::Enter));
    shown.inner.or_else(by_enter).or_else(|| {
        answers.last().copied().filter(|&last| matches!(last, CANCEL | "OK") && pressed(Key::Escape))
    })
}

impl Editor {
    pub(super) fn show_dialogs(&mut self, ctx: &Context) {
        let problem = self.problem.clone();
        if let Some(mut dialog) = self.dialog.take() {
            if self.show_dialog(ctx, &mut dialog) {
                ctx.request_repaint();
            } else {
                self.dialog = Some(dialog);
            }
        }
        let Some(problem) = problem else { return };
        let text = problem.strip_prefix("error: ").unwrap_or(&problem);
        if ask(ctx, "That did not work", &["OK"], true, |ui| {
            _ = ui.add(Label::new(text).selectable(true).wrap())
        })
        .is_some()
        {
            self.problem = None;
        }
    }

    /// Returns whether it is done. One whose answer failed stays, under the error.
    fn show_dialog(&mut self, ctx: &Context, dialog: &mut Dialog) -> bool {
        let name = self.file_name();
        let say = |text: String| move |ui: &mut Ui| _ = ui.label(text);
        let mut picked = None;
        let answer = match dialog {
            Dialog::Unsaved(_) => ask(
                ctx,
                "Save the changes?",
                &["Save changes", "Discard", CANCEL],
                true,
                say(format!("{name} has changes that are not saved.")),
            ),
            Dialog::Conflict(_) => {
                let text = format!(
                    "Another program has saved {name} since you opened it. If you reload, Undo brings your version back."
                );
                ask(
                    ctx,
                    "The file has changed",
                    &["Overwrite", "Reload", "Save as…", CANCEL],
                    false,
                    say(text),
                )
            }
            Dialog::Recover => {
                let text = format!(
                    "An editor had changes to {name} that it did not save. Undo goes back to the saved map."
                );
                ask(ctx, "Recover unsaved work?", &["Recover", "Discard"], true, say(text))
            }
            Dialog::SaveAs(new) => ask(ctx, "Save as", &["Save under this name", CANCEL], true, |ui| {
                fields::focused_text(ui, TextEdit::singleline(new), "Name of the file");
                ui.weak("It goes in the same folder, where its paths to tilesets still hold.");
            }),
            Dialog::Pick(picker) => {
                let title = ["Open a map", "Add a tileset, or make one from an image", "Choose an image"]
                    [picker.purpose as usize];
                ask(ctx, title, &[CANCEL], false, |ui| picked = picker.show(ui))
                    .or(picked.as_ref().map(|_| ""))
            }
            Dialog::NewMap(form) => ask(ctx, "New map", &["Create", CANCEL], true, |ui| form.show(ui)),
            Dialog::NewTileset(form) => {
                ask(ctx, "New tileset", &["Create", CANCEL], true, |ui| form.show(ui))
            }
            Dialog::Resize(form) => ask(ctx, "Resize the map", &["Resize", CANCEL], true, |ui| form.show(ui)),
        };
        match answer {
            Some(CANCEL) if self.open.is_none() => self.go_on(Next::Quit, ctx),
            Some(CANCEL) => {}
            Some(answer) => {
                let outcome = self.answer(ctx, dialog, answer, picked);
                return self.check(outcome).is_some();
            }
            None => return false,
        }
        true
    }

    fn answer(
        &mut self,
        ctx: &Context,
        dialog: &Dialog,
        answer: &str,
        picked: Option<PathBuf>,
    ) -> kineo_bake::Result<()> {
        match (dialog, answer, &mut self.open, picked) {
            (Dialog::Unsaved(next), "Discard", ..) => self.go_on(next.clone(), ctx),
            (Dialog::Unsaved(next), ..) => self.save(next.clone(), false, ctx),
            (Dialog::Conflict(next), "Overwrite", ..) => self.save(next.clone(), true, ctx),
            (Dialog::Conflict(_), "Reload", Some(open), _) => open.session.reload()?,
            (Dialog::Conflict(_), ..) => self.dialog = Some(Dialog::SaveAs(self.file_name())),
            (Dialog::Recover, "Discard", Some(open), _) => open.recovery.discard(),
            (Dialog::Recover, _, Some(Open { session, recovery, .. }), _) => {
                recovery.restore(&mut session.document, |map| session.stage.show(map))?;
                session.catch_up();
            }
            (Dialog::SaveAs(name), ..) => self.save_as(name.trim())?,
            (Dialog::NewMap(form), ..) => self.leave(Next::Open(form.create()?), ctx),
            (Dialog::NewTileset(form), _, Some(open), _) => open.add_tileset(&form.create()?),
            (Dialog::Resize(form), _, Some(open), _) => form.apply(&mut open.session)?,
            (Dialog::Pick(picker), _, Some(open), Some(file)) => match picker.purpose {
                Purpose::Map => self.leave(Next::Open(file), ctx),
                Purpose::Tileset => match TilesetForm::new(&file, &open.session)? {
                    Some(form) => self.dialog = Some(Dialog::NewTileset(form)),
                    None => open.add_tileset(&file),
                },
                Purpose::Image => {
                    let (source, layer) = (reference(&self.path, &file), open.session.layer());
                    open.session
                        .edit("Choose image", |map| layer.map(|layer| map.set_layer_image(layer, &source)));
                }
            },
            _ => {}
        }
        Ok(())
    }
}

impl Open {
    fn add_tileset(&mut self, file: &Path) {
        self.shelf.tileset = self.session.add_tileset(file).unwrap_or(self.shelf.tileset);
    }
}
