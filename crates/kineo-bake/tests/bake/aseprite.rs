//! Aseprite files, written here chunk by chunk.

use crate::support::*;
use kineo_pack::sheet::{Playback, Slice};
use std::io::Write;

const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
const COMPOSES_GROUPS: u32 = 2;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn chunk(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

/// Frame `n` lasts `10 * (n + 1)` milliseconds.
fn file([width, height]: [u16; 2], bits: u16, flags: u32, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut file =
        [longs(&[0]), words(&[0xa5e0, frames.len() as u16, width, height, bits]), longs(&[1 | flags])]
            .concat();
    file.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        file.extend(chunk(0xf1fa, &[words(&[chunks.len() as u16, 10 * number, 0, 0, 0]), chunks.concat()]));
    }
    file
}

#[derive(Clone, Copy)]
struct Layer {
    flags: u16,
    kind: u16,
    level: u16,
    blend: u16,
    opacity: u8,
}

const PLAIN: Layer = Layer { flags: VISIBLE, kind: 0, level: 0, blend: 0, opacity: 255 };
const GROUP: Layer = Layer { kind: 1, ..PLAIN };
const MEMBER: Layer = Layer { level: 1, ..PLAIN };

fn layer(name: &str, Layer { flags, kind, level, blend, opacity }: Layer) -> Vec<u8> {
    chunk(
        0x2004,
        &[words(&[flags, kind, level, 0, 0, blend]), vec![opacity, 0, 0, 0], string(name), longs(&[0])],
    )
}

fn cel_of_kind(layer: u16, x: i16, z_index: i16, kind: u16, content: Vec<u8>) -> Vec<u8> {
    chunk(
        0x2005,
        &[words(&[layer, x as u16, 0]), vec![255], words(&[kind, z_index as u16]), vec![0; 5], content],
    )
}

/// One row of pixels.
fn cel<const N: usize>(layer: u16, x: i16, pixels: &[[u8; N]]) -> Vec<u8> {
    cel_of_kind(layer, x, 0, 2, [words(&[pixels.len() as u16, 1]), zlib(pixels.as_flattened())].concat())
}

fn palette(colors: &[[u8; 4]]) -> Vec<u8> {
    let entries = colors.iter().flat_map(|color| [&[0, 0], &color[..]].concat()).collect();
    chunk(0x2019, &[longs(&[colors.len() as u32, 0, colors.len() as u32 - 1, 0, 0]), entries])
}

fn pixels(file: Vec<u8>, selector: &str) -> Vec<Vec<[u8; 4]>> {
    let pack = Package::new().asset("a.aseprite", file).bake(&format!("a.aseprite{selector}"));
    pack.frames().into_iter().map(|frame| frame.pixels).collect()
}

pub fn layered() -> Vec<u8> {
    let tag = [words(&[1, 2]), vec![2], words(&[4]), vec![0; 10], string("walk")].concat();
    let slice = [
        longs(&[2, 3, 0]),
        string("hit"),
        longs(&[0, 0, 0, 2, 1, 0, 0, 1, 1, 5, 6, 2, 1, 0, 2, 1, 0, 0, 1, 1, 7, 8]),
    ];
    let first = vec![
        layer("Body", PLAIN),
        layer("Gear", Layer { flags: 0, ..GROUP }),
        layer("Hat", MEMBER),
        layer("Sketch", Layer { flags: VISIBLE | REFERENCE, ..PLAIN }),
        chunk(0x2018, &[words(&[1, 0, 0, 0, 0]), tag]),
        chunk(0x2022, &slice),
        chunk(0x2020, &[longs(&[1]), string("damage=2")]),
        cel(0, -1, &[BLUE, RED]),
        cel(2, 1, &[GREEN]),
        cel(3, 2, &[BLUE]),
    ];
    let raw = cel_of_kind(0, 2, 0, 0, [words(&[2, 1]), [GREEN, RED].concat()].concat());
    file([3, 1], 32, 0, &[first, vec![cel_of_kind(0, 0, 0, 1, words(&[0]))], vec![raw], vec![]])
}

