//! The event loop of a game in a window.

use super::devices::Devices;
use super::files;
use super::screen::{Outcome, Screen};
use crate::assets::{Delivery, Request};
use crate::math::uvec2;
use crate::{Bundle, Config, Engine, Game};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

pub(crate) fn run<G: Game>(config: Config, bundle: Bundle) {
    let mut app = App::<G> { config, bundle, playing: None, outcome: Ok(()) };
    let ended = EventLoop::new().and_then(|event_loop| event_loop.run_app(&mut app));
    if let Err(error) = app.outcome.and(ended.map_err(Into::into)) {
        eprintln!("error: {} cannot run: {error}", config.title);
        std::process::exit(1);
    }
}

struct App<G> {
    config: Config,
    bundle: Bundle,
    playing: Option<Playing<G>>,
    outcome: Outcome<()>,
}

struct Playing<G> {
    engine: Engine<G>,
    screen: Screen,
    devices: Devices,
    /// To and from the thread that decodes groups in the background.
    loader: (Sender<Request>, Receiver<(u32, Delivery)>),
    started: Instant,
    next_frame: Instant,
    refresh: Duration,
    redraw: bool,
    hidden: bool,
}

impl<G: Game> Playing<G> {
    fn start(event_loop: &ActiveEventLoop, config: Config, bundle: Bundle) -> Outcome<Self> {
        let assets = files::open(bundle.files)?;
        let attributes = Window::default_attributes()
            .with_title(config.title)
            .with_inner_size(first_size(event_loop, &config));
        let screen = Screen::open(event_loop, &attributes)?;
        let size = screen.window.inner_size();
        let ((requests, waiting), (answers, answered)) = (channel(), channel());
        std::thread::spawn(move || {
            waiting
                .iter()
                .filter_map(|request| files::answer(request, bundle.files))
                .try_for_each(|answer| answers.send(answer))
        });
        Ok(Playing {
            engine: Engine::new(config, assets, uvec2(size.width, size.height)),
            refresh: refresh_period(&screen.window),
            screen,
            devices: Devices::default(),
            loader: (requests, answered),
            started: Instant::now(),
            next_frame: Instant::now(),
            redraw: true,
            hidden: false,
        })
    }

    fn frame(&mut self) -> Outcome<()> {
        let (now, assets) = (Instant::now(), self.engine.cx.assets.clone());
        if !self.loader.1.try_iter().all(|(file, delivery)| assets.deliver(file, delivery)) {
            return Err("a baked asset file is damaged".into());
        }
        self.devices.serve(&self.screen.window, &mut self.engine.cx);
        self.engine.advance((now - self.started).as_secs_f64());
        let redraw = std::mem::take(&mut self.redraw);
        let shown = self.engine.frame(redraw, |frame| self.screen.show(frame, redraw)).transpose()?;
        while let Some(request) = assets.next_request() {
            self.loader.0.send(request)?;
        }
        // A little early where the display sets the pace, so that no refresh is missed.
        let synced = shown.is_some() && self.screen.has_vsync();
        self.next_frame =
            if synced { now + self.refresh * 3 / 4 } else { (self.next_frame + self.refresh).max(now) };
        self.next_frame = self.engine.cx.nap.map_or(self.next_frame, |nap| now + nap);
        Ok(())
    }

    fn set_hidden(&mut self, hidden: bool) {
        (self.hidden, self.redraw) = (hidden, true);
        self.engine.pause();
    }
}

impl<G: Game> ApplicationHandler for App<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.playing.is_none() {
            self.outcome = Playing::start(event_loop, self.config, self.bundle)
                .map(|playing| self.playing = Some(playing));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(playing) = self.playing.as_mut().filter(|playing| playing.screen.window.id() == id) else {
            return;
        };
        // The ticks that a dozing game owes come before the event that wakes it.
        if playing.engine.cx.nap.take().is_some() {
            playing.engine.advance(playing.started.elapsed().as_secs_f64());
            playing.next_frame = Instant::now();
        }
        let view = playing.engine.cx.view;
        playing.devices.receive(&event, &view, &mut |event| playing.engine.send(event));
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) if size.width == 0 || size.height == 0 => playing.set_hidden(true),
            WindowEvent::Resized(size) => {
                playing.engine.resize(uvec2(size.width, size.height));
                playing.set_hidden(false);
            }
            WindowEvent::Occluded(hidden) => playing.set_hidden(hidden),
            WindowEvent::Moved(_) => playing.refresh = refresh_period(&playing.screen.window),
            WindowEvent::RedrawRequested => playing.redraw = true,
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(playing) = self.playing.as_mut().filter(|_| !event_loop.exiting()) {
            if !playing.hidden && Instant::now() >= playing.next_frame {
                self.outcome = playing.frame();
            }
            event_loop.set_control_flow(if playing.hidden {
                ControlFlow::Wait
            } else {
                ControlFlow::WaitUntil(playing.next_frame)
            });
        }
        if self.outcome.is_err() {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // GL objects must go while the connection to the display is still open.
        self.playing = None;
    }
}

/// The view, enlarged a whole number of times if it is small, and shrunk if the screen is.
fn first_size(event_loop: &ActiveEventLoop, config: &Config) -> LogicalSize<f32> {
    let screen = event_loop.primary_monitor().map_or(LogicalSize::new(1920.0, 1080.0), |monitor| {
        monitor.size().to_logical::<f32>(monitor.scale_factor())
    });
    let size = config.size.as_vec2();
    let room = (screen.width / size.x).min(screen.height / size.y);
    let scale = if room < 1.0 { room * 0.9 } else { (room * 0.75).floor().max(1.0) };
    LogicalSize::new(size.x * scale, size.y * scale)
}

fn refresh_period(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000)
}
