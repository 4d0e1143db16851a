//! The ways to choose and to order items, for puzzles that try them all. A choice is a list of
//! indices, from which the next follows, so a `for` need not hold them all.

use std::rc::Rc;

use super::collections::short_list;
use crate::ir::Special;
use crate::source::{Diagnostic, Result, limits, to_count, to_index};
use crate::world::{List, Value};

builtins! {
    /// Every choice among the items, the smallest first. Each keeps the order of `xs`.
    #[example("subsets([1, 2])", "[[], [1], [2], [1, 2]]")]
    #[special(AllSubsets)]
    fn subsets(xs: items[T]) -> [[T]] { all(Special::AllSubsets, std::slice::from_ref(xs))? }

    /// Every choice of `n` of the items.
    #[example(r#"[join(pair) for pair in subsets("abc", 2)]"#, r#"["ab", "ac", "bc"]"#)]
    #[special(Subsets)]
    fn subsets(xs: items[T], n: int) -> [[T]] { all(Special::Subsets, &[xs.clone(), n.into()])? }

    /// Every order of the items, starting with the one given. Equal items count as different.
    #[example("permutations([1, 2])", "[[1, 2], [2, 1]]")]
    #[special(Permutations)]
    fn permutations(xs: items[T]) -> [[T]] { all(Special::Permutations, std::slice::from_ref(xs))? }
}

fn all(of: Special, args: &[Value]) -> Result<List> {
    let Some((list, mut indices)) = first_choice(of, args)? else { return Ok(List::default()) };
    let mut is_done = false;
    let choices = std::iter::from_fn(|| {
        let choice = (!is_done).then(|| list.picked(indices.iter().map(|&it| to_index(it))))?;
        is_done = !next_choice(of, &mut indices, list.len());
        Some(choice.into())
    });
    Ok(choices.collect())
}

/// The items that a call of one of these chooses among, and its first choice, if it has any.
pub(crate) fn first_choice(of: Special, args: &[Value]) -> Result<Option<(Rc<List>, Vec<i64>)>> {
    let mut list = short_list(&args[0])?;
    let len = list.len();
    let size = match of {
        Special::AllSubsets => {
            let count = u32::try_from(len).ok().and_then(|len| 1usize.checked_shl(len));
            check_size(count, len.div_ceil(2)).map(|_| 0)?
        }
        Special::Subsets => match args[1].int() {
            n @ ..0 => return Err(Diagnostic::run(format!("a subset cannot have {n} items"))),
            n if to_count(n) > len => return Ok(None),
            n => check_size(binomial(len, to_count(n)), to_count(n)).map(|_| to_count(n))?,
        },
        _ => check_size((1..=len).try_fold(1, usize::checked_mul), len).map(|_| len)?,
    };
    if list.is_lazy() {
        Rc::make_mut(&mut list).store()?;
    }
    Ok(Some((list, (0..size as i64).collect())))
}

/// Moves on from a choice among `len` items. Gives `false` if it was the last.
#[inline]
pub(crate) fn next_choice(of: Special, indices: &mut Vec<i64>, len: usize) -> bool {
    match of {
        Special::Permutations => next_order(indices).is_some(),
        _ if next_subset(indices, len).is_some() => true,
        Special::AllSubsets if indices.len() < len => {
            *indices = (0..=indices.len() as i64).collect();
            true
        }
        _ => false,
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

fn next_subset(indices: &mut [i64], len: usize) -> Option<()> {
    let slack = len - indices.len();
    let movable = (0..indices.len()).rfind(|&i| to_index(indices[i]) < i + slack)?;
    (indices[movable] + 1..).zip(&mut indices[movable..]).for_each(|(next, index)| *index = next);
    Some(())
}

fn next_order(indices: &mut [i64]) -> Option<()> {
    let pivot = indices.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let successor = indices.iter().rposition(|&index| index > indices[pivot])?;
    indices.swap(pivot, successor);
    indices[pivot + 1..].reverse();
    Some(())
}
