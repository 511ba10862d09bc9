//! One sort for every type. The standard one is compiled anew for each type and key, which adds
//! about a kilobyte to a browser build's download each time.

/// The items in the order of their keys. Those with equal keys keep their order.
pub(crate) fn sorted_by_key<T: Copy>(items: &[T], key: impl Fn(T) -> i32) -> Vec<T> {
    let rank = |(index, &item): (u64, &T)| u64::from(key(item).abs_diff(i32::MIN)) << 32 | index;
    let mut ranks: Vec<u64> = (0..).zip(items).map(rank).collect();
    ranks.sort_unstable();
    ranks.iter().map(|&rank| items[rank as u32 as usize]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sorts_as_the_standard_stable_sort_does() {
        let mut items = [(3, 'a'), (i32::MIN, 'b'), (3, 'c'), (-1, 'd'), (i32::MAX, 'e'), (0, 'f')];
        let sorted = sorted_by_key(&items, |(key, _)| key);
        items.sort_by_key(|&(key, _)| key);
        assert_eq!(sorted, items);
    }
}
