//! Fixed-point maths. Intermediates are wide, and rounding is symmetric about zero.

mod angle;
mod fx;
mod vec2;

pub use angle::Angle;
pub use fx::Fx;
pub use vec2::Vec2;

/// `n / d` to the nearest whole number, halves away from zero. `d` is positive.
pub(crate) const fn div_nearest(n: i64, d: i64) -> i64 {
    if n >= 0 { (n + d / 2) / d } else { (n - d / 2) / d }
}
