//! Draws the panels. This runs only when one of them has changed.

use super::layout::{INSET, SCROLLBAR};
use super::nine_slice::stamp;
use super::panel::{Kind, Panel, Widget, Words};
use super::{Discs, Skin, Theme};
use crate::assets::Assets;
use crate::math::{Rect, Vec2, vec2};
use crate::scene::Drawable;
use crate::text::TextInk;
use crate::{Color, Painter};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct Picture {
    pub panels: Vec<Rc<RefCell<Panel>>>,
    pub view: Vec2,
    pub discs: Discs,
}

impl Drawable for Picture {
    fn bounds(&self, _: &Assets) -> Rect {
        if self.panels.is_empty() {
            Rect::NOWHERE
        } else {
            Rect { min: Vec2::ZERO, max: self.view }.grown(1.0)
        }
    }

    fn draw(&self, area: Rect, painter: &mut Painter) {
        for panel in &self.panels {
            let panel = &*panel.borrow();
            let (theme, line) = (&panel.settings.theme, panel.geometry.line);
            if panel.settings.has_shade {
                painter.rect(area, theme.shade);
            }
            let mut brush =
                Brush { painter, discs: &self.discs, panel, theme, line, clip: area, opacity: 1.0 };
            if panel.settings.has_backdrop {
                brush.skin(&theme.panel, panel.geometry.rect, 1.8);
            }
            for (number, widget) in panel.widgets.iter().enumerate() {
                (brush.clip, brush.opacity) = (widget.clip, if widget.enabled { 1.0 } else { 0.4 });
                if widget.rect.overlaps(widget.clip) {
                    brush.widget(number, widget);
                }
            }
        }
    }
}

struct Brush<'a, 'p> {
    painter: &'a mut Painter<'p>,
    discs: &'a Discs,
    panel: &'a Panel,
    theme: &'a Theme,
    line: f32,
    clip: Rect,
    opacity: f32,
}

impl Brush<'_, '_> {
    fn widget(&mut self, number: usize, widget: &Widget) {
        let (theme, line, rect, input) = (self.theme, self.line, widget.rect, &self.panel.input);
        let has_focus = self.panel.is_active && input.focus == Some(number);
        match widget.kind {
            Kind::Row => {}
            Kind::Column => self.scrollbar(widget),
            Kind::List(_) => {
                self.skin(&theme.well, rect, 1.0);
                self.scrollbar(widget);
            }
            Kind::Image(image, _) => {
                let size = self.painter.assets().size(image);
                let target = Rect::centered(rect.center(), size * (rect.size().y / size.y));
                let (source, tint) = (Rect { min: Vec2::ZERO, max: size }, self.faded(Color::WHITE));
                stamp(self.painter, (image, None), source, target, tint, self.clip);
            }
            Kind::Title => self.centered(&widget.label, rect.center() - vec2(0.0, theme.gap * line / 2.0)),
            Kind::Label => self.centered(&widget.label, rect.center()),
            Kind::Button => {
                self.skin(if has_focus { &theme.focused } else { &theme.button }, rect, 1.0);
                let is_held = input.grab.is_some_and(|grab| grab.widget == Some(number));
                self.centered(&widget.label, rect.center() + vec2(0.0, f32::from(is_held) * line * 0.06));
            }
            kind => {
                if has_focus || kind != Kind::Item {
                    self.skin(if has_focus { &theme.focused } else { &theme.button }, rect, 1.0);
                }
                let at =
                    vec2(rect.min.x + line * INSET, rect.center().y - widget.label.layout.size().y / 2.0);
                let is_selected = kind == Kind::Item && widget.amount > 0.0;
                self.text(&widget.label, at, is_selected.then_some(theme.accent));
                self.control(number, widget);
            }
        }
    }

