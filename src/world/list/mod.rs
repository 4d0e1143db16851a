//! Lists: packed where their items are scalars or points, and not stored at all if a range or a box.

mod order;
mod range;
mod splicing;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use order::sort_by_key;
pub(crate) use range::IntRange;
pub(crate) use splicing::Part;
use splicing::Rest;

use super::value::mistyped;
use super::{Point, PointBox, Value};
use crate::source::pace::{STEP, pace};
use crate::source::{Result, limits, to_count, to_index};

/// An empty list may be any variant, and takes the right one with its first item.
#[derive(Clone, Debug)]
#[repr(u8)] // An explicit tag is quicker to test than one hidden in a field's niche.
pub(crate) enum List {
    Ints(Vec<i64>),
    Points(Vec<Point>),
    /// Never holds an `Int` or a `Point`: collect into a `List` to get the right variant.
    Values(Vec<Value>),
    Range(IntRange),
    Box(PointBox),
    Rest(Box<Rest>),
}

/// The items of a list, wherever they lie.
#[derive(Clone, Copy)]
pub(crate) enum Items<'l> {
    Ints(&'l [i64]),
    Points(&'l [Point]),
    Values(&'l [Value]),
    /// A range or a box.
    Lazy(&'l List),
}

impl<'l> Items<'l> {
    /// Of stored items.
    #[inline]
    fn part(self, part: Range<usize>) -> Items<'l> {
        match self {
            Items::Ints(ints) => Items::Ints(&ints[part]),
            Items::Points(points) => Items::Points(&points[part]),
            Items::Values(values) => Items::Values(&values[part]),
            Items::Lazy(_) => unreachable!("a range or a box is sliced as a list"),
        }
    }

    /// These three give nothing for any other sort, as an empty list may be of any.
    #[inline]
    fn ints(self) -> &'l [i64] {
        if let Items::Ints(ints) = self { ints } else { &[] }
    }

    #[inline]
    fn points(self) -> &'l [Point] {
        if let Items::Points(points) = self { points } else { &[] }
    }

    #[inline]
    fn values(self) -> &'l [Value] {
        if let Items::Values(values) = self { values } else { &[] }
    }
}

impl Rest {
    #[inline(never)]
    fn len(&self) -> usize {
        self.whole.len() - self.start
    }

    #[inline(never)]
    fn items(&self) -> Items<'_> {
        self.whole.items().part(self.start..self.whole.len())
    }

    #[inline(never)]
    fn get(&self, index: usize) -> Value {
        self.whole.get(self.start + index)
    }

    #[inline(never)]
    fn push(&mut self, item: Value) {
        self.whole.push_stored(item);
    }
}

impl Default for List {
    fn default() -> List {
        List::Ints(Vec::new())
    }
}

