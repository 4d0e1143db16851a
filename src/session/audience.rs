//! Whoever a session speaks to.

use crate::render::Room;
use crate::source::{Diagnostic, Result};
use crate::vm::{Host, Progress};

/// A run with a longer input or output is not saved as a test.
pub(super) const SAVED_TEST_BYTES: usize = 1 << 16;

/// As a [`Host`], it takes what the program itself prints.
pub(crate) trait Audience: Host {
    /// Takes a result: a value or a board. Users' text in it is escaped, and it may be in colour.
    fn show(&mut self, text: &str) -> Result<()>;

    /// Takes a remark about an entry, which is no result.
    fn note(&mut self, _remark: &str) {}

    /// Takes a warning about an entry, to be shown however often it comes.
    fn report(&mut self, _warning: &Diagnostic) {}

    /// What a board may take of the terminal, if there is one.
    fn room(&self) -> Option<Room> {
        None
    }
}

/// Keeps the results.
impl Audience for String {
    fn show(&mut self, text: &str) -> Result<()> {
        self.write(text)
    }
}

/// Passes on what is printed, and keeps a copy for as long as that is short.
pub(super) struct Recorder<'a> {
    pub host: &'a mut dyn Host,
    pub copy: Option<String>,
}

impl Host for Recorder<'_> {
    fn write(&mut self, text: &str) -> Result<()> {
        self.copy = self.copy.take().filter(|copy| copy.len() + text.len() <= SAVED_TEST_BYTES);
        self.copy.iter_mut().for_each(|copy| copy.push_str(text));
        self.host.write(text)
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.host.warn(warning);
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.host.poll(progress)
    }
}
