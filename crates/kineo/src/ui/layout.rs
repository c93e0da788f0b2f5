//! Sizes and places a panel's widgets. Widths go first, as they decide where text wraps.

use super::panel::{Kind, Panel, Settings, Widget, Words};
use crate::Image;
use crate::assets::Assets;
use crate::math::{Rect, Vec2, vec2};
use crate::text::{TextAlign, TextLayout, TextStyle};

/// In lines of text, as are the numbers below.
const ROW_HEIGHT: f32 = 1.45;
/// Between a widget's side and what it holds.
pub(super) const INSET: f32 = 0.45;
const NARROWEST_MENU: f32 = 9.0;
const WIDEST_TEXT: f32 = 20.0;
pub(super) const SCROLLBAR: f32 = 0.45;
/// Between a panel and the edge of the view.
const MARGIN: f32 = 0.35;

#[derive(Default)]
pub(super) struct Geometry {
    /// What it was made for.
    basis: Option<(Settings, Vec2)>,
    /// The height of a line of text.
    pub line: f32,
    pub rect: Rect,
}

struct Measurer<'a> {
    assets: &'a Assets,
    text: TextStyle,
    title: TextStyle,
    line: f32,
    gap: f32,
}

impl Words {
    fn width(&mut self, assets: &Assets, style: &TextStyle) -> f32 {
        *self.width.get_or_insert_with(|| {
            self.layout.set(assets, &self.text, style);
            self.wrapped_at = None;
            self.layout.size().x
        })
    }

    /// Wraps it to `room`, and gives its height.
    fn fit(&mut self, assets: &Assets, style: &TextStyle, room: f32) -> f32 {
        let wrap = (self.width(assets, style) > room + 0.01).then_some(room);
        if std::mem::replace(&mut self.wrapped_at, wrap) != wrap {
            self.layout.set(assets, &self.text, &wrap.map_or(*style, |room| style.wrap(room)));
        }
        self.layout.size().y
    }
}

impl Measurer<'_> {
    fn picture(&self, image: Image, lines: Option<f32>) -> Vec2 {
        let size = self.assets.size(image);
        lines.map_or(size, |lines| size * (lines * self.line / size.y))
    }

    fn style(&self, kind: Kind) -> TextStyle {
        match kind {
            Kind::Title => self.title.align(TextAlign::Center),
            Kind::Label | Kind::Button => self.text.align(TextAlign::Center),
            _ => self.text,
        }
    }
}

/// The width that a setting's control wants.
fn control_width(widget: &Widget, line: f32) -> f32 {
    match widget.kind {
        Kind::Toggle => line * 1.7,
        // Wide enough for most options, so that the menu stays still as they change.
        Kind::Picker => (widget.value.width.unwrap_or(0.0) + line * 1.8).max(line * 6.0),
        Kind::Slider | Kind::Field => line * 6.0,
        _ => 0.0,
    }
}

/// The room for a setting's control, in a setting of this width.
fn control_room(widget: &Widget, width: f32, line: f32) -> f32 {
    let inner = width - line * INSET * 2.0;
    if widget.label.text.is_empty() { inner } else { control_width(widget, line).min(inner * 0.65) }
}

impl Panel {
    /// Where a setting has its switch, track, option or text.
    pub fn control(&self, number: usize) -> Rect {
        let (widget, line) = (&self.widgets[number], self.geometry.line);
        let (right, y) = (widget.rect.max.x - line * INSET, widget.rect.center().y);
        let width = control_room(widget, widget.size.x, line);
        Rect::new(right - width, y - line * 0.55, width, line * 1.1)
    }

