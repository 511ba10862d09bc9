//! `jostle new`: a small game that works, in a new folder.

mod engine;
mod install;
mod manifest;
mod name;
mod workspace;

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use self::engine::Engine;
use crate::failure::{Failure, Outcome};
use crate::output::{print_line, warn};

/// The files that every game gets unchanged.
const FILES: &[(&str, &[u8])] = jostle::include_files!(
    "../../template",
    [
        "assets/fox.aseprite",
        "assets/island.tmx",
        "assets/slime.aseprite",
        "assets/things.aseprite",
        "assets/tiles.png",
        "assets/tiles.tsx",
        "build.rs",
        "rustfmt.toml",
        "src/game.rs",
        "src/hero.rs",
        "src/slime.rs",
        "src/tests.rs",
    ]
);
const README: &str = include_str!("../../template/README.md");
const ASSETS: &str = include_str!("../../template/src/assets.rs");
const MAIN: &str = include_str!("../../template/src/main.rs");
const GITIGNORE: &str = "/target\n*.replay\n";

/// Make a small game that works, in a new folder
#[derive(clap::Args)]
#[command(after_help = "Example: jostle new my-game && cd my-game && cargo run

With neither --path nor --git, the game gets its jostle from where this command came from.")]
pub(crate) struct Args {
    /// The game's name, and its folder's. In a path, such as games/pong, the last part is the name
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// Depend on the jostle in this folder: a checkout, or its unpacked packages
    #[arg(long, value_name = "DIR", conflicts_with = "git")]
    path: Option<PathBuf>,
    /// Depend on the jostle in this git repository
    #[arg(long, value_name = "URL", value_parser = git_url)]
    git: Option<String>,
}

fn git_url(text: &str) -> Result<String, &'static str> {
    let is_whole = text.split_once("://").is_some_and(|(a, b)| !a.is_empty() && !b.is_empty());
    is_whole
        .then(|| text.to_owned())
        .ok_or("Cargo needs a whole URL, which begins with https://, ssh:// or file://")
}

pub(crate) fn run(Args { folder, path, git }: Args) -> Outcome {
    if folder.symlink_metadata().is_ok() {
        return Err(Failure::in_file(&folder, "this is already there: pick another name"));
    }
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name::check(&name).map_err(Failure::usage)?;
    let engine = match (path, git) {
        (Some(path), _) => Engine::in_folder(&path)?,
        (_, Some(url)) => Engine::Git { url, reference: None },
        _ => Engine::of_this_command()?,
    };
    let parent = Path::new(".").join(folder.parent().unwrap_or(&folder));
    let parent = parent.canonicalize().map_err(|error| cannot_make(&folder, error))?;

    let (package, settings) = (manifest::package(&name, &engine), manifest::settings(&engine));
    let workspace = workspace::that_lists(&parent.join(&*name));
    let manifest = match workspace {
        Some(_) => package,
        None => [&package, manifest::STANDS_ALONE, &settings].join("\n"),
    };
    let readme = README.replace("{name}", &name);
    let main = MAIN.replace("{id}", &format!("{:016x}", RandomState::new().hash_one(0)));
    // The template is also built where it lies, as a part of this package.
    let assets = ASSETS.replace("template/assets", "assets");
    let own = [
        ("Cargo.toml", &*manifest),
        ("src/assets.rs", &assets),
        ("src/main.rs", &main),
        ("README.md", &readme),
        (".gitignore", GITIGNORE),
    ];
    let files = FILES.iter().copied().chain(own.map(|(path, text)| (path, text.as_bytes())));
    write_folder(&parent, &name, files).map_err(|error| cannot_make(&folder, error))?;

    if let Some(workspace) = workspace {
        warn(format_args!(
            "{} lists this folder as a member, so only its settings count. Give it those of these \
             that it lacks:\n\n{}",
            workspace.display(),
            settings.trim_end()
        ));
    }
    print_line(format_args!(
        "made {}, with {engine}\n\
         In that folder, `cargo run` plays it, and README.md says what to change.",
        folder.display()
    ))
}

fn cannot_make(folder: &Path, error: io::Error) -> Failure {
    Failure::in_file(folder, format_args!("cannot make this folder: {error}"))
}

/// Writes a folder whole or not at all: under another name first.
fn write_folder<'a>(
    parent: &Path,
    name: &str,
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> io::Result<()> {
    let scratch = tempfile::tempdir_in(parent)?;
    let draft = scratch.path().join(name);
    for (path, bytes) in files {
        let path = draft.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&draft))?;
        fs::write(path, bytes)?;
    }
    fs::rename(draft, parent.join(name))
}
