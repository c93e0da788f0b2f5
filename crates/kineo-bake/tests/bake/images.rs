//! Loose images, grids and pages.

use crate::support::*;
use kineo_bake::importer::{Picture, Rect};
use kineo_pack::{Image, MAX_PAGE_SIDE};

#[test]
fn any_set_of_images_comes_back_exactly_and_extruded() {
    for seed in 0..12 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let package = Package::new();
        let colors = [2, 12, 200, 60_000][seed as usize % 4];
        let pictures: Vec<_> = (0..40)
            .map(|number| {
                let (width, height, inset) = (rng.u32(1..40), rng.u32(1..40), rng.u32(0..4));
                // The width keeps each image apart from the others, so handles count up.
                let picture = paint(width + 40 * (number % 2) + 80 * (number / 2), height, |x, y| {
                    let [low, high] = rng.u16(..colors).to_le_bytes();
                    if x < inset || y < inset || x > width { CLEAR } else { [low, high, 9, 255 - low % 2] }
                });
                package.asset(&format!("s{number}.png"), png(&picture));
                picture
            })
            .collect();
        let (_, pack) = package.source(r#"asset!("s*.png")"#).build();
        for (number, picture) in pictures.iter().enumerate() {
            assert!(pack.picture(Image(number as u32)) == *picture, "seed {seed}, image {number}");
        }
        for part in &pack.index.parts {
            let page = &pack.pages[part.page as usize];
            let [left, top, width, height] = part.source.map(u32::from);
            let at = |x: u32, y: u32| page.pixels[(y * page.width + x) as usize];
            for y in top.saturating_sub(1)..(top + height + 1).min(page.height) {
                for x in left.saturating_sub(1)..(left + width + 1).min(page.width) {
                    assert_eq!(at(x, y), at(x.clamp(left, left + width - 1), y.clamp(top, top + height - 1)));
                }
            }
        }
    }
}

#[test]
fn trimming_leaves_one_clear_texel_wherever_it_cut() {
    let picture = paint(100, 100, |x, y| if x < 10 && (40..50).contains(&y) { RED } else { [9, 9, 9, 0] });
    let pack = Package::new().asset("a.png", png(&picture)).bake("a.png");
    assert_eq!(pack.index.images[0].size, [100, 100]);
    assert_eq!((pack.index.parts[0].offset, pack.index.pages[0].size), ([0, 39], [11, 12]));
}

