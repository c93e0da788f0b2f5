//! Carries out directives and macros, so that no driver's preprocessor has a say.

use super::fold;
use super::lex::{self, Spot, Token};
use super::types::Scalar;
use crate::importer::{Importer, Text};
use crate::{Error, Result, limits};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// One stage, with its includes read and its macros replaced.
#[derive(Default)]
pub(super) struct Source {
    pub files: Vec<Text>,
    /// The last has no text.
    pub tokens: Vec<Token>,
    /// The file that `#pragma vertex` names.
    pub vertex: Option<PathBuf>,
}

impl Source {
    pub fn read(cx: &mut Importer, file: &Path) -> Result<Source> {
        let mut reader = Reader { budget: limits::SHADER_TOKENS, ..Reader::default() };
        for (name, value) in [("__VERSION__", "330"), ("GL_core_profile", "1"), ("__FILE__", "0")] {
            let body = vec![Token::new(value, Spot::default())];
            reader.macros.insert(name.into(), Rc::new(Macro { parameters: None, body }));
        }
        reader.include(cx, file, 0)?;
        let mut source = reader.source;
        let end = source.files[0].content.trim_end().len() as u32;
        source.tokens.push(Token::new("", Spot { file: 0, offset: end }));
        Ok(source)
    }

    #[inline(never)]
    pub fn error(&self, spot: Spot, message: &str, help: &str) -> Error {
        Error::new(message).help(help).at(self.files[spot.file as usize].place(spot.offset as usize))
    }
}

struct Macro {
    parameters: Option<Vec<Token>>,
    body: Vec<Token>,
}

/// An `#if` that has not ended.
struct Condition {
    spot: Spot,
    is_on: bool,
    /// Whether no later branch can be taken.
    is_spent: bool,
}

#[derive(Default)]
struct Reader {
    source: Source,
    macros: BTreeMap<Rc<str>, Rc<Macro>>,
    /// The macros being replaced, which do not replace themselves.
    active: Vec<Rc<str>>,
    /// The files with `#pragma once`.
    once: Vec<PathBuf>,
    budget: usize,
}

impl Reader {
    fn spend(&mut self, tokens: usize, depth: usize, spot: Spot) -> Result<()> {
        self.budget = self.budget.saturating_sub(tokens);
        if self.budget == 0 {
            let message = format!("the shader grows past the limit of {} tokens", limits::SHADER_TOKENS);
            return Err(self.source.error(spot, &message, "look for a macro or an include that multiplies"));
        }
        if depth > limits::NESTING {
            let message = format!("this nests deeper than the limit of {}", limits::NESTING);
            return Err(self.source.error(spot, &message, "if a file includes itself, add `#pragma once`"));
        }
        Ok(())
    }

