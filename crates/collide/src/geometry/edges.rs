//! Finds the edges of a long chain or polygon that are near a place.

use alloc::vec::Vec;

use super::Bounds;
use crate::shapes::polygon::Edge;
use crate::{Shape, Vec2};

/// This many consecutive edges share one leaf of the tree.
const RUN: usize = 8;

/// A bounding volume hierarchy. Edges that follow each other are near each other, so it needs no
/// sorting: the leaves are runs of edges in their own order.
#[derive(Clone, Debug, Default)]
pub(crate) struct EdgeTree {
    /// The box of node `n` holds those of nodes `2n` and `2n + 1`, and the second half of the list is the
    /// leaves. The list is empty for a shape whose edges fit in one leaf.
    nodes: Vec<Bounds>,
}

impl EdgeTree {
    /// This empty tree serves any shape that has few edges or none.
    pub(crate) const NONE: &Self = &Self { nodes: Vec::new() };

    pub(crate) fn new(shape: &Shape) -> Self {
        let (points, count) = outline(shape);
        if count <= RUN {
            return Self::default();
        }
        let leaves = count.div_ceil(RUN);
        let mut nodes = alloc::vec![Bounds::ORIGIN; leaves];
        nodes.extend((0..leaves).filter_map(|leaf| {
            run(points, count, leaf).map(|[a, b]| Bounds::around(a, b)).reduce(Bounds::union)
        }));
        for node in (1..leaves).rev() {
            nodes[node] = nodes[2 * node].union(nodes[2 * node + 1]);
        }
        Self { nodes }
    }

    /// Visits the edges of `shape` whose boxes touch `area`. `self` must be that shape's tree, or `NONE`.
    pub(crate) fn touching(&self, shape: &Shape, area: Bounds, visit: &mut impl FnMut(Edge)) {
        let (points, count) = outline(shape);
        let mut search = |leaf: usize| {
            let edges = run(points, count, leaf);
            edges.filter(|&[a, b]| Bounds::around(a, b).touches(area)).for_each(&mut *visit);
        };
        if self.nodes.is_empty() {
            (0..count.div_ceil(RUN)).for_each(search);
        } else {
            self.descend(1, area, &mut search);
        }
    }

    fn descend(&self, node: usize, area: Bounds, visit: &mut impl FnMut(usize)) {
        if !self.nodes[node].touches(area) {
            return;
        }
        match node.checked_sub(self.nodes.len() / 2) {
            Some(leaf) => visit(leaf),
            None => (2 * node..2 * node + 2).for_each(|child| self.descend(child, area, visit)),
        }
    }
}

/// A shape's points, and how many edges it has.
fn outline(shape: &Shape) -> (&[Vec2], usize) {
    match shape {
        Shape::Polygon(points) => (points, points.len()),
        Shape::Chain(points) => (points, points.len() - 1),
        _ => (&[], 0),
    }
}

fn run(points: &[Vec2], count: usize, leaf: usize) -> impl Iterator<Item = Edge> {
    let edge = |from: usize| [points[from].raw(), points.get(from + 1).unwrap_or(&points[0]).raw()];
    (leaf * RUN..count.min((leaf + 1) * RUN)).map(edge)
}
