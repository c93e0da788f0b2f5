//! Small games for the tests.

use kineo::prelude::*;
use kineo::{Harness, Screenshot};
use kineo_bake::Asset;
use std::path::{Path, PathBuf};

pub fn file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub const CONFIG: Config = Config::new("", 200, 100).background(Color::BLACK);

/// An empty scene with one font.
pub fn scene_with(font: &Path, selector: Option<&str>) -> (Harness, Font) {
    let baked = kineo_bake::bake_file(font, selector).unwrap();
    let Asset::Font(font) = baked.asset else { panic!("not a font") };
    (Harness::from_files(CONFIG, baked.files, |_| ()), font)
}

/// A font whose glyphs are one em square: `█` is solid, the first 3,000 ideographs are crosses, and
/// `、。「」` are dots. It has no Latin letters.
pub fn squares() -> (Harness, TextStyle) {
    let (scene, font) = scene_with(&file("tests/files/squares.ttf"), Some("all"));
    (scene, TextStyle::new(font).size(10.0))
}

/// A bitmap font of one letter: `A` is a white dot, a texel in from the corner of a box of 3 by 3.
pub fn dot_font(folder: &Path) -> PathBuf {
    Screenshot { size: uvec2(1, 1), rgba: vec![255, 255, 255, 255] }.save(folder.join("dot.png")).unwrap();
    let font = "common lineHeight=3 base=3\npage id=0 file=dot.png\n\
        char id=65 x=0 y=0 width=1 height=1 xoffset=1 yoffset=1 xadvance=3\n";
    std::fs::write(folder.join("dot.fnt"), font).unwrap();
    folder.join("dot.fnt")
}

/// How many pixels have a red channel that `accept` allows.
pub fn count_red(picture: &Screenshot, accept: impl Fn(u8) -> bool) -> usize {
    picture.pixels().iter().filter(|pixel| accept(pixel[0])).count()
}
