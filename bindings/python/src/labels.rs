//! What a world knows and the crate does not.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use jostle_collide::Id;
use pyo3::prelude::*;

use crate::groups::GroupNames;

/// The names of a world's groups, and the values that its things hold.
///
/// The value of a removed thing is kept for as long as an event may name that thing.
#[derive(Default)]
pub(crate) struct Labels {
    pub(crate) groups: GroupNames,
    data: BTreeMap<Id, Py<PyAny>>,
    /// These were added since the last step, so its events do not name them.
    added: BTreeSet<Id>,
    /// These were removed, and the next move or step reports their exits.
    removed: Vec<Id>,
    /// These were removed, and only the last step's events may still name them.
    reported: BTreeSet<Id>,
}

/// Values that a world has let go of. Dropping one may run Python code that uses the world, so they
/// are dropped once it is no longer borrowed.
#[must_use]
#[derive(Default)]
pub(crate) struct Released(#[expect(dead_code, reason = "they are only dropped")] Vec<Py<PyAny>>);

impl Labels {
    pub(crate) fn new(groups: GroupNames) -> Self {
        Self { groups, ..Self::default() }
    }

    pub(crate) fn data(&self, id: impl Into<Id>) -> Option<&Py<PyAny>> {
        self.data.get(&id.into())
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &Py<PyAny>> {
        self.data.values()
    }

    /// The values that a clone or a saved world needs.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Id, &Py<PyAny>)> {
        let entries = self.data.iter().map(|(&id, value)| (id, value));
        entries.filter(|(id, _)| !self.reported.contains(id))
    }

    pub(crate) fn add(&mut self, id: Id, data: Option<Py<PyAny>>) {
        self.data.extend(data.map(|data| (id, data)));
        self.added.insert(id);
    }

    pub(crate) fn hold(&mut self, id: Id, data: Option<Py<PyAny>>) -> Released {
        let old = self.data.remove(&id);
        self.data.extend(data.map(|data| (id, data)));
        Released(old.into_iter().collect())
    }

    pub(crate) fn retire(&mut self, id: impl Into<Id>) {
        self.removed.push(id.into());
    }

    pub(crate) fn after_move(&mut self) -> Released {
        let mut released = Vec::new();
        for id in self.removed.drain(..) {
            if self.added.remove(&id) {
                released.extend(self.data.remove(&id));
            } else {
                self.reported.insert(id);
            }
        }
        Released(released)
    }

    pub(crate) fn after_step(&mut self) -> Released {
        let unnamed = mem::replace(&mut self.reported, self.removed.drain(..).collect());
        self.added.clear();
        Released(unnamed.iter().filter_map(|id| self.data.remove(id)).collect())
    }

    /// The labels of a clone, which has no events.
    pub(crate) fn clone_ref(&self, py: Python) -> Self {
        Self {
            groups: self.groups.clone(),
            data: self.entries().map(|(id, value)| (id, value.clone_ref(py))).collect(),
            added: self.added.clone(),
            removed: self.removed.clone(),
            reported: BTreeSet::new(),
        }
    }
}
