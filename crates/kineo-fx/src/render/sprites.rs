//! The scene's quads in software, apart from the scene, so that threads can share them.

use super::cpu::Drawn;
use super::plan::Style;
use super::{Band, Paint, Pen, Point, Sampler, SoftQuad, unpack};
use kineo_core::Filter;
use kineo_core::frame::{Sampling, Tables, Texels, TextureData};
use kineo_soft::canvas::WORTH_SHARING;
use std::ops::Range;

pub(crate) struct Sprites<'a> {
    pub(super) tables: &'a Tables,
    pub(super) bindings: &'a [Sampling],
    pub(super) textures: &'a [TextureData],
    pub(super) drawn: &'a [Drawn],
    pub(super) turns: &'a [[u32; 2]],
    pub(super) styles: &'a [Style],
    pub(crate) pen: Pen,
}

impl<'a> Sprites<'a> {
    #[inline]
    pub(crate) fn sampler(&self, texture: u32, rect: [u32; 4], filter: Filter) -> Option<Sampler<'a>> {
        let data = &self.textures[texture as usize];
        let Texels::Memory(own) = &data.texels else { return None };
        let page =
            self.drawn.iter().find(|drawn| drawn.texture == texture).map_or(own, |drawn| &drawn.texels);
        Some(Sampler::of_page(page, data.size.x, rect, filter))
    }

    /// What a turn draws, if anything, but for its node.
    #[inline]
    pub(super) fn quad(&self, turn: u32) -> Option<SoftQuad<'a>> {
        let [place, style] = self.turns[turn as usize];
        let (quad, style) =
            (self.tables.in_world(self.tables.order[place as usize]), &self.styles[style as usize]);
        let sampler = match quad.source.binding().map(|binding| self.bindings[binding as usize]) {
            _ if quad.color == 0 => return None,
            Some(binding) => Some(self.sampler(binding.texture, quad.source.rect(), binding.filter)?),
            None => None,
        };
        let (plane, mut corners) = (style.space.plane(), [Point::default(); 4]);
        for (point, corner) in corners.iter_mut().zip(quad.corners) {
            *point = self.pen.eye.project(plane * corner.extend(1.0));
        }
        let paint = Paint { tint: unpack(quad.color) * style.gain, fog: self.pen.eye.fog };
        Some(SoftQuad { corners, source: quad.source, sampler, paint, node: None })
    }

    /// About how many pixels some turns paint. It stops counting once they are worth sharing.
    pub(super) fn effort(&self, turns: Range<u32>) -> usize {
        let mut pixels = 0usize;
        for SoftQuad { corners: [a, b, c, _], .. } in turns.filter_map(|turn| self.quad(turn)) {
            let area = (b.position() - a.position()).perp_dot(c.position() - a.position()).abs();
            pixels = pixels.saturating_add(area as usize).saturating_add(100);
            if pixels >= WORTH_SHARING {
                break;
            }
        }
        pixels
    }

    pub(super) fn draw(&self, band: &mut Band, turns: Range<u32>) {
        for quad in turns.filter_map(|turn| self.quad(turn)) {
            band.quad(&quad.corners, quad.sampler.as_ref(), &self.pen.shade(&quad.paint));
        }
    }
}
