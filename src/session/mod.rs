//! The REPL without its terminal.
