use crate::pit::{HALF, Pit, WALLS};
use kineo::collision::Shape;
use kineo::prelude::*;

const FLOOR: Color = Color::hex(0x0e_1428);
const GRID: Color = Color::hex(0x15_1e3a);
const GLOW: Color = Color::hex(0x14_2a52);
const EDGE: Color = Color::hex(0x62_b8ff);
const FACE: Color = Color::hex(0x1b_3566);

/// The floor and the walls as one picture. It is drawn once, and the scene keeps the result.
pub struct Walls {
    shapes: Vec<Shape>,
    scale: f32,
}

impl Walls {
    pub fn of(pit: &Pit) -> Walls {
        let walls = pit.world.iter().filter(|(_, body)| body.layers == WALLS);
        Walls { shapes: walls.map(|(_, body)| body.shape.clone()).collect(), scale: pit.scale }
    }
}

impl Drawable for Walls {
    fn bounds(&self, _assets: &Assets) -> Rect {
        Rect::centered(Vec2::ZERO, (2.0 * HALF + 20.0) * self.scale)
    }

    fn draw(&self, _area: Rect, painter: &mut Painter) {
        let (half, pixel) = (HALF * self.scale, self.scale);
        painter.rect(Rect { min: -half, max: half }, FLOOR);
        for offset in (-14..=14).map(|line| line as f32 * 32.0 * pixel) {
            painter.line(vec2(offset, -half.y), vec2(offset, half.y), pixel, GRID);
            if offset.abs() < half.y {
                painter.line(vec2(-half.x, offset), vec2(half.x, offset), pixel, GRID);
            }
        }
        for (margin, color) in [(4.0 * pixel, GLOW), (pixel - 1.0, EDGE), (-pixel - 1.0, FACE)] {
            self.shapes.iter().for_each(|shape| fill(painter, shape, margin, color));
        }
    }
}

fn fill(painter: &mut Painter, shape: &Shape, margin: f32, color: Color) {
    let (corners, radius) = (shape.corners().collect::<Vec<_>>(), shape.radius() + margin);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        painter.triangle([corners[0], from, to], color);
        if radius > 0.0 {
            painter.line(from, to, 2.0 * radius, color).circle(from, radius, color);
        }
    }
}
