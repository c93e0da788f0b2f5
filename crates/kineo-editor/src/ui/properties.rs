//! The settings and custom properties of the selected objects, or else of the layer and the map.

use super::command::Command;
use super::fields::{self, row};
use super::menus::Menu;
use super::theme;
use crate::model::{Element, Key, LayerKind};
use crate::session::Session;
use eframe::egui::{self, ScrollArea, Ui};
use kineo_core::tilemap::{ObjectLook, Outline};

/// An object's name, class and id, for a list.
pub(super) fn describe(session: &Session, key: Key) -> String {
    let id = session.map().get(key).and_then(|object| object.text("id")).map(|id| format!("#{id}"));
    let words =
        session.stage.object(key).into_iter().flat_map(|placed| [&placed.object.name, &placed.object.class]);
    words.filter(|word| !word.is_empty()).cloned().chain(id).collect::<Vec<_>>().join("  ")
}

pub(super) fn show(ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let (selected, root) = (session.selected.clone(), session.map().root().key());
        let groups = if selected.is_empty() {
            session.layer().into_iter().chain([root]).map(|key| vec![key]).collect()
        } else {
            vec![selected]
        };
        for keys in groups {
            // A clone shares its children, and frees the session to be edited.
            let Some(element) = session.map().get(keys[0]).cloned() else { continue };
            ui.push_id(keys[0], |ui| {
                let mut sheet = Sheet { session, keys: &keys, element: &element };
                match element.layer_kind() {
                    Some(kind) => sheet.layer(ui, kind, commands),
                    None if element.key() == root => sheet.map(ui, commands),
                    None => sheet.object(ui),
                }
                sheet.custom(ui);
            });
            ui.add_space(6.0);
            ui.separator();
        }
    });
}

/// Shows the first of `keys`, and edits them all.
pub(super) struct Sheet<'a> {
    pub session: &'a mut Session,
    pub keys: &'a [Key],
    pub element: &'a Element,
}

