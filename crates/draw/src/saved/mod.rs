//! What the engine's crates share to save their values. It is no part of the API.
//!
//! Serde gives `deserialize` no context. So the assets that a save refers to are [lent](Lent::lend) to
//! the thread for the length of one call, and nothing of them stays behind.

mod pictures;

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use jostle_collide::state_hash;

/// While assets are listed, each is written as this, and its index.
const MARK: &str = "\0asset ";

thread_local! {
    static LENT: RefCell<Lent> = const { RefCell::new(Lent { assets: Vec::new(), is_listing: false }) };
}

/// A game's assets, each with its name.
#[derive(Default)]
pub struct Lent {
    assets: Vec<(Option<String>, Box<dyn Any>)>,
    is_listing: bool,
}

impl Lent {
    /// Gathers the assets that are serialized while `write` runs. They have no names yet.
    pub fn list<R>(write: impl FnOnce() -> R) -> (R, Self) {
        let listing = Self { assets: Vec::new(), is_listing: true };
        listing.lend(|| (write(), Self { is_listing: false, ..LENT.take() }))
    }

    /// Names the asset with this [index](listed_index).
    pub fn name(&mut self, index: usize, name: &str) {
        if let Some((own, _)) = self.assets.get_mut(index) {
            *own = Some(name.to_owned());
        }
    }

    /// Lets all that is saved or loaded while `action` runs refer to these assets.
    pub fn lend<R>(self, action: impl FnOnce() -> R) -> R {
        /// Puts back what was lent before, even after a panic.
        struct Before(Lent);

        impl Drop for Before {
            fn drop(&mut self) {
                LENT.set(std::mem::take(&mut self.0));
            }
        }

        let _before = Before(LENT.replace(self));
        action()
    }
}

/// While assets are being listed, adds this one, and gives the text to write in its place.
pub fn list<A: Any + Clone>(asset: &A) -> Option<String> {
    LENT.with_borrow_mut(|lent| {
        lent.is_listing.then(|| {
            lent.assets.push((None, Box::new(asset.clone())));
            format!("{MARK}{}", lent.assets.len() - 1)
        })
    })
}

/// The index of the asset that [`list`] gave this text for.
pub fn listed_index(text: &str) -> Option<usize> {
    text.strip_prefix(MARK)?.parse().ok()
}

/// The first answer that `pick` gives for a lent asset of its type, and that asset's name.
pub fn find<A: Any, R>(mut pick: impl FnMut(&str, &A) -> Option<R>) -> Option<R> {
    LENT.with_borrow(|lent| {
        lent.assets.iter().find_map(|(name, asset)| pick(name.as_ref()?, asset.downcast_ref()?))
    })
}

/// The error for an asset that is not among those lent.
pub fn not_lent(asset: impl std::fmt::Display) -> String {
    format!("{asset} is not among the game's assets")
}

/// A copy of `value` that lasts until the program ends, for the `&'static` fields of a loaded value.
/// Loading an equal value again takes no more memory.
pub fn intern<T: Any + Eq + Hash + Sync>(value: T) -> &'static T {
    static KNOWN: Mutex<BTreeMap<u64, Vec<&'static (dyn Any + Sync)>>> =
        Mutex::new(BTreeMap::new());

    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let alike = known.entry(state_hash(&value)).or_default();
    let mut kept = alike.iter().filter_map(|&other| (other as &dyn Any).downcast_ref());
    kept.find(|&other| *other == value).unwrap_or_else(|| {
        let kept: &'static T = Box::leak(Box::new(value));
        alike.push(kept);
        kept
    })
}

/// Implements `Deserialize` for a struct with these fields, and refuses one that fails a check.
#[doc(hidden)]
#[macro_export]
macro_rules! deserialize_checked {
    ($Type:ident $(<$T:ident>)? { $($field:ident: $Field:ty),* }, $is_valid:expr, $otherwise:literal) => {
        impl<'de $(, $T: serde::Deserialize<'de>)?> serde::Deserialize<'de> for $Type $(<$T>)? {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                struct $Type $(<$T>)? { $($field: $Field),* }

                let $Type { $($field),* } = serde::Deserialize::deserialize(from)?;
                if $is_valid { Ok(Self { $($field),* }) } else { Err(serde::de::Error::custom($otherwise)) }
            }
        }
    };
}
