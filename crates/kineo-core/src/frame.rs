//! The plain data that the core hands to a renderer.
//!
//! A frame is a list of quads in drawing order. Their data lies in [`Table`]s that persist from
//! frame to frame, so that a renderer with its own copy needs only the [`Frame::changes`].
//! [`Frame::quad`] defines what a quad looks like; the GL vertex shader repeats it.

pub use crate::color::premultiply;
use crate::math::{Mat2, UVec2, Vec2, rotation, vec2};
use crate::scene::Scene;
use crate::{Filter, View};
use bytemuck::{Pod, Zeroable};
use std::any::Any;
use std::ops::Range;

/// How many textures one batch can sample.
pub const UNITS: usize = 8;
/// Set in an item of [`Tables::order`] that numbers a [`Piece`] instead of a node.
pub const PIECE: u32 = 1 << 31;
/// Added to texel coordinates under [`Filter::Nearest`], so that renderers agree where a pixel's
/// centre falls exactly between two texels.
pub const NEAREST_BIAS: f32 = 1.0 / 256.0;
/// The most nodes in a scene: what a 2048 by 2048 texture can hold.
pub const MAX_NODES: usize = 2048 * 2048;
/// The most pieces at one time.
pub const MAX_PIECES: usize = MAX_NODES / 3;

/// Everything needed to draw one picture.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The surface, and the part of it to draw in. The rest is black.
    pub view: View,
    /// The premultiplied colour behind everything, red in the low byte.
    pub background: u32,
    /// The quads.
    pub tables: &'a Tables,
    /// What differs in the tables from the last frame. A renderer that missed one must copy all.
    pub changes: &'a [Change],
    /// Consecutive runs of [`Tables::order`] that each take one draw call.
    pub batches: &'a [Batch],
    /// What [`Source::binding`] refers to.
    pub bindings: &'a [Sampling],
    /// What [`Sampling::texture`] refers to.
    pub textures: &'a [TextureData],
    /// The scene that it was made from.
    pub scene: &'a Scene,
    /// Set if it has effects, which a renderer does not know of: it must let this draw instead.
    pub play: Option<Play>,
}

/// Draws a frame that has effects. The second argument is the renderer, with its textures up to date.
pub type Play = fn(&Frame, &mut dyn Any);

/// Where an image lies in its texture. Of an image larger than a page, this is the first part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture {
    /// A row of [`Frame::textures`].
    pub texture: u32,
    /// The size of that texture.
    pub page: UVec2,
    /// Left, top, width and height in it.
    pub rect: [u32; 4],
    /// Where that rectangle lies in the untrimmed image, in texels.
    pub offset: Vec2,
    /// The untrimmed size, in texels.
    pub size: Vec2,
    /// Texels to one unit.
    pub density: f32,
}

/// Quad data, in columns that change at different rates. The first five have a row per node.
#[derive(Default)]
pub struct Tables {
    /// The node's origin in the world.
    pub position: Vec<Vec2>,
    /// Its rotation in the world.
    pub rotation: Vec<f32>,
    /// Tint and opacity with straight alpha, red in the low byte.
    pub color: Vec<u32>,
    /// What is applied before the rotation: scale, skew and flip.
    pub stretch: Vec<Mat2>,
    /// The image of a sprite.
    pub face: Vec<Face>,
    /// Quads that are not sprites: tiles, shapes and immediate drawing.
    pub pieces: Vec<Piece>,
    /// What to draw, back to front: node slots, and pieces marked with [`PIECE`].
    pub order: Vec<u32>,
}

/// Names a column of [`Tables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is documented as a field of Tables")]
pub enum Table {
    Position,
    Rotation,
    Color,
    Stretch,
    Face,
    Pieces,
    Order,
}

impl Table {
    /// Every table, in the order of declaration.
    pub const ALL: [Table; 7] = [
        Table::Position,
        Table::Rotation,
        Table::Color,
        Table::Stretch,
        Table::Face,
        Table::Pieces,
        Table::Order,
    ];

    /// The 32-bit words in one row.
    pub const fn words_per_row(self) -> usize {
        [2, 1, 1, 4, 4, 12, 1][self as usize]
    }
}

impl Tables {
    /// The slot of the node that an item of [`order`](Self::order) belongs to.
    #[inline]
    pub fn owner(&self, item: u32) -> Option<u32> {
        match item & PIECE {
            0 => Some(item),
            _ => self.pieces[(item & !PIECE) as usize].owner.checked_sub(1),
        }
    }

    /// Like [`Frame::quad`], with the corners in the coordinates of its layer.
    #[inline(always)]
    pub fn in_world(&self, item: u32) -> Quad {
        let mut piece = if item & PIECE == 0 {
            let Face { offset, source } = self.face[item as usize];
            let [_, _, width, height] = source.rect();
            let far = offset + vec2(width as f32, height as f32);
            Piece {
                corners: [offset, vec2(far.x, offset.y), vec2(offset.x, far.y), far],
                source,
                color: !0,
                owner: item + 1,
            }
        } else {
            self.pieces[(item & !PIECE) as usize]
        };
        if let Some(slot) = (piece.owner as usize).checked_sub(1) {
            let basis = rotation(self.rotation[slot]) * self.stretch[slot];
            for corner in &mut piece.corners {
                *corner = self.position[slot] + basis * *corner;
            }
            piece.color = crate::color::modulate(self.color[slot], piece.color);
        }
        Quad { corners: piece.corners, source: piece.source, color: premultiply(piece.color) }
    }

