//! What a shader takes from the engine, the game and the other stage, and what it gives back.

use super::declaration::{Qualifiers, Storage};
use super::lex::Token;
use super::stage::{Expr, Stage};
use super::types::{self, Base, Scalar, Structs, Type};
use crate::{Result, limits};
use kineo_pack::shader::{MAX_SAMPLERS, Purpose};
use std::rc::Rc;

/// WebGL2 passes at least 15 vectors between the stages, and the engine keeps eight.
const VARYING_VECTORS: u32 = 7;
/// The engine adds this many bytes to the block of uniforms.
const ENGINE_BYTES: usize = 16 * (1 + 2 * MAX_SAMPLERS);
/// The most outputs of a fragment shader.
pub(super) const OUTPUTS: u32 = 8;

/// What the two stages share.
#[derive(Default)]
pub(super) struct Program {
    pub structs: Structs,
    /// The compiled code calls them `u0`, `u1`.
    pub uniforms: Vec<Uniform>,
    /// The words that they fill.
    pub end: usize,
    /// The compiled code calls them `w0`, `w1`.
    pub varyings: Vec<Varying>,
    pub outputs: Vec<Output>,
}

pub(super) struct Uniform {
    pub name: Rc<str>,
    pub kind: Type,
    pub initial: Option<Rc<[f64]>>,
    /// The word of each of its numbers.
    pub words: Vec<usize>,
}

pub(super) struct Varying {
    link: String,
    kind: Type,
    is_flat: bool,
}

pub(super) struct Output {
    pub name: Rc<str>,
    pub location: u32,
    /// A `vec4`.
    pub code: String,
}

const PREFIXES: [&str; 15] =
    ["", "vertex", "vert", "fragment", "frag", "attr", "var", "out", "in", "vs", "a", "f", "i", "u", "v"];

/// Whether `name` is one of `words`, whatever its case, underscores and customary prefix.
fn is_called(name: &str, words: &str) -> bool {
    let name = name.to_lowercase().replace('_', "");
    let is_listed = |stem: &str| words.split(' ').any(|word| word == stem);
    PREFIXES.iter().any(|prefix| name.trim_end_matches('0').strip_prefix(prefix).is_some_and(is_listed))
}

const INPUTS: [(&str, &str); 4] = [
    ("position pos worldposition worldpos", "kPosition"),
    ("texcoord texcoords texturecoord texturecoords uv st", "kUv"),
    ("color colour col tint", "kColor"),
    ("normal", "vec4(0,0,1,0)"),
];

const MATRICES: [(&str, &str); 7] = [
    ("mvp mvpmatrix modelviewprojection modelviewprojectionmatrix", "(kProjection*kView*kModel)"),
    ("model matmodel modelmatrix", "kModel"),
    ("view matview viewmatrix", "kView"),
    ("projection proj matprojection projectionmatrix", "kProjection"),
    ("modelview modelviewmatrix", "(kView*kModel)"),
    ("viewprojection viewproj viewprojectionmatrix", "(kProjection*kView)"),
    ("matnormal normalmatrix", "transpose(inverse(kModel))"),
];

impl Uniform {
    pub fn purpose(&self) -> Purpose {
        match self.kind.shape().filter(|_| self.initial.is_none()) {
            Some((Scalar::Float, 1, 1)) if is_called(&self.name, "time") => Purpose::Time,
            Some((Scalar::Float, 2 | 3, 1)) if is_called(&self.name, "resolution") => Purpose::Resolution,
            _ => Purpose::Value,
        }
    }
}

