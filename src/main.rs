//! The `grid` command: an allocator, and a call of the library's command line.

use std::alloc::{GlobalAlloc, Layout};
use std::process::ExitCode;

use mimalloc::MiMalloc;

fn main() -> ExitCode {
    gridlang::command_line()
}

/// mimalloc, but memory that the system refuses ends the run with a message instead of an abort.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: every call goes to mimalloc unchanged, and its answer comes back unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        huge_pages::before_block_of(layout.size());
        granted(unsafe { MiMalloc.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        huge_pages::before_block_of(layout.size());
        granted(unsafe { MiMalloc.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        huge_pages::before_block_of(size);
        granted(unsafe { MiMalloc.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}

fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { gridlang::out_of_memory() } else { block }
}

/// mimalloc asks Linux for huge pages. They speed up large work, but clearing the first few can
/// take longer than a whole small run, so they wait for the first large block.
#[cfg(target_os = "linux")]
mod huge_pages {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;

    const LARGE_BLOCK: usize = 1 << 20;

    /// A block of this size turns them off or on. The very first turns them off, since the runtime
    /// allocates before `main`.
    static SWITCHING_SIZE: AtomicUsize = AtomicUsize::new(0);

    #[inline]
    pub fn before_block_of(size: usize) {
        if size >= SWITCHING_SIZE.load(Relaxed) {
            switch();
        }
    }

    #[cold]
    fn switch() {
        if SWITCHING_SIZE.swap(usize::MAX, Relaxed) > 0 {
            control(libc::PR_SET_THP_DISABLE, 0);
        // If whoever started us has turned them off, they stay off.
        } else if control(libc::PR_GET_THP_DISABLE, 0) == 0 {
            control(libc::PR_SET_THP_DISABLE, 1);
            SWITCHING_SIZE.store(LARGE_BLOCK, Relaxed);
        }
    }

    fn control(option: libc::c_int, value: libc::c_ulong) -> libc::c_int {
        const UNUSED: libc::c_ulong = 0;
        // SAFETY: these options read or set a flag of this process, and take no pointer.
        unsafe { libc::prctl(option, value, UNUSED, UNUSED, UNUSED) }
    }
}

#[cfg(not(target_os = "linux"))]
mod huge_pages {
    pub fn before_block_of(_size: usize) {}
}
