//! The window's input: it turns winit's events into the engine's, and does what the controls ask.

use super::events;
use super::pads::Pads;
use crate::controls::Reader;
use crate::controls::native::Wishes;
use crate::input::{Edit, Event, Key};
use crate::math::Rect;
use crate::{Context, View};
use std::collections::HashMap;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{Ime, KeyEvent, WindowEvent};
use winit::keyboard::ModifiersState;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::{Fullscreen, Window};

#[derive(Default)]
pub(super) struct Devices {
    pads: Option<Pads>,
    modifiers: ModifiersState,
    /// What the game has been told.
    labels: HashMap<Key, char>,
    fullscreen: Option<bool>,
    reports: bool,
    typing: Option<Rect>,
}

impl Devices {
    /// Runs before each frame.
    pub fn serve(&mut self, window: &Window, cx: &mut Context) {
        let mut wishes = Wishes::of(&cx.services);
        let send = &mut |event| cx.input.queue(event);
        if wishes.pads {
            self.pads.get_or_insert_with(|| Pads::open(send)).poll(window.has_focus(), send);
        }
        if let Some(on) = wishes.fullscreen.take() {
            window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)));
        }
        self.reports = wishes.reports;
        let is_fullscreen = window.fullscreen().is_some();
        if self.reports && self.fullscreen.replace(is_fullscreen) != Some(is_fullscreen) {
            send(Event::Fullscreen(is_fullscreen));
        }
        if wishes.typing.is_some() != self.typing.is_some() {
            window.set_ime_allowed(wishes.typing.is_some());
        }
        if let Some(area) = wishes.typing.filter(|area| Some(*area) != self.typing) {
            let (corner, size) = (cx.view.to_device(area.min), area.size() * cx.view.scale);
            window.set_ime_cursor_area(
                PhysicalPosition::new(corner.x, corner.y),
                PhysicalSize::new(size.x, size.y),
            );
        }
        self.typing = wishes.typing;
    }

    pub fn receive(&mut self, event: &WindowEvent, view: &View, send: &mut dyn FnMut(Event)) {
        let mut translated = events::translate(event, view);
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                self.press(event, send);
                translated.take_if(|_| self.typing.is_some());
            }
            WindowEvent::Ime(ime @ (Ime::Preedit(text, _) | Ime::Commit(text))) => {
                send(Event::Edit(Edit::Retract));
                text.chars().map(Event::Text).for_each(&mut *send);
                if matches!(ime, Ime::Preedit(..)) {
                    send(Event::Edit(Edit::Composing(text.chars().count() as u32)));
                }
            }
            _ => {}
        }
        translated.into_iter().for_each(send);
    }

    fn press(&mut self, event: &KeyEvent, send: &mut dyn FnMut(Event)) {
        if let Some((key, label)) = events::key(event).zip(label(event))
            && self.reports
            && self.labels.insert(key, label) != Some(label)
        {
            send(Event::KeyLabel(key, label));
        }
        // Windows shows AltGr as Control and Alt.
        let is_shortcut =
            self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key());
        if let Some(edit) = self.typing.and(events::edit(event, self.modifiers.shift_key(), is_shortcut)) {
            send(Event::Edit(edit));
        } else if let Some(text) = event.text.as_ref().filter(|_| !is_shortcut) {
            text.chars().filter(|character| !character.is_control()).map(Event::Text).for_each(send);
        }
    }
}

/// The character on a key's cap, in the layout that is in use.
fn label(event: &KeyEvent) -> Option<char> {
    let winit::keyboard::Key::Character(text) = event.key_without_modifiers() else { return None };
    let character = text.chars().next()?;
    let mut capital = character.to_uppercase();
    if capital.len() == 1 { capital.next() } else { Some(character) }
}
