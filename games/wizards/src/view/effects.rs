//! The animation and sound of each thing that happens. The rules await them; none changes the duel.

use super::figure::Figure;
use super::looks::{self, TEAMS};
use super::style::{CREAM, FOXFIRE, GOLD, INK, LIME, MIST, RED, TEXT, icon};
use super::{CELL, center};
use crate::rules::{Kind, LUCK_PER_FIZZLE, Piece, PieceId, Seat, Spell, distance};
use crate::{S, sounds};
use kineo::prelude::*;
use std::f32::consts::TAU;
use std::fmt::Display;

pub async fn announce_turn(s: S) {
    let (team, seat) = s.with(|game, _| (TEAMS[game.duel.turn], game.duel.wizard().seat));
    if seat == Seat::Person {
        play(s, sounds::TURN);
        banner(s, text(s, asset!("en.ftl#turn")).arg("name", team.name), team.color, 0.45).await;
    } else {
        s.wait(0.25).await;
    }
}

pub async fn announce_exit(s: S, wizard: usize) {
    play(s, sounds::OUT);
    banner(s, text(s, asset!("en.ftl#out")).arg("name", TEAMS[wizard].name), TEAMS[wizard].color, 0.9).await;
}

pub async fn announce_midnight(s: S) {
    play(s, sounds::FIRE);
    s.with(|_, cx| cx.shake(8.0, 0.8));
    banner(s, text(s, asset!("en.ftl#midnight")), FOXFIRE, 1.4).await;
}

pub async fn celebrate(s: S, winner: usize) {
    let Some(caster) = s.with(|game, _| game.duel.caster(winner)) else { return };
    for color in [GOLD, TEAMS[winner].color, CREAM] {
        sparkle(s, center(caster.cell), color);
        leap(s, node(s, caster.id), center(caster.cell), 60.0, 0.35).await;
    }
}

pub async fn step(s: S, piece: PieceId, to: IVec2) {
    play(s, sounds::STEP);
    leap(s, face(s, piece, to), center(to), 20.0, 0.14).await;
}

pub async fn fly(s: S, piece: PieceId, to: IVec2) {
    play(s, sounds::FLAP);
    leap(s, face(s, piece, to), center(to), 90.0, 0.5).await;
}

pub async fn settle_in_saddle(s: S, mount: PieceId) {
    play(s, sounds::MOUNT);
    s.tween(node(s, mount), Tween::scale(Vec2::ONE, 0.3).from(vec2(1.25, 0.75)).ease(Ease::OUT_BACK)).await;
}

pub async fn strike(s: S, attacker: Piece, at: IVec2) {
    let (figure, from) = (face(s, attacker.id, at), center(attacker.cell));
    if distance(attacker.cell, at) > 1 {
        play(s, sounds::SHOOT);
        throw(s, icon(looks::DOT, from, 0.7).tint(CREAM), center(at), 50.0, 0.3).await;
    } else {
        s.tween(figure, Tween::position(from.lerp(center(at), 0.55), 0.16).ease(Ease::IN_BACK)).await;
        s.with(|_, cx| cx.tween(figure, Tween::position(from, 0.2).ease(Ease::OUT_QUAD)));
    }
}

pub async fn wince(s: S, piece: Piece, damage: i32) {
    let figure = node(s, piece.id);
    play(s, sounds::HIT);
    float(s, piece.cell, -damage, GOLD);
    let squash = Tween::scale(Vec2::ONE, 0.4).from(vec2(1.25, 0.75)).ease(Ease::OUT_ELASTIC);
    join(s.tween(figure, squash), s.tween(figure, Tween::tint(Color::WHITE, 0.4).from(RED))).await;
}

pub async fn dodge(s: S, piece: Piece) {
    play(s, sounds::MISS);
    float(s, piece.cell, text(s, asset!("en.ftl#miss")), CREAM);
    leap(s, node(s, piece.id), center(piece.cell), 50.0, 0.35).await;
}

pub async fn mend(s: S, cell: IVec2, hearts: i32) {
    play(s, sounds::HEAL);
    sparkle(s, center(cell), LIME);
    float(s, cell, format_args!("+{hearts}"), LIME);
    s.wait(0.5).await;
}

pub async fn appear(s: S, id: PieceId) {
    let (piece, figure) = (s.with(|game, _| game.duel.piece(id)), node(s, id));
    let is_hedge = piece.kind == Kind::Hedge;
    s.with(|_, cx| _ = cx.scene.node(figure).teleport(center(piece.cell)));
    play(s, if is_hedge { sounds::GROW } else { sounds::SUMMON });
    sparkle(s, center(piece.cell), if is_hedge { LIME } else { TEAMS[piece.owner].color });
    s.tween(figure, Tween::scale(Vec2::ONE, 0.3).from(Vec2::ZERO).ease(Ease::OUT_BACK)).await;
}

pub async fn vanish(s: S, piece: PieceId) {
    let figure = node(s, piece);
    play(s, sounds::POOF);
    sparkle(s, s.with(|_, cx| cx.scene.peek(figure).position()), MIST);
    s.tween(figure, Tween::scale(Vec2::ZERO, 0.25).ease(Ease::IN_BACK)).await;
}

pub async fn raise_wand(s: S, caster: Piece, at: IVec2) {
    play(s, sounds::CAST);
    sparkle(s, center(caster.cell), GOLD);
    let stretch = Tween::scale(vec2(0.9, 1.15), 0.18).ease(Ease::OUT_QUAD).ping_pong();
    s.tween(face(s, caster.id, at), stretch).await;
}

