//! The bodies of functions.

use super::expression::spell;
use super::fold;
use super::stage::Stage;
use super::types::Type;
use crate::Result;

impl Stage<'_> {
    /// The statements up to a `}`, after its `{`.
    pub fn block(&mut self) -> Result<()> {
        self.scopes.push(Default::default());
        self.write(&["{"]);
        while !self.peek().is("}") && !self.peek().is("") {
            self.statement()?;
        }
        self.write(&["}"]);
        self.scopes.pop();
        self.expect("}")
    }

    /// What an `if` or a loop runs. It always gets braces, as a declaration may become several.
    fn branch(&mut self) -> Result<()> {
        if self.eat("{") {
            return self.block();
        }
        self.scopes.push(Default::default());
        self.write(&["{"]);
        self.statement()?;
        self.write(&["}"]);
        self.scopes.pop();
        Ok(())
    }

    fn loop_body(&mut self) -> Result<()> {
        self.body.loops += 1;
        self.branch()?;
        self.body.loops -= 1;
        Ok(())
    }

    fn condition(&mut self, keyword: &str) -> Result<()> {
        self.expect("(")?;
        let condition = self.expression()?;
        let condition = self.convert(condition, Type::BOOL)?;
        self.write(&[keyword, "(", &condition.code, ")"]);
        self.expect(")")
    }

    fn statement(&mut self) -> Result<()> {
        self.descend()?;
        let first = self.next();
        match &*first.text {
            "{" => self.block()?,
            "if" => self.conditional()?,
            "for" => self.for_loop()?,
            "switch" => self.switch()?,
            "while" => {
                self.condition("while")?;
                self.loop_body()?;
            }
            "do" => {
                self.write(&["do"]);
                self.loop_body()?;
                self.expect("while")?;
                self.condition("while")?;
                self.end()?;
            }
            "return" => {
                let result =
                    self.body.function.map_or(Type::VOID, |row| self.functions[row].signature.result);
                self.write(&["return "]);
                if result != Type::VOID {
                    let value = self.expression()?;
                    let value = self.convert(value, result)?;
                    self.write(&[&value.code]);
                }
                self.body.returns = true;
                self.end()?;
            }
            word @ ("break" | "continue" | "discard") => {
                let (is_allowed, help) = match word {
                    "break" => (self.body.loops + self.body.switches > 0, "it belongs in a loop or a switch"),
                    "continue" => (self.body.loops > 0, "it belongs in a loop"),
                    _ => (!self.is_vertex, "it belongs in a fragment shader"),
                };
                if !is_allowed {
                    return self.fail(first.spot, &format!("`{word}` cannot be used here"), help);
                }
                self.write(&[word]);
                self.end()?;
            }
            _ => {
                self.at -= 1;
                self.simple_statement()?;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        self.write(&[";"]);
        self.expect(";")
    }

    fn simple_statement(&mut self) -> Result<()> {
        if self.starts_declaration() {
            return self.declaration();
        }
        if !self.peek().is(";") {
            let effect = self.expression()?;
            self.write(&[&effect.code]);
        }
        self.end()
    }

    fn conditional(&mut self) -> Result<()> {
        loop {
            self.condition("if")?;
            self.branch()?;
            if !self.eat("else") {
                return Ok(());
            }
            self.write(&["else "]);
            if !self.eat("if") {
                return self.branch();
            }
        }
    }

    fn for_loop(&mut self) -> Result<()> {
        self.expect("(")?;
        self.scopes.push(Default::default());
        let outer = std::mem::take(&mut self.code);
        self.simple_statement()?;
        let start = std::mem::replace(&mut self.code, outer);
        // Drivers unroll a loop only if its counter is declared in it, where one statement fits.
        let (ahead, inside) = if start.matches(';').count() == 1 { ("", &*start) } else { (&*start, ";") };
        self.write(&[ahead, "for(", inside]);
        if !self.peek().is(";") {
            let condition = self.expression()?;
            let condition = self.convert(condition, Type::BOOL)?;
            self.write(&[&condition.code]);
        }
        self.end()?;
        if !self.peek().is(")") {
            let step = self.expression()?;
            self.write(&[&step.code]);
        }
        self.expect(")")?;
        self.write(&[")"]);
        self.loop_body()?;
        self.scopes.pop();
        Ok(())
    }

    fn switch(&mut self) -> Result<()> {
        self.expect("(")?;
        let chosen = self.expression()?;
        let Some((scalar, ..)) = chosen.kind.shape().filter(|_| chosen.kind.is_whole_number()) else {
            return self.fail(chosen.spot, "a switch needs an `int` or a `uint`", "convert it with `int(…)`");
        };
        self.expect(")")?;
        self.expect("{")?;
        self.write(&["switch(", &chosen.code, "){"]);
        self.scopes.push(Default::default());
        self.body.switches += 1;
        let mut labels = std::collections::BTreeSet::new();
        while !self.eat("}") {
            let spot = self.peek().spot;
            let label = if self.eat("case") {
                format!("case {}:", spell(scalar, fold::cast(scalar, self.whole_number()?)))
            } else if self.eat("default") {
                "default:".to_owned()
            } else if labels.is_empty() {
                return Err(self.unexpected("`case`", spot));
            } else {
                self.statement()?;
                continue;
            };
            self.expect(":")?;
            self.write(&[&label]);
            if !labels.insert(label) {
                return self.fail(spot, "the switch already has this case", "remove one");
            }
        }
        // WebGL2 wants a statement after the last label.
        self.write(&[if labels.is_empty() { "default:" } else { "" }, "break;}"]);
        self.body.switches -= 1;
        self.scopes.pop();
        Ok(())
    }
}
