//! A grid of tiles that changes: each hit names its cells, and a ball clears them.

use jostle::*;

/// The kinds of tile. Kind 0 is empty.
const STEEL: u16 = 1;
const BRICK: u16 = 2;
const COLUMNS: i32 = 32;
const ROWS: i32 = 18;

#[derive(Clone, Hash)]
struct Bricks {
    world: World,
    grid: GridId,
    events: Events,
}

impl Bricks {
    fn new(start: &Start) -> Result<Self> {
        let mut grid = Grid::new(COLUMNS as u32, ROWS as u32, [10, 10])?;
        grid.set_tile(STEEL, Tile::full())?;
        grid.set_tile(BRICK, Tile::full())?;
        for (column, row) in (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row)))
        {
            if column % (COLUMNS - 1) == 0 || row % (ROWS - 1) == 0 {
                grid.set_cell(column, row, STEEL)?;
            } else if !(12..20).contains(&column) {
                grid.set_cell(column, row, BRICK)?;
            }
        }

        let (mut world, mut rng) = (World::new(), Rng::new(start.seed));
        for y in [50, 90, 130] {
            let ball = Body::new(Circle::new(160, y, 3)).response(Response::Bounce);
            world.add_body(ball.velocity(rng.direction() * 4))?;
        }
        Ok(Self { grid: world.add_grid(grid)?, world, events: Events::new() })
    }
}

impl Game for Bricks {
    fn update(&mut self, _: &mut Tick) -> Result {
        self.world.step(&mut self.events)?;
        for cell in self.events.iter().flat_map(|hit| hit.cells) {
            if cell.kind == BRICK {
                self.world.set_cell(self.grid, cell.column, cell.row, 0)?;
            }
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Color::hex(0x211a35));
        self.world.visit_shapes(screen.visible(), Filter::ALL, |found, shape, at| {
            match found.cell.map(|cell| cell.kind) {
                Some(BRICK) => screen.stroke_shape(shape, at, Color::hex(0xf6805c)),
                Some(_) => screen.fill_shape(shape, at, Color::hex(0x4c426b)),
                None => screen.fill_shape(shape, at, Color::WHITE),
            }
        });
    }
}

fn main() -> std::process::ExitCode {
    App::new("bricks", Bricks::new).run()
}
