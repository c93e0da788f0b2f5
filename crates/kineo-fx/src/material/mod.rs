//! A game's own shaders.
//!
//! They are written in GLSL 3.30, and checked and made portable when the game is built.

pub(crate) mod bindings;
mod gl;
pub(crate) mod lookup;
mod program;
mod report;
mod soft;
mod value;

pub use kineo_pack::shader::glsl;
pub use value::UniformValue;

use crate::render::{Cpu, Effect, Gpu, Key, Needs, NodeEffects, Pass, Scope, Target};
use kineo_core::assets::{Assets, RELOADS};
use kineo_core::math::mix;
use kineo_core::scene::{NodeMut, NodeRef};
use kineo_core::{Color, Filter, misuse};
use kineo_pack::shader::{Purpose, ShaderData, Slot};
use kineo_pack::{Image, Shader, Uniform};
use std::cell::{Ref, RefCell};
use std::rc::Rc;

pub(crate) mod prelude {
    pub use super::{Edges, Material, NodeMaterials, StandIn};
    pub use kineo_pack::{Shader, Uniform};
}

/// A shader and the values of its uniforms.
///
/// Give it to a node, where it shades the node and its descendants, or use it as a [`Pass`].
#[must_use = "give it to `set_material`, or use it as a pass"]
pub struct Material {
    assets: Assets,
    shader: Shader,
    data: RefCell<Rc<ShaderData>>,
    /// The words of each uniform that was set, by its key.
    values: Vec<(u32, Vec<u32>)>,
    output: Option<u32>,
    edges: Option<Edges>,
    filter: Option<Filter>,
    stand_in: StandIn,
    /// For its block of uniforms on the GPU.
    key: Key,
}

/// What a shader finds when it samples outside an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// The image again, as in desktop GL. The default, except for the picture that a pass is given.
    Repeat,
    /// The nearest pixel of its edge.
    Clamp,
    /// Nothing.
    Transparent,
}

/// What draws in place of a material where there is no GL.
#[derive(Clone, Default)]
pub enum StandIn {
    /// The node draws as if it had no material, and a pass is skipped.
    #[default]
    Plain,
    /// The node is not drawn, and a pass is skipped.
    Hidden,
    /// The colours of the node or the picture are multiplied by this.
    Tint(Color),
    /// This image is stretched over the node's own bounds, or over the picture.
    Image(Image),
    /// This pass runs on the node or the picture.
    Pass(Rc<dyn Pass>),
}

impl Material {
    /// A shader with the initial values of its uniforms.
    ///
    /// # Panics
    /// If the shader's group is not loaded.
    #[track_caller]
    pub fn new(assets: &Assets, shader: Shader) -> Material {
        Material {
            assets: assets.clone(),
            shader,
            data: RefCell::new(assets.shader(shader)),
            values: Vec::new(),
            output: None,
            edges: None,
            filter: None,
            stand_in: StandIn::Plain,
            key: Key::default(),
        }
    }

    /// Sets a uniform, such as `asset!("water.frag#speed")`.
    ///
    /// # Panics
    /// If the handle comes from another shader, and this one has no uniform of that name and type.
    #[track_caller]
    pub fn set<T>(&mut self, uniform: Uniform<T>, value: impl UniformValue<T>) -> &mut Self {
        let row = self.values.iter().position(|known| known.0 == uniform.key).unwrap_or(self.values.len());
        if row == self.values.len() {
            self.check(uniform.key);
            self.values.push((uniform.key, Vec::new()));
        }
        self.values[row].1.clear();
        value.write(&mut self.values[row].1);
        self
    }

    /// Like [`set`](Self::set), for a material that is being made.
    #[track_caller]
    pub fn with<T>(mut self, uniform: Uniform<T>, value: impl UniformValue<T>) -> Material {
        self.set(uniform, value);
        self
    }

    /// Chooses which of a shader's outputs is drawn. The default is the one at the lowest location.
    #[track_caller]
    pub fn output(self, output: Uniform<glsl::Output>) -> Material {
        self.check(output.key);
        Material { output: Some(output.key), ..self }
    }

    /// Sets what lies outside each image that it samples.
    pub fn edges(self, edges: Edges) -> Material {
        Material { edges: Some(edges), ..self }
    }

