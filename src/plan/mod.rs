//! Decides from the IR which fast path serves a rule or a call, or why none does.
//! It sees what code reads and writes, and never what anything is called.

pub(crate) mod automaton;
mod needs;
pub(crate) mod solver;

pub(crate) use needs::Needs;

use crate::source::Span;

/// What rules a fast path out.
#[derive(Clone, Debug)]
pub(crate) struct Obstacle {
    /// Reads on from "interpreter (": `it prints`.
    pub reason: String,
    pub span: Span,
}

impl Obstacle {
    pub fn new(reason: impl Into<String>, span: Span) -> Obstacle {
        Obstacle { reason: reason.into(), span }
    }
}

pub(crate) struct Plan;
