//! Tags and events: a body that is crossed blocks nothing, and says who entered it.

use jostle::*;

#[derive(Clone, Copy, PartialEq, Hash)]
enum Thing {
    Hero,
    Coin,
}

#[derive(Clone, Hash)]
struct Coins {
    world: World<Thing>,
    events: Events<Thing>,
    hero: BodyId,
    score: u32,
}

impl Coins {
    fn new(_: &Start) -> Result<Self> {
        let (mut world, middle) = (World::default(), Vec2::px(160, 96));
        let hero = world.add_body(Body::new(Circle::at(middle, 7)).tag(Thing::Hero))?;
        for turn in 0..16 {
            let place = middle + Vec2::from_angle(Angle::turns(turn, 16), 64);
            let coin = Body::new(Circle::at(place, 4)).response(Response::Cross);
            world.add_body(coin.tag(Thing::Coin))?;
        }
        Ok(Self { world, events: Events::new(), hero, score: 0 })
    }
}

impl Game for Coins {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.world.set_velocity(self.hero, tick.direction() * 2)?;
        self.world.step(&mut self.events)?;
        // Events do not borrow the world, so it can change while they are read.
        for event in &self.events {
            if (event.tag, event.kind) == (Thing::Coin, EventKind::Enter) {
                self.world.remove_body(event.body)?;
                self.score += 1;
            }
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Color::hex(0x211a35));
        self.world.visit_shapes(screen.visible(), Filter::ALL, |found, shape, at| {
            let color = if found.tag == Thing::Hero { 0xf6805c } else { 0xffe26b };
            screen.fill_shape(shape, at, Color::hex(color));
        });
        screen.text(format_args!("Coins: {}", self.score), Vec2::px(6, 5), Color::WHITE);
    }
}

fn main() -> std::process::ExitCode {
    App::new("coins", Coins::new).run()
}
