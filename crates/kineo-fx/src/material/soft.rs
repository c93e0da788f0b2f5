//! Draws a material's stand-in.

use super::report::Reports;
use super::{Material, StandIn};
use crate::render::{Backend, Blend, Cpu, Paint, Point, Scope, premultiplied, to_color, to_pixel};
use kineo_core::Filter;
use kineo_core::math::{Rect, Vec2};
use kineo_pack::Image;

fn report(material: &Material, cpu: &mut Cpu) {
    let message = ["there is no GL, so the shader ", &material.data().name, " draws with its stand-in"];
    cpu.shared(|_| Reports::default()).once(material.shader, 0, &message);
}

pub(super) fn draw_nodes(material: &Material, cpu: &mut Cpu, scope: &Scope) {
    report(material, cpu);
    let placed = &scope.placed;
    match material.stand_in {
        StandIn::Plain => cpu.draw(scope),
        StandIn::Hidden => {}
        StandIn::Image(image) => {
            let size = cpu.scene.assets().size(image);
            let bounds = placed.node.local_bounds().unwrap_or(Rect::centered(Vec2::ZERO, size));
            stretch(cpu, image, placed.node.filter(), bounds, &|part| placed.corners(part), &placed.paint());
        }
        StandIn::Tint(_) | StandIn::Pass(_) => {
            if matches!(material.stand_in, StandIn::Tint(_)) {
                cpu.pen.clip = cpu.extent(scope);
            }
            let blend = cpu.pen.blend;
            cpu.begin_layer();
            cpu.draw(scope);
            change_canvas(material, cpu);
            cpu.merge_layer(blend, 1.0);
        }
    }
}

pub(super) fn draw_pass(material: &Material, cpu: &mut Cpu) {
    report(material, cpu);
    change_canvas(material, cpu);
}

fn change_canvas(material: &Material, cpu: &mut Cpu) {
    match &material.stand_in {
        StandIn::Plain | StandIn::Hidden => {}
        StandIn::Tint(color) => {
            let (tint, clip, ceiling) = (premultiplied(*color), cpu.pen.clip, cpu.canvas.ceiling);
            for y in clip.min.y..clip.max.y {
                for pixel in &mut cpu.canvas.row_mut(y)[clip.min.x as usize..clip.max.x as usize] {
                    *pixel = to_pixel(to_color(*pixel) * tint).map(|channel| channel.min(ceiling));
                }
            }
        }
        StandIn::Image(image) => {
            let (whole, blend) = (Rect { min: Vec2::ZERO, max: cpu.size().as_vec2() }, cpu.pen.blend);
            cpu.pen.blend = Blend::Normal;
            let corners = |part: Rect| part.corners().map(Point::flat);
            stretch(cpu, *image, cpu.scene.filter(), whole, &corners, &Paint::new(glam::Vec4::ONE));
            cpu.pen.blend = blend;
        }
        StandIn::Pass(pass) => pass.soft(cpu),
    }
}

fn stretch(
    cpu: &mut Cpu,
    image: Image,
    filter: Filter,
    over: Rect,
    corners: &dyn Fn(Rect) -> [Point; 4],
    paint: &Paint,
) {
    if let Some((sampler, picture)) = cpu.image(image, filter) {
        let place = |texel: Vec2| over.min + over.size() * texel / picture.size;
        let part = Rect { min: place(picture.offset), max: place(picture.offset + sampler.size.as_vec2()) };
        cpu.quad(corners(part), Some(&sampler), paint);
    }
}
