//! Pictures of a game, and comparing them with stored ones.

use crate::math::UVec2;
use std::path::Path;

/// A channel may differ by this much from the stored picture's.
const GOLDEN_TOLERANCE: u8 = 2;

/// A picture of a game.
#[derive(Clone, PartialEq, Eq)]
pub struct Screenshot {
    /// Width and height.
    pub size: UVec2,
    /// Red, green, blue and straight alpha, row by row.
    pub rgba: Vec<u8>,
}

impl Screenshot {
    /// Reads a PNG, JPEG or WebP file's bytes.
    pub fn decode(file: &[u8]) -> image::ImageResult<Screenshot> {
        let picture = image::load_from_memory(file)?.into_rgba8();
        Ok(Screenshot { size: picture.dimensions().into(), rgba: picture.into_raw() })
    }

    /// Writes a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> image::ImageResult<()> {
        let (width, height) = self.size.into();
        image::save_buffer_with_format(
            path,
            &self.rgba,
            width,
            height,
            image::ColorType::Rgba8,
            image::ImageFormat::Png,
        )
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// One pixel.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.size.x && y < self.size.y, "({x}, {y}) is outside a picture of {}", self.size);
        self.pixels()[(y * self.size.x + x) as usize]
    }

    /// The share of pixels in which a channel differs by more than `tolerance`; 1 if sizes differ.
    pub fn difference(&self, other: &Screenshot, tolerance: u8) -> f32 {
        let count = self.pixels().iter().zip(other.pixels()).filter(|(a, b)| differ(a, b, tolerance)).count();
        if self.size == other.size { count as f32 / self.pixels().len() as f32 } else { 1.0 }
    }

    /// Compares it with the PNG file at `golden`, to within 2 in each channel of every pixel.
    ///
    /// With the environment variable `KINEO_BLESS=1`, writes that file in place of failing.
    ///
    /// # Panics
    /// If the file differs or is missing. This picture is then left beside it as `NAME.actual.png`,
    /// and the differing pixels are marked in `NAME.diff.png`.
    #[track_caller]
    pub fn assert_matches(&self, golden: impl AsRef<Path>) {
        let golden = golden.as_ref();
        let (actual, diff) = (golden.with_extension("actual.png"), golden.with_extension("diff.png"));
        for stale in [&actual, &diff] {
            _ = std::fs::remove_file(stale);
        }
        let stored = std::fs::read(golden).map_err(Into::into).and_then(|file| Screenshot::decode(&file));
        let problem = match &stored {
            Err(error) => format!("cannot be read: {error}"),
            Ok(stored) if stored.size != self.size => format!("is {stored:?}, and the game gave {self:?}"),
            Ok(stored) => match self.difference(stored, GOLDEN_TOLERANCE) {
                0.0 => return,
                share => format!("differs in {:.0} pixels", share * self.pixels().len() as f32),
            },
        };
        if std::env::var_os("KINEO_BLESS").is_some_and(|bless| bless == "1") {
            return self.write(golden);
        }
        self.write(&actual);
        if let Some(stored) = stored.ok().filter(|stored| stored.size == self.size) {
            let mark = |(ours, theirs): (&[u8; 4], &[u8; 4])| match differ(ours, theirs, GOLDEN_TOLERANCE) {
                true => [255, 0, 255, 255],
                false => [ours[0] / 4, ours[1] / 4, ours[2] / 4, 255],
            };
            let rgba = self.pixels().iter().zip(stored.pixels()).flat_map(mark).collect();
            Screenshot { size: self.size, rgba }.write(&diff);
        }
        panic!(
            "{} {problem}\n  help: look at {}, and if it is right run again with KINEO_BLESS=1",
            golden.display(),
            actual.display()
        );
    }

    #[track_caller]
    fn write(&self, path: &Path) {
        let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        if let Err(error) = folder.map_err(Into::into).and_then(|()| self.save(path)) {
            panic!("cannot write {}: {error}", path.display());
        }
    }
}

fn differ(a: &[u8; 4], b: &[u8; 4], tolerance: u8) -> bool {
    a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > tolerance)
}

impl std::fmt::Debug for Screenshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a {} by {} screenshot", self.size.x, self.size.y)
    }
}
