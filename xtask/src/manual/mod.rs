//! The guide and the examples work as the manual says, and look as it shows them.

mod guide;
mod picture;

use std::fs;

pub(crate) use self::picture::Pictures;
use crate::tools::{Result, Tool, cargo, root, scratch_folder, target_folder, tool};

/// The examples that have a picture, and the keys that lead to it.
const EXAMPLES: [(&str, &str); 14] = [
    ("first", "left:20"),
    ("sounds", "down:1 a:1"),
    ("coins", "up:32 right+down:40"),
    ("bricks", ":900"),
    ("push", "right:100"),
    ("lamp", ":1"),
    ("aim", "down+right:20 aim_up+aim_left:25 @290,60+click:24"),
    ("doors", "right:180"),
    ("rooms", "right:96"),
    ("raft", "right:30 :45"),
    ("bridge", "down:40 right:46 up:30"),
    ("chase", ":260"),
    ("responses", ":100"),
    (
        "quest",
        "a:1 :1 type='Ada':1 type=Enter:1 right:250 a:1 right:74 up:50 a:1 up:121 left:24 a:4",
    ),
];

pub(crate) fn check(pictures: Pictures) -> Result {
    guide::follow(pictures)?;

    cargo("build --workspace --examples").run()?;
    let folder = scratch_folder("examples")?;
    for (name, keys) in EXAMPLES {
        let shot = folder.join(format!("{name}.png"));
        let program = target_folder().join("debug/examples").join(name);
        tool(program, "--headless --screenshot").arg(&shot).args(["--keys", keys]).read()?;
        pictures
            .take(&fs::read(shot)?, &root().join(format!("docs/images/examples/{name}.png")))?;
    }
    Ok(())
}
