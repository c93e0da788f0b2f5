//! Draws meshes and ribbons in software. Those that follow one another wait in a queue, so that
//! natively each core can paint its own rows of them all.

use super::corner::unpack;
use super::placement::{Placement, Room};
use super::snapshots::{Snapshot, Snapshots};
use super::triangles::{Impression, Triangles};
use super::weave::Weaver;
use crate::render::{Cpu, Placed, Sampler, Wrap, untrim};
use kineo_core::math::{Affine2, Mat2, Rect};
use std::cell::RefCell;
use std::sync::Arc;

/// The most that wait. A browser has one thread, so there they need only stay in the cache.
const MOST_JOBS: usize = if cfg!(target_arch = "wasm32") { 32 } else { 2048 };
/// A triangle takes about as long as this many pixels.
const FACE_EFFORT: usize = 40;

/// Looks for a snapshot. A game with only ribbons, which have none, then links no code for them.
type Find = fn(&mut Snapshots, &Cpu, &Placement) -> Option<Snapshot>;

enum Job {
    Fill(Placement),
    Paste(Snapshot),
}

#[derive(Default)]
struct Queue {
    /// Each with the pixels that it may cover.
    jobs: Vec<(Rect, Job)>,
    /// About how many pixels they come to.
    effort: usize,
    /// Room for the triangles of ribbons. The first `ribbons_used` are taken.
    ribbons: Vec<Arc<Triangles>>,
    ribbons_used: usize,
    snapshots: Snapshots,
    untrimmed: Vec<u32>,
}

/// Paints all that waits.
pub(super) fn flush(cpu: &mut Cpu) {
    with_queue(cpu, &mut |cpu, queue| queue.flush(cpu, None));
}

pub(super) fn queue_ribbon(cpu: &mut Cpu, placed: &Placed, weaver: &Weaver) {
    with_queue(cpu, &mut |cpu, queue| {
        queue.ribbons.resize_with(queue.ribbons.len().max(queue.ribbons_used + 1), Arc::default);
        let room = &mut queue.ribbons[queue.ribbons_used];
        weaver.widen(Arc::get_mut(room).expect("no job outlives a flush"));
        let triangles = room.clone();
        queue.ribbons_used += 1;
        queue.add(cpu, placed, &triangles, None, |_, _, _| None);
    });
}

pub(super) fn queue(
    cpu: &mut Cpu,
    placed: &Placed,
    triangles: &Arc<Triangles>,
    stamps: Option<&[Impression]>,
) {
    with_queue(cpu, &mut |cpu, queue| queue.add(cpu, placed, triangles, stamps, Snapshots::of));
}

fn with_queue(cpu: &mut Cpu, work: &mut dyn FnMut(&mut Cpu, &mut Queue)) {
    let queue = cpu.shared(|_| RefCell::<Queue>::default());
    work(cpu, &mut queue.borrow_mut());
}

impl Queue {
    fn add(
        &mut self,
        cpu: &mut Cpu,
        placed: &Placed,
        triangles: &Arc<Triangles>,
        stamps: Option<&[Impression]>,
        find: Find,
    ) {
        let (mut untrimmed, bounds) = (std::mem::take(&mut self.untrimmed), triangles.bounds());
        let image = triangles.image.and_then(|image| cpu.image(image, placed.node.filter()));
        let wrap = if triangles.repeats { Wrap::Repeat } else { Wrap::Clamp };
        let sampler =
            image.map(|(sampler, picture)| Sampler { wrap, ..untrim(sampler, &picture, &mut untrimmed) });
        // Only what has the same image can wait together.
        if sampler.is_some() {
            self.flush(cpu, None);
        }
        let is_loaded = sampler.is_some() == triangles.image.is_some();
        for number in 0..if is_loaded { stamps.map_or(1, <[_]>::len) } else { 0 } {
            let mut copy = *placed;
            if let Some(&Impression { basis, position, color }) = stamps.map(|stamps| &stamps[number]) {
                copy = placed.then(Affine2::from_mat2_translation(Mat2::from_cols_array(&basis), position));
                copy.tint *= unpack(color);
            }
            self.push(cpu, Placement::new(triangles, &copy, cpu.pen.shade(&copy.paint())), bounds, find);
            if self.jobs.len() == MOST_JOBS {
                self.flush(cpu, sampler.as_ref());
            }
        }
        if sampler.is_some() {
            self.flush(cpu, sampler.as_ref());
        }
        self.untrimmed = untrimmed;
    }

    fn push(&mut self, cpu: &Cpu, placement: Placement, bounds: Rect, find: Find) {
        let reach = placement.reach(bounds);
        let area = cpu.pen.clip.within(reach);
        if area.is_empty() {
            return;
        }
        let pixels = (area.max - area.min).element_product() as usize;
        self.effort = self.effort.saturating_add(pixels / 2 + FACE_EFFORT * placement.triangles.faces.len());
        let snapshot = find(&mut self.snapshots, cpu, &placement);
        self.jobs.push((reach, snapshot.map_or(Job::Fill(placement), Job::Paste)));
    }

    fn flush(&mut self, cpu: &mut Cpu, sampler: Option<&Sampler>) {
        let (jobs, snapshots, effort) = (&self.jobs, &self.snapshots, std::mem::take(&mut self.effort));
        if !jobs.is_empty() {
            cpu.ready().in_bands(&|| effort, &|band| {
                let (seen, mut room) = (band.seen(), None::<Room>);
                for (_, job) in jobs.iter().filter(|job| job.0.overlaps(seen)) {
                    match job {
                        Job::Fill(placement) => {
                            placement.draw(band, sampler, room.get_or_insert_with(bytemuck::Zeroable::zeroed))
                        }
                        Job::Paste(snapshot) => snapshots.paste(band, snapshot),
                    }
                }
            });
        }
        self.jobs.clear();
        self.ribbons_used = 0;
        self.snapshots.tidy(cpu.frame_number());
    }
}
