//! The custom properties of a sheet.

use super::fields::{self, row};
use super::icons;
use super::properties::{Sheet, describe};
use crate::model::{Property, PropertyKind};
use crate::palette::{Kind, OF_MAP};
use eframe::egui::{self, Align, Layout, Popup, PopupCloseBehavior, RichText, TextEdit, Ui};
use kineo_core::tilemap::{Properties, Value};

/// The properties that the engine reads, by the tags that they go on, each with a first value.
const OF_ENGINE: [(&str, &str, PropertyKind, &str); 13] = [
    ("map group layer objectgroup imagelayer", "ambient", PropertyKind::Color, "#ff606880"),
    ("layer objectgroup object", "occluder", PropertyKind::Bool, "true"),
    ("layer", "shadow_x", PropertyKind::Float, "4"),
    ("layer", "shadow_y", PropertyKind::Float, "6"),
    ("layer", "shadow_blur", PropertyKind::Float, "2"),
    ("layer", "shadow_color", PropertyKind::Color, "#66000000"),
    ("layer", "shadow_floating", PropertyKind::Bool, "true"),
    ("object", "light", PropertyKind::Float, "96"),
    ("object", "light_color", PropertyKind::Color, "#ffffe0b0"),
    ("object", "light_intensity", PropertyKind::Float, "1"),
    ("object", "light_angle", PropertyKind::Float, "60"),
    ("object", "light_softness", PropertyKind::Float, "4"),
    ("object", "light_shadows", PropertyKind::Bool, "false"),
];

