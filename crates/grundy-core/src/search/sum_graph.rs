//! The graph of all the sums that play can reach, for the analyses that go backwards through it.

use super::components::{Components, distinct, next_number, replace};
use super::growth::Growth;
use super::meter::Meter;
use super::store::{Store, UNKNOWN};
use crate::budgeted::BudgetedVec;
use crate::game::{Impartial, Position};
use crate::{Budget, Number, Result, Side, completed};

/// A sum, as the sorted numbers of its parts.
pub(super) type SumKey = Vec<u32>;

/// Numbers the sums in the order in which they are met.
pub(super) struct SumGraph<P> {
    components: Components<P>,
    numbers: Store<SumKey>,
}

impl<P> Default for SumGraph<P> {
    fn default() -> Self {
        Self { components: Components::default(), numbers: Store::default() }
    }
}

/// The sums that are new to one exploration, and the moves out of them.
pub(super) struct Explored<E> {
    /// The number of the first new sum, which is the root.
    pub first: usize,
    pub sums: BudgetedVec<SumKey>,
    /// Each move, as its end and then its start, in increasing order.
    pub moves: BudgetedVec<(u32, u32)>,
    /// The sums whose moves were not followed, each with what is known about it.
    pub ends: BudgetedVec<(u32, E)>,
}

impl<E> Explored<E> {
    pub fn starting_at(first: usize) -> Self {
        let (sums, moves, ends) = Default::default();
        Self { first, sums, moves, ends }
    }

    /// The start of each move to `end`.
    pub fn starts(&self, end: u32) -> impl Iterator<Item = u32> {
        let into = &self.moves[self.moves.partition_point(|step| step.0 < end)..];
        into.iter().take_while(move |step| step.0 == end).map(|step| step.1)
    }
}

impl<P: Position> SumGraph<P> {
    pub fn key(
        &mut self,
        game: &impl Impartial<Position = P>,
        sum: &[P],
        budget: &Budget,
    ) -> Result<SumKey> {
        let mut key = Vec::new();
        number_parts(&mut self.components, game, sum, &mut key, budget)?;
        key.sort_unstable();
        Ok(key)
    }

    pub fn number(&mut self, sum: &SumKey) -> Option<u32> {
        self.numbers.get(sum)
    }

    /// Takes back the numbers of an exploration, which may have failed halfway.
    pub fn forget<E>(&mut self, explored: &Explored<E>) {
        explored.sums.iter().for_each(|sum| self.numbers.update(sum, UNKNOWN));
    }

    fn add<E>(&mut self, sum: &SumKey, new: &mut Explored<E>, budget: &Budget) -> Result<u32> {
        let number = next_number(new.first + new.sums.len())?;
        new.sums.push_owning(sum.clone(), sum.heap_bytes().max(32), budget)?;
        self.numbers.insert(sum, number, budget).map(|()| number)
    }

    /// Numbers a new `root` and all that it leads to, depth first. It stops at the sums that have
    /// numbers already, and at those of which `as_end` knows enough.
    pub fn explore<E>(
        &mut self,
        game: &impl Impartial<Position = P>,
        root: &SumKey,
        new: &mut Explored<E>,
        budget: &Budget,
        as_end: &mut dyn FnMut(&[P]) -> Result<Option<E>>,
    ) -> Result<()> {
        let (mut growth, mut meter) = (Growth::default(), Meter::new(budget));
        let (mut unexplored, mut to) = (BudgetedVec::default(), Vec::new());
        unexplored.push(self.add(root, new, budget)?, budget)?;
        while let Some(start) = unexplored.pop() {
            meter.count_position()?;
            let from = new.sums[start as usize - new.first].clone();
            let position = |&number: &u32| self.components.positions[number as usize].clone();
            let sum: Vec<P> = from.iter().map(position).collect();
            if let Some(known) = as_end(&sum)? {
                new.ends.push((start, known), budget)?;
                continue;
            }
            let before = new.moves.len();
            for place in distinct(&from) {
                let options = self.components.options(
                    (from[place], Side::Left),
                    budget,
                    |position, moves| game.moves(position, moves),
                    |components, sum, numbers| number_parts(components, game, sum, numbers, budget),
                )?;
                for leaves in options.iter() {
                    replace(&from, place, leaves, &mut to);
                    let end = match self.number(&to) {
                        Some(end) => end,
                        None => {
                            let end = self.add(&to, new, budget)?;
                            unexplored.push(end, budget).map(|()| end)?
                        }
                    };
                    meter.spend(1 + to.len() as u64 / 8)?;
                    new.moves.push((end, start), budget)?;
                }
            }
            let moves = next_number(new.moves.len() - before)?;
            let size =
                sum.iter().fold(sum.len() as Number, |all, part| all.saturating_add(part.size()));
            growth.note(size, u64::from(moves) * sum.len() as u64)?;
        }
        new.moves.sort_unstable();
        meter.settle()
    }
}

/// Appends the number of each part of a sum.
fn number_parts<P: Position>(
    components: &mut Components<P>,
    game: &impl Impartial<Position = P>,
    sum: &[P],
    numbers: &mut Vec<u32>,
    budget: &Budget,
) -> Result<()> {
    let mut add = |part: &P| {
        let mut part = part.clone();
        game.canonical(&mut part);
        numbers.push(components.number(&part, budget)?);
        Ok(())
    };
    completed(sum.iter().try_for_each(|position| match game.has_own_ending() {
        true => add(position),
        false => game.parts(position, &mut add),
    }))
    .map(drop)
}
