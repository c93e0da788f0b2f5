//! The state of compiling one stage. A single pass checks its types and writes the portable code.

use super::builtins::Signature;
use super::interface::Program;
use super::lex::{Spot, Token};
use super::preprocess::Source;
use super::types::Type;
use crate::{Error, Result, limits};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A checked expression.
#[derive(Clone)]
pub(super) struct Expr {
    pub kind: Type,
    pub code: String,
    /// Its numbers, if it is constant.
    pub value: Option<Rc<[f64]>>,
    pub is_writable: bool,
    pub spot: Spot,
}

impl Expr {
    pub fn new(kind: Type, code: String, spot: Spot) -> Expr {
        Expr { kind, code, value: None, is_writable: false, spot }
    }

    /// The same, with this value.
    pub fn worth(self, value: Option<Vec<f64>>) -> Expr {
        Expr { value: value.map(Rc::from), ..self }
    }
}

#[derive(Clone)]
pub(super) enum Symbol {
    Variable(Expr),
    Struct(Type),
}

pub(super) struct Function {
    pub name: Token,
    pub signature: Signature,
    pub is_defined: bool,
    /// The functions that it calls, and where.
    pub calls: Vec<(usize, Spot)>,
}

/// Where in a function the compiler is.
#[derive(Default)]
pub(super) struct Body {
    pub function: Option<usize>,
    pub returns: bool,
    pub loops: usize,
    pub switches: usize,
}

pub(super) struct Stage<'a> {
    pub source: &'a Source,
    pub program: &'a mut Program,
    pub is_vertex: bool,
    /// The next token.
    pub at: usize,
    /// The first is the file's.
    pub scopes: Vec<BTreeMap<Rc<str>, Symbol>>,
    pub functions: Vec<Function>,
    /// The calls in the initial values of global variables.
    pub calls: Vec<(usize, Spot)>,
    pub body: Body,
    pub code: String,
    /// What runs before and after the shader's `main`.
    pub before: String,
    pub after: String,
    pub depth: usize,
    /// How many names were made.
    pub names: usize,
}

const KEYWORDS: &str = "attribute const uniform varying layout centroid flat smooth noperspective break \
    continue do for while switch case default if else in out inout true false invariant discard return \
    lowp mediump highp precision struct";

impl<'a> Stage<'a> {
    pub fn peek(&self) -> &'a Token {
        self.ahead(0)
    }

    pub fn ahead(&self, count: usize) -> &'a Token {
        &self.source.tokens[(self.at + count).min(self.source.tokens.len() - 1)]
    }

    pub fn next(&mut self) -> &'a Token {
        let token = self.peek();
        self.at += 1;
        token
    }

    #[inline(never)]
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        self.at += usize::from(found);
        found
    }

    #[inline(never)]
    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            return Ok(());
        }
        // A missing `;` belongs to the line that lacks it.
        let before = self.source.tokens.get(self.at.wrapping_sub(1)).filter(|_| text == ";");
        Err(self.unexpected(&format!("`{text}`"), before.unwrap_or(self.peek()).spot))
    }

    pub fn unexpected(&self, wanted: &str, spot: Spot) -> Error {
        let found = match &*self.peek().text {
            "" => "the end of the file".to_owned(),
            text => format!("`{text}`"),
        };
        self.source.error(spot, &format!("expected {wanted}, but found {found}"), "shaders are GLSL 3.30")
    }

    pub fn fail<T>(&self, spot: Spot, message: &str, help: &str) -> Result<T> {
        Err(self.source.error(spot, message, help))
    }

    pub fn show(&self, kind: Type) -> String {
        self.program.structs.show(kind)
    }

    /// Goes a level deeper. The caller takes one from `depth` afterwards.
    pub fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!("this nests deeper than the limit of {}", limits::NESTING);
            return self.fail(self.peek().spot, &message, "move a part of it into a function or a variable");
        }
        Ok(())
    }

    /// A name that the shader is about to declare.
    pub fn name(&mut self) -> Result<&'a Token> {
        let token = self.peek();
        if !token.is_word()
            || KEYWORDS.split(' ').any(|word| token.is(word))
            || Type::named(&token.text).is_some()
        {
            return Err(self.unexpected("a name", token.spot));
        }
        if token.text.starts_with("gl_") {
            return self.fail(token.spot, "names that start with `gl_` cannot be declared", "rename it");
        }
        Ok(self.next())
    }

    /// A name for the compiled code, which is no keyword of any dialect and hides nothing.
    pub fn fresh(&mut self, name: &str) -> String {
        self.names += 1;
        let letters: String = name.chars().filter(char::is_ascii_alphabetic).take(24).collect();
        format!("v{}{letters}", self.names)
    }

    pub fn find(&self, name: &str) -> Option<&Symbol> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name))
    }

    pub fn define(&mut self, name: &Token, symbol: Symbol) -> Result<()> {
        match self.scopes.last_mut().and_then(|scope| scope.insert(name.text.clone(), symbol)) {
            Some(_) => self.fail(name.spot, &format!("`{}` is declared twice", name.text), "rename one"),
            None => Ok(()),
        }
    }

    pub fn define_variable(&mut self, name: &Token, kind: Type, code: &str, is_writable: bool) -> Result<()> {
        self.define(
            name,
            Symbol::Variable(Expr { is_writable, ..Expr::new(kind, code.to_owned(), name.spot) }),
        )
    }

    /// Says that `name` is none of the things in scope, nor one of `others`.
    pub fn unknown(&self, what: &str, name: &Token, others: &[&str]) -> Error {
        let mut known = others.to_vec();
        for scope in &self.scopes {
            known.extend(scope.keys().map(|key| &**key));
        }
        let help = match crate::error::closest(&name.text, known.into_iter()) {
            Some(close) => format!("did you mean `{close}`?"),
            None => "declare it before this line".to_owned(),
        };
        self.source.error(name.spot, &format!("there is no {what} `{}`", name.text), &help)
    }

    /// Adds to the code.
    #[inline(never)]
    pub fn write(&mut self, parts: &[&str]) {
        parts.iter().for_each(|part| self.code += part);
    }
}
