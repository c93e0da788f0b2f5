//! Operators, with each conversion that desktop GLSL makes by itself written out.

use super::fold;
use super::lex::{self, Token};
use super::stage::{Expr, Stage, Symbol};
use super::types::{self, Scalar, Type};
use crate::Result;

impl Stage<'_> {
    pub fn expression(&mut self) -> Result<Expr> {
        let mut left = self.assignment()?;
        while self.eat(",") {
            let right = self.assignment()?;
            self.refuse_arrays(",", &left)?;
            self.refuse_arrays(",", &right)?;
            left = Expr::new(right.kind, left.code + "," + &right.code, left.spot);
        }
        Ok(left)
    }

    /// An expression with no comma.
    pub fn assignment(&mut self) -> Result<Expr> {
        self.descend()?;
        let mut left = self.operators(1)?;
        let operator = self.peek();
        if self.eat("?") {
            left = self.choice(left)?;
        } else if let Some(applied) = operator.text.strip_suffix('=') {
            self.at += 1;
            self.check_writable(&left)?;
            let mut right = self.assignment()?;
            if applied.is_empty() {
                right = self.convert(right, left.kind)?;
            } else {
                let (mut operand, applied) = (left.clone(), Token::new(applied, operator.spot));
                let result = self.balance(&mut operand, &applied, &mut right)?;
                if result != left.kind {
                    return Err(self.mismatch(&Expr { kind: result, ..right }, left.kind));
                }
            }
            left = Expr::new(left.kind, left.code + &operator.text + &right.code, left.spot);
        }
        self.depth -= 1;
        Ok(left)
    }

    /// The value of a constant `int` or `uint`.
    pub fn whole_number(&mut self) -> Result<f64> {
        let number = self.operators(1)?;
        match &number.value {
            Some(value) if number.kind.is_whole_number() => Ok(value[0]),
            _ => self.fail(number.spot, "expected a constant whole number", "use a literal or a `const int`"),
        }
    }

    pub fn convert(&self, mut expr: Expr, wanted: Type) -> Result<Expr> {
        if expr.kind.cost_as(wanted).is_none() {
            return Err(self.mismatch(&expr, wanted));
        }
        if let Some((scalar, ..)) = wanted.shape() {
            promote(&mut expr, scalar);
        }
        Ok(expr)
    }

    fn mismatch(&self, expr: &Expr, wanted: Type) -> crate::Error {
        let (found, wanted) = (self.show(expr.kind), self.show(wanted));
        let message = format!("expected `{wanted}`, but this is `{found}`");
        self.source.error(expr.spot, &message, &format!("if that is meant, convert it with `{wanted}(…)`"))
    }

    pub fn check_writable(&self, target: &Expr) -> Result<()> {
        if target.is_writable {
            return Ok(());
        }
        self.fail(target.spot, "this cannot be changed", "copy it into a variable, and change that")
    }

    fn refuse_arrays(&self, operator: &str, operand: &Expr) -> Result<()> {
        if operand.kind == Type::VOID || self.program.structs.has_array(operand.kind) {
            let message = format!("WebGL2 has no `{operator}` for `{}`", self.show(operand.kind));
            return self.fail(operand.spot, &message, "write it as statements");
        }
        Ok(())
    }

    fn choice(&mut self, condition: Expr) -> Result<Expr> {
        let condition = self.convert(condition, Type::BOOL)?;
        let yes = self.expression()?;
        self.expect(":")?;
        let no = self.assignment()?;
        self.refuse_arrays("?:", &yes)?;
        let kind = if yes.kind.cost_as(no.kind).is_some() { no.kind } else { yes.kind };
        let (yes, no) = (self.convert(yes, kind)?, self.convert(no, kind)?);
        let value = match (condition.value, yes.value, no.value) {
            (Some(condition), Some(yes), Some(no)) => Some(if condition[0] != 0.0 { yes } else { no }),
            _ => None,
        };
        let code = condition.code + "?" + &yes.code + ":" + &no.code;
        Ok(Expr { value, ..Expr::new(kind, code, condition.spot) })
    }

    fn operators(&mut self, weakest: u8) -> Result<Expr> {
        let mut left = self.unary()?;
        while lex::precedence(&self.peek().text) >= weakest {
            let operator = self.next();
            self.descend()?;
            let mut right = self.operators(lex::precedence(&operator.text) + 1)?;
            self.depth -= 1;
            let kind = self.balance(&mut left, operator, &mut right)?;
            let value = fold_binary(&left, &operator.text, &right);
            let code = left.code + &operator.text + gap(&right.code) + &right.code;
            left = Expr::new(kind, code, left.spot).worth(value);
        }
        Ok(left)
    }

    /// Converts the operands of a binary operator to suit each other, and gives the type of its result.
    fn balance(&self, left: &mut Expr, operator: &Token, right: &mut Expr) -> Result<Type> {
        let (written, text) = ((left.kind, right.kind), &*operator.text);
        if let (Some((a, ..)), Some((b, ..))) = (left.kind.shape(), right.kind.shape())
            && a.min(b) != Scalar::Bool
            && !matches!(text, "<<" | ">>")
        {
            promote(left, a.max(b));
            promote(right, a.max(b));
        }
        result_of(left.kind, text, right.kind).ok_or_else(|| {
            let message = format!("there is no `{} {text} {}`", self.show(written.0), self.show(written.1));
            let help = match text {
                "%" => "for floats, use `mod(x, y)`",
                "<" | ">" | "<=" | ">=" => "compare scalars, or use `lessThan` and its kin for vectors",
                _ => "convert one side to suit the other",
            };
            self.source.error(operator.spot, &message, help)
        })
    }

    fn unary(&mut self) -> Result<Expr> {
        if !matches!(&*self.peek().text, "+" | "-" | "!" | "~" | "++" | "--") {
            return self.postfix();
        }
        let operator = self.next();
        self.descend()?;
        let operand = self.unary()?;
        self.depth -= 1;
        let scalar = self.check_unary(operator, &operand)?;
        let value =
            operand.value.map(|all| all.iter().map(|&x| fold::unary(&operator.text, scalar, x)).collect());
        let code = [&operator.text, gap(&operand.code), &operand.code].concat();
        Ok(Expr::new(operand.kind, code, operator.spot).worth(value))
    }

    fn check_unary(&self, operator: &Token, operand: &Expr) -> Result<Scalar> {
        if operator.text.len() == 2 {
            self.check_writable(operand)?;
        }
        let scalar = operand.kind.shape().map(|shape| shape.0).filter(|scalar| match &*operator.text {
            "!" => operand.kind == Type::BOOL,
            "~" => matches!(scalar, Scalar::Int | Scalar::Uint),
            _ => *scalar != Scalar::Bool,
        });
        scalar.ok_or_else(|| {
            let message = format!("there is no `{}` for `{}`", operator.text, self.show(operand.kind));
            self.source.error(operator.spot, &message, "convert it to another type")
        })
    }

    fn postfix(&mut self) -> Result<Expr> {
        let mut expr = self.primary()?;
        loop {
            let token = self.peek();
            expr = if self.eat("[") {
                self.index(expr)?
            } else if self.eat(".") {
                self.member(expr)?
            } else if self.eat("++") || self.eat("--") {
                self.check_unary(token, &expr)?;
                Expr::new(expr.kind, expr.code + &token.text, expr.spot)
            } else {
                return Ok(expr);
            };
        }
    }

    fn index(&mut self, whole: Expr) -> Result<Expr> {
        let index = self.expression()?;
        self.expect("]")?;
        let Some((kind, count)) = parts(whole.kind) else {
            let message = format!("`{}` has no parts to index", self.show(whole.kind));
            return self.fail(whole.spot, &message, "only arrays, vectors and matrices have");
        };
        if !index.kind.is_whole_number() {
            return Err(self.mismatch(&index, Type::INT));
        }
        let at = index.value.as_ref().map(|value| value[0]);
        if at.is_some_and(|at| at < 0.0 || at >= count.into()) {
            return self.fail(index.spot, "this index is out of range", &format!("use 0 to {}", count - 1));
        }
        let size = self.program.structs.size(kind) as usize;
        let value = whole.value.zip(at).map(|(all, at)| all[at as usize * size..][..size].into());
        Ok(Expr { kind, code: whole.code + "[" + &index.code + "]", value, ..whole })
    }

    fn member(&mut self, whole: Expr) -> Result<Expr> {
        let name = self.next();
        if let Some((_, count)) = parts(whole.kind).filter(|_| name.is("length") && self.eat("(")) {
            self.expect(")")?;
            return Ok(Expr::new(Type::INT, count.to_string(), whole.spot).worth(Some(vec![count.into()])));
        }
        let structs = &self.program.structs;
        let fields = structs.of(whole.kind).filter(|_| whole.kind.length == 0).map_or(&[][..], |s| &s.fields);
        let mut start = 0;
        for (number, (field, kind)) in fields.iter().enumerate() {
            let size = structs.size(*kind) as usize;
            if name.is(field) {
                let value = whole.value.map(|all| all[start..][..size].into());
                return Ok(Expr { kind: *kind, code: format!("{}.f{number}", whole.code), value, ..whole });
            }
            start += size;
        }
        if let Some((scalar, rows, 1)) = whole.kind.shape()
            && let Some(picks) = swizzle(&name.text, rows)
        {
            let kind = Type::vector(scalar, picks.len() as u8);
            let is_distinct = (1..picks.len()).all(|at| !picks[..at].contains(&picks[at]));
            let value = whole.value.map(|all| picks.iter().map(|&pick| all[pick]).collect());
            let code = match (rows, picks.len()) {
                (1, 1) => whole.code,
                (1, _) => format!("{}({})", types::code(kind), whole.code),
                _ => whole.code + "." + &name.text,
            };
            let is_writable = whole.is_writable && is_distinct;
            return Ok(Expr { is_writable, ..Expr::new(kind, code, whole.spot).worth(value) });
        }
        let message = format!("`{}` has no part `{}`", self.show(whole.kind), name.text);
        self.fail(name.spot, &message, "check the name against the type")
    }

    fn primary(&mut self) -> Result<Expr> {
        let token = self.peek();
        if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            return Ok(Expr { code: format!("({})", inner.code), spot: token.spot, ..inner });
        }
        if self.type_named(token).is_some() {
            return self.construct();
        }
        if !token.is_word() && !token.is_number() {
            return Err(self.unexpected("a value", token.spot));
        }
        self.at += 1;
        if token.is_number() || token.is("true") || token.is("false") {
            let (scalar, number) = literal(&token.text).ok_or_else(|| {
                let message = format!("`{}` is not a 32-bit number", token.text);
                self.source.error(token.spot, &message, "write it like 12, 12u, 0xff or 1.5e3")
            })?;
            return Ok(Expr::new(Type::vector(scalar, 1), spell(scalar, number), token.spot)
                .worth(Some(vec![number])));
        }
        if self.peek().is("(") {
            return self.call(token);
        }
        match self.find(&token.text) {
            Some(Symbol::Variable(variable)) => Ok(Expr { spot: token.spot, ..variable.clone() }),
            _ => Err(self.unknown("variable", token, &[])),
        }
    }
}

