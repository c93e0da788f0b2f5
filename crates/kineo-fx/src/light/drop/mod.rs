//! The shadow that a tile layer drops on what lies under it.
//!
//! It is baked into ordinary textures as it comes into view. So it costs a frame what a few sprites
//! do, on either renderer, and a lost context needs no care.

mod blocks;
mod mask;

use blocks::Blocks;
use kineo_core::assets::Assets;
use kineo_core::math::{Rect, Vec2};
use kineo_core::scene::{Drawable, Node, NodeId, NodeMut, Scene};
use kineo_core::tilemap::TileLayer;
use kineo_core::{Color, Filter, Painter, misuse};
use std::cell::RefCell;

/// A shadow in the shape of a tile layer's art, cast in one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "give it to `set_drop_shadow`"]
pub struct DropShadow {
    offset: Vec2,
    blur: f32,
    color: Color,
    is_floating: bool,
}

impl DropShadow {
    /// A shadow that stretches from the tiles as far as `offset`, as that of a wall does.
    ///
    /// # Panics
    /// If it reaches more than 256 units along an axis.
    #[track_caller]
    pub fn new(offset: Vec2) -> DropShadow {
        if !offset.abs().cmple(Vec2::splat(256.0)).all() {
            misuse("a drop shadow reaches at most 256 units");
        }
        DropShadow { offset, blur: 0.0, color: Color::BLACK.with_alpha(0.4), is_floating: false }
    }

    /// Softens its edge over this many units to each side.
    ///
    /// # Panics
    /// Unless `blur` is from 0 to 64.
    #[track_caller]
    pub fn blur(self, blur: f32) -> DropShadow {
        if !(0.0..=64.0).contains(&blur) {
            misuse("the blur of a drop shadow is from 0 to 64 units");
        }
        DropShadow { blur, ..self }
    }

    /// Sets its colour and opacity. The default is black at 0.4.
    pub fn color(self, color: Color) -> DropShadow {
        DropShadow { color, ..self }
    }

    /// Moves it without stretching it, as for tiles that hang above the ground.
    pub fn floating(self) -> DropShadow {
        DropShadow { is_floating: true, ..self }
    }

    /// Where the shadow of `area` falls; with `-1`, what casts the shadow in it.
    fn reach(&self, area: Rect, sign: f32) -> Rect {
        let moved = Rect { min: area.min + self.offset * sign, max: area.max + self.offset * sign };
        area.union(moved).grown(self.blur)
    }
}

/// The drawable of a child of the layer's node.
struct Cast {
    shadow: DropShadow,
    /// The layer as it was when last seen. It shares its cells with the real one.
    tiles: TileLayer,
    filter: Filter,
    blocks: RefCell<Blocks>,
}

/// Marks a layer's node, and names the child.
struct Caster(NodeId);

impl Drawable for Cast {
    fn bounds(&self, assets: &Assets) -> Rect {
        self.shadow.reach(self.tiles.bounds(assets), 1.0)
    }

    fn draw(&self, area: Rect, painter: &mut Painter) {
        self.blocks.borrow_mut().draw(self, area, painter);
    }
}

#[track_caller]
pub(super) fn set(node: &mut NodeMut, shadow: Option<DropShadow>) {
    if let Some(Caster(old)) = node.take() {
        node.scene_mut().remove(old);
    }
    let Some(shadow) = shadow else { return };
    let Some(tiles) = node.drawable::<TileLayer>().cloned() else {
        misuse("only a tile layer's node can have a drop shadow");
    };
    let filter = node.filter();
    let cast = Cast { shadow, tiles, filter, blocks: RefCell::default() };
    let child = node.add_child(Node::new(cast).z(i32::MIN).filter(filter));
    node.insert(Caster(child)).scene_mut().set_system::<Caster>(follow_edits);
}

fn follow_edits(scene: &mut Scene, _dt: f32) {
    scene.each::<Caster>(|mut node, &mut Caster(child)| {
        let scene = node.scene();
        let cast = scene.contains(child).then(|| scene.peek(child));
        let edited = node.drawable::<TileLayer>().filter(|tiles| {
            cast.as_ref()
                .and_then(|cast| cast.drawable::<Cast>())
                .is_some_and(|cast| !cast.tiles.shares_cells(tiles))
        });
        if let Some(tiles) = edited.cloned()
            && let Some(cast) = node.scene_mut().node(child).drawable_mut::<Cast>()
        {
            cast.tiles = tiles;
            cast.blocks.get_mut().doubt();
        }
    });
}
