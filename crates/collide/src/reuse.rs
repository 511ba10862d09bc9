//! Clones that use their memory again, or share it.

#[cfg(not(target_has_atomic = "ptr"))]
pub(crate) use alloc::rc::Rc as Shared;
#[cfg(target_has_atomic = "ptr")]
pub(crate) use alloc::sync::Arc as Shared;

/// Implements `Clone` field by field. A derived `clone_from` would allocate everything anew.
macro_rules! clone_fields {
    ($Type:ident $(<$T:ident>)? { $($field:ident),* $(,)? }) => {
        impl $(<$T: Clone>)? Clone for $Type $(<$T>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

pub(crate) use clone_fields;

/// Working memory, whose contents change no result. A clone starts empty, and `clone_from` leaves it.
#[derive(Default)]
pub(crate) struct Scratch<S>(pub(crate) S);

impl<S: Default> Clone for Scratch<S> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}
