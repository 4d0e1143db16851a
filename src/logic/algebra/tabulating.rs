//! Any function of values that have few cases, as a table that the interpreter fills.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Algebra, Cases, Flow, Stop, Sym};
use crate::logic::circuit::{Bit, Sum};
use crate::source::Result;
use crate::world::Value;

/// The most cases of one value.
pub(super) const MOST_CASES: usize = 1 << 12;
const MOST_ENTRIES: usize = 1 << 16;

/// For each result, the entries of a table that give it.
type Results<T> = BTreeMap<Value, Vec<T>>;

impl Algebra {
    pub fn cases(&mut self, sym: &Sym) -> Flow<Cases> {
        let cases = match self.now(sym)? {
            Sym::Known(value) => vec![(value.clone(), Bit::TRUE)],
            &Sym::Bit(bit) => vec![(false.into(), !bit), (true.into(), bit)],
            Sym::Sum(sum) => self.totals(sum)?,
            Sym::Choice(cases) => cases.to_vec(),
            whole => {
                let combinations = self.combinations(&whole.parts())?.into_iter();
                self.merged(combinations.map(|(parts, bit)| (whole.assembled(&parts), bit)))
            }
        };
        self.spend(cases.len()).map(|()| cases)
    }

    /// Each way to pick a case of each of `syms`.
    fn combinations(&mut self, syms: &[Sym]) -> Flow<Vec<(Vec<Value>, Bit)>> {
        let mut partial: Vec<(Vec<Value>, Vec<Bit>)> = vec![(vec![], vec![])];
        for sym in syms {
            let (cases, mut longer) = (self.cases(sym)?, vec![]);
            if partial.len() * cases.len() > MOST_ENTRIES {
                return Err(Stop::too_many_cases());
            }
            self.spend(partial.len() * cases.len() * (4 + partial[0].0.len()))?;
            for (values, bits) in &partial {
                for (value, bit) in &cases {
                    let bits = bits.iter().chain([bit]).filter(|&&bit| bit != Bit::TRUE);
                    if !self.circuit.clash(bits.clone().rev().copied()) {
                        let values = values.iter().chain([value]).cloned().collect();
                        longer.push((values, bits.copied().collect()));
                    }
                }
            }
            if longer.len() > MOST_CASES {
                return Err(Stop::too_many_cases());
            }
            partial = longer;
        }
        Ok(partial.into_iter().map(|(values, bits)| (values, self.circuit.all(bits))).collect())
    }

    /// Sorts cases of which exactly one is true, and joins those with the same value.
    pub(super) fn merged(&mut self, cases: impl IntoIterator<Item = (Value, Bit)>) -> Cases {
        let mut cases: Cases = cases.into_iter().filter(|case| case.1 != Bit::FALSE).collect();
        cases.sort_by(|a, b| a.0.cmp(&b.0));
        let (mut merged, mut start) = (vec![], 0);
        for alike in cases.chunk_by(|a, b| a.0 == b.0) {
            let own = start..start + alike.len();
            let bit = match 2 * alike.len() <= cases.len() {
                true => self.circuit.any(alike.iter().map(|case| case.1)),
                false => self.circuit.one_of(&cases, |index| own.contains(&index)),
            };
            merged.extend((bit != Bit::FALSE).then(|| (alike[0].0.clone(), bit)));
            start = own.end;
        }
        merged
    }

    /// The value that has these cases, in any order.
    pub fn one_of(&mut self, cases: impl IntoIterator<Item = (Value, Bit)>) -> Flow {
        let cases = self.merged(cases);
        match &cases[..] {
            [] => Err(Stop::Ended),
            [(only, _)] => Ok(only.clone().into()),
            [(Value::Int(_), _), ..] => {
                let ints: Vec<_> = cases.iter().map(|(value, bit)| (value.int(), *bit)).collect();
                Sum::one_of(&ints).map(Sym::sum).ok_or_else(Stop::overflow)
            }
            [(Value::List(_) | Value::Set(_) | Value::Map(_), _), ..] => {
                self.choose(cases.into_iter().map(|(value, bit)| (bit, value.into())).collect())
            }
            _ => Ok(Sym::Choice(Rc::new(cases))),
        }
    }

