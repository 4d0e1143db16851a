//! Lists, sets and maps. A range may be too long to walk, and a set is sorted only if its order shows.

use std::cmp::Ordering::{self, Greater, Less};
use std::rc::Rc;

use memchr::{memchr_iter, memmem};

use super::texts::not_empty;
use crate::ir::Special;
use crate::source::pace::pace;
use crate::source::{Diagnostic, Result, limits, to_count};
use crate::world::arithmetic::overflow;
use crate::world::{IntRange, Items, List, Point, Set, Value};

builtins! {
    /// How many items `xs` has.
    #[example(r#"len("grid")"#, "4")]
    #[special(Len)]
    fn len(xs: items[T]) -> int { length(xs)? }

    /// How many items `xs` has. It reads well with a comprehension.
    #[example("count(n for n in 1..=10 if n % 3 == 0)", "3")]
    #[special(Count)]
    fn count(xs: items[T]) -> int { length(xs)? }

    /// How many items equal `x`.
    #[example(r#"count("banana", 'a')"#, "3")]
    #[special(CountItem)]
    fn count(xs: items[T], x: T) -> int {
        match xs {
            Value::Text(text) if let Ok(byte @ ..0x80) = u8::try_from(x.int()) => memchr_iter(byte, text.as_bytes()).count(),
            Value::Text(text) => text.as_str().chars().filter(|&c| c as i64 == x.int()).count(),
            Value::List(list) => match (list.items(), x) {
                (Items::Ints(ints), Value::Int(x)) => ints.iter().filter(|&it| it == x).count(),
                (Items::Points(points), Value::Point(x)) => points.iter().filter(|&it| it == x).count(),
                (Items::Values(values), _) => values.iter().filter(|it| it.is(x)).count(),
                _ => list.contains(x).into(),
            },
            _ => xs.contains(x).into(),
        }
    }

    /// How often `part` is in `t`, without overlaps.
    #[example(r#"count("banana", "an")"#, "2")]
    fn count(t: text, part: text) -> int {
        memmem::find_iter(t.as_bytes(), not_empty(part, "the text to count")?).count()
    }

    /// The items added up; 0 for none.
    #[example("sum(1..=100)", "5050")]
    #[special(Sum)]
    fn sum(xs: items[int]) -> int { sum(xs).ok_or_else(overflow)? }

    /// The same for points, and for any tuples of ints.
    #[example("sum([north, east, east])", "(2, -1)")]
    fn sum(xs: items[V]) -> V using call { super::tuples::sum(xs, &call.types[0])? }

    /// The items multiplied; 1 for none.
    #[example("product(1..=5)", "120")]
    #[special(Product)]
    fn product(xs: items[int]) -> int {
        let multiply = |product: i64, factor: Value| product.checked_mul(factor.int());
        match xs.contains(&Value::Int(0)) {
            true => 0,
            false => xs.items().try_fold(1, multiply).ok_or_else(overflow)?,
        }
    }

    /// Whether some item is true. A comprehension stops at the first that is.
    #[example("any(n > 2 for n in [1, 2, 3])", "true")]
    #[special(Any)]
    fn any(xs: items[bool]) -> bool { xs.contains(&true.into()) }

    /// Whether no item is false. A comprehension stops at the first that is.
    #[example("all(n > 2 for n in [1, 2, 3])", "false")]
    #[special(All)]
    fn all(xs: items[bool]) -> bool { !xs.contains(&false.into()) }

    /// The least item; an error if there is none.
    #[example("min([3, 1, 2])", "1")]
    #[special(Least)]
    fn min(xs: items[K]) -> K { extreme(xs, Less).ok_or_else(|| no_items_for("min"))? }

    /// The lesser of the two.
    #[example("min('b', 'a')", "a")]
    #[special(Min)]
    fn min(a: K, b: K) -> K { a.min(b).clone() }

    /// The greatest item; an error if there is none.
    #[example(r#"max([(2, "two"), (9, "nine")])"#, r#"(9, "nine")"#)]
    #[special(Greatest)]
    fn max(xs: items[K]) -> K { extreme(xs, Greater).ok_or_else(|| no_items_for("max"))? }

    /// The greater of the two.
    #[example("max(3, 7)", "7")]
    #[special(Max)]
    fn max(a: K, b: K) -> K { a.max(b).clone() }

    /// The first item; an error if there is none.
    #[example("first([5, 6, 7])", "5")]
    #[special(First)]
    fn first(xs: items[T]) -> T { first(xs).ok_or_else(|| no_items_for("first"))? }

    /// The first item, or `otherwise` if there is none. With `by`, it is the least by a key.
    #[example(r#"first([word for word in split("of a grid") by len(word)], "")"#, "a")]
    #[special(First)]
    fn first(xs: items[T], otherwise: T) -> T { first(xs).unwrap_or_else(|| otherwise.clone()) }

    /// The last item; an error if there is none.
    #[example("last([5, 6, 7])", "7")]
    #[special(Last)]
    fn last(xs: items[T]) -> T { last(xs).ok_or_else(|| no_items_for("last"))? }

    /// The last item, or `otherwise` if there is none. With `by`, it is the greatest by a key.
    #[example("last([n for n in 1..=3 if n > 5], 0)", "0")]
    #[special(Last)]
    fn last(xs: items[T], otherwise: T) -> T { last(xs).unwrap_or_else(|| otherwise.clone()) }

    /// The index of the first item that equals `x`, or -1.
    #[example(r#"index_of("urdl", 'd')"#, "2")]
    #[special(IndexOf)]
    fn index_of(xs: items[T], x: T) -> int { index_of(xs, x)? }

    /// The index at which `part` first starts in `t`, or -1.
    #[example(r#"index_of("banana", "nan")"#, "2")]
    fn index_of(t: text, part: text) -> int {
        let start = memmem::find(t.as_bytes(), part.as_bytes());
        start.map_or(-1, |start| t.as_str()[..start].chars().count() as i64)
    }

    /// The items, least first.
    #[example("sorted([3, 1, 2])", "[1, 2, 3]")]
    #[special(Sorted)]
    fn sorted(xs: items[K]) -> [K] {
        let mut list = Rc::unwrap_or_clone(if as_range(xs).is_some() { as_list(xs)? } else { short_list(xs)? });
        list.sort();
        list
    }

    /// The items, last first.
    #[example("reversed(1..4)", "[3, 2, 1]")]
    #[special(Reversed)]
    fn reversed(xs: items[T]) -> [T] { short_list(xs)?.reversed() }

    /// The items as a list.
    #[example("list(set([2, 1, 2]))", "[1, 2]")]
    #[special(List)]
    fn list(xs: items[T]) -> [T] { Value::List(as_list(xs)?) }

    /// The different items, as a set.
    #[example(r#"set("banana")"#, "set(['a', 'b', 'n'])")]
    #[special(Set)]
    fn set(xs: items[K]) -> set[K] {
        match xs {
            Value::Set(_) => xs.clone(),
            Value::Map(map) => map.keys().collect::<Set>().into(),
            _ => Set::of(&*short_list(xs)?).into(),
        }
    }

    /// The items in pairs, as far as the shorter goes.
    #[example(r#"zip("ab", 1..100)"#, "[('a', 1), ('b', 2)]")]
    #[special(Zip)]
    fn zip(xs: items[T], ys: items[U]) -> [(T, U)] {
        limits::LIST_LENGTH.check(xs.len().min(ys.len()), "this list")?;
        as_list(xs)?.iter().zip(as_list(ys)?.iter()).map(|(x, y)| pair(x, y)).collect::<List>()
    }

    /// Each item with the next. A grid is taken as its points, as `for` takes it.
    #[example("pairs([1, 4, 9])", "[(1, 4), (4, 9)]")]
    #[special(Rearranges)]
    fn pairs(xs: walked[T]) -> [(T, T)] {
        let list = short_list(xs)?;
        match &*list {
            List::Ints(ints) => {
                pace(size_of::<Point>() * ints.len());
                List::Points(ints.windows(2).map(|it| Point::new(it[0], it[1])).collect())
            }
            _ => (1..list.len()).map(|next| pair(list.get(next - 1), list.get(next))).collect(),
        }
    }

    /// Each item with its index.
    #[example(r#"enumerate("ab")"#, "[(0, 'a'), (1, 'b')]")]
    #[special(Enumerate)]
    fn enumerate(xs: items[T]) -> [(int, T)] {
        short_list(xs)?.iter().enumerate().map(|(i, x)| pair(i.into(), x)).collect::<List>()
    }

    /// The items in lists of `n`; the last may be shorter.
    #[example("chunks(1..=5, 2)", "[[1, 2], [3, 4], [5]]")]
    #[special(Rearranges)]
    fn chunks(xs: items[T], n: int) -> [[T]] {
        if n < 1 {
            return Err(Diagnostic::run(format!("a chunk needs at least 1 item, not {n}")));
        }
        let (list, len, size) = (as_list(xs)?, limits::UNSTORED_LENGTH.check(length(xs)?, "this range")?, to_count(n));
        limits::LIST_LENGTH.check(len.div_ceil(size), "this list")?;
        let chunk = |start| list.slice(start..len.min(start + size)).into();
        (0..len).step_by(size).map(chunk).collect::<List>()
    }

    /// Changes `xs`: adds `x` at its end.
    #[example("var xs = [1]\nxs.push(2)\nxs", "[1, 2]")]
    fn push(xs: [T], x: T) -> nothing { @Mutation::Push }

    /// Changes `xs`: takes its last item, and gives it. An error if there is none.
    #[example("var xs = [1, 2]\n(xs.pop(), xs)", "(2, [1])")]
    fn pop(xs: [T]) -> T { @Mutation::Pop }

    /// Changes `s`: takes its least item out, and gives it. An error if there is none. It takes
    /// logarithmic time, so a set is the priority queue.
    #[example("var s = set([(5, 'a'), (2, 'b')])\ns.pop_min()", "(2, 'b')")]
    fn pop_min(s: set[K]) -> K { @Mutation::PopMin }

    /// Changes `s`: adds `x`. Gives whether it was new.
    #[example("var s = set([1])\n[s.add(2), s.add(2)]", "[true, false]")]
    fn add(s: set[K], x: K) -> bool { @Mutation::Add }

    /// Changes `s`: takes `x` out. Gives whether it was there.
    #[example("var s = set([1, 2])\ns.remove(1)\ns", "set([2])")]
    fn remove(s: set[K], x: K) -> bool { @Mutation::Remove }

    /// Changes `m`: takes the key `k` out. Gives whether it was there.
    #[example("var m = ['a': 1, 'b': 2]\nm.remove('a')\nm", "['b': 2]")]
    fn remove(m: map[K, T], k: K) -> bool { @Mutation::Remove }

    /// `m[k]`, or `default` if `m` has no such key.
    #[example("get(['a': 1], 'z', 0)", "0")]
    #[special(Get)]
    fn get(m: map[K, T], k: K, default: T) -> T { m.get(k).unwrap_or(default).clone() }

    /// The keys, least first.
    #[example("keys(['b': 1, 'a': 2])", "['a', 'b']")]
    #[special(Listed)]
    fn keys(m: map[K, T]) -> [K] { m.listed(true) }

    /// The values, in the order of their keys.
    #[example("values(['b': 1, 'a': 2])", "[2, 1]")]
    #[special(Values)]
    fn values(m: map[K, T]) -> [T] { m.values(true) }

    /// Each key with its value, least key first.
    #[example("items(['b': 1, 'a': 2])", "[('a', 2), ('b', 1)]")]
    #[special(Entries)]
    fn items(m: map[K, T]) -> [(K, T)] {
        m.sorted().into_iter().map(|(k, v)| pair(k, v.clone())).collect::<List>()
    }
}

