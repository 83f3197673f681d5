//! The moves of an impartial sum that win, that draw, or that reach a given nim value.

use std::sync::Arc;

use super::nim_values::{NimValues, nim_sum};
use super::retrograde::Settled;
use super::solver::{Solver, adds_values};
use crate::budgeted::BudgetedVec;
use crate::game::{AnyVisitor, Impartial, Move, Position, Theory, visit_options};
use crate::heaps::tables::Measure;
use crate::{Budget, Convention, Flow, Number, Outcome, Result, Stop, completed};

/// Takes a move, as the index of its component and what it leaves there.
pub(super) type Visit<'a, P> = &'a mut dyn FnMut(usize, &[P]) -> Flow;

/// The first `most` moves of `generate`, and whether it has no others.
pub(super) fn first_moves<P: Position>(
    most: usize,
    budget: &Budget,
    generate: impl FnOnce(Visit<P>) -> Flow,
) -> Result<(BudgetedVec<Move<P>>, bool)> {
    let mut list = BudgetedVec::default();
    let is_complete = completed(generate(&mut |component, leaves| {
        if list.len() == most {
            return Err(Stop::Enough);
        }
        let bytes = size_of_val(leaves) + leaves.iter().map(P::heap_bytes).sum::<usize>();
        Ok(list.push_owning(Move { component, leaves: leaves.to_vec() }, bytes, budget)?)
    }))?;
    Ok((list, is_complete))
}

