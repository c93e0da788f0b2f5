//! Switching screens behind a curtain.

use super::{SLACK, Script};
use crate::assets::Assets;
use crate::math::Rect;
use crate::scene::{CameraId, Drawable, Layer, LayerId, Node, NodeId};
use crate::services::{Phase, Service};
use crate::{Color, Context, Game, Painter};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// A fade to a colour and back. It covers every layer, and ignores the pause and the time scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    color: Color,
    seconds: f32,
}

impl Transition {
    /// Takes `seconds` to reach `color`, and as long to come back.
    pub const fn new(color: Color, seconds: f32) -> Transition {
        Transition { color, seconds }
    }

    /// Takes `seconds` to reach black, and as long to come back.
    pub const fn black(seconds: f32) -> Transition {
        Transition::new(Color::BLACK, seconds)
    }
}

impl Default for Transition {
    fn default() -> Transition {
        Transition::black(0.25)
    }
}

#[derive(Default)]
struct Curtain {
    fade: Transition,
    /// It closes for as long as a clone of this lives, so a cancelled script cannot leave it shut.
    holders: Rc<()>,
    cover: f32,
    layer: Option<LayerId>,
    node: Option<NodeId>,
}

impl Curtain {
    fn of(cx: &Context) -> std::cell::RefMut<'_, Curtain> {
        cx.services.get::<Curtain>().borrow_mut()
    }

    fn is_held(&self) -> bool {
        Rc::strong_count(&self.holders) > 1
    }

    fn hold(&mut self, fade: Transition) -> Rc<()> {
        self.fade = fade;
        self.holders.clone()
    }
}

impl Service for Curtain {
    fn step(this: &RefCell<Self>, phase: Phase, cx: &mut Context, _: &mut dyn Any) {
        let curtain = &mut *this.borrow_mut();
        if phase != Phase::TickEnd {
            return;
        }
        let step = cx.time.real_dt / (curtain.fade.seconds - SLACK as f32).max(1e-6);
        curtain.cover = (curtain.cover + if curtain.is_held() { step } else { -step }).clamp(0.0, 1.0);
        if curtain.cover == 0.0 {
            curtain.node.take().map(|node| cx.scene.remove(node));
            return;
        }
        // The change of screen may well have cleared the scene.
        let node = curtain.node.filter(|&node| cx.scene.contains(node)).unwrap_or_else(|| {
            let on_top = Layer { z: i32::MAX, camera: CameraId::SCREEN, ..Layer::default() };
            let layer = *curtain.layer.get_or_insert_with(|| cx.scene.add_layer(on_top));
            cx.scene.add(Node::new(Cloth).layer(layer))
        });
        curtain.node = Some(node);
        cx.scene.node(node).set_tint(curtain.fade.color).set_opacity(curtain.cover);
    }
}

struct Cloth;

impl Drawable for Cloth {
    fn bounds(&self, _: &Assets) -> Rect {
        Rect::EVERYWHERE
    }

    fn draw(&self, area: Rect, painter: &mut Painter) {
        painter.rect(area, Color::WHITE);
    }
}

impl Context {
    /// Fades out, calls `change` while nothing can be seen, and fades back in.
    ///
    /// While another switch is still fading out, it does nothing and returns false, so that a
    /// double click starts one game.
    pub fn switch_screen<G: Game>(
        &mut self,
        fade: Transition,
        change: impl FnOnce(&mut G, &mut Context) + 'static,
    ) -> bool {
        if Curtain::of(self).is_held() {
            return false;
        }
        let hold = Curtain::of(self).hold(fade);
        self.scripts.start(async move |s: Script<G>| {
            s.closed().await;
            drop(hold);
            s.with(change);
        });
        true
    }

    /// Whether a fade is under way, in either direction.
    pub fn is_fading(&self) -> bool {
        let curtain = Curtain::of(self);
        curtain.cover > 0.0 || curtain.is_held()
    }
}

impl<G: Game> Script<G> {
    /// Fades out, runs `work` while nothing can be seen, and waits until the picture is back.
    /// The picture comes back even if the script is cancelled.
    pub async fn fade<T>(self, fade: Transition, work: impl Future<Output = T>) -> T {
        let hold = self.with(|_, cx| Curtain::of(cx).hold(fade));
        self.closed().await;
        let result = work.await;
        drop(hold);
        self.real_time().until(|_, cx| !cx.is_fading()).await;
        result
    }

    fn closed(self) -> impl Future<Output = ()> {
        self.real_time().until(|_, cx| Curtain::of(cx).cover == 1.0)
    }
}
