//! `--watch`, for `run`, `test` and `solve`: does the command again whenever one of its files changes.

use super::console::{self, Console};
use super::status::{Outcome, Status};
use super::{changes, outbox};

/// Goes on until Ctrl-C, or until the output cannot be written. A change cuts the command short as
/// Ctrl-C would, so a run that never ends can be mended too.
pub(super) fn on_every_change(console: Console, command: impl Fn() -> Outcome) -> Outcome {
    loop {
        let status = match command() {
            Err(errors) if errors.status() == Status::Interrupted && !changes::has_come() => {
                return Err(errors);
            }
            Err(errors) if errors.status() == Status::Interrupted => Status::Interrupted,
            outcome => outcome.unwrap_or_else(|errors| console.conclude(&errors)),
        };
        if console::cannot_write() {
            return Ok(status);
        }
        // What a run that was cut short has printed is no part of the next one's record.
        outbox::with(String::clear);
        if status != Status::Interrupted {
            console::note("── waiting for a change (Ctrl-C stops)\n");
        }
        changes::wait();
        console::note("── a file has changed\n");
    }
}
