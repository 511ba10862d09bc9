//! Fixed-point maths. Intermediates are wide, and rounding is symmetric about zero.

mod angle;
mod fx;
mod vec2;

pub use angle::Angle;
pub use fx::Fx;
pub use vec2::Vec2;

/// `n / d` to the nearest whole number, halves away from zero. `d` is positive.
pub(crate) const fn div_nearest(n: i64, d: i64) -> i64 {
    (n + d / 2 * (n >> 63 | 1)) / d
}

/// A value for each axis: x, then y.
#[inline(always)]
pub(crate) fn xy<T>(mut of: impl FnMut(usize) -> T) -> [T; 2] {
    [of(0), of(1)]
}

pub(crate) fn dot(a: [i64; 2], b: [i64; 2]) -> i128 {
    i128::from(a[0]) * i128::from(b[0]) + i128::from(a[1]) * i128::from(b[1])
}

/// Positive if `b` points clockwise of `a`, on the screen.
pub(crate) fn cross(a: [i64; 2], b: [i64; 2]) -> i128 {
    dot(a, [b[1], -b[0]])
}

/// The vector from `from` to `to`.
pub(crate) fn between(from: [i32; 2], to: [i32; 2]) -> [i64; 2] {
    xy(|axis| i64::from(to[axis]) - i64::from(from[axis]))
}

/// Whether the whole segment from the origin to `way` is further than `distance` from `point`.
#[inline]
pub(crate) fn stays_away(point: [i64; 2], way: [i64; 2], distance: i32) -> bool {
    let (near, ahead, square) = (i128::from(distance).pow(2), dot(point, way), dot(way, way));
    let from_end = xy(|k| point[k] - way[k]);
    let passes = ahead <= 0 || ahead >= square || cross(point, way).pow(2) > near * square;
    dot(point, point) > near && dot(from_end, from_end) > near && passes
}

/// The length of `v`, rounded down.
pub(crate) fn length(v: [i64; 2]) -> i64 {
    root(dot(v, v))
}

/// The square root of a number that is not negative, rounded down.
pub(crate) fn root(square: i128) -> i64 {
    let square = square as u128;
    u64::try_from(square).map_or_else(|_| square.isqrt() as i64, |square| square.isqrt() as i64)
}

/// Scales `v` by a power of two, so that its longer part has `bits` bits. Scaling up keeps the direction
/// exactly, and scaling down truncates.
pub(crate) fn rescale(v: [i64; 2], bits: u32) -> [i64; 2] {
    let used = 64 - (v[0].abs() | v[1].abs()).leading_zeros();
    let (up, down) = (bits.saturating_sub(used), used.saturating_sub(bits));
    v.both(|part| (part.abs() << up >> down) * part.signum())
}

/// `n / d`, rounded toward zero. Most operands fit in 64 bits, where division is several times quicker.
#[inline]
pub(crate) fn divide(n: i128, d: i128) -> i128 {
    match (i64::try_from(n), i64::try_from(d)) {
        (Ok(n @ -0x7fff_ffff_ffff_ffff..), Ok(d)) => (n / d).into(),
        _ => n / d,
    }
}

/// `n / d`, rounded up. `d` is positive.
#[inline]
pub(crate) fn div_up(n: i128, d: i128) -> i128 {
    -div_down(-n, d)
}

/// `n / d`, rounded down. `d` is positive. Unlike `div_euclid`, it does not branch on a sign.
#[inline]
pub(crate) fn div_down(n: i128, d: i128) -> i128 {
    if d & (d - 1) == 0 {
        return n >> d.trailing_zeros();
    }
    let negative = n >> 127;
    divide(n ^ negative, d) ^ negative
}

/// Provides `map` for a pair. The standard `array::map` is often not inlined, which the hot loops cannot
/// afford.
pub(crate) trait Both<T> {
    fn both<U>(self, change: impl FnMut(T) -> U) -> [U; 2];
}

impl<T> Both<T> for [T; 2] {
    #[inline(always)]
    fn both<U>(self, mut change: impl FnMut(T) -> U) -> [U; 2] {
        let [a, b] = self;
        [change(a), change(b)]
    }
}
