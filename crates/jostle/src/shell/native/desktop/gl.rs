//! Shows frames with OpenGL, for its vsync. A frame is one texture, copied to the window.

#![allow(unsafe_code, reason = "OpenGL is a C interface")]

use std::num::NonZeroU32;
use std::rc::Rc;

use glow::HasContext;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use jostle_draw::Image;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

use super::viewport::Viewport;
use crate::Result;

pub(super) struct Gl {
    gl: glow::Context,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    size: [NonZeroU32; 2],
    /// Last, so that it is dropped after all that points to it.
    window: Rc<Window>,
}

impl Gl {
    pub(super) fn new(window: Rc<Window>, size: [NonZeroU32; 2]) -> Result<Self> {
        let handle = window.window_handle()?.as_raw();
        #[cfg(windows)]
        let api = DisplayApiPreference::WglThenEgl(Some(handle));
        #[cfg(target_os = "macos")]
        let api = DisplayApiPreference::Cgl;
        #[cfg(not(any(windows, target_os = "macos")))]
        let api = DisplayApiPreference::Egl;

        let template =
            ConfigTemplateBuilder::new().with_alpha_size(0).compatible_with_native_window(handle);
        let wanted =
            |api| ContextAttributesBuilder::new().with_context_api(api).build(Some(handle));
        let target = SurfaceAttributesBuilder::<WindowSurface>::new()
            .with_srgb(Some(false))
            .build(handle, size[0], size[1]);

        // SAFETY: the handles are those of `window`, which outlives all that is made from them.
        let (display, context, surface) = unsafe {
            let display = Display::new(window.display_handle()?.as_raw(), api)?;
            let configs = display.find_configs(template.build())?;
            // A copy cannot go to a multisampled window.
            let config = configs.min_by_key(GlConfig::num_samples).ok_or("no configuration")?;
            let desktop = wanted(ContextApi::OpenGl(Some(Version::new(3, 3))));
            let embedded = wanted(ContextApi::Gles(Some(Version::new(3, 0))));
            let context = (display.create_context(&config, &desktop))
                .or_else(|_| display.create_context(&config, &embedded))?;
            let surface = display.create_window_surface(&config, &target)?;
            (display, context.make_current(&surface)?, surface)
        };
        // Without vsync, the pacer notices and keeps time itself.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));

        // SAFETY: the context is current on this thread from now on, and has OpenGL 3's functions.
        let gl = unsafe {
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            if gl.version().major < 3 {
                return Err("OpenGL is older than 3".into());
            }
            let texture = Some(gl.create_texture()?);
            let (source, color) = (glow::READ_FRAMEBUFFER, glow::COLOR_ATTACHMENT0);
            gl.bind_texture(glow::TEXTURE_2D, texture);
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            gl.bind_framebuffer(source, Some(gl.create_framebuffer()?));
            gl.framebuffer_texture_2d(source, color, glow::TEXTURE_2D, texture, 0);
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            gl
        };
        Ok(Self { gl, context, surface, size, window })
    }

    pub(super) fn present(&mut self, frame: &Image, size: [NonZeroU32; 2]) -> Result {
        if std::mem::replace(&mut self.size, size) != size {
            self.surface.resize(&self.context, size[0], size[1]);
        }
        let frame_size = [frame.width(), frame.height()];
        let Viewport { scale, corner } = Viewport::new(frame_size, size.map(NonZeroU32::get));
        let [width, height] = frame_size.map(|side| side as i32);
        // OpenGL counts rows from the bottom, so the copy is turned upside down.
        let (left, top) = (corner[0], size[1].get() as i32 - corner[1]);
        let (right, bottom) = (left + width * scale, top - height * scale);

        // SAFETY: the context is current, and `pixels` holds width × height colours of four bytes.
        unsafe {
            use glow::{
                COLOR_BUFFER_BIT as COLOR, NEAREST, RGBA, RGBA8, TEXTURE_2D, UNSIGNED_BYTE,
            };
            let (gl, pixels) = (&self.gl, glow::PixelUnpackData::Slice(Some(frame.bytes())));
            gl.tex_image_2d(
                TEXTURE_2D,
                0,
                RGBA8 as i32,
                width,
                height,
                0,
                RGBA,
                UNSIGNED_BYTE,
                pixels,
            );
            gl.clear(COLOR);
            gl.blit_framebuffer(0, 0, width, height, left, top, right, bottom, COLOR, NEAREST);
        }
        self.window.pre_present_notify();
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}
