//! Tuples, lists and texts.

use std::rc::Rc;

use super::value::are_all_there;
use super::{Algebra, Flow, Form, Item, Items, Stop, Sym};
use crate::logic::circuit::{Bit, Node};
use crate::world::{List, Value};

impl Algebra {
    pub fn field(&mut self, tuple: &Sym, index: usize) -> Flow {
        match self.now(tuple)? {
            Sym::Known(tuple) => Ok(tuple.field(index).into()),
            Sym::Tuple(fields) => Ok(fields[index].clone()),
            Sym::Choice(cases) => self.table(cases, |tuple| Ok(tuple.field(index))),
            _ => unreachable!("the checker lets only a tuple through"),
        }
    }

    pub fn fields(&mut self, tuple: &Sym) -> Flow<Vec<Sym>> {
        let count = match self.now(tuple)? {
            Sym::Known(tuple) => tuple.fields().len(),
            Sym::Choice(cases) => cases[0].0.fields().len(),
            tuple => return Ok(tuple.parts()),
        };
        (0..count).map(|index| self.field(tuple, index)).collect()
    }

    /// What a `for` over it gives.
    pub fn items(&mut self, whole: &Sym) -> Flow<Items> {
        match self.now(whole)? {
            Sym::Known(known) => {
                self.spend(known.len().saturating_mul(4))?;
                Ok(Rc::new(known.items().map(Item::sure).collect()))
            }
            Sym::List(items) | Sym::Text(items) => Ok(items.clone()),
            Sym::Set(entries) | Sym::Map(entries) => {
                self.spend(entries.len())?;
                let keys = entries.iter().map(|(key, it)| Item::maybe(it.is_there, key.clone()));
                Ok(Rc::new(keys.collect()))
            }
            Sym::Choice(texts) => {
                let letters = self.table(texts, |text| Ok(Value::List(text.as_list())))?;
                self.items(&letters)
            }
            _ => unreachable!("the checker lets only a collection through"),
        }
    }

    /// The same, in any order.
    pub fn unordered(&mut self, whole: &Sym) -> Flow<Items> {
        if let Some(Form::Sorted(items)) = whole.form() {
            Ok(items.clone())
        } else {
            self.items(whole)
        }
    }

    pub fn len(&mut self, whole: &Sym) -> Flow {
        Ok(match whole.form() {
            Some(Form::Set(items)) => Algebra::later(Form::SetSize(items.clone())),
            Some(Form::Region(region)) => Algebra::later(Form::RegionSize(region.clone())),
            _ => Sym::count(self.unordered(whole)?.iter().map(|item| item.is_there)),
        })
    }

    /// For each of the first `most` places of a list: which items may stand there, and when.
    pub(super) fn places(&mut self, items: &[Item], most: usize) -> Flow<Vec<Vec<(Bit, usize)>>> {
        let mut places = vec![vec![]; most.min(items.len())];
        // That the items so far are so many, from `least` on.
        let (mut least, mut counts) = (0, vec![Bit::TRUE]);
        for (index, &Item { is_there, .. }) in items.iter().enumerate() {
            counts.truncate(places.len().saturating_sub(least));
            self.spend(counts.len())?;
            let mut one_more = Bit::FALSE;
            for (place, count) in places.iter_mut().skip(least).zip(&mut counts) {
                let (stands, stays) =
                    (self.circuit.and(*count, is_there), self.circuit.and(*count, !is_there));
                place.extend((stands != Bit::FALSE).then_some((stands, index)));
                *count = self.circuit.or(stays, std::mem::replace(&mut one_more, stands));
            }
            counts.push(one_more);
            if counts[0] == Bit::FALSE {
                (least, _) = (least + 1, counts.remove(0));
            }
        }
        Ok(places)
    }

