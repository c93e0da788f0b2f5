//! Mirrors a frame's textures, and binds them for each batch.

use crate::api::*;
use kineo_core::Filter;
use kineo_core::frame::{Batch, Frame, NEAREST_BIAS, Texels, UNITS};

/// The unit that uploads use: the one after the tables'.
const SPARE_UNIT: u32 = TEXTURE0 + 15;

pub(crate) struct Pages {
    /// By texture: the version that is held, and where.
    held: Vec<(u32, Option<Texture>)>,
    /// Stands in for a texture that is absent.
    blank: Texture,
    /// By filter.
    samplers: [Sampler; 2],
    /// The binding on each unit, unless a texture or the shader has changed since.
    bound: Option<([u32; UNITS], usize)>,
    pub(crate) sampling: [[f32; 4]; UNITS],
}

impl Pages {
    pub(crate) fn new(gl: &Gl) -> Pages {
        let sampler = |filter| {
            let sampler = gl.create_sampler();
            gl.sampler_parameter(&sampler, TEXTURE_MIN_FILTER, filter);
            gl.sampler_parameter(&sampler, TEXTURE_MAG_FILTER, filter);
            sampler
        };
        let samplers = [sampler(NEAREST), sampler(LINEAR)];
        Pages {
            held: Vec::new(),
            blank: new_texture(gl, 1, 1),
            samplers,
            bound: None,
            sampling: [[0.0; 4]; UNITS],
        }
    }

    pub(crate) fn nearest(&self) -> &Sampler {
        &self.samplers[Filter::Nearest as usize]
    }

    pub(crate) fn texture(&self, row: u32) -> &Texture {
        self.held[row as usize].1.as_ref().unwrap_or(&self.blank)
    }

    pub(crate) fn update(&mut self, gl: &Gl, frame: &Frame, gathered: u32) {
        if std::mem::replace(&mut self.sampling[0][3], gathered as f32) != gathered as f32 {
            self.bound = None;
        }
        self.held.resize_with(frame.textures.len(), || (0, None));
        for ((version, texture), data) in self.held.iter_mut().zip(frame.textures) {
            if *version == data.version {
                continue;
            }
            let follows = std::mem::replace(version, data.version).wrapping_add(1) == data.version;
            let rows = match (&texture, data.changed_rows.clone()) {
                (Some(texture), Some(rows)) if follows => {
                    gl.active_texture(SPARE_UNIT);
                    gl.bind_texture(TEXTURE_2D, texture);
                    rows
                }
                _ => {
                    texture.iter().for_each(|old| gl.delete_texture(old));
                    *texture = (!matches!(data.texels, Texels::Absent))
                        .then(|| new_texture(gl, data.size.x, data.size.y));
                    self.bound = None;
                    0..data.size.y
                }
            };
            match &data.texels {
                Texels::Absent => {}
                Texels::Memory(texels) => {
                    let changed =
                        &texels[(rows.start * data.size.x) as usize..(rows.end * data.size.x) as usize];
                    gl.write([0, rows.start, data.size.x, rows.len() as u32], RGBA, changed);
                }
                Texels::Host(file) => gl.write_from_host(*file),
            }
        }
    }

    /// Binds a batch's textures. If that changed anything, gives the shader's `units`.
    pub(crate) fn bind(&mut self, gl: &Gl, frame: &Frame, batch: &Batch) -> Option<&[f32]> {
        let wanted = (batch.units, frame.bindings.len());
        let before = self.bound.replace(wanted).filter(|before| before.1 == wanted.1);
        if before == Some(wanted) {
            return None;
        }
        for (unit, row) in batch.units.into_iter().enumerate() {
            if before.is_some_and(|before| before.0[unit] == row) {
                continue;
            }
            let (mut texture, mut filter) = (&self.blank, Filter::Nearest);
            if let Some(binding) = frame.bindings.get(row as usize) {
                texture = self.held[binding.texture as usize].1.as_ref().unwrap_or(texture);
                filter = binding.filter;
                let texel = 1.0 / frame.textures[binding.texture as usize].size.as_vec2();
                let [x, y, bias, _] = &mut self.sampling[unit];
                (*x, *y, *bias) =
                    (texel.x, texel.y, if filter == Filter::Nearest { NEAREST_BIAS } else { 0.0 });
            }
            gl.active_texture(TEXTURE0 + unit as u32);
            gl.bind_texture(TEXTURE_2D, texture);
            gl.bind_sampler(unit as u32, &self.samplers[filter as usize]);
        }
        Some(self.sampling.as_flattened())
    }
}

fn new_texture(gl: &Gl, width: u32, height: u32) -> Texture {
    let texture = gl.create_texture();
    gl.active_texture(SPARE_UNIT);
    gl.bind_texture(TEXTURE_2D, &texture);
    gl.allocate(RGBA8, RGBA, width, height);
    texture
}
