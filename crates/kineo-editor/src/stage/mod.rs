//! The map as the engine draws it.
//!
//! The baker reads the map without its cells, which is quick, and the engine spawns the result as
//! it would in a game. Cells go straight into the layers, and only those that changed.

mod geometry;
mod sync;
mod watch;

pub use geometry::{Placed, Projection};
pub use watch::Watch;

use crate::model::{Key, Map};
use crate::palette::Palette;
use kineo_bake::importer::Text;
use kineo_bake::{Result, Workbench};
use kineo_core::assets::Assets;
use kineo_core::math::{Affine2, Rect, UVec2, Vec2};
use kineo_core::scene::NodeId;
use kineo_core::tilemap::{Grid, Layout, MapData, Tile, TileData, TileLayer, TilesetData};
use kineo_core::{Color, Config, Filter, Preview};
use kineo_soft::Renderer;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

const BACKDROP: Color = Color::hex(0x17_191e);

/// A scene that follows a map through its edits.
pub struct Stage {
    file: PathBuf,
    workbench: Workbench,
    preview: Preview,
    renderer: Renderer,
    /// Tells this scene's assets from those of any other.
    generation: u32,
    nodes: Option<Nodes>,
    shows_lights: bool,
    /// Whether the picture may be out of date.
    is_stale: bool,
    /// The game's own kinds of object.
    pub palette: Palette,
    /// The files that the picture and the palette were made from, but for the map's own.
    pub watch: Watch,
}

/// One version of the map, in the scene.
struct Nodes {
    map: Map,
    data: Rc<MapData>,
    root: NodeId,
    layers: HashMap<Key, NodeId>,
    objects: Vec<Placed>,
    /// Where each is in `objects`.
    rows: HashMap<Key, usize>,
    /// The map's own, without those that only its templates bring.
    tilesets: Vec<(u32, Rc<TilesetData>)>,
    /// A layer of the map's grid and tilesets.
    blank: TileLayer,
    has_unknown_tiles: bool,
    ghost: Option<Ghost>,
}

/// Tiles that show over a layer where the brush would put them.
struct Ghost {
    layer: Key,
    tiles: Vec<([i32; 2], Tile)>,
    node: NodeId,
}

fn next_generation() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn preview(assets: Assets) -> Preview {
    Preview::new(&Config::new("", 1, 1).filter(Filter::Nearest).background(BACKDROP), assets)
}

impl Stage {
    /// Bakes `map`, whose file is `file`, with its tilesets and the palette beside it.
    pub fn new(file: &Path, map: &Map, shows_lights: bool) -> Result<Stage> {
        let file = std::fs::canonicalize(file.parent().unwrap_or(file))
            .map_or_else(|_| file.to_owned(), |folder| folder.join(file.file_name().unwrap_or_default()));
        let mut workbench = Workbench::default();
        let palette = Palette::find(&file, &mut workbench);
        let mut stage = Stage {
            file,
            workbench,
            preview: preview(Assets::default()),
            renderer: Renderer::default(),
            generation: next_generation(),
            nodes: None,
            shows_lights,
            is_stale: true,
            palette,
            watch: Watch::default(),
        };
        stage.follow(map)?;
        Ok(stage)
    }

    fn bake(&mut self, map: &Map) -> Result<MapData> {
        let text = |content: String| Text::new(&self.file, content.into_bytes());
        self.workbench.map(&text(map.skeleton())?).map_err(|error| {
            // The lines of the skeleton are not those of the file, so the real text is blamed if it can be.
            let real = text(map.text()).and_then(|text| Workbench::default().map(&text));
            real.err().filter(|real| real.message() == error.message()).unwrap_or(error)
        })
    }

    fn nodes(&self) -> &Nodes {
        self.nodes.as_ref().expect("a stage shows a map from the start")
    }

    /// The shape of the map's cells.
    pub fn grid(&self) -> Grid {
        self.nodes().blank.grid()
    }

    /// Whether its cells are rectangles.
    pub fn is_upright(&self) -> bool {
        matches!(self.grid().layout, Layout::Orthogonal(_))
    }

    /// The rectangle round the map's cells.
    pub fn bounds(&self) -> Rect {
        let [left, top, right, bottom] = self.nodes().data.bounds;
        Rect::new(left, top, right - left, bottom - top)
    }

    /// The map's tilesets, each with the id of its first tile.
    pub fn tilesets(&self) -> &[(u32, Rc<TilesetData>)] {
        &self.nodes().tilesets
    }

