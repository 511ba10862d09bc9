//! A first game: a map, an animated hero, walls and a camera. Run it from the repository's root.
use jostle::*;
#[derive(Clone, Hash)]
struct Stroll(Level, BodyId, Sheet, Animator);

impl Game for Stroll {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let Self(level, hero, sheet, animator) = self;
        animator.steer(tick.direction(), "walk");
        animator.tick(sheet);
        Ok(level.world.move_body(*hero, tick.direction() * 2).map(drop)?)
    }
    fn draw(&self, screen: &mut Canvas) {
        let Self(level, hero, sheet, animator) = self;
        let hitbox = level.world.bounds(*hero).unwrap();
        screen.set_camera(&Camera::new(hitbox).inside(level.map().bounds()));
        level.draw(screen, 0);
        screen.actor(animator.look(sheet), hitbox);
        screen.draw_actors();
        level.draw_overlay(screen, 0);
    }
}

fn main() -> Result<std::process::ExitCode> {
    let mut level = Level::new(&Map::load("games/wander/assets/island.json")?);
    let hero = level.world.add_body(Movement::Walk.body(Rect::px(275, 379, 10, 10)))?;
    let fox = read_sheet("crates/jostle/examples/fox.json", Disk)?;
    let game = Stroll(level, hero, fox, Animator::new());
    Ok(App::new("stroll", move |_| Ok(game.clone())).run())
}