impl List {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            List::Ints(ints) => ints.len(),
            List::Points(points) => points.len(),
            List::Values(values) => values.len(),
            List::Range(range) => to_count(range.end - range.start),
            List::Box(points) => points.len(),
            List::Rest(rest) => rest.len(),
        }
    }

    #[inline]
    pub fn items(&self) -> Items<'_> {
        match self {
            List::Ints(ints) => Items::Ints(ints),
            List::Points(points) => Items::Points(points),
            List::Values(values) => Items::Values(values),
            List::Range(_) | List::Box(_) => Items::Lazy(self),
            List::Rest(rest) => rest.items(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The item at an index that is in range.
    #[inline]
    pub fn get(&self, index: usize) -> Value {
        match self {
            List::Ints(ints) => Value::Int(ints[index]),
            List::Points(points) => Value::Point(points[index]),
            List::Values(values) => values[index].clone(),
            #[expect(
                clippy::cast_possible_truncation,
                reason = "a range that has an item starts at an int"
            )]
            List::Range(range) => Value::Int((range.start as i64).wrapping_add(index as i64)),
            List::Box(points) => Value::Point(points.get(index)),
            List::Rest(rest) => rest.get(index),
        }
    }

    /// The item at any index, if there is one. A range may be longer than a `usize` can count.
    #[inline]
    pub fn item(&self, index: i64) -> Option<Value> {
        if let List::Range(range) = self {
            let int = range.start + i128::from(index);
            return i64::try_from(int)
                .ok()
                .filter(|_| index >= 0 && int < range.end)
                .map(Value::Int);
        }
        let index = to_index(index);
        match self.items() {
            Items::Ints(ints) => ints.get(index).copied().map(Value::Int),
            Items::Points(points) => points.get(index).copied().map(Value::Point),
            Items::Values(values) => values.get(index).cloned(),
            Items::Lazy(_) => (index < self.len()).then(|| self.get(index)),
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The items at these indices, which are in range.
    #[inline]
    pub fn picked(&self, indices: impl Iterator<Item = usize>) -> List {
        match self.items() {
            Items::Ints(ints) => List::Ints(gather(indices.map(|index| ints[index]))),
            Items::Points(points) => List::Points(gather(indices.map(|index| points[index]))),
            Items::Values(values) => {
                List::Values(gather(indices.map(|index| values[index].clone())))
            }
            Items::Lazy(_) => indices.map(|index| self.get(index)).collect(),
        }
    }

    /// The items, last first.
    pub fn reversed(&self) -> List {
        match self.items() {
            Items::Ints(ints) => List::Ints(gather(ints.iter().rev().copied())),
            _ => self.picked((0..self.len()).rev()),
        }
    }

    /// As `items.cloned().collect()`.
    #[inline]
    pub fn cloned<'v>(items: impl Iterator<Item = &'v Value>) -> List {
        let mut items = items.peekable();
        match items.peek() {
            None => List::default(),
            Some(Value::Int(_)) => List::Ints(gather(items.map(Value::int))),
            Some(Value::Point(_)) => List::Points(gather(items.map(Value::point))),
            Some(_) => List::Values(gather(items.cloned())),
        }
    }

    /// The index of the first item that equals this one.
    pub fn position(&self, item: &Value) -> Option<usize> {
        match (self.items(), item) {
            (Items::Ints(ints), Value::Int(int)) => ints.iter().position(|it| it == int),
            (Items::Points(points), Value::Point(point)) => {
                points.iter().position(|it| it == point)
            }
            (Items::Values(values), _) => values.iter().position(|it| it.is(item)),
            (Items::Lazy(List::Box(points)), Value::Point(point)) => points.index_of(*point),
            _ => self.iter().position(|it| it == *item),
        }
    }

    /// The items of a list of points. This stores a box, so see [`List::check_length`].
    #[inline]
    pub fn points(&self) -> &[Point] {
        match self {
            List::Points(points) => points,
            List::Box(points) => points.stored(),
            List::Rest(rest) => rest.items().points(),
            _ => &[],
        }
    }

    /// Whether this is a range or a box, which may be too long to store or to walk.
    #[inline]
    pub fn is_lazy(&self) -> bool {
        matches!(self, List::Range(_) | List::Box(_))
    }

    /// Refuses a range or a box that is too long to be stored.
    #[inline]
    pub fn check_length(&self) -> Result<usize> {
        let what =
            if let List::Box(_) = self { "this box, as a list," } else { "this range, as a list," };
        limits::LIST_LENGTH.check(self.len(), what)
    }

    /// The items of a list of anything but scalars and points.
    #[inline]
    pub fn values(&self) -> &[Value] {
        match self {
            List::Values(values) => values,
            List::Rest(rest) => rest.items().values(),
            _ => &[],
        }
    }

    #[inline]
    pub fn contains(&self, item: &Value) -> bool {
        match (self.items(), item) {
            (Items::Ints(ints), Value::Int(int)) => ints.contains(int),
            (Items::Lazy(List::Range(range)), Value::Int(int)) => range.contains(*int),
            _ => self.position(item).is_some(),
        }
    }

    pub fn slice(&self, part: Range<usize>) -> List {
        pace(if self.is_lazy() { STEP } else { part.len() * 8 });
        match self {
            List::Ints(ints) => List::Ints(ints[part].to_vec()),
            List::Points(points) => List::Points(points[part].to_vec()),
            List::Values(values) => List::Values(values[part].to_vec()),
            List::Box(points) => List::Box(points.slice(part)),
            List::Rest(rest) => rest.whole.slice(rest.start + part.start..rest.start + part.end),
            List::Range(range) => {
                let [start, end] = [part.start, part.end].map(|index| range.start + index as i128);
                List::Range(IntRange { start, end, inclusive: false })
            }
        }
    }

    /// Expands a range or a box into its items, so that the list can be changed.
    #[inline]
    pub fn store(&mut self) -> Result<()> {
        if self.is_lazy() {
            self.check_length()?;
            *self = self.iter().collect();
        }
        Ok(())
    }

    /// The list whose end is that of this one, and which is no [`Rest`].
    #[inline(always)]
    pub fn end_mut(&mut self) -> &mut List {
        match self {
            List::Rest(rest) => &mut rest.whole,
            list => list,
        }
    }

    #[inline]
    pub fn push(&mut self, item: Value) -> Result<()> {
        self.store()?;
        limits::LIST_LENGTH.check(self.len() + 1, "this list")?;
        self.push_stored(item);
        Ok(())
    }

    #[inline]
    fn push_stored(&mut self, item: Value) {
        match (&mut *self, item) {
            (List::Ints(ints), Value::Int(int)) => ints.push(int),
            (List::Points(points), Value::Point(point)) => points.push(point),
            (List::Rest(rest), item) => rest.push(item),
            (_, Value::Int(int)) => *self = List::Ints(roomy(int)),
            (_, Value::Point(point)) => *self = List::Points(roomy(point)),
            (List::Values(values), item) => values.push(item),
            (_, item) => *self = List::Values(roomy(item)),
        }
    }

    pub fn append(&mut self, more: &List) -> Result<()> {
        limits::LIST_LENGTH.check(self.len().saturating_add(more.len()), "this list")?;
        self.store()?;
        self.extend(more.items());
        Ok(())
    }

    /// Adds items to a stored list.
    fn extend(&mut self, more: Items) {
        match (&mut *self, more) {
            (List::Ints(ints), Items::Ints(more)) => ints.extend_from_slice(more),
            (List::Points(points), Items::Points(more)) => points.extend_from_slice(more),
            (List::Values(values), Items::Values(more)) => values.extend_from_slice(more),
            (List::Rest(rest), _) => rest.whole.extend(more),
            (_, Items::Lazy(more)) => more.iter().for_each(|item| self.push_stored(item)),
            // Of two lists of different sorts, one is empty.
            (_, Items::Ints(more @ [_, ..])) => *self = List::Ints(more.to_vec()),
            (_, Items::Points(more @ [_, ..])) => *self = List::Points(more.to_vec()),
            (_, Items::Values(more @ [_, ..])) => *self = List::Values(more.to_vec()),
            _ => {}
        }
    }

    /// Whether it holds little memory, and no other value.
    #[inline(always)]
    pub(super) fn is_small(&self) -> bool {
        match self {
            List::Ints(ints) => ints.capacity() <= 16,
            List::Points(points) => points.capacity() <= 16,
            _ => false,
        }
    }

    #[inline(always)]
    pub fn refill_ints(&mut self, items: impl Iterator<Item = i64>) {
        let List::Ints(ints) = self else { return *self = List::Ints(items.collect()) };
        ints.clear();
        ints.extend(items);
    }

    #[inline(always)]
    pub fn refill_points(&mut self, items: impl Iterator<Item = Point>) {
        let List::Points(points) = self else { return *self = List::Points(items.collect()) };
        points.clear();
        points.extend(items);
    }

    /// A copy that can take so many more items without being copied again.
    pub fn with_room(&self, more: usize) -> List {
        fn copy<T: Clone>(items: &[T], more: usize) -> Vec<T> {
            let mut copy = Vec::with_capacity(items.len() + more);
            copy.extend_from_slice(items);
            copy
        }
        match self.items() {
            _ if self.is_empty() => List::default(),
            Items::Ints(ints) => List::Ints(copy(ints, more)),
            Items::Points(points) => List::Points(copy(points, more)),
            Items::Values(values) => List::Values(copy(values, more)),
            Items::Lazy(_) => self.clone(),
        }
    }

    pub fn pop(&mut self) -> Option<Value> {
        let last = self.len().checked_sub(1)?;
        let item = self.get(last);
        self.truncate(last);
        Some(item)
    }

    pub fn truncate(&mut self, len: usize) {
        match self {
            List::Ints(ints) => ints.truncate(len),
            List::Points(points) => points.truncate(len),
            List::Values(values) => values.truncate(len),
            List::Range(range) => range.end = range.start + len as i128,
            List::Box(points) => *points = points.slice(0..len),
            List::Rest(rest) => rest.whole.truncate(rest.start + len),
        }
    }

    #[inline]
    pub fn values_mut(&mut self) -> &mut [Value] {
        match self {
            List::Values(values) => values,
            List::Rest(rest) => rest.whole.values_mut().get_mut(rest.start..).unwrap_or_default(),
            _ => &mut [],
        }
    }

    /// Lends the item at an index that is in range to `change`.
    #[inline]
    pub fn update<T>(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Value) -> Result<T>,
    ) -> Result<T> {
        self.store()?;
        let (list, index) = match self {
            List::Rest(rest) => (&mut rest.whole, rest.start + index),
            list => (list, index),
        };
        if let List::Values(values) = list {
            return change(&mut values[index]);
        }
        let mut item = list.get(index);
        let outcome = change(&mut item)?;
        match list {
            List::Ints(ints) => ints[index] = item.int(),
            List::Points(points) => points[index] = item.point(),
            _ => mistyped(),
        }
        Ok(outcome)
    }
}

/// The caller must check the limit on length.
impl FromIterator<Value> for List {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> List {
        let mut items = items.into_iter();
        let Some(first) = items.next() else { return List::default() };
        let items = std::iter::once(first.clone()).chain(items);
        match first {
            Value::Int(_) => List::Ints(gather(items.map(|item| item.int()))),
            Value::Point(_) => List::Points(gather(items.map(|item| item.point()))),
            // Making each of these may be a long job too.
            _ => List::Values(gather(items.inspect(|_| pace(4 * STEP)))),
        }
    }
}

/// A list that has grown by one item is likely to grow by more.
fn roomy<T>(first: T) -> Vec<T> {
    let mut items = Vec::with_capacity(4);
    items.push(first);
    items
}

fn gather<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    let (least, most) = items.size_hint();
    pace(most.unwrap_or(least).min(limits::LIST_LENGTH.most) * size_of::<T>());
    items.collect()
}