    /// Sets how the images given to its samplers are sampled. The default is the node's filter.
    pub fn filter(self, filter: Filter) -> Material {
        Material { filter: Some(filter), ..self }
    }

    /// Names what draws in its place where there is no GL.
    pub fn stand_in(self, stand_in: StandIn) -> Material {
        Material { stand_in, ..self }
    }

    #[track_caller]
    fn check(&self, key: u32) {
        // A shader that is edited while the game runs may lose a uniform.
        if self.data().slots.iter().all(|slot| slot.key != key) && self.assets.revision(self.shader.0) == 0 {
            misuse(
                "this handle is from another shader: the material's own has nothing of that name and type",
            );
        }
    }

    fn data(&self) -> Ref<'_, Rc<ShaderData>> {
        if RELOADS && let Ok(mut data) = self.data.try_borrow_mut() {
            self.assets.refresh(&mut data);
        }
        self.data.borrow()
    }

    fn value(&self, slot: &Slot) -> Option<&[u32]> {
        self.values.iter().find(|known| known.0 == slot.key).map(|known| &known.1[..])
    }

    fn ask(&self, needs: &mut Needs) {
        for slot in &self.data().slots {
            match (slot.purpose, self.value(slot)) {
                (Purpose::Samplers, Some(images)) => {
                    images.iter().for_each(|&image| needs.image(Image(image)))
                }
                (Purpose::Time, None) => needs.every_frame(),
                _ => {}
            }
        }
        match &self.stand_in {
            StandIn::Image(image) => needs.image(*image),
            StandIn::Pass(pass) => pass.needs(needs),
            _ => {}
        }
    }
}

impl Clone for Material {
    fn clone(&self) -> Material {
        Material {
            assets: self.assets.clone(),
            data: self.data.clone(),
            values: self.values.clone(),
            stand_in: self.stand_in.clone(),
            key: Key::default(),
            ..*self
        }
    }
}

impl Effect for Material {
    fn needs(&self, needs: &mut Needs) {
        self.ask(needs);
    }

    fn gl(&self, gpu: &mut Gpu, scope: &Scope) {
        gl::draw_nodes(self, gpu, scope);
    }

    fn soft(&self, cpu: &mut Cpu, scope: &Scope) {
        soft::draw_nodes(self, cpu, scope);
    }

    fn coat(&self, node: NodeRef) -> Option<u64> {
        let is_hidden = match self.stand_in {
            StandIn::Plain if self.data().vertex.is_none() => 0,
            StandIn::Hidden if self.data().vertex.is_none() => 1,
            _ => return None,
        };
        let edges = self.edges.map_or(0, |edges| edges as u64 + 1);
        let settings = edges << 2 | (self.filter.unwrap_or_else(|| node.filter()) as u64) << 1 | is_hidden;
        let mut hash = mix(mix(self.shader.0.into(), settings << 32), self.output.map_or(!0, u64::from));
        for (key, words) in &self.values {
            let start = mix(hash, u64::from(*key) << 32 | words.len() as u64);
            hash = words.iter().fold(start, |hash, &word| mix(hash, word.into()));
        }
        Some(hash)
    }
}

impl Pass for Material {
    fn needs(&self, needs: &mut Needs) {
        self.ask(needs);
    }

    fn gl(&self, gpu: &mut Gpu, input: &Target) {
        gl::draw_pass(self, gpu, input);
    }

    fn soft(&self, cpu: &mut Cpu) {
        soft::draw_pass(self, cpu);
    }
}

/// Materials on nodes.
pub trait NodeMaterials {
    /// Shades its sprites, tiles, text and meshes, and those of its descendants, in place of any
    /// material that it had. A descendant's own material takes over from there.
    fn set_material(&mut self, material: Material) -> &mut Self;

    /// Its own material, to change.
    fn material_mut(&mut self) -> Option<&mut Material>;

    /// Takes its own material away.
    fn remove_material(&mut self) -> &mut Self;
}

impl NodeMaterials for NodeMut<'_> {
    fn set_material(&mut self, material: Material) -> &mut Self {
        self.set_effect(material)
    }

    fn material_mut(&mut self) -> Option<&mut Material> {
        self.effect_mut()
    }

    fn remove_material(&mut self) -> &mut Self {
        self.remove_effect::<Material>()
    }
}
