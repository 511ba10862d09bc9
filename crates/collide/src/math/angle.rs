use core::fmt;
use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use super::{Fx, div_nearest};

/// A direction, in steps of 1/256 degree. 0° points right and 90° down: clockwise on the screen.
///
/// ```
/// use jostle_collide::{Angle, Fx, Vec2};
///
/// assert_eq!(Angle::degrees(30).sin(), Fx::HALF);
/// assert_eq!(Vec2::px(-5, 5).angle(), Angle::degrees(135));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "Fx"))]
pub struct Angle(i32);

const QUARTER: i32 = 90 * 256;
const TURN: i32 = 4 * QUARTER;

impl Angle {
    /// The angle of 0°, which points to the right.
    pub const ZERO: Self = Self(0);

    /// The length of the vector that [`Self::unit`] gives.
    pub(crate) const UNIT: i64 = 1 << 30;

    /// An angle of this many whole degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self::wrap(degrees % 360 * 256)
    }

    /// The share `numerator / denominator` of a full turn. A denominator of 0 gives 0°.
    pub const fn turns(numerator: i32, denominator: i32) -> Self {
        match numerator.checked_rem(denominator) {
            Some(rest) => {
                Self::wrap(Fx::quotient(rest as i64 * TURN as i64, denominator as i64).raw())
            }
            None => Self::ZERO,
        }
    }

    /// The direction of the vector `(x, y)`. That of a zero vector is 0°.
    pub fn atan2(y: Fx, x: Fx) -> Self {
        let (run, rise) = (x.wide().abs(), y.wide().abs());
        let steep = rise > run;
        let (long, short) = if steep { (rise, run) } else { (run, rise) };
        // A binary search over the first octant finds the angle whose cross product with the vector is
        // nearest to zero.
        let miss = |steps| {
            let [cos, sin] = Self(steps).unit();
            long * sin - short * cos
        };
        let (mut low, mut high) = (0, QUARTER / 2);
        while high - low > 1 {
            let middle = (low + high) / 2;
            *(if miss(middle) < 0 { &mut low } else { &mut high }) = middle;
        }
        let eighth = if miss(low).abs() <= miss(high).abs() { low } else { high };
        let quarter = if steep { QUARTER - eighth } else { eighth };
        let half = if x < Fx::ZERO { 2 * QUARTER - quarter } else { quarter };
        Self::wrap(if y < Fx::ZERO { -half } else { half })
    }

    /// The angle in degrees, above -180 and up to 180.
    pub const fn to_degrees(self) -> Fx {
        Fx::from_raw(if self.0 > TURN / 2 { self.0 - TURN } else { self.0 })
    }

    /// The sine. [`Vec2::from_angle`](crate::Vec2::from_angle) is finer than multiplying by it.
    pub fn sin(self) -> Fx {
        Fx::quotient(self.unit()[1], Self::UNIT / 256)
    }

    /// The cosine.
    pub fn cos(self) -> Fx {
        Fx::quotient(self.unit()[0], Self::UNIT / 256)
    }

    /// The cosine and the sine, times [`Self::UNIT`].
    pub(crate) fn unit(self) -> [i64; 2] {
        let rest = self.0 % QUARTER;
        let (cos, sin) = (quarter_sine(QUARTER - rest), quarter_sine(rest));
        [[cos, sin], [-sin, cos], [-cos, -sin], [sin, -cos]][(self.0 / QUARTER) as usize]
    }

    const fn wrap(steps: i32) -> Self {
        Self(steps.rem_euclid(TURN))
    }
}

/// The sine of an angle up to 90°, times [`Angle::UNIT`], by its Taylor series.
fn quarter_sine(steps: i32) -> i64 {
    const HALF_PI: i64 = 1_686_629_713;
    if steps == QUARTER {
        return Angle::UNIT;
    }
    let times = |a: i64, b: i64| div_nearest(a * b, Angle::UNIT);
    let x = div_nearest(i64::from(steps) * HALF_PI, i64::from(QUARTER));
    let term =
        |rest, n: i64| Angle::UNIT - div_nearest(times(times(x, x), rest), 2 * n * (2 * n + 1));
    times(x, (1..=7).rev().fold(Angle::UNIT, term))
}

/// An angle of so many degrees.
impl From<Fx> for Angle {
    fn from(degrees: Fx) -> Self {
        Self::wrap(degrees.raw())
    }
}

impl fmt::Debug for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}°", self.to_degrees())
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::wrap(self.0 + other.0)
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::wrap(self.0 - other.0)
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self::wrap(-self.0)
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
