//! A window, and the way that frames reach it.

use std::mem::replace;
use std::num::NonZeroU32;
use std::rc::Rc;

use jostle_draw::Image;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window};

use super::gl::Gl;
use super::software::Software;
use super::viewport::Viewport;
use crate::console::Console;
use crate::console::clock::TICK;
use crate::{App, Rect, Result};

/// Set to `software`, it keeps jostle away from a faulty OpenGL driver.
const RENDERER_VARIABLE: &str = "JOSTLE_RENDERER";

pub(super) struct Display {
    renderer: Renderer,
    pub(super) window: Rc<Window>,
    /// Whether it filled the screen when it was last looked at, and what it was last told to do.
    /// They differ for a while, since a system takes its time.
    was_full_screen: bool,
    wants_full_screen: bool,
    shows_cursor: bool,
    /// Where text is typed, in the window's pixels. The input method is on only meanwhile.
    text_area: Option<[i32; 4]>,
}

enum Renderer {
    Gl(Box<Gl>),
    Software(Box<Software>),
}

impl Display {
    /// Opens a window as large as a whole scale allows within four fifths of the monitor.
    pub(super) fn open(events: &ActiveEventLoop, app: &App) -> Result<Self> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let room = monitor.map_or([1280, 720], |monitor| monitor.size().into());
        let scale = Viewport::new(app.size, room.map(|side| side * 4 / 5)).scale as u32;
        let attributes = Window::default_attributes()
            .with_title(&app.title)
            .with_window_icon(icon(app))
            .with_inner_size(PhysicalSize::<u32>::from(app.size.map(|side| side * scale)))
            .with_min_inner_size(PhysicalSize::<u32>::from(app.size));
        let window = Rc::new(events.create_window(attributes)?);

        let wants_gl = std::env::var_os(RENDERER_VARIABLE).is_none_or(|name| name != "software");
        let gl = size(&window).filter(|_| wants_gl).map(|size| Gl::new(window.clone(), size));
        let renderer = match gl {
            Some(Ok(gl)) => Renderer::Gl(Box::new(gl)),
            _ => Renderer::Software(Box::new(
                Software::new(window.clone()).map_err(|error| error.to_string())?,
            )),
        };
        Ok(Self {
            renderer,
            window,
            was_full_screen: false,
            wants_full_screen: false,
            shows_cursor: true,
            text_area: None,
        })
    }

    /// The time between refreshes in seconds, if showing a frame should wait for one.
    pub(super) fn refresh(&self) -> Option<f64> {
        let monitor = self.window.current_monitor();
        let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        let period = millihertz.filter(|&rate| rate > 0).map_or(TICK, |rate| 1e3 / f64::from(rate));
        matches!(self.renderer, Renderer::Gl(_)).then_some(period)
    }

    pub(super) fn present(&mut self, frame: &Image) -> Result {
        let Some(size) = size(&self.window) else { return Ok(()) };
        match &mut self.renderer {
            Renderer::Gl(gl) => gl.present(frame, size),
            Renderer::Software(software) => {
                software.present(frame, size).map_err(|error| error.to_string().into())
            }
        }
    }

    /// Does what the game asks of the window, and tells it of a full screen that the system gave or
    /// took, as the green button of macOS does.
    pub(super) fn follow(&mut self, console: &mut Console) {
        let is_full_screen = self.window.fullscreen().is_some();
        let has_changed = replace(&mut self.was_full_screen, is_full_screen) != is_full_screen;
        if has_changed && is_full_screen != self.wants_full_screen {
            self.wants_full_screen = is_full_screen;
            console.set_full_screen(is_full_screen);
        }
        let wanted = console.is_full_screen();
        if replace(&mut self.wants_full_screen, wanted) != wanted {
            self.window.set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
        }
        if replace(&mut self.shows_cursor, console.shows_cursor()) != self.shows_cursor {
            self.window.set_cursor_visible(self.shows_cursor);
        }
        self.follow_typing(console);
    }

    fn follow_typing(&mut self, console: &Console) {
        let area = console.devices.listening.text.map(|Rect { x, y, w, h }| {
            let Viewport { scale, corner: [left, top] } =
                Viewport::new(console.session.app.size, self.window.inner_size().into());
            let [x, y, w, h] = [x, y, w, h].map(|length| length.round() * scale);
            [left + x, top + y, w, h]
        });
        let before = replace(&mut self.text_area, area);
        if before.is_some() != area.is_some() {
            self.window.set_ime_allowed(area.is_some());
        }
        if let Some([x, y, w, h]) = area.filter(|_| area != before) {
            self.window.set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(w, h));
        }
    }

    /// Takes the title and the icon of another game.
    pub(super) fn rename(&self, app: &App) {
        self.window.set_title(&app.title);
        self.window.set_window_icon(icon(app));
    }
}

fn icon(app: &App) -> Option<Icon> {
    let image = app.icon.as_ref()?;
    Icon::from_rgba(image.bytes().to_vec(), image.width(), image.height()).ok()
}

/// `None` while the window has no area, as when it is minimised.
fn size(window: &Window) -> Option<[NonZeroU32; 2]> {
    let PhysicalSize { width, height } = window.inner_size();
    Some([NonZeroU32::new(width)?, NonZeroU32::new(height)?])
}
