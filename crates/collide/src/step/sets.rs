//! Which rows are in one island.

use alloc::vec::Vec;

use super::meetings::Meetings;
use crate::math::Both;
use crate::sort::sort_by_key;

/// A union-find structure over the rows.
#[derive(Default)]
pub(super) struct Sets {
    /// For each row, another of its island, which leads on to the one that names the island.
    parents: Vec<u32>,
    is_busy: Vec<bool>,
}

impl Sets {
    pub(super) fn reset(&mut self, rows: usize) {
        self.parents.clear();
        self.parents.extend(0..rows as u32);
        self.is_busy.resize(rows, false);
    }

    #[inline]
    pub(super) fn join(&mut self, link: [u32; 2]) {
        let [a, b] = link.both(|row| self.root(row));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    #[inline]
    fn root(&mut self, mut row: u32) -> u32 {
        // Two hops at a time reach most roots at once, and halve the way for the next search.
        loop {
            let next = self.parents[self.parents[row as usize] as usize];
            self.parents[row as usize] = next;
            if self.parents[next as usize] == next {
                return next;
            }
            row = next;
        }
    }

    /// Lists by island the links of each that has a busy row, and forgets that those rows are busy.
    pub(super) fn list_busy(&mut self, parts: &mut [Meetings], tasks: &mut Vec<(u32, [u32; 2])>) {
        for row in parts.iter_mut().flat_map(|part| part.busy.drain(..)) {
            let root = self.root(row);
            self.is_busy[root as usize] = true;
        }
        tasks.resize(parts.iter().map(|part| part.links.len()).sum(), (0, [0; 2]));
        let mut count = 0;
        parts.iter().flat_map(|part| &part.links).for_each(|&link| {
            let root = self.root(link[0]);
            tasks[count] = (root, link);
            count += usize::from(self.is_busy[root as usize]);
        });
        tasks.truncate(count);
        tasks.iter().for_each(|task| self.is_busy[task.0 as usize] = false);
        sort_by_key(tasks, |task| task.0);
    }
}
