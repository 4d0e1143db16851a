//! What a player or a solver asks of the machine: the moves that can be made, and how a game ends.

use std::collections::BTreeSet;
use std::mem;

use smallvec::smallvec;

use super::engines::FillingWork;
use super::state::Scope;
use super::{CheapestWays, Machine, MoveCall, Observed, SearchStats, Solution, Solver};
use crate::ir::{ArmId, ExprKind, FunctionId, MoveId};
use crate::search::Count;
use crate::source::{Diagnostic, Result, limits};
use crate::world::{Change, Value};

impl Machine<'_> {
    pub fn score(&mut self) -> Result<Option<i64>> {
        self.program.score.map(|score| Ok(self.call(score, &[])?.int())).transpose()
    }

    pub(super) fn holds(&mut self, condition: Option<FunctionId>) -> Result<bool> {
        condition.map_or(Ok(false), |condition| Ok(self.call_for_int(condition, &[])? != 0))
    }

    pub fn lost(&mut self) -> Result<bool> {
        self.holds(self.program.lose)
    }

    /// Lost beats won.
    pub fn won(&mut self) -> Result<bool> {
        Ok(!self.lost()? && self.meets_win()?)
    }

    pub(super) fn meets_win(&mut self) -> Result<bool> {
        Ok(!self.has_a_blank_left() && self.holds(self.program.win)?)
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
            let args = match &args[..] {
                [only] => smallvec![only.clone()],
                [first, second] => smallvec![first.clone(), second.clone()],
                all => all.into(),
            };
            calls.push(MoveCall { id, args });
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
        self.run(routine, &call.args, true).map(|base| self.state.stack.words[base.words] != 0)
    }

    /// Makes a candidate move as the outermost one. If it is legal, gives its `cost` plus all that it
    /// has paid.
    #[inline]
    pub fn make_and_cost(&mut self, call: &MoveCall) -> Result<Option<i64>> {
        let outer = mem::take(&mut self.state.world.paid);
        self.is_barred = false;
        let is_legal = self.make_move(call);
        let paid = mem::replace(&mut self.state.world.paid, outer);
        if !is_legal? {
            return Ok(None);
        }
        self.declared_cost(call)?.checked_add_unsigned(paid).map(Some).ok_or_else(|| {
            Diagnostic::run("overflow: this move costs more than an int can hold")
                .at(self.program[self.program[call.id].function].span)
                .with_sources(&self.sources)
        })
    }

    pub(super) fn is_moving(&self) -> bool {
        self.state.stack.scopes.iter().any(|scope| matches!(scope, Scope::Move { .. }))
    }

    /// The arms that would take effect in a candidate move, and not be taken back.
    pub fn arms_of(&mut self, call: &MoveCall) -> Result<Vec<ArmId>> {
        self.trying(|machine| {
            let mark = machine.state.world.mark();
            let outer = mem::replace(&mut machine.state.world.notes_arms, true);
            let made = machine.make_move(call);
            machine.state.world.notes_arms = outer;
            let arm =
                |change: &Change| if let Change::Arm(arm) = *change { Some(arm) } else { None };
            made.map(|_| machine.state.world.changes_since(mark).iter().filter_map(arm).collect())
        })
    }

    /// To be read after the move was made. A negative cost is an error.
    fn declared_cost(&mut self, call: &MoveCall) -> Result<i64> {
        let Some(function) = self.program[call.id].cost else { return Ok(1) };
        if let ExprKind::Scalar(cost @ 0..) = self.program[function].body.kind {
            return Ok(cost);
        }
        match self.call_for_int(function, &call.args)? {
            cost @ 0.. => Ok(cost),
            cost => {
                Err(Diagnostic::run(format!("a cost is never negative, but this one is {cost}"))
                    .at(self.program[function].body.span)
                    .with_sources(&self.sources))
            }
        }
    }

    pub fn solve(&mut self) -> Result<Solution> {
        self.search(|solver, machine| solver.solve(machine))
    }

    pub(super) fn reachable(&mut self, x: &Observed) -> Result<Value> {
        self.search(|solver, machine| solver.reachable(machine, x)).map(Value::from)
    }

    pub(super) fn on_cheapest(&mut self, x: &Observed) -> Result<Value> {
        self.search(|solver, machine| solver.on_cheapest(machine, x)).map(Value::from)
    }

    pub fn cheapest_ways(&mut self, arms: &BTreeSet<ArmId>) -> Result<Option<CheapestWays>> {
        self.search(|solver, machine| solver.cheapest_ways(machine, arms))
    }

    /// The language's `ways()`.
    pub(super) fn ways(&mut self) -> Result<i64> {
        match self.cheapest_ways(&BTreeSet::new())?.map(|ways| ways.count) {
            None => Ok(0),
            Some(Count::Exactly(count)) => Ok(count),
            Some(Count::TooMany) => {
                Err(Diagnostic::run("overflow: there are more cheapest ways than an int can hold"))
            }
            Some(Count::Endless) => Err(Diagnostic::run(
                "the cheapest ways are endless, since moves that cost nothing can lead back to where they began",
            )
            .with_help("give such a move a cost, or `require` that it changes something and cannot be undone for free")),
        }
    }

    /// Leaves the position as it was, and shows no steps.
    fn search<T>(&mut self, ask: impl FnOnce(&dyn Solver, &mut Self) -> Result<T>) -> Result<T> {
        let solver = self.engines.solver.clone();
        let answer = self.unwatched(|machine| ask(&*solver, machine));
        answer.map_err(|error| error.with_sources(&self.sources))
    }

    pub fn searches(&self) -> Vec<SearchStats> {
        let mut searches = self.engines.solver.searches();
        searches.extend(self.engines.filling_work.map(FillingWork::stats));
        searches
    }
}
