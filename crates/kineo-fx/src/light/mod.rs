//! Lights and shadows.
//!
//! A node with [`Lighting`] has its descendants lit by every [`Light`] in its layer, and shaded by
//! every [`Occluder`]. A [`DropShadow`] needs none of those.

mod beam;
mod drop;
mod gl;
mod map;
mod normals;
mod occluder;
mod shadow;
mod soft;

pub use drop::DropShadow;
pub use occluder::Occluder;

use crate::render::{Backend, Cpu, Effect, Gpu, Key, Needs, NodeEffects, Scope, Vec4, premultiplied};
use kineo_core::assets::Assets;
use kineo_core::scene::{NodeMut, Spawn};
use kineo_core::{Color, misuse};
use kineo_pack::{Image, Sheet, Tileset};
use std::f32::consts::TAU;

pub(crate) mod prelude {
    pub use super::{DropShadow, Light, Lighting, NodeLights, Occluder};
}

/// A light at its node's origin, which moves, scales, fades and hides with the node.
///
/// It fades smoothly to nothing at its radius.
#[derive(Debug)]
#[must_use = "give it to `scene.add` or `set_light`"]
pub struct Light {
    /// How far it reaches.
    pub radius: f32,
    /// Its colour.
    pub color: Color,
    /// Multiplies its colour. At 1, art right under it has its own colours; more makes it brighter.
    pub intensity: f32,
    /// The width of its cone in radians, about the node's x axis. A whole turn makes a point light.
    pub angle: f32,
    /// The radius of what shines. The larger it is, the softer the shadows. `None` casts none.
    pub source: Option<f32>,
    /// For its table of shadows.
    key: Key,
}

impl Light {
    /// A white light that shines all round, with slightly soft shadows.
    pub fn point(radius: f32) -> Light {
        Light::cone(radius, TAU)
    }

    /// A white light that shines along its node's x axis, in a cone `angle` radians wide.
    pub fn cone(radius: f32, angle: f32) -> Light {
        let source = Some(radius / 40.0);
        Light { radius, color: Color::WHITE, intensity: 1.0, angle, source, key: Key::default() }
    }

    /// Sets its [`color`](Self::color).
    pub fn color(self, color: Color) -> Light {
        Light { color, ..self }
    }

    /// Sets its [`intensity`](Self::intensity).
    pub fn intensity(self, intensity: f32) -> Light {
        Light { intensity, ..self }
    }

    /// Sets the radius of its [`source`](Self::source). 0 gives hard shadows.
    pub fn softness(self, source: f32) -> Light {
        Light { source: Some(source), ..self }
    }

    /// Lets it shine through occluders, which costs less.
    pub fn no_shadows(self) -> Light {
        Light { source: None, ..self }
    }
}

impl Clone for Light {
    fn clone(&self) -> Light {
        Light { key: Key::default(), ..*self }
    }
}

impl Spawn for Light {
    fn spawn(self, node: &mut NodeMut) {
        node.set_light(self);
    }
}

/// Multiplies the colours of a node and its descendants by the light that falls on them.
#[must_use = "give it to `scene.add` or `set_lighting`"]
pub struct Lighting {
    /// The light that is everywhere.
    pub ambient: Color,
    /// Each image that has a normal map, and that map.
    normal_maps: Vec<[Image; 2]>,
    /// Only a game that has normal maps carries their code.
    normals: Option<&'static normals::Painters>,
    /// For what is looked up from `normal_maps`.
    key: Key,
}

impl Lighting {
    /// Where no light falls, art is multiplied by `ambient`.
    pub fn new(ambient: Color) -> Lighting {
        Lighting { ambient, normal_maps: Vec::new(), normals: None, key: Key::default() }
    }

    fn ambient(&self) -> Vec4 {
        premultiplied(self.ambient).max(Vec4::ZERO).with_w(1.0)
    }

    /// Gives relief to `image` wherever it is drawn. In `normals`, red is right and green is up.
    ///
    /// # Panics
    /// If the two differ in size.
    #[track_caller]
    pub fn add_normal_map(&mut self, assets: &Assets, image: Image, normals: Image) -> &mut Self {
        if assets.size(image) != assets.size(normals) {
            misuse("a normal map must have the size of its image");
        }
        self.normal_maps.push([image, normals]);
        (self.normals, self.key) = (Some(&normals::PAINTERS), Key::default());
        self
    }