    pub fn lay_out(&mut self, assets: &Assets, view: Vec2) {
        let basis = Some((self.settings, view));
        if self.geometry.basis != basis {
            self.geometry.basis = basis;
            self.widgets
                .iter_mut()
                .for_each(|widget| (widget.label.width, widget.value.width) = (None, None));
            self.geometry.line = 0.0;
        } else if !self.needs_layout {
            return;
        }
        self.needs_layout = false;

        let Settings { theme, is_menu, anchor, width, has_backdrop, .. } = self.settings;
        let mut text = theme.text.anchor(0.0, 0.0);
        text.size = theme.relative_size.map(|share| share * view.min_element()).or(text.size);
        if self.geometry.line == 0.0 {
            self.geometry.line = TextLayout::new(assets, "", &text).line_height();
        }
        let line = self.geometry.line;
        let title =
            theme.title.unwrap_or(text.size.map_or(text, |size| text.size(size * 1.5))).anchor(0.0, 0.0);
        let measurer = Measurer { assets, text, title, line, gap: theme.gap * line };

        let padding = if has_backdrop { theme.padding * line } else { 0.0 };
        let space = view - line * MARGIN * 2.0;
        let room = (space - padding * 2.0).max(Vec2::splat(line));
        let least = self.measure(0, &measurer).max(if is_menu { line * NARROWEST_MENU } else { 0.0 });
        self.fit(0, width.map_or(least, |width| width - padding * 2.0).min(room.x), room.y, &measurer);
        let size = self.widgets[0].size + padding * 2.0;
        let corner = line * MARGIN + (space - size) * anchor;
        self.geometry.rect = Rect { min: corner, max: corner + size };
        self.widgets[0].rect.min = corner + padding;
        self.place_all();
    }

    /// Finds the width that a widget needs to wrap no text, short of long paragraphs.
    fn measure(&mut self, number: usize, by: &Measurer) -> f32 {
        let (mut widest, mut count, mut child) = (0.0_f32, 0.0, number + 1);
        while child < self.widgets[number].end {
            (widest, count) = (widest.max(self.measure(child, by)), count + 1.0);
            child = self.widgets[child].end;
        }
        let widget = &mut self.widgets[number];
        let style = by.style(widget.kind);
        if widget.kind.is_setting() {
            widget.value.width(by.assets, &style);
        }
        let mut label = || widget.label.width(by.assets, &style).min(by.line * WIDEST_TEXT);
        widget.least_width = match widget.kind {
            Kind::Column => widest,
            Kind::Row => ((widest + by.gap) * count - by.gap).max(0.0),
            Kind::List(_) => widest + by.line * SCROLLBAR,
            Kind::Image(image, lines) => by.picture(image, lines).x,
            Kind::Title | Kind::Label => label(),
            Kind::Button | Kind::Item => label() + by.line * INSET * 2.0,
            _ => label() + control_width(widget, by.line) + by.line * INSET * 3.0,
        };
        widget.least_width
    }

    /// Gives a widget its width, and finds its height. A column scrolls past `tallest`.
    fn fit(&mut self, number: usize, width: f32, mut tallest: f32, by: &Measurer) -> f32 {
        let widget = &mut self.widgets[number];
        let (style, inset) = (by.style(widget.kind), by.line * INSET);
        let height = match widget.kind {
            Kind::Column | Kind::List(_) => {
                if let Kind::List(rows) = widget.kind {
                    tallest = rows as f32 * by.line * ROW_HEIGHT;
                }
                let mut height = self.fit_column(number, width, by);
                if height > tallest + 0.01 {
                    height = self.fit_column(number, width - by.line * SCROLLBAR, by);
                }
                let widget = &mut self.widgets[number];
                widget.overflow = if height > tallest + 0.01 { height - tallest } else { 0.0 };
                height.min(tallest)
            }
            Kind::Row => self.fit_row(number, width, by),
            Kind::Image(image, lines) => {
                let size = by.picture(image, lines);
                size.y * (width / size.x).min(1.0)
            }
            Kind::Title => widget.label.fit(by.assets, &style, width) + by.gap,
            Kind::Label => widget.label.fit(by.assets, &style, width),
            kind => {
                let control =
                    if kind.is_setting() { control_room(widget, width, by.line) + inset } else { 0.0 };
                let room = (width - inset * 2.0 - control).max(by.line);
                widget.label.fit(by.assets, &style, room) + by.line * (ROW_HEIGHT - 1.0)
            }
        };
        self.widgets[number].size = vec2(width, height);
        height
    }

