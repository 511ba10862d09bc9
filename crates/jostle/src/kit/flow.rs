//! Ways to a goal, for any number of bodies at once.

use std::hash::{Hash, Hasher};

use jostle_collide::{Fx, Rect, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::state_hash;

const MOST_NODES: i64 = 1 << 24;
const UNREACHED: u32 = u32::MAX;

/// Bits of a node: the body fits there, and it can slide to the next node right, or down.
const OPEN: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;

/// A column and a row.
type Node = [i32; 2];

/// The way to the nearest goal from everywhere, for bodies of one size and one kind of movement.
///
/// It tries the body at the nodes of a lattice, and slides it from each to the next. So thin walls
/// and half-blocked tiles count, and a body finds a gap of exactly its width if the lattice lines
/// up with it. New goals cost one visit to each node; after that, each body's question costs little.
///
/// ```
/// # use jostle::*;
/// let wall = Rect::px(32, 0, 16, 48);
/// let fits = |place: Rect| !place.overlaps(wall);
/// let mut field = FlowField::new(Rect::px(0, 0, 80, 64), Vec2::px(16, 16), 8, fits)?;
/// field.set_goals([Rect::px(64, 0, 8, 8)]);
///
/// let slime = Rect::px(16, 0, 16, 16);
/// assert_eq!(field.velocity(slime, 2), Vec2::px(0, 2), "down, to go round the wall");
/// # Ok::<(), FlowError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FlowField {
    /// The body at the first node.
    first: Rect,
    spacing: i32,
    counts: [i32; 2],
    nodes: Vec<u8>,
    /// A hash of all the above.
    digest: u64,
    goals: Vec<Rect>,
    /// Each node's straight steps to a goal. They follow from the rest, so the hash leaves them out.
    steps: Vec<u32>,
    queue: Vec<Node>,
}

/// Why a [`FlowField`] cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlowError {
    /// The spacing is under 1 px, or more than the body's width or height.
    #[error("a flow field's spacing of {0} px is not from 1 to the body's shorter side")]
    Spacing(i32),
    /// The area holds too many nodes.
    #[error("a flow field of {0} nodes is past the limit of {MOST_NODES}")]
    TooLarge(i64),
}

impl FlowField {
    /// A field over `area`, with no goal yet, and a node every `spacing` pixels from its top left.
    ///
    /// `fits` says whether a box is free of all that blocks these bodies.
    ///
    /// # Errors
    ///
    /// If `spacing` is under 1 or over the body's shorter side, or gives over 16 million nodes.
    pub fn new(
        area: Rect,
        body: Vec2,
        spacing: i32,
        fits: impl FnMut(Rect) -> bool,
    ) -> Result<Self, FlowError> {
        if !(1..=body.x.min(body.y).floor()).contains(&spacing) {
            return Err(FlowError::Spacing(spacing));
        }
        let counts = (area.size() - body).floor().map(|room| (room.div_euclid(spacing) + 1).max(0));
        let total = i64::from(counts[0]) * i64::from(counts[1]);
        if total > MOST_NODES {
            return Err(FlowError::TooLarge(total));
        }
        let mut field = Self {
            first: Rect::at(area.position(), body),
            spacing,
            counts,
            nodes: vec![0; total as usize],
            digest: 0,
            goals: Vec::new(),
            steps: vec![UNREACHED; total as usize],
            queue: Vec::with_capacity(total as usize),
        };
        field.refresh(area, fits);
        Ok(field)
    }

    /// Asks `fits` again round a place that has changed, such as a wall that broke.
    pub fn refresh(&mut self, changed: Rect, mut fits: impl FnMut(Rect) -> bool) {
        for node in self.touching(changed.grow(self.spacing)) {
            let here = self.place(node);
            let mut bits = 0;
            if fits(here) {
                bits |= OPEN;
                bits |= if fits(Rect { w: here.w + self.spacing, ..here }) { RIGHT } else { 0 };
                bits |= if fits(Rect { h: here.h + self.spacing, ..here }) { DOWN } else { 0 };
            }
            if let Some(index) = self.index(node) {
                self.nodes[index] = bits;
            }
        }
        self.follow_nodes();
    }

