//! Mirrors the panels in the page, for screen readers. `web/features/menus.js` describes each function.

use super::panel::{Kind, Panel};
use crate::Context;
use crate::controls::web;
use crate::input::Event;
use crate::math::mix;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// A long list is mirrored this many lines beyond what shows, and scrolls as the reader goes on.
const LOOKAHEAD: f32 = 40.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hostMenusNext)]
    fn next_choice() -> Option<u32>;
    #[wasm_bindgen(js_name = hostMenusKeep)]
    fn keep(serials: &[u32]);
    #[wasm_bindgen(js_name = hostMenusBegin)]
    fn begin(serial: u32, name: &str, is_menu: bool, is_active: bool);
    #[wasm_bindgen(js_name = hostMenusHas)]
    fn has(number: usize, hash: f64) -> bool;
    #[wasm_bindgen(js_name = hostMenusWidget)]
    fn widget(number: usize, role: &str, label: &str, value: &str, amount: f32, state: u32, place: &[f32]);
    #[wasm_bindgen(js_name = hostMenusEnd)]
    fn end();
}

pub(super) fn poll(cx: &mut Context) {
    web::poll(cx, next_choice, |press, panel, widget| {
        Some(Event::Widget { panel, widget, press: press != 0 })
    });
}

#[derive(Default)]
pub(super) struct Mirror {
    serials: Vec<u32>,
}

impl Mirror {
    pub fn show(&mut self, shown: &[Rc<RefCell<Panel>>], cx: &Context) {
        let serials = shown.iter().map(|panel| panel.borrow().serial);
        if !serials.clone().eq(self.serials.iter().copied()) {
            self.serials = serials.collect();
            keep(&self.serials);
        }
        for panel in shown {
            let panel = &mut *panel.borrow_mut();
            if std::mem::take(&mut panel.needs_mirror) {
                begin(panel.serial, &panel.name, panel.settings.is_menu, panel.is_active);
                (0..panel.widgets.len()).for_each(|number| mirror(panel, number, cx));
                end();
            }
        }
    }
}

fn mirror(panel: &Panel, number: usize, cx: &Context) {
    let shown = &panel.widgets[number];
    let has_focus = panel.is_active && panel.input.focus == Some(number);
    let is_near = || shown.rect.overlaps(shown.clip.grown(panel.geometry.line * LOOKAHEAD));
    let role = match shown.kind {
        Kind::Column | Kind::Row => return,
        Kind::Item if !has_focus && !is_near() => return,
        Kind::List(_) => "listbox",
        Kind::Title => "heading",
        Kind::Label => "paragraph",
        Kind::Image(..) => "img",
        Kind::Button => "button",
        Kind::Item => "option",
        Kind::Toggle => "switch",
        Kind::Slider => "slider",
        Kind::Picker => "spinbutton",
        Kind::Field => "textbox",
    };
    // Hovering over a panel must not take the keys from the game.
    let takes_focus = has_focus && (panel.settings.is_menu || shown.kind == Kind::Field);
    let state = u32::from(shown.takes_focus()) | u32::from(!shown.enabled) << 1 | u32::from(takes_focus) << 2;
    let (label, value, place) = (&shown.label.text, &shown.value.text, web::place(cx, shown.rect));
    let words = [role, label, value].into_iter().flat_map(|text| text.bytes().map(u32::from).chain([!0]));
    let numbers =
        place.into_iter().chain([shown.amount]).map(f32::to_bits).chain([state, shown.parent as u32]);
    let hash = words.chain(numbers).fold(0, |hash, word| mix(hash, word.into()));
    // The page has more to do for these than to show them.
    let is_live = takes_focus || matches!(shown.kind, Kind::Field | Kind::List(_));
    if !has(number, (hash >> 11) as f64) || is_live {
        widget(number, role, label, value, shown.amount, state, &place);
    }
}
