//! The adventure itself. All of this state goes into a save slot.

use jostle::*;

use crate::assets::*;

const HEARTS: u32 = 3;
const SPEED: Fx = Fx::ratio(3, 2); // in pixels a tick
const SWORD_REACH: i32 = 13; // in pixels
const SWING_TICKS: u32 = 14;
const SAFE_TICKS: u32 = 90;
const GREY: Color = Color::WHITE.alpha(110);

#[saveable]
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub enum Thing {
    #[default]
    Scenery,
    Hero,
    Slime,
    Elder,
    Gem(usize),
}

#[saveable]
#[derive(Clone, Hash)]
pub struct Adventure {
    pub name: String,
    pub level: Level<Thing>,
    pub has_gem: bool,
    hero: BodyId,
    wounds: u32,
    pose: Animator,
    swing: Timer,
    safe: Timer,
    /// It leads to a room, and to a point there.
    passage: Transition<(Map, Vec2)>,
    ticks: u32,
}

impl Adventure {
    pub fn new(assets: &Assets, name: &str) -> Result<Self> {
        let mut level = Level::in_world(&assets.land, assets.land.start());
        let (name, hero) = (name.to_owned(), enter(&mut level, home(assets)?, assets)?);
        let (has_gem, wounds, pose, swing, safe, passage, ticks) = Default::default();
        Ok(Self { name, level, has_gem, hero, wounds, pose, swing, safe, passage, ticks })
    }

    pub fn hitbox(&self) -> Rect {
        self.level.world.bounds(self.hero).unwrap_or_default()
    }

    pub fn is_dark(&self) -> bool {
        self.level.map().properties().flag("dark") == Some(true)
    }

    /// Plays one tick, and says whether the hero has spoken to the elder.
    pub fn update(&mut self, tick: &mut Tick, assets: &Assets) -> Result<bool> {
        if let Some(place) = self.passage.tick() {
            self.hero = enter(&mut self.level, place, assets)?;
            self.wounds %= HEARTS;
        }
        if self.passage.is_running() {
            return Ok(false);
        }
        self.ticks += 1;
        self.swing.tick();
        self.safe.tick();
        self.pose.steer(tick.direction(), "walk");
        self.pose.tick(&assets.fox);
        let mut events = Events::new();
        self.level.world.set_velocity(self.hero, tick.direction() * SPEED)?;
        self.level.world.step(&mut events)?;
        for event in events.iter().filter(|event| event.tag == Thing::Hero) {
            if event.other_tag == Thing::Slime && !self.safe.is_running() {
                (self.wounds, self.safe) = (self.wounds + 1, Timer::new(SAFE_TICKS));
                tick.play(&OUCH);
            } else if let (Thing::Gem(gem), false) = (event.other_tag, self.has_gem) {
                self.level.remove_object(gem)?;
                self.has_gem = true;
                tick.play(&FANFARE);
            }
        }
        if self.wounds == HEARTS {
            self.passage = Transition::iris(90, home(assets)?);
        } else if let Some(place) = self.level.beyond(self.hitbox().center()) {
            self.passage = Transition::wipe(self.pose.facing(), 24, place);
        }
        Ok(tick.pressed(Button::A) && !self.swing.is_running() && self.strike(tick)?)
    }

    /// Cuts the slimes and bushes before the hero, or says that the elder stands there.
    fn strike(&mut self, tick: &mut Tick) -> Result<bool> {
        let blade = self.hitbox().center() + self.pose.facing().vector() * SWORD_REACH;
        for found in self.level.world.overlapping(Circle::at(blade, SWORD_REACH), Filter::ALL)? {
            if let (Thing::Slime, Id::Body(slime)) = (found.tag, found.id) {
                self.level.world.remove_body(slime)?;
            } else if let Id::Wall(wall) = found.id
                && let Some(bush) = self.level.object_of(wall)
            {
                self.level.remove_object(bush.index())?;
            } else if found.tag == Thing::Elder {
                return Ok(true);
            }
        }
        tick.play(&SWISH.pan((blade - self.level.map().bounds().center()).x.floor() / 2));
        self.swing = Timer::new(SWING_TICKS);
        Ok(false)
    }

    pub fn draw(&self, screen: &mut Canvas, assets: &Assets) {
        let (Self { level, ticks, .. }, hand) = (self, self.hitbox().center());
        screen.set_camera(&Camera::new(self.hitbox()).inside(level.map().bounds()));
        level.draw(screen, *ticks);
        for body in level.world.bodies() {
            let look = match level.world.tag(body) {
                Some(Thing::Hero) if !self.safe.blinks(4) => self.pose.look(&assets.fox),
                Some(Thing::Elder) => assets.fox.look("idle_down", *ticks).flash(GREY),
                Some(Thing::Slime) => assets.slime.look("walk", *ticks),
                _ => continue,
            };
            screen.actor(look, level.world.bounds(body).unwrap_or_default());
        }
        screen.draw_actors();
        if self.swing.is_running() {
            let swing = Angle::from(Ease::CubicOut.at(self.swing.progress()) * 150 - 75);
            let angle = self.pose.facing().vector().angle() + swing;
            screen.sprite(assets.sword.look().pivot(Vec2::px(-4, 4)).rotate(angle), hand);
        }
        level.draw_overlay(screen, *ticks);
        if self.is_dark() {
            let lantern = Light::new(hand, 96, Color::hex(0xffd9a0)).wall_depth(14);
            screen.light_with_shadows(lantern, &level.world, Movement::Fly.group());
            for crystal in level.map().objects_called("crystal") {
                screen.light(Light::new(crystal.bounds().center(), 36, Color::hex(0x50b0e0)));
            }
            screen.draw_lights(Color::hex(0x141228));
            screen.sprite(&assets.lantern, hand + Vec2::px(5, -4));
        }
        self.passage.draw_around(screen, hand);
        screen.reset_camera();
        let hearts = "♥".repeat(HEARTS.saturating_sub(self.wounds) as usize);
        screen.text(hearts, Vec2::px(6, 5), Pen::new(Color::hex(0xf6505c)).outline(Color::BLACK));
    }
}

fn home(assets: &Assets) -> Result<(Map, Vec2)> {
    let start = assets.land.start().objects_called("start").next().ok_or("there is no start")?;
    Ok((assets.land.start().clone(), start.position()))
}

/// Enters a room, fills it from its map's objects, and gives the hero's new body.
fn enter(level: &mut Level<Thing>, (room, at): (Map, Vec2), assets: &Assets) -> Result<BodyId> {
    let body = |center| Movement::Walk.body(Rect::centered(center, assets.fox.hitbox().size()));
    level.enter(&room);
    for (slime, turn) in room.objects_called("slime").zip(1..) {
        let slime = body(slime.position()).response(Response::Bounce).tag(Thing::Slime);
        let velocity = Vec2::from_angle(Angle::degrees(turn * 137), SPEED / 2);
        level.world.add_body(slime.velocity(velocity))?;
    }
    if let Some(elder) = room.objects_called("elder").next() {
        level.world.add_body(body(elder.position()).tag(Thing::Elder))?;
    }
    if let Some(gem) = room.objects_called("gem").next() {
        level.world.add_wall(Wall::new(gem.bounds()).sensor().tag(Thing::Gem(gem.index())))?;
    }
    Ok(level.world.add_body(body(at).nudge(4).tag(Thing::Hero))?)
}
