//! The lights and shadows that a map declares in its custom properties.

use super::occluder::each_outline;
use super::{DropShadow, Light, Lighting, NodeLights, Occluder};
use crate::render::NodeEffects;
use kineo_core::Color;
use kineo_core::assets::RELOADS;
use kineo_core::math::{Affine2, Vec2, vec2};
use kineo_core::scene::{NodeId, NodeMut, Scene};
use kineo_core::tilemap::{MapObject, Properties, Value};
use std::f32::consts::TAU;

/// Marks a node whose map is shown, with the number of reloads that it has followed.
struct Follows(u32);

/// What a node was given because of its properties, so that it can be taken away again.
#[derive(Default)]
struct Given {
    lighting: bool,
    occluder: bool,
    drop_shadow: bool,
    children: Vec<NodeId>,
}

pub(super) fn show(root: &mut NodeMut) {
    apply(root);
    if RELOADS {
        let reloads = root.scene().assets().reloads();
        root.insert(Follows(reloads)).scene_mut().set_system::<Follows>(follow_reloads);
    }
}

fn follow_reloads(scene: &mut Scene, _dt: f32) {
    let reloads = scene.assets().reloads();
    scene.each::<Follows>(|mut root, Follows(seen)| {
        if std::mem::replace(seen, reloads) != reloads {
            apply(&mut root);
        }
    });
}

fn apply(root: &mut NodeMut) {
    let ids: Vec<NodeId> = [root.id()].into_iter().chain(root.descendants()).collect();
    for id in ids {
        // The children from an earlier call are gone by the time that their turn comes.
        let Some(node) = &mut root.scene_mut().get(id) else { continue };
        if let Some(given) = node.take() {
            take_back(node, given);
        }
        let given = match node.object() {
            Some(object) => fit_object(node, &object),
            None => fit_layer(node),
        };
        if given.lighting || given.occluder || given.drop_shadow || !given.children.is_empty() {
            node.insert(given);
        }
    }
}

fn take_back(node: &mut NodeMut, given: Given) {
    if given.lighting {
        node.remove_effect::<Lighting>();
    }
    if given.occluder {
        node.take::<Occluder>();
    }
    if given.drop_shadow {
        node.set_drop_shadow(None);
    }
    given.children.into_iter().for_each(|child| _ = node.scene_mut().remove(child));
}

fn fit_layer(node: &mut NodeMut) -> Given {
    let (properties, has_tiles) = (node.properties(), node.tiles().is_some());
    let ambient = color(properties, "ambient");
    let occluder = has_tiles && properties.bool("occluder") == Some(true);
    let shadow = drop_shadow(properties).filter(|_| has_tiles);
    if let Some(ambient) = ambient {
        node.set_lighting(Lighting::new(ambient));
    }
    if occluder {
        node.set_occluder(Occluder::tiles());
    }
    if shadow.is_some() {
        node.set_drop_shadow(shadow);
    }
    Given { lighting: ambient.is_some(), occluder, drop_shadow: shadow.is_some(), children: Vec::new() }
}

/// Lights and occluders go on children, since a tile object's own node is stretched to its size.
fn fit_object(node: &mut NodeMut, object: &MapObject) -> Given {
    let shape = object.shape();
    let to_child =
        Affine2::from_angle(-object.rotation) * Affine2::from_translation(-Vec2::from(object.position));
    let (unstretched, mut given) = (node.scale().recip(), Given::default());
    let of_layer = node.parent().and_then(|layer| node.scene().peek(layer).properties().bool("occluder"));
    let mut add_child = |place: Vec2, fit: &mut dyn FnMut(&mut NodeMut)| {
        let child = node.add_child(());
        fit(node.scene_mut().node(child).teleport(place * unstretched).set_scale(unstretched));
        given.children.push(child);
    };
    if let Some(light) = light(&object.properties) {
        let center = to_child.transform_point2(shape.bounds().center());
        add_child(center, &mut |child| _ = child.set_light(light.clone()));
    }
    if object.properties.bool("occluder").or(of_layer) == Some(true) {
        each_outline(&shape, &mut |points| {
            let occluder = Occluder::polygon(points.map(|point| to_child.transform_point2(point)));
            add_child(Vec2::ZERO, &mut |child| _ = child.set_occluder(occluder.clone()));
        });
    }
    given
}

fn light(properties: &Properties) -> Option<Light> {
    let radius = number(properties, "light").filter(|&radius| radius > 0.0)?;
    let mut light = Light::cone(radius, number(properties, "light_angle").map_or(TAU, f32::to_radians));
    light.color = color(properties, "light_color").unwrap_or(light.color);
    light.intensity = number(properties, "light_intensity").unwrap_or(light.intensity);
    light.source = number(properties, "light_softness").or(light.source);
    Some(if properties.bool("light_shadows") == Some(false) { light.no_shadows() } else { light })
}

/// A map is data, so what would make [`DropShadow`] panic is brought into range instead.
fn drop_shadow(properties: &Properties) -> Option<DropShadow> {
    let [x, y] = ["shadow_x", "shadow_y"].map(|name| number(properties, name));
    x.or(y)?;
    let offset = vec2(x.unwrap_or(0.0), y.unwrap_or(0.0)).clamp(Vec2::splat(-256.0), Vec2::splat(256.0));
    let blur = number(properties, "shadow_blur").unwrap_or(0.0).clamp(0.0, 64.0);
    let shadow = DropShadow::new(offset).blur(blur);
    let shadow = color(properties, "shadow_color").map_or(shadow, |color| shadow.color(color));
    Some(if properties.bool("shadow_floating") == Some(true) { shadow.floating() } else { shadow })
}

fn number(properties: &Properties, name: &str) -> Option<f32> {
    properties.float(name).filter(|number| number.is_finite())
}

fn color(properties: &Properties, name: &str) -> Option<Color> {
    if let Value::Color(bytes) = *properties.get(name)? { Some(Color::from_bytes(bytes)) } else { None }
}
