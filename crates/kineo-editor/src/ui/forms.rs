//! The dialogs that ask for more than a choice.

use super::fields::{self, row};
use super::files::home;
use super::theme;
use crate::model::{Document, Format, Map, NewMap, NewTileset, ORIENTATIONS, reference, write_new};
use crate::session::Session;
use crate::stage::{Projection, Stage};
use eframe::egui::{Button, Grid, ScrollArea, TextEdit, Ui, Vec2};
use kineo_bake::importer::Picture;
use kineo_bake::{Error, Result};
use kineo_core::math::{IVec2, UVec2};
use kineo_core::tilemap::Layout;
use std::fs;
use std::path::{Path, PathBuf};

const MAPS: &[&str] = &["tmx", "tmj"];
const IMAGES: &[&str] = &["png", "jpg", "jpeg", "webp"];
/// A search for files goes no deeper than this many folders, and gives up after this many names.
const SEARCH_LIMITS: (usize, usize) = (6, 20_000);
const NOTHING: &str = "An empty map";

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// The paths from `folder` of the files with one of `extensions`, at most `depth` folders down.
fn search(folder: &Path, extensions: &[&str], depth: usize) -> Vec<String> {
    let (mut found, mut waiting, mut left) = (Vec::new(), vec![(folder.to_owned(), depth)], SEARCH_LIMITS.1);
    while let Some((inner, depth)) = waiting.pop() {
        for entry in fs::read_dir(inner).into_iter().flatten().flatten().take(left) {
            left -= 1;
            match entry.path() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                path if path.is_dir() => waiting.extend(depth.checked_sub(1).map(|depth| (path, depth))),
                path if has_extension(&path, extensions) => {
                    found.push(reference(&folder.join("file"), &path))
                }
                _ => {}
            }
        }
    }
    found.sort();
    found
}

/// What a file is chosen for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Map,
    Tileset,
    Image,
}

/// Chooses among the game's files, or takes any path.
pub(super) struct Picker {
    pub purpose: Purpose,
    folder: PathBuf,
    files: Vec<String>,
    typed: String,
}

impl Picker {
    pub fn new(map: &Path, purpose: Purpose) -> Picker {
        let find = |extensions| search(home(map), extensions, SEARCH_LIMITS.0);
        let files = match purpose {
            Purpose::Map => find(MAPS),
            Purpose::Tileset => [find(&["tsx", "tsj"]), find(IMAGES)].concat(),
            Purpose::Image => find(IMAGES),
        };
        Picker { purpose, folder: home(map).to_owned(), files, typed: String::new() }
    }

    /// Gives the file that was clicked, or that Enter took.
    pub fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        fields::focused_text(
            ui,
            TextEdit::singleline(&mut self.typed).hint_text("Search, or type any path"),
            "Path",
        );
        let wanted = self.typed.trim().to_lowercase();
        let matching: Vec<&String> =
            self.files.iter().filter(|file| file.to_lowercase().contains(&wanted)).collect();
        let mut chosen = None;
        theme::well().show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(260.0).max_height(260.0).show_rows(
                ui,
                21.0,
                matching.len(),
                |ui, rows| {
                    for file in &matching[rows] {
                        let button =
                            Button::selectable(false, (file.as_str(), eframe::egui::Atom::grow())).truncate();
                        if ui.add(button.min_size(Vec2::new(ui.available_width(), 21.0))).clicked() {
                            chosen = Some(file.as_str());
                        }
                    }
                },
            );
        });
        if ui.input(|input| input.key_pressed(eframe::egui::Key::Enter)) && !wanted.is_empty() {
            let is_file = self.folder.join(self.typed.trim()).is_file();
            chosen =
                matching.first().filter(|_| !is_file).map(|file| file.as_str()).or(Some(self.typed.trim()));
        }
        chosen.map(|file| self.folder.join(file))
    }
}

/// Sets up a new map.
pub(super) struct MapForm {
    folder: PathBuf,
    name: String,
    /// A map of the same folder whose tilesets, layers and properties it starts with, and its size.
    model: Option<String>,
    models: Vec<String>,
    new: NewMap,
}

