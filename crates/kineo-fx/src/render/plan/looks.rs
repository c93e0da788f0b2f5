//! Works out what each node inherits: its style, and the effects that it lies in.

use super::{Plan, Style};
use crate::render::Blend;
use crate::render::eye::Space;
use crate::render::look::Look;
use glam::Vec4;
use kineo_core::driver::Stage;
use kineo_core::frame::Tables;
use kineo_core::math::mix;
use kineo_core::misuse;
use kineo_core::scene::{NodeId, NodeRef, Scene};

/// Effects draw by recursion.
const MOST_NESTED: u32 = 100;
/// How many different coats are remembered at once.
pub(super) const COATS: usize = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Resolved {
    /// The frame that it was worked out in.
    pub(super) stamp: u32,
    pub(super) style: u32,
    pub(super) nest: u32,
    pub(super) is_figure: bool,
    /// It may lie off its layer's plane.
    pub(super) is_posed: bool,
}

/// A node whose subtree is drawn as a [`Step::Enter`](super::Step::Enter).
///
/// A *coat* is a nest that treats each quad alone, as a blend mode does. Nodes with the same coat
/// share one nest, so their quads can share a draw call.
#[derive(Clone, Copy, Default)]
pub(super) struct Nest {
    pub(super) slot: u32,
    pub(super) outer: u32,
    pub(super) depth: u32,
    /// The innermost nest round it that is no coat; itself if it is none.
    pub(super) base: u32,
}

/// Hashes and their nests.
pub(super) struct Coats([(u64, u32); COATS]);

impl Default for Coats {
    fn default() -> Coats {
        Coats([(0, 0); COATS])
    }
}

impl Plan {
    /// Returns whether the styles differ from the last frame's.
    pub(super) fn resolve_looks(&mut self, stage: &mut Stage, scene: &Scene) -> bool {
        std::mem::swap(&mut self.styles, &mut self.old_styles);
        self.styles.clear();
        self.styles.push(Style { space: Space::FLAT, gain: Vec4::ONE, by_pen: false });
        self.nests.clear();
        self.nests.push(Nest::default());
        self.coats.0.fill((0, 0));
        self.early.clear();
        self.stamp = self.stamp.wrapping_add(1).max(1);
        self.resolved.resize(stage.tables().position.len(), Resolved::default());
        for (id, look) in scene.components::<Look>() {
            self.resolve(scene, stage.tables(), id.slot(), true);
            for (number, effect) in look.effects.iter().enumerate() {
                if effect.prepare(stage, scene.peek(id), self.moment().lag) {
                    self.early.push((id, number));
                }
            }
        }
        let changed = self.styles != self.old_styles;
        self.versions[1] = self.versions[1].wrapping_add(changed.into());
        changed
    }

    /// Unless `looks` is set, every node with a look has been resolved already.
    #[inline]
    pub(super) fn resolve(&mut self, scene: &Scene, tables: &Tables, slot: u32, looks: bool) -> Resolved {
        let mut resolved = Resolved { stamp: self.stamp, ..Resolved::default() };
        let mut next = Some(slot);
        while let Some(slot) = next {
            if self.resolved[slot as usize].stamp == self.stamp {
                resolved = self.resolved[slot as usize];
                break;
            }
            self.path.push(slot);
            next = scene.parent_slot(slot);
        }
        while let Some(slot) = self.path.pop() {
            resolved.is_figure = false;
            if looks {
                self.apply_look(scene, tables, scene.id(slot), &mut resolved);
            }
            self.resolved[slot as usize] = resolved;
        }
        resolved
    }

    fn apply_look(&mut self, scene: &Scene, tables: &Tables, id: NodeId, resolved: &mut Resolved) {
        let node = scene.peek(id);
        let Some(look) = node.component::<Look>() else { return };
        let outer = self.styles[resolved.style as usize];
        let mut style = outer;
        style.gain *= Vec4::splat(look.glow.unwrap_or(1.0)).with_w(1.0);
        if let Some(blend) = look.blend {
            (style.gain.w, style.by_pen) =
                (f32::from(blend != Blend::Add), !matches!(blend, Blend::Normal | Blend::Add));
        }
        if let (Some(pose), Some((moment, view))) = (look.pose, &self.instant) {
            pose(node, tables, view, moment.lag, &mut style.space);
            resolved.is_posed = true;
        }
        if style != outer {
            if self.styles.last() != Some(&style) {
                self.styles.push(style);
            }
            resolved.style = self.styles.len() as u32 - 1;
        }
        if !look.effects.is_empty() || (look.blend.is_some() && (style.by_pen || outer.by_pen)) {
            resolved.nest = self.nest(node, look, resolved.nest);
        }
        resolved.is_figure = look.figure.is_some_and(|find| find(&node).is_some());
    }

    fn nest(&mut self, node: NodeRef, look: &Look, outer: u32) -> u32 {
        let coat = match &look.effects[..] {
            [] => Some(0),
            [only] => only.coat(node),
            _ => None,
        };
        let Nest { depth, mut base, .. } = self.nests[outer as usize];
        let number = self.nests.len() as u32;
        if let Some(coat) = coat {
            let hash = mix(mix(coat, outer.into()), look.blend.map_or(0, |blend| blend as u64 + 1));
            // A few places are tried, so that two coats in use do not keep pushing each other out.
            let place = |tries: usize| (hash as usize).wrapping_add(tries) % COATS;
            let is_home = |&at: &usize| self.coats.0[at].0 == hash || self.coats.0[at].1 == 0;
            let known = &mut self.coats.0[(0..4).map(place).find(is_home).unwrap_or(place(0))];
            if known.0 == hash && known.1 != 0 {
                return known.1;
            }
            *known = (hash, number);
        } else {
            base = number;
        }
        if depth >= MOST_NESTED {
            misuse("nodes with effects or blend modes lie over 100 deep inside each other");
        }
        self.nests.push(Nest { slot: node.id().slot(), outer, depth: depth + 1, base });
        number
    }
}
