//! What a game says about a sound that it starts, and the names by which it steers it.

use crate::Sound;

/// One playing of a sound. The handle is never reused, so it is safe to keep after the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Voice(pub(super) u32);

/// Voices that share a volume, pitch, pan and pause, on top of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bus(pub(super) u16);

impl Bus {
    /// Every voice, whatever its own bus.
    pub const MASTER: Bus = Bus(0);
    /// Where a sound plays unless told otherwise.
    pub const EFFECTS: Bus = Bus(1);
    /// Where [`Audio::play_music`](super::Audio::play_music) plays.
    pub const MUSIC: Bus = Bus(2);

    /// One of the game's own, such as for speech or menus.
    pub const fn custom(number: u8) -> Bus {
        Bus(3 + number as u16)
    }
}

/// A voice or a bus. Either converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// One voice.
    Voice(Voice),
    /// A bus.
    Bus(Bus),
}

impl From<Voice> for Channel {
    fn from(voice: Voice) -> Channel {
        Channel::Voice(voice)
    }
}

impl From<Bus> for Channel {
    fn from(bus: Bus) -> Channel {
        Channel::Bus(bus)
    }
}

/// A sound, and how to play it.
#[derive(Clone, Copy, Debug)]
#[must_use = "give it to `Audio::play`"]
pub struct Play {
    pub(super) sound: Sound,
    pub(super) bus: Bus,
    pub(super) volume: f32,
    pub(super) pitch: f32,
    pub(super) pan: f32,
    pub(super) fade_in: f32,
    pub(super) looped: bool,
    pub(super) priority: i8,
}

impl Play {
    /// Once, as recorded, on [`Bus::EFFECTS`].
    pub const fn new(sound: Sound) -> Play {
        let bus = Bus::EFFECTS;
        Play { sound, bus, volume: 1.0, pitch: 1.0, pan: 0.0, fade_in: 0.0, looped: false, priority: 0 }
    }

    /// Sets its bus.
    pub const fn bus(self, bus: Bus) -> Play {
        Play { bus, ..self }
    }

    /// Sets its [volume](super::Audio::set_volume).
    pub const fn volume(self, volume: f32) -> Play {
        Play { volume, ..self }
    }

    /// Sets its [pitch](super::Audio::set_pitch).
    pub const fn pitch(self, pitch: f32) -> Play {
        Play { pitch, ..self }
    }

    /// Sets its [side](super::Audio::set_pan).
    pub const fn pan(self, pan: f32) -> Play {
        Play { pan, ..self }
    }

    /// Makes it rise from silence over `seconds`.
    pub const fn fade_in(self, seconds: f32) -> Play {
        Play { fade_in: seconds, ..self }
    }

    /// Makes it repeat until it is stopped.
    pub const fn looped(self) -> Play {
        Play { looped: true, ..self }
    }

    /// Sets how well it keeps its place when there are too many voices. The default is 0.
    pub const fn priority(self, priority: i8) -> Play {
        Play { priority, ..self }
    }
}

impl From<Sound> for Play {
    fn from(sound: Sound) -> Play {
        Play::new(sound)
    }
}
