//! The quest, played with keys.

use super::*;

const NEW_GAME: &str = "a:1 :1 type='Zoë':1 type=Enter:1";
/// From the start into the wood, and through the bush on the road.
const INTO_THE_WOOD: &str = "right:250 a:1 right:6";
const INTO_THE_CAVE: &str = "right:68 up:50 a:1 up:101";

fn run(start: &Start, keys: &str) -> Result<Run<Quest>> {
    let mut run = Run::from_start(Quest::new(start)?, start);
    run.keys(keys)?;
    Ok(run)
}

#[test]
fn a_game_that_is_loaded_in_a_new_run_has_the_same_hash_600_ticks_later() -> Result {
    let save = "start:1 down:1 a:1 right:1 a:1 b:1 :1 b:1 :1";
    let mut first = run(&Start::new(0), &format!("{NEW_GAME} {INTO_THE_WOOD} {save}"))?;
    let mut second = run(&first.next_start(), "down:1 a:1 :1 a:1 :1")?;
    assert_eq!((second.game.adventure.name.as_str(), second.game.status().level), ("Zoë", 2));

    for run in [&mut first, &mut second] {
        run.keys(&format!("{INTO_THE_CAVE} left:100 a:1 up:99 left+down:180"))?;
    }
    assert!(first.game.adventure.is_dark());
    assert_eq!(state_hash(&first.game), state_hash(&second.game));
    Ok(())
}

/// Follows a route to a point of the room, with the sword swinging.
fn walk_to(run: &mut Run<Quest>, point: Vec2) -> Result {
    let room = run.game.status().level;
    for _ in 0..2_000 {
        let (level, hitbox) = (&run.game.adventure.level, run.game.adventure.hitbox());
        let Ok(route) = Route::on(level, hitbox, Movement::Walk, point) else { break };
        let mut legs = route.waypoints().iter().map(|&next| next - hitbox.position());
        let Some(leg) = legs.find(|leg| leg.length() > Fx::px(2)) else { return Ok(()) };
        let sword = if run.ticks().is_multiple_of(16) { Button::A.into() } else { Buttons::NONE };
        run.step(Buttons::toward(leg) | sword)?;
        assert_eq!(run.game.status().level, room, "the hero has fallen");
    }
    Err(format!("the hero never gets to {point:?}").into())
}

#[test]
fn the_gem_can_be_brought_home() -> Result {
    let mut run = run(&Start::new(0), &format!("{NEW_GAME} {INTO_THE_WOOD} {INTO_THE_CAVE}"))?;
    walk_to(&mut run, Vec2::px(56, 40))?;
    assert!(run.game.adventure.has_gem);
    for (point, keys) in [([224, 180], "down:50"), ([12, 104], "left:50"), ([136, 125], "up:20")] {
        walk_to(&mut run, point.into())?;
        run.keys(keys)?;
    }
    run.keys("a:1")?;
    assert!(matches!(&run.game.screen, Screen::Talk(words, _) if words.contains(THANKS)));
    Ok(())
}

#[test]
fn the_elder_calls_the_hero_by_the_typed_name() -> Result {
    let run = run(&Start::new(0), &format!("{NEW_GAME} up:2 a:1"))?;
    assert!(matches!(&run.game.screen, Screen::Talk(words, _) if words.contains("Ça va, Zoë?")));
    Ok(())
}

#[test]
fn a_new_key_for_the_sword_is_there_in_the_next_run() -> Result {
    let sword = "down:1 :1 down:1 a:1 up:1 :1 up:1 :1 up:1 a:1 press=F:1";
    let next = run(&run(&Start::new(0), sword)?.next_start(), ":1")?;
    assert!(next.game.bindings.contains(&Binding::new(Key::KeyF, Button::A)));
    Ok(())
}
