//! `jostle check`, `render` and `generate`, as a script would call them.

mod folder;

use std::path::Path;

use jostle::{Color, Image, read_png, write_png};
use serde_json::{Value, json};

use self::folder::{Folder, HALL};

fn check(folder: &Folder, args: &str) -> Value {
    let (status, out, err) = folder.run(&format!("check --json {args}"));
    assert_eq!((status, err.as_str()), (Some(0), ""));
    serde_json::from_str(&out).unwrap()
}

#[test]
fn check_gives_a_maps_figures_and_says_why_things_block() {
    let folder = Folder::new();
    let found = check(&folder, "hall.json");
    let expected = json!({"width": 5, "height": 1, "tile_width": 16, "tile_height": 16,
        "layers": [{"name": "water", "tiles": 1}, {"name": "walls", "tiles": 1}],
        "blocked_tiles": 2, "blocked_objects": 0, "warnings": []});
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&found[key], value));
    assert!(folder.run("check hall.json").1.contains("2 cells and 0 objects, by rule 3"));

    folder.write("other.toml", "layers.water.role = 'obstacle'");
    assert_eq!(check(&folder, "hall.json --rules other.toml")["blocked_tiles"], 1);
}

#[test]
fn a_map_with_no_picture_and_no_walls_still_checks() {
    let folder = Folder::new();
    std::fs::remove_file(folder.path().join("hall.png")).unwrap();
    folder.write("hall.json", HALL.replace("wa", "x"));
    let warnings = check(&folder, "hall.json")["warnings"].to_string();
    assert!(warnings.contains("--tileset") && warnings.contains("nothing blocks"), "{warnings}");
}

#[test]
fn check_gives_a_sprite_sheets_figures() {
    let folder = Folder::new();
    let frame = json!({"frame": {"x": 0, "y": 0, "w": 16, "h": 8}, "duration": 50});
    let tags = json!([{"name": "idle", "from": 0, "to": 1, "direction": "pingpong"}]);
    let meta = json!({"image": "hall.png", "frameTags": tags, "slices": [{"name": "hitbox"}]});
    folder.write("hero.json", json!({"frames": [frame, frame], "meta": meta}).to_string());
    let expected = json!({"format": "aseprite-json-array", "width": 16, "height": 8, "frames": 2,
        "durations_ms": [50, 50], "tags": tags, "slices": ["hitbox"], "warnings": []});
    assert_eq!(check(&folder, "hero.json"), expected);
    assert_eq!(check(&folder, "hall.png --frame 8x8")["frames"], 8);
}

#[test]
fn render_draws_the_whole_map_on_a_clear_background() {
    let folder = Folder::new();
    folder.write("black.png", write_png(&Image::filled(32, 16, Color::BLACK)));
    let corners = |args: &str| {
        assert_eq!(folder.run(&format!("render hall.json -o out.png {args}")).0, Some(0));
        let picture = read_png("out.png", &folder.read("out.png")).unwrap();
        [(0, 0), (79, 15)].map(|(x, y)| picture.get(x, y).unwrap())
    };
    assert_eq!(corners(""), [Color::WHITE, Color::CLEAR]);
    assert_eq!(corners("--tileset black.png"), [Color::BLACK, Color::CLEAR]);
    assert_eq!(corners("--hitboxes"), [Color::hex(0xFF2828), Color::CLEAR]);
}

#[test]
fn a_bad_file_gets_status_1_a_wrong_call_status_2_and_nothing_is_written() {
    let folder = Folder::new();
    folder.write("empty.json", "");
    folder.write("cut.json", &HALL[..100]);
    for command in ["check", "render -o out.png"] {
        for (args, status, words) in [
            ("gone.json", 1, "gone.json: there is no such file"),
            ("empty.json", 1, "empty.json: the file is empty"),
            ("cut.json", 1, "cut.json:2:"),
            ("hall.png", 1, "not a map"),
            ("hall.json --tileset gone.png", 1, "gone.png"),
            ("hall.json --rules gone.toml", 1, "gone.toml"),
            ("hall.json --level 2", 1, "no level 2"),
            ("hall.json --level 0", 2, "--level"),
            ("", 2, "Usage"),
        ] {
            folder.fails(&format!("{command} {args}"), status, words);
        }
    }
    folder.fails("render hall.json -o hall.png", 1, "not overwritten");
    assert!(!folder.path().join("out.png").exists());
}

