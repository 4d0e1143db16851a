//! The value of whichever branch a board takes: what `if`, `match` and an index come to.

use std::collections::BTreeSet;

use super::{Algebra, Entries, Flow, Item, Stop, Sym};
use crate::logic::circuit::{Bit, Sum};
use crate::world::Value;

/// Each with the condition under which it is taken.
type Branches = Vec<(Bit, Sym)>;

impl Algebra {
    pub fn either(&mut self, condition: Bit, then: Sym, otherwise: Sym) -> Flow {
        self.choose(vec![(condition, then), (!condition, otherwise)])
    }

    /// At most one condition holds. Where none does, the value does not matter.
    pub fn choose_any(&mut self, mut branches: Branches) -> Flow {
        branches.retain(|branch| branch.0 != Bit::FALSE);
        if branches.iter().all(|branch| branch.1.is(&branches[0].1)) {
            return branches.pop().map(|branch| branch.1).ok_or(Stop::Ended);
        } else if let [others @ .., last] = &mut branches[..] {
            last.0 = !self.circuit.any(others.iter().map(|branch| branch.0));
        }
        self.choose(branches)
    }

    /// Exactly one condition holds.
    pub fn choose(&mut self, mut branches: Branches) -> Flow {
        branches.retain(|branch| branch.0 != Bit::FALSE);
        self.spend(4 * branches.len())?;
        if branches.iter().all(|branch| branch.1.is(&branches[0].1)) {
            return branches.pop().map(|branch| branch.1).ok_or(Stop::Ended);
        } else if let Some(cases) = known_cases(&branches) {
            return self.one_of(cases);
        }
        let branches = self.without_repeats(branches)?;
        let sample = &branches[0].1;
        if sample.is_number() {
            self.choose_number(branches)
        } else if branches.iter().all(|it| it.1.is_simple() && !matches!(it.1, Sym::Tuple(_)))
            && branches.iter().any(|it| matches!(it.1, Sym::Choice(_)))
        {
            self.choose_case(&branches)
        } else if sample.is_tuple() {
            let fields = self.each(&branches, Algebra::fields)?;
            let field = |index: usize| {
                self.choose(fields.iter().map(|(when, all)| (*when, all[index].clone())).collect())
            };
            (0..fields[0].1.len()).map(field).collect::<Flow<_>>().map(Sym::tuple)
        } else if sample.is_grid() {
            self.choose_grid(&branches)
        } else if sample.is_set_or_map() {
            let all = self.each(&branches, Algebra::entries)?;
            let keys: BTreeSet<&Value> = all.iter().flat_map(|(_, it)| it.keys()).collect();
            let entry = |key: &Value| {
                let entry = self.choose_item(all.iter().map(|(when, it)| (*when, it.get(key))))?;
                Ok((key.clone(), entry))
            };
            Ok(sample.with_entries(keys.into_iter().map(entry).collect::<Flow<Entries>>()?))
        } else {
            // Place by place, so that what the lists have in common is there once.
            let all = self.each(&branches, Algebra::items)?;
            let longest = all.iter().map(|(_, items)| items.len()).max().unwrap_or(0);
            let item =
                |index| self.choose_item(all.iter().map(|(when, it)| (*when, it.get(index))));
            Ok(sample.with_items((0..longest).map(item).collect::<Flow<_>>()?))
        }
    }

    pub(super) fn each<T>(
        &mut self,
        branches: &Branches,
        part: impl Fn(&mut Self, &Sym) -> Flow<T>,
    ) -> Flow<Vec<(Bit, T)>> {
        branches.iter().map(|(when, sym)| Ok((*when, part(self, sym)?))).collect()
    }

    fn without_repeats(&mut self, branches: Branches) -> Flow<Branches> {
        let mut firsts: Vec<usize> = vec![];
        let mut classes = vec![];
        for (index, (when, sym)) in branches.iter().enumerate() {
            self.spend(firsts.len() / 4)?;
            let first = firsts.iter().copied().find(|&first| branches[first].1.is(sym));
            firsts.extend(first.is_none().then_some(index));
            classes.push((first.unwrap_or(index), *when));
        }
        if firsts.len() == branches.len() {
            return Ok(branches);
        }
        let joined = |first: usize| {
            (self.circuit.one_of(&classes, |it| classes[it].0 == first), branches[first].1.clone())
        };
        Ok(firsts.into_iter().map(joined).collect())
    }

    pub(super) fn choose_item<'i>(
        &mut self,
        branches: impl Iterator<Item = (Bit, Option<&'i Item>)> + Clone,
    ) -> Flow<Item> {
        let presence = |item: Option<&Item>| Sym::bit(item.map_or(Bit::FALSE, |it| it.is_there));
        let is_there =
            self.choose(branches.clone().map(|(when, it)| (when, presence(it))).collect())?;
        let values = branches.filter_map(|(when, item)| Some((when, item?.value.clone())));
        Ok(Item { is_there: self.truth(&is_there)?, value: self.choose_any(values.collect())? })
    }

    /// Takes every case of every branch.
    fn choose_case(&mut self, branches: &Branches) -> Flow {
        let mut all = vec![];
        for (when, cases) in self.each(branches, Algebra::cases)? {
            all.extend(cases.into_iter().map(|(value, bit)| (value, self.circuit.and(when, bit))));
        }
        self.one_of(all)
    }

    fn choose_number(&mut self, branches: Branches) -> Flow {
        let as_bit = |(when, sym): &(Bit, Sym)| match *sym {
            Sym::Known(Value::Int(value @ 0..=1)) => Some((*when, Bit::constant(value == 1))),
            Sym::Bit(bit) => Some((*when, bit)),
            _ => None,
        };
        if let Some(bits) = branches.iter().map(as_bit).collect::<Option<Vec<_>>>() {
            // So `a or b` is one gate, as `a and b` is.
            let sign = bits.iter().all(|branch| branch.1 != Bit::TRUE);
            let taken = bits.iter().map(|&(when, bit)| self.circuit.and(when, bit.signed(sign)));
            let taken: Vec<_> = taken.collect();
            return Ok(Sym::bit(self.circuit.any(taken).signed(sign)));
        }
        // The terms that all start with stay as they are, so a counter gains one term at a time.
        let sums = self.each(&branches, Algebra::as_sum)?;
        let shared = sums.iter().map(|(_, it)| it.shared_terms(&sums[0].1)).min().unwrap_or(0);
        let longest = sums.iter().map(|(_, sum)| sum.terms.len()).max().unwrap_or(0);
        let mut total = Sum::of_terms(&sums[0].1.terms[..shared]);
        for index in shared..longest.max(shared + 1) {
            let part = |(when, sum): &(Bit, std::rc::Rc<Sum>)| {
                let term = Sum::of_terms(sum.terms.get(index..=index).unwrap_or_default());
                (
                    *when,
                    Sym::sum(Sum { least: if index == shared { sum.least } else { 0 }, ..term }),
                )
            };
            let parts = self.without_repeats(sums.iter().map(part).collect())?;
            let part = self.choose_case(&parts)?;
            total = total.plus(&*self.as_sum(&part)?).ok_or_else(Stop::overflow)?;
        }
        Ok(Sym::sum(total))
    }
}

/// `None` unless all are known, and none is a list, a set or a map: those are chosen item by item.
fn known_cases(branches: &Branches) -> Option<Vec<(Value, Bit)>> {
    let case = |(when, sym): &(Bit, Sym)| match sym.known()? {
        Value::List(_) | Value::Set(_) | Value::Map(_) => None,
        value => Some((value.clone(), *when)),
    };
    branches.iter().map(case).collect()
}
