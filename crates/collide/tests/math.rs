//! The fixed-point maths, against floats.

use jostle_collide::{Angle, Error, Fx, Vec2};

fn samples() -> impl Iterator<Item = Fx> + Clone {
    let sizes = [0, 1, 2, 127, 128, 129, 255, 256, 384, 1000, 77_777, 1 << 24, i32::MAX];
    sizes.into_iter().flat_map(|raw| [Fx::from_raw(raw), Fx::from_raw(-raw)])
}

fn nearest(value: f64) -> Fx {
    Fx::from_raw((value * 256.0).round() as i32)
}

#[test]
fn arithmetic_gives_the_nearest_value_and_saturates() {
    for (a, b) in samples().flat_map(|a| samples().map(move |b| (a, b))) {
        let (x, y) = (a.to_f64(), b.to_f64());
        assert_eq!(
            [a + b, a - b, a * b, a / b],
            [x + y, x - y, x * y, x / y].map(nearest),
            "{a}, {b}"
        );
        assert_eq!(Vec2::new(a, b).length(), nearest(x.hypot(y)));
        let [mut times, mut over] = [Vec2::new(a, -a); 2];
        times *= b;
        over /= b;
        assert_eq!([times, over], [Vec2::new(a * b, -a * b), Vec2::new(a / b, -a / b)]);
        assert_eq!(a.lerp(b, Fx::ONE), b);
        assert_eq!((-a).lerp(-b, Fx::HALF), -a.lerp(b, Fx::HALF));
    }
}

#[test]
fn whole_parts_and_roots_match_floats() {
    for a in samples() {
        let x = a.to_f64();
        assert_eq!(
            [a.floor(), a.ceil(), a.round()],
            [x.floor(), x.ceil(), x.round()].map(|v| v as i32)
        );
        assert_eq!(a.sqrt(), nearest(x.sqrt()));
        assert_eq!(a.to_string().parse(), Ok(x));
    }
}

#[test]
fn a_float_is_rounded_once_or_refused() {
    assert_eq!(Fx::try_from(0.5 / 256.0), Ok(Fx::STEP));
    assert_eq!(Fx::try_from(-0.5 / 256.0), Ok(-Fx::STEP));
    assert_eq!(Fx::try_from(0.499_999_999_999_999_94 / 256.0), Ok(Fx::ZERO));
    assert_eq!(Fx::try_from(1e9), Err(Error::BadFloat(1e9)));
    assert!(Fx::try_from(f32::NAN).unwrap_err().to_string().contains("NaN"));
}

#[test]
fn a_new_length_keeps_the_direction_of_any_vector() {
    for v in samples().flat_map(|x| samples().map(move |y| Vec2::new(x, y))) {
        let (x, y) = (v.x.to_f64(), v.y.to_f64());
        let scale = 100.0 / x.hypot(y);
        assert_eq!(v.with_length(100), Vec2::new(nearest(x * scale), nearest(y * scale)), "{v:?}");
    }
}

#[test]
fn angles_match_floats_and_come_back_from_their_vectors() {
    for steps in (-100_000..100_000).step_by(37) {
        let degrees = Fx::from_raw(steps);
        let (angle, radians) = (Angle::from(degrees), degrees.to_f64().to_radians());
        assert_eq!([angle.cos(), angle.sin()], [radians.cos(), radians.sin()].map(nearest));
        assert_eq!(Vec2::from_angle(angle, 1000).angle(), angle);
        assert_eq!(Vec2::from_angle(-angle, 7).y, -Vec2::from_angle(angle, 7).y);
    }
    assert_eq!(Angle::turns(-3, 8), Angle::degrees(225));
    assert_eq!(Vec2::ZERO.angle(), Angle::ZERO);
}
