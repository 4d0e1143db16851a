//! Native simulators that run from tables. They know nothing of the language.

pub(crate) mod automaton;
pub(crate) mod router;
pub(crate) mod sweep;
pub(crate) mod table;
pub(crate) mod walker;