impl Sheet<'_> {
    fn set(&mut self, label: &str, change: impl Fn(&mut Element)) {
        self.session.edit_each(&format!("Set {}", label.to_lowercase()), self.keys, change);
    }

    /// `hint` is what it inherits.
    fn name(&mut self, ui: &mut Ui, hint: &str) {
        let new = row(ui, "Name", |ui| fields::text(ui, "Name field", self.element.name(), hint));
        new.into_iter().for_each(|name| self.set("Name", |element| _ = element.set_text("name", &name)));
    }

    fn class(&mut self, ui: &mut Ui, hint: &str) {
        let own = self
            .element
            .text("class")
            .or(self.element.text("type").filter(|_| self.element.tag() == "object"));
        if let Some(class) =
            row(ui, "Class", |ui| fields::text(ui, "Class field", own.unwrap_or_default(), hint))
        {
            self.session
                .edit("Set class", |map| self.keys.iter().for_each(|&key| map.set_class(key, &class)));
        }
    }

    /// `usual` is what a missing field stands for.
    fn pair(&mut self, ui: &mut Ui, label: &str, names: [&str; 2], usual: [f32; 2], speed: f64) {
        let values = [0, 1].map(|axis| self.number_or(names[axis], usual[axis]));
        if let Some((axis, value)) = row(ui, label, |ui| fields::pair(ui, names, values, speed)) {
            let value = if label == "Size" { value.max(0.0) } else { value };
            // A size from a template is overridden whole or not at all.
            let fill = |element: &mut Element| {
                _ = element
                    .text(names[1 - axis])
                    .is_none()
                    .then(|| element.set_number(names[1 - axis], usual[1 - axis]))
            };
            self.set(names[axis], |element| fill(element.set_number(names[axis], value)));
        }
    }

    fn number_or(&self, name: &str, usual: f32) -> f64 {
        self.element.number(name).unwrap_or_else(|| (f64::from(usual) * 1000.0).round() / 1000.0)
    }

    fn color(&mut self, ui: &mut Ui, label: &str, name: &str) {
        if let Some(color) =
            row(ui, label, |ui| fields::color(ui, name, self.element.text(name).unwrap_or_default()))
        {
            self.set(label, |element| {
                _ = if color.is_empty() { element.unset(name) } else { element.set_text(name, &color) }
            });
        }
    }

    fn choice(&mut self, ui: &mut Ui, label: &str, name: &str, words: &[&str]) {
        let shown = self.element.text(name).unwrap_or(words[0]);
        let new = row(ui, label, |ui| fields::choice(ui, name, shown, || fields::words(words)));
        new.into_iter().for_each(|word| self.set(label, |element| _ = element.set_text(name, &word)));
    }

    fn number(
        &mut self,
        ui: &mut Ui,
        label: &str,
        name: &str,
        usual: f32,
        speed: f64,
        limit: fn(f64) -> f64,
    ) {
        let new = row(ui, label, |ui| {
            fields::number(ui, name, self.number_or(name, usual), speed, ui.available_width())
        });
        new.into_iter()
            .for_each(|value| self.set(label, |element| _ = element.set_number(name, limit(value))));
    }

    fn object(&mut self, ui: &mut Ui) {
        let Some(object) = self.session.stage.object(self.keys[0]).map(|placed| placed.object.clone()) else {
            return;
        };
        let id = self.element.text("id").unwrap_or_default();
        theme::heading(
            ui,
            &if self.keys.len() == 1 {
                format!("Object #{id}")
            } else {
                format!("{} objects", self.keys.len())
            },
        );
        let about = self.session.stage.palette.kind(&object.class).map(|kind| &*kind.about);
        about
            .into_iter()
            .chain(self.element.text("template"))
            .filter(|text| !text.is_empty())
            .for_each(|text| _ = ui.weak(text));
        self.name(ui, &object.name);
        self.class(ui, &object.class);
        self.pair(ui, "Position", ["x", "y"], [0.0; 2], 1.0);
        if matches!(object.outline, Outline::Rectangle | Outline::Ellipse | Outline::Capsule) {
            self.pair(ui, "Size", ["width", "height"], object.size, 1.0);
        }
        self.number(ui, "Rotation", "rotation", object.rotation.to_degrees(), 1.0, |degrees| degrees);
        if let Some(is_on) = row(ui, "Visible", |ui| fields::flag(ui, "visible", object.visible)) {
            self.set("Visible", |element| _ = element.set_flag("visible", is_on));
        }
        if let (ObjectLook::Text(text), Some(_)) = (&object.look, self.element.child("text"))
            && let Some(words) = row(ui, "Text", |ui| fields::text(ui, "Text field", &text.text, ""))
        {
            self.session.edit("Set text", |map| map.set_words(self.keys[0], &words));
        }
    }

    fn layer(&mut self, ui: &mut Ui, kind: LayerKind, commands: &mut Vec<Command>) {
        theme::heading(ui, ["Tile layer", "Object layer", "Image layer", "Group"][kind as usize]);
        self.name(ui, "");
        self.class(ui, "");
        self.number(ui, "Opacity", "opacity", 1.0, 0.01, |share| share.clamp(0.0, 1.0));
        self.color(ui, "Tint", "tintcolor");
        self.pair(ui, "Offset", ["offsetx", "offsety"], [0.0; 2], 1.0);
        self.pair(ui, "Parallax", ["parallaxx", "parallaxy"], [1.0; 2], 0.01);
        if kind == LayerKind::Objects {
            self.choice(ui, "Draw order", "draworder", &["topdown", "index"]);
        }
        if kind == LayerKind::Image {
            let source = self
                .element
                .child("image")
                .and_then(|image| image.text("source"))
                .or(self.element.text("image"));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            row(ui, "Image", |ui| {
                _ = Menu(ui, commands).items(&[(source.unwrap_or("Choose…"), Command::ChooseImage)])
            });
            for (label, name) in [("Repeat across", "repeatx"), ("Repeat down", "repeaty")] {
                let new = row(ui, label, |ui| fields::flag(ui, name, self.element.flag(name) == Some(true)));
                new.into_iter()
                    .for_each(|is_on| self.set(label, |element| _ = element.set_flag(name, is_on)));
            }
        }
    }

    fn map(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        theme::heading(ui, "Map settings");
        let text = |name| self.element.text(name).unwrap_or_default();
        row(ui, "Grid", |ui| {
            ui.add(
                egui::Label::new(format!(
                    "{}, {} × {}",
                    text("orientation"),
                    text("tilewidth"),
                    text("tileheight")
                ))
                .truncate(),
            )
        });
        row(ui, "Size", |ui| match self.session.map().is_infinite() {
            true => _ = ui.label("infinite"),
            false => {
                _ = Menu(ui, commands)
                    .items(&[(&format!("{} × {}", text("width"), text("height")), Command::Resize)])
            }
        });
        let orientation = text("orientation");
        if matches!(orientation, "staggered" | "hexagonal") {
            self.choice(ui, "Stagger axis", "staggeraxis", &["y", "x"]);
            self.choice(ui, "Stagger index", "staggerindex", &["odd", "even"]);
        }
        match orientation {
            "hexagonal" => {
                self.number(ui, "Side length", "hexsidelength", 0.0, 1.0, |side| side.round().max(0.0))
            }
            "oblique" => self.pair(ui, "Skew", ["skewx", "skewy"], [0.0; 2], 1.0),
            _ => {}
        }
        self.class(ui, "");
        self.color(ui, "Background", "backgroundcolor");
    }
}
