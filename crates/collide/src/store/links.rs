//! A set of pairs of ids, which finds the pairs of any one id without looking at the others.

use alloc::vec::Vec;
use core::iter;

use super::ById;
use crate::Id;
use crate::math::Both;
use crate::reuse::clone_fields;
use crate::sort::sort;

const NONE: u32 = u32::MAX;

/// A directed graph. Each link is in three doubly linked lists, in any order: that of the id which it
/// comes from (0), that of the id which it goes to (1), and that of its bucket in a hash table (2).
#[derive(Default)]
pub(crate) struct Links {
    links: Vec<Link>,
    /// For each id and end, the first link of the list.
    firsts: ById<[u32; 2]>,
    /// The first link of each bucket. Their number is a power of two, and at least twice that of the links.
    buckets: Vec<u32>,
}

clone_fields!(Links { links, firsts, buckets });

#[derive(Clone, Copy)]
struct Link {
    ends: [Id; 2],
    next: [u32; 3],
    previous: [u32; 3],
}

impl Links {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = [Id; 2]> {
        self.links.iter().map(|link| link.ends)
    }

    /// All pairs in order, for what must not depend on the order in which they were made.
    pub(crate) fn sorted(&self) -> Vec<[Id; 2]> {
        let mut all: Vec<_> = self.iter().collect();
        sort(&mut all);
        all
    }

    /// The ids that `id` is linked to.
    #[inline]
    pub(crate) fn targets(&self, id: Id) -> impl Iterator<Item = Id> {
        self.list(id, 0).map(|link| self.links[link].ends[1])
    }

    /// The pairs that `id` is in, at either end.
    #[inline]
    pub(crate) fn of(&self, id: Id) -> impl Iterator<Item = [Id; 2]> {
        self.list(id, 0).chain(self.list(id, 1)).map(|link| self.links[link].ends)
    }

    /// Whether `id` is in any pair.
    #[inline]
    pub(crate) fn has(&self, id: Id) -> bool {
        self.firsts.get(id).is_some_and(|firsts| firsts != [NONE; 2])
    }

    #[inline]
    pub(crate) fn contains(&self, ends: [Id; 2]) -> bool {
        self.find(ends).is_some()
    }

    /// Adds a pair, and says whether it is new.
    pub(crate) fn insert(&mut self, ends: [Id; 2]) -> bool {
        if self.contains(ends) {
            return false;
        }
        if 2 * self.links.len() == self.buckets.len() {
            let count = (2 * self.buckets.len()).max(8);
            self.buckets.clear();
            self.buckets.resize(count, NONE);
            (0..self.links.len()).for_each(|place| self.prepend(place, 2));
        }
        self.links.push(Link { ends, next: [NONE; 3], previous: [NONE; 3] });
        (0..3).for_each(|list| self.prepend(self.links.len() - 1, list));
        true
    }

    pub(crate) fn remove(&mut self, ends: [Id; 2]) {
        let Some(place) = self.find(ends) else { return };
        (0..3).for_each(|list| self.redirect(place, list, false));
        self.links.swap_remove(place);
        if place < self.links.len() {
            (0..3).for_each(|list| self.redirect(place, list, true));
        }
    }

    /// Removes one of the pairs that `id` is in, and gives it.
    pub(crate) fn take(&mut self, id: Id) -> Option<[Id; 2]> {
        let ends = self.of(id).next()?;
        self.remove(ends);
        Some(ends)
    }

    pub(crate) fn clear(&mut self) {
        while let Some(Link { ends, .. }) = self.links.pop() {
            (0..3).for_each(|list| *self.first_mut(ends, list) = NONE);
        }
    }

    #[inline]
    fn list(&self, id: Id, end: usize) -> impl Iterator<Item = usize> {
        self.walk(self.firsts.get(id).map_or(NONE, |firsts| firsts[end]), end)
    }

    #[inline]
    fn walk(&self, first: u32, list: usize) -> impl Iterator<Item = usize> {
        let known = |link: u32| (link != NONE).then_some(link as usize);
        iter::successors(known(first), move |&link| known(self.links[link].next[list]))
    }

    #[inline]
    fn find(&self, ends: [Id; 2]) -> Option<usize> {
        self.walk(*self.buckets.get(self.bucket(ends))?, 2)
            .find(|&link| self.links[link].ends == ends)
    }

    #[inline]
    fn bucket(&self, ends: [Id; 2]) -> usize {
        let [a, b] = ends.both(|id| u64::from(id.key().slot));
        let mixed = (a.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ b).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed >> 32) as usize & self.buckets.len().wrapping_sub(1)
    }

    fn first_mut(&mut self, ends: [Id; 2], list: usize) -> &mut u32 {
        let bucket = self.bucket(ends);
        match ends.get(list) {
            Some(&id) => &mut self.firsts.entry(id, [NONE; 2])[list],
            None => &mut self.buckets[bucket],
        }
    }

    fn prepend(&mut self, place: usize, list: usize) {
        let next = *self.first_mut(self.links[place].ends, list);
        (self.links[place].next[list], self.links[place].previous[list]) = (next, NONE);
        self.redirect(place, list, true);
    }

    /// Makes the neighbours of a link in one list point `at_it`, or else past it.
    fn redirect(&mut self, place: usize, list: usize, at_it: bool) {
        let Link { ends, next, previous } = self.links[place];
        let [on, back] = if at_it { [place as u32; 2] } else { [next[list], previous[list]] };
        match self.links.get_mut(previous[list] as usize) {
            Some(link) => link.next[list] = on,
            None => *self.first_mut(ends, list) = on,
        }
        if let Some(link) = self.links.get_mut(next[list] as usize) {
            link.previous[list] = back;
        }
    }
}
