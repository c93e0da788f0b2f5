//! Maps and worlds.

use super::{Canvas, Options};
use anyhow::{Result, bail};
use kineo_core::math::Rect;
use kineo_core::scene::{NodeId, Scene};
use kineo_core::tilemap::TileMap;
use kineo_pack::Map;
use std::collections::BTreeSet;

pub(super) fn add(canvas: &mut Canvas, map: Map, options: &Options) -> Result<Rect> {
    let map = TileMap::new(map);
    let root = canvas.add(if options.bare { map.bare() } else { map });
    if let Some(name) = &options.layer {
        isolate(canvas.scene(), root, name)?;
    }
    Ok(canvas.scene().peek(root).map_bounds().unwrap_or_default())
}

/// Shows the layers called `name` with the groups round them, and hides those beside them.
fn isolate(scene: &mut Scene, root: NodeId, name: &str) -> Result<()> {
    let named = |id| Some((id, scene.peek(id).map_layer()?.name.clone()));
    let layers: Vec<(NodeId, String)> = scene.peek(root).descendants().filter_map(named).collect();
    let chosen: BTreeSet<NodeId> = layers.iter().filter(|(_, own)| own == name).map(|&(id, _)| id).collect();
    if chosen.is_empty() {
        let names: BTreeSet<&str> =
            layers.iter().map(|(_, name)| name.as_str()).filter(|name| !name.is_empty()).collect();
        bail!("{}", kineo_bake::Error::new(format!("the map has no layer {name:?}")).suggest(name, names));
    }
    let lineage = |id| std::iter::successors(Some(id), |&id| scene.peek(id).parent());
    let shown: BTreeSet<NodeId> = chosen.iter().flat_map(|&id| lineage(id)).collect();
    let is_beside = |id: &NodeId| !shown.contains(id) && !lineage(*id).any(|above| chosen.contains(&above));
    let hidden: Vec<NodeId> = layers.iter().map(|&(id, _)| id).filter(is_beside).collect();
    for (ids, visible) in [(Vec::from_iter(shown), true), (hidden, false)] {
        ids.into_iter().for_each(|id| _ = scene.node(id).set_visible(visible));
    }
    Ok(())
}