#[test]
fn frames_show_the_visible_layers_clipped_to_the_canvas() {
    assert_eq!(
        pixels(layered(), ""),
        [[RED, CLEAR, CLEAR], [BLUE, RED, CLEAR], [CLEAR, CLEAR, GREEN], [CLEAR; 3]]
    );
}

#[test]
fn layers_can_be_chosen_even_when_hidden() {
    assert_eq!(pixels(layered(), "#layer=Gear")[0], [CLEAR, GREEN, CLEAR]);
    assert_eq!(pixels(layered(), "#layer=Body,layer=Gear/Hat")[0], [RED, GREEN, CLEAR]);
    assert_eq!(pixels(layered(), "#walk,layer=Hat"), [[CLEAR; 3]; 2]);
    Package::new().asset("a.ase", layered()).refuses("a.ase#layer=Bodi", &["did you mean \"Body\"?"]);
}

#[test]
fn a_tag_ships_only_its_frames_with_their_timing_and_slices() {
    let package = Package::new();
    let pack = package.asset("a.ase", layered()).bake("a.ase#walk");
    let sheet = pack.sheet();
    assert_eq!(pack.index.images.len(), 2);
    assert_eq!(sheet.frames.iter().map(|frame| frame.milliseconds).collect::<Vec<_>>(), [20, 30]);
    assert_eq!(sheet.playback, Playback { reverse: false, ping_pong: true, passes: 4 });
    let slices: Vec<Slice> = kineo_pack::decode(pack.blob(sheet.slices.unwrap())).unwrap();
    assert_eq!((&*slices[0].name, &*slices[0].data), ("hit", "damage=2"));
    assert_eq!([0, 1].map(|frame| slices[0].at(frame).unwrap().pivot), [Some([5, 6]), Some([7, 8])]);
    assert_eq!(package.bake("a.ase#frame=2").image().pixels, [CLEAR, CLEAR, GREEN]);
}

#[test]
fn each_blend_mode_follows_its_formula() {
    let (below, above) = ([204, 102, 51, 255], [51, 153, 255, 255]);
    // Worked out from the W3C's formulas, in the order that the file numbers the modes.
    #[rustfmt::skip]
    let expected: [[u8; 3]; 19] = [
        [51, 153, 255], [41, 61, 51], [214, 194, 255], [173, 122, 102], [51, 102, 51], [204, 153, 255],
        [255, 255, 255], [0, 0, 51], [82, 133, 255], [180, 114, 114], [153, 51, 204], [173, 133, 204],
        [65, 142, 218], [230, 94, 26], [44, 146, 248], [211, 109, 58], [255, 255, 255], [153, 0, 0],
        [255, 170, 51],
    ];
    for (blend, [red, green, blue]) in (0..).zip(expected) {
        let chunks = vec![
            layer("a", PLAIN),
            layer("b", Layer { blend, ..PLAIN }),
            cel(0, 0, &[below]),
            cel(1, 0, &[above; 2]),
        ];
        assert_eq!(
            pixels(file([2, 1], 32, 0, &[chunks]), ""),
            [[[red, green, blue, 255], above]],
            "mode {blend}"
        );
    }
}

#[test]
fn a_groups_opacity_counts_only_where_the_file_composes_groups() {
    let chunks = vec![
        layer("g", Layer { opacity: 51, ..GROUP }),
        layer("a", MEMBER),
        layer("b", MEMBER),
        cel(1, 0, &[RED]),
        cel(2, 0, &[BLUE]),
    ];
    let frames = [chunks];
    assert_eq!(pixels(file([1, 1], 32, 0, &frames), ""), [[BLUE]]);
    assert_eq!(pixels(file([1, 1], 32, COMPOSES_GROUPS, &frames), ""), [[[0, 0, 255, 51]]]);
}

