//! Counts steps locally, so that a hot loop does not touch the budget's shared counter.

use crate::game::Position;
use crate::{Budget, Result};

/// The budget hears of the steps once there are this many.
const BATCH: u64 = 1 << 10;

/// What a new position costs beside its moves.
const STEPS_FOR_POSITION: u64 = 4;

/// A step counter in front of a [`Budget`]. Call [`settle`](Self::settle) when the work is over.
#[derive(Debug)]
pub struct Meter<'a> {
    /// The budget that is charged.
    pub budget: &'a Budget,
    pending: u64,
    settled: u64,
    pending_positions: u64,
}

impl<'a> Meter<'a> {
    /// A meter at zero.
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, pending: 0, settled: 0, pending_positions: 0 }
    }

    /// Counts steps, and now and then fails if a limit has been passed.
    #[inline(always)]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.pending += steps;
        if self.pending < BATCH { Ok(()) } else { self.settle() }
    }

    /// Counts one move: a step, and more if what it leaves is large.
    #[inline(always)]
    pub fn count_move<P: Position>(&mut self, leaves: &[P]) -> Result<()> {
        let bytes: usize = leaves.iter().map(P::heap_bytes).sum();
        self.spend(1 + (bytes / 128 + leaves.len() / 8) as u64)
    }

    /// Counts a position that a search has met for the first time.
    #[inline(always)]
    pub fn count_position(&mut self) -> Result<()> {
        self.pending_positions += 1;
        self.spend(STEPS_FOR_POSITION)
    }

    /// Charges the budget with the steps that it has not heard of.
    #[inline(never)]
    pub fn settle(&mut self) -> Result<()> {
        let steps = std::mem::take(&mut self.pending);
        self.settled += steps;
        if self.pending_positions > 0 {
            self.budget.count_positions(std::mem::take(&mut self.pending_positions));
        }
        self.budget.spend(steps)
    }

    /// All the steps counted so far.
    pub fn steps(&self) -> u64 {
        self.settled + self.pending
    }
}
