//! Looks for a filling that keeps some rules. Between solves it adds the clauses that were left
//! out: cuts for what has to be connected, and what the interpreter says of its own rules.

use std::rc::Rc;

use web_time::Instant;

use super::circuit::Bit;
use super::encode::Encoder;
use super::rules::{Filling, Interpreted, Rules};
use super::sat::{Lit, Sat, Size};
use crate::ir::LocalId;
use crate::source::pace::stoppable;
use crate::source::{Result, limits};
use crate::vm::{Fragment, Machine, Progress};

pub(super) struct Search {
    pub rules: Rc<Rules>,
    /// A literal that turns on each optional rule.
    switches: Vec<Lit>,
    /// For the progress line.
    solutions: u64,
    encoder: Encoder,
    /// The open cells that its rules read.
    cells: Vec<usize>,
}

/// What a search has to keep. Rules go by their indices.
#[derive(Default)]
pub(super) struct Demands<'a> {
    pub rules: &'a [usize],
    /// Open cells, each with its value.
    pub facts: &'a [(usize, i64)],
    pub optional_rules: &'a [usize],
    /// The only cells that matter; `None` for all.
    pub cells: Option<&'a [usize]>,
}

pub(super) enum Answer {
    Found(Filling),
    Impossible,
    /// It has used up its conflicts.
    Unknown,
}

const NO_LIMIT: u64 = u64::MAX;

impl Search {
    pub fn new(machine: &mut Machine, rules: &Rc<Rules>, demands: Demands) -> Result<Search> {
        let (circuit, began) = (&rules.circuit, Instant::now());
        let cells = demands.cells.map_or_else(|| (0..circuit.cells.len()).collect(), Vec::from);
        let bits = |indices: &[usize]| indices.iter().map(|&it| rules.conditions[it].bit).collect();
        let (mut required, optional): (Vec<Bit>, Vec<Bit>) =
            (bits(demands.rules), bits(demands.optional_rules));
        required
            .extend(demands.facts.iter().map(|&(cell, value)| circuit.cells[cell].holds(value)));
        let report = |index: usize, is_too_large: bool| {
            if !is_too_large {
                return machine.poll(Progress::Encoding { rules: index as u64 });
            }
            let optional = index.checked_sub(required.len()).map(|it| &demands.optional_rules[it]);
            let rule = optional.or(demands.rules.get(index)).map(|&it| rules.conditions[it].span);
            let win = machine.program.win.map(|win| machine.program[win].body.span);
            let refusal = super::too_large(limits::CLAUSES, rule.or(win).unwrap_or_default());
            Err(refusal.with_sources(&machine.sources))
        };
        let (encoder, switches) =
            stoppable(|| Encoder::new(circuit, &cells, &required, &optional, report))?;
        let (size, work) = (encoder.sat.size(), machine.filling_work());
        (work.variables, work.clauses) = (size.variables, size.clauses);
        work.time += began.elapsed();
        Ok(Search { rules: rules.clone(), switches, solutions: 0, encoder, cells })
    }

    /// For all the rules, with these facts.
    pub fn of_all(
        machine: &mut Machine,
        rules: &Rc<Rules>,
        facts: &[(usize, i64)],
    ) -> Result<Search> {
        let all: Vec<usize> = (0..rules.conditions.len()).collect();
        Search::new(machine, rules, Demands { rules: &all, facts, ..Demands::default() })
    }

    /// The literal that says that an open cell holds `value`.
    pub fn holds(&mut self, cell: usize, value: i64) -> Lit {
        self.encoder.variable(self.rules.circuit.cells[cell].holds(value))
    }

    pub fn require(&mut self, lit: Lit) {
        self.encoder.sat.add(&[&[lit]]);
    }

    /// From now on, this filling is no answer.
    pub fn forbid(&mut self, filling: &[i64]) {
        let cells = self.cells.clone().into_iter();
        let differences: Vec<Lit> = cells.map(|cell| !self.holds(cell, filling[cell])).collect();
        self.encoder.sat.add(&[&differences]);
    }

    pub fn assuming(&mut self, decided: &[(usize, i64)]) -> Vec<Lit> {
        decided.iter().map(|&(cell, value)| self.holds(cell, value)).collect()
    }

    /// The literals that turn on the optional rules of these indices.
    pub fn switches(&self, rules: &[usize]) -> impl Iterator<Item = Lit> {
        rules.iter().map(|&rule| self.switches[rule])
    }

    /// After [`Answer::Impossible`]: the indices of those of `assumed` that are part of the reason.
    pub fn needed(&self, assumed: &[Lit]) -> impl Iterator<Item = usize> {
        let is_needed = |lit| lit != Lit::TRUE && self.encoder.sat.was_needed(lit);
        (0..assumed.len()).filter(move |&index| is_needed(assumed[index]))
    }

    /// `given` and `assumed` cannot all hold. Gives the indices of a few of `assumed` for which that
    /// is still so: it tries to do without each, while that is quick.
    pub fn fewest(
        &mut self,
        machine: &mut Machine,
        given: &[Lit],
        assumed: &[Lit],
    ) -> Result<Vec<usize>> {
        const CONFLICTS: u64 = 50;
        const WORK: u64 = 100_000;
        let (mut kept, mut sure) = (Vec::from_iter(0..assumed.len()), 0);
        let (mut trial, most_work) = (kept.clone(), self.size().work + WORK);
        loop {
            let lits: Vec<Lit> = trial.iter().map(|&index| assumed[index]).collect();
            if let Answer::Impossible = self.find(machine, &[given, &lits].concat(), CONFLICTS)? {
                let first_unsure = kept.get(sure).copied().unwrap_or(usize::MAX);
                kept = self.needed(&lits).map(|index| trial[index]).collect();
                sure = kept.partition_point(|&index| index < first_unsure);
            } else if trial.len() < kept.len() {
                sure += 1;
            }
            if sure == kept.len() || self.size().work > most_work {
                return Ok(kept);
            }
            trial = [&kept[..sure], &kept[sure + 1..]].concat();
        }
    }