    fn control(&mut self, number: usize, widget: &Widget) {
        let (theme, line, area) = (self.theme, self.line, self.panel.control(number));
        let knob = |x: f32| Rect::centered(vec2(x, area.center().y), Vec2::splat(line * 0.7));
        match widget.kind {
            Kind::Item if widget.amount > 0.0 => {
                let center = vec2(widget.rect.min.x + line * 0.24, area.center().y);
                self.pill(Rect::centered(center, vec2(0.12, 0.7) * line), theme.accent);
            }
            Kind::Toggle => {
                let is_on = widget.amount > 0.0;
                let switch =
                    Rect::new(area.max.x - line * 1.7, area.center().y - line * 0.45, line * 1.7, line * 0.9);
                if is_on {
                    self.pill(switch, theme.accent)
                } else {
                    self.skin(&theme.well, switch, 100.0)
                }
                let x = if is_on { switch.max.x - line * 0.45 } else { switch.min.x + line * 0.45 };
                self.pill(knob(x), theme.text.color);
            }
            Kind::Slider => {
                let track = self.panel.track(number);
                let x = track.min.x + track.size().x * widget.amount;
                let track = Rect::centered(track.center(), vec2(area.size().x - line * 0.3, line * 0.3));
                self.skin(&theme.well, track, 100.0);
                self.pill(Rect { max: vec2(x, track.max.y), ..track }, theme.accent);
                self.pill(knob(x), theme.text.color);
            }
            Kind::Picker => {
                for (x, way) in [(area.min.x + line * 0.2, 1.0), (area.max.x - line * 0.2, -1.0)] {
                    let (tip, reach) = (vec2(x, area.center().y), line * 0.26);
                    let corners =
                        [tip, tip + vec2(way * 1.3, -1.0) * reach, tip + vec2(way * 1.3, 1.0) * reach];
                    if corners.iter().all(|corner| self.clip.contains(*corner)) {
                        self.painter.triangle(corners, self.faded(theme.accent));
                    }
                }
                self.clip = self
                    .clip
                    .intersection(Rect::centered(area.center(), area.size() + vec2(-1.2, 1.0) * line));
                self.centered(&widget.value, area.center());
            }
            Kind::Field => self.field(number, widget, area),
            _ => {}
        }
    }

    fn field(&mut self, number: usize, widget: &Widget, well: Rect) {
        let (input, layout, accent) = (&self.panel.input, &widget.value.layout, self.theme.accent);
        self.skin(&self.theme.well, well, 0.7);
        self.clip = self.clip.intersection(well);
        let (origin, stroke) = (self.panel.text_origin(number), self.stroke());
        if input.editing == Some(number) {
            let end = widget.value.text.len();
            let marked =
                if input.spelling { layout.previous_caret(end)..end } else { input.entry.selection() };
            let mut mark = |rect: Rect, color| {
                self.fill(Rect { min: rect.min + origin, max: rect.max + origin }, 0.0, color)
            };
            layout.selection(marked).for_each(|rect| mark(rect, accent.with_alpha(0.4)));
            for rect in layout.selection(input.entry.composing()) {
                mark(Rect { min: vec2(rect.min.x, rect.max.y - stroke), ..rect }, accent);
            }
            let caret = layout.caret(input.entry.caret());
            let width = if input.spelling { stroke * 3.0 } else { stroke };
            mark(Rect::centered(caret.center(), vec2(width, caret.size().y * 0.8)), accent);
        }
        self.text(&widget.value, origin, None);
    }

    fn scrollbar(&mut self, widget: &Widget) {
        if widget.overflow > 0.0 {
            let (rect, line) = (widget.rect, self.line);
            let length = (widget.size.y * widget.size.y / (widget.size.y + widget.overflow)).max(line);
            let top = rect.min.y + (widget.size.y - length) * widget.scroll / widget.overflow;
            let thumb = Rect::new(rect.max.x - line * SCROLLBAR * 0.6, top, line * SCROLLBAR * 0.45, length);
            self.pill(thumb, self.theme.text.color.with_alpha(0.35));
        }
    }

    /// The width of a thin line: a whole number of device pixels.
    fn stroke(&self) -> f32 {
        (self.line * 0.06 * self.discs.density + 0.5).floor().max(1.0) / self.discs.density
    }

    fn faded(&self, color: Color) -> Color {
        color.with_alpha(color.a * self.opacity)
    }

    fn fill(&mut self, rect: Rect, radius: f32, color: Color) {
        self.discs.rounded(self.painter, rect, radius, self.faded(color), self.clip);
    }

    fn pill(&mut self, rect: Rect, color: Color) {
        self.fill(rect, self.theme.rounding * self.line * 100.0, color);
    }

    fn skin(&mut self, skin: &Skin, rect: Rect, roundness: f32) {
        let radius = self.theme.rounding * self.line * roundness;
        if let Some(image) = skin.image {
            image.paint_within(self.painter, rect, self.faded(skin.fill), self.clip, None);
        } else if skin.border.a > 0.0 {
            self.fill(rect, radius, skin.border);
            self.fill(rect.grown(-self.stroke()), radius - self.stroke(), skin.fill);
        } else {
            self.fill(rect, radius, skin.fill);
        }
    }

    fn centered(&mut self, words: &Words, center: Vec2) {
        self.text(words, center - words.layout.bounds().center(), None);
    }

    fn text(&mut self, words: &Words, at: Vec2, color: Option<Color>) {
        let color =
            if self.opacity < 1.0 { Some(self.faded(color.unwrap_or(self.theme.text.color))) } else { color };
        words.layout.draw_with(
            self.painter,
            at,
            &TextInk { color, clip: Some(self.clip), ..TextInk::default() },
        );
    }
}
