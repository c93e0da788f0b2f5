//! A scene with one baked asset, and taking its picture.

use anyhow::{Result, ensure};
use kineo_bake::importer::Picture;
use kineo_core::math::{Rect, uvec2};
use kineo_core::scene::{NodeId, Scene, Spawn};
use kineo_core::{Color, Config, Filter, Preview};
use kineo_pack::{Image, Index};
use std::io::Write;

pub(super) const LIMITS: &str = "the limits are 65,536 pixels a side and 8192x8192 in all";
/// The picture is drawn in squares of this side, so that no view holds too many tiles.
const SQUARE: u32 = 256;

pub(super) struct Canvas {
    preview: Preview,
    index: Index,
    /// The parent of all that is drawn.
    root: NodeId,
}

/// The largest of 1, 1/2, 1/4 and so on at which `region` is within the [`LIMITS`].
pub(super) fn zoom_to_fit(region: Rect) -> f32 {
    let fits = |zoom: &f32| {
        let size = region.size() * *zoom;
        size.max_element() <= 65_536.0 && size.element_product() <= 8192.0 * 8192.0
    };
    std::iter::successors(Some(1.0), |zoom| Some(zoom / 2.0)).take(128).find(fits).unwrap_or(0.0)
}

impl Canvas {
    pub fn new(files: &[Vec<u8>]) -> Result<Canvas> {
        let assets = Preview::load(files, |page| Picture::decode(page).ok().map(|page| page.pixels))?;
        let config = Config::new("", SQUARE, SQUARE).filter(Filter::Nearest).background(Color::TRANSPARENT);
        let mut preview = Preview::new(&config, assets);
        let root = preview.scene.add(());
        Ok(Canvas { preview, index: Index::read(&files[0])?.0, root })
    }

    pub fn scene(&mut self) -> &mut Scene {
        &mut self.preview.scene
    }

    pub fn add(&mut self, node: impl Spawn) -> NodeId {
        self.preview.scene.node(self.root).add_child(node)
    }

    /// The scale that shows `image` with a pixel to each texel.
    pub fn density(&self, image: Image) -> f32 {
        self.index.images[image.0 as usize].density
    }

    /// Lets animations play.
    pub fn wait(&mut self, milliseconds: u32) {
        for start in (0..milliseconds).step_by(1000) {
            self.preview.tick((milliseconds - start).min(1000) as f32 / 1000.0);
        }
    }

    /// A PNG file of `region` when the game's clock shows `elapsed`.
    pub fn photograph(&mut self, region: Rect, zoom: f32, elapsed: f64) -> Result<Vec<u8>> {
        ensure!(zoom > 0.0 && region.min.is_finite(), "the picture has no finite size");
        let size = (region.size() * zoom).ceil().as_uvec2();
        self.preview.elapsed = elapsed;
        // The camera stays where it is, since parallax depends on it, and the scene moves past.
        let center = region.center().round();
        self.scene().camera.teleport(center);
        self.scene().camera.zoom = zoom;

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        let mut renderer = kineo_soft::Renderer::default();
        for top in (0..size.y).step_by(SQUARE as usize) {
            let mut rows = vec![Vec::new(); SQUARE.min(size.y - top) as usize];
            for left in (0..size.x).step_by(SQUARE as usize) {
                let middle = region.min + (uvec2(left, top) + SQUARE / 2).as_vec2() / zoom;
                self.preview.scene.node(self.root).teleport(center - middle);
                self.preview.frame(true, |frame| renderer.draw(frame));
                let width = SQUARE.min(size.x - left) as usize;
                for (row, drawn) in rows.iter_mut().zip(renderer.to_rgba().chunks(SQUARE as usize * 4)) {
                    row.extend_from_slice(&drawn[..width * 4]);
                }
            }
            rows.iter().try_for_each(|row| stream.write_all(row))?;
        }
        stream.finish()?;
        writer.finish()?;
        Ok(file)
    }
}
