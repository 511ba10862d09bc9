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

fn vectors() -> impl Iterator<Item = Vec2> + Clone {
    samples().flat_map(|x| samples().map(move |y| Vec2::new(x, y)))
}

/// A vector in steps of 1/256.
fn steps(v: Vec2) -> [f64; 2] {
    [v.x, v.y].map(|part| f64::from(part.raw()))
}

fn mirror(v: Vec2) -> Vec2 {
    Vec2::new(-v.x, v.y)
}

fn transpose(v: Vec2) -> Vec2 {
    Vec2::new(v.y, v.x)
}

#[test]
fn a_number_moves_toward_its_target_by_the_step_and_never_past_it() {
    for Vec2 { x: from, y: target } in vectors() {
        for step in samples() {
            let (gap, reach) = (target.to_f64() - from.to_f64(), step.to_f64().max(0.0));
            let moved = from.move_toward(target, step);
            assert_eq!(moved, nearest(from.to_f64() + gap.signum() * gap.abs().min(reach)));
            let along_x = Vec2::new(from, 7).move_toward(Vec2::new(target, 7), step);
            assert_eq!(along_x, Vec2::new(moved, 7));
        }
    }
}

#[test]
fn a_number_decays_to_its_share_rounded_toward_zero() {
    for Vec2 { x: value, y: keep } in vectors() {
        let share = f64::from(value.raw()) * keep.to_f64().clamp(0.0, 1.0);
        assert_eq!(value.decay(keep), Fx::from_raw(share.trunc() as i32), "{value}, {keep}");
    }
}

#[test]
fn a_vector_moves_straight_toward_its_target_and_always_gets_nearer() {
    for (from, target) in vectors().flat_map(|a| vectors().step_by(7).map(move |b| (a, b))) {
        let gap = |v| [0, 1].map(|axis| steps(target)[axis] - steps(v)[axis]);
        let [x, y] = gap(from);
        for step in samples() {
            let moved = from.move_toward(target, step);
            let [left_x, left_y] = gap(moved);
            if step <= Fx::ZERO || from == target {
                assert_eq!(moved, from);
                continue;
            }
            let share = (1.0 - f64::from(step.raw()) / x.hypot(y)).max(0.0);
            let case = (from, target, step);
            assert!((left_x - x * share).hypot(left_y - y * share) < 2.0, "{case:?}");
            assert!(share > 0.0 || moved == target, "{case:?}");
            assert!(
                moved != from && left_x.abs() <= x.abs() && left_y.abs() <= y.abs(),
                "{case:?}"
            );
            assert!(left_x * x >= 0.0 && left_y * y >= 0.0, "{case:?}");
            for turn in [mirror, transpose] {
                assert_eq!(turn(from).move_toward(turn(target), step), turn(moved), "{case:?}");
            }
        }
    }
}

#[test]
fn a_vector_decays_to_its_share_alike_in_every_direction() {
    for (v, keep) in vectors().flat_map(|v| samples().map(move |keep| (v, keep))) {
        let (decayed, share) = (v.decay(keep), keep.to_f64().clamp(0.0, 1.0));
        for (old, new) in steps(v).into_iter().zip(steps(decayed)) {
            assert!((new - old * share).abs() < 2.0 && new.abs() <= old.abs(), "{v:?}, {keep}");
        }
        assert!(keep < Fx::ONE || decayed == v);
        assert_eq!(Vec2::new(v.x, 0).decay(keep), Vec2::new(v.x.decay(keep), 0));
        for turn in [mirror, transpose] {
            assert_eq!(turn(v).decay(keep), turn(decayed));
        }
    }
}

#[test]
fn the_weakest_decay_ends_at_zero_from_any_speed() {
    for v in vectors() {
        let end = (0..5_000).fold(v, |v, _| v.decay(Fx::ratio(255, 256)));
        assert_eq!(end, Vec2::ZERO, "{v:?}");
    }
}

#[test]
fn a_slide_under_friction_ends_within_a_degree_of_where_it_pointed() {
    let assert_straight = |friction: &dyn Fn(Vec2) -> Vec2| {
        for (degrees, speed) in (0..360).flat_map(|degrees| [2, 3, 8].map(|speed| (degrees, speed)))
        {
            let start = Vec2::from_angle(Angle::degrees(degrees), speed);
            let (end, last) =
                (0..2_000).fold((Vec2::ZERO, start), |(at, v), _| (at + v, friction(v)));
            assert_eq!(last, Vec2::ZERO);
            let ([x, y], [end_x, end_y]) = (steps(start), steps(end));
            let bend = (x * end_y - y * end_x).atan2(x * end_x + y * end_y).to_degrees();
            assert!(bend.abs() < 1.0, "{start:?} bends by {bend} degrees");
        }
    };
    for keep in [Fx::ratio(9, 10), Fx::ratio(49, 50), Fx::ratio(99, 100)] {
        assert_straight(&|v| v.decay(keep));
    }
    for brake in [Fx::ratio(1, 50), Fx::ratio(1, 20), Fx::ratio(1, 4)] {
        assert_straight(&|v| v.move_toward(Vec2::ZERO, brake));
    }
}
