//! Plays a [`Frame`] on the CPU: natively on all cores, with the widest vectors that they have.
//!
//! The picture is divided into cells, and each cell keeps a hash of the quads that touch it. Only
//! cells whose hash changed are painted. The quads at the back that did not change since the last
//! frame are kept in a second picture, so a still background costs one copy however deep it is.
#![forbid(unsafe_code)]

mod bands;
mod blend;
pub mod canvas;
mod columns;
mod raster;
mod sampler;
mod surface;
mod vector;

#[cfg(not(target_arch = "wasm32"))]
pub use bands::use_threads;
pub use fearless_simd::Level;

use kineo_core::frame::{Frame, Quad, Sampling, TextureData};
use kineo_core::math::{UVec2, Vec2, mix};
use surface::{CELL, Job, Surface};

/// A part of the picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The top left corner.
    pub corner: UVec2,
    /// Width and height.
    pub size: UVec2,
}

/// The software renderer. Its picture covers the view, without any bars round it.
#[derive(Default)]
pub struct Renderer {
    picture: Surface,
    background: Surface,
    items: Vec<Item>,
    /// What each cell should show.
    wanted: Vec<u64>,
    wanted_background: Vec<u64>,
    repainted: Vec<Region>,
    quads_painted: usize,
    presented: canvas::Presented,
    /// The vector instructions to use, if not the processor's best.
    pub level: Option<Level>,
    /// What [`Frame::play`] keeps from frame to frame.
    pub effects: Option<Box<dyn std::any::Any>>,
}

/// A quad that touches the picture.
struct Item {
    quad: Quad,
    /// The pixels whose centres it may cover: left, top, and one past right and bottom.
    bounds: [u32; 4],
    hash: u64,
}

/// The textures of a frame, which unlike its scene can be shared among threads.
#[derive(Clone, Copy)]
struct Pages<'a> {
    bindings: &'a [Sampling],
    textures: &'a [TextureData],
}

impl Renderer {
    /// Brings the picture up to date with a frame.
    pub fn draw(&mut self, frame: &Frame) {
        self.picture.resize(frame.view.extent);
        if let Some(play) = frame.play {
            return play(frame, self);
        }
        self.presented.forget();
        let still = self.resolve(frame);
        let columns = self.picture.columns();
        self.wanted.clear();
        self.wanted.resize(self.picture.hashes.len(), mix(1, frame.background.into()));
        mix_into_cells(&mut self.wanted, columns, &self.items[..still]);
        self.wanted_background.clone_from(&self.wanted);
        mix_into_cells(&mut self.wanted, columns, &self.items[still..]);
        self.list_repainted();

        // Keeping a background costs a copy, which a few small sprites would not repay.
        let area =
            |item: &Item| u64::from((item.bounds[2] - item.bounds[0]) * (item.bounds[3] - item.bounds[1]));
        let (behind, in_front) = self.items.split_at(still);
        let job = Job {
            wanted: &self.wanted,
            items: &self.items,
            behind: &[],
            color: frame.background,
            pages: Pages { bindings: frame.bindings, textures: frame.textures },
            level: self.level.unwrap_or_else(Level::new),
        };
        self.quads_painted = if behind.iter().map(area).sum::<u64>() * 2
            > frame.view.extent.element_product().into()
        {
            self.background.resize(frame.view.extent);
            for (cell, wanted) in self.wanted_background.iter_mut().enumerate() {
                if self.wanted[cell] == self.picture.hashes[cell] {
                    *wanted = self.background.hashes[cell];
                }
            }
            let kept = self.background.paint(Job { wanted: &self.wanted_background, items: behind, ..job });
            kept + self.picture.paint(Job { items: in_front, behind: &self.background.pixels, ..job })
        } else {
            self.picture.paint(job)
        };
    }

    /// For [`Frame::play`]: makes a canvas of the view's size the picture.
    pub fn present(&mut self, canvas: &canvas::Canvas) {
        let picture = &mut self.picture;
        self.presented.show(canvas, &mut picture.pixels, picture.stride);
        picture.hashes.fill(0);
        self.repainted.clear();
        self.repainted.push(Region { corner: UVec2::ZERO, size: picture.size });
    }

    /// The picture's width and height.
    pub fn size(&self) -> UVec2 {
        self.picture.size
    }

    /// The pixels from the start of one row to the next.
    pub fn stride(&self) -> usize {
        self.picture.stride
    }

    /// The premultiplied pixels, red in the low byte.
    pub fn pixels(&self) -> &[u32] {
        &self.picture.pixels
    }

