//! A picture that the engine keeps over the game.

use crate::scene::{CameraId, Drawable, Layer, LayerId, Node, NodeId, Scene};
use crate::{Context, View};

/// One node in a layer of its own. It comes back if the game clears the scene.
#[derive(Default)]
pub(crate) struct Overlay {
    layer: Option<LayerId>,
    drawn: Option<(NodeId, View)>,
}

impl Overlay {
    /// Whether it is in the scene, and was made for this view.
    pub fn is_current(&self, cx: &Context) -> bool {
        self.drawn.is_some_and(|(node, view)| cx.scene.contains(node) && view == cx.view)
    }

    pub fn change<D: Drawable + Default>(
        &mut self,
        scene: &mut Scene,
        view: View,
        z: i32,
        edit: impl FnOnce(&mut D),
    ) {
        let layer = *self.layer.get_or_insert_with(|| {
            scene.add_layer(Layer { z, camera: CameraId::SCREEN, ..Layer::default() })
        });
        let kept = self.drawn.map(|(node, _)| node).filter(|node| scene.contains(*node));
        let node = kept.unwrap_or_else(|| scene.add(Node::new(D::default()).layer(layer)));
        self.drawn = Some((node, view));
        scene.node(node).drawable_mut().map(edit);
    }
}
