//! `jostle render`: a whole map, as a PNG.

use std::path::PathBuf;

use jostle::{Disk, RenderOptions, write_png};

use crate::failure::Outcome;
use crate::map_args::MapArgs;
use crate::output;

/// Draw a whole map, 1:1, on a clear background
#[derive(clap::Args)]
#[command(after_help = "Example: jostle render island.tmx --hitboxes -o walls.png")]
pub(crate) struct Args {
    /// A map from Pyxel Edit, Tiled or LDtk
    map: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Leave out the layers of objects and entities
    #[arg(long)]
    no_objects: bool,
    /// Draw what blocks: red blocks everyone, blue walkers, yellow walkers and swimmers, and
    /// purple any other mix
    #[arg(long)]
    hitboxes: bool,
    #[command(flatten)]
    how: MapArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let map = args.how.options().read(&args.map, Disk)?;
    output::refuse_to_overwrite(map.files(), &args.output)?;
    output::warn_of_map(&args.map, &map);
    let options = RenderOptions::new().objects(!args.no_objects).hitboxes(args.hitboxes);
    output::write_file(&args.output, &write_png(&map.render(options)?))
}
