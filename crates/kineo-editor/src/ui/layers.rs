//! The lists of layers and of objects.

use super::command::{Command, Figure};
use super::icons::{self, Icon};
use super::menus::Menu;
use super::theme;
use crate::model::{Key, LayerKind};
use crate::session::{Session, Tool};
use eframe::egui::{
    self, Align, Atom, Button, Layout, Popup, Response, RichText, ScrollArea, Sense, Stroke, TextEdit, Ui,
    Vec2,
};
use kineo_core::tilemap::{ObjectLook, Outline};

const ROW: f32 = 22.0;

#[derive(Default)]
pub(super) struct Panel {
    lists_objects: bool,
    /// The layer whose name is being typed, and that name.
    renaming: Option<(Key, String)>,
    /// The object that was clicked in the list, for the view to go to.
    pub sought: Option<Key>,
}

struct Row {
    key: Key,
    name: String,
    kind: LayerKind,
    depth: usize,
    is_visible: bool,
    is_locked: bool,
}

/// A line of a list, as wide as the room that is left.
fn entry(ui: &mut Ui, icon: Icon, text: RichText, is_chosen: bool) -> Response {
    let name = text.text().to_owned();
    let button = Button::selectable(
        is_chosen,
        (Atom::custom(egui::IdSalt::new("icon"), Vec2::splat(16.0)), text, Atom::grow()),
    );
    let response = ui
        .add(button.truncate().sense(Sense::click_and_drag()).min_size(Vec2::new(ui.available_width(), ROW)));
    icon.paint(ui.painter(), response.rect.with_max_x(response.rect.left() + 28.0), theme::FAINT);
    response.accessible_name(if name.is_empty() { "Unnamed".into() } else { name })
}

impl Panel {
    pub fn rename(&mut self, session: &Session) {
        let layer = session.layer().and_then(|layer| session.map().get(layer));
        (self.renaming, self.lists_objects) =
            (layer.map(|layer| (layer.key(), layer.name().to_owned())), false);
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
        theme::tabs(ui, |ui| {
            ui.selectable_value(&mut self.lists_objects, false, "Layers");
            ui.selectable_value(&mut self.lists_objects, true, "Objects").accessible_name("List of objects");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let mut bar = Menu(ui, commands);
                bar.tool(icons::BIN, "Remove the layer", false, Command::DeleteLayer);
                bar.tool(icons::COPY, "Duplicate the layer", false, Command::DuplicateLayer);
                bar.tool(icons::DOWN, "Lower the layer", false, Command::MoveLayer(false));
                bar.tool(icons::UP, "Raise the layer", false, Command::MoveLayer(true));
                let add = icons::PLUS.button(ui, "Add a layer", false, 26.0).on_hover_text("Add a layer");
                Popup::menu(&add).show(|ui| Menu(ui, commands).new_layers());
            });
        });
        theme::well().show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(1.0);
            let area = ScrollArea::vertical().auto_shrink(false).id_salt(self.lists_objects);
            if self.lists_objects {
                let count = session.stage.objects().len();
                area.show_rows(ui, ROW, count, |ui, rows| {
                    rows.for_each(|row| self.object_row(ui, session, count - 1 - row))
                });
            } else {
                area.show(ui, |ui| {
                    front_to_back(session).iter().for_each(|row| self.layer_row(ui, session, row))
                });
            }
        });
    }

    fn layer_row(&mut self, ui: &mut Ui, session: &mut Session, row: &Row) {
        let line = Vec2::new(ui.available_width(), ROW);
        ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Center), |ui| {
            let lock = if row.is_locked { (icons::LOCKED, "Unlock") } else { (icons::UNLOCKED, "Lock") };
            let eye = if row.is_visible { (icons::EYE, "Hide") } else { (icons::EYE_SHUT, "Show") };
            for ((icon, verb), field, is_on) in
                [(lock, "locked", row.is_locked), (eye, "visible", row.is_visible)]
            {
                let button = ui.scope(|ui| {
                    ui.multiply_opacity(if is_on { 1.0 } else { 0.4 });
                    icon.button(ui, &format!("{verb} {}", row.name), false, ROW)
                });
                if button.inner.on_hover_text(verb).clicked() {
                    session.edit_each(&format!("{verb} layer"), &[row.key], |layer| {
                        _ = layer.set_flag(field, !is_on)
                    });
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(row.depth as f32 * 14.0);
                self.layer_name(ui, session, row);
            });
        });
    }

    fn layer_name(&mut self, ui: &mut Ui, session: &mut Session, row: &Row) {
        if let Some((_, name)) = self.renaming.as_mut().filter(|renaming| renaming.0 == row.key) {
            let response = super::fields::focused_text(ui, TextEdit::singleline(name), "New name");
            if response.lost_focus() {
                if !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                    session.edit_each("Rename layer", &[row.key], |layer| _ = layer.set_text("name", name));
                }
                self.renaming = None;
            }
            return;
        }
        let icon = [icons::GRID, icons::POLYGON, icons::PICTURE, icons::FOLDER][row.kind as usize];
        let response = entry(ui, icon, RichText::new(&row.name), session.layer() == Some(row.key));
        if response.clicked() || response.drag_started() {
            session.selected.clear();
            session.set_layer(row.key);
        }
        if response.double_clicked() {
            self.rename(session);
        }
        response.dnd_set_drag_payload(row.key);
        if response.dnd_hover_payload::<Key>().is_some_and(|dragged| *dragged != row.key) {
            let is_above = ui
                .input(|input| input.pointer.interact_pos())
                .is_some_and(|at| at.y < response.rect.center().y);
            let y = if is_above { response.rect.top() } else { response.rect.bottom() };
            ui.painter().hline(response.rect.x_range(), y, Stroke::new(2.0, theme::ACCENT));
            if let Some(dragged) = response.dnd_release_payload::<Key>() {
                session.edit("Move layer", |map| {
                    map.put_layer(*dragged, row.key, is_above, !is_above && row.kind == LayerKind::Group)
                });
            }
        }
    }

    fn object_row(&mut self, ui: &mut Ui, session: &mut Session, row: usize) {
        let placed = &session.stage.objects()[row];
        let (key, layer, object) = (placed.key, placed.layer, &placed.object);
        let figure = match (&object.look, &object.outline) {
            (ObjectLook::Tile(_), _) => Figure::Tile,
            (_, Outline::Point) => Figure::Point,
            (_, Outline::Ellipse | Outline::Capsule) => Figure::Ellipse,
            (_, Outline::Polygon(_)) => Figure::Polygon,
            (_, Outline::Polyline(_)) => Figure::Path,
            (_, Outline::Rectangle) => Figure::Rectangle,
        };
        let text = RichText::new(super::properties::describe(session, key));
        if entry(
            ui,
            figure.icon(),
            if placed.is_shown { text } else { text.weak() },
            session.selected.contains(&key),
        )
        .clicked()
        {
            session.set_layer(layer);
            session.set_tool(Tool::SelectObjects);
            session.selected.retain(|&other| {
                other != key && ui.input(|input| input.modifiers.shift || input.modifiers.command)
            });
            session.selected.push(key);
            self.sought = Some(key);
        }
    }
}

