//! One run's recording, and the replay that steers it if there is one.
//!
//! A run that plays is recorded too, so that it can go on after its replay and be played again.

use super::file::Entry;
use super::{Divergence, Replay, StateHash, host};
use crate::input::Event;
use crate::math::{UVec2, Vec2};
use crate::outside::{self, Witness};
use crate::{Config, Context, Game, Scaling, View};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

/// How a replay is played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// At the game's pace, and checked. The player then takes over, and nothing is ever saved.
    Watch,
    /// As fast as a tool asks, and checked. The game stops at its end.
    Verify,
    /// As fast as possible, and unchecked. The run then goes on as the player's own.
    Resume,
}

/// Takes each new stretch of a recording's bytes.
pub(super) type Sink = Box<dyn FnMut(&[u8])>;

pub(crate) struct Session {
    config: Config,
    pub(crate) mode: Option<Mode>,
    state: RefCell<State>,
}

struct State {
    recorder: Recorder,
    playback: Option<Playback>,
    divergence: Option<Divergence>,
    values: Vec<Value>,
    in_tick: bool,
    /// Events that the last tick left in the input's queue. They are recorded already.
    left_over: usize,
}

struct Recorder {
    replay: Replay,
    sink: Option<Sink>,
    hashes: bool,
    dt: Option<f32>,
    view: Vec2,
    hash: Option<[u8; 4]>,
}

struct Playback {
    replay: Replay,
    offset: usize,
    dt: Option<f32>,
    view: Vec2,
    /// The hash that the present tick should end with.
    hash: Option<[u8; 4]>,
}

/// What is known of one key of [`outside::value`].
#[derive(Default)]
struct Value {
    key: Vec<u8>,
    /// How often this tick has asked.
    asked: u32,
    recorded: Option<Vec<u8>>,
    played: Option<Vec<u8>>,
    /// What it becomes, and at which asking of this tick.
    coming: VecDeque<(u32, Vec<u8>)>,
}

impl Value {
    fn find<'a>(values: &'a mut Vec<Value>, key: &[u8]) -> &'a mut Value {
        let row = values.binary_search_by(|value| value.key[..].cmp(key)).unwrap_or_else(|row| {
            values.insert(row, Value { key: key.to_vec(), ..Value::default() });
            row
        });
        &mut values[row]
    }

    fn catch_up(&mut self, asked: u32) {
        while let Some((_, bytes)) = self.coming.pop_front_if(|(nth, _)| *nth <= asked) {
            self.played = Some(bytes);
        }
    }
}

impl Recorder {
    fn note(&mut self, entry: Entry) {
        let bytes = self.replay.push(&entry);
        if let Some(sink) = &mut self.sink {
            sink(bytes);
        }
    }
}

impl Session {
    /// Playing a replay sets the seed of `config`.
    pub(crate) fn new(
        config: &mut Config,
        play: Option<(Replay, Mode)>,
        hashes: bool,
        mut sink: Option<Sink>,
    ) -> Rc<Session> {
        let (view, mode) = (config.size.as_vec2(), play.as_ref().map(|(_, mode)| *mode));
        let playback = play.map(|(replay, _)| {
            config.seed = replay.seed();
            Playback { offset: replay.start, replay, dt: None, view, hash: None }
        });
        let replay = Replay::new(config);
        if let Some(sink) = &mut sink {
            sink(replay.as_bytes());
        }
        let recorder = Recorder { replay, sink, hashes, dt: None, view, hash: None };
        let state =
            State { recorder, playback, divergence: None, values: Vec::new(), in_tick: false, left_over: 0 };
        Rc::new(Session { config: *config, mode, state: RefCell::new(state) })
    }

    /// Makes `session` the one that [`outside`] answers for. Tests run many games on a thread.
    pub(crate) fn enter(session: Option<&Rc<Session>>) {
        outside::set_witness(session.map(|session| Rc::downgrade(session) as Weak<dyn Witness>));
    }

    pub(crate) fn recording(&self) -> Replay {
        self.state.borrow().recorder.replay.clone()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.state.borrow().playback.is_some()
    }

    pub(crate) fn divergence(&self) -> Option<Divergence> {
        self.state.borrow().divergence
    }

