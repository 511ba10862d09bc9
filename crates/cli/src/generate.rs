//! `jostle generate`: an island from a seed, as files that an artist can open.

use std::fs;
use std::path::PathBuf;

use jostle::Island;
use jostle_wander::{SIDE_FILE, TILESET};

use crate::failure::{Failure, Outcome};
use crate::{output, values};

/// How a side file that this command wrote begins.
const HEADING: &str = "# Made by jostle generate";

/// Write a generated island as a Pyxel Edit export, with its tileset and side file
#[derive(clap::Args)]
#[command(after_help = "Example: jostle generate --seed 7 -o isle.json && jostle play isle.json")]
pub(crate) struct Args {
    /// The map to write. OUT.tiles.png and OUT.jostle.toml go beside it
    #[arg(short, long, value_name = "OUT.json")]
    output: PathBuf,
    /// The same seed and size always give the same island
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Its width and height in cells, each from 12 to 512
    #[arg(long, value_name = "WxH", default_value = "48x36", value_parser = island_size)]
    size: [u32; 2],
}

fn island_size(text: &str) -> Result<[u32; 2], String> {
    let size = values::size(text)?;
    let (least, most) = Island::SIDES.into_inner();
    let fits = size.iter().all(|side| Island::SIDES.contains(side));
    fits.then_some(size)
        .ok_or(format!("each side must be within the limit of {least} to {most} cells"))
}

pub(crate) fn run(Args { output: map, seed, size }: Args) -> Outcome {
    let (tileset, side_file) = (map.with_extension("tiles.png"), map.with_extension("jostle.toml"));
    // The user named only the map, so work of theirs in the other two files is not overwritten.
    let is_theirs = [
        (&tileset, fs::read(&tileset).is_ok_and(|old| old != TILESET)),
        (&side_file, fs::read(&side_file).is_ok_and(|old| !old.starts_with(HEADING.as_bytes()))),
    ];
    if let Some((path, _)) = is_theirs.into_iter().find(|&(_, is_theirs)| is_theirs) {
        return Err(Failure::in_file(
            path,
            "this file is in the way: move it, or pick another name",
        ));
    }
    let island = Island::generate(seed, size);
    let rules =
        island.to_side_file(&tileset.file_name().unwrap_or_default().to_string_lossy(), SIDE_FILE);
    let rules = format!("{HEADING} --seed {seed} --size {}x{}\n{rules}", size[0], size[1]);
    output::write_file(&map, island.to_json().as_bytes())?;
    output::write_file(&tileset, TILESET)?;
    output::write_file(&side_file, rules.as_bytes())?;
    output::print_line(format_args!(
        "wrote {}, {} and {}",
        map.display(),
        tileset.display(),
        side_file.display()
    ))
}
