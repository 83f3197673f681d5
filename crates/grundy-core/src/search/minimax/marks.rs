//! How threads keep out of each other's way, after Weill's ABDADA: all search the same tree, and
//! each leaves for last the moves that another is working on.
//!
//! The marks are hashes. They only steer the threads, so a collision cannot change an answer.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

const SLOTS: usize = 1 << 12;

pub(super) struct Marks {
    /// A turn's hash, whose lowest bit says whether it is solved or still being searched.
    slots: Box<[AtomicU64]>,
    /// Set by the first thread that finishes or fails.
    pub is_over: AtomicBool,
}

impl Default for Marks {
    fn default() -> Self {
        Self { slots: (0..SLOTS).map(|_| AtomicU64::new(0)).collect(), is_over: false.into() }
    }
}

impl Marks {
    #[inline(always)]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.slots[(hash >> 1) as usize % SLOTS]
    }

    #[inline(always)]
    pub fn is_busy(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash & !1
    }

    pub fn is_solved(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash | 1
    }

    pub fn set(&self, hash: u64, is_solved: bool) {
        self.slot(hash).store(hash & !1 | u64::from(is_solved), Relaxed);
    }

    pub fn clear(&self, hash: u64) {
        self.slot(hash).store(0, Relaxed);
    }
}
