//! Makes a puzzle with one solution, from which no given can be taken.

use std::rc::Rc;

use super::rules::{Rules, is_blank_or_value};
use super::search::Search;
use super::solutions::{guess, shuffled};
use crate::source::{Code, Diagnostic, Result};
use crate::vm::Machine;
use crate::world::{CellSet, Grid, List};

/// `None` if the rules have no solution.
pub(crate) fn generate(machine: &mut Machine) -> Result<Option<Rc<Grid>>> {
    check_for_givens(machine)?;
    let (rules, fills) = (Rules::new(machine, is_blank_or_value)?, machine.fills());
    let Some(mut puzzle) = guess(machine, &rules)? else { return Ok(None) };
    let mut search = Search::of_all(machine, &rules, &[])?;
    let order = shuffled(machine, (0..puzzle.len()).collect());
    let mut givens: Vec<_> = order.iter().map(|&cell| search.holds(cell, puzzle[cell])).collect();
    for (index, cell) in order.into_iter().enumerate() {
        // It is unique with this given, so any other solution differs here.
        let given = givens[index];
        givens[index] = !given;
        match search.solution(machine, &givens[index..])? {
            Some(_) => search.require(given),
            None => puzzle[cell] = fills[rules.fills[cell]].blank,
        }
    }
    Ok(Some(rules.filled(&puzzle)))
}

fn check_for_givens(machine: &Machine) -> Result<()> {
    let (fills, board) = (machine.fills(), &machine.position().board);
    let values = List::Ints(fills.iter().flat_map(|fill| fill.values.clone()).collect());
    let (index, why, or) = match fills.iter().position(|fill| fill.may_stay_blank()) {
        Some(index) => (index, "this blank is one of its values", ""),
        None if board.count(&CellSet::of(&values.into())) == 0 => {
            let or = "if the clues are such values, put any one on the board; else ";
            (0, "the input's board has none of these values", or)
        }
        None => return Ok(()),
    };
    let message = format!("`generate` takes givens away from a solution, but {why}");
    Err(Diagnostic::new(Code::Usage, message)
        .at(machine.program[machine.program.fills[index]].span)
        .with_help(format!("{or}make other clues in `main`: `guess()` draws a solution, and `len(solutions(2)) == 1` tells whether a board has only one")))
}
