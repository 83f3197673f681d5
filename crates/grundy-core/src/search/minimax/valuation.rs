//! What the search needs to know of the values that stand in for small parts.

use super::table::Verdicts;
use super::worker::Worker;
use crate::game::Partizan;
use crate::{Budget, Result, Side, Stop};

/// One thread's arithmetic of values. A value is a number below 2^31 that means the same to all
/// threads, with 0 for the zero game, and it counts for the player to move.
pub(in crate::search) trait Valuation<G: Partizan>:
    Default + Send + Sized
{
    /// The same arithmetic, for another thread.
    fn for_thread(&self) -> Self;

    /// Whether a part with this longest play is replaced by its value.
    fn is_small(&self, length: u32, is_longest: bool) -> bool;

    /// Whether `side` wins a sum moving first beside a value, by the values of all its parts.
    fn wins_by_values(
        &mut self,
        _: &G,
        _sum: &[G::Position],
        _side_and_value: (Side, u32),
        _: &Budget,
    ) -> Result<Option<bool>> {
        Ok(None)
    }

    /// The value of a small part in which the player to move has the moves of `side`.
    fn value(worker: &mut Worker<G, Self>, part: &G::Position, side: Side) -> Result<u32, Stop>;

    fn sum(&mut self, a: u32, b: u32, budget: &Budget) -> Result<u32>;

    fn facts(&mut self, value: u32, budget: &Budget) -> Result<Facts>;

    /// One of the options of the player to move, as the opponent sees it, with its rank.
    fn option(&mut self, value: u32, index: u32, budget: &Budget) -> Result<Option<(u32, i32)>>;
}

/// The facts about a value that are read at every turn.
#[derive(Clone, Copy)]
pub(in crate::search) struct Facts {
    pub(super) negative: u32,
    /// The least whole number beside which the player to move wins it.
    pub(super) lead_needed: i64,
    /// Up to eight related values share a tag, and so an entry of the table. Each has a bit.
    pub(super) tag: u32,
    pub(super) bit: u8,
    /// What a loss beside this value says of all eight, and what a win says.
    pub(super) implications: [Verdicts; 2],
}

impl Facts {
    #[inline(always)]
    pub(super) fn implied(&self, wins: bool) -> Verdicts {
        self.implications[usize::from(wins)]
    }

    #[inline(always)]
    pub(super) fn read(&self, Verdicts { won, lost }: Verdicts) -> Option<bool> {
        ((won | lost) & self.bit != 0).then_some(won & self.bit != 0)
    }
}
