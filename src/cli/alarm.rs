//! What stops a run from outside: Ctrl-C, and the memory limit.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use super::status::Status;
use crate::source::limits::MEMORY;
use crate::source::{Diagnostic, Result};

/// How often the memory in use is measured.
const TICK: Duration = Duration::from_millis(25);
/// A run that has not answered Ctrl-C for so long is ended by the next.
const PATIENCE: Duration = Duration::from_secs(1);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static ALARMS: AtomicUsize = AtomicUsize::new(0);

/// From now on Ctrl-C rings an [`Alarm`], or ends the process if there is none.
pub(super) fn catch_interrupts() {
    let mut rung_at = Instant::now();
    let handler = move || {
        let is_unanswered = INTERRUPTED.swap(true, Relaxed);
        if ALARMS.load(Relaxed) == 0 || is_unanswered && rung_at.elapsed() > PATIENCE {
            std::process::exit(Status::Interrupted as i32);
        }
        if !is_unanswered {
            rung_at = Instant::now();
        }
    };
    // Without a handler Ctrl-C still ends the process, only less tidily.
    ctrlc::set_handler(handler).ok();
}

/// While one exists, Ctrl-C does not end the process, but fails the next [`Alarm::check`].
pub(super) struct Alarm {
    next_tick: Instant,
}

impl Alarm {
    pub fn new() -> Alarm {
        ALARMS.fetch_add(1, Relaxed);
        Alarm { next_tick: Instant::now() + TICK }
    }

    /// Cheap enough for every poll. Gives `true` some 40 times a second: time for other chores.
    pub fn check(&mut self) -> Result<bool> {
        if INTERRUPTED.load(Relaxed) {
            INTERRUPTED.store(false, Relaxed);
            return Err(Diagnostic::interrupted());
        }
        let now = Instant::now();
        if now < self.next_tick {
            return Ok(false);
        }
        self.next_tick = now + TICK;
        if memory_in_use() > MEMORY.most {
            // What an earlier run has freed does not count.
            mimalloc::collect(true);
            MEMORY.check(memory_in_use(), "this run")?;
        }
        Ok(true)
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        ALARMS.fetch_sub(1, Relaxed);
    }
}

fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}
