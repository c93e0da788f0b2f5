//! Draws again what was made for one size on screen, or from a cache that has been emptied.

use super::Painting;
use crate::collections::{SparseSet, bit, block_of};
use crate::frame::Tables;
use crate::math::{Mat2, Rect, rotation};
use crate::painter::{PaintCache, Painter, PixelGrid};
use crate::scene::Scene;
use crate::stage::Marks;
use crate::stage::cull::Lens;
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// Whose pieces a painter makes.
#[derive(Clone, Copy)]
pub(crate) enum Author {
    Node(u32),
    Layer(u32),
}

/// How a painter's work will be seen.
pub(crate) struct Outlook<'a> {
    pub(super) author: Author,
    /// From the painter's coordinates to device pixels.
    pub(super) basis: Mat2,
    pub(super) area: Rect,
    pub(super) watch: &'a mut Option<Box<dyn Watch>>,
}

/// Behind a trait object, so that a game that never asks about pixels does not link it.
pub(super) trait Watch: Any {
    fn before_paint(
        &mut self,
        paintings: &mut SparseSet<Painting>,
        marks: &[Marks],
        lenses: &[Lens],
        tables: &Tables,
        scene: &Scene,
    );
    fn after_paint(&mut self, paintings: &mut SparseSet<Painting>);
}

struct Watcher {
    frame: u32,
    nodes: SparseSet<Sight>,
    layers: SparseSet<Sight>,
    caches: Vec<Rc<dyn AnyCache>>,
}

/// The recent history of one author's scale on screen.
struct Sight {
    basis: Mat2,
    frame: u32,
    changed: bool,
    grid: PixelGrid,
    /// What its pieces were made for, if that matters to them.
    drawn: Option<PixelGrid>,
}

trait AnyCache: Any {
    fn end_frame(&self) -> bool;
}

impl<C: PaintCache> AnyCache for RefCell<C> {
    fn end_frame(&self) -> bool {
        self.borrow_mut().end_frame()
    }
}

impl Sight {
    fn new(basis: Mat2, frame: u32) -> Sight {
        Sight { basis, frame, changed: false, grid: grid(basis, false), drawn: None }
    }

    /// One change, such as a resize, is followed exactly. A second in a row is an animation.
    fn observe(&mut self, basis: Mat2, frame: u32) -> PixelGrid {
        if std::mem::replace(&mut self.frame, frame) != frame {
            let changed = std::mem::replace(&mut self.basis, basis) != basis;
            if changed || self.changed {
                self.grid = grid(basis, changed && self.changed);
            }
            self.changed = changed;
        }
        self.grid
    }
}

fn grid(basis: Mat2, is_changing: bool) -> PixelGrid {
    let density = basis.x_axis.length_squared().max(basis.y_axis.length_squared()).sqrt();
    let is_upright = [basis.x_axis, basis.y_axis].iter().all(|axis| {
        axis.abs().min_element() < density * 1e-5 && axis.abs().max_element() > density * (1.0 - 1e-5)
    });
    PixelGrid { density, is_aligned: is_upright && !is_changing }
}

fn suits(drawn: PixelGrid, now: PixelGrid) -> bool {
    match drawn.is_aligned || now.is_aligned {
        true => drawn == now,
        false => (0.85..1.18).contains(&(now.density / drawn.density)),
    }
}

impl Watch for Watcher {
    fn before_paint(
        &mut self,
        paintings: &mut SparseSet<Painting>,
        marks: &[Marks],
        lenses: &[Lens],
        tables: &Tables,
        scene: &Scene,
    ) {
        for (slot, sight) in &mut self.nodes.entries {
            let (slot, row) = (*slot, *slot as usize);
            let Some(painting) = paintings.get_mut(slot) else { continue };
            if marks[block_of(slot)].listed & bit(slot) != 0 {
                let lens = &lenses[scene.nodes.traits(slot).layer.0 as usize];
                let basis = lens.basis * (rotation(tables.rotation[row]) * tables.stretch[row]);
                let now = sight.observe(basis, self.frame);
                if sight.drawn.take_if(|drawn| !suits(*drawn, now)).is_some() {
                    painting.expires = 0.0;
                }
            }
        }
    }

    fn after_paint(&mut self, paintings: &mut SparseSet<Painting>) {
        self.frame = self.frame.wrapping_add(1);
        for cache in &self.caches {
            if cache.end_frame() {
                paintings.entries.iter_mut().for_each(|(_, painting)| painting.expires = 0.0);
            }
        }
    }
}

impl Outlook<'_> {
    fn watcher(&mut self) -> &mut Watcher {
        let new =
            || Watcher { frame: 0, nodes: SparseSet::new(), layers: SparseSet::new(), caches: Vec::new() };
        let watch: &mut dyn Any = &mut **self.watch.get_or_insert_with(|| Box::new(new()));
        let Some(watcher) = watch.downcast_mut() else { unreachable!() };
        watcher
    }
}

impl Painter<'_> {
    /// A rectangle round all that can be seen before this is drawn again, in its own coordinates.
    pub fn visible_area(&self) -> Rect {
        self.outlook.area
    }

    /// How its coordinates lie on the screen's pixels. A drawable that asks is drawn again when the
    /// answer no longer holds.
    pub fn pixel_grid(&mut self) -> PixelGrid {
        let (author, basis) = (self.outlook.author, self.outlook.basis);
        let Watcher { frame, nodes, layers, .. } = self.outlook.watcher();
        let (sights, key) = match author {
            Author::Node(slot) => (nodes, slot),
            Author::Layer(row) => (layers, row),
        };
        if sights.get(key).is_none() {
            sights.insert(key, Sight::new(basis, *frame));
        }
        let Some(sight) = sights.get_mut(key) else { unreachable!() };
        let grid = sight.observe(basis, *frame);
        *sight.drawn.insert(grid)
    }

    /// The `C` that all of a game's drawing shares, made on first use.
    pub fn cache<C: PaintCache>(&mut self) -> Rc<RefCell<C>> {
        let caches = &mut self.outlook.watcher().caches;
        let found = caches.iter().find_map(|cache| (cache.clone() as Rc<dyn Any>).downcast().ok());
        found.unwrap_or_else(|| {
            let cache = Rc::<RefCell<C>>::default();
            caches.push(cache.clone());
            cache
        })
    }
}
