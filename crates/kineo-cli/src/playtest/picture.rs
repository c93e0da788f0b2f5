//! Judging screenshots.

use std::cmp::Reverse;
use std::collections::HashMap;

use image::{Rgba, RgbaImage};
use serde::Serialize;

/// By how much, of 255, a channel may differ in pixels that count as alike.
const ALIKE: u8 = 24;
const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);

/// How a picture's pixels are spread.
#[derive(Serialize)]
pub struct Histogram {
    /// The share of pixels in each of 32 bands of brightness, from black to white.
    pub brightness: [f32; 32],
    /// The commonest colours, as `#rrggbb`, with their shares.
    pub commonest: Vec<(String, f32)>,
}

pub fn histogram(picture: &RgbaImage) -> Histogram {
    let mut counts = HashMap::<[u8; 4], u32>::new();
    picture.pixels().for_each(|pixel| *counts.entry(pixel.0).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(color, count)| (Reverse(count), color));

    let share = |count: u32| count as f32 / picture.pixels().len() as f32;
    let mut brightness = [0.0; 32];
    for &([red, green, blue, _], count) in &counts {
        brightness[usize::from(red.max(green).max(blue) / 8)] += share(count);
    }
    let named =
        counts.iter().take(6).map(|&([r, g, b, _], count)| (format!("#{r:02x}{g:02x}{b:02x}"), share(count)));
    Histogram { brightness, commonest: named.collect() }
}

/// The one colour of a picture that shows nothing, leaving aside the black bars of a letterbox.
pub fn blank_color(picture: &RgbaImage) -> Option<String> {
    let (width, height) = picture.dimensions();
    let middle = *picture.get_pixel_checked(width / 2, height / 2)?;
    let is_plain = picture.pixels().all(|&pixel| pixel == middle || pixel == BLACK);
    let in_rows = picture.enumerate_pixels().all(|(_, y, pixel)| *pixel == picture[(0, y)]);
    let in_columns = picture.enumerate_pixels().all(|(x, _, pixel)| *pixel == picture[(x, 0)]);
    let [red, green, blue, _] = middle.0;
    (is_plain && (in_rows || in_columns)).then(|| format!("#{red:02x}{green:02x}{blue:02x}"))
}

/// The percentage of pixels that differ, and `expected` dimmed with those in red.
pub fn difference(expected: &RgbaImage, seen: &RgbaImage) -> (f32, RgbaImage) {
    let mut count = 0;
    let marked = RgbaImage::from_fn(expected.width(), expected.height(), |x, y| {
        let [red, green, blue, _] = expected[(x, y)].0;
        let is_alike =
            |seen: &Rgba<u8>| [red, green, blue].iter().zip(seen.0).all(|(a, b)| a.abs_diff(b) <= ALIKE);
        let alike = seen.get_pixel_checked(x, y).is_some_and(is_alike);
        count += u32::from(!alike);
        Rgba(if alike { [red / 4, green / 4, blue / 4, 255] } else { [255, 0, 0, 255] })
    });
    (100.0 * count as f32 / expected.pixels().len() as f32, marked)
}

#[cfg(test)]
mod tests {
    use super::{BLACK, Rgba, RgbaImage, blank_color, difference};

    fn blue_where(is_blue: impl Fn(u32, u32) -> bool) -> RgbaImage {
        RgbaImage::from_fn(10, 10, |x, y| if is_blue(x, y) { Rgba([0, 0, 255, 255]) } else { BLACK })
    }

    #[test]
    fn a_background_between_bars_is_blank_and_one_pixel_on_black_is_not() {
        assert_eq!(blank_color(&blue_where(|_, y| (2..8).contains(&y))).unwrap(), "#0000ff");
        assert_eq!(blank_color(&blue_where(|_, _| false)).unwrap(), "#000000");
        assert_eq!(blank_color(&blue_where(|x, y| (x, y) == (5, 5))), None);
    }

    #[test]
    fn a_difference_counts_and_marks_its_pixels() {
        let (percent, marked) = difference(&blue_where(|x, _| x == 3), &blue_where(|_, _| false));
        assert_eq!((percent, marked[(3, 0)].0, marked[(4, 0)]), (10.0, [255, 0, 0, 255], BLACK));
    }
}
