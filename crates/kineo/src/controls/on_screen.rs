//! The sticks and buttons that appear while the player uses touch.

use super::action::directions_of;
use super::actions::{Actions, Entry};
use super::{Action, Claims, Reader, Side};
use crate::assets::Assets;
use crate::input::Pointer;
use crate::math::{Rect, Vec2, vec2};
use crate::scene::{Drawable, Sprite};
use crate::text::{PaintText, TextStyle};
use crate::ui::{Discs, Overlay};
use crate::{Color, Context, Image, Painter};
use std::any::Any;

const LAYER_Z: i32 = 1900;
/// A button's radius, as a share of the view's shorter side. All other sizes follow from it.
const UNIT: f32 = 0.095;
/// The first buttons' centres, in radii from the bottom right corner. More go on to the left.
const CLUSTER: [Vec2; 4] = [vec2(1.7, 1.9), vec2(4.1, 1.4), vec2(1.5, 4.3), vec2(3.9, 3.8)];

/// What is on a button.
#[derive(Clone, Copy)]
pub(super) enum Face {
    /// With the function that draws it, so that text is linked only where there is a label.
    Label(&'static str, fn(&mut Painter, &str, Vec2, f32)),
    Image(Image),
}

impl Face {
    pub const fn label(label: &'static str) -> Face {
        Face::Label(label, |painter, label, center, radius| {
            let size = (radius * 0.8).min(radius * 2.8 / label.chars().count().max(1) as f32);
            painter.text(label, center, &TextStyle::built_in().size(size).centered());
        })
    }
}

#[derive(Clone, Copy)]
enum Form {
    Button(Face),
    Stick(Side),
}

#[derive(Clone, Copy)]
pub(super) struct TouchBinding {
    form: Form,
    /// The only way into this module's code.
    pub install: fn(&mut Actions, &Action, usize),
}

impl TouchBinding {
    pub fn label(self) -> Option<&'static str> {
        if let Form::Button(Face::Label(label, _)) = self.form { Some(label) } else { None }
    }
}

pub(super) const fn button(face: Face) -> TouchBinding {
    TouchBinding { form: Form::Button(face), install }
}

pub(super) const fn stick(side: Side) -> TouchBinding {
    TouchBinding { form: Form::Stick(side), install }
}

fn install(actions: &mut Actions, action: &Action, entry: usize) {
    let all: &mut dyn Any = &mut **actions.on_screen.get_or_insert_with(|| Box::<TouchControls>::default());
    if let (Some(all), Some(TouchBinding { form, .. })) = (all.downcast_mut::<TouchControls>(), action.touch)
    {
        let (place, look) = (action.touch_place, Look::default());
        all.controls.push(TouchControl { form, place, entry, area: Rect::NOWHERE, finger: None, look });
    }
}

pub(super) trait OnScreen: Any {
    /// Sets how far each entry is touched.
    fn sense(&mut self, cx: &Context, claims: &Claims, shown: bool, entries: &mut [Entry]);

    fn show(&mut self, cx: &mut Context, allowed: bool);
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Look {
    center: Vec2,
    radius: f32,
    knob: Vec2,
    held: bool,
}

struct TouchControl {
    form: Form,
    place: Option<Vec2>,
    /// Its action, or the first of a stick's four.
    entry: usize,
    /// Where a finger takes hold of it.
    area: Rect,
    finger: Option<u32>,
    look: Look,
}

#[derive(Default)]
struct TouchControls {
    controls: Vec<TouchControl>,
    shown: bool,
    drawn: Vec<Look>,
    overlay: Overlay,
}

impl TouchControls {
    fn lay_out(&mut self, view: Vec2) {
        let unit = view.min_element() * UNIT;
        let has_right_stick =
            self.controls.iter().any(|control| matches!(control.form, Form::Stick(Side::Right)));
        let mut clustered = 0;
        for TouchControl { form, place, area, finger, look, .. } in &mut self.controls {
            let Form::Stick(side) = *form else {
                look.radius = if place.is_some() { unit * 0.65 } else { unit };
                look.center = match *place {
                    Some(place) => unit + (view - unit * 2.0) * place,
                    None if has_right_stick => view - vec2(1.5 + 2.3 * clustered as f32, 6.0) * unit,
                    None => view - (CLUSTER[clustered % 4] + vec2(4.8 * (clustered / 4) as f32, 0.0)) * unit,
                };
                clustered += usize::from(place.is_none());
                *area = Rect::centered(look.center, Vec2::splat(look.radius * 2.4));
                continue;
            };
            // The bars beside and below the view are the best places for a thumb.
            let (left, x) = match side {
                Side::Left => (-view.x * 3.55, unit * 2.6),
                Side::Right => (view.x * 0.55, view.x - unit * 2.6),
            };
            *area = Rect::new(left, view.y * 0.3, view.x * 4.0, view.y * 8.0);
            look.radius = unit * 1.6;
            if finger.is_none() {
                (look.center, look.knob) = (vec2(x, view.y - unit * 2.6), Vec2::ZERO);
            }
        }
    }

