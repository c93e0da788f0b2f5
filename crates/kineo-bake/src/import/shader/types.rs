//! GLSL's types, and how they lie in a `std140` block.

use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// In the order in which they convert without being asked, except that `Bool` never does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Scalar {
    Bool,
    Int,
    Uint,
    Float,
}

const SCALARS: [(Scalar, &str, &str); 4] = [
    (Scalar::Bool, "bool", "bvec"),
    (Scalar::Int, "int", "ivec"),
    (Scalar::Uint, "uint", "uvec"),
    (Scalar::Float, "float", "vec"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Base {
    Void,
    Sampler,
    /// A scalar, its rows and its columns.
    Numbers(Scalar, u8, u8),
    /// A row of [`Structs`].
    Struct(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Type {
    pub base: Base,
    /// 0 if it is no array.
    pub length: u32,
}

impl Type {
    pub const VOID: Type = Type { base: Base::Void, length: 0 };
    pub const SAMPLER: Type = Type { base: Base::Sampler, length: 0 };
    pub const BOOL: Type = Type::vector(Scalar::Bool, 1);
    pub const INT: Type = Type::vector(Scalar::Int, 1);
    pub const FLOAT: Type = Type::vector(Scalar::Float, 1);
    pub const VEC4: Type = Type::vector(Scalar::Float, 4);
    /// The length of an array that is declared with `[]`.
    pub const OPEN: u32 = u32::MAX;

    pub const fn new(scalar: Scalar, rows: u8, columns: u8) -> Type {
        Type { base: Base::Numbers(scalar, rows, columns), length: 0 }
    }

    pub const fn vector(scalar: Scalar, rows: u8) -> Type {
        Type::new(scalar, rows, 1)
    }

    pub fn named(name: &str) -> Option<Type> {
        let size = |digit: u8| matches!(digit, b'2'..=b'4').then(|| digit - b'0');
        match *name.as_bytes() {
            [b'm', b'a', b't', side] => return Some(Type::new(Scalar::Float, size(side)?, size(side)?)),
            [b'm', b'a', b't', columns, b'x', rows] => {
                return Some(Type::new(Scalar::Float, size(rows)?, size(columns)?));
            }
            _ if name == "void" => return Some(Type::VOID),
            _ if name == "sampler2D" => return Some(Type::SAMPLER),
            _ => {}
        }
        SCALARS.iter().find_map(|&(scalar, single, vector)| {
            match name.strip_prefix(vector).map(str::as_bytes) {
                Some(&[rows]) => Some(Type::vector(scalar, size(rows)?)),
                _ => (name == single).then_some(Type::vector(scalar, 1)),
            }
        })
    }

    /// The scalar, rows and columns of a scalar, a vector or a matrix.
    pub fn shape(self) -> Option<(Scalar, u8, u8)> {
        match self.base {
            Base::Numbers(scalar, rows, columns) if self.length == 0 => Some((scalar, rows, columns)),
            _ => None,
        }
    }

    pub fn is_whole_number(self) -> bool {
        matches!(self.shape(), Some((Scalar::Int | Scalar::Uint, 1, 1)))
    }

    pub fn element(self) -> Type {
        Type { length: 0, ..self }
    }

    pub fn with_scalar(self, scalar: Scalar) -> Type {
        self.shape().map_or(self, |(_, rows, columns)| Type::new(scalar, rows, columns))
    }

    /// How far-fetched it is to give this type where `wanted` is needed.
    pub fn cost_as(self, wanted: Type) -> Option<u32> {
        if self == wanted {
            return Some(0);
        }
        let (from, to) = (self.shape()?.0, wanted.shape()?.0);
        let converts = from != Scalar::Bool && from < to && self.with_scalar(to) == wanted;
        converts.then_some(if to == Scalar::Float { 2 } else { 3 })
    }
}

#[derive(PartialEq)]
pub(super) struct Struct {
    pub name: Rc<str>,
    pub fields: Vec<(Rc<str>, Type)>,
    /// The numbers in it.
    pub size: u32,
    pub depth: usize,
    pub has_array: bool,
}

/// The structs of both stages. The compiled code calls them `S0`, `S1`, and their fields `f0`, `f1`.
#[derive(Default)]
pub(super) struct Structs(pub Vec<Struct>);

impl Structs {
    pub fn of(&self, kind: Type) -> Option<&Struct> {
        if let Base::Struct(row) = kind.base { Some(&self.0[row as usize]) } else { None }
    }

    /// How many numbers a type holds.
    pub fn size(&self, kind: Type) -> u32 {
        let each = match kind.base {
            Base::Numbers(_, rows, columns) => u32::from(rows * columns),
            _ => self.of(kind).map_or(1, |found| found.size),
        };
        each.saturating_mul(kind.length.max(1))
    }

    pub fn has_array(&self, kind: Type) -> bool {
        kind.length > 0 || self.of(kind).is_some_and(|found| found.has_array)
    }

    /// As the user writes it.
    pub fn show(&self, kind: Type) -> String {
        match self.of(kind) {
            Some(found) => with_length(&found.name, kind),
            None if kind.base == Base::Sampler => with_length("sampler2D", kind),
            None => code(kind),
        }
    }

    /// Lists the word of each number of a `kind` that is put at `end` or after, and moves `end` past it.
    pub fn lay_out(&self, kind: Type, end: &mut usize, words: &mut Vec<usize>) {
        let (rows, columns) = kind.shape().map_or((1, 1), |(_, rows, columns)| (usize::from(rows), columns));
        if kind.length == 0 && columns == 1 && self.of(kind).is_none() {
            *end = end.next_multiple_of(rows.next_power_of_two()) + rows;
            words.extend(*end - rows..*end);
            return;
        }
        *end = end.next_multiple_of(4);
        if let Some(found) = self.of(kind).filter(|_| kind.length == 0) {
            found.fields.iter().for_each(|field| self.lay_out(field.1, end, words));
            *end = end.next_multiple_of(4);
            return;
        }
        let column = (Type::vector(Scalar::Float, rows as u8), columns.into());
        let (part, count) = if kind.length > 0 { (kind.element(), kind.length) } else { column };
        for _ in 0..count {
            self.lay_out(part, end, words);
            *end = end.next_multiple_of(4);
        }
    }
}

/// As the compiled code writes it.
pub(super) fn code(kind: Type) -> String {
    let name = match kind.base {
        Base::Void => "void".to_owned(),
        Base::Sampler => "int".to_owned(),
        Base::Struct(row) => format!("S{row}"),
        Base::Numbers(scalar, 1, 1) => SCALARS[scalar as usize].1.to_owned(),
        Base::Numbers(scalar, rows, 1) => format!("{}{rows}", SCALARS[scalar as usize].2),
        Base::Numbers(_, rows, columns) if rows == columns => format!("mat{rows}"),
        Base::Numbers(_, rows, columns) => format!("mat{columns}x{rows}"),
    };
    with_length(&name, kind)
}

/// Declares `name`, with no `;`.
pub(super) fn declare(kind: Type, name: &str) -> String {
    format!("{} {}", code(kind.element()), with_length(name, kind))
}

fn with_length(name: &str, kind: Type) -> String {
    match kind.length {
        0 => name.to_owned(),
        Type::OPEN => format!("{name}[]"),
        length => format!("{name}[{length}]"),
    }
}
