//! The ready-made table for changing bindings.

use super::Ui;
use crate::controls::{Controls, Device, Devices, Reader};
use std::fmt::{Display, Write};

impl Ui {
    /// A row for each action, with its key and its pad button, then a button that resets them all.
    /// Pressing one waits for the new binding. Needs [`Controls::rebindable`].
    pub fn bindings(&mut self) {
        self.binding_table(&mut |word, text| *text += word);
    }

    /// Like [`bindings`](Self::bindings), in another language. `translate` is given each action's
    /// name, and `Keyboard`, `Pad`, `Press...`, `None`, `Reset` and `Not saved`.
    pub fn translated_bindings<D: Display>(&mut self, mut translate: impl FnMut(&str) -> D) {
        self.binding_table(&mut |word, text| _ = write!(text, "{}", translate(word)));
    }

    fn binding_table(&mut self, translate: &mut dyn FnMut(&str, &mut String)) {
        let controls = Controls(self.services.clone());
        let mut translate = |word: &str, text: &mut String| {
            text.clear();
            translate(word, text);
        };
        let [mut name, mut title, mut device_name, mut text] =
            std::mem::take(&mut self.panel.borrow_mut().spares);
        let mut row = 0;
        while controls.write_name(row, &mut name) {
            let heard = self.panel.borrow_mut().input.heard.take_if(|(action, _)| *action == row);
            if let Some((_, binding)) = heard {
                controls.rebind(&name, binding);
            }
            translate(&name, &mut title);
            self.row(|ui| {
                ui.label(&title);
                for (device, word) in [(Device::Keyboard, "Keyboard"), (Device::Pad, "Pad")] {
                    text.clear();
                    match controls.binding(&name, device) {
                        _ if ui.panel.borrow().input.listening == Some((row, device)) => {
                            translate("Press...", &mut text)
                        }
                        Some(binding) => Devices::of(&ui.services).write_label(binding, &mut text),
                        None => translate("None", &mut text),
                    }
                    translate(word, &mut device_name);
                    if ui.described_button(&text, &format_args!("{title}, {device_name}: ")) {
                        ui.panel.borrow_mut().input.listening = Some((row, device));
                    }
                }
            });
            row += 1;
        }
        translate("Reset", &mut text);
        if self.button(&text) {
            controls.reset_bindings();
        }
        if let Some(error) = controls.save_error() {
            translate("Not saved", &mut text);
            self.label(format_args!("{text}: {error}"));
        }
        self.panel.borrow_mut().spares = [name, title, device_name, text];
    }
}
