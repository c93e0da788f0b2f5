//! The tree of nodes, and the values of the one that is selected.

use super::card::{LINE, Sketch, style};
use super::fields::{FIELDS, number};
use super::{ACCENT, FAINT, INK, MARGIN, WELL, WIDTH};
use crate::input::Key;
use crate::math::{Rect, Vec2, vec2};
use crate::scene::{NodeId, NodeRef, Scene};
use crate::text::Text;
use std::collections::BTreeSet;

/// Deeper nodes are indented no further.
const DEEPEST: usize = 10;
/// A drag of this many units changes a value by one step.
const DRAG_STEP: f32 = 3.0;

/// What the user does to the panel, in its units.
#[derive(Clone, Copy)]
pub(super) enum Gesture {
    Press(Vec2),
    Move(Vec2),
    Release,
    Wheel(Vec2, f32),
    Key(Key),
}

#[derive(Clone, Copy)]
enum Control {
    Pause,
    Pick,
    Fold(NodeId),
    Select(NodeId),
    Field(usize),
}

#[derive(Default)]
pub(super) struct Inspector {
    pub paused: bool,
    /// The next press on the game selects a node.
    pub picking: bool,
    pub selected: Option<NodeId>,
    unfolded: BTreeSet<NodeId>,
    /// The row at the top of the tree.
    scroll: f32,
    /// Scroll to the selected node.
    reveal: bool,
    /// A field that is being typed in, and the text so far.
    typing: Option<(usize, String)>,
    /// What was pressed and where, and the value or the scroll at that time.
    grip: Option<(Control, Vec2, f32)>,
    /// As last drawn, topmost last.
    controls: Vec<(Rect, Control)>,
}

impl Inspector {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// Selects a node, and unfolds the tree down to it.
    pub fn select(&mut self, scene: &Scene, node: Option<NodeId>) {
        (self.selected, self.typing, self.picking, self.reveal) = (node, None, false, true);
        self.unfolded.extend(std::iter::successors(node, |&id| scene.peek(id).parent()).skip(1));
    }

    pub fn act(&mut self, gesture: Gesture, scene: &mut Scene) {
        self.selected = self.selected.filter(|&id| scene.contains(id));
        match gesture {
            Gesture::Press(point) => self.press(point, scene),
            Gesture::Move(point) => match self.grip {
                Some((Control::Field(field), from, value))
                    if self.typing.is_none() || (point.x - from.x).abs() >= DRAG_STEP =>
                {
                    self.typing = None;
                    self.set(
                        scene,
                        field,
                        value + ((point.x - from.x) / DRAG_STEP).trunc() * FIELDS[field].step,
                    );
                }
                Some((Control::Select(_), from, scroll)) => {
                    self.scroll = scroll + ((from.y - point.y) / LINE).trunc()
                }
                _ => {}
            },
            Gesture::Release => self.grip = None,
            Gesture::Wheel(point, notches) => match self.control_at(point) {
                Some(Control::Field(field)) => {
                    self.set(scene, field, self.get(scene, field) - notches * FIELDS[field].step)
                }
                _ => self.scroll += notches * 3.0,
            },
            Gesture::Key(key) => self.type_key(key, scene),
        }
    }

    fn press(&mut self, point: Vec2, scene: &mut Scene) {
        self.type_key(Key::Enter, scene);
        let Some(control) = self.control_at(point) else { return };
        self.grip = Some((control, point, self.scroll));
        match control {
            Control::Pause => self.paused ^= true,
            Control::Pick => self.picking ^= true,
            Control::Fold(id) => _ = self.unfolded.insert(id) || self.unfolded.remove(&id),
            Control::Select(id) => self.selected = Some(id).filter(|&id| scene.contains(id)),
            Control::Field(field) => {
                (self.typing, self.grip) =
                    (Some((field, String::new())), Some((control, point, self.get(scene, field))));
            }
        }
    }

    fn type_key(&mut self, key: Key, scene: &mut Scene) {
        let Some((field, mut text)) = self.typing.take() else { return };
        match key {
            Key::Escape => return,
            Key::Enter | Key::NumpadEnter => {
                return text.parse().into_iter().for_each(|value| self.set(scene, field, value));
            }
            Key::Backspace => _ = text.pop(),
            Key::Minus | Key::NumpadSubtract => text.push('-'),
            Key::Period | Key::Comma | Key::NumpadDecimal => text.push('.'),
            _ => {
                let name = format!("{key:?}");
                text.extend(
                    name.strip_prefix("Digit")
                        .or(name.strip_prefix("Numpad"))
                        .filter(|digit| digit.len() == 1),
                );
            }
        }
        text.truncate(9);
        self.typing = Some((field, text));
    }

    fn control_at(&self, point: Vec2) -> Option<Control> {
        self.controls.iter().rfind(|(rect, _)| rect.contains(point)).map(|&(_, control)| control)
    }

    fn get(&self, scene: &Scene, field: usize) -> f32 {
        self.selected.map_or(0.0, |id| (FIELDS[field].get)(&scene.peek(id)))
    }

    fn set(&self, scene: &mut Scene, field: usize, value: f32) {
        if let Some(id) = self.selected {
            (FIELDS[field].set)(&mut scene.node(id), value);
        }
    }

