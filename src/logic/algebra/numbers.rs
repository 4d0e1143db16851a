//! Arithmetic, and the order of ints and chars.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::tabulating::MOST_CASES;
use super::{Algebra, Cases, Flow, Form, Item, Stop, Sym};
use crate::ir::Operator;
use crate::logic::circuit::{Bit, Sum};
use crate::world::{IntRange, List, Value, arithmetic};

impl Algebra {
    /// What a bool is.
    pub fn truth(&mut self, sym: &Sym) -> Flow<Bit> {
        match sym {
            Sym::Known(value) => Ok(Bit::constant(value.bool())),
            Sym::Bit(bit) => Ok(*bit),
            _ => self.within(sym, 1, 1),
        }
    }

    pub(super) fn as_sum(&mut self, number: &Sym) -> Flow<Rc<Sum>> {
        Ok(match self.now(number)? {
            Sym::Known(value) => Rc::new(Sum::constant(value.int())),
            Sym::Bit(bit) => Rc::new(Sum::count([*bit])),
            Sym::Sum(sum) => sum.clone(),
            _ => unreachable!("the checker lets only a number through"),
        })
    }

    /// The cases of a sum.
    pub(super) fn totals(&mut self, sum: &Sum) -> Flow<Cases> {
        match &sum.terms[..] {
            [term] => {
                return Ok(term.iter().map(|&(it, bit)| ((sum.least + it).into(), bit)).collect());
            }
            [a, b] => return self.table_of_two(a, b, |a, b| Ok((sum.least + a + b).into())),
            _ => {}
        }
        let mut totals = BTreeSet::from([sum.least]);
        for term in &sum.terms {
            self.spend(totals.len() * term.len())?;
            totals =
                totals.iter().flat_map(|it| term.iter().map(move |case| it + case.0)).collect();
            if totals.len() > MOST_CASES {
                return Err(Stop::too_many_cases());
            }
        }
        self.spend(totals.len() * sum.terms.len())?;
        Ok(totals.into_iter().map(|it| (it.into(), self.circuit.within(sum, it, it))).collect())
    }

    /// Whether a number is `least`, `most` or between them.
    pub(super) fn within(&mut self, number: &Sym, least: i64, most: i64) -> Flow<Bit> {
        match (number, number.form()) {
            (Sym::Known(value), _) => Ok(Bit::constant((least..=most).contains(&value.int()))),
            (_, Some(Form::RegionSize(region))) => Ok(self.region_size_within(region, least, most)),
            _ => {
                let sum = self.as_sum(number)?;
                self.spend(sum.terms.iter().map(|term| term.len()).sum())?;
                Ok(self.circuit.within(&sum, least, most))
            }
        }
    }

    /// Whether `a - b` is `least`, `most` or between them. Each is -1, 0, 1 or an end of the ints.
    pub(super) fn differ_by(&mut self, a: &Sym, b: &Sym, least: i64, most: i64) -> Flow<Bit> {
        let moved = |end: i64, by: i64| match end {
            i64::MIN | i64::MAX => i128::from(end),
            _ => i128::from(end) + i128::from(by),
        };
        let from = |this: &mut Self, b: i64| {
            let (least, most) = (moved(least, b), moved(most, b));
            match (least.max(i64::MIN.into()).try_into(), most.min(i64::MAX.into()).try_into()) {
                (Ok(least), Ok(most)) => this.within(a, least, most),
                _ => Ok(Bit::FALSE),
            }
        };
        let is_size = |sym: &Sym| matches!(sym.form(), Some(Form::RegionSize(_)));
        if let Sym::Known(b) = b {
            return from(self, b.int());
        } else if a.known().is_some() || is_size(b) && !is_size(a) {
            let negated = |end: i64| if end == i64::MAX { i64::MIN } else { end.saturating_neg() };
            return self.differ_by(b, a, negated(most), negated(least));
        }
        let other = self.as_sum(b)?;
        if is_size(a) && other.terms.len() == 1 {
            // Case by case, so that the region need be followed only as far as those go.
            let mut cases = vec![];
            for (value, is_it) in self.totals(&other)? {
                let fits = from(self, value.int())?;
                cases.push(self.circuit.or(!is_it, fits));
            }
            return Ok(self.circuit.all(cases));
        }
        let difference = self.as_sum(a)?.minus(&other).ok_or_else(Stop::overflow)?;
        if let [a, b] = &difference.terms[..] {
            self.spend(a.len() * b.len() / 8)?;
        }
        self.within(&Sym::sum(difference), least, most)
    }