#[test]
#[cfg(unix)]
fn a_failed_write_names_the_users_file_and_keeps_it() {
    let folder = Folder::new();
    folder.write("out.png", "an earlier picture");
    // The shell lets no file grow, which is like a full disk.
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" render hall.json -o \"$1\"";
    for name in ["out.png", "nowhere/out.png"] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_jostle"), name]).current_dir(folder.path());
        let message = String::from_utf8(shell.output().unwrap().stderr).unwrap();
        assert!(message.contains(&format!("cannot write {name}: ")), "{message}");
        assert!(!message.contains(".jostle-"), "{message}");
    }
    assert_eq!(folder.read("out.png"), b"an earlier picture");
}

#[test]
fn a_generated_island_checks_clean_and_plays() {
    let folder = Folder::new();
    let generate = |args| {
        assert_eq!(folder.run(&format!("generate -o isle.json --size 30x20 {args}")).0, Some(0));
        folder.read("isle.json")
    };
    assert!(generate("--seed 1") == generate("--seed 1") && generate("--seed 1") != generate(""));
    let found = check(&folder, "isle.json");
    assert_eq!(
        [&found["width"], &found["height"], &found["warnings"]],
        [&json!(30), &json!(20), &json!([])]
    );
    let x =
        |keys| folder.json(&format!("play isle.json --keys {keys}"))["player"]["box"][0].as_f64();
    assert!(x("right:5") > x(":5"));
}

#[test]
fn generate_refuses_a_size_past_its_limit_and_keeps_a_users_side_file() {
    let folder = Folder::new();
    folder.fails("generate -o isle.json --size 9000x20", 2, "12 to 512");
    folder.write("hall.jostle.toml", "start = [20, 0]");
    folder.fails("generate -o hall.json", 1, "hall.jostle.toml");
    assert_eq!(folder.read("hall.json"), HALL.as_bytes());
}

/// A folder with the files of one of the map readers' own test cases.
fn case(name: &str) -> Folder {
    let (folder, data) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets"));
    for file in ["map.tmx", "tiles.png"] {
        folder.write(file, std::fs::read(data.join("tests/data").join(name).join(file)).unwrap());
    }
    folder
}

#[test]
fn check_shows_each_guess_with_the_line_that_overrules_it() {
    let folder = case("foreground-not-overlay");
    let (line, said) =
        (r#"layers."Foreground".role = "decoration""#, folder.run("check map.tmx").1);
    assert!(said.contains("drawn over the sprites") && said.contains(line), "{said}");
    assert_eq!(check(&folder, "map.tmx")["guesses"][0]["overrule"], line);
    folder.write("map.jostle.toml", line);
    for folder in [folder, case("floor-taken-for-overlay")] {
        assert!(!folder.run("check map.tmx").1.contains("over the sprites"));
    }
}

#[test]
fn check_says_so_where_only_water_blocks() {
    let said = case("water-only-summary").run("check map.tmx").1;
    assert!(said.contains("6 cells and 0 objects, by water alone"), "{said}");
}

#[test]
fn a_walk_replays_by_the_rules_that_its_map_was_read_by() {
    let folder = case("water-under-land");
    let crossed = folder.json("play map.tmx --at 8,19 --keys right:200 --record new.replay");
    assert_eq!(crossed["player"]["box"][0], 118);
    assert_eq!(folder.json("replay new.replay"), crossed);

    // The same walk, from before bridges were known.
    folder.write("old.replay", include_str!("data/before-bridges.replay"));
    assert_eq!(folder.json("replay old.replay")["player"]["box"][0], 38);
}
