//! Sound through kira.

use super::controls::Mix;
use super::listener::{Listener, ListenerBackend};
use super::mixer::MOST_VOICES;
use crate::RawFile;
use crate::assets::{Assets, Loading};
use crate::sound::SoundData;
use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::sound::{EndPosition, FromFileError, PlaybackPosition, PlaybackState, Region};
use kira::track::{MainTrackBuilder, MainTrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};
use std::collections::BTreeMap;
use std::error::Error;
use std::io::Cursor;
use std::time::Duration;

/// The most memory that decoded effects keep between playings.
const CACHE_BYTES: usize = 32 << 20;
/// Every change takes this long, or it would click.
const GLIDE: Tween = Tween {
    start_time: kira::StartTime::Immediate,
    duration: Duration::from_millis(15),
    easing: kira::Easing::Linear,
};

type Outcome<T> = Result<T, Box<dyn Error>>;

trait Device {
    fn track(&mut self) -> &mut MainTrackHandle;
}

impl<B: Backend> Device for AudioManager<B> {
    fn track(&mut self) -> &mut MainTrackHandle {
        self.main_track()
    }
}

pub(super) struct Output {
    /// With none, every call does nothing.
    device: Option<Box<dyn Device>>,
    has_opened: bool,
    streams: bool,
    waiting: BTreeMap<u32, Waiting>,
    playing: BTreeMap<u32, Handle>,
    /// By hash, from the least recently played.
    decoded: Vec<(u64, StaticSoundData)>,
}

/// A voice that starts once it has a mix, and its file has arrived.
struct Waiting {
    sound: SoundData,
    looped: bool,
    decoded: Option<StaticSoundData>,
    mix: Option<Mix>,
}

enum Handle {
    Whole(StaticSoundHandle),
    Streamed(StreamingSoundHandle<FromFileError>),
}

/// Kira's two kinds of sound have the same methods, but share no trait.
macro_rules! either {
    ($handle:expr, |$inner:ident| $act:expr) => {
        match $handle {
            Handle::Whole($inner) => $act,
            Handle::Streamed($inner) => $act,
        }
    };
}

impl Output {
    pub fn new() -> Output {
        let (waiting, playing) = Default::default();
        Output { device: None, has_opened: false, streams: true, waiting, playing, decoded: Vec::new() }
    }

    /// Finds the speakers, the first time.
    pub fn open(&mut self) {
        if !std::mem::replace(&mut self.has_opened, true) {
            match AudioManager::<kira::DefaultBackend>::new(settings(Default::default())) {
                Ok(manager) => self.device = Some(Box::new(manager)),
                Err(error) => eprintln!("warning: the game is silent, as no sound device opened: {error:?}"),
            }
        }
    }

    pub fn listen(&mut self, streams: bool) -> Listener {
        let listener = Listener::default();
        let Ok(manager) = AudioManager::<ListenerBackend>::new(settings(listener.clone()));
        *self = Output { device: Some(Box::new(manager)), has_opened: true, streams, ..Output::new() };
        listener
    }

    pub fn add(&mut self, voice: u32, sound: &SoundData, looped: bool, assets: &Assets) {
        if self.device.is_none() {
            return;
        }
        let decoded = match sound.stream_group() {
            Some(group) => {
                assets.load(group);
                None
            }
            None => match self.decode(sound, assets) {
                Ok(decoded) => Some(decoded),
                Err(error) => return complain(sound, &*error),
            },
        };
        self.waiting.insert(voice, Waiting { sound: *sound, looped, decoded, mix: None });
    }

    pub fn set(&mut self, voice: u32, mix: Mix) {
        if let Some(waiting) = self.waiting.get_mut(&voice) {
            waiting.mix = Some(mix);
        } else if let Some(handle) = self.playing.get_mut(&voice) {
            either!(handle, |handle| {
                handle.set_volume(decibels(mix.volume), GLIDE);
                handle.set_panning(mix.pan, GLIDE);
                handle.set_playback_rate(f64::from(mix.pitch), GLIDE);
            });
        }
    }

