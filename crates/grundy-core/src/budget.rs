//! Limits on time and memory, cancellation and progress. Every long loop takes a [`Budget`].

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use web_time::Instant;

use crate::error::{Error, Progress, Reason, Result};
use crate::machine;

/// The clock is read once in this many steps.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 14;

/// No processor does more steps than this in a second on one core.
const FASTEST_STEPS_PER_SECOND: f64 = 1e10;

/// Work of this many steps would take years, whatever the time limit.
const HOPELESS_STEPS: f64 = 1e17;

/// No vector can be larger. Whatever a budget allows can therefore be counted in a `usize`.
const MOST_BYTES: u64 = isize::MAX as u64;

static MACHINE: LazyLock<(u64, usize)> =
    LazyLock::new(|| (machine::usable_memory(), machine::cores()));

/// What one piece of work may use. Clones share the clock, the memory and the cancel switch.
#[derive(Clone, Debug)]
pub struct Budget {
    clock: Option<(Instant, Duration)>,
    memory: u64,
    threads: usize,
    /// The reading of `Meters::steps` at which an [`attempt`](Self::attempt) gives up.
    last_step: u64,
    watcher: Option<fn(&Self)>,
    cancelled: Arc<AtomicBool>,
    meters: Arc<Meters>,
}

#[derive(Debug, Default)]
struct Meters {
    steps: AtomicU64,
    bytes: AtomicU64,
    done: AtomicU64,
    total: AtomicU64,
    /// Whether `done` and `total` are heaps.
    counts_heaps: AtomicBool,
    positions: AtomicU64,
    /// Whether a search had begun when `done` was last set.
    reported_in_search: AtomicBool,
    lacked_memory: AtomicBool,
}

