//! Making sets and maps from others.

use super::collections::short_list;
use crate::source::limits;
use crate::world::{Map, Set};

builtins! {
    /// The items that are in either set.
    #[example("union(set([1, 2]), set([2, 3]))", "set([1, 2, 3])")]
    #[special(Union)]
    fn union(a: set[K], b: set[K]) -> set[K] {
        let union: Set = a.union(b).cloned().collect();
        limits::LIST_LENGTH.check(union.len(), "this set")?;
        union
    }

    /// The items that are in both sets.
    #[example("intersection(set([1, 2]), set([2, 3]))", "set([2])")]
    fn intersection(a: set[K], b: set[K]) -> set[K] { a.intersection(b).cloned().collect::<Set>() }

    /// The items of `a` that are not in `b`.
    #[example("difference(set([1, 2]), set([2, 3]))", "set([1])")]
    #[special(Difference)]
    fn difference(a: set[K], b: set[K]) -> set[K] { a.difference(b).cloned().collect::<Set>() }

    /// The map with these keys and values. Of two pairs with one key, the later counts.
    #[example("map((n, n * n) for n in 2..4)", "[2: 4, 3: 9]")]
    fn map(pairs: items[(K, T)]) -> map[K, T] {
        short_list(pairs)?.iter().map(|pair| (pair.field(0), pair.field(1))).collect::<Map>()
    }
}
