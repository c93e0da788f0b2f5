//! Turns a scene into frames, doing work only for what changed.
//!
//! Each frame: `place` works out world transforms, `cull` lists the nodes near the view, `paint`
//! refreshes their pieces, `order` sorts them, and `batch` splits them into draw calls.

mod batch;
mod changes;
mod cull;
mod direct;
mod order;
mod paint;
mod place;
mod roots;
mod shape;
mod siblings;
pub(crate) mod sort;

pub(crate) use paint::Outlook;

use crate::assets::Library;
use crate::collections::{Column, Ones, SparseSet, bit};
use crate::frame::{Face, Frame, Play, Source, Table, Tables, premultiply};
use crate::math::{Mat2, Rect, Vec2};
use crate::scene::storage::change;
use crate::scene::{CameraId, Scene};
use crate::{Graphics, View};

/// What the stage knows of a block of 64 nodes, a bit for each. Passes over many blocks read only this.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Marks {
    /// Near enough to the view to be drawn.
    listed: u64,
    /// Seen through a camera other than the main one.
    elsewhere: u64,
    /// In the sorted order: listed, or an ancestor of a listed node.
    sorted: u64,
    /// Its place in the order may have changed.
    reordered: u64,
    /// It has a parent.
    children: u64,
    /// Drawn as pieces instead of as one sprite.
    painted: u64,
    /// The frame in progress has yet to place it.
    unplaced: u64,
    /// The longest reach that any of its nodes has had.
    widest: f32,
    /// A reach has changed since the whole block was last tested.
    reshaped: bool,
    /// The frame in progress has placed its roots, and has yet to finish it.
    begun: bool,
}

/// What else the stage knows of a block.
#[derive(Clone, Copy, Default)]
struct Roles {
    /// For each of the nodes' tables: changed since renderers were last told.
    stale: [u64; 5],
    /// Changed in this frame, and not tested against the view since.
    updated: u64,
    /// Hidden, by itself or by an ancestor.
    hidden: u64,
    /// Its children inherit some stretch.
    stretches: u64,
}

/// The instant that a frame shows.
#[derive(Clone, Copy)]
pub struct Moment {
    /// Game time in seconds.
    pub elapsed: f64,
    /// How far the picture trails the newest tick, in ticks.
    pub lag: f32,
    /// Displayed frames a second.
    pub frame_rate: f32,
}

/// Makes the frames of one scene.
pub struct Stage {
    tables: Tables,
    /// How far each node's picture extends from its origin; NaN if it has none or is hidden.
    reach: Vec<f32>,
    /// For parents: the stretch that their children inherit.
    inherited: Column<Mat2>,
    marks: Vec<Marks>,
    roles: Vec<Roles>,
    /// The blocks that had nodes updated in this frame.
    updated: Vec<usize>,
    /// During a walk down a tree: what each ancestor was handed.
    ancestors: Vec<siblings::Heritage>,
    lenses: Vec<cull::Lens>,
    /// For painted nodes that a director has revealed in this frame: how they are seen.
    sights: SparseSet<cull::Lens>,
    canvas: paint::Canvas,
    order: order::Order,
    batches: batch::Batches,
    changes: changes::Changes,
    /// The view and background of the last frame.
    backdrop: Option<(View, u32)>,
    /// What the next frame has as [`Frame::play`].
    pub play: Option<Play>,
}

impl Default for Stage {
    fn default() -> Stage {
        Stage {
            tables: Tables::default(),
            reach: Vec::new(),
            inherited: Column::new(Mat2::IDENTITY),
            marks: Vec::new(),
            roles: Vec::new(),
            updated: Vec::new(),
            ancestors: Vec::new(),
            lenses: Vec::new(),
            sights: SparseSet::new(),
            canvas: paint::Canvas::new(),
            order: order::Order::new(),
            batches: batch::Batches::default(),
            changes: changes::Changes::default(),
            backdrop: None,
            play: None,
        }
    }
}

impl Stage {
    /// Brings the picture up to date, with what `draw` adds, and calls `play` with it if it changed
    /// or `force` is set. Returns what `play` did.
    pub fn show<R>(
        &mut self,
        scene: &mut Scene,
        view: &View,
        moment: Moment,
        force: bool,
        draw: impl FnOnce(&mut Graphics),
        play: impl FnOnce(&Frame) -> R,
    ) -> Option<R> {
        self.place(scene, view, moment.lag);
        draw(&mut Graphics::new(self, scene, moment));
        let changed = (scene.director)(self, scene, view, &moment);
        (changed || force).then(|| play(&self.frame(scene, view, &scene.assets.library())))
    }

