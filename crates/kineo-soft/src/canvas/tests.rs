use super::*;
use crate::{Level, use_threads};
use kineo_core::Filter;
use kineo_core::math::{rotation, vec2};

const SIZE: UVec2 = uvec2(333, 205);

fn scribble(canvas: &mut Canvas, seed: u64, quads: usize) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let texel = |_| {
        let alpha = [0, 255, rng.u8(..)][rng.usize(..3)];
        u32::from_le_bytes([rng.u8(..=alpha), rng.u8(..=alpha), rng.u8(..=alpha), alpha])
    };
    let texels = Vec::from_iter((0..23 * 9).map(texel));
    canvas.clear(Vec4::new(0.1, 0.2, 0.3, 1.0));
    for _ in 0..quads {
        let (filter, size) = ([Filter::Nearest, Filter::Linear][rng.usize(..2)], uvec2(rng.u32(1..24), 9));
        let sampler = Sampler { texels: &texels, stride: 23, size, filter, wrap: Wrap::Clamp };
        let scale = [1.0, -1.0, 0.5, 0.3, 0.995, 2.0, 7.3][rng.usize(..7)];
        let basis = rotation([0.0, rng.f32()][rng.usize(..2)]) * scale;
        let origin = uvec2(rng.u32(..SIZE.x * 4), rng.u32(..SIZE.y * 4)).as_vec2() / 4.0 - 9.0625;
        let corners = Rect { min: vec2(0.0, 0.0), max: size.as_vec2() }.corners();
        let corners = corners.map(|corner| Point::flat(origin + basis * corner));
        let paint = Paint::new(Vec4::ONE * [1.0, rng.f32()][rng.usize(..2)]);
        canvas.blend = [Blend::Normal, Blend::Normal, Blend::Add, Blend::Multiply][rng.usize(..4)];
        let tinted =
            corners.map(|corner| Tinted { at: corner.position(), color: [rng.f32(), 0.2, 0.0, 0.6] });
        let (kind, edge) = (rng.u32(..4), rng.bool().then_some(4.0));
        canvas.in_bands(&|| WORTH_SHARING, &|band| match kind {
            0 => band.triangles(&tinted, &[[0, 1, 2, 0], [1, 2, 3, 0]]),
            1 => band.spot(&corners, &paint, edge),
            _ => band.quad(&corners, Some(&sampler), &paint),
        });
    }
}

fn bytes(canvas: &Canvas) -> Vec<u32> {
    let mut bytes = vec![0; 352 * SIZE.y as usize];
    Presented::default().show(canvas, &mut bytes, 352);
    bytes.chunks(352).flat_map(|row| &row[..SIZE.x as usize]).copied().collect()
}

#[test]
fn any_number_of_threads_and_any_width_of_vector_paint_the_same() {
    let paint = |threads: usize, level: Level| {
        let painter = move || {
            use_threads(threads);
            let mut canvas = Canvas::new(SIZE);
            canvas.level = Some(level);
            scribble(&mut canvas, 1, 400);
            bytes(&canvas)
        };
        std::thread::spawn(painter).join().unwrap()
    };
    let expected = paint(1, Level::baseline());
    assert!(expected.iter().filter(|&&pixel| pixel != expected[0]).count() > 10_000);
    let mut levels = vec![Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    for level in levels {
        assert!(paint(3, level) == expected, "{level:?}");
    }
}

#[test]
fn a_canvas_that_is_cleared_and_shown_again_keeps_nothing_of_earlier_frames() {
    let (mut canvas, mut shown, mut presented) =
        (Canvas::new(SIZE), vec![0; 352 * SIZE.y as usize], Presented::default());
    for seed in 0..12 {
        let mut fresh = Canvas::new(SIZE);
        scribble(&mut fresh, seed, 6);
        scribble(&mut canvas, seed, 6);
        presented.show(&canvas, &mut shown, 352);
        assert!(shown.chunks(352).flat_map(|row| &row[..SIZE.x as usize]).eq(&bytes(&fresh)), "seed {seed}");
    }
}
