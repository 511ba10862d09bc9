//! Draws the heroes. They come last and are outlined, so that no horde hides them.

use jostle::{Angle, Canvas, Color, Facing, Fx, Look, Movement, Rect, Vec2};

use super::Scene;
use super::art::{Action, Costume};
use super::palette::{INK, LIME, PLAYERS, RED, STONE};
use super::widgets::{PEN, bar};
use crate::rules::{Hero, Outcome, SEATS};

/// How far the owl flies above its shadow, in pixels.
const OWL_HEIGHT: i32 = 4;
/// For how many ticks a hero that was hit shows it.
const WINCE: u32 = 10;
/// How many embers circle a hero who can carry no more.
const MOST_CIRCLING: u32 = 6;

impl Scene<'_> {
    /// Draws them from the farthest to the nearest.
    pub(super) fn draw_lantern_and_heroes(self, screen: &mut Canvas) {
        let heroes = &self.night.heroes;
        // The place after the last seat is the lantern's.
        let mut waiting: [_; SEATS + 1] = std::array::from_fn(|place| match heroes.get(place) {
            Some(hero) => hero.as_ref().map(|hero| (hero.at.y, place)),
            None => Some((self.night.lantern.at.y, place)),
        });
        while let Some(&(_, place)) = waiting.iter().flatten().min() {
            waiting[place] = None;
            match heroes.get(place) {
                Some(Some(hero)) if hero.is_down() => self.draw_fallen(screen, place, hero),
                Some(Some(hero)) => self.draw_hero(screen, place, hero),
                _ => self.draw_lantern(screen),
            }
        }
    }

    fn draw_hero(self, screen: &mut Canvas, seat: usize, hero: &Hero) {
        let ticks = self.view.ticks;
        let swims = hero.kind == Movement::Swim && self.night.island.ground_at(hero.at).is_water();
        let winces = self.winces(seat);
        let action = match self.night.outcome {
            Some(Outcome::Dawn) => Action::Cheer,
            Some(_) => Action::Hurt,
            None if winces => Action::Hurt,
            None if hero.moving && !self.night.is_waiting() => Action::Move,
            None => Action::Idle,
        };
        let costume = if swims { Costume::Swimming } else { hero.kind.into() };
        let look = self.art.hero(costume, Facing::Right.toward(hero.heading), action, ticks);
        let at = hero.at - Vec2::px(0, if hero.kind == Movement::Fly { OWL_HEIGHT } else { 0 });
        if !swims {
            screen.sprite(self.art.shadow.look().centered(), hero.at + Vec2::px(0, 4));
        }
        outline(screen, look, at, if winces { RED } else { PLAYERS[seat] });
        let blinks = hero.shield.blinks(4) && self.night.outcome.is_none();
        screen.sprite(look.flash(Color::WHITE.alpha(if blinks { 150 } else { 0 })), at);

        let circling = (hero.embers * MOST_CIRCLING).div_ceil(Hero::MOST_EMBERS) as i32;
        for index in 0..circling {
            let angle = Angle::turns((ticks % 90) as i32 + index * 90 / circling, 90);
            let place = at + Vec2::new(angle.cos() * 8, angle.sin() * 3 - 20);
            screen.sprite(self.art.embers[1].look().centered(), place);
        }
        if hero.hearts < hero.most_hearts() && self.night.outcome.is_none() {
            let share = Fx::ratio(hero.hearts as i32, hero.most_hearts() as i32);
            bar(screen, Rect::at(hero.at + Vec2::px(-7, 8), Vec2::px(14, 2)), share, RED);
        }
        if hero.offer.is_some() && !self.night.is_waiting() {
            screen.stroke_circle(at - Vec2::px(0, 5), 15, PLAYERS[seat]);
        }
    }

    fn draw_fallen(self, screen: &mut Canvas, seat: usize, hero: &Hero) {
        let look =
            self.art.hero(hero.kind.into(), Facing::Down, Action::Hurt, 0).centered().turn(1);
        outline(screen, look, hero.at, PLAYERS[seat]);
        screen.sprite(look.tint(STONE), hero.at);
        if self.night.outcome.is_some() {
            return;
        }
        let share = Fx::ratio(hero.revival as i32, Hero::REVIVAL as i32);
        bar(screen, Rect::at(hero.at + Vec2::px(-12, 12), Vec2::px(24, 3)), share, LIME);
        if self.view.ticks % 40 < 28 {
            screen.text(
                "Help!",
                hero.at - Vec2::px(0, 22),
                PEN.color(PLAYERS[seat]).outline(INK).centered(),
            );
        }
    }

    /// Whether a seat's hero has just been hit.
    pub(super) fn winces(self, seat: usize) -> bool {
        self.view.effects.since_hurt(seat) < WINCE
    }
}

pub(super) fn outline(screen: &mut Canvas, look: Look, at: Vec2, color: Color) {
    for side in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
        screen.sprite(look.flash(color), at + side);
    }
}
