//! Optional features, which join the loop when a game first uses them and cost nothing until then.

use crate::Context;
use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// A point in the engine's loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// A displayed frame begins, before any of its ticks.
    FrameStart,
    /// A tick begins. It has not yet taken its input from the queue.
    TickStart,
    BeforeUpdate,
    AfterUpdate,
    TickEnd,
    /// A frame's ticks are done.
    BeforeDraw,
    /// The frame turned out the same as the last.
    NothingDrawn,
}

/// The state of an optional feature, one to a game.
pub(crate) trait Service: Default + 'static {
    /// Runs at every phase. `this` is not borrowed, so the game's own code may be called.
    fn step(this: &RefCell<Self>, phase: Phase, cx: &mut Context, game: &mut dyn Any);
}

trait Running: Any {
    fn step(&self, phase: Phase, cx: &mut Context, game: &mut dyn Any);
}

impl<S: Service> Running for RefCell<S> {
    fn step(&self, phase: Phase, cx: &mut Context, game: &mut dyn Any) {
        S::step(self, phase, cx, game);
    }
}

/// A shared list of the services in use. They step in the order of their first use.
#[derive(Clone, Default)]
pub(crate) struct Services(Rc<Link>);

/// A chain that only grows, so that a service can be added while another is borrowed.
#[derive(Default)]
struct Link(OnceCell<(Box<dyn Running>, Box<Link>)>);

impl Services {
    /// The game's `S`, started if this is its first use. Only a call links `S` into a game.
    pub(crate) fn get<S: Service>(&self) -> &RefCell<S> {
        let mut link = &*self.0;
        loop {
            let (service, next) = link.0.get_or_init(|| (Box::<RefCell<S>>::default(), Box::default()));
            match (&**service as &dyn Any).downcast_ref() {
                Some(found) => return found,
                None => link = next,
            }
        }
    }

    #[inline(never)]
    pub(crate) fn step(phase: Phase, cx: &mut Context, game: &mut dyn Any) {
        let services = cx.services.clone();
        let mut link = &*services.0;
        while let Some((service, next)) = link.0.get() {
            service.step(phase, cx, game);
            link = next;
        }
    }
}
