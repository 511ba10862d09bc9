//! Rays: a lamp shines as far as the first wall, whatever its shape. Arrows or the mouse move it.

use jostle::*;

const RAYS: i32 = 180;
/// In pixels.
const REACH: Fx = Fx::px(150);

#[derive(Clone, Hash)]
struct Lamp {
    world: World,
    lamp: BodyId,
}

impl Lamp {
    fn new(_: &Start) -> Result<Self> {
        let mut world = World::new();
        world.add_wall(Wall::new(Rect::px(80, 40, 30, 30)))?;
        world.add_wall(Wall::new(Rect::px(90, 130, 90, 1)))?;
        world.add_wall(Wall::new(Circle::new(220, 56, 18)))?;
        let corners = [[210, 140], [240, 100], [260, 150]].map(Vec2::from);
        world.add_wall(Wall::new(Shape::Polygon(corners.into())))?;
        Ok(Self { lamp: world.add_body(Body::new(Circle::new(160, 90, 4)))?, world })
    }
}

impl Game for Lamp {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let here = self.world.position(self.lamp).ok_or("the lamp is gone")?;
        let is_dragged = tick.pointer_buttons().held(Button::A);
        let way = if is_dragged { tick.pointer() - here } else { tick.direction() * 2 };
        self.world.move_body(self.lamp, way)?;
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Color::hex(0x211a35));
        let Some(from) = self.world.position(self.lamp) else { return };
        for ray in 0..RAYS {
            let far = from + Vec2::from_angle(Angle::turns(ray, RAYS), REACH);
            let hit = self.world.ray(from, far, Filter::ALL.except(self.lamp));
            let to = hit.ok().flatten().map_or(far, |hit| hit.position);
            screen.line(from, to, Color::hex(0xffe26b).alpha(70));
        }
        self.world.visit_shapes(screen.visible(), Filter::ALL, |_, shape, at| {
            screen.fill_shape(shape, at, Color::hex(0xb18ee3));
        });
    }
}

fn main() -> std::process::ExitCode {
    App::new("lamp", Lamp::new).run()
}
