//! Compiles the IR to register code and runs it; hands work to the kernels and the search.
//! It is the meaning of the language: every fast path is tested against it.

mod automaton;
mod compile;
mod errors;
mod host;
mod kernels;
mod keys;
mod machine;
mod matcher;
mod moves;
mod play;
mod reads;
mod rounds;
mod setup;
mod solver;
mod steps;
mod sweeps;
mod vm;
mod walks;

pub(crate) use host::{Given, Host, MoveCall, Progress, Settings};
use kernels::{Calls, is_the_programs};
pub(crate) use machine::Machine;
pub(crate) use matcher::{Claim, Fate, TriedMatch};
use rounds::never_settles;
pub(crate) use solver::{SearchStats, Solution};
use vm::Routine;
