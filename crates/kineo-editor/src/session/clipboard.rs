//! What can be done to the selection, be it cells or objects.

use super::stamp::{cells_of, middle};
use super::{Pointer, Session, Stamp, Tool, Turn};
use crate::model::{Element, LayerKind, Map, Shape};
use crate::stage::Projection;
use kineo_core::math::Vec2;
use kineo_core::tilemap::{CellRange, Tile};

#[derive(Clone, Default)]
pub(super) enum Clipboard {
    #[default]
    Empty,
    Tiles(Stamp),
    /// With their middle, in their layer.
    Objects(Vec<Element>, Vec2),
}

impl Session {
    fn works_on_tiles(&self) -> bool {
        self.tool.layer_kind() == LayerKind::Tiles
    }

    /// Selects every cell of a finite map, or every object of the current layer.
    pub fn select_all(&mut self) {
        let Some(layer) = self.layer else { return };
        let own = self.stage.objects().iter().filter(|placed| placed.layer == layer);
        self.selected = own.map(|placed| placed.key).collect();
        let used =
            self.cells().filter(|_| self.map().is_infinite()).map_or(CellRange::ALL, |cells| cells.extent());
        let range = self.map().paintable(layer).intersection(used);
        self.selected_cells = (!range.is_empty() && self.is_manageable(range)).then_some(range);
    }

    /// Selects nothing.
    pub fn select_none(&mut self) {
        (self.selected, self.selected_cells, self.selected_point) = (Vec::new(), None, None);
    }

    fn selection(&self) -> Clipboard {
        if self.works_on_tiles() {
            return self
                .selected_cells
                .and_then(|range| self.capture(range))
                .map_or(Clipboard::Empty, Clipboard::Tiles);
        }
        let placed: Vec<_> =
            self.stage.objects().iter().filter(|placed| self.selected.contains(&placed.key)).collect();
        let Some(bounds) = placed.iter().map(|placed| placed.bounds()).reduce(|a, b| a.union(b)) else {
            return Clipboard::Empty;
        };
        Clipboard::Objects(
            placed.iter().filter_map(|placed| self.map().get(placed.key).cloned()).collect(),
            bounds.center(),
        )
    }

    /// Copies the selection. False if there is none.
    pub fn copy(&mut self) -> bool {
        let selection = self.selection();
        let is_any = !matches!(selection, Clipboard::Empty);
        if is_any {
            self.clipboard = selection;
        }
        is_any
    }

    /// Deletes the selected cells, objects or point.
    pub fn delete(&mut self) {
        if self.works_on_tiles() {
            self.selected_cells.into_iter().for_each(|range| self.erase(range));
        } else if !self.delete_point() {
            let objects = self.movable();
            self.edit("Delete", |map| objects.iter().for_each(|placed| _ = map.remove(placed.key)));
        }
    }

    /// Makes copied tiles the stamp, as Tiled does, or adds copied objects round a point of the map.
    pub fn paste(&mut self, at: Vec2) {
        match self.clipboard.clone() {
            Clipboard::Empty => {}
            Clipboard::Tiles(stamp) => {
                self.selected_cells = None;
                self.set_tool(Tool::Brush);
                self.set_stamp(stamp);
            }
            Clipboard::Objects(objects, center) => {
                self.set_tool(Tool::SelectObjects);
                let snap = |point| self.snapped(point, Pointer::default());
                self.add_copies("Paste", objects, snap(self.in_layer(at)) - snap(center));
            }
        }
    }

    /// Adds copies of the selected objects, half a cell from them.
    pub fn duplicate(&mut self) {
        if let Clipboard::Objects(objects, _) = self.selection() {
            self.add_copies("Duplicate", objects, Vec2::from(self.stage.grid().cell_size) / 2.0);
        }
    }

    fn add_copies(&mut self, name: &str, objects: Vec<Element>, shift: Vec2) {
        let Some(layer) = self.open_layer(LayerKind::Objects) else { return };
        let shift = Projection::of(self.stage.grid()).to_layer.inverse().transform_vector2(shift);
        let add = |map: &mut Map| {
            let keys = map.add_copies(layer, &objects);
            keys.iter().for_each(|&key| _ = map.get_mut(key).map(|copy| copy.move_by(shift.into())));
            keys
        };
        self.selected = self.edit(name, add).unwrap_or_default();
    }

    /// Flips or turns the selected cells or objects, or else what is about to be painted or added.
    pub fn turn(&mut self, turn: Turn) {
        let lattice = self.lattice();
        match (self.tool, self.selected_cells, &mut self.kind.shape) {
            (Tool::SelectTiles, Some(range), _) => self.turn_cells(range, turn),
            (Tool::Insert, _, Shape::Tile(tile)) if matches!(turn, Turn::FlipX | Turn::FlipY) => {
                *tile = turn.tile(*tile, false)
            }
            (tool, ..) if tool.layer_kind() == LayerKind::Tiles => self.stamp.turn(lattice, turn),
            _ => self.turn_objects(turn),
        }
    }

    fn turn_cells(&mut self, range: CellRange, turn: Turn) {
        let (Some(_), Some(mut stamp)) = (self.open_layer(LayerKind::Tiles), self.capture(range)) else {
            return;
        };
        let lattice = self.lattice();
        stamp.turn(lattice, turn);
        let place = |anchor: [i32; 2]| {
            let cells = stamp.0.iter().map(move |&(step, _)| lattice.cell(lattice.point(anchor) + step));
            cells.map(|cell| super::tiles::between(cell, cell)).fold(CellRange::default(), CellRange::union)
        };
        // A range with an even side has no middle cell, so the result is centred on where it was.
        let (center, landed) = (middle(range), middle(place(middle(range))));
        let anchor = [0, 1].map(|axis| 2 * center[axis] - landed[axis]);
        let (new_range, cleared) = (place(anchor), cells_of(range).map(|cell| (cell, Tile::EMPTY)));
        self.selected_cells = None;
        self.paint("Turn tiles", cleared.chain(stamp.at(lattice, anchor)));
        self.selected_cells = Some(new_range);
    }
}
