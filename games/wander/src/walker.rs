//! One hero on any map, with nothing to fear: what `jostle play MAP` runs.

use std::hash::{Hash, Hasher};

use jostle::{
    Animator, BodyId, Button, Camera, Canvas, DebugView, Fx, Game, Groups, Level, Map, MapWorld,
    Movement, Phase, Rect, Result, Status, Tick, Vec2,
};

use crate::costumes::Costumes;
use crate::hero::successor;
use crate::islands::is_water;
use crate::palette::NIGHT;

/// Pixels a tick, for each time that the hero is enlarged. A diagonal still makes 1 on each axis.
const SPEED: Fx = Fx::ratio(3, 2);
/// The tile size, in pixels, that the heroes were painted for.
const NATURAL_TILE: i32 = 16;
/// Below this tile size, the small heroes take over.
const SMALLEST_TILE: i32 = 12;

/// A hero who walks, swims or flies through a map. `select` switches between the three.
///
/// ```
/// use jostle::{Game, Movement, Run};
/// use jostle_wander::{Walker, island};
///
/// let mut run = Run::new(Walker::new(&island()?, None, Movement::Fly)?);
/// run.keys("down:300")?;
/// assert_eq!(run.game.status().player.unwrap().bottom(), island()?.bounds().bottom());
/// # Ok::<(), jostle::Error>(())
/// ```
#[derive(Clone, Debug, Hash)]
pub struct Walker {
    level: Level,
    costumes: Costumes,
    /// How many times the hero is enlarged.
    scale: u8,
    hero: Movement,
    body: BodyId,
    hitbox: Rect,
    /// Where the last move began and what it asked for, for the debug view.
    last_move: (Vec2, Vec2),
    animator: Animator,
    camera: Camera,
    ticks: u32,
    skips: Skips,
}

/// Whether a switch passes over a hero who does not fit.
#[derive(Clone, Copy, Debug)]
struct Skips(bool);

/// A walker that does not skip hashes as it did in 0.1.0, since replays rest on that.
impl Hash for Skips {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if self.0 {
            self.0.hash(hasher);
        }
    }
}

impl Walker {
    /// Puts a hero on `map`, with its box's top left `at` a place or else at the map's start.
    /// The box is at most 5/8 of a tile, so it fits any gap.
    ///
    /// # Errors
    ///
    /// If the box would not lie on the map, or the map has no room for this hero.
    pub fn new(map: &Map, at: Option<Vec2>, hero: Movement) -> Result<Self> {
        Self::started(Level::new(map), at, hero)
    }

    /// Like [`new`](Self::new), on the map that `world` starts in. Its edges lead to its neighbours.
    ///
    /// # Errors
    ///
    /// As `new` does.
    pub fn in_world(world: &MapWorld, at: Option<Vec2>, hero: Movement) -> Result<Self> {
        Self::started(Level::in_world(world, world.start()), at, hero)
    }

    /// Whether `select` passes over a hero who would be stuck here, to the one after. By default it
    /// does nothing then. This is for the command's replays, and no part of the API.
    #[doc(hidden)]
    #[must_use]
    pub fn skip_stuck_heroes(self, skips: bool) -> Self {
        Self { skips: Skips(skips), ..self }
    }

    /// Goes on with a newer version of the map, in the same place or the nearest free one.
    ///
    /// # Errors
    ///
    /// If the new map has no room for this hero. The old one then stays.
    pub fn reload(&mut self, map: &Map) -> Result {
        self.go_on_in(Level::new(map))
    }

    /// Like [`reload`](Self::reload), for a world. The hero stays on the map of the same name.
    ///
    /// # Errors
    ///
    /// As `reload` does.
    pub fn reload_world(&mut self, world: &MapWorld) -> Result {
        let old = self.level.map();
        let same = world.maps().get(old.index()).filter(|map| map.name() == old.name());
        let map = same.or_else(|| world.map(old.name())).unwrap_or(world.start());
        self.go_on_in(Level::in_world(world, map))
    }

    fn go_on_in(&mut self, level: Level) -> Result {
        let Self { hero, hitbox, .. } = *self;
        let near =
            |level: &Level, size| level.free_place_near(Rect::at(hitbox.position(), size), hero);
        let new = Self::placed(level, hero, near)?;
        *self = Self { animator: self.animator, ticks: self.ticks, skips: self.skips, ..new };
        Ok(())
    }

    fn started(level: Level, at: Option<Vec2>, hero: Movement) -> Result<Self> {
        Self::placed(level, hero, |level, size| {
            at.map(|at| Rect::at(at, size)).or_else(|| level.start_place(size, hero))
        })
    }