impl Sheet<'_> {
    fn kind(&self) -> Option<&Kind> {
        let stage = &self.session.stage;
        stage.palette.kind(if self.element.tag() == "map" {
            OF_MAP
        } else {
            &stage.object(self.keys[0])?.object.class
        })
    }

    /// What its kind, tile or template gives it, and it does not have itself.
    fn inherited(&self, own: &[Property]) -> Vec<Property> {
        let baked = self
            .session
            .stage
            .object(self.keys[0])
            .map_or(Properties::EMPTY, |placed| &placed.object.properties);
        let mut all: Vec<Property> = baked.iter().map(|(name, value)| from_baked(name, value)).collect();
        let of_kind = self.kind().into_iter().flat_map(|kind| &kind.properties);
        all.extend(
            of_kind
                .map(|(property, _)| property.clone())
                .filter(|property| baked.get(&property.name).is_none()),
        );
        all.retain(|property| own.iter().all(|own| own.name != property.name));
        all
    }

    pub fn custom(&mut self, ui: &mut Ui) {
        let own = self.element.properties();
        let mut all: Vec<_> = self.inherited(&own).into_iter().map(|property| (property, false)).collect();
        all.extend(own.iter().map(|property| (property.clone(), true)));
        all.sort_by(|a, b| a.0.name.cmp(&b.0.name));
        ui.horizontal(|ui| {
            ui.weak("Custom properties");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.add_menu(ui, &own));
        });
        all.iter().for_each(|(property, is_own)| self.property(ui, &[], property, *is_own));
    }

    fn set_property(&mut self, classes: &[&str], property: &Property) {
        self.session.edit(&format!("Set {}", property.name), |map| {
            self.keys.iter().for_each(|&key| map.set_property(key, classes, property))
        });
    }

    fn property(&mut self, ui: &mut Ui, classes: &[&str], property: &Property, is_own: bool) {
        let label = RichText::new(format!("{}{}", "   ".repeat(classes.len()), property.name));
        let new = row(ui, if is_own { label } else { label.weak() }, |ui| {
            let line = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let remove = ui.scope(|ui| {
                    if !is_own || !classes.is_empty() {
                        ui.set_invisible();
                    }
                    icons::CROSS
                        .button(ui, &format!("Remove {}", property.name), false, 18.0)
                        .on_hover_text("Remove")
                });
                if remove.inner.clicked() {
                    self.session.edit("Remove property", |map| {
                        self.keys.iter().for_each(|&key| map.remove_property(key, &property.name))
                    });
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.value(ui, property)).inner
            });
            line.inner
        });
        new.into_iter().for_each(|value| self.set_property(classes, &Property { value, ..property.clone() }));
        let inner = [classes, &[&property.name]].concat();
        property
            .members
            .iter()
            .for_each(|member| _ = ui.push_id(&property.name, |ui| self.property(ui, &inner, member, true)));
    }

    fn value(&self, ui: &mut Ui, property: &Property) -> Option<String> {
        let (session, name, value) =
            (&*self.session, &*format!("Value of {}", property.name), &*property.value);
        let declared = self.kind().and_then(|kind| {
            kind.properties.iter().find(|(own, choices)| own.name == property.name && !choices.is_empty())
        });
        let number = |ui: &mut Ui, speed| {
            fields::number(ui, name, value.trim().parse().unwrap_or(0.0), speed, ui.available_width())
        };
        match (property.kind, declared) {
            (_, Some((_, choices))) => fields::choice(ui, name, value, || fields::words(choices)),
            (PropertyKind::String | PropertyKind::File, _) => fields::text(ui, name, value, ""),
            (PropertyKind::Int, _) => number(ui, 0.1).map(|number| (number.round() as i64).to_string()),
            (PropertyKind::Float, _) => number(ui, 0.1).map(|number| number.to_string()),
            (PropertyKind::Bool, _) => {
                fields::flag(ui, name, matches!(value, "true" | "1")).map(|is_on| is_on.to_string())
            }
            (PropertyKind::Color, _) => fields::color(ui, name, value),
            (PropertyKind::Object, _) => {
                let objects = || session.map().layers().into_iter().flat_map(|row| row.layer.all("object"));
                let target = objects().find(|object| object.text("id") == Some(value));
                let shown = target
                    .map_or(if value == "0" { "none".into() } else { format!("#{value}") }, |object| {
                        describe(session, object.key())
                    });
                let listed = objects().filter_map(|object| {
                    Some((object.text("id")?.to_owned(), describe(session, object.key())))
                });
                fields::choice(ui, name, &shown, || {
                    [("0".into(), "none".into())].into_iter().chain(listed).collect()
                })
            }
            (PropertyKind::Class, _) => None,
            (PropertyKind::Other, _) => {
                ui.weak("edit in Tiled");
                None
            }
        }
    }

    fn add_menu(&mut self, ui: &mut Ui, own: &[Property]) {
        let owner = if self.element.layer_kind().is_some() { "layer" } else { self.element.tag() };
        let button = icons::PLUS
            .button(ui, &format!("Add a property to the {owner}"), false, 21.0)
            .on_hover_text("Add a property");
        let is_free = |name: &str| !name.is_empty() && own.iter().all(|own| own.name != name);
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.set_width(190.0);
            let mut name: String = ui.data(|data| data.get_temp(button.id)).unwrap_or_default();
            fields::focused_text(
                ui,
                TextEdit::singleline(&mut name).hint_text("Name, then its type"),
                "Name of the new property",
            );
            let mut chosen = None;
            for (kind, word, value) in PropertyKind::PLAIN {
                if ui.add_enabled(is_free(name.trim()), egui::Button::new(word)).clicked() {
                    chosen = Some(Property::new(name.trim(), kind, value));
                }
            }
            ui.separator();
            ui.weak("Lights and shadows");
            for (_, name, kind, value) in
                OF_ENGINE.iter().filter(|known| known.0.split(' ').any(|tag| tag == self.element.tag()))
            {
                if ui.add_enabled(is_free(name), egui::Button::new(*name)).clicked() {
                    chosen = Some(Property::new(name, *kind, value));
                }
            }
            ui.data_mut(|data| {
                data.insert_temp(button.id, if chosen.is_some() { String::new() } else { name })
            });
            if let Some(property) = chosen {
                self.set_property(&[], &property);
                ui.close();
            }
        });
    }
}

fn from_baked(name: &str, value: &Value) -> Property {
    match value {
        Value::Bool(value) => Property::new(name, PropertyKind::Bool, value),
        Value::Int(value) => Property::new(name, PropertyKind::Int, value),
        Value::Float(value) => Property::new(name, PropertyKind::Float, value),
        Value::String(value) => Property::new(name, PropertyKind::String, value),
        Value::Color(bytes) => Property::new(name, PropertyKind::Color, crate::palette::color_text(*bytes)),
        Value::Object { id, .. } => Property::new(name, PropertyKind::Object, id),
        // A file's path is from its tileset or template, and what is unset has lost its type.
        _ => Property::new(name, PropertyKind::Other, ""),
    }
}