/// Keeps `a - -b` from turning into `a--b`.
fn gap(code: &str) -> &'static str {
    if code.starts_with(['+', '-']) { " " } else { "" }
}

fn promote(expr: &mut Expr, scalar: Scalar) {
    let kind = expr.kind.with_scalar(scalar);
    if kind != expr.kind {
        let value = expr.value.take().map(|all| all.iter().map(|&x| fold::cast(scalar, x)).collect());
        *expr = Expr::new(kind, format!("{}({})", types::code(kind), expr.code), expr.spot).worth(value);
    }
}

/// What indexing a type gives, and how many of those it has.
fn parts(kind: Type) -> Option<(Type, u32)> {
    match kind.shape() {
        Some((_, 1, 1)) => None,
        Some((scalar, rows, 1)) => Some((Type::vector(scalar, 1), rows.into())),
        Some((scalar, rows, columns)) => Some((Type::vector(scalar, rows), columns.into())),
        None => (kind.length > 0).then_some((kind.element(), kind.length)),
    }
}

fn swizzle(letters: &str, rows: u8) -> Option<Vec<usize>> {
    let set =
        ["xyzw", "rgba", "stpq"].into_iter().find(|set| letters.starts_with(|first| set.contains(first)))?;
    letters.chars().map(|letter| set[..rows.into()].find(letter).filter(|_| letters.len() <= 4)).collect()
}

