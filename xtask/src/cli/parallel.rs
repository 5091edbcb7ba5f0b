//! Spreads work on many files over the processor's cores.

use std::thread;

/// Fewer items than this are not worth a thread.
const LEAST_SHARE: usize = 32;
/// More threads would only wait for the folder that they all write to.
const MOST_THREADS: usize = 4;

/// Splits the items into one share for each thread that is worth starting.
pub(super) fn shares<T>(items: &[T]) -> Vec<&[T]> {
    let wanted = (items.len() / LEAST_SHARE).min(MOST_THREADS);
    if wanted < 2 {
        return vec![items];
    }
    let threads = thread::available_parallelism().map_or(1, |cores| cores.get().min(wanted));
    items.chunks(items.len().div_ceil(threads)).collect()
}

/// Works on each share on a thread of its own, and returns the results in order.
pub(super) fn map<'a, T: Sync, R: Send>(
    shares: &'a [T],
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    if let [only] = shares {
        return vec![work(only)];
    }
    thread::scope(|scope| {
        let work = &work;
        let spawn =
            |share| (share, thread::Builder::new().spawn_scoped(scope, move || work(share)));
        let running: Vec<_> = shares.iter().map(spawn).collect();
        let results = running.into_iter().map(|(share, thread)| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            // The system has no thread to spare, so this one does the work.
            Err(_) => work(share),
        });
        results.collect()
    })
}
