//! Kineo, a browser-first 2D game engine.
//!
//! Implement [`Game`] and give it to [`run`]. The same `main` opens a window natively and fills the
//! page in a browser. [`Harness`] steps a game in tests, with no window and no GPU.

pub mod audio;
pub mod controls;
#[cfg(feature = "dev")]
mod dev;
mod engine;
#[cfg(not(target_arch = "wasm32"))]
mod harness;
pub mod language;
mod log;
#[cfg(not(target_arch = "wasm32"))]
mod native;
pub mod replay;
mod resolution;
pub mod saves;
pub mod script;
mod services;
pub mod ui;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
use native as host;
#[cfg(target_arch = "wasm32")]
use web as host;

pub use engine::{Context, Engine, Game};
#[cfg(not(target_arch = "wasm32"))]
pub use harness::{Harness, Screenshot};
pub use kineo_core::*;
pub use kineo_fx::{geometry, light, material, particles, render};
pub use kineo_pack::handle::*;
pub use kineo_pack::{font, sheet, sound};
pub use kineo_sim::{ShuffleBag, collision, path};
pub use kineo_text as text;
#[doc(hidden)]
pub use log::log_line;

/// The names that most games use.
pub mod prelude {
    pub use crate::ShuffleBag;
    pub use crate::assets::{Assets, Loading, Texture};
    pub use crate::audio::prelude::*;
    pub use crate::collision::{Body, BodyId, Shape, World};
    pub use crate::controls::prelude::*;
    pub use crate::input::{Key, MouseButton};
    pub use crate::language::{Language, Phrase};
    pub use crate::math::{self, Affine2, IVec2, Rect, UVec2, Vec2, ivec2, uvec2, vec2};
    pub use crate::replay::prelude::*;
    pub use crate::saves::prelude::*;
    pub use crate::scene::{
        Animation, Camera, CameraId, Drawable, Flip, Layer, LayerId, Node, NodeId, NodeMut, NodeRef, Repeat,
        Scene, Spawn, Sprite,
    };
    pub use crate::script::prelude::*;
    pub use crate::tilemap::{Grid, Tile, TileLayer, TileMap};
    pub use crate::ui::prelude::*;
    pub use crate::{Color, Config, Context, Filter, Game, Graphics, Image, Painter, Rng, Scaling, Sheet};
    pub use crate::{Data, Font, Group, Map, Message, RawFile, Sound, Tileset, Translations};
    pub use kineo_fx::prelude::*;
    pub use kineo_text::prelude::*;
}

/// Defines `asset!`, `group!` and `ASSETS` from what the game's build script baked.
#[macro_export]
macro_rules! assets {
    () => {
        include!(concat!(env!("OUT_DIR"), "/kineo_assets.rs"));
    };
}

/// A game's baked files: the `ASSETS` that [`assets!`] defines.
#[derive(Clone, Copy)]
pub struct Bundle {
    /// Empty in a browser, where the page fetches them.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    files: &'static [&'static [u8]],
}

impl Bundle {
    #[doc(hidden)]
    pub const fn new(files: &'static [&'static [u8]]) -> Bundle {
        Bundle { files }
    }
}

/// Plays a game until its window or page closes. Make this the last thing that `main` does: in a
/// browser it returns at once, and the game goes on.
#[cfg(any(target_arch = "wasm32", feature = "window"))]
pub fn run<G: Game>(config: Config, assets: Bundle) {
    #[cfg(not(target_arch = "wasm32"))]
    replay::verify_if_asked::<G>(config, assets);
    #[cfg(all(feature = "dev", not(target_arch = "wasm32")))]
    dev::link::BUILT_FILES.get_or_init(|| assets.files);
    host::run::<G>(config.with_devices(), assets);
}

/// An option that the game was started with: `?name=value` in a browser, `--name=value` natively.
pub fn launch_option(name: &str) -> Option<String> {
    outside::value(("option", name), host::launch_option(name))
}
