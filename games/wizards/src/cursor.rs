//! Turns the mouse, touch, keys and pads into one cursor and a few commands.

use crate::view::Layout;
use kineo::prelude::*;

const MOVE: Stick = Stick::new("Move")
    .keys([Key::Up, Key::Left, Key::Down, Key::Right])
    .keys([Key::W, Key::A, Key::S, Key::D])
    .pad(PadButton::DPAD)
    .pad(PadButton::LEFT_STICK);
const PRESS: Action = Action::new("Press").key(Key::Enter).key(Key::Space).pad(PadButton::South);
const CANCEL: Action = Action::new("Cancel").key(Key::Escape).mouse(MouseButton::Right).pad(PadButton::East);
const NEXT_PIECE: Action = Action::new("Next piece").key(Key::Q).pad(PadButton::LeftBumper);
const NEXT_CARD: Action = Action::new("Next card").key(Key::E).pad(PadButton::RightBumper);
const END_TURN: Action = Action::new("End turn").key(Key::T).pad(PadButton::North);
const MENU: Action = Action::new("Menu").key(Key::Escape).key(Key::P).pad(PadButton::Start);

/// Anything that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Cell(IVec2),
    Card(usize),
    EndTurn,
    Menu,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// The cursor moved.
    Look,
    Press(Spot),
    /// A finger came down on a new spot. It could not hover, so the player has seen no preview.
    Touch(Spot),
    Cancel,
    NextPiece,
    NextCard,
}

#[derive(Default)]
pub struct Cursor {
    pub spot: Option<Spot>,
    /// What the player did in this tick.
    pub command: Option<Command>,
    /// It is worked by keys or a pad, so the game may move it.
    pub is_steered: bool,
    pub is_under_menu: bool,
    /// Where a step brings it from nowhere.
    home: IVec2,
}

impl Cursor {
    pub fn add_controls(cx: &Context) {
        cx.controls().add(MOVE).add(PRESS).add(CANCEL).add(NEXT_PIECE).add(NEXT_CARD).add(END_TURN).add(MENU);
    }

    pub fn update(&mut self, cx: &Context, layout: &Layout, can_cancel: bool) {
        let before = self.spot;
        self.is_under_menu = cx.is_over_ui(cx.input.pointer().position);
        self.command = self.point(cx, layout).or_else(|| self.steer(cx, layout, can_cancel));
        if self.command.is_none() && self.spot != before {
            self.command = Some(Command::Look);
        }
    }

    pub fn wants_menu(&self) -> bool {
        matches!(self.command, Some(Command::Press(Spot::Menu) | Command::Touch(Spot::Menu)))
    }

    /// Takes it to where the player will want it, unless they are pointing with a mouse or finger.
    pub fn suggest(&mut self, cell: IVec2) {
        self.home = cell;
        if self.is_steered {
            self.spot = Some(Spot::Cell(cell));
        }
    }

    fn point(&mut self, cx: &Context, layout: &Layout) -> Option<Command> {
        let (pointer, is_finger) = (cx.input.pointer(), cx.controls().device() == Device::Touch);
        if !is_finger && pointer.delta != Vec2::ZERO && !self.is_under_menu {
            (self.spot, self.is_steered) = (layout.spot_at(pointer.position), false);
        }
        let tapped = layout.spot_at(cx.gestures().tap?);
        let is_new = std::mem::replace(&mut self.spot, tapped) != tapped;
        self.is_steered = false;
        tapped.map(if is_finger && is_new { Command::Touch } else { Command::Press })
    }

    fn steer(&mut self, cx: &Context, layout: &Layout, can_cancel: bool) -> Option<Command> {
        let controls = cx.controls();
        let step = controls.step(MOVE);
        if step != IVec2::ZERO {
            self.spot = Some(self.spot.map_or(Spot::Cell(self.home), |spot| layout.neighbour(spot, step)));
            self.is_steered = true;
        }
        let commands = [
            (PRESS, self.spot.map(Command::Press)),
            // Escape puts a card down if one is held, and otherwise opens the menu.
            (CANCEL, can_cancel.then_some(Command::Cancel)),
            (MENU, Some(Command::Press(Spot::Menu))),
            (END_TURN, Some(Command::Press(Spot::EndTurn))),
            (NEXT_PIECE, Some(Command::NextPiece)),
            (NEXT_CARD, Some(Command::NextCard)),
        ];
        self.is_steered |= controls.pressed(NEXT_PIECE) || controls.pressed(NEXT_CARD);
        commands.into_iter().find_map(|(action, command)| command.filter(|_| controls.pressed(action)))
    }
}
