//! The browser's side of the controls. Each function here is described in its script under `web/features`.

mod pads;

pub(super) use pads::PadSource;

use super::TextEntry;
use crate::Context;
use crate::input::{Edit, Event, Key};
use crate::math::Rect;
use crate::services::Services;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hostDevicesNext)]
    fn next_report() -> Option<u32>;
    #[wasm_bindgen(js_name = hostFullscreen)]
    fn fullscreen(on: bool);
    #[wasm_bindgen(js_name = hostTypingNext)]
    fn next_edit() -> Option<u32>;
    #[wasm_bindgen(js_name = hostTypingShow)]
    fn typing_show(text: &str, anchor: usize, caret: usize, place: &[f32]);
    #[wasm_bindgen(js_name = hostTypingEnd)]
    fn typing_end();
}

/// Takes a script's reports, which are three numbers each.
pub(crate) fn poll(cx: &mut Context, next: fn() -> Option<u32>, event: fn(u32, u32, u32) -> Option<Event>) {
    while let Some(kind) = next() {
        if let Some(event) = event(kind, next().unwrap_or(0), next().unwrap_or(0)) {
            cx.input.queue(event);
        }
    }
}

/// The left, top, width and height of `area`, as shares of the canvas.
pub(crate) fn place(cx: &Context, area: Rect) -> [f32; 4] {
    let surface = cx.view.surface.as_vec2();
    let (corner, size) = (cx.view.to_device(area.min) / surface, area.size() * cx.view.scale / surface);
    [corner.x, corner.y, size.x, size.y]
}

pub(super) fn poll_devices(cx: &mut Context) {
    poll(cx, next_report, |kind, first, second| {
        Some(match kind {
            0 => Event::Text(char::from_u32(first)?),
            1 => Event::KeyLabel(*Key::ALL.get(first as usize)?, char::from_u32(second)?),
            2 => Event::Touchscreen,
            _ => Event::Fullscreen(first != 0),
        })
    });
}

pub(super) fn set_fullscreen(_: &Services, on: bool) {
    fullscreen(on);
}

pub(super) fn poll_typing(cx: &mut Context) {
    poll(cx, next_edit, |kind, first, second| {
        Some(Event::Edit(match kind {
            0 => return Some(Event::Text(char::from_u32(first)?)),
            1 => Edit::Select(first, second),
            2 => Edit::Delete,
            3 => Edit::Composing(first),
            _ => *[Edit::Submit, Edit::Cancel, Edit::Previous, Edit::Next].get(first as usize)?,
        }))
    });
}

pub(super) fn show_typing(cx: &Context, open: Option<(&TextEntry, Rect)>) {
    let Some((line, area)) = open else { return typing_end() };
    let units = |offset: usize| {
        line.text()
            .char_indices()
            .take_while(|letter| letter.0 < offset)
            .map(|letter| letter.1.len_utf16())
            .sum()
    };
    typing_show(line.text(), units(line.anchor), units(line.caret()), &place(cx, area));
}
