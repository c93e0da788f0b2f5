//! Bitmap and outline fonts.

pub(super) mod bitmap;
mod descriptor;
mod kerning;
pub(super) mod outline;
