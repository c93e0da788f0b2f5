//! Lights a scope in software. Light is summed on a coarse grid, and blended across each cell.

use super::Lighting;
use super::beam::{self, Beam};
use super::normals;
use super::shadow::Shadows;
use crate::render::{Area, Backend, Canvas, Cpu, Pixel, Scope, to_color, to_pixel};
use glam::Vec4;
use kineo_core::math::{UVec2, uvec2};
use kineo_soft::canvas::in_bands;
use std::cell::RefCell;

/// A picture with more pixels than this has a node at every fourth, not every second.
const FINE_PIXELS: u32 = 800 * 600;
/// A node takes about as long as this many pixels.
const NODE_EFFORT: usize = 16;

#[derive(Default)]
struct Grid {
    /// The pixel of the first node.
    corner: UVec2,
    /// The pixels from one node to the next.
    step: u32,
    columns: usize,
    /// Each row has the light on a flat surface. Then, with normal maps, what a normal's x adds to
    /// it, and then what its y does.
    nodes: Vec<Vec4>,
    /// From one row to the next.
    stride: usize,
}

pub(super) fn draw(lighting: &Lighting, cpu: &mut Cpu, scope: &Scope) {
    cpu.begin_layer();
    cpu.draw(scope);
    let colors = cpu.end_layer();
    let normals = lighting.normals.map(|painters| (painters.soft)(lighting, cpu, scope));

    let grid = cpu.shared(|_| RefCell::<Grid>::default());
    let (grid, clip) = (&mut *grid.borrow_mut(), cpu.pen.clip);
    grid.reset(
        clip,
        if cpu.size().element_product() > FINE_PIXELS { 4 } else { 2 },
        lighting.ambient(),
        normals.is_some(),
    );
    let room = cpu.shared(|_| beam::Room::default());
    beam::each(cpu, scope, &room, &mut |cpu, beam| {
        let shadows = cpu.cached(beam.key, |_| RefCell::<Shadows>::default());
        shadows.borrow_mut().update(beam.edges, beam.softness);
        grid.add(beam, &shadows.borrow());
    });
    let (width, silhouette) = (clip.max.x.saturating_sub(clip.min.x) as usize, cpu.pen.silhouette);
    cpu.ready().each_row(&|band, y| {
        band.with_spare(width, |band, row| {
            match grid.step {
                2 => grid.light_row::<2>(y, clip, &colors, normals.as_ref(), row),
                _ => grid.light_row::<4>(y, clip, &colors, normals.as_ref(), row),
            }
            if silhouette {
                row.iter_mut().for_each(|pixel| *pixel = [0, 0, 0, pixel[3]]);
            }
            band.span(clip.min.x, y, row);
        });
    });
    normals.into_iter().chain([colors]).for_each(|layer| cpu.recycle(layer));
}

impl Grid {
    fn reset(&mut self, clip: Area, step: u32, ambient: Vec4, has_normals: bool) {
        let count = (clip.max - clip.min) / step + 2;
        (self.corner, self.step, self.columns) = (clip.min, step, count.x as usize);
        self.stride = self.columns * if has_normals { 3 } else { 1 };
        self.nodes.clear();
        self.nodes.resize(self.stride * count.y as usize, Vec4::ZERO);
        self.nodes.chunks_mut(self.stride).for_each(|row| row[..self.columns].fill(ambient));
    }

    fn add(&mut self, beam: &Beam, shadows: &Shadows) {
        let Grid { corner, step, columns, stride, .. } = *self;
        let (first, end) = ((beam.area.min - corner) / step, (beam.area.max - corner) / step + 2);
        let (from_pixels, glow) = (beam.to_pixels.inverse(), &beam.glow);
        let (onwards, effort) = (from_pixels.x_axis * step as f32, (end - first).element_product() as usize);
        in_bands((&mut self.nodes, stride), first.y..end.y, effort * NODE_EFFORT, |rows, nodes| {
            for (y, row) in rows.zip(nodes.chunks_mut(stride)) {
                let start = from_pixels * ((corner + uvec2(0, y) * step).as_vec2() + 0.5).extend(1.0);
                for x in first.x as usize..end.x as usize {
                    let point = start + onwards * x as f32;
                    let (point, is_in_front) = (point.truncate() * point.z.recip(), point.z > 0.0);
                    if !(is_in_front && point.length_squared() < 1.0) {
                        continue;
                    }
                    let strength = glow.strength(point);
                    if strength > 0.0 {
                        let light = glow.color * (strength * shadows.reaching(point));
                        row[x] += light;
                        if stride > columns {
                            let slant = glow.slant(point) * normals::RANGE;
                            row[columns + x] += light * slant.x;
                            row[2 * columns + x] += light * slant.y;
                        }
                    }
                }
            }
        });
    }

    /// Leaves a lit row of the clip in `row`.
    fn light_row<const STEP: usize>(
        &self,
        y: u32,
        clip: Area,
        colors: &Canvas,
        normals: Option<&Canvas>,
        row: &mut [Pixel],
    ) {
        let (down, across) = ((y - clip.min.y) as usize, clip.min.x as usize..clip.max.x as usize);
        let (first, share) = (down / STEP * self.stride, (down % STEP) as f32 / STEP as f32);
        // A plane's value at the start of a cell, and its change with each pixel.
        let ramp = |plane: usize, cell: usize| {
            let nodes = &self.nodes[first + plane * self.columns + cell..];
            let (upper, lower) = (&nodes[..2], &nodes[self.stride..][..2]);
            let (left, right) = (upper[0].lerp(lower[0], share), upper[1].lerp(lower[1], share));
            (left, (right - left) * (1.0 / STEP as f32))
        };
        row.copy_from_slice(&colors.row(y)[across.clone()]);
        let normals = normals.map_or(&[][..], |normals| &normals.row(y)[across]);
        for (cell, pixels) in row.chunks_mut(STEP).enumerate() {
            let (mut light, change) = ramp(0, cell);
            if normals.is_empty() {
                for pixel in pixels {
                    *pixel = to_pixel(to_color(*pixel) * light);
                    light += change;
                }
                continue;
            }
            let ((mut x, x_change), (mut y, y_change)) = (ramp(1, cell), ramp(2, cell));
            for (pixel, normal) in pixels.iter_mut().zip(&normals[cell * STEP..]) {
                let normal = to_color(*normal);
                *pixel = to_pixel(
                    to_color(*pixel) * (light + x * (normal.x - normal.z) + y * (normal.y - normal.z)),
                );
                (light, x, y) = (light + change, x + x_change, y + y_change);
            }
        }
    }
}
