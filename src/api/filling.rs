//! Solves a program with `fill`, and words what there is to say beside its solution.

use std::rc::Rc;

use crate::ir::Type;
use crate::logic::{Coach, Rule, Solutions};
use crate::source::{Code, Diagnostic, Result, joined};
use crate::vm::Machine;
use crate::world::{Grid, Value, cell_literal, to_text};

/// A remark counts the cells of a rule beyond these.
const MOST_NAMED: usize = 9;

/// What a search for solutions came to.
pub(crate) struct Found {
    pub count: u64,
    /// Whether there is sure to be no other.
    pub is_complete: bool,
    pub first_two: Vec<Rc<Grid>>,
}

impl Found {
    /// Hands each solution to `take` as it is found, up to `limit` of them.
    pub fn search(
        machine: &mut Machine,
        limit: Option<u64>,
        mut take: impl FnMut(&mut Machine, &Rc<Grid>) -> Result<()>,
    ) -> Result<Found> {
        let mut found = Found { count: 0, is_complete: false, first_two: vec![] };
        let searched = machine.unwatched(|machine| -> Result<()> {
            let mut solutions = Solutions::new(machine)?;
            while Some(found.count) != limit {
                let Some(board) = solutions.next(machine)? else {
                    found.is_complete = true;
                    break;
                };
                take(machine, &board)?;
                found.count += 1;
                found.first_two.extend((found.count <= 2).then_some(board));
            }
            Ok(())
        });
        searched.map(|()| found).map_err(|error| error.with_sources(&machine.sources))
    }

    /// Fills the first solution in, for whoever watches the steps or takes a picture.
    pub fn show(&self, machine: &mut Machine) -> Result<()> {
        machine.start_watching()?;
        self.first_two.first().map_or(Ok(()), |board| machine.fill_in(board.clone()))
    }

    /// A cell in which two solutions differ or, if there is no solution, a rule that the givens break.
    pub fn remark(&self, machine: &mut Machine) -> Result<Option<Diagnostic>> {
        match &self.first_two[..] {
            [] => broken_rule(machine),
            [first, second] => Ok(difference(first, second)),
            _ => Ok(None),
        }
    }
}

/// As `print(board)` writes it, less the last line end.
pub(crate) fn board_text(board: &Rc<Grid>) -> Result<String> {
    to_text(&Value::Grid(board.clone()), &Type::Grid(board.cell_type()))
}

fn difference(first: &Grid, second: &Grid) -> Option<Diagnostic> {
    let p = first.bounds().points().find(|&p| first.get(p) != second.get(p))?;
    let [one, other] = [first, second].map(|board| cell_literal(board.cell_type(), board.get(p)));
    let message =
        format!("there are several solutions: {p} is {one} in one, and {other} in another");
    Some(Diagnostic::new(Code::Suspicious, message))
}

fn broken_rule(machine: &mut Machine) -> Result<Option<Diagnostic>> {
    let broken = machine.unwatched(|machine| Coach::new(machine)?.objection(machine));
    let Rule { span, loop_values, cells } = match broken {
        Ok(Some(rule)) => rule,
        Err(error) if error.kind() == Code::Interrupted => return Err(error),
        // That there is no solution stands, with or without a reason.
        _ => return Ok(None),
    };
    let label = if loop_values.is_empty() { loop_values } else { format!("for {loop_values}") };
    let mut remark =
        Diagnostic::new(Code::Suspicious, "the givens break this rule").label(span, label);
    let mut named: Vec<_> = cells.iter().take(MOST_NAMED).map(ToString::to_string).collect();
    named.extend((cells.len() > MOST_NAMED).then(|| format!("{} more", cells.len() - MOST_NAMED)));
    if !named.is_empty() {
        remark = remark.with_note(format!("it is about {}", joined(&named, "and")));
    }
    Ok(Some(remark.with_sources(&machine.sources)))
}
