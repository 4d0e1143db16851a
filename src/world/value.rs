//! A value of any type. Types are static, so a value holds only what running needs: the accessors
//! trust the checker.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Grid, IntRange, List, Map, Nesting, Point, Set, Text, packed};
use crate::source::{Diagnostic, Result, to_count, to_index};

/// Copy-on-write: a clone shares its contents, which are copied when a holder changes them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Value {
    /// An int, a bool, a char, a piece, or nothing.
    Int(i64),
    /// Any tuple of two `Int`s: see [`Value::tuple`].
    Point(Point),
    /// Any longer tuple of `Int`s, nested or not, that fits in two words.
    Packed(Nesting, Point),
    /// Any other tuple.
    Tuple(Rc<[Value]>),
    Text(Rc<Text>),
    List(Rc<List>),
    Set(Rc<Set>),
    Map(Rc<Map>),
    Grid(Rc<Grid>),
}

/// For each variant that holds a collection: `list`, `list_mut` and `From<List>`, and so on.
macro_rules! variants {
    ($($variant:ident: $get:ident, $get_mut:ident;)*) => {$(
        impl Value {
            #[inline]
            pub fn $get(&self) -> &$variant {
                if let Value::$variant(inner) = self { inner } else { mistyped() }
            }

            /// Copies the collection first, if it is shared.
            #[inline]
            pub fn $get_mut(&mut self) -> &mut $variant {
                if let Value::$variant(inner) = self { Rc::make_mut(inner) } else { mistyped() }
            }
        }

        impl From<$variant> for Value {
            fn from(inner: $variant) -> Value {
                Value::$variant(Rc::new(inner))
            }
        }
    )*};
}

variants! {
    Text: text, text_mut;
    List: list, list_mut;
    Set: set, set_mut;
    Map: map, map_mut;
    Grid: grid, grid_mut;
}

#[cold]
pub(super) fn mistyped() -> ! {
    unreachable!("the checker lets no value of another type through")
}

impl Value {
    pub const NOTHING: Value = Value::Int(0);

    /// The one way to make a tuple, so that equal tuples are stored alike.
    pub fn tuple<I: AsRef<[Value]> + Into<Rc<[Value]>>>(items: I) -> Value {
        match items.as_ref() {
            &[Value::Int(x), Value::Int(y)] => Value::Point(Point::new(x, y)),
            fields => packed::pack(fields).unwrap_or_else(|| Value::Tuple(items.into())),
        }
    }

    #[inline]
    pub fn int(&self) -> i64 {
        if let Value::Int(int) = self { *int } else { mistyped() }
    }

    #[inline]
    pub fn bool(&self) -> bool {
        self.int() != 0
    }

    #[inline]
    pub fn point(&self) -> Point {
        if let Value::Point(point) = self { *point } else { mistyped() }
    }

    pub fn str(&self) -> &str {
        self.text().as_str()
    }

    /// Roughly the work of making or copying this, not counting what its items hold.
    pub fn weight(&self) -> usize {
        match self {
            Value::Int(_) | Value::Point(_) | Value::Packed(..) | Value::Tuple(_) => 0,
            Value::List(list) if list.is_lazy() => 0,
            Value::List(list) => list.len() / 2,
            Value::Text(text) => text.as_str().len() / 16,
            Value::Grid(grid) => grid.weight(),
            Value::Set(_) | Value::Map(_) => self.len(),
        }
    }

