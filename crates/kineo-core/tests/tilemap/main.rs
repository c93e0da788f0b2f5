//! Maps, from the saved file to the picture and the game.

mod game;
mod pictures;

use kineo_bake::Asset;
use kineo_bake::importer::Picture;
use kineo_core::assets::{Assets, Delivery, Request};
use kineo_core::frame::{Texels, premultiply};
use kineo_core::math::Vec2;
use kineo_core::scene::{NodeId, NodeMut, Scene};
use kineo_core::tilemap::TileMap;
use kineo_core::{Color, Config, Preview};
use std::path::{Path, PathBuf};

const VIEW: u32 = 128;

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tilemap/files").join(name)
}

fn picture(name: &str) -> Picture {
    Picture::decode(&std::fs::read(file(name)).unwrap()).unwrap()
}

/// A game that has one asset, and has added it if it is a map.
struct Stage {
    preview: Preview,
    renderer: kineo_soft::Renderer,
    asset: Asset,
    root: NodeId,
}

impl Stage {
    fn new(literal: &str) -> Stage {
        let (name, selector) =
            literal.split_once('#').map_or((literal, None), |(name, part)| (name, Some(part)));
        let baked = kineo_bake::bake_file(file(name), selector).unwrap();
        let assets = Assets::open(&baked.files[0]).unwrap();
        while let Some(request) = assets.next_request() {
            let (Request::Bytes(number) | Request::Page(number) | Request::Release(number)) = request;
            let bytes = baked.files[number as usize].clone();
            let texels =
                |page: Picture| page.pixels.into_iter().map(u32::from_le_bytes).map(premultiply).collect();
            let page = Picture::decode(&bytes).map(|page| Delivery::Page(Texels::Memory(texels(page))));
            assert!(assets.deliver(number, page.unwrap_or(Delivery::Bytes(bytes))));
        }
        let config = Config::new("", VIEW, VIEW).background(Color::TRANSPARENT);
        let mut preview = Preview::new(&config, assets);
        let root = match baked.asset {
            Asset::Map(map) => preview.scene.add(TileMap::new(map)),
            _ => preview.scene.add(()),
        };
        Stage { preview, renderer: kineo_soft::Renderer::default(), asset: baked.asset, root }
    }

    fn scene(&mut self) -> &mut Scene {
        &mut self.preview.scene
    }

    fn node(&mut self, name: &str) -> NodeMut<'_> {
        let id = self.preview.scene.peek(self.root).find(name).unwrap();
        self.scene().node(id)
    }

    fn scroll_to(&mut self, corner: Vec2) {
        self.scene().camera.teleport(corner + VIEW as f32 / 2.0);
    }

    /// Draws a frame, and tells whether anything had changed.
    fn draw(&mut self) -> bool {
        self.preview.frame(false, |frame| self.renderer.draw(frame)).is_some()
    }

    fn pixel(&mut self, x: usize, y: usize) -> [u8; 4] {
        self.draw();
        self.renderer.pixels()[y * self.renderer.stride() + x].to_le_bytes()
    }
}

/// A colour from the face of each tile of `square.png`, 10 pixels in from its top left corner.
fn face(tile: usize) -> [u8; 4] {
    picture("square.png").pixels[10 * 64 + tile * 32 + 10]
}
