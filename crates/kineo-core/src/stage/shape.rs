//! Works out what seldom changes about a node: its stretch, its quad and how far that reaches.

use super::siblings::is_uniform;
use super::{Stage, differs};
use crate::collections::{NONE, bit, block_of, lane, set_bit};
use crate::frame::{Face, Table};
use crate::math::{Mat2, Rect, rotation, vec2};
use crate::scene::Scene;
use crate::scene::storage::{DRAWABLE, NO_IMAGE, change, stretch};
use kineo_pack::Image;

impl Stage {
    /// Returns whether what its children inherit changed.
    #[inline(never)]
    pub(super) fn reshape(&mut self, scene: &Scene, slot: u32, parent: u32, lag: f32) -> bool {
        let (nodes, row) = (&scene.nodes, slot as usize);
        let (mut scale, before) = (nodes.scale.get(slot), nodes.previous_scale.get(slot));
        // A change of sign is a flip, which must not pass through zero.
        if lag != 0.0 && (scale * before).min_element() >= 0.0 {
            scale -= (scale - before) * lag;
        }
        let above = self.inherited.get(parent);
        let turned = if is_uniform(above) { above } else { above * rotation(nodes.rotation_at(row, lag)) };
        let world = turned * stretch(scale, nodes.skew.get(slot));
        let traits = nodes.traits(slot);
        let hidden = !traits.visible
            || self.roles.get(block_of(parent)).is_some_and(|it| it.hidden & bit(parent) != 0);
        let (marks, roles) = (&mut self.marks[block_of(slot)], &mut self.roles[block_of(slot)]);
        let mut passed_on = (roles.hidden & bit(slot) != 0) != hidden;
        set_bit(&mut roles.hidden, slot, hidden);
        if nodes.links.get(slot).first_child != NONE && self.inherited.get(slot) != world {
            (*self.inherited.at(slot), passed_on) = (world, true);
            roles.stretches |= bit(slot);
        }

        let (mut unit, mut bounds, mut painted) =
            (traits.flip.signs(), Rect::NOWHERE, traits.image == DRAWABLE);
        if painted {
            bounds = scene.drawables.get(slot).map_or(bounds, |drawable| drawable.bounds(&scene.assets));
        } else if traits.image != NO_IMAGE && !hidden {
            let library = &mut *scene.assets.library_mut();
            let entry = library.image(Image(traits.image));
            let (size, anchor) = (vec2(entry.size[0] as f32, entry.size[1] as f32), nodes.anchor.get(slot));
            let corner = -size * if anchor.is_nan() { entry.pivot.into() } else { anchor };
            if entry.part_count == 1 {
                let (texels, source) =
                    library.source(entry.first_part, traits.filter.unwrap_or(scene.filter));
                // A material draws the trimmed border too.
                (unit, bounds) = (unit / entry.density, Rect { min: corner, max: corner + size });
                let changed =
                    differs(&mut self.tables.face[row], Face { offset: texels.min + corner, source });
                roles.stale[Table::Face as usize] |= u64::from(changed) << lane(slot);
            } else if entry.part_count > 1 {
                (painted, bounds) =
                    (true, Rect { min: corner / entry.density, max: (corner + size) / entry.density });
            }
        }
        let drawn = Mat2::from_cols(world.x_axis * unit.x, world.y_axis * unit.y);
        roles.stale[Table::Stretch as usize] |=
            u64::from(differs(&mut self.tables.stretch[row], drawn)) << lane(slot);
        let far = bounds.min.abs().max(bounds.max.abs());
        let corner = drawn.x_axis.abs() * far.x + drawn.y_axis.abs() * far.y;
        self.reach[row] = if hidden || bounds.is_empty() { f32::NAN } else { corner.length_squared().sqrt() };

        (marks.widest, marks.reshaped) = (marks.widest.max(self.reach[row]), true);

        if painted || marks.painted & bit(slot) != 0 {
            let redraw = nodes.block(slot).changed[change::CONTENT] & bit(slot) != 0;
            self.set_painted(slot, painted.then_some(bounds), redraw);
        }
        passed_on
    }
}