impl MapForm {
    /// The map is to be `path` itself if `is_named`, and otherwise beside it.
    pub fn new(path: &Path, is_named: bool) -> MapForm {
        let (folder, own) =
            (path.parent().unwrap_or(path), path.file_name().unwrap_or_default().to_string_lossy());
        let name = if is_named {
            own.into()
        } else {
            Path::new("untitled")
                .with_extension(path.extension().unwrap_or_default())
                .to_string_lossy()
                .into()
        };
        let mut form = MapForm {
            folder: folder.to_owned(),
            name,
            model: None,
            models: search(folder, MAPS, 0),
            new: NewMap::default(),
        };
        form.choose(form.fitting_models().first().cloned());
        form
    }

    fn fitting_models(&self) -> Vec<String> {
        self.models
            .iter()
            .filter(|model| Format::of(Path::new(model)) == Format::of(Path::new(&self.name)))
            .cloned()
            .collect()
    }

    fn choose(&mut self, model: Option<String>) {
        if let Some(Ok(document)) = model.as_ref().map(|model| Document::open(&self.folder.join(model))) {
            self.new.size = ["width", "height"].map(|side| document.map().root().number(side).unwrap_or(1));
        }
        self.model = model;
    }

    pub fn show(&mut self, ui: &mut Ui) {
        row(ui, "File name", |ui| {
            fields::focused_text(ui, TextEdit::singleline(&mut self.name), "Name of the file")
        });
        let options = || fields::words([NOTHING.to_owned()].into_iter().chain(self.fitting_models()));
        if let Some(model) = row(ui, "Start like", |ui| {
            fields::choice(ui, "Map to start like", self.model.as_deref().unwrap_or(NOTHING), options)
        }) {
            self.choose(Some(model).filter(|model| model != NOTHING));
        }
        let new = &mut self.new;
        row(ui, "Size in tiles", |ui| fields::whole_pair(ui, ["Columns", "Rows"], &mut new.size, 1));
        if self.model.is_some() {
            ui.weak("It gets that map's tilesets, layers and properties, and none of its tiles or objects.");
            return;
        }
        row(ui, "Tile size", |ui| {
            fields::whole_pair(ui, ["Tile width", "Tile height"], &mut new.tile_size, 2)
        });
        let chosen = row(ui, "Orientation", |ui| {
            fields::choice(ui, "Orientation of the map", new.orientation, || fields::words(ORIENTATIONS))
        });
        new.orientation =
            ORIENTATIONS.into_iter().find(|name| Some(*name) == chosen.as_deref()).unwrap_or(new.orientation);
        new.is_infinite = row(ui, "Infinite", |ui| fields::flag(ui, "Is infinite", new.is_infinite))
            .unwrap_or(new.is_infinite);
    }

    /// Writes the new file, and gives its path.
    pub fn create(&self) -> Result<PathBuf> {
        let path = self.folder.join(self.name.trim());
        let wrong = |message: &str| Error::new(message).in_file(&path);
        let format = Format::of(&path).ok_or_else(|| wrong("the name of a map ends in .tmx or .tmj"))?;
        let map = match &self.model {
            None => Map::new(format, &self.new)?,
            Some(model) => {
                let mut map = Document::open(&self.folder.join(model))?.map().clone();
                if map.format() != format || path.parent() != Some(&self.folder) {
                    return Err(wrong("a map starts like another only in the same folder and format"));
                }
                map.clear();
                map.resize(self.new.size, [0; 2], [0.0; 2]).map(|()| map)?
            }
        };
        Stage::new(&path, &map, false)?;
        write_new(&path, map.text().as_bytes()).map(|()| path)
    }
}

/// Cuts a picture into a new tileset, which is saved beside it.
pub(super) struct TilesetForm {
    file: PathBuf,
    new: NewTileset,
}

