//! The view of the map: the engine's picture, and the mouse on it.

use super::atlas::Atlas;
use super::camera::Camera;
use super::command::Command;
use super::fields::announce;
use super::menus::Menu;
use super::overlay::Overlay;
use super::{Settings, theme};
use crate::model::LayerKind;
use crate::session::{Gesture, Handle, Pointer, Session, Tool};
use eframe::egui::accesskit::Role;
use eframe::egui::emath::GuiRounding;
use eframe::egui::{
    Color32, ColorImage, CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Rect, Response, Sense,
    TextureHandle, TextureOptions, Ui, pos2,
};
use kineo_core::math::{UVec2, Vec2, uvec2};

/// Of a scroll bar, and of the strip at the sides that belongs to the panels' grips.
const BAR: f32 = 12.0;
/// The seconds between two frames of the tiles' animations.
const FRAME_TIME: f64 = 1.0 / 30.0;

#[derive(Default)]
pub(super) struct Canvas {
    pub camera: Camera,
    /// The point of the map under the mouse.
    pub cursor: Option<Vec2>,
    /// Where the menu of the right button was opened, while it is.
    menu_at: Option<Vec2>,
    texture: Option<TextureHandle>,
    /// The button that went down on the map, and whether it pans.
    held: Option<(PointerButton, bool)>,
    last: Pos2,
}

impl Canvas {
    /// The point of the map that "here" means.
    pub fn aim(&self, at_cursor: bool) -> Vec2 {
        self.cursor.filter(|_| at_cursor).or(self.menu_at).unwrap_or(self.camera.center)
    }

