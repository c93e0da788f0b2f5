//! Sorts a layer's list of freely placed tiles into cells and planes, keeping every overlap's order.

use super::level::Reader;
use super::saved;
use super::tileset::Baked;
use crate::Result;
use crate::import::map::cell_range;
use crate::importer::Importer;
use kineo_pack::Image;
use kineo_pack::map::{Cells, StackedTile, Tile, TileLayerData};
use std::collections::HashMap;

pub(super) fn place(
    cx: &mut Importer,
    level: &mut Reader,
    layer: &saved::Layer,
    tileset: &Baked,
    first_id: u32,
    data: &mut TileLayerData,
) -> Result<()> {
    let (cell_side, side) = (i64::from(layer.grid_size.get()), i64::from(tileset.side));
    let offset = [layer.offset_x, layer.offset_y];
    // How many planes are taken in each square. A tile touches at most four squares.
    let (mut heights, square) = (Cells::default(), cell_side.max(side));
    let mut clipped_images = HashMap::new();
    for saved in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
        let number = tileset.number(saved.src)?;
        let flips = [saved.flips & 1 != 0, saved.flips & 2 != 0];
        let corner = [0, 1].map(|axis| i64::from(saved.px[axis]) + i64::from(tileset.inset[axis]));
        // The pixels of the tile's own image that fall within the level, where the editor cuts it off.
        let shown = [0, 1].map(|axis| {
            let start = corner[axis] + i64::from(offset[axis]);
            let [from, to] = [-start, i64::from(level.size[axis]) - start].map(|edge| edge.clamp(0, side));
            if flips[axis] { side - to..side - from } else { from..to }
        });
        if shown.iter().any(|range| range.is_empty()) {
            continue;
        }
        let mut clipped = None;
        if shown != [0..side, 0..side] {
            let key = (number, shown.clone());
            if !clipped_images.contains_key(&key) {
                level.pixels.spend(side.pow(2) as u64)?;
                clipped_images.insert(key.clone(), clip(cx, tileset, number, &shown)?);
            }
            clipped = Some(clipped_images[&key]);
        }

        let cell = saved.px.map(|at| (i64::from(at) + cell_side / 2).div_euclid(cell_side) as i32);
        cell_range(cell.map(|index| index.saturating_sub(2)), [5, 5])?;
        let offset =
            [0, 1].map(|axis| (i64::from(saved.px[axis]) - i64::from(cell[axis]) * cell_side) as i16);
        let opacity = (saved.alpha * 255.0).round() as u8;
        let mut tile = Tile::from_bits(first_id + number);
        tile = if flips[0] { tile.flip_x() } else { tile };
        tile = if flips[1] { tile.flip_y() } else { tile };

        let [columns, rows] =
            corner.map(|start| [start, start + side - 1].map(|at| at.div_euclid(square) as i32));
        let touched =
            [[columns[0], rows[0]], [columns[1], rows[0]], [columns[0], rows[1]], [columns[1], rows[1]]];
        let is_plain = offset == [0, 0] && opacity == u8::MAX && clipped.is_none();
        let below = touched.iter().map(|&square| heights.get(square)).fold(u32::from(!is_plain), u32::max);
        touched.iter().for_each(|&square| heights.set(square, below + 1));
        match (below as usize).checked_sub(1) {
            None => data.tiles.set(cell, tile.bits()),
            Some(plane) => {
                data.stacked.resize_with(data.stacked.len().max(plane + 1), Vec::new);
                data.stacked[plane].push(StackedTile { cell, offset, tile, opacity, clipped });
            }
        }
    }
    data.stacked.iter_mut().for_each(|plane| plane.sort_by_key(|tile| (tile.cell[1], tile.cell[0])));
    Ok(())
}

fn clip(cx: &mut Importer, tileset: &Baked, number: u32, shown: &[std::ops::Range<i64>; 2]) -> Result<Image> {
    let mut picture = tileset.tile(number)?;
    let side = i64::from(tileset.side);
    for (index, pixel) in (0..).zip(&mut picture.pixels) {
        if !(shown[0].contains(&(index % side)) && shown[1].contains(&(index / side))) {
            *pixel = [0; 4];
        }
    }
    cx.add_image(&picture)
}
