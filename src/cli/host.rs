//! The host of a run that was started from the command line.

use std::io::{self, IsTerminal};

use super::alarm::Alarm;
use super::console;
use super::progress::ProgressLine;
use crate::source::Result;
use crate::vm::{Host, Progress};

/// The most output that is held back, in bytes.
const BUFFER: usize = 1 << 16;

/// Prints to standard output, shows progress, and stops the run on Ctrl-C or at the memory limit.
pub(super) struct ProcessHost {
    alarm: Alarm,
    progress: ProgressLine,
    held: String,
    output: Output,
    cannot_write: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    /// Each print at once: someone is watching.
    Immediate,
    /// In blocks, and some 40 times a second.
    Buffered,
    /// Not at all, until it is taken.
    Kept,
}

impl ProcessHost {
    pub fn new() -> ProcessHost {
        let output = if io::stdout().is_terminal() { Output::Immediate } else { Output::Buffered };
        let progress = ProgressLine::new(true);
        ProcessHost {
            alarm: Alarm::new(),
            progress,
            held: String::new(),
            output,
            cannot_write: false,
        }
    }

    /// Shows no progress and holds nothing back, since steps are drawn between the prints.
    pub fn beside_steps(self) -> ProcessHost {
        ProcessHost { progress: ProgressLine::new(false), output: Output::Immediate, ..self }
    }

    /// Keeps the output for [`ProcessHost::take_output`].
    pub fn keeping_output(self) -> ProcessHost {
        ProcessHost { output: Output::Kept, ..self }
    }

    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.held)
    }

    /// Clears the progress line and writes what was held back. Due before anything else is shown,
    /// and at the end.
    pub fn flush(&mut self) -> Result<()> {
        self.progress.clear();
        self.release()
    }

    /// Whether standard output has failed, so that no further run is of any use.
    pub fn cannot_write(&self) -> bool {
        self.cannot_write
    }

    fn release(&mut self) -> Result<()> {
        if self.output == Output::Kept || self.held.is_empty() {
            return Ok(());
        }
        let held = self.take_output();
        self.print(&held)
    }

    fn print(&mut self, text: &str) -> Result<()> {
        console::print_text(text).inspect_err(|_| self.cannot_write = true)
    }
}

impl Host for ProcessHost {
    fn write(&mut self, text: &str) -> Result<()> {
        match self.output {
            Output::Kept => self.held.write(text),
            Output::Buffered if self.held.len() + text.len() <= BUFFER => self.held.write(text),
            _ => self.flush().and_then(|()| self.print(text)),
        }
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.progress.hear(progress);
        if self.alarm.check()? {
            self.release()?;
            self.progress.draw();
        }
        Ok(())
    }
}
