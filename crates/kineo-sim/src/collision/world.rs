//! Keeping bodies, and keeping the trees up to date with them.

use super::contact::Contacts;
use super::step::{Rest, Sleep, Workspace};
use super::tree::Tree;
use super::{Body, BodyId, Shape};
use kineo_core::math::Vec2;
use kineo_core::scene::Scene;
use std::ops::{Index, IndexMut};

/// Bodies that collide. `world[id]` reads and changes one, and panics if it was removed.
///
/// Queries always see bodies as they are now. A clone goes on exactly as the original does.
#[derive(Clone, Debug, Default)]
pub struct World {
    /// The acceleration of dynamic bodies, in pixels a second each second.
    pub gravity: Vec2,
    pub(super) entries: Vec<Entry>,
    pub(super) fixed: Tree,
    pub(super) moving: Tree,
    /// The body last lent out for changes, and its position then. The trees may be wrong about it.
    pub(super) lent: Option<(u32, Vec2)>,
    pub(super) contacts: Contacts,
    pub(super) workspace: Workspace,
    pub(super) sleep: Sleep,
    free: Vec<u32>,
}

/// In seconds: all that a body's velocity is taken to have moved it for, between two placings.
const LONGEST_TICK: f32 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub body: Body,
    /// Odd while the slot is free.
    pub generation: u32,
    /// Where sensors last saw it.
    pub seen_at: Vec2,
    /// How far the last step moved it.
    pub travelled: Vec2,
    /// What a character stands on, and the normal there.
    pub floor: Option<(BodyId, Vec2)>,
    pub rest: Rest,
}

impl World {
    /// With no bodies and no gravity.
    pub fn new() -> World {
        World::default()
    }

    /// With no bodies.
    pub fn with_gravity(gravity: Vec2) -> World {
        World { gravity, ..World::default() }
    }

    /// Adds a body.
    ///
    /// # Panics
    /// If one of its numbers is not finite, or its mass is not above 0.
    pub fn add(&mut self, body: Body) -> BodyId {
        self.settle();
        let slot = self.free.pop().unwrap_or(self.entries.len() as u32);
        let mut entry = Entry {
            seen_at: body.position,
            body,
            generation: 0,
            travelled: Vec2::ZERO,
            floor: None,
            rest: Rest::default(),
        };
        match self.entries.get_mut(slot as usize) {
            Some(old) => {
                // If the slot's last owner slept, its island has yet to be woken.
                (entry.generation, entry.rest) = (old.generation.wrapping_add(1), old.rest);
                *old = entry;
            }
            None => self.entries.push(entry),
        }
        self.file(slot);
        self.id(slot)
    }

    /// Removes a body, unless it is already gone. Its node stays.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        self.get(id)?;
        self.settle();
        self.fixed.remove(id.slot);
        self.moving.remove(id.slot);
        self.free.push(id.slot);
        let entry = &mut self.entries[id.slot as usize];
        entry.generation += 1;
        self.sleep.touch(id.slot, &mut entry.rest);
        Some(std::mem::replace(&mut entry.body, Body::fixed(Shape::default())))
    }

    /// Removes a body and its node, unless it is already gone.
    pub fn remove_with_node(&mut self, id: BodyId, scene: &mut Scene) -> Option<Body> {
        self.remove(id).inspect(|body| _ = body.node.map(|node| scene.remove(node)))
    }

    /// A body, unless it was removed.
    #[inline]
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        let entry = self.entries.get(id.slot as usize)?;
        (entry.generation == id.generation).then_some(&entry.body)
    }

    /// A body to change, unless it was removed.
    pub fn get_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        let position = self.get(id)?.position;
        self.settle();
        self.lent = Some((id.slot, position));
        Some(&mut self.entries[id.slot as usize].body)
    }

    /// Whether the body is still there.
    pub fn contains(&self, id: BodyId) -> bool {
        self.get(id).is_some()
    }

    /// Whether a body has come to rest, so that steps pass over it until something disturbs it.
    pub fn is_asleep(&self, id: BodyId) -> bool {
        self.contains(id) && self.entries[id.slot as usize].rest.island.is_some()
    }

    /// The number of bodies.
    pub fn len(&self) -> usize {
        self.entries.len() - self.free.len()
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every body, in an order that is the same on every target.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let live = (0..).zip(&self.entries).filter(|(_, entry)| entry.generation % 2 == 0);
        live.map(|(slot, entry)| (BodyId { slot, generation: entry.generation }, &entry.body))
    }

    /// Sets the position of each body's node to the body's own. Nodes that were removed are skipped.
    ///
    /// A node whose body has jumped, by more than its size and its speed explain, is teleported.
    pub fn place_nodes(&self, scene: &mut Scene) {
        for Entry { body, travelled, .. } in &self.entries {
            if let Some(mut node) = body.node.and_then(|node| scene.get(node))
                && node.position() != body.position
            {
                let moved = (body.position - node.position()).abs()
                    - travelled.abs()
                    - body.velocity.abs() * LONGEST_TICK;
                if moved.max_element() > 0.0 && moved.max_element() > body.bounds().size().max_element() {
                    node.teleport(body.position);
                } else {
                    node.set_position(body.position);
                }
            }
        }
    }

    /// A hash of every body's position and velocity, to check that two runs agree to the bit.
    pub fn state_hash(&self) -> u64 {
        let words = self.iter().flat_map(|(id, Body { position, velocity, .. })| {
            [id.slot, position.x.to_bits(), position.y.to_bits(), velocity.x.to_bits(), velocity.y.to_bits()]
        });
        words.fold(1, |hash: u64, word| {
            (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }

    #[inline(always)]
    pub(super) fn id(&self, slot: u32) -> BodyId {
        BodyId { slot, generation: self.entries[slot as usize].generation }
    }

    #[inline(always)]
    pub(super) fn body(&self, slot: u32) -> &Body {
        &self.entries[slot as usize].body
    }

    /// Takes note of any changes to the body that was lent out.
    pub(super) fn settle(&mut self) {
        let Some((slot, position)) = self.lent.take() else { return };
        let entry = &mut self.entries[slot as usize];
        if entry.body.position != position {
            (entry.seen_at, entry.floor) = (entry.body.position, None);
        }
        self.file(slot);
    }

    /// Puts a body in the right place in the right tree.
    pub(super) fn file(&mut self, slot: u32) {
        let Entry { body, rest, .. } = &mut self.entries[slot as usize];
        self.sleep.touch(slot, rest);
        let bounds = body.bounds();
        body.check(bounds);
        let (own, other) = if body.is_fixed() {
            (&mut self.fixed, &mut self.moving)
        } else {
            (&mut self.moving, &mut self.fixed)
        };
        other.remove(slot);
        own.put(slot, bounds);
    }
}

const REMOVED: &str = "this body was removed; `world.get` and `world.contains` can tell";

impl Index<BodyId> for World {
    type Output = Body;

    #[inline]
    #[track_caller]
    fn index(&self, id: BodyId) -> &Body {
        self.get(id).expect(REMOVED)
    }
}

impl IndexMut<BodyId> for World {
    #[track_caller]
    fn index_mut(&mut self, id: BodyId) -> &mut Body {
        self.get_mut(id).expect(REMOVED)
    }
}
