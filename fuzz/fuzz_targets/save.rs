//! A file of saved data, and the whole game that is loaded from it. The file's reader is private to
//! the engine, so its module is built in here.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/jostle/tests/games/slots.rs"]
mod game;
#[allow(dead_code, unused_imports)]
#[path = "../../crates/jostle/src/save/mod.rs"]
mod save;

use std::sync::LazyLock;

use game::{Assets, Dig};
use jostle::{Canvas, Game, Result, Run, state_hash};
use save::{Save, Saved, with_assets};

const FILE: &str = "slot-1-dig.json";
const DIG: Save<Dig> = Save::new("dig", 1).slot(1);

static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::usual().unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(saved) = Saved::from_bytes(input, "saved.json") {
        saved.get(Save::<u32>::new("best", 1));
        saved.get(Save::<Vec<(String, i64)>>::new("scores", 1));
        assert!(Saved::from_bytes(&saved.to_bytes(), "saved.json").is_ok());
    }
    let Ok(mut saved) = Saved::from_bytes(input, FILE) else { return };
    with_assets(&*ASSETS, || {
        let Some(game) = saved.get(DIG) else { return };
        saved.insert(DIG, &game);
        assert_eq!(saved.get(DIG).as_ref().map(state_hash), Some(state_hash(&game)));
        game.draw(&mut Canvas::new(64, 64));
        // The game's own ids may be stale, which its `update` reports.
        _ = Run::new(game).keys("right:2 y:1 left:2");
    });
});
