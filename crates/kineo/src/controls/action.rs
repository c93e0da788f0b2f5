//! What a game declares: actions and sticks, with their default bindings.

use super::on_screen::{self, Face, TouchBinding};
use super::{Binding, Controls, PadButton};
use crate::input::{Key, MouseButton};
use crate::math::{Vec2, vec2};
use crate::{Image, misuse};

/// The most bindings that one action or direction can have by default.
const MAX_BINDINGS: usize = 8;
/// What follows a stick's name in those of its four actions.
pub(super) const DIRECTIONS: [&str; 4] = [" up", " left", " down", " right"];

/// Something that the player can do, and the inputs that do it by default. Declare it as a
/// constant, and [add](Controls::add) it once.
///
/// ```
/// # use kineo::prelude::*;
/// const FIRE: Action = Action::new("Fire").key(Key::Space).pad(PadButton::South).touch("Fire");
/// ```
#[derive(Clone, Copy)]
#[must_use = "give it to `cx.controls().add`"]
pub struct Action {
    pub(super) name: &'static str,
    pub(super) defaults: [Option<Binding>; MAX_BINDINGS],
    pub(super) pad_number: Option<u8>,
    pub(super) in_menus: bool,
    pub(super) touch: Option<TouchBinding>,
    pub(super) touch_place: Option<Vec2>,
    /// It belongs to a stick that has only left and right.
    pub(super) is_sideways: bool,
}

impl Action {
    /// An action with no bindings. The name is shown to players, and bindings are saved under it.
    pub const fn new(name: &'static str) -> Action {
        Action {
            name,
            defaults: [None; MAX_BINDINGS],
            pad_number: None,
            in_menus: false,
            touch: None,
            touch_place: None,
            is_sideways: false,
        }
    }

    /// Binds a key, by its position.
    pub const fn key(self, key: Key) -> Action {
        self.bind(Binding::Key(key))
    }

    /// Binds a mouse button.
    pub const fn mouse(self, button: MouseButton) -> Action {
        self.bind(Binding::Mouse(button))
    }

    /// Binds a button, trigger or stick direction of a pad.
    pub const fn pad(self, button: PadButton) -> Action {
        self.bind(Binding::Pad(button))
    }

    /// Listens to one pad only, from 0, for games with several players.
    pub const fn pad_number(self, number: u8) -> Action {
        Action { pad_number: Some(number), ..self }
    }

    /// Gives it a round button with a short label, shown while the player uses touch.
    pub const fn touch(self, label: &'static str) -> Action {
        Action { touch: Some(on_screen::button(Face::label(label))), ..self }
    }

    /// Like [`touch`](Self::touch), with an image on the button.
    pub const fn touch_image(self, image: Image) -> Action {
        Action { touch: Some(on_screen::button(Face::Image(image))), ..self }
    }

    /// Makes its button a small one, away from the thumb: `(0, 0)` is the view's top left corner
    /// and `(1, 1)` the bottom right.
    pub const fn touch_at(self, x: f32, y: f32) -> Action {
        Action { touch_place: Some(vec2(x, y)), ..self }
    }

    /// Keeps it working while a menu is open, as a pause action should.
    pub const fn in_menus(self) -> Action {
        Action { in_menus: true, ..self }
    }

    const fn bind(mut self, binding: Binding) -> Action {
        let mut slot = 0;
        while self.defaults[slot].is_some() {
            slot += 1;
            assert!(slot < MAX_BINDINGS, "an action has at most 8 default bindings");
        }
        self.defaults[slot] = Some(binding);
        self
    }
}

/// The half of the screen that an on-screen stick takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// For the left thumb.
    Left,
    /// For the right thumb.
    Right,
}

/// Four actions that make a direction. They have its name with " up", " left", " down" and " right".
#[derive(Clone, Copy)]
#[must_use = "give it to `cx.controls().add`"]
pub struct Stick {
    pub(super) directions: [Action; 4],
}

impl Stick {
    /// A stick with no bindings.
    pub const fn new(name: &'static str) -> Stick {
        Stick { directions: [Action::new(name); 4] }
    }

    /// WASD, the arrows, a pad's left stick and d-pad, and a stick under the left thumb.
    pub const fn movement(name: &'static str) -> Stick {
        Stick::new(name)
            .keys([Key::W, Key::A, Key::S, Key::D])
            .keys([Key::Up, Key::Left, Key::Down, Key::Right])
            .pad(PadButton::LEFT_STICK)
            .pad(PadButton::DPAD)
            .touch(Side::Left)
    }

    /// A pad's right stick, and a stick under the right thumb.
    pub const fn aim(name: &'static str) -> Stick {
        Stick::new(name).pad(PadButton::RIGHT_STICK).touch(Side::Right)
    }

    /// Keeps only left and right, as for a paddle or a runner. The inputs for up and down stay free,
    /// and holding one does not slow the player.
    pub const fn sideways(mut self) -> Stick {
        self.directions[1].is_sideways = true;
        self
    }

    /// Binds keys to up, left, down and right.
    pub const fn keys(self, keys: [Key; 4]) -> Stick {
        let [up, left, down, right] = self.directions;
        Stick { directions: [up.key(keys[0]), left.key(keys[1]), down.key(keys[2]), right.key(keys[3])] }
    }

    /// Binds a pad's buttons to up, left, down and right.
    pub const fn pad(self, to: [PadButton; 4]) -> Stick {
        let [up, left, down, right] = self.directions;
        Stick { directions: [up.pad(to[0]), left.pad(to[1]), down.pad(to[2]), right.pad(to[3])] }
    }

    /// Listens to one pad only, from 0.
    pub const fn pad_number(self, pad: u8) -> Stick {
        let [up, left, down, right] = self.directions;
        Stick {
            directions: [
                up.pad_number(pad),
                left.pad_number(pad),
                down.pad_number(pad),
                right.pad_number(pad),
            ],
        }
    }

    /// Gives it an on-screen stick, which centres wherever a thumb lands on that side.
    pub const fn touch(mut self, side: Side) -> Stick {
        self.directions[0].touch = Some(on_screen::stick(side));
        self
    }
}

/// An [`Action`] or a [`Stick`].
pub trait Control {
    #[doc(hidden)]
    fn add_to(&self, controls: &Controls);
}

impl Control for Action {
    #[track_caller]
    fn add_to(&self, controls: &Controls) {
        controls.add_action(self, "");
    }
}

impl Control for Stick {
    #[track_caller]
    fn add_to(&self, controls: &Controls) {
        let used = directions_of(&self.directions[1]);
        for &direction in used {
            let touch = self.directions[0].touch.filter(|_| direction == used[0]);
            controls.add_action(&Action { touch, ..self.directions[direction] }, DIRECTIONS[direction]);
        }
    }
}

/// Which of [`DIRECTIONS`] a stick has, from its first action or its left one.
pub(super) fn directions_of(action: &Action) -> &'static [usize] {
    if action.is_sideways { &[1, 3] } else { &[0, 1, 2, 3] }
}

#[track_caller]
pub(super) fn unknown() -> ! {
    misuse("no such action: give it to `cx.controls().add` first, in `Game::new`")
}
