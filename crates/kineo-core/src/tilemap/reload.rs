//! Carries the edits to a map's file over to its nodes.
//!
//! The map is added to an empty scene before the reload and again after it. Only what differs
//! between those two is applied, so nodes keep their ids and whatever the game did to them.

use super::draw::{Background, TileObject};
use super::part::Part;
use super::tilesets::Tilesets;
use super::{TileLayer, TileMap};
use crate::Config;
use crate::assets::Assets;
use crate::math::Vec2;
use crate::scene::{Node, NodeId, NodeMut, NodeRef, Repeat, Scene};
use kineo_pack::map::Tile;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The maps of a scene that an update is about to change, each with its node.
pub(crate) struct MapReload(Vec<(NodeId, Pristine)>);

/// A map that no game has touched.
struct Pristine {
    scene: Scene,
    root: NodeId,
}

/// Tells a map's nodes apart, from one version of it to the next.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Level(u32),
    /// Its name, and how many before it have the same.
    Layer(String, usize),
    Object(String),
    /// An object that has no id, by its layer and its place there.
    Anonymous(usize, usize),
}

impl MapReload {
    /// Call this while the old assets are there, with the blobs that will change.
    pub(crate) fn prepare(scene: &Scene, changed: &[u32]) -> MapReload {
        let is_affected = |&(id, map): &(NodeId, &TileMap)| {
            let node = scene.peek(id);
            let tilesets = node.component::<Part>().into_iter().flat_map(|part| &part.map.tilesets);
            tilesets.map(|(_, tileset)| tileset.0).chain([map.map.0]).any(|blob| changed.contains(&blob))
        };
        let affected = scene.components::<TileMap>().filter(is_affected);
        MapReload(affected.filter_map(|(id, _)| Some((id, Pristine::of(scene.peek(id))?))).collect())
    }

    pub(crate) fn apply(self, scene: &mut Scene) {
        for (root, old) in self.0 {
            if let Some(new) = Pristine::of(scene.peek(root)) {
                merge_map(scene, root, &old, new);
            }
        }
        let layers: Vec<NodeId> = scene.ids().filter(|&id| scene.peek(id).tiles().is_some()).collect();
        let assets = scene.assets().clone();
        for id in layers {
            if let Some(layer) = scene.node(id).tiles_mut() {
                refresh_tilesets(layer, &assets);
            }
        }
    }
}

impl Pristine {
    /// None if the map's group has been unloaded.
    fn of(node: NodeRef) -> Option<Pristine> {
        let (map, assets) = (*node.component::<TileMap>()?, node.scene().assets());
        if !assets.library().has_blob(map.map.0) {
            return None;
        }
        let mut scene = Scene::new(&Config::new("", 1, 1), Vec2::ONE, assets.clone());
        // Parallax layers are placed by where the map lies.
        let root = scene.add(Node::new(map).position(node.world_position()));
        Some(Pristine { scene, root })
    }
}

/// The nodes of the map at `root`, parents first. A level is a map of its own, and is not entered.
fn parts(scene: &Scene, root: NodeId) -> Vec<(Identity, NodeId)> {
    let (mut found, mut waiting) = (Vec::new(), vec![root]);
    while let Some(id) = waiting.pop() {
        let node = scene.peek(id);
        match node.component::<TileMap>() {
            Some(level) if id != root => found.push((Identity::Level(level.map.0), id)),
            _ => {
                found.extend(identify(node).map(|identity| (identity, id)));
                waiting.extend(node.children().collect::<Vec<_>>().into_iter().rev());
            }
        }
    }
    found
}

fn identify(node: NodeRef) -> Option<Identity> {
    let part = node.component::<Part>()?;
    match node.object() {
        Some(object) if object.id.is_empty() => return Some(Identity::Anonymous(part.layer?, part.object?)),
        Some(object) => return Some(Identity::Object(object.id.clone())),
        None => {}
    }
    let (layer, earlier) = part.map.layers[..=part.layer?].split_last()?;
    Some(Identity::Layer(layer.name.clone(), earlier.iter().filter(|other| other.name == layer.name).count()))
}

