//! A game for testing saves, whose state has some of everything. `select` picks slot 1, 2 or 3,
//! `a` saves, `b` loads, `x` deletes, and `y` changes the map.

use std::collections::BTreeMap;

use jostle::*;

pub(crate) const DIG: Save<Dig> = Save::new("dig", 1);
const SPARKS: Burst = Burst::new(2, &[Color::WHITE, Color::hex(0xffb030)]);
const TUNE: Sound = Sound::tune(240, &[Track::new(Wave::Sine, "A4 - C#5 .")]);

/// Tile 0 is a wall, and tile 1 a conveyor. The layer `solid` starts empty.
pub(crate) const ROOM: &str = r#"<map width="8" height="4" tilewidth="16" tileheight="16">
  <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="4" columns="4">
    <image source="tiles.png" width="64" height="16"/>
    <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    <tile id="1"><properties><property name="drift" value="0, 0.25"/></properties></tile>
  </tileset>
  <layer name="ground" width="8" height="4"><data encoding="csv">
    0,0,0,0,0,0,0,0, 0,0,2,2,0,0,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0</data></layer>
  <layer name="walls" width="8" height="4"><data encoding="csv">
    0,0,0,0,1,1,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 1,0,0,0,0,1,0,0</data></layer>
  <layer name="solid" width="8" height="4"><data encoding="csv">
    0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0</data></layer>
  <objectgroup name="collision">
    <object x="100" y="50" width="12" height="12"><ellipse/></object>
    <object x="30" y="54" width="20" height="10"/>
  </objectgroup></map>"#;
const WORLD: &str = r#"{"type": "world", "maps": [{"fileName": "west.tmx", "x": 0, "y": 0},
  {"fileName": "east.tmx", "x": 128, "y": 0}, {"fileName": "cave.tmx", "x": 999, "y": 0}]}"#;

#[saveable]
#[derive(Clone, Hash)]
pub(crate) struct Assets {
    pub(crate) world: MapWorld,
    pub(crate) hero: Sheet,
    pub(crate) gem: Sprite,
    pub(crate) font: Font,
}

impl Assets {
    /// A world of three rooms: `west` and `east` side by side, and `cave` apart.
    pub(crate) fn new([west, east, cave]: [&str; 3], paint: Color) -> Result<Self> {
        let tiles = write_png(&Image::filled(64, 16, Color::hex(0x406080)));
        let maps =
            [("land.world", WORLD), ("west.tmx", west), ("east.tmx", east), ("cave.tmx", cave)];
        let mut files = maps.map(|(name, text)| (name, text.as_bytes())).to_vec();
        files.push(("tiles.png", &tiles));
        let hero = Sheet::grid(&Image::filled(24, 8, paint), 8, 8)?;
        Ok(Self {
            world: MapWorld::read("land.world", &files[..])?,
            hero: hero.clip("walk", [0, 1], 100)?.clip("dig", [2], 200)?,
            gem: Sprite::new(Image::filled(4, 4, paint)),
            font: Font::grid(&Image::filled(4, 4, paint), 4, 4, "?")?,
        })
    }

    pub(crate) fn usual() -> Result<Self> {
        Self::new([ROOM; 3], Color::WHITE)
    }
}

#[saveable]
#[derive(Clone, Copy, Default, Hash)]
pub(crate) enum Thing {
    #[default]
    Wall,
    Hero,
    Ball(u8),
}

#[saveable]
#[derive(Clone, Hash)]
pub(crate) struct Dig {
    pub(crate) assets: Assets,
    pub(crate) level: Level<Thing>,
    pub(crate) hero: BodyId,
    events: Events<Thing>,
    animator: Animator,
    camera: Camera,
    particles: Particles,
    trail: FlowField,
    fade: Transition,
    rest: Timer,
    rng: Rng,
    music: Sound,
    visits: BTreeMap<(i32, i32), u32>,
    slot: u32,
    slots: Vec<u32>,
    pub(crate) error: Option<SaveError>,
}

impl Dig {
    pub(crate) fn new(assets: &Assets) -> Result<Self> {
        let mut level = Level::in_world(&assets.world, assets.world.start());
        let (place, bounds) = (Rect::px(8, 20, 8, 8), level.map().bounds());
        let trail =
            FlowField::new(bounds, place.size(), 8, |it| level.is_free(it, Movement::Walk))?;
        Ok(Self {
            assets: assets.clone(),
            hero: Self::populate(&mut level, place)?,
            level,
            events: Events::new(),
            animator: Animator::new(),
            camera: Camera::new(place).inside(bounds).slack(Vec2::px(4, 4)),
            particles: Particles::new(1),
            trail,
            fade: Transition::default(),
            rest: Timer::default(),
            rng: Rng::new(2),
            music: TUNE.pan(-20),
            visits: BTreeMap::new(),
            slot: 1,
            slots: Vec::new(),
            error: None,
        })
    }

