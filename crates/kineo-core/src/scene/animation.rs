//! Sprite-sheet animation.

use super::{NodeMut, NodeView, Scene, Spawn};
use kineo_pack::sheet::{Playback, SheetData, SheetFrame};
use kineo_pack::{Image, Sheet};
use std::ops::Deref;
use std::rc::Rc;

/// A run of frames, and how to play it. Unless told otherwise, it plays as its file says.
#[derive(Clone, Debug)]
#[must_use = "give it to `node.play` or `scene.add`"]
pub struct Animation {
    frames: Frames,
    clip: Option<&'static str>,
    frame_seconds: Option<f32>,
    speed: f32,
    reverse: Option<bool>,
    ping_pong: Option<bool>,
    passes: Option<u32>,
}

#[derive(Clone, Debug)]
enum Frames {
    Baked(Sheet),
    Given(Rc<SheetData>),
}

impl Animation {
    /// All the frames of a sheet: an atlas, a grid, an Aseprite file or one of its tags.
    pub fn new(sheet: Sheet) -> Animation {
        Animation::of(Frames::Baked(sheet))
    }

    /// A loop of images, each with its duration in seconds.
    pub fn from_frames(frames: impl IntoIterator<Item = (Image, f32)>) -> Animation {
        let frame = |(image, seconds): (Image, f32)| SheetFrame {
            name: String::new(),
            image,
            milliseconds: (seconds * 1000.0 + 0.5) as u32,
        };
        Animation::of(Frames::Given(Rc::new(SheetData {
            frames: frames.into_iter().map(frame).collect(),
            ..SheetData::default()
        })))
    }

    fn of(frames: Frames) -> Animation {
        Animation {
            frames,
            clip: None,
            frame_seconds: None,
            speed: 1.0,
            reverse: None,
            ping_pong: None,
            passes: None,
        }
    }

    /// Plays only the sheet's animation of this name.
    pub fn clip(self, name: &'static str) -> Animation {
        Animation { clip: Some(name), ..self }
    }

    /// Shows every frame for the same time.
    pub fn fps(self, frames_per_second: f32) -> Animation {
        Animation { frame_seconds: Some(1.0 / frames_per_second), ..self }
    }

    /// Multiplies its pace. At 0 it stands still.
    pub fn speed(self, speed: f32) -> Animation {
        Animation { speed, ..self }
    }

    /// Starts from the last frame.
    pub fn reversed(self) -> Animation {
        Animation { reverse: Some(true), ..self }
    }

    /// Turns round at each end.
    pub fn ping_pong(self) -> Animation {
        Animation { ping_pong: Some(true), ..self }
    }

    /// Stops after going from one end to the other this many times; 0 loops for ever.
    pub fn passes(self, passes: u32) -> Animation {
        Animation { passes: Some(passes), ..self }
    }

    /// Stops on its final frame.
    pub fn once(self) -> Animation {
        self.passes(1)
    }
}

/// The component of a node that plays an animation.
struct Player {
    sheet: Rc<SheetData>,
    clip: Option<usize>,
    frame_seconds: Option<f32>,
    speed: f32,
    playback: Playback,
    /// Frames shown in this pass, before the present one.
    step: usize,
    pass: u32,
    shown_for: f32,
    finished: bool,
}

impl Player {
    fn len(&self) -> usize {
        self.clip.map_or(self.sheet.frames.len(), |clip| self.sheet.clips[clip].frames.len())
    }

    fn position(&self) -> usize {
        let backwards = self.playback.reverse != (self.playback.ping_pong && self.pass % 2 == 1);
        if backwards { self.len() - 1 - self.step } else { self.step }
    }

    fn frame(&self) -> &SheetFrame {
        let position = self.position();
        &self.sheet.frames
            [self.clip.map_or(position, |clip| self.sheet.clips[clip].frames[position] as usize)]
    }

    /// Returns whether it reached another frame.
    fn advance(&mut self, dt: f32) -> bool {
        // No tick skips more than a minute, and no frame is shorter than a millisecond.
        self.shown_for += (dt * self.speed).clamp(0.0, 60.0);
        let mut moved = false;
        while !self.finished {
            let seconds = self.frame_seconds.unwrap_or(self.frame().milliseconds as f32 / 1000.0).max(0.001);
            // The slack keeps a duration of whole ticks from lasting one more through rounding.
            if self.shown_for + 1e-5 < seconds || self.shown_for.is_nan() {
                break;
            }
            self.shown_for -= seconds;
            moved = true;
            if self.step + 1 < self.len() {
                self.step += 1;
            } else if self.playback.passes != 0 && self.pass + 1 >= self.playback.passes {
                self.finished = true;
            } else {
                self.pass = self.pass.wrapping_add(1);
                self.step = usize::from(self.playback.ping_pong && self.len() > 1);
            }
        }
        moved
    }
}

