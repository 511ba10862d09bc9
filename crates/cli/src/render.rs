//! `jostle render`: a whole map, as a PNG.

use std::path::PathBuf;

use jostle::{RenderOptions, write_png};

use crate::failure::Outcome;
use crate::map_args::{MapArgs, Maps};
use crate::output;

/// Draw a whole map or world, 1:1, on a clear background
#[derive(clap::Args)]
#[command(after_help = "Example: jostle render island.tmx --hitboxes -o walls.png")]
pub(crate) struct Args {
    /// A map from Pyxel Edit, Tiled or LDtk, or a Tiled world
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
    let maps = args.how.read(&args.map)?;
    output::refuse_to_overwrite(maps.start().files(), &args.output)?;
    maps.warn(&args.map);
    let options = RenderOptions::new().objects(!args.no_objects).hitboxes(args.hitboxes);
    let image = match &maps {
        Maps::World(world) if args.how.files.world || args.how.level.is_none() => {
            world.render(options)
        }
        _ => maps.start().render(options),
    };
    output::write_file(&args.output, &write_png(&image?))
}