/// The layers as Tiled lists them: the front first, and each group above what it holds.
fn front_to_back(session: &Session) -> Vec<Row> {
    let (mut rows, mut places) = (Vec::new(), vec![0]);
    for row in session.map().layers() {
        let (layer, place) = (row.layer, places[row.depth]);
        places.truncate(row.depth + 1);
        places.push(place + 1);
        let (is_visible, is_locked) =
            (layer.flag("visible") != Some(false), layer.flag("locked") == Some(true));
        rows.insert(
            place,
            Row {
                key: layer.key(),
                name: layer.name().to_owned(),
                kind: row.kind,
                depth: row.depth,
                is_visible,
                is_locked,
            },
        );
    }
    rows
}

/// Carries out a command on the current layer.
pub(super) fn run(command: Command, session: &mut Session) {
    let (current, rows) = (session.layer(), front_to_back(session));
    let place = rows.iter().position(|row| Some(row.key) == current);
    let next = match (command, place.map(|place| &rows[place])) {
        (Command::AddLayer(kind), _) => {
            let stem = ["Tile layer", "Object layer", "Image layer", "Group"][kind as usize];
            let name = (1..)
                .map(|number| format!("{stem} {number}"))
                .find(|name| rows.iter().all(|row| row.name != *name));
            session.edit("Add layer", |map| map.add_layer(kind, &name.unwrap_or_default(), current))
        }
        (Command::DuplicateLayer, Some(row)) => {
            session.edit("Duplicate layer", |map| map.duplicate_layer(row.key)).flatten()
        }
        (Command::DeleteLayer, Some(row)) => {
            session.edit("Remove layer", |map| map.remove(row.key)).and(None)
        }
        (Command::MoveLayer(forwards), Some(row)) => {
            session.edit("Move layer", |map| map.move_layer(row.key, forwards)).and(None)
        }
        (Command::NextLayer(forwards), _) => place
            .and_then(|place| rows.get(place.checked_add_signed(if forwards { -1 } else { 1 })?))
            .map(|row| row.key),
        (Command::HideLayer, Some(row)) => {
            return session.edit_each("Show or hide layer", &[row.key], |layer| {
                _ = layer.set_flag("visible", !row.is_visible)
            });
        }
        (Command::LockLayer, Some(row)) => {
            return session.edit_each("Lock or unlock layer", &[row.key], |layer| {
                _ = layer.set_flag("locked", !row.is_locked)
            });
        }
        _ => None,
    };
    next.into_iter().for_each(|layer| session.set_layer(layer));
}
