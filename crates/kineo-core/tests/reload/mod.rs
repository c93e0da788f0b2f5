//! Assets that change under a running game.

mod images;
mod maps;

use kineo_bake::{Build, Live, Rebake};
use kineo_core::assets::{Assets, Delivery, Loading, Request};
use kineo_core::frame::{Texels, premultiply};
use kineo_core::scene::Scene;
use kineo_core::{Color, Config, Preview};
use kineo_pack::{Data, Group, RawFile};
use std::collections::BTreeMap;
use std::fs;

type Rgba = [u8; 4];
const RED: Rgba = [255, 0, 0, 255];
const GREEN: Rgba = [0, 255, 0, 255];
const BLUE: Rgba = [0, 0, 255, 255];
const WHITE: Rgba = [255; 4];
const NOTHING: Rgba = [0; 4];

/// A row of squares of `side` pixels.
fn strip(side: u32, colors: &[Rgba]) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let picture = image::RgbaImage::from_fn(side * colors.len() as u32, side, |x, _| {
        colors[(x / side) as usize].into()
    });
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// A built game, running on the software renderer.
struct Running {
    folder: tempfile::TempDir,
    live: Live,
    preview: Preview,
    renderer: kineo_soft::Renderer,
}

impl Running {
    /// `requests` are what the game writes inside `asset!(…)`.
    fn new(files: &[(&str, &[u8])], requests: &[&str]) -> Running {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        ["src", "assets"].into_iter().for_each(|name| fs::create_dir(path(name)).unwrap());
        files.iter().for_each(|(name, bytes)| fs::write(path("assets").join(name), bytes).unwrap());
        let source: String = requests.iter().map(|request| format!("asset!({request});")).collect();
        fs::write(path("src/main.rs"), source).unwrap();
        Build::package(folder.path()).write(path("out")).unwrap();

        let live = Live::open(&path("out/kineo")).unwrap();
        let assets = Assets::open(&live.files()[&0].bytes).unwrap();
        serve(&assets, &live);
        let preview = Preview::new(&Config::new("", 64, 64).background(Color::TRANSPARENT), assets);
        Running { folder, live, preview, renderer: kineo_soft::Renderer::default() }
    }

    /// The number that `asset!` was compiled to for a literal.
    fn handle(&self, literal: &str) -> u32 {
        let code = fs::read_to_string(self.folder.path().join("out/kineo_assets.rs")).unwrap();
        let arm = code.lines().find(|line| line.trim_start().starts_with(&format!("({literal:?}"))).unwrap();
        arm.rsplit(['(', ')']).nth(1).unwrap().parse().unwrap()
    }

    fn scene(&mut self) -> &mut Scene {
        &mut self.preview.scene
    }

    fn assets(&self) -> Assets {
        self.preview.scene.assets().clone()
    }

    fn rebake(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Rebake, kineo_bake::Errors> {
        fs::write(self.folder.path().join("assets").join(name), bytes).unwrap();
        self.live.rebake()
    }

    /// Saves a file, and gives the game the result.
    #[track_caller]
    fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        assert_eq!(self.rebake(name, bytes).unwrap(), Rebake::Updated(Vec::new()));
        let update = self.live.update();
        self.preview.scene.reload(&update, |assets| serve(assets, &self.live)).unwrap();
    }

    fn pixel(&mut self, x: usize, y: usize) -> Rgba {
        self.preview.frame(false, |frame| self.renderer.draw(frame));
        self.renderer.pixels()[y * self.renderer.stride() + x].to_le_bytes()
    }
}

fn serve(assets: &Assets, live: &Live) {
    while let Some(request) = assets.next_request() {
        match request {
            Request::Bytes(file) => {
                assert!(assets.deliver(file, Delivery::Bytes(live.files()[&file].bytes.clone())))
            }
            Request::Page(file) => {
                let page = image::load_from_memory(&live.files()[&file].bytes).unwrap().into_rgba8();
                let texels = page.pixels().map(|pixel| premultiply(u32::from_le_bytes(pixel.0))).collect();
                assert!(assets.deliver(file, Delivery::Page(Texels::Memory(texels))));
            }
            Request::Release(_) => {}
        }
    }
}

#[test]
fn a_game_is_told_of_the_file_that_changed_until_a_tick_has_seen_it() {
    let mut game = Running::new(&[("a.toml", b"speed = 1"), ("b.txt", b"b")], &[r#""a.toml""#, r#""b.txt""#]);
    let (assets, table, text) = (game.assets(), Data(game.handle("a.toml")), RawFile(game.handle("b.txt")));
    assert!(!assets.changed(table));

    game.save("a.toml", "speed = 200");
    assert_eq!((assets.changed(table), assets.changed(text)), (true, false));
    assert_eq!(assets.data::<BTreeMap<String, u8>>(table).unwrap()["speed"], 200);
    assert_eq!(assets.bytes(text), b"b");
    assets.settle();
    assert!(!assets.changed(table));
}

#[test]
fn a_broken_file_leaves_the_last_good_assets() {
    let mut game = Running::new(&[("a.toml", b"speed = 1")], &[r#""a.toml""#]);
    let error = game.rebake("a.toml", "speed = ").unwrap_err().to_string();
    assert!(error.contains("a.toml:1"), "{error}");
    assert_eq!(game.rebake("a.toml", "speed = 1").unwrap(), Rebake::Unchanged);
}

#[test]
fn groups_stay_loaded_or_unloaded() {
    let requests = [r#""a.txt", group = "a""#, r#""b.txt", group = "b""#];
    let mut game = Running::new(&[("a.txt", b"a"), ("b.txt", b"b")], &requests);
    let assets = game.assets();
    assets.load(Group(1));
    serve(&assets, &game.live);

    game.save("a.txt", "new a");
    game.save("b.txt", "new b");
    assert_eq!([1, 2].map(|group| assets.loading(Group(group))), [Loading::Ready, Loading::Unloaded]);
    assert_eq!(assets.bytes(RawFile(game.handle("a.txt"))), b"new a");
    assets.load(Group(2));
    serve(&assets, &game.live);
    assert_eq!(assets.bytes(RawFile(game.handle("b.txt"))), b"new b");
}

#[test]
fn a_change_to_what_a_literal_was_compiled_to_asks_for_a_build() {
    let mut game = Running::new(&[("a.txt", b"a")], &[r#""*.txt""#]);
    assert_eq!(game.rebake("b.txt", "b").unwrap(), Rebake::Outgrown);

    // Equal files share a handle.
    let mut game = Running::new(&[("a.txt", b"same"), ("b.txt", b"same")], &[r#""a.txt""#, r#""b.txt""#]);
    assert_eq!(game.rebake("b.txt", "other").unwrap(), Rebake::Outgrown);
}
