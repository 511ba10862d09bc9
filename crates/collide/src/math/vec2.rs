use core::fmt;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{Angle, Fx, between, div_nearest, length};
use crate::Error;

/// A point or a move. `x` grows to the right, and `y` grows down.
///
/// ```
/// use jostle_collide::{Fx, Vec2};
///
/// let way = Vec2::px(30, 40);
/// assert_eq!(way.length(), Fx::px(50));
/// assert_eq!(way.with_length(5), Vec2::px(3, 4));
/// ```
///
/// For friction, use [`decay`](Self::decay) or [`move_toward`](Self::move_toward), which reach
/// zero. `velocity * Fx::ratio(49, 50)` never does, because small products round back up.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vec2 {
    /// The horizontal part, which grows to the right.
    pub x: Fx,
    /// The vertical part, which grows downward.
    pub y: Fx,
}

impl Vec2 {
    /// The origin, or no move.
    pub const ZERO: Self = Self::px(0, 0);
    /// One pixel to the left.
    pub const LEFT: Self = Self::px(-1, 0);
    /// One pixel to the right.
    pub const RIGHT: Self = Self::px(1, 0);
    /// One pixel up.
    pub const UP: Self = Self::px(0, -1);
    /// One pixel down.
    pub const DOWN: Self = Self::px(0, 1);

