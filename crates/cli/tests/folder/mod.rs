//! A folder with a small map in it, in which to run `jostle`.

#![allow(dead_code, reason = "each test file uses a part")]

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A hall of five 16 px tiles: a wall, two of floor, water, and floor.
pub(crate) const HALL: &str = r#"{"tileswide": 5, "tileshigh": 1, "tilewidth": 16, "tileheight": 16, "layers": [
    {"name": "walls", "tiles": [{"x": 0, "y": 0, "tile": 1}]},
    {"name": "water", "tiles": [{"x": 3, "y": 0, "tile": 1}]}]}"#;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("hall.json", HALL);
        folder.write(
            "hall.png",
            jostle::write_png(&jostle::Image::filled(32, 16, jostle::Color::WHITE)),
        );
        folder
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    /// The status, the output and the messages. An `_` in an argument stands for a space.
    pub(crate) fn run(&self, args: &str) -> (Option<i32>, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_jostle"));
        command.args(args.split_whitespace().map(|arg| arg.replace('_', " ")));
        command.current_dir(self.path()).env("XDG_DATA_HOME", self.path().join("data"));
        let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        (output.status.code(), out, err)
    }

    #[track_caller]
    pub(crate) fn json(&self, args: &str) -> Value {
        let (status, out, err) = self.run(&format!("{args} --headless"));
        assert_eq!(status, Some(0), "{err}");
        serde_json::from_str(&out).unwrap()
    }

    #[track_caller]
    pub(crate) fn fails(&self, args: &str, status: i32, words: &str) {
        let (actual, out, err) = self.run(args);
        assert!(
            actual == Some(status) && out.is_empty() && err.contains(words),
            "{actual:?}: {err}"
        );
    }
}
