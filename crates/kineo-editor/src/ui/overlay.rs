//! What is drawn over the map and is no part of the game: the grid, shapes, grips and cursors.

use super::atlas::Atlas;
use super::camera::Camera;
use super::{Settings, icons, theme};
use crate::model::{LayerKind, Shape};
use crate::palette::{Kind, parse_color};
use crate::session::{Gesture, Handle, Pointer, Session, Tool};
use crate::stage::{Placed, Projection};
use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Stroke, StrokeKind};
use kineo_core::math::{Affine2, Rect, Vec2, vec2};
use kineo_core::tilemap::{CellRange, Layout, ObjectLook, Outline};
use std::collections::HashSet;

const GRID_LINE: Color32 = Color32::from_rgba_premultiplied(18, 18, 18, 34);
const SHADE: Color32 = Color32::from_black_alpha(150);
const PLAIN_SHAPE: Color32 = Color32::from_rgb(0xc8, 0xcc, 0xd8);
/// Smaller cells than this many points have no grid.
const SMALLEST_CELL: f32 = 7.0;
/// With more objects than this in view, only the selected ones have labels.
const MOST_LABELS: usize = 150;

pub(super) struct Overlay<'a> {
    pub painter: Painter,
    pub camera: &'a Camera,
    pub session: &'a Session,
    pub atlas: &'a Atlas,
    pub pointer: Option<Pointer>,
}

