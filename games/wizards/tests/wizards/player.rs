//! Plays the game as a person does: through its input, and nothing else.

use kineo::Harness;
use kineo::input::Event;
use kineo::prelude::*;
use kineo::saves::MemoryStorage;
use wizards::choice::Held;
use wizards::cursor::Spot;
use wizards::rules::{Duel, Order, Seat};
use wizards::{BUNDLE, CONFIG, Wizards, computer};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hand {
    Mouse,
    Finger,
    Keys,
    Pad,
}

pub struct Player {
    pub game: Harness<Wizards>,
    pub hand: Hand,
    /// Ticks between one press and the next.
    pub pause: u32,
}

impl Player {
    pub fn new(hand: Hand) -> Player {
        Player::with_saves(hand, &MemoryStorage::default())
    }

    pub fn with_saves(hand: Hand, saves: &MemoryStorage) -> Player {
        let game = Harness::with(CONFIG, BUNDLE, |cx| {
            cx.saves.set_storage(saves.clone());
            Wizards::new(cx)
        });
        Player { game, hand, pause: 2 }
    }

    /// Resumes a duel that the test has set up, as if it had been saved.
    pub fn resuming(hand: Hand, duel: &Duel) -> Player {
        let mut player = Player::new(hand);
        player.game.cx().saves.store("duel", &Some(duel.clone())).unwrap();
        player.press_button("Continue");
        player.wait_for_turn();
        player
    }

    pub fn sees(&mut self, label: &str) -> bool {
        self.game.cx().widget_area(label).is_some()
    }

    #[track_caller]
    pub fn wait_until(&mut self, mut condition: impl FnMut(&mut Player) -> bool) {
        for _ in 0..60_000 {
            if condition(self) {
                return;
            }
            self.game.run_ticks(1);
        }
        panic!("the game is stuck: {:?}", self.game.duel.pieces);
    }

    /// Returns false if the duel ended first.
    #[track_caller]
    pub fn wait_for_turn(&mut self) -> bool {
        self.wait_until(|player| player.game.choice.is_open || player.sees("Play again"));
        self.game.choice.is_open
    }

    #[track_caller]
    pub fn press_button(&mut self, label: &str) {
        self.wait_until(|player| player.sees(label));
        let area = self.game.cx().widget_area(label).unwrap();
        self.point_at(area.center());
    }

    pub fn press(&mut self, spot: Spot) {
        let layout = self.game.layout;
        let goal = layout.area(spot).center();
        if matches!(self.hand, Hand::Mouse | Hand::Finger) {
            return self.point_at(layout.to_view(goal));
        }
        for step in self.way_to(spot) {
            let way = WAYS.iter().position(|&way| way == step).unwrap();
            self.push([Key::Up, Key::Left, Key::Down, Key::Right][way], PadButton::DPAD[way]);
        }
        assert_eq!(self.game.cursor.spot, Some(spot));
        self.push(Key::Enter, PadButton::South);
    }

    pub fn give(&mut self, order: Order) {
        let held = match order {
            Order::Cast { card, .. } => Some((Held::Card(card), Spot::Card(card))),
            Order::Move { piece, .. } | Order::Attack { piece, .. } => {
                Some((Held::Piece(piece), Spot::Cell(self.game.duel.piece(piece).cell)))
            }
            Order::EndTurn => None,
        };
        if let Some((_, spot)) = held.filter(|&(held, _)| self.game.choice.held != Some(held)) {
            self.press(spot);
            self.answer("Just select it");
        }
        let spot = order.cell().map_or(Spot::EndTurn, Spot::Cell);
        self.press(spot);
        if self.hand == Hand::Finger && self.game.choice.is_holding_card() && order != Order::EndTurn {
            self.press(spot);
        }
        for answer in ["Ride it", "Ride there", "End turn"] {
            self.answer(answer);
        }
    }

    /// Gives the orders that `mind` chooses until the duel ends, and returns the winner.
    pub fn play_out(&mut self, mut mind: impl FnMut(&Duel) -> Order) -> Option<usize> {
        while self.wait_for_turn() {
            let (order, before) = (mind(&self.game.duel), self.game.duel.clone());
            self.give(order);
            self.wait_until(|player| player.game.duel != before);
        }
        self.game.duel.winner()
    }

    fn answer(&mut self, label: &str) {
        if self.sees(label) {
            self.press_button(label);
        }
    }

    /// The fewest steps of the cursor, found breadth first.
    fn way_to(&mut self, goal: Spot) -> Vec<IVec2> {
        if self.game.cursor.spot.is_none() {
            self.push(Key::Up, PadButton::Up);
        }
        let mut found = vec![(self.game.cursor.spot.unwrap(), Vec::new())];
        for next in 0.. {
            let (spot, steps) = found.get(next).cloned().expect("the cursor can reach every spot");
            if spot == goal {
                return steps;
            }
            for way in WAYS {
                let neighbour = self.game.layout.neighbour(spot, way);
                if found.iter().all(|(known, _)| *known != neighbour) {
                    found.push((neighbour, [&steps[..], &[way]].concat()));
                }
            }
        }
        unreachable!()
    }

    pub fn push(&mut self, key: Key, button: PadButton) {
        if self.hand == Hand::Pad {
            self.game.tap_pad(button)
        } else {
            self.game.tap(key)
        }
        self.game.run_ticks(self.pause);
    }

    fn point_at(&mut self, point: Vec2) {
        if self.hand == Hand::Finger {
            self.game.touch(1, point);
            self.game.run_ticks(1);
            self.game.lift(1, point);
        } else {
            self.game.send(Event::MouseMoved(point));
            self.game.run_ticks(self.pause);
            self.game.click(point);
        }
        self.game.run_ticks(self.pause);
    }
}

const WAYS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::Y, IVec2::X];

/// Chooses as the computer does at its best.
pub fn master(seed: u64) -> impl FnMut(&Duel) -> Order {
    let mut rng = Rng::new(seed);
    move |duel| computer::choose(duel, Seat::Master, &mut rng)
}