impl Meters {
    fn progress(&self) -> Progress {
        let [steps, done, total, positions] =
            [&self.steps, &self.done, &self.total, &self.positions].map(|own| own.load(Relaxed));
        let mut progress = Progress { steps, positions, ..Progress::default() };
        // An earlier stage says nothing of the one that was stopped.
        if done == 0 || positions > 1 && !self.reported_in_search.load(Relaxed) {
            return progress;
        }
        if self.counts_heaps.load(Relaxed) {
            progress.heap = Some(done);
        } else if done < total.saturating_sub(1) {
            (progress.done, progress.total) = (Some(done), (total < u64::MAX).then_some(total));
        }
        progress
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

impl Budget {
    /// No time limit, half of the memory that the process may use, and all cores.
    pub fn new() -> Self {
        let (memory, threads) = *MACHINE;
        Self {
            clock: None,
            memory: memory.min(MOST_BYTES) / 2,
            threads,
            last_step: u64::MAX,
            watcher: None,
            cancelled: Arc::default(),
            meters: Arc::default(),
        }
    }

    /// Stops the work once `limit` has passed, counted from this call.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { clock: Some((Instant::now(), limit)), ..self }
    }

    /// Stops the work before its tables outgrow `bytes`.
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory: bytes.min(MOST_BYTES), ..self }
    }

    /// Uses at most this many threads. No answer depends on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Has the work call `watcher` many times a second, for a caller who has no other thread from
    /// which to read its [`progress`](Self::progress).
    #[must_use]
    pub fn watched_by(self, watcher: fn(&Self)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// Makes the work end soon with [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted).
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called on this budget or a clone.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// How much is done, and out of how much, where the work in hand knows its size.
    pub fn progress(&self) -> Option<(u64, u64)> {
        let total = self.meters.total.load(Relaxed);
        (total > 0).then(|| (self.meters.done.load(Relaxed).min(total), total))
    }

    /// The same limits, memory in use and cancel switch, with the clock started again.
    pub fn restarted(&self) -> Self {
        Self { clock: self.clock.map(|(_, limit)| (Instant::now(), limit)), ..self.clone() }
    }

    /// The same limits and cancel switch for a separate run, with its own clock and meters.
    pub fn fork(&self) -> Self {
        Self { last_step: u64::MAX, meters: Arc::default(), ..self.restarted() }
    }

    /// A fork with a cancel switch of its own.
    pub fn detached(&self) -> Self {
        Self { cancelled: Arc::default(), ..self.fork() }
    }

    /// A fork for one of `runs` that go on at once, with its part of the memory and the threads.
    pub fn share(&self, runs: usize) -> Self {
        Self { memory: self.memory / runs as u64, ..self.fork().threads(self.threads / runs) }
    }

    /// Whether memory was ever refused, even to work that then did without it.
    pub fn has_lacked_memory(&self) -> bool {
        self.meters.lacked_memory.load(Relaxed)
    }

    /// The most threads that the work may use.
    pub fn thread_count(&self) -> usize {
        self.threads
    }

    /// Sets what [`progress`](Self::progress) gives. Work with no end has a total of `u64::MAX`.
    pub fn report_progress(&self, done: u64, total: u64) {
        self.meters.done.store(done, Relaxed);
        self.meters.total.store(total, Relaxed);
        self.meters.counts_heaps.store(false, Relaxed);
        self.meters.reported_in_search.store(self.meters.positions.load(Relaxed) > 0, Relaxed);
    }

    /// Like [`report_progress`](Self::report_progress), for work that goes heap by heap.
    pub fn report_heap(&self, heap: u64, last: u64) {
        self.report_progress(heap, last);
        self.meters.counts_heaps.store(true, Relaxed);
    }

    /// Counts positions that a search has met for the first time.
    #[inline]
    pub fn count_positions(&self, count: u64) {
        self.meters.positions.fetch_add(count, Relaxed);
    }

    /// The error that stops the work, which says how far it got.
    #[cold]
    fn stop(&self, reason: Reason) -> Error {
        Error::new(reason).after(self.meters.progress())
    }

    #[cold]
    fn refuse_memory(&self, needed: f64, work: Option<String>) -> Error {
        self.meters.lacked_memory.store(true, Relaxed);
        let (limit, in_use) = (self.memory, self.meters.bytes.load(Relaxed));
        self.stop(Reason::MemoryLimit { limit, in_use, needed, work })
    }

    /// Fails once the work is cancelled, whatever the time.
    pub fn check_cancelled(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(self.stop(Reason::Interrupted));
        }
        Ok(())
    }

    /// Fails once the work is cancelled or out of time.
    pub fn check(&self) -> Result<()> {
        self.watcher.inspect(|watcher| watcher(self));
        self.check_cancelled()?;
        match self.clock {
            Some((start, limit)) if start.elapsed() > limit => {
                Err(self.stop(Reason::TimeLimit { limit, work: None }))
            }
            _ => Ok(()),
        }
    }

    /// Counts work, a step being about one move looked at. The count must not depend on the
    /// threads or the instruction set, since it decides which optional fields an answer has.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        let before = self.meters.steps.fetch_add(steps, Relaxed);
        let after = before.saturating_add(steps);
        if after > self.last_step {
            return Err(beyond_attempt());
        }
        if (before ^ after) >= STEPS_BETWEEN_CHECKS { self.check() } else { Ok(()) }
    }

    /// All that [`spend`](Self::spend) has counted, on this budget and its clones.
    pub fn steps_spent(&self) -> u64 {
        self.meters.steps.load(Relaxed)
    }

    /// Refuses at once work that needs at least this many steps and bytes, if they plainly do not
    /// fit. `what` is the subject of the message: "a table to heap 10^15".
    pub fn refuse_if_hopeless(&self, what: &str, steps: f64, bytes: f64) -> Result<()> {
        if bytes > self.free_bytes() as f64 {
            return Err(self.refuse_memory(bytes, Some(what.into())));
        }
        if let Some((_, limit)) = self.clock
            && steps > limit.as_secs_f64() * FASTEST_STEPS_PER_SECOND * self.threads as f64
        {
            return Err(self.stop(Reason::TimeLimit { limit, work: Some(what.into()) }));
        }
        if steps > HOPELESS_STEPS {
            return Err(Error::out_of_reach(format!(
                "{what} would take years, past any time limit"
            )));
        }
        if steps > self.last_step.saturating_sub(self.meters.steps.load(Relaxed)) as f64 {
            return Err(beyond_attempt());
        }
        Ok(())
    }

    /// A clone that is out of reach after this many more steps.
    #[must_use]
    pub fn for_steps(&self, steps: u64) -> Self {
        let last_step = self.last_step.min(self.steps_spent().saturating_add(steps));
        Self { last_step, ..self.clone() }
    }

    /// A clone for optional work, with some quarters of the time and the memory that are left.
    #[must_use]
    pub fn for_quarters(&self, quarters: u32) -> Self {
        let kept = 4u32.saturating_sub(quarters);
        let shorter = |(start, limit): (Instant, Duration)| {
            (start, limit - limit.saturating_sub(start.elapsed()) / 4 * kept)
        };
        let memory = self.memory - self.free_bytes() / 4 * u64::from(kept);
        Self { clock: self.clock.map(shorter), memory, ..self.clone() }
    }

    /// The time limit, if there is one.
    pub fn time_allowed(&self) -> Option<Duration> {
        self.clock.map(|(_, limit)| limit)
    }

    /// Whether the work is out of reach after some number of steps.
    pub(crate) fn limits_steps(&self) -> bool {
        self.last_step < u64::MAX
    }

    /// Runs work whose steps depend on the timing of threads, and so leaves them out of the count.
    pub(crate) fn uncounted<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.steps_spent();
        let result = work();
        self.meters.steps.store(before, Relaxed);
        result
    }

    /// Tries optional work for a fixed number of steps; `None` if it is out of reach.
    pub fn attempt<T>(
        &self,
        steps: u64,
        work: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<Option<T>> {
        match work(&self.for_steps(steps)) {
            Ok(answer) => Ok(Some(answer)),
            // A time limit that was only foreseen leaves time for the rest of the answer.
            Err(error) if error.is_limit() => self.check().map(|()| None),
            Err(error) => Err(error),
        }
    }

    /// The part of the memory limit that is not claimed.
    pub fn free_bytes(&self) -> u64 {
        self.memory.saturating_sub(self.meters.bytes.load(Relaxed))
    }

    /// Claims memory before it is allocated, until the claim is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation> {
        let mut reservation = Reservation::default();
        reservation.resize(bytes, self)?;
        Ok(reservation)
    }
}

