//! Keys, mouse and touch. Hosts queue events, and each is seen by exactly one tick.

mod event;
mod key;
mod pad;

pub use event::{Binding, Edit, Event};
pub use key::{Button, Key, MouseButton};
pub use pad::PadButton;

use crate::math::{Vec2, vec2};

/// Presses that come faster than ticks wait their turn, but never delay input by more than this.
const MAX_TICKS_BEHIND: u32 = 4;

/// A finger, or the mouse with its left button.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// Tells fingers apart.
    pub id: u32,
    /// In logical pixels from the view's top left corner.
    pub position: Vec2,
    /// How far it moved in this tick.
    pub delta: Vec2,
    /// It is held.
    pub down: bool,
    /// It went down in this tick.
    pub pressed: bool,
    /// It went up in this tick.
    pub released: bool,
}

impl Pointer {
    fn settle(&mut self) {
        *self = Pointer { delta: Vec2::ZERO, pressed: false, released: false, ..*self };
    }

    fn move_to(&mut self, position: Vec2) {
        self.delta += position - self.position;
        self.position = position;
    }

    fn hold(&mut self, down: bool) {
        self.pressed |= down && !self.down;
        self.released |= !down && self.down;
        self.down = down;
    }
}

/// The state of the player's controls in one tick.
#[derive(Default)]
pub struct Input {
    /// This tick's events, then those that wait.
    queue: Vec<Event>,
    used: usize,
    /// How many ticks in a row have left events in the queue.
    ticks_behind: u32,
    held: u128,
    pressed: u128,
    released: u128,
    mouse: Pointer,
    touches: Vec<Pointer>,
    /// The first finger of the latest gesture, until the mouse is used again.
    finger: Option<Pointer>,
    wheel: Vec2,
}

impl Input {
    /// Whether `button` is held.
    pub fn down(&self, button: impl Into<Button>) -> bool {
        self.held & button.into().mask() != 0
    }

    /// Whether `button` went down in this tick, however briefly.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        self.pressed & button.into().mask() != 0
    }

    /// Whether `button` went up in this tick.
    pub fn released(&self, button: impl Into<Button>) -> bool {
        self.released & button.into().mask() != 0
    }

    /// The arrow keys and WASD as a vector of length 0 or 1. The briefest tap counts for a tick.
    pub fn direction(&self) -> Vec2 {
        let either = |a: Key, b: Key| {
            f32::from((self.held | self.pressed) & (Button::Key(a).mask() | Button::Key(b).mask()) != 0)
        };
        let x = either(Key::Right, Key::D) - either(Key::Left, Key::A);
        let y = either(Key::Down, Key::S) - either(Key::Up, Key::W);
        vec2(x, y) * if x * y == 0.0 { 1.0 } else { std::f32::consts::FRAC_1_SQRT_2 }
    }

    /// The mouse or the first finger, whichever was used last.
    pub fn pointer(&self) -> Pointer {
        self.finger.unwrap_or(self.mouse)
    }

    /// The fingers on the screen and those that lifted in this tick, oldest first.
    pub fn touches(&self) -> &[Pointer] {
        &self.touches
    }

    /// How far the wheel turned in this tick, in notches; down and right are positive.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// Everything that this tick took from the queue, in order.
    pub fn events(&self) -> &[Event] {
        &self.queue[..self.used]
    }

    /// The events that no tick has taken yet.
    #[doc(hidden)]
    pub fn waiting(&self) -> &[Event] {
        &self.queue[self.used..]
    }

    /// Drops all but the first `count` of the [waiting](Self::waiting) events.
    #[doc(hidden)]
    pub fn keep_waiting(&mut self, count: usize) {
        self.queue.truncate(self.used + count);
    }

    #[doc(hidden)]
    pub fn queue(&mut self, event: Event) {
        self.queue.push(event);
    }

    #[doc(hidden)]
    pub fn begin_tick(&mut self) {
        (self.pressed, self.released, self.wheel) = (0, 0, Vec2::ZERO);
        self.touches.retain(|touch| touch.down);
        self.touches.iter_mut().chain(&mut self.finger).for_each(Pointer::settle);
        self.mouse.settle();
        self.queue.copy_within(self.used.., 0);
        self.queue.truncate(self.queue.len() - self.used);
        let mut used = 0;
        while self.queue.get(used).copied().is_some_and(|event| self.apply(event)) {
            used += 1;
        }
        self.ticks_behind = if used == self.queue.len() { 0 } else { self.ticks_behind + 1 };
        self.used = used;
    }

    /// Returns false for a second press in one tick, which waits for the next so that both count.
    fn apply(&mut self, event: Event) -> bool {
        match event {
            Event::Button(button, down) => {
                let mask = button.mask();
                if down && self.released & mask != 0 && self.ticks_behind < MAX_TICKS_BEHIND {
                    return false;
                }
                self.hold(if down { self.held | mask } else { self.held & !mask });
                if matches!(button, Button::Mouse(_)) {
                    self.finger = None;
                }
            }
            Event::MouseMoved(position) => {
                self.mouse.move_to(position);
                self.finger.take_if(|finger| !finger.down && !finger.released);
            }
            Event::Wheel(notches) => self.wheel += notches,
            Event::Touch { id, position, down } => return self.touch(id, position, down),
            Event::Blur => {
                self.hold(0);
                self.touches.iter_mut().chain(&mut self.finger).for_each(|touch| touch.hold(false));
            }
            // The features that these are for read them from `events`.
            _ => {}
        }
        true
    }

    fn hold(&mut self, held: u128) {
        self.pressed |= held & !self.held;
        self.released |= self.held & !held;
        self.held = held;
        self.mouse.hold(self.down(MouseButton::Left));
    }

    fn touch(&mut self, id: u32, position: Vec2, down: bool) -> bool {
        if let Some(touch) = self.touches.iter_mut().find(|touch| touch.id == id && touch.down) {
            if position.is_finite() {
                touch.move_to(position);
            }
            touch.hold(down);
            if let Some(finger) = self.finger.as_mut().filter(|finger| finger.id == id && finger.down) {
                *finger = *touch;
            }
        } else if down {
            if self.finger.is_some_and(|finger| finger.released) && self.ticks_behind < MAX_TICKS_BEHIND {
                return false;
            }
            let touch = Pointer { id, position, down, pressed: true, ..Pointer::default() };
            if self.touches.iter().all(|other| !other.down) {
                self.finger = Some(touch);
            }
            self.touches.push(touch);
        }
        true
    }
}
