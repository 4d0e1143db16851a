//! What a player or a solver asks of the machine: the moves that can be made, and how a game ends.

use super::{Machine, MoveCall, SearchStats, Solution};
use crate::ir::{FunctionId, MoveId};
use crate::source::{Diagnostic, Result, limits};
use crate::world::Value;

impl Machine<'_> {
    pub fn score(&mut self) -> Result<Option<i64>> {
        self.program.score.map(|score| Ok(self.call(score, &[])?.int())).transpose()
    }

    pub(super) fn holds(&mut self, condition: Option<FunctionId>) -> Result<bool> {
        condition.map_or(Ok(false), |condition| Ok(self.call(condition, &[])?.bool()))
    }

    pub fn lost(&mut self) -> Result<bool> {
        self.holds(self.program.lose)
    }

    /// Lost beats won.
    pub fn won(&mut self) -> Result<bool> {
        Ok(!self.lost()? && self.holds(self.program.win)?)
    }

    pub fn stuck(&mut self) -> Result<bool> {
        for call in self.candidate_moves()? {
            if self.is_legal(&call)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn is_legal(&mut self, call: &MoveCall) -> Result<bool> {
        self.trying(|machine| machine.make_move(call))
    }

    /// Every move with every combination of arguments in this position, legal or not.
    pub fn candidate_moves(&mut self) -> Result<Vec<MoveCall>> {
        let mut calls = vec![];
        for id in (0..self.program.moves.len()).map(MoveId) {
            self.add_calls(id, &mut vec![], &mut calls)?;
        }
        Ok(calls)
    }

    /// Adds each call of a move that starts with `args`, the last parameter varying fastest.
    pub(super) fn add_calls(
        &mut self,
        id: MoveId,
        args: &mut Vec<Value>,
        calls: &mut Vec<MoveCall>,
    ) -> Result<()> {
        let function = &self.program[self.program[id].function];
        let Some(&listing) = function.choices().get(args.len()) else {
            calls.push(MoveCall { id, args: args.clone() });
            return self.state.spend(1);
        };
        let choices = self.call(listing, args)?;
        limits::LIST_LENGTH
            .check(calls.len().saturating_add(choices.len()), "the list of moves")
            .map_err(|error| error.at(function.span).with_sources(&self.sources))?;
        for choice in choices.items() {
            args.push(choice);
            self.add_calls(id, args, calls)?;
            args.pop();
        }
        Ok(())
    }

    /// Leaves the position and the generator as they are.
    pub fn legal_moves(&mut self) -> Result<Vec<MoveCall>> {
        let mut legal = vec![];
        for call in self.candidate_moves()? {
            if self.is_legal(&call)? {
                legal.push(call);
            }
        }
        Ok(legal)
    }

    /// Makes a candidate move; gives `false`, with nothing changed, if it is illegal.
    #[inline]
    pub fn make_move(&mut self, call: &MoveCall) -> Result<bool> {
        let routine = self.routine(self.program[call.id].function);
        Ok(self.invoke(routine, &call.args, true)?.bool())
    }

    /// To be read after the move was made. A negative cost is an error.
    pub fn move_cost(&mut self, call: &MoveCall) -> Result<i64> {
        let Some(function) = self.program[call.id].cost else { return Ok(1) };
        match self.call(function, &call.args)?.int() {
            cost @ 0.. => Ok(cost),
            cost => {
                Err(Diagnostic::run(format!("a cost is never negative, but this one is {cost}"))
                    .at(self.program[function].body.span)
                    .with_sources(&self.sources))
            }
        }
    }

    /// Leaves the position as it was, and shows no steps.
    pub fn solve(&mut self) -> Result<Solution> {
        let solver = self.engines.solver.clone();
        let solution = self.unwatched(|machine| solver.solve(machine));
        solution.map_err(|error| error.with_sources(&self.sources))
    }

    pub fn searches(&self) -> Vec<SearchStats> {
        self.engines.solver.searches()
    }
}
