//! The pictures of tile layers, animated tile objects and backgrounds.

use super::layer::span;
use super::tilesets::{Found, Placed, Tilesets};
use super::{TileLayer, rect};
use crate::assets::Assets;
use crate::math::{Rect, Vec2, ivec2};
use crate::scene::Drawable;
use crate::{Color, Painter};
use kineo_pack::map::Tile;

impl Drawable for TileLayer {
    fn bounds(&self, _assets: &Assets) -> Rect {
        let extent = self.extent();
        if extent.is_empty() {
            return Rect::NOWHERE;
        }
        let cells = rect(self.data.grid.bounds(extent)).grown(self.slack());
        Rect { min: cells.min + self.reach.min, max: cells.max + self.reach.max }
    }

    fn draw(&self, area: Rect, painter: &mut Painter) {
        let (data, grid) = (&*self.data, self.data.grid);
        let feet =
            Rect { min: area.min - self.reach.max, max: area.max - self.reach.min }.grown(self.slack());
        let feet = [feet.min.x, feet.min.y, feet.max.x, feet.max.y];
        if self.shows_values {
            self.draw_values(feet, painter);
        }
        let mut brush = Brush { layer: self, area, painter, known: [None; 64] };
        grid.runs(feet, data.tiles.extent(), &mut |run| {
            data.tiles.visit(run, |cell, bits| {
                if let Some(placed) = brush.look_up(Tile::from_bits(bits)) {
                    brush.stamp(placed, grid.foot(cell).into(), Color::WHITE);
                }
            });
        });
        let cells = grid.cells_with_feet_in(feet);
        for plane in &data.stacked {
            let mut rest = &plane[span(plane, cells.min.into(), cells.min[0]).start..];
            while let Some(y) = rest.first().map(|tile| tile.cell[1]).filter(|&y| y < cells.max[1]) {
                for stacked in &rest[span(rest, ivec2(cells.min[0], y), cells.max[0])] {
                    if let Some(placed) = brush.look_up(stacked.tile) {
                        let foot =
                            Vec2::from(grid.foot(stacked.cell)) + Vec2::from(stacked.offset.map(f32::from));
                        let placed = Placed { image: stacked.clipped.unwrap_or(placed.image), ..placed };
                        brush.stamp(placed, foot, Color::from_bytes([255, 255, 255, stacked.opacity]));
                    }
                }
                rest = &rest[rest.partition_point(|tile| tile.cell[1] <= y).max(1)..];
            }
        }
    }
}

impl TileLayer {
    /// How far a tile may lie from its cell's foot.
    fn slack(&self) -> f32 {
        if self.data.stacked.is_empty() { 0.0 } else { self.data.grid.cell_size[0] / 2.0 }
    }

    fn draw_values(&self, feet: [f32; 4], painter: &mut Painter) {
        let (data, [width, height]) = (&*self.data, self.data.grid.cell_size);
        data.grid.runs(feet, data.values.extent(), &mut |run| {
            data.values.visit(run, |cell, value| {
                if let Some(name) = data.value_names.iter().find(|name| name.value == value) {
                    let [left, bottom] = data.grid.foot(cell);
                    painter
                        .rect(Rect::new(left, bottom - height, width, height), Color::from_bytes(name.color));
                }
            });
        });
    }
}

struct Brush<'a, 'p> {
    layer: &'a TileLayer,
    area: Rect,
    painter: &'a mut Painter<'p>,
    /// A view repeats a few tiles many times.
    known: [Option<(Tile, Placed)>; 64],
}

impl Brush<'_, '_> {
    #[inline]
    fn look_up(&mut self, tile: Tile) -> Option<Placed> {
        let slot = &mut self.known[(tile.bits() ^ tile.bits() >> 26) as usize % 64];
        if slot.is_none_or(|(known, _)| known != tile) {
            let (found, grid) = (self.layer.tilesets.find(tile)?, self.layer.data.grid);
            let space = found.cell_box(grid.cell_size.into());
            *slot = Some((tile, found.current(self.painter).place(space, grid.is_hexagonal())));
        }
        slot.map(|(_, placed)| placed)
    }

    #[inline]
    fn stamp(&mut self, Placed { image, mut transform, bounds }: Placed, foot: Vec2, tint: Color) {
        if (Rect { min: bounds.min + foot, max: bounds.max + foot }).overlaps(self.area) {
            transform.translation += foot;
            self.painter.image(image, &transform, tint);
        }
    }
}

/// A tile object that a sprite cannot show, because it is animated or turned by its flags.
pub(super) struct TileObject {
    pub tilesets: Tilesets,
    pub tile: Tile,
    pub space: Rect,
    pub hexagonal: bool,
}

impl Drawable for TileObject {
    fn bounds(&self, _assets: &Assets) -> Rect {
        let Some(found) = self.tilesets.find(self.tile) else { return Rect::NOWHERE };
        let frames = found.frames().iter().filter_map(|frame| found.set.tile(frame.number));
        let places =
            frames.chain([found.data]).map(|data| Found { data, ..found }.place(self.space, self.hexagonal));
        places.fold(Rect::NOWHERE, |all, placed| all.union(placed.bounds))
    }

    fn draw(&self, _area: Rect, painter: &mut Painter) {
        if let Some(found) = self.tilesets.find(self.tile) {
            let placed = found.current(painter).place(self.space, self.hexagonal);
            painter.image(placed.image, &placed.transform, Color::WHITE);
        }
    }
}

/// A map's background colour.
pub(super) struct Background(pub Rect, pub Color);

impl Drawable for Background {
    fn bounds(&self, _assets: &Assets) -> Rect {
        self.0
    }

    fn draw(&self, area: Rect, painter: &mut Painter) {
        painter.rect(self.0.intersection(area), self.1);
    }
}
