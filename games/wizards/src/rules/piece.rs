//! What stands on the lawn.

use kineo::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Wizard,
    Goose,
    Quillhog,
    Moth,
    Puffcap,
    Badger,
    Snail,
    Hare,
    Owl,
    Drake,
    Hedge,
}

#[derive(Clone, Copy)]
pub struct Stats {
    pub hearts: i32,
    pub steps: i32,
    pub damage: i32,
    /// 1 reaches only the four cells beside it.
    pub range: i32,
    /// Taken from the odds of an attack on it.
    pub dodge: i32,
    pub flies: bool,
    pub is_mount: bool,
}

impl Kind {
    pub const fn stats(self) -> Stats {
        let usual =
            Stats { hearts: 2, steps: 2, damage: 1, range: 1, dodge: 0, flies: false, is_mount: false };
        let mount = Stats { is_mount: true, ..usual };
        match self {
            Kind::Wizard => Stats { hearts: 8, dodge: 10, ..usual },
            Kind::Goose => Stats { hearts: 3, steps: 4, ..usual },
            Kind::Quillhog => Stats { range: 3, ..usual },
            Kind::Moth => Stats { hearts: 1, steps: 5, dodge: 40, flies: true, ..usual },
            Kind::Puffcap => Stats { hearts: 3, steps: 0, range: 5, ..usual },
            Kind::Badger => Stats { hearts: 4, steps: 3, damage: 2, ..usual },
            Kind::Snail => Stats { hearts: 5, ..mount },
            Kind::Hare => Stats { steps: 5, dodge: 20, ..mount },
            Kind::Owl => Stats { hearts: 3, steps: 4, damage: 2, flies: true, ..mount },
            Kind::Drake => Stats { hearts: 5, steps: 3, damage: 2, range: 3, ..usual },
            Kind::Hedge => Stats { steps: 0, damage: 0, range: 0, ..usual },
        }
    }
}

/// What a piece has left of its turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Energy {
    /// It came in this turn, and acts from the next.
    Asleep,
    Fresh,
    /// It can still attack from where it stands.
    Moved,
    Spent,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PieceId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub id: PieceId,
    pub kind: Kind,
    /// The number of its wizard.
    pub owner: usize,
    pub cell: IVec2,
    pub hearts: i32,
    /// The hearts of the wizard on its back, who has no piece meanwhile and cannot be hurt.
    pub rider: Option<i32>,
    pub energy: Energy,
}

impl Piece {
    pub const fn stats(self) -> Stats {
        self.kind.stats()
    }

    /// Whether it is a wizard, or carries one.
    pub fn is_caster(self) -> bool {
        self.kind == Kind::Wizard || self.rider.is_some()
    }

    /// A hedge serves nobody, and is nobody's rival.
    pub fn serves(self, wizard: usize) -> bool {
        self.kind != Kind::Hedge && self.owner == wizard
    }

    pub fn is_rival_of(self, wizard: usize) -> bool {
        self.kind != Kind::Hedge && self.owner != wizard
    }

    pub fn can_ride(self, mount: Piece) -> bool {
        self.kind == Kind::Wizard && mount.serves(self.owner) && mount.stats().is_mount
    }
}
