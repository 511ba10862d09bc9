//! Follows `docs/guide.md` as a reader would, in a game from `jostle new`.
//!
//! | A block of | Is |
//! | --- | --- |
//! | `diff` | Changes. Each begins with `@@ FILE`, and must fit exactly one place. |
//! | `rust`, `xml` | A new file, which the comment in its first line names. |
//! | `sh` | Cargo commands. A `--screenshot` is one of the page's pictures. |
//! | `text` | Left to the reader, because it needs a window or a browser. |

use std::fs;
use std::path::Path;

use super::Pictures;
use crate::starter::Starter;
use crate::tools::{Result, Tool, jostle, root};

pub(super) fn follow(pictures: Pictures) -> Result {
    let game = Starter::new("guide", jostle("")?)?;
    game.cargo("test").run()?;
    let page = fs::read_to_string(root().join("docs/guide.md"))?;
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap_or_default() {
            ("diff", changes) => {
                changes.split("@@ ").skip(1).try_for_each(|change| apply(&game.folder, change))?;
            }
            ("rust" | "xml", text) => {
                let name = text.split_whitespace().nth(1).ok_or("a file in the guide is empty")?;
                fs::write(game.folder.join(name), text)?;
            }
            ("sh", lines) => lines.lines().try_for_each(|line| run(&game, line, pictures))?,
            ("text", _) => {}
            (kind, _) => return Err(format!("the guide has a block of `{kind}`").into()),
        }
    }
    game.cargo("clippy --all-targets -- -D warnings").run()
}

fn apply(folder: &Path, change: &str) -> Result {
    let (name, lines) = change.split_once('\n').unwrap_or_default();
    let without = |mark| -> String {
        let kept = lines.lines().filter(|line| !line.starts_with(mark));
        kept.map(|line| format!("\n{}", line.get(1..).unwrap_or(""))).collect::<String>() + "\n"
    };
    let (old, new) = (without('+'), without('-'));
    let text = fs::read_to_string(folder.join(name))?;
    match text.matches(&old).count() {
        1 => Ok(fs::write(folder.join(name), text.replace(&old, &new))?),
        count => Err(format!("this change of the guide fits {count} places in {change}").into()),
    }
}

fn run(game: &Starter, line: &str, pictures: Pictures) -> Result {
    let line = line.strip_prefix("cargo ").ok_or_else(|| format!("cannot follow `{line}`"))?;
    let mut cargo = game.cargo("");
    for (part, is_quoted) in line.split('\'').zip([false, true].into_iter().cycle()) {
        if is_quoted {
            cargo.arg(part)
        } else {
            cargo.args(part.split_whitespace())
        };
    }
    cargo.run()?;
    let Some((_, name)) = line.split_once("--screenshot ") else { return Ok(()) };
    pictures.take(&fs::read(game.folder.join(name))?, &root().join("docs/images/guide").join(name))
}
