//! A stand-in for speakers.

use kira::backend::{Backend, Renderer};
use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

/// Gives a test the samples that speakers would get. [`Audio::listen`](super::Audio::listen) makes one.
#[derive(Clone, Default)]
pub struct Listener(Rc<RefCell<Option<Renderer>>>);

impl Listener {
    /// Samples a second in each channel.
    pub const RATE: u32 = 48_000;

    /// The next `seconds` of left and right samples, with voices as the last tick left them. Sound
    /// moves on only in this call, so take a tick's worth after each tick to follow a fade.
    pub fn take(&self, seconds: f32) -> Vec<[f32; 2]> {
        let mut samples = vec![[0.0; 2]; (seconds * Listener::RATE as f32).round() as usize];
        if let Some(renderer) = &mut *self.0.borrow_mut() {
            renderer.on_start_processing();
            renderer.process(samples.as_flattened_mut(), 2);
        }
        samples
    }
}

pub(super) struct ListenerBackend(Listener);

impl Backend for ListenerBackend {
    type Settings = Listener;
    type Error = Infallible;

    fn setup(listener: Listener, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((ListenerBackend(listener), Listener::RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        *self.0.0.borrow_mut() = Some(renderer);
        Ok(())
    }
}
