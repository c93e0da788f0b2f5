//! Compiles the stages, and joins them into what ships.

use super::UniformAsset;
use super::builtins::PROJECT;
use super::interface::{OUTPUTS, Program};
use super::lex::{Spot, Token};
use super::preprocess::Source;
use super::stage::{Body, Stage};
use super::types::{self, Base, Scalar, Type};
use crate::{Error, Result};
use kineo_pack::shader::{MAX_SAMPLERS, Purpose, ShaderData, Slot};

/// A shader, and the handle of each name that can follow its `#`.
pub(super) struct Compiled {
    pub data: ShaderData,
    pub handles: Vec<(String, UniformAsset)>,
}

pub(super) fn compile(name: String, vertex: Option<&Source>, fragment: &Source) -> Result<Compiled> {
    // The first word of the block says which output to draw.
    let mut program = Program { end: 1, ..Program::default() };
    let vertex = vertex.map(|source| compile_stage(source, &mut program, true)).transpose()?;
    let fragment = compile_stage(fragment, &mut program, false)?;
    let defaults = vec![0; program.end.next_multiple_of(4)];
    let (structs, uniforms) = (structs(&program), uniforms(&program));
    let data = ShaderData { name, structs, uniforms, vertex, fragment, defaults, slots: Vec::new() };
    let mut compiled = Compiled { data, handles: Vec::new() };
    for uniform in &program.uniforms {
        let first = compiled.data.slots.len();
        let initial = uniform.initial.as_deref().unwrap_or_default();
        compiled.add_uniform(&program, &uniform.name, uniform.kind, &uniform.words, initial);
        if uniform.purpose() != Purpose::Value {
            compiled.data.slots[first].purpose = uniform.purpose();
        }
    }
    for (number, output) in program.outputs.iter().enumerate() {
        compiled.add_slot(&output.name, Type::VOID, &[0], Purpose::Output(number as u8));
    }
    let samplers = compiled.data.slots.iter().filter(|slot| slot.purpose == Purpose::Samplers);
    if samplers.map(|slot| slot.words.len()).sum::<usize>() > MAX_SAMPLERS {
        let error = Error::new(format!("the shader has more than the limit of {MAX_SAMPLERS} samplers"));
        return Err(error.help("join some of the images into one"));
    }
    Ok(compiled)
}

impl Compiled {
    /// Gives a slot to a uniform or, if it holds structs, to each of their fields.
    fn add_uniform(&mut self, program: &Program, name: &str, kind: Type, words: &[usize], initial: &[f64]) {
        let Some(found) = program.structs.of(kind) else {
            for (&word, &number) in words.iter().zip(initial) {
                let is_float = matches!(kind.base, Base::Numbers(Scalar::Float, ..));
                self.data.defaults[word] =
                    if is_float { (number as f32).to_bits() } else { number as i64 as u32 };
            }
            let purpose = if kind.base == Base::Sampler { Purpose::Samplers } else { Purpose::Value };
            return self.add_slot(name, kind, words, purpose);
        };
        let mut start = 0;
        for number in 0..kind.length.max(1) {
            let index = if kind.length > 0 { format!("[{number}]") } else { String::new() };
            for (field, kind) in &found.fields {
                let part = start..start + program.structs.size(*kind) as usize;
                start = part.end;
                let initial = initial.get(part.clone()).unwrap_or_default();
                self.add_uniform(program, &format!("{name}{index}.{field}"), *kind, &words[part], initial);
            }
        }
    }

    fn add_slot(&mut self, name: &str, kind: Type, words: &[usize], purpose: Purpose) {
        let handle = UniformAsset::new(name, kind);
        let words = words.iter().map(|&word| word as u16).collect();
        self.data.slots.push(Slot { key: handle.key, words, purpose });
        self.handles.push((name.to_owned(), handle));
    }
}

fn structs(program: &Program) -> String {
    let mut code = String::new();
    for (row, found) in program.structs.0.iter().enumerate() {
        code += &format!("struct S{row}{{");
        for (number, field) in found.fields.iter().enumerate() {
            code += &(types::declare(field.1, &format!("f{number}")) + ";");
        }
        code += "};";
    }
    code
}

fn uniforms(program: &Program) -> String {
    let mut code = "int kOutput;".to_owned();
    for (row, uniform) in program.uniforms.iter().enumerate() {
        code += &(types::declare(uniform.kind, &format!("u{row}")) + ";");
    }
    code
}

