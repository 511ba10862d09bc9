//! Bodies that have a mass push each other. Two players, on WASD and the arrows, can try it.

use jostle::*;

/// A body's or a wall's tag is its colour.
const WALL: Color = Color::hex(0x4c426b);
const PLAYERS: [Color; 2] = [Color::hex(0xf6805c), Color::hex(0x84dcde)];
const LIGHT: Color = Color::hex(0xf8e8b6);
const HEAVY: Color = Color::hex(0xa8683c);

#[derive(Clone, Hash)]
struct Push {
    world: World<Color>,
    events: Events<Color>,
    players: [BodyId; 2],
}

impl Push {
    fn new(_: &Start) -> Result<Self> {
        let mut world = World::default();
        for side in [[0, 0, 320, 8], [0, 172, 320, 8], [0, 0, 8, 180], [312, 0, 8, 180]] {
            world.add_wall(Wall::new(Rect::from(side)).tag(WALL))?;
        }
        let mut add = |x, y, side, mass, color| {
            world.add_body(Body::new(Rect::px(x, y, side, side)).mass(mass).tag(color))
        };
        for x in [110, 140, 170, 200] {
            add(x, 50, 14, 1, LIGHT)?;
        }
        add(144, 100, 32, 16, HEAVY)?;
        let players = [add(60, 56, 12, 4, PLAYERS[0])?, add(250, 110, 12, 4, PLAYERS[1])?];
        Ok(Self { world, events: Events::new(), players })
    }
}

impl Game for Push {
    fn update(&mut self, tick: &mut Tick) -> Result {
        for (index, body) in self.players.into_iter().enumerate() {
            self.world.set_velocity(body, tick.player(index).direction() * 2)?;
        }
        Ok(self.world.step(&mut self.events)?)
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Color::hex(0x211a35));
        self.world.visit_shapes(screen.visible(), Filter::ALL, |found, shape, at| {
            screen.fill_shape(shape, at, found.tag);
            screen.stroke_shape(shape, at, Color::BLACK.alpha(80));
        });
    }

    fn bindings(&self) -> &[Binding] {
        Binding::TWO_PLAYERS
    }
}

fn main() -> std::process::ExitCode {
    App::new("push", Push::new).run()
}