    /// A table as raw words.
    pub fn words(&self, table: Table) -> &[u32] {
        match table {
            Table::Position => bytemuck::must_cast_slice(&self.position),
            Table::Rotation => bytemuck::must_cast_slice(&self.rotation),
            Table::Color => &self.color,
            Table::Stretch => bytemuck::must_cast_slice(&self.stretch),
            Table::Face => bytemuck::must_cast_slice(&self.face),
            Table::Pieces => bytemuck::must_cast_slice(&self.pieces),
            Table::Order => &self.order,
        }
    }
}

/// Rows of a table that changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Which table.
    pub table: Table,
    /// Which rows.
    pub rows: Range<u32>,
}

/// A rectangle of a texture, or plain white, in two words.
///
/// The first holds left and top in 11 bits each, then the unit in 3 and the white flag in 1. The
/// second holds width and height less one in 11 bits each, then the rest of the binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Source(pub [u32; 2]);

impl Source {
    /// Samples no texture.
    pub const WHITE: Source = Source([1 << 25, 0]);

    pub(crate) fn new(binding: u32, [x, y, width, height]: [u16; 4]) -> Source {
        let pack = |low: u16, high: u16, rest: u32| u32::from(low) | u32::from(high) << 11 | rest << 22;
        Source([pack(x, y, binding & 7), pack(width - 1, height - 1, binding >> 3)])
    }

    /// A row of [`Frame::bindings`], whose unit is its remainder by [`UNITS`]; `None` for white.
    #[inline]
    pub fn binding(self) -> Option<u32> {
        (self.0[0] & Source::WHITE.0[0] == 0).then_some((self.0[0] >> 22 & 7) | (self.0[1] >> 22) << 3)
    }

    /// Left, top, width and height in texels. Sampling never leaves this rectangle.
    #[inline]
    pub fn rect(self) -> [u32; 4] {
        let [corner, size] = self.0;
        [corner & 2047, corner >> 11 & 2047, (size & 2047) + 1, (size >> 11 & 2047) + 1]
    }
}

/// The quad of a sprite: its source, at one unit to a texel.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Face {
    /// The top left corner, from the node's origin.
    pub offset: Vec2,
    /// What it shows.
    pub source: Source,
}

/// A free quad.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Piece {
    /// Where the source's top left, top right, bottom left and bottom right corners go. They form
    /// a parallelogram, or any convex shape if the source is white.
    pub corners: [Vec2; 4],
    /// What it shows.
    pub source: Source,
    /// With straight alpha, red in the low byte.
    pub color: u32,
    /// The slot of the node whose transform and colour apply, plus one; 0 for none.
    pub owner: u32,
}

impl Piece {
    /// Draws nothing.
    pub const BLANK: Piece = Piece { corners: [Vec2::ZERO; 4], source: Source::WHITE, color: 0, owner: 0 };
}

/// A run of quads under one camera, with no two bindings on the same unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// Its part of [`Tables::order`].
    pub items: Range<u32>,
    /// Scales and turns the world into device pixels.
    pub basis: Mat2,
    /// Added afterwards. It is in whole pixels, so panning never changes how a sprite is sampled.
    pub shift: Vec2,
    /// The row of [`Frame::bindings`] on each unit. A row that does not exist leaves it unused.
    pub units: [u32; UNITS],
}

/// A texture and the way that it is sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    /// A row of [`Frame::textures`].
    pub texture: u32,
    /// How to sample it.
    pub filter: Filter,
}

/// An atlas page, or a texture made at run time.
#[derive(Clone, Debug, Default)]
pub struct TextureData {
    /// Width and height.
    pub size: UVec2,
    /// What it holds.
    pub texels: Texels,
    /// Grows by one for each frame in which the texture differs from the last.
    pub version: u32,
    /// The rows that differ from the previous version, if nothing else does.
    pub changed_rows: Option<Range<u32>>,
}

/// The content of a texture.
#[derive(Clone, Debug, Default)]
pub enum Texels {
    /// Not loaded, or freed. It samples as transparent.
    #[default]
    Absent,
    /// Premultiplied, row by row, red in the low byte.
    Memory(Vec<u32>),
    /// The host keeps the decoded picture of this file, and can give it to GL directly.
    Host(u32),
}

/// A quad on the surface.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// In device pixels, ordered like [`Piece::corners`].
    pub corners: [Vec2; 4],
    /// What it shows.
    pub source: Source,
    /// Premultiplied, red in the low byte.
    pub color: u32,
}

impl Frame<'_> {
    /// Resolves an item of [`Tables::order`].
    #[inline]
    pub fn quad(&self, item: u32, batch: &Batch) -> Quad {
        let mut quad = self.tables.in_world(item);
        for corner in &mut quad.corners {
            let device = batch.basis * *corner;
            *corner = vec2(snap(device.x), snap(device.y)) + batch.shift;
        }
        quad
    }
}

/// Rounds to the coarsest grid that GPUs use, and off pixel centres, where their rules differ.
#[inline]
pub fn snap(coordinate: f32) -> f32 {
    let snapped = (coordinate * 16.0 + 0.5).floor() / 16.0;
    if snapped - snapped.floor() == 0.5 { snapped - 1.0 / 16.0 } else { snapped }
}
