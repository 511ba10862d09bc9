//! `jostle sim`: every scene in `scenes/`, also turned and far away, and bad scenes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

/// The exit status, standard output and standard error.
fn sim(file: &Path, flags: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_jostle"))
        .arg("sim")
        .arg(file)
        .args(flags)
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn sim_text(name: &str, text: impl AsRef<[u8]>, flags: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    sim(&folder.path().join(name), flags)
}

fn scenes() -> Vec<PathBuf> {
    let paths = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes");
    paths(&root).flat_map(|folder| paths(&folder)).collect()
}

/// Mirrors, then transposes, then moves.
#[derive(Clone, Copy, Debug)]
struct Turn {
    mirror: [bool; 2],
    transpose: bool,
    offset: [f64; 2],
}

impl Turn {
    fn swap<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.transpose { [y, x] } else { [x, y] }
    }

    fn direction(self, value: &mut Value) {
        let [x, y] = self.swap(
            [0, 1].map(|k| value[k].as_f64().unwrap() * if self.mirror[k] { -1.0 } else { 1.0 }),
        );
        (value[0], value[1]) = (x.into(), y.into());
    }

    /// Turns the top left corner of something of this size.
    fn corner(self, value: &mut Value, size: [f64; 2]) {
        for k in (0..2).filter(|&k| self.mirror[k]) {
            value[k] = (value[k].as_f64().unwrap() + size[k]).into();
        }
        self.direction(value);
        (0..2).for_each(|k| value[k] = (value[k].as_f64().unwrap() + self.offset[k]).into());
    }

    fn cell(self, cell: [usize; 2], count: [usize; 2]) -> [usize; 2] {
        self.swap([0, 1].map(|k| if self.mirror[k] { count[k] - 1 - cell[k] } else { cell[k] }))
    }

    /// Turns a grid or a mask, and gives its old number of columns and rows.
    fn rows(self, value: &mut Value, tile: f64) -> [usize; 2] {
        let old: Vec<String> = serde_json::from_value(value["rows"].take()).unwrap();
        let count = [old[0].len(), old.len()];
        let [columns, rows] = self.swap(count);
        let mut new = vec![vec!['.'; columns]; rows];
        for (row, signs) in old.iter().enumerate() {
            for (column, sign) in signs.char_indices() {
                let [column, row] = self.cell([column, row], count);
                new[row][column] = sign;
            }
        }
        value["rows"] = new.iter().map(String::from_iter).collect();
        value["at"] = value.get("at").cloned().unwrap_or(json!([0, 0]));
        self.corner(&mut value["at"], count.map(|cells| cells as f64 * tile));
        count
    }

    fn scene(self, scene: &Value) -> Value {
        let mut new = scene.clone();
        let tile = scene["grid"]["tile"].as_f64().unwrap_or(16.0);
        let count = new.get_mut("grid").map(|grid| self.rows(grid, tile));
        self.value(&mut new, count);
        let ends = new["expect"].get_mut("bodies").and_then(Value::as_object_mut);
        for (name, end) in ends.into_iter().flatten() {
            let body = scene["bodies"]
                .as_array()
                .unwrap()
                .iter()
                .find(|body| body["name"] == **name)
                .unwrap();
            self.corner(end, [2, 3].map(|side| body["box"][side].as_f64().unwrap_or(0.0)));
        }
        new
    }

    fn value(self, value: &mut Value, count: Option<[usize; 2]>) {
        if let Some(list) = value.as_array_mut() {
            list.iter_mut().for_each(|item| self.value(item, count));
        }
        for (key, value) in value.as_object_mut().into_iter().flatten() {
            match key.as_str() {
                "box" => {
                    let size = [2, 3].map(|side| value[side].as_f64().unwrap());
                    self.corner(value, size);
                    [value[2], value[3]] = self.swap(size).map(Value::from);
                }
                "circle" | "from" | "to" | "at" => self.corner(value, [0.0; 2]),
                "polygon" | "chain" => value
                    .as_array_mut()
                    .unwrap()
                    .iter_mut()
                    .for_each(|at| self.corner(at, [0.0; 2])),
                "normal" | "one_way" | "drift" => self.direction(value),
                "move" => value
                    .as_object_mut()
                    .unwrap()
                    .values_mut()
                    .for_each(|delta| self.direction(delta)),
                "mask" => drop(self.rows(value, 1.0)),
                "cells" => {
                    let old: Vec<[usize; 2]> = serde_json::from_value(value.take()).unwrap();
                    let mut cells: Vec<_> =
                        old.into_iter().map(|cell| self.cell(cell, count.unwrap())).collect();
                    cells.sort_unstable();
                    *value = json!(cells);
                }
                "grid" => {}
                _ => self.value(value, count),
            }
        }
    }
}

