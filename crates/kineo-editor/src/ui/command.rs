//! Everything that a menu, a button or a key can ask for.

use super::dialogs::{Dialog, Next};
use super::forms::{MapForm, Picker, Purpose, SizeForm};
use super::{Editor, Open};
use crate::model::{self, LayerKind, Shape};
use crate::palette::Kind;
use crate::session::{Gesture, Session, Snap, Tool, Turn};
use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use kineo_core::math::ivec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Reload,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    SelectNone,
    Cancel,
    Finish,
    Turn(Turn),
    Nudge([i32; 2], bool),
    /// To the front, or else the back.
    Restack(bool),
    MoveToLayer(model::Key),
    Tool(Tool),
    Insert(Figure),
    Zoom(i32),
    ActualSize,
    Fit,
    ToggleGrid,
    ToggleShapes,
    ToggleLights,
    ToggleAnimation,
    Snap(Snap),
    AddLayer(LayerKind),
    DuplicateLayer,
    DeleteLayer,
    RenameLayer,
    /// Forwards, or else backwards.
    MoveLayer(bool),
    NextLayer(bool),
    HideLayer,
    LockLayer,
    ChooseImage,
    AddTileset,
    Resize,
    Play,
    PlayHere,
    PlayInBrowser(bool),
}

/// The plain objects that Tiled has a tool for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Figure {
    Rectangle,
    Point,
    Ellipse,
    Polygon,
    Path,
    Tile,
}

impl Figure {
    pub fn of(shape: &Shape) -> Figure {
        match shape {
            Shape::Rectangle => Figure::Rectangle,
            Shape::Point => Figure::Point,
            Shape::Ellipse => Figure::Ellipse,
            Shape::Polygon(_) => Figure::Polygon,
            Shape::Path(_) => Figure::Path,
            Shape::Tile(_) => Figure::Tile,
        }
    }
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const BOTH: Modifiers = CTRL.plus(SHIFT);

/// Tiled's, where it has one. Of two commands with one key, the kind of layer decides.
const SHORTCUTS: &[(Command, Modifiers, Key)] = &[
    (Command::New, CTRL, Key::N),
    (Command::Open, CTRL, Key::O),
    (Command::Save, CTRL, Key::S),
    (Command::SaveAs, BOTH, Key::S),
    (Command::Reload, CTRL, Key::R),
    (Command::Quit, CTRL, Key::Q),
    (Command::Undo, CTRL, Key::Z),
    (Command::Redo, BOTH, Key::Z),
    (Command::Redo, CTRL, Key::Y),
    (Command::Cut, CTRL, Key::X),
    (Command::Copy, CTRL, Key::C),
    (Command::Paste, CTRL, Key::V),
    (Command::Duplicate, CTRL, Key::J),
    (Command::Duplicate, CTRL, Key::D),
    (Command::Delete, PLAIN, Key::Delete),
    (Command::Delete, PLAIN, Key::Backspace),
    (Command::SelectAll, CTRL, Key::A),
    (Command::SelectNone, BOTH, Key::A),
    (Command::Cancel, PLAIN, Key::Escape),
    (Command::Finish, PLAIN, Key::Enter),
    (Command::Turn(Turn::FlipX), PLAIN, Key::X),
    (Command::Turn(Turn::FlipY), PLAIN, Key::Y),
    (Command::Turn(Turn::Right), PLAIN, Key::Z),
    (Command::Turn(Turn::Left), SHIFT, Key::Z),
    (Command::Restack(true), PLAIN, Key::Home),
    (Command::Restack(false), PLAIN, Key::End),
    (Command::Tool(Tool::Brush), PLAIN, Key::B),
    (Command::Tool(Tool::Eraser), PLAIN, Key::E),
    (Command::Tool(Tool::Bucket), PLAIN, Key::F),
    (Command::Tool(Tool::Block), PLAIN, Key::P),
    (Command::Tool(Tool::SelectTiles), PLAIN, Key::R),
    (Command::Tool(Tool::SelectObjects), PLAIN, Key::S),
    (Command::Tool(Tool::EditPoints), PLAIN, Key::O),
    (Command::Insert(Figure::Rectangle), PLAIN, Key::R),
    (Command::Insert(Figure::Point), PLAIN, Key::I),
    (Command::Insert(Figure::Ellipse), PLAIN, Key::C),
    (Command::Insert(Figure::Polygon), PLAIN, Key::P),
    (Command::Insert(Figure::Path), PLAIN, Key::L),
    (Command::Insert(Figure::Tile), PLAIN, Key::T),
    (Command::Zoom(1), CTRL, Key::Plus),
    (Command::Zoom(1), CTRL, Key::Equals),
    (Command::Zoom(-1), CTRL, Key::Minus),
    (Command::ActualSize, CTRL, Key::Num0),
    (Command::Fit, CTRL, Key::Slash),
    (Command::ToggleGrid, CTRL, Key::G),
    (Command::DuplicateLayer, BOTH, Key::D),
    (Command::RenameLayer, PLAIN, Key::F2),
    (Command::MoveLayer(true), BOTH, Key::ArrowUp),
    (Command::MoveLayer(false), BOTH, Key::ArrowDown),
    (Command::NextLayer(true), CTRL, Key::PageUp),
    (Command::NextLayer(false), CTRL, Key::PageDown),
    (Command::HideLayer, CTRL, Key::H),
    (Command::LockLayer, CTRL, Key::L),
    (Command::Play, PLAIN, Key::F5),
    (Command::PlayHere, PLAIN, Key::F6),
];

impl Command {
    /// Its first shortcut, as this system writes it.
    pub fn shortcut(self, ctx: &Context) -> String {
        let found = SHORTCUTS.iter().find(|shortcut| shortcut.0 == self);
        found.map_or(String::new(), |&(_, modifiers, key)| {
            ctx.format_shortcut(&KeyboardShortcut::new(modifiers, key))
        })
    }

