//! All that a fast path may ask of the machine. A fast path has no rules of its own: it fills its
//! tables by running the program's code on cases that it chooses.

use std::rc::Rc;

use smallvec::SmallVec;

use super::code::Routine;
use super::keys::Keyboard;
use super::{Host, Machine};
use crate::ir::{Expr, FunctionId, KindId, LocalId, Program};
use crate::source::Result;
use crate::world::{Point, Value, World};

/// A probe may ask about a case that no run meets, and on which the code never ends. After so much
/// work it is refused, as over a limit.
const MOST_WORK: u64 = 1 << 20;

pub(crate) trait Probe<'p> {
    fn program(&self) -> &'p Program;
    fn keyboard(&self) -> &Rc<Keyboard>;
    /// Whether the game is won or lost.
    fn is_over(&mut self) -> Result<bool>;
    /// A long run of a kernel polls the host while it holds the board.
    fn world_and_host(&mut self) -> (&mut World, &mut dyn Host);
    /// Counts work in the VM's units, which lets the host stop the run.
    fn spend(&mut self, work: usize) -> Result<()>;
    /// How much has been counted so far.
    fn work(&self) -> u64;
    /// The value of a part of a function, given those of the locals around it.
    fn evaluate(&mut self, fragment: Fragment, locals: &dyn Fn(LocalId) -> Value) -> Result<Value>;
    /// Does something unseen. Also gives the cells that it read, or `None` if that may be any. With
    /// `solo`, patterns see no other piece of that kind. The caller puts the position back.
    fn observe(
        &mut self,
        action: Action,
        solo: Option<(KindId, u32)>,
    ) -> (Result<Outcome>, Option<&[Point]>);

    #[inline]
    fn world(&mut self) -> &mut World {
        self.world_and_host().0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Fragment<'f> {
    pub owner: FunctionId,
    pub expr: &'f Expr,
    /// Parts of `expr` that are not evaluated, each with the int that it gives.
    pub holes: &'f [(&'f Expr, usize)],
}

#[derive(Clone, Copy)]
pub(crate) enum Action<'a> {
    Call(FunctionId, &'a [Value]),
    /// The move of the key of this index.
    Press(usize),
    /// As [`Probe::evaluate`].
    Evaluate(Fragment<'a>, &'a dyn Fn(LocalId) -> Value),
}

pub(crate) enum Outcome {
    /// The scalar that the code gave; 1 for a move after which the game goes on.
    Gave(i64),
    Illegal,
    /// The move has won or lost the game.
    Over,
}

impl Machine<'_> {
    /// Runs a routine unseen, for at most [`MOST_WORK`].
    pub(super) fn on_a_leash(&mut self, routine: Rc<Routine>, args: &[Value]) -> Result<Value> {
        let deadline = self.state.meter.deadline;
        self.state.meter.deadline = deadline.min(self.state.meter.work() + MOST_WORK);
        let outcome = self.unwatched(|machine| machine.invoke(routine, args));
        self.state.meter.deadline = deadline;
        outcome
    }
}

impl<'p> Probe<'p> for Machine<'p> {
    fn program(&self) -> &'p Program {
        self.program
    }

    fn keyboard(&self) -> &Rc<Keyboard> {
        &self.keyboard
    }

    fn is_over(&mut self) -> Result<bool> {
        Ok(self.lost()? || self.meets_win()?)
    }

    fn world_and_host(&mut self) -> (&mut World, &mut dyn Host) {
        (&mut self.state.world, self.state.meter.host)
    }

    fn spend(&mut self, work: usize) -> Result<()> {
        self.state.spend(work)
    }

    fn evaluate(&mut self, fragment: Fragment, locals: &dyn Fn(LocalId) -> Value) -> Result<Value> {
        let Fragment { owner, expr, holes } = fragment;
        let compiled = self.fragment(owner, expr, holes.iter().map(|(hole, _)| hole.id));
        let (routine, outer) = &*compiled;
        let holes = holes.iter().map(|&(_, int)| int.into());
        let args: SmallVec<[Value; 4]> = outer.iter().map(|&it| locals(it)).chain(holes).collect();
        self.on_a_leash(routine.clone(), &args)
    }

    fn work(&self) -> u64 {
        self.state.meter.work()
    }

    fn observe(
        &mut self,
        action: Action,
        solo: Option<(KindId, u32)>,
    ) -> (Result<Outcome>, Option<&[Point]>) {
        self.state.reads.solo = solo;
        let act = |machine: &mut Self| match action {
            Action::Call(function, args) => Ok(Outcome::Gave(machine.call(function, args)?.int())),
            Action::Evaluate(fragment, locals) => {
                let value = Probe::evaluate(machine, fragment, locals)?;
                Ok(Outcome::Gave(if let Value::Int(int) = value { int } else { 0 }))
            }
            Action::Press(key) => Ok(match machine.keyboard.clone().keys[key].1 {
                ref call if !machine.make_move(call)? => Outcome::Illegal,
                _ if machine.is_over()? => Outcome::Over,
                _ => Outcome::Gave(1),
            }),
        };
        self.noting_reads(|machine| {
            let outcome = machine.unwatched(act);
            machine.state.reads.solo = None;
            outcome
        })
    }
}