#[test]
fn a_cels_z_index_lifts_it_over_the_next_layer() {
    let lifted = cel_of_kind(0, 0, 1, 0, [words(&[1, 1]), RED.to_vec()].concat());
    let chunks = vec![layer("a", PLAIN), layer("b", PLAIN), lifted, cel(1, 0, &[BLUE])];
    assert_eq!(pixels(file([1, 1], 32, 0, &[chunks]), ""), [[RED]]);
}

#[test]
fn indexed_and_grey_sprites_get_their_colours() {
    let indexed = |flags| {
        let first =
            vec![palette(&[RED, GREEN]), layer("a", Layer { flags, ..PLAIN }), cel(0, 0, &[[0], [1]])];
        pixels(file([2, 1], 8, 0, &[first, vec![palette(&[RED, BLUE]), cel(0, 0, &[[1], [1]])]]), "")
    };
    assert_eq!(indexed(VISIBLE), [[CLEAR, GREEN], [BLUE, BLUE]]);
    assert_eq!(indexed(VISIBLE | BACKGROUND)[0], [RED, GREEN]);
    assert_eq!(
        pixels(file([1, 1], 16, 0, &[vec![layer("a", PLAIN), cel(0, 0, &[[7, 99]])]]), ""),
        [[[7, 7, 7, 99]]]
    );
}

pub fn tilemap() -> Vec<u8> {
    const MIRROR_X: u32 = 1 << 31;
    const MIRROR_Y: u32 = 1 << 30;
    const TRANSPOSE: u32 = 1 << 29;
    let tiles = zlib([[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]].as_flattened().as_flattened());
    let tileset =
        [longs(&[0, 6, 2]), words(&[2, 2]), vec![0; 16], string("t"), longs(&[tiles.len() as u32]), tiles];
    let cells = zlib(&longs(&[1 | MIRROR_X, 0, 1 | MIRROR_Y, 1 | TRANSPOSE]));
    let map =
        [words(&[4, 1, 32]), longs(&[TRANSPOSE - 1, MIRROR_X, MIRROR_Y, TRANSPOSE]), vec![0; 10], cells];
    let chunks = vec![
        chunk(0x2023, &tileset),
        layer("m", Layer { kind: 2, ..PLAIN }),
        cel_of_kind(0, 0, 0, 3, map.concat()),
    ];
    file([8, 2], 32, 0, &[chunks])
}

#[test]
fn a_tilemap_draws_its_tiles_with_their_flips() {
    let top = [GREEN, RED, CLEAR, CLEAR, BLUE, CLEAR, RED, BLUE];
    let bottom = [CLEAR, BLUE, CLEAR, CLEAR, RED, GREEN, GREEN, CLEAR];
    assert_eq!(pixels(tilemap(), ""), [[top, bottom].concat()]);
}

#[test]
fn huge_claims_and_bombs_are_refused() {
    let package = Package::new();
    let with_cel = |side: u16, packed: Vec<u8>, links: usize| {
        let first = vec![layer("a", PLAIN), cel_of_kind(0, 0, 0, 2, [words(&[side, side]), packed].concat())];
        let frames = [vec![first], vec![vec![cel_of_kind(0, 0, 0, 1, words(&[0]))]; links]].concat();
        package.asset("a.ase", file([8192, 8192], 32, 0, &frames))
    };
    with_cel(60_000, zlib(&[0]), 0).refuses("a.ase", &["60000x60000 image is too large"]);
    with_cel(2, zlib(&[0; 1 << 20]), 0).refuses("a.ase", &["more than the 16 bytes expected"]);
    with_cel(8192, zlib(&[0]), 500).refuses("a.ase", &["limit of 536 million pixels"]);
    with_cel(8192, zlib(&[0]), 0).refuses("a.ase", &["too few pixels"]);
}
