//! What a comprehension's `by` stands for. No program can name it.

use crate::source::pace::{STEP, pace};
use crate::world::{List, Value, sort_by_key};

builtins! {
    /// The items in the order of their keys. Those with equal keys stay in their order.
    #[example("[n for n in 1..=4 by n % 2]", "[2, 4, 1, 3]")]
    #[special(OrderedBy)]
    fn by(keyed: [(T, K)]) -> [T] {
        pace(STEP * keyed.len());
        let flat = |(index, pair): (usize, Value)| Some((pair.field(1).flat()?.1, index));
        if let Some(mut order) = keyed.iter().enumerate().map(flat).collect::<Option<Vec<_>>>() {
            sort_by_key(&mut order, |&entry| entry);
            return Ok(order.iter().map(|&(_, index)| keyed.get(index).field(0)).collect::<List>().into());
        }
        let mut keyed: Vec<_> = keyed.iter().map(|pair| (pair.field(0), pair.field(1))).collect();
        keyed.sort_by(|a, b| {
            pace(STEP);
            a.1.cmp(&b.1)
        });
        keyed.into_iter().map(|(item, _)| item).collect::<List>()
    }
}
