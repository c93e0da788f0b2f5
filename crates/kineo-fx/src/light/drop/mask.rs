//! Turns the quads of tiles into the opacity of their shadow.

use super::DropShadow;
use kineo_core::assets::Assets;
use kineo_core::frame::{Piece, Texels};
use kineo_core::math::{Affine2, IVec2, Rect, Vec2, ivec2};

/// The opacity of the textures that tiles were drawn from.
#[derive(Default)]
pub(super) struct Pages(Vec<Page>);

struct Page {
    texture: u32,
    version: u32,
    width: usize,
    opacity: Vec<u8>,
}

impl Pages {
    /// `None` until the texture has arrived.
    fn of(&mut self, assets: &Assets, binding: u32) -> Option<&Page> {
        let (texture, data) = assets.bound_texture(binding);
        self.0.retain(|page| page.texture != texture || page.version == data.version);
        if self.0.iter().all(|page| page.texture != texture) {
            let opacity = match &data.texels {
                Texels::Memory(texels) => texels.iter().map(|texel| (texel >> 24) as u8).collect(),
                #[cfg(target_arch = "wasm32")]
                Texels::Host(file) => host_opacity(*file),
                _ => return None,
            };
            self.0.push(Page { texture, version: data.version, width: data.size.x as usize, opacity });
        }
        self.0.iter().find(|page| page.texture == texture)
    }
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// A byte for each pixel of a page that only the browser holds.
    #[wasm_bindgen(js_name = hostOpacity)]
    fn host_opacity(file: u32) -> Vec<u8>;
}

/// A rectangle of opacities, whose texel 0, 0 has its corner at the layer's origin.
pub(super) struct Mask {
    corner: IVec2,
    size: IVec2,
    bytes: Vec<u8>,
}

impl Mask {
    /// The shadow of `pieces`, which are those in `area`, with texels of `step` units.
    pub fn bake(
        shadow: &DropShadow,
        pieces: &[Piece],
        (area, step): (Rect, f32),
        pages: &mut Pages,
        assets: &Assets,
    ) -> Option<Mask> {
        let corner = (area.min / step).floor().as_ivec2();
        let size = (area.max / step).ceil().as_ivec2() - corner;
        let mut mask = Mask { corner, size, bytes: vec![0; size.element_product() as usize] };
        for piece in pieces {
            let page = match piece.source.binding() {
                Some(binding) => Some(pages.of(assets, binding)?),
                None => None,
            };
            mask.stamp(piece, step, page);
        }
        let offset = (shadow.offset / step).round();
        if shadow.is_floating {
            mask.corner += offset.as_ivec2();
        } else {
            mask.stretch(offset);
        }
        // Two box filters make a tent.
        let blur = (shadow.blur / step + 0.5) as usize;
        for radius in [blur / 2, blur - blur / 2].into_iter().filter(|&radius| radius > 0) {
            mask.blur_and_transpose(radius);
            mask.blur_and_transpose(radius);
        }
        Some(mask)
    }

    /// `length` texels from `start` rightwards.
    pub fn row(&self, start: IVec2, length: usize) -> &[u8] {
        let start = start - self.corner;
        &self.bytes[(start.y * self.size.x + start.x) as usize..][..length]
    }

    fn stamp(&mut self, piece: &Piece, step: f32, page: Option<&Page>) {
        let [origin, right, down, _] = piece.corners.map(|corner| corner / step - self.corner.as_vec2());
        let to_mask = Affine2::from_cols(right - origin, down - origin, origin);
        let bounds = Rect { min: Vec2::ZERO, max: Vec2::ONE }.transformed(&to_mask);
        let (from, to) =
            (bounds.min.floor().as_ivec2().max(IVec2::ZERO), bounds.max.ceil().as_ivec2().min(self.size));
        let [left, top, width, height] = piece.source.rect().map(|number| number as usize);
        let extent = Vec2::new(width as f32, height as f32);
        let to_source = Affine2::from_scale(extent) * to_mask.inverse();
        for y in from.y..to.y {
            let mut at = to_source.transform_point2(ivec2(from.x, y).as_vec2() + 0.5);
            for x in from.x..to.x {
                if at.x >= 0.0 && at.y >= 0.0 && at.x < extent.x && at.y < extent.y {
                    let texel =
                        |page: &Page| page.opacity[(top + at.y as usize) * page.width + left + at.x as usize];
                    let opacity = u32::from(page.map_or(255, texel)) * (piece.color >> 24) / 255;
                    let byte = &mut self.bytes[(y * self.size.x + x) as usize];
                    *byte = (*byte).max(opacity as u8);
                }
                at += to_source.matrix2.x_axis;
            }
        }
    }

    /// Smears everything along `offset`, doubling the length with each pass.
    fn stretch(&mut self, offset: Vec2) {
        let (length, mut done, mut moved) = (offset.abs().max_element(), 0.0, IVec2::ZERO);
        while done < length {
            done = (done * 2.0 + 1.0).min(length);
            let shift = (offset * (done / length)).round().as_ivec2() - moved;
            moved += shift;
            let (before, width) = (self.bytes.clone(), self.size.x);
            for y in shift.y.max(0)..self.size.y + shift.y.min(0) {
                let row = &mut self.bytes
                    [(y * width + shift.x.max(0)) as usize..(y * width + width + shift.x.min(0)) as usize];
                let from = &before[((y - shift.y) * width - shift.x.min(0)) as usize..];
                row.iter_mut().zip(from).for_each(|(byte, from)| *byte = (*byte).max(*from));
            }
        }
    }

    /// Averages along rows. The texels within `radius` of their ends become 0.
    fn blur_and_transpose(&mut self, radius: usize) {
        let (width, height, window) = (self.size.x as usize, self.size.y as usize, 2 * radius + 1);
        let (mut turned, share) = (vec![0; self.bytes.len()], (1 << 16) / window as u32 + 1);
        for (y, row) in self.bytes.chunks_exact(width).enumerate() {
            let mut sum: u32 = row[..window - 1].iter().map(|&byte| u32::from(byte)).sum();
            for (x, (&enters, &leaves)) in (radius..).zip(row[window - 1..].iter().zip(row)) {
                sum += u32::from(enters);
                turned[x * height + y] = ((sum * share) >> 16) as u8;
                sum -= u32::from(leaves);
            }
        }
        (self.bytes, self.size) = (turned, ivec2(self.size.y, self.size.x));
    }
}