fn merge_map(scene: &mut Scene, root: NodeId, old: &Pristine, mut new: Pristine) {
    let (before, after) = (parts(&old.scene, old.root), parts(&new.scene, new.root));
    let mut playing: BTreeMap<_, _> = parts(scene, root).into_iter().collect();
    let mut gone: BTreeMap<_, _> = before.iter().cloned().collect();
    merge_content(&mut scene.node(root), old.scene.peek(old.root), &mut new.scene.node(new.root));

    // For each pristine node, the one in the game; and the identity of each pristine parent.
    let mut counterparts = BTreeMap::from([(new.root, root)]);
    let names = |parts: &[(Identity, NodeId)]| -> BTreeMap<_, _> {
        parts.iter().map(|(name, id)| (*id, name.clone())).collect()
    };
    let (old_names, new_names) = (names(&before), names(&after));
    let plain = new.scene.add(());
    for (identity, fresh) in &after {
        let fresh_parent = new.scene.peek(*fresh).parent().unwrap_or(new.root);
        let parent = counterparts.get(&fresh_parent).copied();
        let id = match (gone.remove(identity), playing.remove(identity), parent) {
            (Some(was), Some(id), _) => {
                let (was, node) = (old.scene.peek(was), &mut scene.node(id));
                let has_moved =
                    was.parent().and_then(|id| old_names.get(&id)) != new_names.get(&fresh_parent);
                if let Some(parent) = parent.filter(|_| has_moved) {
                    node.set_parent(parent);
                }
                merge_settings(node, was, new.scene.peek(*fresh));
                if !matches!(identity, Identity::Level(_)) {
                    merge_content(node, was, &mut new.scene.node(*fresh));
                }
                id
            }
            (None, _, Some(parent)) => add(&mut scene.node(parent), &mut new.scene, *fresh, plain),
            // The game has removed it, or its parent.
            _ => continue,
        };
        counterparts.insert(*fresh, id);
    }

    // The game may hold the id of what was deleted, so that is only hidden.
    for id in gone.keys().filter_map(|identity| playing.get(identity)) {
        scene.node(*id).set_visible(false).take::<Part>();
    }
    let kept = before.iter().map(|(identity, _)| identity).filter(|identity| !gone.contains_key(identity));
    if !kept.eq(after.iter().map(|(identity, _)| identity)) {
        restack(
            scene,
            root,
            after.iter().filter_map(|(_, fresh)| counterparts.get(fresh).copied()).collect(),
        );
    }
}

/// Gives `parent` a copy of the node `fresh`. `plain` is a node with every default.
fn add(parent: &mut NodeMut, pristine: &mut Scene, fresh: NodeId, plain: NodeId) -> NodeId {
    let id = parent.add_child(());
    let node = &mut parent.scene.node(id);
    merge_settings(node, pristine.peek(plain), pristine.peek(fresh));
    let fresh = &mut pristine.node(fresh);
    match fresh.component::<TileMap>() {
        Some(&level) => crate::scene::Spawn::spawn(level, node),
        None => {
            copy_picture(node, fresh);
            copy_part(node, fresh);
        }
    }
    id
}

/// Draws the map's nodes in the order of `wanted`. The game's own stay in the gaps that they were in.
fn restack(scene: &mut Scene, root: NodeId, wanted: Vec<NodeId>) {
    let ranks: BTreeMap<NodeId, usize> = wanted.iter().copied().zip(0..).collect();
    for parent in wanted.into_iter().chain([root]) {
        let mut children: Vec<NodeId> = scene.peek(parent).children().collect();
        children.sort_by_key(|&id| scene.nodes.traits(scene.peek(id).slot).arrival);
        let mut own: Vec<NodeId> = children.iter().copied().filter(|id| ranks.contains_key(id)).collect();
        own.sort_by_key(|id| ranks[id]);
        children.iter_mut().filter(|id| ranks.contains_key(id)).zip(own).for_each(|(place, id)| *place = id);
        children.into_iter().for_each(|id| _ = scene.node(id).raise());
    }
}

