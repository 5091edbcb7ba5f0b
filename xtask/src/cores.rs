//! Implements [`Cores`] with threads, which last only as long as one list of jobs.
//!
//! A pool such as rayon's would start a thread for each core whatever the work, and has no way to
//! hold a job back until there is memory for it.

use std::panic;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use gridsprite_model::host::{Cores, UNKNOWN_SIZE};
use gridsprite_model::limits::can_allocate;

/// The most pixels in all the jobs that run at once: eight photos of 12 megapixels. A job that is
/// larger still runs alone.
const MOST_PIXELS_AT_ONCE: usize = 100_000_000;
/// A thread is started only if it can take over this many pixels.
const LEAST_PIXELS_PER_THREAD: usize = 50_000;
/// The readers that recurse get as much stack as the main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;
/// The address space that glibc's allocator sets aside for each thread.
const ARENA_BYTES: usize = 64 << 20;
/// The memory that a progressive JPEG takes for each pixel while it is decoded.
const BYTES_PER_PIXEL: u64 = 12;

/// All the cores that this process may use.
pub(crate) struct Threads;

impl Cores for Threads {
    fn run(&self, pixels: &[usize], job: &(dyn Fn(usize) + Sync)) {
        match threads_for(pixels) {
            1 => (0..pixels.len()).for_each(job),
            threads => run_on(threads, pixels, job),
        }
    }
}

/// Decides how many threads work on these jobs, counting the caller's.
fn threads_for(pixels: &[usize]) -> usize {
    let known = pixels.iter().copied().filter(|&size| size != UNKNOWN_SIZE);
    let largest: usize = known.clone().max().unwrap_or(0);
    let to_share: usize = known.fold(0, usize::saturating_add) - largest;
    let wanted: usize = pixels.len().min(1 + to_share / LEAST_PIXELS_PER_THREAD);
    if wanted < 2 {
        return 1;
    }
    let bytes_for = |threads: usize| -> u64 {
        let at_once = largest.saturating_mul(threads).min(MOST_PIXELS_AT_ONCE);
        threads as u64 * (STACK_BYTES + ARENA_BYTES) as u64 + at_once as u64 * BYTES_PER_PIXEL
    };
    let mut threads = thread::available_parallelism().map_or(1, |cores| cores.get().min(wanted));
    while threads > 1 && !can_allocate(bytes_for(threads)) {
        threads /= 2;
    }
    threads
}

fn run_on(threads: usize, pixels: &[usize], job: &(dyn Fn(usize) + Sync)) {
    let queue = Queue { pixels, state: Mutex::default(), has_room: Condvar::new() };
    let work = || {
        while let Some(running) = queue.start_next() {
            job(running.index);
        }
    };
    thread::scope(|scope| {
        // If the system has no thread to spare, the others do its share.
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let others: Vec<_> = (1..threads).flat_map(spawn).collect();
        work();
        for other in others {
            // The studio cancels a request by unwinding, which must go on in the calling thread.
            other.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
}

/// Hands out jobs in order, as there is room for them.
struct Queue<'a> {
    pixels: &'a [usize],
    state: Mutex<QueueState>,
    has_room: Condvar,
}

#[derive(Default)]
struct QueueState {
    next: usize,
    /// The size of all the jobs that are running.
    pixels_in_use: usize,
}

/// A job that has started. Dropping it makes room for others, even if the job unwinds.
struct Running<'a> {
    queue: &'a Queue<'a>,
    index: usize,
}

impl Queue<'_> {
    /// Waits until there is room for the next job. Returns `None` once all have started.
    fn start_next(&self) -> Option<Running<'_>> {
        let mut state = self.lock();
        while state.next < self.pixels.len() {
            let index = state.next;
            if state.pixels_in_use + self.size(index) <= MOST_PIXELS_AT_ONCE {
                state.next += 1;
                state.pixels_in_use += self.size(index);
                return Some(Running { queue: self, index });
            }
            state = self.has_room.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn size(&self, index: usize) -> usize {
        self.pixels[index].min(MOST_PIXELS_AT_ONCE)
    }

    fn lock(&self) -> MutexGuard<'_, QueueState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.queue.lock().pixels_in_use -= self.queue.size(self.index);
        self.queue.has_room.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    const PHOTO: usize = 4000 * 3000;

    #[test]
    fn on_64_cores_eight_photos_are_worked_on_at_once_and_never_nine() {
        let [running, most] = [0, 0].map(AtomicUsize::new);
        let done: Mutex<Vec<usize>> = Mutex::default();
        let eight = Barrier::new(8);
        run_on(64, &[PHOTO; 104], &|index| {
            most.fetch_max(running.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
            eight.wait();
            done.lock().unwrap().push(index);
            running.fetch_sub(1, Ordering::SeqCst);
        });
        assert_eq!(most.into_inner(), 8);
        let mut done = done.into_inner().unwrap();
        done.sort_unstable();
        assert_eq!(done, Vec::from_iter(0..104));
    }

    #[test]
    fn jobs_of_unknown_size_run_in_order() {
        let order: Mutex<Vec<usize>> = Mutex::default();
        run_on(8, &[UNKNOWN_SIZE; 50], &|index| {
            thread::yield_now();
            order.lock().unwrap().push(index);
        });
        assert_eq!(order.into_inner().unwrap(), Vec::from_iter(0..50));
    }

    #[test]
    fn small_work_starts_no_thread() {
        for pixels in [&[][..], &[32 * 32; 40], &[PHOTO, 32 * 32], &[UNKNOWN_SIZE; 9]] {
            assert_eq!(threads_for(pixels), 1);
        }
    }

    #[test]
    fn a_job_that_unwinds_leaves_no_thread_waiting() {
        let job = |_: usize| panic::resume_unwind(Box::new("cancelled"));
        let payload = panic::catch_unwind(|| run_on(4, &[UNKNOWN_SIZE; 9], &job)).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"cancelled"));
    }
}
