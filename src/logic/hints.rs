//! Finds a cell that the entries force, by as few rules as can be found quickly.

use super::coach::{Coach, Decided, agrees};
use super::rules::{Filling, Rule};
use super::search::{Answer, Demands, Search};
use crate::source::Result;
use crate::vm::Machine;
use crate::world::Point;

#[derive(Clone, Debug)]
pub(crate) enum Hint {
    /// There are no `rules` if it takes long to see why.
    Forced {
        cell: Point,
        value: i64,
        rules: Vec<Rule>,
    },
    /// No solution has all the entries, and one has another value here.
    Wrong(Point),
    NothingForced,
    Unsolvable,
}

/// A cell, and the rules that force it.
type Reason = (usize, Vec<usize>);

impl Coach {
    pub fn hint(&mut self, machine: &mut Machine, entries: &[(Point, i64)]) -> Result<Hint> {
        let entries = self.decided(entries);
        let assumed = self.search.assuming(&entries);
        let found = match self.solution.clone() {
            Some(known) if agrees(&known, &entries) && self.rules.is_won(machine, &known)? => {
                Some(known)
            }
            _ => self.search.solution(machine, &assumed)?,
        };
        let Some(solution) = found else {
            return self.wrong_entry(machine, &entries);
        };
        self.solution = Some(solution.clone());

        let facts = [&self.givens[..], &entries].concat();
        let mut is_open = vec![true; solution.len()];
        facts.iter().for_each(|&(cell, _)| is_open[cell] = false);
        let mut reason = self.simplest_reason(machine, &facts, &solution, &mut is_open)?;
        while let (None, Some(cell)) = (&reason, is_open.iter().position(|&is_open| is_open)) {
            let otherwise = [&assumed[..], &[!self.search.holds(cell, solution[cell])]].concat();
            match self.search.solution(machine, &otherwise)? {
                Some(other) => keep_alike(&mut is_open, &solution, &other),
                None => reason = Some((cell, vec![])),
            }
        }
        Ok(reason.map_or(Hint::NothingForced, |(cell, rules)| {
            let told = |rule| {
                self.rules.told(machine.program, rule, self.cells_to_mark(rule).unwrap_or_default())
            };
            let (at, value) = (self.rules.circuit.cells[cell].at, solution[cell]);
            Hint::Forced { cell: at, value, rules: rules.into_iter().map(told).collect() }
        }))
    }

    /// No solution has all the entries.
    fn wrong_entry(&mut self, machine: &mut Machine, entries: &Decided) -> Result<Hint> {
        let assumed = self.search.assuming(entries);
        let needed = self.search.fewest(machine, &[], &assumed)?;
        let Some(solution) = self.search.solution(machine, &[])? else {
            return Ok(Hint::Unsolvable);
        };
        let wrong =
            needed.into_iter().map(|it| entries[it]).rfind(|&(cell, it)| solution[cell] != it);
        Ok(wrong
            .map_or(Hint::Unsolvable, |(cell, _)| Hint::Wrong(self.rules.circuit.cells[cell].at)))
    }

    /// Supposes of each open cell that it differs from the solution, and sees which rules object.
    fn simplest_reason(
        &self,
        machine: &mut Machine,
        facts: &Decided,
        solution: &Filling,
        is_open: &mut [bool],
    ) -> Result<Option<Reason>> {
        /// The work after which the best so far will do, and that after which none will.
        const WORK: [u64; 2] = [300_000, 1_000_000];
        const CONFLICTS_A_CELL: u64 = 20;
        const MOST_SHORTENED: usize = 4;
        let all: Vec<usize> = (0..self.rules.conditions.len()).collect();
        let demands = Demands { facts, optional_rules: &all, ..Demands::default() };
        let mut search = Search::new(machine, &self.rules, demands)?;
        let mut reasons: Vec<Reason> = vec![];
        for cell in 0..solution.len() {
            let is_good = reasons.last().is_some_and(|(_, rules)| rules.len() <= 1);
            if is_good || search.size().work > WORK[usize::from(reasons.is_empty())] {
                break;
            } else if !is_open[cell] {
                continue;
            }
            // The cell's own rules come first, and so are the first to object.
            let mut rules = all.clone();
            let reads_it = |rule: usize| {
                self.cells_to_mark(rule).is_some_and(|it| it.binary_search(&cell).is_ok())
            };
            rules.sort_by_cached_key(|&rule| (!reads_it(rule), self.cells_to_mark(rule).is_none()));
            let differs = [!search.holds(cell, solution[cell])];
            let assumed: Vec<_> = differs.into_iter().chain(search.switches(&rules)).collect();
            match search.find(machine, &assumed, CONFLICTS_A_CELL)? {
                Answer::Found(other) if self.rules.is_won(machine, &other)? => {
                    keep_alike(is_open, solution, &other)
                }
                Answer::Found(_) | Answer::Unknown => {}
                Answer::Impossible => {
                    reasons.push((cell, search.needed(&assumed[1..]).map(|it| rules[it]).collect()))
                }
            }
        }
        reasons.sort_by_key(|(_, rules)| rules.len());
        reasons.truncate(MOST_SHORTENED);
        for (cell, rules) in &mut reasons {
            let differs = [!search.holds(*cell, solution[*cell])];
            let switches: Vec<_> = search.switches(rules).collect();
            *rules = search
                .fewest(machine, &differs, &switches)?
                .into_iter()
                .map(|it| rules[it])
                .collect();
        }
        Ok(reasons.into_iter().min_by_key(|(_, rules)| rules.len()))
    }
}

/// A cell in which two solutions differ is not forced.
fn keep_alike(is_open: &mut [bool], solution: &[i64], other: &[i64]) {
    is_open
        .iter_mut()
        .zip(solution.iter().zip(other))
        .for_each(|(is_open, (a, b))| *is_open &= a == b);
}
