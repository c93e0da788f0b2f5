//! Makes small packages, and reads packs back as a renderer would.

use kineo_bake::importer::{Picture, Rect};
use kineo_bake::{Asset, Build, Errors, Manifest};
use kineo_pack::sheet::SheetData;
use kineo_pack::{Image, Index};
use std::fs;
use std::path::PathBuf;

pub const CLEAR: [u8; 4] = [0; 4];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

pub fn paint(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> [u8; 4]) -> Picture {
    Picture { width, height, pixels: (0..width * height).map(|at| color(at % width, at / width)).collect() }
}

/// Opaque pixels that neither compress nor repeat.
pub fn noise(width: u32, height: u32, seed: u64) -> Picture {
    let mut rng = fastrand::Rng::with_seed(seed);
    paint(width, height, |_, _| [rng.u8(..), rng.u8(..), rng.u8(..), 255])
}

pub fn png(picture: &Picture) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width, picture.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().unwrap().write_image_data(picture.pixels.as_flattened()).unwrap();
    file
}

/// A package in a temporary folder.
pub struct Package(tempfile::TempDir);

impl Package {
    pub fn new() -> Package {
        Package(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Package {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn asset(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Package {
        self.write(&format!("assets/{name}"), bytes)
    }

    pub fn source(&self, code: &str) -> &Package {
        self.write("src/main.rs", code)
    }

    pub fn try_build(&self) -> Result<Manifest, Errors> {
        Build::package(self.0.path()).write(self.path("out"))
    }

    pub fn build(&self) -> (Manifest, Pack) {
        let manifest = self.try_build().unwrap();
        let files =
            manifest.files.iter().map(|file| fs::read(self.path("out/kineo").join(&file.path)).unwrap());
        let pack = Pack::new(files.collect(), None);
        (manifest, pack)
    }

    pub fn generated(&self) -> String {
        fs::read_to_string(self.path("out/kineo_assets.rs")).unwrap()
    }

    pub fn try_bake(&self, literal: &str) -> kineo_bake::Result<Pack> {
        let (name, selector) =
            literal.split_once('#').map_or((literal, None), |(name, rest)| (name, Some(rest)));
        let baked = kineo_bake::bake_file(self.path("assets").join(name), selector)?;
        Ok(Pack::new(baked.files, Some(baked.asset)))
    }

    pub fn bake(&self, literal: &str) -> Pack {
        self.try_bake(literal).unwrap()
    }

    /// Asserts that baking fails with a message that holds each of `words`.
    #[track_caller]
    pub fn refuses(&self, literal: &str, words: &[&str]) {
        let Err(error) = self.try_bake(literal) else { panic!("{literal} was accepted") };
        assert_mentions(&error.to_string(), words);
        assert_mentions(&error.to_string(), &["-->", "help: "]);
    }
}

#[track_caller]
pub fn assert_mentions(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no {word:?} in:\n{text}");
    }
}

pub struct Pack {
    pub files: Vec<Vec<u8>>,
    pub index: Index,
    pub asset: Option<Asset>,
    pub pages: Vec<Picture>,
}

impl Pack {
    fn new(files: Vec<Vec<u8>>, asset: Option<Asset>) -> Pack {
        let index = Index::read(&files[0]).unwrap().0;
        let pages =
            index.pages.iter().map(|page| Picture::decode(&files[page.file as usize]).unwrap()).collect();
        Pack { files, index, asset, pages }
    }

    pub fn blob(&self, number: u32) -> &[u8] {
        let blob = self.index.blobs[number as usize];
        let file = if blob.file == 0 {
            Index::read(&self.files[0]).unwrap().1
        } else {
            &self.files[blob.file as usize]
        };
        &file[blob.offset as usize..][..blob.length as usize]
    }

    /// Puts an image together again from its parts.
    pub fn picture(&self, image: Image) -> Picture {
        let entry = self.index.images[image.0 as usize];
        let mut whole = Picture::blank(entry.size[0], entry.size[1]).unwrap();
        for part in &self.index.parts[entry.first_part as usize..][..entry.part_count as usize] {
            let [x, y, width, height] = part.source.map(u32::from);
            let piece = self.pages[part.page as usize].crop(Rect::new(x, y, width, height)).unwrap();
            for (row, pixels) in (part.offset[1]..).zip(piece.pixels.chunks(width as usize)) {
                whole.pixels[(row * whole.width + part.offset[0]) as usize..][..pixels.len()]
                    .copy_from_slice(pixels);
            }
        }
        whole
    }

    pub fn image(&self) -> Picture {
        let Some(Asset::Image(image)) = self.asset else { panic!("{:?} is no image", self.asset) };
        self.picture(image)
    }

    pub fn sheet(&self) -> SheetData {
        let Some(Asset::Sheet(sheet)) = self.asset else { panic!("{:?} is no sheet", self.asset) };
        kineo_pack::decode(self.blob(sheet.0)).unwrap()
    }

    pub fn frames(&self) -> Vec<Picture> {
        self.sheet().frames.iter().map(|frame| self.picture(frame.image)).collect()
    }
}