pub async fn fizzle(s: S, cell: IVec2) {
    play(s, sounds::FIZZLE);
    float(s, cell, text(s, asset!("en.ftl#fizzle")).arg("luck", LUCK_PER_FIZZLE), MIST);
    s.wait(0.9).await;
}

pub async fn send_spell(s: S, spell: Spell, from: IVec2, at: IVec2) {
    let (picture, from, to) = (looks::of_spell(spell).picture, center(from), center(at));
    match spell {
        Spell::Hopscotch => {}
        Spell::Moonfall => {
            throw(s, icon(picture, to - vec2(CELL, 9.0 * CELL), 3.0), to, 200.0, 0.7).await;
            s.with(|_, cx| cx.shake(14.0, 0.5));
            play(s, sounds::ZAP);
            sparkle(s, to, CREAM);
        }
        Spell::Dart => {
            play(s, sounds::ZAP);
            // Its picture flies up and to the right.
            let angle = math::atan2(to.y - from.y, to.x - from.x) + TAU / 8.0;
            throw(s, icon(picture, from, 0.8).rotation(angle), to, 0.0, 0.3).await;
        }
        _ => throw(s, icon(looks::SPARK, from, 1.6).tint(GOLD), to, 70.0, 0.3).await,
    }
}

pub async fn flare(s: S, cells: &[IVec2]) {
    play(s, sounds::FIRE);
    cells.iter().for_each(|&cell| sparkle(s, center(cell), FOXFIRE));
    s.wait(0.5).await;
}

fn play(s: S, sound: Sound) {
    s.with(|_, cx| cx.audio.play(sound));
}

fn text(s: S, message: Message) -> Phrase<'static> {
    s.with(|_, cx| cx.language.text(message))
}

fn node(s: S, piece: PieceId) -> NodeId {
    s.with(|game, _| game.stage.node(piece))
}

/// Turns a figure towards a cell, and gives its node.
fn face(s: S, piece: PieceId, cell: IVec2) -> NodeId {
    let id = node(s, piece);
    s.with(|_, cx| {
        let mut node = cx.scene.node(id);
        let way = center(cell).x - node.position().x;
        if let Some(figure) = node.drawable_mut::<Figure>().filter(|_| way.abs() > 1.0) {
            figure.facing = way.signum();
        }
    });
    id
}

/// Moves a node along an arc.
async fn leap(s: S, node: NodeId, to: Vec2, height: f32, seconds: f32) {
    let from = s.with(|_, cx| cx.scene.peek(node).position());
    s.over(seconds, Ease::LINEAR, |_, cx, share| {
        let lift = 4.0 * height * share * (1.0 - share);
        cx.scene.node(node).set_position(from.lerp(to, share) - vec2(0.0, lift));
    })
    .await;
}

async fn throw(s: S, missile: Sprite, to: Vec2, height: f32, seconds: f32) {
    let node = s.with(|game, cx| cx.scene.add(missile.layer(game.stage.effects)));
    leap(s, node, to, height, seconds).await;
    s.with(|_, cx| cx.scene.remove(node));
}

/// Adds a node that plays a tween and then goes, while the rules carry on.
fn briefly<P: kineo::script::tween::Property>(s: S, node: Node<impl Spawn>, tween: Tween<P>) -> NodeId {
    s.with(|game, cx| {
        let node = cx.scene.add(node.layer(game.stage.effects));
        cx.scripts.start_on(node, async move |s: S| {
            s.tween(node, tween).await;
            s.with(|_, cx| cx.scene.remove(node));
        });
        node
    })
}

fn sparkle(s: S, middle: Vec2, color: Color) {
    for ray in 0..8 {
        let spark = icon(looks::SPARK, middle, 1.2).tint(color);
        let spark = briefly(s, spark, Tween::scale(Vec2::ZERO, 0.5).ease(Ease::IN_QUAD));
        let to = middle + math::rotation(TAU * ray as f32 / 8.0) * vec2(70.0 + 30.0 * (ray % 2) as f32, 0.0);
        s.with(|_, cx| cx.tween(spark, Tween::position(to, 0.5).ease(Ease::OUT_CUBIC)));
    }
}

/// Words that rise from a cell.
fn float(s: S, cell: IVec2, words: impl Display, color: Color) {
    let words =
        Text::new(words, TEXT.size(60.0).color(color).outline(6.0, INK).line_spacing(0.85).centered());
    let from = s.with(|game, cx| {
        // Kept on the lawn, as a phone shows nothing beside it.
        let margin = words.layout(&cx.assets).size() / 2.0 + vec2(0.0, 20.0);
        (center(cell) - vec2(0.0, 30.0)).max(margin).min(game.duel.size as f32 * CELL - margin)
    });
    let node = briefly(s, Node::new(words).position(from), Tween::opacity(0.0, 1.2).ease(Ease::IN_QUINT));
    s.with(|_, cx| cx.tween(node, Tween::position(from - vec2(0.0, 50.0), 1.2).ease(Ease::OUT_CUBIC)));
}

/// Words across the middle of the lawn.
async fn banner(s: S, words: impl Display, color: Color, seconds: f32) {
    let side = s.with(|game, _| game.duel.size as f32 * CELL);
    let words =
        Text::new(words, TEXT.size(side / 11.0).color(color).outline(10.0, INK).wrap(side).centered());
    let place = Vec2::splat(side / 2.0);
    let node = briefly(s, Node::new(words).position(place), Tween::opacity(0.0, 0.25).delay(seconds + 0.2));
    s.tween(node, Tween::position(place, 0.2).from(place + vec2(0.0, 60.0)).ease(Ease::OUT_BACK)).await;
    s.wait(seconds).await;
}
