//! From a [`Tile`] to a picture and its place.

use crate::Painter;
use crate::math::{Affine2, Mat2, Rect, Vec2, vec2};
use kineo_pack::Image;
use kineo_pack::map::{Tile, TileData, TileFrame, TilesetData};
use std::rc::Rc;

/// The tilesets of a map, each with its first id, in rising order.
#[derive(Clone)]
pub(super) struct Tilesets(pub Rc<[(u32, Rc<TilesetData>)]>);

/// A tile, looked up.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub tile: Tile,
    pub set: &'a TilesetData,
    pub data: &'a TileData,
}

/// An image, from whose top left corner `transform` starts, and the rectangle that it then covers.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub image: Image,
    pub transform: Affine2,
    pub bounds: Rect,
}

impl Tilesets {
    pub fn find(&self, tile: Tile) -> Option<Found<'_>> {
        let (first, set) = self.0.iter().rev().find(|(first, _)| *first <= tile.id())?;
        Some(Found { tile, set, data: set.tile(tile.id() - first)? })
    }
}

impl<'a> Found<'a> {
    pub fn size(self) -> Vec2 {
        vec2(self.data.size[0].into(), self.data.size[1].into())
    }

    pub fn frames(self) -> &'a [TileFrame] {
        self.data.details.as_ref().map_or(&[], |details| &details.frames)
    }

    /// The frame that it shows now. Asks `painter` to come back for the next.
    pub fn current(self, painter: &mut Painter) -> Found<'a> {
        let (frames, now) = (self.frames(), (painter.elapsed() * 1000.0 + 0.5) as u64);
        let stops = frames.iter().any(|frame| frame.milliseconds == 0);
        let period: u64 = frames.iter().map(|frame| u64::from(frame.milliseconds)).sum();
        // As in Tiled, a frame ends once the time exceeds its duration.
        let mut end = if stops || period == 0 { 0 } else { now.saturating_sub(1) / period * period };
        for frame in frames {
            end += u64::from(frame.milliseconds);
            if frame.milliseconds != 0 && now > end {
                continue;
            } else if frame.milliseconds != 0 {
                painter.redraw_at((end as f64 + 0.51) / 1000.0);
            }
            return Found { data: self.set.tile(frame.number).unwrap_or(self.data), ..self };
        }
        self
    }

    /// The box that it fills in a cell of `cell_size`, from the cell's foot.
    pub fn cell_box(self, cell_size: Vec2) -> Rect {
        let size = if self.set.fit_cell { cell_size } else { self.size() };
        Rect::new(0.0, -size.y, size.x, size.y)
    }

    /// Stretches it over `space`, then flips or turns it.
    pub fn place(self, space: Rect, hexagonal: bool) -> Placed {
        let (own, size) = (self.size(), space.size());
        let scale = if self.set.keep_aspect { Vec2::splat((size / own).min_element()) } else { size / own };
        let axes = Mat2::from_cols_array_2d(&self.tile.axes(hexagonal));
        let mut center = space.center() + Vec2::from(self.set.offset) * scale;
        if axes.x_axis.x == 0.0 {
            // Width and height have changed places; the bottom left corner stays.
            center += (size.y - size.x) / 2.0;
        }
        let basis = axes * Mat2::from_diagonal(scale);
        let transform = Affine2::from_mat2_translation(basis, center - basis * (own / 2.0));
        Placed {
            image: self.data.image,
            transform,
            bounds: Rect { min: Vec2::ZERO, max: own }.transformed(&transform),
        }
    }
}
