//! A set of pairs of ids, which finds the pairs of any one id without looking at the others.

use alloc::vec::Vec;
use core::iter;

use super::ById;
use crate::Id;
use crate::reuse::clone_fields;

const NONE: u32 = u32::MAX;

/// A directed graph. Each link is in two doubly linked lists: that of the id which it comes from
/// (end 0), and that of the id which it goes to (end 1). The order within a list is arbitrary.
#[derive(Default)]
pub(crate) struct Links {
    links: Vec<Link>,
    /// For each id and end, the first link of the list.
    firsts: ById<[u32; 2]>,
}

clone_fields!(Links { links, firsts });

#[derive(Clone, Copy)]
struct Link {
    ends: [Id; 2],
    next: [u32; 2],
    previous: [u32; 2],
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
        all.sort_unstable();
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
        let is_new = !self.contains(ends);
        if is_new {
            let next = [0, 1].map(|end| self.firsts.entry(ends[end], [NONE; 2])[end]);
            self.links.push(Link { ends, next, previous: [NONE; 2] });
            self.redirect(self.links.len() - 1, true);
        }
        is_new
    }

    pub(crate) fn remove(&mut self, ends: [Id; 2]) {
        let Some(place) = self.find(ends) else { return };
        self.redirect(place, false);
        self.links.swap_remove(place);
        if place < self.links.len() {
            self.redirect(place, true);
        }
    }

    /// Removes one of the pairs that `id` is in, and gives it.
    pub(crate) fn take(&mut self, id: Id) -> Option<[Id; 2]> {
        let ends = self.of(id).next()?;
        self.remove(ends);
        Some(ends)
    }

    pub(crate) fn clear(&mut self) {
        for id in self.links.drain(..).flat_map(|link| link.ends) {
            *self.firsts.entry(id, [NONE; 2]) = [NONE; 2];
        }
    }

    #[inline]
    fn list(&self, id: Id, end: usize) -> impl Iterator<Item = usize> {
        let known = |link: u32| (link != NONE).then_some(link as usize);
        let first = self.firsts.get(id).and_then(|firsts| known(firsts[end]));
        iter::successors(first, move |&link| known(self.links[link].next[end]))
    }

    /// Walks both lists in step, and so takes only as long as the shorter is.
    #[inline]
    fn find(&self, ends: [Id; 2]) -> Option<usize> {
        let mut both = self.list(ends[0], 0).zip(self.list(ends[1], 1));
        both.find_map(|(a, b)| [a, b].into_iter().find(|&link| self.links[link].ends == ends))
    }

    /// Makes the neighbours of a link point `at_it`, or else past it.
    fn redirect(&mut self, place: usize, at_it: bool) {
        let Link { ends, next, previous } = self.links[place];
        for end in 0..2 {
            let [on, back] = if at_it { [place as u32; 2] } else { [next[end], previous[end]] };
            match self.links.get_mut(previous[end] as usize) {
                Some(link) => link.next[end] = on,
                None => self.firsts.entry(ends[end], [NONE; 2])[end] = on,
            }
            if let Some(link) = self.links.get_mut(next[end] as usize) {
                link.previous[end] = back;
            }
        }
    }
}
