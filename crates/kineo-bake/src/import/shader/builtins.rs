//! The functions that GLSL 3.30 and GLSL ES 3.00 share, and the texture functions of both.

use super::types::{Scalar, Type};

/// Names, and their signatures with the result first.
///
/// `F`, `I`, `U` and `B` are scalars or vectors of one size, which is at least 2 after `+`. In lower
/// case they are scalars. A digit is a vector of floats, `j` is `ivec2` and `s` a sampler. `M` is a
/// matrix, `T` its transpose, `C` its column and `R` its row; `Q` is a square one.
const FUNCTIONS: [(&str, &str); 30] = [
    ("radians degrees sin cos tan asin acos sinh cosh tanh asinh acosh atanh exp log exp2 log2", "FF"),
    ("sqrt inversesqrt floor trunc round roundEven ceil fract normalize dFdx dFdy fwidth", "FF"),
    ("atan", "FF FFF"),
    ("pow reflect", "FFF"),
    ("abs sign", "FF II"),
    ("mod", "FFF FFf"),
    ("modf", "FFF"),
    ("min max", "FFF FFf III IIi UUU UUu"),
    ("clamp", "FFFF FFff IIII IIii UUUU UUuu"),
    ("mix", "FFFF FFFf FFFB"),
    ("step", "FFF FfF"),
    ("smoothstep", "FFFF FffF"),
    ("isnan isinf", "BF"),
    ("floatBitsToInt", "IF"),
    ("floatBitsToUint", "UF"),
    ("intBitsToFloat", "FI"),
    ("uintBitsToFloat", "FU"),
    ("length", "fF"),
    ("distance dot", "fFF"),
    ("cross", "333"),
    ("faceforward", "FFFF"),
    ("refract", "FFFf"),
    ("matrixCompMult", "MMM"),
    ("outerProduct", "MCR"),
    ("transpose", "TM"),
    ("determinant", "fQ"),
    ("inverse", "QQ"),
    ("lessThan lessThanEqual greaterThan greaterThanEqual", "+BFF +BII +BUU"),
    ("equal notEqual", "+BFF +BII +BUU +BBB"),
    ("any all", "+bB"),
];

/// Names, signatures, and the code for a call. No texture has mipmaps, so levels play no part.
const REWRITTEN: [(&str, &str, &str); 11] = [
    ("not", "+BB", "not($0)"),
    ("fma", "FFFF", "(($0)*($1)+($2))"),
    ("texture texture2D", "4s2 4s2f", "kTexture($0,$1)"),
    ("textureLod texture2DLod", "4s2f", "kTexture($0,$1)"),
    ("textureGrad", "4s222", "kTexture($0,$1)"),
    ("textureProj texture2DProj", "4s3 4s4 4s3f 4s4f", "kTexture($0,kProject($1))"),
    ("textureOffset", "4s2j 4s2jf", "kTexture($0,($1)+vec2($2)/vec2(kSize($0)))"),
    ("textureLodOffset", "4s2fj", "kTexture($0,($1)+vec2($3)/vec2(kSize($0)))"),
    ("texelFetch", "4sji", "kTexture($0,(vec2($1)+.5)/vec2(kSize($0)))"),
    ("texelFetchOffset", "4sjij", "kTexture($0,(vec2(($1)+($3))+.5)/vec2(kSize($0)))"),
    ("textureSize", "jsi", "kSize($0)"),
];

/// What code that calls `kProject` needs.
pub(super) const PROJECT: &str =
    "vec2 kProject(vec3 p){return p.xy/p.z;}vec2 kProject(vec4 p){return p.xy/p.w;}\n";

#[derive(Clone)]
pub(super) struct Signature {
    pub result: Type,
    /// Each with whether the function writes to it.
    pub parameters: Vec<(Type, bool)>,
    /// The name to call, or code in which `$0` stands for the first argument.
    pub code: String,
    /// Its row among the shader's own functions.
    pub function: Option<usize>,
}

pub(super) fn names() -> Vec<&'static str> {
    let lists = FUNCTIONS.iter().map(|row| row.0).chain(REWRITTEN.iter().map(|row| row.0));
    lists.flat_map(|names| names.split(' ')).collect()
}

/// Every form of the function `name`.
pub(super) fn signatures(name: &str) -> Vec<Signature> {
    let lists = |names: &str| names.split(' ').any(|own| own == name);
    let plain = FUNCTIONS.iter().find(|row| lists(row.0)).map(|row| (row.1, name));
    let found = plain.or_else(|| REWRITTEN.iter().find(|row| lists(row.0)).map(|row| (row.1, row.2)));
    let Some((forms, code)) = found else { return Vec::new() };
    let mut signatures: Vec<Signature> = Vec::new();
    for form in forms.split(' ') {
        let is_matrix = form.contains('M');
        for rows in if is_matrix || form.contains(['+', 'Q']) { 2..=4 } else { 1..=4 } {
            for columns in if is_matrix { 2..=4 } else { 1..=1 } {
                let letters = form.trim_start_matches('+').as_bytes();
                let mut parameters = Vec::new();
                for (at, &letter) in letters[1..].iter().enumerate() {
                    parameters.push((kind(letter, rows, columns), name == "modf" && at == 1));
                }
                if signatures.iter().all(|known| known.parameters != parameters) {
                    let result = kind(letters[0], rows, columns);
                    signatures.push(Signature { result, parameters, code: code.to_owned(), function: None });
                }
            }
        }
    }
    signatures
}

fn kind(letter: u8, rows: u8, columns: u8) -> Type {
    let size = if letter.is_ascii_uppercase() { rows } else { 1 };
    match letter {
        b'F' | b'f' | b'C' => Type::vector(Scalar::Float, size),
        b'I' | b'i' => Type::vector(Scalar::Int, size),
        b'U' | b'u' => Type::vector(Scalar::Uint, size),
        b'B' | b'b' => Type::vector(Scalar::Bool, size),
        b'j' => Type::vector(Scalar::Int, 2),
        b's' => Type::SAMPLER,
        b'R' => Type::vector(Scalar::Float, columns),
        b'M' => Type::new(Scalar::Float, rows, columns),
        b'T' => Type::new(Scalar::Float, columns, rows),
        b'Q' => Type::new(Scalar::Float, rows, rows),
        digit => Type::vector(Scalar::Float, digit - b'0'),
    }
}
