//! Numbers as a language writes and counts them, without Rust's large float formatter.

use kineo_pack::language::{Argument, NumberSigns, PluralRule, Relation};
use std::fmt::{self, Write};

/// A number of any Rust type.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub is_negative: bool,
    pub whole: u64,
    /// From 0 up to 1.
    pub fraction: f64,
}

/// A number as it is shown. Plural rules look at this: English has "1 star" but "1.0 stars".
#[derive(Clone, Copy)]
pub(super) struct Shown {
    is_negative: bool,
    whole: u64,
    fraction: u64,
    digits: u32,
}

impl Number {
    pub fn equals(self, other: f64) -> bool {
        let size = self.whole as f64 + self.fraction;
        other == if self.is_negative { -size } else { size }
    }

    pub fn rounded(self, argument: &Argument) -> Shown {
        let [fewest, most] = argument.fraction_digits.map(|digits| u32::from(digits.min(9)));
        let unit = 10_u64.pow(most);
        let fraction = (self.fraction * unit as f64 + 0.5) as u64;
        let whole = self.whole.saturating_add(fraction / unit);
        let is_negative = self.is_negative && (whole, fraction) != (0, 0);
        Shown { is_negative, whole, fraction: fraction % unit, digits: most }.trimmed(fewest)
    }
}

impl Shown {
    /// Without the zeros that end its fraction, down to `fewest` digits.
    fn trimmed(mut self, fewest: u32) -> Shown {
        while self.digits > fewest && self.fraction.is_multiple_of(10) {
            (self.fraction, self.digits) = (self.fraction / 10, self.digits - 1);
        }
        self
    }

    pub fn category(self, rules: &[PluralRule]) -> &str {
        let holds =
            |rule: &&PluralRule| rule.any.iter().any(|all| all.iter().all(|relation| self.meets(relation)));
        rules.iter().find(holds).map_or("other", |rule| &rule.category)
    }

    /// The operands are those of Unicode Technical Standard 35, part 3.
    fn meets(self, relation: &Relation) -> bool {
        let operand = match relation.operand {
            b'n' if self.fraction != 0 => return !relation.is_in,
            b'n' | b'i' => self.whole,
            b'v' => self.digits.into(),
            b'w' => self.trimmed(0).digits.into(),
            b'f' => self.fraction,
            b't' => self.trimmed(0).fraction,
            // The exponent, which is never shown.
            _ => 0,
        };
        let operand = operand.checked_rem(relation.modulus.into()).unwrap_or(operand);
        let is_in = |&[first, last]: &[u32; 2]| (first.into()..=last.into()).contains(&operand);
        relation.ranges.iter().any(is_in) == relation.is_in
    }

    pub fn write(self, argument: &Argument, signs: NumberSigns, out: &mut fmt::Formatter) -> fmt::Result {
        let digit = |number: u64, place: u32| {
            char::from(b'0' + 10_u64.checked_pow(place).map_or(0, |unit| (number / unit % 10) as u8))
        };
        if self.is_negative {
            out.write_char('-')?;
        }
        let count = (self.whole.checked_ilog10().unwrap_or(0) + 1).max(argument.whole_digits.into());
        let is_grouped = argument.is_grouped && count >= signs.fewest_grouped.into();
        for place in (0..count).rev() {
            out.write_char(digit(self.whole, place))?;
            if is_grouped && place >= 3 && (place - 3).is_multiple_of(signs.group_size.into()) {
                out.write_char(signs.group)?;
            }
        }
        if self.digits > 0 {
            out.write_char(signs.decimal)?;
        }
        (0..self.digits).rev().try_for_each(|place| out.write_char(digit(self.fraction, place)))
    }
}
