//! The whole state of the game, the rules that change it, and its picture.

use jostle::*;

use crate::assets::{Assets, CHIME};
use crate::hero::Hero;
use crate::slime;

const INK: Color = Color::hex(0x211a35);
const RED: Color = Color::hex(0xff6b6b);
const TEXT: Pen = Pen::new(Color::WHITE).outline(INK);

/// What a body or a wall is. Each event of the world names the two things that met.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub enum Thing {
    /// All that blocks on the map.
    #[default]
    Wall,
    Hero,
    Slime,
    Gem,
}

/// It holds no floats, clocks or globals, so the same keys always give the same game.
/// That is all that replays, rewind and tests need.
#[derive(Clone, Hash)]
pub struct Adventure {
    assets: Assets,
    level: Level<Thing>,
    events: Events<Thing>,
    hero: Hero,
    slimes: Vec<BodyId>,
    gems_left: u32,
    camera: Camera,
    rng: Rng,
    ticks: u32,
}

impl Adventure {
    pub fn new(assets: &Assets, map: &Map, seed: u64) -> Result<Self> {
        let (mut level, mut rng) = (Level::new(map), Rng::new(seed));
        let start = level.start_place(assets.fox.hitbox().size(), Movement::Walk);
        let start = start.ok_or("the map has no room for the hero")?;
        let hero = Hero::spawn(&mut level.world, start)?;

        let (mut slimes, mut gems_left) = (Vec::new(), 0);
        for object in map.objects_called("slime") {
            let body = slime::body(hitbox_at(object, &assets.slime), &mut rng);
            slimes.push(level.world.add_body(body)?);
        }
        for object in map.objects_called("gem") {
            let body = Body::new(hitbox_at(object, &assets.things)).response(Response::Cross);
            level.world.add_body(body.tag(Thing::Gem))?;
            gems_left += 1;
        }

        Ok(Self {
            assets: assets.clone(),
            level,
            events: Events::new(),
            hero,
            slimes,
            gems_left,
            camera: Camera::new(start).inside(map.bounds()),
            rng,
            ticks: 0,
        })
    }

    /// Starts afresh on a map.
    fn enter(&mut self, map: &Map) -> Result {
        *self = Self::new(&self.assets, map, self.rng.bits())?;
        Ok(())
    }

    /// Enters a map that was just saved, with the hero where it stood.
    pub fn reload(&mut self, map: &Map) -> Result {
        let stood = self.hero.hitbox(&self.level.world);
        self.enter(map)?;
        if let Some(place) = self.level.free_place_near(stood, Movement::Walk) {
            self.level.world.teleport(self.hero.body, place.position())?;
            self.camera.follow(place);
        }
        Ok(())
    }

    fn phase(&self) -> Phase {
        match (self.hero.hearts, self.gems_left) {
            (0, _) => Phase::Lost,
            (_, 0) => Phase::Won,
            _ => Phase::Playing,
        }
    }

    /// Everyone picks a velocity, the world moves them all at once, and its events say who met.
    fn play(&mut self, tick: &mut Tick) -> Result {
        let world = &mut self.level.world;
        self.hero.update(world, &self.assets.fox, tick)?;
        for &slime in &self.slimes {
            slime::update(world, slime, &mut self.rng)?;
        }

        world.step(&mut self.events)?;

        for event in &self.events {
            match (event.tag, event.kind, event.other_tag) {
                (Thing::Slime, EventKind::Hit, Thing::Hero) => self.hero.hurt(tick),
                (Thing::Gem, EventKind::Enter, Thing::Hero) => {
                    world.remove_body(event.body)?;
                    self.gems_left -= 1;
                    tick.play(&CHIME);
                }
                _ => {}
            }
        }
        self.camera.follow(self.hero.hitbox(world));
        self.ticks += 1;
        Ok(())
    }

    fn draw_things(&self, screen: &mut Canvas) {
        let (world, assets) = (&self.level.world, &self.assets);
        for body in world.bodies() {
            let Some((thing, hitbox)) = world.tag(body).zip(world.bounds(body)) else { continue };
            let look = match thing {
                Thing::Hero => self.hero.look(&assets.fox),
                Thing::Slime => assets.slime.look("walk", self.ticks),
                Thing::Gem => assets.things.look("gem", self.ticks),
                _ => continue,
            };
            screen.actor(look, hitbox);
        }
        screen.draw_actors(); // from back to front
    }

    fn draw_hud(&self, screen: &mut Canvas) {
        screen.text("♥".repeat(self.hero.hearts as usize), Vec2::px(6, 5), TEXT.color(RED));
        screen.text(format_args!("Gems left: {}", self.gems_left), Vec2::px(314, 5), TEXT.right());
        let headline = match self.phase() {
            Phase::Won => "You found them all!",
            Phase::Lost => "Slimed!",
            _ => return,
        };
        screen.fade(INK.alpha(128));
        screen.text(headline, Vec2::px(160, 50), TEXT.centered().scale(2));
        screen.text("Press Space to play again", Vec2::px(160, 120), TEXT.centered());
    }
}

impl Game for Adventure {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if !self.phase().is_over() {
            self.play(tick)?;
        } else if tick.pressed(Button::A) {
            self.enter(&self.level.map().clone())?;
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.set_camera(&self.camera);
        self.level.draw(screen, self.ticks);
        self.draw_things(screen);
        self.level.draw_overlay(screen, self.ticks);
        screen.reset_camera();
        self.draw_hud(screen);
    }

    /// What `--headless` prints, and the tests look at.
    fn status(&self) -> Status {
        let hitbox = self.hero.hitbox(&self.level.world);
        Status::new(self.phase()).lives(self.hero.hearts).player(hitbox)
    }

    /// What F1 shows.
    fn debug(&self, view: &mut DebugView) {
        view.world(&self.level.world);
        view.events(&self.events);
    }
}

/// A sprite's hitbox, with its middle on an object of the map.
fn hitbox_at(object: &Object, sheet: &Sheet) -> Rect {
    Rect::centered(object.bounds().center(), sheet.hitbox().size())
}