fn pair(a: Value, b: Value) -> Value {
    Value::tuple([a, b])
}

pub(crate) fn no_items_for(name: &str) -> Diagnostic {
    Diagnostic::run(format!("`{name}` needs at least one item, but there are none"))
}

fn as_range(xs: &Value) -> Option<IntRange> {
    let Value::List(list) = xs else { return None };
    if let List::Range(range) = **list { Some(range) } else { None }
}

/// The items as a list, which may be a range of any length.
fn as_list(xs: &Value) -> Result<Rc<List>> {
    if let Value::List(list) = xs { Ok(list.clone()) } else { short_list(xs) }
}

/// The items as a list that is short enough to be stored.
pub(super) fn short_list(xs: &Value) -> Result<Rc<List>> {
    limits::LIST_LENGTH.check(xs.len(), "this list")?;
    Ok(xs.as_list())
}

fn length(xs: &Value) -> Result<i64> {
    match as_range(xs) {
        Some(range) => i64::try_from((range.end - range.start).max(0)).map_err(|_| overflow()),
        None => Ok(xs.len() as i64),
    }
}

fn sum(xs: &Value) -> Option<i64> {
    let wide = |item: Value| i128::from(item.int());
    let total = match xs {
        Value::Set(set) => set.keys().map(wide).sum(),
        Value::Map(map) => map.keys().map(wide).sum(),
        _ => match xs.list().items() {
            Items::Lazy(List::Range(IntRange { start, end, .. })) => {
                (end - start).max(0).checked_mul(start + end - 1)? / 2
            }
            Items::Ints(ints) => ints.iter().map(|&int| i128::from(int)).sum(),
            _ => 0,
        },
    };
    total.try_into().ok()
}

