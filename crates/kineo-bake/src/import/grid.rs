//! An image cut into equal cells: `"fish.png#64x48"`, or `"tiles.png#16x16,margin=1,spacing=2"`.

use crate::importer::{Importer, Rect};
use crate::{Error, Result, limits};
use kineo_pack::Sheet;
use kineo_pack::sheet::{DEFAULT_MILLISECONDS, SheetData, SheetFrame};
use std::path::Path;

#[derive(Default)]
struct Grid {
    cell: [u32; 2],
    margin: u32,
    spacing: u32,
    /// The first and last cell to keep.
    frames: Option<[u32; 2]>,
    milliseconds: u32,
}

/// Cells count left to right, then down.
pub(super) fn import(cx: &mut Importer, file: &Path, selector: &str) -> Result<Sheet> {
    let grid = parse(selector).ok_or_else(|| {
        Error::new(format!("\"#{selector}\" is not a grid")).help(
            "write the size of a cell, as in \"#32x32\", then any of \",margin=1\", \",spacing=2\", \
             \",frames=0-7\" and \",ms=80\"",
        )
    })?;
    let picture = cx.picture(file)?;
    let [width, height] = grid.cell;
    let (Some(columns), Some(rows)) = (grid.count(picture.width, width), grid.count(picture.height, height))
    else {
        let (across, down) = (picture.width, picture.height);
        return Err(Error::new(format!("{width}x{height} cells do not fill this {across}x{down} image"))
            .help("check the size of a cell, and give any gaps as \",margin=N\" and \",spacing=N\""));
    };
    let cells = columns * rows;
    let [first, last] = grid.frames.unwrap_or([0, cells - 1]);
    if first > last || last >= cells {
        return Err(Error::new(format!("the grid has no frames {first} to {last}"))
            .help(format!("its frames count from 0 to {}", cells - 1)));
    }
    if (last - first) as usize >= limits::FRAMES {
        return Err(Error::new(format!("the grid passes the limit of {} frames", limits::FRAMES))
            .help("use larger cells"));
    }
    let mut sheet = SheetData::default();
    for cell in first..=last {
        let start = |step: u32, side: u32| grid.margin + step * (side + grid.spacing);
        let rect = Rect::new(start(cell % columns, width), start(cell / columns, height), width, height);
        let image = cx.add_region(&picture, rect)?;
        sheet.frames.push(SheetFrame { name: String::new(), image, milliseconds: grid.milliseconds });
    }
    Ok(Sheet(cx.add_blob(&sheet)))
}

impl Grid {
    /// How many cells fit `length`, unless pixels that are no margin or spacing would be left over.
    fn count(&self, length: u32, side: u32) -> Option<u32> {
        let room = length.checked_sub(self.margin + side)?;
        let step = side + self.spacing;
        (room % step <= self.margin + self.spacing).then_some(room / step + 1)
    }
}

fn parse(selector: &str) -> Option<Grid> {
    let number = |text: &str| text.trim().parse::<u16>().ok().map(u32::from);
    let positive = |text: &str| number(text).filter(|&value| value > 0);
    let mut options = selector.split(',');
    let (width, height) = options.next()?.split_once('x')?;
    let mut grid = Grid {
        cell: [positive(width)?, positive(height)?],
        milliseconds: DEFAULT_MILLISECONDS,
        ..Grid::default()
    };
    for option in options {
        match option.trim().split_once('=')? {
            ("margin", value) => grid.margin = number(value)?,
            ("spacing", value) => grid.spacing = number(value)?,
            ("ms", value) => grid.milliseconds = positive(value)?,
            ("frames", value) => {
                let (first, last) = value.split_once('-').unwrap_or((value, value));
                grid.frames = Some([number(first)?, number(last)?]);
            }
            _ => return None,
        }
    }
    Some(grid)
}
