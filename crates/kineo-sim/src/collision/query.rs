//! Rays, shape casts and overlap tests.

use super::convex::Convex;
use super::numbers::{clamp, max, split};
use super::sweep::Sweep;
use super::{Body, BodyId, Shape, TOLERANCE, World};
use kineo_core::math::{IVec2, Vec2};

/// Shapes at most this far apart are in contact.
pub(super) const NEAR: f32 = 4.0 * TOLERANCE;

/// Which bodies a query looks at. A `u32` converts to [`layers`](Self::layers).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Targets {
    pub(super) mask: u32,
    /// The layers of the body that asks, which a target's mask must allow.
    pub(super) own_layers: Option<u32>,
    pub(super) sensors: bool,
    pub(super) only_sensors: bool,
    pub(super) except: [Option<BodyId>; 2],
    pub(super) only_fixed: bool,
    pub(super) skip_one_way: bool,
}

impl Targets {
    /// Every body that is no sensor.
    pub const ALL: Targets = Targets::layers(u32::MAX);

    /// The bodies in any of these layers that are no sensors.
    pub const fn layers(mask: u32) -> Targets {
        Targets {
            mask,
            own_layers: None,
            sensors: false,
            only_sensors: false,
            except: [None; 2],
            only_fixed: false,
            skip_one_way: false,
        }
    }

    /// Sensors too.
    #[must_use]
    pub const fn with_sensors(self) -> Targets {
        Targets { sensors: true, ..self }
    }

    /// Without one body, such as the one that asks.
    #[must_use]
    pub const fn except(self, body: BodyId) -> Targets {
        Targets { except: [Some(body), self.except[1]], ..self }
    }

    /// What stops `body`.
    #[inline(always)]
    pub(super) fn of(body: &Body) -> Targets {
        Targets { own_layers: Some(body.layers), ..Targets::layers(body.mask) }
    }

    #[inline(always)]
    pub(super) fn fixed_for(body: &Body) -> Targets {
        Targets { only_fixed: true, ..Targets::of(body) }
    }

    #[inline(always)]
    fn include(&self, id: BodyId, body: &Body) -> bool {
        body.layers & self.mask != 0
            && self.own_layers.is_none_or(|layers| layers & body.mask != 0)
            && if body.sensor { self.sensors } else { !self.only_sensors }
            && !self.except.contains(&Some(id))
    }
}

impl From<u32> for Targets {
    fn from(mask: u32) -> Targets {
        Targets::layers(mask)
    }
}

/// Where a ray or a shape met a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it met.
    pub body: BodyId,
    /// The cell, if that is a tile map.
    pub cell: Option<IVec2>,
    /// The point of the body's surface.
    pub point: Vec2,
    /// Points out of that surface.
    pub normal: Vec2,
    /// How far the ray or shape went.
    pub distance: f32,
    /// Where the shape stopped. For a ray, a point just off the surface from which to go on.
    pub position: Vec2,
}

/// A body's shape, or one shape of one of its cells.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub id: BodyId,
    pub body: &'a Body,
    pub shape: Convex<'a>,
    pub cell: Option<IVec2>,
    pub part: u32,
    /// If it is one-way, how deep something can be in its top and still be held.
    pub one_way: Option<f32>,
}

impl Piece<'_> {
    #[inline(always)]
    pub fn moved(self, offset: Vec2) -> Self {
        Piece { shape: self.shape.moved(offset), ..self }
    }

    /// Whether it stops something that is `gap` away along `normal`.
    #[inline(always)]
    pub fn holds(&self, gap: f32, normal: Vec2) -> bool {
        self.one_way.is_none_or(|depth| normal.y < -0.5 && gap > -depth)
    }
}

/// What a moving shape runs into.
#[derive(Clone, Copy)]
pub(super) struct Impact<'a> {
    pub piece: Piece<'a>,
    pub distance: f32,
    pub normal: Vec2,
    pub travel: Vec2,
}

impl Impact<'_> {
    /// For `shape`, whose origin set out from `position`.
    pub fn hit(&self, shape: &Convex, position: Vec2) -> Hit {
        let Impact { piece, distance, normal, travel } = *self;
        let point = shape.moved(travel).meeting_point(&piece.shape, normal);
        Hit { body: piece.id, cell: piece.cell, point, normal, distance, position: position + travel }
    }
}

impl World {
    /// The first thing on the line from `from` to `to`. Shapes that `from` is inside are left out.
    ///
    /// # Panics
    /// If either point is not finite.
    #[track_caller]
    pub fn cast_ray(&self, from: Vec2, to: Vec2, targets: impl Into<Targets>) -> Option<Hit> {
        // A ray with a little width cannot meet a hidden side where two tiles join.
        let ray = Convex { center: from, ..Convex::default() };
        let probe = Convex { half: Vec2::splat(TOLERANCE / 8.0), ..ray };
        let is_outside = |piece: &Piece| ray.gap(&piece.shape).0 > -TOLERANCE;
        let hit =
            self.first_impact(&ray, &probe, line(from, to), &targets.into(), &is_outside)?.hit(&ray, from);
        Some(Hit { position: hit.point + hit.normal * (TOLERANCE / 2.0), ..hit })
    }

