//! A crowd finds its way round walls to the hero, by one flow field that all of it shares.

use jostle::*;

const WALLS: Groups = Groups::bit(1);
const CHASER: Vec2 = Vec2::px(8, 8);
/// In pixels a tick.
const SPEED: Fx = Fx::ONE;
/// How fast chasers ease each other aside. At their own speed, they could hold each other up.
const ELBOW: Fx = Fx::HALF;
/// Between the places that the field tries, in pixels.
const SPACING: i32 = 4;

#[derive(Clone, Hash)]
struct Chase {
    /// Each tag is a colour.
    world: World<Color>,
    events: Events<Color>,
    hero: BodyId,
    chasers: Vec<BodyId>,
    field: FlowField,
}

impl Chase {
    fn new(_: &Start) -> Result<Self> {
        let mut world = World::default();
        let sides = [[0, 0, 320, 8], [0, 172, 320, 8], [0, 0, 8, 180], [312, 0, 8, 180]];
        for wall in sides.into_iter().chain([[96, 0, 8, 128], [200, 52, 8, 128]]) {
            world.add_wall(Wall::new(Rect::from(wall)).groups(WALLS).tag(Color::hex(0x4c426b)))?;
        }
        let fits = |place| world.is_free(place, WALLS) == Ok(true);
        let field = FlowField::new(Rect::px(0, 0, 320, 180), CHASER, SPACING, fits)?;

        let mut chasers = Vec::new();
        for index in 0..30 {
            let hitbox = Rect::at(Vec2::px(16 + index % 5 * 16, 16 + index / 5 * 16), CHASER);
            chasers.push(world.add_body(Body::new(hitbox).soft(ELBOW).tag(Color::hex(0xb18ee3)))?);
        }
        let hero =
            world.add_body(Body::new(Rect::px(270, 130, 10, 10)).tag(Color::hex(0xf6805c)))?;
        Ok(Self { world, events: Events::new(), hero, chasers, field })
    }
}

impl Game for Chase {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.world.set_velocity(self.hero, tick.direction() * 2)?;
        self.field.set_goals(self.world.bounds(self.hero));
        for &chaser in &self.chasers {
            let hitbox = self.world.bounds(chaser).ok_or("a chaser is gone")?;
            self.world.set_velocity(chaser, self.field.velocity(hitbox, SPEED))?;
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
}

fn main() -> std::process::ExitCode {
    App::new("chase", Chase::new).run()
}
