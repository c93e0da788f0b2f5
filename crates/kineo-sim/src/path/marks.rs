//! What a search knows about cells, in pages that exist only where it has been.

use kineo_core::math::{IVec2, ivec2};
use kineo_core::tilemap::CellRange;

const SIDE: u32 = 32;
const AREA: u32 = SIDE * SIDE;
const ABSENT: u32 = u32::MAX;
const MAX_SIDE: i64 = 32_768;

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// The cost of the best known way here.
    pub total: u64,
    /// The cost of entering it, or 0 if it is blocked.
    pub cost: u32,
    /// The number of the step that led here.
    pub step: u8,
    /// Whether `cost` is known.
    pub asked: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Marks {
    range: CellRange,
    pages_across: u32,
    /// Where each page starts in `marks`.
    starts: Vec<u32>,
    used_pages: Vec<u32>,
    marks: Vec<Mark>,
}

impl Marks {
    #[track_caller]
    pub fn new(range: CellRange) -> Marks {
        let size = [0, 1].map(|axis| (i64::from(range.max[axis]) - i64::from(range.min[axis])).max(0));
        assert!(size[0].max(size[1]) <= MAX_SIDE, "a pathfinder covers at most 32,768 cells each way");
        assert!(range.is_empty() || CellRange::ALL.intersection(range) == range, "these cells are on no map");
        let [across, down] = size.map(|cells| (cells as u32).div_ceil(SIDE));
        let starts = vec![ABSENT; (across * down) as usize];
        Marks { range, pages_across: across, starts, used_pages: Vec::new(), marks: Vec::new() }
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        self.range.contains(cell.into())
    }

    /// A cell in range, as one number.
    pub fn number(&self, cell: IVec2) -> u32 {
        ((cell.y - self.range.min[1]) << 16 | (cell.x - self.range.min[0])) as u32
    }

    pub fn cell(&self, number: u32) -> IVec2 {
        ivec2((number & 0xffff) as i32, (number >> 16) as i32) + IVec2::from(self.range.min)
    }

    pub fn clear(&mut self) {
        for page in self.used_pages.drain(..) {
            self.starts[page as usize] = ABSENT;
        }
        self.marks.clear();
    }

    /// The mark of a cell, unless it is out of range.
    #[inline]
    pub fn get(&mut self, cell: IVec2) -> Option<&mut Mark> {
        let (CellRange { min, max }, IVec2 { x, y }) = (self.range, cell);
        if x < min[0] || y < min[1] || x >= max[0] || y >= max[1] {
            return None;
        }
        let place = (cell - ivec2(min[0], min[1])).as_uvec2();
        let page = place.y / SIDE * self.pages_across + place.x / SIDE;
        let start = &mut self.starts[page as usize];
        if *start == ABSENT {
            *start = self.marks.len() as u32;
            self.used_pages.push(page);
            let unseen = Mark { total: u64::MAX, cost: 0, step: 0, asked: false };
            self.marks.resize((*start + AREA) as usize, unseen);
        }
        Some(&mut self.marks[(*start + place.y % SIDE * SIDE + place.x % SIDE) as usize])
    }
}
