//! Bakes maps of three full layers, and loads them as a game would.
//!
//! `cargo bench -p kineo-bake --bench large_map --profile dev` measures it as a build script runs.

use base64::Engine;
use kineo_bake::Asset;
use kineo_pack::Index;
use kineo_pack::map::MapData;
use std::io::Write;
use std::path::Path;
use std::time::Instant;
use std::{env, fs, process};

fn main() {
    // Each bake has a process of its own, so that the peak memory is its own.
    if let Some(map) = env::var_os("KINEO_BENCH_MAP") {
        return measure(map.as_ref());
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tiles.png"), tiles()).unwrap();
    println!("map                 file MB   bake s  peak MB  baked MB  load ms");
    for (name, side) in [("zlib.tmx", 1296), ("zlib.tmx", 4096), ("csv.tmx", 4096), ("csv.tmj", 4096)] {
        let map = folder.path().join(name);
        fs::write(&map, save(name, side)).unwrap();
        print!("{side}x{side} {name:9}{:8.1}", map.metadata().unwrap().len() as f64 / 1e6);
        std::io::stdout().flush().unwrap();
        let status = process::Command::new(env::current_exe().unwrap()).env("KINEO_BENCH_MAP", map).status();
        assert!(status.unwrap().success());
    }
}

fn measure(map: &Path) {
    let start = Instant::now();
    let baked = kineo_bake::bake_file(map, None).unwrap();
    let bake_time = start.elapsed().as_secs_f64();
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());

    let (index, first_file) = Index::read(&baked.files[0]).unwrap();
    let Asset::Map(map) = baked.asset else { unreachable!() };
    let blob = index.blobs[map.0 as usize];
    let file = if blob.file == 0 { first_file } else { &baked.files[blob.file as usize] };
    let start = Instant::now();
    let map = MapData::decode(&file[blob.offset as usize..][..blob.length as usize]).unwrap();
    let load_time = start.elapsed().as_secs_f64();
    assert_eq!(map.layers.len(), 3);
    let (peak, size) = (peak.unwrap_or(f64::NAN) / 1e3, f64::from(blob.length) / 1e6);
    println!("{bake_time:9.2}{peak:9.0}{size:10.1}{:9.1}", load_time * 1e3);
}

/// 256 different tiles.
fn tiles() -> Vec<u8> {
    let mut file = Vec::new();
    let mut rng = fastrand::Rng::with_seed(1);
    let pixels: Vec<u8> = (0..256 * 256).map(|_| rng.u8(..)).collect();
    png::Encoder::new(&mut file, 256, 256).write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

/// Random cells, which is the worst case: any of 256 tiles, of 16, and a scattering of one.
fn save(name: &str, side: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(2);
    let layers = [1..257, 1..17, 0..2].map(|tiles| {
        let cells = (0..side * side).map(|_| rng.u32(tiles.clone()));
        if name == "zlib.tmx" {
            let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            packed.write_all(&cells.flat_map(u32::to_le_bytes).collect::<Vec<_>>()).unwrap();
            return base64::prelude::BASE64_STANDARD.encode(packed.finish().unwrap());
        }
        let separator = if name == "csv.tmj" { ", " } else { "," };
        cells
            .map(|cell| cell.to_string() + separator)
            .collect::<String>()
            .trim_end_matches(separator)
            .to_owned()
    });
    if name == "csv.tmj" {
        let size = format!(r#""width":{side},"height":{side}"#);
        let layers = layers.map(|data| format!(r#"{{"type":"tilelayer",{size},"data":[{data}]}}"#)).join(",");
        let cell = r#""tilewidth":16,"tileheight":16"#;
        let tilesets = format!(r#""tilesets":[{{"firstgid":1,{cell},"image":"tiles.png"}}]"#);
        return format!(r#"{{"orientation":"orthogonal",{size},{cell},{tilesets},"layers":[{layers}]}}"#);
    }
    let (size, cell) = (format!(r#"width="{side}" height="{side}""#), r#"tilewidth="16" tileheight="16""#);
    let encoding = if name == "zlib.tmx" { r#""base64" compression="zlib""# } else { r#""csv""# };
    let layers =
        layers.map(|data| format!("<layer {size}><data encoding={encoding}>{data}</data></layer>")).concat();
    let tileset = format!(r#"<tileset firstgid="1" {cell}><image source="tiles.png"/></tileset>"#);
    format!(r#"<map orientation="orthogonal" {size} {cell}>{tileset}{layers}</map>"#)
}
