//! Reading baked assets at run time.

#[cfg(debug_assertions)]
mod reload;

use kineo_bake::Asset;
use kineo_core::assets::Assets;
use kineo_core::math::{Rect, vec2};
use std::collections::BTreeMap;

/// Bakes the first of `files`.
fn open(files: &[(&str, &[u8])]) -> (Assets, Asset) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let baked = kineo_bake::bake_file(folder.path().join(files[0].0), None).unwrap();
    (Assets::open(&baked.files[0]).unwrap(), baked.asset)
}

fn page() -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(8, 8, [255; 4].into()).write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

#[test]
fn a_table_reads_as_the_type_asked_for_or_names_the_field_that_does_not_fit() {
    let (assets, Asset::Data(table)) = open(&[("prices.toml", b"sword = 300")]) else { panic!("no table") };
    assert_eq!(assets.data::<BTreeMap<String, u16>>(table).unwrap()["sword"], 300);
    let error = assets.data::<BTreeMap<String, u8>>(table).unwrap_err();
    assert_eq!(error.to_string(), "prices.toml: sword: expected u8, found 300");
}

#[test]
fn a_raw_file_keeps_its_bytes() {
    let (assets, Asset::RawFile(file)) = open(&[("a.bin", b"\0\xff\r\n")]) else { panic!("not raw") };
    assert_eq!(assets.bytes(file), b"\0\xff\r\n");
}

#[test]
fn a_sound_knows_its_length_before_it_is_fetched() {
    let header =
        b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\xd0\x07\0\0";
    let wav = [&header[..], &[128; 2000]].concat();
    let (assets, Asset::Sound(sound)) = open(&[("a.wav", &wav)]) else { panic!("no sound") };
    assert_eq!(assets.sound(sound).seconds(), 0.25);
}

#[test]
fn a_font_gives_its_glyphs() {
    let text = b"common lineHeight=9 base=7\npage id=0 file=a.png\n\
        char id=65 x=0 y=0 width=4 height=6 xoffset=0 yoffset=1 xadvance=5\n";
    let (assets, Asset::Font(font)) = open(&[("a.fnt", text), ("a.png", &page())]) else { panic!("no font") };
    assert_eq!(assets.font(font).glyph('A').unwrap().advance, 5);
}

#[test]
fn a_slice_is_measured_from_its_sprites_anchor_in_world_units() {
    let atlas = br#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}, {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}],
        "meta": {"scale": 2, "slices": [{"name": "hit", "keys": [{"frame": 1, "pivot": {"x": 4, "y": 0},
        "bounds": {"x": 2, "y": 0, "w": 6, "h": 4}, "center": {"x": 2, "y": 2, "w": 2, "h": 2}}]}]}}"#;
    let (assets, Asset::Sheet(sheet)) = open(&[("a.json", atlas), ("a.png", &page())]) else {
        panic!("no sheet")
    };
    let hit = assets.slice(sheet, "hit", 1).unwrap();
    assert_eq!(hit.bounds, Rect::new(-1.0, -2.0, 3.0, 2.0));
    assert_eq!((hit.center, hit.pivot), (Some(Rect::new(0.0, -1.0, 1.0, 1.0)), Some(vec2(1.0, -2.0))));
    assert_eq!(assets.slice(sheet, "hit", 0), None);
    assert_eq!(assets.slices(sheet)[0].name, "hit");
}
