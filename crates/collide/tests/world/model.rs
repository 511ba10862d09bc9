//! A slow and plain model of boxes, in exact fractions. It advances every position to each contact,
//! tests every pair each time, and knows a cell only as one more box.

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
    pub(crate) other: usize,
    /// Zero for a body that starts inside.
    pub(crate) normal: [i32; 2],
}

#[derive(Clone)]
struct State<I> {
    moved: [Ratio<I>; 2],
    speed: [Ratio<I>; 2],
    bounces: u32,
    bounced_at: [Option<Ratio<I>>; 2],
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

    /// How long until it begins to overlap, whether corner meets corner, and the blocked axis.
    fn contact<I: Whole>(&self, states: &[State<I>]) -> Option<(Ratio<I>, bool, usize)> {
        let (a, b) = (&states[self.body], &states[self.other]);
        let speed = [0, 1].map(|k| &a.speed[k] - &b.speed[k]);
        let [x, y] = [0, 1].map(|k| {
            let [low, high] =
                self.range[k].map(|edge| whole::<I>(edge) - (&a.moved[k] - &b.moved[k]));
            if speed[k].is_zero() {
                return (low.is_negative() && high.is_positive()).then(|| (whole(-9), whole(9)));
            }
            let (low, high) = (low / &speed[k], high / &speed[k]);
            Some((low.clone().min(high.clone()), low.max(high)))
        });
        let (x, y) = (x?, y?);
        let (enter, exit) = (x.0.clone().max(y.0.clone()), x.1.min(y.1));
        let axis = if x.0 == y.0 { speed[1].abs() <= speed[0].abs() } else { y.0 > x.0 };
        (enter < exit && !enter.is_negative()).then(|| (enter, x.0 == y.0, usize::from(axis)))
    }
}

/// Where each thing ends, and all hits in order.
pub(crate) fn run<I: Whole>(things: &[Thing]) -> (Vec<Vec2>, Vec<Hit>) {
    let count = things.len();
    let response = |pair: &Pair| things[pair.body].responses[pair.other];
    let pairs = (0..count * count)
        .filter(|n| n / count != n % count)
        .map(|n| Pair::new(things, n / count, n % count));
    let pairs: Vec<_> = pairs.filter(|pair| response(pair) != Response::Ignore).collect();
    let start = |thing: &Thing| State {
        moved: [whole(0), whole(0)],
        speed: raw(thing.delta).map(whole),
        bounces: 0,
        bounced_at: [None, None],
    };
    let mut states: Vec<State<I>> = things.iter().map(start).collect();
    let (mut now, mut hits) = (whole::<I>(0), Vec::new());
    let mut inside: Vec<_> =
        pairs.iter().filter(|pair| pair.depth > 0 && response(pair) == Response::Stop).collect();

    loop {
        let contacts = pairs.iter().filter_map(|pair| Some((pair.contact(&states)?, pair)));
        let contacts: Vec<_> = contacts.filter(|((wait, ..), _)| &now + wait < whole(1)).collect();
        let point_blank = (!inside.is_empty()).then(|| (whole(0), false));
        let first = contacts
            .iter()
            .map(|((wait, corner, _), _)| (wait.clone(), *corner))
            .chain(point_blank)
            .min();
        let wait = first.as_ref().map_or(whole::<I>(1) - &now, |(wait, _)| wait.clone());
        for state in &mut states {
            state.moved = [0, 1].map(|k| &state.moved[k] + &state.speed[k] * &wait);
        }
        now = now + wait;
        let Some(first) = first else { break };

        let old = states.clone();
        let time = now.numer().to_f64().unwrap() / now.denom().to_f64().unwrap();
        let mut answers = vec![[Response::Ignore; 2]; count];
        for pair in &inside {
            hits.push(Hit { time, other: pair.other, normal: [0, 0] });
            answers[pair.body][0] = Response::Stop;
        }
        for ((wait, corner, k), pair) in contacts {
            let was_told = inside.iter().any(|told| std::ptr::eq(*told, pair));
            if (wait, corner) != first || was_told {
                continue;
            }
            let (own, theirs) = (&old[pair.body].speed[k], &old[pair.other].speed[k]);
            let forward = if own > theirs { 1 } else { -1 };
            let normal = [0, 1].map(|axis| if axis == k { -forward } else { 0 });
            hits.push(Hit { time, other: pair.other, normal });
            let moves_in = (own * whole::<I>(forward)).is_positive();
            if moves_in || response(pair) == Response::Stop {
                answers[pair.body][k] = answers[pair.body][k].max(response(pair));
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
        for ((state, old), answers) in states.iter_mut().zip(old).zip(answers) {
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
    }
    let ends = things.iter().zip(states).map(|(thing, state)| {
        let [x, y] = state.moved.map(|way| {
            (way + Ratio::new(1.into(), 2.into())).floor().to_integer().to_i32().unwrap()
        });
        thing.rect.position()
            + Vec2::new(jostle_collide::Fx::from_raw(x), jostle_collide::Fx::from_raw(y))
    });
    (ends.collect(), hits)
}
