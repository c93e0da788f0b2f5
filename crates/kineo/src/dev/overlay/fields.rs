//! The values of a node that the overlay can edit.

use crate::math::vec2;
use crate::scene::{NodeMut, NodeRef};

pub(super) struct Field {
    pub name: &'static str,
    /// What a notch of the wheel adds.
    pub step: f32,
    pub get: fn(&NodeRef) -> f32,
    pub set: fn(&mut NodeMut, f32),
}

pub(super) const FIELDS: [Field; 8] = [
    Field {
        name: "x",
        step: 1.0,
        get: |node| node.position().x,
        set: |node, x| _ = node.teleport(vec2(x, node.position().y)),
    },
    Field {
        name: "y",
        step: 1.0,
        get: |node| node.position().y,
        set: |node, y| _ = node.teleport(vec2(node.position().x, y)),
    },
    Field {
        name: "scale x",
        step: 0.05,
        get: |node| node.scale().x,
        set: |node, x| _ = node.set_scale(vec2(x, node.scale().y)),
    },
    Field {
        name: "scale y",
        step: 0.05,
        get: |node| node.scale().y,
        set: |node, y| _ = node.set_scale(vec2(node.scale().x, y)),
    },
    Field {
        name: "degrees",
        step: 1.0,
        get: |node| node.rotation().to_degrees(),
        set: |node, degrees| _ = node.set_rotation(degrees.to_radians()),
    },
    Field {
        name: "opacity",
        step: 0.05,
        get: |node| node.opacity(),
        set: |node, opacity| _ = node.set_opacity(opacity.clamp(0.0, 1.0)),
    },
    Field {
        name: "z",
        step: 1.0,
        get: |node| node.z() as f32,
        set: |node, z| _ = node.set_z(z.round() as i32),
    },
    Field {
        name: "visible",
        step: 1.0,
        get: |node| f32::from(node.visible()),
        set: |node, shown| _ = node.set_visible(shown >= 0.5),
    },
];

/// With no more than two decimals, and no zeros at the end.
pub(super) fn number(value: f32) -> String {
    format!("{value:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
