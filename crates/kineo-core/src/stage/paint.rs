//! Keeps the pieces of drawables, of images larger than a page, and of immediate drawing.

mod watch;

pub(crate) use watch::Outlook;

use super::Stage;
use super::changes::Changes;
use crate::Color;
use crate::Painter;
use crate::collections::{SparseSet, bit, block_of, set_bit};
use crate::frame::{Piece, Table};
use crate::math::{Affine2, Rect, rotation};
use crate::painter::check_count;
use crate::scene::{LayerId, Scene};
use kineo_pack::Image;
use std::ops::Range;
use watch::{Author, Watch};

/// A run of the table of pieces. Its capacity is a power of two, so that freed runs are reused.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    start: u32,
    capacity: u32,
    /// How many are in the drawing order. Blank ones pad it, so that a count that wavers
    /// does not rebuild the order.
    shown: u32,
}

impl Run {
    pub(super) fn items(self) -> Range<u32> {
        self.start..self.start + self.shown
    }
}

pub(super) struct Painting {
    pub(super) run: Run,
    bounds: Rect,
    /// The area that its pieces cover.
    covered: Rect,
    expires: f64,
}

#[derive(Default)]
pub(super) struct Immediate {
    pub(super) run: Run,
    pieces: Vec<Piece>,
}

pub(super) struct Canvas {
    pub(super) paintings: SparseSet<Painting>,
    /// By layer.
    pub(super) immediate: Vec<Immediate>,
    scratch: Vec<Piece>,
    /// The starts of free runs, by the logarithm of their capacity.
    free: [Vec<u32>; 22],
    watch: Option<Box<dyn Watch>>,
}

impl Stage {
    pub(crate) fn immediate(&mut self, layer: LayerId) -> (&mut Vec<Piece>, Outlook<'_>) {
        let (all, row) = (&mut self.canvas.immediate, layer.0 as usize);
        all.resize_with(all.len().max(row + 1), Immediate::default);
        let (lens, watch) = (&self.lenses[row], &mut self.canvas.watch);
        let author = Author::Layer(row as u32);
        (&mut all[row].pieces, Outlook { author, basis: lens.basis, area: lens.seen, watch })
    }

    /// Says whether a node is drawn as pieces, and within what bounds.
    pub(super) fn set_painted(&mut self, slot: u32, bounds: Option<Rect>, redraw: bool) {
        let (marks, canvas) = (&mut self.marks[block_of(slot)], &mut self.canvas);
        self.order.stale |=
            marks.listed & bit(slot) != 0 && (marks.painted & bit(slot) != 0) != bounds.is_some();
        set_bit(&mut marks.painted, slot, bounds.is_some());
        match (bounds, canvas.paintings.get_mut(slot)) {
            (Some(bounds), Some(painting)) => {
                painting.bounds = bounds;
                if redraw {
                    painting.expires = 0.0;
                }
            }
            (Some(bounds), None) => {
                canvas.paintings.insert(
                    slot,
                    Painting { run: Run::default(), bounds, covered: Rect::NOWHERE, expires: 0.0 },
                );
            }
            (None, _) => {
                let run = canvas.paintings.remove(slot).map(|painting| painting.run);
                release(&mut canvas.free, run.unwrap_or_default());
            }
        }
    }

    pub(super) fn paint(&mut self, scene: &Scene, elapsed: f64) {
        let Canvas { paintings, immediate, scratch, free, watch } = &mut self.canvas;
        let (tables, changes) = (&mut self.tables, &mut self.changes);
        if let Some(watch) = watch {
            watch.before_paint(paintings, &self.marks, &self.lenses, tables, scene);
        }
        for (slot, painting) in &mut paintings.entries {
            let (slot, row) = (*slot, *slot as usize);
            let due = painting.expires <= elapsed;
            if self.marks[block_of(slot)].listed & bit(slot) == 0
                || (!due && painting.covered == painting.bounds)
            {
                continue;
            }
            let traits = scene.nodes.traits(slot);
            let lens = self.sights.get(slot).unwrap_or(&self.lenses[traits.layer.0 as usize]);
            let basis = rotation(tables.rotation[row]) * tables.stretch[row];
            if !lens.layer.visible || !(basis.determinant() * lens.basis.determinant()).is_normal() {
                continue;
            }
            let to_local = Affine2::from_mat2_translation(basis, tables.position[row]).inverse();
            let seen = lens.seen.transformed(&to_local);
            let (needed, side) = (seen.intersection(painting.bounds), seen.size().max_element());
            let suffices =
                painting.covered.encloses(needed) && painting.covered.size().max_element() < 3.0 * side;
            if !due && (suffices || needed.is_empty()) {
                continue;
            }
            let area = seen.grown(side / 16.0);
            painting.covered = area.intersection(painting.bounds);
            let outlook = Outlook { author: Author::Node(slot), basis: lens.basis * basis, area, watch };
            let mut painter = Painter::new(
                (scratch, outlook),
                &scene.assets,
                traits.filter.unwrap_or(scene.filter),
                elapsed,
            );
            match scene.drawables.get(slot) {
                _ if painting.covered.is_empty() => {}
                Some(drawable) => drawable.draw(painting.covered, &mut painter),
                None => {
                    _ = painter.image(
                        Image(traits.image),
                        &Affine2::from_translation(painting.bounds.min),
                        Color::WHITE,
                    )
                }
            }
            painting.expires = painter.expires;
            self.order.stale |=
                store(&mut painting.run, scratch, slot + 1, &mut tables.pieces, free, changes);
        }
        for Immediate { run, pieces } in immediate {
            self.order.stale |= store(run, pieces, 0, &mut tables.pieces, free, changes);
        }
        if let Some(watch) = watch {
            watch.after_paint(paintings);
        }
    }
}

impl Canvas {
    pub(super) fn new() -> Canvas {
        Canvas {
            paintings: SparseSet::new(),
            immediate: Vec::new(),
            scratch: Vec::new(),
            free: Default::default(),
            watch: None,
        }
    }
}

fn release(free: &mut [Vec<u32>; 22], run: Run) {
    if run.capacity != 0 {
        free[run.capacity.trailing_zeros() as usize].push(run.start);
    }
}

/// Moves `pieces` into their run. Returns whether the run's items changed.
fn store(
    run: &mut Run,
    pieces: &mut Vec<Piece>,
    owner: u32,
    table: &mut Vec<Piece>,
    free: &mut [Vec<u32>; 22],
    changes: &mut Changes,
) -> bool {
    let (before, count) = (run.items(), pieces.len() as u32);
    if count > run.capacity {
        let capacity = count.next_power_of_two();
        // The last run of the table grows where it is.
        if (run.start + run.capacity) as usize != table.len() || run.capacity == 0 {
            release(free, *run);
            run.start = free[capacity.trailing_zeros() as usize].pop().unwrap_or(table.len() as u32);
        }
        run.capacity = capacity;
        let end = table.len().max((run.start + capacity) as usize);
        check_count(end);
        table.resize(end, Piece::BLANK);
    }
    if count > run.shown || count + count / 2 + 4 < run.shown {
        run.shown = if run.shown == 0 { count } else { run.capacity.min(count + count / 8 + 2) };
    }
    for (row, number) in run.items().zip(0..) {
        let piece = pieces.get(number).map_or(Piece::BLANK, |piece| Piece { owner, ..*piece });
        // A renderer may never have been sent a row that was not shown before.
        if std::mem::replace(&mut table[row as usize], piece) != piece || !before.contains(&row) {
            changes.mark(Table::Pieces, row as usize / 64);
        }
    }
    pieces.clear();
    run.items() != before
}
