//! `jostle web`: a game as static files for the browser.

mod cargo;
mod order;
mod page;
mod script;
mod serve;

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use wasmparser::{Parser, Payload};

use self::page::Page;
use crate::failure::{Failure, Outcome};
use crate::output::{print_line, write_file};

/// Build the game in this folder for the browser, as static files
#[derive(clap::Args)]
#[command(after_help = "Example: jostle web --serve")]
pub(crate) struct Args {
    /// The program to build, where there are several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Build this example instead
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Where the files go [default: target/web]
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Where "Play online" makes its rooms, such as wss://HOST [default: the page's host, if it is a relay]
    #[arg(long, value_name = "URL", value_parser = page::parse_relay)]
    relay: Option<String>,
    /// Then serve them, with a relay for online play, to this computer only
    #[arg(long)]
    serve: bool,
    /// The port for --serve [default: 8000, or a free one if that is taken]
    #[arg(long, value_name = "N", requires = "serve")]
    port: Option<u16>,
}

/// The game's module, gzipped. Hosts refuse endings that they do not know, and some unpack `.gz`.
const MODULE: &str = "game.bin";

/// A file's name and its content.
type File = (String, Vec<u8>);

pub(crate) fn run(args: Args) -> Outcome {
    let project = cargo::Project::here()?;
    let game = match &args.example {
        Some(name) => project.game("example", Some(name))?,
        None => project.game("bin", args.bin.as_deref())?,
    };
    // The page comes from the jostle that the game is built with, which may be another than ours.
    let page = game.engine.join("web");
    if page.join("lzma.js").exists() {
        let cause = "the game uses this older jostle, whose page this command cannot build; \
                     update the game's `jostle` dependency, or use the command of that release";
        return Err(Failure::in_file(&game.engine, cause));
    }
    let built = game.build()?;
    let sorted = order::sort_functions(&read(&built)?);
    let sorted = sorted.map_err(|error| Failure::in_file(&built, error))?;
    let (is_online, relay) = (has_online_play(&sorted), args.relay.as_deref());
    if relay.is_some() && !is_online {
        return Err(Failure::usage("--relay needs a game with jostle's `online` feature"));
    }
    let module = gzip(&sorted)?;
    let mut files =
        Page { name: &game.name, module_size: module.len(), is_online, relay }.read(&page)?;
    files.push((MODULE.to_owned(), module));

    let folder = args.output.unwrap_or_else(|| project.target_directory.join("web"));
    fs::create_dir_all(&folder).map_err(|error| Failure::in_file(&folder, error))?;
    for (name, bytes) in &files {
        write_file(&folder.join(name), bytes)?;
    }
    print_line(folder.display())?;
    if args.serve { serve::serve(&files, args.port) } else { Ok(()) }
}

/// Whether the game is built with the feature `online`, which exports this function.
fn has_online_play(module: &[u8]) -> bool {
    Parser::new(0).parse_all(module).any(|payload| match payload {
        Ok(Payload::ExportSection(all)) => {
            all.into_iter().flatten().any(|it| it.name == "jostle_join")
        }
        _ => false,
    })
}

/// Zopfli's first pass gives 5% less than `gzip -9`. Two more gain a kilobyte, and later ones little.
fn gzip(bytes: &[u8]) -> Outcome<Vec<u8>> {
    let options = zopfli::Options {
        iteration_count: const { NonZero::new(3).unwrap() },
        // Each block gets codes of its own. The default, 15, is too few for a mix of code and art.
        maximum_block_splits: 100,
        ..Default::default()
    };
    let mut packed = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut packed)?;
    Ok(packed)
}

fn read(path: &Path) -> Outcome<Vec<u8>> {
    fs::read(path).map_err(|error| Failure::in_file(path, error))
}
