//! Translates winit's input to the engine's.

use crate::View;
use crate::input::{Button, Edit, Event, Key, MouseButton};
use crate::math::vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{Key as Meaning, KeyCode, NamedKey, PhysicalKey};

/// As in browsers.
const PIXELS_PER_NOTCH: f32 = 100.0;
const NOTCHES_PER_PINCH: f32 = 6.0;

pub(super) fn translate(event: &WindowEvent, view: &View) -> Option<Event> {
    let vector = |point: &PhysicalPosition<f64>| vec2(point.x as f32, point.y as f32);
    Some(match event {
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
            Event::Button(Button::Key(key(event)?), event.state.is_pressed())
        }
        WindowEvent::MouseInput { state, button, .. } => {
            let button = match button {
                winit::event::MouseButton::Left => MouseButton::Left,
                winit::event::MouseButton::Right => MouseButton::Right,
                winit::event::MouseButton::Middle => MouseButton::Middle,
                _ => return None,
            };
            Event::Button(Button::Mouse(button), state.is_pressed())
        }
        WindowEvent::CursorMoved { position, .. } => Event::MouseMoved(view.to_logical(vector(position))),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => {
            Event::Wheel(-vec2(*x, *y))
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            Event::Wheel(-vector(pixels) / PIXELS_PER_NOTCH)
        }
        // Browsers too give a trackpad's pinch as the wheel.
        WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => {
            Event::Wheel(vec2(0.0, -*delta as f32 * NOTCHES_PER_PINCH))
        }
        WindowEvent::Touch(touch) => Event::Touch {
            id: touch.id as u32,
            position: view.to_logical(vector(&touch.location)),
            down: matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved),
        },
        WindowEvent::Focused(false) | WindowEvent::Occluded(true) => Event::Blur,
        _ => return None,
    })
}

/// The key at an event's position.
pub(super) fn key(event: &KeyEvent) -> Option<Key> {
    match event.physical_key {
        PhysicalKey::Code(KeyCode::SuperLeft) => Some(Key::MetaLeft),
        PhysicalKey::Code(KeyCode::SuperRight) => Some(Key::MetaRight),
        // The other names are the same as in browsers.
        PhysicalKey::Code(code) => Key::from_code(&format!("{code:?}")),
        PhysicalKey::Unidentified(_) => None,
    }
}

/// What a key does in a line of text, other than type.
pub(super) fn edit(event: &KeyEvent, shift: bool, is_shortcut: bool) -> Option<Edit> {
    Some(match event.logical_key.as_ref() {
        Meaning::Named(NamedKey::Backspace) => Edit::Backspace,
        Meaning::Named(NamedKey::Delete) => Edit::Delete,
        Meaning::Named(NamedKey::ArrowLeft) => Edit::Left(shift),
        Meaning::Named(NamedKey::ArrowRight) => Edit::Right(shift),
        Meaning::Named(NamedKey::Home) => Edit::Home(shift),
        Meaning::Named(NamedKey::End) => Edit::End(shift),
        Meaning::Character("a") if is_shortcut => Edit::Select(0, u32::MAX),
        _ if event.repeat => return None,
        Meaning::Named(NamedKey::Enter) => Edit::Submit,
        Meaning::Named(NamedKey::Escape) => Edit::Cancel,
        Meaning::Named(NamedKey::Tab) if shift => Edit::Previous,
        Meaning::Named(NamedKey::ArrowUp) => Edit::Previous,
        Meaning::Named(NamedKey::Tab | NamedKey::ArrowDown) => Edit::Next,
        _ => return None,
    })
}
