//! A brush stroke and its undo on a map of 2048 by 2048 cells, each with the engine's new picture.
//!
//! `cargo bench -p kineo-editor --profile dev`

use kineo_core::math::{Vec2, uvec2, vec2};
use kineo_core::tilemap::{CellRange, Tile};
use kineo_editor::model::{Format, Map, NewMap, NewTileset, Property, PropertyKind};
use kineo_editor::session::{Pointer, Session, Stamp};
use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::Instant;

const SIDE: i32 = 2048;
const STROKES: usize = 200;
const CENTER: Vec2 = Vec2::splat(SIDE as f32 * 8.0);

/// A layer that is full of 256 different tiles, at random.
fn write_map(folder: &Path, rng: &mut fastrand::Rng) -> Result<(), Box<dyn Error>> {
    let mut encoder = png::Encoder::new(fs::File::create(folder.join("tiles.png"))?, 256, 256);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&(0..256 * 256 * 3).map(|_| rng.u8(..)).collect::<Vec<_>>())?;
    let (name, image) = ("tiles".into(), "tiles.png".into());
    let tileset = NewTileset { name, image, image_size: [256; 2], tile_size: [16; 2], margin: 0, spacing: 0 };
    fs::write(folder.join("tiles.tsx"), tileset.text())?;
    let mut map = Map::new(Format::Xml, &NewMap { size: [SIDE as u32; 2], ..NewMap::default() })?;
    map.add_tileset("tiles.tsx", 1);
    let cells = (0..SIDE * SIDE).map(|cell| ([cell % SIDE, cell / SIDE], Tile::new(rng.u32(1..=256))));
    map.paint(map.layers()[0].layer.key(), cells);
    Ok(fs::write(folder.join("map.tmx"), map.text())?)
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

/// Each stroke drags a stamp of 3 by 3 right across a view of 1280 by 720, in 30 moves of the mouse.
fn strokes(session: &mut Session, rng: &mut fastrand::Rng, name: &str) {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..STROKES {
        let tile = Tile::new(rng.u32(1..=256));
        session
            .set_stamp(Stamp::capture(session.lattice(), CellRange { min: [0; 2], max: [3; 2] }, |_| tile));
        let [from, to] = [-600.0, 600.0].map(|x| CENTER + vec2(x, rng.f32() * 680.0 - 340.0));
        let pointer = |share: f32| Pointer { at: from.lerp(to, share), scale: 1.0, ..Pointer::default() };
        times[0].push(milliseconds(|| {
            session.press(pointer(0.0), true);
            (1..30).for_each(|step| session.drag(pointer(step as f32 / 30.0)));
            session.release(pointer(1.0));
            assert!(session.stage.draw());
        }));
        times[1].push(milliseconds(|| {
            session.undo();
            assert!(session.stage.draw());
        }));
    }
    for (verb, mut times) in ["stroke", "undo"].into_iter().zip(times) {
        times.sort_by(f64::total_cmp);
        println!("{verb}{name}: median {:.1} ms, slowest {:.1} ms", times[STROKES / 2], times[STROKES - 1]);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (folder, mut rng) = (tempfile::tempdir()?, fastrand::Rng::with_seed(1));
    write_map(folder.path(), &mut rng)?;
    let began = Instant::now();
    let mut session = Session::open(&folder.path().join("map.tmx"))?;
    session.stage.look(uvec2(1280, 720), CENTER, 1.0);
    session.stage.draw();
    println!("open: {} ms", began.elapsed().as_millis());
    strokes(&mut session, &mut rng, "");

    let (layer, shadow) =
        (session.map().layers()[0].layer.key(), Property::new("shadow_y", PropertyKind::Float, 6));
    session.edit("Shadow", |map| map.set_property(layer, &[], &shadow));
    session.stage.draw();
    strokes(&mut session, &mut rng, " with a drop shadow");

    session.redo();
    let began = Instant::now();
    session.document.save()?;
    println!("save: {} ms", began.elapsed().as_millis());
    Ok(())
}
