//! A game's own values, attached to nodes by type and removed with them.

use super::{NodeId, NodeMut, NodeView, Scene};
use crate::collections::SparseSet;
use crate::misuse;
use std::any::{Any, TypeId};
use std::ops::Deref;

pub(super) type Stores = Vec<Store>;

pub(super) struct Store {
    kind: TypeId,
    /// `None` while [`Scene::each`] has it.
    set: Option<Box<dyn AnySet>>,
    /// Slots that were freed while it was away.
    forgotten: Vec<u32>,
    /// Runs after each tick.
    pub(super) system: Option<fn(&mut Scene, f32)>,
}

trait AnySet: Any {
    fn forget(&mut self, slot: u32);
}

impl<T: 'static> AnySet for SparseSet<(NodeId, T)> {
    fn forget(&mut self, slot: u32) {
        self.remove(slot);
    }
}

/// A value that belongs to the scene, and not to a node.
struct Single<T>(T);

impl<T: 'static> AnySet for Single<T> {
    fn forget(&mut self, _slot: u32) {}
}

impl Store {
    pub(super) fn forget(&mut self, slot: u32) {
        match &mut self.set {
            Some(set) => set.forget(slot),
            None => self.forgotten.push(slot),
        }
    }
}

const BUSY: &str = "inside `scene.each`, components of its type can be reached only through its argument";

impl Scene {
    #[track_caller]
    fn set<T: 'static>(&self) -> Option<&SparseSet<(NodeId, T)>> {
        let store = self.components.iter().find(|store| store.kind == TypeId::of::<T>())?;
        let Some(set) = &store.set else { misuse(BUSY) };
        (&**set as &dyn Any).downcast_ref()
    }

    pub(super) fn store<T: 'static>(&mut self) -> &mut Store {
        self.store_of(TypeId::of::<T>(), || Box::new(SparseSet::<(NodeId, T)>::new()))
    }

    fn store_of(&mut self, kind: TypeId, make: fn() -> Box<dyn AnySet>) -> &mut Store {
        let row = self.components.iter().position(|store| store.kind == kind).unwrap_or_else(|| {
            self.components.push(Store { kind, set: Some(make()), forgotten: Vec::new(), system: None });
            self.components.len() - 1
        });
        &mut self.components[row]
    }

    #[track_caller]
    fn set_mut<T: 'static>(&mut self) -> &mut SparseSet<(NodeId, T)> {
        let set = self.store::<T>().set.as_mut().and_then(|set| (&mut **set as &mut dyn Any).downcast_mut());
        let Some(set) = set else { misuse(BUSY) };
        set
    }

    /// Runs `system` after each tick, with its length. Each type of component has at most one.
    #[doc(hidden)]
    pub fn set_system<T: 'static>(&mut self, system: fn(&mut Scene, f32)) {
        self.store::<T>().system = Some(system);
    }

    /// The scene's one value of a type, if [`single_mut`](Self::single_mut) has made it.
    #[doc(hidden)]
    pub fn single<T: 'static>(&self) -> Option<&T> {
        let store = self.components.iter().find(|store| store.kind == TypeId::of::<Single<T>>())?;
        (&**store.set.as_ref()? as &dyn Any).downcast_ref().map(|single: &Single<T>| &single.0)
    }

    /// The scene's one value of a type, made on first use. It outlives every node.
    #[doc(hidden)]
    pub fn single_mut<T: Default + 'static>(&mut self) -> &mut T {
        let set = self.store_of(TypeId::of::<Single<T>>(), || Box::new(Single(T::default()))).set.as_mut();
        match set.and_then(|set| (&mut **set as &mut dyn Any).downcast_mut()) {
            Some(Single(value)) => value,
            None => unreachable!(),
        }
    }

    /// Every component of a type, with its node. The order depends only on the game's own calls.
    #[track_caller]
    pub fn components<T: 'static>(&self) -> impl Iterator<Item = (NodeId, &T)> {
        self.set::<T>().map_or(&[][..], |set| &set.entries).iter().map(|(_, (id, value))| (*id, value))
    }

    /// Calls `visit` with every component of a type and its node, which it may change or remove.
    #[track_caller]
    pub fn each<T: 'static>(&mut self, mut visit: impl FnMut(NodeMut, &mut T)) {
        let Some(mut taken) = self.store::<T>().set.take() else { misuse(BUSY) };
        if let Some(set) = (&mut *taken as &mut dyn Any).downcast_mut::<SparseSet<(NodeId, T)>>() {
            for (_, (id, value)) in &mut set.entries {
                if let Some(node) = self.get(*id) {
                    visit(node, value);
                }
            }
        }
        let store = self.store::<T>();
        store.forgotten.drain(..).for_each(|slot| taken.forget(slot));
        store.set = Some(taken);
    }
}

impl<S: Deref<Target = Scene>> NodeView<S> {
    /// Its component of this type.
    #[track_caller]
    pub fn component<T: 'static>(&self) -> Option<&T> {
        self.scene.set::<T>()?.get(self.slot).map(|entry| &entry.1)
    }
}

impl NodeMut<'_> {
    /// Attaches a component, in place of any of the same type. It is dropped with the node.
    #[track_caller]
    pub fn insert<T: 'static>(&mut self, component: T) -> &mut Self {
        let id = self.id();
        self.scene.set_mut().insert(self.slot, (id, component));
        self
    }

    /// Its component of this type, to change.
    #[track_caller]
    pub fn component_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.scene.set_mut::<T>().get_mut(self.slot).map(|entry| &mut entry.1)
    }

    /// Detaches its component of this type.
    #[track_caller]
    pub fn take<T: 'static>(&mut self) -> Option<T> {
        self.scene.set_mut::<T>().remove(self.slot).map(|entry| entry.1)
    }
}