    /// Draws between `top` and `bottom`.
    pub fn sketch(&mut self, sketch: &mut Sketch, scene: &Scene, top: f32, bottom: f32) {
        self.selected = self.selected.filter(|&id| scene.contains(id));
        self.unfolded.retain(|&id| scene.contains(id));
        self.controls.clear();
        sketch.text("Nodes", vec2(MARGIN, top), style(FAINT));
        sketch.text(scene.len().to_string(), vec2(MARGIN + 76.0, top), style(INK));
        for (column, name, control, on) in
            [(2.0, "Pause", Control::Pause, self.paused), (1.0, "Pick", Control::Pick, self.picking)]
        {
            let rect = Rect::new(WIDTH - MARGIN - column * 54.0 + 4.0, top, 50.0, LINE);
            sketch.rect(rect, if on { ACCENT } else { WELL });
            sketch.text(name, rect.center(), style(INK).centered());
            self.controls.push((rect, control));
        }
        let fields_top = match self.selected {
            Some(_) => bottom - MARGIN - (FIELDS.len() / 2) as f32 * (LINE + 2.0),
            None => bottom,
        };
        self.sketch_tree(sketch, scene, top + LINE + 4.0, fields_top - 4.0);
        match self.selected {
            Some(id) => self.sketch_fields(sketch, &scene.peek(id), fields_top),
            None => self.typing = None,
        }
    }

    fn sketch_tree(&mut self, sketch: &mut Sketch, scene: &Scene, top: f32, bottom: f32) {
        let (rows, room) = (self.rows(scene), ((bottom - top) / LINE).max(0.0) as usize);
        if std::mem::take(&mut self.reveal)
            && let Some(row) = rows.iter().position(|&(id, _)| Some(id) == self.selected)
        {
            self.scroll = row.saturating_sub(room / 2) as f32;
        }
        self.scroll = self.scroll.min(rows.len().saturating_sub(room) as f32).max(0.0);
        for (line, &(id, depth)) in rows.iter().skip(self.scroll as usize).take(room).enumerate() {
            let (node, y) = (scene.peek(id), top + line as f32 * LINE);
            let (whole, left) = (Rect::new(0.0, y, WIDTH, LINE), MARGIN + depth.min(DEEPEST) as f32 * 10.0);
            self.controls.push((whole, Control::Select(id)));
            if self.selected == Some(id) {
                sketch.rect(whole, ACCENT);
            }
            if node.children().next().is_some() {
                sketch.text(if self.unfolded.contains(&id) { "-" } else { "+" }, vec2(left, y), style(INK));
                self.controls.push((Rect::new(0.0, y, left + 12.0, LINE), Control::Fold(id)));
            }
            let Vec2 { x, y: down } = node.position();
            sketch.text(label(&node), vec2(left + 12.0, y), style(if node.visible() { INK } else { FAINT }));
            sketch.text(format!("{x:.0}, {down:.0}"), vec2(WIDTH - MARGIN, y), style(FAINT).anchor(1.0, 0.0));
        }
    }

    /// Each node that is not folded away, with its depth.
    fn rows(&self, scene: &Scene) -> Vec<(NodeId, usize)> {
        let roots = scene.ids().filter(|&id| scene.peek(id).parent().is_none());
        let (mut rows, mut waiting) = (Vec::new(), roots.map(|id| (id, 0)).collect::<Vec<_>>());
        waiting.reverse();
        while let Some((id, depth)) = waiting.pop() {
            rows.push((id, depth));
            if self.unfolded.contains(&id) {
                let first = waiting.len();
                waiting.extend(scene.peek(id).children().map(|child| (child, depth + 1)));
                waiting[first..].reverse();
            }
        }
        rows
    }

    fn sketch_fields(&mut self, sketch: &mut Sketch, node: &NodeRef, top: f32) {
        for (row, field) in FIELDS.iter().enumerate() {
            let corner =
                vec2(MARGIN + (row % 2) as f32 * (WIDTH / 2.0 - 4.0), top + (row / 2) as f32 * (LINE + 2.0));
            let rect = Rect::new(corner.x + 56.0, corner.y, 70.0, LINE);
            let typed = self.typing.as_ref().filter(|(typed, _)| *typed == row).map(|(_, text)| text);
            let text =
                typed.filter(|text| !text.is_empty()).cloned().unwrap_or_else(|| number((field.get)(node)));
            sketch.text(field.name, corner, style(FAINT));
            sketch.rect(rect, if typed.is_some() { ACCENT } else { WELL });
            sketch.text(text, rect.min + vec2(4.0, 0.0), style(INK));
            self.controls.push((rect, Control::Field(row)));
        }
    }
}

/// Its name in a map, or else what kind of node it is.
fn label(node: &NodeRef) -> String {
    let name =
        node.object().map(|object| object.name.clone()).or_else(|| Some(node.map_layer()?.name.clone()));
    let name = name.or_else(|| Some(format!("{:?}", node.drawable::<Text>()?.as_str())));
    let kinds = [
        (node.tiles().is_some(), "Tiles"),
        (node.object().is_some(), "Object"),
        (node.map_bounds().is_some(), "Map"),
        (node.animation_frame().is_some(), "Animation"),
        (node.image().is_some(), "Sprite"),
        (node.local_bounds().is_some(), "Drawable"),
    ];
    let kind = kinds.into_iter().find(|&(is, _)| is).map_or("Node", |(_, kind)| kind);
    name.as_deref().filter(|name| !name.is_empty()).unwrap_or(kind).chars().take(20).collect()
}
