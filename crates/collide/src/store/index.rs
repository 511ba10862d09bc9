//! The broad phase of single moves and queries: a spatial hash that is always up to date.
//!
//! A box is filed under the cell of its top left corner, in a layer whose cells suit its width and
//! its height. So one long wall does not make the cells of many small things coarse, and filing or
//! moving a box takes constant time. Layers are also split by class, so that a search skips all that
//! it would ignore.

use alloc::vec::Vec;
use core::iter;

use crate::geometry::Bounds;
use crate::math::{Both, xy};
use crate::reuse::clone_fields;

const NONE: u32 = u32::MAX;

/// The smallest cell is 32 px wide.
const MIN_SHIFT: u32 = 13;

/// Finds the slots near a box. It may name too many, and in any order.
#[derive(Default)]
pub(crate) struct Index {
    layers: Vec<Layer>,
    /// The entry of each slot.
    entries: Vec<Entry>,
    /// The box round all that was ever filed, wherever it went within its cell.
    extent: Option<Bounds>,
}

struct Layer {
    class: u8,
    /// On each axis, a cell is `1 << shift` subpixels long.
    shifts: [u32; 2],
    /// The largest width and height of a box that was ever in the layer.
    largest: [i32; 2],
    count: usize,
    /// The same as [`Index::extent`], for this layer.
    extent: Bounds,
    /// The first slot of each bucket. Their number is a power of two.
    buckets: Vec<u32>,
}

impl Clone for Index {
    fn clone(&self) -> Self {
        Self { layers: self.layers.clone(), entries: self.entries.clone(), extent: self.extent }
    }

    /// Layers that the source lacks are emptied and not dropped, so that they keep their memory.
    fn clone_from(&mut self, source: &Self) {
        let (shared, spare) = (self.layers.len().min(source.layers.len()), source.layers.len()..);
        self.layers[..shared].clone_from_slice(&source.layers[..shared]);
        self.layers.extend_from_slice(&source.layers[shared..]);
        for layer in &mut self.layers[spare] {
            (layer.count, layer.extent) = (0, Bounds::ORIGIN);
            layer.buckets.fill(NONE);
        }
        self.entries.clone_from(&source.entries);
        self.extent = source.extent;
    }
}

clone_fields!(Layer { class, shifts, largest, count, extent, buckets });

/// A link in the doubly linked list of one bucket.
#[derive(Clone, Copy)]
struct Entry {
    layer: u32,
    cell: [i32; 2],
    next: u32,
    previous: u32,
}

impl Entry {
    const UNFILED: Self = Self { layer: NONE, cell: [0; 2], next: NONE, previous: NONE };
}

/// Cells are two to eight times as long as a box, which makes for few layers.
#[inline]
fn shifts(bounds: Bounds) -> [u32; 2] {
    bounds.size().both(|size| (33 - (size.max(1) - 1).leading_zeros()).clamp(MIN_SHIFT, 31) | 1)
}

impl Layer {
    /// How many buckets the layer should have. A few boxes share one list. With more, most buckets are
    /// empty, which a search is quick to see.
    fn wanted(&self) -> usize {
        if self.count <= 4 { 1 } else { (16 * self.count).min(4096).max(2 * self.count) }
    }

    #[inline(always)]
    fn bucket(&self, [column, row]: [i32; 2]) -> usize {
        let start = (row as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (start as usize).wrapping_add(column as usize) & (self.buckets.len() - 1)
    }
}

impl Index {
    /// The places that the top left corner of a box can go to without leaving its cell.
    #[inline]
    pub(crate) fn cell_of(bounds: Bounds) -> Bounds {
        let is_small = bounds.extent() <= 1 << (MIN_SHIFT - 1);
        let low_bits =
            if is_small { [MIN_SHIFT; 2] } else { shifts(bounds) }.both(|shift| !(-1 << shift));
        Bounds {
            min: xy(|k| bounds.min[k] & !low_bits[k]),
            max: xy(|k| bounds.min[k] | low_bits[k]),
        }
    }

    /// Files a slot that is new, or has another class or size.
    pub(crate) fn insert(&mut self, slot: u32, class: u8, bounds: Bounds) {
        self.remove(slot);
        self.entries.resize(self.entries.len().max(slot as usize + 1), Entry::UNFILED);
        let shifts = shifts(bounds);
        let known =
            self.layers.iter().position(|layer| (layer.class, layer.shifts) == (class, shifts));
        let number = known.unwrap_or_else(|| {
            self.layers.push(Layer {
                class,
                shifts,
                largest: [0; 2],
                count: 0,
                extent: Bounds::point(bounds.min),
                buckets: alloc::vec![NONE],
            });
            self.layers.len() - 1
        });
        let layer = &mut self.layers[number];
        layer.largest = xy(|k| layer.largest[k].max(bounds.size()[k]));
        layer.count += 1;
        while self.layers[number].buckets.len() < self.layers[number].wanted() {
            self.grow(number);
        }
        self.link(slot, number as u32, xy(|k| bounds.min[k] >> shifts[k]));
    }

