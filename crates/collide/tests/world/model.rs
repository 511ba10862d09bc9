//! A slow and plain model of boxes, in exact fractions. It advances every position to each contact,
//! tests a pair again whenever a speed in it changes, and knows a cell only as one more box.

use jostle_collide::{Rect, Response, Vec2};
use num::rational::Ratio;
use num::{Integer, Signed, ToPrimitive, Zero};

pub(crate) trait Whole: Clone + Integer + Signed + From<i32> + ToPrimitive {}

impl<I: Clone + Integer + Signed + From<i32> + ToPrimitive> Whole for I {}

/// A box, and its response to each of the others. A solid ignores all.
pub(crate) struct Thing {
    pub(crate) rect: Rect,
    pub(crate) delta: Vec2,
    pub(crate) responses: Vec<Response>,
}

#[derive(Debug)]
pub(crate) struct Hit {
    pub(crate) time: f64,
    pub(crate) body: usize,
    pub(crate) other: usize,
    /// Zero for a body that starts inside.
    pub(crate) normal: [i32; 2],
}

pub(crate) struct Outcome {
    /// Where each thing ends.
    pub(crate) ends: Vec<Vec2>,
    /// Every contact in order, even one that repeats another, and then the hits of flush boxes.
    pub(crate) hits: Vec<Hit>,
    /// Whether the tick falls under the one exception to exactness. The crate rounds the
    /// place of a bounce off a moving body by under a millionth of a pixel, and what meets that body
    /// later inherits the error. So small an error only matters where the exact outcome is a tie:
    /// see [`is_race`] and [`Pair::graze`].
    pub(crate) has_tie_after_a_bounce: bool,
}

#[derive(Clone)]
struct State<I> {
    moved: [Ratio<I>; 2],
    speed: [Ratio<I>; 2],
    bounces: u32,
    bounced_at: [Option<Ratio<I>>; 2],
    /// It has bounced off a moving body after time 0, or has met something since that had.
    is_rounded: bool,
}

/// `body` overlaps `other` while the difference of their moves is strictly within `range`.
struct Pair {
    body: usize,
    other: usize,
    range: [[i32; 2]; 2],
    depth: i32,
}

fn raw(v: Vec2) -> [i32; 2] {
    [v.x.raw(), v.y.raw()]
}

fn whole<I: Whole>(n: i32) -> Ratio<I> {
    Ratio::from_integer(n.into())
}

impl Pair {
    fn new(things: &[Thing], body: usize, other: usize) -> Self {
        let [(a, a_size), (b, b_size)] =
            [body, other].map(|n| (raw(things[n].rect.position()), raw(things[n].rect.size())));
        let range = [0, 1].map(|k| [b[k] - a[k] - a_size[k], b[k] + b_size[k] - a[k]]);
        let depth = range.iter().map(|[low, high]| (-low).min(*high)).min().unwrap().max(0);
        Self { body, other, range: range.map(|[low, high]| [low + depth, high - depth]), depth }
    }

    /// Whether the two could touch in this tick. No speed ever grows, though it may turn round.
    fn is_in_reach(&self, things: &[Thing]) -> bool {
        let [a, b] = [self.body, self.other].map(|n| raw(things[n].delta));
        (0..2).all(|k| self.range[k][0].max(-self.range[k][1]) <= a[k].abs() + b[k].abs())
    }

    /// The hit at time 0 of two sliding boxes that share part of a side. They hit if either asks to
    /// go further into the other than the other still moves away, once flush sides have
    /// stopped it.
    fn flush_hit<I: Whole>(&self, things: &[Thing], states: &[State<I>]) -> Option<Hit> {
        let (body, other) = (self.body, self.other);
        let slides = |a: usize, b: usize| things[a].responses[b] == Response::Slide;
        let spans = |k: usize| self.range[k][0] < 0 && 0 < self.range[k][1];
        let k = (0..2).find(|&k| self.range[k].contains(&0) && spans(1 - k))?;
        let forward = if self.range[k][0] == 0 { 1 } else { -1 };
        let presses = |a: usize, b: usize, sign: i32| {
            let room = (&states[b].speed[k] * whole::<I>(sign)).max(whole(0));
            whole::<I>(raw(things[a].delta)[k] * sign) > room
        };
        let is_flush = self.depth == 0 && slides(body, other) && slides(other, body);
        let normal = [0, 1].map(|axis| if axis == k { -forward } else { 0 });
        (is_flush && (presses(body, other, forward) || presses(other, body, -forward)))
            .then_some(Hit { time: 0.0, body, other, normal })
    }

