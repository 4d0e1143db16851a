//! Making sets and maps from others.

use super::collections::short_list;
use crate::source::limits;
use crate::source::pace::{STEP, pace};
use crate::world::{Map, Value};

builtins! {
    /// The items that are in either set.
    #[example("union(set([1, 2]), set([2, 3]))", "set([1, 2, 3])")]
    #[special(Union)]
    fn union(a: set[K], b: set[K]) -> set[K] {
        let union = a.union(b);
        limits::LIST_LENGTH.check(union.len(), "this set")?;
        union
    }

    /// The items that are in both sets.
    #[example("intersection(set([1, 2]), set([2, 3]))", "set([2])")]
    #[special(Intersection)]
    fn intersection(a: set[K], b: set[K]) -> set[K] { a.intersection(b) }

    /// The items of `a` that are not in `b`.
    #[example("difference(set([1, 2]), set([2, 3]))", "set([1])")]
    #[special(Difference)]
    fn difference(a: set[K], b: set[K]) -> set[K] { a.difference(b) }

    /// The map with these keys and values. Of two pairs with one key, the later counts.
    #[example("map((n, n * n) for n in 2..4)", "[2: 4, 3: 9]")]
    #[special(Map)]
    fn map(pairs: items[(K, T)]) -> map[K, T] {
        short_list(pairs)?.iter().map(|pair| (pair.field(0), pair.field(1))).collect::<Map>()
    }

    /// How often each item occurs. A grid is taken as its points, as `for` takes it.
    #[example(r#"tally("banana")"#, "['a': 3, 'b': 1, 'n': 2]")]
    #[special(Tally)]
    fn tally(xs: walked[K]) -> map[K, int] {
        let mut counts = Map::default();
        for item in short_list(xs)?.iter() {
            pace(STEP);
            match counts.get_mut(&item) {
                Some(count) => *count = Value::Int(count.int() + 1),
                None => _ = counts.insert(item, Value::Int(1)),
            }
        }
        counts
    }
}
