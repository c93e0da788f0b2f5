//! Rasterises outline glyphs at the size that they have on screen, and keeps them on pages.
//!
//! Nothing is evicted during a frame, since what was already drawn refers to it. A cache that ends a
//! frame over its limit is emptied, and the next frame puts back only what it shows.

mod pages;
mod raster;
mod table;

pub(crate) use raster::outline_bounds;

use kineo_core::math::{IVec2, Rect, Vec2, ivec2, vec2};
use kineo_core::{Filter, PaintCache, Painter, Patch, PixelGrid};
use kineo_pack::font::{FontData, Outline};
use pages::Pages;
use raster::{Band, Raster};
use std::rc::Rc;
use table::{Key, Table};

/// The cache is emptied when it has this many pages more than one frame needed.
const SPARE_PAGES: usize = 4;
/// Entries count against that limit too, this many to a page.
const ENTRIES_PER_PAGE: usize = 8192;
/// A larger glyph is made in squares of this side, and only where it is in view.
const TILE: f32 = 256.0;
/// The most texels to an em. Past this, single floats cannot place a curve to a fraction of one.
const LARGEST: f32 = 65_536.0;
/// Up to this many texels to an em, a glyph is made for each quarter of a pixel that it may start at.
const SMALL: f32 = 40.0;
/// In place of a tile's number: the whole glyph.
const WHOLE: IVec2 = ivec2(-512, -512);

/// The resolution at which one run of text is rasterised.
#[derive(Clone, Copy)]
pub(crate) struct Nib {
    /// Texels to a unit, and units to a texel.
    density: f32,
    texel: f32,
    /// Texels to an em, and the width of the band; 0 for the glyph itself.
    em: f32,
    band: f32,
    is_aligned: bool,
    /// What a glyph's start is rounded to, as a count in a texel.
    phases: f32,
    /// All of the above that changes a glyph's picture, in the low 42 bits.
    key: u64,
}

impl Nib {
    /// For text with an em of `size` units, or for a band `band` units wide round it.
    pub fn new(grid: PixelGrid, size: f32, band: f32) -> Nib {
        let exact = size * grid.density;
        let is_aligned = grid.is_aligned && exact <= LARGEST;
        // Otherwise there are four sizes to each doubling, so that a zoom makes few. Each is a
        // little larger than needed, as filtering softens it.
        let ladder = f32::from_bits((exact * 1.2).max(4.0).to_bits().next_multiple_of(1 << 21)).min(LARGEST);
        let density = if is_aligned { grid.density } else { ladder / size };
        let (em, band) =
            ((size * density * 8.0 + 0.5) as u32, (band * density * 8.0).ceil().min(LARGEST * 8.0) as u32);
        Nib {
            density,
            texel: 1.0 / density,
            em: em as f32 / 8.0,
            band: band as f32 / 8.0,
            is_aligned,
            phases: if exact <= SMALL { 4.0 } else { 1.0 },
            key: u64::from(em) | u64::from(band) << 20 | u64::from(is_aligned) << 40,
        }
    }
}

#[derive(Clone, Copy)]
enum Cached {
    Blank,
    /// Where it lies from the pen, in texels. With no patch it is solid.
    Quad(Option<Patch>, Rect),
    /// Too large for one tile, and this is its extent.
    Tiled(Rect),
}

#[derive(Default)]
pub(crate) struct Glyphs {
    table: Table<Cached>,
    pages: Pages,
    raster: Raster,
    /// Glyphs are known by their addresses, so their fonts must outlive their entries.
    fonts: Vec<Rc<FontData>>,
    /// The load that one frame put on the cache when it was last empty; 0 until that is known.
    needed: usize,
}

/// A glyph to draw.
pub(crate) struct Wanted<'a> {
    pub font: &'a Rc<FontData>,
    pub outline: &'a Outline,
    pub nib: &'a Nib,
    pub pen: Vec2,
    pub rasterizer: Rasterizer,
}

/// The only way to the code that fills outlines, so that a game with bitmap fonts alone leaves it out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rasterizer(Option<Make>);

type Make = fn(&mut Glyphs, &Painter, &Wanted, u32, IVec2, Key) -> Cached;

impl Rasterizer {
    pub const LINKED: Rasterizer = Rasterizer(Some(Glyphs::make));
    pub const ABSENT: Rasterizer = Rasterizer(None);
}

impl PartialEq for Rasterizer {
    fn eq(&self, other: &Rasterizer) -> bool {
        self.0.is_some() == other.0.is_some()
    }
}

