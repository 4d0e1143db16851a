//! The host of a run that was started from the command line.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};

use super::alarm::Alarm;
use super::args::WatchOptions;
use super::console::{self, Console};
use super::outbox;
use super::progress::ProgressLine;
use crate::source::{Diagnostic, Result};
use crate::vm::{Host, Progress};

/// The most output that is held back, in bytes.
pub(super) const BUFFER: usize = 1 << 16;

/// Prints to standard output, shows progress, and stops the run on Ctrl-C or at the memory limit.
pub(super) struct ProcessHost {
    pub console: Console,
    alarm: Alarm,
    progress: ProgressLine,
    delivery: Delivery,
    /// The warnings that have been shown.
    pub warned: BTreeSet<String>,
}

/// When what is printed leaves the outbox.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Delivery {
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
    pub fn new(console: Console) -> ProcessHost {
        ProcessHost::watched(console, &WatchOptions::default())
    }

    /// For a run whose steps may be shown on the same terminal as its output.
    pub fn watched(console: Console, watch: &WatchOptions) -> ProcessHost {
        let delivery = match () {
            () if console.json => Delivery::Kept,
            () if watch.animate => Delivery::Held,
            () if watch.trace || io::stdout().is_terminal() => Delivery::Immediate,
            () => Delivery::Buffered,
        };
        let progress = ProgressLine::new(!watch.trace && !watch.animate);
        ProcessHost { console, alarm: Alarm::new(), progress, delivery, warned: BTreeSet::new() }
    }

    /// Clears the progress line and writes what was held back. Call it before showing anything
    /// else, and at the end.
    pub fn flush(&mut self) -> Result<()> {
        self.progress.clear();
        if self.delivery == Delivery::Kept { Ok(()) } else { outbox::release() }
    }
}

impl Host for ProcessHost {
    fn write(&mut self, text: &str) -> Result<()> {
        match self.delivery {
            Delivery::Kept | Delivery::Held => outbox::push(text).map(drop),
            Delivery::Buffered if text.len() < BUFFER => match outbox::push(text)? {
                ..BUFFER => Ok(()),
                _ => self.flush(),
            },
            _ => self.flush().and_then(|()| console::print_text(text)),
        }
    }

    fn warn(&mut self, warning: Diagnostic) {
        // The place counts by what it shows, since the REPL numbers its files anew for each entry.
        if self.warned.insert(warning.to_json().to_string()) {
            self.flush().ok();
            self.console.report(&warning);
        }
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.progress.hear(progress);
        if self.alarm.check()? {
            if self.delivery == Delivery::Buffered {
                outbox::release()?;
            }
            self.progress.draw();
        }
        Ok(())
    }
}