impl<G: Impartial, T: Theory<G>> Solver<G, T> {
    /// Every move to a P-position. Always playing the first one wins in the end.
    pub fn winning_moves(
        &mut self,
        sum: &[G::Position],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<Move<G::Position>>> {
        let all = |visit: Visit<_>| self.visit_winning_moves(sum, convention, budget, visit);
        Ok(first_moves(usize::MAX, budget, all)?.0.to_vec())
    }

    /// Hands the winning moves to `visit` as they are found, each as the index of its component and
    /// what it leaves there. `visit` may end the walk, so this serves where they are too many to list.
    pub fn visit_winning_moves(
        &mut self,
        sum: &[G::Position],
        convention: Convention,
        budget: &Budget,
        mut visit: impl FnMut(usize, &[G::Position]) -> Flow,
    ) -> Flow {
        if self.outcome(sum, convention, budget)? != Outcome::N {
            return Ok(());
        }
        let flow = self.all_winning_moves(sum, convention, budget, &mut visit);
        let (game, look_ahead) = (&*self.values.game, &mut self.look_ahead[convention as usize]);
        match (flow, sum) {
            (Err(Stop::Failed(error)), [from])
                if error.is_too_deep() && look_ahead.known(game, from).is_some() =>
            {
                look_ahead.winning_moves(game, from, &budget.fork(), |leaves| visit(0, leaves))
            }
            (flow, _) => flow,
        }
    }

    /// Like [`visit_winning_moves`](Self::visit_winning_moves), for the moves that keep a draw. A
    /// position that is not drawn has none.
    pub fn visit_drawing_moves(
        &mut self,
        sum: &[G::Position],
        convention: Convention,
        budget: &Budget,
        mut visit: impl FnMut(usize, &[G::Position]) -> Flow,
    ) -> Flow {
        if self.outcome(sum, convention, budget)? != Outcome::D {
            return Ok(());
        }
        self.each_move(sum, budget, &mut |solver, component, leaves, after| {
            let draws = solver.outcome(after, convention, budget)? == Outcome::D;
            if draws { visit(component, leaves) } else { Ok(()) }
        })
    }

    /// The sum is an N-position.
    fn all_winning_moves(
        &mut self,
        sum: &[G::Position],
        convention: Convention,
        budget: &Budget,
        visit: Visit<G::Position>,
    ) -> Flow {
        if self.can_repeat(sum, budget)? {
            return match adds_values(sum, convention) {
                true => self.loopy_winning_moves(sum, budget, visit),
                false => self.quickest_wins_first(sum, convention, budget, visit),
            };
        }
        let has_values = convention == Convention::Normal && !self.game().has_own_ending();
        if let [from] = sum {
            let NimValues { game, theory, seeker, .. } = &mut self.values;
            let goal = (Measure::Outcome(convention), 0);
            if let Some(seeker) = seeker
                && seeker.moves_to(from, goal, budget, &mut |leaves| visit(0, leaves))?
            {
                return Ok(());
            }
            let by_theory = visit_options(
                budget,
                |moves| {
                    Ok(theory.winning_moves(game, from, convention, moves, budget)?
                        || has_values && theory.moves_to_value(game, from, 0, moves, budget)?)
                },
                |leaves| visit(0, leaves),
            );
            if by_theory? {
                return Ok(());
            }
        } else if has_values {
            return self.visit_moves_to_value(sum, 0, budget, visit);
        }
        if convention == Convention::Misere && self.nim_heaps(sum, budget)?.is_some() {
            return self.tame_winning_moves(sum, budget, visit);
        }
        self.each_move(sum, budget, &mut |solver, component, leaves, after| {
            let wins = solver.outcome_without_repetition(after, convention, budget)? == Outcome::P;
            if wins { visit(component, leaves) } else { Ok(()) }
        })
    }

    /// Like [`visit_winning_moves`](Self::visit_winning_moves), for the moves to a nim value.
    pub fn visit_moves_to_value(
        &mut self,
        sum: &[G::Position],
        value: Number,
        budget: &Budget,
        mut visit: impl FnMut(usize, &[G::Position]) -> Flow,
    ) -> Flow {
        if let [from] = sum {
            return self.component_to_value(from, value, budget, &mut |leaves| visit(0, leaves));
        }
        // The moves in the longest component may be found without its value.
        let longest = self.values.longest(sum);
        if let Some(index) = longest {
            let others = self.nim_value(&[&sum[..index], &sum[index + 1..]].concat(), budget)?;
            self.component_to_value(&sum[index], value ^ others, budget, &mut |to| {
                visit(index, to)
            })?;
        }
        let values = sum.chunks(1).map(|component| self.nim_value(component, budget));
        let values = values.collect::<Result<Vec<_>>>()?;
        let change = nim_sum(&values) ^ value;
        // A component whose moves are out of reach must not hide those of the others.
        let mut missed = None;
        let rest = sum.iter().zip(values).enumerate().filter(|&(index, _)| Some(index) != longest);
        for (index, (from, own)) in rest.filter(|_| change != 0) {
            match self.component_to_value(from, own ^ change, budget, &mut |to| visit(index, to)) {
                Err(Stop::Failed(error)) if error.is_limit() => {
                    missed.get_or_insert(error);
                    budget.check()?;
                }
                flow => flow?,
            }
        }
        missed.map_or(Ok(()), |error| Err(error.into()))
    }

    fn component_to_value(
        &mut self,
        from: &G::Position,
        value: Number,
        budget: &Budget,
        visit: &mut dyn FnMut(&[G::Position]) -> Flow,
    ) -> Flow {
        if let Some(seeker) = &mut self.values.seeker
            && seeker.moves_to(from, (Measure::NimValue, value), budget, visit)?
        {
            return Ok(());
        }
        let (game, theory) = (Arc::clone(self.game()), self.theory_mut());
        let by_theory =
            |moves: &mut AnyVisitor<_>| theory.moves_to_value(&game, from, value, moves, budget);
        if visit_options(budget, by_theory, &mut *visit)? {
            return Ok(());
        }
        visit_options(
            budget,
            |moves| game.moves(from, moves),
            |leaves| if self.nim_value(leaves, budget)? == value { visit(leaves) } else { Ok(()) },
        )
    }

    /// Visits every move, with the solver and the sum after it.
    #[expect(clippy::type_complexity, reason = "the closure is used once")]
    fn each_move(
        &mut self,
        sum: &[G::Position],
        budget: &Budget,
        visit: &mut dyn FnMut(&mut Self, usize, &[G::Position], &[G::Position]) -> Flow,
    ) -> Flow {
        let game = Arc::clone(self.game());
        sum.iter().enumerate().try_for_each(|(index, from)| {
            let in_the_sum = |leaves: &[G::Position]| {
                budget.spend(sum.len() as u64 / 8)?;
                visit(self, index, leaves, &[&sum[..index], leaves, &sum[index + 1..]].concat())
            };
            visit_options(budget, |moves| game.moves(from, moves), in_the_sum)
        })
    }

    /// A P-position of misère Nim has the nim value 0 or 1. The theory that lists such moves is
    /// also needed to judge them, so they are taken in growing batches.
    fn tame_winning_moves(
        &mut self,
        sum: &[G::Position],
        budget: &Budget,
        visit: Visit<G::Position>,
    ) -> Flow {
        for value in 0..=1 {
            let (mut judged, mut is_complete) = (0, false);
            while !is_complete {
                let all = |add: Visit<_>| self.visit_moves_to_value(sum, value, budget, add);
                let batch;
                (batch, is_complete) = first_moves(4 * judged + 16, budget, all)?;
                for candidate in &batch[judged..] {
                    budget.spend(1 + sum.len() as u64 / 8)?;
                    if self.outcome(&candidate.apply(sum), Convention::Misere, budget)?
                        == Outcome::P
                    {
                        visit(candidate.component, &candidate.leaves)?;
                    }
                }
                judged = batch.len();
            }
        }
        Ok(())
    }

    /// A player who merely keeps the win may go round for ever.
    fn quickest_wins_first(
        &mut self,
        sum: &[G::Position],
        convention: Convention,
        budget: &Budget,
        visit: Visit<G::Position>,
    ) -> Flow {
        let mut winning = BudgetedVec::default();
        self.each_move(sum, budget, &mut |solver, component, leaves, after| {
            let Settled { outcome, distance } = solver.settle(after, convention, budget)?;
            if outcome == Outcome::P {
                winning.push((distance, component, leaves.to_vec()), budget)?;
            }
            Ok(())
        })?;
        winning.sort_by_cached_key(|&(distance, ..)| distance);
        winning.iter().try_for_each(|(_, component, leaves)| visit(*component, leaves))
    }
}
