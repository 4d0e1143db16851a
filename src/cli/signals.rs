//! Receives the signals that would end the process, on a thread of their own.

use std::io;

use nix::libc;
use nix::sys::signal::SigSet;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTTIN, SIGTTOU};
use signal_hook::iterator::Signals;

use super::ending::{self, Cause};

/// From now on SIGINT calls `on_ctrl_c`, and the others end the process once its duties are done.
pub(super) fn catch(mut on_ctrl_c: impl FnMut() + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new::<_, i32>([])?;
    let handle = signals.handle();
    std::thread::Builder::new().spawn(move || {
        // `keep_running` must run on the thread that uses the terminal, before that tries again.
        SigSet::all().thread_block().ok();
        for signal in signals.forever() {
            if signal == SIGINT { on_ctrl_c() } else { ending::now(Cause::Signal(signal)) }
        }
    })?;
    // Under `nohup`, a hang-up stays ignored.
    for signal in [SIGHUP, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
        handle.add_signal(signal)?;
        // SAFETY: `keep_running` only calls `signal`, which a signal handler may do.
        unsafe { signal_hook::low_level::register(signal, keep_running) }?;
    }
    handle.add_signal(SIGINT)
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// A background job that wants the terminal is stopped. `kill %1` wakes it, and it must not stop
/// again before it has ended.
fn keep_running() {
    extern "C" fn do_nothing(_: i32) {}
    for signal in [SIGTTIN, SIGTTOU] {
        // SAFETY: the handler does nothing.
        unsafe { libc::signal(signal, do_nothing as *const () as libc::sighandler_t) };
    }
}
