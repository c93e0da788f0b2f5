//! What each frame cost, and the graph and figures of it.

use super::card::{LINE, Sketch, style};
use super::{FAINT, INK, MARGIN, WIDTH};
use crate::Color;
use crate::dev::link;
use crate::frame::{Frame, Texels, TextureData};
use crate::math::{Rect, vec2};
use std::collections::VecDeque;

const FRAMES: usize = 130;
/// The figures are means of this many frames.
const RECENT: usize = 30;
const GRAPH_HEIGHT: f32 = 48.0;
/// The top of the graph: two frames at 60 Hz.
const GRAPH_MILLISECONDS: f32 = 1000.0 / 30.0;
const PARTS: [(&str, Color); 3] =
    [("ticks", Color::hex(0x6cc070)), ("scene", Color::hex(0x5aa9e6)), ("render", Color::hex(0xf0b040))];

/// A point in a frame. Each but the last ends the part of that number.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Ticked,
    Staged,
    Played,
    Begun,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    /// Milliseconds from the frame before.
    period: f32,
    /// Milliseconds in each of [`PARTS`].
    parts: [f32; 3],
    uploaded: usize,
}

#[derive(Default)]
pub(crate) struct Meter {
    samples: VecDeque<Sample>,
    frame_began: Option<f64>,
    last_mark: f64,
    draw_calls: usize,
    texture_bytes: usize,
    /// Of each texture, in the last frame.
    versions: Vec<u32>,
}

impl Meter {
    pub fn mark(&mut self, mark: Mark) {
        let now = link::milliseconds();
        let taken = (now - std::mem::replace(&mut self.last_mark, now)) as f32;
        match (mark, self.samples.back_mut()) {
            (Mark::Begun, _) => {
                let period = (now - self.frame_began.replace(now).unwrap_or(now)) as f32;
                self.samples.drain(..self.samples.len().saturating_sub(FRAMES - 1));
                self.samples.push_back(Sample { period, ..Sample::default() });
            }
            (part, Some(sample)) => sample.parts[part as usize] = taken,
            _ => {}
        }
    }

    /// Notes what a frame asks of a renderer, leaving out the textures that `is_own` picks.
    pub(super) fn count(&mut self, frame: &Frame, is_own: impl Fn(&TextureData) -> bool) {
        let is_games = |items: &std::ops::Range<u32>, batch| {
            let first = frame.tables.order.get(items.start as usize).map(|&item| frame.quad(item, batch));
            let binding = first.and_then(|quad| frame.bindings.get(quad.source.binding()? as usize));
            !binding.is_some_and(|binding| is_own(&frame.textures[binding.texture as usize]))
        };
        self.draw_calls = frame.batches.iter().filter(|batch| is_games(&batch.items, batch)).count();

        let mut uploaded =
            frame.changes.iter().map(|change| change.rows.len() * change.table.words_per_row() * 4).sum();
        self.texture_bytes = 0;
        self.versions.resize(frame.textures.len(), 0);
        for (texture, version) in frame.textures.iter().zip(&mut self.versions) {
            let has_changed = std::mem::replace(version, texture.version) != texture.version;
            if !is_own(texture) && !matches!(texture.texels, Texels::Absent) {
                let (row, rows) = (texture.size.x as usize * 4, texture.size.y as usize);
                self.texture_bytes += row * rows;
                uploaded += if has_changed {
                    row * texture.changed_rows.as_ref().map_or(rows, |rows| rows.len())
                } else {
                    0
                };
            }
        }
        if let Some(sample) = self.samples.back_mut() {
            sample.uploaded = uploaded;
        }
    }

    /// Draws from `top` down, and returns where it ends.
    pub(super) fn sketch(&self, sketch: &mut Sketch, top: f32) -> f32 {
        let (width, bottom) = (WIDTH - 2.0 * MARGIN, top + GRAPH_HEIGHT);
        let height = |milliseconds: f32| (milliseconds / GRAPH_MILLISECONDS).min(1.0) * GRAPH_HEIGHT;
        sketch.rect(Rect::new(MARGIN, top, width, GRAPH_HEIGHT), Color::BLACK);
        for (sample, column) in self.samples.iter().zip(FRAMES - self.samples.len()..) {
            let step = width / FRAMES as f32;
            let mut bar = |milliseconds: f32, color| {
                sketch.rect(
                    Rect::new(
                        MARGIN + column as f32 * step,
                        bottom - height(milliseconds),
                        step,
                        height(milliseconds),
                    ),
                    color,
                );
            };
            bar(sample.period, Color::hex(0x3a4250));
            for (part, (_, color)) in PARTS.into_iter().enumerate().rev() {
                bar(sample.parts[..=part].iter().sum(), color);
            }
        }
        sketch.rect(Rect::new(MARGIN, top + GRAPH_HEIGHT / 2.0, width, 1.0), FAINT);

        let recent = || self.samples.iter().rev().take(RECENT);
        let mean =
            |read: &dyn Fn(&Sample) -> f32| recent().map(read).sum::<f32>() / recent().len().max(1) as f32;
        for (part, (name, color)) in PARTS.into_iter().enumerate() {
            let text = format!("{name} {:.1}", mean(&|sample| sample.parts[part]));
            sketch.text(text, vec2(MARGIN + part as f32 * width / 3.0, bottom + 2.0), style(color));
        }
        let figures = [
            ("Frame", format!("{:.1} ms", mean(&|sample| sample.period))),
            ("Draw calls", self.draw_calls.to_string()),
            ("Uploads", format!("{} a frame", bytes(mean(&|sample| sample.uploaded as f32)))),
            (
                "Memory",
                format!("{}, textures {}", bytes(link::memory() as f32), bytes(self.texture_bytes as f32)),
            ),
        ];
        let mut y = bottom + 2.0 + LINE;
        for (name, figure) in figures {
            sketch.text(name, vec2(MARGIN, y), style(FAINT));
            sketch.text(figure, vec2(MARGIN + 76.0, y), style(INK));
            y += LINE;
        }
        y
    }
}

fn bytes(count: f32) -> String {
    match count {
        ..1e3 => format!("{count:.0} B"),
        ..1e6 => format!("{:.1} kB", count / 1e3),
        _ => format!("{:.1} MB", count / 1e6),
    }
}
