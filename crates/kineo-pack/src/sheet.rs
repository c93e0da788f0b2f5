//! Frames and animations, the same whichever tool made them.

use crate::Image;
use serde::{Deserialize, Serialize};

/// How long a frame shows in formats that don't say.
pub const DEFAULT_MILLISECONDS: u32 = 100;

/// The frames of a sheet and the animations that it names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SheetData {
    /// Every frame, in playing order.
    pub frames: Vec<SheetFrame>,
    /// How `frames` plays as a whole.
    pub playback: Playback,
    /// Named animations.
    pub clips: Vec<Clip>,
    /// Where the sheet's [`Slice`]s are, if it has any: a row of `Index::blobs`.
    pub slices: Option<u32>,
}

/// A named rectangle on a sheet's frames, such as a hit box or a panel that stretches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    /// Its name in Aseprite, or the name of an atlas frame that has nine-slice borders.
    pub name: String,
    /// The text of its user data.
    pub data: String,
    /// Its shapes, in frame order. Each holds until the next.
    pub keys: Vec<SliceKey>,
}

/// The shape of a slice from one frame on. Rectangles are left, top, width and height, in texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SliceKey {
    /// A position in [`SheetData::frames`].
    pub frame: u32,
    /// From the untrimmed frame's top left corner. Empty where the slice is hidden.
    pub bounds: [i32; 4],
    /// The middle of a nine-slice, from the corner of `bounds`.
    pub center: Option<[i32; 4]>,
    /// From the corner of `bounds`.
    pub pivot: Option<[i32; 2]>,
}

impl Slice {
    /// Its shape in frame number `frame`, unless it is hidden there.
    pub fn at(&self, frame: u32) -> Option<&SliceKey> {
        self.keys.iter().rfind(|key| key.frame <= frame).filter(|key| key.bounds[2] > 0 && key.bounds[3] > 0)
    }
}

/// One picture of a sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SheetFrame {
    /// Its name in the atlas; empty in formats that only number their frames.
    pub name: String,
    /// The picture, upright and with its untrimmed size.
    pub image: Image,
    /// How long it shows.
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
