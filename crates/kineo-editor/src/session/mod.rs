//! An open map and the tools that edit it. Nothing here knows of windows or widgets.

mod clipboard;
mod handles;
mod insert;
mod lattice;
mod mouse;
mod objects;
mod stamp;
mod terrain;
mod tiles;

pub use handles::Handle;
pub use lattice::Lattice;
pub(crate) use mouse::Gesture;
pub use mouse::Pointer;
pub use stamp::{Stamp, Turn};
pub(crate) use tiles::between;

use crate::model::{Document, Element, Key, LayerKind, Map, Terrain, reference};
use crate::palette::Kind;
use crate::stage::{Projection, Stage};
use kineo_bake::Result;
use kineo_core::math::Vec2;
use kineo_core::tilemap::{CellRange, Layout};
use std::path::Path;

/// What the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Paints the stamp.
    Brush,
    /// Empties cells.
    Eraser,
    /// Fills an area of one tile with the stamp.
    Bucket,
    /// Fills a rectangle with the stamp.
    Block,
    /// Selects a rectangle of cells.
    SelectTiles,
    /// Selects, moves, resizes and rotates objects.
    SelectObjects,
    /// Moves, adds and deletes the points of polygons and paths.
    EditPoints,
    /// Adds objects of the [chosen kind](Session::kind).
    Insert,
}

impl Tool {
    /// The kind of layer that it works on.
    pub fn layer_kind(self) -> LayerKind {
        match self {
            Tool::SelectObjects | Tool::EditPoints | Tool::Insert => LayerKind::Objects,
            _ => LayerKind::Tiles,
        }
    }
}

/// What objects and their points are put on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snap {
    /// Nothing.
    Off,
    /// Whole pixels.
    Pixels,
    /// Quarters of a cell.
    FineGrid,
    /// The corners of cells.
    Grid,
}

/// A map that is open.
pub struct Session {
    /// The map and its file.
    pub document: Document,
    /// Its picture.
    pub stage: Stage,
    tool: Tool,
    layer: Option<Key>,
    /// The selected objects.
    pub selected: Vec<Key>,
    /// The selected cells, outside which nothing is painted.
    pub selected_cells: Option<CellRange>,
    /// The selected point of a polygon or a path.
    pub(crate) selected_point: Option<(Key, usize)>,
    /// What the brush paints.
    pub stamp: Stamp,
    /// What it paints instead, if anything.
    pub terrain: Option<Terrain>,
    /// What [`Tool::Insert`] adds.
    pub kind: Kind,
    /// What objects are put on, unless Ctrl is held.
    pub snap: Snap,
    /// Why the last thing that was asked for did not happen.
    pub refusal: Option<String>,
    pub(crate) gesture: Gesture,
    /// The cell that was last painted, where a line starts.
    last_cell: Option<[i32; 2]>,
    /// The last layer of tiles and of objects that was worked on.
    recent_layers: [Option<Key>; 2],
    clipboard: clipboard::Clipboard,
}

impl Session {
    /// Opens a map, with all that it refers to. The file is only read.
    pub fn open(path: &Path) -> Result<Session> {
        let document = Document::open(path)?;
        let stage = Stage::new(document.path(), document.map(), true)?;
        let mut session = Session {
            stamp: Stamp::default(),
            terrain: None,
            document,
            stage,
            tool: Tool::Brush,
            layer: None,
            selected: Vec::new(),
            selected_cells: None,
            selected_point: None,
            kind: Kind::default(),
            snap: Snap::Pixels,
            refusal: None,
            gesture: Gesture::None,
            last_cell: None,
            recent_layers: [None; 2],
            clipboard: Default::default(),
        };
        session.set_tool(Tool::Brush);
        Ok(session)
    }

    /// The map as it is now.
    pub fn map(&self) -> &Map {
        self.document.map()
    }

    /// Changes the map as the step `name`, unless the engine could not draw the result.
    pub fn edit<T>(&mut self, name: &str, change: impl FnOnce(&mut Map) -> T) -> Option<T> {
        let mut map = self.map().clone();
        let outcome = change(&mut map);
        if map != *self.map() {
            self.stage.show(&map).map_err(|error| self.refusal = Some(error.to_string())).ok()?;
            self.document.history.record(name, map);
            self.forget_missing();
        }
        Some(outcome)
    }

    /// Changes the map, or a layer or an object, as the step `name`.
    pub fn edit_each(&mut self, name: &str, keys: &[Key], change: impl Fn(&mut Element)) {
        self.edit(name, |map| keys.iter().for_each(|&key| map.get_mut(key).into_iter().for_each(&change)));
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        self.gesture = Gesture::None;
        self.document.history.undo();
        self.catch_up();
    }

    /// Makes again the last step that was undone.
    pub fn redo(&mut self) {
        self.gesture = Gesture::None;
        self.document.history.redo();
        self.catch_up();
    }

    /// Takes what the map's file holds now, as a step that can be undone.
    pub fn reload(&mut self) -> Result<()> {
        let name = self.layer.and_then(|layer| self.map().get(layer)).map(|layer| layer.name().to_owned());
        self.document.reload(|map| self.stage.show(map))?;
        let rows = self.map().layers();
        self.layer =
            rows.iter().find(|row| Some(row.layer.name()) == name.as_deref()).map(|row| row.layer.key());
        self.gesture = Gesture::None;
        self.catch_up();
        Ok(())
    }

    /// Reads the tilesets, images and palette again.
    pub fn reload_assets(&mut self) -> Result<()> {
        self.stage.start_again(self.document.map())
    }

