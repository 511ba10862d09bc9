//! The path that a body really took during a tick.

use super::{FINE, Line, Moment, Motion, Span};

/// A straight part of a path, which lasts until the next one begins.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub(crate) from: Moment,
    pub(crate) motion: Motion,
}

impl Leg {
    pub(crate) const STILL: Self = Self { from: Moment::START, motion: Motion::STILL };

    /// Gives the motion and the time span of each leg, and skips legs that last no time.
    pub(crate) fn timed(legs: &[Self]) -> impl Iterator<Item = (Motion, Span)> + Clone {
        let ends = legs.iter().skip(1).map(|leg| leg.from).chain([Moment::END]);
        let spans =
            legs.iter().zip(ends).map(|(leg, to)| (leg.motion, Span { from: leg.from, to }));
        spans.filter(|(_, span)| span.from < span.to)
    }
}

/// A body's displacement over one tick.
#[derive(Clone, Copy)]
pub(crate) struct Path<'a> {
    /// The move that the body set out with.
    pub(crate) delta: [i32; 2],
    /// The body's final displacement, in whole subpixels.
    pub(crate) end: [i32; 2],
    /// The list of legs is empty for a body that only slid: each axis kept its speed until it reached `end`.
    pub(crate) legs: &'a [Leg],
    /// When the body vanished, if it did.
    pub(crate) gone: Option<Moment>,
}

impl<'a> Path<'a> {
    pub(crate) const STILL: Self = Self::slid([0; 2], [0; 2]);

    pub(crate) const fn slid(delta: [i32; 2], end: [i32; 2]) -> Self {
        Self { delta, end, legs: &[], gone: None }
    }

    /// Whether the body stayed at its start for all of the tick, and did not vanish on the way.
    pub(crate) fn is_idle(&self) -> bool {
        let is_still = Leg::timed(self.legs).all(|(motion, _)| motion.speed() == [0; 2]);
        self.end == [0; 2] && is_still && self.gone.is_none_or(|gone| gone == Moment::START)
    }

    /// Gives the legs in order. A body that only slid has none stored, so they are written into `buffer`.
    pub(crate) fn legs<'b>(&self, buffer: &'b mut [Leg; 3]) -> &'b [Leg]
    where
        'a: 'b,
    {
        if !self.legs.is_empty() {
            return self.legs;
        }
        let Self { delta, end, .. } = *self;
        let halt = |k: usize| {
            (end[k] != delta[k]).then(|| (Moment::new(end[k].into(), delta[k].into()), k))
        };
        let (mut motion, mut count, [x, y]) = (Motion::straight(delta), 1, [halt(0), halt(1)]);
        buffer[0] = Leg { from: Moment::START, motion };
        for (from, axis) in [x.min(y), x.max(y)].into_iter().flatten() {
            motion.0[axis] = Line::new(i64::from(end[axis]) * FINE, 0);
            buffer[count] = Leg { from, motion };
            count += 1;
        }
        &buffer[..count]
    }
}
