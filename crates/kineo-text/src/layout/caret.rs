//! From indices in the text to points, and back, for editing.

use super::{Line, TextLayout};
use kineo_core::math::{Rect, Vec2};
use std::ops::Range;

impl TextLayout {
    /// Where a caret before byte `index` stands: a rectangle with no width, one line high. Where a
    /// line was wrapped, it stands at the start of the lower one.
    pub fn caret(&self, index: usize) -> Rect {
        let Some(line) = self.lines.get(self.line_of(index)) else { return Rect::default() };
        let x = self.pen(line, index);
        self.across(line, x, x)
    }

    /// The index of the caret that is nearest to `point`.
    pub fn index_at(&self, point: Vec2) -> usize {
        let middle = point.y - (self.line_height - self.line_step) / 2.0;
        let row = self.lines.partition_point(|line| line.corner.y <= middle).saturating_sub(1);
        let Some(line) = self.lines.get(row) else { return 0 };
        let distance = |&index: &usize| (line.corner.x + self.pen(line, index) - point.x).abs();
        let stops = self.stops(line).take_while(|&index| index <= line.bytes.end);
        stops.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(line.bytes.start)
    }

    /// The next place for a caret after `index`, or the end of the text. A letter and its accents
    /// are one step, and so is a CRLF.
    pub fn next_caret(&self, index: usize) -> usize {
        let lines = self.lines.iter().skip(self.line_of(index));
        let end = self.lines.last().map_or(0, |line| line.bytes.end);
        lines.filter_map(|line| self.stops(line).filter(|&stop| stop > index).min()).next().unwrap_or(end)
    }

    /// The last place for a caret before `index`, or 0.
    pub fn previous_caret(&self, index: usize) -> usize {
        let lines = self.lines.iter().take(self.line_of(index) + 1).rev();
        lines.filter_map(|line| self.stops(line).filter(|&stop| stop < index).max()).next().unwrap_or(0)
    }

    /// The rectangle that a range of the text covers on each of its lines.
    pub fn selection(&self, range: Range<usize>) -> impl Iterator<Item = Rect> {
        let lines = self.lines.iter().take(self.line_of(range.end) + 1).skip(self.line_of(range.start));
        lines
            .map(move |line| self.across(line, self.pen(line, range.start), self.pen(line, range.end)))
            .filter(|rect| !rect.is_empty())
    }

    fn line_of(&self, index: usize) -> usize {
        self.lines.partition_point(|line| line.bytes.start <= index).saturating_sub(1)
    }

    /// The start of each of a line's characters, and then the line's end.
    fn stops(&self, line: &Line) -> impl Iterator<Item = usize> {
        let glyphs = self.glyphs[line.glyphs.clone()].iter().filter(|placed| !placed.is_attached);
        glyphs.map(|placed| placed.index as usize).chain([line.bytes.end])
    }

    /// How far along a line the caret before `index` is.
    fn pen(&self, line: &Line, index: usize) -> f32 {
        let glyphs = &self.glyphs[line.glyphs.clone()];
        let after = glyphs.get(glyphs.partition_point(|placed| (placed.index as usize) < index));
        after.map_or(line.width, |placed| placed.x.min(line.width))
    }
}
