//! Keeps the textures and uniforms of a program in place while a whole scope is drawn with it.
//!
//! Materials and lighting share the units from [`FIRST`] on, and one may lie inside another.

use crate::render::{FIRST_UNIT, Gpu};
use std::cell::RefCell;
use std::rc::Rc;

/// The first of eight units. Passes and figures use others.
pub(crate) const FIRST: u32 = FIRST_UNIT + 1;

/// What a program reads.
pub(crate) trait Bindings {
    fn bind(&self, gpu: &mut Gpu);
}

#[derive(Default)]
struct Current(RefCell<Option<Rc<dyn Bindings>>>);

/// Binds before `draw`, and again whenever something inside has bound its own.
pub(crate) fn hold(gpu: &mut Gpu, bindings: Rc<dyn Bindings>, draw: &mut dyn FnMut(&mut Gpu)) {
    let current = gpu.shared(|_| Current::default());
    bindings.bind(gpu);
    let outer = current.0.replace(Some(bindings));
    draw(gpu);
    outer.iter().for_each(|outer| outer.bind(gpu));
    current.0.replace(outer);
}

/// Binds again what the scope that is being drawn needs.
pub(crate) fn restore(gpu: &mut Gpu) {
    let held = gpu.shared(|_| Current::default()).0.borrow().clone();
    held.iter().for_each(|held| held.bind(gpu));
}
