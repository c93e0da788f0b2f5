//! What is kept of a menu or panel between ticks, and how a new description is compared with it.

use super::Theme;
use super::pointer::Grab;
use crate::Image;
use crate::controls::{Binding, Device, TextEntry};
use crate::input::Event;
use crate::math::{Rect, Vec2};
use crate::text::TextLayout;
use std::fmt::{Display, Write};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Column,
    Row,
    /// A column that shows this many items.
    List(usize),
    Title,
    Label,
    /// With its height in lines of text, unless it has its own size.
    Image(Image, Option<f32>),
    Button,
    Item,
    Toggle,
    Slider,
    Picker,
    Field,
}

impl Kind {
    pub fn is_container(self) -> bool {
        matches!(self, Kind::Column | Kind::Row | Kind::List(_))
    }

    /// A name on the left, and a control on the right.
    pub fn is_setting(self) -> bool {
        matches!(self, Kind::Toggle | Kind::Slider | Kind::Picker | Kind::Field)
    }
}

/// Text, with its layout as of the last time that the panel was laid out.
#[derive(Default)]
pub(super) struct Words {
    pub text: String,
    pub layout: TextLayout,
    /// Its width on one line. `None` once the text or the style has changed.
    pub width: Option<f32>,
    pub wrapped_at: Option<f32>,
}

impl Words {
    /// Returns whether that is a change. `scratch` keeps this free of allocation.
    fn set(&mut self, text: &dyn Display, scratch: &mut String) -> bool {
        scratch.clear();
        _ = write!(scratch, "{text}");
        let differs = self.text != *scratch;
        if differs {
            self.text.clone_from(scratch);
            self.width = None;
        }
        differs
    }
}

/// Widgets are stored depth first. Number 0 is the panel's own column.
#[derive(Default)]
pub(super) struct Widget {
    pub kind: Kind,
    pub parent: usize,
    /// The number after its last descendant.
    pub end: usize,
    pub enabled: bool,
    pub label: Words,
    /// A picker's option or a field's text. For a button, what a screen reader says before the label.
    pub value: Words,
    /// How far it is on, selected or filled, from 0 to 1.
    pub amount: f32,
    pub least_width: f32,
    pub size: Vec2,
    pub rect: Rect,
    /// The part of the view in which it can show.
    pub clip: Rect,
    pub scroll: f32,
    /// How much taller its children are than its room for them.
    pub overflow: f32,
}

impl Widget {
    pub fn takes_focus(&self) -> bool {
        self.enabled && (self.kind.is_setting() || matches!(self.kind, Kind::Button | Kind::Item))
    }
}

/// What the player did to one widget in this tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Signal {
    pub press: bool,
    /// The press came from a pad.
    pub by_pad: bool,
    /// Left is -1 and right is 1.
    pub step: i32,
    /// Up is -1 and down is 1, while a pad spells.
    pub turn: i32,
    /// Where the pointer that holds it is.
    pub pointer: Option<Vec2>,
    /// That pointer has just gone down.
    pub grabbed: bool,
}

/// A signal on its way. The next description may have the widget in another place, so it is
/// known by its kind, its label and how many twins come before it.
#[derive(Default)]
struct Addressed {
    signal: Option<Signal>,
    number: usize,
    kind: Kind,
    label: String,
    twins_before: usize,
    /// Its label changed as it was sent, so this time its number counts.
    by_number: bool,
}

/// What a game says of a whole panel.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Settings {
    pub theme: Theme,
    pub is_menu: bool,
    pub anchor: Vec2,
    pub width: Option<f32>,
    pub has_backdrop: bool,
    pub has_shade: bool,
}

pub(super) struct Panel {
    pub serial: u32,
    pub name: String,
    pub settings: Settings,
    pub widgets: Vec<Widget>,
    pub scratch: String,
    /// For the table of bindings to write in, without allocating.
    pub spares: [String; 4],
    pub description: Description,
    pub geometry: super::layout::Geometry,
    pub input: PanelInput,
    /// It was described in the last tick that ended.
    pub is_shown: bool,
    /// It is the menu on top, or a panel with no menu over it.
    pub is_active: bool,
    pub needs_layout: bool,
    pub needs_drawing: bool,
    pub needs_mirror: bool,
}

/// How far this tick's description has come.
#[derive(Default)]
pub(super) struct Description {
    /// 0 while the panel has not been described.
    pub count: usize,
    pub container: usize,
    pub next_is_disabled: bool,
    pub first_focus: Option<usize>,
    /// How many widgets there were before.
    pub old_count: usize,
}

