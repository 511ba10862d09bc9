//! Measures what the command line picks, and gathers the figures.

use std::time::Duration;

use crate::contenders::{self, Contender};
use crate::data::{GROWTH, Growth, Prop, TRAPS};
use crate::measure::{self, Figure};
use crate::report::{Comparison, Report, Row};
use crate::scenes::{self, Scene, Unit, Work};

/// Every name that picks something: a scene, a group, or `group/member`.
pub fn names() -> Vec<String> {
    let groups: [(_, Vec<_>); 4] = [
        ("worst", scenes::WORST.iter().map(|scene| scene.name).collect()),
        ("growth", GROWTH.iter().map(|case| case.name).collect()),
        ("far", scenes::FAR.into()),
        ("wrong", TRAPS.iter().map(|trap| trap.name).collect()),
    ];
    let mut names: Vec<_> = scenes::ALL.iter().map(|scene| scene.name.to_string()).collect();
    for (group, members) in groups {
        names.push(group.into());
        names.extend(members.iter().map(|member| format!("{group}/{member}")));
    }
    names
}

pub struct Run {
    /// Some of [`names`].
    pub picks: Vec<String>,
    /// The contenders' names. With none, all of them play.
    pub only: Vec<String>,
    /// How long each scene is played again.
    pub at_least: Duration,
    /// The scenes on maps from the command line, with their names.
    pub maps: Vec<(String, Work)>,
}

impl Run {
    pub fn report(&self) -> Report {
        let scenes = scenes::ALL.iter().filter(|scene| self.starts(scene.name));
        let maps = self.maps.iter().map(|(name, work)| {
            eprintln!("Running {name}");
            self.row(name, Unit::Nanoseconds("move"), work, contenders::OURS)
        });
        let worst = scenes::WORST.iter().filter(|scene| self.starts_in("worst", scene.name));
        let growth = GROWTH.iter().filter(|case| self.starts_in("growth", case.name));
        let far = scenes::ALL.iter().filter(|scene| scenes::FAR.contains(&scene.name));
        let far = far.filter(|scene| self.starts_in("far", scene.name));
        let traps = TRAPS.iter().filter(|trap| self.starts_in("wrong", trap.name)).map(|trap| {
            let figures = measure::count_wrong(trap, &self.among(contenders::ALL));
            Row::new(trap.name, Unit::Cases, figures)
        });
        Report {
            scenes: scenes.map(|scene| self.scene(scene)).chain(maps).collect(),
            worst: worst.map(|scene| self.scene(scene)).collect(),
            growth: growth.map(|case| self.growth(case)).collect(),
            far: far.map(|scene| self.far(scene)).collect(),
            traps: traps.collect(),
        }
    }

    /// Whether a name is picked, itself or by its group. If so, it says that this is now running.
    fn starts(&self, name: &str) -> bool {
        let group = name.split('/').next();
        let is_picked = self.picks.iter().any(|pick| pick == name || Some(&**pick) == group);
        if is_picked {
            eprintln!("Running {name}");
        }
        is_picked
    }

    fn starts_in(&self, group: &str, name: &str) -> bool {
        self.starts(&format!("{group}/{name}"))
    }

    /// Those of these contenders that are picked.
    fn among<'a>(&self, contenders: &[&'a dyn Contender]) -> Vec<&'a dyn Contender> {
        let is_picked = |name| self.only.is_empty() || self.only.iter().any(|each| each == name);
        contenders.iter().copied().filter(|each| is_picked(each.name())).collect()
    }

    fn scene(&self, scene: &Scene) -> Row {
        self.row(scene.name, scene.unit, &(scene.work)(), scene.contenders)
    }

    fn row(&self, name: &str, unit: Unit, work: &Work, contenders: &[&dyn Contender]) -> Row {
        Row::new(name, unit, measure::measure(work, &self.among(contenders), self.at_least))
    }

    fn together(&self, works: &[Work]) -> Vec<Vec<Figure>> {
        measure::measure_together(works, &self.among(contenders::OURS), self.at_least)
    }

    fn growth(&self, case: &Growth) -> Comparison {
        let mut figures = self.together(&[case.n, 10 * case.n].map(|n| Work::Grow(case.task, n)));
        let [small, large] =
            ["at_n", "at_10n"].map(|name| Row::new(name, Unit::Milliseconds, figures.remove(0)));
        let ratio = large.over(&small, case.more_items, "item_ratio");
        Comparison { name: case.name, columns: vec![small, large, ratio] }
    }

    fn far(&self, scene: &Scene) -> Comparison {
        let variants = Prop::ALL.map(|(_, prop)| (scene.work)().with_far(prop));
        let mut figures =
            self.together(&Vec::from_iter([(scene.work)()].into_iter().chain(variants)));
        let bare = Row::new("bare", scene.unit, figures.remove(0));
        let ratios = Prop::ALL
            .map(|(name, _)| Row::new(name, scene.unit, figures.remove(0)).over(&bare, 1.0, name));
        Comparison { name: scene.name, columns: [bare].into_iter().chain(ratios).collect() }
    }
}
