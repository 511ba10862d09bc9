//! Wander's rules, each tried through the game's own `update`, mostly in a room made for it.

mod enemies;
mod heroes;
mod island;
mod screens;

use jostle::{Canvas, Game, Image, Map, Movement, Rect, Rng, Run, Start};

use crate::Wander;
use crate::stage::Stage;

/// The drawn island, from its first tick.
fn level_one() -> Run<Wander> {
    Run::new(Wander::new(&Start::new(0).level(1)).unwrap())
}

/// A room of 16 px cells: `.` land, `~` water, `#` wall, `^` cliff, `@` start, `g` gem, `s` slime,
/// `S` four slimes, `c` crate, and on water `G` gem and `b` bat.
fn room(hero: Movement, rows: &[&str]) -> Run<Wander> {
    let mut rules = String::from(
        "[tiles]\n15 = { blocks = ['walk'] }\n191 = { blocks = ['walk', 'swim'] }\n240 = {}\n",
    );
    let mut cells = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, sign) in row.chars().enumerate() {
            let (tile, classes): (u32, &[&str]) = match sign {
                '~' => (15, &[]),
                '#' => (240, &[]),
                '^' => (191, &[]),
                '@' => (79, &["start"]),
                'g' => (79, &["gem"]),
                's' => (79, &["slime"]),
                'S' => (79, &["slime"; 4]),
                'c' => (79, &["crate"]),
                'G' => (15, &["gem"]),
                'b' => (15, &["bat"]),
                _ => (79, &[]),
            };
            cells.push(format!(r#"{{"x": {x}, "y": {y}, "tile": {tile}}}"#));
            for class in classes {
                let at = [x, y].map(|cell| cell * 16 + 8);
                rules += &format!("[[objects]]\nclass = '{class}'\nat = {at:?}\n");
            }
        }
    }
    let (columns, rows, cells) = (rows[0].len(), rows.len(), cells.join(","));
    let json = format!(
        r#"{{"tileswide": {columns}, "tileshigh": {rows}, "tilewidth": 16, "tileheight": 16,
            "layers": [{{"name": "ground", "tiles": [{cells}]}}]}}"#
    );
    let files = [
        ("room.json", json.as_bytes()),
        ("room.jostle.toml", rules.as_bytes()),
        ("room.png", include_bytes!("../../assets/tiles.png")),
    ];
    let (map, mut run) = (Map::read("room.json", files).unwrap(), level_one());
    run.game.stage = Stage::new(&run.game.stage.art, &map, hero, Rng::new(0)).unwrap();
    run
}

/// Plays a script, and gives the hero's hitbox afterwards.
fn play(run: &mut Run<Wander>, keys: &str) -> Rect {
    run.keys(keys).unwrap();
    run.game.stage.hero_hitbox()
}

/// Waits for something to come true, for at most ten seconds.
fn wait_until(run: &mut Run<Wander>, done: impl Fn(&Stage) -> bool) {
    while !done(&run.game.stage) {
        assert!(run.ticks() < 600, "it did not happen");
        play(run, ":1");
    }
}

fn screenshot(game: &Wander) -> Image {
    let mut screen = Canvas::new(320, 180);
    game.draw(&mut screen);
    screen.into_image()
}
