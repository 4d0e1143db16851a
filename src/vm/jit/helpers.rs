//! What native code calls in the VM. Each is given the machine and the op in hand, which is one of
//! the top frame's.

use super::save_place;
use crate::source::{Diagnostic, Result};
use crate::vm::Machine;
use crate::vm::code::{Op, Task};
use crate::vm::execute::Flow;
use crate::vm::perform::{perform, perform_inline};

/// How a helper or a native routine has ended. After all but the first two, every native routine
/// that is running ends in the same way.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(in crate::vm) enum Exit {
    /// Of a routine: it has returned.
    Next,
    Jump,
    /// Another frame is on top, or the same at another op.
    Unwound,
    /// The VM is to run the top frame's next op itself.
    Interpret,
    Halt,
    Failed,
}

pub(in crate::vm) type OpHelper = unsafe extern "C" fn(&mut Machine, &Op) -> Exit;

impl Exit {
    /// Of an op that gives whether it jumps.
    #[inline(always)]
    pub fn of(machine: &mut Machine, op: &Op, jumps: Result<bool>) -> Exit {
        match jumps {
            Ok(false) => Exit::Next,
            Ok(true) => Exit::Jump,
            Err(error) => fail(machine, op, error),
        }
    }
}

#[cold]
fn fail(machine: &mut Machine, op: &Op, error: Diagnostic) -> Exit {
    save_place(machine, op);
    fail_in_place(machine, error)
}

#[cold]
fn fail_in_place(machine: &mut Machine, error: Diagnostic) -> Exit {
    machine.jit.error = Some(error);
    Exit::Failed
}

/// Hands back to the VM, which runs `op` again.
pub(super) extern "C" fn interpret(machine: &mut Machine, op: &Op) -> Exit {
    save_place(machine, op);
    machine.state.stack.top().next -= 1;
    Exit::Interpret
}

/// For a loop that has spent the last of the fuel.
pub(super) extern "C" fn refuel(machine: &mut Machine, op: &Op) -> Exit {
    let polled = machine.state.spend(0);
    Exit::of(machine, op, polled.map(|()| false))
}

/// The helper that performs a task. The frequent ones have one each, which saves a dispatch.
pub(super) fn for_task(task: &Task) -> OpHelper {
    macro_rules! one_each {
        ($($name:ident)*) => {
            match task {
                $(Task::$name { .. } => {
                    extern "C" fn helper(machine: &mut Machine, op: &Op) -> Exit {
                        with_task(machine, op, |machine, task| match task {
                            Task::$name { .. } => perform_inline(machine, task),
                            _ => unreachable!("each of these tasks has its own helper"),
                        })
                    }
                    helper
                })*
                _ => any_task,
            }
        };
    }
    one_each!(Builtin Match MatchInline Apply EnterRule LeaveRule EnterMove Leave Refuse Edit CheckPart Rebuild Release)
}

extern "C" fn any_task(machine: &mut Machine, op: &Op) -> Exit {
    with_task(machine, op, perform)
}

#[inline(always)]
fn with_task(
    machine: &mut Machine,
    op: &Op,
    perform: impl FnOnce(&mut Machine, &Task) -> Result<Flow>,
) -> Exit {
    let Op::Task { task, .. } = op else { unreachable!("it is called for tasks") };
    save_place(machine, op);
    match perform(machine, task) {
        Ok(Flow::Next) => Exit::Next,
        Ok(Flow::Jump) => Exit::Jump,
        Ok(Flow::Unwound) => Exit::Unwound,
        Ok(Flow::Halt) => Exit::Halt,
        Err(error) => fail_in_place(machine, error),
    }
}

/// Runs the callee too, if it has native code.
pub(super) extern "C" fn call(machine: &mut Machine, op: &Op) -> Exit {
    let Op::Call { function, window, wanted } = *op else { unreachable!("it is called for calls") };
    save_place(machine, op);
    match machine.enter(function, window, wanted) {
        Ok(true) => {}
        Ok(false) => return Exit::Next,
        Err(error) => return fail_in_place(machine, error),
    }
    let has_room = machine.state.stack.frames.len() <= machine.jit.ceiling;
    let code = machine.state.stack.top().routine.tier.code.get();
    let Some(code) = code.filter(|_| has_room) else { return Exit::Unwound };
    // SAFETY: the code is that of the frame that has just been pushed.
    let exit = unsafe { code(machine, 0) };

    if exit == Exit::Next {
        machine.state.stack.pop();
    }
    exit
}

pub(super) extern "C" fn pop(machine: &mut Machine, _call: &Op) -> Exit {
    machine.state.stack.pop();
    Exit::Next
}