    pub fn stop(&mut self, voice: u32) {
        self.waiting.remove(&voice);
        if let Some(mut handle) = self.playing.remove(&voice) {
            either!(&mut handle, |handle| handle.stop(GLIDE));
        }
    }

    pub fn is_busy(&self, voice: u32) -> bool {
        let goes_on = |handle: &Handle| either!(handle, |handle| handle.state()) != PlaybackState::Stopped;
        self.waiting.contains_key(&voice) || self.playing.get(&voice).is_some_and(goes_on)
    }

    pub fn finish_tick(&mut self, assets: &Assets) {
        let is_ready = |_: &u32, waiting: &mut Waiting| {
            waiting.sound.stream_group().is_none_or(|group| assets.loading(group) == Loading::Ready)
        };
        let ready: Vec<_> = self.waiting.extract_if(.., is_ready).collect();
        for (voice, waiting) in &ready {
            match self.start(waiting, assets) {
                Ok(handle) => self.playing.extend(handle.map(|handle| (*voice, handle))),
                Err(error) => complain(&waiting.sound, &*error),
            }
        }
        ready
            .iter()
            .filter_map(|(_, waiting)| waiting.sound.stream_group())
            .for_each(|group| assets.unload(group));
    }

    fn start(&mut self, waiting: &Waiting, assets: &Assets) -> Outcome<Option<Handle>> {
        let Waiting { sound, looped, decoded, mix: Some(mix) } = waiting else { return Ok(None) };
        let decoded = match decoded {
            None if !self.streams => Some(self.decode(sound, assets)?),
            decoded => decoded.clone(),
        };
        let Some(device) = &mut self.device else { return Ok(None) };
        macro_rules! play {
            ($data:expr) => {{
                // A decoder may count padding that the file says to leave out.
                let end = PlaybackPosition::Samples($data.num_frames().min(sound.samples as usize));
                let all = Region { start: PlaybackPosition::Samples(0), end: EndPosition::Custom(end) };
                let data = $data.slice(all).loop_region(looped.then_some(all));
                let data =
                    data.volume(decibels(mix.volume)).panning(mix.pan).playback_rate(f64::from(mix.pitch));
                device.track().play(data).map_err(|error| format!("{error:?}"))?
            }};
        }
        Ok(Some(match decoded {
            Some(data) => Handle::Whole(play!(data)),
            None => {
                let data = StreamingSoundData::from_cursor(encoded(sound, assets))?;
                Handle::Streamed(play!(data))
            }
        }))
    }

    fn decode(&mut self, sound: &SoundData, assets: &Assets) -> Outcome<StaticSoundData> {
        let data = match self.decoded.iter().position(|entry| entry.0 == sound.hash) {
            Some(known) => self.decoded.remove(known).1,
            None => StaticSoundData::from_cursor(encoded(sound, assets))?,
        };
        self.decoded.push((sound.hash, data.clone()));
        while self.decoded.iter().map(|entry| size_of_val(&*entry.1.frames)).sum::<usize>() > CACHE_BYTES {
            self.decoded.remove(0);
        }
        Ok(data)
    }
}

fn settings<B: Backend>(backend_settings: B::Settings) -> AudioManagerSettings<B> {
    AudioManagerSettings {
        capacities: Default::default(),
        // Voices that were stopped take a moment to die away.
        main_track_builder: MainTrackBuilder::new().sound_capacity(8 * MOST_VOICES),
        internal_buffer_size: 128,
        backend_settings,
    }
}

fn encoded(sound: &SoundData, assets: &Assets) -> Cursor<Vec<u8>> {
    Cursor::new(assets.bytes(RawFile(sound.encoded)))
}

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}

fn complain(sound: &SoundData, error: &dyn Error) {
    eprintln!("error: cannot play a {:?} sound of {:.2} s: {error}", sound.encoding, sound.seconds());
}
