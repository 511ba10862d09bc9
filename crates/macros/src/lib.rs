//! The macros that the `jostle` crate re-exports. They are procedural, and Rust keeps those in a
//! crate of their own.

use std::path::{Path, PathBuf};
use std::{env, fs};

use proc_macro::TokenStream;

/// Files that Windows leaves in a folder, and hides.
const LITTER: [&str; 2] = ["Thumbs.db", "desktop.ini"];

const DERIVE_SERDE: &str = r#"
    #[derive(::jostle::serde::Serialize, ::jostle::serde::Deserialize)]
    #[serde(crate = "::jostle::serde")]"#;

/// Builds every file in a folder and below it into the program, as a `&[(&str, &[u8])]` that any
/// reader takes as its `Files`. So the game runs from any folder, and in a browser.
///
/// The folder is found from the package's `Cargo.toml`. Hidden files and backups that end in `~`
/// are left out.
///
/// ```
/// # use jostle_macros::include_folder;
/// static FILES: &[(&str, &[u8])] = include_folder!("src");
/// assert_eq!(FILES[0].0, "lib.rs");
/// ```
///
/// Cargo builds the game again when one of the files changes or goes. It sees a new one only if
/// the package has a `build.rs` with this in its `main`, as a game from `jostle new` does:
///
/// ```
/// println!("cargo::rerun-if-changed=assets");
/// ```
#[proc_macro]
pub fn include_folder(input: TokenStream) -> TokenStream {
    let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
    let code = expand(&package, &input.to_string())
        .unwrap_or_else(|error| format!("::core::compile_error!({error:?})"));
    code.parse().expect("`Debug` writes any text as a valid literal")
}

/// Lets a struct or an enum be saved. It derives serde's `Serialize` and `Deserialize`, with no need
/// for the game to depend on serde. Attributes such as `#[serde(default)]` work below it.
#[proc_macro_attribute]
pub fn saveable(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let code = match arguments.is_empty() {
        true => DERIVE_SERDE,
        false => r#"::core::compile_error!("`saveable` takes no arguments");"#,
    };
    let mut code: TokenStream = code.parse().expect("both texts are valid Rust");
    code.extend(item);
    code
}

fn expand(package: &Path, argument: &str) -> Result<String, String> {
    let folder = (argument.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')))
        .filter(|folder| !folder.contains(['"', '\\']))
        .ok_or(r#"name one folder in quotes, with `/` between its parts, such as "art/sprites""#)?;
    let mut files = Vec::new();
    list(&package.join(folder), "", &mut files)?;
    // The order of a folder differs between computers, and the program must not.
    files.sort();
    let entry = |(name, path): &(String, String)| {
        format!("({name:?}, ::core::include_bytes!({path:?}) as &[u8]),")
    };
    Ok(format!("&[{}] as &[(&str, &[u8])]", files.iter().map(entry).collect::<String>()))
}

/// Adds each file's name, which starts with `prefix`, and its whole path.
fn list(folder: &Path, prefix: &str, files: &mut Vec<(String, String)>) -> Result<(), String> {
    let unreadable = |path: &Path, error| format!("cannot read {}: {error}", path.display());
    for entry in fs::read_dir(folder).map_err(|error| unreadable(folder, error))? {
        let entry = entry.map_err(|error| unreadable(folder, error))?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if name.starts_with('.') || name.ends_with('~') || LITTER.contains(&&*name) {
            continue;
        }
        let about = fs::metadata(&path).map_err(|error| unreadable(&path, error))?;
        if about.is_dir() {
            list(&path, &format!("{prefix}{name}/"), files)?;
        } else if about.is_file() {
            let text = path.to_str().ok_or_else(|| format!("{} is not UTF-8", path.display()))?;
            files.push((format!("{prefix}{name}"), text.to_owned()));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_below_the_folder_is_listed_in_order_but_for_hidden_ones() {
        let package = tempfile::tempdir().unwrap();
        let wanted = ["b.png", "sfx/hit it.ogg", "sfx/old/é.wav", "z.tmx"];
        let unwanted = [".DS_Store", ".git/HEAD", "b.png~", "sfx/Thumbs.db", "../beside.png"];
        for name in unwanted.iter().chain(wanted.iter().rev()) {
            let path = package.path().join("art").join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, name).unwrap();
        }
        let code = expand(package.path(), r#""art""#).unwrap();
        assert_eq!(code.split('"').skip(1).step_by(4).collect::<Vec<_>>(), wanted);
    }

    #[test]
    fn a_missing_folder_and_a_wrong_argument_say_so() {
        let error = |argument| expand(Path::new("game"), argument).unwrap_err();
        let missing = format!("cannot read {}: ", Path::new("game").join("art").display());
        assert!(error(r#""art""#).starts_with(&missing));
        for argument in ["", "art", r#""art", "maps""#, r#""art\\maps""#] {
            assert!(error(argument).starts_with("name one folder in quotes"), "{argument}");
        }
    }
}
