//! The picture and the words for each thing in the rules.

use crate::rules::{Kind, MAX_WIZARDS, Seat, Spell};
use kineo::prelude::*;

#[derive(Clone, Copy)]
pub struct Team {
    pub name: &'static str,
    pub color: Color,
    pub wizard: Image,
    /// What the wizard's creatures wear. Its emblem tells teams apart without their colours.
    pub hat: Image,
}

const fn team(number: usize, name: &'static str, color: u32) -> Team {
    let wizard = asset!("wizards/*.png", group = "garden")[number].1;
    Team { name, color: Color::hex(color), wizard, hat: asset!("hats/*.png", group = "garden")[number].1 }
}

pub const TEAMS: [Team; MAX_WIZARDS] = [
    team(0, "Poppy", 0xf0_566a),
    team(1, "Orion", 0x4a_9cf5),
    team(2, "Tansy", 0xff_c83d),
    team(3, "Viola", 0xa8_74f5),
    team(4, "Fern", 0xa6_e04f),
    team(5, "Ember", 0xff_8a35),
    team(6, "Luna", 0xee_f0ff),
    team(7, "Basil", 0x45_dcc8),
];

pub const HEART: Image = asset!("icons/heart.png", group = "garden");
pub const STEPS: Image = asset!("icons/steps.png", group = "garden");
pub const WINGS: Image = asset!("icons/wings.png", group = "garden");
pub const DAMAGE: Image = asset!("icons/damage.png", group = "garden");
pub const RANGE: Image = asset!("icons/range.png", group = "garden");
pub const SPARK: Image = asset!("icons/spark.png", group = "garden");
pub const DOT: Image = asset!("icons/dot.png", group = "garden");
pub const ASLEEP: Image = asset!("icons/asleep.png", group = "garden");
pub const CORNERS: Image = asset!("icons/corners.png", group = "garden");

#[derive(Clone, Copy)]
pub struct Look {
    pub picture: Image,
    pub name: Message,
    pub about: Message,
}

pub const STONE: Look = Look {
    picture: asset!("garden/stone.png", group = "garden"),
    name: asset!("en.ftl#stone"),
    about: asset!("en.ftl#stone.about"),
};

pub const FOXFIRE: Look = Look {
    picture: asset!("garden/foxfire.png", group = "garden"),
    name: asset!("en.ftl#foxfire"),
    about: asset!("en.ftl#foxfire.about"),
};

pub fn of_kind(kind: Kind, owner: usize) -> Look {
    match kind {
        Kind::Wizard => Look {
            picture: TEAMS[owner].wizard,
            name: asset!("en.ftl#wizard"),
            about: asset!("en.ftl#wizard.about"),
        },
        Kind::Goose => Look {
            picture: asset!("creatures/goose.png", group = "garden"),
            name: asset!("en.ftl#goose"),
            about: asset!("en.ftl#goose.about"),
        },
        Kind::Quillhog => Look {
            picture: asset!("creatures/quillhog.png", group = "garden"),
            name: asset!("en.ftl#quillhog"),
            about: asset!("en.ftl#quillhog.about"),
        },
        Kind::Moth => Look {
            picture: asset!("creatures/moth.png", group = "garden"),
            name: asset!("en.ftl#moth"),
            about: asset!("en.ftl#moth.about"),
        },
        Kind::Puffcap => Look {
            picture: asset!("creatures/puffcap.png", group = "garden"),
            name: asset!("en.ftl#puffcap"),
            about: asset!("en.ftl#puffcap.about"),
        },
        Kind::Badger => Look {
            picture: asset!("creatures/badger.png", group = "garden"),
            name: asset!("en.ftl#badger"),
            about: asset!("en.ftl#badger.about"),
        },
        Kind::Snail => Look {
            picture: asset!("creatures/snail.png", group = "garden"),
            name: asset!("en.ftl#snail"),
            about: asset!("en.ftl#snail.about"),
        },
        Kind::Hare => Look {
            picture: asset!("creatures/hare.png", group = "garden"),
            name: asset!("en.ftl#hare"),
            about: asset!("en.ftl#hare.about"),
        },
        Kind::Owl => Look {
            picture: asset!("creatures/owl.png", group = "garden"),
            name: asset!("en.ftl#owl"),
            about: asset!("en.ftl#owl.about"),
        },
        Kind::Drake => Look {
            picture: asset!("creatures/drake.png", group = "garden"),
            name: asset!("en.ftl#drake"),
            about: asset!("en.ftl#drake.about"),
        },
        Kind::Hedge => Look {
            picture: asset!("garden/hedge.png", group = "garden"),
            name: asset!("en.ftl#hedge"),
            about: asset!("en.ftl#hedge.about"),
        },
    }
}

pub fn of_spell(spell: Spell) -> Look {
    match spell {
        Spell::Summon(kind) => of_kind(kind, 0),
        Spell::Hedge => Look { about: asset!("en.ftl#hedge.spell"), ..of_kind(Kind::Hedge, 0) },
        Spell::Foxfire => FOXFIRE,
        Spell::Dart => Look {
            picture: asset!("spells/dart.png", group = "garden"),
            name: asset!("en.ftl#dart"),
            about: asset!("en.ftl#dart.about"),
        },
        Spell::Cocoa => Look {
            picture: asset!("spells/cocoa.png", group = "garden"),
            name: asset!("en.ftl#cocoa"),
            about: asset!("en.ftl#cocoa.about"),
        },
        Spell::Hopscotch => Look {
            picture: asset!("spells/hopscotch.png", group = "garden"),
            name: asset!("en.ftl#hopscotch"),
            about: asset!("en.ftl#hopscotch.about"),
        },
        Spell::HatTrick => Look {
            picture: asset!("spells/hat-trick.png", group = "garden"),
            name: asset!("en.ftl#hat-trick"),
            about: asset!("en.ftl#hat-trick.about"),
        },
        Spell::Moonfall => Look {
            picture: asset!("spells/moonfall.png", group = "garden"),
            name: asset!("en.ftl#moonfall"),
            about: asset!("en.ftl#moonfall.about"),
        },
    }
}

pub fn seat(seat: Seat) -> Message {
    match seat {
        Seat::Person => asset!("en.ftl#seat.person"),
        Seat::Novice => asset!("en.ftl#seat.novice"),
        Seat::Master => asset!("en.ftl#seat.master"),
    }
}