    /// A tile of one of the map's tilesets.
    pub fn tile(&self, tile: Tile) -> Option<&TileData> {
        find_tile(self.tilesets(), tile)
    }

    /// Every object, from back to front.
    pub fn objects(&self) -> &[Placed] {
        &self.nodes().objects
    }

    /// One of the [`objects`](Stage::objects).
    pub fn object(&self, key: Key) -> Option<&Placed> {
        self.nodes().rows.get(&key).map(|&row| &self.objects()[row])
    }

    /// From a layer to the map, with its offsets and its parallax as the camera now sees them.
    pub fn to_map(&self, layer: Key) -> Affine2 {
        let node = self.nodes().layers.get(&layer);
        node.map_or(Affine2::IDENTITY, |&node| self.preview.scene.peek(node).world_transform())
    }

    /// The pages and images of the tilesets and the palette, and a number that changes with them.
    pub fn assets(&self) -> (&Assets, u32) {
        (self.preview.scene.assets(), self.generation)
    }

    /// What differs from Tiled, or would stop the game's build.
    pub fn warnings(&self) -> Vec<String> {
        let unknown =
            "some cells hold tiles that no tileset has: they are kept, but a game will not build with them";
        let of_map = self.workbench.warnings().chain(self.nodes().has_unknown_tiles.then_some(unknown));
        of_map.map(str::to_owned).chain(self.palette.problems.iter().cloned()).collect()
    }

    /// Whether lights and shadows are drawn.
    pub fn shows_lights(&self) -> bool {
        self.shows_lights
    }

    /// Whether any tile is animated.
    pub fn is_animated(&self) -> bool {
        let tiles = self.tilesets().iter().flat_map(|(_, tileset)| &tileset.tiles);
        tiles.filter_map(|tile| tile.details.as_ref()).any(|details| !details.frames.is_empty())
    }

    /// Aims the camera. `zoom` is the pixels of the picture to one of the map.
    pub fn look(&mut self, size: UVec2, center: Vec2, zoom: f32) {
        let scene = &self.preview.scene;
        if (scene.view_size, scene.camera.position, scene.camera.zoom) != (size.as_vec2(), center, zoom) {
            self.preview.resize(size);
            self.preview.scene.camera.teleport(center);
            (self.preview.scene.camera.zoom, self.is_stale) = (zoom, true);
        }
    }

    /// Sets the time that animations show, in seconds.
    pub fn set_time(&mut self, seconds: f64) {
        self.is_stale |= std::mem::replace(&mut self.preview.elapsed, seconds) != seconds;
    }

    /// Brings the [`picture`](Stage::picture) up to date. False if it has not changed.
    pub fn draw(&mut self) -> bool {
        if !std::mem::take(&mut self.is_stale) {
            return false;
        }
        // Drop shadows follow their layers' cells in a tick.
        self.preview.tick(0.0);
        self.preview.frame(false, |frame| self.renderer.draw(frame)).is_some()
    }

    /// The renderer, which has the picture and says what the last [`draw`](Stage::draw) changed.
    pub fn picture(&self) -> &Renderer {
        &self.renderer
    }

    /// Shows tiles over a layer, in place of those shown before, without changing the map.
    pub fn set_ghost(&mut self, layer: Option<Key>, tiles: Vec<([i32; 2], Tile)>) {
        let (Some(nodes), scene) = (&mut self.nodes, &mut self.preview.scene) else { return };
        let wanted = layer.filter(|_| !tiles.is_empty());
        if nodes.ghost.as_ref().map(|ghost| (ghost.layer, &ghost.tiles))
            == wanted.map(|layer| (layer, &tiles))
        {
            return;
        }
        self.is_stale = true;
        nodes.ghost.take().map(|ghost| scene.remove(ghost.node));
        let Some((layer, &parent)) = wanted.and_then(|layer| Some((layer, nodes.layers.get(&layer)?))) else {
            return;
        };
        let mut picture = nodes.blank.clone();
        for &(cell, tile) in tiles.iter().filter(|(_, tile)| find_tile(&nodes.tilesets, *tile).is_some()) {
            picture.set_tile(cell.into(), tile);
        }
        let node = scene.node(parent).add_child(picture);
        scene.node(node).set_opacity(0.8);
        nodes.ghost = Some(Ghost { layer, tiles, node });
    }
}

fn find_tile(tilesets: &[(u32, Rc<TilesetData>)], tile: Tile) -> Option<&TileData> {
    let (first, tileset) = tilesets.iter().rfind(|(first, _)| *first <= tile.id())?;
    tileset.tile(tile.id() - first)
}
