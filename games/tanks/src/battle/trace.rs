//! A boss traces where each player stays. Once it has traced them all, no shot hurts it until one
//! of them moves on, so that it cannot be beaten from one spot.

use jostle::{Fx, Timer, Vec2};

use super::{Battle, Cue, Malware};

/// A trace is complete after this many ticks.
const TICKS: u32 = 120;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Trace {
    /// Where the middle of the player's tank was when it began.
    pub(crate) at: Vec2,
    /// It is complete when this has run out.
    pub(crate) timer: Timer,
}

impl Trace {
    /// A player shakes it off by getting this many pixels away from where it began.
    pub(crate) const REACH: Fx = Fx::px(16);

    /// From here on it is shown, which leaves a player time to drive out of it.
    pub(crate) fn is_closing(self) -> bool {
        self.timer.left() < TICKS / 2
    }
}

impl Battle {
    /// Whether a boss has traced every player who is on the field.
    pub(crate) fn is_boss_shielded(&self) -> bool {
        let mut traces = self.traces.iter().flatten().peekable();
        traces.peek().is_some() && traces.all(|trace| !trace.timer.is_running())
    }

    pub(super) fn trace_players(&mut self) {
        let mut bosses = self.tanks.iter().filter(|tank| tank.malware() == Some(Malware::Boss));
        let is_tracing = !self.old_rules && bosses.any(|boss| boss.can_be_hit());
        let was_shielded = self.is_boss_shielded();
        for seat in 0..self.traces.len() {
            let at = self.player(seat).filter(|_| is_tracing).map(|tank| tank.center());
            self.traces[seat] = at.map(|at| {
                let kept = self.traces[seat].filter(|trace| trace.at.distance(at) < Trace::REACH);
                let mut trace = kept.unwrap_or(Trace { at, timer: Timer::new(TICKS) });
                trace.timer.tick();
                trace
            });
        }
        if self.is_boss_shielded() && !was_shielded {
            self.cues.push(Cue::Traced);
        }
    }
}