#[test]
fn equal_pixels_ship_once_and_a_blank_image_ships_none() {
    let package = Package::new();
    package.asset("a.png", png(&paint(9, 9, |x, y| if (x, y) == (2, 2) { RED } else { CLEAR })));
    package.asset("b.png", png(&paint(20, 9, |x, y| if (x, y) == (7, 5) { RED } else { CLEAR })));
    package.asset("c.png", png(&paint(20, 9, |_, _| CLEAR)));
    let (_, pack) = package.source(r#"asset!("*.png")"#).build();
    assert_eq!((pack.index.images.len(), pack.index.parts.len()), (3, 2));
    assert_eq!(pack.index.pages[0].size, [3, 3]);
}

#[test]
fn an_image_larger_than_a_page_is_split_and_one_of_a_pages_size_is_not() {
    for (width, parts) in [(MAX_PAGE_SIDE, 1), (2 * MAX_PAGE_SIDE + 5, 3)] {
        let picture = noise(width, 6, 1);
        let pack = Package::new().asset("a.png", png(&picture)).bake("a.png");
        assert_eq!(pack.index.parts.len(), parts);
        assert!(pack.image() == picture);
    }
}

#[test]
fn images_that_overflow_a_page_go_on_to_the_next() {
    let package = Package::new();
    let pictures: Vec<_> = (0..5).map(|shade| paint(1000, 1000, |_, _| [shade, 0, 0, 255])).collect();
    for (number, picture) in pictures.iter().enumerate() {
        package.asset(&format!("{number}.png"), png(picture));
    }
    let (_, pack) = package.source(r#"asset!("*.png")"#).build();
    assert_eq!(
        pack.index.pages.iter().map(|page| page.size).collect::<Vec<_>>(),
        [[2002, 2002], [1000, 1000]]
    );
    assert!((0..5).all(|number| pack.picture(Image(number)) == pictures[number as usize]));
}

#[test]
fn a_grid_is_cut_row_by_row_between_its_margin_and_spacing() {
    let picture = noise(2 + 3 * 4 + 2 * 3 + 2, 2 + 2 * 5 + 3 + 2, 2);
    let package = Package::new();
    package.asset("a.png", png(&picture));
    let cell = |column: u32, row: u32| picture.crop(Rect::new(2 + 7 * column, 2 + 8 * row, 4, 5)).unwrap();
    let all = [cell(0, 0), cell(1, 0), cell(2, 0), cell(0, 1), cell(1, 1), cell(2, 1)];
    assert_eq!(package.bake("a.png#4x5,margin=2,spacing=3").frames(), all);
    let some = package.bake("a.png#4x5,margin=2,spacing=3,frames=2-3,ms=40");
    assert_eq!(some.frames(), all[2..4]);
    assert_eq!(some.sheet().frames[1].milliseconds, 40);
}

#[test]
fn a_grid_that_does_not_fit_is_refused() {
    let package = Package::new();
    package.asset("a.png", png(&noise(10, 10, 0)));
    package.refuses("a.png#4x5", &["4x5 cells do not fill this 10x10 image"]);
    package.refuses("a.png#0x5", &["not a grid"]);
    package.refuses("a.png#5x5,frames=2-4", &["count from 0 to 3"]);
}

pub const JPEG: &[u8] = include_bytes!("../files/quarters.jpg");
pub const WEBP: &[u8] = include_bytes!("../files/quarters.webp");

/// The colours at the four corners, row by row, each channel rounded to off or on.
fn corners(picture: &Picture) -> [[u8; 4]; 4] {
    let (width, all) = (picture.width as usize, picture.pixels.len());
    [0, width - 1, all - width, all - 1].map(|at| picture.pixels[at].map(|channel| channel / 128 * 255))
}

#[test]
fn a_large_lossy_image_keeps_its_encoding_but_not_its_metadata() {
    let has_secret = |file: &[u8]| file.windows(6).any(|word| word == b"secret");
    for (name, file) in [("a.jpg", JPEG), ("a.webp", WEBP)] {
        let pack = Package::new().asset(name, file).bake(name);
        assert_eq!(pack.files[1][..2], file[..2]);
        assert!(has_secret(file) && !has_secret(&pack.files[1]));
        assert_eq!(pack.image(), Picture::decode(file).unwrap());
        assert_eq!(corners(&pack.image()), [RED, GREEN, BLUE, [255; 4]]);
    }
}

#[test]
fn a_photograph_is_turned_as_its_exif_data_says() {
    for file in [&include_bytes!("../files/turned.jpg")[..], include_bytes!("../files/turned.webp")] {
        let picture = Package::new().asset("a.jpg", file).bake("a.jpg").image();
        assert_eq!((picture.width, picture.height), (16, 32));
        assert_eq!(corners(&picture), [BLUE, RED, [255; 4], GREEN]);
    }
}

#[test]
fn a_lossy_image_too_large_for_a_page_still_bakes_and_says_that_it_grows() {
    let package = Package::new();
    package.asset("a.webp", include_bytes!("../files/wide.webp")).asset("b.jpg", JPEG);
    let (manifest, pack) = package.source(r#"asset!("a.webp"); asset!("b.jpg");"#).build();
    assert_eq!(corners(&pack.picture(Image(0))), [RED; 4]);
    assert_eq!(manifest.warnings.len(), 1);
    assert_mentions(&manifest.to_string(), &["ships as PNG", "--> assets/a.webp"]);
}
