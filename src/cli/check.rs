//! `grid check`.

use std::io::{self, IsTerminal};

use super::console::{self, Console};
use super::load;
use super::status::Status;
use crate::source::{Diagnostic, plural};

pub(super) fn check(programs: &[String], console: Console) -> Status {
    let diagnostics = programs.iter().flat_map(|name| {
        load::checked(name).map_or_else(|error| vec![error], |checked| checked.diagnostics)
    });
    let (warnings, errors): (Vec<_>, Vec<_>) =
        diagnostics.inspect(|it| console.report(it)).partition(Diagnostic::is_warning);
    if io::stderr().is_terminal() && !console.json {
        let [errors, warnings] = [plural(errors.len(), "error"), plural(warnings.len(), "warning")];
        console::note(&format!("{errors}, {warnings}\n"));
    }
    errors.iter().map(Status::of).max().unwrap_or(Status::Done)
}
