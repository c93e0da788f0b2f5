//! Damaged and hostile files give an error, never a panic. Set `KINEO_FUZZ_ROUNDS` to search longer.

use crate::support::*;
use crate::{aseprite, atlases, data, fonts, images, sounds};
use kineo_bake::Asset;
use kineo_pack::font::{FontData, Shape};
use kineo_pack::sheet::{SheetData, Slice};
use kineo_pack::sound::SoundData;
use kineo_pack::{Index, decode};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A valid file of each format. They refer to `page.png`.
fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let mut samples = vec![
        ("a.png", atlases::page()),
        ("a.jpg", images::JPEG.into()),
        ("a.webp", images::WEBP.into()),
        ("export.json", atlases::aseprite_export().into()),
        ("layered.ase", aseprite::layered()),
        ("tilemap.ase", aseprite::tilemap()),
        ("text.fnt", fonts::TEXT.into()),
        ("xml.fnt", fonts::XML.into()),
        ("binary.fnt", fonts::binary()),
        ("a.ttf", fonts::TTF.into()),
        ("a.otf", fonts::OTF.into()),
        ("a.wav", sounds::wav(b"")),
        ("a.ogg", sounds::OGG.into()),
        ("a.mp3", sounds::MP3.into()),
        ("data.json", data::JSON.into()),
        ("data.toml", data::TOML.into()),
    ];
    samples.extend(atlases::descriptors().into_iter().map(|(name, text)| (name, text.into())));
    samples
}

fn package() -> Package {
    let package = Package::new();
    package.asset("page.png", atlases::page());
    package
}

fn rounds() -> u64 {
    std::env::var("KINEO_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap())
}

fn mutate(file: &[u8], seed: u64) -> Vec<u8> {
    const NUMBERS: [&str; 9] =
        ["0", "-1", "65535", "2147483647", "-2147483648", "4294967295", "1e39", "NaN", "é"];
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut file = file.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..=file.len());
        let span = at..(at + rng.usize(1..5)).min(file.len());
        match (rng.u8(..6), file[at..].iter().position(u8::is_ascii_digit)) {
            (0, _) => drop(file.drain(span)),
            (1, _) => file[span].fill([0, 0x7f, 0x80, 0xff][rng.usize(..4)]),
            (2 | 3, Some(digit)) => {
                drop(file.splice(at + digit..=at + digit, NUMBERS[rng.usize(..NUMBERS.len())].bytes()))
            }
            (4, _) => file[span].iter_mut().take(1).for_each(|byte| *byte ^= 1 << rng.u8(..8)),
            _ => rng.fill(&mut file[span]),
        }
    }
    file
}

#[test]
fn a_mutated_file_bakes_to_a_readable_pack_or_an_error_that_names_it() {
    let package = package();
    for (name, file) in samples() {
        for seed in 0..rounds() {
            package.asset(name, mutate(&file, seed));
            let result = catch_unwind(AssertUnwindSafe(|| package.try_bake(name)));
            if let Err(error) = result.unwrap_or_else(|_| panic!("{name} with seed {seed}")) {
                assert_mentions(&error.to_string(), &[name, "help: "]);
            }
        }
    }
}

#[test]
fn a_cut_off_file_is_refused() {
    let package = package();
    // These have no end mark, so what is left of one can be a whole file.
    for (name, file) in
        samples().into_iter().filter(|(name, _)| !["data.toml", "text.fnt", "binary.fnt"].contains(name))
    {
        for eighths in 0..7 {
            package.asset(name, &file[..file.len() * eighths / 8]).refuses(name, &[name]);
        }
    }
}

#[test]
fn a_mutated_pack_is_read_or_refused_and_never_points_out_of_range() {
    let package = package();
    let (mut read, mut refused) = (0, 0);
    for (name, file) in samples() {
        let pack = package.asset(name, file).bake(name);
        for seed in 0..rounds() {
            let mutated = mutate(&pack.files[0], seed);
            let Ok((index, blobs)) = Index::read(&mutated) else {
                refused += 1;
                continue;
            };
            read += 1;
            for image in &index.images {
                for part in &index.parts[image.first_part as usize..][..image.part_count as usize] {
                    assert!(part.source[0] + part.source[2] <= index.pages[part.page as usize].size[0]);
                }
            }
            for blob in index.blobs.iter().filter(|blob| blob.file == 0) {
                read_as_every_type(&blobs[blob.offset as usize..][..blob.length as usize]);
            }
        }
    }
    assert!(read > 0 && refused > 0);
}

fn read_as_every_type(blob: &[u8]) {
    decode::<SheetData>(blob).ok();
    decode::<Vec<Slice>>(blob).ok();
    decode::<SoundData>(blob).map(|sound| sound.seconds()).ok();
    kineo_pack::data::read::<serde_json::Value>(blob).ok();
    for (_, glyph) in decode::<FontData>(blob).unwrap_or_default().glyphs {
        glyph.advance_before('A');
        if let Shape::Outline(outline) = glyph.shape {
            assert!(outline.segments().count() <= blob.len());
        }
    }
}

#[test]
fn deep_nesting_is_refused_before_it_can_overflow_the_stack() {
    let package = package();
    let nest = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    package.asset("a.json", nest("[", "]")).refuses("a.json", &["limit"]);
    package.asset("a.json", nest("{\"a\":[", "]}")).refuses("a.json", &["limit"]);
    package.asset("a.toml", format!("a = {}", nest("[", "]"))).refuses("a.toml", &["recurs"]);
    package.asset("a.toml", "a.".repeat(100_000) + "a = 1").refuses("a.toml", &["recurs"]);
    package.asset("a.xml", nest("<a b='/>'><!--</a>-->", "</a>")).refuses("a.xml", &["limit of 127"]);
    package.asset("a.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>").refuses("a.xml", &["entity"]);

    let table = package.asset("a.json", "[[]]").bake("a.json");
    let Some(Asset::Data(handle)) = table.asset else { panic!("not a table") };
    let (start, tokens) = table.blob(handle.0).split_last_chunk::<4>().unwrap();
    assert!(kineo_pack::data::read::<serde_json::Value>(&[start, &[tokens[0]; 100_000]].concat()).is_err());
}

#[test]
fn a_file_that_claims_a_huge_size_is_refused_unread() {
    let package = package();
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 100_000, 100_000).write_header().unwrap());
    package.asset("a.png", huge).refuses("a.png", &["100000x100000 image is too large"]);

    let mut photo = images::JPEG.to_vec();
    let header = photo.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    photo[header + 5..header + 9].fill(0xf0);
    package.asset("a.jpg", photo).refuses("a.jpg", &["too large"]);

    std::fs::File::create(package.path("assets/a.bin")).unwrap().set_len(1 << 32).unwrap();
    package.refuses("a.bin", &["limit of 512 MiB"]);
}
