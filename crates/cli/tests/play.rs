//! `jostle play` and `jostle replay`, headless, as a script would call them.

mod folder;

use serde_json::json;

use self::folder::{Folder, HALL};

#[test]
fn each_hero_stops_flush_at_what_blocks_it() {
    let folder = Folder::new();
    let walk = |args| folder.json(&format!("play hall.json --at 20.5,3 {args}"));
    assert_eq!(walk("--keys left:99")["player"]["box"], json!([16, 3, 10, 10]));
    assert_eq!(walk("--keys right:99")["player"]["box"][0], 38);
    assert_eq!(walk("--keys right:99 --as swim")["player"]["box"][0], 70);
    let still = walk("--ticks 7");
    assert_eq!(
        [&still["game"], &still["tick"], &still["state"]],
        [&json!("map"), &json!(7), &json!("playing")]
    );
}

#[test]
fn over_water_the_flyer_switches_to_the_swimmer() {
    // Back on land, the next switch gives the flyer again. The walker would stop at 38.
    let args = "play hall.json --at 50,3 --as fly --keys select:1_left:20_select:1_right:99";
    assert_eq!(Folder::new().json(args)["player"]["box"][0], 70);
}

#[test]
fn a_screenshot_is_the_last_frame() {
    let folder = Folder::new();
    let shoot = |keys| {
        folder.json(&format!("play hall.json --at 20,3 --keys {keys} --screenshot shot.png"));
        jostle::read_png("shot.png", &folder.read("shot.png")).unwrap()
    };
    let (near, far) = (shoot("right:1"), shoot("right:9"));
    assert_eq!([near.width(), near.height()], [320, 180]);
    assert!(near != far);
}

#[test]
fn a_replay_prints_what_its_run_printed_and_neither_saves_data() {
    let folder = Folder::new();
    for run in [
        "hall.json --as fly --at 20.25,3 --keys right:20_up+a:3",
        "wander --bot --seed 3 --ticks 900",
    ] {
        let played = folder.json(&format!("play {run} --record run.replay"));
        assert_eq!(folder.json("replay run.replay"), played);
    }
    assert!(!folder.path().join("data").exists());
}

#[test]
fn a_replay_of_a_map_moves_with_it_and_says_if_it_has_changed() {
    let (first, second) = (Folder::new(), Folder::new());
    let played = first.json("play hall.json --keys right:20 --record run.replay");
    second.write("run.replay", first.read("run.replay"));
    drop(first);
    assert_eq!(second.json("replay run.replay"), played);
    second.write("hall.json", HALL.replace(r#""x": 3"#, r#""x": 4"#));
    second.fails("replay run.replay --headless", 1, "hall.json has changed since");
}

#[test]
fn unchecked_plays_a_replay_that_differs_to_its_end_and_says_so() {
    let folder = Folder::new();
    folder.json("play wander --level 1 --keys left:30 --record run.replay");
    assert_eq!(folder.run("replay run.replay --headless").2, "");
    let good = String::from_utf8(folder.read("run.replay")).unwrap();
    folder.write("run.replay", good.replace("[30,4]", "[9,4],[21,8]"));
    folder.fails("replay run.replay --headless", 1, "differs");

    let live = folder.json("play wander --level 1 --keys left:9_right:21");
    assert_eq!(folder.json("replay run.replay --unchecked"), live);
    let (status, _, messages) = folder.run("replay run.replay --unchecked --gif run.gif");
    assert_eq!(status, Some(0));
    assert!(messages.contains("run.replay: it plays without the hash checks"), "{messages}");
}

#[test]
fn unchecked_walks_through_a_map_that_has_changed() {
    let folder = Folder::new();
    folder.json("play hall.json --at 20,3 --keys right:99 --record run.replay");
    folder.write("hall.json", HALL.replace(r#""x": 3"#, r#""x": 4"#));
    assert_eq!(folder.json("replay run.replay --unchecked")["player"]["box"][0], 54);
}

#[test]
fn a_film_has_a_frame_for_every_second_tick() {
    let folder = Folder::new();
    folder.json("play hall.json --keys right:40 --record run.replay");
    assert_eq!(
        folder.run("replay run.replay --gif run.gif --from 10 --to 29 --scale 2").0,
        Some(0)
    );
    let bytes = folder.read("run.gif");
    let film = gif::Decoder::new(bytes.as_slice()).unwrap();
    assert_eq!([film.width(), film.height()], [640, 360]);
    assert_eq!(film.into_iter().count(), 10);
    folder.fails("replay run.replay --gif run.gif --from 41", 2, "past the film's end");
}

#[test]
fn a_bad_replay_is_named_with_its_cause_and_leaves_no_film() {
    let folder = Folder::new();
    folder.json("play wander --level 1 --keys left:30 --record run.replay");
    let good = String::from_utf8(folder.read("run.replay")).unwrap();
    for (bad, cause) in [
        (String::new(), "not a replay"),
        (good[..good.len() / 2].to_owned(), "not a replay"),
        (HALL.to_owned(), "not a replay"),
        (good.replace(r#""wander""#, r#""golf""#), "it is of another game, `golf`"),
        (good.replace(r#"replay":1"#, r#"replay":3"#), "the replay has format 3"),
        (
            good.replace("[30,4]", "[9,4],[21,8]"),
            "the state differs from the recorded one at tick 1",
        ),
    ] {
        folder.write("bad.replay", bad);
        folder.fails(
            "replay bad.replay --headless --gif bad.gif",
            1,
            &format!("bad.replay: {cause}"),
        );
    }
    assert!(!folder.path().join("bad.gif").exists());
}

#[test]
fn a_bad_file_exits_with_1() {
    let folder = Folder::new();
    folder.write("cut.json", &HALL[..60]);
    for (args, words) in [
        ("play gone.json", "gone.json"),
        ("play cut.json", "cut.json"),
        ("play hall.png", "hall.png"),
        ("play hall.json --tileset gone.png", "gone.png"),
        ("play hall.json --record gone/run.replay", "there is no folder gone"),
        ("play hall.json --screenshot hall.png", "not overwritten"),
        ("replay gone.replay", "cannot read gone.replay"),
    ] {
        folder.fails(&format!("{args} --headless"), 1, words);
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    let folder = Folder::new();
    for (args, words) in [
        ("play wnader", "try wander"),
        ("play wander --keys jump:3", "`jump` is not a button"),
        ("play wander --level 0", "--level"),
        ("play wander --at 1,1", "are for a map"),
        ("play wander --map hall.json", "does not take --map"),
        ("play hall.json --at 1", "two numbers"),
        ("play hall.json --at NaN,0", "NaN"),
        ("play hall.json --at -900,0", "off the map"),
        ("play hall.json --as dig", "walk, swim and fly"),
        ("play hall.json --bot", "for a game"),
    ] {
        folder.fails(&format!("{args} --headless"), 2, words);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_play_points_to_headless() {
    for args in ["", "play", "play wander", "play hall.json"] {
        Folder::new().fails(args, 1, "--headless");
    }
}

#[test]
fn web_needs_a_cargo_project() {
    Folder::new().fails("web", 1, "run this in a game's folder");
}

#[test]
fn every_subcommand_shows_an_example() {
    let folder = Folder::new();
    let help = folder.run("--help").1;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"play"));
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = folder.run(&format!("{name} --help")).1;
        let example = help.split_once("Example").map_or("", |(_, example)| example);
        assert!(example.contains(&format!("jostle {name}")), "{help}");
    }
}
