//! Which part of the map the view shows.

use crate::stage::Stage;
use eframe::egui::{self, Pos2};
use kineo_core::math::{Rect, Vec2, vec2};

/// Above 1 they are whole, so that all of a tile's pixels are of one size.
const ZOOMS: [f32; 17] = [
    0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.333_333, 0.5, 0.75, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0,
    32.0,
];
/// The view zooms out no further than to hold this many cells of all the layers.
const CELLS_IN_VIEW: f32 = 400_000.0;

pub(super) struct Camera {
    pub center: Vec2,
    /// The zoom that the wheel has reached. The nearest of [`ZOOMS`] is shown.
    wish: f32,
    least: f32,
    /// The view's place in the window.
    pub rect: egui::Rect,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera { center: Vec2::ZERO, wish: 1.0, least: 0.0, rect: egui::Rect::ZERO }
    }
}

impl Camera {
    /// Points of the screen to one pixel of the map.
    pub fn zoom(&self) -> f32 {
        let distance = |zoom: &f32| (zoom / self.wish).ln().abs();
        ZOOMS
            .into_iter()
            .filter(|&zoom| zoom >= self.least)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(self.least)
    }

    fn size(&self) -> Vec2 {
        vec2(self.rect.width(), self.rect.height())
    }

    /// Takes its place in the window, and the limits that the map sets.
    pub fn place(&mut self, rect: egui::Rect, stage: &Stage, tile_layers: usize) {
        let is_new = std::mem::replace(&mut self.rect, rect) == egui::Rect::ZERO;
        let (bounds, cell) = (stage.bounds(), Vec2::from(stage.grid().cell_size));
        // Diamonds take half their boxes.
        let per_pixel =
            tile_layers as f32 * if stage.is_upright() { 1.0 } else { 2.0 } / cell.element_product();
        let fits = |zoom: &f32| {
            (self.size() / *zoom).min(bounds.size()).element_product() * per_pixel <= CELLS_IN_VIEW
        };
        self.least = ZOOMS.into_iter().find(fits).unwrap_or(32.0);
        if is_new {
            self.open_on(bounds);
        }
    }

    /// A long level opens at its start and large enough to work on, not as a thread.
    fn open_on(&mut self, bounds: Rect) {
        self.fit(bounds);
        if self.zoom() < 1.0 && bounds.size().max_element() > 3.0 * bounds.size().min_element() {
            self.zoom_to_at_most(((self.size() - 32.0) / bounds.size()).max_element().clamp(1.0, 3.0));
            self.center = self.center.min(bounds.min + (self.size() / 2.0 - 16.0) / self.zoom());
        }
    }

    /// Goes to a part of the map, unless some of it is in view.
    pub fn reveal(&mut self, part: Rect) {
        if !self.area().overlaps(part.grown(1.0)) {
            self.center = part.center();
        }
    }

    pub fn fit(&mut self, bounds: Rect) {
        self.center = bounds.center();
        self.zoom_to_at_most(((self.size() - 32.0) / bounds.size()).min_element().min(4.0));
    }

    fn zoom_to_at_most(&mut self, most: f32) {
        self.wish = ZOOMS.into_iter().rfind(|&zoom| zoom <= most).unwrap_or(ZOOMS[0]);
    }

    pub fn set_zoom(&mut self, zoom: f32) {
        self.wish = zoom.min(32.0).max(self.least);
    }

    pub fn step_zoom(&mut self, steps: i32) {
        let row = ZOOMS.iter().position(|&zoom| zoom == self.zoom()).unwrap_or(0);
        self.set_zoom(ZOOMS[row.saturating_add_signed(steps as isize).min(ZOOMS.len() - 1)]);
    }

    /// Zooms, and keeps what is under `pivot` there.
    pub fn zoom_about(&mut self, pivot: Pos2, factor: f32) {
        let before = self.to_map(pivot);
        self.set_zoom(self.wish * factor);
        self.center += before - self.to_map(pivot);
    }

    /// Moves the picture by this many points.
    pub fn pan(&mut self, by: egui::Vec2) {
        self.center -= vec2(by.x, by.y) / self.zoom();
    }

    pub fn to_map(&self, point: Pos2) -> Vec2 {
        let offset = point - self.rect.center();
        self.center + vec2(offset.x, offset.y) / self.zoom()
    }

    pub fn to_screen(&self, point: Vec2) -> Pos2 {
        let offset = (point - self.center) * self.zoom();
        self.rect.center() + egui::vec2(offset.x, offset.y)
    }

    /// The part of the map that is in view.
    pub fn area(&self) -> Rect {
        Rect::centered(self.center, self.size() / self.zoom())
    }
}
