//! `--world` and `--level`, as a script would call them.

mod folder;

use jostle::read_png;
use serde_json::{Value, json};

use self::folder::Folder;

/// Two rooms of 64×32 px side by side, with a wall at x = 32 of the second.
fn house() -> Folder {
    let folder = Folder::new();
    let room = |walls| {
        format!(
            "<map width='4' height='2' tilewidth='16' tileheight='16'><objectgroup name='walls'>{walls}</objectgroup></map>"
        )
    };
    folder.write("hall.tmx", room(""));
    folder.write("yard.tmx", room("<object x='32' width='4' height='32'/>"));
    folder.write(
        "house.world",
        r#"{"maps": [{"fileName": "hall.tmx"}, {"fileName": "yard.tmx", "x": 64}]}"#,
    );
    folder
}

fn end(folder: &Folder, args: &str) -> (Value, Value) {
    let report = folder.json(args);
    (report["level"].clone(), report["player"]["box"][0].clone())
}

#[test]
fn a_walk_leads_from_one_map_into_the_next_only_in_a_world() {
    let (folder, walk) = (house(), "--at 0,0 --keys right:100");
    assert_eq!(end(&folder, &format!("play house.world {walk}")), (json!(2), json!(22)));
    assert_eq!(end(&folder, &format!("play hall.tmx --world {walk}")), (json!(2), json!(22)));
    assert_eq!(end(&folder, &format!("play hall.tmx {walk}")), (json!(1), json!(54)));
    assert_eq!(
        end(&folder, "play house.world --level Yard --at 0,0 --keys left:100"),
        (json!(1), json!(0))
    );
    folder.fails("play house.world --level attic --headless", 1, "no level \"attic\"");
    folder.fails("play wander --level attic --headless", 2, "a number");
    folder.fails("play wander --world --headless", 2, "--world");
}

#[test]
fn the_replay_of_a_walk_through_a_world_is_refused_once_any_map_changes() {
    let folder = house();
    let played = folder.json("play yard.tmx --world --at 0,0 --keys left:20 --record run.replay");
    assert_eq!((&played["level"], &played), (&json!(1), &folder.json("replay run.replay")));
    folder.write("hall.tmx", folder.read("yard.tmx"));
    folder.fails("replay run.replay --headless", 1, "has changed");
}

#[test]
fn render_and_check_take_a_whole_world() {
    let folder = house();
    for (args, width) in
        [("house.world", 128), ("yard.tmx --world", 128), ("house.world --level 2", 64)]
    {
        assert_eq!(folder.run(&format!("render {args} -o out.png")).0, Some(0));
        assert_eq!(read_png("out.png", &folder.read("out.png")).unwrap().width(), width);
    }
    let found: Value = serde_json::from_str(&folder.run("check house.world --json").1).unwrap();
    assert_eq!(
        found["world"][1],
        json!({"name": "yard", "bounds": [64, 0, 64, 32], "neighbours": ["hall"]})
    );

    folder.write(
        "house.world",
        r#"{"maps": [{"fileName": "hall.tmx"}, {"fileName": "yard.tmx", "x": 60}]}"#,
    );
    let overlap = "house.world:1:50: \"yard\" overlaps \"hall\" at 60, 0";
    assert!(folder.run("check house.world").1.contains(overlap));
    assert!(folder.run("play house.world --headless --ticks 1").2.contains(overlap));
    std::fs::remove_file(folder.path().join("yard.tmx")).unwrap();
    folder.fails("check house.world", 1, "house.world:1:50: \"yard.tmx\" is not at that path");
}
