//! Constructors and calls.

use super::builtins::{self, Signature};
use super::fold;
use super::lex::Token;
use super::stage::{Expr, Stage};
use super::types::{self, Type};
use crate::{Error, Result};

impl Stage<'_> {
    fn arguments(&mut self) -> Result<Vec<Expr>> {
        self.expect("(")?;
        let mut arguments = Vec::new();
        if self.peek().is("void") || self.peek().is(")") {
            self.eat("void");
        } else {
            arguments.push(self.assignment()?);
            while self.eat(",") {
                arguments.push(self.assignment()?);
            }
        }
        self.expect(")")?;
        Ok(arguments)
    }

    pub fn construct(&mut self) -> Result<Expr> {
        let spot = self.peek().spot;
        let mut kind = self.kind()?;
        let mut arguments = self.arguments()?;
        if kind.length == Type::OPEN {
            kind.length = arguments.len().max(1) as u32;
            self.check_size(kind, spot)?;
        }
        let parts = match self.program.structs.of(kind) {
            _ if kind.length > 0 => vec![kind.element(); kind.length as usize],
            Some(found) => found.fields.iter().map(|field| field.1).collect(),
            None => Vec::new(),
        };
        let fits = match kind.shape() {
            Some(_) => fills(kind, &arguments),
            None => !parts.is_empty() && parts.len() == arguments.len(),
        };
        if !fits {
            let message = format!("cannot make `{}` from ({})", self.show(kind), self.list(&arguments));
            return self.fail(spot, &message, "give a value for each of its parts, and no more");
        }
        for (argument, part) in arguments.iter_mut().zip(parts) {
            *argument = self.convert(argument.clone(), part)?;
        }
        let value = values(&arguments).map(|values| arrange(kind, arguments[0].kind, values.concat()));
        Ok(Expr::new(kind, apply(&types::code(kind), &arguments), spot).worth(value))
    }

    pub fn call(&mut self, name: &Token) -> Result<Expr> {
        let mut arguments = self.arguments()?;
        let own = self.functions.iter().filter(|function| function.name.is(&name.text));
        let mut forms: Vec<Signature> = own.map(|function| function.signature.clone()).collect();
        forms.append(&mut builtins::signatures(&name.text));
        // Of equals the first wins, so the shader's own function replaces a built-in one.
        let costs = forms.iter().filter_map(|form| Some((cost(form, &arguments)?, form)));
        let Some((_, form)) = costs.min_by_key(|found| found.0) else {
            return Err(self.no_such_call(name, &forms, &arguments));
        };
        for (argument, &(kind, is_written)) in arguments.iter_mut().zip(&form.parameters) {
            if is_written {
                self.check_writable(argument)?;
            }
            *argument = self.convert(argument.clone(), kind)?;
        }
        let called = Expr::new(form.result, apply(&form.code, &arguments), name.spot);
        if called.code.len() > crate::limits::SHADER_TOKENS * 16 {
            return self.fail(name.spot, "this call grows too long", "move its arguments into variables");
        }
        if let Some(function) = form.function {
            let calls =
                self.body.function.map_or(&mut self.calls, |caller| &mut self.functions[caller].calls);
            calls.push((function, name.spot));
            return Ok(called);
        }
        if self.is_vertex && matches!(&*name.text, "dFdx" | "dFdy" | "fwidth") {
            return self.fail(name.spot, "a vertex has no derivatives", "use it in the fragment shader");
        }
        let size = self.program.structs.size(form.result) as usize;
        Ok(called.worth(values(&arguments).and_then(|values| fold::call(&name.text, &values, size))))
    }

    fn no_such_call(&self, name: &Token, forms: &[Signature], arguments: &[Expr]) -> Error {
        if forms.is_empty() {
            let mut known = builtins::names();
            known.extend(self.functions.iter().map(|function| &*function.name.text));
            return self.unknown("function", name, &known);
        }
        let mut help = "it takes".to_owned();
        for (number, form) in forms.iter().enumerate().take(8) {
            let kinds: Vec<String> = form.parameters.iter().map(|parameter| self.show(parameter.0)).collect();
            help += &format!("{} ({})", if number == 0 { "" } else { " or" }, kinds.join(", "));
        }
        self.source.error(
            name.spot,
            &format!("`{}` does not take ({})", name.text, self.list(arguments)),
            &help,
        )
    }

    fn list(&self, arguments: &[Expr]) -> String {
        arguments.iter().map(|argument| self.show(argument.kind)).collect::<Vec<_>>().join(", ")
    }
}

fn cost(form: &Signature, arguments: &[Expr]) -> Option<u32> {
    let mut total = (form.parameters.len() == arguments.len()).then_some(0)?;
    for (argument, &(kind, is_written)) in arguments.iter().zip(&form.parameters) {
        total += argument.kind.cost_as(kind).filter(|&cost| cost == 0 || !is_written)?;
    }
    Some(total)
}

fn values(arguments: &[Expr]) -> Option<Vec<&[f64]>> {
    arguments.iter().map(|argument| argument.value.as_deref()).collect()
}

/// The code that calls `function`, which is as in [`Signature::code`].
fn apply(function: &str, arguments: &[Expr]) -> String {
    let codes: Vec<&str> = arguments.iter().map(|argument| &*argument.code).collect();
    if !function.contains('$') {
        return format!("{function}({})", codes.join(","));
    }
    let mut code = function.to_owned();
    for (number, argument) in codes.iter().enumerate() {
        code = code.replace(&format!("${number}"), argument);
    }
    code
}

/// Whether `arguments` make a scalar, a vector or a matrix, with none left over.
fn fills(kind: Type, arguments: &[Expr]) -> bool {
    let Some((_, rows, columns)) = kind.shape() else { return false };
    let mut given = 0;
    for argument in arguments {
        match argument.kind.shape() {
            Some((_, _, 2..)) if columns > 1 => return arguments.len() == 1,
            Some((_, more_rows, more_columns)) if given < rows * columns => given += more_rows * more_columns,
            _ => return false,
        }
    }
    given == 1 || given >= rows * columns
}

/// The numbers of a constructed value, from those of its arguments.
fn arrange(kind: Type, first: Type, given: Vec<f64>) -> Vec<f64> {
    let (Some((scalar, rows, columns)), Some((_, old_rows, old_columns))) = (kind.shape(), first.shape())
    else {
        return given;
    };
    let number = |at: u8| {
        let (row, column) = (at % rows, at / rows);
        match given[..] {
            [only] if columns == 1 || row == column => only,
            [_] => 0.0,
            _ if columns == 1 || old_columns == 1 => given[usize::from(at)],
            _ if row < old_rows && column < old_columns => given[usize::from(column * old_rows + row)],
            _ => f64::from(row == column),
        }
    };
    (0..rows * columns).map(|at| fold::cast(scalar, number(at))).collect()
}
