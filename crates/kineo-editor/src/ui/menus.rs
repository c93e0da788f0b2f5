//! The menu bar, the tool bar and the status bar.

use super::command::{Command, Figure};
use super::icons::{self, Icon};
use super::{Editor, Settings, theme};
use crate::model::{LayerKind, Shape};
use crate::session::{Session, Snap, Tool, Turn};
use eframe::egui::{Align, Button, Checkbox, Label, Layout, MenuBar, RichText, Ui};

/// How long news stays in the status bar, in seconds.
const NOTICE_TIME: f64 = 6.0;
const TURNS: [(Icon, &str, Turn); 4] = [
    (icons::FLIP_X, "Flip horizontally", Turn::FlipX),
    (icons::FLIP_Y, "Flip vertically", Turn::FlipY),
    (icons::TURN_LEFT, "Rotate left", Turn::Left),
    (icons::TURN_RIGHT, "Rotate right", Turn::Right),
];

/// Adds the commands that are clicked to a list.
pub(super) struct Menu<'a>(pub &'a mut Ui, pub &'a mut Vec<Command>);

impl Menu<'_> {
    fn item_if(&mut self, is_enabled: bool, label: &str, command: Command) {
        let button = Button::new(label).shortcut_text(command.shortcut(self.0.ctx()));
        if self.0.add_enabled(is_enabled, button).accessible_name(label).clicked() {
            self.1.push(command);
        }
    }

    pub fn items(&mut self, items: &[(&str, Command)]) -> &mut Self {
        items.iter().for_each(|&(label, command)| self.item_if(true, label, command));
        self
    }

    pub fn line(&mut self) -> &mut Self {
        self.0.separator();
        self
    }

    fn check(&mut self, label: &str, mut is_on: bool, command: Command) {
        if self.0.add(Checkbox::new(&mut is_on, label)).on_hover_text(hint(self.0, label, command)).clicked()
        {
            self.1.push(command);
        }
    }

    fn choice(&mut self, label: &str, is_on: bool, command: Command) {
        if self.0.radio(is_on, label).clicked() {
            self.1.push(command);
        }
    }

    fn submenu(&mut self, label: &str, fill: impl FnOnce(&mut Menu)) {
        self.0.menu_button(label, |ui| fill(&mut Menu(ui, self.1)));
    }

    pub fn tool(&mut self, icon: Icon, label: &str, is_on: bool, command: Command) {
        if icon.button(self.0, label, is_on, 26.0).on_hover_text(hint(self.0, label, command)).clicked() {
            self.1.push(command);
        }
    }

    pub fn new_layers(&mut self) {
        self.items(&[
            ("Tile layer", Command::AddLayer(LayerKind::Tiles)),
            ("Object layer", Command::AddLayer(LayerKind::Objects)),
            ("Image layer", Command::AddLayer(LayerKind::Image)),
            ("Group", Command::AddLayer(LayerKind::Group)),
        ]);
    }

    /// What can be done to the selection.
    pub fn selection(&mut self, session: &Session) {
        self.items(&[("Cut", Command::Cut), ("Copy", Command::Copy), ("Paste", Command::Paste)]);
        self.items(&[("Duplicate", Command::Duplicate), ("Delete", Command::Delete)]).line();
        self.items(&TURNS.map(|(_, label, turn)| (label, Command::Turn(turn))));
        if !session.selected.is_empty() {
            self.line().items(&[
                ("Raise to top", Command::Restack(true)),
                ("Lower to bottom", Command::Restack(false)),
            ]);
            self.submenu("Move to layer", |menu| {
                for row in session.map().layers().iter().rev().filter(|row| row.kind == LayerKind::Objects) {
                    menu.item_if(!row.is_locked, row.layer.name(), Command::MoveToLayer(row.layer.key()));
                }
            });
        }
    }
}

fn hint(ui: &Ui, label: &str, command: Command) -> String {
    let shortcut = command.shortcut(ui.ctx());
    if shortcut.is_empty() { label.to_owned() } else { format!("{label} ({shortcut})") }
}

pub(super) fn bars(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let Some(session) = editor.session() else { return };
    MenuBar::new().ui(ui, |ui| menus(&mut Menu(ui, commands), session, &editor.settings));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        tools(&mut Menu(ui, commands), session, &editor.settings);
    });
    ui.add_space(2.0);
}

