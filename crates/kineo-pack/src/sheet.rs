//! Frames and animations, the same whichever tool made them.

use crate::Image;
use serde::{Deserialize, Serialize};

/// The frames of a sheet and the animations that it names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SheetData {
    /// Every frame, in playing order.
    pub frames: Vec<SheetFrame>,
    /// How `frames` plays as a whole.
    pub playback: Playback,
    /// Named animations.
    pub clips: Vec<Clip>,
}

/// One picture of a sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SheetFrame {
    /// Its name in the atlas; empty in formats that only number their frames.
    pub name: String,
    /// The picture, upright and with its untrimmed size.
    pub image: Image,
    /// How long it shows: 100 in formats that don't say.
    pub milliseconds: u32,
}

/// A named animation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// The tag or animation name.
    pub name: String,
    /// Positions in [`SheetData::frames`].
    pub frames: Vec<u32>,
    /// How it plays.
    pub playback: Playback,
}

/// The direction and repetition of an animation. The default loops forwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Playback {
    /// Starts from the last frame.
    pub reverse: bool,
    /// Turns round at each end.
    pub ping_pong: bool,
    /// Passes from one end to the other before it stops; 0 never stops.
    pub passes: u32,
}

impl SheetData {
    /// The frame called `name`. Costs one step per frame.
    pub fn frame(&self, name: &str) -> Option<Image> {
        self.frames.iter().find(|frame| frame.name == name).map(|frame| frame.image)
    }

    /// The animation called `name`.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.iter().find(|clip| clip.name == name)
    }
}
