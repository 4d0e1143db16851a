//! Every benchmark, each beside its peers, as whole processes on the same input.
//!
//! `cargo bench` runs them all, and `cargo bench -- NAME…` those whose name contains a `NAME`.
//! `cargo bench -- --list` shows the names. `GRID_BINARY` names another `grid` to measure.
//! The exit status is 1 if a run fails or two answers differ; a missed target is only reported.

mod automata;
mod fifteen;
mod forms;
mod founding;
mod golly;
mod harness;
mod logic;
mod lsp;
mod programs;
mod puzzles;
mod repl;
mod scaling;
mod screen;
mod solver;

use std::process::ExitCode;

use harness::{NativePeer, Suite};

/// Peers written in Rust, by name. Each runs as a process of its own: see `Case::native`.
const NATIVE_PEERS: &[(&str, NativePeer)] = &[
    ("bagatelle", founding::plain_bagatelle),
    ("robot", founding::plain_robot),
    ("bare-loop", automata::bare_loop::main),
    ("fifteen", fifteen::main),
    ("tuned/guard", puzzles::guard::main),
    ("tuned/hike", puzzles::hike::main),
    ("tuned/lights", puzzles::lights::main),
    ("tuned/seating", puzzles::seating::main),
];

fn main() -> ExitCode {
    harness::main(NATIVE_PEERS, |suite: &mut Suite| {
        founding::run(suite);
        automata::run(suite);
        programs::run(suite);
        puzzles::run(suite);
        forms::run(suite);
        repl::run(suite);
        lsp::run(suite);
        screen::run(suite);
        scaling::run(suite);
        golly::run(suite);
        solver::run(suite);
        logic::run(suite);
    })
}