    /// Leads to the nearest of these goals. A body has arrived when it touches one.
    pub fn set_goals(&mut self, goals: impl IntoIterator<Item = Rect>) {
        self.goals.clear();
        self.goals.extend(goals);
        self.flood();
    }

    /// How far a body has to go, in pixels along the axes. `None` if it has no way.
    pub fn distance(&self, body: Rect) -> Option<Fx> {
        self.nearest(body.position()).map(|(distance, _)| distance)
    }

    /// A body's move for this tick, of at most `speed` pixels. It is zero if there is no way.
    ///
    /// A body that touches a goal heads for its middle.
    pub fn velocity(&self, body: Rect, speed: impl Into<Fx>) -> Vec2 {
        let (mut at, mut left) = (body.position(), speed.into());
        while left > Fx::ZERO {
            let moved = Rect::at(at, body.size());
            let goal = self.goals.iter().find(|goal| goal.grow(Fx::STEP).overlaps(moved));
            let leg = match (goal, self.next_node(at)) {
                (Some(goal), _) => goal.center() - moved.center(),
                (None, Some(node)) => self.place(node).position() - at,
                (None, None) => break,
            };
            // It lands on each node exactly, which is what lines it up with a narrow gap.
            at += if leg.length() > left { leg.with_length(left) } else { leg };
            left = if goal.is_some() { Fx::ZERO } else { left - leg.length() };
        }
        at - body.position()
    }

    /// Works out all that follows from the nodes.
    fn follow_nodes(&mut self) {
        self.digest = state_hash(&(self.first, self.spacing, self.counts, &self.nodes));
        self.flood();
    }

    fn flood(&mut self) {
        self.steps.fill(UNREACHED);
        for goal in 0..self.goals.len() {
            self.touching(self.goals[goal]).for_each(|node| self.reach(node, 0));
        }
        let mut next = 0;
        while let Some(&node @ [column, row]) = self.queue.get(next) {
            let steps = self.steps(node) + 1;
            for to in [[column + 1, row], [column - 1, row], [column, row + 1], [column, row - 1]] {
                if self.joins(node, to) {
                    self.reach(to, steps);
                }
            }
            next += 1;
        }
        self.queue.clear();
    }

    fn reach(&mut self, node: Node, steps: u32) {
        let is_new =
            |&index: &usize| self.nodes[index] & OPEN != 0 && self.steps[index] == UNREACHED;
        if let Some(index) = self.index(node).filter(is_new) {
            self.steps[index] = steps;
            self.queue.push(node);
        }
    }

