//! The service behind menus: it keeps the panels, hands them input, and shows them.

use super::commands::Commands;
use super::draw::Picture;
use super::panel::{Kind, Panel, Settings, Signal};
use super::{Overlay, Theme, Ui};
use crate::Context;
use crate::controls::{Binding, Claims, Device, Devices, Pads, Reader};
use crate::input::{Edit, Event, Key};
use crate::math::{Rect, Vec2};
use crate::services::Phase;
use std::cell::RefCell;
use std::fmt::{Display, Write};
use std::rc::Rc;

const LAYER_Z: i32 = 2000;
/// How many menus that are out of sight keep their focus.
const REMEMBERED: usize = 16;

impl Context {
    /// Shows a menu for this tick, in the middle of the view. It takes all input from the game's
    /// [actions](Context::controls), and from menus that opened before it.
    ///
    /// The title also tells it from other menus, so put text that changes in a [label](Ui::label).
    pub fn menu(&self, title: impl Display) -> Ui {
        Theme::built_in().menu(self, title)
    }

    /// Shows a panel for this tick, at the top left. The game goes on behind it, and only pointers
    /// and screen readers work it. `name` is for screen readers, and tells it from other panels.
    pub fn panel(&self, name: impl Display) -> Ui {
        Theme::built_in().panel(self, name)
    }

    /// Whether a menu, a panel or an on-screen control is under a point of the view.
    pub fn is_over_ui(&self, point: Vec2) -> bool {
        Claims::current(self).covers(point)
    }

    /// Where the widget with this label shows, if it does, for tests and tutorials.
    pub fn widget_area(&self, label: &str) -> Option<Rect> {
        Kit::current(self).shown.iter().rev().find_map(|panel| panel.borrow().area_of(label))
    }
}

impl Theme {
    /// [`Context::menu`] in this theme.
    pub fn menu(&self, cx: &Context, title: impl Display) -> Ui {
        open(cx, self, &title, true)
    }

    /// [`Context::panel`] in this theme.
    pub fn panel(&self, cx: &Context, name: impl Display) -> Ui {
        open(cx, self, &name, false)
    }
}

fn open(cx: &Context, theme: &Theme, name: &dyn Display, is_menu: bool) -> Ui {
    let anchor = if is_menu { Vec2::splat(0.5) } else { Vec2::ZERO };
    let settings =
        Settings { theme: *theme, is_menu, anchor, width: None, has_backdrop: true, has_shade: is_menu };
    let shared = Kit::current(cx).find(name, settings);
    let mut panel = shared.borrow_mut();
    if panel.description.count == 0 {
        panel.settings = settings;
        panel.describe(Kind::Column, &"");
        if is_menu && !panel.name.is_empty() {
            panel.describe(Kind::Title, name);
        }
    }
    drop(panel);
    Ui { panel: shared, services: cx.services.clone() }
}

#[derive(Default)]
struct Kit {
    /// In the order that they opened.
    panels: Vec<Rc<RefCell<Panel>>>,
    /// Those in sight, back to front.
    shown: Vec<Rc<RefCell<Panel>>>,
    opened: u32,
    scratch: String,
    commands: Commands,
    overlay: Overlay,
    #[cfg(target_arch = "wasm32")]
    mirror: super::mirror::Mirror,
}

impl Kit {
    fn find(&mut self, name: &dyn Display, settings: Settings) -> Rc<RefCell<Panel>> {
        self.scratch.clear();
        _ = write!(self.scratch, "{name}");
        let is_it = |panel: &Panel| panel.name == self.scratch && panel.settings.is_menu == settings.is_menu;
        let panel = match self.panels.iter().position(|panel| is_it(&panel.borrow())) {
            Some(row) if self.panels[row].borrow().is_shown => return self.panels[row].clone(),
            Some(row) => self.panels.remove(row),
            None => {
                self.opened += 1;
                Rc::new(RefCell::new(Panel::new(self.opened, self.scratch.clone(), settings)))
            }
        };
        self.panels.push(panel.clone());
        panel
    }

