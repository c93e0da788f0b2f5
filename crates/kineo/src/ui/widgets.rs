//! The calls that describe a menu.

use super::panel::{Kind, Panel};
use crate::Image;
use crate::controls::Fullscreen;
use crate::math::{Rect, vec2};
use crate::services::Services;
use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// A menu or panel that is being described, from [`Context::menu`](crate::Context::menu) or
/// [`panel`](crate::Context::panel). Each call adds a widget below the last.
///
/// It does not borrow the context. Get a new one in each tick.
pub struct Ui {
    pub(super) panel: Rc<RefCell<Panel>>,
    pub(super) services: Services,
}

impl Ui {
    /// Places it in the view: `(0, 0)` is the top left corner and `(1, 1)` the bottom right.
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Ui {
        self.panel.borrow_mut().settings.anchor = vec2(x, y);
        self
    }

    /// Fixes its width in logical pixels, which otherwise suits its widgets.
    #[must_use]
    pub fn width(self, width: f32) -> Ui {
        self.panel.borrow_mut().settings.width = Some(width);
        self
    }

    /// Leaves the game behind a menu as bright as it is.
    #[must_use]
    pub fn unshaded(self) -> Ui {
        self.panel.borrow_mut().settings.has_shade = false;
        self
    }

    /// Draws only the widgets, with no box and no shade, as on a title screen.
    #[must_use]
    pub fn bare(self) -> Ui {
        self.panel.borrow_mut().settings.has_backdrop = false;
        self.unshaded()
    }

    /// Text, wrapped to fit.
    pub fn label(&mut self, text: impl Display) {
        self.panel.borrow_mut().describe(Kind::Label, &text);
    }

    /// A picture, with what a screen reader says of it.
    pub fn image(&mut self, image: Image, description: impl Display) {
        self.panel.borrow_mut().describe(Kind::Image(image, None), &description);
    }

    /// Like [`image`](Self::image), as tall as this many lines of text, so that it scales with the menu.
    pub fn icon(&mut self, image: Image, lines: f32, description: impl Display) {
        self.panel.borrow_mut().describe(Kind::Image(image, Some(lines)), &description);
    }

    /// A button. Returns whether it was pressed.
    pub fn button(&mut self, label: impl Display) -> bool {
        self.described_button(&label, &"")
    }

    pub(super) fn described_button(&mut self, label: &dyn Display, spoken_before: &dyn Display) -> bool {
        let mut panel = self.panel.borrow_mut();
        let (number, signal) = panel.describe(Kind::Button, label);
        panel.set_value(number, spoken_before);
        signal.press
    }

    /// A button for each option. Gives the number of the one that was pressed.
    pub fn choose(&mut self, options: impl IntoIterator<Item = impl Display>) -> Option<usize> {
        let pressed = options.into_iter().enumerate().filter(|(_, option)| self.button(option));
        pressed.last().map(|(number, _)| number)
    }

    /// A switch. Returns whether it changed.
    pub fn toggle(&mut self, label: impl Display, on: &mut bool) -> bool {
        let mut panel = self.panel.borrow_mut();
        let (number, signal) = panel.describe(Kind::Toggle, &label);
        *on ^= signal.press;
        panel.set_amount(number, f32::from(*on));
        signal.press
    }

    /// A switch for fullscreen, on hosts that have it.
    pub fn fullscreen(&mut self, label: impl Display) {
        let fullscreen = Fullscreen(self.services.clone());
        let mut on = fullscreen.is_on();
        if fullscreen.is_available() && self.toggle(label, &mut on) {
            fullscreen.set(on);
        }
    }

    /// A slider with twenty steps. Returns whether the value changed.
    pub fn slider(&mut self, label: impl Display, value: &mut f32, range: RangeInclusive<f32>) -> bool {
        self.stepped_slider(label, value, range, 20)
    }

    /// A slider that crosses its range in this many steps.
    pub fn stepped_slider(
        &mut self,
        label: impl Display,
        value: &mut f32,
        range: RangeInclusive<f32>,
        steps: u32,
    ) -> bool {
        self.panel.borrow_mut().slider(&label, value, range, steps.max(1) as f32)
    }

    /// One of a few options, with arrows to either side. Returns whether it changed.
    pub fn picker(&mut self, label: impl Display, picked: &mut usize, options: &[impl Display]) -> bool {
        let mut panel = self.panel.borrow_mut();
        let (number, signal) = panel.describe(Kind::Picker, &label);
        let (before, count) = (*picked, options.len().max(1));
        let on_left_arrow = |x: f32, control: Rect| (control.min.x..control.center().x).contains(&x);
        if signal.step < 0 || signal.pointer.is_some_and(|at| on_left_arrow(at.x, panel.control(number))) {
            *picked = (before % count + count - 1) % count;
        } else if signal.step > 0 || signal.press {
            *picked = (before % count + 1) % count;
        }
        panel.set_value(number, options.get(*picked).map_or(&"", |option| option));
        *picked != before
    }

