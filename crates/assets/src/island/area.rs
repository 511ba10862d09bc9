//! Sets of places on a grid.

use std::collections::VecDeque;

pub(super) type Place = [i32; 2];

/// The corners that a terrain covers, or a set of cells. Nothing outside the grid is in it.
#[derive(Clone)]
pub(super) struct Area {
    size: [i32; 2],
    has: Vec<bool>,
}

/// Every place of a grid, row by row.
pub(super) fn places([width, height]: [i32; 2]) -> impl Iterator<Item = Place> {
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

/// The square of places within `reach` of this one.
pub(super) fn around([x, y]: Place, reach: i32) -> impl Iterator<Item = Place> {
    places([2 * reach + 1; 2]).map(move |[dx, dy]| [x + dx - reach, y + dy - reach])
}

pub(super) fn square_distance(a: Place, b: Place) -> i32 {
    (a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)
}

impl Area {
    pub(super) fn new(size: [i32; 2], has: impl FnMut(Place) -> bool) -> Self {
        Self { size, has: places(size).map(has).collect() }
    }

    /// Another area on the same grid.
    pub(super) fn like(&self, has: impl FnMut(Place) -> bool) -> Self {
        Self::new(self.size, has)
    }

    fn index(&self, [x, y]: Place) -> Option<usize> {
        let inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        inside.then(|| (y * self.size[0] + x) as usize)
    }

    pub(super) fn has(&self, at: Place) -> bool {
        self.index(at).is_some_and(|index| self.has[index])
    }

    pub(super) fn add(&mut self, places: impl IntoIterator<Item = Place>) {
        for at in places {
            if let Some(index) = self.index(at) {
                self.has[index] = true;
            }
        }
    }

    /// Whether it has every place within `reach`.
    pub(super) fn surrounds(&self, at: Place, reach: i32) -> bool {
        around(at, reach).all(|near| self.has(near))
    }

    /// Whether it has any place within `reach`.
    pub(super) fn nears(&self, at: Place, reach: i32) -> bool {
        around(at, reach).any(|near| self.has(near))
    }

    /// Rounds off specks and notches: each place sides with most of those round it.
    pub(super) fn smoothed(&self) -> Self {
        self.like(|at| around(at, 1).filter(|&near| self.has(near)).count() >= 5)
    }

    /// Which corners of a cell it has: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
    /// That is the cell's tile among the terrain's 16, so a shore follows from its neighbours.
    pub(super) fn corners(&self, [x, y]: Place) -> u32 {
        let corners = [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]];
        corners.into_iter().zip([1, 2, 4, 8]).map(|(at, bit)| bit * u32::from(self.has(at))).sum()
    }

    /// The shortest ways through the area to `home`.
    pub(super) fn ways_to(&self, home: Place) -> Ways<'_> {
        let mut steps = vec![u32::MAX; self.has.len()];
        let mut pending = VecDeque::from([(home, 0)]);
        while let Some((at, count)) = pending.pop_front() {
            if let Some(index) = self.index(at).filter(|&i| self.has[i] && steps[i] == u32::MAX) {
                steps[index] = count;
                pending.extend(beside(at).map(|next| (next, count + 1)));
            }
        }
        Ways { area: self, steps }
    }
}

fn beside([x, y]: Place) -> [Place; 4] {
    [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
}

pub(super) struct Ways<'a> {
    area: &'a Area,
    steps: Vec<u32>,
}

impl Ways<'_> {
    /// How many steps it is from here, if there is a way.
    pub(super) fn steps(&self, from: Place) -> Option<u32> {
        Some(self.steps[self.area.index(from)?]).filter(|&steps| steps != u32::MAX)
    }

    /// The places along a way from here. Of equal steps, it takes the one that `prefer` rates best.
    pub(super) fn from(&self, from: Place, prefer: impl Fn(Place) -> i32) -> Vec<Place> {
        let next = |&at: &Place| {
            let nearer = Some(self.steps(at)?.checked_sub(1)?);
            beside(at)
                .into_iter()
                .filter(|&next| self.steps(next) == nearer)
                .max_by_key(|&next| prefer(next))
        };
        std::iter::successors(self.steps(from).map(|_| from), next).collect()
    }
}
