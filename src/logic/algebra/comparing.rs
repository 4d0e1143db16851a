//! `==`, `<` and `in`.

use std::collections::BTreeSet;

use super::value::are_all_there;
use super::{Algebra, Flow, Form, Item, Sym};
use crate::ir::Comparison;
use crate::logic::circuit::Bit;
use crate::world::{CellSet, List, Value};

impl Algebra {
    pub fn compare(&mut self, comparison: Comparison, a: &Sym, b: &Sym) -> Flow<Bit> {
        Ok(match comparison {
            Comparison::Equal => self.equal(a, b)?,
            Comparison::NotEqual => !self.equal(a, b)?,
            Comparison::Less => self.less(a, b)?,
            Comparison::GreaterOrEqual => !self.less(a, b)?,
            Comparison::Greater => self.less(b, a)?,
            Comparison::LessOrEqual => !self.less(b, a)?,
        })
    }

    pub fn equal(&mut self, a: &Sym, b: &Sym) -> Flow<Bit> {
        if let (Sym::Known(a), Sym::Known(b)) = (a, b) {
            return Ok(Bit::constant(a == b));
        } else if a.is(b) {
            return Ok(Bit::TRUE);
        } else if let Some(bit) = self.equal_as_later(a, b)? {
            return Ok(bit);
        } else if let Some(bit) = self.equal_as_later(b, a)? {
            return Ok(bit);
        }
        match (a, b) {
            (&Sym::Bit(a), &Sym::Bit(b)) => Ok(self.circuit.same(a, b)),
            _ if a.is_number() => self.differ_by(a, b, 0, 0),
            (Sym::Known(_) | Sym::Choice(_), Sym::Known(_) | Sym::Choice(_)) => {
                self.tested(&[a.clone(), b.clone()], |it| it[0] == it[1])
            }
            _ if a.is_tuple() => {
                let fields = self.fields(a)?.into_iter().zip(self.fields(b)?);
                self.every(fields, |this, (a, b)| this.equal(&a, &b))
            }
            _ if a.is_grid() => self.equal_grids(a, b),
            _ if a.is_set_or_map() => {
                let (a, b) = (self.entries(a)?, self.entries(b)?);
                let keys: BTreeSet<&Value> = a.keys().chain(b.keys()).collect();
                self.every(keys, |this, key| this.equal_items(a.get(key), b.get(key)))
            }
            _ => {
                let (a, b) = (self.items(a)?, self.items(b)?);
                match (are_all_there(&a), are_all_there(&b)) {
                    (_, true) => self.spells(&a, &b),
                    (true, _) => self.spells(&b, &a),
                    _ => {
                        let (a, b) = (self.closed_up(&a, a.len())?, self.closed_up(&b, b.len())?);
                        let places = 0..a.len().max(b.len());
                        self.every(places, |this, it| this.equal_items(a.get(it), b.get(it)))
                    }
                }
            }
        }
    }

    /// The comparisons for which `a` was left for later.
    fn equal_as_later(&mut self, a: &Sym, b: &Sym) -> Flow<Option<Bit>> {
        Ok(match (a.form(), b) {
            (Some(Form::Runs(bits)), Sym::Known(lengths)) => Some(self.has_runs(bits, lengths)),
            (Some(Form::Sorted(items)), Sym::Known(list)) => Some(self.sorts_to(items, list)?),
            (Some(Form::Sorted(items)), _) if let Some(Form::Sorted(others)) = b.form() => {
                Some(self.have_same_items(items, others)?)
            }
            (Some(Form::SetSize(items)), _)
                if Sym::count(items.iter().map(|item| item.is_there)).is(b) =>
            {
                Some(self.distinct(items)?)
            }
            (Some(Form::Set(items)), Sym::Known(set)) if set.len() == items.len() => {
                Some(self.sorts_to(items, &Value::List(set.as_list()))?)
            }
            _ => None,
        })
    }

