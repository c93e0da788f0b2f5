//! The program that draws quads.

use crate::api::*;

/// Phones compute at low precision unless told otherwise, which breaks large worlds.
const PRECISION: &str = "precision highp float;\nprecision highp int;\n";
const VERTEX: &str = crate::compact!(include_str!("quad.vert"));
const FRAGMENT: &str = crate::compact!(include_str!("quad.frag"));

/// GLSL that defines `kineo_read(place)`, which fetches this vertex of the quad at a place in the order.
pub const QUAD_READER: &str = crate::compact!(include_str!(concat!(env!("OUT_DIR"), "/piece-quad.vert")));
/// GLSL that defines `kineo_texture(uv)`, which samples a quad's own rectangle.
pub const QUAD_SAMPLER: &str = crate::compact!(include_str!(concat!(env!("OUT_DIR"), "/piece-quad.frag")));

pub(crate) struct Shader {
    pub(crate) program: Program,
    pub(crate) units: usize,
    lens: UniformLocation,
    aimed: [f32; 8],
    pub(crate) sampling: UniformLocation,
}

impl Shader {
    /// Builds the program for 1, 2, 4 or 8 units, and makes it current.
    pub(crate) fn new(gl: &Gl, units: usize) -> Result<Shader, Refusal> {
        let source = |body| source(gl.version_line(), units, body);
        let program =
            gl.build_program([(VERTEX_SHADER, &source(VERTEX)), (FRAGMENT_SHADER, &source(FRAGMENT))])?;
        gl.use_program(&program);
        gl.set_integers(&gl.uniform(&program, "pages"), &[0, 1, 2, 3, 4, 5, 6, 7][..units]);
        gl.set_integers(&gl.uniform(&program, "tables"), &[8, 9, 10, 11, 12, 13, 14]);
        Ok(Shader {
            units,
            lens: gl.uniform(&program, "lens"),
            aimed: [0.0; 8],
            sampling: gl.uniform(&program, "units"),
            program,
        })
    }

    /// Sets the vertex shader's `lens`.
    pub(crate) fn aim(&mut self, gl: &Gl, lens: [f32; 8]) {
        if std::mem::replace(&mut self.aimed, lens) != lens {
            gl.set_vectors(&self.lens, &lens);
        }
    }
}

/// A whole shader from its body, for 1, 2, 4 or 8 texture units.
pub fn source(version: &str, units: usize, body: &str) -> String {
    let mut source = String::new();
    for part in [
        version,
        PRECISION,
        "#define UNITS ",
        ["1\n", "2\n", "4\n", "8\n"][units.trailing_zeros() as usize & 3],
        body,
    ] {
        source.push_str(part);
    }
    source
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pitfall: desktop GPUs ignore precision, so only reading the source can catch this.
    #[test]
    fn every_number_and_sampler_has_high_precision() {
        for body in [VERTEX, FRAGMENT] {
            let source = source("#version 300 es\n", 8, body);
            let first_use = source.find("uniform").unwrap();
            assert!(source[..first_use].contains("precision highp float;"));
            assert!(source[..first_use].contains("precision highp int;"));
            assert!(!source.contains("mediump") && !source.contains("lowp"));
            let samplers: Vec<_> =
                source.split([';', '\n']).filter(|line| line.contains("sampler2D")).collect();
            assert!(!samplers.is_empty() && samplers.iter().all(|line| line.starts_with("uniform highp ")));
        }
    }
}
