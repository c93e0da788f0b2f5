//! What blocks light.

use kineo_core::math::{Affine2, IVec2, Rect, Vec2, ivec2, sin_cos};
use kineo_core::tilemap::{Layout, MapShape, Outline, TileLayer};
use std::f32::consts::TAU;

/// An edge, with the solid side on its right when y points down.
pub(super) type Edge = [Vec2; 2];

/// The edges that shade one light, and room to find them in.
#[derive(Default)]
pub(super) struct Edges {
    pub(super) found: Vec<Edge>,
    points: Vec<Vec2>,
    is_whole: Vec<bool>,
}

const CIRCLE_SIDES: u32 = 24;

/// A shape that casts shadows, in its node's coordinates.
///
/// The shape itself is lit, and its shadow starts behind it. It does not block a light inside it.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "give it to `set_occluder`"]
pub struct Occluder {
    /// `None` for the node's tiles.
    outline: Option<Vec<Vec2>>,
    bounds: Rect,
}

impl Occluder {
    /// Any outline that does not cross itself, in either direction. Two points make a thin wall.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Occluder {
        let outline: Vec<Vec2> = points.into_iter().collect();
        let bounds =
            outline.iter().fold(Rect::NOWHERE, |all, &point| all.union(Rect { min: point, max: point }));
        Occluder { outline: Some(outline), bounds }
    }

    /// A rectangle.
    pub fn rect(rect: Rect) -> Occluder {
        let [top_left, top_right, bottom_left, bottom_right] = rect.corners();
        Occluder::polygon([top_left, top_right, bottom_right, bottom_left])
    }

    /// A circle round the origin.
    pub fn circle(radius: f32) -> Occluder {
        Occluder::polygon(unit_circle().map(|spoke| spoke * radius))
    }

    /// The node's own tile layer, as it is in each frame: the collision shapes of the tiles that have
    /// any, and every other cell that holds a tile or a value.
    pub fn tiles() -> Occluder {
        Occluder { outline: None, bounds: Rect::EVERYWHERE }
    }

    /// A rectangle round it.
    pub(super) fn reach(&self, to_world: &Affine2) -> Rect {
        if self.outline.is_some() { self.bounds.transformed(to_world) } else { Rect::EVERYWHERE }
    }

    /// Adds the edges that shade anything that a light reaches. `to_light` gives radii from it.
    pub(super) fn cast(&self, tiles: Option<&TileLayer>, to_light: &Affine2, edges: &mut Edges) {
        let lit = Rect::centered(Vec2::ZERO, Vec2::splat(2.0));
        match (&self.outline, tiles) {
            (Some(outline), _) => {
                add_outline(&mut outline.iter().copied(), to_light, edges);
            }
            (None, Some(tiles)) if to_light.matrix2.determinant().is_normal() => {
                add_tiles(tiles, lit.transformed(&to_light.inverse()), to_light, edges);
            }
            _ => {}
        }
    }
}

fn unit_circle() -> impl Iterator<Item = Vec2> {
    (0..CIRCLE_SIDES).map(|side| Vec2::from(sin_cos(TAU * side as f32 / CIRCLE_SIDES as f32)))
}

/// Keeps an edge only if it faces away from the light.
fn add_edge([from, to]: Edge, edges: &mut Vec<Edge>) {
    if from.perp_dot(to) > 0.0 {
        edges.push([from, to]);
    }
}

fn add_outline(outline: &mut dyn Iterator<Item = Vec2>, to_light: &Affine2, edges: &mut Edges) {
    let Edges { found: edges, points, .. } = edges;
    points.clear();
    points.extend(outline.map(|point| to_light.transform_point2(point)));
    let sides = || points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]);
    let crosses_axis =
        |&[from, to]: &Edge| (from.y > 0.0) != (to.y > 0.0) && from.perp_dot(to) * (to.y - from.y) > 0.0;
    if sides().filter(crosses_axis).count() % 2 == 0 {
        // Clockwise, and each from where the last one ends.
        if sides().map(|[from, to]| from.perp_dot(to)).sum::<f32>() > 0.0 {
            sides().for_each(|side| add_edge(side, edges));
        } else {
            let backwards = points.iter().rev();
            backwards
                .clone()
                .zip(backwards.cycle().skip(1))
                .for_each(|(&from, &to)| add_edge([from, to], edges));
        }
    }
}

