//! Splits the drawing order into draw calls, without ever changing it.

use super::Stage;
use crate::assets::Library;
use crate::collections::NONE;
use crate::frame::{Batch, PIECE, Table, Texels, UNITS};

#[derive(Default)]
pub(super) struct Batches {
    pub(super) list: Vec<Batch>,
    next: Vec<Batch>,
    /// Where in the order the units must be bound anew, and to what.
    bound: Vec<(u32, [u32; UNITS])>,
    /// The bindings and items that `bound` was made for.
    bound_for: (usize, usize),
}

impl Stage {
    /// Returns whether the batches differ from the last frame's.
    pub(super) fn batch(&mut self, library: &mut Library, textures_changed: bool) -> bool {
        let sizes = (library.bindings.len(), self.tables.order.len());
        let sources_changed = self
            .changes
            .list
            .iter()
            .any(|change| matches!(change.table, Table::Face | Table::Pieces | Table::Order));
        if textures_changed || sources_changed || self.batches.bound_for != sizes {
            self.batches.bound_for = sizes;
            self.bind(library);
        }
        let Batches { list, next, bound, .. } = &mut self.batches;
        next.clear();
        let mut set = 0;
        for (layer, items) in &self.order.layers {
            let (lens, mut start) = (&self.lenses[*layer as usize], items.start);
            while start < items.end {
                while bound.get(set + 1).is_some_and(|following| following.0 <= start) {
                    set += 1;
                }
                let end = bound.get(set + 1).map_or(items.end, |following| following.0.min(items.end));
                let batch =
                    Batch { items: start..end, basis: lens.basis, shift: lens.shift, units: bound[set].1 };
                match next.last_mut() {
                    Some(last) if *last == Batch { items: last.items.clone(), ..batch } => {
                        last.items.end = end
                    }
                    _ => next.push(batch),
                }
                start = end;
            }
        }
        std::mem::swap(list, next);
        list != next
    }

    fn bind(&mut self, library: &mut Library) {
        let bound = &mut self.batches.bound;
        bound.clear();
        let absent = |library: &Library, binding: usize| {
            matches!(library.textures[library.bindings[binding].texture as usize].texels, Texels::Absent)
        };
        // With a unit for every binding and nothing to fetch, there is no need to look at the quads.
        if library.bindings.len() <= UNITS
            && !(0..library.bindings.len()).any(|binding| absent(library, binding))
        {
            return bound.push((0, std::array::from_fn(|unit| unit as u32)));
        }
        let (mut start, mut units) = (0, [NONE; UNITS]);
        for (place, &item) in (0..).zip(&self.tables.order) {
            let source = match item & PIECE {
                0 => self.tables.face[item as usize].source,
                _ => self.tables.pieces[(item & !PIECE) as usize].source,
            };
            let Some(binding) = source.binding() else { continue };
            let unit = binding as usize % UNITS;
            if units[unit] != binding {
                if units[unit] != NONE {
                    bound.push((start, units));
                    (start, units) = (place, [NONE; UNITS]);
                }
                units[unit] = binding;
                if absent(library, binding as usize) {
                    library.request_texture(library.bindings[binding as usize].texture);
                }
            }
        }
        bound.push((start, units));
    }
}
