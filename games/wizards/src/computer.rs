//! The computer scores every order that it could give, and gives the best.
//!
//! Scores are rough points: about 12 for a heart of a creature, and 30 for one of a wizard.

use crate::rules::{COCOA_HEARTS, Duel, Kind, Order, Piece, SPELL_DAMAGE, Seat, Spell, distance};
use kineo::path::cells_between;
use kineo::prelude::*;

/// How far from its nearest rival a wizard likes to stand: within reach of its spells.
const WARY_DISTANCE: i32 = 4;
/// The steps that it is worth going round, rather than cut through a hedge or wait for a rival to move.
const DETOUR: u32 = 5;
/// The share of its orders that a novice does not think of. It also never looks for threats.
const OVERSIGHT: f32 = 0.7;

pub fn choose(duel: &Duel, seat: Seat, rng: &mut Rng) -> Order {
    let Some(caster) = duel.caster(duel.turn) else { return Order::EndTurn };
    let watched = duel.rivals_of(duel.turn).filter(|_| seat != Seat::Novice);
    let mind = Mind {
        duel,
        caster,
        threats: watched.map(|rival| (rival, duel.threatened_by(rival))).collect(),
        marches: duel.army_of(duel.turn).map(|piece| (piece, march(duel, piece))).collect(),
    };
    let mut best = (0, Order::EndTurn);
    for order in duel.all_orders() {
        let is_overlooked = seat == Seat::Novice && rng.chance(OVERSIGHT);
        // The last two digits break ties.
        let score = 100 * mind.score(order) - rng.below(100) as i32;
        if score > best.0 && !is_overlooked {
            best = (score, order);
        }
    }
    best.1
}

/// The way that A* finds from a piece to the rival that it should go for, round stones and fire.
fn march(duel: &Duel, piece: Piece) -> Vec<IVec2> {
    let remoteness = |rival: &Piece| distance(piece.cell, rival.cell) - 3 * i32::from(rival.is_caster());
    let Some(quarry) = duel.rivals_of(piece.owner).min_by_key(remoteness) else { return Vec::new() };
    let cost = |cell| duel.cost(piece, cell).or(duel.piece_at(cell).map(|_| DETOUR));
    duel.pathfinder().find_toward(piece.cell, quarry.cell, cost).cells.to_vec()
}

fn worth(kind: Kind) -> i32 {
    let stats = kind.stats();
    2 * stats.hearts + 4 * stats.damage + stats.steps + stats.range + stats.dodge / 10
}

fn harm(target: Piece, damage: i32) -> i32 {
    let (per_heart, for_the_last) = match target.kind {
        Kind::Hedge => (0, 0),
        Kind::Wizard => (30, 300),
        kind => (if target.is_caster() { 20 } else { 12 }, 2 * worth(kind)),
    };
    per_heart * damage.min(target.hearts) + if damage >= target.hearts { for_the_last } else { 0 }
}

struct Mind<'a> {
    duel: &'a Duel,
    caster: Piece,
    /// Each rival, with the cells that it can attack in its next turn.
    threats: Vec<(Piece, Vec<IVec2>)>,
    /// Each of its own pieces, with its way to the fight.
    marches: Vec<(Piece, Vec<IVec2>)>,
}

