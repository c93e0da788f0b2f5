//! Brings quads of the same coat together, wherever that cannot change the picture.
//!
//! Each node gets a level: that of the highest earlier node that it may overlap, or one more if
//! their coats differ. Nodes of one level can then be drawn coat by coat.

use super::Plan;
use super::looks::COATS;
use super::steps::Tag;
use kineo_core::driver::{Sorter, Stage};
use kineo_core::math::{Vec2, uvec2};
use kineo_core::scene::LayerId;
use std::ops::Range;

/// Overlap is judged on a grid of this many cells a side, over the view.
const CELLS: usize = 64;
/// Fewer changes of coat cost less than avoiding them does.
const FEWEST_CHANGES: usize = 8;

#[derive(Default)]
pub(super) struct Regrouper {
    /// The level and nest of the last node in each.
    cells: Vec<[u32; 2]>,
    sorter: Sorter,
    moved: Vec<([u32; 2], Tag)>,
}

impl Plan {
    pub(super) fn regroup(&mut self, stage: &Stage, layer: LayerId, turns: Range<u32>) {
        let first = stage.batches().partition_point(|batch| batch.items.end <= turns.start);
        // A quad stays in its batch, which has its texture bound.
        for batch in stage.batches()[first..].iter().take_while(|batch| batch.items.start < turns.end) {
            let mut start = batch.items.start.max(turns.start) as usize;
            while let [first, ..] = self.tags[start..batch.items.end.min(turns.end) as usize] {
                let base = |tag: Tag| tag.is_bounded.then(|| self.nests[tag.nest as usize].base);
                let tags = &self.tags[start..batch.items.end.min(turns.end) as usize];
                let count = tags.iter().take_while(|&&tag| base(tag) == base(first)).count();
                let changes = tags[..count].array_windows().filter(|[a, b]| a.nest != b.nest).count();
                if first.is_bounded && changes >= FEWEST_CHANGES {
                    self.sort_by_level(stage, layer, start..start + count);
                }
                start += count;
            }
        }
    }

    fn sort_by_level(&mut self, stage: &Stage, layer: LayerId, turns: Range<usize>) {
        let Regrouper { cells, sorter, moved } = &mut self.regrouper;
        cells.clear();
        cells.resize(CELLS * CELLS, [0, self.tags[turns.start].nest]);
        let (cells, seen) = (cells.as_chunks_mut::<CELLS>().0, stage.seen(layer));
        let per_unit = CELLS as f32 / seen.size();
        let cell =
            |point: Vec2| ((point - seen.min) * per_unit).as_uvec2().min(uvec2(1, 1) * (CELLS as u32 - 1));
        sorter.pairs.clear();
        let (mut owner, mut key) = (u32::MAX, 0);
        for (turn, tag) in (turns.start as u32..).zip(&self.tags[turns.clone()]) {
            if std::mem::replace(&mut owner, tag.owner) != tag.owner {
                let extent = stage.extent(owner);
                let (min, max) = (cell(extent.min), cell(extent.max));
                let (rows, columns) =
                    (min.y as usize..max.y as usize + 1, min.x as usize..max.x as usize + 1);
                let mut level = 0;
                for row in &cells[rows.clone()] {
                    for &[below, nest] in &row[columns.clone()] {
                        level = level.max(below + u32::from(nest != tag.nest));
                    }
                }
                cells[rows].iter_mut().for_each(|row| row[columns.clone()].fill([level, tag.nest]));
                key = level * COATS as u32 + tag.nest % COATS as u32;
            }
            sorter.pairs.push([key, turn]);
        }
        sorter.sort();
        moved.clear();
        moved.extend(
            sorter.pairs.iter().map(|&[_, turn]| (self.turns[turn as usize], self.tags[turn as usize])),
        );
        for (turn, &entry) in turns.zip(&*moved) {
            (self.turns[turn], self.tags[turn]) = entry;
        }
    }
}
