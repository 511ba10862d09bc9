//! Loading the small values that not every number is good for.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::model::Log;
use crate::{Events, Fx, Normal, Time};

/// The same values as serde stores them, before they are checked.
mod raw {
    #[derive(serde::Deserialize)]
    pub(super) struct Fx(pub(super) i32);

    #[derive(serde::Deserialize)]
    pub(super) struct Time(pub(super) u64);

    #[derive(serde::Deserialize)]
    pub(super) struct Normal(pub(super) [i32; 2]);

    #[derive(serde::Deserialize)]
    pub(super) struct Events<T> {
        pub(super) log: super::Log,
        pub(super) tags: super::Vec<[T; 2]>,
    }
}

impl<'de> Deserialize<'de> for Fx {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let raw::Fx(steps) = Deserialize::deserialize(from)?;
        let number = Some(Self::from_raw(steps)).filter(|number| number.raw() == steps);
        number.ok_or_else(|| D::Error::custom("a number is below `Fx::MIN`"))
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let raw::Time(time) = Deserialize::deserialize(from)?;
        let time = Some(Self(time)).filter(|&time| time <= Self::END);
        time.ok_or_else(|| D::Error::custom("a time is past the end of its move"))
    }
}

impl<'de> Deserialize<'de> for Normal {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let raw::Normal(parts) = Deserialize::deserialize(from)?;
        let is_short = parts.iter().all(|part| (-Self::UNIT..=Self::UNIT).contains(part));
        is_short.then_some(Self(parts)).ok_or_else(|| D::Error::custom("a normal is longer than 1"))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Events<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let raw::Events { log, tags } = Deserialize::deserialize(from)?;
        let mut ranges = log.records.iter().map(|record| record.cells.map(|place| place as usize));
        let is_whole = tags.len() == log.records.len()
            && ranges.all(|[start, end]| log.cells.get(start..end).is_some());
        let events = is_whole.then_some(Self { log, tags });
        events.ok_or_else(|| D::Error::custom("an event lacks its tags or its cells"))
    }
}
