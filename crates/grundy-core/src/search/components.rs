//! Numbers the components that a search meets, so that a sum is a short sorted list of numbers.

use std::sync::Arc;

use super::store::{REPEATS, Store};
use crate::budgeted::BudgetedVec;
use crate::game::{AnyVisitor, Position, visit_options};
use crate::{Budget, Error, Flow, Result, Side, completed};

pub(super) struct Components<P> {
    numbers: Store<P>,
    pub positions: BudgetedVec<P>,
    /// The options of each side in each component, as far as they have been listed and kept.
    options: BudgetedVec<[Option<Arc<OptionList>>; 2]>,
    entries_kept: usize,
}

/// For each option, how many components it leaves and then their numbers.
#[derive(Default)]
pub(super) struct OptionList(BudgetedVec<u32>);

impl OptionList {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let (&count, numbers) = rest.split_first()?;
            let leaves;
            (leaves, rest) = numbers.split_at(count as usize);
            Some(leaves)
        })
    }
}

impl<P> Default for Components<P> {
    fn default() -> Self {
        let (numbers, positions, options, entries_kept) = Default::default();
        Self { numbers, positions, options, entries_kept }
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

    /// The options of one side in a component. The first time, `moves` lists them, and
    /// `number_parts` appends the numbers of what each leaves.
    pub fn options(
        &mut self,
        (number, side): (u32, Side),
        budget: &Budget,
        moves: impl FnOnce(&P, &mut AnyVisitor<P>) -> Flow,
        mut number_parts: impl FnMut(&mut Self, &[P], &mut Vec<u32>) -> Result<()>,
    ) -> Result<Arc<OptionList>> {
        let (number, side) = (number as usize, side as usize);
        if let Some(kept) = self.options.get(number).and_then(|sides| sides[side].clone()) {
            return Ok(kept);
        }
        let (from, mut list, mut leaves) =
            (self.positions[number].clone(), OptionList::default(), vec![]);
        let add = |option: &[P]| {
            leaves.clear();
            number_parts(self, option, &mut leaves)?;
            list.0.push(next_number(leaves.len())?, budget)?;
            Ok(list.0.extend_from_slice(&leaves, budget)?)
        };
        completed(visit_options(budget, |sink| moves(&from, sink), add))?;

        let entries = self.entries_kept + list.0.len() + size_of::<OptionList>() / size_of::<u32>();
        let list = Arc::new(list);
        if may_keep(entries, budget) {
            self.options.resize(self.options.len().max(number + 1), [None, None], budget)?;
            (self.options[number][side], self.entries_kept) = (Some(Arc::clone(&list)), entries);
        }
        Ok(list)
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
