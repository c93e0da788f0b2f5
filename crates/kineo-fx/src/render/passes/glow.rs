//! The two ends of [`Bloom`] in software: finding what glows, and adding the glow to the picture.

use super::Bloom;
use crate::render::{Band, Canvas, ONE, Pixel, to_color, to_pixel};
use fearless_simd::{dispatch, prelude::*};
use glam::Vec4;
use kineo_soft::canvas::shares::{
    channel, every, interleave, read, read_group, scaled, to_share, write_group,
};
use std::sync::atomic::{AtomicBool, Ordering};

/// The side of a pixel of the glow, in pixels of the picture.
pub(super) const CELL: u32 = 4;

/// Gives each cell the mean of what its pixels have above the threshold. Returns whether any had.
#[inline(never)]
pub(super) fn find_excess(picture: &Canvas, excess: &mut Canvas, threshold: f32) -> bool {
    let found = AtomicBool::new(false);
    excess.in_bands(&|| picture.size().element_product() as usize, &|band| {
        for y in band.rows.clone() {
            let is_found =
                dispatch!(band.level, simd => find_in_row(simd, picture, y, band.row_mut(y), threshold));
            found.fetch_or(is_found, Ordering::Relaxed);
        }
    });
    found.into_inner()
}

#[inline(always)]
fn find_in_row<S: Simd>(simd: S, picture: &Canvas, y: u32, cells: &mut [Pixel], threshold: f32) -> bool {
    let (size, least, lanes) = (picture.size(), (threshold * f32::from(ONE)) as i16, S::f32s::LEN);
    let (least, mut is_found) = (every(simd, [least, least, least, i16::MAX]), false);
    let rows = [0, 1, 2, 3].map(|down| picture.padded_row((y * CELL + down).min(size.y - 1)));
    bytemuck::fill_zeroes(cells);
    for x in (0..(size.x as usize).div_ceil(lanes)).map(|group| group * lanes) {
        let upper = brightest(simd, rows[0], x).max(brightest(simd, rows[1], x));
        let lower = brightest(simd, rows[2], x).max(brightest(simd, rows[3], x));
        if upper.max(lower).simd_gt(least).any_true() {
            for cell in x / 4..cells.len().min((x + lanes) / 4) {
                let sum = excess_of(&rows, 4 * cell, size.x as usize - 1, threshold);
                (cells[cell], is_found) = (to_pixel(sum / 16.0), is_found || sum != Vec4::ZERO);
            }
        }
    }
    is_found
}

#[inline(always)]
fn brightest<S: Simd>(simd: S, row: &[Pixel], x: usize) -> S::i16s {
    let [low, high] = read_group(simd, row, x);
    low.max(high)
}

/// The sum over the cell that starts at `x`. Past `last`, a row goes on as its last pixel.
#[inline(always)]
fn excess_of(rows: &[&[Pixel]; 4], x: usize, last: usize, threshold: f32) -> Vec4 {
    let mut sum = Vec4::ZERO;
    for row in rows {
        for x in x..x + 4 {
            let color = to_color(row[x.min(last)]).with_w(0.0);
            let most = color.max_element();
            if most > threshold {
                sum += color * (1.0 - threshold / most);
            }
        }
    }
    sum
}

/// Adds the glow, stretched smoothly, and brings the picture under its ceiling.
#[inline(never)]
pub(super) fn merge(picture: &mut Canvas, glow: &Canvas, bloom: &Bloom) {
    // A cell before the row, and after it room for the widest group.
    let room = glow.size().x as usize + 18;
    picture.each_row(&|band, y| {
        band.with_spare(
            room,
            |band, line| dispatch!(band.level, simd => merge_row(simd, band, y, line, glow, bloom)),
        );
    });
}

const fn gray(share: i16) -> Pixel {
    [share, share, share, 0]
}

#[inline(always)]
fn merge_row<S: Simd>(simd: S, band: &mut Band, y: u32, line: &mut [Pixel], glow: &Canvas, bloom: &Bloom) {
    /// How much each pixel of a cell takes from the nearer cell beside it.
    static SIDEWAYS: [[Pixel; 4]; 4] = [[gray(3 * 4096), gray(4096), gray(4096), gray(3 * 4096)]; 4];
    let (width, last, lanes) = (glow.size().x as usize, glow.size().y - 1, S::f32s::LEN);
    let (above, below) = ((y + 2) / CELL, ((y + 2) % CELL) as f32 / 4.0 + 0.125);
    let (upper, lower) = (glow.padded_row(above.saturating_sub(1)), glow.padded_row(above.min(last)));
    let [up, down] = [1.0 - below, below].map(|weight| gray(to_share(weight * bloom.strength / 4.0)));
    let weights = [every(simd, up), every(simd, down)];
    for x in (0..width.div_ceil(lanes)).map(|group| group * lanes) {
        let ([a, b], [c, d]) = (read_group(simd, upper, x), read_group(simd, lower, x));
        write_group::<S>([mix::<S>(a, c, weights), mix::<S>(b, d, weights)], line, x + 1);
    }
    (line[0], line[width + 1]) = (line[1], line[width]);
    let (ceiling, whiten) = (band.ceiling, every(simd, gray(to_share(bloom.whiten))));
    let sideways = read_group(simd, SIDEWAYS.as_flattened(), 0);
    band.change_row(
        simd,
        y,
        #[inline(always)]
        |x, [mut low, mut high]| {
            if low.max(high).simd_gt(ONE).any_true() {
                (low, high) = (burn::<S>(low, whiten), burn::<S>(high, whiten));
            }
            let (cells, here) = (&line[x / 4..], read(simd, &line[x / 4..], 1));
            let ([here, _], [beside, _]) =
                (interleave::<S>(here, here), interleave::<S>(read(simd, cells, 0), read(simd, cells, 2)));
            let (here, beside) = (interleave::<S>(here, here), interleave::<S>(beside, beside));
            low = low.saturating_add(here[0] + scaled::<S>(beside[0] - here[0], sideways[0]));
            high = high.saturating_add(here[1] + scaled::<S>(beside[1] - here[1], sideways[1]));
            [low.min(ceiling), high.min(ceiling)]
        },
    );
}

/// The weights are quartered, to lie within the range of a share.
#[inline(always)]
fn mix<S: Simd>(upper: S::i16s, lower: S::i16s, [up, down]: [S::i16s; 2]) -> S::i16s {
    scaled::<S>(upper.min(8191) << 2, up).saturating_add(scaled::<S>(lower.min(8191) << 2, down))
}

#[inline(always)]
fn burn<S: Simd>(pixels: S::i16s, whiten: S::i16s) -> S::i16s {
    let most = channel::<S, 0>(pixels).max(channel::<S, 1>(pixels)).max(channel::<S, 2>(pixels));
    pixels.saturating_add(scaled::<S>((most - ONE).max(0), whiten))
}
