//! Floors that carry: a raft takes along whoever stands on it, and a conveyor adds its drift.

use jostle::*;

const SHORE: Rect = Rect::px(30, 85, 10, 10);
const RIVER: Rect = Rect::px(80, 0, 130, 180);
const BELT: Rect = Rect::px(244, 24, 28, 132);

#[derive(Clone, Hash)]
struct Ferry {
    world: World,
    events: Events,
    hero: BodyId,
    raft: BodyId,
    ticks: i32,
}

impl Ferry {
    fn new(_: &Start) -> Result<Self> {
        let mut world = World::new();
        for side in [[0, -8, 320, 8], [0, 180, 320, 8], [-8, 0, 8, 180], [320, 0, 8, 180]] {
            world.add_wall(Wall::new(Rect::from(side)))?;
        }
        world.add_body(Body::new(BELT).carries(Groups::ALL).drift([0, 1]))?;
        let raft = world.add_body(Body::new(Rect::px(72, 70, 44, 40)).carries(Groups::ALL))?;
        let hero = world.add_body(Body::new(SHORE))?;
        Ok(Self { world, events: Events::new(), hero, raft, ticks: 0 })
    }
}

impl Game for Ferry {
    fn update(&mut self, tick: &mut Tick) -> Result {
        // The raft waits at each bank, and crosses. Nothing here moves its rider.
        let speed = [0, 1, 1, 0, -1, -1][self.ticks as usize / 50 % 6];
        self.world.set_velocity(self.raft, [speed, 0])?;
        self.world.set_velocity(self.hero, tick.direction() * 2)?;
        self.world.step(&mut self.events)?;
        self.ticks += 1;

        let hitbox = self.world.bounds(self.hero).ok_or("the hero is gone")?;
        if RIVER.contains(hitbox.center()) && self.world.floor(self.hero)?.is_none() {
            self.world.teleport(self.hero, SHORE.position())?;
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Color::hex(0x3f8a55));
        screen.fill_rect(RIVER, Color::hex(0x2c69ad));
        screen.fill_rect(BELT, Color::hex(0x4c426b));
        for y in (self.ticks % 12..BELT.h.floor() - 1).step_by(12) {
            screen
                .fill_rect(Rect::new(BELT.x, BELT.y + Fx::px(y), BELT.w, 2), Color::hex(0x211a35));
        }
        for (body, color) in [(self.raft, 0xa8683c), (self.hero, 0xffe26b)] {
            screen.fill_rect(self.world.bounds(body).unwrap_or_default(), Color::hex(color));
        }
    }
}

fn main() -> std::process::ExitCode {
    App::new("raft", Ferry::new).run()
}
