//! The six answers to a hit. Six boxes make the same move at the same wall, which is 1 px thick.

use jostle::*;

const RESPONSES: [Response; 6] = [
    Response::Ignore,
    Response::Cross,
    Response::Slide,
    Response::Bounce,
    Response::Stop,
    Response::Vanish,
];
/// In pixels a tick.
const VELOCITY: Vec2 = Vec2 { x: Fx::ONE, y: Fx::ratio(3, 8) };
const MOVE_TICKS: u32 = 70;
const ROUND_TICKS: u32 = 150;
const WALL: Rect = Rect::px(52, 16, 1, 52);
const GOLD: Color = Color::hex(0xffe26b);

/// One box, in a world of its own.
#[derive(Clone, Hash)]
struct Trial {
    response: Response,
    world: World,
    body: BodyId,
    events: Events,
    path: Vec<Vec2>,
    seen: Vec<EventKind>,
}

impl Trial {
    fn new(response: Response) -> Result<Self> {
        let mut world = World::new();
        world.add_wall(Wall::new(WALL))?;
        let body = Body::new(Rect::px(8, 22, 8, 8)).response(response).velocity(VELOCITY);
        let body = world.add_body(body)?;
        Ok(Self { response, world, body, events: Events::new(), path: vec![], seen: vec![] })
    }

    fn step(&mut self) -> Result {
        self.path.extend(self.world.bounds(self.body).map(Rect::center));
        self.world.step(&mut self.events)?;
        for event in &self.events {
            self.seen.push(event.kind);
            // The world only takes such a body out of this step. Removing it is up to the game.
            if event.response == Response::Vanish {
                self.world.remove_body(event.body)?;
            }
        }
        // A body that slides or stops keeps its velocity, so it hits again at every tick.
        self.seen.dedup();
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.fill_rect(Rect::px(2, 2, 102, 86), Color::hex(0x382d52));
        screen.text(format_args!("{:?}", self.response), Vec2::px(8, 6), Color::WHITE);
        screen.text(format_args!("{:?}", self.seen), Vec2::px(8, 74), GOLD);
        screen.fill_rect(WALL, Color::WHITE);
        self.path.iter().step_by(3).for_each(|&point| screen.point(point, GOLD));
        if let Some(hitbox) = self.world.bounds(self.body) {
            screen.fill_rect(hitbox, Color::hex(0xf6805c));
        }
    }
}

#[derive(Clone, Default, Hash)]
struct Responses {
    trials: Vec<Trial>,
    ticks: u32,
}

impl Game for Responses {
    fn update(&mut self, _: &mut Tick) -> Result {
        match self.ticks % ROUND_TICKS {
            0 => self.trials = RESPONSES.into_iter().map(Trial::new).collect::<Result<_>>()?,
            1..=MOVE_TICKS => self.trials.iter_mut().try_for_each(Trial::step)?,
            _ => {}
        }
        self.ticks += 1;
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Color::hex(0x211a35));
        for (trial, index) in self.trials.iter().zip(0..) {
            screen.set_origin(-Vec2::px(1 + index % 3 * 106, index / 3 * 90));
            trial.draw(screen);
        }
    }
}

fn main() -> std::process::ExitCode {
    App::new("responses", |_| Ok(Responses::default())).run()
}