    pub(super) fn equal_items(&mut self, a: Option<&Item>, b: Option<&Item>) -> Flow<Bit> {
        let (Some(a), Some(b)) = (a, b) else {
            return Ok(a.or(b).map_or(Bit::TRUE, |only| !only.is_there));
        };
        let (are_equal, both_or_none) =
            (self.equal(&a.value, &b.value)?, self.circuit.same(a.is_there, b.is_there));
        let are_equal = self.circuit.or(!a.is_there, are_equal);
        Ok(self.circuit.and(both_or_none, are_equal))
    }

    /// Whether those of `items` that are there equal `wanted`, which all are.
    fn spells(&mut self, items: &[Item], wanted: &[Item]) -> Flow<Bit> {
        let count = Sym::count(items.iter().map(|item| item.is_there));
        let mut conditions = vec![self.equal(&count, &wanted.len().into())?];
        if conditions[0] == Bit::FALSE {
            return Ok(Bit::FALSE);
        }
        for (standing, wanted) in self.places(items, wanted.len())?.into_iter().zip(wanted) {
            for (stands_there, index) in standing {
                let fits = self.equal(&items[index].value, &wanted.value)?;
                conditions.push(self.circuit.or(!stands_there, fits));
            }
        }
        Ok(self.circuit.all(conditions))
    }

    pub fn less(&mut self, a: &Sym, b: &Sym) -> Flow<Bit> {
        let pairs = match (a, b) {
            (Sym::Known(a), Sym::Known(b)) => return Ok(Bit::constant(a < b)),
            _ if a.is_number() => return self.differ_by(a, b, i64::MIN, -1),
            (Sym::Tuple(_), _) | (_, Sym::Tuple(_)) => {
                let sure = |fields: Vec<Sym>| fields.into_iter().map(Item::sure).collect();
                [sure(self.fields(a)?), sure(self.fields(b)?)]
            }
            _ if a.is_tuple() || a.is_grid() || a.is_set_or_map() => {
                return self.tested(&[a.clone(), b.clone()], |it| it[0] < it[1]);
            }
            _ => {
                let (a, b) = (self.items(a)?, self.items(b)?);
                [self.closed_up(&a, a.len())?, self.closed_up(&b, b.len())?]
            }
        };
        // From the last place back: `a` is less from there on.
        let [a, b] = &pairs;
        let mut is_less = b.get(a.len()).map_or(Bit::FALSE, |longer| longer.is_there);
        for (a, b) in a.iter().zip(b).rev() {
            let (smaller, equal) =
                (self.less(&a.value, &b.value)?, self.equal(&a.value, &b.value)?);
            let later = self.circuit.and(equal, is_less);
            let here = self.circuit.any([!a.is_there, smaller, later]);
            is_less = self.circuit.and(b.is_there, here);
        }
        Ok(is_less)
    }

