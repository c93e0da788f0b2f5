//! The rules of a duel, as straight-line scripts. Each waits for its animations and its questions.

use crate::choice::Choice;
use crate::menus::{self, Next};
use crate::rules::{
    COCOA_HEARTS, Duel, Energy, Kind, MIDNIGHT, Order, PieceId, SPELL_DAMAGE, Seat, Spell, distance,
};
use crate::view::effects;
use crate::{S, computer, person};
use kineo::prelude::*;

/// Between two orders the `Duel` is the whole state, so a saved one starts here like a new one.
pub async fn duel(s: S) -> Next {
    effects::announce_turn(s).await;
    loop {
        s.with(|game, cx| game.save_duel(cx));
        let had_a_person = read(s, Duel::is_a_person_in);
        match next_order(s).await {
            Order::Cast { card, at } => cast(s, card, at).await,
            Order::Move { piece, to } => go(s, piece, to).await,
            Order::Attack { piece, from, at } => attack(s, piece, from, at).await,
            Order::EndTurn => end_turn(s).await,
        }
        if let Some(winner) = read(s, Duel::winner) {
            s.with(|game, cx| game.forget_duel(cx));
            effects::celebrate(s, winner).await;
            return menus::result(s, winner).await;
        }
        if had_a_person && !read(s, Duel::is_a_person_in) {
            s.with(|game, cx| game.forget_duel(cx));
            if let Some(next) = menus::knocked_out(s).await {
                return next;
            }
        }
    }
}

async fn next_order(s: S) -> Order {
    let seat = read(s, |duel| duel.wizard().seat);
    let order = match seat {
        Seat::Person => person::choose(s).await,
        _ => s.until_some(|game, cx| Some(computer::choose(&game.duel, seat, &mut cx.rng))).await,
    };
    s.with(|game, _| game.choice.close(order));
    if seat != Seat::Person && matches!(order, Order::Cast { .. }) {
        // Time for the others to read the card.
        s.wait(0.5).await;
    }
    order
}

async fn cast(s: S, card: usize, at: IVec2) {
    let Some(caster) = read(s, |duel| duel.caster(duel.turn)) else { return };
    effects::raise_wand(s, caster, at).await;
    s.with(|game, _| game.choice = Choice::default());
    let Some(spell) = change(s, |duel| duel.try_casting(card)) else {
        return effects::fizzle(s, caster.cell).await;
    };
    effects::send_spell(s, spell, caster.cell, at).await;
    match (spell, read(s, |duel| duel.piece_at(at))) {
        (Spell::Summon(kind), _) => summon(s, kind, at).await,
        (Spell::Hedge, _) => {
            for cell in read(s, |duel| duel.footprint(spell, at)) {
                summon(s, Kind::Hedge, cell).await;
            }
        }
        (Spell::Foxfire, target) => {
            change(s, |duel| duel.ignite(at));
            effects::flare(s, &[at]).await;
            if let Some(target) = target {
                burn(s, target.id).await;
            }
        }
        (Spell::Moonfall, _) => {
            for target in read(s, |duel| duel.under_the_moon(at)) {
                hurt(s, target.id, SPELL_DAMAGE).await;
            }
        }
        (Spell::Hopscotch, _) => {
            effects::vanish(s, caster.id).await;
            change(s, |duel| duel.piece_mut(caster.id).cell = at);
            effects::appear(s, caster.id).await;
        }
        (Spell::Dart, Some(target)) => hurt(s, target.id, SPELL_DAMAGE).await,
        (Spell::Cocoa, Some(patient)) => {
            let mended = COCOA_HEARTS.min(patient.stats().hearts - patient.hearts);
            change(s, |duel| duel.piece_mut(patient.id).hearts += mended);
            effects::mend(s, at, mended).await;
        }
        (Spell::HatTrick, Some(target)) => {
            change(s, |duel| {
                let convert = duel.piece_mut(target.id);
                (convert.owner, convert.energy) = (caster.owner, Energy::Asleep);
            });
            effects::appear(s, target.id).await;
        }
        (Spell::Dart | Spell::Cocoa | Spell::HatTrick, None) => {
            unreachable!("`Duel::casts` aims these at pieces")
        }
    }
}

async fn summon(s: S, kind: Kind, cell: IVec2) {
    let piece = change(s, |duel| duel.add(kind, duel.turn, cell, Energy::Asleep));
    effects::appear(s, piece).await;
}

