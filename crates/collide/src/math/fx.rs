use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::div_nearest;
use crate::Error;

/// A fixed-point number: a whole multiple of 1/256, between about ±8 million.
///
/// Arithmetic rounds to the nearest step, halves away from zero, so a mirrored sum gives the
/// mirrored result. It saturates where an integer would wrap or panic, division by zero included.
///
/// ```
/// use jostle_collide::Fx;
///
/// const SPEED: Fx = Fx::ratio(3, 4);
/// assert_eq!(SPEED * 4, Fx::px(3));
/// assert_eq!((SPEED * SPEED).to_string(), "0.5625");
/// ```
///
/// For friction, use [`decay`](Self::decay) or [`move_toward`](Self::move_toward), which reach
/// zero. `speed * Fx::ratio(49, 50)` never does, because a small product rounds back up to `speed`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Fx(i32);

const STEPS: i64 = 256;

impl Fx {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1/256, the smallest step.
    pub const STEP: Self = Self(1);
    /// 1/2.
    pub const HALF: Self = Self(128);
    /// 1.
    pub const ONE: Self = Self(256);
    /// The largest value, just under 8,388,608.
    pub const MAX: Self = Self(i32::MAX);
    /// The smallest value, `-MAX`.
    pub const MIN: Self = Self(-i32::MAX);

    /// A whole number of pixels.
    #[inline]
    pub const fn px(pixels: i32) -> Self {
        Self::saturate(pixels as i64 * STEPS)
    }

    /// The value nearest to `numerator / denominator`.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::quotient(numerator as i64 * STEPS, denominator as i64)
    }

    /// The value that is this many steps of 1/256.
    #[inline]
    pub const fn from_raw(steps: i32) -> Self {
        Self::saturate(steps as i64)
    }

    /// Does what [`Self::from_raw`] does, for a number of subpixels that is known to be in range.
    #[inline]
    pub(crate) const fn steps(steps: i32) -> Self {
        Self(steps)
    }

    /// The value in steps of 1/256.
    #[inline]
    pub const fn raw(self) -> i32 {
        self.0
    }

    /// The largest whole number that is not above the value.
    #[inline]
    pub const fn floor(self) -> i32 {
        self.0 >> 8
    }

    /// The smallest whole number that is not below the value.
    pub const fn ceil(self) -> i32 {
        ((self.wide() + STEPS - 1) >> 8) as i32
    }

    /// The nearest whole number, halves away from zero.
    pub const fn round(self) -> i32 {
        div_nearest(self.wide(), STEPS) as i32
    }

    /// The value without its sign.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// -1, 0 or 1.
    pub const fn signum(self) -> i32 {
        self.0.signum()
    }

    /// The nearest square root, or 0 for a negative value.
    pub const fn sqrt(self) -> Self {
        if self.0 <= 0 { Self::ZERO } else { Self::root((self.wide() * STEPS) as u64) }
    }

    /// The value that lies the share `t` of the way from here to `to`.
    ///
    /// Repeating it can stop short of `to`. [`move_toward`](Self::move_toward) arrives.
    pub const fn lerp(self, to: Self, t: Self) -> Self {
        let way = div_nearest((to.wide() - self.wide()) * t.wide(), STEPS);
        Self::saturate(self.wide() + way)
    }

    /// The value that is `step` nearer to `target`, or `target` itself if that is within `step`.
    ///
    /// A negative `step` counts as zero.
    ///
    /// ```
    /// # use jostle_collide::Fx;
    /// assert_eq!(Fx::px(5).move_toward(0, 2), Fx::px(3));
    /// assert_eq!(Fx::px(-1).move_toward(0, 2), Fx::ZERO);
    /// ```
    pub fn move_toward(self, target: impl Into<Self>, step: impl Into<Self>) -> Self {
        let step = step.into().wide().max(0);
        Self::saturate(self.wide() + (target.into().wide() - self.wide()).clamp(-step, step))
    }

    /// The share `keep` of the value, rounded toward zero, so that repeating it ends at zero.
    ///
    /// `keep` is held between 0 and 1. The weakest friction is `Fx::ratio(255, 256)`, since a
    /// share any nearer to 1 rounds to that or to 1, which is no friction.
    ///
    /// ```
    /// # use jostle_collide::Fx;
    /// const ICE: Fx = Fx::ratio(49, 50);
    ///
    /// let (mut decayed, mut multiplied) = (Fx::px(3), Fx::px(3));
    /// for _ in 0..600 {
    ///     decayed = decayed.decay(ICE);
    ///     multiplied *= ICE;
    /// }
    /// assert_eq!(decayed, Fx::ZERO);
    /// assert_eq!(multiplied, Fx::ratio(25, 256));
    /// ```
    pub fn decay(self, keep: Self) -> Self {
        Self::saturate(self.wide() * keep.wide().clamp(0, STEPS) / STEPS)
    }

    /// The value as a float, exactly.
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / STEPS as f64
    }

    /// The nearest `f32`, which is exact up to 65,536.
    pub const fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }

    #[inline]
    pub(crate) const fn wide(self) -> i64 {
        self.0 as i64
    }

    #[inline]
    pub(crate) const fn saturate(steps: i64) -> Self {
        if steps > Self::MAX.wide() {
            Self::MAX
        } else if steps < Self::MIN.wide() {
            Self::MIN
        } else {
            Self(steps as i32)
        }
    }

    /// The value nearest to `n / d` subpixels.
    #[inline]
    pub(crate) const fn quotient(n: i64, d: i64) -> Self {
        if d == 0 {
            return Self::saturate(n.signum() * i64::MAX);
        }
        Self::saturate(div_nearest(n * d.signum(), d.abs()))
    }

    /// The square root of `square`, to the nearest subpixel.
    pub(crate) const fn root(square: u64) -> Self {
        let low = square.isqrt();
        Self::saturate((low + (square - low * low > low) as u64) as i64)
    }
}

