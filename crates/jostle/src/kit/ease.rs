//! Curves that make a movement start or end gently.

use jostle_collide::{Angle, Fx, Vec2};
use serde::{Deserialize, Serialize};

/// A curve from 0 to 1, to shape a movement in time. `In` starts slowly, and `Out` ends slowly.
///
/// ```
/// # use jostle::{Angle, Ease, Fx, Timer};
/// let swing = Timer::new(12);
/// let angle = Angle::from(Ease::CubicOut.at(swing.progress()) * 120 - 60);
/// assert_eq!(angle, Angle::degrees(-60));
/// assert_eq!(Ease::QuadIn.at(Fx::HALF), Fx::ratio(1, 4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Speeds up gently, along a quarter of a sine wave.
    SineIn,
    /// Slows down gently.
    SineOut,
    /// Speeds up and slows down gently.
    SineInOut,
    /// Speeds up as a thing that falls does: t².
    QuadIn,
    /// Slows down as a thing that is thrown up does.
    QuadOut,
    /// Speeds up and slows down, each at a steady rate.
    QuadInOut,
    /// Speeds up sharply: t³.
    CubicIn,
    /// Slows down sharply.
    CubicOut,
    /// Speeds up and slows down sharply.
    CubicInOut,
    /// Draws back by a tenth of the way first.
    BackIn,
    /// Goes a tenth of the way too far, and returns.
    BackOut,
    /// Swings about the end, as on a spring.
    ElasticOut,
    /// Falls to the end, and bounces three times.
    BounceOut,
}

/// The curves are worked out this finely, and rounded once.
const ONE: i64 = 1 << 16;

impl Ease {
    /// The share of the way that is done when the share `t` of the time is. It is exactly 0 up to a
    /// `t` of 0, and exactly 1 from 1 on. Give it to [`Fx::lerp`] or [`Vec2::lerp`].
    pub fn at(self, t: Fx) -> Fx {
        let t = i64::from(t.clamp(Fx::ZERO, Fx::ONE).raw()) * (ONE / 256);
        let out = |curve: fn(i64) -> i64| ONE - curve(ONE - t);
        let in_out = |curve: fn(i64) -> i64| match 2 * t {
            ..=ONE => curve(2 * t) / 2,
            _ => ONE - curve(2 * (ONE - t)) / 2,
        };
        let share = match self {
            Self::Linear => t,
            Self::SineIn => sine(t),
            Self::SineOut => out(sine),
            Self::SineInOut => in_out(sine),
            Self::QuadIn => quad(t),
            Self::QuadOut => out(quad),
            Self::QuadInOut => in_out(quad),
            Self::CubicIn => cubic(t),
            Self::CubicOut => out(cubic),
            Self::CubicInOut => in_out(cubic),
            Self::BackIn => back(t),
            Self::BackOut => out(back),
            Self::ElasticOut => ONE - quad(quad(ONE - t)) * cos(3 * t) / ONE,
            Self::BounceOut => bounce(t),
        };
        Fx::ratio(share as i32, ONE as i32)
    }
}

/// The cosine of so many turns.
fn cos(turns: i64) -> i64 {
    let angle = Angle::turns(turns as i32, ONE as i32);
    Vec2::from_angle(angle, Fx::from_raw(ONE as i32)).x.raw().into()
}

fn sine(t: i64) -> i64 {
    ONE - cos(t / 4)
}

fn quad(t: i64) -> i64 {
    t * t / ONE
}

fn cubic(t: i64) -> i64 {
    quad(t) * t / ONE
}

fn back(t: i64) -> i64 {
    (27 * cubic(t) - 17 * quad(t)) / 10
}

/// The fall takes 4/11 of the time. Each bounce is a parabola, half as long as the one before.
fn bounce(t: i64) -> i64 {
    // Times are in 22nds. Each arc has its top at `middle`, and lands at `middle + half`.
    let time = 22 * t;
    let (middle, half) = match time / ONE {
        ..8 => (0, 8),
        8..16 => (12, 4),
        16..20 => (18, 2),
        _ => (21, 1),
    };
    ONE - (half * half * ONE - quad(time - middle * ONE)) / 64
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::Ease::*;
    use super::*;

    #[test]
    fn each_curve_is_its_formula_to_the_nearest_step_and_holds_still_outside_its_time() {
        let bounce = |t: f64| {
            let arcs = [(0.0, 8.0), (12.0, 4.0), (18.0, 2.0), (21.0, 1.0_f64)];
            let height = |(middle, half): (f64, f64)| half.powi(2) - (22.0 * t - middle).powi(2);
            1.0 - arcs.map(height).into_iter().fold(0.0, f64::max) / 64.0
        };
        let in_out = |t: f64, power| match t < 0.5 {
            true => (2.0 * t).powi(power) / 2.0,
            false => 1.0 - (2.0 - 2.0 * t).powi(power) / 2.0,
        };
        let curves: [(Ease, &dyn Fn(f64) -> f64); 14] = [
            (Linear, &|t| t),
            (SineIn, &|t| 1.0 - (t * PI / 2.0).cos()),
            (SineOut, &|t| (t * PI / 2.0).sin()),
            (SineInOut, &|t| (1.0 - (t * PI).cos()) / 2.0),
            (QuadIn, &|t| t * t),
            (QuadOut, &|t| t * (2.0 - t)),
            (QuadInOut, &|t| in_out(t, 2)),
            (CubicIn, &|t| t.powi(3)),
            (CubicOut, &|t| 1.0 + (t - 1.0).powi(3)),
            (CubicInOut, &|t| in_out(t, 3)),
            (BackIn, &|t| t * t * (2.7 * t - 1.7)),
            (BackOut, &|t| 1.0 + (t - 1.0).powi(2) * (2.7 * t - 1.0)),
            (ElasticOut, &|t| 1.0 - (1.0 - t).powi(4) * (6.0 * PI * t).cos()),
            (BounceOut, &bounce),
        ];
        for (ease, formula) in curves {
            for t in (0..=256).map(Fx::from_raw) {
                let error = (ease.at(t).to_f64() - formula(t.to_f64())) * 256.0;
                assert!(error.abs() < 0.53, "{ease:?} at {t} is {error} steps off");
            }
            let ends = [Fx::MIN, Fx::ZERO, Fx::ONE, Fx::MAX].map(|t| ease.at(t));
            assert_eq!(ends, [Fx::ZERO, Fx::ZERO, Fx::ONE, Fx::ONE], "{ease:?}");
        }
    }
}
