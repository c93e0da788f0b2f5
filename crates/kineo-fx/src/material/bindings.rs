//! Keeps the textures and uniforms of a program in place while a whole scope is drawn with it.
//!
//! Materials and lighting share the units from [`FIRST`] on, and one may lie inside another.

use crate::render::{FIRST_UNIT, Gpu};
use std::cell::RefCell;
use std::rc::Rc;

/// The first of eight units. Passes and figures use others.
pub(crate) const FIRST: u32 = FIRST_UNIT + 1;

type Bind = Rc<dyn Fn(&mut Gpu)>;

#[derive(Default)]
struct Current(RefCell<Option<Bind>>);

/// Runs `bind` before `draw`, and again whenever something inside has bound its own.
pub(crate) fn hold(gpu: &mut Gpu, bind: Bind, draw: &mut dyn FnMut(&mut Gpu)) {
    let current = gpu.shared(|_| Current::default());
    let outer = current.0.replace(Some(bind));
    restore(gpu);
    draw(gpu);
    current.0.replace(outer);
    restore(gpu);
}

/// Binds again what the scope that is being drawn needs.
pub(crate) fn restore(gpu: &mut Gpu) {
    let bind = gpu.shared(|_| Current::default()).0.borrow().clone();
    if let Some(bind) = bind {
        bind(gpu);
    }
}