    /// `function` of `args`. It is run on each combination of their cases.
    pub fn tabulate(
        &mut self,
        args: &[Sym],
        mut function: impl FnMut(&[Value]) -> Result<Value>,
    ) -> Flow {
        if let Some(values) = Sym::all_known(args) {
            return self.given(function(&values)).map(Sym::Known);
        }
        let open: Vec<usize> = (0..args.len()).filter(|&it| args[it].known().is_none()).collect();
        let mut values: Vec<_> =
            args.iter().map(|arg| arg.known().cloned().unwrap_or_default()).collect();
        match open[..] {
            [only] => {
                let cases = self.cases(&args[only])?;
                self.table(&cases, |value| {
                    values[only] = value.clone();
                    function(&values)
                })
            }
            [first, second] => {
                let (a, b) = (self.cases(&args[first])?, self.cases(&args[second])?);
                let cases = self.table_of_two(&a, &b, |a, b| {
                    (values[first], values[second]) = (a.clone(), b.clone());
                    function(&values)
                })?;
                self.one_of(cases)
            }
            _ => {
                let combinations = self.combinations(args)?;
                self.table(&combinations, |values| function(values))
            }
        }
    }

    pub(super) fn table<T>(
        &mut self,
        cases: &[(T, Bit)],
        mut function: impl FnMut(&T) -> Result<Value>,
    ) -> Flow {
        let entries = cases.iter().map(|(case, bit)| (function(case), *bit));
        let results = self.sort_out(entries, |this, bits| this.circuit.any(bits))?;
        let cases = results
            .into_iter()
            .flat_map(|(value, bits)| bits.into_iter().map(move |bit| (value.clone(), bit)));
        self.one_of(cases)
    }

    pub(super) fn table_of_two<T>(
        &mut self,
        a: &[(T, Bit)],
        b: &[(T, Bit)],
        mut function: impl FnMut(&T, &T) -> Result<Value>,
    ) -> Flow<Cases> {
        if a.len() * b.len() > MOST_ENTRIES {
            return Err(Stop::too_many_cases());
        }
        self.spend(4 * a.len() * b.len())?;
        let sides = [self.circuit.side(a), self.circuit.side(b)];
        let places = (0..a.len() as u32).flat_map(|i| (0..b.len() as u32).map(move |j| (i, j)));
        let entries = places.map(|(i, j)| (function(&a[i as usize].0, &b[j as usize].0), (i, j)));
        let results = self.sort_out(entries, |this, pairs| this.circuit.pairs(sides, pairs))?;
        let case = |(value, mut pairs): (Value, Vec<_>)| {
            pairs.sort_unstable();
            (value, self.circuit.pairs(sides, pairs))
        };
        Ok(results.into_iter().map(case).filter(|case| case.1 != Bit::FALSE).collect())
    }

    /// The entries that fail are noted, and then count as giving the least result.
    fn sort_out<T: Clone>(
        &mut self,
        entries: impl Iterator<Item = (Result<Value>, T)>,
        is_among: impl FnOnce(&mut Self, Vec<T>) -> Bit,
    ) -> Flow<Results<T>> {
        let (mut results, mut failing) = (Results::new(), vec![]);
        for (result, entry) in entries {
            match result {
                Ok(value) => results.entry(value).or_default().push(entry),
                Err(error) if error.is_the_programs() => failing.push(entry),
                Err(error) => return Err(error.into()),
            }
        }
        let Some(least) = results.values_mut().next() else { return self.fail() };
        if !failing.is_empty() {
            least.extend_from_slice(&failing);
            let fails = is_among(self, failing);
            self.fail_if(fails)?;
        }
        Ok(results)
    }

    /// Works all of `sym` out, and lists the bits that decide its value.
    pub fn bits_in(&mut self, sym: &Sym, bits: &mut Vec<Bit>) -> Flow<()> {
        match self.now(sym)? {
            Sym::Bit(bit) => bits.push(*bit),
            Sym::Sum(sum) => bits.extend(sum.terms.iter().flat_map(|it| it.iter()).map(|it| it.1)),
            Sym::Choice(cases) => bits.extend(cases.iter().map(|case| case.1)),
            whole => whole.parts().iter().try_for_each(|part| self.bits_in(part, bits))?,
        }
        Ok(())
    }
}
