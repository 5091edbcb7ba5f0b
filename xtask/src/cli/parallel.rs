//! Work on many files at once.

use std::thread;

/// Fewer items than this are not worth a thread.
const LEAST_SHARE: usize = 32;
/// More would only wait for the folder that they all write to.
const MOST_THREADS: usize = 4;

/// Shares the items out among the cores, and gives the results in order.
pub(super) fn in_parallel<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a [T]) -> R + Sync,
) -> Vec<R> {
    let wanted = (items.len() / LEAST_SHARE).min(MOST_THREADS);
    if wanted < 2 {
        return vec![work(items)];
    }
    let threads = thread::available_parallelism().map_or(1, |cores| cores.get().min(wanted));
    thread::scope(|scope| {
        let work = &work;
        let spawn =
            |share| (share, thread::Builder::new().spawn_scoped(scope, move || work(share)));
        let running: Vec<_> = items.chunks(items.len().div_ceil(threads)).map(spawn).collect();
        let results = running.into_iter().map(|(share, thread)| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(share),
        });
        results.collect()
    })
}
