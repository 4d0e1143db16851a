//! `grid check`.

use std::io::{self, IsTerminal};

use super::console::{self, Console};
use super::load;
use super::status::{Outcome, Status};
use crate::source::plural;

pub(super) fn check(programs: &[String], console: Console) -> Outcome {
    let (mut status, mut errors, mut warnings) = (Status::Done, 0, 0);
    for name in programs {
        let checked = load::checked(name);
        for diagnostic in checked.map_or_else(|error| vec![error], |checked| checked.diagnostics) {
            console.report(&diagnostic);
            if diagnostic.is_warning() {
                warnings += 1;
            } else {
                errors += 1;
                status = status.max(Status::of(&diagnostic));
            }
        }
    }
    if io::stderr().is_terminal() && !console.json {
        let [errors, warnings] = [plural(errors, "error"), plural(warnings, "warning")];
        console::note(&format!("{errors}, {warnings}\n"));
    }
    Ok(status)
}
