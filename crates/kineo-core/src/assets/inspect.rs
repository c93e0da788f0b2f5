//! Shaders, and what effects need to know of how images are packed.

use super::Assets;
use crate::frame::{Source, TextureData};
use kineo_pack::shader::ShaderData;
use kineo_pack::{Image, Index, Part, Shader};
use std::cell::Ref;
use std::rc::Rc;

#[doc(hidden)]
impl Assets {
    /// A shader's compiled code.
    #[track_caller]
    pub fn shader(&self, shader: Shader) -> Rc<ShaderData> {
        self.decoded(shader.0)
    }

    /// Every image and where it lies.
    pub fn index(&self) -> Ref<'_, Index> {
        Ref::map(self.library(), |library| &library.index)
    }

    /// The rectangles of pages that make up an image.
    #[track_caller]
    pub fn parts(&self, image: Image) -> Ref<'_, [Part]> {
        let entry = self.library().image(image);
        Ref::map(self.index(), |index| &index.parts[entry.first_part as usize..][..entry.part_count as usize])
    }

    /// How quads refer to a part: one way for each filter that its page has been drawn with.
    pub fn sources(&self, part: &Part) -> Vec<Source> {
        let library = self.library();
        let rows = (0..).zip(&library.bindings).filter(|(_, binding)| binding.texture == part.page);
        rows.map(|(row, _)| Source::new(row, part.source)).collect()
    }

    /// The texels of a [`Part::page`].
    pub fn page(&self, page: u32) -> Ref<'_, TextureData> {
        Ref::map(self.library(), |library| &library.textures[page as usize])
    }

    /// The texture that a [`Source::binding`] samples, and its row.
    pub fn bound_texture(&self, binding: u32) -> (u32, Ref<'_, TextureData>) {
        let texture = self.library().bindings[binding as usize].texture;
        (texture, self.page(texture))
    }
}
