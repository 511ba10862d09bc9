//! Cutting an item down to what its users can see.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::{
    Attribute, Fields, FnArg, ImplItem, Item, Pat, Signature, TraitItem, Visibility, parse_quote,
};

use super::source::{has, is_hidden};

/// The attributes that make a difference to a user.
const KEPT: [&str; 7] =
    ["cfg", "cfg_attr", "deprecated", "derive", "macro_export", "non_exhaustive", "repr"];

/// The item without its bodies, values, comments and private parts, under the `conditions` of its
/// modules. `None` if nothing of it is public.
///
/// `pub` is enough to tell, because the lint `unreachable_pub` refuses any that is not exported.
pub(super) fn trim(mut item: Item, conditions: &[Attribute]) -> Option<Item> {
    let (is_public, attributes) = match &mut item {
        Item::Const(it) => {
            *it.expr = parse_quote!(_);
            (is_pub(&it.vis), &mut it.attrs)
        }
        Item::Static(it) => {
            *it.expr = parse_quote!(_);
            (is_pub(&it.vis), &mut it.attrs)
        }
        Item::Enum(it) => {
            for variant in &mut it.variants {
                keep(&mut variant.attrs);
                variant.fields.iter_mut().for_each(|field| keep(&mut field.attrs));
            }
            (is_pub(&it.vis), &mut it.attrs)
        }
        Item::Fn(it) => {
            function(&mut it.sig, &mut it.block);
            (is_pub(&it.vis), &mut it.attrs)
        }
        Item::Impl(it) => {
            let is_trait = it.trait_.is_some();
            it.items.retain_mut(|member| impl_member(member, is_trait));
            (is_trait || !it.items.is_empty(), &mut it.attrs)
        }
        Item::Macro(it) => {
            it.mac.tokens = macro_tokens(it.mac.tokens.clone(), it.ident.is_some());
            (true, &mut it.attrs)
        }
        Item::Struct(it) => {
            fields(&mut it.fields);
            (is_pub(&it.vis), &mut it.attrs)
        }
        Item::Trait(it) => {
            it.items.iter_mut().for_each(trait_member);
            (is_pub(&it.vis), &mut it.attrs)
        }
        Item::Type(it) => (is_pub(&it.vis), &mut it.attrs),
        Item::Union(it) => (is_pub(&it.vis), &mut it.attrs),
        _ => return None,
    };
    let is_shown = is_public && !is_hidden(attributes) && !has(attributes, "cfg (test)");
    keep(attributes);
    attributes.splice(..0, conditions.iter().cloned());
    is_shown.then_some(item)
}

pub(super) fn is_pub(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn keep(attributes: &mut Vec<Attribute>) {
    attributes.retain(|attribute| KEPT.iter().any(|name| attribute.path().is_ident(name)));
}

/// Private fields become one that stands for them all.
fn fields(fields: &mut Fields) {
    let (list, stand_in) = match fields {
        Fields::Named(fields) => (&mut fields.named, parse_quote!(private: _)),
        Fields::Unnamed(fields) => (&mut fields.unnamed, parse_quote!(_)),
        Fields::Unit => return,
    };
    let count = list.len();
    *list = list
        .iter()
        .filter(|field| is_pub(&field.vis) && !is_hidden(&field.attrs))
        .cloned()
        .collect();
    list.iter_mut().for_each(|field| keep(&mut field.attrs));
    list.extend((list.len() < count).then_some::<syn::Field>(stand_in));
}

/// How a function takes its arguments apart, and whether it changes them, is its own affair.
fn function(signature: &mut Signature, body: &mut syn::Block) {
    body.stmts.clear();
    for input in &mut signature.inputs {
        match input {
            FnArg::Receiver(own) if own.reference.is_none() => own.mutability = None,
            FnArg::Receiver(_) => {}
            FnArg::Typed(typed) => match &mut *typed.pat {
                Pat::Ident(name) => name.mutability = None,
                other => *other = parse_quote!(_),
            },
        }
    }
}

/// Says whether the member stays. A trait's own listing has its functions and constants.
fn impl_member(member: &mut ImplItem, is_trait: bool) -> bool {
    let (is_public, attributes) = match member {
        ImplItem::Const(it) => {
            it.expr = parse_quote!(_);
            (is_pub(&it.vis), &mut it.attrs)
        }
        ImplItem::Fn(it) => {
            function(&mut it.sig, &mut it.block);
            (is_pub(&it.vis), &mut it.attrs)
        }
        ImplItem::Type(it) => (true, &mut it.attrs),
        ImplItem::Macro(it) => (!is_trait, &mut it.attrs),
        _ => return false,
    };
    let is_shown = is_public && !is_hidden(attributes);
    keep(attributes);
    is_shown
}

fn trait_member(member: &mut TraitItem) {
    match member {
        TraitItem::Const(it) => keep(&mut it.attrs),
        TraitItem::Fn(it) => {
            keep(&mut it.attrs);
            it.default.iter_mut().for_each(|body| body.stmts = parse_quote!(provided));
        }
        TraitItem::Type(it) => keep(&mut it.attrs),
        _ => {}
    }
}

/// A macro is not expanded, so its definition and its calls stand for the items that it makes.
/// They lose their comments, the bodies of functions, and a closure that ends a call.
fn macro_tokens(tokens: TokenStream, is_definition: bool) -> TokenStream {
    let (mut kept, mut in_function) = (Vec::new(), false);
    for token in tokens {
        match token {
            TokenTree::Punct(sign) if sign.as_char() == '|' && !is_definition => break,
            TokenTree::Group(group) if group.to_string().starts_with("[doc") => _ = kept.pop(),
            TokenTree::Group(group) => {
                let is_body =
                    group.delimiter() == Delimiter::Brace && std::mem::take(&mut in_function);
                let inside = if is_body { TokenStream::new() } else { group.stream() };
                kept.push(
                    Group::new(group.delimiter(), macro_tokens(inside, is_definition)).into(),
                );
            }
            other => {
                in_function |= other.to_string() == "fn";
                kept.push(other);
            }
        }
    }
    TokenStream::from_iter(kept)
}
