//! The canonical form of a part of a partizan game, from the values of its options.

use super::cache::Cache;
use super::recursion::Search;
use super::store::Store;
use crate::game::{Partizan, PartizanTheory, Position, Visitor};
use crate::values::canonical::{Value, Values};
use crate::{Budget, BudgetedVec, Result, Side, completed};

/// The values of parts, all in one store of values.
pub(super) struct CanonicalForms<P> {
    store: Store<P>,
    /// Parts as they stood. Many moves leave the same small regions, and one that is found here
    /// need not be made canonical again.
    recent: Cache<P, Value>,
    count: usize,
}

impl<P> Default for CanonicalForms<P> {
    fn default() -> Self {
        Self { store: Store::default(), recent: Cache::default(), count: 0 }
    }
}

impl<P: Position> CanonicalForms<P> {
    /// How many parts have been searched.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The value of a canonical part, if it has been searched.
    pub fn known(&mut self, part: &P) -> Option<Value> {
        self.store.get(part).map(Value::from_index)
    }

    /// The value of a canonical part, by a search that asks `theory` about the options.
    pub fn value<G: Partizan<Position = P>>(
        &mut self,
        game: &G,
        theory: &mut impl PartizanTheory<G>,
        part: &P,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Value> {
        let Self { store, recent, count } = self;
        let context =
            Context { game, theory, values, recent, count, options: BudgetedVec::default() };
        let search = Search::new(store, context, from_options, budget);
        search.watching_growth(game.always_ends(), part).solve(part).map(Value::from_index)
    }

    /// The value of any part, from the moves alone.
    pub fn value_as_it_stands(
        &mut self,
        game: &impl Partizan<Position = P>,
        part: &P,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Value> {
        let mut canonical = part.clone();
        let is_negated = game.canonical_up_to_sign(&mut canonical);
        let value = self.value(game, &mut (), &canonical, values, budget)?;
        if is_negated { values.negative(value, budget) } else { Ok(value) }
    }
}

struct Context<'a, G: Partizan, T> {
    game: &'a G,
    theory: &'a mut T,
    values: &'a mut Values,
    recent: &'a mut Cache<G::Position, Value>,
    count: &'a mut usize,
    /// The values of the options found so far, for each position on the call stack in turn.
    options: BudgetedVec<Value>,
}

/// The index of the canonical form of a part.
fn from_options<G: Partizan, T: PartizanTheory<G>>(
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
    *search.context.count += 1;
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
    // Other parts are quick to find in the store, or slow to copy.
    let is_cached = G::Position::AXES == 0 && part.heap_bytes() == 0;
    if is_cached && let Some(value) = recent.get(part) {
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
    if is_cached {
        search.context.recent.set(part, value);
    }
    Ok(value)
}
