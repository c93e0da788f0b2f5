//! Ribbons that nodes leave behind them.

use super::outline::{around, coincide};
use super::ribbon::{MAX_POINTS, RibbonStyle};
use super::track::Track;
use super::weave::Weaver;
use super::{gl, soft};
use crate::render::{Cpu, Figure, Gpu, Needs, NodeEffects, Placed, ReadEffects};
use kineo_core::assets::Assets;
use kineo_core::math::{Rect, Vec2};
use kineo_core::misuse;
use kineo_core::scene::{NodeMut, Scene, Spawn};
use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;

/// A ribbon along the way that its node has come. The style's ramps run from now to `seconds` ago.
///
/// It stays in the world when its node moves, turns or is scaled, and starts anew after a
/// `teleport`. Make it a child of what it follows, with a negative z to draw it behind.
pub struct Trail {
    /// How it looks.
    pub style: RibbonStyle,
    seconds: f32,
    /// Places and when the node was there, newest first.
    marks: VecDeque<(Vec2, f64)>,
    clock: f64,
    dt: f32,
    track: Option<Track>,
    weaver: RefCell<Weaver>,
}

/// Reaches the trail of a node.
pub trait NodeTrail {
    /// Its trail, to change.
    ///
    /// # Panics
    /// If it has none.
    fn trail(&mut self) -> &mut Trail;
}

impl NodeTrail for NodeMut<'_> {
    #[track_caller]
    fn trail(&mut self) -> &mut Trail {
        match self.figure_mut::<Wake>() {
            Some(Wake(trail)) => trail,
            None => misuse("this node has no trail"),
        }
    }
}

impl Trail {
    /// A trail that lasts for `seconds`.
    ///
    /// # Panics
    /// If that is not above 0.
    #[track_caller]
    pub fn new(style: RibbonStyle, seconds: f32) -> Trail {
        if seconds.is_nan() || seconds <= 0.0 {
            misuse("a trail must last for longer than 0 seconds");
        }
        let (marks, weaver) = Default::default();
        Trail { style, seconds, marks, clock: 0.0, dt: 0.0, track: None, weaver }
    }

    /// Forgets the way so far.
    pub fn clear(&mut self) {
        self.marks.clear();
    }

    fn tick(&mut self, track: Track, dt: f32) {
        if track.jumped || self.marks.is_empty() {
            self.marks.clear();
            self.marks.push_front((track.before.translation, self.clock));
        }
        (self.clock, self.dt, self.track) = (self.clock + f64::from(dt), dt, Some(track));
        // A long trail keeps fewer marks than there are ticks.
        let spacing = f64::from(self.seconds) / (MAX_POINTS - 8) as f64;
        if self.marks.len() > 2 && self.marks[1].1 - self.marks[2].1 < spacing {
            self.marks.remove(1);
        }
        self.marks.push_front((track.now.translation, self.clock));
        // A frame can show the tick before this one, and its tail lies between two marks.
        let oldest = self.clock - f64::from(dt + self.seconds);
        while self.marks.len() > 2 && self.marks[self.marks.len() - 2].1 <= oldest {
            self.marks.pop_back();
        }
    }

    fn is_visible(&self) -> bool {
        self.marks.iter().any(|mark| !coincide(mark.0, self.marks[0].0))
    }

    /// Where the node was at a time, as far as the marks go back.
    fn place_at(&self, time: f64) -> (Vec2, f64) {
        let older = self.marks.partition_point(|mark| mark.1 > time);
        let ((to, end), (from, start)) =
            (self.marks[older.saturating_sub(1)], self.marks[older.min(self.marks.len() - 1)]);
        if start < end {
            (from.lerp(to, ((time - start) / (end - start)) as f32), time)
        } else {
            (from, start)
        }
    }

    /// Its rungs as they were `lag` ticks ago.
    fn woven(&self, lag: f32) -> RefMut<'_, Weaver> {
        let mut weaver = self.weaver.borrow_mut();
        let now = self.clock - f64::from(lag * self.dt);
        let ends = (!self.marks.is_empty())
            .then(|| [now, now - f64::from(self.seconds)].map(|time| self.place_at(time)));
        let points = ends.into_iter().flat_map(|[head, tail]| {
            let between = self.marks.iter().copied().filter(move |mark| tail.1 < mark.1 && mark.1 < head.1);
            [head].into_iter().chain(between).chain([tail])
        });
        weaver.weave(&self.style, points.map(|(place, time)| (place, (now - time) as f32 / self.seconds)));
        weaver
    }
}

/// The figure of a [`Trail`], which only spawning sets up to be ticked.
struct Wake(Trail);

/// Marks the nodes that have a [`Wake`].
struct HasTrail;

impl Spawn for Trail {
    fn spawn(self, node: &mut NodeMut) {
        node.set_figure(Wake(self)).insert(HasTrail).scene_mut().set_system::<HasTrail>(tick_all);
    }
}

fn tick_all(scene: &mut Scene, dt: f32) {
    scene.each(|mut node, _: &mut HasTrail| {
        let Some(Wake(trail)) = node.figure() else { return };
        let track = Track::follow(&node, trail.track.as_ref());
        // One that has shrunk to nothing costs no frame until its node moves again.
        if track.jumped || track.step() != Vec2::ZERO || trail.is_visible() {
            node.trail().tick(track, dt);
        }
    });
}

impl Figure for Wake {
    fn bounds(&self, _assets: &Assets) -> Rect {
        let (Trail { marks, style, track, .. }, places) = (&self.0, self.0.marks.iter().map(|mark| mark.0));
        let span = marks.iter().zip(places.clone().skip(1)).map(|(mark, older)| mark.0.distance(older));
        let world = around(places).grown(style.reach(span.fold(0.0, f32::max)));
        track.filter(|_| self.0.is_visible()).map_or(Rect::NOWHERE, |track| track.enclose(world))
    }

    fn needs(&self, needs: &mut Needs) {
        self.0.style.image.into_iter().for_each(|image| needs.image(image));
        if self.0.is_visible() {
            needs.every_frame();
        }
    }

    fn gl(&self, gpu: &mut Gpu, placed: &Placed) {
        gl::draw_ribbons(gpu, &placed.in_world(), &self.0.woven(gpu.moment.lag), None);
    }

    fn gl_with_following(&self, gpu: &mut Gpu, placed: &Placed) {
        let reader: gl::RibbonReader = |figure, placed, lag, take| {
            figure.downcast_ref().is_some_and(|Wake(trail)| take(&trail.woven(lag), &placed.in_world()))
        };
        gl::draw_ribbons(gpu, &placed.in_world(), &self.0.woven(gpu.moment.lag), Some(reader));
    }

    fn soft(&self, cpu: &mut Cpu, placed: &Placed) {
        self.queue_soft(cpu, placed).inspect(|flush| flush(cpu));
    }

    fn queue_soft(&self, cpu: &mut Cpu, placed: &Placed) -> Option<fn(&mut Cpu)> {
        soft::queue_ribbon(cpu, &placed.in_world(), &self.0.woven(cpu.moment.lag));
        Some(soft::flush)
    }
}
