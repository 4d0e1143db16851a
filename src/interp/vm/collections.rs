//! The ops on collections, which are read and changed where they lie.

use super::{Boxed, Operand};
use crate::interp::Machine;
use crate::ir::Comparison;
use crate::source::{Result, limits};
use crate::world::arithmetic::overflow;
use crate::world::{List, Value, checked_index, nothing_to_pop};

impl Machine<'_> {
    /// Lends an operand to `read`, without counting a reference to it.
    #[inline(always)]
    fn lend<T>(&self, operand: Operand, read: impl FnOnce(&Value) -> T) -> T {
        let unboxed;
        read(match operand {
            Operand::Word(_) | Operand::Pair(_) => {
                unboxed = std::mem::ManuallyDrop::new(self.get(operand));
                &unboxed
            }
            _ => self.peek(operand),
        })
    }

    /// Puts the item at `cursor` in `to`, if there is one, and gives the cursor after it.
    #[inline(always)]
    pub(super) fn next_item(
        &mut self,
        to: Operand,
        items: Operand,
        cursor: usize,
    ) -> Option<usize> {
        if let Value::List(list) = self.peek(items) {
            match (&**list, to) {
                (List::Ints(ints), Operand::Word(to)) => {
                    self.stack.set_word(to, *ints.get(cursor)?)
                }
                (List::Points(points), Operand::Pair(to)) => {
                    self.stack.set_pair(to, *points.get(cursor)?);
                }
                (list, _) => self.stack.put(to, (cursor < list.len()).then(|| list.get(cursor))?),
            }
            return Some(cursor + 1);
        }
        let letter = self.peek(items).str()[cursor..].chars().next()?;
        self.stack.put(to, letter.into());
        Some(cursor + letter.len_utf8())
    }

    #[inline(never)]
    pub(super) fn compare(&self, comparison: Comparison, a: Operand, b: Operand) -> bool {
        self.lend(a, |a| {
            self.lend(b, |b| match comparison {
                Comparison::Equal => a == b,
                Comparison::NotEqual => a != b,
                _ => comparison.holds(a.cmp(b)),
            })
        })
    }

    #[inline(never)]
    pub(super) fn contains(&self, items: Operand, item: Operand) -> bool {
        self.lend(item, |item| self.peek(items).contains(item))
    }

    #[inline]
    pub(super) fn length(&self, items: Operand) -> Result<i64> {
        let items = self.peek(items);
        match items {
            Value::List(list) if let List::Range(range) = **list => {
                i64::try_from((range.end - range.start).max(0)).map_err(|_| overflow())
            }
            _ => Ok(items.len() as i64),
        }
    }

    #[inline(always)]
    pub(super) fn list_item(&mut self, to: Operand, list: Operand, index: i64) -> Result<()> {
        let list = self.peek(list);
        if let (Some(int), Operand::Word(to)) = (int_at(list, index), to) {
            self.stack.set_word(to, int);
            return Ok(());
        }
        self.stack.put(to, item_at(list, index)?);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn row_item(&mut self, to: Operand, rows: Operand, y: i64, x: i64) -> Result<()> {
        let rows = self.peek(rows).list();
        let row = &rows.values()[checked_index(y, rows.values().len(), "list")?];
        if let (Some(int), Operand::Word(to)) = (int_at(row, x), to) {
            self.stack.set_word(to, int);
            return Ok(());
        }
        self.stack.put(to, item_at(row, x)?);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn lookup(&mut self, to: Operand, map: Operand, key: Operand) -> bool {
        let item = self.lend(key, |key| self.peek(map).map().get(key).cloned());
        item.map(|item| self.stack.put(to, item)).is_some()
    }

    #[inline(always)]
    pub(super) fn store_item(&mut self, list: Boxed, index: i64, item: Operand) -> Result<()> {
        let item = self.get(item);
        let list = self.stack.boxed(list).list_mut();
        list.set(checked_index(index, list.len(), "list")?, item)
    }

    #[inline(never)]
    pub(super) fn store_key(&mut self, map: Boxed, key: Operand, item: Operand) -> Result<()> {
        let (key, item) = (self.get(key), self.get(item));
        let map = self.stack.boxed(map).map_mut();
        limits::LIST_LENGTH.check(map.len(), "this map")?;
        map.insert(key, item);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn push(&mut self, list: Boxed, item: Operand) -> Result<()> {
        let item = self.get(item);
        self.stack.boxed(list).list_mut().push(item)
    }

    #[inline(never)]
    pub(super) fn pop(&mut self, to: Operand, list: Boxed) -> Result<()> {
        let item = self.stack.boxed(list).list_mut().pop().ok_or_else(nothing_to_pop)?;
        self.stack.put(to, item);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn insert(&mut self, set: Boxed, item: Operand) -> Result<bool> {
        let item = self.get(item);
        let set = self.stack.boxed(set).set_mut();
        limits::LIST_LENGTH.check(set.len(), "this set")?;
        Ok(set.insert(item))
    }
}

/// The commonest case of [`item_at`].
#[inline(always)]
fn int_at(list: &Value, index: i64) -> Option<i64> {
    let Value::List(list) = list else { return None };
    let List::Ints(ints) = &**list else { return None };
    ints.get(index as usize).copied()
}

/// Of a list or a text.
#[inline]
fn item_at(items: &Value, index: i64) -> Result<Value> {
    Ok(match items {
        Value::List(list) => list.get(checked_index(index, list.len(), "list")?),
        _ => items.text().char_at(checked_index(index, items.len(), "text")?).into(),
    })
}
