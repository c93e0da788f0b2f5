//! The game's tests share one binary, which links once.

mod computer;
mod endurance;
mod player;
mod playing;
mod replay;
mod rules;
mod saves;

use kineo::prelude::*;
use wizards::rules::{Duel, Energy, Kind, Piece, Seat, Spell};

/// Two people on a lawn with no stones, at 0, 4 and 8, 4. It is the first one's turn.
fn bare_lawn(hand: &[Spell]) -> Duel {
    let mut duels = (0..).map(|seed| Duel::new(&[Seat::Person; 2], seed));
    let mut duel = duels.find(|duel| duel.turn == 0).unwrap();
    duel.stones.clear();
    duel.wizards[0].hand = hand.to_vec();
    duel
}

fn put(duel: &mut Duel, kind: Kind, owner: usize, x: i32, y: i32) -> Piece {
    let id = duel.add(kind, owner, ivec2(x, y), Energy::Fresh);
    duel.piece(id)
}
