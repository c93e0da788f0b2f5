//! What the controls want of a native window. Under the harness nothing looks, so no device is touched.

use super::{Reader, TextEntry};
use crate::Context;
use crate::math::Rect;
use crate::services::Services;

#[derive(Default)]
#[cfg_attr(not(feature = "window"), allow(dead_code))]
pub(crate) struct Wishes {
    /// Reports of key labels and fullscreen.
    pub reports: bool,
    pub pads: bool,
    pub fullscreen: Option<bool>,
    /// Where text is being entered.
    pub typing: Option<Rect>,
}

impl Reader for Wishes {
    fn read(&mut self, _: &Context) {}
}

#[derive(Default)]
pub(super) struct PadSource {}

impl PadSource {
    pub fn poll(&mut self, cx: &mut Context) {
        Wishes::of(&cx.services).pads = true;
    }
}

pub(super) fn poll_devices(cx: &mut Context) {
    Wishes::of(&cx.services).reports = true;
}

pub(super) fn set_fullscreen(services: &Services, on: bool) {
    Wishes::of(services).fullscreen = Some(on);
}

/// The window sends edits as they happen.
pub(super) fn poll_typing(_: &mut Context) {}

pub(super) fn show_typing(cx: &Context, open: Option<(&TextEntry, Rect)>) {
    Wishes::of(&cx.services).typing = open.map(|(_, area)| area);
}
