//! The binary and the library, used from outside. One executable, so that it links once.

mod automata;
mod builtins;
mod cli;
mod diagnostics;
mod editors;
mod files;
mod founding;
mod gallery;
mod language;
mod logic;
mod lsp;
mod manual;
mod pictures;
mod repl;
mod solver;
mod structure;
mod support;