    /// The first `most` items of the list, with those that may be missing only at the end.
    pub fn closed_up(&mut self, items: &[Item], most: usize) -> Flow<Vec<Item>> {
        if are_all_there(&items[..most.min(items.len())]) {
            return Ok(items.iter().take(most).cloned().collect());
        }
        let places = self.places(items, most)?.into_iter().take_while(|it| !it.is_empty());
        let surely = items.iter().filter(|item| item.is_there == Bit::TRUE).count();
        let item = |(index, place): (usize, Vec<(Bit, usize)>)| {
            let is_there = self.circuit.any(place.iter().map(|it| it.0));
            let values = place.iter().map(|&(stands, it)| (stands, items[it].value.clone()));
            let is_there = if index < surely { Bit::TRUE } else { is_there };
            Ok(Item { is_there, value: self.choose_any(values.collect())? })
        };
        places.enumerate().map(item).collect()
    }

    /// `None` if it has no such item on any board.
    pub fn nth(&mut self, items: &[Item], index: i64) -> Flow<Option<Item>> {
        let Some(index) = usize::try_from(index).ok().filter(|&it| it < items.len()) else {
            return Ok(None);
        };
        match are_all_there(&items[..=index]) {
            true => Ok(Some(items[index].clone())),
            false => Ok(self.closed_up(items, index + 1)?.get(index).cloned()),
        }
    }

    /// The item's value, or `otherwise` where it is missing. With no `otherwise` that is a failure.
    pub fn or_else(&mut self, item: Option<Item>, otherwise: Option<&Sym>) -> Flow {
        match (item, otherwise) {
            (None, None) => self.fail(),
            (None, Some(otherwise)) => Ok(otherwise.clone()),
            (Some(item), None) => self.fail_if(!item.is_there).map(|()| item.value),
            (Some(item), Some(otherwise)) => {
                self.either(item.is_there, item.value, otherwise.clone())
            }
        }
    }

    pub fn first(&mut self, items: &[Item]) -> Flow<Option<Item>> {
        let is_there = self.circuit.any(items.iter().map(|item| item.is_there));
        Ok(self.nth(items, 0)?.map(|first| Item { is_there, ..first }))
    }

    pub fn last(&mut self, items: &[Item]) -> Flow<Option<Item>> {
        self.first(&items.iter().rev().cloned().collect::<Vec<_>>())
    }

    /// All but the last item that is there.
    pub fn without_last(&mut self, items: &[Item]) -> Vec<Item> {
        let (mut rest, mut is_followed) = (items.to_vec(), Bit::FALSE);
        for Item { is_there, .. } in rest.iter_mut().rev() {
            (*is_there, is_followed) =
                (self.circuit.and(*is_there, is_followed), self.circuit.or(*is_there, is_followed));
        }
        rest
    }

    /// The least item, or the greatest.
    pub fn extreme(&mut self, whole: &Sym, is_least: bool) -> Flow {
        let items = self.unordered(whole)?;
        let is_size = |item: &Item| matches!(item.value.form(), Some(Form::RegionSize(_)));
        if items.iter().all(|item| item.value.is_number() && !is_size(item)) {
            let values = Sym::set(self.entries_of(&items)?);
            let values = self.items(&values)?;
            let end = if is_least { self.first(&values)? } else { self.last(&values)? };
            let is_there = self.circuit.any(items.iter().map(|item| item.is_there));
            return self.or_else(end.map(|end| Item { is_there, ..end }), None);
        }
        let mut best = items[0].clone();
        for Item { is_there, value } in &items[1..] {
            let (a, b) = if is_least { (value, &best.value) } else { (&best.value, value) };
            let is_better = self.less(a, b)?;
            let is_better = self.circuit.or(is_better, !best.is_there);
            let wins = self.circuit.and(*is_there, is_better);
            let value = self.either(wins, value.clone(), best.value)?;
            best = Item { is_there: self.circuit.or(best.is_there, *is_there), value };
        }
        self.or_else(Some(best), None)
    }