fn menus(bar: &mut Menu, session: &Session, settings: &Settings) {
    bar.submenu("File", |menu| {
        menu.items(&[("New map…", Command::New), ("Open…", Command::Open)]).line();
        menu.items(&[("Save", Command::Save), ("Save as…", Command::SaveAs), ("Reload", Command::Reload)]);
        menu.line().items(&[("Quit", Command::Quit)]);
    });
    bar.submenu("Edit", |menu| {
        let history = &session.document.history;
        for (verb, step, command) in
            [("Undo", history.next_undo(), Command::Undo), ("Redo", history.next_redo(), Command::Redo)]
        {
            menu.item_if(
                step.is_some(),
                &step.map_or(verb.to_owned(), |step| format!("{verb}: {step}")),
                command,
            );
        }
        menu.line().selection(session);
        menu.line().items(&[("Select all", Command::SelectAll), ("Select none", Command::SelectNone)]);
    });
    bar.submenu("View", |menu| {
        menu.check("Show grid", settings.shows_grid, Command::ToggleGrid);
        menu.check("Show object shapes", settings.shows_shapes, Command::ToggleShapes);
        menu.check("Show lights and shadows", session.stage.shows_lights(), Command::ToggleLights);
        menu.check("Show tile animations", settings.animates, Command::ToggleAnimation);
        menu.line();
        let snaps = [
            ("No snapping", Snap::Off),
            ("Snap to pixels", Snap::Pixels),
            ("Snap to fine grid", Snap::FineGrid),
            ("Snap to grid", Snap::Grid),
        ];
        snaps
            .into_iter()
            .for_each(|(label, snap)| menu.choice(label, session.snap == snap, Command::Snap(snap)));
        menu.line().items(&[("Zoom in", Command::Zoom(1)), ("Zoom out", Command::Zoom(-1))]);
        menu.items(&[("Normal size", Command::ActualSize), ("Fit map in view", Command::Fit)]);
    });
    bar.submenu("Map", |menu| {
        menu.items(&[("Add tileset…", Command::AddTileset)]);
        menu.item_if(!session.map().is_infinite(), "Resize map…", Command::Resize);
    });
    bar.submenu("Layer", |menu| {
        menu.submenu("New", |menu| menu.new_layers());
        menu.items(&[("Duplicate layer", Command::DuplicateLayer), ("Rename layer", Command::RenameLayer)]);
        menu.items(&[("Remove layer", Command::DeleteLayer)]).line();
        menu.items(&[("Raise layer", Command::MoveLayer(true)), ("Lower layer", Command::MoveLayer(false))]);
        menu.items(&[("Show or hide", Command::HideLayer), ("Lock or unlock", Command::LockLayer)]).line();
        menu.items(&[
            ("Select next layer", Command::NextLayer(true)),
            ("Select previous layer", Command::NextLayer(false)),
        ]);
    });
    bar.submenu("Game", |menu| {
        menu.items(&[("Play from the start", Command::Play), ("Play from here", Command::PlayHere)]).line();
        menu.choice("In a browser", settings.plays_in_browser, Command::PlayInBrowser(true));
        menu.choice("In a window", !settings.plays_in_browser, Command::PlayInBrowser(false));
    });
}

