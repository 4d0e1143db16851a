//! The binary and the library, used from outside. One executable, so that it links once.

#![allow(dead_code)]

mod automata;
mod cli;
mod diagnostics;
mod files;
mod founding;
mod gallery;
mod language;
mod pictures;
mod repl;
mod solver;
mod support;
