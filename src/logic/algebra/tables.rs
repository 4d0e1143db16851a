//! Sets and maps, and the other questions about which items a list has, in whatever order.

use std::rc::Rc;

use super::value::are_all_there;
use super::{Algebra, Entries, Flow, Form, Item, Items, Sym};
use crate::logic::circuit::{Bit, Bits};
use crate::world::Value;

/// Each value in order, with a bit for each item that may be there and have it.
type Occurrences = Vec<(Value, Bits)>;

impl Algebra {
    pub fn set_of(&mut self, whole: &Sym) -> Flow {
        Ok(match whole {
            _ if whole.is_set_or_map() && !whole.is_map() => whole.clone(),
            _ => Algebra::later(Form::Set(self.unordered(whole)?)),
        })
    }

    /// Those of a set or a map.
    pub fn entries(&mut self, whole: &Sym) -> Flow<Rc<Entries>> {
        match self.now(whole)? {
            Sym::Set(entries) | Sym::Map(entries) => Ok(entries.clone()),
            Sym::Known(known) => {
                self.spend(8 * known.len())?;
                let value = |key: &Value| match known {
                    Value::Map(map) => map.get(key).cloned().unwrap_or_default(),
                    _ => Value::NOTHING,
                };
                Ok(Rc::new(
                    known.items().map(|key| (key.clone(), Item::sure(value(&key)))).collect(),
                ))
            }
            _ => unreachable!("the checker lets only a set or a map through"),
        }
    }

    /// `None` if the map surely has no such key.
    pub fn entry(&mut self, map: &Sym, key: &Value) -> Flow<Option<Item>> {
        Ok(match map {
            Sym::Known(map) => map.map().get(key).cloned().map(Item::sure),
            _ => self.entries(map)?.get(key).cloned(),
        })
    }

    fn occurrences(&mut self, items: &[Item]) -> Flow<Occurrences> {
        // Numbers are by far the commonest items, and sort much faster on their own.
        let (mut numbers, mut others) = (Vec::with_capacity(8 * items.len()), vec![]);
        for &Item { is_there, ref value } in items {
            match value {
                Sym::Known(Value::Int(number)) => numbers.push((*number, is_there)),
                Sym::Sum(sum) if let [term] = &sum.terms[..] => {
                    self.spend(term.len())?;
                    numbers.extend(
                        term.iter()
                            .map(|&(it, bit)| (sum.least + it, self.circuit.and(is_there, bit))),
                    );
                }
                _ => {
                    for (value, is_it) in self.cases(value)? {
                        let occurs = self.circuit.and(is_there, is_it);
                        match value {
                            Value::Int(number) => numbers.push((number, occurs)),
                            _ => others.push((value, occurs)),
                        }
                    }
                }
            }
        }
        Ok(if others.is_empty() { grouped(numbers) } else { grouped(others) })
    }

    /// The set of `items`.
    pub(super) fn entries_of(&mut self, items: &[Item]) -> Flow<Entries> {
        let occurrences = self.occurrences(items)?.into_iter();
        Ok(occurrences.map(|(it, bits)| (it, Item::maybe(self.circuit.any(bits), 0_i64))).collect())
    }

    pub fn tally(&mut self, items: &[Item]) -> Flow {
        let occurrences = self.occurrences(items)?;
        let entry = |(value, bits): (Value, Bits)| {
            (value, Item { is_there: self.circuit.any(bits.clone()), value: Sym::count(bits) })
        };
        Ok(Sym::map(occurrences.into_iter().map(entry).collect()))
    }

    /// Where `when` holds, `key` gets this value, or is taken out if there is none.
    pub fn put(
        &mut self,
        entries: &mut Entries,
        when: Bit,
        key: &Sym,
        new: Option<&Sym>,
    ) -> Flow<()> {
        let new = new.cloned().map(Item::sure);
        for (key, is_it) in self.cases(key)? {
            let is_put = self.circuit.and(when, is_it);
            let old = entries.get(&key);
            if is_put != Bit::FALSE && (old.is_some() || new.is_some()) {
                let entry = match (is_put, &new) {
                    (Bit::TRUE, None) => Item::maybe(Bit::FALSE, 0_i64),
                    _ => self.choose_item([(is_put, new.as_ref()), (!is_put, old)].into_iter())?,
                };
                _ = if entry.is_there == Bit::FALSE {
                    entries.remove(&key)
                } else {
                    entries.insert(key, entry)
                };
            }
        }
        Ok(())
    }

    pub fn map_of(&mut self, pairs: &[Item]) -> Flow {
        let mut entries = Entries::new();
        for pair in pairs {
            let (key, value) = (self.field(&pair.value, 0)?, self.field(&pair.value, 1)?);
            self.put(&mut entries, pair.is_there, &key, Some(&value))?;
        }
        Ok(Sym::map(entries))
    }