    fn include(&mut self, cx: &mut Importer, file: &Path, depth: usize) -> Result<()> {
        if self.once.iter().any(|once| once == file) {
            return Ok(());
        }
        let number = self.source.files.len() as u32;
        let text = Text::new(file, cx.bytes(file)?)?;
        let tokens = lex::tokens(&text, number, self.budget)?;
        // Comments count too, or a long one could be included without end.
        let cost = tokens.len().max(text.content.len() / 16);
        self.source.files.push(text);
        self.spend(cost, depth, Spot { file: number, offset: 0 })?;

        let mut conditions: Vec<Condition> = Vec::new();
        let mut code = Vec::new();
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            let is_on = conditions.last().is_none_or(|condition| condition.is_on);
            if !line[0].is("#") {
                code.extend_from_slice(if is_on { line } else { &[] });
                continue;
            }
            self.flush(&mut code)?;
            let [_, name, rest @ ..] = line else { continue };
            match &*name.text {
                "if" | "ifdef" | "ifndef" => {
                    let holds = is_on && self.holds(name, rest)?;
                    conditions.push(Condition { spot: name.spot, is_on: holds, is_spent: holds || !is_on });
                }
                "elif" | "else" | "endif" => {
                    let Some(Condition { spot, is_spent, .. }) = conditions.pop() else {
                        return Err(self.source.error(
                            name.spot,
                            "no `#if` is open here",
                            "remove this line",
                        ));
                    };
                    if !name.is("endif") {
                        let is_on = !is_spent && (name.is("else") || self.holds(name, rest)?);
                        conditions.push(Condition { spot, is_on, is_spent: is_spent || is_on });
                    }
                }
                "include" if is_on => {
                    let included = self.path(cx, name, rest)?;
                    let outcome = self.include(cx, &included, depth + 1);
                    outcome.map_err(|error| self.reached_from(error, name.spot))?;
                }
                _ if is_on => self.directive(cx, name, rest)?,
                _ => {}
            }
        }
        match conditions.pop() {
            Some(open) => Err(self.source.error(open.spot, "this condition never ends", "add `#endif`")),
            None => self.flush(&mut code),
        }
    }

    fn flush(&mut self, code: &mut Vec<Token>) -> Result<()> {
        let mut expanded = self.expand(std::mem::take(code), 0)?;
        self.source.tokens.append(&mut expanded);
        Ok(())
    }

    fn reached_from(&self, error: Error, spot: Spot) -> Error {
        error.at(self.source.files[spot.file as usize].place(spot.offset as usize))
    }

    fn path(&self, cx: &mut Importer, name: &Token, rest: &[Token]) -> Result<PathBuf> {
        let from = &self.source.files[name.spot.file as usize].file;
        let written = spell(rest);
        let path = written.strip_prefix(['"', '<']).and_then(|path| path.strip_suffix(['"', '>']));
        let path = path.ok_or_else(|| self.source.error(name.spot, "expected a path", "put it in quotes"))?;
        cx.resolve(from, path).map_err(|error| self.reached_from(error, name.spot))
    }

    fn directive(&mut self, cx: &mut Importer, name: &Token, rest: &[Token]) -> Result<()> {
        match (&*name.text, rest) {
            ("define", [defined, rest @ ..]) if defined.is_word() => {
                let mut definition = Macro { parameters: None, body: rest.to_vec() };
                if rest.first().is_some_and(|open| open.is("(") && !open.follows_space) {
                    let Some(close) = rest.iter().position(|token| token.is(")")) else {
                        return Err(self.source.error(defined.spot, "the parameters never end", "add `)`"));
                    };
                    let parameters = rest[..close].iter().filter(|token| token.is_word()).cloned().collect();
                    definition = Macro { parameters: Some(parameters), body: rest[close + 1..].to_vec() };
                }
                self.macros.insert(defined.text.clone(), Rc::new(definition));
            }
            ("undef", [defined]) => drop(self.macros.remove(&defined.text)),
            ("pragma", [word]) if word.is("once") => {
                self.once.push(self.source.files[name.spot.file as usize].file.clone());
            }
            ("pragma", [word, path @ ..]) if word.is("vertex") => {
                self.source.vertex = Some(self.path(cx, word, path)?);
            }
            // Using what an extension or a later version adds is an error where it happens.
            ("version" | "extension" | "pragma" | "line", _) => {}
            ("error", _) => return Err(self.source.error(name.spot, &spell(rest), "`#error` says so")),
            _ => {
                let message = format!("cannot read the directive `#{}`", name.text);
                return Err(self.source.error(name.spot, &message, "check its spelling and what follows it"));
            }
        }
        Ok(())
    }

    fn expand(&mut self, mut pending: Vec<Token>, depth: usize) -> Result<Vec<Token>> {
        let mut done = Vec::new();
        pending.reverse();
        while let Some(token) = self.next(&mut pending) {
            if token.is("__LINE__") {
                let place = self.source.files[token.spot.file as usize].place(token.spot.offset as usize);
                self.spend(token.spot.offset as usize / 1024, depth, token.spot)?;
                done.push(Token::new(&place.position.unwrap_or_default().0.to_string(), token.spot));
                continue;
            }
            let is_called = || pending.iter().rfind(|next| !next.is("")).is_some_and(|next| next.is("("));
            let found = self.macros.get(&token.text).filter(|found| {
                !self.active.contains(&token.text) && (found.parameters.is_none() || is_called())
            });
            let Some(found) = found.cloned() else {
                done.push(token);
                continue;
            };
            let parameters = found.parameters.as_deref().unwrap_or_default();
            let arguments = match found.parameters {
                Some(_) => self.arguments(&token, parameters.len(), &mut pending)?,
                None => Vec::new(),
            };
            let mut body: Vec<Token> = Vec::new();
            for (at, part) in found.body.iter().enumerate().filter(|(_, part)| !part.is("##")) {
                let pastes = |at: usize| found.body.get(at).is_some_and(|token| token.is("##"));
                let joins = pastes(at.wrapping_sub(1));
                let mut tokens = match parameters.iter().position(|parameter| parameter.is(&part.text)) {
                    Some(number) if joins || pastes(at + 1) => arguments[number].clone(),
                    Some(number) => {
                        self.spend(arguments[number].len(), depth, token.spot)?;
                        self.expand(arguments[number].clone(), depth + 1)?
                    }
                    None => vec![Token { spot: token.spot, ..part.clone() }],
                };
                if let (true, Some(left), Some(right)) = (joins, body.last(), tokens.first_mut()) {
                    right.text = format!("{}{}", left.text, right.text).into();
                    self.spend(right.text.len(), depth, token.spot)?;
                    body.pop();
                }
                self.spend(tokens.len(), depth, token.spot)?;
                body.append(&mut tokens);
            }
            self.spend(1, self.active.len(), token.spot)?;
            pending.push(Token::new("", token.spot));
            body.reverse();
            pending.append(&mut body);
            self.active.push(token.text);
        }
        Ok(done)
    }

    /// Passes over the marks where replacements end.
    fn next(&mut self, pending: &mut Vec<Token>) -> Option<Token> {
        while pending.pop_if(|token| token.is("")).is_some() {
            self.active.pop();
        }
        pending.pop()
    }

    fn arguments(&mut self, name: &Token, count: usize, pending: &mut Vec<Token>) -> Result<Vec<Vec<Token>>> {
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
        self.next(pending);
        while let Some(token) = self.next(pending) {
            if depth > 0 || !(token.is(",") || token.is(")")) {
                depth += i32::from(token.is("(")) - i32::from(token.is(")"));
                argument.push(token);
                continue;
            }
            if count > 0 || !argument.is_empty() {
                arguments.push(std::mem::take(&mut argument));
            }
            if token.is(")") && arguments.len() == count {
                return Ok(arguments);
            } else if token.is(")") {
                break;
            }
        }
        let message = format!("the arguments do not fit the macro `{}`", name.text);
        Err(self.source.error(name.spot, &message, &format!("give it {count}, and then `)`")))
    }

    fn holds(&mut self, name: &Token, mut rest: &[Token]) -> Result<bool> {
        if let ("ifdef" | "ifndef", [asked]) = (&*name.text, rest) {
            return Ok(self.macros.contains_key(&asked.text) == name.is("ifdef"));
        }
        let mut tokens = Vec::new();
        while let [token, after @ ..] = rest {
            rest = after;
            let asked = match after {
                [open, asked, _, after @ ..] if open.is("(") => Some((asked, after)),
                _ => after.split_first(),
            };
            tokens.push(match asked.filter(|_| token.is("defined")) {
                Some((asked, after)) => {
                    rest = after;
                    Token::new(if self.macros.contains_key(&asked.text) { "1" } else { "0" }, token.spot)
                }
                None => token.clone(),
            });
        }
        let tokens = self.expand(tokens, 0)?;
        let mut rest = &tokens[..];
        let value = evaluate(&mut rest, 1, 0).filter(|_| rest.is_empty());
        let help = "use whole numbers, macros, `defined` and operators";
        Ok(value.ok_or_else(|| self.source.error(name.spot, "cannot read this condition", help))? != 0.0)
    }
}

/// A condition, as far as its operators bind at least as tightly as `weakest`.
fn evaluate(rest: &mut &[Token], weakest: u8, depth: usize) -> Option<f64> {
    let first = rest.split_off_first().filter(|_| depth <= limits::NESTING)?;
    let mut value = match &*first.text {
        "(" => evaluate(rest, 1, depth + 1).filter(|_| rest.split_off_first().is_some_and(|t| t.is(")")))?,
        "-" | "+" | "!" | "~" => fold::unary(&first.text, Scalar::Int, evaluate(rest, u8::MAX, depth + 1)?),
        _ if first.is_word() => 0.0,
        text => lex::integer(text.trim_end_matches(['u', 'U']))?.into(),
    };
    while let Some(operator) = rest.first().filter(|next| lex::precedence(&next.text) >= weakest) {
        *rest = &rest[1..];
        let right = evaluate(rest, lex::precedence(&operator.text) + 1, depth + 1)?;
        value = fold::binary(&operator.text, Scalar::Int, value, right);
    }
    Some(value)
}

fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        text += if token.follows_space && !text.is_empty() { " " } else { "" };
        text += &token.text;
    }
    text
}
