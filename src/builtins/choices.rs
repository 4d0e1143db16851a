//! The ways to choose and to order items, for puzzles that try them all.

use super::collections::short_list;
use crate::source::{Diagnostic, Result, limits, to_count};
use crate::world::{List, Value};

builtins! {
    /// Every choice among the items, the smallest first. Each keeps the order of `xs`.
    #[example("subsets([1, 2])", "[[], [1], [2], [1, 2]]")]
    #[special(Rearranges)]
    fn subsets(xs: items[T]) -> [[T]] {
        let list = short_list(xs)?;
        let count = u32::try_from(list.len()).ok().and_then(|len| 1usize.checked_shl(len));
        check_size(count, list.len().div_ceil(2))?;
        (0..=list.len()).flat_map(|size| picks(&list, size, next_subset)).collect::<List>()
    }

    /// Every choice of `n` of the items.
    #[example(r#"[join(pair) for pair in subsets("abc", 2)]"#, r#"["ab", "ac", "bc"]"#)]
    #[special(Rearranges)]
    fn subsets(xs: items[T], n: int) -> [[T]] {
        let list = short_list(xs)?;
        if n < 0 {
            return Err(Diagnostic::run(format!("a subset cannot have {n} items")));
        }
        let size = to_count(n);
        if size > list.len() {
            return Ok(List::default().into());
        }
        check_size(binomial(list.len(), size), size)?;
        picks(&list, size, next_subset).collect::<List>()
    }

    /// Every order of the items, starting with the one given. Equal items count as different.
    #[example("permutations([1, 2])", "[[1, 2], [2, 1]]")]
    #[special(Rearranges)]
    fn permutations(xs: items[T]) -> [[T]] {
        let list = short_list(xs)?;
        check_size((1..=list.len()).try_fold(1, usize::checked_mul), list.len())?;
        picks(&list, list.len(), next_order).collect::<List>()
    }
}

/// Refuses `lists` lists of `size` items if that is too many items in all.
fn check_size(lists: Option<usize>, size: usize) -> Result<usize> {
    let items = lists.map_or(usize::MAX, |lists| lists.saturating_mul(size));
    limits::LIST_LENGTH.check(items, "this list of lists")
}

fn binomial(len: usize, size: usize) -> Option<usize> {
    (0..size.min(len - size)).try_fold(1usize, |ways, i| Some(ways.checked_mul(len - i)? / (i + 1)))
}

/// The first `size` items, then those at each further set of indices that `advance` finds.
fn picks(
    list: &List,
    size: usize,
    advance: fn(&mut [usize], usize) -> Option<()>,
) -> impl Iterator<Item = Value> {
    let (mut indices, mut is_done) = ((0..size).collect::<Vec<_>>(), false);
    std::iter::from_fn(move || {
        let pick: List = (!is_done).then(|| indices.iter().map(|&i| list.get(i)).collect())?;
        is_done = advance(&mut indices, list.len()).is_none();
        Some(pick.into())
    })
}

fn next_subset(indices: &mut [usize], len: usize) -> Option<()> {
    let slack = len - indices.len();
    let movable = (0..indices.len()).rfind(|&i| indices[i] < i + slack)?;
    (indices[movable] + 1..).zip(&mut indices[movable..]).for_each(|(next, index)| *index = next);
    Some(())
}

fn next_order(indices: &mut [usize], _: usize) -> Option<()> {
    let pivot = indices.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let successor = indices.iter().rposition(|&index| index > indices[pivot])?;
    indices.swap(pivot, successor);
    indices[pivot + 1..].reverse();
    Some(())
}
