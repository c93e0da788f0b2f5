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
#[derive(Clone, Copy, Default)]
pub(crate) struct Column {
    /// The bytes to take from each half of the window.
    shuffles: [[u32; 4]; 2],
    /// Narrow, so that adding to it needs no check.
    window: u16,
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

    /// The function from a pixel to its texel along one axis, in fixed point.
    #[inline(always)]
    fn texels_along(&self, axis: usize) -> impl Fn(u32) -> usize {
        let [start, step] =
            [self.start[axis], self.step[axis]].map(|number| (number * 4_294_967_296.0) as i64);
        let (first_pixel, first, last) =
            (self.bounds[axis], self.source[axis], self.source[axis + 2] as i32 - 1);
        #[inline(always)]
        move |pixel| {
            let along = (start.wrapping_add(step.wrapping_mul((pixel - first_pixel).into())) >> 32) as i32;
            first as usize + along.max(0).min(last) as usize
        }
    }

    #[inline(always)]
    pub(crate) fn draw(
        &self,
        surface: &mut Surface,
        columns: &mut Vec<Column>,
        tinted: impl Fn(Channels) -> Channels,
    ) {
        let [left, top, right, bottom] = self.bounds;
        let (across, down) = (self.texels_along(0), self.texels_along(1));
        columns.resize(surface.groups_per_row, Column::default());
        let columns = &mut columns[..];
        for group in left / 4..right.div_ceil(4) {
            let pixels = (group * 4).max(left)..(group * 4 + 4).min(right);
            let window = across(pixels.start).min(across(pixels.end - 1)).min(self.stride - WINDOW);
            let column = &mut columns[group as usize];
            *column = Column { shuffles: const { [[NOTHING; 4]; 2] }, window: window as u16 };
            for x in pixels {
                let place = across(x) - window;
                column.shuffles[place / 4 % 2][x as usize % 4] = place as u32 % 4 * 0x0404_0404 + 0x0302_0100;
            }
        }
        surface.fill(
            top..bottom,
            left..right,
            #[inline(always)]
            |y| {
                let (row, columns, tinted) = (&self.texels[down(y) * self.stride..], &*columns, &tinted);
                #[inline(always)]
                move |group| {
                    let Column { shuffles, window } = columns[group];
                    let [low, high] = row[window as usize..window as usize + WINDOW].as_chunks().0 else {
                        unreachable!()
                    };
                    tinted(Channels::of(shuffle(*low, shuffles[0]) | shuffle(*high, shuffles[1])))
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
