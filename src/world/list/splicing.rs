//! Changes at the front or in the middle of a list, which leave its other items where they are.
//!
//! The language has no `insert` or `pop_front`. A program writes `xs = xs[..i] + [x] + xs[i..]` or
//! `queue = queue[1..]`, and the compiler hands the [`Part`]s of such a value to [`Value::rebuild`].

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Items, List};
use crate::source::{Result, limits};
use crate::world::Value;

/// So few items are moved sooner than a [`Rest`] is kept.
const SHORT: usize = 128;

/// A stored list with room before its first item. Its items are moved up only once they are fewer than
/// the free places, so a change at either end takes constant time.
#[derive(Clone, Debug)]
pub(crate) struct Rest {
    pub(super) whole: List,
    pub(super) start: usize,
}

/// One of the lists that are joined to make the new value of a list.
#[derive(Clone, Debug)]
pub(crate) enum Part {
    /// These of its old items.
    Kept(Range<usize>),
    New(Rc<List>),
}

/// Some items of a list, and what takes their place.
type Gap<'p> = (Range<usize>, Cow<'p, List>);

impl Value {
    /// Becomes these parts joined. Those that are kept must be in range.
    pub fn rebuild(&mut self, parts: &[Part]) -> Result<()> {
        if let [Part::Kept(only)] = parts {
            self.keep(only.clone());
            return Ok(());
        }
        let length = parts.iter().fold(0, |length: usize, part| length.saturating_add(part.len()));
        limits::LIST_LENGTH.check(length, "this list")?;
        match self.gaps(parts)? {
            Some(gaps) => {
                let list = self.list_mut();
                gaps.into_iter().rev().for_each(|(gone, new)| list.splice(gone, &new));
            }
            None => *self = joined(self.list(), parts)?.into_owned().into(),
        }
        Ok(())
    }

    /// Becomes a slice of itself, which must fit.
    #[inline]
    pub fn keep(&mut self, part: Range<usize>) {
        if let Value::List(list) = self
            && let Some(list) = Rc::get_mut(list).filter(|list| !list.is_lazy())
        {
            list.truncate(part.end);
            return list.splice(0..part.start, &List::default());
        }
        *self = match &*self {
            Value::Text(text) => text.slice(part).into(),
            _ => self.list().slice(part).into(),
        };
    }

    /// The parts that would take [`Value::rebuild`] back, if they hold less than a copy would.
    pub(in crate::world) fn parts_to_undo(&self, parts: &[Part]) -> Option<Vec<Part>> {
        let (mut undoing, mut old, mut new) = (vec![], 0, 0);
        for (gone, added) in self.gaps(parts).ok()?? {
            let kept = gone.start - old;
            undoing.extend((kept > 0).then_some(Part::Kept(new..new + kept)));
            (old, new) = (gone.end, new + kept + added.len());
            undoing.extend((!gone.is_empty()).then(|| Part::New(self.list().slice(gone).into())));
        }
        undoing.push(Part::Kept(new..new + self.len() - old));
        Some(undoing)
    }

    /// What lies between the parts that can stay in place, first to last. `None` if a new list is less work.
    fn gaps<'p>(&self, parts: &'p [Part]) -> Result<Option<SmallVec<[Gap<'p>; 2]>>> {
        let (list, len) = (self.list(), self.len());
        let kept = parts.iter().enumerate().filter_map(|(index, part)| Some((index, part.kept()?)));
        let Some((anchor, longest)) = kept.clone().max_by_key(|(_, range)| range.len()) else {
            return Ok(None);
        };
        // Beside the longest, any that is in order with it and with those before.
        let (mut staying, mut end) = (SmallVec::<[_; 3]>::new(), 0);
        for (index, range) in kept {
            if range.start >= end && (index >= anchor || range.end <= longest.start) {
                staying.push((index, range));
                end = range.end;
            }
        }
        let stay: usize = staying.iter().map(|(_, range)| range.len()).sum();
        if self.is_shared() || list.is_lazy() || 2 * stay < len {
            return Ok(None);
        }
        let (mut gaps, mut next, mut from, after) = (SmallVec::new(), 0, 0, len..len);
        for &(index, range) in staying.iter().chain(&[(parts.len(), &after)]) {
            if from < range.start || next < index {
                gaps.push((from..range.start, joined(list, &parts[next..index])?));
            }
            (next, from) = (index + 1, range.end);
        }
        Ok(Some(gaps))
    }
}