    /// The first thing that `shape` runs into on its way from `from` to `to`. What it overlaps at
    /// the start stops it at once, unless it is on its way out.
    ///
    /// # Panics
    /// If either point is not finite.
    #[track_caller]
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: Vec2,
        to: Vec2,
        targets: impl Into<Targets>,
    ) -> Option<Hit> {
        let (shape, travel) = (shape.at(from), line(from, to));
        let mut impact = self.sweep(&shape, travel, &targets.into())?;
        // After a glancing blow on a corner, `sweep` stops short, level with the corner.
        let (direction, length) = split(travel)?;
        if let Some((distance, _)) = shape.cast(&impact.piece.shape, direction, f32::MAX) {
            (impact.distance, impact.travel) = (distance, direction * distance);
        }
        (impact.distance <= length).then(|| impact.hit(&shape, from))
    }

    /// Calls `visit` for each body that `shape` overlaps at `position`; for a tile map, once for
    /// each such cell.
    pub fn overlapping(
        &self,
        shape: &Shape,
        position: Vec2,
        targets: impl Into<Targets>,
        mut visit: impl FnMut(BodyId, Option<IVec2>),
    ) {
        let (shape, mut last) = (shape.at(position), None);
        self.search(&mut Sweep::still(shape.bounds()), &targets.into(), &mut |piece, _| {
            if shape.inner().gap(&piece.shape).0 <= 0.0 && last.replace((piece.id, piece.cell)) != last {
                visit(piece.id, piece.cell);
            }
        });
    }

    /// A body that `shape` overlaps at `position`, if there is any.
    pub fn any_overlap(&self, shape: &Shape, position: Vec2, targets: impl Into<Targets>) -> Option<BodyId> {
        let mut found = None;
        self.overlapping(shape, position, targets, |body, _| found = found.max(Some(body)));
        found
    }

    /// A body that holds `point`, if there is any.
    pub fn body_at(&self, point: Vec2, targets: impl Into<Targets>) -> Option<BodyId> {
        self.any_overlap(&Shape::default(), point, targets)
    }

    /// Where `shape` must stop on its way along `travel`.
    pub(super) fn sweep(&self, shape: &Convex, travel: Vec2, targets: &Targets) -> Option<Impact<'_>> {
        self.first_impact(shape, &shape.inner(), travel, targets, &|_| true)
    }

    /// `probe` decides what is hit and with which normal; `shape` stops level with that surface.
    fn first_impact(
        &self,
        shape: &Convex,
        probe: &Convex,
        travel: Vec2,
        targets: &Targets,
        accept: &dyn Fn(&Piece) -> bool,
    ) -> Option<Impact<'_>> {
        let (direction, length) = split(travel)?;
        let mut sweep = Sweep { start: shape.bounds().grown(TOLERANCE), direction, length: length + NEAR };
        let mut first = None;
        self.search(&mut sweep, targets, &mut |piece, sweep| {
            if let Some((distance, normal)) = probe.cast(&piece.shape, direction, sweep.length)
                && piece.holds(shape.gap_along(&piece.shape, normal), normal)
                && accept(&piece)
            {
                (sweep.length, first) = (distance, Some((piece, normal)));
            }
        });
        let (piece, normal) = first?;
        let level = shape.gap_along(&piece.shape, normal) / max(-direction.dot(normal), 1e-9);
        let distance = clamp(level, 0.0, sweep.length + TOLERANCE);
        (distance <= length).then_some(Impact { piece, distance, normal, travel: direction * distance })
    }

    /// Calls `visit` for every piece that may meet `sweep`.
    #[inline]
    pub(super) fn search<'a>(
        &'a self,
        sweep: &mut Sweep,
        targets: &Targets,
        visit: &mut dyn FnMut(Piece<'a>, &mut Sweep),
    ) {
        let lent = self.lent.map(|lent| lent.0);
        let mut open = |slot: u32, sweep: &mut Sweep| {
            if Some(slot) != lent {
                self.search_body(slot, sweep, targets, visit);
            }
        };
        self.fixed.search(sweep, &mut open);
        if !targets.only_fixed {
            self.moving.search(sweep, &mut open);
        }
        if let Some(slot) = lent {
            self.search_body(slot, sweep, targets, visit);
        }
    }

    fn search_body<'a>(
        &'a self,
        slot: u32,
        sweep: &mut Sweep,
        targets: &Targets,
        visit: &mut dyn FnMut(Piece<'a>, &mut Sweep),
    ) {
        let whole = self.piece(slot);
        if !targets.include(whole.id, whole.body) {
            return;
        }
        let mut offer = |piece: Piece<'a>, sweep: &mut Sweep| {
            if !(targets.skip_one_way && piece.one_way.is_some()) {
                visit(piece, sweep);
            }
        };
        let Some(tiles) = &whole.body.tiles else { return offer(whole, sweep) };
        tiles.search(whole.body.position, sweep, &mut |part, sweep| {
            let (shape, one_way) = (part.shape.at(part.foot), whole.one_way.or(part.one_way.then_some(NEAR)));
            offer(Piece { shape, cell: Some(part.cell), part: part.number, one_way, ..whole }, sweep);
        });
    }

    #[inline(always)]
    pub(super) fn piece(&self, slot: u32) -> Piece<'_> {
        let entry = &self.entries[slot as usize];
        // A rising platform may have passed the feet of what was about to land on it.
        let one_way = entry.body.one_way.then(|| NEAR + max(-entry.travelled.y, 0.0));
        Piece {
            id: self.id(slot),
            body: &entry.body,
            shape: entry.body.placed(),
            cell: None,
            part: 0,
            one_way,
        }
    }
}

#[track_caller]
fn line(from: Vec2, to: Vec2) -> Vec2 {
    assert!((to - from).length_squared().is_finite(), "both ends of a cast must be finite");
    to - from
}
