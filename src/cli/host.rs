//! The host of a run that was started from the command line.

use std::io::{self, IsTerminal};

use super::alarm::Alarm;
use super::progress::ProgressLine;
use super::{console, outbox};
use crate::source::Result;
use crate::vm::{Host, Progress};

/// The most output that is held back, in bytes.
pub(super) const BUFFER: usize = 1 << 16;

/// Prints to standard output, shows progress, and stops the run on Ctrl-C or at the memory limit.
pub(super) struct ProcessHost {
    alarm: Alarm,
    progress: ProgressLine,
    pace: Pace,
}

/// When what is printed leaves the outbox.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// Each print at once: someone is watching.
    Immediate,
    /// In blocks, and some 40 times a second.
    Buffered,
    /// At a flush, so that it does not land in the middle of an animation.
    Held,
    /// In a record of `--json`.
    Kept,
}

impl ProcessHost {
    pub fn new() -> ProcessHost {
        ProcessHost::with(None, true)
    }

    /// Without a `pace`, it goes by whether standard output is a terminal.
    pub fn with(pace: Option<Pace>, shows_progress: bool) -> ProcessHost {
        let usual = if io::stdout().is_terminal() { Pace::Immediate } else { Pace::Buffered };
        let (alarm, progress) = (Alarm::new(), ProgressLine::new(shows_progress));
        ProcessHost { alarm, progress, pace: pace.unwrap_or(usual) }
    }

    /// Clears the progress line and writes what was held back. Due before anything else is shown,
    /// and at the end.
    pub fn flush(&mut self) -> Result<()> {
        self.progress.clear();
        if self.pace == Pace::Kept { Ok(()) } else { outbox::release() }
    }
}

impl Host for ProcessHost {
    fn write(&mut self, text: &str) -> Result<()> {
        match self.pace {
            Pace::Kept | Pace::Held => outbox::push(text).map(drop),
            Pace::Buffered if text.len() < BUFFER => match outbox::push(text)? {
                ..BUFFER => Ok(()),
                _ => self.flush(),
            },
            _ => self.flush().and_then(|()| console::print_text(text)),
        }
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.progress.hear(progress);
        if self.alarm.check()? {
            if self.pace == Pace::Buffered {
                outbox::release()?;
            }
            self.progress.draw();
        }
        Ok(())
    }
}