impl Overlay<'_> {
    pub fn paint(&self, settings: &Settings) {
        let session = self.session;
        if settings.shows_grid {
            self.grid();
        }
        if !session.map().is_infinite() {
            self.cells(self.map_range(), Color32::TRANSPARENT, theme::FAINT.gamma_multiply(0.6));
        }
        self.objects(settings.shows_shapes);
        let tint = |color: Color32| color.gamma_multiply(0.18);
        if let Some(range) = session.selected_cells {
            self.cells(range, tint(theme::ACCENT), theme::ACCENT);
        }
        match self.pointer {
            Some(pointer) if session.tool().layer_kind() == LayerKind::Tiles => {
                let color = if session.tool() == Tool::Eraser {
                    Color32::from_rgb(255, 110, 110)
                } else {
                    theme::ACCENT
                };
                self.cells(session.aimed_cells(pointer), tint(color), color);
            }
            Some(pointer) if session.tool() == Tool::Insert => self.newcomer(Some(pointer)),
            None if session.tool() == Tool::Insert => self.newcomer(None),
            _ => {}
        }
        if let (Gesture::Band { from }, Some(pointer)) = (&session.gesture, self.pointer) {
            let band =
                egui::Rect::from_two_pos(self.camera.to_screen(*from), self.camera.to_screen(pointer.at));
            self.painter.rect(band, 0.0, tint(theme::ACCENT), (1.0, theme::ACCENT), StrokeKind::Inside);
        }
        self.handles();
    }

    fn layer_to_map(&self) -> Affine2 {
        self.session.layer().map_or(Affine2::IDENTITY, |layer| self.session.stage.to_map(layer))
    }

    fn project(&self, to_map: Affine2, points: impl IntoIterator<Item = Vec2>) -> Vec<Pos2> {
        points.into_iter().map(|point| self.camera.to_screen(to_map.transform_point2(point))).collect()
    }

    fn map_range(&self) -> CellRange {
        let map = self.session.map();
        let max = ["width", "height"].map(|side| map.root().number(side).unwrap_or(0));
        if map.is_infinite() { CellRange::ALL } else { CellRange { min: [0; 2], max } }
    }

    fn is_zigzag(&self) -> bool {
        matches!(self.session.stage.grid().layout, Layout::Staggered(_) | Layout::Hexagonal { .. })
    }

    /// A corner between the cells of a grid that is not staggered.
    fn corner(&self, [x, y]: [i32; 2]) -> Vec2 {
        let [origin, column, row] = self.session.stage.grid().lattice().map(Vec2::from);
        origin + column * x as f32 + row * y as f32
    }

    fn cell_outline(&self, cell: [i32; 2]) -> Vec<Vec2> {
        let grid = self.session.stage.grid();
        let mut corners: Vec<Vec2> =
            grid.outline().map(|corner| Vec2::from(grid.center(cell)) + Vec2::from(corner)).into();
        corners.dedup();
        corners
    }

    fn grid(&self) {
        let (grid, to_map) = (self.session.stage.grid(), self.layer_to_map());
        let size = Vec2::from(grid.cell_size);
        if size.min_element() * self.camera.zoom() < SMALLEST_CELL * if self.is_zigzag() { 2.0 } else { 1.0 }
        {
            return;
        }
        let area = self.camera.area().transformed(&to_map.inverse()).grown(size.max_element());
        let CellRange { min, max } = grid
            .cells_with_feet_in([area.min.x, area.min.y, area.max.x, area.max.y])
            .intersection(self.map_range());
        let line = |points: Vec<Vec2>| {
            let points = self.project(to_map, points);
            points
                .windows(2)
                .for_each(|side| _ = self.painter.line_segment([side[0], side[1]], (1.0, GRID_LINE)));
        };
        if self.is_zigzag() {
            // Half of each cell's sides, since its neighbours have the rest.
            for corners in
                (min[1]..max[1]).flat_map(|y| (min[0]..max[0]).map(move |x| self.cell_outline([x, y])))
            {
                line(corners[..=corners.len() / 2].to_vec());
            }
        } else if min[0] < max[0] && min[1] < max[1] {
            (min[0]..=max[0]).for_each(|x| line(vec![self.corner([x, min[1]]), self.corner([x, max[1]])]));
            (min[1]..=max[1]).for_each(|y| line(vec![self.corner([min[0], y]), self.corner([max[0], y])]));
        }
    }

    fn cells(&self, range @ CellRange { min, max }: CellRange, fill: Color32, line: Color32) {
        let corners = if !self.is_zigzag() {
            [min, [max[0], min[1]], max, [min[0], max[1]]].map(|corner| self.corner(corner)).into()
        } else if max == min.map(|start| start + 1) {
            self.cell_outline(min)
        } else {
            let [left, top, right, bottom] = self.session.stage.grid().bounds(range);
            vec![vec2(left, top), vec2(right, top), vec2(right, bottom), vec2(left, bottom)]
        };
        self.painter.add(egui::Shape::convex_polygon(
            self.project(self.layer_to_map(), corners),
            fill,
            (1.0, line),
        ));
    }

    /// A line with a dark edge, which shows on any art.
    fn line(&self, points: &[Pos2], width: f32, color: Color32) {
        for stroke in [Stroke::new(width + 2.0, SHADE), Stroke::new(width, color)] {
            points.windows(2).for_each(|side| _ = self.painter.line_segment([side[0], side[1]], stroke));
        }
    }

    fn objects(&self, shows_shapes: bool) {
        let (session, area) = (self.session, self.camera.area().grown(64.0));
        let selected: HashSet<_> = session.selected.iter().collect();
        let is_selected = |placed: &Placed| selected.contains(&placed.key);
        let is_seen = |placed: &&Placed| {
            let bounds = placed.object.shape().bounds().transformed(&session.stage.to_map(placed.layer));
            (placed.is_shown && shows_shapes || is_selected(placed)) && bounds.grown(1.0).overlaps(area)
        };
        let seen: Vec<&Placed> = session.stage.objects().iter().filter(is_seen).collect();
        let selects = matches!(session.tool(), Tool::SelectObjects | Tool::EditPoints)
            && matches!(session.gesture, Gesture::None);
        let hovered = self
            .pointer
            .filter(|_| selects)
            .and_then(|pointer| session.object_at(pointer))
            .map(|placed| placed.key);
        for placed in &seen {
            let is_lit = is_selected(placed) || hovered == Some(placed.key);
            self.object(
                placed,
                is_selected(placed),
                is_lit,
                is_lit || seen.len() <= MOST_LABELS && self.camera.zoom() >= 1.0,
            );
        }
    }

    fn object(&self, placed: &Placed, is_selected: bool, is_lit: bool, has_label: bool) {
        let (object, to_map) = (&placed.object, self.session.stage.to_map(placed.layer));
        let kind = self.session.stage.palette.kind(&object.class);
        let of_layer = || parse_color(self.session.map().get(placed.layer)?.text("color")?);
        let color = kind.and_then(|kind| kind.color).or_else(of_layer).map_or(PLAIN_SHAPE, theme::color);
        let points = self.project(to_map, placed.outline());
        let mut bounds = egui::Rect::from_points(&points);
        let mut has_picture = object.look != ObjectLook::None;
        match object.outline {
            Outline::Point => {
                let icon =
                    if object.properties.float("light").is_some() { icons::LIGHT } else { icons::POINT };
                (bounds, has_picture) = self.marker(points[0], kind, icon, color, Color32::WHITE);
                if is_lit {
                    self.painter.rect_stroke(
                        bounds,
                        3.0,
                        (1.5, if is_selected { theme::ACCENT } else { color }),
                        StrokeKind::Outside,
                    );
                }
            }
            _ if has_picture && !is_lit => {}
            _ => {
                if placed.points().is_none() && !has_picture {
                    self.painter.add(egui::Shape::convex_polygon(
                        points[1..].to_vec(),
                        color.gamma_multiply(0.1),
                        Stroke::NONE,
                    ));
                }
                self.line(
                    &points,
                    if is_lit { 2.0 } else { 1.2 },
                    if is_selected { theme::ACCENT } else { color },
                );
            }
        }
        if placed.points().is_some_and(|(corners, _)| corners.len() > 1) {
            self.arrow(points[0], points[1], color);
            bounds = egui::Rect::from_center_size(points[0], egui::Vec2::splat(8.0));
        }
        if let Some(radius) = object.properties.float("light").filter(|_| is_selected) {
            let center = self.project(to_map, [placed.bounds().center()])[0];
            self.painter.circle_stroke(
                center,
                radius * self.camera.zoom(),
                (1.0, theme::WARNING.gamma_multiply(0.6)),
            );
        }
        let label =
            if object.name.is_empty() && (is_lit || !has_picture) { &object.class } else { &object.name };
        if has_label && !label.is_empty() {
            let text = self.painter.layout_no_wrap(label.clone(), FontId::proportional(11.5), color);
            let place =
                Align2::CENTER_TOP.anchor_size(bounds.center_bottom() + egui::vec2(0.0, 6.0), text.size());
            self.painter.rect_filled(
                place.expand2(egui::vec2(4.0, 1.0)),
                3.0,
                Color32::from_black_alpha(190),
            );
            self.painter.galley(place.min, text, color);
        }
    }

    /// Shows which way a path runs.
    fn arrow(&self, from: Pos2, to: Pos2, color: Color32) {
        let along = (to - from).normalized() * 6.0;
        let tip = from + along * 3.0;
        self.painter.circle(from, 3.5, color, (1.0, SHADE));
        self.line(&[tip - along + along.rot90() * 0.7, tip, tip - along - along.rot90() * 0.7], 1.5, color);
    }

    /// Draws a point as its kind's picture, or else as `icon`. Gives its box, and whether it had a picture.
    fn marker(
        &self,
        at: Pos2,
        kind: Option<&Kind>,
        icon: icons::Icon,
        color: Color32,
        tint: Color32,
    ) -> (egui::Rect, bool) {
        let Some(image) = kind.and_then(|kind| self.session.icon(kind)) else {
            let place = egui::Rect::from_center_size(at, egui::Vec2::splat(22.0));
            self.painter.circle_filled(at, 11.0, SHADE);
            icon.paint(&self.painter, place, color);
            return (place, false);
        };
        let size = self.session.stage.assets().0.size(image) * self.camera.zoom();
        let place = egui::Rect::from_center_size(at, egui::vec2(size.x, size.y));
        self.atlas.paint(&self.painter, image, place, f32::INFINITY, tint);
        (place, true)
    }

    /// The object that is about to be added.
    fn newcomer(&self, pointer: Option<Pointer>) {
        let (session, to_map, faded) = (self.session, self.layer_to_map(), Color32::from_white_alpha(170));
        let (kind, at) = (&session.kind, pointer.map(|pointer| session.insertion_point(pointer)));
        let color = kind.color.map_or(theme::ACCENT, theme::color);
        match (&session.gesture, &kind.shape, at.zip(pointer)) {
            (Gesture::Trace { points }, shape, _) => {
                let closing = points.first().filter(|_| matches!(shape, Shape::Polygon(_))).copied();
                let points = self.project(to_map, points.iter().copied().chain(at).chain(closing));
                self.line(&points, 1.5, color);
                points
                    .into_iter()
                    .for_each(|point| _ = self.painter.circle(point, 3.0, Color32::WHITE, (1.0, SHADE)));
            }
            (&Gesture::Box { from }, shape, Some((_, pointer))) => {
                let (corner, size) = session.new_box(from, pointer);
                let round = (0..=48)
                    .map(|step| Vec2::from_angle(step as f32 / 48.0 * std::f32::consts::TAU) / 2.0 + 0.5);
                let square = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];
                let unit: Vec<Vec2> = if *shape == Shape::Ellipse { round.collect() } else { square.into() };
                let to_map = to_map * Projection::of(session.stage.grid()).to_layer;
                self.line(
                    &self.project(to_map, unit.into_iter().map(|point| corner + point * size)),
                    1.5,
                    color,
                );
            }
            (_, Shape::Point, Some((at, _))) => {
                _ = self.marker(self.project(to_map, [at])[0], Some(kind), icons::POINT, color, faded)
            }
            (_, &Shape::Tile(tile), Some((at, _))) => {
                let Some(data) = session.stage.tile(tile) else { return };
                let place = Rect::centered(at, data.size.map(f32::from).into());
                let place = egui::Rect::from_points(&self.project(to_map, [place.min, place.max]));
                self.atlas.paint(&self.painter, data.image, place, f32::INFINITY, faded);
            }
            (.., Some((at, _))) => {
                _ = self.painter.circle(self.project(to_map, [at])[0], 3.0, color, (1.0, SHADE))
            }
            _ => {}
        }
    }

    fn handles(&self) {
        let edge = Stroke::new(1.0, Color32::BLACK);
        for (handle, at) in self.session.handles(1.0 / self.camera.zoom()) {
            let at = self.camera.to_screen(at);
            match handle {
                Handle::Resize(..) => self.painter.rect(
                    egui::Rect::from_center_size(at, egui::Vec2::splat(7.0)),
                    1.0,
                    Color32::WHITE,
                    edge,
                    StrokeKind::Outside,
                ),
                Handle::Rotate(_) => self.painter.circle(at, 5.0, theme::ACCENT, (1.5, Color32::WHITE)),
                Handle::Point(key, row) if self.session.selected_point == Some((key, row)) => {
                    self.painter.circle(at, 5.5, theme::WARNING, edge)
                }
                Handle::Point(..) => self.painter.circle(at, 4.5, Color32::WHITE, edge),
                Handle::Split(..) => self.painter.circle(at, 3.0, SHADE, (1.0, Color32::WHITE)),
            };
        }
    }
}
