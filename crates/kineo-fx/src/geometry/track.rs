//! Where a node has been, for figures that stay behind in the world when it moves.

use kineo_core::math::{Affine2, Rect, Vec2};
use kineo_core::scene::NodeMut;

/// A node's way through one tick.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Track {
    pub(crate) before: Affine2,
    pub(crate) now: Affine2,
    /// It is new or was teleported, so it did not come from where it last was.
    pub(crate) jumped: bool,
}

impl Track {
    pub(crate) const STILL: Track =
        Track { before: Affine2::IDENTITY, now: Affine2::IDENTITY, jumped: false };

    /// The way of this tick, given that of the last.
    pub(crate) fn follow(node: &NodeMut, last: Option<&Track>) -> Track {
        let now = node.world_transform();
        match last.filter(|_| !node.jumped()) {
            Some(last) => Track { before: last.now, now, jumped: false },
            None => Track { before: now, now, jumped: true },
        }
    }

    /// A rectangle of the node's coordinates that holds one of the world throughout the tick.
    pub(crate) fn enclose(&self, world: Rect) -> Rect {
        if world.is_empty() {
            return Rect::NOWHERE;
        }
        let local = |transform: Affine2| {
            let inverse = transform.inverse();
            if inverse.is_finite() { world.transformed(&inverse) } else { Rect::NOWHERE }
        };
        local(self.before).union(local(self.now))
    }

    pub(crate) fn step(&self) -> Vec2 {
        self.now.translation - self.before.translation
    }
}
