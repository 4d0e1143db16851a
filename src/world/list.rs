//! Lists: packed where their items are scalars or points, and not stored at all if a range or a box.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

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

/// A stored list whose first items are gone, as after `queue = queue[1..]`. The others are moved up
/// only once they are the fewer.
#[derive(Clone, Debug)]
pub(crate) struct Rest {
    whole: List,
    start: usize,
}

impl Rest {
    #[inline(never)]
    fn len(&self) -> usize {
        self.whole.len() - self.start
    }

    #[inline(never)]
    fn get(&self, index: usize) -> Value {
        self.whole.get(self.start + index)
    }

    fn points(&self) -> &[Point] {
        self.whole.points().get(self.start..).unwrap_or_default()
    }

    fn values(&self) -> &[Value] {
        self.whole.values().get(self.start..).unwrap_or_default()
    }

    fn values_mut(&mut self) -> &mut [Value] {
        self.whole.values_mut().get_mut(self.start..).unwrap_or_default()
    }

    #[inline(never)]
    fn push(&mut self, item: Value) {
        self.whole.push_stored(item);
    }
}

/// From `start` up to, not including, `end`; wide enough to end after the largest int.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IntRange {
    pub start: i128,
    pub end: i128,
    /// Written with `..=`, which matters only to messages.
    pub inclusive: bool,
}

impl IntRange {
    pub fn new(start: i64, end: i64, inclusive: bool) -> IntRange {
        IntRange { start: start.into(), end: end as i128 + inclusive as i128, inclusive }
    }

    pub fn contains(&self, int: i64) -> bool {
        (self.start..self.end).contains(&int.into())
    }
}

