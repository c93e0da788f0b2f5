//! The GL renderer on an EGL context with no window. It takes the first device, which is a GPU if there is one.
#![cfg(target_os = "linux")]

use glow::HasContext;
use glutin::api::egl::{context::PossiblyCurrentContext, device::Device, display::Display};
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::prelude::*;
use kineo::Screenshot;
use kineo::frame::Frame;
use kineo::math::UVec2;
use kineo_gl::{Gl, Renderer};
use std::cell::Cell;
use std::ffi::c_void;

type DrawArrays = extern "system" fn(u32, i32, i32);
type Upload = extern "system" fn(u32, i32, i32, i32, i32, i32, u32, u32, *const c_void);

thread_local! {
    static DRAW_ARRAYS: Cell<Option<DrawArrays>> = const { Cell::new(None) };
    static UPLOAD: Cell<Option<Upload>> = const { Cell::new(None) };
    /// The uploads to textures of this thread.
    pub static UPLOADS: Cell<usize> = const { Cell::new(0) };
    /// The draw calls of this thread.
    pub static DRAWS: Cell<usize> = const { Cell::new(0) };
}

extern "system" fn count_draw(mode: u32, first: i32, count: i32) {
    DRAWS.set(DRAWS.get() + 1);
    DRAW_ARRAYS.get().unwrap()(mode, first, count);
}

extern "system" fn count_upload(
    target: u32,
    level: i32,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    format: u32,
    kind: u32,
    data: *const c_void,
) {
    UPLOADS.set(UPLOADS.get() + 1);
    UPLOAD.get().unwrap()(target, level, x, y, width, height, format, kind, data);
}

pub struct Headless {
    renderer: Renderer,
    context: PossiblyCurrentContext,
    size: UVec2,
}

impl Headless {
    pub fn desktop() -> Headless {
        Headless::new(ContextApi::OpenGl(Some(Version::new(3, 3))), true)
    }

    pub fn embedded() -> Headless {
        Headless::new(ContextApi::Gles(Some(Version::new(3, 0))), true)
    }

    pub fn without_float_targets() -> Headless {
        Headless::new(ContextApi::Gles(Some(Version::new(3, 0))), false)
    }

    fn new(api: ContextApi, float_targets: bool) -> Headless {
        // SAFETY: no window is involved, and every method makes the context current before using it.
        unsafe {
            let mut devices = Device::query_devices().expect("EGL is installed");
            let display = devices
                .find_map(|device| Display::with_device(&device, None).ok())
                .expect("EGL has a device");
            let template =
                ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
            let config = display.find_configs(template).unwrap().next().unwrap();
            let context = display
                .create_context(&config, &ContextAttributesBuilder::new().with_context_api(api).build(None));
            let context = context.unwrap().make_current_surfaceless().unwrap();
            let mut gl = Gl::new(|name| {
                let address = display.get_proc_address(name);
                if name == c"glTexSubImage2D" {
                    UPLOAD.set(Some(std::mem::transmute::<*const c_void, Upload>(address)));
                    return count_upload as *const c_void;
                }
                if name != c"glDrawArrays" {
                    return address;
                }
                DRAW_ARRAYS.set(Some(std::mem::transmute::<*const c_void, DrawArrays>(address)));
                count_draw as *const c_void
            });
            gl.float_targets &= float_targets;
            let renderer = Renderer::new(gl).unwrap();
            let gl = renderer.gl().glow();
            let target = gl.create_renderbuffer().ok();
            gl.bind_renderbuffer(glow::RENDERBUFFER, target);
            gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
            gl.framebuffer_renderbuffer(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::RENDERBUFFER,
                target,
            );
            Headless { renderer, context, size: UVec2::ZERO }
        }
    }

    fn gl(&self) -> &glow::Context {
        self.context.make_current_surfaceless().unwrap();
        self.renderer.gl().glow()
    }

    pub fn draw(&mut self, frame: &Frame) {
        let (gl, size) = (self.gl(), frame.view.surface);
        if size != self.size {
            // SAFETY: the context is current.
            unsafe { gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, size.x as i32, size.y as i32) };
            self.size = size;
        }
        self.renderer.draw(frame).unwrap();
        // SAFETY: the context is current.
        assert_eq!(unsafe { self.gl().get_error() }, glow::NO_ERROR);
    }

    /// Waits until all is drawn.
    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.gl().finish() };
    }

    /// What the driver calls the device.
    pub fn device(&self) -> String {
        // SAFETY: the context is current.
        unsafe { self.gl().get_parameter_string(glow::RENDERER) }
    }

    /// The whole surface, bars included.
    pub fn read(&self) -> Screenshot {
        let (width, height) = self.size.as_ivec2().into();
        let mut upside_down = vec![0; (width * height * 4) as usize];
        let pixels = glow::PixelPackData::Slice(Some(&mut upside_down));
        // SAFETY: the context is current, and the slice has room for every pixel.
        unsafe { self.gl().read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels) };
        Screenshot {
            size: self.size,
            rgba: upside_down.rchunks(width as usize * 4).flatten().copied().collect(),
        }
    }

    /// How many of the first few thousand texture names are in use.
    pub fn texture_count(&self) -> usize {
        let (gl, names) = (self.gl(), (1..4000).filter_map(std::num::NonZeroU32::new));
        // SAFETY: the context is current, and any name may be asked about.
        names.filter(|&name| unsafe { gl.is_texture(glow::NativeTexture(name)) }).count()
    }
}
