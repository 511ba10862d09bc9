use core::fmt;

/// Why a call was refused. The world is then as it was.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A float is NaN, or too large for an [`Fx`](crate::Fx).
    BadFloat(f64),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadFloat(value) => write!(f, "{value} is not a number of pixels that fits"),
        }
    }
}

impl core::error::Error for Error {}