    /// The first half of a frame: where everything is, `lag` ticks before the newest.
    fn place(&mut self, scene: &mut Scene, view: &View, lag: f32) {
        let known = self.marks.len();
        if scene.nodes.blocks.len() > known {
            self.grow(scene.nodes.blocks.len());
        }
        if let Some(follow) = scene.follow_cameras {
            follow(scene);
        }
        let recheck = scene.assets.library_mut().recheck.take();
        if let Some(recheck) = recheck {
            recheck(scene);
        }
        let everything = self.aim(scene, view, lag);
        let near = self
            .lenses
            .iter()
            .find(|lens| lens.layer.camera == CameraId::MAIN)
            .map_or(Rect::NOWHERE, |lens| lens.near);
        for index in 0..if everything { known } else { 0 } {
            let deferred = scene.nodes.blocks[index].deferred.get();
            slots(index, deferred).for_each(|slot| _ = scene.nodes.change(slot, change::POSITION));
        }
        self.place_changes(scene, everything, near, lag);
        self.cull(scene, everything, near);
        // New blocks go to the renderer at once, in sight or not: later they would go one by one.
        for (index, roles) in self.roles.iter_mut().enumerate().skip(known) {
            roles.stale = [0; 5];
            NODE_TABLES.iter().for_each(|&table| self.changes.mark(table, index));
        }
    }

    /// The second half, after immediate drawing. Returns whether the picture changed.
    pub fn finish(&mut self, scene: &mut Scene, view: &View, moment: &Moment) -> bool {
        self.paint(scene, moment.elapsed);
        self.sort(scene);
        self.changes.collect(&self.tables);
        let library = &mut *scene.assets.library_mut();
        let backdrop = Some((*view, premultiply(scene.background.packed())));
        let textures_changed = library.take_changes();
        self.batch(library, textures_changed)
            | textures_changed
            | !self.changes.list.is_empty()
            | (std::mem::replace(&mut self.backdrop, backdrop) != backdrop)
    }

    fn frame<'a>(&'a self, scene: &'a Scene, view: &View, library: &'a Library) -> Frame<'a> {
        Frame {
            view: *view,
            background: self.backdrop.map_or(0, |(_, background)| background),
            tables: &self.tables,
            changes: &self.changes.list,
            batches: &self.batches.list,
            bindings: &library.bindings,
            textures: &library.textures,
            scene,
            play: self.play,
        }
    }

    /// Where this frame has a node, even one whose placing was deferred.
    pub(crate) fn position(&self, scene: &Scene, slot: u32, lag: f32) -> Vec2 {
        match scene.nodes.block(slot).deferred.get() & bit(slot) {
            0 => self.tables.position[slot as usize],
            _ => scene.nodes.position_at(slot as usize, lag),
        }
    }

    #[cold]
    fn grow(&mut self, blocks: usize) {
        // Large tables fill whole lines of a texture, so that all of one takes a single upload.
        let (tables, rows) =
            (&mut self.tables, if blocks < 32 { blocks * 64 } else { blocks.next_multiple_of(32) * 64 });
        tables.position.resize(rows, Vec2::ZERO);
        tables.rotation.resize(rows, 0.0);
        tables.color.resize(rows, 0);
        tables.stretch.resize(rows, Mat2::ZERO);
        tables.face.resize(rows, Face { offset: Vec2::ZERO, source: Source::WHITE });
        self.reach.resize(rows, f32::NAN);
        self.marks.resize(blocks, Marks::default());
        self.roles.resize(blocks, Roles::default());
    }

    /// Notes the positions, rotations and colours of a block that changed, and the nodes to reshape.
    #[inline(always)]
    fn update(&mut self, index: usize, [moved, turned, recolored]: [u64; 3], reshaped: u64) {
        let lanes = moved | turned | recolored | reshaped;
        if lanes != 0 {
            let Roles { stale, updated, .. } = &mut self.roles[index];
            if std::mem::replace(updated, *updated | lanes) == 0 {
                self.updated.push(index);
            }
            stale[Table::Position as usize] |= moved;
            stale[Table::Rotation as usize] |= turned;
            stale[Table::Color as usize] |= recolored;
        }
    }
}

/// Stores a value, and tells whether that changed anything.
#[inline(always)]
fn differs<T: PartialEq + Copy>(place: &mut T, value: T) -> bool {
    std::mem::replace(place, value) != value
}

const NODE_TABLES: [Table; 5] = [Table::Position, Table::Rotation, Table::Color, Table::Stretch, Table::Face];

/// The slots that a word of block `index` selects.
#[inline(always)]
fn slots(index: usize, word: u64) -> impl Iterator<Item = u32> {
    Ones(word).map(move |at| index as u32 * 64 + at)
}
