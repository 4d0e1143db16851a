//! What the program has printed that has yet to go to standard output. It all waits here, so that it
//! is delivered however the process ends.

use parking_lot::Mutex;
use serde_json::Value;

use super::console::{self, Console};
use super::ending::{Cause, LAST_WORDS, OUT_OF_MEMORY};
use crate::source::limits::TEXT_LENGTH;
use crate::source::{Code, Diagnostic, Result};

static HELD: Mutex<String> = Mutex::new(String::new());

/// Adds `text`, and gives how many bytes wait now.
pub(super) fn push(text: &str) -> Result<usize> {
    let mut held = HELD.lock();
    let length = TEXT_LENGTH.check(held.len() + text.len(), "the output")?;
    if length > held.capacity() {
        // The system may refuse this, and `deliver` then needs the lock.
        drop(held);
        let mut larger = String::with_capacity(length.next_power_of_two());
        held = HELD.lock();
        larger.push_str(&held);
        *held = larger;
    }
    held.push_str(text);
    Ok(length)
}

/// Looks at what waits, or takes it back.
pub(super) fn with<T>(work: impl FnOnce(&mut String) -> T) -> T {
    work(&mut HELD.lock())
}

/// Writes what waits.
pub(super) fn release() -> Result<()> {
    with(|held| {
        let written = if held.is_empty() { Ok(()) } else { console::print_text(held) };
        held.clear();
        written
    })
}

/// Writes what waits as the `output` of a record of `--json`.
pub(super) fn release_in(kind: &str, fields: Value) -> Result<()> {
    with(|held| print_record(kind, fields, held))
}

fn print_record(kind: &str, mut fields: Value, output: &mut String) -> Result<()> {
    fields["output"] = std::mem::take(output).into();
    console::print_json(kind, fields)
}

/// The last duty of a process that ends in the middle of its work.
pub(super) fn deliver(console: Console, cause: Cause) {
    let Some(mut held) = HELD.try_lock_for(LAST_WORDS) else { return };
    let error = || match cause {
        Cause::OutOfMemory => Diagnostic::new(Code::Limit, OUT_OF_MEMORY),
        _ => Diagnostic::interrupted(),
    };
    if console.json && !held.is_empty() {
        print_record("diagnostic", error().to_json(), &mut held).ok();
    } else {
        console::print_text(&held).ok();
        if console.json || cause == Cause::CtrlC {
            console.report(&error());
        }
    }
    // The run may still be going on, and must not begin a line that it cannot finish.
    std::mem::forget((held, std::io::stdout().lock()));
}
