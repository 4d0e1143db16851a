//! Declarations and a position that grow entry by entry: the REPL without its terminal.
//!
//! Each entry is checked and run as one more function of the program that the declarations make.
//! `moment` carries the position from one such program to the next, and `changes` decides when it
//! cannot be carried. `shelf` leaves out of that program the declarations that the entry has no use for.

mod audience;
mod changes;
mod declarations;
mod entry;
mod export;
mod inputs;
mod library;
mod literal;
mod moment;
mod outline;
mod shelf;
mod shelving;
mod show;
mod state;
mod testing;
mod why;
mod workspace;

pub(crate) use audience::Audience;
pub(crate) use declarations::Written;
pub use library::Session;
pub(crate) use state::ways_to_give_input;
pub(crate) use workspace::{Outlook, Workspace};

use crate::source::{Diagnostic, FileId, joined};
use crate::syntax::{self, EntryError};

/// A remark counts the names beyond these.
const MOST_NAMED: usize = 4;

/// Why an entry changed nothing: one error, or all that the checker found.
#[derive(Debug)]
pub(crate) struct Refusal(pub Vec<Diagnostic>);

type Outcome<T> = Result<T, Refusal>;

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

impl From<Vec<Diagnostic>> for Refusal {
    fn from(mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.retain(|diagnostic| !diagnostic.is_warning());
        Self(diagnostics)
    }
}

/// What the lines typed so far come to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    Whole,
    /// More lines may complete them.
    Unfinished,
    Wrong,
}

pub(crate) fn read(lines: &str) -> Reading {
    let awaits_declaration = lines.lines().last().is_some_and(|last| last.starts_with("///"));
    match syntax::parse_entry(FileId::default(), &format!("{lines}\n")) {
        Ok(_) if !awaits_declaration => Reading::Whole,
        Ok(_) | Err(EntryError::Unfinished(_)) => Reading::Unfinished,
        Err(EntryError::Wrong(_)) => Reading::Wrong,
    }
}

/// "`a`, `b` and `c`".
fn listed(names: &[String]) -> String {
    let mut quoted: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
    if names.len() > MOST_NAMED + 1 {
        quoted.splice(MOST_NAMED.., [format!("{} others", names.len() - MOST_NAMED)]);
    }
    joined(&quoted, "and")
}
