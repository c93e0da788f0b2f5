//! What Unicode's CLDR says about a language.

use kineo_pack::language::{NumberSigns, PluralRule, Relation};

/// Lines of `kind|locales|value`.
const TABLE: &str = include_str!("cldr.txt");

/// `name` as a tag in its usual spelling, if it names a language that has plural rules.
pub(super) fn tag(name: &str) -> Option<String> {
    let subtags = name.split(['-', '_']).enumerate().map(|(place, subtag)| {
        let is_valid =
            (2..=8).contains(&subtag.len()) && subtag.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_valid.then(|| match (place, subtag.len()) {
            (1.., 2) => subtag.to_uppercase(),
            (1.., 4) => subtag[..1].to_uppercase() + &subtag[1..].to_lowercase(),
            _ => subtag.to_lowercase(),
        })
    });
    let tag = subtags.collect::<Option<Vec<_>>>()?.join("-");
    find("cardinal", &tag).map(|_| tag)
}

/// `tag`, and then each wider one: `zh-Hant-HK`, `zh-Hant`, `zh`.
pub(super) fn lineage(tag: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(tag), |tag| Some(tag.rsplit_once('-')?.0))
}

fn find(kind: &str, tag: &str) -> Option<&'static str> {
    let rows =
        || TABLE.lines().filter_map(|line| line.strip_prefix(kind)?.strip_prefix('|')?.split_once('|'));
    lineage(tag)
        .find_map(|tag| rows().find(|(locales, _)| locales.split(' ').any(|own| own == tag)))
        .map(|row| row.1)
}

/// `kind` is `cardinal` or `ordinal`.
pub(super) fn plural_rules(kind: &str, tag: &str) -> Vec<PluralRule> {
    let rules = find(kind, tag).unwrap_or_default().split("; ").filter_map(|rule| rule.split_once(": "));
    let all = |relations: &str| relations.split(" and ").map(relation).collect();
    let rule = |(category, rule): (&str, &str)| PluralRule {
        category: category.to_owned(),
        any: rule.split(" or ").map(all).collect(),
    };
    rules.map(rule).collect()
}

fn relation(text: &str) -> Relation {
    let number = |digits: &str| digits.trim().parse().expect("the table is well formed");
    let (left, ranges) = text.split_once('=').expect("the table is well formed");
    let range = |range: &str| <[&str; 2]>::from(range.split_once("..").unwrap_or((range, range))).map(number);
    Relation {
        operand: left.as_bytes()[0],
        modulus: left.trim_end_matches('!').split_once('%').map_or(0, |(_, modulus)| number(modulus)),
        is_in: !left.ends_with('!'),
        ranges: ranges.split(',').map(range).collect(),
    }
}

pub(super) fn number_signs(tag: &str) -> NumberSigns {
    let read = |row: &str| {
        let [decimal, group, fewest, size] = *row.split(' ').collect::<Vec<_>>() else { return None };
        let sign = |digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
        Some(NumberSigns {
            decimal: sign(decimal)?,
            group: sign(group)?,
            fewest_grouped: fewest.parse().ok()?,
            group_size: size.parse().ok()?,
        })
    };
    find("numbers", tag).and_then(read).expect("the table has the numbers of every language")
}
