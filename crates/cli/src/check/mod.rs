//! `jostle check`: what was read from a file, what blocks and why, and what looks wrong.

mod map;
mod sheet;
mod world;

use std::path::PathBuf;

use jostle::{AssetErrorKind, Disk, SheetFile};
use serde_json::Value;

use crate::failure::Outcome;
use crate::map_args::{MapArgs, Maps};
use crate::{output, values};

/// Say what was read from a map or a sprite sheet, what blocks and why, and what looks wrong
#[derive(clap::Args)]
#[command(after_help = "Example: jostle check castle.ldtk --level 2")]
pub(crate) struct Args {
    /// A map from Pyxel Edit, Tiled or LDtk, or a sprite sheet from Aseprite
    file: PathBuf,
    /// Print one JSON object, for scripts
    #[arg(long)]
    json: bool,
    /// Read the file as a sprite sheet: a plain PNG with frames of this size, or a .pyxel
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    #[arg(conflicts_with_all = ["tileset", "rules", "level", "world"])]
    frame: Option<[u32; 2]>,
    #[command(flatten)]
    how: MapArgs,
}

/// The same facts for a script and for a person.
struct Findings {
    json: Value,
    lines: Vec<String>,
    warnings: Vec<String>,
}

pub(crate) fn run(args: Args) -> Outcome {
    let Findings { json, lines, warnings } = match args.frame {
        Some(frame) => sheet::findings(&SheetFile::read_grid(&args.file, Disk, frame)?),
        None => match args.how.read(&args.file) {
            Err(error) if error.kind() == AssetErrorKind::NotAMap => {
                sheet::findings(&SheetFile::load(&args.file)?)
            }
            maps => match maps? {
                Maps::One(map) => map::findings(&map),
                Maps::World(world) => world::findings(&world),
            },
        },
    };
    if args.json {
        return output::print_line(json);
    }
    // The warnings are this command's result, so they go with the rest.
    let warnings = warnings.iter().map(|warning| format!("warning: {warning}"));
    let lines: Vec<_> = lines.into_iter().chain(warnings).collect();
    output::print_line(format_args!("{}: {}", args.file.display(), lines.join("\n")))
}

fn count(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The first few items, with commas between them.
fn list(mut items: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<_> = items.by_ref().take(20).collect();
    match items.count() {
        0 if shown.is_empty() => shown.push("none".into()),
        0 => {}
        more => shown.push(format!("and {more} more")),
    }
    shown.join(", ")
}
