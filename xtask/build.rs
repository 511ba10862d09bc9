//! Lists the manual's pages for `src/lib.rs`, so that a new page cannot be forgotten.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../docs");
    let mut pages = vec!["README.md".to_owned()];
    for entry in fs::read_dir("../docs")? {
        pages.push(format!("docs/{}", entry?.file_name().display()));
    }
    // The guide's code is part of a game, and `cargo xtask ci manual` builds it there.
    pages.retain(|page| page.ends_with(".md") && page != "docs/guide.md");

    let module = |page: &String| {
        let name = page.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_lowercase();
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/../{page}")"#);
        format!("#[doc = include_str!({path})] mod {name} {{}}\n")
    };
    let modules: String = pages.iter().map(module).collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), modules)?)
}
