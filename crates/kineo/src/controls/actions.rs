//! The state of the declared actions.

use super::action::{DIRECTIONS, directions_of, unknown};
use super::on_screen::OnScreen;
use super::pads::stick_vector;
use super::rebind::Keeping;
use super::{
    Action, Binding, Claims, Control, Device, Devices, Pads, REPEAT_DELAY, REPEAT_INTERVAL, Reader, Stick,
};
use crate::input::{Button, Input};
use crate::math::Vec2;
use crate::services::{Phase, Services};
use crate::{Context, misuse};
use std::cell::RefMut;

/// The game's actions, from [`Context::controls`]. It does not borrow the context.
///
/// Asking about an action that was never [added](Self::add) panics.
#[derive(Clone)]
pub struct Controls(pub(crate) Services);

impl Context {
    /// Named actions, which keys, mouse, pads and touch all work.
    pub fn controls(&self) -> Controls {
        Actions::current(self);
        Controls(self.services.clone())
    }
}

impl Controls {
    /// Declares an [`Action`] or a [`Stick`].
    ///
    /// # Panics
    /// If the name is taken.
    #[track_caller]
    pub fn add(&self, control: impl Control) -> &Self {
        control.add_to(self);
        self
    }

    /// Whether `action` is held.
    #[inline(always)]
    #[track_caller]
    pub fn down(&self, action: Action) -> bool {
        self.state(action.name).down
    }

    /// Whether `action` began in this tick, however briefly.
    #[inline(always)]
    #[track_caller]
    pub fn pressed(&self, action: Action) -> bool {
        self.state(action.name).pressed
    }

    /// Whether `action` ended in this tick.
    #[inline(always)]
    #[track_caller]
    pub fn released(&self, action: Action) -> bool {
        self.state(action.name).released
    }

    /// How far `action` is pushed, from 0 to 1. The briefest tap is 1 for a tick.
    #[inline(always)]
    #[track_caller]
    pub fn value(&self, action: Action) -> f32 {
        self.state(action.name).value
    }

    /// Where `stick` points, with a length of 0 to 1.
    #[inline(always)]
    #[track_caller]
    pub fn direction(&self, stick: Stick) -> Vec2 {
        stick_vector(
            self.states(stick.directions[1].name, directions_of(&stick.directions[1]))
                .map(|state| state.value),
        )
    }

    /// The directions of `stick` that were pressed in this tick, for moving on a grid. One that is
    /// held repeats, as in a menu.
    #[inline(always)]
    #[track_caller]
    pub fn step(&self, stick: Stick) -> crate::math::IVec2 {
        let [up, left, down, right] = self
            .states(stick.directions[1].name, directions_of(&stick.directions[1]))
            .map(|state| i32::from(state.steps));
        crate::math::ivec2(right - left, down - up)
    }

    /// What the player used last.
    pub fn device(&self) -> Device {
        Devices::of(&self.0).latest
    }

    /// What to tell the player to press for `action`, on the device that they used last. Empty if
    /// it has no binding there.
    #[track_caller]
    pub fn prompt(&self, action: Action) -> String {
        match self.device() {
            Device::Touch => action.touch.map_or("", |touch| touch.label().unwrap_or(action.name)).to_owned(),
            device => self.binding(action.name, device).map(|first| self.label(first)).unwrap_or_default(),
        }
    }

    /// What the player calls an input. A key has the character that their layout puts there.
    pub fn label(&self, binding: impl Into<Binding>) -> String {
        let mut label = String::new();
        Devices::of(&self.0).write_label(binding.into(), &mut label);
        label
    }

    /// The characters typed in this tick, outside any text entry.
    pub fn typed(&self) -> String {
        if Claims::of(&self.0).typing { String::new() } else { Devices::of(&self.0).typed.clone() }
    }

    /// Allows or hides the on-screen controls, as for a cut scene. Menus hide them anyway.
    pub fn allow_touch_controls(&self, allowed: bool) {
        Actions::of(&self.0).touch_hidden = !allowed;
    }

    #[track_caller]
    pub(super) fn add_action(&self, action: &Action, direction: &'static str) {
        let mut actions = Actions::of(&self.0);
        let name = [action.name, direction].concat();
        if actions.entries.iter().any(|entry| entry.name == name) {
            misuse("two actions have the same name");
        }
        if let Some(touch) = action.touch {
            let first = actions.entries.len();
            (touch.install)(&mut actions, action, first);
        }
        actions.keeping.is_applied = false;
        actions.entries.push(Entry {
            name,
            declared: *action,
            bindings: action.defaults.iter().flatten().copied().collect(),
            is_direction: !direction.is_empty(),
            touched: 0.0,
            blocked: false,
            state: State::default(),
        });
    }

