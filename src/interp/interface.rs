//! The interpreter's interface, ahead of its body.
#![allow(unused_variables)]

use super::*;
use crate::ir::{Expr, FunctionId, KindId, LocalId, Program};
use crate::plan::{Needs, Plan};
use crate::source::{Diagnostic, Result, Sources, Span};
use crate::world::{Legend, Point, Scene, Value, World};

pub(crate) struct Machine<'a> {
    pub program: &'a Program,
    pub plan: std::rc::Rc<Plan>,
    pub host: &'a mut dyn Host,
    pub settings: Settings,
    /// The program's texts, then the input and the settings.
    pub sources: Sources,
    /// The position, with `mark`, `rollback`, `reset`, `define`...
    pub world: World,
    pub legend: Legend,
    /// The state of `random`: no part of the position.
    pub generator: u64,
    /// Lines for `--explain` after those of the rules, such as the solver's.
    pub remarks: Vec<String>,
    /// The searches made so far, for `--json`.
    pub searches: Vec<SearchStats>,
}

/// Compiled code that can be called: a function (`FunctionId` converts) or a fragment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Routine(usize);

impl From<FunctionId> for Routine {
    fn from(id: FunctionId) -> Routine {
        Routine(id.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Played {
    pub made: u64,
    pub refused: u64,
    pub rest: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solution {
    pub found: bool,
    pub cost: i64,
    /** As `play` accepts them. */
    pub moves: String,
    pub calls: Vec<MoveCall>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SearchStats {
    pub states: u64,
    pub bytes: u64,
}

/// What became of one match of a rule call.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub arm: usize,
    pub here: Point,
    pub way: Point,
    pub cells: Vec<Point>,
    pub fate: Fate,
}

#[derive(Clone, Debug)]
pub(crate) enum Fate {
    Taken,
    Refused,
    /** `by` is the index of the verdict that claimed first. */
    Dropped {
        by: usize,
        claim: Claim,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Claim {
    Cell(Point),
    Piece(KindId, u32),
}

/// How a rule is being called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Calls {
    /** `wanted`: the result is used. */
    Once {
        wanted: bool,
    },
    Repeat(u64),
    Settle,
    Loops,
}

/// Every error that leaves these has its sources attached. After an error the machine can be used
/// again, but the position may be half changed: `world.mark()` first, or `world.reset` a clone.
impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, settings: Settings, host: &'a mut dyn Host) -> Machine<'a> {
        unimplemented!()
    }
    /// Reads the input and runs the steps that `needs` lists, then `start` if it says so. `Needs`
    /// has public fields, so a caller may run any steps alone on a position that it `reset`.
    /// An unknown name in `given.settings` is a `Code::Usage` error.
    pub fn set_up(&mut self, needs: &Needs, given: &Given) -> Result<()> {
        unimplemented!()
    }
    /// Evaluates `legend` and `keys`; `set_up` does so itself whenever it makes the position.
    pub fn prepare_play(&mut self) -> Result<()> {
        unimplemented!()
    }
    /// Shows the host step 0, and from now on the steps that it asks for. `run_main` calls it.
    pub fn start_watching(&mut self) -> Result<()> {
        unimplemented!()
    }
    /// `main`, or what stands in for it.
    pub fn run_main(&mut self) -> Result<()> {
        unimplemented!()
    }
    pub fn call(&mut self, routine: impl Into<Routine>, args: &[Value]) -> Result<Value> {
        unimplemented!()
    }
    /// Compiles one expression of `owner` on its own. Its parameters are `locals` (all the outer ones
    /// that it uses), then one for each of `holes`: parts of `expr`, told by address, that are not evaluated.
    pub fn fragment(
        &mut self,
        owner: FunctionId,
        expr: &Expr,
        locals: &[LocalId],
        holes: &[&Expr],
    ) -> Routine {
        unimplemented!()
    }
    /// Runs `work` with no step shown to the host: for searches and probes.
    pub fn unwatched<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        unimplemented!()
    }
    pub fn won(&mut self) -> Result<bool> {
        unimplemented!()
    }
    pub fn lost(&mut self) -> Result<bool> {
        unimplemented!()
    }
    pub fn score(&mut self) -> Result<Option<i64>> {
        unimplemented!()
    }
    pub fn stuck(&mut self) -> Result<bool> {
        unimplemented!()
    }
    pub fn scene(&self) -> Scene {
        unimplemented!()
    }
    /// Each declared key with its move, in the order declared.
    pub fn keys(&self) -> &[(char, MoveCall)] {
        unimplemented!()
    }
    /// Every move with every combination of arguments in this position, legal or not.
    pub fn candidate_moves(&mut self) -> Result<Vec<MoveCall>> {
        unimplemented!()
    }
    /// Leaves the position and the generator as they are.
    pub fn legal_moves(&mut self) -> Result<Vec<MoveCall>> {
        unimplemented!()
    }
    /// Makes a candidate move; gives `false`, with nothing changed, if it is illegal.
    pub fn make_move(&mut self, call: &MoveCall) -> Result<bool> {
        unimplemented!()
    }
    /// To be read after the move was made. A negative cost is an error.
    pub fn move_cost(&mut self, call: &MoveCall) -> Result<i64> {
        unimplemented!()
    }
    /// Appends a move to `moves` as `play` reads it, with a space where one is needed. Call it before
    /// the move is made, since a piece is written as its `pos`.
    pub fn spell(&self, call: &MoveCall, moves: &mut String) {
        unimplemented!()
    }
    pub fn play(&mut self, moves: &crate::world::Text) -> Result<Played> {
        unimplemented!()
    }
    /// Leaves the position as it was, and shows no steps.
    pub fn solve(&mut self) -> Result<Solution> {
        unimplemented!()
    }
    /// Every match of a call of `rule` now, in order. Changes nothing.
    pub fn why(&mut self, rule: FunctionId, args: &[Value]) -> Result<Vec<Verdict>> {
        unimplemented!()
    }
    /// The lines of `--explain`, after a run.
    pub fn explain(&self) -> Vec<String> {
        unimplemented!()
    }
}
