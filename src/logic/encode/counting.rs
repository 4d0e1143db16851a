//! Clauses for "at most one" and for sums.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Encoder, Lits};
use crate::logic::circuit::Bit;
use crate::logic::sat::{Lit, Sat};
use crate::source::pace::{STEP, pace};

/// Values in rising order, each with a literal that is true just if the term has it.
type Term = SmallVec<[(i64, Lit); 2]>;

/// Partial sums: a variable for "the terms from this one on add up to at least so much", made
/// only where a comparison needs it.
pub(super) struct Counter {
    /// Each starts at 0.
    terms: Vec<Term>,
    /// What the terms were lowered by for that.
    least: i64,
    /// By term: the most that it and the later ones add up to.
    most_from: Vec<i64>,
    steps: HashMap<(usize, i64), Lit>,
}

impl Counter {
    pub fn of_lits(lits: impl Iterator<Item = Lit>) -> Counter {
        Counter::new(lits.map(|lit| [(0, !lit), (1, lit)].into()))
    }

    fn new(all: impl Iterator<Item = Term>) -> Counter {
        let (mut terms, mut least) = (vec![], 0);
        for mut term in all {
            term.retain(|&mut (_, lit)| lit != Lit::FALSE);
            let Some(&(first, _)) = term.first() else { continue };
            least += first;
            term.iter_mut().for_each(|(value, _)| *value -= first);
            terms.extend((term.len() > 1).then_some(term));
        }
        // Large terms first leave few partial sums open, as the digits of a number do.
        let top = |term: &Term| term[term.len() - 1].0;
        terms.sort_by_key(|term| -top(term));
        let mut most_from = vec![0; terms.len() + 1];
        for (index, term) in terms.iter().enumerate().rev() {
            most_from[index] = most_from[index + 1] + top(term);
        }
        Counter { terms, least, most_from, steps: HashMap::new() }
    }

    /// The literals that it counts, if each adds 1.
    fn counted(&self) -> Option<Lits> {
        let unit = |term: &Term| if let [_, (1, lit)] = term[..] { Some(lit) } else { None };
        self.terms.iter().map(unit).collect()
    }
}

impl Encoder {
    pub(super) fn at_most_one(&mut self, unless: &[Lit], lits: &[Lit]) {
        const MOST_PAIRED: usize = 16;
        let lits: Lits = lits.iter().copied().filter(|&lit| lit != Lit::FALSE).collect();
        if lits.len() <= MOST_PAIRED {
            pace(STEP * lits.len() * lits.len());
            for (index, &a) in lits.iter().enumerate() {
                lits[..index].iter().for_each(|&b| self.sat.add(&[unless, &[!a, !b]]));
            }
            return;
        }
        // At most one in each group, and at most one group.
        let mut groups = Lits::new();
        for group in lits.chunks(lits.len().isqrt().min(MOST_PAIRED / 2)) {
            let is_used = self.sat.new_lit();
            group.iter().for_each(|&lit| self.sat.add(&[&[!lit, is_used]]));
            self.sat.add(&[&[!is_used], group]);
            self.at_most_one(unless, group);
            groups.push(is_used);
        }
        self.at_most_one(unless, &groups);
    }

    pub(super) fn at_least_two(&mut self, unless: &[Lit], bits: &[Bit]) {
        let mut counter = Counter::of_lits(bits.iter().map(|&bit| self.exactly(bit)));
        let lit = self.reaches(&mut counter, 2);
        self.sat.add(&[unless, &[lit]]);
    }

    /// Requires that the terms of this index reach `bound` or, without `sign`, that they do not.
    pub(super) fn at_least(&mut self, unless: &[Lit], terms: u32, bound: i64, sign: bool) {
        let mut counter = self.counters.remove(&terms).unwrap_or_else(|| {
            let terms = self.circuit.terms[terms as usize].clone();
            let mut case = |&(value, bit): &(i64, Bit)| (value, self.exactly(bit));
            Counter::new(terms.iter().map(|term| term.iter().map(&mut case).collect()))
        });
        let is_done = counter.counted().is_some_and(|lits| {
            let (wanted, all) = (bound - counter.least, lits.len() as i64);
            let lits: Lits = lits.iter().map(|lit| lit.signed(sign)).collect();
            self.count_directly(unless, &lits, if sign { wanted } else { all - wanted + 1 })
        });
        if !is_done {
            let lit = self.reaches(&mut counter, bound);
            self.sat.add(&[unless, &[lit.signed(sign)]]);
        }
        self.counters.insert(terms, counter);
    }

    /// Requires `wanted` of `lits`, if that takes few clauses and no counter.
    fn count_directly(&mut self, unless: &[Lit], lits: &[Lit], wanted: i64) -> bool {
        const MOST_SPELLED_OUT: usize = 6;
        match (wanted, lits.len() as i64 - wanted) {
            (..=0, _) => {}
            (_, ..0) => self.sat.add(&[unless]),
            (1, _) => self.sat.add(&[unless, lits]),
            (_, 0) => lits.iter().for_each(|&lit| self.sat.add(&[unless, &[lit]])),
            (_, 1) => self.at_most_one(unless, &lits.iter().map(|&lit| !lit).collect::<Lits>()),
            (_, spare) if lits.len() <= MOST_SPELLED_OUT => {
                // Among any more than can be spared, one is true.
                let choices = 0..1_u32 << lits.len();
                for chosen in choices.filter(|it| i64::from(it.count_ones()) == spare + 1) {
                    let some = lits.iter().enumerate().filter(|(it, _)| chosen >> it & 1 == 1);
                    self.sat.add(&[unless, &some.map(|(_, &lit)| lit).collect::<Lits>()]);
                }
            }
            _ => return false,
        }
        true
    }

    /// A literal that is true just if the sum is at least `bound`.
    pub(super) fn reaches(&mut self, counter: &mut Counter, bound: i64) -> Lit {
        let mut undefined = vec![];
        let whole = self.step(counter, 0, bound - counter.least, &mut undefined);
        while let Some((index, wanted, step)) = undefined.pop().filter(|_| !self.is_too_large()) {
            let term = counter.terms[index].clone();
            pace(STEP * term.len());
            let cases: Lits = term.iter().map(|&(_, lit)| lit).collect();
            let mut rest = |value| self.step(counter, index + 1, wanted - value, &mut undefined);
            let rests: Lits = term.iter().map(|&(value, _)| rest(value)).collect();
            for (place, &rest) in rests.iter().enumerate() {
                // The term is greater than this case, or the later ones make up for it; and the
                // other way round.
                if rests.get(place + 1) != Some(&rest) {
                    self.sat.add(&[&[!step, rest], &cases[place + 1..]]);
                }
                if place == 0 || rests[place - 1] != rest {
                    self.sat.add(&[&[step, !rest], &cases[..place]]);
                }
                if cases.len() > 2 {
                    self.sat.add(&[&[!step, rest, !cases[place]]]);
                    self.sat.add(&[&[step, !rest, !cases[place]]]);
                }
            }
        }
        whole
    }

    fn step(
        &mut self,
        counter: &mut Counter,
        index: usize,
        wanted: i64,
        undefined: &mut Vec<(usize, i64, Lit)>,
    ) -> Lit {
        if wanted <= 0 || wanted > counter.most_from[index] {
            return Lit::TRUE.signed(wanted <= 0);
        } else if let [term] = &counter.terms[index..]
            && let [_, (_, lit)] = term[..]
        {
            return lit;
        }
        *counter.steps.entry((index, wanted)).or_insert_with(|| {
            let step = self.sat.new_lit();
            undefined.push((index, wanted, step));
            step
        })
    }
}