    pub fn operate(&mut self, operator: Operator, a: &Sym, b: &Sym) -> Flow {
        let tabulated = |this: &mut Self| {
            let apply = |it: &[Value]| arithmetic::apply(operator, it[0].clone(), it[1].clone());
            this.tabulate(&[a.clone(), b.clone()], apply)
        };
        match (a, b) {
            (Sym::Known(a), Sym::Known(b)) => {
                self.given(arithmetic::apply(operator, a.clone(), b.clone())).map(Sym::Known)
            }
            _ if a.is_number() && b.is_number() => {
                self.linear(operator, a, b)?.map_or_else(|| tabulated(self), Ok)
            }
            _ if a.is_number() => self.operate(operator, b, a),
            (Sym::Tuple(_), _) | (_, Sym::Tuple(_)) => {
                let (a, mut fields) = (self.fields(a)?, vec![]);
                let b = if b.is_number() { vec![b.clone(); a.len()] } else { self.fields(b)? };
                for (a, b) in a.iter().zip(&b) {
                    fields.push(self.operate(operator, a, b)?);
                }
                Ok(Sym::tuple(fields))
            }
            _ if a.is_tuple() => tabulated(self),
            _ if b.is_number() => self.repeated(a, b),
            _ => {
                let (first, second) = (self.items(a)?, self.items(b)?);
                self.spend(first.len() + second.len())?;
                Ok(a.with_items([&first[..], &second[..]].concat()))
            }
        }
    }

    /// `None` if the result is no sum of the operands' terms.
    fn linear(&mut self, operator: Operator, a: &Sym, b: &Sym) -> Flow<Option<Sym>> {
        let (x, y) = (self.as_sum(a)?, self.as_sum(b)?);
        self.spend(x.terms.len() + y.terms.len())?;
        let sum = match (operator, a, b) {
            (Operator::Add, ..) => Sum::clone(&x).plus(&y),
            (Operator::Subtract, ..) => x.minus(&y),
            (Operator::Multiply, Sym::Known(factor), _) => y.times(factor.int()),
            (Operator::Multiply, _, Sym::Known(factor)) => x.times(factor.int()),
            (Operator::Multiply, &Sym::Bit(bit), other)
            | (Operator::Multiply, other, &Sym::Bit(bit)) => {
                return self.either(bit, other.clone(), Sym::NOTHING).map(Some);
            }
            _ => None,
        };
        Ok(sum.map(Sym::sum))
    }

    pub fn total(&mut self, items: &[Item]) -> Flow {
        let mut total = Sum::default();
        for Item { is_there, value } in items {
            let part = self.either(*is_there, value.clone(), Sym::NOTHING)?;
            total = total.plus(&*self.as_sum(&part)?).ok_or_else(Stop::overflow)?;
        }
        Ok(Sym::sum(total))
    }

    pub fn product(&mut self, items: &[Item]) -> Flow {
        let (mut product, earlier) = (Sym::from(1_i64), self.failures.len());
        for Item { is_there, value } in items {
            let factor = self.either(*is_there, value.clone(), 1_i64.into())?;
            product = self.operate(Operator::Multiply, &product, &factor)?;
        }
        // A later factor of 0 would make up for an overflow on the way.
        if self.failures.len() > earlier { Err(Stop::overflow()) } else { Ok(product) }
    }

    pub fn range(&mut self, start: Sym, end: Sym, inclusive: bool) -> Flow {
        if let (Sym::Known(start), Sym::Known(end)) = (&start, &end) {
            return Ok(List::Range(IntRange::new(start.int(), end.int(), inclusive)).into());
        }
        let end = self.as_sum(&end)?;
        let end = Sum::constant(inclusive.into()).plus(&end).ok_or_else(Stop::overflow)?;
        Ok(Algebra::later(Form::Range(start, Sym::sum(end))))
    }

    pub(super) fn range_items(&mut self, start: &Sym, end: &Sym) -> Flow {
        let all = self.as_sum(start)?.least..self.as_sum(end)?.most();
        self.spend(all.size_hint().0)?;
        let item = |int: i64| Ok(Item::maybe(self.is_in_range(&int.into(), start, end)?, int));
        all.map(item).collect::<Flow<_>>().map(Sym::list)
    }

    pub(super) fn is_in_range(&mut self, number: &Sym, start: &Sym, end: &Sym) -> Flow<Bit> {
        let (is_below, is_before_end) = (self.less(number, start)?, self.less(number, end)?);
        Ok(self.circuit.and(!is_below, is_before_end))
    }
}
