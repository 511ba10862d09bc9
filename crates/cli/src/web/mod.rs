//! `jostle web`: a game as static files for the browser.

mod cargo;
mod serve;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use lzma_rust2::{LzmaOptions, LzmaWriter};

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
    /// Then serve them, to this computer only
    #[arg(long)]
    serve: bool,
    /// The port for --serve [default: 8000, or a free one if that is taken]
    #[arg(long, value_name = "N", requires = "serve")]
    port: Option<u16>,
}

/// A file's name and its content.
type File = (String, Vec<u8>);

pub(crate) fn run(args: Args) -> Outcome {
    let project = cargo::Project::here()?;
    let game = match &args.example {
        Some(name) => project.game("example", Some(name))?,
        None => project.game("bin", args.bin.as_deref())?,
    };
    let module = game.build()?;

    // The page comes from the jostle that the game is built with, which may be another than ours.
    let mut files = read_page(&game.engine.join("web"), &game.name)?;
    files.push(("game.wasm.lzma".to_owned(), pack(&read(&module)?)?));

    let folder = args.output.unwrap_or_else(|| project.target_directory.join("web"));
    fs::create_dir_all(&folder).map_err(|error| Failure::in_file(&folder, error))?;
    for (name, bytes) in &files {
        write_file(&folder.join(name), bytes)?;
    }
    print_line(folder.display())?;
    if args.serve { serve::serve(&files, args.port) } else { Ok(()) }
}

/// The page's files. Until the game has started and given its title, the page bears its name.
fn read_page(folder: &Path, name: &str) -> Outcome<Vec<File>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| Failure::in_file(folder, error))? {
        let entry = entry.map_err(|error| Failure::in_file(folder, error))?;
        let mut bytes = read(&entry.path())?;
        if entry.file_name() == "index.html" {
            bytes = String::from_utf8_lossy(&bytes).replace("{title}", &escape(name)).into_bytes();
        }
        files.push((entry.file_name().to_string_lossy().into_owned(), bytes));
    }
    Ok(files)
}

/// Packs a module for the page's `lzma.js`.
fn pack(module: &[u8]) -> Outcome<Vec<u8>> {
    // WebAssembly is aligned to nothing, so a byte's place says nothing about it.
    let options = LzmaOptions { pb: 0, lc: 4, nice_len: 273, ..LzmaOptions::with_preset(6) };
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, Some(module.len() as u64))?;
    packer.write_all(module)?;
    Ok(packer.finish()?)
}

fn read(path: &Path) -> Outcome<Vec<u8>> {
    fs::read(path).map_err(|error| Failure::in_file(path, error))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
