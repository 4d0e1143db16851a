//! The ops on lists, tuples and grids, which are read and changed where they lie. Scalars and points go
//! straight between them and the words: making a `Value` of each would cost more than the op.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{State, Words};
use crate::ir::Comparison;
use crate::source::pace::stoppable;
use crate::source::{Result, limits, to_index};
use crate::vm::code::{Boxed, Container, Operand, Pair, Word};
use crate::world::arithmetic::overflow;
use crate::world::{List, Nesting, Point, Value, checked_index, nothing_to_pop};

impl State<'_> {
    /// Copies the value that `pick` finds to a register. Gives whether it found one.
    #[inline(always)]
    pub fn fetch(
        &mut self,
        w: Words,
        to: Operand,
        pick: impl FnOnce(&Self) -> Option<&Value>,
    ) -> bool {
        match (to, pick(self)) {
            (_, None) => return false,
            (Operand::Word(to), Some(Value::Int(int))) => w.set(to, *int),
            (Operand::Pair(to), Some(Value::Point(point))) => w.set_pair(to, *point),
            (_, Some(value)) => self.stack.put(to, value.clone()),
        }
        true
    }

    /// The same for an item of the list that `pick` finds, which may be packed.
    #[inline(always)]
    fn fetch_item(
        &mut self,
        w: Words,
        to: Operand,
        index: i64,
        pick: impl FnOnce(&Self) -> Option<&Value>,
    ) -> bool {
        let Some(Value::List(list)) = pick(self) else { return false };
        // Two tests are quicker than the table of jumps that a `match` would be.
        if let (Operand::Word(to), List::Ints(ints)) = (to, &**list) {
            return ints.get(to_index(index)).map(|&int| w.set(to, int)).is_some();
        }
        if let (Operand::Pair(to), List::Points(points)) = (to, &**list) {
            return points.get(to_index(index)).map(|&p| w.set_pair(to, p)).is_some();
        }
        if let (Operand::Pair(to), List::Box(points)) = (to, &**list) {
            let index = Some(to_index(index)).filter(|&index| index < points.len());
            return index.map(|index| w.set_pair(to, points.get(index))).is_some();
        }
        let item = boxed_item(list, index);
        item.map(|item| self.stack.put(to, item)).is_some()
    }

    /// Puts the item at `cursor` in `to`, if there is one, and gives the cursor after it.
    #[inline(always)]
    pub fn next_item(&mut self, w: Words, to: Operand, items: Operand, cursor: i64) -> Option<i64> {
        if self.fetch_item(w, to, cursor, |it| Some(it.peek(items))) {
            return Some(cursor + 1);
        }
        let (Value::Text(text), Operand::Word(to)) = (self.peek(items), to) else { return None };
        if let &byte @ ..0x80 = text.as_bytes().get(to_index(cursor))? {
            w.set(to, byte.into());
            return Some(cursor + 1);
        }
        let letter = text.as_str()[to_index(cursor)..].chars().next()?;
        w.set(to, letter as i64);
        Some(cursor + letter.len_utf8() as i64)
    }

    #[inline(always)]
    pub fn list_item(&mut self, w: Words, to: Operand, list: Operand, index: i64) -> Result<()> {
        if !self.fetch_item(w, to, index, |it| Some(it.peek(list))) {
            self.stack.put(to, char_at(self.peek(list), index)?.into());
        }
        Ok(())
    }

    #[inline(always)]
    pub fn row_item(
        &mut self,
        w: Words,
        to: Operand,
        rows: Operand,
        [y, x]: [i64; 2],
    ) -> Result<()> {
        if !self.fetch_item(w, to, x, |it| it.peek(rows).list().values().get(to_index(y))) {
            let rows = self.peek(rows).list().values();
            self.stack.put(to, char_at(&rows[checked_index(y, rows.len(), "list")?], x)?.into());
        }
        Ok(())
    }

    #[inline(always)]
    pub fn field(&mut self, w: Words, to: Operand, tuple: Operand, index: usize) {
        let is_boxed = self.fetch(w, to, |it| match it.peek(tuple) {
            Value::Tuple(fields) => fields.get(index),
            _ => None,
        });
        if !is_boxed {
            self.stack.put(to, self.peek(tuple).field(index));
        }
    }

    #[inline(never)]
    pub fn compare(&self, comparison: Comparison, a: Operand, b: Operand) -> Result<bool> {
        Ok(match a {
            Operand::Word(_) | Operand::Pair(_) => holds(comparison, &self.get(a), &self.get(b)),
            _ if let small @ (Value::Text(_) | Value::Packed(..)) = self.peek(a) => {
                holds(comparison, small, self.peek(b))
            }
            _ => return self.compare_at_length(comparison, a, b),
        })
    }

    /// Lists that share their items can hold far more than memory could.
    #[inline(never)]
    fn compare_at_length(&self, comparison: Comparison, a: Operand, b: Operand) -> Result<bool> {
        stoppable(|| Ok(holds(comparison, self.peek(a), self.peek(b))))
    }

    #[inline(always)]
    pub fn length(&self, items: Operand) -> Result<i64> {
        let items = self.peek(items);
        match items {
            Value::List(list) if let List::Range(range) = &**list => {
                i64::try_from((range.end - range.start).max(0)).map_err(|_| overflow())
            }
            Value::List(list) => Ok(list.len() as i64),
            _ => Ok(items.len() as i64),
        }
    }

    #[inline(always)]
    pub fn size(&self, grid: Operand) -> Result<Point> {
        let grid = self.peek(grid).grid().sound()?;
        Ok(grid.bounds().size())
    }

    #[inline(never)]
    pub fn make_tuple(&mut self, to: Operand, fields: &[Operand]) {
        let fields: Rc<[Value]> = fields.iter().map(|&field| self.get(field)).collect();
        self.stack.put(to, Value::tuple(fields));
    }

    #[inline(never)]
    pub fn pack(&mut self, w: Words, to: Boxed, nesting: Nesting, leaves: &[Operand]) {
        let leaf = |index: usize| w.get(word(leaves[index]));
        match nesting.pack(leaf) {
            Some(words) => self.stack.boxed(to).replace_by(Value::Packed(nesting, words)),
            None => {
                let leaves: SmallVec<[i64; 8]> = (0..leaves.len()).map(leaf).collect();
                *self.stack.boxed(to) = nesting.with_leaves(&leaves);
            }
        }
    }

    #[inline(never)]
    pub fn unpack(&self, w: Words, to: &[Operand], tuple: Operand, first: usize) {
        match self.peek(tuple) {
            Value::Packed(nesting, words) => {
                let lanes = to.iter().zip(&nesting.lanes()[first..]);
                lanes.for_each(|(&to, lane)| w.set(word(to), lane.read(*words)));
            }
            tuple => {
                let mut to = std::iter::repeat_n(None, first).chain(to.iter().map(Some));
                tuple.for_each_leaf(&mut |leaf| {
                    to.next().flatten().into_iter().for_each(|&to| w.set(word(to), leaf));
                });
            }
        }
    }

    #[inline(never)]
    pub fn make_list(&mut self, w: Words, to: Operand, items: &[Operand]) {
        let words = items.iter().map(|&item| word(item));
        match (to, items.first()) {
            (Operand::Boxed(to), None) => self.stack.boxed(to).spare_list().truncate(0),
            (Operand::Boxed(to), Some(Operand::Word(_))) => {
                self.stack.boxed(to).spare_list().refill_ints(words.map(|it| w.get(it)));
            }
            (Operand::Boxed(to), Some(Operand::Pair(_))) => {
                self.stack.boxed(to).spare_list().refill_points(words.map(|it| w.pair(it)));
            }
            _ => {
                let values = items.iter().map(|&item| self.get(item)).collect();
                self.stack.put(to, List::Values(values).into());
            }
        }
    }

    /// Lists the items at some indices, which are in range.
    #[inline(never)]
    pub fn choose(&mut self, to: Boxed, items: Boxed, indices: Boxed) {
        let registers = [to, items, indices].map(|boxed| self.stack.address_of(boxed));
        let [to, items, indices] =
            self.stack.values.get_disjoint_mut(registers).expect("they are three");
        let List::Ints(indices) = indices.list() else { unreachable!("they are ints") };
        let indices = indices.iter().map(|&index| to_index(index));
        match items.list() {
            List::Ints(ints) => to.spare_list().refill_ints(indices.map(|it| ints[it])),
            List::Points(points) => to.spare_list().refill_points(indices.map(|it| points[it])),
            items => *to = items.picked(indices).into(),
        }
    }

    /// Gives `false`, and leaves it to the built-in, if that might fail or a trial has to hear of it.
    #[inline(never)]
    pub fn neighbours(&mut self, to: Boxed, grid: Operand, p: Point, dirs: Operand) -> bool {
        const MOST: usize = 16;
        let grid = self.peek(grid).grid();
        let dirs = match self.peek(dirs) {
            Value::Int(_) => grid.sides(),
            Value::List(list) if let List::Points(dirs) = &**list => dirs,
            _ => return false,
        };
        if self.reads.is_on || dirs.len() > MOST || grid.sound().is_err() {
            return false;
        }
        let (mut found, mut count, wrapping) = ([Point::ZERO; MOST], 0, grid.wrapping());
        for d in dirs {
            let (Some(x), Some(y)) = (p.x.checked_add(d.x), p.y.checked_add(d.y)) else {
                return false;
            };
            let q = wrapping.wrap(Point::new(x, y));
            found[count] = q;
            count += usize::from(grid.contains(q));
        }
        self.stack.boxed(to).spare_list().refill_points(found[..count].iter().copied());
        true
    }

    /// Gives `false` in the same cases, and for a store that is not row by row.
    #[inline(never)]
    pub fn stamp(&mut self, grid: Boxed, shape: Operand, at: Pair) -> Result<bool> {
        if self.reads.is_on {
            return Ok(false);
        }
        let (shape, at) = (self.get(shape), self.stack.pair(at));
        self.spend_on_copy(Operand::Boxed(grid))?;
        self.spend(4 + shape.weight())?;
        stoppable(|| Ok(self.stack.boxed(grid).grid_mut().stamp(shape.grid(), at)))
    }

    /// The collection to be changed. A `var` is reached this way only while no journal is kept.
    #[inline(always)]
    pub(super) fn reach(&mut self, w: Words, container: Container) -> Result<&mut Value> {
        self.spend_on_copy(container.root)?;
        let root = match container.root {
            Operand::Boxed(local) => self.stack.boxed(local),
            Operand::Var(var) => self.world.unjournaled_var(var as usize),
            Operand::Constant(memo) => &mut self.stack.constants[memo as usize],
            Operand::Word(_) | Operand::Pair(_) => unreachable!("words hold no collection"),
        };
        let Some(row) = container.row() else { return Ok(root) };
        let rows = root.list_mut().values_mut();
        Ok(&mut rows[checked_index(w.get(row), rows.len(), "list")?])
    }

    #[inline(always)]
    pub fn store_item(
        &mut self,
        w: Words,
        list: Container,
        index: i64,
        item: Operand,
    ) -> Result<()> {
        let stored = match (self.reach(w, list)?.list_mut(), item) {
            (List::Ints(ints), Operand::Word(int)) => {
                ints.get_mut(to_index(index)).map(|it| *it = w.get(int))
            }
            (List::Points(points), Operand::Pair(point)) => {
                points.get_mut(to_index(index)).map(|it| *it = w.pair(point))
            }
            _ => None,
        };
        stored.map_or_else(|| self.store_any_item(w, list, index, item), Ok)
    }

    #[inline(never)]
    fn store_any_item(
        &mut self,
        w: Words,
        list: Container,
        index: i64,
        item: Operand,
    ) -> Result<()> {
        let item = self.get(item);
        let list = self.reach(w, list)?.list_mut();
        list.update(checked_index(index, list.len(), "list")?, |old| {
            *old = item;
            Ok(())
        })
    }

    #[inline(never)]
    pub fn store_cell(&mut self, w: Words, grid: Container, at: u32, cell: i64) -> Result<()> {
        self.reach(w, grid)?.grid_mut().write(w.pair(at), cell)
    }

    #[inline(never)]
    pub fn push(&mut self, w: Words, list: Container, item: Operand) -> Result<()> {
        let most = limits::LIST_LENGTH.most;
        match (self.reach(w, list)?.list_to_grow(1).end_mut(), item) {
            (List::Ints(ints), Operand::Word(int)) if ints.len() < most => ints.push(w.get(int)),
            (List::Points(points), Operand::Pair(p)) if points.len() < most => {
                points.push(w.pair(p))
            }
            _ => {
                let item = self.get(item);
                self.reach(w, list)?.list_mut().push(item)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub fn pop(&mut self, w: Words, to: Operand, list: Container) -> Result<()> {
        let popped = match (self.reach(w, list)?.list_mut(), to) {
            (List::Ints(ints), Operand::Word(to)) => ints.pop().map(|int| w.set(to, int)),
            (List::Points(points), Operand::Pair(to)) => points.pop().map(|p| w.set_pair(to, p)),
            (List::Values(values), _) => values.pop().map(|item| self.stack.put(to, item)),
            (list, _) => list.pop().map(|item| self.stack.put(to, item)),
        };
        popped.ok_or_else(nothing_to_pop)
    }
}

/// The register of an operand that is in words.
#[inline(always)]
fn word(operand: Operand) -> Word {
    if let Operand::Word(word) | Operand::Pair(word) = operand { word } else { 0 }
}

#[inline(always)]
fn holds(comparison: Comparison, a: &Value, b: &Value) -> bool {
    match comparison {
        Comparison::Equal => a == b,
        Comparison::NotEqual => a != b,
        _ => comparison.holds(a.cmp(b)),
    }
}

#[inline(never)]
fn boxed_item(list: &List, index: i64) -> Option<Value> {
    list.item(index)
}

/// An item that no list gave: a text's char, or else the error.
#[inline(never)]
fn char_at(items: &Value, index: i64) -> Result<char> {
    if let Value::Text(text) = items
        && let Some(letter) = text.ascii_at(to_index(index))
    {
        return Ok(letter);
    }
    let what = if let Value::Text(_) = items { "text" } else { "list" };
    let index = checked_index(index, items.len(), what)?;
    Ok(items.text().char_at(index))
}
