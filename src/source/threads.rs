//! The worker threads, for whatever can share its work.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs `job` in a rayon pool of at most `threads`. With only one thread, gives `None` instead.
pub(crate) fn on_threads<T: Send>(
    threads: Option<usize>,
    job: impl FnOnce() -> T + Send,
) -> Option<T> {
    pool(threads).map(|pool| pool.install(job))
}

/// One for each core, but at `most` so many.
pub(crate) fn thread_count(most: Option<usize>) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    most.map_or(cores, |most| most.min(cores))
}

/// The pool for a number of threads, started on first use. `None` if one thread is all there is.
pub(crate) fn pool(threads: Option<usize>) -> Option<Arc<ThreadPool>> {
    type Started = (Option<usize>, Option<Arc<ThreadPool>>);
    static POOLS: Mutex<Vec<Started>> = Mutex::new(Vec::new());
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = pools.iter().find(|(asked, _)| *asked == threads) {
        return pool.clone();
    }
    let count = thread_count(threads);
    let start = || ThreadPoolBuilder::new().num_threads(count).build().ok();
    let pool = (count > 1).then(start).flatten().map(Arc::new);
    pools.push((threads, pool.clone()));
    pool
}