    fn of_key(key: Key, held: Modifiers, on_tiles: bool) -> Option<Command> {
        let arrows = [
            (Key::ArrowLeft, [-1, 0]),
            (Key::ArrowRight, [1, 0]),
            (Key::ArrowUp, [0, -1]),
            (Key::ArrowDown, [0, 1]),
        ];
        if let Some(&(_, step)) = arrows.iter().find(|arrow| arrow.0 == key && !held.command) {
            return Some(Command::Nudge(step, held.shift));
        }
        // Some keyboards need Shift to type these at all.
        let held =
            Modifiers { shift: held.shift && !matches!(key, Key::Plus | Key::Slash | Key::Num0), ..held };
        let mut found =
            SHORTCUTS.iter().filter(|shortcut| shortcut.2 == key && held.matches_exact(shortcut.1));
        if on_tiles { found.next() } else { found.next_back() }.map(|shortcut| shortcut.0)
    }
}

/// Takes this frame's shortcuts out of the input. A text field keeps all but those of files and play.
pub(super) fn take_shortcuts(ctx: &Context, session: Option<&Session>) -> Vec<Command> {
    let on_tiles = session.is_some_and(|session| session.tool().layer_kind() == LayerKind::Tiles);
    let (has_focus, mut commands) = (ctx.memory(|memory| memory.focused().is_some()), Vec::new());
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let command = match *event {
                Event::Key { key, modifiers, pressed: true, .. } => Command::of_key(key, modifiers, on_tiles),
                Event::Cut => Some(Command::Cut),
                Event::Copy => Some(Command::Copy),
                Event::Paste(_) => Some(Command::Paste),
                _ => None,
            };
            use Command::{New, Open, Play, PlayHere, Quit, Save, SaveAs};
            let command = command.filter(|own| {
                !has_focus || matches!(own, New | Open | Save | SaveAs | Quit | Play | PlayHere)
            });
            commands.extend(command);
            command.is_none()
        });
    });
    commands
}