fn beyond_attempt() -> Error {
    Error::new(Reason::Effort)
}

/// Memory claimed from a budget. A table keeps one beside its storage.
#[derive(Debug, Default)]
pub struct Reservation {
    bytes: u64,
    meters: Option<Arc<Meters>>,
}

impl Reservation {
    /// Changes the claim to `bytes` in all. On failure the old claim stands.
    pub fn resize(&mut self, bytes: usize, budget: &Budget) -> Result<()> {
        let bytes = bytes as u64;
        let same_meters = self.meters.as_ref().is_some_and(|own| Arc::ptr_eq(own, &budget.meters));
        let held = if same_meters { self.bytes } else { 0 };
        if bytes.saturating_sub(held) > budget.free_bytes() {
            return Err(budget.refuse_memory((bytes - held) as f64, None));
        }
        budget.meters.bytes.fetch_add(bytes, Relaxed);
        *self = Self { bytes, meters: Some(Arc::clone(&budget.meters)) };
        Ok(())
    }

    /// Makes room in `items` for `more`, doubling as `Vec` does, if the budget allows it. The
    /// claim then stands for that one vector.
    #[inline]
    pub fn make_room<T>(&mut self, items: &mut Vec<T>, more: usize, budget: &Budget) -> Result<()> {
        if items.capacity() - items.len() < more {
            self.grow(items, more.max(2 * items.capacity() - items.len()), budget)?;
        }
        Ok(())
    }