fn literal(text: &str) -> Option<(Scalar, f64)> {
    if matches!(text, "true" | "false") {
        return Some((Scalar::Bool, f64::from(text == "true")));
    }
    if let Some(digits) = text.strip_suffix(['u', 'U']) {
        return Some((Scalar::Uint, lex::integer(digits)?.into()));
    }
    if text.contains(['x', 'X']) || !text.contains(['.', 'e', 'E', 'f', 'F']) {
        return Some((Scalar::Int, lex::integer(text)?.cast_signed().into()));
    }
    let number: f32 = text.strip_suffix(['f', 'F']).unwrap_or(text).parse().ok()?;
    number.is_finite().then_some((Scalar::Float, number.into()))
}

/// A literal.
pub(super) fn spell(scalar: Scalar, number: f64) -> String {
    match scalar {
        Scalar::Bool => (number != 0.0).to_string(),
        Scalar::Int if number < 0.0 => format!("{:#x}", number as i32),
        Scalar::Int => number.to_string(),
        Scalar::Uint => format!("{number}u"),
        Scalar::Float => format!("{:?}", number as f32),
    }
}

fn result_of(left: Type, operator: &str, right: Type) -> Option<Type> {
    match operator {
        "==" | "!=" => return (left == right && left != Type::VOID).then_some(Type::BOOL),
        "&&" | "||" | "^^" => return (left == right && left == Type::BOOL).then_some(Type::BOOL),
        _ => {}
    }
    let ((scalar, rows, columns), (other, other_rows, other_columns)) = (left.shape()?, right.shape()?);
    if scalar.min(other) == Scalar::Bool {
        return None;
    }
    match operator {
        "<" | ">" | "<=" | ">=" => (left == right && rows == 1).then_some(Type::BOOL),
        "%" | "&" | "|" | "^" | "<<" | ">>" if scalar.max(other) == Scalar::Float => None,
        "<<" | ">>" => (other_rows == 1 || other_rows == rows).then_some(left),
        _ if other_rows == 1 => Some(left),
        _ if rows == 1 => Some(right),
        "*" if columns > 1 => (columns == other_rows).then_some(Type::new(scalar, rows, other_columns)),
        "*" if other_columns > 1 => (rows == other_rows).then_some(Type::vector(scalar, other_columns)),
        _ => (left == right).then_some(left),
    }
}

fn fold_binary(left: &Expr, operator: &str, right: &Expr) -> Option<Vec<f64>> {
    let (a, b) = (left.value.as_deref()?, right.value.as_deref()?);
    if matches!(operator, "==" | "!=") {
        return Some(vec![f64::from((a == b) == (operator == "=="))]);
    }
    let ((scalar, rows, columns), (_, other_rows, other_columns)) = (left.kind.shape()?, right.kind.shape()?);
    if operator == "*" && rows.min(other_rows) > 1 && columns.max(other_columns) > 1 {
        return Some(fold::product(a, b, other_rows.into()));
    }
    let each = |at: usize| fold::binary(operator, scalar, a[at % a.len()], b[at % b.len()]);
    Some((0..a.len().max(b.len())).map(each).collect())
}