    fn end_tick(&mut self, cx: &mut Context) {
        let is_open_menu = |panel: &Panel| panel.description.count != 0 && panel.settings.is_menu;
        let top_menu = self.panels.iter().rposition(|panel| is_open_menu(&panel.borrow()));
        let mut claims = Claims::of(&cx.services);
        let had_menu = std::mem::replace(&mut claims.menu, top_menu.is_some());
        claims.listening = false;
        claims.panels.clear();

        let mut changed = !self.overlay.is_current(cx);
        for (row, panel) in self.panels.iter().enumerate() {
            let panel = &mut *panel.borrow_mut();
            let is_shown = panel.description.count != 0;
            let is_active = is_shown && top_menu.is_none_or(|top| top == row);
            if (panel.is_shown, panel.is_active) != (is_shown, is_active) {
                (panel.is_shown, panel.is_active, panel.needs_drawing) = (is_shown, is_active, true);
                panel.interrupt();
                self.commands.forget();
            }
            if is_shown {
                panel.end_description();
                panel.lay_out(&cx.assets, cx.view.size);
                panel.settle_focus();
                claims.listening |= panel.input.listening.is_some();
                claims.panels.push(panel.geometry.rect);
            }
            panel.needs_mirror |= panel.needs_drawing || changed;
            changed |= std::mem::take(&mut panel.needs_drawing);
        }

        // Going back to a menu finds the focus where it was, until the game has gone on.
        let mut excess = self.panels.len().saturating_sub(REMEMBERED);
        self.panels.retain(|panel| {
            let panel = panel.borrow();
            let stays =
                panel.is_shown || (panel.settings.is_menu && (claims.menu || had_menu) && excess == 0);
            excess = excess.saturating_sub(usize::from(!stays));
            stays
        });
        if changed {
            self.shown.clear();
            for menus in [false, true] {
                let belongs = |panel: &Panel| panel.is_shown && panel.settings.is_menu == menus;
                self.shown.extend(self.panels.iter().filter(|panel| belongs(&panel.borrow())).cloned());
            }
            self.overlay.change(&mut cx.scene, cx.view, LAYER_Z, |picture: &mut Picture| {
                picture.panels.clone_from(&self.shown);
                (picture.discs.density, picture.view) = (cx.view.scale, cx.view.size);
            });
        }
    }
}

impl Reader for Kit {
    fn read(&mut self, cx: &Context) {
        Devices::current(cx);
        let pads = Pads::current(cx);
        for (row, panel) in self.shown.iter().enumerate() {
            let panel = &mut *panel.borrow_mut();
            if !panel.is_active {
                continue;
            } else if panel.input.listening.is_some() {
                panel.listen(cx, &pads);
                continue;
            }
            for event in cx.input.events() {
                panel.receive(*event);
            }
            let above = &self.shown[row + 1..];
            let is_covered = |point| above.iter().any(|other| other.borrow().geometry.rect.contains(point));
            panel.follow_pointers(&cx.input, if panel.settings.is_menu { &|_| false } else { &is_covered });
            if panel.settings.is_menu {
                self.commands.read(cx, &pads, panel.input.editing.is_some(), |command| panel.obey(command));
            }
        }
    }

    fn step(&mut self, phase: Phase, cx: &mut Context) {
        match phase {
            Phase::TickStart => self.panels.iter().for_each(|panel| panel.borrow_mut().begin_tick()),
            Phase::TickEnd => self.end_tick(cx),
            #[cfg(target_arch = "wasm32")]
            Phase::FrameStart => super::mirror::poll(cx),
            #[cfg(target_arch = "wasm32")]
            Phase::BeforeDraw => self.mirror.show(&self.shown, cx),
            _ => {}
        }
    }
}

impl Panel {
    fn receive(&mut self, event: Event) {
        match event {
            // Not left to the field, as the game may ask for `back` before it describes that.
            Event::Edit(Edit::Cancel) if self.input.editing.is_some() && self.settings.is_menu => {
                self.input.back = true;
            }
            Event::Text(_) | Event::Edit(_) if self.input.editing.is_some() => self.input.edits.push(event),
            Event::Widget { panel, widget, press } if panel == self.serial => {
                let number = widget as usize;
                if let Some(widget) = self.widgets.get(number).filter(|widget| widget.takes_focus()) {
                    let press = press && widget.kind != Kind::Field;
                    self.go_to(number);
                    if press {
                        self.send(number, Signal { press, ..Signal::default() });
                    }
                }
            }
            _ => {}
        }
    }

    /// Takes the next press as a binding. Escape, or a press on another device, gives up.
    fn listen(&mut self, cx: &Context, pads: &Pads) {
        let button = cx.input.events().iter().find_map(|event| match *event {
            Event::Button(button, true) => Some(Binding::from(button)),
            _ => None,
        });
        let heard = button.or(pads.any_pressed().map(Binding::Pad));
        let gives_up =
            |event: &Event| matches!(event, Event::Touch { .. } | Event::Widget { .. } | Event::Blur);
        if (heard.is_some() || cx.input.events().iter().any(gives_up))
            && let Some((action, device)) = self.input.listening.take()
        {
            let fits =
                |binding: &Binding| Device::of(*binding) == device && *binding != Binding::Key(Key::Escape);
            self.input.heard = heard.filter(fits).map(|binding| (action, binding));
        }
    }
}
