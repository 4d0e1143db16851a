//! The rules of a puzzle, as conditions on its open cells.

use std::rc::Rc;

use super::algebra::Sym;
use super::circuit::{Bit, Circuit};
use crate::ir::{Expr, FunctionId, LocalId, Program};
use crate::source::{Result, Span};
use crate::vm::{Fill, Machine};
use crate::world::{Grid, Point, Value, literal};

pub(super) struct Rules {
    pub circuit: Rc<Circuit>,
    /// As it was when the cells were opened.
    pub board: Rc<Grid>,
    /// By open cell, the index of its `fill`.
    pub fills: Vec<usize>,
    pub conditions: Vec<Condition>,
    pub interpreted: Vec<Interpreted>,
}

/// One rule, such as that the third row has no digit twice.
pub(super) struct Condition {
    pub bit: Bit,
    pub span: Span,
    pub loop_values: Vec<LoopValue>,
}

#[derive(Clone)]
pub(super) struct LoopValue {
    pub function: FunctionId,
    pub local: LocalId,
    pub value: Value,
}

/// Code that has to give `wanted`, and that only the interpreter can run.
pub(super) struct Interpreted {
    pub owner: FunctionId,
    pub expr: Rc<Expr>,
    pub wanted: bool,
    pub locals: Vec<(LocalId, Sym)>,
}

/// A rule as a player is told of it.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub span: Span,
    /// `corner = (3, 0)`, or nothing.
    pub loop_values: String,
    pub cells: Vec<Point>,
}

/// A value for each open cell.
pub(super) type Filling = Vec<i64>;

/// Opens the givens too.
pub(super) fn is_blank_or_value(fill: &Fill, cell: i64) -> bool {
    fill.blank == cell || fill.values.contains(&cell)
}

impl Rules {
    /// Each cell is open for the `fill` whose blank it holds, or else for the first that `opens` it.
    pub fn new(machine: &mut Machine, opens: fn(&Fill, i64) -> bool) -> Result<Rc<Rules>> {
        let (fills, began, mut open) = (machine.fills(), web_time::Instant::now(), vec![]);
        machine.position().board.for_each_live(|p, cell| {
            let own = fills.iter().position(|fill| fill.blank == cell);
            open.extend(
                own.or_else(|| fills.iter().position(|it| opens(it, cell))).map(|it| (p, it)),
            );
        });
        let rules = machine.unwatched(|machine| super::walk::rules(machine, &open))?;
        let work = machine.filling_work();
        (work.cells, work.rules, work.interpreted) =
            (open.len(), rules.conditions.len(), rules.interpreted.len());
        work.bytes = work.bytes.max(rules.circuit.size as u64);
        work.time += began.elapsed();
        Ok(Rc::new(rules))
    }

    pub fn filled(&self, filling: &[i64]) -> Rc<Grid> {
        let mut board = Grid::clone(&self.board);
        self.circuit.cells.iter().zip(filling).for_each(|(cell, &value)| board.set(cell.at, value));
        Rc::new(board)
    }

    /// By the interpreter. The clauses also let through a filling on which a rule fails.
    pub fn is_won(&self, machine: &mut Machine, filling: &[i64]) -> Result<bool> {
        machine.on_board(self.filled(filling), Machine::won)
    }

    /// The index of the open cell at `p`.
    pub fn cell_at(&self, p: Point) -> Option<usize> {
        let cells = &self.circuit.cells;
        cells.binary_search_by_key(&p.reading_order(), |cell| cell.at.reading_order()).ok()
    }

    /// Its cells are these open ones, and the points among its loop values.
    pub fn told(&self, program: &Program, rule: usize, cells: &[usize]) -> Rule {
        const LONGEST_VALUE: usize = 40;
        let Condition { span, ref loop_values, .. } = self.conditions[rule];
        let mut cells: Vec<Point> = cells.iter().map(|&cell| self.circuit.cells[cell].at).collect();
        let mut named = vec![];
        for LoopValue { function, local, value } in loop_values {
            let local = &program[*function][*local];
            let written = literal(value, &local.ty).ok().filter(|it| it.len() <= LONGEST_VALUE);
            named.extend(written.map(|written| format!("{} = {written}", local.name)));
            if let Value::Point(p) = *value
                && (cells.is_empty() || &*local.name == "here")
                && self.board.index_of(p).is_some()
            {
                cells.push(p);
            }
        }
        cells.sort_by_key(|p| p.reading_order());
        cells.dedup();
        Rule { span, loop_values: named.join(", "), cells }
    }
}
