//! Native simulators that run from tables. They know nothing of the language.

pub(crate) mod automaton;
