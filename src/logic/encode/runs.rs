//! Clauses for "the runs have these lengths": an automaton, unrolled along the line.
//!
//! Its states are the places in the shortest line that fits, with a gap at each end: `.##.#.` for
//! the lengths 2 and 1. A gap may repeat, and the first and the last may be left out.

use std::iter;

use super::{Encoder, Lits};
use crate::logic::circuit::Bit;
use crate::logic::sat::{Lit, Sat};
use crate::source::pace::{STEP, pace};

/// For each state, whether the cell before it is filled.
fn states(lengths: &[u32]) -> impl Iterator<Item = bool> {
    let run = |&length: &u32| iter::repeat_n(true, length as usize).chain([false]);
    iter::once(false).chain(lengths.iter().flat_map(run))
}

/// A bit for each state.
type States = u128;

pub(super) fn can_narrow(lengths: &[u32]) -> bool {
    lengths.iter().map(|length| length + 1).sum::<u32>() < States::BITS
}

/// Decides the cells of `line` that are the same however the runs lie. Gives whether they fit.
pub(super) fn narrow(line: &mut [Option<bool>], lengths: &[u32]) -> bool {
    if !can_narrow(lengths) {
        return true;
    }
    let (mut filled, mut gaps, mut last): (States, States, States) = (0, 0, 0);
    for (state, is_filled) in states(lengths).enumerate() {
        last = 1 << state;
        *(if is_filled { &mut filled } else { &mut gaps }) |= last;
    }
    let mut reached: States = 1;
    let go_on = |cell: &Option<bool>| {
        let allowed = cell.map_or(filled | gaps, |is_filled| if is_filled { filled } else { gaps });
        reached = (reached << 1 | reached & gaps) & allowed;
        reached
    };
    let reached: Vec<States> = line.iter().map(go_on).collect();
    let mut useful = last | last >> 1;
    for (cell, reached) in line.iter_mut().zip(reached).rev() {
        useful &= reached;
        *cell = (useful & filled == 0 || useful & gaps == 0).then_some(useful & gaps == 0);
        useful = useful >> 1 | useful & gaps;
    }
    useful != 0
}

impl Encoder {
    /// The line is long enough for `lengths`, of which there is at least one.
    pub(super) fn runs(&mut self, unless: &[Lit], bits: &[Bit], lengths: &[u32], sign: bool) {
        let is_filled: Vec<bool> = states(lengths).collect();
        let line: Vec<Lit> = bits.iter().map(|&bit| self.exactly(bit)).collect();
        let start = match *unless {
            [] => Lit::TRUE,
            [only] => !only,
            _ => self.sat.new_lit(),
        };
        self.sat.add(&[unless, &[start]]);

        // By state, after the cells so far. One state more at the end spares tests of the index.
        let mut before = vec![Lit::FALSE; is_filled.len() + 1];
        before[0] = start;
        for (index, &cell) in line.iter().enumerate() {
            pace(STEP * is_filled.len());
            if self.is_too_large() {
                return;
            }
            let first = (is_filled.len() - 2).saturating_sub(line.len() - index - 1);
            let mut after = vec![Lit::FALSE; before.len()];
            for (state, &is_filled) in is_filled.iter().enumerate().skip(first) {
                let repeated = if is_filled { Lit::FALSE } else { before[state] };
                let sources = [repeated, state.checked_sub(1).map_or(Lit::FALSE, |it| before[it])];
                let fits = cell.signed(is_filled);
                if fits == Lit::FALSE || sources == [Lit::FALSE; 2] {
                    continue;
                }
                let reached = self.sat.new_lit();
                after[state] = reached;
                if sign {
                    self.sat.add(&[&[!reached, fits]]);
                    self.sat.add(&[&[!reached], &sources]);
                } else {
                    sources.iter().for_each(|&source| self.sat.add(&[&[!source, !fits, reached]]));
                }
            }
            if sign {
                self.go_on(start, cell, &is_filled, &before, &after);
            }
            before = after;
        }
        if !sign {
            before.iter().for_each(|&accepted| self.sat.add(&[&[!accepted]]));
        }
    }

    /// Each state has a next one, and each value of the cell needs a state that allows it.
    fn go_on(&mut self, start: Lit, cell: Lit, is_filled: &[bool], before: &[Lit], after: &[Lit]) {
        for (state, &is_filled) in is_filled.iter().enumerate() {
            let repeated = if is_filled { Lit::FALSE } else { after[state] };
            self.sat.add(&[&[!before[state], repeated, after[state + 1]]]);
        }
        for value in [false, true] {
            let allowing =
                after.iter().zip(is_filled).filter(|(_, is_filled)| **is_filled == value);
            let allowing: Lits = allowing.map(|(&state, _)| state).collect();
            self.sat.add(&[&[!start, !cell.signed(value)], &allowing]);
        }
    }
}
