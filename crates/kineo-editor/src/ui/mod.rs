//! The editor's window.

mod atlas;
mod camera;
mod canvas;
mod command;
mod custom;
mod dialogs;
mod fields;
mod files;
mod forms;
mod icons;
mod layers;
mod menus;
mod overlay;
mod properties;
mod shelf;
mod theme;

pub use files::{Launch, Player};

use crate::model::{Format, Recovery};
use crate::session::Session;
use crate::stage::Watch;
use command::Command;
use dialogs::Dialog;
use eframe::egui::{self, CentralPanel, Panel, Ui, ViewportCommand};
use kineo_bake::{Error, Result};
use kineo_core::math::Vec2;
use std::path::{Path, PathBuf};

/// What the editor needs from the program that opens it.
pub struct Options {
    /// Where copies of unsaved work are kept.
    pub recovery_folder: PathBuf,
    /// Starts the game.
    pub player: Player,
}

/// The whole user interface.
pub struct Editor {
    options: Options,
    /// The map's file, which does not exist while the first map is being set up.
    path: PathBuf,
    open: Option<Open>,
    dialog: Option<Dialog>,
    /// An error, over all else.
    problem: Option<String>,
    /// The status bar's news, and the time that it came.
    notice: (String, f64),
    settings: Settings,
    /// The time of this frame, and of the last look at the disk.
    now: f64,
    checked: f64,
    title: String,
    /// Whether a menu was open in the last frame. The click or key that closes it does nothing else.
    had_popup: bool,
    may_close: bool,
}

/// A map in the window.
struct Open {
    session: Session,
    recovery: Recovery,
    /// Has the map's own file.
    watch: Watch,
    canvas: canvas::Canvas,
    atlas: atlas::Atlas,
    layers: layers::Panel,
    shelf: shelf::Shelf,
}

struct Settings {
    shows_grid: bool,
    shows_shapes: bool,
    animates: bool,
    plays_in_browser: bool,
}

/// Opens a window on a map, or on the form for a new one, until it is closed.
pub fn run(path: &Path, options: Options) -> Result<()> {
    struct App(Editor);
    impl eframe::App for App {
        fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
            self.0.show(ui);
        }
    }
    let app = App(Editor::new(path, options)?);
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1280.0, 800.0]).with_min_inner_size([800.0, 480.0]);
    // The map's pixels must reach the screen as the engine made them.
    let mut options = eframe::NativeOptions { viewport, ..Default::default() };
    options.dithering = false;
    eframe::run_native("Kineo editor", options, Box::new(|_| Ok(Box::new(app)))).map_err(|why| {
        Error::new(format!("cannot open a window: {why}")).help("the editor needs a desktop with OpenGL")
    })
}

impl Editor {
    /// Opens a map. If there is no such file, it asks what the new map should be like.
    pub fn new(path: &Path, options: Options) -> Result<Editor> {
        let mut editor = Editor {
            options,
            path: std::path::absolute(path).map_err(|why| Error::new(why.to_string()).in_file(path))?,
            open: None,
            dialog: None,
            problem: None,
            notice: (String::new(), 0.0),
            settings: Settings {
                shows_grid: true,
                shows_shapes: true,
                animates: true,
                plays_in_browser: true,
            },
            now: 0.0,
            checked: 0.0,
            title: String::new(),
            had_popup: false,
            may_close: false,
        };
        if path.symlink_metadata().is_ok() {
            editor.open_map(path)?;
        } else if Format::of(path).is_some() {
            editor.dialog = Some(Dialog::NewMap(forms::MapForm::new(&editor.path, true)));
        } else {
            let error = Error::new("there is no such file").in_file(path);
            return Err(error.help("to make a new map, give a name that ends in .tmx or .tmj"));
        }
        Ok(editor)
    }

    /// The open map.
    pub fn session(&self) -> Option<&Session> {
        self.open.as_ref().map(|open| &open.session)
    }

    /// Where a point of the map is in the window.
    pub fn to_screen(&self, point: Vec2) -> Option<egui::Pos2> {
        self.open.as_ref().map(|open| open.canvas.camera.to_screen(point))
    }

    /// Takes a frame's input, and draws the window.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        if self.title.is_empty() {
            theme::install(&ctx);
        }
        self.now = ctx.input(|input| input.time);
        let is_free = self.dialog.is_none() && self.problem.is_none() && !self.had_popup;
        let mut commands = if is_free { command::take_shortcuts(&ctx, self.session()) } else { Vec::new() };
        commands.drain(..).for_each(|command| self.run(command, &ctx, true));

        Panel::top("menus").show(ui, |ui| menus::bars(ui, self, &mut commands));
        Panel::bottom("status").show(ui, |ui| menus::status(ui, self));
        if let Some(open) = &mut self.open {
            open.atlas.follow(&ctx, &open.session.stage);
            let side = |panel: Panel, width: f32| {
                panel.resizable(true).default_size(width).size_range(200.0..=600.0)
            };
            side(Panel::left("properties"), 250.0)
                .show(ui, |ui| properties::show(ui, &mut open.session, &mut commands));
            side(Panel::right("shelves"), 290.0).show(ui, |ui| {
                let top = Panel::top("layers")
                    .resizable(true)
                    .default_size(200.0)
                    .min_size(110.0)
                    .frame(theme::section());
                top.show(ui, |ui| open.layers.show(ui, &mut open.session, &mut commands));
                open.shelf.show(ui, &mut open.session, &open.atlas, &mut commands);
            });
            if let Some(placed) = open.layers.sought.take().and_then(|key| open.session.stage.object(key)) {
                open.canvas.camera.reveal(open.session.bounds_of(std::slice::from_ref(placed)));
            }
        }
        CentralPanel::no_frame().show(ui, |ui| {
            ui.painter().rect_filled(ui.max_rect(), 0.0, theme::WELL);
            if let Some(Open { canvas, session, atlas, .. }) = &mut self.open {
                canvas.show(
                    ui,
                    session,
                    atlas,
                    &self.settings,
                    is_free && self.dialog.is_none(),
                    &mut commands,
                );
            }
        });
        commands.into_iter().for_each(|command| self.run(command, &ctx, false));
        self.show_dialogs(&ctx);
        self.end_frame(&ctx);
    }

    fn end_frame(&mut self, ctx: &egui::Context) {
        self.had_popup = ctx.any_popup_open();
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.run(Command::Quit, ctx, false);
        }
        if let Some(Open { session, .. }) = &mut self.open {
            // A drag, or what is typed in one field, is one step.
            if !ctx.input(|input| input.pointer.any_down()) && !ctx.text_edit_focused() {
                session.document.history.seal();
            }
            match session.refusal.take() {
                Some(error) if error.starts_with("error") => self.problem = Some(error),
                Some(refusal) => self.tell(refusal),
                None => {}
            }
        }
        self.mind_files(ctx);
        let mark =
            if self.session().is_some_and(|session| session.document.is_modified()) { "*" } else { "" };
        let title = format!("{}{mark} - Kineo editor", self.file_name());
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            ctx.request_repaint();
            self.title = title;
        }
    }

    fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn tell(&mut self, news: impl Into<String>) {
        self.notice = (news.into(), self.now);
    }

    /// Shows an error, if there is one.
    fn check<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.problem = Some(error.to_string())).ok()
    }
}