    /// Where a body at `at` goes next: to a node beside it, or from a node, on to the next.
    fn next_node(&self, at: Vec2) -> Option<Node> {
        let (_, here @ [column, row]) = self.nearest(at)?;
        if self.place(here).position() != at {
            return Some(here);
        }
        let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| [column + dx, row + dy]));
        // A diagonal needs both ways round it, so that it cuts no corner.
        let is_clear = |&to: &Node| {
            [[to[0], row], [column, to[1]]]
                .iter()
                .all(|&by| self.joins(here, by) && self.joins(by, to))
        };
        let is_diagonal = |to: Node| to[0] != column && to[1] != row;
        let best = around.filter(is_clear).min_by_key(|&to| (self.steps(to), is_diagonal(to)))?;
        (self.steps(best) < self.steps(here)).then_some(best)
    }

    /// Of the corners of the lattice's square that holds `at`, the one on the shortest way, and
    /// that way's length. The body overlaps itself at each corner, so no wall lies between.
    fn nearest(&self, at: Vec2) -> Option<(Fx, Node)> {
        let corners = self.between(self.node_at(at, false), self.node_at(at, true));
        let ways = corners.filter(|&node| self.steps(node) != UNREACHED).map(|node| {
            let (steps, gap) = (self.steps(node) as i32, self.place(node).position() - at);
            (Fx::px(self.spacing) * steps + gap.x.abs() + gap.y.abs(), steps, node)
        });
        ways.min().map(|(distance, _, node)| (distance, node))
    }

    /// The nodes at which the body touches or overlaps `area`.
    fn touching(&self, area: Rect) -> impl Iterator<Item = Node> + use<> {
        let first = self.node_at(area.position() - self.first.size(), true);
        self.between(first, self.node_at(area.position() + area.size(), false))
    }

    /// The last node at or before a position on each axis, or the first at or `after` it.
    fn node_at(&self, at: Vec2, after: bool) -> Node {
        let (offset, spacing) = (at - self.first.position(), Fx::px(self.spacing).raw());
        [offset.x, offset.y].map(|offset| {
            offset.raw().div_euclid(spacing) + i32::from(after && offset.raw() % spacing != 0)
        })
    }

    fn between(&self, first: Node, last: Node) -> impl Iterator<Item = Node> + use<> {
        let [columns, rows] =
            [0, 1].map(|axis| first[axis].max(0)..self.counts[axis].min(last[axis] + 1));
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }

    /// Whether the body can slide between two nodes that are side by side, or the same.
    fn joins(&self, one: Node, other: Node) -> bool {
        let way = if one[0] != other[0] {
            RIGHT
        } else if one[1] != other[1] {
            DOWN
        } else {
            OPEN
        };
        self.index(one.min(other)).is_some_and(|index| self.nodes[index] & way != 0)
    }

    fn steps(&self, node: Node) -> u32 {
        self.index(node).map_or(UNREACHED, |index| self.steps[index])
    }

    fn place(&self, node: Node) -> Rect {
        self.first.translate(Vec2::from(node) * self.spacing)
    }

    fn index(&self, [column, row]: Node) -> Option<usize> {
        let [columns, rows] = self.counts;
        ((0..columns).contains(&column) && (0..rows).contains(&row))
            .then(|| (row * columns + column) as usize)
    }
}

impl Hash for FlowField {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.digest, &self.goals).hash(hasher);
    }
}

/// A field, without what follows from the rest.
#[derive(Serialize, Deserialize)]
struct SavedField {
    first: Rect,
    spacing: i32,
    counts: [i32; 2],
    /// The bits of each node, as a digit.
    nodes: String,
    goals: Vec<Rect>,
}

impl Serialize for FlowField {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { first, spacing, counts, .. } = *self;
        let nodes = self.nodes.iter().map(|bits| char::from(b'0' + bits)).collect();
        SavedField { first, spacing, counts, nodes, goals: self.goals.clone() }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for FlowField {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let SavedField { first, spacing, counts, nodes, goals } = SavedField::deserialize(from)?;
        if !(1..=first.w.min(first.h).floor()).contains(&spacing) {
            return Err(de::Error::custom(FlowError::Spacing(spacing)));
        }
        let nodes: Vec<u8> = nodes.bytes().map(|digit| digit.wrapping_sub(b'0')).collect();
        let total = i64::from(counts[0]) * i64::from(counts[1]);
        let is_whole = counts.iter().all(|&count| count >= 0)
            && total == nodes.len() as i64
            && total <= MOST_NODES
            && nodes.iter().all(|&bits| bits <= OPEN | RIGHT | DOWN);
        if !is_whole {
            return Err(de::Error::custom("a flow field's nodes do not fit its size"));
        }
        let (steps, queue) = (vec![UNREACHED; nodes.len()], Vec::with_capacity(nodes.len()));
        let mut field = Self { first, spacing, counts, nodes, digest: 0, goals, steps, queue };
        field.follow_nodes();
        Ok(field)
    }
}
