use crate::Color;
use crate::math::{UVec2, uvec2};

/// How texels are sampled when an image is scaled or turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// Hard-edged texels, for pixel art.
    Nearest,
    /// Blends neighbouring texels.
    Linear,
}

/// How the game's view is fitted to the window or page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scaling {
    /// As large as fits, with black bars.
    Letterbox,
    /// The largest whole multiple that fits, with black bars. A smaller window gets a letterbox.
    Integer,
    /// As large as fits, and the view grows along one axis to leave no bars.
    Fill,
}

/// What a game fixes before it starts.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The title of the window or tab.
    pub title: &'static str,
    /// The view in logical pixels.
    pub size: UVec2,
    /// How the view is fitted to the window.
    pub scaling: Scaling,
    /// The filter of every node that names none.
    pub filter: Filter,
    /// The first value of [`Scene::background`](crate::scene::Scene::background).
    pub background: Color,
    /// Ticks a second, or `None` for one tick per displayed frame.
    pub tick_rate: Option<u32>,
    /// The seed of `Context::rng`.
    pub seed: u64,
    /// What the game's saves are filed under. Empty until [set](Self::id).
    pub id: &'static str,
    #[cfg(not(target_arch = "wasm32"))]
    devices: bool,
}

impl Config {
    /// A letterboxed view of `width` by `height` logical pixels, at 60 ticks a second.
    ///
    /// A view whose shorter side is at most 360 is taken for pixel art and gets
    /// [`Filter::Nearest`]; a larger one gets [`Filter::Linear`].
    #[track_caller]
    pub const fn new(title: &'static str, width: u32, height: u32) -> Config {
        assert!(width > 0 && height > 0, "the view needs a width and a height");
        Config {
            title,
            size: uvec2(width, height),
            scaling: Scaling::Letterbox,
            filter: if width <= 360 || height <= 360 { Filter::Nearest } else { Filter::Linear },
            background: Color::hex(0x14_1824),
            tick_rate: Some(60),
            seed: 0,
            id: "",
            #[cfg(not(target_arch = "wasm32"))]
            devices: false,
        }
    }

    /// Sets how the view is fitted to the window.
    pub const fn scaling(self, scaling: Scaling) -> Config {
        Config { scaling, ..self }
    }

    /// Sets the filter of every node that names none.
    pub const fn filter(self, filter: Filter) -> Config {
        Config { filter, ..self }
    }

    /// Sets the colour behind everything.
    pub const fn background(self, background: Color) -> Config {
        Config { background, ..self }
    }

    /// Sets the number of fixed ticks in a second.
    #[track_caller]
    pub const fn tick_rate(self, per_second: u32) -> Config {
        assert!(per_second > 0, "the tick rate must be at least 1");
        Config { tick_rate: Some(per_second), ..self }
    }

    /// Runs one tick per displayed frame, with a varying `dt` and no interpolation.
    pub const fn tick_per_frame(self) -> Config {
        Config { tick_rate: None, ..self }
    }

    /// Sets the seed of the game's random numbers.
    pub const fn seed(self, seed: u64) -> Config {
        Config { seed, ..self }
    }

    /// Sets what the game's saves are filed under, such as `"studio.game"`. It must never change,
    /// and must differ from every other game's, as web hosts put many games on one origin.
    ///
    /// # Panics
    /// Unless it is 1 to 64 of `a` to `z`, `0` to `9`, `-`, `_` and inner dots.
    #[track_caller]
    pub const fn id(self, id: &'static str) -> Config {
        let mut rest = id.as_bytes();
        while let [b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b'.', after @ ..] = rest {
            rest = after;
        }
        assert!(
            rest.is_empty() && id.len() <= 64 && !matches!(id.as_bytes(), [] | [b'.', ..] | [.., b'.']),
            "a game's id is 1 to 64 of a-z, 0-9, -, _ and inner dots"
        );
        Config { id, ..self }
    }

    /// For hosts: lets the game reach the player's speakers and data folder.
    #[doc(hidden)]
    pub const fn with_devices(self) -> Config {
        Config {
            #[cfg(not(target_arch = "wasm32"))]
            devices: true,
            ..self
        }
    }

    /// For hosts: false in a test, where sound and saves stay in memory.
    #[doc(hidden)]
    pub const fn uses_devices(&self) -> bool {
        cfg_select! {
            target_arch = "wasm32" => true,
            _ => self.devices,
        }
    }
}
