//! Reading a crate's items, through all its modules.

use std::fs;
use std::path::Path;

use quote::ToTokens;
use syn::{Attribute, Item};

use crate::tools::Result;

/// An item, and what the modules round it say.
pub(super) struct Placed {
    pub(super) item: Item,
    /// Their `cfg` attributes.
    pub(super) conditions: Vec<Attribute>,
    /// Whether one of them is `#[doc(hidden)]`.
    pub(super) hidden: bool,
    /// Tells the items of one module from those of another.
    pub(super) module: String,
}

/// Every item of the crate that starts at `root`, but for those of tests.
pub(super) fn read(root: &Path) -> Result<Vec<Placed>> {
    flatten(parse(root)?, root.parent().unwrap_or(root), &[], false)
}

fn parse(path: &Path) -> Result<Vec<Item>> {
    let parsed = fs::read_to_string(path).map(|text| syn::parse_file(&text));
    let in_file = |error: &dyn std::error::Error| format!("{}: {error}", path.display());
    Ok(parsed.map_err(|error| in_file(&error))?.map_err(|error| in_file(&error))?.items)
}

/// `folder` is where the files of this module's own modules are.
pub(super) fn flatten(
    items: Vec<Item>,
    folder: &Path,
    conditions: &[Attribute],
    hidden: bool,
) -> Result<Vec<Placed>> {
    let mut all = Vec::new();
    for item in items {
        match item {
            Item::Mod(module) if has(&module.attrs, "cfg (test)") => {}
            Item::Mod(module) => {
                let inner = folder.join(module.ident.to_string());
                let items = match module.content {
                    Some((_, items)) => items,
                    None if inner.join("mod.rs").is_file() => parse(&inner.join("mod.rs"))?,
                    None => parse(&inner.with_extension("rs"))?,
                };
                let own = module.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg"));
                let conditions: Vec<_> = conditions.iter().chain(own).cloned().collect();
                all.extend(flatten(
                    items,
                    &inner,
                    &conditions,
                    hidden || is_hidden(&module.attrs),
                )?);
            }
            item => {
                let (conditions, module) = (conditions.to_vec(), folder.display().to_string());
                all.push(Placed { item, conditions, hidden, module });
            }
        }
    }
    Ok(all)
}

pub(super) fn is_hidden(attributes: &[Attribute]) -> bool {
    has(attributes, "doc (hidden)")
}

/// Whether one of `attributes` is `wanted`, as its tokens print.
pub(super) fn has(attributes: &[Attribute], wanted: &str) -> bool {
    attributes.iter().any(|attribute| attribute.meta.to_token_stream().to_string() == wanted)
}