fn tools(bar: &mut Menu, session: &Session, settings: &Settings) {
    for (icon, label, command) in [
        (icons::SAVE, "Save", Command::Save),
        (icons::UNDO, "Undo", Command::Undo),
        (icons::REDO, "Redo", Command::Redo),
    ] {
        bar.tool(icon, label, false, command);
    }
    let tools = [
        (icons::BRUSH, "Stamp brush", Tool::Brush),
        (icons::BUCKET, "Bucket fill", Tool::Bucket),
        (icons::BLOCK, "Rectangle fill", Tool::Block),
        (icons::ERASER, "Eraser", Tool::Eraser),
        (icons::MARQUEE, "Select tiles", Tool::SelectTiles),
        (icons::ARROW, "Select objects", Tool::SelectObjects),
        (icons::NODES, "Edit points", Tool::EditPoints),
    ];
    for (icon, label, tool) in tools {
        if matches!(tool, Tool::Brush | Tool::SelectObjects) {
            bar.line();
        }
        bar.tool(icon, label, session.tool() == tool, Command::Tool(tool));
    }
    let figures = [
        ("Insert rectangle", Figure::Rectangle),
        ("Insert point", Figure::Point),
        ("Insert ellipse", Figure::Ellipse),
        ("Insert polygon", Figure::Polygon),
        ("Insert path", Figure::Path),
        ("Insert tile", Figure::Tile),
    ];
    for (label, figure) in figures {
        let is_on = session.tool() == Tool::Insert && Figure::of(&session.kind.shape) == figure;
        bar.tool(figure.icon(), label, is_on, Command::Insert(figure));
    }
    bar.line();
    TURNS.into_iter().for_each(|(icon, label, turn)| bar.tool(icon, label, false, Command::Turn(turn)));
    let snaps = matches!(session.snap, Snap::Grid | Snap::FineGrid);
    bar.line().tool(icons::GRID, "Grid", settings.shows_grid, Command::ToggleGrid);
    bar.tool(
        icons::MAGNET,
        "Snap objects to the grid",
        snaps,
        Command::Snap(if snaps { Snap::Pixels } else { Snap::Grid }),
    );
    bar.tool(icons::LIGHT, "Lights and shadows", session.stage.shows_lights(), Command::ToggleLights);
    bar.line().tool(icons::PLAY, "Save and play", false, Command::Play);
    let here = format!(
        "Saves, and plays from the middle of the view. {} plays from the cursor",
        Command::PlayHere.shortcut(bar.0.ctx())
    );
    if bar.0.add(Button::new("Play from here").fill(theme::CHOSEN)).on_hover_text(here).clicked() {
        bar.1.push(Command::PlayHere);
    }
}

impl Figure {
    pub fn icon(self) -> Icon {
        match self {
            Figure::Rectangle => icons::RECTANGLE,
            Figure::Point => icons::POINT,
            Figure::Ellipse => icons::ELLIPSE,
            Figure::Polygon => icons::POLYGON,
            Figure::Path => icons::PATH,
            Figure::Tile => icons::PICTURE,
        }
    }
}

fn advice(session: &Session) -> &'static str {
    match (session.tool(), &session.kind.shape) {
        (Tool::Brush, _) => "Drag to paint. Shift draws a line. The right button picks tiles from the map",
        (Tool::Eraser, _) => "Drag to erase. The right button erases a rectangle",
        (Tool::Bucket, _) => "Click to fill. The right button picks tiles from the map",
        (Tool::Block, _) => "Drag out a rectangle to fill",
        (Tool::SelectTiles, _) => "Drag to select cells. Copy and paste makes them the stamp",
        (Tool::SelectObjects, _) => {
            "Drag to select or move. Shift adds to the selection. Ctrl turns the grid on or off"
        }
        (Tool::EditPoints, _) => {
            "Drag a point, or the middle of a side to add one. Shift and a click extends the path"
        }
        (_, Shape::Polygon(_) | Shape::Path(_)) => "Click each point. Enter or the right button finishes",
        (_, Shape::Rectangle | Shape::Ellipse) => "Drag out the shape. Esc goes back to selecting",
        _ => "Click to place. Esc goes back to selecting",
    }
}

pub(super) fn status(ui: &mut Ui, editor: &Editor) {
    let Some(open) = &editor.open else { return };
    let line = eframe::egui::vec2(ui.available_width(), 22.0);
    ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Center), |ui| {
        ui.weak(format!("{:.0}%", open.canvas.camera.zoom() * 100.0));
        if let Some(at) = open.canvas.cursor {
            let [column, row] = open.session.cell_at(at);
            ui.separator();
            ui.weak(format!("Cell {column}, {row}    Pixel {}, {}", at.x.floor(), at.y.floor()));
        }
        let warnings = open.session.stage.warnings();
        if !warnings.is_empty() {
            let label = format!("{} warning{}", warnings.len(), if warnings.len() == 1 { "" } else { "s" });
            ui.menu_button(RichText::new(label).color(theme::WARNING), |ui| {
                ui.set_width(520.0);
                warnings.iter().take(20).for_each(|warning| _ = ui.add(Label::new(warning).wrap()));
            });
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let (news, since) = &editor.notice;
            let text = match !news.is_empty() && editor.now < since + NOTICE_TIME {
                true => RichText::new(news).color(theme::WARNING),
                false => RichText::new(advice(&open.session)).weak(),
            };
            ui.add(Label::new(text).truncate());
        });
    });
}
