//! What the clause compiler asks of the machine: to run parts of the rules, on boards of its own.

use std::rc::Rc;

use smallvec::SmallVec;

use super::engines::FillingWork;
use super::{Fragment, Machine, Progress, SearchStats};
use crate::ir::LocalId;
use crate::source::limits::with_commas;
use crate::source::{Result, plural};
use crate::world::{Grid, Point, Value};

impl Machine<'_> {
    /// Runs `work` unseen with this board, and puts the position back.
    pub fn on_board<T>(&mut self, board: Rc<Grid>, work: impl FnOnce(&mut Self) -> T) -> T {
        self.trying(|machine| {
            machine.state.world.set_board(board);
            work(machine)
        })
    }

    /// The value of a part of a function, given those of the locals around it.
    pub fn value_of(&mut self, part: Fragment, locals: &dyn Fn(LocalId) -> Value) -> Result<Value> {
        let compiled = self.fragment(part.owner, part.expr, []);
        let args: SmallVec<[Value; 4]> = compiled.1.iter().map(|&local| locals(local)).collect();
        self.invoke(compiled.0.clone(), &args)
    }

    /// Also gives the cells that `work` read, or `None` if that may be any.
    pub fn noting_reads<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Option<&[Point]>) {
        let reads = &mut self.state.reads;
        reads.cells.clear();
        (reads.is_on, reads.everything) = (true, false);
        let outcome = work(self);
        let (reads, board) = (&mut self.state.reads, self.state.world.board());
        reads.is_on = false;
        reads.cells.iter_mut().for_each(|cell| *cell = board.wrap(*cell));
        (outcome, (!reads.everything).then_some(&reads.cells))
    }

    pub fn poll(&mut self, progress: Progress) -> Result<()> {
        self.state.meter.host.poll(progress)
    }

    pub fn filling_work(&mut self) -> &mut FillingWork {
        self.engines.filling_work.get_or_insert_default()
    }
}

impl FillingWork {
    /// A conflict counts as a state.
    pub(super) fn stats(self) -> SearchStats {
        let [variables, clauses, conflicts, refinements] =
            [self.variables, self.clauses, self.conflicts, self.refinements].map(with_commas);
        let (rules, cells) = (plural(self.rules, "rule"), plural(self.cells, "open cell"));
        let mut remarks = vec![
            format!("{rules} on {cells}: {variables} variables, {clauses} clauses"),
            format!(
                "{conflicts} conflicts; {refinements} boards refused by clauses that were added later"
            ),
        ];
        if self.interpreted > 0 {
            remarks.push(format!("{} left to the interpreter", plural(self.interpreted, "rule")));
        }
        SearchStats {
            states: self.conflicts,
            bytes: self.bytes,
            time: self.time,
            remarks,
            rules: vec![],
        }
    }
}
