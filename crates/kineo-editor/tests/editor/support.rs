//! A game's folder to edit maps in.

use kineo_core::math::{Vec2, uvec2, vec2};
use kineo_core::tilemap::Tile;
use kineo_editor::model::{Element, Format, Key, Map, NewMap};
use kineo_editor::session::{Pointer, Session};
use std::fs;
use std::path::{Path, PathBuf};

pub const ODD_XML: &str = include_str!("files/odd.tmx");
pub const ODD_JSON: &str = include_str!("files/odd.tmj");
/// Of tiles 1 to 4.
pub const COLOURS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];
const TILESET: &str =
    r#"<tileset name="colours" tilewidth="16" tileheight="16"><image source="colours.png"/></tileset>"#;

pub struct Folder(tempfile::TempDir);

impl Folder {
    /// Has `assets/colours.png` and `assets/colours.tsx`.
    pub fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        fs::create_dir(folder.path("")).unwrap();
        folder.write("../Cargo.toml", "");
        folder.write("colours.tsx", TILESET);
        folder.write_tiles(COLOURS);
        folder
    }

    pub fn write_tiles(&self, colours: [[u8; 4]; 4]) {
        let mut encoder = png::Encoder::new(fs::File::create(self.path("colours.png")).unwrap(), 64, 16);
        encoder.set_color(png::ColorType::Rgba);
        let pixels: Vec<u8> = (0..64 * 16).flat_map(|pixel| colours[pixel % 64 / 16]).collect();
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("assets").join(name)
    }

    pub fn recovery(&self) -> PathBuf {
        self.0.path().join("recovery")
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Saves an empty map of 16 by 12 cells with the tileset.
    pub fn new_map(&self, name: &str, orientation: &'static str) -> PathBuf {
        let new = NewMap { orientation, size: [16, 12], ..NewMap::default() };
        let mut map = Map::new(Format::of(Path::new(name)).unwrap(), &new).unwrap();
        map.add_tileset("colours.tsx", 1);
        self.write(name, map.text())
    }
}

pub fn parse(text: &str) -> Map {
    Map::parse(Path::new("map"), text.into()).unwrap()
}

/// The layer or the object of this name.
#[track_caller]
pub fn named<'a>(map: &'a Map, name: &str) -> &'a Element {
    let mut all = map.layers().into_iter().flat_map(|row| row.layer.all("object").chain([row.layer]));
    all.find(|element| element.name() == name).unwrap()
}

#[track_caller]
pub fn key(map: &Map, name: &str) -> Key {
    named(map, name).key()
}

/// The cells of a layer that hold a tile, in order.
pub fn tiles(layer: &Element) -> Vec<([i32; 2], Tile)> {
    let mut tiles: Vec<_> = layer.cells().unwrap().iter().collect();
    tiles.sort_by_key(|&([x, y], _)| (y, x));
    tiles
}

pub fn at(x: f32, y: f32) -> Pointer {
    Pointer { at: vec2(x, y), scale: 0.25, ..Pointer::default() }
}

pub fn drag(session: &mut Session, from: Pointer, to: Pointer) {
    session.press(from, true);
    session.drag(to);
    session.release(to);
}

pub fn click(session: &mut Session, pointer: Pointer) {
    drag(session, pointer, pointer);
}

/// The 256 by 256 pixels that the engine draws round a point.
pub fn picture(stage: &mut kineo_editor::stage::Stage, center: Vec2) -> Vec<[u8; 4]> {
    stage.look(uvec2(256, 256), center, 1.0);
    stage.draw();
    stage.picture().rows().flatten().map(|pixel| pixel.to_le_bytes()).collect()
}

pub fn pixel(session: &mut Session, x: usize, y: usize) -> [u8; 4] {
    picture(&mut session.stage, Vec2::splat(128.0))[y * 256 + x]
}
