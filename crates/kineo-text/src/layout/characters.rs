//! The little that layout knows about Unicode: where lines may break, and accents.

/// Each combining accent, the letters that it joins, and what they become.
const ACCENTS: [(char, &str, &str); 14] = [
    ('\u{300}', "AEIOUaeiou", "ÀÈÌÒÙàèìòù"),
    ('\u{301}', "AEIOUYaeiouyCcLlNnRrSsZz", "ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź"),
    ('\u{302}', "AEIOUaeiouCcGgHhJjSsWwYy", "ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ"),
    ('\u{303}', "ANOanoIiUu", "ÃÑÕãñõĨĩŨũ"),
    ('\u{304}', "AaEeIiOoUu", "ĀāĒēĪīŌōŪū"),
    ('\u{306}', "AaEeGgIiOoUuУИиу", "ĂăĔĕĞğĬĭŎŏŬŭЎЙйў"),
    ('\u{307}', "CcEeGgIZz", "ĊċĖėĠġİŻż"),
    ('\u{308}', "AEIOUaeiouyYЕІеі", "ÄËÏÖÜäëïöüÿŸЁЇёї"),
    ('\u{30a}', "AaUu", "ÅåŮů"),
    ('\u{30b}', "OoUu", "ŐőŰű"),
    ('\u{30c}', "CcDdEeLlNnRrSsTtZz", "ČčĎďĚěĽľŇňŘřŠšŤťŽž"),
    ('\u{326}', "SsTt", "ȘșȚț"),
    ('\u{327}', "CcGgKkLlNnRrSsTt", "ÇçĢģĶķĻļŅņŖŗŞşŢţ"),
    ('\u{328}', "AaEeIiUu", "ĄąĘęĮįŲų"),
];

/// Closing punctuation and small kana, which Chinese and Japanese keep off the start of a line.
const NEVER_FIRST: &str = "!%),.:;?]}’”…‥、。々〉》」』】〕〗〜ぁぃぅぇぉっゃゅょゎゝゞァィゥェォッャュョヮヵヶ・ーヽヾ！％），．：；？］｝～";
const NEVER_LAST: &str = "$([{‘“〈《「『【〔〖（［｛￥";

/// The one character that stands for `letter` under `accent`.
pub(super) fn compose(letter: char, accent: char) -> Option<char> {
    let (_, plain, accented) = ACCENTS.iter().find(|row| row.0 == accent)?;
    plain.chars().zip(accented.chars()).find(|pair| pair.0 == letter).map(|pair| pair.1)
}

/// Whether it belongs to the character before it, so that no caret or break comes between them.
#[inline]
pub(super) fn is_attached(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}' | '\u{200d}')
        || matches!(character, '\u{20d0}'..='\u{20ff}' | '\u{3099}' | '\u{309a}' | '\u{fe00}'..='\u{fe0f}')
        || matches!(character, '\u{e31}' | '\u{e34}'..='\u{e3a}' | '\u{e47}'..='\u{e4e}')
}

#[inline]
pub(super) fn ends_line(character: char) -> bool {
    matches!(character, '\n' | '\u{2028}' | '\u{2029}')
}

/// Whether it is a space that a line may break after, and that may hang past the line's end.
#[inline]
pub(super) fn is_gap(character: char) -> bool {
    character == '\u{200b}'
        || character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// Whether a line may break between `before` and `after`, which is not a gap. `earlier` precedes both.
pub(super) fn may_break([earlier, before, after]: [char; 3]) -> bool {
    if is_gap(before) {
        // French sets a space before some punctuation, and inside quotation marks.
        !matches!(after, '!' | '?' | ':' | ';' | '»') && earlier != '«'
    } else if is_ideographic(before) || is_ideographic(after) {
        !NEVER_FIRST.chars().any(|c| c == after) && !NEVER_LAST.chars().any(|c| c == before)
    } else {
        matches!(before, '-' | '‐' | '–' | '—') && !is_gap(earlier) && !after.is_ascii_digit()
    }
}

/// Korean is left out: it is written with spaces, and games break it at them.
fn is_ideographic(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{312f}' | '\u{31f0}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
        || matches!(character, '\u{ff00}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}
