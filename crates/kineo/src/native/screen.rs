//! A window and the renderer that fills it.

use crate::frame::Frame;
use glutin::config::{ConfigTemplateBuilder, GlConfig};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, NotCurrentGlContext, PossiblyCurrentContext, Version,
};
use glutin::display::{GetGlDisplay, GlDisplay};
use glutin::surface::{GlSurface, Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

pub(super) type Outcome<T> = Result<T, Box<dyn Error>>;

pub(super) struct Screen {
    // Declared first, because it must be dropped before its window.
    output: Output,
    pub(super) window: Rc<Window>,
}

enum Output {
    Gl(Box<kineo_gl::Renderer>, Surface<WindowSurface>, PossiblyCurrentContext),
    Software(Box<kineo_soft::Renderer>, softbuffer::Surface<Rc<Window>, Rc<Window>>),
}

impl Screen {
    /// Opens a window with the renderer that `--renderer` names, or else with the best one that works.
    pub(super) fn open(event_loop: &ActiveEventLoop, attributes: &WindowAttributes) -> Outcome<Screen> {
        match super::launch_option("renderer").as_deref() {
            Some("gl") => Screen::with_gl(event_loop, attributes),
            Some("software") => Screen::with_software(event_loop, attributes),
            Some(other) => Err(format!("--renderer={other}: the renderers are gl and software").into()),
            None => Screen::with_gl(event_loop, attributes).or_else(|error| {
                eprintln!("Drawing in software, because OpenGL 3.3 is not available: {error}");
                Screen::with_software(event_loop, attributes)
            }),
        }
    }

    #[expect(unsafe_code, reason = "glutin cannot check that a window outlives its GL objects")]
    fn with_gl(event_loop: &ActiveEventLoop, attributes: &WindowAttributes) -> Outcome<Screen> {
        let template =
            ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let (window, config) = DisplayBuilder::new().with_window_attributes(Some(attributes.clone())).build(
            event_loop,
            template,
            |configs| {
                // Multisampling would open seams between tiles.
                configs
                    .min_by_key(|config| (config.num_samples(), config.alpha_size()))
                    .expect("glutin fails before offering none")
            },
        )?;
        let (window, display) = (window.ok_or("no window was made")?, config.display());
        let handle = window.window_handle()?.as_raw();
        let create = |api| {
            // SAFETY: the screen drops the context before the window.
            unsafe {
                display.create_context(
                    &config,
                    &ContextAttributesBuilder::new().with_context_api(api).build(Some(handle)),
                )
            }
        };
        let context = create(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .or_else(|_| create(ContextApi::Gles(Some(Version::new(3, 0)))))?;
        let surface_attributes = window.build_surface_attributes(
            glutin::surface::SurfaceAttributesBuilder::new().with_srgb(Some(false)),
        )?;
        // SAFETY: the screen drops the surface before the window.
        let surface = unsafe { display.create_window_surface(&config, &surface_attributes)? };
        let context = context.make_current(&surface)?;
        // Where there is no vertical sync, the loop's own pacing holds the frame rate.
        _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        // SAFETY: this is the program's only context, and it stays current on this thread.
        let gl = unsafe { kineo_gl::Gl::new(|name| display.get_proc_address(name)) };
        Ok(Screen {
            output: Output::Gl(Box::new(kineo_gl::Renderer::new(gl)?), surface, context),
            window: Rc::new(window),
        })
    }

    fn with_software(event_loop: &ActiveEventLoop, attributes: &WindowAttributes) -> Outcome<Screen> {
        let window = Rc::new(event_loop.create_window(attributes.clone())?);
        let surface = softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window.clone())?;
        kineo_soft::use_threads(0);
        Ok(Screen { output: Output::Software(Box::default(), surface), window })
    }

    /// Whether showing a frame waits for the display.
    pub(super) fn has_vsync(&self) -> bool {
        matches!(self.output, Output::Gl(..))
    }

    /// Shows a frame. With `all`, the window has a new size or has lost its picture.
    pub(super) fn show(&mut self, frame: &Frame, all: bool) -> Outcome<()> {
        let side = |pixels: u32| NonZeroU32::new(pixels).unwrap_or(NonZeroU32::MIN);
        let (width, height) = (side(frame.view.surface.x), side(frame.view.surface.y));
        match &mut self.output {
            Output::Gl(renderer, surface, context) => {
                if all {
                    surface.resize(context, width, height);
                }
                renderer.draw(frame)?;
                surface.swap_buffers(context)?;
            }
            Output::Software(renderer, surface) => {
                renderer.draw(frame);
                surface.resize(width, height)?;
                let mut buffer = surface.buffer_mut()?;
                let whole = [kineo_soft::Region { corner: crate::math::UVec2::ZERO, size: renderer.size() }];
                let regions = if all || buffer.age() != 1 {
                    buffer.fill(0);
                    &whole
                } else {
                    renderer.repainted()
                };
                for region in regions {
                    for y in region.corner.y..region.corner.y + region.size.y {
                        let from =
                            &renderer.pixels()[y as usize * renderer.stride() + region.corner.x as usize..];
                        let start =
                            (frame.view.corner.y + y) * width.get() + frame.view.corner.x + region.corner.x;
                        for (to, from) in
                            buffer[start as usize..][..region.size.x as usize].iter_mut().zip(from)
                        {
                            *to = from.swap_bytes() >> 8;
                        }
                    }
                }
                buffer.present()?;
            }
        }
        Ok(())
    }
}
