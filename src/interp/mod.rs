//! Compiles the IR to register code and runs it; hands work to the kernels and the search.
//! It is the meaning of the language: every fast path is tested against it.

mod host;
mod interface;
mod solver;

pub(crate) use host::{Given, Host, MoveCall, Progress, Settings};
pub(crate) use interface::*;
