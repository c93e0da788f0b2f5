//! A hash table on the GPU, in which a quad finds facts about the image that it shows.
//!
//! With it, sprites need no more bytes each, and share a draw call whatever their images.

use crate::render::{Format, Gpu, GpuTexture};
use kineo_core::frame::Source;
use kineo_core::math::uvec2;
use std::cell::RefCell;
use std::rc::Rc;

pub(crate) const UNIT: u32 = 31;
const WIDTH: usize = 2048;
const EMPTY: u32 = u32::MAX;

/// Follows `QUAD_VERTEX`. `kFind` gives the words of the quad's entry, or zeros.
pub(crate) const GLSL: &str = "uniform highp usampler2D kLookup;\
    void kFind(out uvec2 first,out uvec4 rest){\
        ivec2 size=textureSize(kLookup,0);\
        uvec2 key=kineo_source_words;\
        first=uvec2(0);rest=uvec4(0);\
        for(uint slot=(key.x*2654435761u+key.y*2246822519u)>>12;;slot++){\
            int at=int(slot*2u)&size.x*size.y-1;\
            ivec2 texel=ivec2(at&2047,at>>11);\
            uvec4 entry=texelFetch(kLookup,texel,0);\
            if(entry.xy==key){first=entry.zw;rest=texelFetch(kLookup,texel+ivec2(1,0),0);}\
            if(entry.xy==key||entry.x==~0u)return;\
        }\
    }";

/// Changes whenever a table must be made again: when quads have new sources, or assets are reloaded.
pub(crate) fn stamp(frame: &kineo_core::frame::Frame) -> Stamp {
    (frame.bindings.len(), frame.scene.assets().reloads())
}

type Stamp = (usize, u32);

/// A table, and the [`stamp`] that it was made at.
pub(crate) struct Stamped<T>(RefCell<Option<(Stamp, Rc<T>)>>);

impl<T> Stamped<T> {
    pub(crate) fn new() -> Self {
        Stamped(RefCell::new(None))
    }

    pub(crate) fn get(&self, stamp: Stamp, make: impl FnOnce() -> T) -> Rc<T> {
        let mut kept = self.0.borrow_mut();
        kept.take_if(|kept| kept.0 != stamp);
        kept.get_or_insert_with(|| (stamp, Rc::new(make()))).1.clone()
    }
}

/// Of two entries with one source, the first is found.
pub(crate) fn upload(gpu: &mut Gpu, entries: &[(Source, [u32; 6])]) -> GpuTexture {
    let mut slots = vec![[EMPTY; 8]; (entries.len() * 2 + 1).next_power_of_two()];
    let mask = slots.len() - 1;
    for &(Source([x, y]), [a, b, c, d, e, f]) in entries {
        let mut slot =
            (x.wrapping_mul(2_654_435_761).wrapping_add(y.wrapping_mul(2_246_822_519)) >> 12) as usize;
        while slots[slot & mask][0] != EMPTY {
            slot += 1;
        }
        slots[slot & mask] = [x, y, a, b, c, d, e, f];
    }
    let size = uvec2(WIDTH.min(slots.len() * 2) as u32, (slots.len() * 2).div_ceil(WIDTH) as u32);
    let texture = gpu.texture(size, Format::Words4);
    gpu.write_texture(&texture, [0, 0, size.x, size.y], slots.as_flattened());
    texture
}