    /// Swaps what came from outside for what the replay has, and records the result.
    pub(crate) fn begin_tick(&self, cx: &mut Context) {
        if let State { playback: Some(playback), values, left_over, .. } = &mut *self.state.borrow_mut() {
            cx.input.keep_waiting(*left_over);
            let last_hash = playback.hash.take();
            while let Some(entry) = playback.replay.next(&mut playback.offset) {
                let last = entry.ends_tick();
                match entry {
                    Entry::Tick => {}
                    Entry::Hashed(hash) => playback.hash = Some(hash),
                    Entry::Unchanged => playback.hash = last_hash,
                    Entry::Input(event) => cx.input.queue(event),
                    Entry::Dt(dt) => playback.dt = Some(dt),
                    Entry::View(size) => playback.view = size,
                    Entry::Value { key, nth, value } => {
                        Value::find(values, key).coming.push_back((nth, value.to_vec()));
                    }
                }
                if last {
                    break;
                }
            }
            cx.time.real_dt = playback.dt.unwrap_or(cx.time.real_dt);
        }
        self.fit_view(cx);
        let State { recorder, in_tick, left_over, .. } = &mut *self.state.borrow_mut();
        *in_tick = true;
        if recorder.dt.replace(cx.time.real_dt) != Some(cx.time.real_dt) {
            recorder.note(Entry::Dt(cx.time.real_dt));
        }
        if std::mem::replace(&mut recorder.view, cx.view.size) != cx.view.size {
            recorder.note(Entry::View(cx.view.size));
        }
        for event in cx.input.waiting().iter().skip(*left_over) {
            recorder.note(Entry::Input(*event));
        }
    }

    /// Call once the tick has taken its events from the queue.
    pub(crate) fn input_taken(&self, cx: &mut Context) {
        self.state.borrow_mut().left_over = cx.input.waiting().len();
    }

    pub(crate) fn end_tick(&self, game: &impl Game, cx: &mut Context) {
        let (expected, hashes) = {
            let state = self.state.borrow();
            let checks = state.divergence.is_none() && self.mode != Some(Mode::Resume);
            (
                state.playback.as_ref().and_then(|playback| playback.hash).filter(|_| checks),
                state.recorder.hashes,
            )
        };
        let hash = (hashes || expected.is_some()).then(|| (StateHash::of(game, cx) as u32).to_le_bytes());
        self.close_tick(hash.filter(|_| hashes), expected.is_some() && hash != expected, cx);
    }

    fn close_tick(&self, hash: Option<[u8; 4]>, differs: bool, cx: &mut Context) {
        let mut state = self.state.borrow_mut();
        state.in_tick = false;
        let before = std::mem::replace(&mut state.recorder.hash, hash);
        state.recorder.note(match hash {
            None => Entry::Tick,
            Some(_) if hash == before => Entry::Unchanged,
            Some(hash) => Entry::Hashed(hash),
        });
        // A rebuilt game may ask less often than the recording did.
        for value in &mut state.values {
            value.catch_up(u32::MAX);
            value.asked = 0;
        }
        if differs {
            let divergence = Divergence { tick: cx.time.tick };
            state.divergence = Some(divergence);
            if self.mode == Some(Mode::Watch) {
                host::warn(&divergence.to_string());
            }
        }
        let ended = state.playback.take_if(|playback| playback.offset == playback.replay.as_bytes().len());
        drop(state);
        if ended.is_some() && self.mode != Some(Mode::Verify) {
            // The player holds none of the keys that the recording ended with.
            cx.input.queue(Event::Blur);
            cx.set_view(View::fit(&self.config, cx.view.surface));
        }
    }

    /// Gives a view that fills its window the size that it had in the recording, between bars.
    pub(crate) fn fit_view(&self, cx: &mut Context) {
        if let Some(playback) = &self.state.borrow().playback
            && self.config.scaling == Scaling::Fill
            && playback.view != cx.view.size
        {
            let mut view = cx.view;
            view.size = playback.view;
            view.scale = (view.surface.as_vec2() / view.size).min_element();
            view.extent = (view.size * view.scale + 0.5).as_uvec2().max(UVec2::ONE).min(view.surface);
            view.corner = (view.surface - view.extent) / 2;
            cx.set_view(view);
        }
    }
}

impl Witness for Session {
    fn observe(&self, key: Vec<u8>, live: Vec<u8>) -> Option<Vec<u8>> {
        let State { recorder, playback, values, in_tick, .. } = &mut *self.state.borrow_mut();
        let value = Value::find(values, &key);
        if *in_tick {
            value.catch_up(value.asked);
        }
        let played = playback.as_ref().and_then(|_| value.played.clone());
        if *in_tick {
            let seen = played.clone().unwrap_or(live);
            if value.recorded.as_ref() != Some(&seen) {
                recorder.note(Entry::Value { key: &key, nth: value.asked, value: &seen });
                value.recorded = Some(seen);
            }
            value.asked += 1;
        }
        played
    }

    fn is_replaying(&self) -> bool {
        self.mode.is_some_and(|mode| mode != Mode::Resume || self.is_playing())
    }
}
