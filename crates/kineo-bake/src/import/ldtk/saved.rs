//! The parts of LDtk's JSON that describe a finished level. The rest serves the editor.

use serde::Deserialize;
use serde_json::value::RawValue;

fn one() -> f32 {
    1.0
}

fn yes() -> bool {
    true
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project<'a> {
    pub json_version: String,
    pub defs: Definitions,
    pub world_layout: Option<WorldLayout>,
    #[serde(borrow)]
    pub levels: Vec<&'a RawValue>,
    #[serde(borrow, default)]
    pub worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World<'a> {
    pub identifier: String,
    pub world_layout: Option<WorldLayout>,
    #[serde(borrow)]
    pub levels: Vec<&'a RawValue>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum WorldLayout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct LayerDefinition {
    pub uid: i64,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
    pub parallax_scaling: bool,
    pub tile_pivot_x: f32,
    pub tile_pivot_y: f32,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Vec<IntGridGroup>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IntGridValue {
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: String,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub struct IntGridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    pub tile_render_mode: Option<TileRenderMode>,
    #[serde(default = "one")]
    pub tile_opacity: f32,
    /// Top, right, bottom and left.
    #[serde(default)]
    pub nine_slice_borders: Vec<u16>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum TileRenderMode {
    Stretch,
    FitInside,
    Cover,
    Repeat,
    #[serde(alias = "Crop")]
    FullSizeCropped,
    FullSizeUncropped,
    NineSlice,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    /// Absent for the icons that are built into the editor.
    pub rel_path: Option<String>,
    pub px_wid: u16,
    pub px_hei: u16,
    pub tile_grid_size: std::num::NonZeroU16,
    pub spacing: u16,
    pub padding: u16,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level<'a> {
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub world_x: f32,
    #[serde(default)]
    pub world_y: f32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub bg_color: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<BackgroundMode>,
    #[serde(rename = "__bgPos")]
    pub bg_placement: Option<BackgroundPlacement>,
    pub external_rel_path: Option<String>,
    #[serde(borrow, default)]
    pub field_instances: Vec<Field<'a>>,
    #[serde(borrow)]
    pub layer_instances: Option<Vec<&'a RawValue>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum BackgroundMode {
    Unscaled,
    Contain,
    Cover,
    CoverDirty,
    Repeat,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlacement {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: std::num::NonZeroU16,
    #[serde(rename = "__opacity")]
    pub opacity: f32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    #[serde(default = "yes")]
    pub visible: bool,
    pub int_grid_csv: Option<Vec<u32>>,
    pub auto_layer_tiles: Vec<Tile>,
    pub grid_tiles: Vec<Tile>,
    #[serde(borrow)]
    pub entity_instances: Vec<&'a RawValue>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [i32; 2],
    pub src: [u32; 2],
    #[serde(rename = "f")]
    pub flips: u8,
    #[serde(rename = "a", default = "one")]
    pub alpha: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(rename = "__pivot")]
    pub pivot: [f32; 2],
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    pub def_uid: i64,
    pub px: [f32; 2],
    pub width: u32,
    pub height: u32,
    #[serde(borrow)]
    pub field_instances: Vec<Field<'a>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct TileRect {
    pub tileset_uid: i64,
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
    /// Takes the place of the four above before LDtk 1.0.
    pub src_rect: Option<[u32; 4]>,
}

#[derive(Deserialize)]
pub struct Field<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value", borrow)]
    pub value: &'a RawValue,
}

#[derive(Deserialize)]
pub struct Point {
    pub cx: i32,
    pub cy: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityRef {
    pub entity_iid: String,
    pub level_iid: String,
}
