//! Fast paths: each folder has a test of which rules fit, a table that is filled by probing the VM,
//! and a driver for its kernel. They see what code reads and writes, and never what it is called.
//!
//! | path | serves |
//! |---|---|
//! | `automaton` | a rule of one-cell arms that count neighbours |
//! | `stencil` | a rule of one-cell arms that read other cells by their places |
//! | `sweep` | `settle` of a rule that only replaces cells by cells |
//! | `mover` | a call of a rule whose arms all move one and the same thing |
//! | `walker` | `play`, and rounds, that change only the pieces of one kind |

mod automaton;
mod codeless;
mod mover;
mod one_cell;
mod stencil;
mod sweep;
mod walker;

use crate::ir::Program;
use crate::vm::FastPath;

/// In the order in which they are offered work.
pub(crate) fn all(program: &Program, threads: Option<usize>) -> Vec<Box<dyn FastPath>> {
    vec![
        Box::new(automaton::Automata::new(program, automaton::means(threads))),
        Box::new(stencil::Stencils::new(program)),
        Box::new(sweep::Sweeps::new(program)),
        Box::new(walker::Walks::new(program)),
        Box::new(mover::Movers::new(program)),
    ]
}
