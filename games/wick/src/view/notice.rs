//! The one line that says what has just happened, or what to do.

use jostle::{Canvas, Color, Ease, Fx, Pen, Rect, Timer, Vec2};

use super::palette::{CORAL, CREAM, GOLD, INK, LIME, SURF};
use super::things::LOW_FLAME;
use super::widgets::rounded_rect;
use crate::rules::{CueKind, DAWN, Night, Species};

// In ticks.
const STAY: u32 = 170;
const SLIDE: u32 = 12;
/// How often a low flame is spoken of.
const NAG: u32 = 420;

/// What is said at certain ticks of the night.
const TIMED: [(u32, &str); 5] = [
    (20, "Keep the lantern lit until dawn"),
    (300, "Gather embers out in the dark"),
    (520, "Bring them back to feed the flame"),
    (DAWN / 2, "Midnight"),
    (DAWN - 1800, "The sky grows pale"),
];

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Notice {
    text: &'static str,
    color: Color,
    life: Timer,
}

impl Notice {
    pub(super) fn tick(&mut self) {
        self.life.tick();
    }

    pub(super) fn react(&mut self, night: &Night) {
        if night.lantern.brightness() < LOW_FLAME && night.ticks.is_multiple_of(NAG) {
            self.show("Feed the lantern!", CORAL);
        }
        if let Some((_, text)) = TIMED.iter().find(|&&(tick, _)| tick == night.ticks) {
            self.show(text, CREAM);
        }
        for cue in &night.cues {
            match cue.kind {
                CueKind::ShrineWoke => self.show("A shrine wakes", SURF),
                CueKind::Tide(species) => self.show(tide(species), CORAL),
                CueKind::GiantCame => self.show("The giant wades ashore", CORAL),
                CueKind::Killed(Species::Giant) => self.show("The giant falls!", GOLD),
                CueKind::Down(_) if night.outcome.is_none() => {
                    self.show("Stand by a friend to revive them", LIME)
                }
                _ => {}
            }
        }
    }

    fn show(&mut self, text: &'static str, color: Color) {
        *self = Self { text, color, life: Timer::new(STAY) };
    }

    pub(super) fn draw(&self, screen: &mut Canvas) {
        if self.life.is_running() {
            let shown = self.life.elapsed().min(self.life.left()).min(SLIDE);
            let rise = Ease::BackOut.at(Fx::ratio(shown as i32, SLIDE as i32)) * 60;
            let at = Vec2::new(screen.size().x / 2, screen.size().y - rise);
            let pen = Pen::new(self.color).scale(2).centered();
            let size = Vec2::new(pen.measure(self.text).x + 16, 24);
            rounded_rect(screen, Rect::centered(at + Vec2::px(0, 8), size), INK.alpha(190));
            screen.text(self.text, at, pen);
        }
    }
}

fn tide(species: Species) -> &'static str {
    match species {
        Species::Slime => "A tide of slimes!",
        Species::Bat => "A flight of bats!",
        Species::Crab => "A tide of crabs!",
        Species::Puffer => "A tide of puffers!",
        Species::Beetle => "A march of beetles!",
        Species::Mite | Species::Giant => "A tide of mites!",
    }
}