    pub fn slice(&mut self, whole: &Sym, indices: &Sym) -> Flow {
        let items = self.items(whole)?;
        let (start, end) = match (indices, indices.form()) {
            (_, Some(Form::Range(start, end))) => (start.clone(), end.clone()),
            (Sym::Known(Value::List(list)), _) if let List::Range(range) = **list => {
                let Ok(end) = i64::try_from(range.end) else { return self.fail() };
                ((range.start as i64).into(), end.into())
            }
            _ => return self.picked(whole, &items, indices),
        };
        let length = self.len(whole)?;
        for (a, b) in [(&start, &Sym::NOTHING), (&end, &start), (&length, &end)] {
            let misfits = self.less(a, b)?;
            self.fail_if(misfits)?;
        }
        let most = self.as_sum(&end)?.most().try_into().unwrap_or(0);
        let mut part = self.closed_up(&items, most)?;
        for (index, item) in part.iter_mut().enumerate() {
            item.is_there = self.is_in_range(&index.into(), &start, &end)?;
        }
        Ok(whole.with_items(part))
    }

    fn picked(&mut self, whole: &Sym, items: &[Item], indices: &Sym) -> Flow {
        let mut picked = vec![];
        for Item { is_there, value: index } in self.items(indices)?.iter() {
            let cases = self.cases(index)?;
            let found = |(index, is_it): &(Value, Bit)| Ok((*is_it, self.nth(items, index.int())?));
            let found = cases.iter().map(found).collect::<Flow<Vec<_>>>()?;
            if found.iter().all(|(_, item)| item.is_none()) {
                self.fail_if(*is_there)?;
                continue;
            }
            let item = self.choose_item(found.iter().map(|(is_it, it)| (*is_it, it.as_ref())))?;
            let misses = self.circuit.and(*is_there, !item.is_there);
            self.fail_if(misses)?;
            picked.push(Item { is_there: *is_there, ..item });
        }
        Ok(whole.with_items(picked))
    }

    /// `whole * times`.
    pub(super) fn repeated(&mut self, whole: &Sym, times: &Sym) -> Flow {
        let (items, rounds) = (self.items(whole)?, self.range(Sym::NOTHING, times.clone(), false)?);
        let mut all = vec![];
        for round in self.items(&rounds)?.iter() {
            self.spend(items.len())?;
            for item in items.iter() {
                let is_there = self.circuit.and(round.is_there, item.is_there);
                all.push(Item { is_there, ..item.clone() });
            }
        }
        Ok(whole.with_items(all))
    }

    pub fn zip(&mut self, a: &Sym, b: &Sym) -> Flow {
        // A known range may be endless.
        let length = |this: &mut Self, it: &Sym| match it.known() {
            Some(known) => Ok(known.len()),
            None => this.items(it).map(|items| items.len()),
        };
        let most = length(self, a)?.min(length(self, b)?);
        let mut start = |it: &Sym| match it.known() {
            Some(known) => Ok(known.items().take(most).map(Item::sure).collect()),
            None => self.items(it).and_then(|items| self.closed_up(&items, most)),
        };
        let (a, b) = (start(a)?, start(b)?);
        let pair = |(a, b): (Item, Item)| Item {
            is_there: self.circuit.and(a.is_there, b.is_there),
            value: Sym::tuple(vec![a.value, b.value]),
        };
        Ok(Sym::list(a.into_iter().zip(b).map(pair).collect()))
    }

    /// For each item, whether it is there and equals `x`.
    pub fn equalling(&mut self, items: &[Item], x: &Sym) -> Flow<Vec<Bit>> {
        let is_it = |item: &Item| {
            let is_equal = self.equal(&item.value, x)?;
            Ok(self.circuit.and(item.is_there, is_equal))
        };
        items.iter().map(is_it).collect()
    }