impl From<i32> for Fx {
    fn from(pixels: i32) -> Self {
        Self::px(pixels)
    }
}

/// Rounds once, to the nearest step. NaN and a value that does not fit are errors.
impl TryFrom<f64> for Fx {
    type Error = Error;

    fn try_from(value: f64) -> Result<Self, Error> {
        let steps = value * STEPS as f64;
        if steps.is_nan() || steps.abs() > Self::MAX.0 as f64 {
            return Err(Error::BadFloat(value));
        }
        // `core` has no `round`. Subtracting the whole part is exact, whereas adding a half could itself
        // round.
        let whole = steps as i64;
        Ok(Self::saturate(whole + ((steps - whole as f64) * 2.0) as i64))
    }
}

/// Rounds once, to the nearest step. NaN and a value that does not fit are errors.
impl TryFrom<f32> for Fx {
    type Error = Error;

    fn try_from(value: f32) -> Result<Self, Error> {
        Self::try_from(f64::from(value))
    }
}

/// Prints the exact value, with no more digits than it needs.
impl fmt::Display for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.wide().abs();
        let mut text = alloc::format!("{}.{:08}", steps / STEPS, steps % STEPS * 390_625);
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
        f.pad_integral(self.0 >= 0, "", &text)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Neg for Fx {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

/// Implements an operator and its compound assignment, with a whole number or an `Fx` on the right.
macro_rules! operator {
    ($Op:ident $op:ident $Assign:ident $assign:ident, $Right:ty, |$a:ident, $b:ident| $body:expr) => {
        impl $Op<$Right> for Fx {
            type Output = Self;

            #[inline]
            fn $op(self, $b: $Right) -> Self {
                let $a = self.wide();
                $body
            }
        }

        impl $Assign<$Right> for Fx {
            #[inline]
            fn $assign(&mut self, right: $Right) {
                *self = $Op::$op(*self, right);
            }
        }
    };
}

operator!(Add add AddAssign add_assign, Fx, |a, b| Fx::saturate(a + b.wide()));
operator!(Add add AddAssign add_assign, i32, |a, b| Fx::saturate(a + i64::from(b) * STEPS));
operator!(Sub sub SubAssign sub_assign, Fx, |a, b| Fx::saturate(a - b.wide()));
operator!(Sub sub SubAssign sub_assign, i32, |a, b| Fx::saturate(a - i64::from(b) * STEPS));
operator!(Mul mul MulAssign mul_assign, Fx, |a, b| Fx::quotient(a * b.wide(), STEPS));
operator!(Mul mul MulAssign mul_assign, i32, |a, b| Fx::saturate(a * i64::from(b)));
operator!(Div div DivAssign div_assign, Fx, |a, b| Fx::quotient(a.saturating_mul(STEPS), b.wide()));
operator!(Div div DivAssign div_assign, i32, |a, b| Fx::quotient(a, i64::from(b)));

impl Sum for Fx {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        Self::saturate(values.map(Self::wide).sum())
    }
}
