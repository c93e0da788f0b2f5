//! Aseprite's blend modes: those of the W3C's compositing standard and three more, with the editor's
//! own handling of alpha.

/// In the order that the file numbers them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blend {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

use Blend::*;

type Rgb = [f64; 3];

impl Blend {
    pub fn numbered(number: u16) -> Option<Blend> {
        #[rustfmt::skip]
        const ALL: [Blend; 19] = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
            Difference, Exclusion, Hue, Saturation, Color, Luminosity, Addition, Subtract, Divide,
        ];
        ALL.get(usize::from(number)).copied()
    }

    /// Draws `above` on `below`. Both have straight alpha.
    pub fn apply(self, below: [u8; 4], [red, green, blue, alpha]: [u8; 4], opacity: u8) -> [u8; 4] {
        let (above, alpha) = ([red, green, blue], scale(alpha, opacity));
        if alpha == 0 {
            return below;
        }
        let plain = over(below, above, alpha);
        if self == Normal || below[3] == 0 {
            return plain;
        }
        let unit = |value: u8| f64::from(value) / 255.0;
        let mixed = self.mix([below[0], below[1], below[2]].map(unit), above.map(unit));
        let blended = over(below, mixed.map(|value| (value * 255.0).round() as u8), alpha);
        // The mode counts for as much as there is below, and again for as much as the two overlap.
        towards(towards(plain, blended, below[3]), blended, scale(below[3], alpha))
    }

    fn mix(self, below: Rgb, above: Rgb) -> Rgb {
        let each = |mix: fn(f64, f64) -> f64| [0, 1, 2].map(|channel| mix(below[channel], above[channel]));
        match self {
            Normal => above,
            Multiply => each(|below, above| below * above),
            Screen => each(screen),
            Overlay => each(|below, above| hard_light(above, below)),
            Darken => each(f64::min),
            Lighten => each(f64::max),
            ColorDodge => each(|below, above| divide(below, 1.0 - above)),
            ColorBurn => each(|below, above| 1.0 - divide(1.0 - below, above)),
            HardLight => each(hard_light),
            SoftLight => each(soft_light),
            Difference => each(|below, above| (below - above).abs()),
            Exclusion => each(|below, above| below + above - 2.0 * below * above),
            Hue => with_luminosity(with_saturation(above, saturation(below)), luminosity(below)),
            Saturation => with_luminosity(with_saturation(below, saturation(above)), luminosity(below)),
            Color => with_luminosity(above, luminosity(below)),
            Luminosity => with_luminosity(below, luminosity(above)),
            Addition => each(|below, above| below + above),
            Subtract => each(|below, above| below - above),
            Divide => each(divide),
        }
    }
}

/// `value` times `share` 255ths.
pub(super) fn scale(value: u8, share: u8) -> u8 {
    ((u32::from(value) * u32::from(share) + 127) / 255) as u8
}

fn over(below: [u8; 4], above: [u8; 3], alpha: u8) -> [u8; 4] {
    if alpha == 255 || below[3] == 0 {
        return [above[0], above[1], above[2], alpha];
    }
    let total = alpha + (below[3] - scale(below[3], alpha));
    let channel = |at: usize| {
        let (from, to) = (i32::from(below[at]), i32::from(above[at]));
        (from + (to - from) * i32::from(alpha) / i32::from(total)) as u8
    };
    [channel(0), channel(1), channel(2), total]
}

fn towards(from: [u8; 4], to: [u8; 4], share: u8) -> [u8; 4] {
    [0, 1, 2, 3].map(|at| {
        let step = scale(from[at].abs_diff(to[at]), share);
        if to[at] > from[at] { from[at] + step } else { from[at] - step }
    })
}

fn screen(below: f64, above: f64) -> f64 {
    below + above - below * above
}

fn hard_light(below: f64, above: f64) -> f64 {
    if above <= 0.5 { below * 2.0 * above } else { screen(below, 2.0 * above - 1.0) }
}

fn soft_light(below: f64, above: f64) -> f64 {
    let lifted = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    below + (2.0 * above - 1.0) * if above <= 0.5 { below * (1.0 - below) } else { lifted - below }
}

fn divide(value: f64, by: f64) -> f64 {
    if value == 0.0 { 0.0 } else { (value / by).min(1.0) }
}

fn range([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn saturation(color: Rgb) -> f64 {
    let (low, high) = range(color);
    high - low
}

fn with_luminosity(color: Rgb, wanted: f64) -> Rgb {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|value| value + shift);
    let (low, high) = range(color);
    if low < 0.0 {
        color = color.map(|value| wanted + (value - wanted) * wanted / (wanted - low));
    }
    if high > 1.0 {
        color = color.map(|value| wanted + (value - wanted) * (1.0 - wanted) / (high - wanted));
    }
    color
}

fn with_saturation(color: Rgb, wanted: f64) -> Rgb {
    let (low, high) = range(color);
    let mut result = color.map(|value| if high > low { (value - low) * wanted / (high - low) } else { 0.0 });
    // Unlike the standard, Aseprite leaves the first of two neighbouring lowest channels as it was.
    if let Some(first) = color.windows(2).position(|pair| pair == [low, low]) {
        result[first] = low;
    }
    result
}