/// A move, which may begin with getting off a mount or end with getting on one.
async fn go(s: S, id: PieceId, to: IVec2) {
    let (piece, mount, seat) = read(s, |duel| (duel.piece(id), duel.piece_at(to), duel.wizard().seat));
    let could_dismount = piece.rider.is_some() && distance(piece.cell, to) == 1;
    if could_dismount && seat == Seat::Person && menus::dismount(s).await {
        if let Some(wizard) = change(s, |duel| duel.dismount(id, piece.cell)) {
            travel(s, wizard, to).await;
        }
        return;
    }
    travel(s, id, to).await;
    if let Some(mount) = mount {
        change(s, |duel| duel.mount(id, mount.id));
        effects::settle_in_saddle(s, mount.id).await;
    }
}

async fn travel(s: S, id: PieceId, to: IVec2) {
    let piece = read(s, |duel| duel.piece(id));
    if piece.stats().flies {
        effects::fly(s, id, to).await;
    } else {
        for cell in read(s, |duel| duel.route(piece, to)) {
            effects::step(s, id, cell).await;
        }
    }
    change(s, |duel| {
        let piece = duel.piece_mut(id);
        (piece.cell, piece.energy) = (to, Energy::Moved);
    });
}

async fn attack(s: S, id: PieceId, from: IVec2, at: IVec2) {
    if read(s, |duel| duel.piece(id).cell != from) {
        travel(s, id, from).await;
    }
    let (attacker, Some(target)) = read(s, |duel| (duel.piece(id), duel.piece_at(at))) else { return };
    effects::strike(s, attacker, at).await;
    let hits = change(s, |duel| {
        duel.piece_mut(id).energy = Energy::Spent;
        duel.roll(duel.odds_of_hitting(attacker, from, target))
    });
    if hits {
        hurt(s, target.id, attacker.stats().damage).await;
    } else {
        effects::dodge(s, target).await;
    }
}

/// Fire takes a heart, or the whole of a hedge.
async fn burn(s: S, id: PieceId) {
    let is_hedge = read(s, |duel| duel.find(id).is_some_and(|piece| piece.kind == Kind::Hedge));
    hurt(s, id, if is_hedge { Kind::Hedge.stats().hearts } else { 1 }).await;
}

async fn hurt(s: S, id: PieceId, damage: i32) {
    // A blow that hits many can put a wizard out, and with them a creature that was next in line.
    let Some(piece) = read(s, |duel| duel.find(id)) else { return };
    change(s, |duel| duel.piece_mut(id).hearts = (piece.hearts - damage).max(0));
    effects::wince(s, piece, damage).await;
    if piece.hearts > damage {
        return;
    }
    dismiss(s, id).await;
    if piece.kind == Kind::Wizard {
        effects::announce_exit(s, piece.owner).await;
        while let Some(creature) = read(s, |duel| duel.army_of(piece.owner).next()) {
            dismiss(s, creature.id).await;
        }
    }
}

async fn dismiss(s: S, id: PieceId) {
    effects::vanish(s, id).await;
    change(s, |duel| duel.remove(id));
}

async fn end_turn(s: S) {
    for piece in read(s, |duel| duel.in_fire(|piece| piece.serves(duel.turn))) {
        burn(s, piece).await;
    }
    if read(s, Duel::winner).is_some() {
        return;
    }
    if change(s, Duel::pass_turn) {
        begin_round(s).await;
    }
    effects::announce_turn(s).await;
}

async fn begin_round(s: S) {
    if read(s, |duel| duel.round == MIDNIGHT) {
        effects::announce_midnight(s).await;
    }
    let caught = change(s, Duel::spread_fire);
    if !caught.is_empty() {
        effects::flare(s, &caught).await;
    }
    for hedge in read(s, |duel| duel.in_fire(|piece| piece.kind == Kind::Hedge)) {
        burn(s, hedge).await;
    }
}

fn read<T>(s: S, question: impl FnOnce(&Duel) -> T) -> T {
    s.with(|game, _| question(&game.duel))
}

/// Changes the duel, and brings the figures on the lawn up to date with it.
fn change<T>(s: S, edit: impl FnOnce(&mut Duel) -> T) -> T {
    s.with(|game, cx| {
        let result = edit(&mut game.duel);
        game.stage.show(&mut cx.scene, &game.duel);
        result
    })
}