#[test]
fn every_scene_passes_as_it_is_and_mirrored_transposed_and_far_away() {
    let offsets = [[0.0, 0.0], [900_000.25, -1_996_000.0], [-987_654.0, 1_234_567.003_906_25]];
    let turns = (0..24).map(|n| Turn {
        mirror: [n & 1 != 0, n & 2 != 0],
        transpose: n & 4 != 0,
        offset: offsets[n / 8],
    });
    assert!(scenes().len() >= 65);
    for path in scenes() {
        let (status, _, messages) = sim(&path, &[]);
        assert_eq!((status, messages.as_str()), (0, ""));
        let scene: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert!(scene["expect"].is_object(), "{path:?} expects nothing");
        // A scene that is far out already is not moved further.
        let is_far = scene["bodies"][0]["box"][0].as_f64().is_some_and(|x| x > 100_000.0);
        let lines: Vec<_> = turns
            .clone()
            .take(if is_far { 8 } else { 24 })
            .map(|turn| turn.scene(&scene).to_string())
            .collect();
        let (status, results, messages) = sim_text("turned.jsonl", lines.join("\n"), &[]);
        assert_eq!((status, results.lines().count()), (0, lines.len()), "{path:?}: {messages}");
    }
}

const WALK: &str = r#"{"grid": {"tile": 16, "rows": ["..#", ".~#"]}, "bodies": [{"name": "hero", "box": [0, 4, 8, 8]}], "ticks": [{"move": {"hero": [20, 0]}, "repeat": 2}], "rays": [{"from": [0, 8], "to": [100, 8]}, {"from": [0, 20], "to": [30, 20]}]}"#;

#[test]
fn the_result_is_one_line_of_json() {
    let (status, result, _) = sim_text("walk.json", WALK, &["--trace"]);
    let hit = json!({"tick": 1, "time": 0.2, "kind": "hit", "body": "hero", "with": "grid", "normal": [-1, 0], "cells": [[2, 0]]});
    let expected = json!({
        "bodies": {"hero": [24, 4]},
        "events": [hit],
        "rays": [{"at": [24, 8], "normal": [-1, 0], "with": "hero"}, null],
        "trace": [{"hero": [20, 4]}, {"hero": [24, 4]}],
    });
    assert_eq!((status, result.lines().count()), (0, 1));
    assert_eq!(serde_json::from_str::<Value>(&result).unwrap(), expected);
}

