use crate::pit::{HALF, Pit, WALLS};
use kineo::collision::Shape;
use kineo::prelude::*;

const FLOOR: Color = Color::hex(0x0e_1428);
const GRID: Color = Color::hex(0x15_1e3a);
const GLOW: Color = Color::hex(0x14_2a52);
const EDGE: Color = Color::hex(0x62_b8ff);
const FACE: Color = Color::hex(0x1b_3566);

/// The floor and the walls as one static mesh.
pub fn mesh(pit: &Pit) -> Mesh {
    let (half, pixel, mut mesh) = (HALF * pit.scale, pit.scale, MeshBuilder::new());
    mesh.fill(&Outline::rect(Rect { min: -half, max: half }), FLOOR);
    for offset in (-14..=14).map(|line| line as f32 * 32.0 * pixel) {
        mesh.stroke(&Outline::line(vec2(offset, -half.y), vec2(offset, half.y)), pixel, GRID);
        if offset.abs() < half.y {
            mesh.stroke(&Outline::line(vec2(-half.x, offset), vec2(half.x, offset)), pixel, GRID);
        }
    }
    for (margin, color) in [(4.0 * pixel, GLOW), (pixel - 1.0, EDGE), (-pixel - 1.0, FACE)] {
        for (_, wall) in pit.world.iter().filter(|(_, body)| body.layers == WALLS) {
            fill(&mut mesh, &wall.shape, margin, color);
        }
    }
    mesh.build()
}

fn fill(mesh: &mut MeshBuilder, shape: &Shape, margin: f32, color: Color) {
    let core = Outline::polygon(shape.corners());
    mesh.fill(&core, color).stroke(&core, Stroke::round(2.0 * (shape.radius() + margin)), color);
}
