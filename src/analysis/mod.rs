//! What code may do.

mod needs;

pub(crate) use needs::Needs;

use crate::ir::{Effects, FunctionId, Program};

pub(crate) fn effects_of_playing(program: &Program) -> Effects {
    Effects::of_playing(program)
}

pub(crate) fn callees(program: &Program, function: FunctionId) -> Vec<FunctionId> {
    program.callees(function)
}
