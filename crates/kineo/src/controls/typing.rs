//! Entering a line of text, with any keyboard or input method.

use super::{Claims, Reader, host};
use crate::Context;
use crate::input::{Edit, Event};
use crate::math::Rect;
use crate::services::{Phase, Services};
use std::ops::Range;

/// A line of text that the player edits. It draws nothing; menus have a ready-made
/// [text field](crate::ui::Ui::text_field).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextEntry {
    text: String,
    /// These three are byte offsets.
    pub(crate) anchor: usize,
    caret: usize,
    composing_from: Option<usize>,
    max_chars: usize,
}

impl TextEntry {
    /// An empty line that takes up to `max_chars` characters.
    pub fn new(max_chars: usize) -> TextEntry {
        TextEntry { max_chars, ..TextEntry::default() }
    }

    /// All of the text, with any that is still being [composed](Self::composing).
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the text, and puts the caret at its end.
    pub fn set_text(&mut self, text: &str) {
        text.clone_into(&mut self.text);
        self.select(text.len(), text.len());
    }

    /// The caret's byte offset.
    pub fn caret(&self) -> usize {
        self.caret
    }

    /// The bytes that are selected.
    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    /// Selects from one byte offset to another, where the caret goes.
    pub fn select(&mut self, anchor: usize, caret: usize) {
        self.anchor = self.text.floor_char_boundary(anchor);
        self.caret = self.text.floor_char_boundary(caret);
        self.composing_from = None;
    }

    /// The bytes that an input method may still replace. Show them underlined.
    pub fn composing(&self) -> Range<usize> {
        self.composing_from.unwrap_or(self.caret)..self.caret
    }

    /// Takes this tick's typing. For as long as this is called in every tick, a phone shows its
    /// keyboard, an input method opens beside `area`, and keys reach no action.
    ///
    /// Gives [`Edit::Submit`], [`Cancel`](Edit::Cancel), [`Previous`](Edit::Previous) or
    /// [`Next`](Edit::Next) when the player leaves the line.
    pub fn update(&mut self, cx: &Context, area: Rect) -> Option<Edit> {
        // The key that opens an entry is not typed into it.
        let events = if Claims::current(cx).typing { cx.input.events() } else { &[] };
        let exit = events.iter().find_map(|event| self.apply(*event));
        self.enforce_limit();
        self.keep_open(&cx.services, area);
        exit
    }

    pub(crate) fn keep_open(&self, services: &Services, area: Rect) {
        let mut typing = Typing::of(services);
        typing.line.text.clone_from(&self.text);
        typing.line.select(self.anchor, self.caret);
        typing.area = Some(area);
    }

    /// Gives an edit that leaves the line.
    pub(crate) fn apply(&mut self, event: Event) -> Option<Edit> {
        let selection = self.selection();
        let edit = match event {
            Event::Text(character) if !character.is_control() => {
                self.replace(selection, character.encode_utf8(&mut [0; 4]));
                return None;
            }
            Event::Edit(edit) => edit,
            _ => return None,
        };
        let (back, on) = (self.step_back(), self.step_on());
        let mut go = |to, selecting| self.select(if selecting { self.anchor } else { to }, to);
        match edit {
            Edit::Left(false) if !selection.is_empty() => go(selection.start, false),
            Edit::Right(false) if !selection.is_empty() => go(selection.end, false),
            Edit::Left(selecting) => go(back, selecting),
            Edit::Right(selecting) => go(on, selecting),
            Edit::Home(selecting) => go(0, selecting),
            Edit::End(selecting) => go(usize::MAX, selecting),
            Edit::Backspace | Edit::Delete if !selection.is_empty() => self.replace(selection, ""),
            Edit::Backspace => self.replace(back..self.caret, ""),
            Edit::Delete => self.replace(self.caret..on, ""),
            Edit::Retract => self.replace(self.composing(), ""),
            Edit::Select(anchor, caret) => self.select(self.offset_of(anchor), self.offset_of(caret)),
            Edit::Composing(count) => self.composing_from = Some(self.back_by(count as usize)),
            Edit::Submit | Edit::Cancel | Edit::Previous | Edit::Next => return Some(edit),
        }
        None
    }

    /// Drops what was typed past the limit. An input method may pass it on the way to fewer characters.
    pub(crate) fn enforce_limit(&mut self) {
        let excess = self.text.chars().count().saturating_sub(self.max_chars);
        if excess > 0 && self.composing().is_empty() {
            self.replace(self.back_by(excess)..self.caret, "");
        }
    }

    fn replace(&mut self, range: Range<usize>, with: &str) {
        let end = range.start + with.len();
        self.text.replace_range(range, with);
        self.select(end, end);
    }

    fn offset_of(&self, chars: u32) -> usize {
        self.text.char_indices().nth(chars as usize).map_or(self.text.len(), |(offset, _)| offset)
    }

    fn back_by(&self, chars: usize) -> usize {
        // Indexing would link the tables that its panic quotes text with.
        self.text
            .get(..self.caret)
            .unwrap_or_default()
            .char_indices()
            .rev()
            .take(chars)
            .last()
            .map_or(self.caret, |(offset, _)| offset)
    }

    fn stops(&self) -> impl Iterator<Item = usize> {
        // Accents and variation selectors stay with the character before them.
        let is_mark = |character| matches!(character, '\u{300}'..='\u{36f}' | '\u{fe00}'..='\u{fe0f}');
        self.text.char_indices().filter(move |(_, character)| !is_mark(*character)).map(|(offset, _)| offset)
    }

    fn step_back(&self) -> usize {
        self.stops().take_while(|stop| *stop < self.caret).last().unwrap_or(0)
    }

    fn step_on(&self) -> usize {
        self.stops().find(|stop| *stop > self.caret).unwrap_or(self.text.len())
    }
}

/// The entry that is open, for the host.
#[derive(Default)]
struct Typing {
    line: TextEntry,
    area: Option<Rect>,
    /// The host was last told of an open entry.
    is_shown: bool,
}

impl Reader for Typing {
    fn read(&mut self, _: &Context) {}

    fn step(&mut self, phase: Phase, cx: &mut Context) {
        let is_edit = |event: &Event| matches!(event, Event::Text(_) | Event::Edit(_));
        match phase {
            Phase::FrameStart if self.is_shown => host::poll_typing(cx),
            Phase::TickStart => Claims::of(&cx.services).typing = self.area.take().is_some(),
            // Until every edit has had its tick, the host's text is ahead of ours.
            Phase::BeforeDraw
                if (self.area.is_some() || self.is_shown) && !cx.input.waiting().iter().any(is_edit) =>
            {
                self.is_shown = self.area.is_some();
                host::show_typing(cx, self.area.map(|area| (&self.line, area)));
            }
            _ => {}
        }
    }
}
