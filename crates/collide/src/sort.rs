//! A small sort, for lists that are short or seldom sorted.
//!
//! Each type that the standard sort is used on adds some kilobytes to a program, which a browser
//! game or a microcontroller feels. So that one is kept for the long lists of a step.

/// Shell's sort: insertion, over gaps that shrink to 1. Equal items may change places.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let mut gap = items.len();
    while gap > 1 {
        gap = if gap < 16 { 1 } else { (gap / 9 * 4) | 1 };
        for mut place in gap..items.len() {
            while place >= gap && key(&items[place]) < key(&items[place - gap]) {
                items.swap(place, place - gap);
                place -= gap;
            }
        }
    }
}

pub(crate) fn sort<T: Copy + Ord>(items: &mut [T]) {
    sort_by_key(items, |&item| item);
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    #[test]
    fn it_sorts_as_the_standard_sort_does() {
        for length in (0..40).chain([1_000, 4_096]) {
            let mut items: Vec<u32> = (0..length).map(|n| n * n * 31 % 997).collect();
            let mut sorted = items.clone();
            super::sort(&mut items);
            sorted.sort_unstable();
            assert_eq!(items, sorted);
        }
    }
}
