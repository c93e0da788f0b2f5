//! Gives a save the fields that its type has gained since, from the type's default.

use super::write::Writer;
use kineo_pack::data::Token;

/// Appends the value `saved` to `out`, completed from `default`. Gives `None` if it is not a value.
pub(super) fn fill(saved: &[u8], default: &Writer, out: &mut Vec<u8>) -> Option<()> {
    merge(saved, &default.tokens, default, out)
}

fn merge(saved: &[u8], part: &[u8], default: &Writer, out: &mut Vec<u8>) -> Option<()> {
    // Only structs are completed: a map must not get back the entries that a player removed.
    let is_struct = default.structs.contains(&(part.as_ptr().addr() - default.tokens.as_ptr().addr()));
    if !(is_struct && next(saved)?.0 == Token::Table) {
        out.extend(saved);
        return Some(());
    }
    let mut unseen = entries(part)?;
    Token::Table.write(out);
    for (key, value) in entries(saved)? {
        out.extend(key);
        match unseen.iter().position(|field| field.0 == key) {
            Some(field) => merge(value, unseen.remove(field).1, default, out)?,
            None => out.extend(value),
        }
    }
    for (key, value) in unseen {
        out.extend(key);
        out.extend(value);
    }
    Token::End.write(out);
    Some(())
}

/// The bytes of each key and value of a table.
fn entries(table: &[u8]) -> Option<Vec<(&[u8], &[u8])>> {
    let (mut rest, mut entries) = (next(table)?.1, Vec::new());
    while next(rest)?.0 != Token::End {
        entries.push((take_value(&mut rest)?, take_value(&mut rest)?));
    }
    Some(entries)
}

fn take_value<'a>(tokens: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (start, mut depth) = (*tokens, 0_u32);
    loop {
        let token;
        (token, *tokens) = next(tokens)?;
        match token {
            Token::List | Token::Table => depth += 1,
            Token::End => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 {
            return start.get(..start.len() - tokens.len());
        }
    }
}

fn next(tokens: &[u8]) -> Option<(Token<'_>, &[u8])> {
    postcard::take_from_bytes(tokens).ok()
}