impl TilesetForm {
    /// None if the file is not a picture, going by its name.
    pub fn new(image: &Path, session: &Session) -> Result<Option<TilesetForm>> {
        if !has_extension(image, IMAGES) {
            return Ok(None);
        }
        let bytes = fs::read(image).map_err(|why| Error::new(format!("cannot read the file: {why}")));
        let picture =
            bytes.and_then(|bytes| Picture::decode(&bytes)).map_err(|error| error.in_file(image))?;
        let new = NewTileset {
            name: image.file_stem().unwrap_or_default().to_string_lossy().into(),
            image: reference(image, image),
            image_size: [picture.width, picture.height],
            tile_size: session.stage.grid().cell_size.map(|side| side as u16),
            margin: 0,
            spacing: 0,
        };
        Ok(Some(TilesetForm { file: image.to_owned(), new }))
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let new = &mut self.new;
        row(ui, "Tileset name", |ui| {
            fields::focused_text(ui, TextEdit::singleline(&mut new.name), "Name of the tileset")
        });
        row(ui, "Tile size", |ui| {
            fields::whole_pair(ui, ["Tile width", "Tile height"], &mut new.tile_size, 1)
        });
        let mut gaps = [new.margin, new.spacing];
        row(ui, "Margin, spacing", |ui| fields::whole_pair(ui, ["Margin", "Spacing"], &mut gaps, 0));
        [new.margin, new.spacing] = gaps;
        let [columns, rows] = new.count();
        ui.weak(format!(
            "{} gives {columns} × {rows} tiles, saved beside it as {}.tsx.",
            new.image, new.name
        ));
    }

    /// Writes the new file, and gives its path.
    pub fn create(&self) -> Result<PathBuf> {
        let path = self.file.with_file_name(format!("{}.tsx", self.new.name.trim()));
        if self.new.count().contains(&0) || path.parent() != self.file.parent() {
            return Err(
                Error::new("a tileset needs a plain name, and tiles that fit in its image").in_file(&path)
            );
        }
        write_new(&path, self.new.text().as_bytes()).map(|()| path)
    }
}

/// Gives a map another size.
pub(super) struct SizeForm {
    old: [u32; 2],
    size: [u32; 2],
    /// Where what the map holds stays, along each axis: 0 at the start, 1 in the middle, 2 at the end.
    anchor: [i32; 2],
}

impl SizeForm {
    pub fn new(session: &Session) -> SizeForm {
        let old = ["width", "height"].map(|side| session.map().root().number(side).unwrap_or(1));
        SizeForm { old, size: old, anchor: [0; 2] }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        row(ui, "Size in tiles", |ui| fields::whole_pair(ui, ["Columns", "Rows"], &mut self.size, 1));
        row(ui, "Keep the map at", |ui| {
            Grid::new("anchor").spacing(Vec2::splat(2.0)).min_col_width(0.0).show(ui, |ui| {
                for (y, down) in (0..).zip(["top", "middle", "bottom"]) {
                    for (x, across) in (0..).zip(["left", "centre", "right"]) {
                        let button =
                            Button::new("").selected(self.anchor == [x, y]).min_size(Vec2::splat(21.0));
                        if ui.add(button).accessible_name(format!("{down} {across}")).clicked() {
                            self.anchor = [x, y];
                        }
                    }
                    ui.end_row();
                }
            });
        });
    }

    pub fn apply(&self, session: &mut Session) -> Result<()> {
        let (grid, growth) =
            (session.stage.grid(), UVec2::from(self.size).as_vec2() - UVec2::from(self.old).as_vec2());
        let mut shift = (growth * IVec2::from(self.anchor).as_vec2() / 2.0).as_ivec2();
        let mut moved = shift.as_vec2() * Projection::of(grid).unit;
        if let Layout::Staggered(stagger) | Layout::Hexagonal { stagger, .. } = grid.layout {
            // An odd shift would exchange the shifted lines for the others.
            shift[usize::from(!stagger.columns)] &= !1;
            moved = kineo_core::math::Vec2::from(grid.center(shift.into()))
                - kineo_core::math::Vec2::from(grid.center([0, 0]));
        }
        session.selected_cells = None;
        session.edit("Resize map", |map| map.resize(self.size, shift.into(), moved.into())).unwrap_or(Ok(()))
    }
}