    /// A list that shows `rows` items and scrolls for the rest. `name` is for screen readers.
    /// Returns whether an item was pressed, which selects it.
    pub fn list(
        &mut self,
        name: impl Display,
        selected: &mut usize,
        items: impl IntoIterator<Item = impl Display>,
        rows: usize,
    ) -> bool {
        self.container(Kind::List(rows.max(1)), &name, |ui| {
            let mut panel = ui.panel.borrow_mut();
            let (first, mut pressed) = (panel.description.count, false);
            for (index, item) in items.into_iter().enumerate() {
                if panel.describe(Kind::Item, &item).1.press {
                    (*selected, pressed) = (index, true);
                }
            }
            for number in first..panel.description.count {
                panel.set_amount(number, f32::from(number - first == *selected));
            }
            pressed
        })
    }

    /// Puts the widgets that `describe` adds side by side.
    pub fn row<R>(&mut self, describe: impl FnOnce(&mut Ui) -> R) -> R {
        self.container(Kind::Row, &"", describe)
    }

    /// Puts the widgets that `describe` adds one below the other, as one part of a row.
    pub fn column<R>(&mut self, describe: impl FnOnce(&mut Ui) -> R) -> R {
        self.container(Kind::Column, &"", describe)
    }

    fn container<R>(&mut self, kind: Kind, name: &dyn Display, describe: impl FnOnce(&mut Ui) -> R) -> R {
        let (number, _) = self.panel.borrow_mut().describe(kind, name);
        self.panel.borrow_mut().description.container = number;
        let answer = describe(self);
        let panel = &mut *self.panel.borrow_mut();
        panel.widgets[number].end = panel.description.count;
        panel.description.container = panel.widgets[number].parent;
        answer
    }

    /// Greys out the next widget, row or column, unless `enabled`.
    pub fn enabled(&mut self, enabled: bool) -> &mut Ui {
        self.panel.borrow_mut().description.next_is_disabled = !enabled;
        self
    }

    /// Gives the next widget the focus when the menu opens.
    pub fn first_focus(&mut self) -> &mut Ui {
        let mut panel = self.panel.borrow_mut();
        panel.description.first_focus = Some(panel.description.count);
        drop(panel);
        self
    }

    /// Whether the widget that was added last has the focus, as for showing a hint.
    pub fn has_focus(&self) -> bool {
        let panel = self.panel.borrow();
        panel.input.focus.is_some_and(|focus| focus + 1 == panel.description.count)
    }

    /// Whether the player pressed Escape, or a pad's east button. Touch has no such thing, so
    /// offer a button too.
    pub fn back(&self) -> bool {
        self.panel.borrow().input.back
    }

    /// Whether the player moved the focus in this tick, as for playing a sound.
    pub fn focus_moved(&self) -> bool {
        self.panel.borrow().input.moved
    }

    /// Whether any of the widgets so far was pressed in this tick.
    pub fn any_pressed(&self) -> bool {
        self.panel.borrow().input.pressed
    }
}

impl Panel {
    pub(super) fn area_of(&self, label: &str) -> Option<Rect> {
        let widget =
            self.widgets.iter().find(|widget| widget.kind != Kind::Title && widget.label.text == label)?;
        Some(widget.rect.intersection(widget.clip)).filter(|area| !area.is_empty())
    }

    /// The line that a slider's knob moves along.
    pub(super) fn track(&self, number: usize) -> Rect {
        self.control(number).grown(-self.geometry.line * 0.42)
    }

    fn slider(
        &mut self,
        label: &dyn Display,
        value: &mut f32,
        range: RangeInclusive<f32>,
        steps: f32,
    ) -> bool {
        let (number, signal) = self.describe(Kind::Slider, label);
        let (before, least, span) = (*value, *range.start(), range.end() - range.start());
        // Also turns NaN into 0.
        let within = |share: f32| if share > 0.0 { share.min(1.0) } else { 0.0 };
        let track = self.track(number);
        let wanted = match signal.pointer {
            Some(at) => Some((at.x - track.min.x) / track.size().x),
            None => (signal.step != 0).then(|| within((before - least) / span) + signal.step as f32 / steps),
        };
        if let Some(share) = wanted {
            *value = least + span * (within(share) * steps + 0.5).floor() / steps;
        }
        self.set_amount(number, within((*value - least) / span));
        wanted.is_some() && *value != before
    }
}
