//! Scene files: a few walls, bodies and moves, and what should come of them.

mod expect;
mod picture;
mod read;
mod run;
mod things;

use std::path::{Path, PathBuf};

use jostle_collide::{BodyId, Filter, Vec2, World};

pub use self::run::SceneRun;
use crate::error::{AssetError, Result};
use crate::source::{Files, Source, Text};

/// A collision scene. It is how a collision bug is reported, and how it becomes a test.
///
/// ```
/// use jostle_assets::Scene;
///
/// let json = r#"{"walls": [{"box": [20, 0, 1, 8]}],
///                "bodies": [{"name": "hero", "box": [0, 0, 8, 8]}],
///                "ticks": [{"move": {"hero": [500, 0]}}],
///                "expect": {"bodies": {"hero": [12, 0]}}}"#;
/// for scene in Scene::read("thin.json", &[("thin.json", json.as_bytes())])? {
///     assert!(scene?.run()?.failures().is_empty());
/// }
/// # Ok::<(), jostle_assets::AssetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    file: PathBuf,
    /// Which line of the file it is, if each has one.
    line: Option<usize>,
    /// Each thing's tag is its place in `names`.
    world: World<usize>,
    names: Vec<String>,
    bodies: Vec<BodyId>,
    ticks: Vec<Ticks>,
    rays: Vec<[Vec2; 2]>,
    ray_filter: Filter,
    expect: expect::Expect,
}

/// One or more ticks that are all alike.
#[derive(Clone, Debug)]
struct Ticks {
    unstick: Vec<BodyId>,
    /// `None` for a tick that only unsticks.
    moves: Option<Vec<(BodyId, Vec2)>>,
    repeat: u32,
}

impl Scene {
    /// Reads the scenes of a file: one on each line if its name ends in `.jsonl`, and otherwise one.
    /// A bad line is an error in its place, so that the others can still run.
    pub fn read(
        path: impl AsRef<Path>,
        files: impl Files,
    ) -> Result<impl Iterator<Item = Result<Self>>> {
        let path = path.as_ref();
        let Text { path, content } = Text::decode(Source::new(path, &files).open(path)?);
        if content.trim().is_empty() {
            return Err(AssetError::invalid(&path, "the file is empty"));
        }
        let parts = if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("jsonl")) {
            let lines = content.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
            lines.map(|(line, number)| (line.to_owned(), Some(number))).collect()
        } else {
            vec![(content, None)]
        };
        Ok(parts.into_iter().map(move |(content, line)| {
            read::scene(&Text { path: path.clone(), content }, line)
                .map_err(|error| on_line(error, line))
        }))
    }

    /// An error of the scene as a whole.
    fn error(&self, cause: String) -> AssetError {
        on_line(AssetError::invalid(&self.file, cause), self.line)
    }
}

fn on_line(error: AssetError, line: Option<usize>) -> AssetError {
    let column = error.place().map_or(1, |(_, column)| column);
    match line {
        Some(line) => error.at(line, column),
        None => error,
    }
}