    #[track_caller]
    pub(super) fn entry(&self, name: &str) -> RefMut<'_, Entry> {
        let actions = Actions::of(&self.0);
        let row = actions.row(name, "");
        RefMut::map(actions, |actions| &mut actions.entries[row])
    }

    #[track_caller]
    fn state(&self, name: &str) -> State {
        self.entry(name).state
    }

    #[track_caller]
    fn states(&self, stick: &str, used: &[usize]) -> [State; 4] {
        let actions = Actions::of(&self.0);
        let (first, mut states) = (actions.row(stick, DIRECTIONS[used[0]]), [State::default(); 4]);
        for (entry, &direction) in actions.entries[first..].iter().zip(used) {
            states[direction] = entry.state;
        }
        states
    }
}

#[derive(Clone, Copy, Default)]
struct State {
    value: f32,
    down: bool,
    pressed: bool,
    released: bool,
    /// It was pressed, or has been held for long enough to repeat.
    steps: bool,
    until_repeat: f32,
}

/// What an action's bindings say, all together.
#[derive(Default)]
struct Sensed {
    value: f32,
    down: bool,
    pressed: bool,
    /// One of them was held all through the tick.
    is_steady: bool,
}

impl Sensed {
    fn include(&mut self, value: f32, down: bool, pressed: bool) {
        self.value = self.value.max(if pressed && !down { 1.0 } else { value });
        self.down |= down;
        self.pressed |= pressed;
        self.is_steady |= down && !pressed;
    }
}

pub(super) struct Entry {
    pub name: String,
    pub declared: Action,
    pub bindings: Vec<Binding>,
    is_direction: bool,
    /// How far its on-screen control is pushed.
    pub touched: f32,
    /// It has been held since something else had the input, and counts only once pressed anew.
    blocked: bool,
    state: State,
}

impl Entry {
    fn sense(&self, input: &Input, pads: &Pads, over_panel: bool) -> Sensed {
        let mut sensed = Sensed::default();
        let touched = self.touched >= 0.5;
        sensed.include(self.touched, touched, touched && !self.state.down && !self.blocked);
        for &binding in &self.bindings {
            let button = match binding {
                Binding::Key(key) => Button::Key(key),
                // A press that began in the open goes on when the mouse crosses a panel.
                Binding::Mouse(button) if self.state.down || (input.pressed(button) && !over_panel) => {
                    Button::Mouse(button)
                }
                Binding::Mouse(_) => continue,
                Binding::Pad(button) => {
                    for (pad, number) in pads.all.iter().zip(0..) {
                        if self.declared.pad_number.is_none_or(|wanted| wanted == number) {
                            sensed.include(pad.value(button), pad.down(button), pad.pressed(button));
                        }
                    }
                    continue;
                }
            };
            let down = input.down(button);
            sensed.include(f32::from(down), down, input.pressed(button));
        }
        sensed
    }

    fn follow(&mut self, mut sensed: Sensed, muted: bool, dt: f32) {
        // Walking on is harmless, but the press that closed a menu must not also fire.
        self.blocked = sensed.down && !self.is_direction && (muted || (self.blocked && !sensed.pressed));
        if muted || self.blocked {
            sensed = Sensed::default();
        }
        let was_down = self.state.down;
        let pressed = sensed.pressed && !(was_down && sensed.is_steady);
        let released = (was_down && pressed) || ((was_down || pressed) && !sensed.down);
        let left = if was_down && !pressed { self.state.until_repeat - dt } else { REPEAT_DELAY };
        let repeats = sensed.down && left <= 0.0;
        let (steps, until_repeat) = (pressed || repeats, if repeats { REPEAT_INTERVAL } else { left });
        self.state = State { value: sensed.value, down: sensed.down, pressed, released, steps, until_repeat };
    }
}

#[derive(Default)]
pub(super) struct Actions {
    pub entries: Vec<Entry>,
    pub on_screen: Option<Box<dyn OnScreen>>,
    pub keeping: Keeping,
    touch_hidden: bool,
}

impl Actions {
    #[track_caller]
    pub fn row(&self, name: &str, ending: &str) -> usize {
        match self.entries.iter().position(|entry| entry.name.strip_suffix(ending) == Some(name)) {
            Some(row) => row,
            None => unknown(),
        }
    }
}

impl Reader for Actions {
    fn read(&mut self, cx: &Context) {
        let (claims, pads) = (Claims::current(cx), Pads::current(cx));
        let device = Devices::current(cx).latest;
        let taken = claims.listening || claims.typing;
        if let Some(on_screen) = &mut self.on_screen {
            let shown = device == Device::Touch && !(self.touch_hidden || claims.menu || taken);
            on_screen.sense(cx, &claims, shown, &mut self.entries);
        }
        let over_panel = claims.panel_covers(cx.input.pointer().position);
        for entry in &mut self.entries {
            let sensed = entry.sense(&cx.input, &pads, over_panel);
            entry.follow(sensed, taken || (claims.menu && !entry.declared.in_menus), cx.time.real_dt);
        }
    }

    fn step(&mut self, phase: Phase, cx: &mut Context) {
        if let Some(keep) = self.keeping.keep.filter(|_| matches!(phase, Phase::TickStart | Phase::TickEnd)) {
            keep(self, cx);
        }
        if let Some(on_screen) = self.on_screen.as_mut().filter(|_| phase == Phase::TickEnd) {
            on_screen.show(cx, !self.touch_hidden);
        }
    }
}
