//! What lies over the island during play: hearts, gems, score, a compass and hints.

use jostle::{Canvas, Color, Movement, Pen, Rect, Timer, Vec2};

use crate::hero::HEARTS;
use crate::palette::{CREAM, GOLD, INK, NIGHT};
use crate::stage::Stage;

/// How long a hint stays, in ticks.
const HINT_TICKS: u32 = 130;
const WELCOME_TICKS: u32 = 260;

pub(crate) const PEN: Pen = Pen::new(CREAM).outline(INK);

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) enum Hint {
    #[default]
    Welcome,
    Hero(Movement),
    NoRoom,
    Sunken,
    Heavy,
}

/// The one line of advice at the foot of the screen.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Hints {
    hint: Hint,
    life: Timer,
}

impl Hint {
    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Welcome => "Find every gem! Each hero is needed.",
            Self::Hero(Movement::Walk) => "The fox pushes crates",
            Self::Hero(Movement::Swim) => "The axolotl swims, and dives for gems",
            Self::Hero(Movement::Fly) => "The owl flies over water and cliffs",
            Self::NoRoom => "No other hero fits here",
            Self::Sunken => "Only the axolotl can dive for this",
            Self::Heavy => "Only the fox can push this",
        }
    }
}

impl Hints {
    pub(crate) fn show(&mut self, hint: Hint) {
        let ticks = if matches!(hint, Hint::Welcome) { WELCOME_TICKS } else { HINT_TICKS };
        *self = Self { hint, life: Timer::new(ticks) };
    }

    pub(crate) fn tick(&mut self) {
        self.life.tick();
    }

    pub(crate) fn draw(&self, screen: &mut Canvas) {
        if !self.life.is_running() {
            return;
        }
        // It slides out of the screen as its last ticks run out.
        let lift = (3 * self.life.left()).min(18) as i32;
        let top = Vec2::new(screen.size().x / 2, screen.size().y - lift);
        let width = PEN.measure(self.hint.text()).x.round() / 2 * 2 + 14;
        rounded_rect(screen, Rect::new(top.x - width / 2, top.y, width, 14), INK.alpha(215));
        screen.text(self.hint.text(), top + Vec2::px(0, 3), Pen::new(CREAM).centered());
    }
}

/// Draws the hearts, the gems found and the score.
pub(crate) fn draw_counters(screen: &mut Canvas, stage: &Stage, score: u32) {
    let (art, hero) = (&stage.art, &stage.hero);
    rounded_rect(screen, Rect::px(2, 2, 65, 29), INK.alpha(120));
    for index in 0..HEARTS {
        let at = Vec2::px(5 + 12 * index as i32, 5);
        let just_lost = index == hero.hearts && hero.shield.blinks(4);
        match index < hero.hearts {
            true => screen.sprite(&art.heart, at),
            false if just_lost => screen.sprite(art.heart.look().flash(Color::WHITE), at),
            false => screen.sprite(&art.lost_heart, at),
        }
    }
    let (found, all) = (stage.gems_found, stage.gems_found + stage.gems.len() as u32);
    screen.sprite(&art.gem_icon, Vec2::px(5, 18));
    screen.text(format_args!("{found}/{all}"), Vec2::px(19, 19), PEN.color(GOLD));
    screen.text(format_args!("{score:05}"), Vec2::new(screen.size().x - 6, 6), PEN.right());
}

/// While no gem is in view, points to the nearest from the edge of the screen.
pub(crate) fn draw_compass(screen: &mut Canvas, stage: &Stage) {
    let (view, hero) = (stage.camera.visible(screen.size()), stage.hero_hitbox().center());
    let gems = || stage.gems.iter().map(|gem| gem.actor.center(&stage.level.world));
    let Some(nearest) = gems().min_by_key(|gem| gem.distance(hero)) else { return };
    if gems().any(|gem| view.contains(gem)) {
        return;
    }
    let (edge, way) = (screen.size() / 2 - Vec2::px(18, 18), nearest - view.center());
    let reach = (way.x.abs() / edge.x).max(way.y.abs() / edge.y);
    let at = screen.size() / 2 + way / reach;
    // A badge, drawn out to a point by ever smaller discs.
    let point = 11 + (stage.ticks / 20 % 2) as i32;
    for (border, color) in [(1, INK), (0, CREAM)] {
        for (out, radius) in [(0, 8), (point - 5, 4), (point - 2, 2), (point, 1)] {
            screen.fill_circle(at + way.with_length(out), radius + border, color);
        }
    }
    screen.fill_circle(at, 7, NIGHT);
    screen.sprite(&stage.art.gem_icon, at - Vec2::px(5, 4));
}

/// A dark box with a light frame, for a menu.
pub(crate) fn panel(screen: &mut Canvas, rect: Rect) {
    rounded_rect(screen, rect.translate(Vec2::px(0, 3)), INK.alpha(90));
    for (inset, color) in [(0, INK), (1, CREAM), (2, INK), (3, NIGHT)] {
        rounded_rect(screen, rect.grow(-inset), color);
    }
}

pub(crate) fn rounded_rect(screen: &mut Canvas, Rect { x, y, w, h }: Rect, color: Color) {
    screen.fill_rect(Rect::new(x + 1, y, w - 2, 1), color);
    screen.fill_rect(Rect::new(x, y + 1, w, h - 2), color);
    screen.fill_rect(Rect::new(x + 1, y + h - 1, w - 2, 1), color);
}
