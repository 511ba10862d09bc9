//! The ratios that jostle aims for.

use self::Goal::{Ahead, Within, WithinOwn};
use super::table::Table;
use super::{Report, number};

#[derive(Clone, Copy)]
enum Goal {
    /// A peer needs at least this many times as much.
    Ahead(f64, &'static str),
    /// jostle needs at most this many times as much as another contender.
    Within(f64, &'static str),
    /// jostle needs at most this many times as much as it does in another scene.
    WithinOwn(f64, &'static str),
}

const TARGETS: &[(&str, Goal)] = &[
    ("walk", Ahead(2.5, "macroquad")),
    ("walk", Ahead(50.0, "rapier")),
    ("walk", Within(1.5, "naive")),
    ("crowd_10k", Ahead(20.0, "rapier")),
    ("crowd_10k", Ahead(12.0, "box2d")),
    ("crowd_10k", Within(2.5, "naive")),
    ("crowd_100k", Ahead(30.0, "rapier")),
    ("crowd_100k", Within(2.5, "naive")),
    ("crowd_100k", WithinOwn(1.5, "crowd_10k")),
    ("jam", Within(5.0, "naive")),
    ("mixed", WithinOwn(3.0, "crowd_10k")),
    ("circles_10k", Ahead(4.0, "rapier")),
    ("shots", Ahead(5.0, "rapier")),
    ("rays", Ahead(6.0, "rapier")),
    ("load", Ahead(30.0, "rapier")),
    ("sprites", Ahead(2.0, "sdl2")),
    ("sprites_round", Ahead(2.0, "sdl2")),
];

impl Report {
    /// Each target whose figures this run has, and whether it is met.
    pub(super) fn targets(&self) -> Table {
        let ratios = TARGETS.iter().filter_map(|&(scene, goal)| self.ratio(scene, goal));
        let overlap = self.figure("jam", "jostle").and_then(|ours| ours.outcome.overlap);
        let wrong = self.traps.iter().map(|row| Some(row.figure("jostle")?.value));
        let wrong = wrong.reduce(|a, b| Some(a? + b?)).flatten();
        let zeros = [("`jam`", "overlap in px", overlap), ("`wrong`", "cases", wrong)];
        let zeros = zeros.into_iter().filter_map(|(scene, what, value)| {
            Some(row(scene.into(), what.into(), "0".into(), number(value?), value? == 0.0))
        });
        let head = ["Scene", "Measure", "Target", "Result", "Met"].map(String::from).into();
        Table { head, rows: ratios.chain(zeros).collect(), labels: 2 }
    }

    fn ratio(&self, scene: &str, goal: Goal) -> Option<Vec<String>> {
        let value = |scene, contender| Some(self.figure(scene, contender)?.value);
        let ours = value(scene, "jostle")?;
        let (what, bound, ratio) = match goal {
            Ahead(bound, peer) => (format!("{peer} ÷ jostle"), bound, value(scene, peer)? / ours),
            Within(bound, peer) => (format!("jostle ÷ {peer}"), bound, ours / value(scene, peer)?),
            WithinOwn(bound, other) => {
                (format!("jostle ÷ its `{other}`"), bound, ours / value(other, "jostle")?)
            }
        };
        let (sign, is_met) = match goal {
            Ahead(..) => ('≥', ratio >= bound),
            Within(..) | WithinOwn(..) => ('≤', ratio <= bound),
        };
        Some(row(format!("`{scene}`"), what, format!("{sign} {bound}"), number(ratio), is_met))
    }
}

fn row(scene: String, what: String, target: String, result: String, is_met: bool) -> Vec<String> {
    vec![scene, what, target, result, if is_met { "yes" } else { "**no**" }.into()]
}