    fn gap_in(&self, number: usize) -> f32 {
        if let Kind::List(_) = self.widgets[number].kind {
            0.0
        } else {
            self.settings.theme.gap * self.geometry.line
        }
    }

    fn fit_column(&mut self, number: usize, width: f32, by: &Measurer) -> f32 {
        let (gap, mut height, mut child) = (self.gap_in(number), 0.0, number + 1);
        while child < self.widgets[number].end {
            height += self.fit(child, width, f32::INFINITY, by) + gap;
            child = self.widgets[child].end;
        }
        (height - gap).max(0.0)
    }

    /// Equal shares line rows up as a grid. Where those are too narrow, each gets a share of its need.
    fn fit_row(&mut self, number: usize, width: f32, by: &Measurer) -> f32 {
        let needs = || self.children(number).map(|child| self.widgets[child].least_width);
        let (count, total) = (needs().count() as f32, needs().sum::<f32>());
        let room = width - by.gap * (count - 1.0);
        let is_roomy = needs().all(|need| need * count <= room + by.line * SCROLLBAR + 0.01);
        let (mut height, mut child) = (0.0_f32, number + 1);
        while child < self.widgets[number].end {
            let share =
                if is_roomy || total == 0.0 { 1.0 / count } else { self.widgets[child].least_width / total };
            height = height.max(self.fit(child, room * share, f32::INFINITY, by));
            child = self.widgets[child].end;
        }
        height
    }

    /// Places every widget, after a change of size or of scrolling.
    pub fn place_all(&mut self) {
        self.place(0, self.widgets[0].rect.min, Rect::EVERYWHERE);
        self.needs_drawing = true;
    }

    fn place(&mut self, number: usize, corner: Vec2, mut clip: Rect) {
        let gap = self.gap_in(number);
        let widget = &mut self.widgets[number];
        let rect = Rect { min: corner, max: corner + widget.size };
        (widget.rect, widget.clip) = (rect, clip);
        widget.scroll = widget.scroll.min(widget.overflow).max(0.0);
        if widget.overflow > 0.0 {
            clip = clip.intersection(rect);
        }
        let (is_row, end) = (widget.kind == Kind::Row, widget.end);
        let (mut at, mut child) = (corner - vec2(0.0, widget.scroll), number + 1);
        while child < end {
            let Widget { size, kind, end: next, .. } = self.widgets[child];
            let drop = if is_row && !kind.is_container() { (rect.size().y - size.y) / 2.0 } else { 0.0 };
            self.place(child, at + vec2(0.0, drop), clip);
            at += if is_row { vec2(size.x + gap, 0.0) } else { vec2(0.0, size.y + gap) };
            child = next;
        }
    }

    /// Returns whether the container moved.
    pub fn scroll(&mut self, number: usize, distance: f32) -> bool {
        let widget = &mut self.widgets[number];
        let to = (widget.scroll + distance).min(widget.overflow).max(0.0);
        let moves = std::mem::replace(&mut widget.scroll, to) != to;
        if moves {
            self.place_all();
        }
        moves
    }

    /// Scrolls until a widget shows, with a glimpse of its neighbour.
    pub fn reveal(&mut self, number: usize) {
        let mut container = number;
        while container != 0 {
            container = self.widgets[container].parent;
            let wanted = self.widgets[number].rect.grown(self.geometry.line * 0.8);
            let window = self.widgets[container].rect;
            self.scroll(container, (wanted.max.y - window.max.y).max(0.0).min(wanted.min.y - window.min.y));
        }
    }
}
