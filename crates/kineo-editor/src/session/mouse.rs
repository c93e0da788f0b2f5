//! The mouse, and which tool it goes to.

use super::{Session, Tool};
use crate::model::LayerKind;
use crate::stage::Placed;
use kineo_core::math::Vec2;

/// The mouse, and the keys that are held with it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// In the map's pixels.
    pub at: Vec2,
    /// The map's pixels to one point of the screen.
    pub scale: f32,
    /// Whether Shift is held.
    pub shift: bool,
    /// Whether Ctrl, or Command on a Mac, is held.
    pub ctrl: bool,
}

/// What the mouse is in the middle of.
#[derive(Clone, Default)]
pub(crate) enum Gesture {
    #[default]
    None,
    Stroke,
    /// Drags out a range of cells from this one, to pick, fill or select.
    Cells {
        from: [i32; 2],
        picks: bool,
    },
    /// Drags out a rectangle of the map, to select objects.
    Band {
        from: Vec2,
    },
    /// The first object is the one that snaps. Until it has moved, this may yet be a click.
    Move {
        from: Vec2,
        objects: Vec<Placed>,
        has_moved: bool,
    },
    Rotate {
        from: Vec2,
        pivot: Vec2,
        objects: Vec<Placed>,
    },
    /// `side` is -1, 0 or 1 along each axis. `from` is kept until it has moved.
    Resize {
        object: Placed,
        side: Vec2,
        from: Option<Vec2>,
    },
    Point {
        object: Placed,
        points: Vec<[f32; 2]>,
        row: usize,
        from: Option<Vec2>,
    },
    /// Drags out a new object from this point of its layer.
    Box {
        from: Vec2,
    },
    /// The points so far of a new polygon or path, in its layer. This lasts from click to click.
    Trace {
        points: Vec<Vec2>,
    },
}

impl Session {
    /// The left button goes down, or else the right.
    pub fn press(&mut self, pointer: Pointer, is_left: bool) {
        self.document.history.seal();
        match (self.tool, is_left) {
            (tool, _) if tool.layer_kind() == LayerKind::Tiles => self.press_on_tiles(pointer, is_left),
            (Tool::Insert, true) => self.press_to_insert(pointer),
            (Tool::Insert, false) if matches!(self.gesture, Gesture::Trace { .. }) => self.finish_trace(),
            (Tool::Insert, false) => self.set_tool(Tool::SelectObjects),
            _ => self.press_on_objects(pointer, is_left),
        }
    }

    /// The mouse moves with a button down.
    pub fn drag(&mut self, pointer: Pointer) {
        match self.gesture {
            Gesture::Stroke => self.continue_stroke(pointer),
            _ => self.drag_objects(pointer),
        }
    }

    /// The button comes up.
    pub fn release(&mut self, pointer: Pointer) {
        self.drag(pointer);
        match std::mem::take(&mut self.gesture) {
            Gesture::Cells { from, picks } => self.release_cells(from, picks, pointer),
            Gesture::Band { from } => self.select_within(from, pointer),
            Gesture::Move { objects, has_moved: false, .. } if !pointer.shift && !pointer.ctrl => {
                self.selected = objects.iter().take(1).map(|placed| placed.key).collect();
            }
            Gesture::Box { from } => self.insert_box(from, pointer),
            trace @ Gesture::Trace { .. } => self.gesture = trace,
            _ => {}
        }
        self.document.history.seal();
    }

    /// Gives up what the mouse is doing, or else the tool that inserts, or else the selection.
    pub fn cancel(&mut self) {
        match std::mem::take(&mut self.gesture) {
            Gesture::None if self.tool == Tool::Insert || self.tool == Tool::EditPoints => {
                self.set_tool(Tool::SelectObjects)
            }
            Gesture::None => self.select_none(),
            _ => {
                self.document.history.abandon();
                self.catch_up();
            }
        }
    }
}
