//! Twin sticks: WASD moves, and the arrows, the second stick or the mouse button shoot.

use jostle::*;

const HERO: Color = Color::hex(0xf6805c);
const SHOT: Color = Color::hex(0xffe26b);
/// In pixels a tick.
const SHOT_SPEED: Fx = Fx::px(4);
const RELOAD_TICKS: u32 = 5;

#[derive(Clone, Hash)]
struct Shooter {
    /// Each tag is a colour.
    world: World<Color>,
    events: Events<Color>,
    hero: BodyId,
    camera: Camera,
    reload: Timer,
}

impl Shooter {
    fn new(_: &Start) -> Result<Self> {
        let mut world = World::default();
        let sides = [[0, 0, 480, 8], [0, 292, 480, 8], [0, 0, 8, 300], [472, 0, 8, 300]];
        for wall in sides.into_iter().chain([[140, 180, 32, 32], [320, 90, 32, 32]]) {
            world.add_wall(Wall::new(Rect::from(wall)).tag(Color::hex(0x4c426b)))?;
        }
        let hitbox = Rect::px(200, 120, 10, 10);
        let hero = world.add_body(Body::new(hitbox).tag(HERO))?;
        let camera = Camera::new(hitbox).inside(Rect::px(0, 0, 480, 300));
        Ok(Self { world, events: Events::new(), hero, camera, reload: Timer::default() })
    }

    fn hitbox(&self) -> Result<Rect> {
        Ok(self.world.bounds(self.hero).ok_or("the hero is gone")?)
    }
}

impl Game for Shooter {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let muzzle = self.hitbox()?.center();
        let aim = if tick.pointer_buttons().held(Button::A) {
            tick.pointer_in(&self.camera) - muzzle
        } else {
            tick.aim()
        };
        self.reload.tick();
        if aim != Vec2::ZERO && !self.reload.is_running() {
            self.reload = Timer::new(RELOAD_TICKS);
            let shot = Body::new(Circle::at(muzzle, 2)).response(Response::Vanish);
            let shot = self.world.add_body(shot.velocity(aim.with_length(SHOT_SPEED)).tag(SHOT))?;
            self.world.ignore_pair(shot, self.hero, true)?;
        }

        self.world.set_velocity(self.hero, tick.direction() * 2)?;
        self.world.step(&mut self.events)?;
        for event in &self.events {
            if event.tag == SHOT && self.world.contains(event.body) {
                self.world.remove_body(event.body)?;
            }
        }
        self.camera.follow(self.hitbox()?);
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Color::hex(0x211a35));
        screen.set_camera(&self.camera);
        self.world.visit_shapes(screen.visible(), Filter::ALL, |found, shape, at| {
            screen.fill_shape(shape, at, found.tag);
        });
    }

    fn bindings(&self) -> &[Binding] {
        Binding::TWIN_STICK
    }
}

fn main() -> std::process::ExitCode {
    App::new("aim", Shooter::new).touch_aim().touch_buttons(Buttons::NONE).run()
}