    /// A vector from whole pixels or [`Fx`] values. For floats, use `Vec2::try_from([x, y])`.
    #[inline]
    pub fn new(x: impl Into<Fx>, y: impl Into<Fx>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// A vector of whole pixels, for constants.
    pub const fn px(x: i32, y: i32) -> Self {
        Self { x: Fx::px(x), y: Fx::px(y) }
    }

    /// The vector of this length that points along `angle`.
    pub fn from_angle(angle: Angle, length: impl Into<Fx>) -> Self {
        Self::new(length, 0).rotate(angle)
    }

    /// The direction of the vector. That of a zero vector is [`Angle::ZERO`].
    pub fn angle(self) -> Angle {
        Angle::atan2(self.y, self.x)
    }

    /// The vector turned by `angle`, clockwise on the screen.
    pub fn rotate(self, angle: Angle) -> Self {
        let ([x, y], [cos, sin]) = (self.wide(), angle.unit());
        Self::saturate([x * cos - y * sin, x * sin + y * cos].map(|v| div_nearest(v, Angle::UNIT)))
    }

    /// The length, to the nearest step.
    pub fn length(self) -> Fx {
        Fx::root(self.square())
    }

    /// How far it is to `other`.
    pub fn distance(self, other: Self) -> Fx {
        (other - self).length()
    }

    /// The same direction with another length. A zero vector stays zero.
    pub fn with_length(self, length: impl Into<Fx>) -> Self {
        let square = self.square();
        if square == 0 {
            return self;
        }
        // A short vector is scaled up first, or the rounding of its length would distort the result.
        let shift = square.leading_zeros().saturating_sub(2) / 2;
        let (old, new) = ((square << (2 * shift)).isqrt() as i64, length.into().wide());
        Self::saturate(self.wide().map(|v| div_nearest((v << shift) * new, old)))
    }

    /// The same direction with length 1. A zero vector stays zero.
    pub fn normalize(self) -> Self {
        self.with_length(Fx::ONE)
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Fx {
        let ([ax, ay], [bx, by]) = (self.wide(), other.wide());
        Fx::quotient(ax * bx + ay * by, Fx::ONE.wide())
    }

    /// The point that lies the share `t` of the way from here to `to`.
    ///
    /// Repeating it can stop short of `to`. [`move_toward`](Self::move_toward) arrives.
    pub const fn lerp(self, to: Self, t: Fx) -> Self {
        Self { x: self.x.lerp(to.x, t), y: self.y.lerp(to.y, t) }
    }

    /// The point that is `step` nearer to `target` along a straight line, or `target` itself if
    /// that is within `step`. Any positive `step` gets nearer, and a negative one counts as zero.
    ///
    /// On a velocity, it is a steady acceleration, or toward [`ZERO`](Self::ZERO) a steady brake.
    ///
    /// ```
    /// # use jostle_collide::Vec2;
    /// assert_eq!(Vec2::px(6, 8).move_toward(Vec2::ZERO, 5), Vec2::px(3, 4));
    /// assert_eq!(Vec2::px(1, 1).move_toward(Vec2::ZERO, 5), Vec2::ZERO);
    /// ```
    pub fn move_toward(self, target: Self, step: impl Into<Fx>) -> Self {
        let (gap, step) = (between(target.raw(), self.raw()), step.into().wide().max(0));
        let distance = length(gap);
        if distance <= step {
            return target;
        }
        let [x, y] = shorten(gap, |longer| longer - div_nearest(longer * step, distance));
        Self::saturate([target.x.wide() + x, target.y.wide() + y])
    }

    /// The share `keep` of the vector, rounded so that repeating it ends at zero and holds the
    /// direction on the way. `keep` is as for [`Fx::decay`].
    ///
    /// ```
    /// # use jostle_collide::{Fx, Vec2};
    /// let (mut position, mut velocity) = (Vec2::ZERO, Vec2::px(3, 1));
    /// while velocity != Vec2::ZERO {
    ///     position += velocity;
    ///     velocity = velocity.decay(Fx::ratio(49, 50));
    /// }
    /// assert!(position.distance(Vec2::px(136, 45)) < Fx::ONE);
    /// ```
    pub fn decay(self, keep: Fx) -> Self {
        Self::saturate(shorten(self.wide(), |longer| Fx::saturate(longer).decay(keep).wide()))
    }

    /// The pixel that holds this point.
    pub const fn floor(self) -> [i32; 2] {
        [self.x.floor(), self.y.floor()]
    }

    /// The nearest floats, for another engine to draw with.
    pub const fn to_f32(self) -> [f32; 2] {
        [self.x.to_f32(), self.y.to_f32()]
    }

    #[inline]
    pub(crate) const fn raw(self) -> [i32; 2] {
        [self.x.raw(), self.y.raw()]
    }

    #[inline]
    pub(crate) const fn from_raw([x, y]: [i32; 2]) -> Self {
        Self { x: Fx::steps(x), y: Fx::steps(y) }
    }

    #[inline]
    pub(crate) const fn wide(self) -> [i64; 2] {
        [self.x.wide(), self.y.wide()]
    }

    #[inline]
    pub(crate) const fn saturate([x, y]: [i64; 2]) -> Self {
        Self { x: Fx::saturate(x), y: Fx::saturate(y) }
    }

    fn square(self) -> u64 {
        self.wide().iter().map(|v| (v * v) as u64).sum()
    }
}

/// Gives the longer part of `vector` the size that `shrink` picks, and scales the other to match.
///
/// Friction often takes less than half a subpixel a tick from the shorter part. Rounding to the nearest
/// subpixel would give that back each time, and rounding down would take a whole one, so either would bend a
/// long slide. The part is dithered instead: it rounds up as often as its fraction says.
fn shorten(vector: [i64; 2], shrink: impl FnOnce(i64) -> i64) -> [i64; 2] {
    /// This is 2³² over the golden ratio, whose multiples spread evenly over all 32-bit numbers.
    const GOLDEN: u32 = 0x9e37_79b9;

    let old = vector[0].abs().max(vector[1].abs());
    if old == 0 {
        return vector;
    }
    let [old, new] = [old, shrink(old)].map(|size| size as u64);
    // The dither is below `old`, so a part that scales to a whole number of subpixels stays exact.
    let dither = (u64::from(((old * old) as u32).wrapping_mul(GOLDEN)) * old) >> 32;
    vector.map(|part| ((part.unsigned_abs() * new + dither) / old) as i64 * part.signum())
}

impl From<[i32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [i32; 2]) -> Self {
        Self::px(x, y)
    }
}

/// Rounds each part once. NaN and a value that does not fit are errors.
impl TryFrom<[f64; 2]> for Vec2 {
    type Error = Error;

    fn try_from([x, y]: [f64; 2]) -> Result<Self, Error> {
        Ok(Self { x: x.try_into()?, y: y.try_into()? })
    }
}

/// Rounds each part once. NaN and a value that does not fit are errors.
impl TryFrom<[f32; 2]> for Vec2 {
    type Error = Error;

    fn try_from(parts: [f32; 2]) -> Result<Self, Error> {
        parts.map(f64::from).try_into()
    }
}

impl fmt::Debug for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl Add for Vec2 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl<N: Into<Fx>> Mul<N> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: N) -> Self {
        let factor = factor.into();
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl<N: Into<Fx>> Div<N> for Vec2 {
    type Output = Self;

    #[inline]
    fn div(self, divisor: N) -> Self {
        let divisor = divisor.into();
        Self { x: self.x / divisor, y: self.y / divisor }
    }
}

impl<N: Into<Fx>> MulAssign<N> for Vec2 {
    fn mul_assign(&mut self, factor: N) {
        *self = *self * factor;
    }
}

impl<N: Into<Fx>> DivAssign<N> for Vec2 {
    fn div_assign(&mut self, divisor: N) {
        *self = *self / divisor;
    }
}