impl Part {
    pub fn len(&self) -> usize {
        match self {
            Part::Kept(range) => range.len(),
            Part::New(list) => list.len(),
        }
    }

    fn kept(&self) -> Option<&Range<usize>> {
        if let Part::Kept(range) = self { Some(range) } else { None }
    }
}

/// The parts as one stored list.
fn joined<'p>(old: &List, parts: &'p [Part]) -> Result<Cow<'p, List>> {
    let mut joined = List::default();
    for part in parts {
        match part {
            Part::New(only) if parts.len() == 1 && !only.is_lazy() => {
                return Ok(Cow::Borrowed(only));
            }
            Part::New(new) => joined.append(new)?,
            Part::Kept(range) if old.is_lazy() => joined.append(&old.slice(range.clone()))?,
            Part::Kept(range) => joined.extend(old.items().part(range.clone())),
        }
    }
    Ok(Cow::Owned(joined))
}

impl Rest {
    /// Replaces the items before the place `end`.
    #[inline]
    fn replace_front(&mut self, mut end: usize, new: &List) {
        let Rest { whole, start } = self;
        whole.values_mut().iter_mut().take(end).skip(*start).for_each(|it| *it = Value::NOTHING);
        if end < new.len() {
            let room = new.len() + whole.len() / 2;
            whole.make_room(room);
            end += room;
        }
        *start = end - new.len();
        if *start < end {
            whole.replace(*start..end, new.items());
        }
    }
}

impl List {
    /// Replaces some items of a stored list by those of another.
    fn splice(&mut self, gone: Range<usize>, new: &List) {
        let (left, added) = (self.len() - gone.end, new.len());
        let free = gone.end + if let List::Rest(rest) = self { rest.start } else { 0 };
        match self {
            _ if gone.is_empty() && added == 0 => {}
            _ if left == 0 => {
                self.truncate(gone.start);
                self.extend(new.items());
            }
            List::Rest(rest) if gone.start > 0 => {
                rest.whole.replace(rest.start + gone.start..free, new.items());
            }
            _ if gone.start > 0 || left <= SHORT || free.saturating_sub(added) >= left => {
                if let List::Rest(rest) = self {
                    *self = std::mem::take(&mut rest.whole);
                }
                self.replace(gone.start..free, new.items());
            }
            List::Rest(rest) => rest.replace_front(free, new),
            _ => {
                let mut rest = Rest { whole: std::mem::take(self), start: 0 };
                rest.replace_front(free, new);
                *self = List::Rest(rest.into());
            }
        }
    }

    /// As [`List::splice`], in a plain vector that keeps some item.
    fn replace(&mut self, gone: Range<usize>, new: Items) {
        fn replace<T: Clone>(items: &mut Vec<T>, gone: Range<usize>, new: &[T]) {
            match gone.len() == new.len() {
                true => items[gone].clone_from_slice(new),
                false => drop(items.splice(gone, new.iter().cloned())),
            }
        }
        match self {
            List::Ints(ints) => replace(ints, gone, new.ints()),
            List::Points(points) => replace(points, gone, new.points()),
            List::Values(values) => replace(values, gone, new.values()),
            _ => unreachable!("it is a plain vector"),
        }
    }

    /// Puts so many free places before the items of a plain vector.
    #[cold]
    fn make_room(&mut self, room: usize) {
        fn make_room<T: Clone + Default>(items: &mut Vec<T>, room: usize) {
            drop(items.splice(..0, std::iter::repeat_n(T::default(), room)));
        }
        match self {
            List::Ints(ints) => make_room(ints, room),
            List::Points(points) => make_room(points, room),
            List::Values(values) => make_room(values, room),
            _ => unreachable!("it is a plain vector"),
        }
    }
}
