//! Retrograde analysis: outcomes where positions can repeat, found backwards from the ends.
//!
//! A position is won once one option is known to be lost, and lost once all are known to be won.
//! What is never settled is a draw. For an outcome, positions from which nothing can repeat serve
//! as the ends. For remoteness, only those without a move do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::solver::{Solver, no_sums};
use super::sum_graph::{Explored, SumGraph};
use crate::budgeted::BudgetedVec;
use crate::game::{Impartial, Position, Theory, visit_options};
use crate::{Budget, Convention, Outcome, Result, Stop, completed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Settled {
    pub outcome: Outcome,
    /// The moves until an end, if the winner hurries and the loser delays.
    pub distance: u32,
}

const DRAW: Settled = Settled { outcome: Outcome::D, distance: 0 };

/// The sums settled so far, under one convention and with one kind of end.
pub(super) struct Retrograde<P> {
    graph: SumGraph<P>,
    /// By their numbers in the graph.
    settled: BudgetedVec<Settled>,
}

impl<P> Default for Retrograde<P> {
    fn default() -> Self {
        Self { graph: SumGraph::default(), settled: BudgetedVec::default() }
    }
}

impl<G: Impartial, T: Theory<G>> Solver<G, T> {
    /// The analysis is taken out while it runs, as it asks this solver about the ends.
    pub(super) fn settle(
        &mut self,
        sum: &[G::Position],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Settled> {
        let mut retrograde = std::mem::take(&mut self.retrograde[convention as usize]);
        let settled = retrograde.settle(&*Arc::clone(self.game()), sum, budget, &mut |sum| {
            let is_end = !self.can_repeat(sum, budget)?;
            is_end.then(|| self.outcome(sum, convention, budget)).transpose()
        });
        self.retrograde[convention as usize] = retrograde;
        settled
    }

    /// Steinhaus's remoteness: the moves that are left if the winner hurries and the loser stalls.
    /// A draw has none. It does not follow from the components, so the whole sum is searched.
    pub fn remoteness(
        &mut self,
        sum: &[G::Position],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<u32>> {
        let game = &*self.values.game;
        let mut if_over = |sum: &[G::Position]| {
            if game.has_own_ending() && (sum.len() != 1 || convention == Convention::Misere) {
                return Err(no_sums());
            }
            for from in sum {
                let first =
                    visit_options(budget, |all| game.moves(from, all), |_| Err(Stop::Enough));
                if !completed(first)? {
                    return Ok(None);
                }
            }
            Ok(Some(match sum {
                [end] => game.outcome_at_end(end, convention),
                _ => Outcome::won_if(convention == Convention::Misere),
            }))
        };
        let settled =
            self.remoteness[convention as usize].settle(game, sum, budget, &mut if_over)?;
        Ok((settled.outcome != Outcome::D).then_some(settled.distance))
    }
}

impl<P: Position> Retrograde<P> {
    fn settle(
        &mut self,
        game: &impl Impartial<Position = P>,
        sum: &[P],
        budget: &Budget,
        as_end: &mut dyn FnMut(&[P]) -> Result<Option<Outcome>>,
    ) -> Result<Settled> {
        let root = self.graph.key(game, sum, budget)?;
        if let Some(number) = self.graph.number(&root) {
            return Ok(self.settled[number as usize]);
        }
        let mut new = Explored::starting_at(self.settled.len());
        let explored = self.graph.explore(game, &root, &mut new, budget, as_end);
        if let Err(error) = explored.and_then(|()| self.work_back(&new, budget)) {
            self.graph.forget(&new);
            self.settled.truncate(new.first);
            return Err(error);
        }
        Ok(self.settled[new.first])
    }

    /// Takes the settled positions nearest first, so that each distance is final when it is set.
    fn work_back(&mut self, new: &Explored<Outcome>, budget: &Budget) -> Result<()> {
        self.settled.resize(new.first + new.sums.len(), DRAW, budget)?;
        new.ends.iter().for_each(|&(end, outcome)| self.settled[end as usize].outcome = outcome);
        // For each new sum, how many of its options are not yet known to be won by the opponent.
        let mut undecided = BudgetedVec::filled(0u32, new.sums.len(), budget)?;
        new.moves.iter().for_each(|&(_, start)| undecided[start as usize - new.first] += 1);
        let _queue_claim = budget.reserve(new.moves.len() * size_of::<(u32, u32)>())?;
        let ends = new.moves.chunk_by(|a, b| a.0 == b.0).map(|into| into[0].0);
        let mut queue: BinaryHeap<_> = ends
            .filter(|&end| self.settled[end as usize] != DRAW)
            .map(|end| Reverse((self.settled[end as usize].distance, end)))
            .collect();
        while let Some(Reverse((distance, end))) = queue.pop() {
            let is_lost = self.settled[end as usize].outcome == Outcome::P;
            for start in new.starts(end) {
                budget.spend(1)?;
                let undecided = &mut undecided[start as usize - new.first];
                *undecided -= 1;
                if self.settled[start as usize] == DRAW && (is_lost || *undecided == 0) {
                    let outcome = Outcome::won_if(is_lost);
                    self.settled[start as usize] = Settled { outcome, distance: distance + 1 };
                    queue.push(Reverse((distance + 1, start)));
                }
            }
        }
        Ok(())
    }
}