    /// Adds a tileset's file to the map, unless it has it already. Gives its row of [`Stage::tilesets`].
    pub fn add_tileset(&mut self, file: &Path) -> Option<usize> {
        let source = reference(self.document.path(), file);
        let find = |map: &Map| {
            map.root()
                .all("tileset")
                .find(|own| own.text("source") == Some(&source))?
                .number::<u32>("firstgid")
        };
        if find(self.map()).is_none() {
            let ends = self
                .stage
                .tilesets()
                .iter()
                .map(|(first, own)| first + own.tiles.last().map_or(0, |tile| tile.number) + 1);
            let first_free = ends.max().unwrap_or(1);
            self.edit("Add tileset", |map| map.add_tileset(&source, first_free));
        }
        self.stage.tilesets().iter().position(|&(first, _)| Some(first) == find(self.map()))
    }

    /// Shows the map after a change that did not go through [`edit`](Session::edit).
    pub fn catch_up(&mut self) {
        if let Err(error) = self.stage.show(self.document.map()) {
            self.refusal = Some(error.to_string());
        }
        self.forget_missing();
    }

    fn forget_missing(&mut self) {
        self.selected.retain(|&key| self.stage.object(key).is_some());
        // Undo can take away the tileset that is being painted with.
        if self.stamp.first().is_some_and(|tile| self.stage.tile(tile).is_none()) {
            (self.stamp, self.terrain) = (Stamp::default(), None);
        }
        if self.layer.is_none_or(|layer| self.map().layer(layer).is_none()) {
            let kind = self.tool.layer_kind();
            let any = self.map().layers().last().map(|row| row.layer.key());
            self.layer = None;
            self.usable_layer(kind).or(any).into_iter().for_each(|layer| self.set_layer(layer));
        }
    }

    /// The current tool.
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// The current layer.
    pub fn layer(&self) -> Option<Key> {
        self.layer
    }

    /// Takes up a tool, and goes to a layer that it works on, if there is one.
    pub fn set_tool(&mut self, tool: Tool) {
        self.finish_trace();
        (self.tool, self.gesture, self.selected_point) = (tool, Gesture::None, None);
        self.usable_layer(tool.layer_kind()).into_iter().for_each(|layer| self.set_layer(layer));
    }

    /// Goes to a layer, and takes up a tool that works on it.
    pub fn set_layer(&mut self, layer: Key) {
        let Some(kind) = self.map().layer(layer).map(|row| row.kind) else { return };
        if self.layer != Some(layer) {
            (self.layer, self.gesture) = (Some(layer), Gesture::None);
        }
        if kind != LayerKind::Objects {
            self.selected.clear();
        }
        if let Some(recent) = self.recent_layers.get_mut(kind as usize) {
            *recent = Some(layer);
            if self.tool.layer_kind() != kind {
                self.tool = if kind == LayerKind::Tiles { Tool::Brush } else { Tool::SelectObjects };
            }
        }
    }

    /// The layer of this kind that was last worked on, or else the one in front.
    fn usable_layer(&self, kind: LayerKind) -> Option<Key> {
        let rows: Vec<_> = self.map().layers().into_iter().filter(|row| row.kind == kind).collect();
        let recent = rows.iter().find(|row| Some(row.layer.key()) == self.recent_layers[kind as usize]);
        let open = rows.iter().rfind(|row| row.is_shown && !row.is_locked);
        recent.or(open).or(rows.last()).map(|row| row.layer.key())
    }

    /// The current layer if it can be edited as this kind. Otherwise it says why not.
    fn open_layer(&mut self, kind: LayerKind) -> Option<Key> {
        let refusal = match self.layer.and_then(|layer| self.map().layer(layer)) {
            Some(row) if row.kind == kind && row.is_locked => {
                format!("The layer {:?} is locked", row.layer.name())
            }
            Some(row) if row.kind == kind && !row.is_shown => {
                format!("The layer {:?} is hidden", row.layer.name())
            }
            Some(row) if row.kind == kind => return self.layer,
            _ if kind == LayerKind::Tiles => "Choose or add a tile layer first".to_owned(),
            _ => "Choose or add an object layer first".to_owned(),
        };
        self.refusal = Some(refusal);
        None
    }

    /// A point of the map, in the current layer.
    pub fn in_layer(&self, point: Vec2) -> Vec2 {
        self.layer.map_or(point, |layer| self.stage.to_map(layer).inverse().transform_point2(point))
    }

    /// The cell of the current layer under a point of the map.
    pub fn cell_at(&self, point: Vec2) -> [i32; 2] {
        self.stage.grid().cell_at(self.in_layer(point).into())
    }

    /// The nearest point of a layer that an object may be put on. Ctrl turns the grid on or off.
    pub(crate) fn snapped(&self, point: Vec2, pointer: Pointer) -> Vec2 {
        let (grid, projection) = (self.stage.grid(), Projection::of(self.stage.grid()));
        let step = match (self.snap, pointer.ctrl) {
            (Snap::Off, false) => return point,
            (Snap::Pixels, false) | (Snap::Grid | Snap::FineGrid, true) => Vec2::ONE,
            (Snap::FineGrid, false) => projection.unit / 4.0,
            _ if matches!(grid.layout, Layout::Staggered(_) | Layout::Hexagonal { .. }) => {
                let center = Vec2::from(grid.center(grid.cell_at(point.into())));
                let nearer = |a: Vec2, b: Vec2| if b.distance(point) < a.distance(point) { b } else { a };
                return grid
                    .outline()
                    .into_iter()
                    .map(|corner| center + Vec2::from(corner))
                    .fold(center, nearer);
            }
            _ => projection.unit,
        };
        projection.to_layer.transform_point2((projection.saved(point) / step).round() * step)
    }
}