fn compile_stage(source: &Source, program: &mut Program, is_vertex: bool) -> Result<String> {
    let mut stage = Stage {
        source,
        program,
        is_vertex,
        at: 0,
        scopes: vec![Default::default()],
        functions: Vec::new(),
        calls: Vec::new(),
        body: Body::default(),
        code: String::new(),
        before: String::new(),
        after: String::new(),
        depth: 0,
        names: 0,
    };
    stage.define_built_ins()?;
    while !stage.peek().is("") {
        stage.declaration()?;
    }
    stage.finish()
}

impl Stage<'_> {
    fn mentions(&self, word: &str) -> Option<Token> {
        self.source.tokens.iter().find(|token| token.is(word)).cloned()
    }

    fn define_built_ins(&mut self) -> Result<()> {
        let token = |name| Token::new(name, Spot::default());
        if self.is_vertex {
            self.define_variable(&token("gl_Position"), Type::VEC4, "gl_Position", true)?;
            return self.define_variable(&token("gl_PointSize"), Type::FLOAT, "gl_PointSize", true);
        }
        self.define_variable(&token("gl_FragCoord"), Type::VEC4, "kFragCoord", false)?;
        self.define_variable(&token("gl_FrontFacing"), Type::BOOL, "gl_FrontFacing", false)?;
        for (name, length) in [("gl_FragColor", 0), ("gl_FragData", OUTPUTS)] {
            if let Some(name) = self.mentions(name) {
                let (kind, code) = (Type { length, ..Type::VEC4 }, self.fresh(&name.text));
                self.write_zeroed(kind, &code);
                self.define_variable(&name, kind, &code, true)?;
                self.output(&name, kind, Some(0), &code)?;
            }
        }
        Ok(())
    }

    /// Checks the calls, and adds the function that the engine calls in place of `main`.
    fn finish(mut self) -> Result<String> {
        let is_main = |name: &Token, result, count| name.is("main") && result == Type::VOID && count == 0;
        let main = self.functions.iter().position(|function| {
            is_main(&function.name, function.signature.result, function.signature.parameters.len())
        });
        let Some(main) = main else {
            return self.fail(self.peek().spot, "the shader has no `main`", "add `void main() { … }`");
        };
        let spot = self.functions[main].name.spot;
        self.calls.push((main, spot));
        let mut visits = vec![Visit::Never; self.functions.len()];
        self.check_calls(&self.calls, &mut visits, 0)?;
        for function in &self.functions {
            self.check_calls(&function.calls, &mut visits, 0)?;
        }

        let run = format!("{}{}();{}", self.before, self.functions[main].signature.code, self.after);
        if self.is_vertex {
            if self.mentions("gl_Position").is_none() {
                let help = "add `gl_Position = mvp * vec4(position, 1.0);`";
                return self.fail(spot, "the vertex shader never sets `gl_Position`", help);
            }
            self.write(&["void kVertex(){", &run, "}\n"]);
        } else {
            self.program.outputs.sort_by_key(|output| output.location);
            let Some((first, others)) = self.program.outputs.split_first() else {
                return self.fail(spot, "the fragment shader has no output", "add `out vec4 color;`");
            };
            let mut choice = String::new();
            for (number, output) in (1..).zip(others) {
                choice += &format!("kOutput=={number}?{}:", output.code);
            }
            choice += &first.code;
            self.write(&["vec4 kFragment(){", &run, "return ", &choice, ";}\n"]);
        }
        Ok([if self.code.contains("kProject(") { PROJECT } else { "" }, &self.code].concat())
    }

    fn check_calls(&self, calls: &[(usize, Spot)], visits: &mut [Visit], depth: usize) -> Result<()> {
        for &(row, spot) in calls {
            let function = &self.functions[row];
            let (problem, help) = match visits[row] {
                Visit::Done => continue,
                Visit::Open => ("calls itself, which no GPU allows", "use a loop"),
                _ if !function.is_defined => ("is declared but never defined", "give it a body"),
                _ if depth > crate::limits::NESTING => {
                    ("is called too many levels deep", "flatten the calls")
                }
                Visit::Never => {
                    visits[row] = Visit::Open;
                    self.check_calls(&function.calls, visits, depth + 1)?;
                    visits[row] = Visit::Done;
                    continue;
                }
            };
            return self.fail(spot, &format!("`{}` {problem}", function.name.text), help);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Visit {
    Never,
    Open,
    Done,
}
