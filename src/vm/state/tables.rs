//! The ops on sets and maps. A key that is a scalar, a point or a packed tuple goes straight from its
//! register to the table, as two words.

use super::{State, Words};
use crate::source::{Result, limits};
use crate::vm::code::{Container, Operand};
use crate::world::{Map, Nesting, Point, Value, no_least_to_pop};

impl State<'_> {
    #[inline(always)]
    fn flat(&self, w: Words, key: Operand) -> Option<(Nesting, Point)> {
        match key {
            Operand::Pair(point) => Some((Nesting::POINT, w.pair(point))),
            Operand::Word(int) => Some((Nesting::INT, Point::new(w.get(int), 0))),
            _ => self.peek(key).flat(),
        }
    }

    #[inline(always)]
    pub fn contains(&self, w: Words, items: Operand, item: Operand) -> bool {
        match (self.peek(items), self.flat(w, item)) {
            (Value::Set(set), Some(key)) => set.get_flat(key).is_some(),
            (Value::Map(map), Some(key)) => map.get_flat(key).is_some(),
            (Value::Grid(grid), Some((_, point))) => grid.contains(point),
            (items, _) => self.is_among(item, items),
        }
    }

    #[inline(never)]
    fn is_among(&self, item: Operand, items: &Value) -> bool {
        match item {
            Operand::Word(_) | Operand::Pair(_) => items.contains(&self.get(item)),
            _ => items.contains(self.peek(item)),
        }
    }

    #[inline]
    pub fn overlap(&mut self, set: Operand, other: Operand, shared: bool) -> Result<i64> {
        let (set, other) = (self.peek(set).set(), self.peek(other).set());
        let (both, work) = (set.overlap(other), set.len().min(other.len()));
        let count = if shared { both } else { set.len() - both };
        self.spend(work).map(|()| count as i64)
    }

    #[inline(never)]
    pub fn lookup(&mut self, w: Words, to: Operand, map: Operand, key: Operand) -> bool {
        self.fetch(w, to, |it| match (it.peek(map).map(), it.flat(w, key)) {
            (map, Some(key)) => map.get_flat(key),
            (map, None) => map.get(it.peek(key)),
        })
    }

    #[inline(never)]
    pub fn store_key(
        &mut self,
        w: Words,
        map: Container,
        key: Operand,
        item: Operand,
    ) -> Result<()> {
        let Some(key) = self.flat(w, key) else { return self.store_boxed_key(w, map, key, item) };
        // Counting is the commonest use of a map.
        if let Operand::Word(int) = item
            && let Some(Value::Int(old)) = self.reach(w, map)?.map_mut().get_flat_mut(key)
        {
            *old = w.get(int);
            return Ok(());
        }
        let item = self.get(item);
        self.map_with_room(w, map)?.put_flat(key, item);
        Ok(())
    }

    #[inline(never)]
    fn store_boxed_key(
        &mut self,
        w: Words,
        map: Container,
        key: Operand,
        item: Operand,
    ) -> Result<()> {
        let (key, item) = (self.peek(key).clone(), self.get(item));
        self.map_with_room(w, map)?.put(key, item);
        Ok(())
    }

    #[inline(always)]
    fn map_with_room(&mut self, w: Words, map: Container) -> Result<&mut Map> {
        let map = self.reach(w, map)?.map_mut();
        limits::LIST_LENGTH.check(map.len(), "this map")?;
        Ok(map)
    }

    /// A large argument is mostly passed on as it is, and then it is not hashed again.
    #[inline(always)]
    pub fn intern(&mut self, table: usize, item: Operand) -> Result<i64> {
        if !self.stack.constants[table + 1].shares_with(self.peek(item)) {
            self.intern_another(table, self.get(item))?;
        }
        Ok(self.stack.constants[table + 2].int())
    }

    #[inline(never)]
    fn intern_another(&mut self, table: usize, item: Value) -> Result<()> {
        let [numbers, last, number] = &mut self.stack.constants[table..table + 3] else {
            unreachable!("they are three")
        };
        let (numbers, work) = (numbers.map_mut(), item.weight());
        *number = match numbers.get(&item) {
            Some(known) => known.clone(),
            None => {
                let new = Value::from(limits::LIST_LENGTH.check(numbers.len(), "this map")?);
                numbers.insert(item.clone(), new.clone());
                new
            }
        };
        *last = item;
        self.spend(work)
    }

    #[inline(always)]
    pub fn insert(&mut self, w: Words, set: Container, item: Operand) -> Result<bool> {
        let Some(key) = self.flat(w, item) else { return self.insert_boxed(w, set, item) };
        let set = self.reach(w, set)?.set_mut();
        limits::LIST_LENGTH.check(set.len(), "this set")?;
        Ok(set.put_flat(key, ()).is_none())
    }

    #[inline(never)]
    fn insert_boxed(&mut self, w: Words, set: Container, item: Operand) -> Result<bool> {
        let item = self.peek(item).clone();
        let set = self.reach(w, set)?.set_mut();
        limits::LIST_LENGTH.check(set.len(), "this set")?;
        Ok(set.insert(item))
    }

    #[inline(always)]
    pub fn remove(&mut self, w: Words, table: Container, key: Operand) -> Result<bool> {
        match (self.flat(w, key), self.reach(w, table)?) {
            (Some(key), set @ Value::Set(_)) => Ok(set.set_mut().take_flat(key).is_some()),
            _ => self.remove_any(w, table, key),
        }
    }

    #[inline(never)]
    fn remove_any(&mut self, w: Words, table: Container, key: Operand) -> Result<bool> {
        let key = self.get(key);
        Ok(match self.reach(w, table)? {
            set @ Value::Set(_) => set.set_mut().remove(&key),
            map => map.map_mut().remove(&key).is_some(),
        })
    }

    #[inline(never)]
    pub fn pop_min(&mut self, w: Words, to: Operand, set: Container) -> Result<()> {
        let set = self.reach(w, set)?.set_mut();
        let least = set.end(true).ok_or_else(no_least_to_pop)?;
        set.remove(&least);
        self.stack.put(to, least);
        Ok(())
    }

    /// Puts the first or last item in `to`, if there is one and it is stored.
    #[inline(never)]
    pub fn end(&mut self, to: Operand, items: Operand, is_first: bool) -> bool {
        let end = match self.peek(items) {
            Value::Set(set) => set.end(is_first),
            Value::Map(map) => map.end(is_first),
            Value::List(list) if !list.is_lazy() && !list.is_empty() => {
                Some(list.get(if is_first { 0 } else { list.len() - 1 }))
            }
            _ => None,
        };
        end.map(|end| self.stack.put(to, end)).is_some()
    }
}
