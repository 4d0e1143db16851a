//! Calls of `fn`s. One whose arguments are known is walked once, whatever path it is on.

use std::mem;
use std::rc::Rc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::expressions::tries_moves;
use super::flow::Jump;
use super::{Frame, Walker};
use crate::ir::{FunctionId, Role};
use crate::logic::algebra::{Flow, Stop, Sym, SymGrid};
use crate::logic::circuit::Bit;
use crate::source::with_room;
use crate::world::Value;

pub(super) const WITH_AN_END: &str =
    "use `for`, or `connected`, `region` or `distances` if it spreads over the board";

#[derive(Default)]
pub(super) struct Calls {
    made: HashMap<(Callee, SmallVec<[Argument; 4]>), Made>,
    /// Those in progress, each with the size of the circuit when it began.
    open: Vec<(FunctionId, usize)>,
}

struct Made {
    /// `None` if it always fails.
    value: Option<Sym>,
    fails: Bit,
    /// Kept, so that no other grid gets the address of one of these.
    _args: Vec<Sym>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Callee {
    Function(FunctionId),
    Builtin(usize),
}

#[derive(PartialEq, Eq, Hash)]
enum Argument {
    Known(Value),
    Grid(*const SymGrid),
}

impl Walker<'_, '_> {
    pub(super) fn call(&mut self, id: FunctionId, args: Vec<Sym>) -> Flow {
        let function = &self.program[id];
        if let Some(args) = Sym::all_known(&args).filter(|_| !function.effects.reads.board) {
            let value = self.machine.call(id, &args);
            return self.algebra.given(value).map(Sym::Known);
        }
        self.remembered(Callee::Function(id), args, |this, args| {
            this.in_frame(id, args.to_vec(), |this| {
                this.target_of(Jump::Return, 0, |this| this.eval(&function.body))
            })
        })
    }

    /// Runs `work` with the locals of a new call.
    pub(super) fn in_frame(
        &mut self,
        id: FunctionId,
        args: Vec<Sym>,
        work: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        const DEEPEST: usize = 100;
        if let Role::Move { .. } | Role::Rule = self.program[id].role {
            return Err(tries_moves());
        } else if self.calls.open.len() > DEEPEST {
            return Err(endless());
        } else if let Some(&(_, began_at)) = self.calls.open.iter().find(|call| call.0 == id) {
            self.check_for_an_end(began_at)?;
        }
        self.calls.open.push((id, self.algebra.circuit.size));
        let caller = mem::replace(&mut self.frame, Frame::new(self.program, id, args));
        let outcome = with_room(|| work(self));
        self.frame = caller;
        self.calls.open.pop();
        outcome
    }

    /// Gives up a loop or a recursion that has grown much since the circuit had this size.
    pub(super) fn check_for_an_end(&self, began_at: usize) -> Flow<()> {
        const MOST_GROWTH: usize = 1 << 23;
        if self.algebra.circuit.size - began_at > MOST_GROWTH { Err(endless()) } else { Ok(()) }
    }

    /// Runs `work` on a path of its own, unless it has been run on these arguments.
    pub(super) fn remembered(
        &mut self,
        callee: Callee,
        args: Vec<Sym>,
        work: impl FnOnce(&mut Self, &[Sym]) -> Flow,
    ) -> Flow {
        let argument = |arg: &Sym| match arg {
            Sym::Grid(grid) => Some(Argument::Grid(Rc::as_ptr(grid))),
            _ => arg.known().cloned().map(Argument::Known),
        };
        let key = args.iter().map(argument).collect::<Option<_>>().map(|args| (callee, args));
        let (value, fails) = match key.as_ref().and_then(|key| self.calls.made.get(key)) {
            Some(Made { value, fails, .. }) => (value.clone(), *fails),
            None => {
                let (value, fails) = self.on_its_own(|this| work(this, &args))?;
                self.calls.made.extend(
                    key.map(|key| (key, Made { value: value.clone(), fails, _args: args })),
                );
                (value, fails)
            }
        };
        self.algebra.fail_if(fails)?;
        value.ok_or(Stop::Ended)
    }

    fn on_its_own(&mut self, work: impl FnOnce(&mut Self) -> Flow) -> Flow<(Option<Sym>, Bit)> {
        self.note_failures();
        let (path, failures) = (mem::take(&mut self.path), mem::take(&mut self.failures));
        let outcome = work(self);
        self.note_failures();
        self.path = path;
        let fails = self.algebra.circuit.any(mem::replace(&mut self.failures, failures));
        match outcome {
            Ok(value) => Ok((Some(value), fails)),
            Err(Stop::Ended) => Ok((None, fails)),
            Err(stop) => Err(stop),
        }
    }
}

fn endless() -> Stop {
    Stop::beyond("goes on for as long as the open cells say", WITH_AN_END)
}