fn first(xs: &Value) -> Option<Value> {
    match xs {
        Value::List(list) => list.iter().next(),
        Value::Text(text) => text.as_str().chars().next().map(Value::from),
        _ => extreme(xs, Less),
    }
}

fn last(xs: &Value) -> Option<Value> {
    match xs {
        Value::List(list) if as_range(xs).is_none() => list.iter().next_back(),
        Value::Text(text) => text.as_str().chars().next_back().map(Value::from),
        _ => extreme(xs, Greater),
    }
}

/// The item that lies furthest towards one `end` of the order.
fn extreme(xs: &Value, end: Ordering) -> Option<Value> {
    fn of<T: Ord>(items: impl IntoIterator<Item = T>, end: Ordering) -> Option<T> {
        if end.is_lt() { items.into_iter().min() } else { items.into_iter().max() }
    }
    match xs {
        Value::Set(set) => set.end(end.is_lt()),
        Value::Map(map) => map.end(end.is_lt()),
        Value::Text(text) => of(text.as_str().chars(), end).map(Value::from),
        _ => match xs.list().items() {
            Items::Ints(ints) => of(ints.iter().copied(), end).map(Value::Int),
            Items::Points(points) => of(points.iter().copied(), end).map(Value::Point),
            Items::Values(values) => of(values, end).cloned(),
            Items::Lazy(List::Box(points)) => points.extreme(end).map(Value::Point),
            Items::Lazy(range) => {
                let range = as_range(xs).filter(|_| !range.is_empty())?;
                (if end.is_lt() { range.start } else { range.end - 1 })
                    .try_into()
                    .ok()
                    .map(Value::Int)
            }
        },
    }
}