    /// Like [`make_room`](Self::make_room), but grows by an eighth, for a vector that may take up
    /// most of the memory.
    #[inline]
    pub fn make_little_room<T>(
        &mut self,
        items: &mut Vec<T>,
        more: usize,
        budget: &Budget,
    ) -> Result<()> {
        if items.capacity() - items.len() < more {
            self.grow(items, more.saturating_add(items.len() / 8), budget)?;
        }
        Ok(())
    }

    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize, budget: &Budget) -> Result<()> {
        self.resize(items.len().saturating_add(more).saturating_mul(size_of::<T>()), budget)?;
        items.try_reserve_exact(more).map_err(|_| {
            budget.meters.lacked_memory.store(true, Relaxed);
            budget.stop(Reason::OutOfMemory)
        })
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if let Some(meters) = &self.meters {
            meters.bytes.fetch_sub(self.bytes, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn a_dropped_claim_frees_its_memory() {
        let budget = Budget::new().memory_limit(1000);
        let mut first = budget.reserve(600).unwrap();
        assert_eq!(budget.reserve(600).unwrap_err().kind(), ErrorKind::MemoryLimit);
        first.resize(900, &budget).unwrap();
        assert_eq!(budget.free_bytes(), 100);
        drop(first);
        assert_eq!(budget.free_bytes(), 1000);
    }

    #[test]
    fn a_refusal_for_memory_adds_up() {
        let budget = Budget::new().memory_limit(200 << 20);
        let _held = budget.reserve(150 << 20).unwrap();
        for (bytes, need) in [
            (1e8, "95.4 MiB or more on top of the 150 MiB in use, past"),
            (f64::from(200 << 20) + 1.0, "more than"),
            (1e9, "953.7 MiB or more, past"),
        ] {
            assert_eq!(
                budget.refuse_if_hopeless("it", 0.0, bytes).unwrap_err().to_string(),
                format!("it needs {need} the memory limit of 200 MiB")
            );
        }
    }

    #[test]
    fn stopped_work_says_how_far_it_got() {
        let budget = Budget::new();
        let message = || budget.check().unwrap_err().to_string();
        budget.cancel();
        assert_eq!(message(), "interrupted");
        budget.report_progress(9, 10);
        budget.spend(20_000).unwrap_err();
        assert_eq!(message(), "interrupted; it had done 20000 steps");
        budget.report_heap(40, 100);
        assert_eq!(message(), "interrupted; it had reached heap 40");
        budget.count_positions(5);
        assert_eq!(message(), "interrupted; it had searched 5 positions");
        budget.report_progress(3, 10);
        assert_eq!(message(), "interrupted; it had searched 5 positions and got to 3 of 10");
    }

    #[test]
    fn a_limit_carries_its_numbers_through_any_places() {
        let budget = Budget::new().memory_limit(1000);
        let _held = budget.reserve(600).unwrap();
        budget.report_progress(3, 10);
        let error = budget.reserve(500).unwrap_err().within("row 2").within("a file");
        let reason = Reason::MemoryLimit { limit: 1000, in_use: 600, needed: 500.0, work: None };
        assert_eq!(error.reason(), &reason);
        assert_eq!(error.progress().map(|own| (own.done, own.total)), Some((Some(3), Some(10))));
        assert_eq!(error.worded("full"), "a file: row 2: full; it had got to 3 of 10");
    }

    #[test]
    fn no_limit_allows_more_than_can_be_addressed() {
        let budget = Budget::new().memory_limit(u64::MAX);
        assert!(budget.refuse_if_hopeless("it", 0.0, usize::MAX as f64).is_err());
        assert!(budget.reserve(usize::MAX).is_err());
    }

    #[test]
    fn an_attempt_gives_up_without_ending_the_work() {
        let budget = Budget::new();
        assert_eq!(budget.attempt(10, |trial| trial.spend(11)), Ok(None));
        assert_eq!(budget.attempt(10, |trial| trial.spend(10)), Ok(Some(())));
    }

    #[test]
    fn cancelling_reaches_forks_and_passes_through_attempts() {
        let budget = Budget::new();
        let row = budget.fork();
        budget.cancel();
        assert_eq!(row.attempt(10, Budget::check).unwrap_err().kind(), ErrorKind::Interrupted);
    }

    #[test]
    fn foreseen_work_names_the_limit_that_it_passes() {
        let budget = Budget::new().memory_limit(1 << 20).time_limit(Duration::from_secs(1));
        let kind = |steps, bytes| {
            budget.refuse_if_hopeless("it", steps, bytes).map_err(|error| error.kind())
        };
        assert_eq!(kind(1.0, 2e6), Err(ErrorKind::MemoryLimit));
        assert_eq!(kind(1e15, 1.0), Err(ErrorKind::TimeLimit));
        assert_eq!(kind(1e3, 1e3), Ok(()));
    }
}
