//! The memory that this process uses, and the most that it may.

use std::sync::LazyLock;

use crate::source::Result;
use crate::source::limits::{Limit, MEMORY, with_commas};

/// Looking the container up takes a millisecond, which a small run is spared.
const ALWAYS_GRANTED: usize = 96 << 20;

/// The bytes that the process's container allows, if it is in one.
static CONTAINER: LazyLock<Option<usize>> = LazyLock::new(container_limit);

/// Fails if the process would be over its limit with so many `more` bytes. It asks the system, so
/// it is too slow for every small allocation.
pub(super) fn ask(more: usize) -> Result<()> {
    let in_use = || memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
    let wanted = in_use().saturating_add(more);
    if wanted < ALWAYS_GRANTED {
        return Ok(());
    }
    check(wanted, *CONTAINER).or_else(|_| {
        // What an earlier run has freed does not count.
        mimalloc::collect(true);
        check(in_use().saturating_add(more), *CONTAINER)
    })
}

/// A container kills a process without a word, so a quarter of it is left for growth between checks.
fn check(bytes: usize, container: Option<usize>) -> Result<()> {
    let most = container.map_or(MEMORY.most, |all| MEMORY.most.min(all / 4 * 3));
    Limit { most, ..MEMORY }.check(bytes, "this run").map(drop).map_err(|refusal| {
        let all = container.filter(|_| most < MEMORY.most).map(|all| with_commas(all as u64));
        refusal.with_any_help(all.map(|all| format!("this container has only {all} bytes")))
    })
}

#[cfg(target_os = "linux")]
fn container_limit() -> Option<usize> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let (mut system, us) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[us]), false, nothing);
    system.process(us)?.cgroup_limits()?.total_memory.try_into().ok()
}

#[cfg(not(target_os = "linux"))]
fn container_limit() -> Option<usize> {
    None
}

#[cfg(test)]
mod tests {
    use super::check;

    #[test]
    fn only_a_small_container_lowers_the_limit() {
        assert!(check(300_000_000, Some(400_000_000)).is_ok());
        let refusal = check(300_000_001, Some(400_000_000)).unwrap_err();
        assert!(refusal.message().ends_with("memory limit of 300,000,000 bytes"));
        assert_eq!(refusal.help(), Some("this container has only 400,000,000 bytes"));
        for container in [None, Some(64 << 30)] {
            assert!(check(3 << 30, container).is_ok());
            assert_eq!(check((3 << 30) + 1, container).unwrap_err().help(), None);
        }
    }
}