    pub fn size(&self) -> Size {
        self.encoder.sat.size()
    }

    /// A solution, which the interpreter has found to be won. The search has all the rules.
    pub fn solution(&mut self, machine: &mut Machine, assumed: &[Lit]) -> Result<Option<Filling>> {
        while let Answer::Found(filling) = self.find(machine, assumed, NO_LIMIT)? {
            if self.rules.is_won(machine, &filling)? {
                self.solutions += 1;
                return Ok(Some(filling));
            }
            // The clauses took a branch for one that fails, and it did not.
            self.forbid(&filling);
        }
        Ok(None)
    }

    /// Each round of added clauses counts as one of the `conflicts` that it may use.
    pub fn find(
        &mut self,
        machine: &mut Machine,
        assumed: &[Lit],
        conflicts: u64,
    ) -> Result<Answer> {
        let (began, before) = (Instant::now(), self.size().conflicts);
        let answer = self.solve_and_refine(machine, assumed, conflicts);
        let work = machine.filling_work();
        work.conflicts += self.size().conflicts - before;
        work.time += began.elapsed();
        answer
    }

    fn solve_and_refine(
        &mut self,
        machine: &mut Machine,
        assumed: &[Lit],
        conflicts: u64,
    ) -> Result<Answer> {
        let (mut most, solutions) =
            (self.size().conflicts.saturating_add(conflicts), self.solutions);
        loop {
            let mut polled =
                machine.poll(Progress::Filling { solutions, conflicts: self.size().conflicts });
            let answer = self.encoder.sat.solve(assumed, &mut |conflicts| {
                if polled.is_ok() {
                    polled = machine.poll(Progress::Filling { solutions, conflicts });
                }
                polled.is_ok() && conflicts < most
            });
            match polled.map(|()| answer)? {
                None => return Ok(Answer::Unknown),
                Some(false) => return Ok(Answer::Impossible),
                Some(true) if self.encoder.cut_off_model() => {}
                Some(true) => {
                    let filling = self.model();
                    if self.interpreter_agrees(machine, &filling)? {
                        return Ok(Answer::Found(filling));
                    }
                }
            }
            most -= 1;
            machine.filling_work().refinements += 1;
            if self.size().conflicts >= most {
                return Ok(Answer::Unknown);
            }
        }
    }

    /// A cell that does not matter gets its first value.
    fn model(&mut self) -> Filling {
        let (circuit, encoder) = (&self.rules.circuit, &mut self.encoder);
        let mut filling: Filling = circuit.cells.iter().map(|cell| cell.values[0].0).collect();
        for &cell in &self.cells {
            let held = circuit.cells[cell].values.iter().find(|&&(_, bit)| encoder.is_true(bit));
            filling[cell] = held.map_or(filling[cell], |&(value, _)| value);
        }
        filling
    }

    /// Where it does not, the values of the cells that it read are forbidden.
    fn interpreter_agrees(&mut self, machine: &mut Machine, filling: &[i64]) -> Result<bool> {
        if self.encoder.interpreted.is_empty() {
            return Ok(true);
        }
        let (rules, mut clauses) = (self.rules.clone(), vec![]);
        machine.on_board(rules.filled(filling), |machine| -> Result<()> {
            for (index, unless) in self.encoder.interpreted.clone() {
                if !unless.iter().any(|&lit| self.encoder.sat.holds(lit)) {
                    let breach = self.breach(machine, &rules.interpreted[index], filling)?;
                    clauses.extend(breach.map(|clause| (unless, clause)));
                }
            }
            Ok(())
        })?;
        clauses.iter().for_each(|(unless, clause)| self.encoder.sat.add(&[unless, clause]));
        Ok(clauses.is_empty())
    }

    /// If the board breaks `rule`: a clause that forbids all that the rule saw of it.
    fn breach(
        &mut self,
        machine: &mut Machine,
        rule: &Interpreted,
        filling: &[i64],
    ) -> Result<Option<Vec<Lit>>> {
        let mut clause = vec![];
        let mut holds = |bit: Bit| {
            let truth = self.encoder.is_true(bit);
            clause.push(self.encoder.variable(bit.signed(!truth)));
            truth
        };
        let locals: Vec<_> =
            rule.locals.iter().map(|(id, sym)| (*id, sym.value(&mut holds))).collect();
        let local = |id: LocalId| {
            locals.iter().find(|it| it.0 == id).map(|it| it.1.clone()).unwrap_or_default()
        };
        let fragment = Fragment { owner: rule.owner, expr: &rule.expr, holes: &[] };
        let (value, read) = machine.noting_reads(|machine| machine.value_of(fragment, &local));
        match value {
            Ok(value) if value.bool() != rule.wanted => {}
            // If the search gives this board, the error is worded then.
            Err(error) if !error.is_the_programs() => return Err(error),
            _ => return Ok(None),
        }
        let read = match read {
            Some(points) => points.iter().filter_map(|&p| self.rules.cell_at(p)).collect(),
            None => self.cells.clone(),
        };
        clause.extend(read.into_iter().map(|cell| !self.holds(cell, filling[cell])));
        Ok(Some(clause))
    }
}
