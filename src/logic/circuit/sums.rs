//! Ints that depend on the open cells. A sum stays a list of terms until it is compared.

use std::rc::Rc;

use super::{Bit, Circuit, Node};

/// Values in rising order, each with a bit, of which exactly one is true.
pub(in crate::logic) type Term = Rc<[(i64, Bit)]>;

/// Each term starts at 0, and has at least two values. All that it can add up to fits in an int,
/// and so does its spread: what would not is `None` instead.
#[derive(Clone, Default, PartialEq, Eq)]
pub(in crate::logic) struct Sum {
    pub least: i64,
    /// How much more than `least` it may be.
    pub spread: i64,
    pub terms: Vec<Term>,
}

impl Sum {
    pub fn constant(value: i64) -> Sum {
        Sum { least: value, ..Sum::default() }
    }

    /// How many of `bits` are true.
    pub fn count(bits: impl IntoIterator<Item = Bit>) -> Sum {
        let mut sum = Sum::default();
        for bit in bits {
            match bit {
                Bit::FALSE => {}
                Bit::TRUE => sum.least += 1,
                _ => sum.terms.push(Rc::new([(0, !bit), (1, bit)])),
            }
        }
        Sum { spread: sum.terms.len() as i64, ..sum }
    }

    /// `cases` are as those of a [`Term`], but may start anywhere.
    pub fn one_of(cases: &[(i64, Bit)]) -> Option<Sum> {
        let least = cases[0].0;
        let spread = cases[cases.len() - 1].0.checked_sub(least)?;
        let terms = match *cases {
            [_] => vec![],
            [_, (_, bit)] => vec![Rc::new([(0, !bit), (spread, bit)]) as Term],
            _ => vec![cases.iter().map(|&(value, bit)| (value - least, bit)).collect()],
        };
        Some(Sum { least, spread, terms })
    }

    pub fn most(&self) -> i64 {
        self.least + self.spread
    }

    pub fn plus(mut self, other: &Sum) -> Option<Sum> {
        self.least = self.least.checked_add(other.least)?;
        self.spread = self.spread.checked_add(other.spread)?;
        self.terms.extend_from_slice(&other.terms);
        self.least.checked_add(self.spread).map(|_| self)
    }

    pub fn times(&self, factor: i64) -> Option<Sum> {
        let ends = [self.least.checked_mul(factor)?, self.most().checked_mul(factor)?];
        let least = ends[0].min(ends[1]);
        let spread = ends[0].max(ends[1]).checked_sub(least)?;
        let scaled = |term: &Term| match factor {
            1.. => term.iter().map(|&(value, bit)| (value * factor, bit)).collect(),
            _ => term.iter().rev().map(|&(it, bit)| ((it - top(term)) * factor, bit)).collect(),
        };
        let terms = self.terms.iter().filter(|_| factor != 0).map(scaled).collect();
        Some(Sum { least, spread, terms })
    }

    /// The terms that both start with cancel.
    pub fn minus(&self, other: &Sum) -> Option<Sum> {
        let shared = self.shared_terms(other);
        self.without_first(shared).plus(&other.without_first(shared).times(-1)?)
    }

    pub fn shared_terms(&self, other: &Sum) -> usize {
        self.terms.iter().zip(&other.terms).take_while(|(a, b)| a == b).count()
    }

    pub fn without_first(&self, terms: usize) -> Sum {
        Sum { least: self.least, ..Sum::of_terms(&self.terms[terms..]) }
    }

    /// `terms` are some of those of one sum.
    pub fn of_terms(terms: &[Term]) -> Sum {
        Sum { least: 0, spread: terms.iter().map(top).sum(), terms: terms.into() }
    }
}

fn top(term: &Term) -> i64 {
    term[term.len() - 1].0
}

impl Circuit {
    /// Whether the value of a sum passes a test, if it has so few terms that each case can be tried.
    pub fn passes(&mut self, sum: &Sum, test: impl Fn(i64) -> bool) -> Option<Bit> {
        const MOST_PAIRS: usize = 1 << 16;
        match &sum.terms[..] {
            [] => Some(Bit::constant(test(sum.least))),
            [term] => Some(self.one_of(term, |index| test(sum.least + term[index].0))),
            [a, b] if a.len() * b.len() <= MOST_PAIRS => {
                let mut pairs = vec![];
                for (i, &(x, _)) in (0..).zip(a.iter()) {
                    let passing = (0..).zip(b.iter()).filter(|(_, (y, _))| test(sum.least + x + y));
                    pairs.extend(passing.map(|(j, _)| (i, j)));
                }
                let sides = [self.side(a), self.side(b)];
                Some(self.pairs(sides, pairs))
            }
            _ => None,
        }
    }

    pub fn within(&mut self, sum: &Sum, least: i64, most: i64) -> Bit {
        self.passes(sum, |value| (least..=most).contains(&value)).unwrap_or_else(|| {
            let enough = self.at_least(sum, least.into());
            let too_much = self.at_least(sum, i128::from(most) + 1);
            self.and(enough, !too_much)
        })
    }

    fn at_least(&mut self, sum: &Sum, bound: i128) -> Bit {
        let wanted = bound - i128::from(sum.least);
        let Some(wanted) = i64::try_from(wanted).ok().filter(|it| (1..=sum.spread).contains(it))
        else {
            return Bit::constant(wanted <= 0);
        };
        let terms = &sum.terms;
        if terms.iter().all(|term| term[1].0 >= wanted) {
            return self.any(terms.iter().map(|term| !term[0].1));
        } else if terms.iter().all(|it| top(it) - it[it.len() - 2].0 > sum.spread - wanted) {
            return self.all(terms.iter().map(|term| term[term.len() - 1].1));
        }
        let index = self.known_terms.get(&terms[..]).copied().unwrap_or_else(|| {
            self.grow(terms.iter().map(|term| size_of_val(&**term)).sum());
            let (index, terms) = (self.terms.len() as u32, Rc::<[Term]>::from(&terms[..]));
            self.terms.push(terms.clone());
            self.known_terms.insert(terms, index);
            index
        });
        self.add(Node::AtLeast(index, wanted))
    }
}