fn index_of(xs: &Value, x: &Value) -> Result<i64> {
    let index = match (xs, as_range(xs)) {
        (_, Some(range)) if range.contains(x.int()) => {
            return i64::try_from(i128::from(x.int()) - range.start).map_err(|_| overflow());
        }
        (_, Some(_)) => None,
        (Value::Text(text), _) => text.as_str().chars().position(|c| c as i64 == x.int()),
        _ => xs.as_list().position(x),
    };
    Ok(index.map_or(-1, |index| index as i64))
}

/// What `zip`, `enumerate` or `items` gives, as a list of the first fields, one of the second, and
/// how many pairs there are. Those of a map are in no order, unless they are to be `sorted`.
pub(crate) fn unzipped(of: Special, args: &[Value], sorted: bool) -> Result<(Value, Value, usize)> {
    let (firsts, seconds) = match (of, args) {
        (Special::Zip, [xs, ys]) => {
            limits::LIST_LENGTH.check(xs.len().min(ys.len()), "this list")?;
            (as_list(xs)?, as_list(ys)?)
        }
        (Special::Enumerate, [xs]) => {
            let list = short_list(xs)?;
            (Rc::new(List::Range(IntRange::new(0, list.len() as i64, false))), list)
        }
        _ => {
            let (keys, values) = args[0].map().unzipped(sorted);
            (Rc::new(keys), Rc::new(values))
        }
    };
    let count = firsts.len().min(seconds.len());
    Ok((Value::List(firsts), Value::List(seconds), count))
}
