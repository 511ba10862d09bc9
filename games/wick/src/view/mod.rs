//! All that is seen. It reads the [`Night`], and no rule reads it.

mod art;
mod cards;
mod creatures;
mod effects;
mod heroes;
mod hud;
mod land;
mod lights;
mod markers;
mod notice;
mod palette;
mod screens;
mod shots;
mod things;
mod widgets;

use std::sync::Arc;

use jostle::{Camera, Canvas, Rect, Result, Vec2};

use self::art::Art;
pub(crate) use self::cards::place_cards;
use self::effects::Effects;
use self::land::Land;
use self::notice::Notice;
pub(crate) use self::screens::{dialog_menu, hero_menu, title_menu};
pub(crate) use self::things::LOW_FLAME;
use crate::rules::{CueKind, Island, Night, SCREEN, SEATS, Species};

/// How far a hero strays from the middle of the screen before the view moves, in pixels.
const SLACK: Vec2 = Vec2::px(24, 14);

/// What the picture needs to remember from one tick to the next.
#[derive(Clone, Debug, Hash)]
pub(crate) struct View {
    art: Arc<Art>,
    land: Land,
    /// One for each seat. On one screen, they all show the whole party.
    cameras: [Camera; SEATS],
    effects: Effects,
    notice: Notice,
    /// It goes on while the night stands still.
    ticks: u32,
    /// How many ticks ago the night ended.
    afterglow: u32,
}

/// A night and its view, as one seat sees them. The other modules each draw a part of it.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    night: &'a Night,
    view: &'a View,
    art: &'a Art,
    camera: &'a Camera,
    /// The seat that is looking. It is `None` where all share one screen, and for a watcher.
    seat: Option<usize>,
}

impl View {
    pub(crate) fn new(night: &Night) -> Result<Self> {
        Ok(Self::with_art(Art::load()?.into(), night))
    }

    /// The view of another night.
    pub(crate) fn of(&self, night: &Night) -> Self {
        Self::with_art(self.art.clone(), night)
    }

    fn with_art(art: Arc<Art>, night: &Night) -> Self {
        Self {
            land: Land::new(&night.island, &art),
            art,
            cameras: [Camera::new(party(night)).inside(Island::BOUNDS).slack(SLACK); SEATS],
            effects: Effects::default(),
            notice: Notice::default(),
            ticks: 0,
            afterglow: 0,
        }
    }

    /// Moves on by one tick, whether or not the night did.
    pub(crate) fn tick(&mut self, night: &Night, is_online: bool) {
        self.ticks = self.ticks.wrapping_add(1);
        self.afterglow = self.afterglow.saturating_add(night.outcome.is_some().into());
        self.effects.tick();
        self.notice.tick();
        let first = night.party().next().map(|(_, hero)| hero);
        for (camera, hero) in self.cameras.iter_mut().zip(&night.heroes) {
            let own = hero.as_ref().or(first).filter(|_| is_online);
            camera.follow(own.map_or_else(|| party(night), |hero| hero.hitbox()));
        }
    }

    /// Shows what happened in the night's last tick.
    pub(crate) fn react(&mut self, night: &Night, is_online: bool) {
        let views = self.views();
        self.notice.react(night);
        for cue in &night.cues {
            let sees = views.map(|view| view.grow(32).contains(cue.at));
            if !sees.contains(&true) {
                continue;
            }
            self.effects.add(cue);
            for seat in (0..SEATS).filter(|&seat| sees[seat]) {
                let is_own = |hero: u8| !is_online || usize::from(hero) == seat;
                match cue.kind {
                    CueKind::Hurt(hero) if is_own(hero) => self.cameras[seat].shake(3, 12),
                    CueKind::Stomp(_) => self.cameras[seat].shake(4, 20),
                    CueKind::Killed(Species::Giant) => self.cameras[seat].shake(6, 60),
                    CueKind::Smashed(_) => self.cameras[seat].shake(2, 8),
                    _ => {}
                }
            }
        }
    }

    /// The part of the island that each seat sees.
    pub(crate) fn views(&self) -> [Rect; SEATS] {
        self.cameras.map(|camera| camera.visible(SCREEN))
    }

    pub(crate) fn scene<'a>(&'a self, night: &'a Night, seat: Option<usize>) -> Scene<'a> {
        Scene { night, view: self, art: &self.art, camera: &self.cameras[seat.unwrap_or(0)], seat }
    }
}

impl Scene<'_> {
    /// Draws the island and all that is on it: first as by day, then the dark, and then what shines.
    pub(crate) fn draw_world(self, screen: &mut Canvas) {
        let Self { night, view, art, .. } = self;
        screen.set_camera(self.camera);
        view.land.draw(screen, &night.island, art, view.ticks);
        self.draw_glare(screen);
        land::draw_obstacles(screen, &night.island, art);
        self.draw_shrines(screen);
        self.draw_creatures(screen);
        self.draw_heavy_shots(screen);
        screen.draw_actors();

        self.draw_dark(screen);

        self.draw_embers(screen);
        if night.outcome.is_none() {
            self.draw_bright_shots(screen);
        }
        view.effects.draw(screen, art);
        // No blast hides a creature.
        self.draw_eyes(screen);
        if night.outcome.is_none() {
            self.draw_dangers(screen);
        }
        self.draw_lantern_and_heroes(screen);
        screen.reset_camera();
    }
}

/// What a shared camera follows: the one hero, the middle of several, or with none the lantern.
fn party(night: &Night) -> Rect {
    let mut hitboxes = night.party().map(|(_, hero)| hero.hitbox());
    let Some(first) = hitboxes.next() else { return Rect::at(night.lantern.at, Vec2::ZERO) };
    let (mut least, mut most) = (first.position(), first.position());
    for Rect { x, y, .. } in hitboxes {
        least = Vec2::new(least.x.min(x), least.y.min(y));
        most = Vec2::new(most.x.max(x), most.y.max(y));
    }
    Rect::at(least + (most - least) / 2, first.size())
}
