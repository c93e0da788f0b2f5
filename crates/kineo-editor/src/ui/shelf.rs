//! What there is to paint and to place: tiles, terrains and the game's kinds of object.

use super::atlas::Atlas;
use super::command::{Command, Figure};
use super::fields::announce;
use super::menus::Menu;
use super::{icons, theme};
use crate::model::{LayerKind, Property, PropertyKind, Shape, Sheet};
use crate::palette::{Kind, OF_MAP};
use crate::session::{Session, Stamp, Tool, between};
use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align, Align2, Button, Color32, ComboBox, FontId, Layout, Pos2, Rect, Response, ScrollArea, Sense,
    StrokeKind, Ui, Vec2, vec2,
};
use kineo_core::tilemap::{Tile, TilesetData};
use kineo_pack::Image;

const CARD: Vec2 = vec2(62.0, 62.0);
/// The side of a tile of a collection of images, in points.
const LOOSE_TILE: f32 = 56.0;

#[derive(Default)]
pub(super) struct Shelf {
    shows_kinds: bool,
    /// The kind of layer that the tab last followed.
    followed: Option<LayerKind>,
    /// The row of the tileset that is shown.
    pub tileset: usize,
    /// The cell of the sheet where a drag began.
    anchor: [i32; 2],
    /// How many times Ctrl and the wheel have doubled the size of the tiles.
    zoom: f32,
    sheet: Sheet,
    /// The first id of the tileset that `sheet` is of, and the generation of the assets.
    sheet_of: Option<[u32; 2]>,
}

impl Shelf {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, atlas: &Atlas, commands: &mut Vec<Command>) {
        let kind = session.tool().layer_kind();
        if self.followed.replace(kind) != Some(kind) {
            self.shows_kinds = kind == LayerKind::Objects
                && !matches!((session.tool(), &session.kind.shape), (Tool::Insert, Shape::Tile(_)));
        }
        ui.add_space(6.0);
        theme::tabs(ui, |ui| {
            ui.selectable_value(&mut self.shows_kinds, false, "Tilesets");
            ui.selectable_value(&mut self.shows_kinds, true, "Kinds");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                Menu(ui, commands).tool(icons::PLUS, "Add a tileset", false, Command::AddTileset);
            });
        });
        if self.shows_kinds {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| kinds(ui, session, atlas));
        } else if session.stage.tilesets().is_empty() {
            ui.weak("This map has no tileset yet.");
            Menu(ui, commands).items(&[("Choose a tileset or an image…", Command::AddTileset)]);
        } else {
            self.tilesets(ui, session, atlas);
        }
    }

    fn tilesets(&mut self, ui: &mut Ui, session: &mut Session, atlas: &Atlas) {
        let all = session.stage.tilesets();
        self.tileset = self.tileset.min(all.len() - 1);
        let choice = ComboBox::from_id_salt("tileset").width(ui.available_width()).truncate();
        choice
            .show_index(ui, &mut self.tileset, all.len(), |row| all[row].1.name.clone())
            .accessible_name("Tileset");
        let (first, tileset) = all[self.tileset].clone();
        let wanted = Some([first, session.stage.assets().1]);
        if self.sheet_of != wanted {
            (self.sheet_of, self.sheet) = (wanted, session.map().sheet(session.document.path(), first));
        }
        if !self.sheet.terrains.is_empty() {
            ui.weak("Terrains, which join up by themselves");
            ScrollArea::vertical().id_salt("terrains").max_height(2.0 * CARD.y + 8.0).show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    for terrain in &self.sheet.terrains {
                        let image = session.stage.tile(terrain.sample()).map(|tile| tile.image);
                        if card(
                            ui,
                            atlas,
                            &terrain.name,
                            Ok(image),
                            session.terrain.as_ref() == Some(terrain),
                        )
                        .clicked()
                        {
                            session.set_terrain(terrain.clone());
                        }
                    }
                });
            });
        }
        theme::well().show(ui, |ui| {
            let room = ui.available_width() - 2.0;
            let area = ScrollArea::both().id_salt(first).auto_shrink(false);
            area.show(ui, |ui| self.tiles(ui, room, session, atlas, first, &tileset));
        });
    }

    fn tiles(
        &mut self,
        ui: &mut Ui,
        room: f32,
        session: &mut Session,
        atlas: &Atlas,
        first: u32,
        tileset: &TilesetData,
    ) {
        let own_size = tileset.tiles.first().map_or(Vec2::splat(1.0), |tile| tile.size.map(f32::from).into());
        let (columns, cell) =
            match self.sheet.columns.map(|columns| columns.min(tileset.tiles.len().max(1) as u32)) {
                Some(columns) => {
                    let fitting = room / columns as f32 / own_size.x;
                    let scale = if fitting >= 1.0 {
                        fitting.floor().min(4.0)
                    } else {
                        fitting.max((24.0 / own_size.x).min(1.0))
                    };
                    (columns as i32, own_size * scale * self.zoom.round().exp2())
                }
                None => ((room / LOOSE_TILE).max(1.0) as i32, Vec2::splat(LOOSE_TILE)),
            };
        let rows = tileset.tiles.len().div_ceil(columns as usize) as i32;
        let (rect, response) =
            ui.allocate_exact_size(cell * vec2(columns as f32, rows as f32), Sense::CLICK | Sense::DRAG);
        announce(&response, Role::Canvas, "Tiles of the tileset");
        if response.hovered() {
            self.zoom = (self.zoom + ui.input(|input| input.zoom_delta()).log2()).clamp(-2.0, 3.0);
        }
        let cell_at = |at: Pos2| {
            let place = ((at - rect.min) / cell).floor();
            [(place.x as i32).min(columns - 1).max(0), (place.y as i32).min(rows - 1).max(0)]
        };
        let data_at = |[x, y]: [i32; 2]| tileset.tiles.get((y * columns + x) as usize);
        if let Some(at) = response.interact_pointer_pos() {
            self.anchor = ui
                .input(|input| input.pointer.press_origin())
                .map_or(if response.clicked() { cell_at(at) } else { self.anchor }, cell_at);
            let tile_at = |cell| data_at(cell).map_or(Tile::EMPTY, |data| Tile::new(first + data.number));
            session.set_stamp(Stamp::capture(session.lattice(), between(self.anchor, cell_at(at)), tile_at));
        }
        let chosen: std::collections::HashSet<u32> =
            session.stamp.0.iter().map(|(_, tile)| tile.id()).collect();
        let ([left, top], [right, bottom]) = (cell_at(ui.clip_rect().min), cell_at(ui.clip_rect().max));
        for [x, y] in (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y])) {
            let Some(data) = data_at([x, y]) else { continue };
            let place = Rect::from_min_size(rect.min + cell * vec2(x as f32, y as f32), cell);
            atlas.paint(ui.painter(), data.image, place, 32.0, Color32::WHITE);
            if chosen.contains(&(first + data.number)) && session.terrain.is_none() {
                ui.painter().rect(
                    place,
                    0.0,
                    theme::ACCENT.gamma_multiply(0.3),
                    (1.5, theme::ACCENT),
                    StrokeKind::Inside,
                );
            } else if response.hover_pos().is_some_and(|at| place.contains(at)) {
                ui.painter().rect_stroke(place, 0.0, (1.0, Color32::WHITE), StrokeKind::Inside);
            }
        }
    }
}