/// Gives `visit` the outline of a shape, or each wall of a path, in its layer's coordinates.
pub(super) fn each_outline(shape: &MapShape, visit: &mut dyn FnMut(&mut dyn Iterator<Item = Vec2>)) {
    match shape.data.outline {
        Outline::Ellipse => {
            let half = Vec2::from(shape.data.size) / 2.0;
            visit(&mut unit_circle().map(|spoke| shape.transform.transform_point2(half + spoke * half)));
        }
        Outline::Polyline(_) => {
            for (from, to) in shape.points().zip(shape.points().skip(1)) {
                visit(&mut [from, to].into_iter());
            }
        }
        _ => visit(&mut shape.points()),
    }
}

fn add_tiles(tiles: &TileLayer, area: Rect, to_light: &Affine2, edges: &mut Edges) {
    let (grid, size) = (tiles.grid(), Vec2::from(tiles.grid().cell_size));
    let feet = area.grown(size.max_element());
    let cells = grid
        .cells_with_feet_in([feet.min.x, feet.min.y, feet.max.x, feet.max.y])
        .intersection(tiles.extent());
    if cells.is_empty() {
        return;
    }
    // With an empty border, the cells at the sides have neighbours to compare with.
    let (corner, count) = (IVec2::from(cells.min) - 1, IVec2::from(cells.max) - IVec2::from(cells.min) + 2);
    let (is_square, outline) = (matches!(grid.layout, Layout::Orthogonal(_)), grid.outline().map(Vec2::from));
    edges.is_whole.clear();
    edges.is_whole.resize(count.element_product() as usize, false);
    for y in 1..count.y - 1 {
        for x in 1..count.x - 1 {
            let cell = corner + ivec2(x, y);
            if tiles.tile(cell).is_empty() && tiles.value(cell) == 0 {
                continue;
            }
            let center = tiles.cell_center(cell);
            let fills = |shape: MapShape| {
                matches!(shape.data.outline, Outline::Rectangle)
                    && shape.bounds().grown(0.5).encloses(Rect::centered(center, size))
            };
            if tiles.collision(cell).next().is_some() && !tiles.collision(cell).any(fills) {
                for shape in tiles.collision(cell) {
                    each_outline(&shape, &mut |points| add_outline(points, to_light, edges));
                }
            } else if is_square {
                edges.is_whole[(y * count.x + x) as usize] = true;
            } else {
                add_outline(&mut outline.iter().map(|&point| center + point), to_light, edges);
            }
        }
    }
    let origin = tiles.cell_center(corner) - size / 2.0;
    let to_light = *to_light * Affine2::from_scale_angle_translation(size, 0.0, origin);
    add_borders(&edges.is_whole, count, &to_light, &mut edges.found);
}

/// Adds the borders between whole cells and empty ones, each straight run as one edge.
fn add_borders(is_whole: &[bool], count: IVec2, to_light: &Affine2, edges: &mut Vec<Edge>) {
    let is_mirrored = to_light.matrix2.determinant() < 0.0;
    let at = |cell: IVec2| i32::from(is_whole[(cell.y * count.x + cell.x) as usize]);
    for (along, across, sign) in [(IVec2::X, IVec2::Y, 1), (IVec2::Y, IVec2::X, -1)] {
        for line in 1..count.dot(across) {
            let (mut start, mut side) = (IVec2::ZERO, 0);
            for cell in (0..count.dot(along)).map(|step| along * step + across * line) {
                let next_side = (at(cell) - at(cell - across)) * sign;
                if next_side == side {
                    continue;
                }
                if side != 0 {
                    let [from, to] = [start, cell].map(|point| to_light.transform_point2(point.as_vec2()));
                    add_edge(if (side > 0) != is_mirrored { [from, to] } else { [to, from] }, edges);
                }
                (start, side) = (cell, next_side);
            }
        }
    }
}