impl Spawn for Animation {
    #[track_caller]
    fn spawn(self, node: &mut NodeMut) {
        node.play(self);
    }
}

impl<S: Deref<Target = Scene>> NodeView<S> {
    /// Whether it has an animation that has not finished.
    pub fn is_playing(&self) -> bool {
        self.component::<Player>().is_some_and(|player| !player.finished)
    }

    /// The place of the frame that it shows in its animation, from 0.
    pub fn animation_frame(&self) -> Option<usize> {
        self.component::<Player>().map(Player::position)
    }
}

impl NodeMut<'_> {
    /// Plays an animation. If the same frames are already playing they carry on, at the new pace,
    /// so it is fine to call this every tick; [`stop`](Self::stop) first to start them again.
    ///
    /// # Panics
    /// If it has no frames, or its sheet has no such [clip](Animation::clip).
    #[track_caller]
    pub fn play(&mut self, animation: Animation) -> &mut Self {
        let sheet = match animation.frames {
            Frames::Baked(sheet) => self.scene.assets.sheet(sheet),
            Frames::Given(sheet) => sheet,
        };
        let clip =
            animation.clip.map(|name| sheet.clips.iter().position(|clip| clip.name == name).ok_or(name));
        let clip = match clip.transpose() {
            Ok(clip) => clip,
            Err(name) => panic!("the sheet has no animation called \"{name}\""),
        };
        let own = clip.map_or(sheet.playback, |clip| sheet.clips[clip].playback);
        let playback = Playback {
            reverse: animation.reverse.unwrap_or(own.reverse),
            ping_pong: animation.ping_pong.unwrap_or(own.ping_pong),
            passes: animation.passes.unwrap_or(own.passes),
        };
        let Animation { frame_seconds, speed, .. } = animation;
        if let Some(player) = self.component_mut::<Player>()
            && !player.finished
            && (player.clip, player.playback) == (clip, playback)
            && (Rc::ptr_eq(&player.sheet, &sheet) || player.sheet.frames == sheet.frames)
        {
            (player.frame_seconds, player.speed) = (frame_seconds, speed);
            return self;
        }
        let player = Player {
            sheet,
            clip,
            frame_seconds,
            speed,
            playback,
            step: 0,
            pass: 0,
            shown_for: 0.0,
            finished: false,
        };
        assert!(player.len() > 0, "an animation needs a frame");
        self.scene.store::<Player>().system = Some(|scene, dt| {
            scene.each(|mut node, player: &mut Player| {
                if player.advance(dt) {
                    node.set_image(player.frame().image);
                }
            });
        });
        self.set_image(player.frame().image).insert(player)
    }

    /// Stops its animation on the frame that it shows.
    pub fn stop(&mut self) -> &mut Self {
        self.take::<Player>();
        self
    }
}

#[cfg(debug_assertions)]
impl Scene {
    /// Gives each player the new version of its sheet. It carries on from the same step.
    pub(super) fn reload_animations(&mut self) {
        let assets = self.assets.clone();
        self.each(|mut node, player: &mut Player| {
            let mut sheet = player.sheet.clone();
            if !assets.refresh(&mut sheet) {
                return;
            }
            let old_clip = player.clip.map(|clip| &player.sheet.clips[clip]);
            let clip = old_clip.and_then(|old| sheet.clips.iter().position(|new| new.name == old.name));
            // An animation that was deleted plays on as it was.
            if clip.is_some() != old_clip.is_some() {
                return;
            }
            if player.playback == old_clip.map_or(player.sheet.playback, |clip| clip.playback) {
                player.playback = clip.map_or(sheet.playback, |clip| sheet.clips[clip].playback);
            }
            let is_shown = node.image() == Some(player.frame().image);
            (player.sheet, player.clip) = (sheet, clip);
            player.step = if player.finished { player.len() - 1 } else { player.step.min(player.len() - 1) };
            if is_shown {
                node.set_image(player.frame().image);
            }
        });
    }
}