    /// The set of the keys for which `keep` holds, given whether each of the two has them.
    pub fn combine(&mut self, a: &Sym, b: &Sym, keep: fn(&mut Self, Bit, Bit) -> Bit) -> Flow {
        let (a, b) = (self.entries(a)?, self.entries(b)?);
        self.spend(8 * (a.len() + b.len()))?;
        let has = |set: &Entries, key| set.get(key).map_or(Bit::FALSE, |it: &Item| it.is_there);
        let entry =
            |key| (Value::clone(key), Item::maybe(keep(self, has(&a, key), has(&b, key)), 0_i64));
        Ok(Sym::set(a.keys().chain(b.keys()).map(entry).collect()))
    }

    pub fn distinct(&mut self, items: &[Item]) -> Flow<Bit> {
        if !items.iter().all(|item| item.value.is_simple()) {
            let repeats = self.repeats(items)?;
            return Ok(!self.circuit.any(repeats));
        }
        let occurrences = self.occurrences(items)?;
        let mut conditions = vec![];
        if are_all_there(items) && occurrences.len() <= items.len() {
            // Then each value is needed, which a solver is slow to find out for itself.
            conditions.push(Bit::constant(occurrences.len() == items.len()));
            conditions.extend(occurrences.iter().map(|it| self.circuit.any(it.1.iter().copied())));
        }
        conditions.extend(occurrences.into_iter().map(|(_, bits)| self.circuit.at_most_one(bits)));
        Ok(self.circuit.all(conditions))
    }

    /// For each item, whether it is there and equals an earlier one.
    fn repeats(&mut self, items: &[Item]) -> Flow<Vec<Bit>> {
        self.spend(items.len().saturating_pow(2))?;
        let repeats = |(index, item): (usize, &Item)| {
            let earlier = self.equalling(&items[..index], &item.value)?;
            let is_old = self.circuit.any(earlier);
            Ok(self.circuit.and(item.is_there, is_old))
        };
        items.iter().enumerate().map(repeats).collect()
    }

    pub(super) fn count_different(&mut self, items: &[Item]) -> Flow {
        if items.iter().all(|item| item.value.is_simple()) {
            return Ok(Sym::count(self.entries_of(items)?.values().map(|entry| entry.is_there)));
        }
        let repeats = self.repeats(items)?.into_iter().zip(items);
        let firsts: Vec<_> =
            repeats.map(|(it, item)| self.circuit.and(item.is_there, !it)).collect();
        Ok(Sym::count(firsts))
    }

    /// `sorted(items) == list`: each value of `list` occurs as often, and no other does.
    pub(super) fn sorts_to(&mut self, items: &[Item], list: &Value) -> Flow<Bit> {
        if list.len() > items.len() || !list.items().is_sorted() {
            return Ok(Bit::FALSE);
        }
        let wanted: Vec<Value> = list.items().collect();
        let mut is_wanted = vec![vec![]; items.len()];
        let mut conditions = vec![];
        for alike in wanted.chunk_by(|a, b| a == b) {
            let bits = self.equalling(items, &alike[0].clone().into())?;
            is_wanted.iter_mut().zip(&bits).for_each(|(all, &bit)| all.push(bit));
            conditions.push(self.equal(&Sym::count(bits), &alike.len().into())?);
        }
        for (item, bits) in items.iter().zip(is_wanted) {
            conditions.push(self.circuit.any(bits.into_iter().chain([!item.is_there])));
        }
        Ok(self.circuit.all(conditions))
    }

    /// `sorted(a) == sorted(b)`.
    pub(super) fn have_same_items(&mut self, a: &Items, b: &Items) -> Flow<Bit> {
        let both = [&a[..], &b[..]].concat();
        let values = match both.iter().all(|item| item.value.is_simple()) {
            true => self.occurrences(&both)?.into_iter().map(|it| it.0.into()).collect(),
            false => both.into_iter().map(|item| item.value).collect::<Vec<_>>(),
        };
        self.every(values, |this, value| {
            let (a, b) = (this.equalling(a, &value)?, this.equalling(b, &value)?);
            this.equal(&Sym::count(a), &Sym::count(b))
        })
    }
}

fn grouped<T: Ord + Clone + Into<Value>>(mut all: Vec<(T, Bit)>) -> Occurrences {
    all.retain(|&(_, occurs)| occurs != Bit::FALSE);
    all.sort_unstable();
    let group =
        |alike: &[(T, Bit)]| (alike[0].0.clone().into(), alike.iter().map(|it| it.1).collect());
    all.chunk_by(|a, b| a.0 == b.0).map(group).collect()
}
