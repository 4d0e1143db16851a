//! The ways to fill the cells that are blank now.

use std::rc::Rc;

use super::rules::{Filling, Rules};
use super::search::Search;
use crate::source::Result;
use crate::vm::{Fill, Filler, Machine};
use crate::world::Grid;

/// Gives each solution once.
pub(crate) struct Solutions(Search);

impl Solutions {
    pub fn new(machine: &mut Machine) -> Result<Solutions> {
        let rules = Rules::new(machine, is_blank)?;
        Search::of_all(machine, &rules, &[]).map(Solutions)
    }

    pub fn next(&mut self, machine: &mut Machine) -> Result<Option<Rc<Grid>>> {
        let Some(filling) = self.0.solution(machine, &[])? else { return Ok(None) };
        self.0.forbid(&filling);
        Ok(Some(self.0.rules.filled(&filling)))
    }
}

pub(crate) struct Logic;

impl Filler for Logic {
    fn solutions(&self, machine: &mut Machine, limit: usize) -> Result<Vec<Rc<Grid>>> {
        let mut solutions = Solutions::new(machine)?;
        std::iter::from_fn(|| solutions.next(machine).transpose()).take(limit).collect()
    }

    fn guess(&self, machine: &mut Machine) -> Result<Option<Rc<Grid>>> {
        let rules = Rules::new(machine, is_blank)?;
        Ok(guess(machine, &rules)?.map(|filling| rules.filled(&filling)))
    }
}

fn is_blank(fill: &Fill, cell: i64) -> bool {
    fill.blank == cell
}

/// The first solution in a drawn order of cells and values. The manual fixes that order, so the
/// answer does not depend on the solver.
pub(super) fn guess(machine: &mut Machine, rules: &Rc<Rules>) -> Result<Option<Filling>> {
    let cells = shuffled(machine, (0..rules.fills.len()).collect());
    let fills = machine.fills();
    let with_values =
        |cell: usize| (cell, shuffled(machine, fills[rules.fills[cell]].values.clone()));
    let order: Vec<_> = cells.into_iter().map(with_values).collect();

    let mut search = Search::of_all(machine, rules, &[])?;
    let Some(mut solution) = search.solution(machine, &[])? else { return Ok(None) };
    for (cell, values) in order {
        for value in values {
            let holds = search.holds(cell, value);
            if solution[cell] != value {
                let Some(earlier) = search.solution(machine, &[holds])? else { continue };
                solution = earlier;
            }
            search.require(holds);
            break;
        }
    }
    Ok(Some(solution))
}

/// Takes the items out by `random`, one by one.
pub(super) fn shuffled<T>(machine: &mut Machine, mut items: Vec<T>) -> Vec<T> {
    (0..items.len()).map(|_| items.remove(machine.draw(items.len()))).collect()
}
