//! Work on all cores, with its results in the order of the input.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};

use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::args::Threads;
use crate::failure::Failure;

pub struct Pool(ThreadPool);

struct Queue<R, S> {
    /// The index of the result that `sink` gets next.
    next: usize,
    early: BTreeMap<usize, R>,
    sink: S,
    stopped: bool,
}

impl Pool {
    /// Where the system grants too few threads, the calling one does all the work.
    pub fn start(threads: &Threads) -> Result<Self, Failure> {
        let of = |count| ThreadPoolBuilder::new().num_threads(count);
        let pool = of(threads.threads.map_or(0, usize::from)).build();
        pool.or_else(|_| of(1).use_current_thread().build()).map(Self).map_err(Failure::new)
    }

    pub fn threads(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Gives `sink` the result of `work` for each item, in order, until it fails.
    ///
    /// A thread waits while its result is more than `lead` items ahead, which bounds the memory. If
    /// `work` is itself parallel, threads take on each other's items, and `lead` must be `usize::MAX`.
    pub fn in_order<T: Send, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        lead: usize,
        work: impl Fn(T) -> R + Sync,
        sink: impl FnMut(R) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let queue = Mutex::new(Queue { next: 0, early: BTreeMap::new(), sink, stopped: false });
        let advanced = Condvar::new();
        let take_on = |(index, item): (usize, T)| {
            let result = work(item);
            let too_early = |queue: &mut Queue<R, _>| !queue.stopped && index - queue.next > lead;
            let guard = queue.lock().and_then(|guard| advanced.wait_while(guard, too_early));
            let queue = &mut *guard.expect("no thread panics");
            queue.early.insert(index, result);
            advanced.notify_all();
            while !queue.stopped
                && let Some(result) = queue.early.remove(&queue.next)
            {
                queue.next += 1;
                (queue.sink)(result).inspect_err(|_| queue.stopped = true)?;
            }
            Ok(())
        };
        self.0.install(|| items.enumerate().par_bridge().try_for_each(take_on))
    }
}
