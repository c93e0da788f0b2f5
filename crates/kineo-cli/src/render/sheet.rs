//! Images, and the frames of sheets.

use super::{Canvas, Options};
use anyhow::{Result, bail};
use kineo_core::math::{Rect, Vec2};
use kineo_core::scene::{Animation, Sprite};
use kineo_pack::{Image, Sheet};

pub(super) fn add(canvas: &mut Canvas, handle: Sheet, options: &Options) -> Result<Rect> {
    let sheet = canvas.scene().assets().sheet(handle);
    let mut frames: Vec<_> = sheet.frames.iter().collect();
    let chosen = match options.time.filter(|_| !frames.is_empty()) {
        Some(milliseconds) => {
            let player = canvas.add(Animation::new(handle));
            canvas.wait(milliseconds);
            let shown = canvas.scene().peek(player).animation_frame();
            canvas.scene().remove(player);
            shown
        }
        None => options.frame,
    };
    match chosen {
        Some(number) if number < frames.len() => frames = vec![frames[number]],
        Some(number) => bail!("there is no frame {number}: the sheet has {}, counting from 0", frames.len()),
        None => frames.sort_by_key(|frame| &frame.name),
    }
    Ok(add_row(canvas, &frames.iter().map(|frame| frame.image).collect::<Vec<_>>()))
}

/// Lays images out from left to right, with their tops in line and a pixel to each texel.
pub(super) fn add_row(canvas: &mut Canvas, images: &[Image]) -> Rect {
    let mut end = Vec2::ZERO;
    for &image in images {
        let density = canvas.density(image);
        let size = (canvas.scene().assets().size(image) * density).round();
        canvas.add(Sprite::new(image).at(end.x, 0.0).anchor(0.0, 0.0).scale(density, density));
        end = Vec2::new(end.x + size.x, end.y.max(size.y));
    }
    Rect { min: Vec2::ZERO, max: end }
}
