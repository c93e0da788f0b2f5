//! The browser host. `web/host.js` owns the DOM, and calls the functions exported here.

pub(crate) mod page;

use crate::assets::{Assets, Delivery, Request};
use crate::frame::{Frame, Texels, premultiply};
use crate::input::{Button, Event, Key, MouseButton};
use crate::math::{uvec2, vec2};
use crate::{Bundle, Config, Engine, Game};
use std::cell::Cell;
use std::mem::ManuallyDrop;
use wasm_bindgen::prelude::*;

/// What `host.js` reports. It has the same numbers.
mod signal {
    pub const FRAME: u32 = 0;
    pub const RESIZE: u32 = 1;
    pub const KEY: u32 = 2;
    pub const MOUSE_BUTTON: u32 = 3;
    pub const MOUSE_MOVE: u32 = 4;
    pub const TOUCH_DOWN: u32 = 5;
    pub const TOUCH_UP: u32 = 6;
    pub const WHEEL: u32 = 7;
    pub const BLUR: u32 = 8;
    pub const HIDDEN: u32 = 9;
    pub const PROGRESS: u32 = 10;
    pub const LOADED: u32 = 11;
    pub const FAILED: u32 = 12;
    pub const NEW_CONTEXT: u32 = 13;
}

#[cfg(feature = "allocator")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

type Listener = &'static mut dyn FnMut(u32, u32, f64, f64);

thread_local! {
    static LISTENER: Cell<Option<Listener>> = const { Cell::new(None) };
}

/// Tells the game of something that happened in the page.
#[wasm_bindgen(js_name = kineoSignal)]
pub fn receive(signal: u32, number: u32, x: f64, y: f64) {
    if let Some(listener) = LISTENER.take() {
        listener(signal, number, x, y);
        LISTENER.set(Some(listener));
    }
}

pub(crate) fn launch_option(name: &str) -> Option<String> {
    page::option(name)
}

pub(crate) fn run<G: Game>(config: Config, _assets: Bundle) {
    std::panic::set_hook(Box::new(|panic| {
        let (file, line) = panic.location().map_or(("", 0), |place| (place.file(), place.line()));
        page::fail(panic.payload_as_str().unwrap_or("panic"), file, line);
    }));
    page::introduce(config.title, Key::CODES);
    let assets = match Assets::open(&page::bytes(0)) {
        Ok(assets) => assets,
        Err(damaged) => return page::fail(damaged.0, "", 0),
    };
    let screen = Screen::new();
    // The page has fetched the start group already.
    while let Some(Request::Bytes(file) | Request::Page(file)) = assets.next_request() {
        if !assets.deliver(file, screen.take_delivery(file)) {
            return page::fail("an asset file is not from this build", "", 0);
        }
    }
    let engine = Engine::<G>::new(config, assets, uvec2(page::size(0), page::size(1)));
    // It lives as long as the page, so the code to drop it need not ship.
    let mut host = ManuallyDrop::new(Host { engine, screen, redraw: true });
    let listener = move |signal, number, x, y| host.receive(signal, number, x, y);
    LISTENER.set(Some(Box::leak(Box::new(listener))));
}

struct Host<G> {
    engine: Engine<G>,
    screen: Screen,
    /// The canvas has lost its picture.
    redraw: bool,
}

impl<G: Game> Host<G> {
    fn receive(&mut self, signal: u32, number: u32, x: f64, y: f64) {
        let (engine, vector) = (&mut self.engine, vec2(x as f32, y as f32));
        let position = engine.cx.view.to_logical(vector);
        let event = match signal {
            signal::FRAME => return self.frame(x / 1000.0),
            signal::RESIZE => {
                self.redraw = true;
                return engine.resize(vector.as_uvec2());
            }
            signal::KEY => Event::Button(Button::Key(Key::ALL[number as usize]), x != 0.0),
            signal::MOUSE_BUTTON => {
                let button = [MouseButton::Left, MouseButton::Right, MouseButton::Middle][number as usize];
                Event::Button(Button::Mouse(button), x != 0.0)
            }
            signal::MOUSE_MOVE => Event::MouseMoved(position),
            signal::TOUCH_DOWN | signal::TOUCH_UP => {
                Event::Touch { id: number, position, down: signal == signal::TOUCH_DOWN }
            }
            signal::WHEEL => Event::Wheel(vector),
            signal::BLUR => Event::Blur,
            signal::HIDDEN => return engine.pause(),
            signal::PROGRESS | signal::LOADED | signal::FAILED => {
                let delivery = match signal {
                    signal::PROGRESS => Delivery::Progress(x as u32),
                    signal::LOADED => self.screen.take_delivery(number),
                    _ => Delivery::Failed,
                };
                engine.cx.assets.deliver(number, delivery);
                return;
            }
            signal::NEW_CONTEXT => {
                (self.screen, self.redraw) = (Screen::new(), true);
                return engine.cx.assets.replace_host_pages(|file| self.screen.take_page(file));
            }
            _ => return,
        };
        engine.send(event);
    }

    fn frame(&mut self, now: f64) {
        #[cfg(feature = "dev")]
        crate::dev::link::receive(&mut self.engine.cx.scene, |file| self.screen.take_delivery(file));
        self.engine.advance(now);
        let redraw = std::mem::take(&mut self.redraw);
        self.engine.frame(redraw, |frame| self.screen.show(frame, redraw));
        while let Some(request) = self.engine.cx.assets.next_request() {
            match request {
                Request::Bytes(file) | Request::Page(file) => page::request(file),
                Request::Release(file) => page::release(file),
            }
        }
    }
}

enum Screen {
    WebGl(Box<kineo_gl::Renderer>),
    Canvas(Box<kineo_soft::Renderer>),
}

impl Screen {
    fn new() -> Screen {
        match page::webgl().map(kineo_gl::Renderer::new) {
            Some(Ok(renderer)) => return Screen::WebGl(Box::new(renderer)),
            Some(Err(refusal)) => page::refused(&refusal),
            None => {}
        }
        Screen::Canvas(Box::default())
    }

    fn take_delivery(&self, file: u32) -> Delivery {
        if page::is_image(file) {
            Delivery::Page(self.take_page(file))
        } else {
            Delivery::Bytes(page::bytes(file))
        }
    }

    fn take_page(&self, file: u32) -> Texels {
        match self {
            Screen::WebGl(_) => Texels::Host(file),
            Screen::Canvas(_) => {
                let mut pixels = page::pixels(file);
                pixels.iter_mut().for_each(|pixel| *pixel = premultiply(*pixel));
                Texels::Memory(pixels)
            }
        }
    }

    fn show(&mut self, frame: &Frame, all: bool) {
        match self {
            Screen::WebGl(renderer) => {
                if let Err(refusal) = renderer.draw(frame) {
                    page::refused(&refusal);
                }
            }
            Screen::Canvas(renderer) => {
                renderer.draw(frame);
                let (whole, at) =
                    ([kineo_soft::Region { corner: uvec2(0, 0), size: renderer.size() }], frame.view.corner);
                for kineo_soft::Region { corner, size } in if all { &whole } else { renderer.repainted() } {
                    page::present(
                        renderer.pixels(),
                        renderer.stride(),
                        at.x,
                        at.y,
                        corner.x,
                        corner.y,
                        size.x,
                        size.y,
                    );
                }
            }
        }
    }
}
