//! The canonical form of a part of a partizan game, from the values of its options.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::recursion::Search;
use crate::game::{Partizan, PartizanTheory, Position, Visitor};
use crate::values::canonical::{Value, Values};
use crate::{BudgetedVec, Result, Side, completed};

pub(super) struct Context<'a, G: Partizan, T> {
    pub game: &'a G,
    pub theory: &'a mut T,
    pub values: &'a mut Values,
    pub recent: &'a mut Recent<G::Position>,
    /// The values of the options found so far, for each position on the call stack in turn.
    pub options: BudgetedVec<Value>,
}

/// The index of the canonical form of a part.
pub(super) fn from_options<G: Partizan, T: PartizanTheory<G>>(
    search: &mut Search<G::Position, Context<G, T>>,
    from: &G::Position,
) -> Result<u32> {
    let start = search.context.options.len();
    let value = push_options(search, from, Side::Left).and_then(|middle| {
        push_options(search, from, Side::Right)?;
        let Context { values, options, .. } = &mut search.context;
        values.game(&options[start..middle], &options[middle..], search.meter.budget)
    });
    search.context.options.truncate(start);
    value.map(Value::index)
}

/// Adds the values of one side's options to the context's list, and gives its new length.
#[inline(always)]
fn push_options<G: Partizan, T: PartizanTheory<G>>(
    search: &mut Search<G::Position, Context<G, T>>,
    from: &G::Position,
    side: Side,
) -> Result<usize> {
    let (game, budget) = (search.context.game, search.meter.budget);
    completed(Visitor::run(
        budget,
        |moves| game.moves(from, side, moves),
        |option: &[G::Position]| {
            search.meter.count_move(option)?;
            let mut total = Value::ZERO;
            for position in option {
                game.parts(
                    position,
                    #[inline(always)]
                    |part| {
                        let value = value_of_part(search, part)?;
                        total = search.context.values.sum(total, value, budget)?;
                        Ok(())
                    },
                )?;
            }
            Ok(search.context.options.push(total, budget)?)
        },
    ))?;
    Ok(search.context.options.len())
}

#[inline(always)]
fn value_of_part<G: Partizan, T: PartizanTheory<G>>(
    search: &mut Search<G::Position, Context<G, T>>,
    part: &G::Position,
) -> Result<Value> {
    let (Context { game, theory, values, recent, .. }, budget) =
        (&mut search.context, search.meter.budget);
    let slot = Recent::slot(part);
    if let Some(value) = slot.and_then(|slot| recent.get(slot, part)) {
        return Ok(value);
    }
    let mut canonical = part.clone();
    let is_negated = game.canonical_up_to_sign(&mut canonical);
    let mut value = match theory.value(game, &canonical, values, budget)? {
        Some(value) => value,
        None => Value::from_index(search.value(&canonical)?),
    };
    if is_negated {
        value = search.context.values.negative(value, budget)?;
    }
    if let Some(slot) = slot {
        search.context.recent.set(slot, part, value);
    }
    Ok(value)
}

/// The parts that were valued last, as they stood. Many moves leave the same small regions, and one
/// that is found here need not be made canonical again.
pub(super) struct Recent<P>(Vec<Option<(P, Value)>>);

impl<P> Default for Recent<P> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<P: Position> Recent<P> {
    const SLOTS: usize = 1 << 12;

    /// There is none for a part that is quick to find in the store, or slow to copy.
    #[inline(always)]
    fn slot(part: &P) -> Option<usize> {
        let is_worthwhile = P::AXES == 0 && part.heap_bytes() == 0;
        is_worthwhile.then(|| FixedState::default().hash_one(part) as usize % Self::SLOTS)
    }

    #[inline(always)]
    fn get(&self, slot: usize, part: &P) -> Option<Value> {
        self.0.get(slot)?.as_ref().filter(|(own, _)| own == part).map(|&(_, value)| value)
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, part: &P, value: Value) {
        if self.0.is_empty() {
            self.0.resize(Self::SLOTS, None);
        }
        self.0[slot] = Some((part.clone(), value));
    }
}