impl Glyphs {
    /// Gives `emit` the quads of a glyph, or at least those in `area`. One with no patch is solid.
    #[inline(always)]
    pub fn quads(
        &mut self,
        painter: &mut Painter,
        wanted: &Wanted,
        area: &Rect,
        mut emit: impl FnMut(&mut Painter, Option<Patch>, Rect),
    ) {
        let (nib, mut pen, mut phase) = (wanted.nib, wanted.pen, 0);
        if nib.is_aligned {
            let x = (pen.x * nib.density * nib.phases + 0.5).floor() / nib.phases;
            phase = ((x - x.floor()) * 4.0) as u32;
            pen = vec2(x.floor(), (pen.y * nib.density + 0.5).floor()) * nib.texel;
        }
        let place = |rect: Rect| Rect { min: pen + rect.min * nib.texel, max: pen + rect.max * nib.texel };
        match self.get(painter, wanted, phase, WHOLE) {
            Cached::Blank => {}
            Cached::Quad(patch, rect) => emit(painter, patch, place(rect)),
            Cached::Tiled(extent) => {
                let seen = Rect { min: (area.min - pen) * nib.density, max: (area.max - pen) * nib.density };
                let seen = seen.intersection(extent);
                let (min, max) = ((seen.min / TILE).floor().as_ivec2(), (seen.max / TILE).ceil().as_ivec2());
                for y in min.y.max(WHOLE.y + 1)..max.y.min(-WHOLE.y) {
                    for x in min.x.max(WHOLE.x + 1)..max.x.min(-WHOLE.x) {
                        if let Cached::Quad(patch, rect) = self.get(painter, wanted, phase, ivec2(x, y)) {
                            emit(painter, patch, place(rect));
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn get(&mut self, painter: &Painter, wanted: &Wanted, phase: u32, tile: IVec2) -> Cached {
        let variant = phase | ((tile.x - WHOLE.x) as u32) << 2 | ((tile.y - WHOLE.y) as u32) << 12;
        let key =
            [std::ptr::from_ref(wanted.outline).addr() as u64, wanted.nib.key | u64::from(variant) << 42];
        match (self.table.get(key), wanted.rasterizer.0) {
            (_, None) => {
                kineo_core::misuse("`TextStyle::bitmap` was given an outline font: use `TextStyle::new`")
            }
            (Some(&cached), _) => cached,
            (None, Some(make)) => make(self, painter, wanted, phase, tile, key),
        }
    }

    #[cold]
    #[inline(never)]
    fn make(&mut self, painter: &Painter, wanted: &Wanted, phase: u32, tile: IVec2, key: Key) -> Cached {
        let Wanted { font, outline, nib, .. } = *wanted;
        if !self.fonts.iter().any(|known| Rc::ptr_eq(known, font)) {
            self.fonts.push(font.clone());
        }
        let bounds = self.raster.trace(outline, nib.em / font.size as f32, vec2(phase as f32 / 4.0, 0.0));
        // A filtered glyph fades out into a clear border.
        let grown = bounds.grown(nib.band + if nib.is_aligned { 0.0 } else { 1.0 });
        let mut window = Rect { min: grown.min.floor(), max: grown.max.ceil() };
        if tile != WHOLE {
            let min = tile.as_vec2() * TILE;
            window = window.intersection(Rect { min, max: min + TILE });
        }
        let cached = if bounds.is_empty() || window.is_empty() {
            Cached::Blank
        } else if window.size().max_element() > TILE {
            Cached::Tiled(window)
        } else {
            let (inside, filter) =
                if nib.is_aligned { (0.0, Filter::Nearest) } else { (1.5, Filter::Linear) };
            let size = window.size().as_uvec2();
            let band = (nib.band > 0.0).then_some(Band { outside: nib.band, inside });
            let coverage = self.raster.render(window.min, size, band);
            match coverage[0] {
                0 if coverage.iter().all(|&alpha| alpha == 0) => Cached::Blank,
                255 if coverage.iter().all(|&alpha| alpha == 255) => Cached::Quad(None, window),
                _ => Cached::Quad(self.pages.add(painter, size, coverage, filter), window),
            }
        };
        self.table.insert(key, cached);
        cached
    }
}

impl PaintCache for Glyphs {
    fn end_frame(&mut self) -> bool {
        let load = self.pages.used().max(self.table.len().div_ceil(ENTRIES_PER_PAGE));
        if self.needed == 0 {
            self.needed = load.max(1);
            self.pages.shrink(self.needed + SPARE_PAGES);
        }
        let is_font_gone = self.fonts.iter().any(|font| Rc::strong_count(font) == 1);
        let evict = is_font_gone || load >= self.needed + SPARE_PAGES;
        if evict {
            self.table.clear();
            self.pages.clear();
            self.fonts.clear();
            self.needed = 0;
        }
        evict
    }
}