    /// Adds a ball and the hero, and gives the hero.
    fn populate(level: &mut Level<Thing>, place: Rect) -> Result<BodyId> {
        let ball = Movement::Fly.body_with(Rect::px(40, 2, 4, 4), Response::Bounce);
        level.world.add_body(ball.velocity(Vec2::px(2, 1)).tag(Thing::Ball(7)))?;
        Ok(level.world.add_body(Movement::Walk.body(place).tag(Thing::Hero))?)
    }

    fn use_slots(&mut self, tick: &mut Tick) -> Result {
        let slot = DIG.slot(self.slot);
        if tick.pressed(Button::A) {
            tick.save_with(slot, self, &self.assets)?;
        } else if tick.pressed(Button::B) {
            match tick.load_with(slot, &self.assets) {
                Ok(Some(game)) => *self = Self { slot: self.slot, ..game },
                Ok(None) => self.error = None,
                Err(error) => self.error = Some(error),
            }
        } else if tick.pressed(Button::X) {
            tick.delete(slot);
        } else if tick.pressed(Button::Select) {
            self.slot = self.slot % 3 + 1;
        }
        self.slots = tick.slots(DIG);
        Ok(())
    }

    fn change_the_map(&mut self, at: Vec2) -> Result {
        let [column, row] = [self.rng.range(0..8), self.rng.range(0..4)];
        match self.rng.range(0..6) {
            0 => self.level.set_cell("walls", [column, 0], MapCell::EMPTY)?,
            1 => self.level.set_cell("solid", [column, 3], 0)?,
            2 => self.level.set_cell("ground", [column, row], 1)?,
            3 => self.level.remove_object(row as usize % 2)?,
            4 => self.level.set_tile_picture(0, 2)?,
            _ => self.level.set_tile_hitbox(0, Movement::WALL, &[Rect::px(0, 0, 9, 9).into()])?,
        }
        self.animator.interrupt("dig", 1);
        self.camera.shake(2, 20);
        self.particles.burst(at, &SPARKS);
        (self.rest, self.fade) = (Timer::new(10), Transition::fade(20, ()));
        Ok(())
    }
}

impl Game for Dig {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.level.world.set_velocity(self.hero, tick.direction() * 2)?;
        self.level.world.step(&mut self.events)?;
        let mut place = self.level.world.bounds(self.hero).ok_or("the hero is gone")?;
        if let Some((map, center)) = self.level.beyond(place.center()) {
            self.level.enter(&map);
            place = place.translate(center - place.center());
            self.hero = Self::populate(&mut self.level, place)?;
        }
        if tick.pressed(Button::Y) {
            self.change_the_map(place.center())?;
        }
        let [x, y] = place.center().floor();
        let visits = self.visits.entry((x / 64, y / 64)).or_default();
        *visits = visits.wrapping_add(self.trail.distance(place).is_some().into());
        self.trail.set_goals([place]);
        self.animator.steer(tick.direction(), "walk");
        self.animator.tick(&self.assets.hero);
        self.camera.follow(place);
        self.particles.tick();
        self.fade.tick();
        self.rest.tick();
        tick.music(&self.music);
        self.use_slots(tick)
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.set_camera(&self.camera);
        self.level.draw(screen, 0);
        if let Some(at) = self.level.world.position(self.hero) {
            screen.sprite(self.animator.look(&self.assets.hero), at);
        }
        self.particles.draw(screen);
        self.fade.color(Color::BLACK.alpha(64)).draw(screen);
        screen.set_origin(Vec2::ZERO);
        if let Some(error) = &self.error {
            screen.text(error, Vec2::px(2, 2), Pen::new(Color::WHITE).wrap(156));
        }
    }

    fn status(&self) -> Status {
        Status::new(Phase::Playing)
            .player(self.level.world.bounds(self.hero))
            .with("slots", self.slots.iter().fold(0, |digits, slot| digits * 10 + slot % 10))
            .with("rest", self.rest.progress().raw())
            .with("failed", self.error.is_some())
    }
}

pub(crate) fn app() -> App {
    App::new("dig", |_| Dig::new(&Assets::usual()?)).size(160, 90)
}

fn main() -> std::process::ExitCode {
    app().run()
}