    /// Pairs each frame of a sheet with the same frame of a sheet of normal maps.
    ///
    /// # Panics
    /// If the sheets differ in their number of frames, or a pair differs in size.
    #[track_caller]
    pub fn add_normal_sheet(&mut self, assets: &Assets, sheet: Sheet, normals: Sheet) -> &mut Self {
        let (sheet, normals) = (assets.sheet(sheet), assets.sheet(normals));
        if sheet.frames.len() != normals.frames.len() {
            misuse("a sheet of normal maps must have as many frames as its sheet");
        }
        for (frame, normals) in sheet.frames.iter().zip(&normals.frames) {
            self.add_normal_map(assets, frame.image, normals.image);
        }
        self
    }

    /// Pairs each tile with the frame of its number in a sheet of normal maps.
    ///
    /// # Panics
    /// If a tile has no frame, or a pair differs in size.
    #[track_caller]
    pub fn add_normal_tiles(&mut self, assets: &Assets, tileset: Tileset, normals: Sheet) -> &mut Self {
        let normals = assets.sheet(normals);
        for tile in &assets.tileset(tileset).tiles {
            let Some(normals) = normals.frames.get(tile.number as usize) else {
                misuse("a sheet of normal maps must have a frame for each tile");
            };
            self.add_normal_map(assets, tile.image, normals.image);
        }
        self
    }
}

impl Spawn for Lighting {
    fn spawn(self, node: &mut NodeMut) {
        node.set_lighting(self);
    }
}

impl Effect for Lighting {
    fn needs(&self, needs: &mut Needs) {
        self.normal_maps.as_flattened().iter().for_each(|&image| needs.image(image));
        // Lights and occluders draw nothing themselves, so their moving would go unnoticed.
        needs.every_frame();
    }

    fn gl(&self, gpu: &mut Gpu, scope: &Scope) {
        if gpu.pen.silhouette { gpu.draw(scope) } else { gl::draw(self, gpu, scope) }
    }

    fn soft(&self, cpu: &mut Cpu, scope: &Scope) {
        if cpu.pen.silhouette { cpu.draw(scope) } else { soft::draw(self, cpu, scope) }
    }
}

/// Lights and shadows on nodes. Lights and occluders are components: `take` removes one.
pub trait NodeLights {
    /// Lights it and its descendants.
    fn set_lighting(&mut self, lighting: Lighting) -> &mut Self;

    /// Its lighting, to change.
    fn lighting_mut(&mut self) -> Option<&mut Lighting>;

    /// Makes it shine.
    fn set_light(&mut self, light: Light) -> &mut Self;

    /// Its light, to change.
    fn light_mut(&mut self) -> Option<&mut Light>;

    /// Makes it cast shadows while it is visible.
    fn set_occluder(&mut self, occluder: Occluder) -> &mut Self;

    /// Gives a tile layer a shadow, drawn just under it by a new child, or with `None` takes it away.
    /// The shadow follows changes to the tiles.
    ///
    /// # Panics
    /// If it has no tile layer.
    fn set_drop_shadow(&mut self, shadow: impl Into<Option<DropShadow>>) -> &mut Self;

    /// Gives a map's node, and its layers and objects, the lights and shadows that their custom
    /// properties declare, as `kineo edit` shows them. They follow a live reload of the map.
    fn show_map_lights(&mut self) -> &mut Self;
}

impl NodeLights for NodeMut<'_> {
    fn set_lighting(&mut self, lighting: Lighting) -> &mut Self {
        self.set_effect(lighting)
    }

    fn lighting_mut(&mut self) -> Option<&mut Lighting> {
        self.effect_mut()
    }

    fn set_light(&mut self, light: Light) -> &mut Self {
        self.insert(light)
    }

    fn light_mut(&mut self) -> Option<&mut Light> {
        self.component_mut()
    }

    fn set_occluder(&mut self, occluder: Occluder) -> &mut Self {
        self.insert(occluder)
    }

    #[track_caller]
    fn set_drop_shadow(&mut self, shadow: impl Into<Option<DropShadow>>) -> &mut Self {
        drop::set(self, shadow.into());
        self
    }

    fn show_map_lights(&mut self) -> &mut Self {
        map::show(self);
        self
    }
}