    /// As `==`, but with no call for the texts that a list is most often searched for.
    #[inline(always)]
    pub fn is(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Text(a), Value::Text(b)) => **a == **b,
            _ => self == other,
        }
    }

    /// Whether changing this collection would copy it first.
    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        match self {
            Value::Int(_) | Value::Point(_) | Value::Packed(..) | Value::Tuple(_) => false,
            Value::Text(it) => Rc::strong_count(it) > 1,
            Value::List(it) => Rc::strong_count(it) > 1,
            Value::Set(it) => Rc::strong_count(it) > 1,
            Value::Map(it) => Rc::strong_count(it) > 1,
            Value::Grid(it) => Rc::strong_count(it) > 1,
        }
    }

    /// As `*self = value`, but skips the call of `drop` if the old value owns no memory.
    #[inline(always)]
    pub fn replace_by(&mut self, value: Value) {
        match self {
            Value::Int(_) | Value::Point(_) | Value::Packed(..) => {
                std::mem::forget(std::mem::replace(self, value))
            }
            _ => *self = value,
        }
    }

    /// As `list_mut`, for a list that is about to grow by so many items.
    #[inline(always)]
    pub fn list_to_grow(&mut self, more: usize) -> &mut List {
        if self.is_shared() {
            std::hint::cold_path();
            *self = self.list().with_room(more.min(self.len() + 4)).into();
        }
        self.list_mut()
    }

    /// Lets go of all that another holder could notice. A short list of scalars or points stays if
    /// nothing else holds it, since its register may soon want another: see [`Value::spare_list`].
    #[inline(always)]
    pub fn release(&mut self) {
        match self {
            Value::Int(_) | Value::Point(_) | Value::Packed(..) => {}
            Value::List(list) if Rc::strong_count(list) == 1 && list.is_small() => {}
            _ => *self = Value::NOTHING,
        }
    }

    /// Becomes a list with any items, which reuses its memory if it was one that nothing else held.
    #[inline(always)]
    pub fn spare_list(&mut self) -> &mut List {
        if !matches!(self, Value::List(list) if Rc::strong_count(list) == 1 && list.is_small()) {
            *self = List::default().into();
        }
        self.list_mut()
    }

    /// The value at a key, as [`Value::flat`] gives it, of a stored list, a map or a tuple. `None` if
    /// there is none, or if it is not held as a `Value` whatever it becomes.
    #[inline(always)]
    pub fn inner_mut(&mut self, (nesting, key): (Nesting, Point)) -> Option<&mut Value> {
        let is_never_packed = |field: &Value| !field.is_tuple() && field.flat().is_none();
        match self {
            Value::List(list) => Rc::make_mut(list).values_mut().get_mut(to_index(key.x)),
            Value::Map(map) => Rc::make_mut(map).get_flat_mut((nesting, key)),
            Value::Tuple(fields) if fields.iter().any(is_never_packed) => {
                Rc::make_mut(fields).get_mut(to_index(key.x))
            }
            _ => None,
        }
    }

    /// An item or a field that is a value of its own, unless changing it would copy this one.
    pub fn unshared_part(&mut self, key: &Value) -> Option<&mut Value> {
        match self {
            Value::List(list) => Rc::get_mut(list)?.values_mut().get_mut(to_index(key.int())),
            Value::Map(map) => Rc::get_mut(map)?.get_mut(key),
            Value::Tuple(fields) => Rc::get_mut(fields)?.get_mut(to_index(key.int())),
            _ => None,
        }
    }

    pub fn into_grid(self) -> Rc<Grid> {
        if let Value::Grid(grid) = self { grid } else { mistyped() }
    }

    /// A tuple's field.
    #[inline]
    pub fn field(&self, index: usize) -> Value {
        match self {
            Value::Point(point) => Value::Int(if index == 0 { point.x } else { point.y }),
            Value::Packed(nesting, words) => nesting.field(*words, index),
            Value::Tuple(fields) => fields[index].clone(),
            _ => mistyped(),
        }
    }

    /// All of a tuple's fields.
    pub fn fields(&self) -> SmallVec<[Value; 4]> {
        let count = match self {
            Value::Point(_) => 2,
            Value::Packed(nesting, _) => nesting.field_count(),
            Value::Tuple(fields) => fields.len(),
            _ => mistyped(),
        };
        (0..count).map(|index| self.field(index)).collect()
    }

    #[inline]
    pub fn is_tuple(&self) -> bool {
        matches!(self, Value::Point(_) | Value::Packed(..) | Value::Tuple(_))
    }

    /// Lends a tuple's fields to `change`, and then stores the tuple as its new fields ask.
    pub(super) fn change_fields<T>(&mut self, change: impl FnOnce(&mut [Value]) -> T) -> T {
        if let Value::Tuple(fields) = self {
            let outcome = change(Rc::make_mut(fields));
            packed::pack(fields).into_iter().for_each(|packed| *self = packed);
            return outcome;
        }
        let mut fields = self.fields();
        let outcome = change(&mut fields);
        *self = Value::tuple(&fields[..]);
        outcome
    }

    /// How many items a list, set, map or text has.
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Value::List(list) => list.len(),
            Value::Set(set) => set.len(),
            Value::Map(map) => map.len(),
            Value::Text(text) => text.len(),
            _ => mistyped(),
        }
    }

    /// The items of a list, set, map (its keys) or text, in the order that a program sees.
    pub fn as_list(&self) -> Rc<List> {
        match self {
            Value::List(list) => list.clone(),
            Value::Set(set) => Rc::new(set.listed(true)),
            Value::Map(map) => Rc::new(map.listed(true)),
            Value::Text(text) => Rc::new(text.letters()),
            _ => mistyped(),
        }
    }

    /// As [`Value::as_list`], one by one. A range may be too long to collect.
    pub fn items(&self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + use<> {
        let list = self.as_list();
        (0..list.len()).map(move |index| list.get(index))
    }

    /// The language's `in`.
    #[inline]
    pub fn contains(&self, item: &Value) -> bool {
        match (self, item) {
            (Value::Set(set), _) => set.contains(item),
            (Value::Map(map), _) => map.contains(item),
            (Value::List(list), _) => list.contains(item),
            (Value::Grid(grid), _) => grid.contains(item.point()),
            (Value::Text(text), _) => text.find(item).is_some(),
            _ => mistyped(),
        }
    }

    /// The language's `[…]`. A map's missing key gives `None`: only the caller can print it.
    #[inline]
    pub fn index(&self, key: &Value) -> Result<Option<Value>> {
        Ok(Some(match self {
            Value::List(list) => {
                list.item(key.int()).ok_or_else(|| bad_index(key.int(), list.len(), "list"))?
            }
            Value::Map(map) => return Ok(map.get(key).cloned()),
            Value::Grid(grid) => Value::Int(grid.read(key.point())?),
            Value::Text(text) => text.char_at(checked_index(key.int(), text.len(), "text")?).into(),
            _ => mistyped(),
        }))
    }

    /// Whether two values are one and the same in memory, which tells at no cost that they are equal.
    #[inline]
    pub fn shares_with(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Tuple(a), Value::Tuple(b)) => Rc::ptr_eq(a, b),
            (Value::Text(a), Value::Text(b)) => Rc::ptr_eq(a, b),
            (Value::List(a), Value::List(b)) => Rc::ptr_eq(a, b),
            (Value::Set(a), Value::Set(b)) => Rc::ptr_eq(a, b),
            (Value::Map(a), Value::Map(b)) => Rc::ptr_eq(a, b),
            (Value::Grid(a), Value::Grid(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// Becomes a slice of itself. A list that is not shared keeps its items where they are.
    pub fn cut(&mut self, range: IntRange) -> Result<()> {
        self.checked_part(range).map(|part| self.keep(part))
    }

    /// Refuses a slice that does not fit this list or text.
    #[inline]
    pub fn checked_part(&self, range: IntRange) -> Result<Range<usize>> {
        let len = self.len();
        if range.start < 0 || range.start > range.end || range.end > len as i128 {
            let what = if let Value::Text(_) = self { "text" } else { "list" };
            let message = format!("the slice {range} does not fit a {what} of length {len}");
            return Err(Diagnostic::run(message));
        }
        Ok(to_count(range.start)..to_count(range.end))
    }

    /// The items of a list or text at these indices.
    pub fn slice(&self, indices: &List) -> Result<Value> {
        if let List::Range(range) = indices {
            let mut part = self.clone();
            return part.cut(*range).map(|()| part);
        }
        let (list, is_text) = (self.as_list(), matches!(self, Value::Text(_)));
        let (len, what) = (list.len(), if is_text { "text" } else { "list" });
        let item = |index: Value| Ok(list.get(checked_index(index.int(), len, what)?));
        let picked = indices.iter().map(item).collect::<Result<List>>()?;
        Ok(match is_text {
            true => picked.iter().map(|c| super::to_char(c.int())).collect::<String>().into(),
            false => picked.into(),
        })
    }
}

#[inline]
pub(crate) fn checked_index(index: i64, len: usize, what: &str) -> Result<usize> {
    if to_index(index) < len { Ok(to_index(index)) } else { Err(bad_index(index, len, what)) }
}

#[cold]
fn bad_index(index: i64, len: usize, what: &str) -> Diagnostic {
    let error =
        Diagnostic::run(format!("index {index} is out of range for a {what} of length {len}"));
    match (index, len) {
        (_, 0) => error,
        (-1, _) => error.with_help("`last(xs)` is the last item"),
        _ => error.with_help(format!("its indices are 0 to {}", len - 1)),
    }
}

/// The error for unpacking a list of `found` items into `wanted` names.
#[cold]
pub(crate) fn wrong_length(found: usize, wanted: usize) -> Diagnostic {
    let wanted = crate::source::plural(wanted, "item");
    Diagnostic::run(format!("this unpacks {wanted}, but the list has {found}"))
        .with_help("`xs[..2]` is the first two, and a `match` can have a case for each length")
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Value) -> Ordering {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => a.cmp(b),
            (Value::Point(a), Value::Point(b)) | (Value::Packed(_, a), Value::Packed(_, b)) => {
                a.cmp(b)
            }
            (Value::Text(a), Value::Text(b)) => a.cmp(b),
            _ => self.cmp_boxed(other),
        }
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Values in one set or map have one type, so the variant need not be hashed.
impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Int(int) => int.hash(state),
            Value::Point(words) | Value::Packed(_, words) => words.hash(state),
            boxed => boxed.hash_boxed(state),
        }
    }
}

