//! Numbers the components that a search meets, so that a sum is a short sorted list of numbers.

use super::store::{REPEATS, Store};
use crate::budgeted::BudgetedVec;
use crate::game::Position;
use crate::{Budget, Error, Result};

pub(super) struct Components<P> {
    numbers: Store<P>,
    pub positions: BudgetedVec<P>,
}

impl<P> Default for Components<P> {
    fn default() -> Self {
        Self { numbers: Store::default(), positions: BudgetedVec::default() }
    }
}

impl<P: Position> Components<P> {
    /// The index in `positions` of a canonical part, which is added if it is new.
    #[inline]
    pub fn number(&mut self, part: &P, budget: &Budget) -> Result<u32> {
        if let Some(number) = self.numbers.get(part) {
            return Ok(number);
        }
        let number = next_number(self.positions.len())?;
        self.positions.push_owning(part.clone(), part.heap_bytes(), budget)?;
        self.numbers.insert(part, number, budget).map(|()| number)
    }
}

/// Whether lists of options with this many entries in all may be kept. They only save work, so
/// they leave most of the memory to the search, and further ones are listed again at each use.
pub(super) fn may_keep(entries: usize, budget: &Budget) -> bool {
    entries as u64 <= (1 << 21).min(budget.free_bytes() / 256)
}

/// `count` as a value for a store.
pub(super) fn next_number(count: usize) -> Result<u32> {
    let number = u32::try_from(count).ok().filter(|&number| number < REPEATS);
    number.ok_or_else(|| Error::out_of_reach("this needs more than 2^32 positions"))
}

/// Makes `to` the sorted sum `from` with the component at `index` replaced by `leaves`.
#[inline]
pub(super) fn replace(from: &[u32], index: usize, leaves: &[u32], to: &mut Vec<u32>) {
    to.clear();
    to.extend(from[..index].iter().chain(&from[index + 1..]));
    for &part in leaves {
        let mut place = to.len();
        to.push(part);
        while place > 0 && to[place - 1] > part {
            to.swap(place - 1, place);
            place -= 1;
        }
    }
}

/// The places in a sorted sum, leaving out those that repeat the component before.
#[inline]
pub(super) fn distinct(sum: &[u32]) -> impl Iterator<Item = usize> {
    (0..sum.len()).filter(|&index| index == 0 || sum[index] != sum[index - 1])
}
