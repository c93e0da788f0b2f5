//! The games that a new one can start from.

use clap::ValueEnum;

/// A small game with a passing test.
#[derive(Clone, Copy, ValueEnum)]
pub enum Starter {
    /// A dot that the arrow keys move
    Empty,
    /// A side view: running and jumping on slopes and platforms
    Platformer,
    /// A view from above: walls, pickups and a camera that follows
    TopDown,
}

/// Files in a folder of `starter`, each with its path in there.
macro_rules! files {
    ($folder:literal: $($path:literal),*) => {
        &[$(($path, include_bytes!(concat!("../../starter/", $folder, "/", $path)) as &[u8])),*]
    };
}

type Files = &'static [(&'static str, &'static [u8])];

const COMMON: Files = files!("common": "build.rs", "clippy.toml", "rustfmt.toml");
/// A package leaves out hidden files, so these have other names in it.
const HIDDEN: Files = &[
    (".github/workflows/pages.yml", include_bytes!("../../starter/common/pages.yml")),
    (".gitignore", b"/target/\n/dist/\n"),
];

impl Starter {
    /// The text of `src/main.rs`, in which `"{{title}}"` stands for the title.
    pub(super) fn main(self) -> &'static str {
        match self {
            Starter::Empty => include_str!("../../starter/empty/src/main.rs"),
            Starter::Platformer => include_str!("../../starter/platformer/src/main.rs"),
            Starter::TopDown => include_str!("../../starter/top-down/src/main.rs"),
        }
    }

    /// The files that are the same whatever the game is called.
    pub(super) fn fixed_files(self) -> Vec<(&'static str, &'static [u8])> {
        let assets: Files = match self {
            Starter::Empty => &[("assets/.gitkeep", b"")],
            Starter::Platformer => {
                files!("platformer": "assets/hero.png", "assets/hills.png", "assets/meadow.tmx",
                "assets/meadow.tsx", "assets/raft.png", "assets/sky.png", "assets/tiles.png")
            }
            Starter::TopDown => {
                files!("top-down": "assets/firefly.png", "assets/garden.png", "assets/garden.tmx",
                "assets/spark.png")
            }
        };
        [COMMON, HIDDEN, assets].concat()
    }
}