    fn placed(
        mut level: Level,
        hero: Movement,
        place: impl FnOnce(&Level, Vec2) -> Option<Rect>,
    ) -> Result<Self> {
        let (tile, scale, bounds) =
            (tile_side(level.map()), scale(level.map()), level.map().bounds());
        let side = (tile.min(NATURAL_TILE * i32::from(scale)) * 5 / 8).max(1);
        let size = Vec2::px(side, side);
        let Some(hitbox) = place(&level, size) else {
            let hero = hero.name();
            return Err(format!("there is no room to {hero}: the whole map blocks").into());
        };
        let at = hitbox.position();
        let (first, last) = (bounds.position(), bounds.position() + bounds.size() - size);
        let is_on_map = (first.x..=last.x).contains(&at.x) && (first.y..=last.y).contains(&at.y);
        if !is_on_map && !level.is_free(hitbox, hero) {
            let [at, first, last] = [at, first, last].map(|at| format!("{},{}", at.x, at.y));
            return Err(format!("{at} is off the map: the hero fits from {first} to {last}").into());
        }
        Ok(Self {
            body: add_hero(&mut level, hero, hitbox)?,
            camera: Camera::new(hitbox).inside(level.bounds()),
            level,
            costumes: if tile < SMALLEST_TILE { Costumes::small() } else { Costumes::full_size() }?,
            scale,
            hero,
            hitbox,
            last_move: (at, Vec2::ZERO),
            animator: Animator::new(),
            ticks: 0,
            skips: Skips(false),
        })
    }

    /// The width and height of a screen that shows a good part of `map`, for [`jostle::App::size`].
    pub fn screen_size(map: &Map) -> [u32; 2] {
        match tile_side(map) {
            ..SMALLEST_TILE => [256, 144],
            _ => [320, 180].map(|side| side * u32::from(scale(map).min(4))),
        }
    }

    fn walk(&mut self, tick: &Tick) -> Result {
        if tick.pressed(Button::Select)
            && let Some(next) = successor(self.hero, self.hitbox, &self.level, self.skips.0)
        {
            self.level.world.remove_body(self.body)?;
            (self.hero, self.body) = (next, add_hero(&mut self.level, next, self.hitbox)?);
        }
        let step = tick.direction() * SPEED * i32::from(self.scale);
        self.last_move = (self.hitbox.position(), step);
        let moved = self.level.world.move_body(self.body, step)?;
        self.hitbox = Rect::at(moved.position, self.hitbox.size());
        Ok(())
    }

    /// Goes on to the next map of a world, once the hero's centre is on it.
    fn cross(&mut self) -> Result {
        let Some((map, center)) = self.level.beyond(self.hitbox.center()) else { return Ok(()) };
        let shift = center - self.hitbox.center();
        self.level.enter(&map);
        (self.hitbox, self.last_move.0) = (self.hitbox.translate(shift), self.last_move.0 + shift);
        self.body = add_hero(&mut self.level, self.hero, self.hitbox)?;
        self.camera = Camera::new(self.hitbox).inside(self.level.bounds());
        Ok(())
    }

    fn is_over_water(&self) -> bool {
        is_water(&self.level, self.hitbox.center())
    }
}

impl Game for Walker {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.walk(tick)?;
        self.cross()?;
        let (sheet, gait) = self.costumes.of(self.hero, self.is_over_water());
        self.animator.steer(tick.direction(), gait);
        self.animator.tick(sheet);
        self.camera.follow(self.hitbox);
        self.ticks = self.ticks.wrapping_add(1);
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(self.level.map().background().over(NIGHT));
        screen.set_camera(&self.camera);
        self.level.draw(screen, self.ticks);
        let (sheet, _) = self.costumes.of(self.hero, self.is_over_water());
        screen.actor(self.animator.look(sheet).scale(self.scale), self.hitbox);
        screen.draw_actors();
        self.level.draw_overlay(screen, self.ticks);
    }

    fn debug(&self, view: &mut DebugView) {
        view.world(&self.level.world);
        let (mut world, (from, step)) = (self.level.world.clone(), self.last_move);
        if let Ok(moved) =
            world.teleport(self.body, from).and_then(|()| world.move_body(self.body, step))
        {
            view.events(moved.events());
        }
    }

    fn status(&self) -> Status {
        Status::new(Phase::Playing).level(self.level.map().index() as u32 + 1).player(self.hitbox)
    }
}

/// Adds the hero's body. Conveyors carry it, unless it flies.
fn add_hero(level: &mut Level, hero: Movement, hitbox: Rect) -> Result<BodyId> {
    level.set_carries(if hero == Movement::Fly { Groups::NONE } else { Groups::ALL })?;
    Ok(level.world.add_body(hero.body(hitbox))?)
}

fn tile_side(map: &Map) -> i32 {
    map.tile_size().x.min(map.tile_size().y).floor()
}

fn scale(map: &Map) -> u8 {
    ((tile_side(map) + NATURAL_TILE / 4) / NATURAL_TILE).clamp(1, 8) as u8
}
