//! A test is a replay: it presses keys, and looks at what came of it.

use jostle::*;

use crate::assets::{Assets, CHIME, OUCH};
use crate::game::Adventure;

/// A game on a bare strip of map, so that changes to the island break no test.
/// Each object is a name, and its distance from the left edge.
fn strip(objects: &[(&str, i32)]) -> Result<Run<Adventure>> {
    let mut tmx = String::from(r#"<map width="20" height="1" tilewidth="16" tileheight="16">"#);
    for (name, x) in objects {
        tmx += &format!(r#"<objectgroup><object name="{name}" x="{x}" y="8"/></objectgroup>"#);
    }
    let map = Map::read("strip.tmx", &[("strip.tmx", tmx + "</map>")])?;
    Ok(Run::new(Adventure::new(&Assets::read()?, &map, 0)?))
}

#[test]
fn the_last_gem_wins() -> Result {
    let mut run = strip(&[("gem", 20), ("start", 60), ("gem", 100)])?;
    run.keys("right:30")?; // holds the button for 30 ticks
    assert_eq!(run.sounds(), [CHIME]);
    assert_eq!(run.game.status().phase, Phase::Playing);
    run.keys("left:60")?;
    assert_eq!(run.game.status().phase, Phase::Won);
    Ok(())
}

#[test]
fn a_slime_takes_one_heart_at_a_time() -> Result {
    let mut run = strip(&[("start", 20), ("slime", 50), ("gem", 300)])?;
    run.keys("right:80")?;
    assert_eq!(run.sounds(), [OUCH]);
    assert_eq!(run.game.status().lives, 2);
    Ok(())
}

#[test]
fn the_same_keys_give_the_same_game() -> Result {
    let assets = Assets::read()?;
    let game = Adventure::new(&assets, &assets.island, 0)?;
    let mut rng = Rng::new(1);
    check_determinism(|| game.clone(), 600, |_| Buttons::toward(rng.direction()).into())
}
