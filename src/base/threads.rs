//! Work that runs in parallel.

use std::thread;

const MAX_THREADS: usize = 8;

/// Waits for a thread's result. If it panicked, this thread panics too.
pub fn joined<T>(work: thread::ScopedJoinHandle<T>) -> T {
    work.join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Gives each core a share of `items`, and returns the results of `work` in the items' order.
pub fn in_shares<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a [T]) -> Vec<R> + Sync,
) -> Vec<R> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let size = items.len().div_ceil(cores.min(MAX_THREADS)).max(1);
    thread::scope(|scope| {
        let shares = items.chunks(size);
        let running = Vec::from_iter(shares.map(|share| scope.spawn(|| work(share))));
        running.into_iter().flat_map(joined).collect()
    })
}
