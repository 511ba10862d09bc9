//! Uses of a world whose cost could grow faster than their size. `docs/performance.md` has each.

/// A use that is timed at a size N, and at ten times N.
#[derive(Clone, Copy)]
pub struct Growth {
    pub name: &'static str,
    pub task: Task,
    pub n: usize,
    /// How many times as many items a tick has at 10 N. It is 1 where only the world grows.
    pub more_items: f64,
}

#[derive(Clone, Copy)]
pub enum Task {
    MovesInSensor,
    MovesWithSensors,
    QueriesAfterMoves,
    QueriesAfterTeleports,
    ShotsInSensor,
    ShotsIgnoringShooters,
    ShotsFromOneSpot,
    PushedRow,
    FastShots,
    LongRays,
    LongChain,
    Teleports,
    SetCellAfterClone,
}

pub const GROWTH: &[Growth] = &[
    linear("in_sensor", Task::MovesInSensor, 1_000),
    linear("carried_sensors", Task::MovesWithSensors, 1_000),
    linear("queries_after_moves", Task::QueriesAfterMoves, 1_000),
    linear("queries_after_teleports", Task::QueriesAfterTeleports, 1_000),
    linear("shots_in_sensor", Task::ShotsInSensor, 200),
    linear("ignore_pair", Task::ShotsIgnoringShooters, 200),
    linear("one_spot", Task::ShotsFromOneSpot, 200),
    linear("pushed_row", Task::PushedRow, 100),
    linear("fast_shots", Task::FastShots, 100),
    constant("long_rays", Task::LongRays, 1_000),
    constant("long_chain", Task::LongChain, 500),
    constant("teleport", Task::Teleports, 1_000),
    constant("set_cell", Task::SetCellAfterClone, 100_000),
];

const fn linear(name: &'static str, task: Task, n: usize) -> Growth {
    Growth { name, task, n, more_items: 10.0 }
}

const fn constant(name: &'static str, task: Task, n: usize) -> Growth {
    Growth { name, task, n, more_items: 1.0 }
}
