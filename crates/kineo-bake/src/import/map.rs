//! What the Tiled and LDtk readers share.

use super::{Format, extension, identify};
use crate::importer::Importer;
use crate::{Asset, Error, Place, Result, limits};
use kineo_pack::map::{CellRange, FileAsset, Level, MAX_CELL, MapData, Value};
use std::path::Path;

/// Reads `#RGB`, `#RRGGBB` or `#AARRGGBB`.
pub(super) fn color(text: &str) -> Option<[u8; 4]> {
    let digits =
        text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let value = u32::from_str_radix(digits, 16).ok()?;
    let [alpha, red, green, blue] = match digits.len() {
        3 => [15, value >> 8, value >> 4 & 15, value & 15].map(|digit| digit as u8 * 17),
        6 => (value | 0xFF << 24).to_be_bytes(),
        8 => value.to_be_bytes(),
        _ => return None,
    };
    Some([red, green, blue, alpha])
}

/// The value of a property, written in `from`, that names a file. An image or a sound is baked.
/// Other files are not: a door that names the next map would make every level load with the first.
pub(super) fn file_value(
    cx: &mut Importer,
    from: &Path,
    path: &str,
    place: impl Fn() -> Place,
) -> Result<Value> {
    if path.is_empty() {
        return Ok(Value::Null);
    }
    let path = path.replace('\\', "/");
    let mut asset = None;
    let told_by_name = !matches!(extension(Path::new(&path)).as_str(), "json" | "xml");
    if told_by_name && matches!(identify(cx, Path::new(&path)), Ok(Format::Picture | Format::Sound)) {
        match cx.resolve(from, &path) {
            Ok(file) => match cx.import(&file, None).map_err(|error| error.at(place()))? {
                Asset::Image(image) => asset = Some(FileAsset::Image(image)),
                Asset::Sound(sound) => asset = Some(FileAsset::Sound(sound)),
                _ => {}
            },
            // The editors open such a map too, and the game may want only the path.
            Err(missing) => cx.warn(from, missing, &place),
        }
    }
    Ok(Value::File { path, asset })
}

/// The cells of a layer or chunk, if they are within the limits.
pub(super) fn cell_range(corner: [i32; 2], [width, height]: [u32; 2]) -> Result<CellRange> {
    if u64::from(width) * u64::from(height) > limits::LAYER_CELLS {
        let error = Error::new(format!("a layer of {width}x{height} cells is too large"));
        return Err(error.help(format!("the limit is {} cells: split the map", limits::LAYER_CELLS)));
    }
    let ends = [(corner[0], width), (corner[1], height)]
        .map(|(start, length)| start.saturating_add_unsigned(length));
    if corner.iter().chain(&ends).any(|end| !(-MAX_CELL..=MAX_CELL).contains(end)) {
        let error = Error::new(format!("cells lie further than the limit of {MAX_CELL} from the origin"));
        return Err(error.help("move them closer, or split the map"));
    }
    Ok(CellRange { min: corner, max: ends })
}

/// A world of `levels`. Its bounds are those of the levels that share a world with the first.
pub(super) fn world(name: String, levels: Vec<(Level, [f32; 4])>) -> MapData {
    let shown = levels.iter().filter(|(level, _)| level.world == levels[0].0.world);
    let placed =
        shown.map(|(level, bounds)| [0, 1, 2, 3].map(|edge| bounds[edge] + level.position[edge % 2]));
    let bounds = placed.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
    let levels = levels.into_iter().map(|(level, _)| level).collect();
    MapData { name, bounds: bounds.unwrap_or_default(), levels, ..MapData::default() }
}

/// A file's name without its extension.
pub(super) fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Counts something that a small file could ask for without end.
pub(super) struct Budget {
    what: &'static str,
    limit: u64,
    spent: u64,
}

impl Budget {
    pub fn new(limit: u64, what: &'static str) -> Budget {
        Budget { what, limit, spent: 0 }
    }

    pub fn spend(&mut self, amount: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent <= self.limit {
            return Ok(());
        }
        Err(Error::new(format!("this passes the limit of {} {}", self.limit, self.what)).help("split it up"))
    }
}
