//! The event loop, which joins a console to a window.

use std::panic;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::WindowId;

use super::audio::Audio;
use super::display::Display;
use super::gamepads::Gamepads;
use super::pacer::Pacer;
use super::viewport::Viewport;
use super::{folder, typing};
use crate::console::{Console, Request};
use crate::input::key::every_key;
use crate::shell::native::{Next, warn, write_file};
use crate::{Button, Key, RunError};

const RELOAD_EVERY: Duration = Duration::from_millis(100);
#[cfg(feature = "online")]
const KEEP_SEAT_EVERY: Duration = Duration::from_millis(100);
/// A touchpad scrolls this many logical pixels for one notch of a wheel.
const NOTCH: f32 = 50.0;

/// Plays in a window, until the run ends or the player leaves.
pub(in crate::shell::native) fn show(
    console: &mut Console,
    next: &mut Next,
) -> Result<(), RunError> {
    let events = connect()?;
    let _sound = Audio::start(console.speaker.clone());
    let mut shell = Shell {
        console,
        next,
        display: None,
        gamepads: Gamepads::new(),
        pacer: Pacer::new(None, 0.0),
        epoch: Instant::now(),
        next_reload: Instant::now(),
        had_focus: false,
        modifiers: ModifiersState::empty(),
        result: Ok(()),
    };
    let ran = events.run_app(&mut shell);
    shell.result.and(ran.map_err(window_error))
}

/// Connects to the display. Where a system library is missing, winit panics, so that is caught.
fn connect() -> Result<EventLoop<()>, RunError> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let connected = panic::catch_unwind(EventLoop::new);
    panic::set_hook(hook);
    match connected {
        Ok(Ok(events)) => Ok(events),
        // After the place in winit's source, its message has the cause.
        Ok(Err(error)) => {
            let message = error.to_string();
            let cause = message.split_once(": ").map_or(message.as_str(), |(_, cause)| cause);
            Err(window_error(format_args!(
                "no display was found ({})",
                cause.trim_end_matches('.')
            )))
        }
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            Err(window_error(
                text.or(panic.downcast_ref().copied()).unwrap_or("it failed to start"),
            ))
        }
    }
}

fn window_error(cause: impl ToString) -> RunError {
    RunError::Window(cause.to_string())
}

struct Shell<'a> {
    console: &'a mut Console,
    next: &'a mut Next<'a>,
    display: Option<Display>,
    gamepads: Gamepads,
    pacer: Pacer,
    epoch: Instant,
    next_reload: Instant,
    /// With no window manager, a window may never get the focus. It plays all the same.
    had_focus: bool,
    modifiers: ModifiersState,
    result: Result<(), RunError>,
}

impl ApplicationHandler for Shell<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.display.is_none() {
            let opened = Display::open(events, &self.console.session.app).map_err(window_error);
            let opened = opened.map(|display| self.display = Some(display));
            self.restart_pacer();
            self.go_on_if(opened.map(|()| true), events);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if !events.exiting() {
            let closed = matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed);
            let going_on = match self.handle(event) {
                _ if closed => Ok(false),
                Ok(false) => self.start_next(),
                other => other,
            };
            self.go_on_if(going_on, events);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let due = self.epoch + Duration::from_secs_f64(self.pacer.due());
        events.set_control_flow(self.reload().map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        // Some systems give a minimised window no frames.
        #[cfg(feature = "online")]
        if self.console.is_online() && !events.exiting() {
            events.set_control_flow(ControlFlow::wait_duration(KEEP_SEAT_EVERY));
            let kept = self.console.keep_seat(self.epoch.elapsed().as_secs_f64());
            self.go_on_if(kept.map(|()| true), events);
        }
        match &self.display {
            _ if self.console.is_idle() => {}
            Some(display) if due <= Instant::now() => display.window.request_redraw(),
            _ => events.set_control_flow(ControlFlow::WaitUntil(due)),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // On macOS, quitting from the menu bar ends the process right after this.
        self.console.close();
        // It must go before the connection to the display does.
        self.display = None;
    }
}

impl Shell<'_> {
    fn go_on_if(&mut self, going_on: Result<bool, RunError>, events: &ActiveEventLoop) {
        if !matches!(going_on, Ok(true)) {
            self.result = going_on.map(drop);
            events.exit();
        }
    }

    /// Lets the game reload its files, if that is due. Says when it next is, if ever.
    fn reload(&mut self) -> Option<Instant> {
        self.console.session.app.reloaders.first()?;
        if self.next_reload <= Instant::now() {
            if let (true, Some(display)) = (self.console.reload(), &self.display) {
                display.window.request_redraw();
            }
            self.next_reload = Instant::now() + RELOAD_EVERY;
        }
        Some(self.next_reload)
    }

