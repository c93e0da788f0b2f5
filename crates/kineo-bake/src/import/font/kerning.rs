//! Pair kerning, from the GPOS table or else the older kern table.

use crate::{Error, Result, limits};
use std::collections::BTreeSet;
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag, kern};

/// Far more than any real font has.
const MOST_SUBTABLES: usize = 4096;

pub(super) struct Kerning<'a> {
    chosen: &'a [(char, GlyphId)],
    /// Lookups add up. Within one, the first subtable that knows a pair decides.
    lookups: Vec<Vec<PairAdjustment<'a>>>,
    old: Vec<kern::Subtable<'a>>,
}

impl<'a> Kerning<'a> {
    /// Kerning between the `chosen` glyphs.
    pub fn new(face: &Face<'a>, chosen: &'a [(char, GlyphId)]) -> Result<Kerning<'a>> {
        let mut kerning = Kerning { chosen, lookups: Vec::new(), old: Vec::new() };
        if let Some(gpos) = face.tables().gpos {
            let features =
                gpos.features.into_iter().filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
            let numbers: BTreeSet<u16> =
                features.take(MOST_SUBTABLES).flat_map(|feature| feature.lookup_indices).collect();
            let mut room = MOST_SUBTABLES;
            for lookup in numbers.into_iter().filter_map(|number| gpos.lookups.get(number)) {
                let subtables: Vec<PositioningSubtable> = lookup.subtables.into_iter().take(room).collect();
                room -= subtables.len();
                let pairs = subtables.into_iter().filter_map(|subtable| match subtable {
                    PositioningSubtable::Pair(pairs) => Some(pairs),
                    _ => None,
                });
                kerning.lookups.push(pairs.collect());
            }
        }
        if let Some(table) = face.tables().kern.filter(|_| kerning.lookups.is_empty()) {
            let is_plain =
                |table: &kern::Subtable| table.horizontal && !table.variable && !table.has_cross_stream;
            kerning.old = table.subtables.into_iter().take(MOST_SUBTABLES).filter(is_plain).collect();
        }
        let tables: usize =
            chosen.iter().map(|&(_, first)| kerning.covering(first).iter().flatten().count()).sum();
        if tables as u64 * chosen.len() as u64 > limits::KERNING_PAIRS {
            let limit = limits::KERNING_PAIRS / 1_000_000;
            return Err(Error::new(format!(
                "the font has more than the limit of {limit} million pairs to kern"
            ))
            .help("ask for fewer characters"));
        }
        Ok(kerning)
    }

    /// The adjustment before each character that has one after `first`.
    pub fn after(&self, first: GlyphId) -> Vec<(char, i16)> {
        let lookups = self.covering(first);
        if lookups.is_empty() && self.old.is_empty() {
            return Vec::new();
        }
        let pairs = self.chosen.iter().map(|&(character, second)| {
            let new = lookups
                .iter()
                .filter_map(|tables| tables.iter().find_map(|table| adjustment(table, first, second)));
            let old = self.old.iter().filter_map(|table| table.glyphs_kerning(first, second));
            (character, new.chain(old).fold(0, i16::saturating_add))
        });
        pairs.filter(|&(_, amount)| amount != 0).collect()
    }

    fn covering(&self, first: GlyphId) -> Vec<Vec<&PairAdjustment<'a>>> {
        let lookups =
            self.lookups.iter().map(|tables| tables.iter().filter(|table| table.coverage().contains(first)));
        lookups.map(Vec::from_iter).filter(|tables| !tables.is_empty()).collect()
    }
}

fn adjustment(table: &PairAdjustment, first: GlyphId, second: GlyphId) -> Option<i16> {
    let (on_first, _) = match table {
        PairAdjustment::Format1 { coverage, sets } => sets.get(coverage.get(first)?)?.get(second)?,
        PairAdjustment::Format2 { classes, matrix, .. } => {
            matrix.get((classes.0.get(first), classes.1.get(second)))?
        }
    };
    Some(on_first.x_advance)
}