    fn take_hold(&mut self, touch: &Pointer) {
        // Buttons lie over the sticks' areas.
        let under = self.controls.iter_mut().filter(|control| control.area.contains(touch.position));
        let nearest = under.min_by_key(|control| match control.form {
            Form::Button(_) => control.look.center.distance(touch.position).to_bits(),
            Form::Stick(_) => u32::MAX,
        });
        if let Some(control) = nearest.filter(|control| control.finger.is_none()) {
            control.finger = Some(touch.id);
            if let Form::Stick(_) = control.form {
                control.look.center = touch.position - touch.delta;
            }
        }
    }
}

impl OnScreen for TouchControls {
    fn sense(&mut self, cx: &Context, claims: &Claims, shown: bool, entries: &mut [Entry]) {
        self.shown = shown;
        self.lay_out(cx.view.size);
        let touches = if shown { cx.input.touches() } else { &[] };
        for touch in touches.iter().filter(|touch| touch.pressed && !claims.panel_covers(touch.position)) {
            self.take_hold(touch);
        }
        for TouchControl { form, entry, finger, look, .. } in &mut self.controls {
            let touch =
                touches.iter().find(|touch| Some(touch.id) == *finger && (touch.down || touch.pressed));
            *finger = touch.filter(|touch| touch.down).map(|touch| touch.id);
            look.held = touch.is_some();
            if let Form::Button(_) = form {
                entries[*entry].touched = f32::from(look.held);
                continue;
            }
            let pull = touch.map_or(Vec2::ZERO, |touch| (touch.position - look.center) / look.radius);
            let pushed = pull / pull.length().max(1.0);
            // The base follows a thumb that overshoots, so that turning back is always a short way.
            look.center += (pull - pushed) * look.radius;
            look.knob = pushed * look.radius;
            let (values, used) =
                ([-pushed.y, -pushed.x, pushed.y, pushed.x], directions_of(&entries[*entry].declared));
            for (entry, &direction) in entries[*entry..].iter_mut().zip(used) {
                entry.touched = values[direction].max(0.0);
            }
        }
    }

    fn show(&mut self, cx: &mut Context, allowed: bool) {
        let mut claims = Claims::of(&cx.services);
        let is_shown = self.shown && allowed && !claims.menu;
        let shown = if is_shown { &self.controls[..] } else { &[] };
        claims.on_screen_controls.clear();
        claims.on_screen_controls.extend(shown.iter().map(|control| control.area));

        let looks = shown.iter().map(|control| control.look);
        if looks.clone().eq(self.drawn.iter().copied()) && self.overlay.is_current(cx) {
            return;
        }
        self.drawn.clear();
        self.drawn.extend(looks);
        self.overlay.change(&mut cx.scene, cx.view, LAYER_Z, |picture: &mut Picture| {
            picture.discs.density = cx.view.scale;
            picture.view = cx.view.size;
            picture.controls.clear();
            picture.controls.extend(shown.iter().map(|control| (control.form, control.look)));
        });
    }
}

#[derive(Default)]
struct Picture {
    controls: Vec<(Form, Look)>,
    view: Vec2,
    discs: Discs,
}

impl Drawable for Picture {
    fn bounds(&self, _: &Assets) -> Rect {
        Rect::EVERYWHERE
    }

    fn draw(&self, _: Rect, painter: &mut Painter) {
        for &(form, Look { center, radius, knob, held }) in &self.controls {
            // A thumb on the bars still sees its stick.
            let center = center.max(Vec2::splat(radius)).min(self.view - radius);
            let light = Color::WHITE.with_alpha(if held { 0.45 } else { 0.22 });
            // Dark under light, to show on any background.
            self.discs.draw(painter, center, radius, Color::BLACK.with_alpha(0.3));
            match form {
                Form::Stick(_) => {
                    self.discs.draw(painter, center, radius * 0.96, Color::WHITE.with_alpha(0.1));
                    self.discs.draw(painter, center + knob * 0.7, radius * 0.45, light);
                }
                Form::Button(face) => {
                    self.discs.draw(painter, center, radius * 0.92, light);
                    match face {
                        Face::Label(label, draw) => draw(painter, label, center, radius),
                        Face::Image(image) => {
                            let scale = radius * 1.2 / painter.assets().size(image).max_element();
                            painter.sprite(
                                Sprite::new(image).anchor(0.5, 0.5).position(center).scale(scale, scale),
                            );
                        }
                    }
                }
            }
        }
    }
}
