//! Places rectangles on pages.

use kineo_pack::MAX_PAGE_SIDE;
use std::cmp::Reverse;

/// Each rectangle is extruded by one texel on every side. A page's own edge needs none, because
/// sampling clamps there, so packing happens on a page that is larger by the same amount.
const PADDING: u32 = 2;
const SIDE: u32 = MAX_PAGE_SIDE + PADDING;

/// One page.
pub(super) struct Layout {
    pub size: [u32; 2],
    /// The number of each rectangle on it, and its top left corner.
    pub places: Vec<(usize, [u32; 2])>,
}

/// Packs rectangles of these sizes, none larger than a page. The last page is as small as it can be.
pub(super) fn pack(sizes: &[[u32; 2]]) -> Vec<Layout> {
    let mut pending: Vec<usize> = (0..sizes.len()).collect();
    // Stable, so that the frames of one animation stay side by side and compress together.
    pending.sort_by_key(|&number| Reverse([sizes[number][1], sizes[number][0]]));
    let mut pages = Vec::new();
    while !pending.is_empty() {
        let (page, left_over) = fill(sizes, &pending, SIDE);
        pages.push(if left_over.is_empty() { shrink(sizes, &pending, page) } else { page });
        pending = left_over;
    }
    pages
}

/// Tries some widths round that of a square, and keeps the smallest page.
fn shrink(sizes: &[[u32; 2]], order: &[usize], mut best: Layout) -> Layout {
    let padded = || order.iter().map(|&number| sizes[number].map(|side| side + PADDING));
    let square = padded().map(|[width, height]| width * height).sum::<u32>().isqrt();
    let widest = padded().map(|[width, _]| width).max().unwrap_or(0);
    let cost = |&Layout { size: [width, height], .. }: &Layout| (width * height, width.max(height));
    for eighths in [6, 8, 9, 10, 12, 16] {
        let (page, left_over) = fill(sizes, order, (square * eighths / 8).clamp(widest, SIDE));
        if left_over.is_empty() && cost(&page) < cost(&best) {
            best = page;
        }
    }
    best
}

/// Puts each rectangle as high as it will go, and returns those that found no room.
fn fill(sizes: &[[u32; 2]], order: &[usize], page_width: u32) -> (Layout, Vec<usize>) {
    // The left edge and depth of each step of the outline, and a last entry that ends it.
    let mut outline = vec![(0, 0), (page_width, SIDE)];
    let mut layout = Layout { size: [0, 0], places: Vec::new() };
    let mut left_over = Vec::new();
    let mut refused = [u32::MAX; 2];
    for &number in order {
        let [width, height] = sizes[number].map(|side| side + PADDING);
        let may_fit = width < refused[0] || height < refused[1];
        let Some((step, y)) = may_fit.then(|| highest_place(&outline, width, height)).flatten() else {
            refused = if may_fit { [width, height] } else { refused };
            left_over.push(number);
            continue;
        };
        let x = outline[step].0;
        let covered = outline[step..].iter().take_while(|&&(left, _)| left <= x + width).count();
        let after = (x + width, outline[step + covered - 1].1);
        outline.splice(step..step + covered, [(x, y + height), after]);
        outline.dedup_by(|next, step| next.1 == step.1 && next.0 != page_width);
        layout.size = [layout.size[0].max(x + width - PADDING), layout.size[1].max(y + height - PADDING)];
        layout.places.push((number, [x, y]));
    }
    (layout, left_over)
}

fn highest_place(outline: &[(u32, u32)], width: u32, height: u32) -> Option<(usize, u32)> {
    let page_width = outline.last()?.0;
    let mut best = None;
    let mut limit = SIDE - height + 1;
    for (step, &(x, _)) in outline.iter().enumerate().take_while(|&(_, &(x, _))| x + width <= page_width) {
        let mut under = outline[step..].iter().take_while(|&&(left, _)| left < x + width);
        if let Some(y) = under.try_fold(0, |y, &(_, depth)| (depth < limit).then_some(depth.max(y))) {
            (best, limit) = (Some((step, y)), y);
        }
    }
    best
}
