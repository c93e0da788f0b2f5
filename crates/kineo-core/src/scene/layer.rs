use super::{CameraId, Scene};

/// A handle to a [`Layer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerId(pub(crate) u8);

impl LayerId {
    /// Where nodes go by default. It has z 0 and looks through [`Scene::camera`].
    pub const WORLD: LayerId = LayerId(0);
    /// Fixed to the screen, in logical pixels, with z 1000.
    pub const SCREEN: LayerId = LayerId(1);
}

/// Nodes that draw together, through one camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    /// Higher draws on top. Layers of equal z draw in the order that they were added.
    pub z: i32,
    /// What it is seen through.
    pub camera: CameraId,
    /// Draws its top-level nodes of equal z in order of y, the lowest on screen on top.
    pub sort_by_y: bool,
    /// Whether it draws at all.
    pub visible: bool,
}

impl Default for Layer {
    fn default() -> Layer {
        Layer { z: 0, camera: CameraId::MAIN, sort_by_y: false, visible: true }
    }
}

impl Scene {
    /// Adds a layer.
    ///
    /// # Panics
    /// If there would be more than 256.
    #[track_caller]
    pub fn add_layer(&mut self, layer: Layer) -> LayerId {
        let Ok(id) = u8::try_from(self.layers.len()) else { crate::misuse("a scene has at most 256 layers") };
        self.layers.push(layer);
        LayerId(id)
    }

    /// Every layer, in the order that they were added.
    pub fn layer_ids(&self) -> impl Iterator<Item = LayerId> + use<> {
        (0..self.layers.len()).map(|row| LayerId(row as u8))
    }

    /// A layer, to read.
    pub fn peek_layer(&self, id: LayerId) -> Layer {
        self.layers[id.0 as usize]
    }

    /// A layer, to read and change.
    pub fn layer(&mut self, id: LayerId) -> &mut Layer {
        &mut self.layers[id.0 as usize]
    }
}
