//! What the solver can learn from the rules.
//!
//! A [`Layout`] gives a few bits to each thing that moves write. The tracer runs a move on those
//! bits, noting each [`Question`] that it asks of them and what it writes; a [`Tree`] keeps the
//! notes, so that the same answers never need the code again. Following every answer, and not one
//! state's, lists all that moves can do, from which [`DeadStates`] are derived.

mod actions;
mod dead;
mod layout;
mod outline;
mod questions;
mod roamer;
mod room;
mod trace;
mod tree;

pub(crate) use actions::Unpruned;
pub(crate) use dead::DeadStates;
pub(crate) use layout::{Crowd, Layout, Slot};
pub(crate) use outline::Outline;
pub(crate) use questions::Grounds;
pub(crate) use room::{Look, Misfit, Room};
pub(crate) use trace::Subject;
pub(crate) use tree::Tree;
