//! Shares the rows of a picture among the processor's cores. A browser has one band.

use std::ops::Range;

/// Less work than this, in pixels, takes no longer than waking other threads does.
pub const WORTH_SHARING: usize = 60_000;

/// Has this thread paint with `count - 1` new ones from now on; with 0, one for each other core.
///
/// Otherwise it hands its work to rayon's global pool, which allocates now and then. It does nothing
/// to a thread that is in a pool already.
#[cfg(not(target_arch = "wasm32"))]
pub fn use_threads(count: usize) {
    // The pool lives as long as the thread that belongs to it.
    std::mem::forget(rayon::ThreadPoolBuilder::new().num_threads(count).use_current_thread().build());
}

/// Calls `work` with some `rows` of a grid and their cells until all are done, natively on all cores.
/// `effort` is the number of pixels that would take as long to paint.
#[inline]
pub fn in_bands<T: Send>(
    (cells, stride): (&mut [T], usize),
    rows: Range<u32>,
    effort: usize,
    work: impl Fn(Range<u32>, &mut [T]) + Sync,
) {
    each((cells, stride), rows, &mut Vec::<()>::new(), || effort, |rows, cells, ()| work(rows, cells));
}

/// Calls `work` with some of `rows`, their pixels and room to work in, until all are done.
/// `effort` gives about how many pixels it will paint.
#[inline(always)]
pub(crate) fn each<T: Send, Room: Default + Send>(
    (pixels, stride): (&mut [T], usize),
    rows: Range<u32>,
    rooms: &mut Vec<Room>,
    #[cfg_attr(target_arch = "wasm32", expect(unused))] effort: impl FnOnce() -> usize,
    work: impl Fn(Range<u32>, &mut [T], &mut Room) + Sync,
) {
    let pixels = &mut pixels[rows.start as usize * stride..rows.end as usize * stride];
    #[cfg(not(target_arch = "wasm32"))]
    if !pixels.is_empty() && effort() >= WORTH_SHARING && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        // Two to a thread, so that one with an empty part of the picture finds more to do.
        let count = 2 * rayon::current_num_threads();
        rooms.resize_with(rooms.len().max(count), Room::default);
        let height = rows.len().div_ceil(count).max(16);
        let bands = pixels.par_chunks_mut(height * stride).zip(rooms).enumerate();
        return bands.for_each(|(number, (pixels, room))| {
            let top = rows.start + (number * height) as u32;
            work(top..top + (pixels.len() / stride) as u32, pixels, room);
        });
    }
    work(rows, pixels, first(rooms));
}

#[inline(always)]
pub(crate) fn first<Room: Default>(rooms: &mut Vec<Room>) -> &mut Room {
    if rooms.is_empty() {
        rooms.push(Room::default());
    }
    &mut rooms[0]
}