    /// The language's `in`.
    pub fn contains(&mut self, whole: &Sym, x: &Sym) -> Flow<Bit> {
        let is_text = |sym: &Sym| matches!(sym.with_items(vec![]), Sym::Known(Value::Text(_)));
        let items = match (whole, x, whole.form()) {
            (Sym::Known(whole), Sym::Known(x), _) => return Ok(Bit::constant(whole.contains(x))),
            (Sym::Known(Value::List(list)), _, _) if let List::Range(range) = **list => {
                let ends = range.start.try_into().ok().zip((range.end - 1).try_into().ok());
                return ends.map_or(Ok(Bit::FALSE), |(least, most)| self.within(x, least, most));
            }
            (Sym::Known(known), Sym::Bit(_) | Sym::Sum(_), _)
                if let sum = self.as_sum(x)?
                    && let Some(bit) =
                        self.circuit.passes(&sum, |it| known.contains(&it.into())) =>
            {
                return Ok(bit);
            }
            (Sym::Known(_) | Sym::Choice(_), Sym::Known(_) | Sym::Choice(_), _) => {
                return self.tested(&[whole.clone(), x.clone()], |it| it[0].contains(&it[1]));
            }
            (.., Some(Form::Range(start, end))) => return self.is_in_range(x, start, end),
            (.., Some(Form::Region(region))) => {
                return self.by_case(x, |this, p| Ok(this.in_region(region, p.point())));
            }
            (.., Some(Form::Set(items) | Form::Sorted(items))) => items.clone(),
            (Sym::Set(entries) | Sym::Map(entries), ..) if x.is_simple() => {
                let has = |key: &Value| entries.get(key).map_or(Bit::FALSE, |entry| entry.is_there);
                return self.by_case(x, |_, key| Ok(has(key)));
            }
            _ if whole.is_grid() => return self.by_case(x, |this, p| this.is_on(whole, p.point())),
            _ if is_text(whole) && !x.is_number() => return self.has_part(whole, x),
            _ => self.items(whole)?,
        };
        let misses = self.every(items.iter(), |this, item| {
            let is_it = this.equal(&item.value, x)?;
            Ok(!this.circuit.and(item.is_there, is_it))
        });
        misses.map(|misses| !misses)
    }

    fn has_part(&mut self, text: &Sym, part: &Sym) -> Flow<Bit> {
        let (text, part) = (self.items(text)?, self.items(part)?);
        let (text, part) = (self.closed_up(&text, text.len())?, self.closed_up(&part, part.len())?);
        let misses = self.every(0..=text.len(), |this, start| {
            let fits = this.every(part.iter().enumerate(), |this, (index, letter)| {
                let Some(own) = text.get(start + index) else { return Ok(!letter.is_there) };
                let is_equal = this.equal(&own.value, &letter.value)?;
                let is_equal = this.circuit.and(own.is_there, is_equal);
                Ok(this.circuit.or(!letter.is_there, is_equal))
            });
            fits.map(|fits| !fits)
        });
        misses.map(|misses| !misses)
    }

    /// Whether a cell's value is among what the manual calls `cells`.
    pub fn is_among(&mut self, cell: &Sym, cells: &Sym) -> Flow<Bit> {
        match (cell, cells) {
            _ if cells.is_number() => self.equal(cell, cells),
            (Sym::Known(cell), Sym::Known(cells)) => {
                Ok(Bit::constant(CellSet::of(cells).contains(cell.int())))
            }
            _ if cells.is_tuple() => {
                let excluded = self.fields(cells)?;
                self.every(excluded, |this, cells| Ok(!this.is_among(cell, &cells)?))
            }
            _ => self.contains(cells, cell),
        }
    }

    /// Whether `test` holds for all of `items`.
    pub fn every<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut test: impl FnMut(&mut Self, T) -> Flow<Bit>,
    ) -> Flow<Bit> {
        let mut bits = vec![];
        for item in items {
            self.spend(1)?;
            match test(self, item)? {
                Bit::FALSE => return Ok(Bit::FALSE),
                bit => bits.push(bit),
            }
        }
        Ok(self.circuit.all(bits))
    }

    fn tested(&mut self, args: &[Sym], test: impl Fn(&[Value]) -> bool) -> Flow<Bit> {
        let passes = self.tabulate(args, |values| Ok(test(values).into()))?;
        self.truth(&passes)
    }

    /// Whether `test` holds for the value that `x` has.
    fn by_case(
        &mut self,
        x: &Sym,
        mut test: impl FnMut(&mut Self, &Value) -> Flow<Bit>,
    ) -> Flow<Bit> {
        if let Sym::Known(value) = x {
            return test(self, value);
        }
        let cases = self.cases(x)?;
        let branch = |(value, is_it): &(Value, Bit)| Ok((*is_it, Sym::bit(test(self, value)?)));
        let branches = cases.iter().map(branch).collect::<Flow<_>>()?;
        let passes = self.choose(branches)?;
        self.truth(&passes)
    }
}
