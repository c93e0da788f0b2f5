//! State that follows the events of each tick.

use crate::Context;
use crate::services::{Phase, Service, Services};
use std::any::Any;
use std::cell::{RefCell, RefMut};

/// A service that reads a tick's events once, before anything asks it about that tick. That holds
/// whatever order the services started in.
pub(crate) trait Reader: Default + 'static {
    fn read(&mut self, cx: &Context);

    fn step(&mut self, _phase: Phase, _cx: &mut Context) {}

    /// The state, having read this tick.
    fn current(cx: &Context) -> RefMut<'_, Self> {
        RefMut::map(cx.services.get::<Following<Self>>().borrow_mut(), |following| {
            if !std::mem::replace(&mut following.has_read, true) {
                following.state.read(cx);
            }
            &mut following.state
        })
    }

    /// The state, for a handle that was made from [`current`](Self::current).
    fn of(services: &Services) -> RefMut<'_, Self> {
        RefMut::map(services.get::<Following<Self>>().borrow_mut(), |following| &mut following.state)
    }
}

#[derive(Default)]
struct Following<R> {
    state: R,
    has_read: bool,
}

impl<R: Reader> Service for Following<R> {
    fn step(this: &RefCell<Self>, phase: Phase, cx: &mut Context, _: &mut dyn Any) {
        match phase {
            Phase::TickStart => this.borrow_mut().has_read = false,
            Phase::BeforeUpdate => drop(R::current(cx)),
            _ => {}
        }
        this.borrow_mut().state.step(phase, cx);
    }
}
