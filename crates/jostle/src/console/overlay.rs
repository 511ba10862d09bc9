//! What the console draws over a game: the debug view, and word of a pause or a rewind.

use std::fmt::Display;

use jostle_collide::{Fx, Rect, Vec2};
use jostle_draw::{Canvas, Color, Pen};

use crate::debug::History;
use crate::session::Moment;
use crate::{DebugView, Timer};

/// How long a notice shows, in ticks.
const NOTICE_TICKS: u32 = 90;
pub(super) const SHADE: Color = Color::BLACK.alpha(160);
const ALARM: Color = Color::hex(0x901828);
pub(super) const BAR_HEIGHT: i32 = 11;

/// How time goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    Playing,
    /// Stopped by F2, but for single steps.
    Frozen,
    Rewinding,
    /// Stopped, because the focus is elsewhere.
    Away,
}

#[derive(Default)]
pub(crate) struct Overlay {
    debug_view: bool,
    history: History,
    /// Running averages, in seconds.
    update_time: f64,
    draw_time: f64,
    notice: String,
    notice_timer: Timer,
    /// An error that shows until it is cleared.
    pub(super) alert: Option<String>,
    /// Whether a pause leaves the picture undimmed, for someone who edits it in another window.
    pub(super) stays_lit: bool,
}

impl Overlay {
    /// Shows a few words for a moment.
    pub(crate) fn notify(&mut self, notice: impl Into<String>) {
        (self.notice, self.notice_timer) = (notice.into(), Timer::new(NOTICE_TICKS));
    }

    pub(super) fn has_notice(&self) -> bool {
        self.notice_timer.is_running()
    }

    pub(super) fn toggle_debug_view(&mut self) {
        self.debug_view = !self.debug_view;
    }

    pub(super) fn time_update(&mut self, seconds: f64) {
        self.update_time += (seconds - self.update_time) / 16.0;
    }

    pub(super) fn time_draw(&mut self, seconds: f64) {
        self.draw_time += (seconds - self.draw_time) / 16.0;
    }

    /// Draws the hitboxes, if they are asked for. It must see every tick, to draw whole paths.
    pub(super) fn draw_world(&mut self, screen: &mut Canvas, now: &Moment) {
        if self.debug_view {
            screen.reset_clip();
            screen.restore_camera();
            // Dimmed, no picture hides a line of the same colour.
            screen.fade(Color::BLACK.alpha(80));
            now.game.debug(&mut DebugView::new(screen, &mut self.history, now.tick.count));
        }
    }

    /// `passed` is the real time since the last call, in ticks.
    pub(super) fn draw(&mut self, screen: &mut Canvas, now: &Moment, pace: Pace, passed: u32) {
        self.draw_world(screen, now);
        screen.reset_clip();
        screen.reset_camera();
        let (size, tick) = (screen.size(), now.tick.count);
        if self.debug_view {
            let [update, draw] = [self.update_time, self.draw_time].map(|time| (time * 1e6) as u32);
            bar(screen, Fx::ZERO, format_args!("tick {tick}  update {update} us  draw {draw} us"));
        }

        if let Some(alert) = &self.alert {
            let pen = Pen::new(Color::WHITE).wrap(size.x.floor() - 6);
            screen.fill_rect(Rect::new(0, 0, size.x, pen.measure(alert).y + 5), ALARM);
            screen.text(alert, Vec2::px(3, 2), pen);
        }

        let bottom = size.y - BAR_HEIGHT;
        (0..passed).for_each(|_| _ = self.notice_timer.tick());
        match pace {
            Pace::Away if !self.stays_lit => {
                screen.fade(SHADE);
                let pen = Pen::new(Color::WHITE).centered().scale(2);
                screen.text("Paused", size / 2 - Vec2::px(0, 8), pen);
            }
            _ if self.has_notice() => bar(screen, bottom, &self.notice),
            Pace::Away => bar(screen, bottom, "Paused"),
            Pace::Frozen => bar(screen, bottom, format_args!("Tick {tick}. F3 steps, F2 plays")),
            Pace::Rewinding => bar(screen, bottom, format_args!("<< Tick {tick}")),
            Pace::Playing => {}
        }
    }
}

/// One line of text on a dark strip across the screen.
fn bar(screen: &mut Canvas, top: Fx, text: impl Display) {
    screen.fill_rect(Rect::new(0, top, screen.size().x, BAR_HEIGHT), SHADE);
    screen.text(text, Vec2::new(3, top + 2), Color::WHITE);
}
