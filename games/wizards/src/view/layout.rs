//! Where everything goes: a wide page or a tall one, scaled to fit the view.

use super::CELL;
use crate::cursor::Spot;
use crate::rules::HAND;
use kineo::prelude::*;

/// The shrubs round the lawn, in cells.
const BORDER: f32 = 0.3;
const CARD_GAP: f32 = 8.0;

/// Its rectangles are in the page's own units.
#[derive(Clone, Copy)]
pub struct Layout {
    pub is_wide: bool,
    pub page: Vec2,
    pub header: Rect,
    pub roster: Rect,
    pub about: Rect,
    pub prompt: Rect,
    garden: Rect,
    hand: Rect,
    end_turn: Rect,
    view: Vec2,
    /// Cells along each side of the lawn.
    cells: i32,
}

impl Layout {
    pub fn new(view: Vec2, cells: i32) -> Layout {
        let wide = Layout {
            is_wide: true,
            page: vec2(1280.0, 720.0),
            garden: Rect::new(12.0, 6.0, 708.0, 708.0),
            header: Rect::new(740.0, 16.0, 524.0, 72.0),
            roster: Rect::new(740.0, 98.0, 524.0, 48.0),
            about: Rect::new(740.0, 156.0, 524.0, 204.0),
            prompt: Rect::new(740.0, 364.0, 524.0, 68.0),
            hand: Rect::new(740.0, 448.0, 524.0, 168.0),
            end_turn: Rect::new(740.0, 632.0, 524.0, 72.0),
            view,
            cells,
        };
        let tall = Layout {
            is_wide: false,
            page: vec2(720.0, 1280.0),
            header: Rect::new(16.0, 8.0, 688.0, 72.0),
            roster: Rect::new(16.0, 82.0, 688.0, 44.0),
            garden: Rect::new(0.0, 128.0, 720.0, 720.0),
            about: Rect::new(16.0, 854.0, 688.0, 156.0),
            hand: Rect::new(16.0, 1028.0, 688.0, 156.0),
            prompt: Rect::new(16.0, 1196.0, 440.0, 76.0),
            end_turn: Rect::new(468.0, 1196.0, 236.0, 76.0),
            ..wide
        };
        if view.x >= view.y { wide } else { tall }
    }

    pub fn hud_camera(&self) -> Camera {
        let mut camera = Camera::new(self.page / 2.0);
        camera.zoom = self.scale();
        camera
    }

    pub fn lawn_camera(&self) -> Camera {
        let to_page = self.cell_side() / CELL;
        let mut camera = Camera::new((self.page / 2.0 - self.area(Spot::Cell(IVec2::ZERO)).min) / to_page);
        camera.zoom = self.scale() * to_page;
        camera
    }

    /// The whole view, which reaches beyond the page along one axis.
    pub fn visible(&self) -> Rect {
        Rect::centered(self.page / 2.0, self.view / self.scale())
    }

    pub fn to_view(&self, point: Vec2) -> Vec2 {
        (point - self.visible().min) * self.scale()
    }

    pub fn area(&self, spot: Spot) -> Rect {
        let (corner, size) = match spot {
            Spot::Cell(cell) => (
                self.garden.min + (cell.as_vec2() + BORDER) * self.cell_side(),
                Vec2::splat(self.cell_side()),
            ),
            Spot::Card(card) => {
                let stride = (self.hand.size().x + CARD_GAP) / HAND as f32;
                (self.hand.min + vec2(stride * card as f32, 0.0), self.hand.size().with_x(stride - CARD_GAP))
            }
            Spot::EndTurn => return self.end_turn,
            Spot::Menu => (self.header.max - self.header.size().y, Vec2::splat(self.header.size().y)),
        };
        Rect { min: corner, max: corner + size }
    }

    /// What lies under a point of the view.
    pub fn spot_at(&self, point: Vec2) -> Option<Spot> {
        let point = self.visible().min + point / self.scale();
        self.spots().find(|&spot| self.area(spot).contains(point))
    }

    /// Where a step takes the cursor: to the nearest spot that way, so it leaves the lawn for the cards.
    pub fn neighbour(&self, from: Spot, step: IVec2) -> Spot {
        let (here, way) = (self.area(from), step.as_vec2());
        let remoteness = |spot| {
            let offset = self.area(spot).center() - here.center();
            let is_ahead = offset.dot(way) > (here.size() * way.abs()).length() / 2.0;
            is_ahead.then_some(((offset.dot(way) + 3.0 * offset.perp_dot(way).abs()) as i32, spot))
        };
        self.spots().filter_map(remoteness).min_by_key(|&(far, _)| far).map_or(from, |(_, spot)| spot)
    }

    /// The share of the view at which the title's menu lies.
    pub fn title_menu_height(&self) -> f32 {
        self.to_view(self.page * if self.is_wide { 0.95 } else { 0.9 }).y / self.view.y
    }

    /// The share of the view at which a question lies over the cards, and its width.
    pub fn question_place(&self) -> (Vec2, f32) {
        let (corner, width) =
            (self.to_view(self.end_turn.max + 12.0), (self.hand.size().x + 24.0) * self.scale());
        let free = (self.view - vec2(width, 0.0)).max(Vec2::ONE);
        (((corner - vec2(width, 0.0)) / free).min(Vec2::ONE), width)
    }

    fn spots(&self) -> impl Iterator<Item = Spot> {
        let cells =
            (0..self.cells * self.cells).map(|number| ivec2(number % self.cells, number / self.cells));
        cells.map(Spot::Cell).chain((0..HAND).map(Spot::Card)).chain([Spot::EndTurn, Spot::Menu])
    }

    fn scale(&self) -> f32 {
        (self.view / self.page).min_element()
    }

    fn cell_side(&self) -> f32 {
        self.garden.size().x / (self.cells as f32 + 2.0 * BORDER)
    }
}
