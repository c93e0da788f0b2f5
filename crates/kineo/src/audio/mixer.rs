//! Voices and buses in game time.

use super::controls::{Controls, Mix, PAN, PITCH, Ramp, VOLUME, within};
use super::{Bus, Channel, Output, Play, Voice};
use crate::assets::Assets;
use crate::services::{Phase, Service};
use crate::{Context, Sound};
use std::any::Any;
use std::cell::RefCell;

pub(super) const MOST_VOICES: usize = 256;

pub(super) struct Mixer {
    pub output: Output,
    /// From the oldest.
    voices: Vec<Playing>,
    /// By number, as far as the game has used them.
    buses: Vec<Controls>,
    cap: usize,
    last_id: u32,
}

pub(super) struct Playing {
    id: Voice,
    play: Play,
    controls: Controls,
    /// Fades in and out, apart from the game's own volume.
    envelope: Ramp,
    fading_out: bool,
    /// In seconds of the sound.
    pub position: f64,
    length: f64,
    /// Past its end in game time. The host, which started it a little late, may still be playing
    /// it, so it still follows its bus. Nothing that a game can ask depends on such a voice.
    ended: bool,
    /// What the host was last told.
    mix: Option<Mix>,
}

impl Playing {
    fn is_on(&self, channel: Channel) -> bool {
        match channel {
            Channel::Voice(voice) => self.id == voice,
            Channel::Bus(bus) => bus == Bus::MASTER || bus == self.play.bus,
        }
    }

    /// Stops it if it has faded out.
    fn survives_fade(&self, output: &mut Output) -> bool {
        let is_over = self.fading_out && self.envelope.has_arrived();
        if is_over {
            output.stop(self.id.0);
        }
        !is_over
    }

    /// The lowest gives way first.
    fn rank(&self) -> (bool, i8, bool) {
        (!self.fading_out, self.play.priority, self.play.looped || self.play.bus == Bus::MUSIC)
    }
}

impl Default for Mixer {
    fn default() -> Mixer {
        Mixer { output: Output::new(), voices: Vec::new(), buses: Vec::new(), cap: 32, last_id: 0 }
    }
}

impl Service for Mixer {
    fn step(this: &RefCell<Self>, phase: Phase, cx: &mut Context, _: &mut dyn Any) {
        if phase == Phase::TickEnd {
            this.borrow_mut().advance(cx.time.real_dt, &cx.assets);
        }
    }
}

impl Mixer {
    #[track_caller]
    pub fn play(&mut self, play: Play, assets: &Assets) -> Voice {
        let sound = assets.sound(play.sound);
        self.last_id = self.last_id.wrapping_add(1);
        let (id, mut envelope) = (Voice(self.last_id), Ramp::at(0.0));
        envelope.aim(1.0, play.fade_in);
        self.voices.push(Playing {
            id,
            play,
            controls: Controls {
                volume: Ramp::at(within(play.volume, VOLUME)),
                pitch: within(play.pitch, PITCH),
                pan: within(play.pan, PAN),
                paused: false,
            },
            envelope,
            fading_out: false,
            position: 0.0,
            length: sound.samples as f64 / f64::from(sound.rate),
            ended: false,
            mix: None,
        });
        self.output.add(id.0, &sound, play.looped, assets);
        self.keep_to_cap();
        id
    }

    pub fn set_cap(&mut self, voices: usize) {
        self.cap = voices.clamp(1, MOST_VOICES);
        self.keep_to_cap();
    }

    fn keep_to_cap(&mut self) {
        while self.on(Bus::MASTER.into()).count() > self.cap {
            let Some(least) = self.on(Bus::MASTER.into()).min_by_key(|voice| voice.rank()) else { break };
            self.fade_out(least.id.into(), 0.0);
        }
    }

    /// The voices on a channel that have yet to end.
    pub fn on(&self, channel: Channel) -> impl Iterator<Item = &Playing> {
        self.voices.iter().filter(move |voice| !voice.ended && voice.is_on(channel))
    }

    pub fn find_music(&self, sound: Sound) -> Option<Voice> {
        let is_it = |voice: &&Playing| voice.play.sound == sound && voice.play.looped && !voice.fading_out;
        self.on(Bus::MUSIC.into()).find(is_it).map(|voice| voice.id)
    }

    pub fn controls(&mut self, channel: Channel) -> Option<&mut Controls> {
        if let Channel::Bus(Bus(number)) = channel {
            self.buses.resize(self.buses.len().max(usize::from(number) + 1), Controls::NEUTRAL);
            return self.buses.get_mut(usize::from(number));
        }
        self.voices
            .iter_mut()
            .find(|voice| !voice.ended && voice.is_on(channel))
            .map(|voice| &mut voice.controls)
    }

    pub fn fade_out(&mut self, channel: Channel, seconds: f32) {
        self.voices.retain_mut(|voice| {
            if voice.is_on(channel) {
                voice.envelope.fall_within(seconds);
                voice.fading_out = true;
            }
            voice.survives_fade(&mut self.output)
        });
    }

    fn advance(&mut self, dt: f32, assets: &Assets) {
        self.buses.iter_mut().for_each(|bus| bus.volume.advance(dt));
        let bus = |Bus(number)| self.buses.get(usize::from(number)).unwrap_or(&Controls::NEUTRAL);
        let output = &mut self.output;
        // A sound may take any time to arrive, so those that linger need a bound of their own.
        let mut lingering = 0;
        self.voices.retain_mut(|voice| {
            voice.controls.volume.advance(dt);
            voice.envelope.advance(dt);
            let own_bus =
                if voice.play.bus == Bus::MASTER { &Controls::NEUTRAL } else { bus(voice.play.bus) };
            let mix = Mix::of(voice.envelope.value, [&voice.controls, own_bus, bus(Bus::MASTER)]);
            if voice.mix.replace(mix) != Some(mix) {
                output.set(voice.id.0, mix);
            }
            if voice.ended {
                lingering += 1;
                if lingering > self.cap || !output.is_busy(voice.id.0) {
                    output.stop(voice.id.0);
                    return false;
                }
            }
            voice.position += f64::from(mix.pitch * dt);
            if voice.play.looped {
                voice.position -= (voice.position / voice.length).floor() * voice.length;
            } else {
                voice.ended = voice.position >= voice.length;
            }
            voice.survives_fade(output)
        });
        output.finish_tick(assets);
    }
}
