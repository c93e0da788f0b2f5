/// An sRGB colour with straight alpha, each channel from 0 to 1.
///
/// Blending works on these sRGB values, as in Canvas 2D, Tiled and Aseprite.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

impl Color {
    /// As a tint, leaves an image unchanged.
    pub const WHITE: Color = Color::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Color = Color::hex(0);
    /// Draws nothing.
    pub const TRANSPARENT: Color = Color::BLACK.with_alpha(0.0);

    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Color {
        Color { r, g, b, a: 1.0 }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Color {
        let [_, r, g, b] = rgb.to_be_bytes();
        Color::from_bytes([r, g, b, 255])
    }

    /// From red, green, blue and alpha bytes.
    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Color {
        Color { r: r as f32 / 255.0, g: g as f32 / 255.0, b: b as f32 / 255.0, a: a as f32 / 255.0 }
    }

    /// The nearest red, green, blue and alpha bytes.
    #[inline]
    pub const fn to_bytes(self) -> [u8; 4] {
        const fn byte(channel: f32) -> u8 {
            (channel * 255.0 + 0.5) as u8
        }
        [byte(self.r), byte(self.g), byte(self.b), byte(self.a)]
    }

    /// The same colour with another opacity.
    pub const fn with_alpha(self, a: f32) -> Color {
        Color { a, ..self }
    }

    /// This colour at 0, `other` at 1.
    pub fn lerp(self, other: Color, share: f32) -> Color {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Color {
            r: mix(self.r, other.r),
            g: mix(self.g, other.g),
            b: mix(self.b, other.b),
            a: mix(self.a, other.a),
        }
    }

    #[inline]
    pub(crate) const fn packed(self) -> u32 {
        u32::from_le_bytes(self.to_bytes())
    }
}

/// Multiplies two packed colours, channel by channel.
#[inline(never)]
pub(crate) fn modulate(a: u32, b: u32) -> u32 {
    if b == u32::MAX {
        return a;
    }
    let channel = |shift: u32| (((a >> shift & 255) * (b >> shift & 255) + 127) / 255) << shift;
    channel(0) | channel(8) | channel(16) | channel(24)
}

/// Multiplies a packed colour by its own alpha.
pub fn premultiply(straight: u32) -> u32 {
    modulate(straight, ((straight >> 24) * 0x01_0101) | 0xff00_0000)
}
