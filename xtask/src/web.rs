//! The site: a folder for each game, and a page that lists them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::tools::{Result, Tool, cross, jostle, target_folder};

/// The most bytes that a game's files may take together, gzipped.
const BUDGET: usize = 500_000;

/// A game on the site. The title and the words about it are HTML.
pub(crate) struct Game {
    pub(crate) name: &'static str,
    title: &'static str,
    about: &'static str,
    /// The level that its picture shows.
    level: u32,
    /// Whether it has the feature `online`.
    is_online: bool,
}

pub(crate) const GAMES: [Game; 4] = [
    Game {
        name: "wick",
        title: "Wick",
        about: "Keep a lantern alight against thousands of creatures, with up to three friends.",
        level: 9,
        is_online: true,
    },
    Game {
        name: "wander",
        title: "Wander",
        about: "Walk, swim and fly round an island, and find every gem.",
        level: 1,
        is_online: false,
    },
    Game {
        name: "reboot",
        title: "Reboot",
        about: "Guard the core from malware tanks, alone or with a friend.",
        level: 1,
        is_online: true,
    },
    Game {
        name: "zero-day",
        title: "Zero Day",
        about: "Dash through fifteen arenas, and pick an upgrade after each.",
        level: 1,
        is_online: true,
    },
];

pub(crate) fn folder() -> PathBuf {
    target_folder().join("web")
}

/// With no relay, the games can be played online only from a host that is one.
pub(crate) fn build(relay: Option<&str>) -> Result {
    let mut cards = String::new();
    for Game { name, title, about, level, is_online } in GAMES {
        let game = folder().join(name);
        if game.exists() {
            fs::remove_dir_all(&game)?;
        }
        let relay = relay.filter(|_| is_online).map(|relay| format!("--relay={relay}"));
        cross(jostle(&format!("web --bin {name} --output"))?)?.arg(&game).args(relay).read()?;
        link_back(&game.join("index.html"))?;
        let picture =
            format!("play {name} --headless --level {level} --bot --ticks 300 --screenshot");
        jostle(&picture)?.arg(folder().join(format!("{name}.png"))).read()?;
        cards += &format!(
            r#"<a href="{name}/"><img src="{name}.png" alt=""><h2>{title}</h2><p>{about}</p></a>"#
        );

        let size = gzipped_size(&game)?;
        println!("{name}: {} kB gzipped", size.div_ceil(1000));
        if size > BUDGET {
            return Err(format!("{name} takes {size} bytes, over the budget of {BUDGET}").into());
        }
    }
    let index = folder().join("index.html");
    fs::write(&index, include_str!("site.html").replace("{games}", &cards))?;
    println!("{}", index.display());
    Ok(())
}

/// Builds the site, unless an earlier step of this run has.
pub(crate) fn build_once() -> Result {
    static IS_BUILT: AtomicBool = AtomicBool::new(false);
    if IS_BUILT.swap(true, Ordering::Relaxed) { Ok(()) } else { build(None) }
}

/// Shows a game's link to the folder above it, where the list is.
fn link_back(page: &Path) -> Result {
    let html = fs::read_to_string(page)?.replace(r#"id="back" class="hidden""#, r#"id="back""#);
    Ok(fs::write(page, html)?)
}

/// What a server sends for a folder: the module as it is, and each text file gzipped alone.
fn gzipped_size(folder: &Path) -> Result<usize> {
    let mut size = 0;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let mut bytes = fs::read(&path)?;
        if !path.ends_with("game.bin") {
            let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
            gzip.write_all(&bytes)?;
            bytes = gzip.finish()?;
        }
        size += bytes.len();
    }
    Ok(size)
}
