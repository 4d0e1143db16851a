//! How a command ends.

use crate::source::{Code, Diagnostic};

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Done = 0,
    /// The program, its input or a test failed.
    Failed = 1,
    /// The command line is wrong.
    Usage = 2,
    NoSolution = 3,
    /// `solve --unique` found more than one.
    SeveralSolutions = 4,
    Interrupted = 130,
}

/// A command's end: a status, or errors that are still to be reported.
pub(super) type Outcome = Result<Status, Errors>;

/// One error, or all those of a program.
#[derive(Debug)]
pub(super) struct Errors(pub Vec<Diagnostic>);

impl Errors {
    pub fn status(&self) -> Status {
        self.0.first().map_or(Status::Failed, Status::of)
    }
}

impl From<Diagnostic> for Errors {
    fn from(error: Diagnostic) -> Errors {
        Errors(vec![error])
    }
}

impl Status {
    pub fn of(error: &Diagnostic) -> Status {
        match error.kind() {
            Code::Usage => Status::Usage,
            Code::Interrupted => Status::Interrupted,
            Code::ClosedPipe => Status::Done,
            _ => Status::Failed,
        }
    }

    pub fn done_if(all_is_well: bool) -> Status {
        if all_is_well { Status::Done } else { Status::Failed }
    }
}
