//! Ends the process in the middle of its work, after a signal or when the system refuses memory.
//! No destructor runs then, so whatever must still be put right is registered as a [`Duty`].

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::Write;
use std::time::Duration;

use parking_lot::ReentrantMutex;

use super::status::Status;

/// How long the duties may put off a signal. A pipe or terminal that takes no output holds them up.
pub(super) const LAST_WORDS: Duration = Duration::from_secs(5);

pub(super) const OUT_OF_MEMORY: &str = "this run is over the memory limit that the system sets";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    CtrlC,
    #[cfg(unix)]
    Signal(i32),
    /// The duties should then allocate as little as they can.
    OutOfMemory,
}

type Task = Box<dyn Fn(Cause) + Send>;

/// By age. The lock is reentrant, since memory can run out on a thread that holds it.
static DUTIES: ReentrantMutex<RefCell<BTreeMap<usize, Task>>> =
    ReentrantMutex::new(RefCell::new(BTreeMap::new()));

/// A task that is done if the process ends while this exists. The newest is done first.
pub(super) struct Duty(usize);

impl Duty {
    pub fn new(task: impl Fn(Cause) + Send + 'static) -> Duty {
        let (task, duties): (Task, _) = (Box::new(task), DUTIES.lock());
        let key = duties.borrow().keys().next_back().map_or(0, |newest| newest + 1);
        duties.borrow_mut().insert(key, task);
        Duty(key)
    }
}

impl Drop for Duty {
    fn drop(&mut self) {
        DUTIES.lock().borrow_mut().remove(&self.0);
    }
}

/// Does short `work` that a signal must not cut in two.
pub(super) fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    let _duties = DUTIES.lock();
    work()
}

/// Does the duties, and ends the process. It may be called on any thread, while the others go on.
pub(super) fn now(cause: Cause) -> ! {
    if cause != Cause::OutOfMemory {
        let give_up = move || {
            std::thread::sleep(LAST_WORDS);
            die(cause)
        };
        std::thread::Builder::new().spawn(give_up).ok();
    }
    let duties = DUTIES.lock();
    // They are borrowed already if one of them has run out of memory.
    if let Ok(duties) = duties.try_borrow_mut() {
        duties.values().rev().for_each(|task| task(cause));
    }
    die(cause)
}

/// For the allocator of the `grid` binary. It is no part of the library's promise.
#[cold]
pub fn out_of_memory() -> ! {
    now(Cause::OutOfMemory)
}

/// A shell stops its loop or script only for a command that died of the signal itself.
fn die(cause: Cause) -> ! {
    #[cfg(unix)]
    use signal_hook::{consts::SIGINT, low_level::emulate_default_handler};
    let _ = match cause {
        #[cfg(unix)]
        Cause::Signal(signal) => emulate_default_handler(signal),
        #[cfg(unix)]
        Cause::CtrlC => emulate_default_handler(SIGINT),
        #[cfg(not(unix))]
        Cause::CtrlC => std::process::exit(Status::Interrupted as i32),
        Cause::OutOfMemory => writeln!(std::io::stderr(), "× {OUT_OF_MEMORY}"),
    };
    std::process::exit(Status::Failed as i32)
}
