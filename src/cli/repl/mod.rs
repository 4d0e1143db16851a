//! `grid repl`.

use super::args::ReplArguments;
use super::console::Console;
use super::status::Outcome;
use crate::source::{Code, Diagnostic};

pub(super) fn run(_arguments: &ReplArguments, _console: Console) -> Outcome {
    Err(Diagnostic::new(Code::Usage, "the REPL has not landed").into())
}
