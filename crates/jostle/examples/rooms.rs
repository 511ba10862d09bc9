//! Rooms that lie side by side in a world. The view scrolls when the hero walks into the next.

use jostle::*;

const SCROLL_TICKS: u32 = 30;

/// A `.world` file, as Tiled saves it. An LDtk project is read in just the same way.
const WORLD: &str = r#"{"type": "world", "maps": [
  {"fileName": "meadow.tmx", "x": 0, "y": 0},
  {"fileName": "ruin.tmx", "x": 320, "y": 0},
  {"fileName": "marsh.tmx", "x": 320, "y": 180}]}"#;
const MEADOW: &str = r##"<map width="16" height="9" tilewidth="20" tileheight="20" backgroundcolor="#3f8a55">
  <objectgroup name="walls">
    <object x="60" y="30" width="40" height="40"><ellipse/></object>
    <object x="240" y="0" width="80" height="60"/><object x="240" y="120" width="80" height="60"/>
  </objectgroup></map>"##;
const RUIN: &str = r##"<map width="16" height="9" tilewidth="20" tileheight="20" backgroundcolor="#8c7b6b">
  <objectgroup name="walls">
    <object x="0" y="0" width="20" height="60"/><object x="0" y="120" width="120" height="60"/>
    <object x="100" y="30" width="20" height="40"/><object x="200" y="120" width="120" height="60"/>
  </objectgroup></map>"##;
const MARSH: &str = r##"<map width="16" height="9" tilewidth="20" tileheight="20" backgroundcolor="#35686b">
  <objectgroup name="walls">
    <object x="110" y="70" width="100" height="50"><ellipse/></object>
  </objectgroup></map>"##;
const FILES: &[(&str, &str)] =
    &[("land.world", WORLD), ("meadow.tmx", MEADOW), ("ruin.tmx", RUIN), ("marsh.tmx", MARSH)];

#[derive(Clone, Hash)]
struct Rooms {
    level: Level,
    hero: BodyId,
    /// Where the last room lies, as seen from this one. The view scrolls from there.
    came_from: Vec2,
    scroll: Timer,
}

impl Rooms {
    fn new(_: &Start) -> Result<Self> {
        let world = MapWorld::read("land.world", FILES)?;
        let mut level = Level::in_world(&world, world.start());
        let hero = level.world.add_body(Movement::Walk.body(Rect::px(155, 85, 10, 10)))?;
        Ok(Self { level, hero, came_from: Vec2::ZERO, scroll: Timer::default() })
    }
}

impl Game for Rooms {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.scroll.tick();
        if self.scroll.is_running() {
            return Ok(());
        }
        self.level.world.move_body(self.hero, tick.direction() * 2)?;
        let hitbox = self.level.world.bounds(self.hero).ok_or("the hero is gone")?;
        if let Some((map, center)) = self.level.beyond(hitbox.center()) {
            (self.came_from, self.scroll) = (center - hitbox.center(), Timer::new(SCROLL_TICKS));
            self.level.enter(&map);
            let body = Movement::Walk.body(hitbox.translate(self.came_from));
            self.hero = self.level.world.add_body(body)?;
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        // A level draws its neighbours too, so a scroll is no more than a move of the view.
        screen.set_origin(self.came_from.lerp(Vec2::ZERO, self.scroll.progress()));
        self.level.draw(screen, 0);
        self.level.world.visit_shapes(screen.visible(), Filter::ALL, |found, shape, at| {
            let color = if found.id == self.hero { 0xf6805c } else { 0x211a35 };
            screen.fill_shape(shape, at, Color::hex(color));
        });
        screen.reset_camera();
        screen.text(format_args!("The {}", self.level.map().name()), Vec2::px(6, 5), Color::WHITE);
    }
}

fn main() -> std::process::ExitCode {
    App::new("rooms", Rooms::new).run()
}
