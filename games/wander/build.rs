//! Trims the island's export before it is built into the game.
//!
//! Pyxel Edit writes each cell's position twice and all its defaults, which would be over a quarter
//! of the game's download. What is left is still an export, for the ordinary reader.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use serde_json::Value;

const ISLAND: &str = "assets/island.json";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={ISLAND}");
    let text = fs::read_to_string(ISLAND)?;
    let mut island: Value = serde_json::from_str(&text).map_err(|e| format!("{ISLAND}: {e}"))?;
    let columns = island["tileswide"].as_u64().unwrap_or(1).max(1);
    for layer in island["layers"].as_array_mut().into_iter().flatten() {
        let cells = layer["tiles"].as_array_mut().into_iter().flatten();
        for (place, cell) in (0..).zip(cells.filter_map(Value::as_object_mut)) {
            // A cell with no position lies at its place in the list.
            let implied = [("x", place % columns), ("y", place / columns), ("index", place)];
            if implied.iter().all(|&(key, value)| cell.get(key).is_some_and(|it| it == value)) {
                cell.retain(|key, _| implied.iter().all(|(name, _)| name != key));
            }
            cell.retain(|key, value| {
                !(key == "rot" && value == 0 || key == "flipX" && value == false)
            });
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("island.json"), island.to_string())?)
}