#[test]
fn each_wrong_expectation_fails_after_all_output() {
    let wrong = [
        (
            json!({"bodies": {"hero": [24.0039, 4]}}),
            r#""hero" ends at [24, 4], not at [24.00390625, 4]"#,
        ),
        (json!({"bodies": {"hero": [24, 4]}, "events": []}), "event 0 is not expected"),
        (json!({"events": [{"time": 0.202}]}), r#"not {"time":0.202}"#),
        (json!({"events": [{"cells": [[2, 1]]}]}), "event 0 is {"),
        (json!({"events": [{}, {"kind": "exit"}]}), "event 1 is missing"),
        (json!({"rays": [null, null]}), "ray 0 gives"),
    ];
    let with = |expect: &Value| format!(r#"{}, "expect": {expect}}}"#, &WALK[..WALK.len() - 1]);
    let lines: Vec<_> =
        wrong.iter().map(|(expect, _)| with(expect)).chain(["{oops".into(), WALK.into()]).collect();
    let (status, results, messages) = sim_text("some.jsonl", lines.join("\r\n"), &[]);
    assert_eq!((status, results.lines().count()), (1, lines.len()));
    assert!(results.lines().nth(wrong.len()).unwrap().starts_with(r#"{"error":"#));
    for (((_, cause), message), line) in wrong.iter().zip(messages.lines()).zip(1..) {
        assert!(
            message.contains(cause) && message.contains(&format!("some.jsonl:{line}:")),
            "{message}"
        );
    }
    assert_eq!(messages.lines().count(), wrong.len() + 1);
}

#[test]
fn a_bad_scene_gets_its_place_and_cause() {
    let body =
        |rest: &str| format!(r#"{{"bodies": [{{"name": "a", "box": [0, 0, 8, 8]}}], {rest}}}"#);
    let bad = [
        (String::new(), "bad.json: the file is empty"),
        (WALK[..60].into(), "bad.json:1:60: the file is cut off"),
        ("<map/>".into(), "bad.json:1:1: this is not a scene"),
        ("{\n \"wals\": []}".into(), r#"bad.json:2:3: unknown key "wals""#),
        (r#"{"walls": [{"box": [0, 0, 0, 8]}]}"#.into(), "bad.json:1:12: the width is 0"),
        (r#"{"walls": [{"box": [2000001, 0, 8, 8]}]}"#.into(), "x is 2000001"),
        (r#"{"walls": [{"box": [1e300, 0, 8, 8]}]}"#.into(), r#"not "1e300""#),
        (r#"{"walls": [{"box": [0, 0, 8]}]}"#.into(), "a list of 4 numbers"),
        (r#"{"walls": [{"polygon": [[0, 0], [8, 8], [8, 0], [0, 8]]}]}"#.into(), "crosses itself"),
        (r#"{"walls": [{"name": "a"}]}"#.into(), "exactly one of"),
        (r#"{"grid": {"rows": [".x"]}}"#.into(), "'x' is not one of the signs"),
        (body(r#""walls": [{"name": "a", "circle": [0, 0, 1]}]"#), r#"the name "a" is used twice"#),
        (body(r#""ticks": [{"move": {"b": [1, 0]}}]"#), r#"no body is called "b""#),
        (body(r#""ticks": [{"move": {"a": [32769, 0]}}]"#), "±32,768 px"),
        (body(r#""ticks": [{"repeat": 4000000000}]"#), "limit of 1,000,000 ticks"),
        (
            body(r#""ticks": [{"move": {"a": [32768, 0]}, "repeat": 99}]"#),
            r#"at tick 61, "a" would move past"#,
        ),
    ];
    for (text, cause) in bad {
        let (status, result, message) = sim_text("bad.json", &text, &[]);
        assert!(
            (status, result.as_str()) == (1, "") && message.contains(cause),
            "{text}: {message}"
        );
    }
    let (status, _, message) = sim(Path::new("nowhere.json"), &[]);
    assert!(status == 1 && message.contains("nowhere.json: there is no such file"), "{message}");
}

#[test]
fn every_scene_has_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let (empty, png) = (folder.path().join("empty.json"), folder.path().join("scene.png"));
    fs::write(&empty, "{}").unwrap();
    for path in scenes().into_iter().chain([empty.clone()]) {
        assert_eq!(sim(&path, &["--picture", png.to_str().unwrap()]).0, 0);
        let picture = jostle_assets::read_png("scene.png", &fs::read(&png).unwrap()).unwrap();
        let is_blank = picture.pixels().iter().all(|pixel| *pixel == picture.pixels()[0]);
        assert_eq!(is_blank, path == empty, "{path:?}");
    }
}

#[test]
fn a_picture_does_not_replace_its_scene() {
    let folder = tempfile::tempdir().unwrap();
    let scene = folder.path().join("scene.json");
    fs::write(&scene, "{}").unwrap();
    assert_eq!(sim(&scene, &["--picture", scene.to_str().unwrap()]).0, 1);
    assert_eq!(fs::read_to_string(scene).unwrap(), "{}");
}