    pub fn index_of(&mut self, items: &[Item], x: &Sym) -> Flow {
        let items = self.closed_up(items, items.len())?;
        let places = self.equalling(&items, x)?.into_iter().zip(0_i64..);
        let first =
            self.first(&places.map(|(is_it, it)| Item::maybe(is_it, it)).collect::<Vec<_>>())?;
        self.or_else(first, Some(&Sym::from(-1_i64)))
    }

    pub fn runs(&mut self, items: &[Item], x: &Sym) -> Flow {
        let items = self.closed_up(items, items.len())?;
        Ok(Algebra::later(Form::Runs(self.equalling(&items, x)?)))
    }

    pub(super) fn has_runs(&mut self, bits: &[Bit], lengths: &Value) -> Bit {
        if lengths.len() > bits.len() {
            return Bit::FALSE;
        }
        let length = |it: Value| u32::try_from(it.int()).ok().filter(|&length| length > 0);
        match lengths.items().map(length).collect::<Option<Box<[u32]>>>() {
            Some(lengths) if lengths.is_empty() => !self.circuit.any(bits.iter().copied()),
            Some(lengths)
                if lengths.iter().map(|&it| u64::from(it) + 1).sum::<u64>()
                    <= bits.len() as u64 + 1 =>
            {
                self.circuit.add(Node::Runs { bits: bits.into(), lengths })
            }
            _ => Bit::FALSE,
        }
    }

    /// An item for each place where a run may end.
    pub(super) fn run_lengths(&mut self, bits: &[Bit]) -> Flow {
        let (mut lengths, mut so_far) = (vec![], Sym::NOTHING);
        for (index, &bit) in bits.iter().enumerate() {
            let cases = self.cases(&so_far)?.into_iter();
            let longer = self.one_of(cases.map(|(length, it)| ((length.int() + 1).into(), it)))?;
            let goes_on = bits.get(index + 1).copied().unwrap_or(Bit::FALSE);
            lengths.push(Item { is_there: self.circuit.and(bit, !goes_on), value: longer.clone() });
            so_far = self.either(bit, longer, Sym::NOTHING)?;
        }
        Ok(Sym::list(lengths))
    }

    pub fn sorted(items: Items) -> Sym {
        Algebra::later(Form::Sorted(items))
    }

    /// `items` in the order of their `keys`, by counting how many come before each.
    pub fn ordered(&mut self, items: &[Item], keys: &[Item]) -> Flow {
        if let Some(keys) = keys.iter().map(|key| key.value.known()).collect::<Option<Vec<_>>>() {
            let mut pairs: Vec<_> = keys.into_iter().zip(items).collect();
            pairs.sort_by_key(|pair| pair.0);
            return Ok(Sym::list(pairs.into_iter().map(|pair| pair.1.clone()).collect()));
        }
        self.spend(items.len().saturating_pow(3))?;
        let mut places = vec![vec![]; items.len()];
        for (index, (item, key)) in items.iter().zip(keys).enumerate() {
            let comes_first = |(other, it): (usize, &Item)| {
                let is_less = match other < index {
                    true => !self.less(&key.value, &it.value)?,
                    false => self.less(&it.value, &key.value)?,
                };
                Ok::<_, Stop>(self.circuit.and(it.is_there, is_less))
            };
            let others = keys.iter().enumerate().filter(|&(other, _)| other != index);
            let rank = Sym::count(others.map(comes_first).collect::<Flow<Vec<_>>>()?);
            for (rank, has_it) in self.cases(&rank)? {
                let stands = self.circuit.and(item.is_there, has_it);
                places[rank.int() as usize].push((stands, item.value.clone()));
            }
        }
        let (count, mut sorted) = (Sym::count(items.iter().map(|item| item.is_there)), vec![]);
        for (index, place) in places.into_iter().enumerate() {
            if place.iter().any(|branch| branch.0 != Bit::FALSE) {
                let is_there = self.less(&index.into(), &count)?;
                sorted.push(Item { is_there, value: self.choose_any(place)? });
            }
        }
        Ok(Sym::list(sorted))
    }
}