    /// Follows a box whose top left corner has moved, if the box is filed.
    #[inline(always)]
    pub(crate) fn follow(&mut self, slot: u32, from: [i32; 2], to: [i32; 2]) {
        if ((from[0] ^ to[0]) | (from[1] ^ to[1])) >> MIN_SHIFT != 0 {
            self.refile(slot, to);
        }
    }

    fn refile(&mut self, slot: u32, corner: [i32; 2]) {
        let Some(&Entry { layer, cell, .. }) = self.entries.get(slot as usize) else { return };
        let Some(Layer { shifts, .. }) = self.layers.get(layer as usize) else { return };
        let new = xy(|k| corner[k] >> shifts[k]);
        if new != cell {
            self.unlink(slot);
            self.link(slot, layer, new);
        }
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        if let Some(entry) = self.entries.get(slot as usize).filter(|entry| entry.layer != NONE) {
            self.layers[entry.layer as usize].count -= 1;
            self.unlink(slot);
        }
    }

    /// Whether any box could touch `area`. This is much quicker than a search, and often wrongly says yes.
    #[inline(always)]
    pub(crate) fn may_touch(&self, area: Bounds) -> bool {
        self.extent.is_some_and(|extent| extent.touches(area))
    }

    /// The same for the boxes of the `wanted` classes.
    #[inline(always)]
    pub(crate) fn may_touch_any(&self, area: Bounds, wanted: impl Fn(u8) -> bool) -> bool {
        self.layers.iter().any(|layer| wanted(layer.class) && layer.extent.touches(area))
    }

    /// Visits once each slot of a `wanted` class whose box could touch `area` from within its cell.
    #[inline(always)]
    pub(crate) fn near(
        &self,
        area: Bounds,
        wanted: impl Fn(u8) -> bool,
        mut visit: impl FnMut(u32),
    ) {
        if !self.may_touch(area) {
            return;
        }
        for layer in &self.layers {
            if layer.count == 0 || !layer.extent.touches(area) || !wanted(layer.class) {
                continue;
            }
            let first = xy(|k| (area.min[k] - layer.largest[k]) >> layer.shifts[k]);
            let cells = Bounds { min: first, max: xy(|k| area.max[k] >> layer.shifts[k]) };
            let [columns, rows] = cells.size().both(|size| size as u64 + 1);
            if columns * rows >= layer.buckets.len() as u64 {
                let all = layer.buckets.iter().flat_map(|&first| self.list(first));
                all.filter(|&(_, cell)| cells.holds(Bounds::point(cell)))
                    .for_each(|(slot, _)| visit(slot));
                continue;
            }
            for row in first[1]..cells.max[1] + 1 {
                for column in first[0]..cells.max[0] + 1 {
                    let bucket = self.list(layer.buckets[layer.bucket([column, row])]);
                    bucket
                        .filter(|&(_, cell)| cell == [column, row])
                        .for_each(|(slot, _)| visit(slot));
                }
            }
        }
    }

    /// The slots in a bucket, and their cells.
    #[inline(always)]
    fn list(&self, mut next: u32) -> impl Iterator<Item = (u32, [i32; 2])> {
        iter::from_fn(move || {
            let entry = self.entries.get(next as usize)?;
            Some((core::mem::replace(&mut next, entry.next), entry.cell))
        })
    }

    fn link(&mut self, slot: u32, number: u32, cell: [i32; 2]) {
        let layer = &mut self.layers[number as usize];
        let min = xy(|k| cell[k] << layer.shifts[k]);
        // No box is longer than a cell.
        let area = Bounds {
            min,
            max: xy(|k| (i64::from(min[k]) + (2 << layer.shifts[k])).min(i32::MAX.into()) as i32),
        };
        if !layer.extent.holds(area) {
            layer.extent = layer.extent.union(area);
            self.extent =
                Some(self.extent.map_or(layer.extent, |extent| extent.union(layer.extent)));
        }
        let bucket = layer.bucket(cell);
        let next = core::mem::replace(&mut layer.buckets[bucket], slot);
        self.entries[slot as usize] = Entry { layer: number, cell, next, previous: NONE };
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = slot;
        }
    }

    fn unlink(&mut self, slot: u32) {
        let Entry { layer, cell, next, previous } =
            core::mem::replace(&mut self.entries[slot as usize], Entry::UNFILED);
        match self.entries.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => {
                let layer = &mut self.layers[layer as usize];
                let bucket = layer.bucket(cell);
                layer.buckets[bucket] = next;
            }
        }
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = previous;
        }
    }

    /// Doubles the number of a layer's buckets.
    #[cold]
    fn grow(&mut self, number: usize) {
        let buckets = &mut self.layers[number].buckets;
        for mut slot in core::mem::replace(buckets, alloc::vec![NONE; 2 * buckets.len()]) {
            while let Some(&Entry { cell, next, .. }) = self.entries.get(slot as usize) {
                self.link(slot, number as u32, cell);
                slot = next;
            }
        }
    }
}
