//! Strips shaders of comments and spacing as they are compiled in, since players download them.

/// Gives a constant string of GLSL without its comments and needless spaces.
#[macro_export]
macro_rules! compact {
    ($source:expr) => {{
        const LENGTH: usize = $crate::compact_into($source, &mut [0; $source.len() + 1]);
        const BYTES: [u8; LENGTH] = {
            let mut bytes = [0; LENGTH];
            $crate::compact_into($source, &mut bytes);
            bytes
        };
        const {
            match std::str::from_utf8(&BYTES) {
                Ok(compact) => compact,
                Err(_) => unreachable!(),
            }
        }
    }};
}

/// The work of [`compact!`]. Returns how many bytes it wrote.
#[doc(hidden)]
pub const fn compact_into(source: &str, out: &mut [u8]) -> usize {
    let (mut rest, mut length) = (source.as_bytes(), 0);
    let (mut in_comment, mut in_directive, mut after_space) = (false, false, false);
    while let [byte, following @ ..] = rest {
        in_comment = (in_comment || matches!(rest, [b'/', b'/', ..])) && *byte != b'\n';
        let last = if length == 0 { b';' } else { out[length - 1] };
        rest = following;
        // A directive needs its own line, and its spaces can carry meaning.
        if in_comment || (byte.is_ascii_whitespace() && !in_directive) {
            after_space = true;
            continue;
        }
        let would_join = (is_word(last) && is_word(*byte)) || (last == *byte && matches!(last, b'+' | b'-'));
        if (*byte == b'#' && last != b'\n') || (after_space && would_join) {
            out[length] = if *byte == b'#' { b'\n' } else { b' ' };
            length += 1;
        }
        out[length] = *byte;
        length += 1;
        (in_directive, after_space) = ((in_directive || *byte == b'#') && *byte != b'\n', false);
    }
    length
}

const fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_carries_meaning_stays() {
        let compact =
            compact!("// One.\nfloat a = b - -c; // Two.\r\n#define F(x) (x)\n  #if A\nreturn  a;\n");
        assert_eq!(compact, "float a=b- -c;\n#define F(x) (x)\n#if A\nreturn a;");
    }
}
