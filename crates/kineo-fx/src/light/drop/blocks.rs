//! Keeps a baked shadow as small blocks, so that where there is none, nothing is stored or drawn.

use super::Cast;
use super::mask::{Mask, Pages};
use kineo_core::assets::{Assets, Texture};
use kineo_core::math::{IVec2, Rect, UVec2, Vec2, ivec2, uvec2};
use kineo_core::scene::Drawable;
use kineo_core::{Filter, Painter};

/// The side of a block, in texels.
const BLOCK: i32 = 32;
/// The side of what is baked at once.
const CHUNK: i32 = 4 * BLOCK;
/// A block is stored with the first row and column of its neighbours, so that smooth sampling has no seams.
const SLOT: u32 = BLOCK as u32 + 1;
const SLOTS_ACROSS: u32 = 31;
const SLOTS: u32 = SLOTS_ACROSS * SLOTS_ACROSS;
/// A wider view than this many texels gets coarser ones.
const WIDEST_VIEW: f32 = 2560.0;
/// Beyond this many, the chunks out of view are forgotten.
const KEPT_CHUNKS: usize = 640;

#[derive(Default)]
pub(super) struct Blocks {
    /// In the order of their keys.
    chunks: Vec<Chunk>,
    textures: Vec<Texture>,
    free_slots: Vec<u32>,
    pages: Pages,
    reloads: u32,
}

#[derive(Default)]
struct Chunk {
    /// The units to a texel, its row and its column.
    key: [i32; 3],
    /// The hash of the quads that it was baked from.
    casters: u64,
    is_current: bool,
    /// The first texel of each block that has any shadow, and its slot unless it is all shadow.
    blocks: Vec<(IVec2, Option<u32>)>,
}

impl Blocks {
    /// Notes that tiles may have changed. Only the chunks where they did are baked again.
    pub fn doubt(&mut self) {
        self.chunks.iter_mut().for_each(|chunk| chunk.is_current = false);
    }

    pub fn draw(&mut self, cast: &Cast, area: Rect, painter: &mut Painter) {
        let step =
            (((area.size().max_element() / WIDEST_VIEW).min(1e6) as u32) + 1).next_power_of_two() as i32;
        let cell = |point: Vec2| (point / (CHUNK * step) as f32).floor().as_ivec2();
        let (first, last) = (cell(area.min - step as f32), cell(area.max));
        let has_reloaded = std::mem::replace(&mut self.reloads, painter.assets().reloads()) != self.reloads;
        if has_reloaded || self.chunks.len() > KEPT_CHUNKS {
            self.chunks.retain(|&Chunk { key: [own_step, y, x], ref blocks, .. }| {
                let is_kept =
                    !has_reloaded && own_step == step && ivec2(x, y).max(first).min(last) == ivec2(x, y);
                self.free_slots.extend(blocks.iter().filter(|_| !is_kept).filter_map(|block| block.1));
                is_kept
            });
        }
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let key = [step, y, x];
                let row = self.chunks.binary_search_by_key(&key, |chunk| chunk.key).unwrap_or_else(|row| {
                    self.chunks.insert(row, Chunk { key, ..Chunk::default() });
                    row
                });
                if !self.chunks[row].is_current {
                    self.bake(row, cast, painter);
                }
                self.paint(&self.chunks[row], cast, painter);
            }
        }
    }

    fn bake(&mut self, row: usize, cast: &Cast, painter: &mut Painter) {
        let (assets, [step, y, x]) = (painter.assets(), self.chunks[row].key);
        let (corner, step) = (ivec2(x, y) * CHUNK, step as f32);
        let own = Rect { min: corner.as_vec2() * step, max: (corner + CHUNK).as_vec2() * step };
        let area = cast.shadow.reach(own, -1.0).grown(3.0 * step);
        let pieces = painter.record(|painter| cast.tiles.draw(area, painter));
        let words: &[u32] = bytemuck::must_cast_slice(&pieces);
        let casters = words.iter().fold(0, |hash: u64, &word| {
            (hash.rotate_left(5) ^ u64::from(word)).wrapping_mul(0x517c_c1b7_2722_0a95)
        });
        if casters != self.chunks[row].casters {
            let Some(mask) = Mask::bake(&cast.shadow, &pieces, (area, step), &mut self.pages, assets) else {
                return painter.redraw_at(0.0);
            };
            self.free_slots.extend(self.chunks[row].blocks.drain(..).filter_map(|block| block.1));
            for number in 0..(CHUNK / BLOCK).pow(2) {
                let start = corner + ivec2(number % (CHUNK / BLOCK), number / (CHUNK / BLOCK)) * BLOCK;
                let mut bytes = Vec::new();
                (0..=BLOCK).for_each(|down| bytes.extend(mask.row(start + ivec2(0, down), SLOT as usize)));
                if bytes.iter().any(|&byte| byte != 0) {
                    let slot = bytes.iter().any(|&byte| byte != 255).then(|| self.store(&bytes, assets));
                    self.chunks[row].blocks.push((start, slot));
                }
            }
        }
        (self.chunks[row].casters, self.chunks[row].is_current) = (casters, true);
    }

    fn store(&mut self, opacity: &[u8], assets: &Assets) -> u32 {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            let first = self.textures.len() as u32 * SLOTS;
            self.textures.push(assets.blank_texture(SLOT * SLOTS_ACROSS, SLOT * SLOTS_ACROSS));
            self.free_slots.extend((first + 1..first + SLOTS).rev());
            first
        });
        self.textures[(slot / SLOTS) as usize].write_coverage(corner_of(slot), UVec2::splat(SLOT), opacity);
        slot
    }

    fn paint(&self, chunk: &Chunk, cast: &Cast, painter: &mut Painter) {
        let (step, is_smooth) = (chunk.key[0] as f32, cast.filter == Filter::Linear);
        for &(start, slot) in &chunk.blocks {
            let min = (start.as_vec2() + if is_smooth { 0.5 } else { 0.0 }) * step;
            let place = Rect { min, max: min + BLOCK as f32 * step };
            let patch = slot.and_then(|slot| {
                let (whole, _) = painter.patch(self.textures[(slot / SLOTS) as usize].image(), 0, None)?;
                whole.part(corner_of(slot), corner_of(slot) + SLOT - u32::from(!is_smooth))
            });
            match patch {
                Some(patch) => painter.stamp(patch, place, cast.shadow.color),
                None => painter.rect(place, cast.shadow.color),
            };
        }
    }
}

fn corner_of(slot: u32) -> UVec2 {
    uvec2(slot % SLOTS_ACROSS, slot % SLOTS / SLOTS_ACROSS) * SLOT
}
