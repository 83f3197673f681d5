//! Sharing jobs between threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// Does every job, on one thread for each of `workers`. The first is the calling thread, which
/// runs `errand` before it joins in. If no thread can be started, it does all the jobs itself.
pub fn share<W: Send, J, R>(
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    errand: impl FnOnce() -> R,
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
    thread::scope(|scope| {
        for worker in others {
            if thread::Builder::new().spawn_scoped(scope, || work_on(worker)).is_err() {
                break;
            }
        }
        let result = errand();
        work_on(own);
        result
    })
}
