//! Types, variables, structs and functions.

use super::builtins::Signature;
use super::lex::{Spot, Token};
use super::stage::{Body, Expr, Function, Stage, Symbol};
use super::types::{self, Base, Struct, Type};
use crate::{Result, limits};
use std::rc::Rc;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Storage {
    #[default]
    Plain,
    Uniform,
    In,
    Out,
    InOut,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Qualifiers {
    pub storage: Storage,
    pub is_const: bool,
    pub is_flat: bool,
    pub location: Option<u32>,
}

/// Qualifiers that change nothing here. Everything has high precision, and there is no multisampling.
const IGNORED: [&str; 6] = ["highp", "mediump", "lowp", "smooth", "centroid", "invariant"];

impl<'a> Stage<'a> {
    pub fn type_named(&self, name: &Token) -> Option<Type> {
        match self.find(&name.text) {
            Some(Symbol::Struct(kind)) => Some(*kind),
            _ => Type::named(&name.text),
        }
    }

    pub fn starts_declaration(&self) -> bool {
        let (first, second) = (self.peek(), self.ahead(1));
        first.is("struct")
            || first.is_word() && second.is_word()
            || self.type_named(first).is_some() && !second.is("(")
    }

    fn qualifiers(&mut self, mut found: Qualifiers) -> Result<Qualifiers> {
        loop {
            let token = self.next();
            match &*token.text {
                "const" => found.is_const = true,
                "flat" => found.is_flat = true,
                "uniform" => found.storage = Storage::Uniform,
                "varying" if self.is_vertex => found.storage = Storage::Out,
                "in" | "attribute" | "varying" => found.storage = Storage::In,
                "out" => found.storage = Storage::Out,
                "inout" => found.storage = Storage::InOut,
                "layout" => self.layout(&mut found)?,
                "noperspective" => {
                    return self.fail(token.spot, "WebGL2 has no `noperspective`", "remove it");
                }
                word if IGNORED.contains(&word) => {}
                _ => {
                    self.at -= 1;
                    return Ok(found);
                }
            }
        }
    }

    fn layout(&mut self, found: &mut Qualifiers) -> Result<()> {
        self.expect("(")?;
        loop {
            let is_location = self.name()?.is("location");
            if self.eat("=") {
                let number = self.whole_number()? as u32;
                found.location = if is_location { Some(number) } else { found.location };
            }
            if !self.eat(",") {
                return self.expect(")");
            }
        }
    }

    /// A type, with any `[…]` after it.
    pub fn kind(&mut self) -> Result<Type> {
        let name = self.peek();
        if self.eat("struct") {
            let name = if self.peek().is("{") { None } else { Some(self.name()?) };
            let kind = self.structure(name.map_or("struct".into(), |name| name.text.clone()))?;
            if let Some(name) = name {
                self.define(name, Symbol::Struct(kind))?;
            }
            return self.brackets(kind);
        }
        match self.type_named(name) {
            Some(kind) => {
                self.at += 1;
                self.brackets(kind)
            }
            None if name.text.contains("sampler") => {
                self.fail(name.spot, &format!("a material has no `{}`", name.text), "use `sampler2D`")
            }
            None if name.is("double") => self.fail(name.spot, "WebGL2 has no `double`", "use `float`"),
            None if name.is_word() => Err(self.unknown("type", name, &["float", "vec2", "vec3", "vec4"])),
            None => Err(self.unexpected("a type", name.spot)),
        }
    }

    fn brackets(&mut self, mut kind: Type) -> Result<Type> {
        while self.eat("[") {
            let spot = self.peek().spot;
            if kind.length > 0 {
                return self.fail(spot, "GLSL 3.30 has no arrays of arrays", "use one longer array");
            }
            kind.length = Type::OPEN;
            if !self.peek().is("]") {
                kind.length = self.whole_number()? as u32;
                if kind.length == 0 {
                    return self.fail(spot, "an array cannot be empty", "give it a length of at least 1");
                }
                self.check_size(kind, spot)?;
            }
            self.expect("]")?;
        }
        Ok(kind)
    }

    /// Refuses a type that no variable can have.
    pub fn check_size(&self, kind: Type, spot: Spot) -> Result<()> {
        if kind.base == Base::Void {
            self.fail(spot, "only a function can be `void`", "give it another type")
        } else if kind.length == Type::OPEN {
            self.fail(spot, "this array has no length", "write one between the brackets")
        } else if self.program.structs.size(kind) > limits::SHADER_NUMBERS {
            let message = format!("this holds more than the limit of {} numbers", limits::SHADER_NUMBERS);
            self.fail(spot, &message, "put the data in an image")
        } else {
            Ok(())
        }
    }

    /// What is declared between braces.
    fn members(&mut self, outer: Qualifiers) -> Result<Vec<(&'a Token, Type, Qualifiers)>> {
        self.descend()?;
        self.expect("{")?;
        let mut members = Vec::new();
        self.scopes.push(Default::default());
        while members.is_empty() || !self.eat("}") {
            let qualifiers = self.qualifiers(outer)?;
            let base = self.kind()?;
            loop {
                let (name, kind) = (self.name()?, self.brackets(base)?);
                self.check_size(kind, name.spot)?;
                self.define_variable(name, kind, "", false)?;
                members.push((name, kind, qualifiers));
                if !self.eat(",") {
                    break;
                }
            }
            self.expect(";")?;
        }
        self.scopes.pop();
        self.depth -= 1;
        Ok(members)
    }

    fn structure(&mut self, name: Rc<str>) -> Result<Type> {
        let members = self.members(Qualifiers::default())?;
        self.add_struct(name, &members)
    }

    fn add_struct(&mut self, name: Rc<str>, members: &[(&Token, Type, Qualifiers)]) -> Result<Type> {
        let structs = &mut self.program.structs;
        let mut new = Struct { name, fields: Vec::new(), size: 0, depth: 1, has_array: false };
        for &(field, kind, _) in members {
            new.fields.push((field.text.clone(), kind));
            new.size = new.size.saturating_add(structs.size(kind));
            new.depth = new.depth.max(structs.of(kind).map_or(0, |inner| inner.depth) + 1);
            new.has_array |= structs.has_array(kind);
        }
        if new.depth > 4 {
            return self.fail(members[0].0.spot, "WebGL2 nests structs at most four deep", "flatten them");
        }
        // The same struct in both stages must be one type, for the uniforms that they share.
        let row = structs.0.iter().position(|known| *known == new).unwrap_or(structs.0.len());
        if row == structs.0.len() {
            structs.0.push(new);
        }
        let kind = Type { base: Base::Struct(row as u32), length: 0 };
        self.check_size(kind, members[0].0.spot).map(|()| kind)
    }

    /// Any declaration, in a function or outside one.
    pub fn declaration(&mut self) -> Result<()> {
        let first = self.peek();
        if first.is("precision") || first.is("invariant") && self.ahead(2).is(";") {
            self.at += if first.is("precision") { 3 } else { 2 };
            return self.expect(";");
        }
        let qualifiers = self.qualifiers(Qualifiers::default())?;
        let is_global = self.body.function.is_none();
        if qualifiers.storage != Storage::Plain {
            if !is_global || qualifiers.storage == Storage::InOut {
                return self.fail(first.spot, "this qualifier cannot be used here", "remove it");
            }
            if self.ahead(1).is("{") && !self.peek().is("struct") {
                return self.interface_block(qualifiers);
            }
        }
        if self.eat(";") {
            return Ok(());
        }
        let base = self.kind()?;
        if is_global && self.ahead(1).is("(") {
            return self.function(base);
        }
        while !self.peek().is(";") {
            self.variable(base, qualifiers)?;
            if !self.eat(",") {
                break;
            }
        }
        self.expect(";")
    }

    fn variable(&mut self, base: Type, qualifiers: Qualifiers) -> Result<()> {
        let (name, mut kind) = (self.name()?, self.brackets(base)?);
        let mut initial = None;
        if self.eat("=") {
            let value = self.assignment()?;
            if kind.length == Type::OPEN && value.kind.length > 0 {
                kind.length = value.kind.length;
            }
            initial = Some(self.convert(value, kind)?);
        }
        self.check_size(kind, name.spot)?;
        if qualifiers.storage != Storage::Plain {
            return self.interface(name, kind, qualifiers, initial);
        }
        let code = self.fresh(&name.text);
        let (declared, mut value) = (types::declare(kind, &code), None);
        match initial {
            Some(initial) if qualifiers.is_const && initial.value.is_some() => {
                self.write(&["const ", &declared, "=", &initial.code, ";"]);
                value = initial.value;
            }
            // WebGL2 starts a global variable only from a constant.
            Some(initial) if self.body.function.is_none() && initial.value.is_none() => {
                self.write(&[&declared, ";"]);
                self.before += &format!("{code}={};", initial.code);
            }
            Some(initial) => self.write(&[&declared, "=", &initial.code, ";"]),
            None if qualifiers.is_const => {
                return self.fail(name.spot, "this constant has no value", "give it one with `=`");
            }
            None => self.write_zeroed(kind, &code),
        }
        let variable = Expr { kind, code, value, is_writable: !qualifiers.is_const, spot: name.spot };
        self.define(name, Symbol::Variable(variable))
    }

    /// Declares a variable that starts as zero, as it does on WebGL2 but not on every desktop.
    pub fn write_zeroed(&mut self, kind: Type, code: &str) {
        let zero = kind.shape().map_or(String::new(), |_| format!("={}(0)", types::code(kind)));
        self.write(&[&types::declare(kind, code), &zero, ";"]);
    }

    /// `in Name { … } instance;` and its like, which WebGL2 has only for uniforms.
    fn interface_block(&mut self, qualifiers: Qualifiers) -> Result<()> {
        let block = self.name()?;
        let members = self.members(qualifiers)?;
        if self.eat(";") {
            return members.iter().try_for_each(|&(name, kind, own)| self.interface(name, kind, own, None));
        }
        let (name, kind) = (self.name()?, self.add_struct(block.text.clone(), &members)?);
        if qualifiers.storage == Storage::Uniform {
            let kind = self.brackets(kind)?;
            self.check_size(kind, name.spot)?;
            self.interface(name, kind, qualifiers, None)?;
        } else {
            let code = self.fresh(&name.text);
            self.write_zeroed(kind, &code);
            self.define_variable(name, kind, &code, qualifiers.storage == Storage::Out)?;
            for (number, &(member, kind, own)) in members.iter().enumerate() {
                let link = format!("{}.{}", block.text, member.text);
                self.connect(member, &link, kind, own, &format!("{code}.f{number}"))?;
            }
        }
        self.expect(";")
    }

    fn function(&mut self, result: Type) -> Result<()> {
        let name = self.name()?;
        if result != Type::VOID {
            self.check_size(result, name.spot)?;
        }
        self.expect("(")?;
        self.scopes.push(Default::default());
        let (mut parameters, mut list) = (Vec::new(), Vec::new());
        self.eat("void");
        while !self.eat(")") {
            if !parameters.is_empty() {
                self.expect(",")?;
            }
            let (qualifiers, mut kind) = (self.qualifiers(Qualifiers::default())?, self.kind()?);
            let code = self.fresh(&self.peek().text);
            if self.peek().is_word() {
                let parameter = self.name()?;
                kind = self.brackets(kind)?;
                self.define_variable(parameter, kind, &code, !qualifiers.is_const)?;
            }
            self.check_size(kind, name.spot)?;
            // An `out` that the function leaves alone is then kept, not undefined.
            let is_written = matches!(qualifiers.storage, Storage::Out | Storage::InOut);
            list.push([if is_written { "inout " } else { "" }, &types::declare(kind, &code)].concat());
            parameters.push((kind, is_written));
        }
        let row = self.function_row(name, result, parameters)?;
        let code = self.functions[row].signature.code.clone();
        self.write(&[&types::code(result), " ", &code, "(", &list.join(","), ")"]);
        if self.eat(";") {
            self.write(&[";"]);
        } else {
            self.expect("{")?;
            if std::mem::replace(&mut self.functions[row].is_defined, true) {
                return self.fail(name.spot, &format!("`{}` is defined twice", name.text), "remove one");
            }
            self.body = Body { function: Some(row), ..Body::default() };
            self.block()?;
            if !std::mem::take(&mut self.body).returns && result != Type::VOID {
                return self.fail(name.spot, &format!("`{}` returns nothing", name.text), "add a `return`");
            }
        }
        self.write(&["\n"]);
        self.scopes.pop();
        Ok(())
    }

    fn function_row(&mut self, name: &Token, result: Type, parameters: Vec<(Type, bool)>) -> Result<usize> {
        let kinds = |parameters: &[(Type, bool)]| parameters.iter().map(|one| one.0).collect::<Vec<_>>();
        for (row, known) in self.functions.iter().enumerate().filter(|(_, known)| known.name.is(&name.text)) {
            if known.signature.result == result && known.signature.parameters == parameters {
                return Ok(row);
            } else if kinds(&known.signature.parameters) == kinds(&parameters) {
                let message = format!("`{}` was declared in another way", name.text);
                return self.fail(name.spot, &message, "give both the same result and qualifiers");
            }
        }
        let row = self.functions.len();
        let signature = Signature { result, parameters, code: self.fresh(&name.text), function: Some(row) };
        self.functions.push(Function { name: name.clone(), signature, is_defined: false, calls: Vec::new() });
        Ok(row)
    }
}
