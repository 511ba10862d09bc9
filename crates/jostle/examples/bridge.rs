//! A bridge that is crossed over and under. The hero's height picks what blocks it, and whether the
//! bridge's layer is drawn before or after it.

use jostle::*;

/// What blocks a hero only on the bridge, and what only in the gorge.
const RAILS: Groups = Groups::bit(1);
const PIERS: Groups = Groups::bit(2);

/// The tiles are four plain colours, and each object stretches one. The steps are the gap in the
/// left cliff.
const TILES: [u32; 4] = [0x8c7b6b, 0x4c426b, 0xa8683c, 0x6b3f2a];
const MAP: &str = r##"<map width="16" height="9" tilewidth="20" tileheight="20" backgroundcolor="#3f8a55">
  <tileset firstgid="1" tilewidth="1" tileheight="1" objectalignment="topleft"><image source="tiles.png"/></tileset>
  <objectgroup name="ground" draworder="index">
    <object name="gorge" gid="1" x="116" y="0" width="88" height="180"/>
    <object name="wall" gid="2" x="116" y="0" width="8" height="56"/>
    <object name="wall" gid="2" x="116" y="96" width="8" height="44"/>
    <object name="wall" gid="2" x="196" y="0" width="8" height="56"/>
    <object name="wall" gid="2" x="196" y="96" width="8" height="84"/>
    <object name="pier" x="116" y="56" width="8" height="40"/>
    <object name="pier" x="196" y="56" width="8" height="40"/>
  </objectgroup>
  <objectgroup name="bridge" draworder="index" visible="0">
    <object name="deck" gid="3" x="112" y="56" width="96" height="40"/>
    <object name="rail" gid="4" x="112" y="56" width="96" height="4"/>
    <object name="rail" gid="4" x="112" y="92" width="96" height="4"/>
  </objectgroup></map>"##;

#[derive(Clone, Hash)]
struct Gorge {
    level: Level,
    hero: BodyId,
    is_high: bool,
}

impl Gorge {
    fn new(_: &Start) -> Result<Self> {
        let tiles = write_png(&Image::from_fn(4, 1, |x, _| Color::hex(TILES[x as usize])));
        let map = Map::read("gorge.tmx", [("gorge.tmx", MAP.as_bytes()), ("tiles.png", &tiles)])?;
        let mut level = Level::new(&map);
        for (name, groups) in [("rail", RAILS), ("pier", PIERS)] {
            for object in map.objects_called(name) {
                level.world.add_wall(Wall::new(object.bounds()).groups(groups))?;
            }
        }
        let hero = level.world.add_body(Movement::Walk.body(Rect::px(60, 70, 12, 12)))?;
        Ok(Self { level, hero, is_high: true })
    }

    fn area(&self, name: &str) -> Rect {
        self.level.map().objects_called(name).next().map(Object::bounds).unwrap_or_default()
    }
}

impl Game for Gorge {
    fn update(&mut self, tick: &mut Tick) -> Result {
        // On the bridge and under it, the hero keeps the height that it came with.
        let hitbox = self.level.world.bounds(self.hero).ok_or("the hero is gone")?;
        if !self.area("deck").overlaps(hitbox) {
            self.is_high = !self.area("gorge").contains(hitbox.center());
        }
        let (blocking, passed) = if self.is_high { (RAILS, PIERS) } else { (PIERS, RAILS) };
        self.level.world.set_response(self.hero, blocking, Response::Slide)?;
        self.level.world.set_response(self.hero, passed, Response::Ignore)?;
        self.level.world.move_body(self.hero, tick.direction() * 2)?;
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        // The bridge's layer is hidden, so it shows only where it is asked for.
        self.level.draw(screen, 0);
        if self.is_high {
            self.level.draw_layer(screen, "bridge", 0);
        }
        let hitbox = self.level.world.bounds(self.hero).unwrap_or_default();
        screen.fill_rect(hitbox, Color::hex(0xffe26b));
        if !self.is_high {
            self.level.draw_layer(screen, "bridge", 0);
        }
    }
}

fn main() -> std::process::ExitCode {
    App::new("bridge", Gorge::new).run()
}
