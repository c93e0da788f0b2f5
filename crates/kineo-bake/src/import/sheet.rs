//! Chooses the part of a sheet that a literal asks for, whichever tool made the sheet.

use crate::files::wildcard;
use crate::importer::Importer;
use crate::{Asset, Error, Result, limits};
use kineo_pack::sheet::{Clip, Playback, SheetData, SheetFrame, Slice, SliceKey};
use kineo_pack::{Image, Sheet};

/// A sheet before any of its pictures are made.
#[derive(Default)]
pub(super) struct Contents {
    /// Each frame's name and milliseconds.
    pub frames: Vec<(String, u32)>,
    pub clips: Vec<Clip>,
    pub slices: Vec<Slice>,
    tagged_frames: usize,
}

/// What a selector stands for.
pub(super) enum Choice {
    Frame(u32),
    All,
    Animation(Vec<u32>, Playback),
}

impl Contents {
    /// Adds an animation of the frames `first..=last`, as Aseprite describes it.
    pub fn add_tag(&mut self, name: String, [first, last]: [u32; 2], playback: Playback) -> Result<()> {
        if first > last || last as usize >= self.frames.len() {
            let count = self.frames.len();
            return Err(Error::new(format!(
                "the tag {name:?} covers frames {first} to {last}, but there are {count}"
            ))
            .help("save or export the file again, with all of its frames"));
        }
        self.tagged_frames += (last - first) as usize + 1;
        check_count(self.tagged_frames, "frames in its tags")?;
        self.clips.push(Clip { name, frames: (first..=last).collect(), playback });
        Ok(())
    }

    pub fn choose(&self, selector: Option<&str>) -> Result<Choice> {
        check_count(self.frames.len(), "frames")?;
        let names = || self.frames.iter().map(|(name, _)| name.as_str());
        let Some(selector) = selector else { return Ok(Choice::All) };
        if let Some(frame) = names().position(|name| name == selector && !name.is_empty()) {
            return Ok(Choice::Frame(frame as u32));
        }
        if let Some(clip) = self.clips.iter().find(|clip| clip.name == selector) {
            return Ok(Choice::Animation(clip.frames.clone(), clip.playback));
        }
        if let Some(number) = selector.strip_prefix("frame=") {
            let frame = number.parse().ok().filter(|&frame| (frame as usize) < self.frames.len());
            return frame.map(Choice::Frame).ok_or_else(|| {
                Error::new(format!("no frame {number}"))
                    .help(format!("the {} frames count from 0", self.frames.len()))
            });
        }
        if let Some(pattern) = wildcard(selector) {
            let frames: Vec<u32> =
                (0..).zip(names()).filter(|(_, name)| pattern.matches(name)).map(|(at, _)| at).collect();
            if !frames.is_empty() {
                return Ok(Choice::Animation(frames, Playback::default()));
            }
        }
        let error = Error::new(format!("no frame or animation {selector:?}"));
        Err(match names().find(|name| name.rsplit_once('.').is_some_and(|(stem, _)| stem == selector)) {
            Some(full) => error.help(format!("did you mean {full:?}?")),
            None => {
                let clips = self.clips.iter().map(|clip| clip.name.as_str());
                error.suggest(selector, clips.chain(names().filter(|name| !name.is_empty())))
            }
        })
    }

    /// The frames that `choice` needs, in playing order.
    pub fn frames_of(&self, choice: &Choice) -> Vec<u32> {
        match choice {
            Choice::Frame(frame) => vec![*frame],
            Choice::All => (0..self.frames.len() as u32).collect(),
            Choice::Animation(frames, _) => frames.clone(),
        }
    }

    /// Ships `choice`, given the images of its [`frames_of`](Contents::frames_of).
    pub fn ship(&self, cx: &mut Importer, choice: &Choice, images: Vec<Image>) -> Result<Asset> {
        let chosen = self.frames_of(choice);
        let (playback, clips, slices) = match choice {
            Choice::Frame(_) => return Ok(Asset::Image(images[0])),
            _ if chosen.is_empty() => {
                return Err(Error::new("the sheet has no frames").help("add some, and export it again"));
            }
            Choice::All => (Playback::default(), self.clips.clone(), self.slices.clone()),
            Choice::Animation(_, playback) => (*playback, Vec::new(), renumber(&self.slices, &chosen)),
        };
        let frames = chosen.iter().zip(images).map(|(&frame, image)| {
            let (name, milliseconds) = self.frames[frame as usize].clone();
            SheetFrame { name, image, milliseconds }
        });
        let slices = (!slices.is_empty()).then(|| cx.add_blob(&slices));
        Ok(Asset::Sheet(Sheet(cx.add_blob(&SheetData { frames: frames.collect(), playback, clips, slices }))))
    }
}

/// A key that hides a slice from `frame` on.
pub(super) fn hidden(frame: u32) -> SliceKey {
    SliceKey { frame, bounds: [0; 4], center: None, pivot: None }
}

/// The slices that show in any of the `chosen` frames, for a sheet of only those.
fn renumber(slices: &[Slice], chosen: &[u32]) -> Vec<Slice> {
    let mut by_original: Vec<(u32, u32)> = chosen.iter().copied().zip(0..).collect();
    by_original.sort_unstable();
    let from = |frame: u32| by_original.partition_point(|&(original, _)| original < frame);
    let renumbered = slices.iter().map(|slice| {
        // Only the frames between the first key and a last one that hides the slice are looked at.
        let start = slice.keys.first().map_or(0, |key| from(key.frame));
        let hides = slice.keys.last().filter(|key| slice.at(key.frame).is_none());
        let shown = by_original.get(start..hides.map_or(chosen.len(), |key| from(key.frame)));
        let mut changes: Vec<u32> =
            shown.into_iter().flatten().flat_map(|&(_, frame)| [frame, frame + 1]).collect();
        changes.sort_unstable();
        let mut keys = Vec::new();
        let mut last = None;
        for frame in changes.into_iter().filter(|&frame| (frame as usize) < chosen.len()) {
            let key = slice.at(chosen[frame as usize]);
            if key != last {
                keys.push(key.map_or(hidden(frame), |key| SliceKey { frame, ..*key }));
            }
            last = key;
        }
        Slice { keys, name: slice.name.clone(), data: slice.data.clone() }
    });
    renumbered.filter(|slice| !slice.keys.is_empty()).collect()
}

pub(super) fn check_count(count: usize, what: &str) -> Result<()> {
    if count <= limits::FRAMES {
        return Ok(());
    }
    Err(Error::new(format!("the file has more than the limit of {} {what}", limits::FRAMES))
        .help("split it into several"))
}

/// Refuses frames that would take too long to make.
pub(super) fn check_pixels(areas: impl Iterator<Item = u64>) -> Result<()> {
    if areas.fold(0, u64::saturating_add) <= limits::SHEET_PIXELS {
        return Ok(());
    }
    let limit = limits::SHEET_PIXELS / 1_000_000;
    Err(Error::new(format!("the file's pictures add up to more than the limit of {limit} million pixels"))
        .help("split it into several"))
}