    /// From when to when the two overlap on one axis, or if `touching` counts, at least touch.
    fn span<I: Whole>(
        &self,
        states: &[State<I>],
        k: usize,
        touching: bool,
    ) -> Option<(Ratio<I>, Ratio<I>)> {
        let (a, b) = (&states[self.body], &states[self.other]);
        let (speed, moved) = (&a.speed[k] - &b.speed[k], &a.moved[k] - &b.moved[k]);
        let [low, high] = self.range[k].map(|edge| whole::<I>(edge) - &moved);
        if speed.is_zero() {
            let touches = touching && (low.is_zero() || high.is_zero());
            return (touches || (low.is_negative() && high.is_positive()))
                .then(|| (whole(-9), whole(9)));
        }
        let (low, high) = (low / &speed, high / &speed);
        Some((low.clone().min(high.clone()), low.max(high)))
    }

    /// How long until two that are apart, one of them rounded, come to touch with no overlap, side
    /// along side or corner past corner. The crate may then see a hit.
    fn graze<I: Whole>(&self, states: &[State<I>]) -> Option<Ratio<I>> {
        if !(states[self.body].is_rounded || states[self.other].is_rounded) {
            return None;
        }
        let (x, y) = (self.span(states, 0, true)?, self.span(states, 1, true)?);
        let (enter, exit) = (x.0.max(y.0), x.1.min(y.1));
        (enter.is_positive() && enter <= exit && self.contact(states).is_none()).then_some(enter)
    }

    /// How long until it begins to overlap, whether corner meets corner, and the blocked axis.
    fn contact<I: Whole>(&self, states: &[State<I>]) -> Option<(Ratio<I>, bool, usize)> {
        let speed = [0, 1].map(|k| &states[self.body].speed[k] - &states[self.other].speed[k]);
        let (x, y) = (self.span(states, 0, false)?, self.span(states, 1, false)?);
        let (enter, exit) = (x.0.clone().max(y.0.clone()), x.1.min(y.1));
        let axis = if x.0 == y.0 { speed[1].abs() <= speed[0].abs() } else { y.0 > x.0 };
        (enter < exit && !enter.is_negative()).then(|| (enter, x.0 == y.0, usize::from(axis)))
    }
}

/// Whether one body reaches two other things at exactly one moment, and one of the three is rounded.
/// The crate may then take either contact first. Two things that stand are no such race, since
/// neither contact can undo the other.
fn is_race<I: Whole>(due: &[&Pair], states: &[State<I>]) -> bool {
    let moves = |n: usize| states[n].speed.iter().any(|part| !part.is_zero());
    let ends = || due.iter().flat_map(|pair| [[pair.body, pair.other], [pair.other, pair.body]]);
    ends().any(|[middle, a]| {
        ends().any(|[same, b]| {
            (same == middle && a != b && (moves(a) || moves(b)))
                && [middle, a, b].iter().any(|&n| states[n].is_rounded)
        })
    })
}