/// A picture, or else the icon of a shape in a colour, over a name.
fn card(
    ui: &mut Ui,
    atlas: &Atlas,
    name: &str,
    look: Result<Option<Image>, (icons::Icon, Color32)>,
    is_chosen: bool,
) -> Response {
    let button = Button::new("").min_size(CARD).selected(is_chosen);
    let response = ui.add(if is_chosen { button } else { button.fill(theme::WELL) }).accessible_name(name);
    let (rect, painter) = (response.rect, ui.painter_at(response.rect.shrink(2.0)));
    let place = Rect::from_center_size(rect.center() - vec2(0.0, 7.0), Vec2::splat(32.0));
    match look {
        Ok(image) => {
            image.into_iter().for_each(|image| atlas.paint(&painter, image, place, 2.0, Color32::WHITE))
        }
        Err((icon, color)) => icon.paint(&painter, place, color),
    }
    painter.text(
        rect.center_bottom() - vec2(0.0, 4.0),
        Align2::CENTER_BOTTOM,
        name,
        FontId::proportional(11.0),
        theme::TEXT,
    );
    response
}

fn kinds(ui: &mut Ui, session: &mut Session, atlas: &Atlas) {
    let mut all = session.stage.palette.kinds.clone();
    all.retain(|kind| kind.class != OF_MAP);
    if all.is_empty() {
        ui.weak("A kinds.toml beside the map, or in a folder above it, lists the game's own kinds of object here.");
    }
    for (first, tileset) in session.stage.tilesets() {
        all.extend(tileset.tiles.iter().filter_map(|tile| {
            let class = tile
                .details
                .as_ref()
                .map(|details| details.class.clone())
                .filter(|class| !class.is_empty())?;
            Some(Kind {
                class,
                group: tileset.name.clone(),
                shape: Shape::Tile(Tile::new(first + tile.number)),
                ..Kind::default()
            })
        }));
    }
    all.push(light());
    for group in all.chunk_by(|a, b| a.group == b.group) {
        if !group[0].group.is_empty() {
            ui.weak(&group[0].group);
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            for kind in group {
                let (name, icon) = if kind.class.is_empty() {
                    ("light", icons::LIGHT)
                } else {
                    (&*kind.class, Figure::of(&kind.shape).icon())
                };
                let look =
                    session.icon(kind).map(Some).ok_or((icon, kind.color.map_or(theme::TEXT, theme::color)));
                let own = &session.kind;
                let is_chosen = session.tool() == Tool::Insert
                    && (&own.class, &own.group, &own.shape) == (&kind.class, &kind.group, &kind.shape);
                if card(ui, atlas, name, look, is_chosen)
                    .on_hover_text(if kind.about.is_empty() { name } else { &kind.about })
                    .clicked()
                {
                    session.set_kind(kind.clone());
                }
            }
        });
    }
}

fn light() -> Kind {
    let properties = [
        Property::new("light", PropertyKind::Float, 96),
        Property::new("light_color", PropertyKind::Color, "#ffffe0b0"),
    ];
    Kind {
        group: "engine".into(),
        about: "Shines once the map or a layer has the property `ambient`".into(),
        shape: Shape::Point,
        color: Some(theme::WARNING.to_array()),
        properties: properties.map(|property| (property, Vec::new())).into(),
        ..Kind::default()
    }
}
