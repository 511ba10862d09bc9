//! A crate's public items as text, in an order that moving code about does not change.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Item, ItemImpl, ItemMacro, UseTree};

use super::source::{Placed, has};
use super::trim::{is_pub, trim};

/// The order of what is listed under one name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Definition,
    Methods,
    Trait,
}

pub(super) fn of(items: &[Placed]) -> String {
    let exports = |hidden: bool| {
        let trees = items.iter().filter_map(move |placed| match &placed.item {
            Item::Use(it) if is_pub(&it.vis) && placed.hidden == hidden => Some(&it.tree),
            _ => None,
        });
        trees.flat_map(paths)
    };
    let hidden: BTreeSet<_> =
        exports(true).filter_map(|path| Some(path.rsplit_once("::")?.1.to_owned())).collect();
    // A crate's own items are listed under their names, and those of others only here.
    let foreign = exports(false).filter(|path| path.starts_with("jostle") || path.contains(" as "));
    let foreign: BTreeSet<_> = foreign.map(|path| format!("pub use {path};\n")).collect();

    // By the item's name, then its heading: all blocks with one heading become one.
    let mut blocks = BTreeMap::<(String, Part, String), Vec<String>>::new();
    for placed in items.iter().filter(|placed| !placed.hidden) {
        let is_secret = |name: &String| hidden.contains(name) || is_private(name, placed, items);
        match trim(placed.item.clone(), &placed.conditions) {
            Some(Item::Impl(mut block)) if !names_in(heading(&block)).iter().any(is_secret) => {
                let members = std::mem::take(&mut block.items);
                let names = names_in(heading(&block));
                let own = names.into_iter().find(|name| definitions(name, items).next().is_some());
                let part = if block.trait_.is_some() { Part::Trait } else { Part::Methods };
                let key = (own.unwrap_or_default(), part, line(block.into()));
                let members =
                    members.into_iter().map(|member| line(syn::parse_quote!(impl _ { #member })));
                blocks.entry(key).or_default().extend(members.map(|text| inside(&text)));
            }
            Some(Item::Macro(it)) if !macro_matters(&it, items) => {}
            Some(Item::Impl(_)) | None => {}
            Some(item) => {
                let name = name(&item).map(|(name, _)| name).unwrap_or_default();
                if !hidden.contains(&name) {
                    blocks.entry((name, Part::Definition, text(item))).or_default();
                }
            }
        }
    }

    let (mut listing, mut last) = (String::from_iter(foreign), None);
    for ((name, part, heading), members) in &mut blocks {
        if last.replace(name) != Some(name) && !listing.is_empty() {
            listing += "\n";
        }
        listing +=
            heading.trim_end().trim_end_matches(if *part == Part::Definition { "" } else { " {}" });
        listing += "\n";
        members.sort_by_key(|member| {
            (member.split_once("fn ").map(|(_, name)| name.to_owned()), member.clone())
        });
        listing.extend(members.iter().map(|member| format!("    {member}\n")));
    }
    listing
}

/// Each path that a `use` names.
fn paths(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(it) => {
            paths(&it.tree).iter().map(|rest| format!("{}::{rest}", it.ident)).collect()
        }
        UseTree::Group(it) => it.items.iter().flat_map(paths).collect(),
        leaf => vec![leaf.to_token_stream().to_string()],
    }
}

/// An item's name, and whether it is `pub`. A macro's calls go by the macro's name.
fn name(item: &Item) -> Option<(String, bool)> {
    let (name, visibility) = match item {
        Item::Const(it) => (&it.ident, &it.vis),
        Item::Enum(it) => (&it.ident, &it.vis),
        Item::Fn(it) => (&it.sig.ident, &it.vis),
        Item::Static(it) => (&it.ident, &it.vis),
        Item::Struct(it) => (&it.ident, &it.vis),
        Item::Trait(it) => (&it.ident, &it.vis),
        Item::Type(it) => (&it.ident, &it.vis),
        Item::Union(it) => (&it.ident, &it.vis),
        Item::Macro(it) => {
            return Some((it.ident.as_ref().or(it.mac.path.get_ident())?.to_string(), true));
        }
        _ => return None,
    };
    Some((name.to_string(), is_pub(visibility)))
}

/// The module of each type or trait with this name, and whether it is `pub`.
fn definitions<'a>(wanted: &str, items: &'a [Placed]) -> impl Iterator<Item = (&'a str, bool)> {
    let types = items.iter().filter(|placed| {
        matches!(placed.item, Item::Enum(_) | Item::Struct(_) | Item::Trait(_) | Item::Type(_))
    });
    types.filter_map(move |placed| {
        let (_, is_public) = name(&placed.item).filter(|(name, _)| name == wanted)?;
        Some((placed.module.as_str(), is_public))
    })
}

/// Whether a name that is used at `place` means a private type: one of its own module, or one that
/// it imports from this crate. In doubt it does not, so that too much is listed, and never too little.
fn is_private(name: &str, place: &Placed, items: &[Placed]) -> bool {
    let mut imports = items.iter().filter_map(|placed| match &placed.item {
        Item::Use(it) if placed.module == place.module => Some(paths(&it.tree)),
        _ => None,
    });
    let is_ours = |path: &String| {
        ["crate::", "self::", "super::"].iter().any(|start| path.starts_with(start))
            && path.ends_with(&format!("::{name}"))
    };
    match definitions(name, items).find(|&(module, _)| module == place.module) {
        Some((_, is_public)) => !is_public,
        None => {
            imports.any(|paths| paths.iter().any(is_ours))
                && definitions(name, items).map(|(_, is_public)| is_public).max() == Some(false)
        }
    }
}

/// Whether a macro's definition or call may have to do with anything public: a macro that is
/// exported or writes `pub` or `impl`, a call that names such a macro, and the macro so called.
fn macro_matters(it: &ItemMacro, items: &[Placed]) -> bool {
    let all = || {
        items
            .iter()
            .filter_map(|placed| if let Item::Macro(it) = &placed.item { Some(it) } else { None })
    };
    let mentions = |it: &ItemMacro, word: &str| {
        names_in(it.mac.to_token_stream()).iter().any(|name| name == word)
    };
    let makes = |it: &ItemMacro| {
        has(&it.attrs, "macro_export") || mentions(it, "pub") || mentions(it, "impl")
    };
    let makers = || all().filter(|it| makes(it)).filter_map(|it| it.ident.as_ref());
    let uses = |call: &ItemMacro| makers().any(|maker| mentions(call, &maker.to_string()));
    makes(it)
        || match &it.ident {
            Some(name) => all().any(|call| call.mac.path.is_ident(name) && uses(call)),
            None => uses(it),
        }
}

/// The type of an `impl`, and then its trait.
fn heading(block: &ItemImpl) -> TokenStream {
    let (own, of) = (&block.self_ty, block.trait_.as_ref().map(|(_, path, _)| path));
    quote!(#own #of)
}

fn names_in(tokens: TokenStream) -> Vec<String> {
    let names = |token| match token {
        TokenTree::Ident(name) => vec![name.to_string()],
        TokenTree::Group(group) => names_in(group.stream()),
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(names).collect()
}

/// A function takes one line, and anything else as many as it needs.
fn text(item: Item) -> String {
    match item {
        Item::Fn(_) => line(item).replace(" {}", ";"),
        _ => pretty(item),
    }
}

fn pretty(item: Item) -> String {
    prettyplease::unparse(&syn::File { shebang: None, attrs: Vec::new(), items: vec![item] })
}

fn line(item: Item) -> String {
    let words = pretty(item).split_whitespace().collect::<Vec<_>>().join(" ");
    words.replace("( ", "(").replace(", )", ")").replace(", {", " {")
}

/// The one member of a block.
fn inside(block: &str) -> String {
    block.trim_start_matches("impl _ { ").trim_end_matches(" }").replace(" {}", ";")
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::super::source::flatten;

    fn listing(source: &str) -> String {
        let items = syn::parse_file(source).unwrap().items;
        super::of(&flatten(items, Path::new(""), &[], false).unwrap())
    }

    const SOURCE: &str = "
        /// Words.
        #[derive(Clone)] pub struct Dot { pub x: i32, secret: u8 }
        pub enum Kind { Near, Far(u8) }
        struct Helper;
        impl From<Helper> for Dot { fn from(_: Helper) -> Self { one() } }
        impl Default for Dot { fn default() -> Self { one() } }
        impl Dot { pub fn grow(mut self, by: i32) -> Self { one() } fn inner() {} }
        #[cfg(unix)] mod more { pub const LIMIT: u8 = 7; }
        impl fmt::Display for Dot {}
        mod tools { struct Display; pub fn launch() {} }
        #[doc(hidden)] pub mod cli { pub use crate::tools::launch; }
        macro_rules! make { ($T:ident) => { pub struct $T; impl $T { pub fn of() { one() } } }; }
        make!(Made);";

    #[test]
    fn each_change_that_a_user_could_notice_changes_the_listing() {
        for (old, new) in [
            ("pub x: i32", "pub x: i64"),
            (", secret: u8", ""),
            ("#[derive(Clone)]", ""),
            ("Far(u8)", "Far(u8), Gone"),
            ("pub enum", "#[non_exhaustive] pub enum"),
            ("impl Default for Dot", "impl Default for Kind"),
            ("impl fmt::Display for Dot {}", ""),
            ("by: i32", "by: u32"),
            ("fn inner", "pub fn inner"),
            ("cfg(unix)", "cfg(windows)"),
            ("#[doc(hidden)]", ""),
            ("pub fn of()", "pub fn of(x: u8)"),
            ("Made", "Other"),
        ] {
            assert_ne!(listing(&SOURCE.replace(old, new)), listing(SOURCE), "{old}");
        }
    }

    #[test]
    fn no_other_change_does() {
        for (old, new) in [
            ("Words", "Other words"),
            ("one()", "two()"),
            ("secret: u8", "hidden: u16, more: u8"),
            ("Helper", "Aide"),
            ("make!(", "macro_rules! own { () => { 1 }; } make!("),
            ("mut self", "self"),
            ("launch()", "launch(now: bool)"),
            ("mod more", "mod moved"),
            (" fn inner", "} impl Dot { fn inner"),
        ] {
            assert_eq!(listing(&SOURCE.replace(old, new)), listing(SOURCE), "{old}");
        }
    }
}
