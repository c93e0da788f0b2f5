//! What a development build draws over the game: the panel that F2 opens, and any error.

mod card;
mod fields;
mod inspector;
mod meter;

pub(super) use meter::Mark;

use crate::frame::Frame;
use crate::input::{Button, Event, Key, MouseButton};
use crate::math::{Rect, Vec2, uvec2, vec2};
use crate::scene::{CameraId, Layer, LayerId};
use crate::{Color, Context, Graphics, View};
use card::{Card, Sketch, style, zoom};
use inspector::{Gesture, Inspector};
use meter::Meter;

const KEY: Key = Key::F2;
/// The panel's width and margin, in a card's units.
const WIDTH: f32 = 276.0;
const MARGIN: f32 = 8.0;
/// Unless it is being used, the panel is painted again after this many frames.
const REPAINT_FRAMES: u32 = 6;

const INK: Color = Color::hex(0xe8ecf2);
const FAINT: Color = Color::hex(0x939db0);
const WELL: Color = Color::hex(0x2c3340);
const ACCENT: Color = Color::hex(0x2f62a8);

pub(super) struct Overlay {
    pub meter: Meter,
    inspector: Inspector,
    open: bool,
    panel: Option<Card>,
    /// Frames until the panel is painted again.
    wait: u32,
    /// Where the mouse or the last finger is, in logical pixels.
    pointer: Vec2,
    /// The pointer went down on the panel, and is still down.
    holding: bool,
    gestures: Vec<Gesture>,
    /// A point of the game that was chosen with Pick.
    picked: Option<Vec2>,
    /// What the banner should say, and what it does.
    problems: [String; 2],
    banner: Option<Card>,
    /// Added when it is first needed, with the view that was last painted for.
    stage: Option<(LayerId, View)>,
}

impl Default for Overlay {
    fn default() -> Overlay {
        Overlay {
            meter: Meter::default(),
            inspector: Inspector::default(),
            open: crate::host::launch_option("overlay").is_some(),
            panel: None,
            wait: 0,
            pointer: Vec2::NAN,
            holding: false,
            gestures: Vec::new(),
            picked: None,
            problems: Default::default(),
            banner: None,
            stage: None,
        }
    }
}

impl Overlay {
    pub fn is_paused(&self) -> bool {
        self.open && self.inspector.paused
    }

    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page shows errors by itself"))]
    pub fn show_problem(&mut self, problem: String) {
        self.problems[0] = problem;
    }

    /// Returns whether the event is for the overlay. Releases are always for the game too.
    pub fn takes(&mut self, event: Event, view: &View) -> bool {
        let (position, down) = match event {
            Event::Button(Button::Key(KEY), down) => {
                self.open ^= down;
                return true;
            }
            _ if !self.open => return false,
            Event::Button(Button::Key(key), true) if self.inspector.is_typing() => {
                self.gestures.push(Gesture::Key(key));
                return true;
            }
            Event::MouseMoved(position) => (position, None),
            Event::Touch { position, down, .. } => {
                (position, Some(down).filter(|&down| down != self.holding))
            }
            Event::Button(Button::Mouse(MouseButton::Left), down) => (self.pointer, Some(down)),
            Event::Wheel(_) => (self.pointer, None),
            _ => return false,
        };
        self.pointer = position;
        let point = (position * view.scale - panel_corner(view)) / zoom(view);
        let is_over = (0.0..WIDTH).contains(&point.x);
        let gesture = match (event, down) {
            (Event::Wheel(notches), _) if is_over => Gesture::Wheel(point, notches.y),
            (_, Some(true)) if is_over => Gesture::Press(point),
            (_, Some(true)) if self.inspector.picking => return self.picked.replace(position).is_none(),
            (_, Some(false)) if self.holding => Gesture::Release,
            (_, None) if self.holding => Gesture::Move(point),
            _ => return false,
        };
        self.holding = down.unwrap_or(self.holding);
        self.gestures.push(gesture);
        down != Some(false)
    }