    /// Whether another run follows the one that has ended.
    fn start_next(&mut self) -> Result<bool, RunError> {
        self.console.close();
        self.console.take_warnings().into_iter().for_each(warn);
        let Some(next) = (self.next)(self.console)? else { return Ok(false) };
        self.console.hand_over(next);
        if let Some(display) = &self.display {
            display.rename(&self.console.session.app);
        }
        Ok(true)
    }

    /// Gives vsync another chance, since the window may be on another monitor, or uncovered.
    fn restart_pacer(&mut self) {
        let refresh = self.display.as_ref().and_then(Display::refresh);
        self.pacer = Pacer::new(refresh, self.epoch.elapsed().as_secs_f64());
    }

    /// Whether the run goes on.
    fn handle(&mut self, event: WindowEvent) -> Result<bool, RunError> {
        let Some(display) = &self.display else { return Ok(true) };
        let (window, console) = (display.window.clone(), &mut *self.console);
        let was_idle = console.is_idle();
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if let Some(typing) = &mut console.devices.typing {
                    typing::key(typing, &event, self.modifiers);
                }
                let request = key(event.physical_key)
                    .filter(|_| !event.repeat)
                    .and_then(|key| console.key(key, event.state.is_pressed()));
                match request {
                    Some(Request::Leave) => return Ok(false),
                    Some(Request::FullScreen) => console.set_full_screen(!console.is_full_screen()),
                    Some(Request::Screenshot) => {
                        let picture = crate::write_png(&console.screenshot());
                        self.keep("png", &picture);
                    }
                    Some(Request::SaveReplay) => {
                        let replay = console.session.record().map(|replay| replay.to_bytes());
                        self.keep("replay", &replay.unwrap_or_default());
                    }
                    None => {}
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Ime(event) => {
                if let Some(typing) = &mut console.devices.typing {
                    typing::input_method(typing, &event);
                }
            }
            WindowEvent::MouseWheel { delta, .. } if !was_idle => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(x, y) => [x, y],
                    MouseScrollDelta::PixelDelta(pixels) => {
                        let pixels = pixels.to_logical::<f32>(window.scale_factor());
                        [pixels.x / NOTCH, pixels.y / NOTCH]
                    }
                };
                // winit gives the way that the content moves, which is the opposite.
                console.devices.turn_wheel(notches.map(|turn| -turn));
            }
            WindowEvent::CursorMoved { position, .. } => {
                let viewport = Viewport::new(console.session.app.size, window.inner_size().into());
                let at = [position.x, position.y].map(|pixel| pixel.floor() as i32);
                console.devices.point([0, 1].map(|axis| viewport.to_frame(axis, at[axis]) as i16));
                return Ok(true);
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                console.devices.click(Button::A, state.is_pressed());
            }
            WindowEvent::MouseInput { button: MouseButton::Right, state, .. } => {
                console.devices.click(Button::B, state.is_pressed());
            }
            WindowEvent::MouseInput { button: MouseButton::Middle, state, .. } => {
                console.devices.click(Button::X, state.is_pressed());
            }
            WindowEvent::Focused(focused) => {
                self.had_focus |= focused;
                console.focus(focused || !self.had_focus);
                // What a gamepad did meanwhile was meant for another window.
                while self.gamepads.poll().is_some() {}
                self.restart_pacer();
            }
            WindowEvent::Moved(_) | WindowEvent::Occluded(false) => self.restart_pacer(),
            _ => return Ok(true),
        }
        if was_idle || self.console.is_idle() {
            window.request_redraw();
        }
        Ok(true)
    }

    fn frame(&mut self) -> Result<bool, RunError> {
        while let Some((player, pad)) = self.gamepads.poll() {
            self.console.devices.gamepad(player, pad);
        }
        let now = || self.epoch.elapsed().as_secs_f64();
        let going_on = self.console.frame(self.pacer.frame(now()), &now)?;
        self.console.take_warnings().into_iter().for_each(warn);
        if let Some(display) = &mut self.display {
            display.follow(self.console);
            display.present(self.console.screen()).map_err(window_error)?;
        }
        Ok(going_on)
    }

    /// Writes a file in the current folder, under the first free name such as `wander-1.png`.
    fn keep(&mut self, extension: &str, bytes: &[u8]) {
        let game = folder::file_name(&self.console.session.app.name);
        let mut names =
            (1_u32..).map(|number| PathBuf::from(format!("{game}-{number}.{extension}")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        let outcome = write_file(&path, bytes).map_err(warn).map_or("Cannot write", |()| "Saved");
        self.console.overlay.notify(format!("{outcome} {}", path.display()));
    }
}

macro_rules! define_conversion {
    ($($name:ident)*) => {
        fn key(physical: PhysicalKey) -> Option<Key> {
            match physical {
                $(PhysicalKey::Code(KeyCode::$name) => Some(Key::$name),)*
                _ => None,
            }
        }
    };
}
every_key!(define_conversion);
