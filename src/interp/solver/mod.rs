//! `solve()`: hands the positions that moves lead to over to the search.

mod bytes;
mod interpreted;
mod loose;

use interpreted::{Halt, Interpreted, Packing};
use loose::Loose;

use super::{Machine, MoveCall};
use crate::ir::{Program, Root};
use crate::plan::solver::Outline;
use crate::search::{self, Effort, Ending, Options};
use crate::source::limits::{self, with_commas};
use crate::source::{Code, Diagnostic, Result};
use crate::world::Grid;

/// `--explain` describes no more searches than this.
const EXPLAINED_SEARCHES: usize = 10;

fn replaces_board(program: &Program) -> bool {
    let is_whole =
        |place: &&crate::ir::Place| matches!(place.root, Root::Board) && place.path.is_empty();
    let mut bodies = program.functions.iter().map(|function| &function.body);
    bodies.any(|body| body.search(|expr| expr.places().iter().any(is_whole)).is_some())
}

fn have_one_shape(a: &Grid, b: &Grid) -> bool {
    a.topology() == b.topology()
        && (a.background().is_some()
            || a.bounds() == b.bounds()
                && a.bounds().points().all(|p| a.contains(p) == b.contains(p)))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solution {
    pub found: bool,
    pub cost: i64,
    /// As `play` accepts them.
    pub moves: String,
    pub calls: Vec<MoveCall>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SearchStats {
    pub states: u64,
    pub bytes: u64,
}

impl Machine<'_> {
    /// Leaves the position as it was, and shows no steps.
    pub fn solve(&mut self) -> Result<Solution> {
        let outline = Outline::of(self.program)?;
        let options = Options {
            method: outline.method,
            width: None,
            most_states: self.settings.max_states.unwrap_or(u64::MAX),
            most_bytes: limits::SEARCH_MEMORY.most,
            deepen_after: 1 << 16,
        };
        let solved = self.unwatched(|machine| {
            let packing = Loose::new(machine.program, &outline.writes, &machine.world);
            let mut space = Interpreted::new(machine, packing);
            let start = space.state()?.to_vec();
            let (ending, effort) = search::search(&mut space, &start, options)?;
            space.conclude(ending, effort, options)
        });
        solved.map_err(|Halt::Error(error)| error.with_sources(&self.sources))
    }
}

impl<P: Packing> Interpreted<'_, '_, P> {
    fn conclude(
        &mut self,
        ending: Ending,
        effort: Effort,
        options: Options,
    ) -> Result<Solution, Halt> {
        let states = with_commas(effort.states());
        self.machine.searches.push(SearchStats { states: effort.states(), bytes: effort.bytes });
        if self.machine.searches.len() <= EXPLAINED_SEARCHES {
            let (method, bytes) = (effort.method.name(), effort.bytes / effort.stored);
            self.machine
                .remarks
                .push(format!("solve: {method}, {states} states, {bytes} bytes a state"));
        }
        let reached = format!("no solution costs less than {}", effort.bound);
        let message = match ending {
            Ending::Found { path, .. } => return self.retrace(&path),
            Ending::Unsolvable => return Ok(Solution::default()),
            Ending::TooManyStates => format!(
                "the search is over the limit of {} states (`--max-states`); {reached}",
                with_commas(options.most_states)
            ),
            Ending::OutOfMemory => format!(
                "the search is over the search memory limit after {states} states; {reached}"
            ),
            Ending::TooCostly => "overflow: the cost of a solution does not fit in an int".into(),
        };
        Err(Diagnostic::new(Code::Limit, message).into())
    }
}
