//! A whole game: a map, an animated hero, walls and a camera. Run it from the repository's root.
use jostle::*;
#[derive(Clone, Hash)]
struct Stroll(Level, BodyId, Sheet, Animator);

impl Game for Stroll {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let Self(level, hero, fox, animator) = self;
        level.world.move_body(*hero, tick.direction() * 2)?;
        animator.steer(tick.direction(), "walk");
        animator.tick(fox);
        Ok(())
    }
    fn draw(&self, screen: &mut Canvas) {
        let Self(level, hero, fox, animator) = self;
        let Some(hitbox) = level.world.bounds(*hero) else { return };
        screen.set_camera(&Camera::new(hitbox).inside(level.map().bounds()));
        level.draw(screen, 0);
        screen.actor(animator.look(fox), hitbox);
        screen.draw_actors();
        level.draw_overlay(screen, 0);
    }
}
fn main() -> Result<std::process::ExitCode> {
    let mut level = Level::new(&Map::load("crates/cli/template/assets/island.tmx")?);
    let fox = read_sheet("crates/cli/template/assets/fox.aseprite", Disk)?;
    let hero = level.world.add_body(Movement::Walk.body(Rect::px(195, 141, 10, 10)))?;
    let game = Stroll(level, hero, fox, Animator::new());
    Ok(App::new("stroll", move |_| Ok(game.clone())).run())
}
