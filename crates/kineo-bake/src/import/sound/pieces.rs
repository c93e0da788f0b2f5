//! Where a long sound can be cut, so that a browser decodes a few seconds at a time.

/// More than an MP3 frame can borrow from those before it.
const RUN_UP_BYTES: usize = 1024;

/// A place between two pages, frames or samples of a file.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub byte: usize,
    /// The samples of the sound that lie before it.
    pub sample: u64,
}

/// The table that `SoundData::pieces` describes, for pieces of at `least` so many samples.
/// `cuts` runs from the start of the data to its end.
pub(super) fn table(head: usize, cuts: &[Cut], least: u64) -> Option<Vec<u8>> {
    let total = cuts.last()?.sample;
    let (mut words, mut first) = (vec![head as u64], 0);
    for (place, cut) in cuts.iter().enumerate() {
        let is_long_enough =
            cut.sample.saturating_sub(cuts[first].sample).min(total.saturating_sub(cut.sample)) >= least;
        if is_long_enough || place + 1 == cuts.len() {
            // A decoder needs the two blocks before the first sample that counts.
            let settled = first.saturating_sub(2);
            let start = cuts[..settled].iter().rfind(|early| early.byte + RUN_UP_BYTES <= cuts[settled].byte);
            words.extend([start.unwrap_or(&cuts[0]).byte as u64, cut.byte as u64, cut.sample]);
            first = place;
        }
    }
    let words = words.into_iter().map(|word| u32::try_from(word).ok().map(u32::to_le_bytes));
    Some(words.collect::<Option<Vec<_>>>()?.concat())
}