    /// The picture's rows, without their padding.
    pub fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.pixels().chunks_exact(self.stride().max(1)).map(|row| &row[..self.size().x as usize])
    }

    /// The picture as red, green, blue and alpha bytes with straight alpha, as a PNG holds them.
    pub fn to_rgba(&self) -> Vec<u8> {
        let straighten = |pixel: &u32| {
            let [r, g, b, a] = pixel.to_le_bytes();
            let channel = |value: u8| {
                ((u32::from(value) * 255 + u32::from(a) / 2) / u32::from(a.max(1))).min(255) as u8
            };
            [channel(r), channel(g), channel(b), a]
        };
        self.rows().flatten().flat_map(straighten).collect()
    }

    /// What the last [`draw`](Self::draw) changed.
    pub fn repainted(&self) -> &[Region] {
        &self.repainted
    }

    /// How many quads the last [`draw`](Self::draw) painted any part of.
    pub fn quads_painted(&self) -> usize {
        self.quads_painted
    }

    /// Lists the frame's quads, and returns how many at the back are the same as last time.
    fn resolve(&mut self, frame: &Frame) -> usize {
        let (origin, extent) = (frame.view.corner.as_vec2(), frame.view.extent.as_vec2());
        let (mut count, mut still) = (0, 0);
        for batch in frame.batches {
            for &item in &frame.tables.order[batch.items.start as usize..batch.items.end as usize] {
                let mut quad = frame.quad(item, batch);
                let (mut min, mut max, mut hash) =
                    (Vec2::INFINITY, Vec2::NEG_INFINITY, u64::from(quad.color));
                for corner in &mut quad.corners {
                    *corner -= origin;
                    (min, max) = (min.min(*corner), max.max(*corner));
                    hash = mix(hash, bytemuck::must_cast(*corner));
                }
                // No corner lies on a pixel's centre, so rounding finds the first centre past it.
                let (min, max) = ((min + 0.5).as_uvec2(), (max + 0.5).min(extent).as_uvec2());
                if quad.color == 0 || min.x >= max.x || min.y >= max.y {
                    continue;
                }
                hash = mix(hash, bytemuck::must_cast(quad.source));
                if let Some(binding) = quad.source.binding() {
                    hash = mix(
                        hash,
                        frame.textures[frame.bindings[binding as usize].texture as usize].version.into(),
                    );
                }
                let item = Item { quad, bounds: [min.x, min.y, max.x, max.y], hash };
                match self.items.get_mut(count) {
                    Some(old) => {
                        still += usize::from(std::mem::replace(old, item).hash == hash && still == count)
                    }
                    None => self.items.push(item),
                }
                count += 1;
            }
        }
        self.items.truncate(count);
        still
    }

    /// One region for each run of rows of cells whose changes span the same columns.
    fn list_repainted(&mut self) {
        let columns = self.picture.columns();
        self.repainted.clear();
        self.repainted.reserve(self.wanted.len() / columns);
        for (row, (wanted, shown)) in
            (0..).zip(self.wanted.chunks(columns).zip(self.picture.hashes.chunks(columns)))
        {
            let mut changed = (0..columns).filter(|&column| wanted[column] != shown[column]);
            let Some(first) = changed.next() else { continue };
            let corner = UVec2::new(first as u32, row) * CELL;
            let end = (UVec2::new(changed.next_back().unwrap_or(first) as u32 + 1, row + 1) * CELL)
                .min(self.picture.size);
            match self.repainted.last_mut() {
                Some(last)
                    if last.corner + last.size == UVec2::new(end.x, corner.y)
                        && last.corner.x == corner.x =>
                {
                    last.size = end - last.corner;
                }
                _ => self.repainted.push(Region { corner, size: end - corner }),
            }
        }
    }
}

fn mix_into_cells(cells: &mut [u64], columns: usize, items: &[Item]) {
    for item in items {
        let [left, top, right, bottom] = item.cells();
        for row in top..bottom {
            cells[row * columns..][left..right].iter_mut().for_each(|cell| *cell = mix(*cell, item.hash));
        }
    }
}

impl Item {
    /// Like `bounds`, in cells.
    #[inline]
    fn cells(&self) -> [usize; 4] {
        let [left, top, right, bottom] = self.bounds;
        let cell = |pixel: u32| (pixel / CELL) as usize;
        [cell(left), cell(top), cell(right - 1) + 1, cell(bottom - 1) + 1]
    }
}
