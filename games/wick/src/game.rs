//! The game as the engine sees it.

use jostle::{
    App, Canvas, Color, DebugView, Game, Input, Movement, Phase, Rect, Result, Start, Status, Tick,
    Vec2,
};

use crate::bot;
use crate::rules::{Ground, Island, Night, Outcome, SCREEN, TILE};

/// Wick, ready to run.
pub fn app() -> App {
    let [width, height] = SCREEN.floor();
    App::new("wick", Wick::new).title("Wick").size(width as u32, height as u32).levels(10)
}

/// The whole state of a game of Wick.
#[derive(Clone, Debug, Hash)]
pub struct Wick {
    pub(crate) night: Night,
}

impl Wick {
    /// A night for the fox, from the minute that `start` names as its level.
    ///
    /// # Errors
    ///
    /// If the level is not from 1 to 10.
    pub fn new(start: &Start) -> Result<Self> {
        let mut night = Night::at_minute(start.seed, start.level.unwrap_or(1).wrapping_sub(1))?;
        night.join(0, Movement::Walk)?;
        Ok(Self { night })
    }
}

impl Game for Wick {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.night.update(tick)
    }

    fn draw(&self, screen: &mut Canvas) {
        let night = &self.night;
        let mut fill = |area: Rect, color| {
            screen.fill_rect(
                Rect::at(area.position() / 3, area.size() / 3).grow(jostle::Fx::ratio(1, 4)),
                Color::hex(color),
            );
        };
        for cell in Island::all_cells() {
            let color = match night.island.ground(cell) {
                Ground::Sea => 0x2b66a8,
                Ground::Stream(_) => 0x45b0d0,
                Ground::Bridge(_) => 0xa06a3a,
                Ground::Sand => 0xe8d095,
                Ground::Grass => 0x62b550,
                Ground::Paving | Ground::Rubble => 0xc9a878,
                Ground::Wall | Ground::Rock | Ground::Tree => 0x55556a,
            };
            fill(Rect::centered(Island::center(cell), Vec2::px(TILE, TILE)), color);
        }
        night.creatures.iter().for_each(|creature| fill(creature.hitbox(), 0x2a1240));
        night.shots.iter().for_each(|shot| fill(Rect::centered(shot.at, Vec2::px(9, 9)), 0xffffff));
        night.party().for_each(|(_, hero)| fill(hero.hitbox(), 0xff3020));
        fill(night.lantern.hitbox(), 0xffe040);
    }

    fn status(&self) -> Status {
        self.night.status(match self.night.outcome {
            None => Phase::Playing,
            Some(Outcome::Dawn) => Phase::Won,
            Some(_) => Phase::Lost,
        })
    }

    fn debug(&self, view: &mut DebugView) {
        view.world(&self.night.world);
    }

    fn bot(&self) -> Option<Input> {
        Some(bot::play(&self.night))
    }
}