impl Mind<'_> {
    fn score(&self, order: Order) -> i32 {
        let duel = self.duel;
        match order {
            Order::Cast { card, at } => {
                let spell = duel.wizard().hand[card];
                self.gain_of_spell(spell, at) * duel.odds_of_casting(spell) / 100
            }
            Order::Move { piece, to } => {
                let piece = duel.piece(piece);
                let shield = duel.piece_at(to).map_or(0, |mount| 20 + 10 * mount.hearts);
                self.gain_of_moving(piece, to) + 3 * self.progress(piece, to) + shield
            }
            Order::Attack { piece, from, at } => {
                let (piece, Some(target)) = (duel.piece(piece), duel.piece_at(at)) else { return 0 };
                let gain = match target.kind {
                    Kind::Hedge => 4 * self.progress(piece, at),
                    _ => 15 + harm(target, piece.stats().damage),
                };
                gain * duel.odds_of_hitting(piece, from, target) / 100 + self.gain_of_moving(piece, from)
            }
            Order::EndTurn => 0,
        }
    }

    fn gain_of_spell(&self, spell: Spell, at: IVec2) -> i32 {
        let (duel, caster) = (self.duel, self.caster);
        let target = duel.piece_at(at);
        match spell {
            Spell::Summon(kind) => {
                let is_needed = caster.rider.is_none() && kind.stats().is_mount;
                5 * worth(kind) + 15 * i32::from(is_needed) - self.gap_to_rivals(at) - self.heat(at)
            }
            Spell::Hedge => {
                let is_screened =
                    |rival: Piece| cells_between(caster.cell, rival.cell).any(|cell| cell == at);
                let screened = self.threats_to(caster.cell).filter(|&rival| is_screened(rival));
                screened.map(|rival| 25 * rival.stats().damage).sum::<i32>() + 1
            }
            Spell::Foxfire => {
                let closeness = |piece: Piece| (3 - distance(piece.cell, at)).max(0);
                let risked: i32 = duel.army_of(duel.turn).map(closeness).sum();
                let reached: i32 = duel.rivals_of(duel.turn).map(closeness).sum();
                target.map_or(0, |target| harm(target, 1)) + 4 * reached - 8 * risked
            }
            Spell::Dart => target.map_or(0, |target| harm(target, SPELL_DAMAGE)),
            Spell::Moonfall => duel.under_the_moon(at).into_iter().map(|hit| harm(hit, SPELL_DAMAGE)).sum(),
            Spell::Cocoa => target.map_or(0, |patient| {
                let mended = (patient.stats().hearts - patient.hearts).min(COCOA_HEARTS);
                mended * if patient.kind == Kind::Wizard { 25 } else { 12 }
            }),
            Spell::Hopscotch => self.gain_of_moving(caster, at),
            Spell::HatTrick => target.map_or(0, |target| 5 * worth(target.kind) + 12 * target.hearts),
        }
    }

    /// How many cells of its march a creature has behind it at `cell`. Wizards don't march.
    fn progress(&self, piece: Piece, cell: IVec2) -> i32 {
        let march = self.marches.iter().find(|(own, _)| own.id == piece.id && !piece.is_caster());
        let step = march.and_then(|(_, cells)| cells.iter().position(|&on_way| on_way == cell));
        step.map_or(0, |step| step as i32 + 1)
    }

    fn gain_of_moving(&self, piece: Piece, to: IVec2) -> i32 {
        self.unease(piece, piece.cell) - self.unease(piece, to)
    }

    fn unease(&self, piece: Piece, cell: IVec2) -> i32 {
        if !piece.is_caster() {
            return self.heat(cell);
        }
        let damage: i32 = self.threats_to(cell).map(|rival| rival.stats().damage).sum();
        let middle = IVec2::splat(self.duel.size / 2);
        let astray = 2 * (self.gap_to_rivals(cell) - WARY_DISTANCE).abs() + 2 * distance(cell, middle);
        2 * self.heat(cell) + harm(piece, damage).min(40 * damage) / 5 + astray
    }

    /// The cost of fire that is on a cell, or may be in the next round.
    fn heat(&self, cell: IVec2) -> i32 {
        let duel = self.duel;
        let is_near = duel.flames.iter().any(|flame| distance(flame.cell, cell) == 1);
        25 * i32::from(duel.is_burning(cell))
            + 2 * i32::from(is_near || duel.midnight_burns(cell, duel.round + 1))
    }

    fn threats_to(&self, cell: IVec2) -> impl Iterator<Item = Piece> {
        self.threats.iter().filter(move |(_, cells)| cells.contains(&cell)).map(|&(rival, _)| rival)
    }

    fn gap_to_rivals(&self, cell: IVec2) -> i32 {
        self.duel.rivals_of(self.duel.turn).map(|rival| distance(rival.cell, cell)).min().unwrap_or(0)
    }
}