#[derive(Default)]
pub(super) struct PanelInput {
    pub focus: Option<usize>,
    /// These find the focus again when widgets come or go.
    pub focus_label: String,
    pub focus_twins_before: usize,
    pub grab: Option<Grab>,
    addressed: Addressed,
    pub back: bool,
    pub moved: bool,
    pub pressed: bool,
    /// The field that `entry` belongs to.
    pub editing: Option<usize>,
    pub entry: TextEntry,
    pub edits: Vec<Event>,
    /// A pad is changing the last letter of the field.
    pub spelling: bool,
    /// A field wants the focus to go back (-1) or on (1).
    pub leave: i32,
    /// The action whose new binding is awaited.
    pub listening: Option<(usize, Device)>,
    pub heard: Option<(usize, Binding)>,
}

impl Panel {
    pub fn new(serial: u32, name: String, settings: Settings) -> Panel {
        Panel {
            serial,
            name,
            settings,
            widgets: Vec::new(),
            scratch: String::new(),
            spares: Default::default(),
            description: Description::default(),
            geometry: Default::default(),
            input: PanelInput::default(),
            is_shown: false,
            is_active: false,
            needs_layout: true,
            needs_drawing: true,
            needs_mirror: true,
        }
    }

    pub fn begin_tick(&mut self) {
        self.description = Description { old_count: self.widgets.len(), ..Description::default() };
        let input = &mut self.input;
        (input.back, input.moved, input.pressed, input.heard) = (false, false, false, None);
        input.edits.clear();
    }

    /// Adds the next widget of the description. Gives its number, and what was done to it.
    pub fn describe(&mut self, kind: Kind, label: &dyn Display) -> (usize, Signal) {
        let Description { count: number, container: parent, .. } = self.description;
        let enabled = !std::mem::take(&mut self.description.next_is_disabled)
            && (number == 0 || self.widgets[parent].enabled);
        self.description.count += 1;
        if number == self.widgets.len() {
            self.widgets.push(Widget::default());
            self.needs_layout = true;
        }
        let widget = &mut self.widgets[number];
        if widget.kind != kind {
            *widget = Widget { kind, ..Widget::default() };
            self.needs_layout = true;
        }
        self.needs_layout |= widget.label.set(label, &mut self.scratch);
        self.needs_layout |= (widget.parent, widget.enabled) != (parent, enabled);
        (widget.parent, widget.enabled, widget.end) = (parent, enabled, number + 1);

        let to = &mut self.input.addressed;
        let is_twin = to.signal.is_some() && to.kind == kind && to.label == widget.label.text;
        let is_meant = if to.by_number {
            to.number == number && to.kind == kind
        } else {
            is_twin && to.twins_before == 0
        };
        to.twins_before = to.twins_before.saturating_sub(is_twin.into());
        let signal = to.signal.take_if(|_| is_meant).filter(|_| enabled).unwrap_or_default();
        self.input.pressed |= signal.press;
        (number, signal)
    }

    pub fn set_value(&mut self, number: usize, value: &dyn Display) {
        self.needs_layout |= self.widgets[number].value.set(value, &mut self.scratch);
    }

    pub fn set_amount(&mut self, number: usize, amount: f32) {
        self.needs_drawing |= std::mem::replace(&mut self.widgets[number].amount, amount) != amount;
    }

    pub fn end_description(&mut self) {
        let Description { count, old_count, .. } = self.description;
        self.needs_layout |= count != old_count;
        self.widgets.truncate(count);
        self.widgets[0].end = count;
        let to = &mut self.input.addressed;
        to.signal.take_if(|_| to.by_number || count != old_count);
        to.by_number = to.signal.is_some();
    }

    pub fn send(&mut self, number: usize, signal: Signal) {
        let Some(widget) = self.widgets.get(number) else { return };
        let is_twin = |other: &&Widget| other.kind == widget.kind && other.label.text == widget.label.text;
        let to = &mut self.input.addressed;
        to.twins_before = self.widgets[..number].iter().filter(is_twin).count();
        to.label.clone_from(&widget.label.text);
        (to.signal, to.number, to.kind, to.by_number) = (Some(signal), number, widget.kind, false);
    }

    /// Drops whatever the player was in the middle of.
    pub fn interrupt(&mut self) {
        let input = &mut self.input;
        (input.grab, input.editing, input.listening, input.addressed.signal) = (None, None, None, None);
        input.spelling = false;
    }

    pub fn children(&self, number: usize) -> impl Iterator<Item = usize> {
        let end = self.widgets[number].end;
        let within = move |child: usize| (child < end).then_some(child);
        std::iter::successors(within(number + 1), move |&child| within(self.widgets[child].end))
    }

    /// A widget, then each container round it.
    pub fn ancestry(&self, number: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(number), |&inner| (inner != 0).then(|| self.widgets[inner].parent))
    }
}
