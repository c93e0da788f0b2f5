//! The common case: a quad that is not turned, sampled by the nearest texel.
//!
//! Every row of it takes the same columns of its source. So each group of four pixels is worked out
//! once, as a window of eight texels and a shuffle of them.

use crate::blend::Channels;
use crate::surface::Surface;
use bytemuck::must_cast;
use kineo_core::math::Vec2;
use wide::{u8x16, u32x4};

const WINDOW: usize = 8;
/// The most texels to a pixel at which four pixels still lie within a window.
const MOST_TEXELS: f32 = 2.3;
/// In a shuffle: take nothing.
const NOTHING: u32 = 0x8080_8080;

/// How one group is made from a row of texels.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    /// The bytes to take from each half of the window.
    shuffles: [[u32; 4]; 2],
    window: usize,
}

/// Maps pixels to the texels of a rectangle, one axis at a time.
pub(crate) struct Upright<'a> {
    pub(crate) texels: &'a [u32],
    pub(crate) stride: usize,
    pub(crate) source: [u32; 4],
    pub(crate) bounds: [u32; 4],
    /// The texel coordinates of the first pixel, and their change to the next.
    pub(crate) start: Vec2,
    pub(crate) step: Vec2,
}

impl Upright<'_> {
    pub(crate) fn is_possible(&self) -> bool {
        self.step.x.abs() <= MOST_TEXELS && self.stride >= WINDOW
    }

    #[inline(always)]
    fn texel(&self, axis: usize, pixel: u32) -> usize {
        let along = self.start[axis] + self.step[axis] * pixel.wrapping_sub(self.bounds[axis]) as i32 as f32;
        (self.source[axis] + (along as u32).min(self.source[axis + 2] - 1)) as usize
    }

    #[inline(always)]
    pub(crate) fn draw(
        &self,
        surface: &mut Surface,
        columns: &mut Vec<Column>,
        tinted: impl Fn(Channels) -> Channels,
    ) {
        let [left, top, right, bottom] = self.bounds;
        columns.clear();
        columns.reserve(surface.groups_per_row);
        for first in (left & !3..right).step_by(4) {
            let window = self
                .texel(0, first.max(left))
                .min(self.texel(0, (first + 3).min(right - 1)))
                .min(self.stride - WINDOW);
            let mut shuffles = [[NOTHING, NOTHING, NOTHING, NOTHING], [NOTHING, NOTHING, NOTHING, NOTHING]];
            for x in first.max(left)..(first + 4).min(right) {
                let place = self.texel(0, x) - window;
                shuffles[place / 4 % 2][x as usize % 4] = place as u32 % 4 * 0x0404_0404 + 0x0302_0100;
            }
            columns.push(Column { shuffles, window });
        }
        surface.fill(
            top..bottom,
            left..right,
            #[inline(always)]
            |y| {
                let (row, columns, tinted) =
                    (&self.texels[self.texel(1, y) * self.stride..], &*columns, &tinted);
                #[inline(always)]
                move |group| {
                    let Column { shuffles, window } = columns[group - left as usize / 4];
                    let [low, high]: [[u32; 4]; 2] = row
                        .get(window..)
                        .and_then(<[u32]>::first_chunk::<WINDOW>)
                        .map_or_else(Default::default, |eight| must_cast(*eight));
                    tinted(Channels::of(shuffle(low, shuffles[0]) | shuffle(high, shuffles[1])))
                }
            },
        );
    }
}

#[inline(always)]
fn shuffle(texels: [u32; 4], bytes: [u32; 4]) -> u32x4 {
    if cfg!(all(target_arch = "x86_64", not(target_feature = "ssse3"))) {
        // Plain x86-64 cannot shuffle bytes, and whole texels are quicker to pick than bytes.
        bytes.map(|bytes| if bytes == NOTHING { 0 } else { texels[bytes as usize / 4 % 4] }).into()
    } else {
        must_cast(must_cast::<_, u8x16>(texels).shuffle(must_cast(bytes)))
    }
}