impl Value {
    fn cmp_boxed(&self, other: &Value) -> Ordering {
        match (self, other) {
            (Value::Tuple(a), Value::Tuple(b)) => a.cmp(b),
            (Value::List(a), Value::List(b)) => a.cmp(b),
            (Value::Set(a), Value::Set(b)) => a.cmp(b),
            (Value::Map(a), Value::Map(b)) => a.cmp(b),
            (Value::Grid(a), Value::Grid(b)) => a.cmp(b),
            _ if self.is_tuple() && other.is_tuple() => self.fields().cmp(&other.fields()),
            // A constant that has not been evaluated yet is an int, whatever its type.
            _ => matches!(other, Value::Int(_)).cmp(&matches!(self, Value::Int(_))),
        }
    }

    fn hash_boxed<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Tuple(fields) => fields.iter().for_each(|field| field.hash(state)),
            Value::Text(text) => text.hash(state),
            Value::List(list) => list.hash(state),
            Value::Set(set) => set.hash(state),
            Value::Map(map) => map.hash(state),
            Value::Grid(grid) => grid.hash(state),
            Value::Int(_) | Value::Point(_) | Value::Packed(..) => mistyped(),
        }
    }
}

macro_rules! conversions {
    ($($from:ty => |$name:ident| $value:expr;)*) => {$(
        impl From<$from> for Value {
            #[inline]
            fn from($name: $from) -> Value {
                $value
            }
        }
    )*};
}

conversions! {
    i64 => |int| Value::Int(int);
    usize => |count| Value::Int(count as i64);
    bool => |truth| Value::Int(truth.into());
    char => |letter| Value::Int(letter as i64);
    Point => |point| Value::Point(point);
    String => |string| Text::from(string).into();
    &str => |string| Text::from(string).into();
}

impl Default for Value {
    fn default() -> Value {
        Value::NOTHING
    }
}