    /// Does what the user asked for, and paints what has changed.
    pub fn update(&mut self, cx: &mut Context) {
        if !self.open && self.problems[0].is_empty() {
            (self.panel, self.banner) = (None, None);
            return;
        }
        let top = Layer { z: i32::MAX, camera: CameraId::SCREEN, ..Layer::default() };
        let (_, painted_for) = self.stage.get_or_insert_with(|| (cx.scene.add_layer(top), cx.view));
        let resized = std::mem::replace(painted_for, cx.view) != cx.view;
        if resized || self.banner.is_none() || self.problems[0] != self.problems[1] {
            self.paint_banner(cx);
        }

        if let Some(point) = self.picked.take() {
            self.inspector.select(&cx.scene, cx.scene.pick(point));
        }
        let is_due = resized || self.wait == 0 || self.panel.is_none() || !self.gestures.is_empty();
        self.gestures.drain(..).for_each(|gesture| self.inspector.act(gesture, &mut cx.scene));
        self.wait = if is_due { REPAINT_FRAMES } else { self.wait } - 1;
        match self.open {
            true if is_due => self.paint_panel(cx),
            true => {}
            false => self.panel = None,
        }
    }

    fn paint_panel(&mut self, cx: &Context) {
        let (mut sketch, zoom) = (Sketch::default(), zoom(&cx.view));
        let top = self.meter.sketch(&mut sketch, MARGIN);
        self.inspector.sketch(&mut sketch, &cx.scene, top, cx.view.extent.y as f32 / zoom);
        let size = uvec2((WIDTH * zoom) as u32, cx.view.extent.y);
        Card::fit(&mut self.panel, size, Color::hex(0x171b22), &cx.assets).paint(sketch, zoom);
    }

    fn paint_banner(&mut self, cx: &Context) {
        self.problems[1] = self.problems[0].clone();
        if self.problems[0].is_empty() {
            return self.banner = None;
        }
        // The terminal has the rest.
        let text: String =
            self.problems[0].split_inclusive('\n').take(24).flat_map(|line| line.chars().take(400)).collect();
        let (mut sketch, zoom, extent) = (Sketch::default(), zoom(&cx.view), cx.view.extent);
        let style = style(INK).wrap(extent.x as f32 / zoom - 2.0 * MARGIN);
        let height = (style.measure(&Default::default(), text.trim_end()).y + 2.0 * MARGIN) * zoom;
        sketch.text(text, Vec2::splat(MARGIN), style);
        let size = uvec2(extent.x, (height as u32).min(extent.y * 3 / 5));
        Card::fit(&mut self.banner, size, Color::hex(0x440000), &cx.assets).paint(sketch, zoom);
    }

    pub fn draw(&self, graphics: &mut Graphics) {
        let Some((layer, view)) = &self.stage else { return };
        let selected = self.inspector.selected.filter(|&id| self.open && graphics.scene.contains(id));
        let outline = selected
            .map(|id| graphics.scene.peek(id))
            .and_then(|node| Some(node.bounds()?.transformed(&node.scene().layer_to_screen(node.layer()))));
        let painter = &mut graphics.layer(*layer);
        // A card comes first, so that a draw call for the overlay alone can be told by its texture.
        self.banner.iter().for_each(|banner| banner.draw(painter, Vec2::ZERO, view));
        self.panel.iter().for_each(|panel| panel.draw(painter, panel_corner(view), view));
        let game = Rect::new(0.0, 0.0, panel_corner(view).x / view.scale, view.size.y);
        if let Some(outline) =
            outline.map(|outline| outline.intersection(game)).filter(|outline| !outline.is_empty())
        {
            painter.frame(outline, 2.0 / view.scale, Color::hex(0xffd040));
        }
    }

    pub fn count(&mut self, frame: &Frame) {
        self.meter.mark(Mark::Staged);
        let cards = [&self.panel, &self.banner];
        self.meter.count(frame, |texture| cards.into_iter().flatten().any(|card| card.size == texture.size));
    }
}

/// In device pixels from the view's corner.
fn panel_corner(view: &View) -> Vec2 {
    vec2((view.extent.x as f32 - (WIDTH * zoom(view)).floor()).max(0.0), 0.0)
}
