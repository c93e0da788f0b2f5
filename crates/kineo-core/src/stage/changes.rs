//! Gathers changed blocks of 64 rows into the few ranges that a renderer copies.

use crate::collections::Ones;
use crate::frame::{Change, Table, Tables};

/// A gap of fewer words than this costs less to copy than a separate call does.
const BRIDGED_WORDS: u32 = 2048;

#[derive(Default)]
pub(super) struct Changes {
    /// For each table, a bit per block.
    marked: [Vec<u64>; Table::ALL.len()],
    pub(super) list: Vec<Change>,
}

impl Changes {
    #[inline]
    pub(super) fn mark(&mut self, table: Table, block: usize) {
        let words = &mut self.marked[table as usize];
        if words.len() <= block / 64 {
            words.resize(block / 64 + 1, 0);
        }
        words[block / 64] |= 1 << (block % 64);
    }

    pub(super) fn collect(&mut self, tables: &Tables) {
        self.list.clear();
        for (words, table) in self.marked.iter_mut().zip(Table::ALL) {
            let width = table.words_per_row() as u32;
            let rows = tables.words(table).len() as u32 / width;
            // Room for the most ranges that there can be, so that a steady frame never allocates.
            self.list.reserve((rows * width / BRIDGED_WORDS) as usize + 1);
            for (first, word) in (0..).step_by(64).zip(words) {
                for block in Ones(std::mem::take(word)) {
                    let start = (first + block) * 64;
                    let end = rows.min(start + 64);
                    match self.list.last_mut() {
                        _ if start >= end => {}
                        Some(last)
                            if last.table == table && (start - last.rows.end) * width < BRIDGED_WORDS =>
                        {
                            last.rows.end = end;
                        }
                        _ => self.list.push(Change { table, rows: start..end }),
                    }
                }
            }
        }
    }
}
