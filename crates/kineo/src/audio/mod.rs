//! Effects and music.
//!
//! The `Mixer` keeps voices, buses and fades in game time, alike on every host. It tells the
//! host's `Output` only what to start and stop, and each voice's volume, pan and pitch.

#[cfg(target_arch = "wasm32")]
mod browser;
mod controls;
#[cfg(not(target_arch = "wasm32"))]
mod listener;
mod mixer;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod play;

#[cfg(not(target_arch = "wasm32"))]
pub use listener::Listener;
pub use play::{Bus, Channel, Play, Voice};

#[cfg(target_arch = "wasm32")]
use browser::Output;
#[cfg(not(target_arch = "wasm32"))]
use native::Output;

use crate::assets::Assets;
use crate::services::Services;
use crate::{Config, Sound};
use controls::{Controls, PAN, PITCH, VOLUME, within};
use mixer::Mixer;
use std::cell::RefMut;

/// Effects and music. Changes are heard at the end of the tick.
///
/// Every answer follows from the game's own calls and ticks, whether or not anything can be heard.
/// Changing a voice that has ended does nothing.
pub struct Audio {
    services: Services,
    assets: Assets,
    uses_device: bool,
}

impl Audio {
    pub(crate) fn new(services: &Services, config: &Config, assets: &Assets) -> Audio {
        Audio { services: services.clone(), assets: assets.clone(), uses_device: config.uses_devices() }
    }

    /// Starts a [`Sound`], or a [`Play`] with more to say about it.
    ///
    /// # Panics
    /// If the sound's group is not loaded.
    #[track_caller]
    pub fn play(&mut self, sound: impl Into<Play>) -> Voice {
        let mut mixer = self.mixer();
        if self.uses_device {
            mixer.output.open();
        }
        mixer.play(sound.into(), &self.assets)
    }

    /// Loops `sound` on [`Bus::MUSIC`], and fades from what plays there over `seconds`. If it is
    /// the music already, it plays on.
    #[track_caller]
    pub fn play_music(&mut self, sound: Sound, seconds: f32) -> Voice {
        let current = self.mixer().find_music(sound);
        current.unwrap_or_else(|| {
            self.fade_out(Bus::MUSIC, seconds);
            self.play(Play::new(sound).bus(Bus::MUSIC).looped().fade_in(seconds))
        })
    }

    /// Ends a voice, or every voice on a bus.
    pub fn stop(&mut self, channel: impl Into<Channel>) {
        self.fade_out(channel, 0.0);
    }

    /// Fades a voice or every voice on a bus to silence, and ends it. The bus keeps its volume.
    pub fn fade_out(&mut self, channel: impl Into<Channel>, seconds: f32) {
        self.mixer().fade_out(channel.into(), seconds);
    }

    /// Whether a voice, or any voice on a bus, has yet to end. A paused voice has.
    pub fn is_playing(&self, channel: impl Into<Channel>) -> bool {
        self.mixer().on(channel.into()).next().is_some()
    }

    /// How many seconds into its sound a voice is in game time, unless it has ended.
    pub fn position(&self, voice: Voice) -> Option<f32> {
        self.mixer().on(voice.into()).next().map(|voice| voice.position as f32)
    }

    /// The number of voices that have yet to end.
    pub fn voices(&self) -> usize {
        self.mixer().on(Bus::MASTER.into()).count()
    }

    /// Sets the most voices at once, from 1 to 256. The default is 32.
    pub fn set_max_voices(&mut self, voices: usize) {
        self.mixer().set_cap(voices);
    }

    /// The volume of a voice or a bus, part of the way through any [`fade`](Self::fade). It is 0
    /// for a voice that has ended.
    pub fn volume(&self, channel: impl Into<Channel>) -> f32 {
        self.mixer().controls(channel.into()).map_or(0.0, |controls| controls.volume.value)
    }

    /// Sets a volume, as a factor of amplitude from 0 to 16.
    pub fn set_volume(&mut self, channel: impl Into<Channel>, volume: f32) {
        self.fade(channel, volume, 0.0);
    }

    /// Moves a volume evenly to `volume` over `seconds`.
    pub fn fade(&mut self, channel: impl Into<Channel>, volume: f32, seconds: f32) {
        self.change(channel.into(), |controls| controls.volume.aim(within(volume, VOLUME), seconds));
    }

    /// Sets the speed, from 1/16 to 16. At 2, a sound is an octave higher and half as long.
    pub fn set_pitch(&mut self, channel: impl Into<Channel>, pitch: f32) {
        self.change(channel.into(), |controls| controls.pitch = within(pitch, PITCH));
    }

    /// Sets the side, from -1 for left to 1 for right.
    pub fn set_pan(&mut self, channel: impl Into<Channel>, pan: f32) {
        self.change(channel.into(), |controls| controls.pan = within(pan, PAN));
    }

    /// Holds a voice or a bus where it is, or lets it go on.
    pub fn set_paused(&mut self, channel: impl Into<Channel>, paused: bool) {
        self.change(channel.into(), |controls| controls.paused = paused);
    }

    /// For tests: sends sounds that start from now on to a [`Listener`], in place of any speakers.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn listen(&mut self) -> Listener {
        self.mixer().output.listen(false)
    }

    /// Like [`listen`](Self::listen), but long sounds are decoded on a thread as they are for
    /// speakers, so the listener must keep to real time.
    #[cfg(not(target_arch = "wasm32"))]
    #[doc(hidden)]
    pub fn listen_streaming(&mut self) -> Listener {
        self.mixer().output.listen(true)
    }

    fn change(&mut self, channel: Channel, change: impl FnOnce(&mut Controls)) {
        self.mixer().controls(channel).map(change);
    }

    fn mixer(&self) -> RefMut<'_, Mixer> {
        self.services.get::<Mixer>().borrow_mut()
    }
}

pub(crate) mod prelude {
    pub use super::{Bus, Play, Voice};
}
