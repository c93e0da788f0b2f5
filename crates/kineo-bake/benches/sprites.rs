//! Times baking loose sprites. Run it as `cargo bench -p kineo-bake --bench sprites --profile dev`:
//! that profile optimises as little as a game's build script does.

use kineo_bake::Build;
use std::fs::{self, File};
use std::path::Path;
use std::time::Instant;

const SIDE: u32 = 64;

#[derive(Clone, Copy, Debug)]
enum Art {
    /// A few flat colours in blocks.
    Pixel,
    /// Gradients, grain and a soft edge.
    Painted,
}

fn main() {
    println!("{SIDE}x{SIDE} sprites, seconds");
    println!(
        "{:>8} {:>7} {:>7} {:>10} {:>11} {:>9} {:>9}",
        "art", "count", "cold", "unchanged", "one edited", "kB in", "kB out"
    );
    for art in [Art::Pixel, Art::Painted] {
        for count in [200, 2_000, 20_000] {
            measure(art, count);
        }
    }
}

fn measure(art: Art, count: u64) {
    let package = tempfile::tempdir().unwrap();
    let path = |name: &str| package.path().join(name);
    fs::create_dir(path("assets")).unwrap();
    fs::create_dir(path("src")).unwrap();
    fs::write(path("src/main.rs"), r#"asset!("*.png")"#).unwrap();
    let input: u64 =
        (0..count).map(|seed| write_sprite(&path(&format!("assets/{seed}.png")), art, seed)).sum();

    let bake = || {
        let start = Instant::now();
        let manifest = Build::package(package.path()).write(path("out")).unwrap();
        (start.elapsed().as_secs_f64(), manifest.files.iter().map(|file| file.bytes).sum::<u64>())
    };
    let (cold, output) = bake();
    let (unchanged, _) = bake();
    write_sprite(&path("assets/0.png"), art, count);
    let (edited, _) = bake();
    let (art, input, output) = (format!("{art:?}"), input / 1000, output / 1000);
    println!("{art:>8} {count:>7} {cold:>7.3} {unchanged:>10.3} {edited:>11.3} {input:>9} {output:>9}");
}

/// Writes a disc, and returns the file's size.
fn write_sprite(file: &Path, art: Art, seed: u64) -> u64 {
    let mut rng = fastrand::Rng::with_seed(seed);
    let radius = 20.0 + 12.0 * rng.f32();
    let blocks: Vec<u8> = (0..SIDE * SIDE / 16).map(|_| rng.u8(..6)).collect();
    let tint = [rng.u8(..100), rng.u8(..100), rng.u8(..100)];
    let pixels = (0..SIDE * SIDE).flat_map(|at| {
        let (x, y) = (at % SIDE, at / SIDE);
        let inside = radius - (x as f32 - 31.5).hypot(y as f32 - 31.5);
        match art {
            _ if inside < 0.0 => [0; 4],
            Art::Pixel => {
                let shade = blocks[(y / 4 * SIDE / 4 + x / 4) as usize] * 40;
                [shade, tint[0] / 10 * 20, 255 - shade, 255]
            }
            Art::Painted => {
                let light = (x + y) as u8 + rng.u8(..4);
                [tint[0] + light, tint[1] + light / 2, tint[2] + inside as u8, (inside * 128.0) as u8]
            }
        }
    });
    let mut encoder = png::Encoder::new(File::create(file).unwrap(), SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels.collect::<Vec<u8>>()).unwrap();
    file.metadata().unwrap().len()
}
