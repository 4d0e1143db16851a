//! The virtual machine: compiles the IR to register code, and runs that. Every program can run on
//! it alone. It knows no fast path by name: it offers work through [`FastPath`], and is probed
//! through [`Probe`].
//!
//! Start at `machine`. `compile` makes `code`, `execute` is the loop that runs it, and `state` is
//! what the ops act on.

mod code;
mod compile;
mod engines;
mod execute;
mod fills;
mod film;
mod given;
mod host;
#[cfg_attr(not(feature = "jit"), path = "no_jit.rs")]
mod jit;
mod keys;
mod legend;
mod machine;
mod marks;
mod matcher;
mod moves;
mod operations;
mod perform;
mod plane;
mod play;
mod probe;
mod rounds;
mod scopes;
mod setup;
mod state;
mod what_if;

pub(crate) use engines::{
    Account, Calls, CheapestWays, FastPath, Filler, Fit, Observed, Obstacle, Playing, SearchStats,
    Served, Site, Solution, Solver,
};
pub(crate) use host::{Given, Host, MoveCall, Progress, Settings};
pub(crate) use machine::Machine;
pub(crate) use matcher::{Fate, TriedMatch};
pub(crate) use probe::{Action, Fragment, Outcome, Probe};
pub(crate) use rounds::{Finding, never_settles};

pub(crate) use crate::pattern::Claim;
pub(crate) use crate::world::Fill;
