//! Translates winit's input to the engine's.

use crate::View;
use crate::input::{Button, Event, Key, MouseButton};
use crate::math::vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

/// As in browsers.
const PIXELS_PER_NOTCH: f32 = 100.0;

pub(super) fn translate(event: &WindowEvent, view: &View) -> Option<Event> {
    let vector = |point: &PhysicalPosition<f64>| vec2(point.x as f32, point.y as f32);
    Some(match event {
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
            let key = match event.physical_key {
                PhysicalKey::Code(KeyCode::SuperLeft) => Key::MetaLeft,
                PhysicalKey::Code(KeyCode::SuperRight) => Key::MetaRight,
                // The other names are the same as in browsers.
                PhysicalKey::Code(code) => Key::from_code(&format!("{code:?}"))?,
                PhysicalKey::Unidentified(_) => return None,
            };
            Event::Button(Button::Key(key), event.state.is_pressed())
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
        WindowEvent::Touch(touch) => Event::Touch {
            id: touch.id as u32,
            position: view.to_logical(vector(&touch.location)),
            down: matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved),
        },
        WindowEvent::Focused(false) | WindowEvent::Occluded(true) => Event::Blur,
        _ => return None,
    })
}