impl Editor {
    /// `at_cursor` is false for a menu, where the cursor is not on the map.
    pub(super) fn run(&mut self, command: Command, ctx: &Context, at_cursor: bool) {
        ctx.request_repaint();
        let settings = &mut self.settings;
        match command {
            Command::New => self.dialog = Some(Dialog::NewMap(MapForm::new(&self.path, false))),
            Command::Open => self.dialog = Some(Dialog::Pick(Picker::new(&self.path, Purpose::Map))),
            Command::AddTileset => {
                self.dialog = Some(Dialog::Pick(Picker::new(&self.path, Purpose::Tileset)))
            }
            Command::ChooseImage => self.dialog = Some(Dialog::Pick(Picker::new(&self.path, Purpose::Image))),
            Command::Resize => {
                self.dialog = self.session().map(|session| Dialog::Resize(SizeForm::new(session)))
            }
            Command::SaveAs => self.dialog = Some(Dialog::SaveAs(self.file_name())),
            Command::Save => self.save(Next::Stay, false, ctx),
            Command::Play => self.save(Next::Play(None), false, ctx),
            Command::PlayHere => {
                let at = self.open.as_ref().map(|open| open.canvas.aim(at_cursor));
                self.save(Next::Play(at), false, ctx);
            }
            Command::Quit => self.leave(Next::Quit, ctx),
            Command::ToggleGrid => settings.shows_grid ^= true,
            Command::ToggleShapes => settings.shows_shapes ^= true,
            Command::ToggleAnimation => settings.animates ^= true,
            Command::PlayInBrowser(in_browser) => settings.plays_in_browser = in_browser,
            _ => self.open.iter_mut().for_each(|open| open.run(command, ctx, at_cursor)),
        }
    }
}

impl Open {
    fn run(&mut self, command: Command, ctx: &Context, at_cursor: bool) {
        let (session, camera) = (&mut self.session, &mut self.canvas.camera);
        // These are safe in the middle of a drag, which goes on as the same step.
        match command {
            Command::Cancel => return session.cancel(),
            Command::Zoom(steps) => return camera.step_zoom(steps),
            Command::ActualSize => return camera.set_zoom(1.0),
            Command::Fit => return camera.fit(session.stage.bounds()),
            Command::Snap(snap) => return session.snap = snap,
            Command::Nudge(step, far) if session.selected.is_empty() => {
                return camera.pan(
                    -eframe::egui::vec2(step[0] as f32, step[1] as f32) * if far { 320.0 } else { 64.0 },
                );
            }
            _ if !matches!(session.gesture, Gesture::None | Gesture::Trace { .. }) => return,
            _ => session.document.history.seal(),
        }
        match command {
            Command::Reload => {
                session.reload().unwrap_or_else(|error| session.refusal = Some(error.to_string()))
            }
            Command::Undo => session.undo(),
            Command::Redo => session.redo(),
            Command::Cut | Command::Copy if session.copy() => {
                // The window is told of Ctrl+V only while its clipboard has some text.
                ctx.copy_text("A selection in a Kineo map".into());
                if command == Command::Cut {
                    session.delete();
                }
            }
            Command::Paste => session.paste(self.canvas.aim(at_cursor)),
            Command::Duplicate => session.duplicate(),
            Command::Delete => session.delete(),
            Command::SelectAll => session.select_all(),
            Command::SelectNone => session.select_none(),
            Command::Finish => session.finish_trace(),
            Command::Turn(turn) => session.turn(turn),
            Command::Nudge([x, y], far) => session.nudge(ivec2(x, y).as_vec2(), far),
            Command::Restack(to_front) => session.restack(None, to_front),
            Command::MoveToLayer(layer) => session.restack(Some(layer), true),
            Command::Tool(tool) => session.set_tool(tool),
            Command::Insert(figure) => {
                session.set_kind(Kind { shape: shape_of(figure, session), ..Kind::default() })
            }
            Command::ToggleLights => session.stage.set_lights(!session.stage.shows_lights()),
            Command::RenameLayer => self.layers.rename(session),
            _ => super::layers::run(command, session),
        }
        session.document.history.seal();
    }
}

fn shape_of(figure: Figure, session: &Session) -> Shape {
    match figure {
        Figure::Rectangle => Shape::Rectangle,
        Figure::Point => Shape::Point,
        Figure::Ellipse => Shape::Ellipse,
        Figure::Polygon => Shape::Polygon(Vec::new()),
        Figure::Path => Shape::Path(Vec::new()),
        Figure::Tile => Shape::Tile(session.stamp.first().unwrap_or_default()),
    }
}
