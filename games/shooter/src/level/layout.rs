//! Reads a level's Tiled objects. The README lists their classes and properties.

use super::boss::Lair;
use super::enemy::Squad;
use super::kinds::Kinds;
use super::pickup::Prize;
use super::rail::{Rail, USUAL_PACE};
use crate::VIEW;
use crate::files::Problem;
use kineo::prelude::*;
use kineo::tilemap::{MapObject, Properties};
use std::ops::RangeInclusive;

pub struct Layout {
    pub bounds: Rect,
    pub rail: Rail,
    pub squads: Vec<Squad>,
    pub pickups: Vec<(Prize, Vec2)>,
    /// From left to right.
    pub checkpoints: Vec<Vec2>,
    /// From left to right.
    pub triggers: Vec<Trigger>,
    pub lair: Option<Lair>,
}

/// Acts when the middle of the view passes it.
pub struct Trigger {
    pub x: f32,
    pub speed: Option<f32>,
    pub message: Option<String>,
    pub touch_message: Option<String>,
}

impl Layout {
    pub fn read(cx: &Context, map: NodeId) -> Result<Layout, Problem> {
        let (kinds, map) = (Kinds::read(cx)?, cx.scene.peek(map));
        let bounds = map.map_bounds().filter(|bounds| bounds.size().cmpge(VIEW).all());
        let bounds = bounds.ok_or("the map is smaller than the view, which takes 27 by 15 tiles")?;
        let straight = [bounds.min.x, bounds.max.x].map(|x| vec2(x, bounds.center().y));
        let rail = Rail::new(straight.into_iter(), bounds, USUAL_PACE);

        let (squads, pickups, checkpoints, triggers, lair) = Default::default();
        let mut layout = Layout { bounds, rail, squads, pickups, checkpoints, triggers, lair };
        for object in map.objects() {
            layout.add(&object, &kinds).map_err(|problem| format!("object {}: {problem}", object.id))?;
        }
        Ok(layout)
    }

    fn add(&mut self, object: &MapObject, kinds: &Kinds) -> Result<(), Problem> {
        let (position, properties) = (object.shape().bounds().center(), &object.properties);
        // An editor leaves a blank text or a speed of 0 in a property that is not wanted.
        let text = |name| properties.str(name).filter(|text| !text.is_empty()).map(String::from);
        let speed = properties.float("speed").filter(|&speed| speed > 0.0);
        let corners = || match Vec::from_iter(object.shape().points()) {
            corners if corners.len() > 1 => Ok(corners),
            _ => Err(format!("a {} must be a line or a polygon", object.class)),
        };
        match object.class.as_str() {
            // Decoration, and the engine's own lights.
            "" | "light" => {}
            "rail" => self.rail = Rail::new(corners()?.into_iter(), self.bounds, speed.unwrap_or(USUAL_PACE)),
            "checkpoint" => {
                let place = self.checkpoints.partition_point(|other| other.x < position.x);
                self.checkpoints.insert(place, position);
            }
            "trigger" => {
                let (x, message, touch_message) = (position.x, text("message"), text("touch_message"));
                let place = self.triggers.partition_point(|other| other.x < x);
                self.triggers.insert(place, Trigger { x, speed, message, touch_message });
            }
            "boss" => {
                self.lair = Some(Lair {
                    name: text("title").unwrap_or("The Nightcoil".into()),
                    corners: corners()?,
                    segments: count(properties, "segments", 30, 1..=100)?,
                    health: count(properties, "health", 1000, 1..=1_000_000)?,
                    speed: speed.unwrap_or(90.0),
                });
            }
            class => match (kinds.get(class), Prize::named(class)) {
                (Some(kind), _) => {
                    let drops = text("drops").filter(|name| name != "nothing");
                    let drops =
                        drops.map(|name| Prize::named(&name).ok_or(format!("{name} is not a pickup")));
                    let count = count(properties, "count", 1, 1..=50)?;
                    self.squads.push(Squad { kind, position, count, drops: drops.transpose()? });
                }
                (None, Some(prize)) => self.pickups.push((prize, position)),
                (None, None) => {
                    return Err(format!("the class {class} is not in kinds.toml or enemies.toml"));
                }
            },
        }
        Ok(())
    }
}

fn count(
    properties: &Properties,
    name: &str,
    usual: u32,
    allowed: RangeInclusive<u32>,
) -> Result<u32, Problem> {
    let Some(value) = properties.get(name) else { return Ok(usual) };
    let value =
        value.as_int().and_then(|value| u32::try_from(value).ok()).filter(|value| allowed.contains(value));
    value.ok_or_else(|| format!("{name} must be an int from {} to {}", allowed.start(), allowed.end()))
}
