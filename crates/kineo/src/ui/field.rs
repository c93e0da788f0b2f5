//! The text field.

use super::Ui;
use super::panel::{Kind, Panel, Signal};
use crate::controls::TextEntry;
use crate::input::{Edit, Event};
use crate::math::{Vec2, vec2};
use std::fmt::Display;

/// What a pad can spell with.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_. ";

impl Ui {
    /// A line of up to `max_chars` characters, edited while it has the focus. Returns whether
    /// Enter was pressed in it.
    ///
    /// With a pad, the south button starts and ends spelling: up and down change the last letter,
    /// right adds one and left removes one.
    pub fn text_field(&mut self, label: impl Display, text: &mut String, max_chars: usize) -> bool {
        let panel = &mut *self.panel.borrow_mut();
        let (number, signal) = panel.describe(Kind::Field, &label);
        let (has_focus, was_editing) =
            (panel.is_active && panel.input.focus == Some(number), panel.input.editing == Some(number));
        let mut submitted = false;
        if has_focus || was_editing {
            // The field that the focus came from may be further down, with edits still to take.
            let is_free = was_editing || panel.input.edits.is_empty();
            if is_free && (!was_editing || panel.input.entry.text() != text) {
                panel.input.entry = TextEntry::new(max_chars);
                panel.input.entry.set_text(text);
            }
            if is_free {
                submitted = panel.edit(number, signal, has_focus);
                panel.input.editing = has_focus.then_some(number);
                panel.input.entry.text().clone_into(text);
                panel.needs_drawing |= has_focus != was_editing;
            }
            if is_free && has_focus {
                panel.input.entry.keep_open(&self.services, panel.control(number));
            }
        }
        panel.set_value(number, text);
        submitted
    }
}

impl Panel {
    /// Where a field's text starts. It slides left to keep the caret in sight.
    pub(super) fn text_origin(&self, number: usize) -> Vec2 {
        let (well, layout) = (self.control(number), &self.widgets[number].value.layout);
        let margin = self.geometry.line * 0.25;
        let caret = if self.input.editing == Some(number) {
            layout.caret(self.input.entry.caret()).min.x
        } else {
            0.0
        };
        let slide = (caret - (well.size().x - margin * 2.0)).max(0.0);
        vec2(well.min.x + margin - slide, well.center().y - self.geometry.line / 2.0)
    }

    fn edit(&mut self, number: usize, signal: Signal, has_focus: bool) -> bool {
        let layout = &self.widgets[number].value.layout;
        let pointed =
            signal.pointer.filter(|_| !signal.press).map(|at| layout.index_at(at - self.text_origin(number)));
        let input = &mut self.input;
        let before = (input.entry.selection(), input.entry.composing(), input.spelling);
        let mut exit = input.edits.drain(..).find_map(|event| input.entry.apply(event));
        if let Some(caret) = pointed {
            input.entry.select(if signal.grabbed { caret } else { input.entry.anchor }, caret);
        } else if signal.by_pad {
            input.spelling ^= true;
        } else if signal.press && signal.pointer.is_none() {
            exit = Some(Edit::Submit);
        }
        if signal.step != 0 || signal.turn != 0 {
            spell(&mut input.entry, signal);
        }
        if !has_focus {
            input.entry.apply(Event::Edit(Edit::Composing(0)));
        }
        input.entry.enforce_limit();
        match exit {
            Some(Edit::Previous) => input.leave = -1,
            Some(_) => input.leave = 1,
            None => {}
        }
        self.needs_drawing |= before != (input.entry.selection(), input.entry.composing(), input.spelling);
        exit == Some(Edit::Submit)
    }
}

fn spell(entry: &mut TextEntry, signal: Signal) {
    let last = entry.text().bytes().last();
    let place = last.and_then(|last| LETTERS.iter().position(|letter| *letter == last));
    entry.apply(Event::Edit(Edit::End(false)));
    if signal.step <= 0 {
        entry.apply(Event::Edit(Edit::Backspace));
    }
    if signal.step >= 0 {
        let place =
            place.map_or(0, |place| (place + LETTERS.len()).wrapping_add_signed(signal.turn as isize));
        entry.apply(Event::Text(LETTERS[place % LETTERS.len()].into()));
    }
}