impl Stage<'_> {
    /// Declares a uniform, an input or an output.
    pub fn interface(
        &mut self,
        name: &Token,
        kind: Type,
        given: Qualifiers,
        initial: Option<Expr>,
    ) -> Result<()> {
        if given.storage == Storage::Uniform {
            let code = self.uniform(name, kind, initial)?;
            return self.define_variable(name, kind, &code, false);
        }
        if let Some(initial) = initial {
            return self.fail(initial.spot, "an input or an output has no initial value", "remove it");
        }
        let code = self.fresh(&name.text);
        self.write_zeroed(kind, &code);
        self.define_variable(name, kind, &code, given.storage == Storage::Out)?;
        self.connect(name, &name.text, kind, given, &code)
    }

    fn uniform(&mut self, name: &Token, kind: Type, initial: Option<Expr>) -> Result<String> {
        if self.is_vertex
            && initial.is_none()
            && kind == Type::new(Scalar::Float, 4, 4)
            && let Some((_, code)) = MATRICES.iter().find(|(words, _)| is_called(&name.text, words))
        {
            return Ok((*code).to_owned());
        }
        let initial = match initial {
            Some(Expr { value: None, spot, .. }) => {
                return self.fail(spot, "cannot work out this initial value", "write it with constants");
            }
            Some(initial) => initial.value,
            // Shaders written for raylib multiply by this, and count on it being white.
            None => (name.is("colDiffuse") && kind == Type::VEC4).then(|| [1.0; 4].into()),
        };
        let Program { structs, uniforms, end, .. } = &mut *self.program;
        let row = uniforms.iter().position(|known| name.is(&known.name)).unwrap_or(uniforms.len());
        if let Some(known) = uniforms.get_mut(row) {
            known.initial = known.initial.take().or(initial.clone());
            if known.kind != kind || initial.is_some() && known.initial != initial {
                let message = format!("the uniform `{}` was declared in another way", name.text);
                return self.fail(name.spot, &message, "give it the same type and initial value everywhere");
            }
        } else {
            let mut words = Vec::new();
            structs.lay_out(kind, end, &mut words);
            uniforms.push(Uniform { name: name.text.clone(), kind, initial, words });
            if *end * 4 + ENGINE_BYTES > limits::UNIFORM_BYTES {
                let message = format!("the uniforms pass the limit of {} bytes", limits::UNIFORM_BYTES);
                return self.fail(name.spot, &message, "each element of an array takes at least 16");
            }
        }
        Ok(format!("u{row}"))
    }

    /// Fills the variable `code` before `main`, or passes it on afterwards. The stages match by `link`.
    pub fn connect(
        &mut self,
        name: &Token,
        link: &str,
        kind: Type,
        given: Qualifiers,
        code: &str,
    ) -> Result<()> {
        let Base::Numbers(scalar @ (Scalar::Int | Scalar::Uint | Scalar::Float), _, columns) = kind.base
        else {
            let message = format!("`{}` cannot be an input or an output", self.show(kind));
            return self.fail(name.spot, &message, "use numbers, vectors or matrices");
        };
        let varyings = &mut self.program.varyings;
        let row = varyings.iter().position(|known| known.link == link && !self.is_vertex);
        match (given.storage, row) {
            (Storage::Out, _) if !self.is_vertex => self.output(name, kind, given.location, code),
            (Storage::Out, _) => {
                let vectors =
                    |kind: Type| kind.length.max(1) * kind.element().shape().map_or(1, |s| s.2.into());
                let is_flat = given.is_flat || scalar != Scalar::Float;
                varyings.push(Varying { link: link.to_owned(), kind, is_flat });
                let row = varyings.len() - 1;
                if varyings.iter().map(|varying| vectors(varying.kind)).sum::<u32>() > VARYING_VECTORS {
                    let message = format!("the outputs pass the limit of {VARYING_VECTORS} vectors");
                    return self.fail(name.spot, &message, "pack small ones together in a `vec4`");
                }
                self.after += &format!("w{row}={code};");
                self.write_varying(row, "out ");
                Ok(())
            }
            (_, Some(row)) if varyings[row].kind == kind => {
                self.before += &format!("{code}=w{row};");
                self.write_varying(row, "in ");
                Ok(())
            }
            (_, Some(row)) => {
                let other = types::code(varyings[row].kind);
                let message = format!("the vertex shader gives `{}` as `{other}`", name.text);
                self.fail(name.spot, &message, "give it one type in both")
            }
            (_, None) => match INPUTS.iter().find(|(words, _)| is_called(&name.text, words)) {
                Some((_, source)) if scalar == Scalar::Float && columns == 1 && kind.length == 0 => {
                    self.before += &format!("{code}={}({source});", types::code(kind));
                    Ok(())
                }
                _ => {
                    let message = format!("nothing gives the input `{} {}`", self.show(kind), name.text);
                    let help = "the engine gives the vectors `position`, `uv` and `color`, \
                        and a fragment shader also gets its vertex shader's outputs";
                    self.fail(name.spot, &message, help)
                }
            },
        }
    }

    fn write_varying(&mut self, row: usize, direction: &str) {
        let Varying { kind, is_flat, .. } = self.program.varyings[row];
        self.write(&[
            if is_flat { "flat " } else { "" },
            direction,
            &types::declare(kind, &format!("w{row}")),
            ";",
        ]);
    }

    pub fn output(&mut self, name: &Token, kind: Type, location: Option<u32>, code: &str) -> Result<()> {
        let Some((Scalar::Float, rows, 1)) = kind.element().shape() else {
            return self.fail(name.spot, "an output is a colour", "make it a `vec4`");
        };
        let first = location.unwrap_or(self.program.outputs.last().map_or(0, |last| last.location + 1));
        for number in 0..kind.length.max(1) {
            let location = first.saturating_add(number);
            if location >= OUTPUTS || self.program.outputs.iter().any(|known| known.location == location) {
                let help = format!("give each output its own location, below {OUTPUTS}");
                return self.fail(name.spot, &format!("location {location} is not free"), &help);
            }
            let index = if kind.length > 0 { format!("[{number}]") } else { String::new() };
            let code = format!("vec4({code}{index}{})", [",0,0,1", ",0,1", ",1", ""][usize::from(rows) - 1]);
            self.program.outputs.push(Output {
                name: format!("{}{index}", name.text).into(),
                location,
                code,
            });
        }
        Ok(())
    }
}