pub(crate) fn run<I: Whole>(things: &[Thing]) -> Outcome {
    let count = things.len();
    let response = |pair: &Pair| things[pair.body].responses[pair.other];
    let pairs = (0..count * count)
        .filter(|n| n / count != n % count)
        .map(|n| Pair::new(things, n / count, n % count));
    let pairs: Vec<_> = pairs
        .filter(|pair| response(pair) != Response::Ignore && pair.is_in_reach(things))
        .collect();
    let start = |thing: &Thing| State {
        moved: [whole(0), whole(0)],
        speed: raw(thing.delta).map(whole),
        bounces: 0,
        bounced_at: [None, None],
        is_rounded: false,
    };
    let mut states: Vec<State<I>> = things.iter().map(start).collect();
    let (mut now, mut hits) = (whole::<I>(0), Vec::new());
    let mut inside: Vec<_> =
        pairs.iter().filter(|pair| pair.depth > 0 && response(pair) == Response::Stop).collect();

    let (mut next, mut has_changed) = (vec![None; pairs.len()], vec![true; count]);
    let mut grazes = vec![None; pairs.len()];
    let (mut flush_hits, mut has_tie_after_a_bounce) = (Vec::new(), false);
    let mut is_at_flush_faces = true;

    loop {
        for ((next, graze), pair) in next.iter_mut().zip(&mut grazes).zip(&pairs) {
            if has_changed[pair.body] || has_changed[pair.other] {
                let contact =
                    pair.contact(&states).map(|(wait, corner, k)| (&now + wait, corner, k));
                *next = contact.filter(|(time, ..)| *time < whole(1));
                *graze = pair.graze(&states).map(|wait| &now + wait);
            }
        }
        let contacts =
            next.iter().zip(&pairs).filter_map(|(next, pair)| Some((next.clone()?, pair)));
        let contacts: Vec<_> = contacts.collect();
        let point_blank = (!inside.is_empty()).then(|| (whole(0), false));
        let first = contacts
            .iter()
            .map(|((time, corner, _), _)| (time.clone(), *corner))
            .chain(point_blank)
            .min();
        let wait = first.as_ref().map_or(whole(1), |(time, _)| time.clone()) - &now;
        let is_corner = first.as_ref().is_some_and(|(_, corner)| *corner);
        if (wait.is_positive() || is_corner) && std::mem::take(&mut is_at_flush_faces) {
            flush_hits.extend(pairs.iter().filter_map(|pair| pair.flush_hit(things, &states)));
        }
        for State { moved, speed, .. } in states.iter_mut().filter(|_| wait.is_positive()) {
            for k in (0..2).filter(|&k| !speed[k].is_zero()) {
                moved[k] = &moved[k] + &speed[k] * &wait;
            }
        }
        now = now + wait;
        has_tie_after_a_bounce |= grazes.iter().flatten().any(|time| *time <= now);
        let Some(first) = first else { break };

        let due = contacts.iter().filter(|((time, ..), _)| *time == now).map(|(_, pair)| *pair);
        has_tie_after_a_bounce |= is_race(&Vec::from_iter(due), &states);

        let old = states.clone();
        let time = now.numer().to_f64().unwrap() / now.denom().to_f64().unwrap();
        let mut answers = vec![[Response::Ignore; 2]; count];
        for pair in &inside {
            hits.push(Hit { time, body: pair.body, other: pair.other, normal: [0, 0] });
            answers[pair.body][0] = Response::Stop;
        }
        for ((moment, corner, k), pair) in contacts {
            // A hit from inside is a pair's only contact in its round. The other of the two meets the
            // stopped body in the next round, which counts toward its 64 bounces as one more.
            let ends = [[pair.body, pair.other], [pair.other, pair.body]];
            let was_told = inside.iter().any(|told| ends.contains(&[told.body, told.other]));
            if (moment, corner) != first || was_told {
                continue;
            }
            let (own, theirs) = (&old[pair.body].speed[k], &old[pair.other].speed[k]);
            let forward = if own > theirs { 1 } else { -1 };
            let normal = [0, 1].map(|axis| if axis == k { -forward } else { 0 });
            hits.push(Hit { time, body: pair.body, other: pair.other, normal });
            let moves_in = (own * whole::<I>(forward)).is_positive();
            if moves_in || response(pair) == Response::Stop {
                answers[pair.body][k] = answers[pair.body][k].max(response(pair));
                let rounds =
                    response(pair) == Response::Bounce && !theirs.is_zero() && !now.is_zero();
                states[pair.body].is_rounded |= rounds || old[pair.other].is_rounded;
                let leader = if (theirs * whole::<I>(forward)).is_positive() {
                    theirs.clone()
                } else {
                    whole(0)
                };
                let speed = &mut states[pair.body].speed[k];
                if leader.abs() < speed.abs() {
                    *speed = leader;
                }
            }
        }
        inside.clear();
        for ((state, old), answers) in states.iter_mut().zip(&old).zip(answers) {
            let mut bounced = false;
            for k in (0..2).filter(|&k| answers[k] == Response::Bounce) {
                let again = state.bounced_at[k].replace(now.clone()) == Some(now.clone());
                state.speed[k] = if again { whole(0) } else { -&old.speed[k] };
                bounced |= !again;
            }
            state.bounces += u32::from(bounced);
            if answers.contains(&Response::Stop) || state.bounces == 64 {
                state.speed = [whole(0), whole(0)];
            }
        }
        has_changed = states.iter().zip(old).map(|(new, old)| new.speed != old.speed).collect();
    }
    let ends = things.iter().zip(states).map(|(thing, state)| {
        let [x, y] = state.moved.map(|way| {
            (way + Ratio::new(1.into(), 2.into())).floor().to_integer().to_i32().unwrap()
        });
        thing.rect.position()
            + Vec2::new(jostle_collide::Fx::from_raw(x), jostle_collide::Fx::from_raw(y))
    });
    hits.append(&mut flush_hits);
    Outcome { ends: ends.collect(), hits, has_tie_after_a_bounce }
}
