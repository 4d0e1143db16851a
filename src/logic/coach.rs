//! Tells a player which rules the entries break.

use std::rc::Rc;

use super::rules::{Filling, Rule, Rules, is_blank_or_value};
use super::search::{Answer, Demands, Search};
use crate::source::Result;
use crate::vm::Machine;
use crate::world::Point;

/// The conflicts that one question may take, so that the screen does not stall. A rule that is not
/// found to be broken by then counts as kept.
const PATIENCE: u64 = 2000;

/// Open cells, each with its value.
pub(super) type Decided = Vec<(usize, i64)>;

/// Which cells of a broken rule are named.
#[derive(Clone, Copy)]
enum Blame {
    /// All of them, unless they are too many.
    Rule,
    /// Those whose values break it, if there are any.
    Culprits,
}

/// The givens are open cells too, so that a rule knows all the cells that it is about.
pub(crate) struct Coach {
    pub(super) rules: Rc<Rules>,
    pub(super) givens: Decided,
    /// Of all the rules and the givens.
    pub(super) search: Search,
    /// The last that was found. The interpreter may not have seen it.
    pub(super) solution: Option<Filling>,
    /// By rule: the cells that it reads, unless that may be any.
    pub(super) supports: Vec<Option<Vec<usize>>>,
    /// By rule: the last filling that was found to keep it alone.
    witnesses: Vec<Option<Filling>>,
}

impl Coach {
    pub fn new(machine: &mut Machine) -> Result<Coach> {
        let (rules, fills) = (Rules::new(machine, is_blank_or_value)?, machine.fills());
        let values = rules.circuit.cells.iter().map(|cell| rules.board.get(cell.at)).enumerate();
        let givens: Decided =
            values.filter(|&(it, value)| value != fills[rules.fills[it]].blank).collect();
        Ok(Coach {
            search: Search::of_all(machine, &rules, &givens)?,
            solution: None,
            supports: rules.conditions.iter().map(|it| rules.circuit.support(it.bit)).collect(),
            witnesses: vec![None; rules.conditions.len()],
            givens,
            rules,
        })
    }

    /// The rules that no way to fill the undecided cells keeps. `entries` are the open cells that
    /// the player has decided.
    pub fn broken(&mut self, machine: &mut Machine, entries: &[(Point, i64)]) -> Result<Vec<Rule>> {
        let entries = self.decided(entries);
        if !self.solution.as_ref().is_some_and(|solution| agrees(solution, &entries)) {
            let assumed = self.search.assuming(&entries);
            if let Answer::Found(solution) = self.search.find(machine, &assumed, PATIENCE)? {
                self.solution = Some(solution);
            }
        }
        let (values, rules) = (self.values(&entries), 0..self.rules.conditions.len());
        let breach = |rule| self.breach(machine, rule, &values, Blame::Rule).transpose();
        rules.filter_map(breach).collect()
    }

    /// The first rule that the givens break, with few of them that are enough for that.
    pub fn objection(&mut self, machine: &mut Machine) -> Result<Option<Rule>> {
        let (values, mut rules) = (self.values(&[]), 0..self.rules.conditions.len());
        let breach = |rule| self.breach(machine, rule, &values, Blame::Culprits).transpose();
        rules.find_map(breach).transpose()
    }

    /// By open cell: its given or its entry.
    fn values(&self, entries: &[(usize, i64)]) -> Vec<Option<i64>> {
        let mut values = vec![None; self.rules.circuit.cells.len()];
        self.givens.iter().chain(entries).for_each(|&(cell, value)| values[cell] = Some(value));
        values
    }

    pub(super) fn decided(&self, entries: &[(Point, i64)]) -> Decided {
        entries.iter().filter_map(|&(p, value)| Some((self.rules.cell_at(p)?, value))).collect()
    }

    /// The cells of a rule, unless they are too much of the board to be worth marking.
    pub(super) fn cells_to_mark(&self, rule: usize) -> Option<&[usize]> {
        const FEW: usize = 16;
        let most = FEW.max(self.rules.circuit.cells.len() / 2);
        self.supports[rule].as_deref().filter(|cells| cells.len() <= most)
    }

    fn breach(
        &mut self,
        machine: &mut Machine,
        rule: usize,
        values: &[Option<i64>],
        blame: Blame,
    ) -> Result<Option<Rule>> {
        let cells = self.supports[rule].as_deref();
        let with_value = |cell: usize| Some((cell, values[cell]?));
        let decided: Decided = match cells {
            Some(cells) => cells.iter().copied().filter_map(with_value).collect(),
            None => (0..values.len()).filter_map(with_value).collect(),
        };
        if self.solution.iter().chain(&self.witnesses[rule]).any(|it| agrees(it, &decided)) {
            return Ok(None);
        }
        let demands = Demands { rules: &[rule], cells, ..Demands::default() };
        let mut search = Search::new(machine, &self.rules, demands)?;
        let assumed = search.assuming(&decided);
        match search.find(machine, &assumed, PATIENCE)? {
            Answer::Found(witness) => self.witnesses[rule] = Some(witness),
            Answer::Unknown => {}
            Answer::Impossible => {
                let own = self.cells_to_mark(rule);
                let culprits = match (own, blame) {
                    (Some(_), Blame::Rule) => vec![],
                    _ => search.fewest(machine, &[], &assumed)?,
                };
                let cells = match culprits.is_empty() {
                    true => own.unwrap_or_default().to_vec(),
                    false => culprits.iter().map(|&it| decided[it].0).collect(),
                };
                return Ok(Some(self.rules.told(machine.program, rule, &cells)));
            }
        }
        Ok(None)
    }
}

pub(super) fn agrees(filling: &[i64], decided: &[(usize, i64)]) -> bool {
    decided.iter().all(|&(cell, value)| filling[cell] == value)
}
