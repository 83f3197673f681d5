//! Sharing jobs between threads.

use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The threads that help the calling one. They are started when first needed, and end with this.
///
/// Rayon's global pool would panic where no thread can be started, and hang in a forked process.
#[derive(Debug, Default)]
pub struct Threads(Option<ThreadPool>);

impl Threads {
    /// Does every job, on one thread for each of `workers`. The first is the calling thread, which
    /// runs `own_task` before it joins in. If no thread can be started, it does all the jobs itself.
    pub fn share<W: Send, J, R>(
        &mut self,
        workers: &mut [W],
        jobs: impl Iterator<Item = J> + Send,
        own_task: impl FnOnce() -> R,
        work: impl Fn(&mut W, J) + Sync,
    ) -> R {
        let jobs = Mutex::new(jobs);
        let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work_on = |worker: &mut W| {
            while let Some(job) = next_job() {
                work(worker, job);
            }
        };
        let (own, others) = workers.split_first_mut().expect("the calling thread is a worker");
        let own_part = || {
            let result = own_task();
            work_on(own);
            result
        };
        if self.0.as_ref().map_or(0, ThreadPool::current_num_threads) < others.len() {
            self.0 = ThreadPoolBuilder::new().num_threads(others.len()).build().ok();
        }
        match &self.0 {
            Some(pool) if !others.is_empty() => pool.in_place_scope(|scope| {
                for worker in others {
                    scope.spawn(|_| work_on(worker));
                }
                own_part()
            }),
            _ => own_part(),
        }
    }
}