    fn pointer(&self, at: Pos2, held: Modifiers) -> Pointer {
        Pointer {
            at: self.camera.to_map(at),
            scale: 1.0 / self.camera.zoom(),
            shift: held.shift,
            ctrl: held.command,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        atlas: &Atlas,
        settings: &Settings,
        is_free: bool,
        commands: &mut Vec<Command>,
    ) {
        let rect = ui.max_rect().round_to_pixels(ui.pixels_per_point());
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        announce(&response, Role::Canvas, "Map view");
        let tile_layers = session.map().layers().iter().filter(|row| row.kind == LayerKind::Tiles).count();
        self.camera.place(rect, &session.stage, tile_layers);
        self.scroll(ui, &response, session);
        let size = (rect.size() * ui.pixels_per_point()).round();
        let size = uvec2(size.x as u32, size.y as u32).max(UVec2::ONE);
        session.stage.look(size, self.camera.center, self.camera.zoom() * ui.pixels_per_point());
        self.take_buttons(ui, session, is_free);
        session.stage.look(size, self.camera.center, self.camera.zoom() * ui.pixels_per_point());

        self.last = response.hover_pos().unwrap_or(self.last);
        let is_over = is_free && response.hovered() || self.held.is_some();
        let pointer = is_over.then(|| self.pointer(self.last, ui.input(|input| input.modifiers)));
        self.cursor = pointer.map(|pointer| pointer.at);
        session.hover(pointer);
        if settings.animates && session.stage.is_animated() {
            session.stage.set_time((ui.input(|input| input.time) / FRAME_TIME).floor() * FRAME_TIME);
            ui.ctx().request_repaint_after_secs(FRAME_TIME as f32);
        }
        if session.stage.draw() {
            self.upload(ui, session.stage.picture());
        }
        let painter = ui.painter_at(rect);
        if let Some(texture) = &self.texture {
            painter.image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
        Overlay { painter, camera: &self.camera, session, atlas, pointer }.paint(settings);
        self.scroll_bars(ui, session);
        self.show_cursor(ui, session, pointer);
        self.object_clicks(&response, session, commands);
    }

    fn scroll(&mut self, ui: &Ui, response: &Response, session: &Session) {
        if let Some(at) = response.hover_pos() {
            let (scroll, zoom) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            self.camera.pan(scroll);
            if zoom != 1.0 {
                self.camera.zoom_about(at, zoom);
            }
        }
        if !session.map().is_infinite() {
            let reach = Self::reach(session, &self.camera);
            self.camera.center = self.camera.center.max(reach.min).min(reach.max);
        }
    }

    /// Where the middle of the view can go: far enough to see every object, and never out of sight of all.
    fn reach(session: &Session, camera: &Camera) -> kineo_core::math::Rect {
        let points = session.stage.objects().iter().map(|placed| Vec2::from(placed.object.position));
        let all = points.fold(session.stage.bounds(), |all, point| {
            all.union(kineo_core::math::Rect { min: point, max: point })
        });
        all.grown(camera.area().size().min_element() / 3.0)
    }

    /// Takes the events one by one, so that a slow frame loses no click and cuts no corner of a stroke.
    fn take_buttons(&mut self, ui: &Ui, session: &mut Session, is_free: bool) {
        let (events, modifiers, has_space) =
            ui.input(|input| (input.events.clone(), input.modifiers, input.key_down(Key::Space)));
        for (row, event) in events.iter().enumerate() {
            match *event {
                Event::PointerMoved(at) => {
                    let is_overtaken = matches!(events.get(row + 1), Some(Event::PointerMoved(_)));
                    match self.held {
                        Some((_, true)) => self.camera.pan(at - self.last),
                        Some(_) if !is_overtaken || matches!(session.gesture, Gesture::Stroke) => {
                            session.drag(self.pointer(at, modifiers))
                        }
                        _ => {}
                    }
                    self.last = at;
                }
                Event::PointerButton { pos, button, pressed: true, modifiers } if self.held.is_none() => {
                    let is_covered = ui.ctx().layer_id_at(pos).is_some_and(|layer| layer != ui.layer_id());
                    if !is_free || is_covered || !self.camera.rect.shrink(BAR).contains(pos) {
                        continue;
                    }
                    ui.memory_mut(|memory| memory.stop_text_input());
                    let pans =
                        has_space || !matches!(button, PointerButton::Primary | PointerButton::Secondary);
                    (self.held, self.last) = (Some((button, pans)), pos);
                    if !pans {
                        self.menu_at = (button == PointerButton::Secondary && session.tool() != Tool::Insert)
                            .then(|| self.camera.to_map(pos));
                        session.press(self.pointer(pos, modifiers), button == PointerButton::Primary);
                    }
                }
                Event::PointerButton { pos, button, pressed: false, modifiers } => {
                    if let Some((_, false)) = self.held.take_if(|held| held.0 == button) {
                        session.release(self.pointer(pos, modifiers));
                    }
                }
                _ => continue,
            }
            // The panels were drawn before this, with the map as it was.
            if !matches!(event, Event::PointerMoved(_)) || self.held.is_some() {
                ui.ctx().request_repaint();
            }
        }
    }

    fn object_clicks(&mut self, response: &Response, session: &mut Session, commands: &mut Vec<Command>) {
        let has_points = |&key| session.stage.object(key).is_some_and(|placed| placed.points().is_some());
        if response.double_clicked()
            && session.tool() == Tool::SelectObjects
            && session.selected.iter().any(has_points)
        {
            session.set_tool(Tool::EditPoints);
        }
        let has_menu =
            self.menu_at.is_some() && matches!(session.tool(), Tool::SelectObjects | Tool::EditPoints);
        let fill = |ui: &mut Ui| {
            Menu(ui, commands).items(&[("Play from here", Command::PlayHere)]).line().selection(session)
        };
        if (!has_menu || response.context_menu(fill).is_none()) && self.held.is_none() {
            self.menu_at = None;
        }
    }

    fn show_cursor(&self, ui: &Ui, session: &Session, pointer: Option<Pointer>) {
        let Some(pointer) = pointer else { return };
        ui.ctx().set_cursor_icon(match (session.handle_at(pointer), self.held) {
            (_, Some((_, true))) => CursorIcon::Grabbing,
            _ if ui.input(|input| input.key_down(Key::Space)) => CursorIcon::Grab,
            (Some(Handle::Rotate(_)), _) => CursorIcon::Alias,
            (Some(_), _) => CursorIcon::Crosshair,
            _ if session.tool() == Tool::Insert => CursorIcon::Crosshair,
            _ => CursorIcon::Default,
        });
    }

    fn scroll_bars(&mut self, ui: &mut Ui, session: &Session) {
        let (rect, area) = (self.camera.rect, self.camera.area());
        let whole = session.stage.bounds().union(area);
        for axis in (0..2).filter(|&axis| area.size()[axis] < session.stage.bounds().size()[axis]) {
            let mut track = Rect::from_min_max(
                rect.max - eframe::egui::Vec2::splat(BAR),
                rect.max - eframe::egui::Vec2::splat(2.0),
            );
            track.min[axis] = rect.min[axis] + 3.0;
            let per_pixel = track.size()[axis] / whole.size()[axis];
            let (start, half) = (track.min[axis], (area.size()[axis] * per_pixel / 2.0).max(12.0));
            let response = ui.interact(track, ui.scope_id().with(axis), Sense::DRAG);
            announce(&response, Role::ScrollBar, ["Scroll across", "Scroll down"][axis]);
            if let Some(at) = response.interact_pointer_pos() {
                let bounds = session.stage.bounds();
                self.camera.center[axis] =
                    bounds.min[axis] + (at[axis] - start) / track.size()[axis] * bounds.size()[axis];
                ui.ctx().request_repaint();
            }
            let (mut thumb, middle) =
                (track.shrink(2.0), start + (area.center()[axis] - whole.min[axis]) * per_pixel);
            (thumb.min[axis], thumb.max[axis]) = (middle - half, middle + half);
            ui.painter_at(rect).rect_filled(
                thumb,
                3.0,
                theme::FAINT.gamma_multiply(if response.hovered() { 1.0 } else { 0.55 }),
            );
        }
    }

    /// Sends only the parts that the renderer painted again.
    fn upload(&mut self, ui: &Ui, picture: &kineo_soft::Renderer) {
        let part = |corner: UVec2, size: UVec2| {
            let rows = picture.rows().skip(corner.y as usize).take(size.y as usize);
            let mut pixels = Vec::with_capacity(size.element_product() as usize);
            rows.for_each(|row| {
                pixels.extend(row[corner.x as usize..][..size.x as usize].iter().map(super::atlas::color))
            });
            ColorImage::new([size.x as usize, size.y as usize], pixels)
        };
        match &mut self.texture {
            Some(texture) if texture.resolution() == picture.size().to_array().map(|side| side as usize) => {
                for region in picture.repainted() {
                    let corner = region.corner.to_array().map(|start| start as usize);
                    texture.set_partial(corner, part(region.corner, region.size), TextureOptions::NEAREST);
                }
            }
            _ => {
                self.texture = Some(ui.ctx().load_texture(
                    "map",
                    part(UVec2::ZERO, picture.size()),
                    TextureOptions::NEAREST,
                ))
            }
        }
    }
}
