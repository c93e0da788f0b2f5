//! Turns a Fluent pattern into parts. Terms and other messages are written out in place, so that a
//! game resolves nothing but its own arguments.

use super::source::Definitions;
use crate::{Error, Result, limits};
use fluent_syntax::ast::{self, CallArguments, Expression, Identifier, InlineExpression, PatternElement};
use fluent_syntax::unicode::unescape_unicode_to_string as unescape;
use kineo_pack::language::{Argument, LanguageData, Part, VariantKey};
use unicode_normalization::UnicodeNormalization;

/// The most bytes that one language's messages may grow to.
const MOST_BYTES: usize = 1 << 26;
/// What each step counts for against that, so that empty terms cannot multiply without end.
const STEP_BYTES: usize = 16;
const PLURALS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

pub(super) struct Compiler<'a> {
    definitions: &'a Definitions<'a>,
    language: &'a LanguageData,
    /// The keys being written out, outermost first.
    open: Vec<String>,
    depth: usize,
    bytes: usize,
}

/// Inside a term, its arguments. They are all that it can see.
type Scope<'a> = Option<&'a [(&'a str, String)]>;

enum Value {
    Parts(Vec<Part>),
    /// With whether `NUMBER` says that it is one.
    Argument(Argument, bool),
}

impl<'a> Compiler<'a> {
    pub fn new(definitions: &'a Definitions<'a>, language: &'a LanguageData) -> Compiler<'a> {
        Compiler { definitions, language, open: Vec::new(), depth: 0, bytes: 0 }
    }

    pub fn message(&mut self, key: &str) -> Result<Vec<Part>> {
        self.reference(key.to_owned(), None)
    }

    fn reference(&mut self, key: String, scope: Scope) -> Result<Vec<Part>> {
        let definitions = self.definitions;
        let Some(definition) = definitions.get(&key) else {
            let error = Error::new(format!("the language {} has no {key:?}", self.language.tag));
            return Err(error.suggest(&key, definitions.keys().map(String::as_str)));
        };
        if self.open.contains(&key) {
            let message = format!("a cycle of references: {} -> {key}", self.open.join(" -> "));
            return Err(Error::new(message).help("remove one of these references"));
        }
        self.open.push(key);
        let parts = self.pattern(&definition.pattern, scope);
        self.open.pop();
        parts.map_err(|error| if error.place().is_some() { error } else { error.at(definition.place()) })
    }

    fn pattern(&mut self, pattern: &ast::Pattern<&str>, scope: Scope) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for element in &pattern.elements {
            let value = match element {
                PatternElement::TextElement { value } => self.text(value)?,
                PatternElement::Placeable { expression } => self.expression(expression, scope)?,
            };
            match value {
                Value::Argument(argument, _) => parts.push(Part::Argument(argument)),
                Value::Parts(more) => more.into_iter().for_each(|part| match (parts.last_mut(), part) {
                    (Some(Part::Text(last)), Part::Text(text)) => last.push_str(&text),
                    (_, part) => parts.push(part),
                }),
            }
        }
        Ok(parts)
    }

    fn text(&mut self, text: &str) -> Result<Value> {
        self.spend(text.len())?;
        Ok(Value::Parts(vec![Part::Text(text.nfc().collect())]))
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes + STEP_BYTES;
        if self.bytes > MOST_BYTES {
            let message = format!("written out, the messages pass the limit of {} MiB", MOST_BYTES >> 20);
            return Err(Error::new(message).help("refer to long messages less often"));
        }
        Ok(())
    }

    fn expression(&mut self, expression: &Expression<&str>, scope: Scope) -> Result<Value> {
        self.spend(0)?;
        if self.depth >= limits::NESTING {
            let message = format!("references and choices lead more than {} deep", limits::NESTING);
            return Err(Error::new(message).help("shorten the chain"));
        }
        self.depth += 1;
        let value = match expression {
            Expression::Inline(inline) => self.inline(inline, scope),
            Expression::Select { selector, variants } => {
                self.choice(selector, variants, scope).map(Value::Parts)
            }
        };
        self.depth -= 1;
        value
    }

    fn inline(&mut self, expression: &InlineExpression<&str>, scope: Scope) -> Result<Value> {
        match expression {
            InlineExpression::StringLiteral { value } => self.text(&unescape(value)),
            InlineExpression::NumberLiteral { value } => self.text(value),
            InlineExpression::Placeable { expression } => self.expression(expression, scope),
            InlineExpression::FunctionReference { id, arguments } => self.function(id.name, arguments, scope),
            InlineExpression::MessageReference { id, attribute } => {
                self.reference(key("", id, attribute), scope).map(Value::Parts)
            }
            InlineExpression::TermReference { id, attribute, arguments } => {
                let named = arguments.iter().flat_map(|arguments| &arguments.named);
                let given = named.map(|named| Ok((named.name.name, literal(&named.value)?)));
                let given = given.collect::<Result<Vec<_>>>()?;
                self.reference(key("-", id, attribute), Some(&given)).map(Value::Parts)
            }
            InlineExpression::VariableReference { id } => match scope {
                None => Ok(Value::Argument(plain(id.name), false)),
                Some(given) => match given.iter().find(|(name, _)| *name == id.name) {
                    Some((_, value)) => self.text(value),
                    None => Err(Error::new(format!("this term is used without its ${}", id.name))
                        .help(format!("give it where the term is used: -term({}: \"…\")", id.name))),
                },
            },
        }
    }

    fn function(&mut self, name: &str, arguments: &CallArguments<&str>, scope: Scope) -> Result<Value> {
        let refuse = || {
            Error::new(format!("{name}(…) cannot be used here")).help("the one function is NUMBER($argument)")
        };
        let ("NUMBER", [value]) = (name, &arguments.positional[..]) else { return Err(refuse()) };
        let Value::Argument(mut argument, _) = self.inline(value, scope)? else { return Err(refuse()) };
        let (mut fewest, mut most) = (None, None);
        for option in &arguments.named {
            let (name, value) = (option.name.name, literal(&option.value)?);
            match (name, value.as_str(), value.parse::<u8>()) {
                ("minimumIntegerDigits", _, Ok(digits @ 1..=20)) => argument.whole_digits = digits,
                ("minimumFractionDigits", _, Ok(digits @ ..=9)) => fewest = Some(digits),
                ("maximumFractionDigits", _, Ok(digits @ ..=9)) => most = Some(digits),
                ("useGrouping", "true" | "false", _) => argument.is_grouped = value == "true",
                ("type", "cardinal" | "ordinal", _) => argument.is_ordinal = value == "ordinal",
                _ => {
                    return Err(Error::new(format!("NUMBER does not take {name}: {value:?}")).help(
                        "it takes minimumIntegerDigits up to 20, minimumFractionDigits and maximumFractionDigits \
                         up to 9, useGrouping: \"false\" and type: \"ordinal\"",
                    ));
                }
            }
        }
        let fewest = fewest.unwrap_or(0);
        argument.fraction_digits = [fewest, most.unwrap_or(argument.fraction_digits[1]).max(fewest)];
        Ok(Value::Argument(argument, true))
    }

    fn choice(
        &mut self,
        selector: &InlineExpression<&str>,
        variants: &[ast::Variant<&str>],
        scope: Scope,
    ) -> Result<Vec<Part>> {
        let default = variants.iter().position(|variant| variant.default).unwrap_or(0);
        // A term that lacks the attribute or was not given the argument takes the default.
        let is_absent = match selector {
            InlineExpression::VariableReference { id } => {
                scope.is_some_and(|given| given.iter().all(|(name, _)| *name != id.name))
            }
            InlineExpression::TermReference { id, attribute, .. } => {
                self.definitions.contains_key(&key("-", id, &None))
                    && !self.definitions.contains_key(&key("-", id, attribute))
            }
            _ => false,
        };
        let name = |variant: &ast::Variant<&str>| {
            let (ast::VariantKey::Identifier { name } | ast::VariantKey::NumberLiteral { value: name }) =
                variant.key;
            name.to_owned()
        };
        match if is_absent { Value::Parts(Vec::new()) } else { self.inline(selector, scope)? } {
            Value::Parts(known) => {
                let chosen = variants.iter().find(|variant| known == [Part::Text(name(variant))]);
                self.pattern(&chosen.unwrap_or(&variants[default]).value, scope)
            }
            Value::Argument(argument, is_number) => {
                let mut compiled = Vec::new();
                for variant in variants {
                    let key = match variant.key {
                        ast::VariantKey::NumberLiteral { value } => {
                            VariantKey::Number(value.parse().unwrap_or(0.0))
                        }
                        ast::VariantKey::Identifier { name } if is_number && !PLURALS.contains(&name) => {
                            return Err(Error::new(format!("no number is {name:?}")).suggest(name, PLURALS));
                        }
                        ast::VariantKey::Identifier { name } => VariantKey::Name(name.to_owned()),
                    };
                    compiled.push((key, self.pattern(&variant.value, scope)?));
                }
                Ok(vec![Part::Choice(argument, compiled, default as u32)])
            }
        }
    }
}

fn key(sign: &str, id: &Identifier<&str>, attribute: &Option<Identifier<&str>>) -> String {
    match attribute {
        Some(attribute) => format!("{sign}{}.{}", id.name, attribute.name),
        None => format!("{sign}{}", id.name),
    }
}

/// An argument with the defaults of JavaScript's `Intl.NumberFormat`, as Fluent has them.
fn plain(name: &str) -> Argument {
    Argument {
        name: name.to_owned(),
        whole_digits: 1,
        fraction_digits: [0, 3],
        is_grouped: true,
        is_ordinal: false,
    }
}

fn literal(expression: &InlineExpression<&str>) -> Result<String> {
    match expression {
        InlineExpression::StringLiteral { value } => Ok(unescape(value).into_owned()),
        InlineExpression::NumberLiteral { value } => Ok((*value).to_owned()),
        _ => Err(Error::new("an option must be a number or quoted text").help("write its value out")),
    }
}
