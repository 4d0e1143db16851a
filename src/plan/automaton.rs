//! Whether a rule is a cellular automaton.

use super::Obstacle;
use crate::ir::{FunctionId, Program};

pub(crate) struct Automaton;

pub(crate) fn analyse(program: &Program, rule: FunctionId) -> Result<Automaton, Obstacle> {
    Err(Obstacle::new("no automaton serves it", program[rule].span))
}