fn merge_settings(node: &mut NodeMut, old: NodeRef, new: NodeRef) {
    fn edited<'a, T: PartialEq>(
        old: NodeRef<'a>,
        new: NodeRef<'a>,
        read: impl Fn(&NodeRef<'a>) -> T,
    ) -> Option<T> {
        Some(read(&new)).filter(|value| *value != read(&old))
    }
    let parallax = |node: &NodeRef| node.scene().nodes.parallax.get(node.slot);
    let sorts = |node: &NodeRef| node.scene().nodes.sorts_children.get(node.slot);
    edited(old, new, NodeRef::position).map(|position| node.teleport(position));
    edited(old, new, NodeRef::rotation).map(|angle| node.set_rotation(angle));
    edited(old, new, NodeRef::scale).map(|scale| node.set_scale(scale));
    edited(old, new, NodeRef::flip).map(|flip| node.set_flip(flip));
    edited(old, new, NodeRef::tint).map(|tint| node.set_tint(tint));
    edited(old, new, NodeRef::opacity).map(|opacity| node.set_opacity(opacity));
    edited(old, new, NodeRef::visible).map(|visible| node.set_visible(visible));
    edited(old, new, NodeRef::anchor).map(|anchor| node.set_anchor(anchor));
    edited(old, new, parallax).map(|factor| node.set_parallax(factor));
    edited(old, new, sorts).map(|sort| node.set_sort_by_y(sort));
}

/// Updates what a node shows, unless the game has put something else there, and what it was made from.
fn merge_content(node: &mut NodeMut, old: NodeRef, new: &mut NodeMut) {
    if let (Some(playing), Some(old), Some(new)) = (node.tiles(), old.tiles(), new.tiles_mut()) {
        repeat_changes(old, playing, new);
    }
    if picture_kind(node.scene().peek(node.id())) == picture_kind(old) {
        copy_picture(node, new);
    }
    copy_part(node, new);
}

/// Its image, or else the type of its drawable.
fn picture_kind(node: NodeRef) -> impl PartialEq + use<> {
    let drawables = [
        node.tiles().is_some(),
        node.drawable::<TileObject>().is_some(),
        node.drawable::<Repeat>().is_some(),
        node.drawable::<Background>().is_some(),
    ];
    (node.scene().nodes.traits(node.slot).image, drawables)
}

fn copy_picture(node: &mut NodeMut, from: &mut NodeMut) {
    let image = from.scene.nodes.traits(from.slot).image;
    node.remove_picture();
    node.scene.nodes.change_traits(node.slot, crate::scene::storage::change::CONTENT).image = image;
    if let Some(drawable) = from.scene.drawables.remove(from.slot) {
        node.scene.drawables.insert(node.slot, drawable);
    }
}

fn copy_part(node: &mut NodeMut, from: &NodeMut) {
    if let Some(part) = from.component::<Part>() {
        node.insert(part.clone());
    }
}

/// Does to `new` what the game did to `old` to get `playing`.
fn repeat_changes(old: &TileLayer, playing: &TileLayer, new: &mut TileLayer) {
    if playing.shows_values != old.shows_values {
        new.shows_values = playing.shows_values;
    }
    if Rc::ptr_eq(&old.data, &playing.data) {
        return;
    }
    for (cell, _) in old.iter().chain(playing.iter()) {
        let tile = playing.tile(cell);
        if !playing.stack(cell).eq(old.stack(cell))
            && (tile == Tile::EMPTY || new.tilesets.find(tile).is_some())
        {
            new.set_tile(cell, tile);
        }
    }
    for (cell, _) in old.data.values.iter().chain(playing.data.values.iter()) {
        let value = playing.value(cell.into());
        if value != old.value(cell.into()) {
            new.set_value(cell.into(), value);
        }
    }
}

/// For layers that the game made from a tileset.
fn refresh_tilesets(layer: &mut TileLayer, assets: &Assets) {
    let mut tilesets = layer.tilesets.0.to_vec();
    if tilesets.iter_mut().map(|(_, tileset)| assets.refresh(tileset)).filter(|&replaced| replaced).count()
        > 0
    {
        let shows_values = layer.shows_values;
        *layer = TileLayer::of(layer.data.clone(), Tilesets(tilesets.into()));
        layer.shows_values = shows_values;
    }
}
