//! The crate's modules import one way, in the order of the table in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

const ORDER: &str = "error movement source image map sheet rules picture formats load level report island watch scene";

fn files_in(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_in(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|w| !w.is_empty())
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(src.join("lib.rs")).unwrap();
    // A name at the crate's root is a module, or is re-exported from one.
    let rank = |name: &str| {
        let exports = lib.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap());
        let mut exports = exports.filter(|export| identifiers(export).any(|word| word == name));
        let module = exports.next().map_or(name, |export| identifiers(export).next().unwrap());
        ORDER.split(' ').position(|listed| listed == module).expect(name)
    };
    for file in files_in(src.clone()).into_iter().filter(|file| !file.ends_with("lib.rs")) {
        let top = Path::new(file.strip_prefix(&src).unwrap().iter().next().unwrap());
        let own = rank(top.file_stem().unwrap().to_str().unwrap());
        let text = fs::read_to_string(&file).unwrap();
        let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        for path in code.split("crate::").skip(1) {
            let names: Vec<_> = match path.starts_with('{') {
                true => identifiers(path.split('}').next().unwrap()).collect(),
                false => identifiers(path).take(1).collect(),
            };
            for name in names {
                assert!(rank(name) <= own, "{} imports {name}", file.display());
            }
        }
    }
}
