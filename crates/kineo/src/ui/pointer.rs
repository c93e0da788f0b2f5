//! The mouse and fingers on a panel: hovering, pressing, dragging and scrolling.

use super::layout::SCROLLBAR;
use super::panel::{Kind, Panel, Signal};
use crate::controls::{pointers, was_cancelled};
use crate::input::{Input, Pointer};
use crate::math::Vec2;

/// A pointer that went down on a panel and has not lifted.
#[derive(Clone, Copy)]
pub(super) struct Grab {
    pointer: u32,
    /// What it will press, or is dragging. A scroll lets go of it.
    pub widget: Option<usize>,
    /// The widget follows the pointer.
    drags: bool,
    /// The container that it can scroll, and how far for each unit that it moves.
    scrolls: Option<(usize, f32)>,
    last: Vec2,
}

impl Panel {
    /// `is_covered` tells of points under other panels.
    pub fn follow_pointers(&mut self, input: &Input, is_covered: &dyn Fn(Vec2) -> bool) {
        let area = self.geometry.rect;
        let is_over = |point| area.contains(point) && !is_covered(point);
        let mouse = input.pointer();
        if self.input.grab.is_none() && input.touches().is_empty() && mouse.delta != Vec2::ZERO {
            self.hover(self.widget_at(mouse.position).filter(|_| is_over(mouse.position)));
        }
        if input.wheel().y != 0.0 && (self.settings.is_menu || is_over(mouse.position)) {
            self.scroll(
                self.scroller_at(mouse.position).unwrap_or(0),
                input.wheel().y * self.geometry.line * 3.0,
            );
        }
        for pointer in pointers(input).filter(|pointer| pointer.pressed) {
            if is_over(pointer.position) && self.input.grab.is_none() {
                self.take_hold(pointer);
            } else if !self.settings.is_menu && self.input.grab.is_none() {
                self.set_focus(None);
            }
        }
        let Some(grab) = self.input.grab else { return };
        let pointer = pointers(input).find(|pointer| pointer.id == grab.pointer);
        self.input.grab =
            pointer.filter(|_| !was_cancelled(input)).and_then(|pointer| self.drag(grab, pointer));
        self.needs_drawing |= self.input.grab.and_then(|grab| grab.widget) != grab.widget;
        // A finger leaves no highlight behind on a panel.
        let was_finger = !input.touches().is_empty();
        if self.input.grab.is_none()
            && was_finger
            && !self.settings.is_menu
            && self.focused_kind() != Some(Kind::Field)
        {
            self.set_focus(None);
        }
    }

    /// Only a click starts or ends typing.
    fn hover(&mut self, under: Option<usize>) {
        let is_field =
            |number: Option<usize>| number.is_some_and(|number| self.widgets[number].kind == Kind::Field);
        if !is_field(self.input.focus) && !is_field(under) && (under.is_some() || !self.settings.is_menu) {
            self.set_focus(under);
        }
    }

    fn take_hold(&mut self, pointer: Pointer) {
        let (at, line) = (pointer.position, self.geometry.line);
        let widget = self.widget_at(at);
        let drags = widget.is_some_and(|number| {
            matches!(self.widgets[number].kind, Kind::Slider | Kind::Field)
                && at.x >= self.control(number).min.x - line * 0.3
        });
        let scrolls = self.scroller_at(at).map(|number| {
            let container = &self.widgets[number];
            let is_on_bar = at.x >= container.rect.max.x - line * SCROLLBAR;
            (number, if is_on_bar { 1.0 + container.overflow / container.size.y } else { -1.0 })
        });
        self.set_focus(widget.or(self.input.focus));
        self.input.grab = Some(Grab { pointer: pointer.id, widget, drags, scrolls, last: at });
        self.needs_drawing = true;
    }

    /// Gives the grab for the next tick.
    fn drag(&mut self, mut grab: Grab, pointer: Pointer) -> Option<Grab> {
        let (at, travel) = (pointer.position, pointer.position.y - grab.last.y);
        let signal = Signal { pointer: Some(at), grabbed: pointer.pressed, ..Signal::default() };
        match (grab.widget, grab.scrolls) {
            (Some(number), _) if grab.drags => self.send(number, signal),
            (widget, Some((container, rate)))
                if widget.is_none() || travel.abs() > self.geometry.line * 0.5 =>
            {
                self.scroll(container, travel * rate);
                (grab.widget, grab.last) = (None, at);
            }
            (Some(number), _)
                if !pointer.down
                    && self.widget_at(at) == Some(number)
                    && self.widgets[number].kind != Kind::Slider =>
            {
                self.send(number, Signal { press: true, ..signal });
            }
            _ => {}
        }
        pointer.down.then_some(grab)
    }

    fn innermost_at(&self, point: Vec2, wanted: fn(&super::panel::Widget) -> bool) -> Option<usize> {
        self.widgets
            .iter()
            .rposition(|widget| wanted(widget) && widget.rect.intersection(widget.clip).contains(point))
    }

    fn widget_at(&self, point: Vec2) -> Option<usize> {
        self.innermost_at(point, |widget| widget.takes_focus())
    }

    fn scroller_at(&self, point: Vec2) -> Option<usize> {
        self.innermost_at(point, |widget| widget.overflow > 0.0)
    }
}
