//! Tens of thousands of boxes that block each other, and the time that one step of them takes.
//!
//!     cargo run --release -p jostle --example swarm

use std::process::ExitCode;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Instant;

use jostle::*;

/// The floor, in pixels. The bar with the figures lies below it.
const WIDTH: i32 = 960;
const HEIGHT: i32 = 516;
const BAR: i32 = 24;
/// The side of a body.
const SIDE: i32 = 2;
/// In pixels a tick.
const SPEED: Fx = Fx::HALF;
/// How near to the pointer a body hears its call, in pixels.
const EARSHOT: Fx = Fx::px(80);
const FIRST_BODIES: usize = 20_000;
const MOST_BODIES: usize = 60_000;
/// How many bodies a key adds or removes.
const BATCH: usize = 5_000;

/// The walls in the middle.
const SIGN: [&str; 5] = [
    "..#.###.###.###.#...###",
    "..#.#.#.#....#..#...#..",
    "..#.#.#.###..#..#...##.",
    "#.#.#.#...#..#..#...#..",
    "###.###.###..#..###.###",
];
const TILE: i32 = 32;

/// A body keeps the colour of the stripe that it starts in, so that the mixing shows.
const STRIPES: [u32; 6] = [0xff6b6b, 0xffa94d, 0xffe066, 0x69db7c, 0x4dabf7, 0xda77f2];
const FLOOR: Color = Color::hex(0x12141f);
const STONE: Color = Color::hex(0x3b4263);

/// A running mean of the time of a step. A clock must never reach a game's state, so this is outside.
static STEP_MICROSECONDS: AtomicU32 = AtomicU32::new(0);

#[derive(Clone, Hash)]
struct Swarm {
    world: World,
    bodies: Vec<(BodyId, Color)>,
    events: Events,
    rng: Rng,
}

impl Swarm {
    fn new(start: &Start) -> Result<Self> {
        let mut world = World::new();
        let sides = [-1, WIDTH].map(|x| Rect::px(x, 0, 1, HEIGHT));
        let ends = [-1, HEIGHT].map(|y| Rect::px(0, y, WIDTH, 1));
        for edge in sides.into_iter().chain(ends) {
            world.add_wall(Wall::new(edge))?;
        }
        let mut sign = Grid::new(SIGN[0].len() as u32, SIGN.len() as u32, [TILE; 2])?;
        sign.set_tile(1, Tile::full())?;
        for [column, row] in sign_cells() {
            sign.set_cell(column, row, 1)?;
        }
        world.add_grid(sign.at(sign_origin()))?;

        let rng = Rng::new(start.seed);
        let mut swarm = Self { world, bodies: Vec::new(), events: Events::new(), rng };
        swarm.resize(FIRST_BODIES)?;
        Ok(swarm)
    }

    /// Removes the newest bodies, or adds some in free places.
    fn resize(&mut self, count: usize) -> Result {
        for (body, _) in self.bodies.drain(count.min(self.bodies.len())..) {
            self.world.remove_body(body)?;
        }
        // Places on a lattice cannot overlap each other, so all are tested before any is taken.
        let rows = (0..HEIGHT / SIDE).map(|row| row * SIDE);
        let mut places: Vec<Rect> = rows
            .flat_map(|y| {
                (0..WIDTH / SIDE).map(move |column| Rect::px(column * SIDE, y, SIDE, SIDE))
            })
            .collect();
        self.rng.shuffle(&mut places);
        let free =
            places.into_iter().filter(|&place| self.world.is_free(place, Filter::ALL) == Ok(true));
        for hitbox in free.take(count - self.bodies.len()).collect::<Vec<_>>() {
            let body = Body::new(hitbox).velocity(self.rng.direction() * SPEED);
            let color = STRIPES[hitbox.x.floor() as usize * STRIPES.len() / WIDTH as usize];
            self.bodies.push((self.world.add_body(body)?, Color::hex(color)));
        }
        Ok(())
    }

    fn play(&mut self, tick: &Tick) -> Result {
        if tick.pressed(Button::Up) {
            self.resize((self.bodies.len() + BATCH).min(MOST_BODIES))?;
        } else if tick.pressed(Button::Down) {
            self.resize(self.bodies.len().saturating_sub(BATCH))?;
        }
        if tick.pointer_buttons().held(Button::A) {
            self.call(tick.pointer())?;
        }

        let start = Instant::now();
        self.world.step(&mut self.events)?;
        let time = start.elapsed().as_micros() as u32;
        STEP_MICROSECONDS.store((STEP_MICROSECONDS.load(Relaxed) * 15 + time) / 16, Relaxed);

        // A body that has run into something sets off away from it.
        for hit in &self.events {
            let away = hit.normal * 1 + self.rng.direction();
            self.world.set_velocity(hit.body, away.with_length(SPEED))?;
        }
        Ok(())
    }

    /// Turns the bodies near a point toward it.
    fn call(&mut self, point: Vec2) -> Result {
        for &(body, _) in &self.bodies {
            let way = self.world.position(body).map(|position| point - position);
            if let Some(way) = way.filter(|way| way.length() < EARSHOT) {
                self.world.set_velocity(body, way.with_length(SPEED))?;
            }
        }
        Ok(())
    }
}

impl Game for Swarm {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.play(tick)
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.fill_rect(Rect::px(0, 0, WIDTH, HEIGHT), FLOOR);
        for cell in sign_cells() {
            let corner = sign_origin() + Vec2::from(cell) * TILE;
            screen.fill_rect(Rect::at(corner, Vec2::px(TILE, TILE)), STONE);
        }
        for &(body, color) in &self.bodies {
            if let Some(hitbox) = self.world.bounds(body) {
                screen.fill_rect(hitbox, color);
            }
        }

        let (bodies, hits) = (self.bodies.len(), self.events.len());
        let time = f64::from(STEP_MICROSECONDS.load(Relaxed)) / 1000.0;
        let figures = format!("{bodies} bodies   {time:.1} ms a step   {hits} hits");
        let pen = Pen::new(Color::WHITE).scale(2);
        screen.text(figures, Vec2::px(8, HEIGHT + 4), pen);
        let help = "Up, Down: more, fewer   Mouse: call";
        screen.text(help, Vec2::px(WIDTH - 8, HEIGHT + 4), pen.right().color(Color::hex(0x9aa5c8)));
    }
}

/// The column and row of each solid cell.
fn sign_cells() -> impl Iterator<Item = [i32; 2]> {
    SIGN.iter().zip(0..).flat_map(|(line, row)| {
        line.match_indices('#').map(move |(column, _)| [column as i32, row])
    })
}

fn sign_origin() -> Vec2 {
    (Vec2::px(WIDTH, HEIGHT) - Vec2::px(SIGN[0].len() as i32, SIGN.len() as i32) * TILE) / 2
}

fn main() -> ExitCode {
    App::new("swarm", Swarm::new).title("Swarm").size(WIDTH as u32, (HEIGHT + BAR) as u32).run()
}
