//! Doors between maps. Each visit makes a new `Room`, and what lies outside it carries over.

use jostle::*;

/// A door's property `to` names a map. There, the hero arrives at the object that has the name of
/// the map that it came from.
const HALL: &str = r#"<map width="14" height="6" tilewidth="16" tileheight="16"><objectgroup>
  <object name="start" x="40" y="48"/>
  <object name="cellar" x="200" y="48"/>
  <object name="door" x="216" y="32" width="8" height="32">
    <properties><property name="to" value="cellar"/></properties>
  </object>
</objectgroup></map>"#;
const CELLAR: &str = r#"<map width="18" height="7" tilewidth="16" tileheight="16"><objectgroup>
  <object name="hall" x="24" y="56"/>
  <object name="wall" x="96" y="16" width="96" height="16"/>
  <object name="wall" x="96" y="80" width="96" height="16"/>
  <object name="door" x="0" y="40" width="8" height="32">
    <properties><property name="to" value="hall"/></properties>
  </object>
</objectgroup></map>"#;
const FILES: &[(&str, &str)] = &[("hall.tmx", HALL), ("cellar.tmx", CELLAR)];

#[derive(Clone, Copy, Default, Hash)]
enum Thing {
    #[default]
    Wall,
    Hero,
    /// With its index among the map's objects.
    Door(usize),
}

/// All that belongs to one map. An id means nothing in another world, so the ids are here too.
#[derive(Clone, Hash)]
struct Room {
    level: Level<Thing>,
    hero: BodyId,
    camera: Camera,
}

impl Room {
    fn new(map: &Map, entrance: &str) -> Result<Self> {
        let mut level = Level::new(map);
        for door in map.objects_called("door") {
            let sensor = Wall::new(door.bounds()).sensor();
            level.world.add_wall(sensor.tag(Thing::Door(door.index())))?;
        }
        let entrance = map.objects_called(entrance).next().ok_or("the map lacks an entrance")?;
        let hitbox = Rect::centered(entrance.position(), Vec2::px(10, 10));
        let hero = level.world.add_body(Movement::Walk.body(hitbox).tag(Thing::Hero))?;
        Ok(Self { level, hero, camera: Camera::new(hitbox).inside(map.bounds()) })
    }
}

#[derive(Clone, Hash)]
struct House {
    maps: Vec<Map>,
    room: Room,
    doors_passed: u32,
}

impl House {
    fn new(_: &Start) -> Result<Self> {
        let maps = vec![Map::read("hall.tmx", FILES)?, Map::read("cellar.tmx", FILES)?];
        Ok(Self { room: Room::new(&maps[0], "start")?, maps, doors_passed: 0 })
    }

    fn pass(&mut self, door: usize) -> Result {
        let here = self.room.level.map();
        let to = here.objects()[door].properties().text("to");
        let there = self.maps.iter().find(|map| Some(map.name()) == to);
        self.room = Room::new(there.ok_or("this door leads nowhere")?, here.name())?;
        self.doors_passed += 1;
        Ok(())
    }
}

impl Game for House {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let Room { level, hero, camera } = &mut self.room;
        let moved = level.world.move_body(*hero, tick.direction() * 2)?;
        let door = moved.events().find_map(|event| match (event.kind, event.other_tag) {
            (EventKind::Enter, Thing::Door(index)) => Some(index),
            _ => None,
        });
        camera.follow(level.world.bounds(*hero).ok_or("the hero is gone")?);
        door.map_or(Ok(()), |door| self.pass(door))
    }

    fn draw(&self, screen: &mut Canvas) {
        let Room { level, camera, .. } = &self.room;
        let (map, everything) = (level.map(), Filter::ALL.with_sensors());
        screen.set_camera(camera);
        screen.fill_rect(map.bounds(), Color::hex(0x211a35));
        level.world.visit_shapes(map.bounds(), everything, |found, shape, at| {
            let color = match found.tag {
                Thing::Wall => 0x4c426b,
                Thing::Hero => 0xf6805c,
                Thing::Door(_) => 0xffe26b,
            };
            screen.fill_shape(shape, at, Color::hex(color));
        });
        screen.reset_camera();
        let caption = format!("The {}. Doors passed: {}", map.name(), self.doors_passed);
        screen.text(caption, Vec2::px(6, 5), Color::WHITE);
    }
}

fn main() -> std::process::ExitCode {
    App::new("doors", House::new).run()
}
