//! What stops a run from outside: Ctrl-C, the memory limit and, under `--watch`, a changed file.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

#[cfg(not(unix))]
use ctrlc::set_handler as catch;

use super::ending::{self, Cause};
#[cfg(unix)]
use super::signals::catch;
use super::{changes, memory};
use crate::source::pace::PERMIT;
use crate::source::{Diagnostic, Result};

/// How often the memory in use is measured.
const TICK: Duration = Duration::from_millis(25);
/// How long work may take to answer Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static ALARMS: AtomicUsize = AtomicUsize::new(0);

/// From now on Ctrl-C rings an [`Alarm`], or ends the process if there is none. If the work does
/// not answer in time, that ends the process too; but the REPL (`is_session`) needs another.
pub(super) fn catch_interrupts(is_session: bool) {
    PERMIT.get_or_init(|| |bytes| answer().and_then(|()| memory::ask(bytes)));
    let mut rung_at = Instant::now();
    let ring = move || {
        let is_unanswered = INTERRUPTED.swap(true, Relaxed);
        if ALARMS.load(Relaxed) == 0 || is_unanswered && rung_at.elapsed() > 2 * PATIENCE {
            ending::now(Cause::CtrlC);
        } else if !is_session {
            std::thread::sleep(PATIENCE);
            ending::now(Cause::CtrlC);
        } else if !is_unanswered {
            rung_at = Instant::now();
        }
    };
    // Without a handler Ctrl-C still ends the process, only less tidily.
    catch(ring).ok();
}

/// Whether a Ctrl-C has come that no [`Alarm::check`] has answered.
pub(super) fn is_ringing() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Fails once for each Ctrl-C, so that each stops one piece of work; and while the work is out of
/// date.
fn answer() -> Result<()> {
    let is_ours = is_ringing() && INTERRUPTED.swap(false, Relaxed);
    if is_ours || changes::has_come() { Err(Diagnostic::interrupted()) } else { Ok(()) }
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
        answer()?;
        let now = Instant::now();
        if now < self.next_tick {
            return Ok(false);
        }
        self.next_tick = now + TICK;
        memory::ask(0).map(|()| true)
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        ALARMS.fetch_sub(1, Relaxed);
    }
}