impl fmt::Display for IntRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.inclusive {
            true => write!(f, "{}..={}", self.start, self.end - 1),
            false => write!(f, "{}..{}", self.start, self.end),
        }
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

    /// A comparison mostly ends early, so it counts for little.
    #[inline]
    fn pace_a_pass(&self) {
        pace(STEP + self.len().min(1 << 20));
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
        (index < self.len()).then(|| self.get(index))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The items at these indices, which are in range.
    #[inline]
    pub fn picked(&self, indices: impl Iterator<Item = usize>) -> List {
        match self {
            List::Ints(ints) => List::Ints(gather(indices.map(|index| ints[index]))),
            List::Points(points) => List::Points(gather(indices.map(|index| points[index]))),
            List::Values(values) => {
                List::Values(gather(indices.map(|index| values[index].clone())))
            }
            _ => indices.map(|index| self.get(index)).collect(),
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
        match (self, item) {
            (List::Ints(ints), Value::Int(int)) => ints.iter().position(|it| it == int),
            (List::Points(points), Value::Point(point)) => points.iter().position(|it| it == point),
            (List::Values(values), _) => values.iter().position(|it| it == item),
            (List::Box(points), Value::Point(point)) => points.index_of(*point),
            _ => self.iter().position(|it| it == *item),
        }
    }

    /// The items of a list of points. This stores a box, so see [`List::check_length`].
    #[inline]
    pub fn points(&self) -> &[Point] {
        match self {
            List::Points(points) => points,
            List::Box(points) => points.stored(),
            List::Rest(rest) => rest.points(),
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
            List::Rest(rest) => rest.values(),
            _ => &[],
        }
    }

    #[inline]
    pub fn contains(&self, item: &Value) -> bool {
        match (self, item) {
            (List::Ints(ints), Value::Int(int)) => ints.contains(int),
            (List::Points(points), Value::Point(point)) => points.contains(point),
            (List::Values(values), _) => values.contains(item),
            (List::Range(range), Value::Int(int)) => range.contains(*int),
            (List::Box(points), Value::Point(point)) => points.index_of(*point).is_some(),
            (List::Rest(_), _) => self.iter().any(|it| it == *item),
            _ => false,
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
        match (&mut *self, more) {
            (List::Ints(ints), List::Ints(more)) => ints.extend_from_slice(more),
            (List::Points(points), List::Points(more)) => points.extend_from_slice(more),
            (List::Values(values), List::Values(more)) => values.extend_from_slice(more),
            _ => more.iter().for_each(|item| self.push_stored(item)),
        }
        Ok(())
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
        match self {
            _ if self.is_empty() => List::default(),
            List::Ints(ints) => List::Ints(copy(ints, more)),
            List::Points(points) => List::Points(copy(points, more)),
            List::Values(values) => List::Values(copy(values, more)),
            _ => self.clone(),
        }
    }

    /// Takes so many items off the front of a stored list, in constant time for each.
    pub(super) fn drop_first(&mut self, count: usize) {
        const SHORT: usize = 32;
        let gone = count + if let List::Rest(rest) = self { rest.start } else { 0 };
        let is_worth_moving = self.len() - count <= gone.max(SHORT);
        self.values_mut().iter_mut().take(count).for_each(|item| *item = Value::NOTHING);
        match self {
            _ if count == 0 => {}
            List::Rest(rest) if is_worth_moving => {
                *self = std::mem::take(&mut rest.whole);
                self.move_up(gone);
            }
            List::Rest(rest) => rest.start = gone,
            _ if is_worth_moving => self.move_up(gone),
            _ => *self = List::Rest(Box::new(Rest { whole: std::mem::take(self), start: gone })),
        }
    }

    fn move_up(&mut self, gone: usize) {
        match self {
            List::Ints(ints) => _ = ints.drain(..gone),
            List::Points(points) => _ = points.drain(..gone),
            List::Values(values) => _ = values.drain(..gone),
            _ => mistyped(),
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
            List::Rest(rest) => rest.values_mut(),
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

    /// The caller must check the length of a box.
    pub fn sort(&mut self) {
        match self {
            List::Ints(ints) => sort_by_key(ints, |&int| int),
            List::Points(points) => sort_by_key(points, |&point| point),
            List::Values(values) => values.sort_unstable_by(|a, b| {
                pace(STEP);
                a.cmp(b)
            }),
            List::Range(_) => {}
            List::Box(_) | List::Rest(_) => {
                *self = self.iter().collect();
                self.sort();
            }
        }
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

/// As `sort_unstable_by_key`, but a long sort can be stopped.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    pace(size_of_val(items));
    match items.len() {
        ..0x10_0000 => items.sort_unstable_by_key(key),
        _ => items.sort_unstable_by_key(|item| {
            pace(1);
            key(item)
        }),
    }
}

impl Ord for List {
    fn cmp(&self, other: &List) -> Ordering {
        self.pace_a_pass();
        match (self, other) {
            (List::Ints(a), List::Ints(b)) => a.cmp(b),
            (List::Points(a), List::Points(b)) => a.cmp(b),
            (List::Values(a), List::Values(b)) => a.cmp(b),
            // A range may be too long to walk.
            (List::Range(a), List::Range(b)) if !self.is_empty() && !other.is_empty() => {
                (a.start, a.end).cmp(&(b.start, b.end))
            }
            (List::Box(a), List::Box(b)) => a.compare(b),
            _ => self.iter().cmp(other.iter()),
        }
    }
}

impl PartialOrd for List {
    fn partial_cmp(&self, other: &List) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        self.pace_a_pass();
        match (self, other) {
            (List::Ints(a), List::Ints(b)) => a == b,
            (List::Values(a), List::Values(b)) => a == b,
            _ => self.len() == other.len() && self.cmp(other).is_eq(),
        }
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pace_a_pass();
        self.len().hash(state);
        // Only a range or a box can be longer, and few share a length and a start.
        let hashed = if self.len() > limits::LIST_LENGTH.most { 1 } else { self.len() };
        match self {
            List::Ints(ints) => ints.iter().for_each(|int| int.hash(state)),
            List::Points(points) => points.iter().for_each(|point| point.hash(state)),
            List::Values(values) => values.iter().for_each(|value| value.hash(state)),
            _ => self.iter().take(hashed).for_each(|item| item.hash(state)),
        }
    }
}
