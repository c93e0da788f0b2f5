//! Passes, in the order that they are applied.

use super::direction::Direction;
use super::{Backend, Needs, Pass};
use kineo_core::scene::Scene;
use std::any::Any;

/// A list of passes. Each is given the picture that the one before it made.
#[derive(Default)]
pub struct Chain(Vec<Box<dyn Pass>>);

impl Chain {
    /// Replaces the first pass of the same type, or else adds this one at the end.
    pub fn set<P: Pass>(&mut self, pass: P) -> &mut Self {
        match self.get_mut::<P>() {
            Some(old) => *old = pass,
            None => self.0.push(Box::new(pass)),
        }
        self
    }

    /// Adds a pass at the end.
    pub fn push(&mut self, pass: impl Pass) -> &mut Self {
        self.0.push(Box::new(pass));
        self
    }

    /// The first pass of a type, to change.
    pub fn get_mut<P: Pass>(&mut self) -> Option<&mut P> {
        self.0.iter_mut().find_map(|pass| (&mut **pass as &mut dyn Any).downcast_mut())
    }

    /// Every pass of a type, to change.
    pub fn each_mut<P: Pass>(&mut self) -> impl Iterator<Item = &mut P> {
        self.0.iter_mut().filter_map(|pass| (&mut **pass as &mut dyn Any).downcast_mut())
    }

    /// Removes every pass of a type.
    pub fn remove<P: Pass>(&mut self) -> &mut Self {
        self.0.retain(|pass| !(&**pass as &dyn Any).is::<P>());
        self
    }

    /// Removes every pass.
    pub fn clear(&mut self) -> &mut Self {
        self.0.clear();
        self
    }

    pub(super) fn is_idle(&self) -> bool {
        self.0.iter().all(|pass| pass.is_idle())
    }

    pub(super) fn needs(&self, needs: &mut Needs) {
        self.0.iter().filter(|pass| !pass.is_idle()).for_each(|pass| pass.needs(needs));
    }

    /// Fills the current target with what `input` draws, after every pass.
    pub(super) fn apply<'a, B: Backend<'a>>(&self, backend: &mut B, input: &dyn Fn(&mut B)) {
        apply(&self.0, backend, input);
    }
}

fn apply<'a, B: Backend<'a>>(passes: &[Box<dyn Pass>], backend: &mut B, input: &dyn Fn(&mut B)) {
    let Some(last) = passes.iter().rposition(|pass| !pass.is_idle()) else { return input(backend) };
    let mut needs = Needs::default();
    passes[last].needs(&mut needs);
    backend.pass(&*passes[last], &needs, &|backend| apply(&passes[..last], backend, input));
}

/// A scene's two chains of passes.
pub trait ScenePasses {
    /// The passes over the world: the background, and the layers whose z is below 1000.
    fn passes(&mut self) -> &mut Chain;

    /// The passes over the whole picture, after the remaining layers are drawn.
    fn screen_passes(&mut self) -> &mut Chain;
}

impl ScenePasses for Scene {
    fn passes(&mut self) -> &mut Chain {
        &mut Direction::of(self).passes
    }

    fn screen_passes(&mut self) -> &mut Chain {
        &mut Direction::of(self).screen_passes
    }
}
