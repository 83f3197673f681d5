//! The oracle of impartial games.

use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::Arc;

use super::{CONVENTIONS, as_set, listed};
use crate::game::{Impartial, Move, Theory, Visitor};
use crate::search::Solver;
use crate::{Budget, Number, Outcome, Result};

/// What the definitions say of one sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Truth {
    /// The mex of the options' values.
    pub nim_value: Number,
    /// In normal and in misère play.
    pub outcomes: [Outcome; 2],
    /// The most moves that can still be made.
    pub longest_play: u32,
}

/// Plain recursion on whole sums, for a game that always ends.
///
/// ```
/// use grundy_core::game::{Impartial, Moves};
/// use grundy_core::{Flow, search::Solver, testing::Oracle};
///
/// struct TwoHeaps;
///
/// impl Impartial for TwoHeaps {
///     type Position = [u8; 2];
///
///     fn moves(&self, &[x, y]: &[u8; 2], moves: &mut impl Moves<[u8; 2]>) -> Flow {
///         (0..x).try_for_each(|x| moves.to(&[x, y]))?;
///         (0..y).try_for_each(|y| moves.to(&[x, y]))
///     }
///
///     fn canonical(&self, heaps: &mut [u8; 2]) {
///         heaps.sort();
///     }
/// }
///
/// let mut solver = Solver::new(TwoHeaps);
/// assert_eq!(Oracle::of(&solver).check_all_below(&mut solver, &[[3, 4]]), 20);
/// ```
#[derive(Debug)]
pub struct Oracle<G: Impartial> {
    game: Arc<G>,
    known: HashMap<Vec<G::Position>, Truth>,
    reached: Vec<Vec<G::Position>>,
}

impl<G: Impartial<Position: Debug>> Oracle<G> {
    /// The oracle of a solver's game.
    pub fn of<T: Theory<G>>(solver: &Solver<G, T>) -> Self {
        Self { game: Arc::clone(solver.game()), known: HashMap::new(), reached: Vec::new() }
    }

    /// The sums whose truth is known, each after all its options.
    pub fn reached(&self) -> &[Vec<G::Position>] {
        &self.reached
    }

    fn moves(&self, sum: &[G::Position], budget: &Budget) -> Result<Vec<Move<G::Position>>> {
        listed(budget, |visit| {
            sum.iter().enumerate().try_for_each(|(index, from)| {
                Visitor::run(budget, |all| self.game.moves(from, all), |to: &[_]| visit(index, to))
            })
        })
    }

    /// The value and the outcomes of a sum.
    pub fn truth(&mut self, sum: &[G::Position], budget: &Budget) -> Result<Truth> {
        if let Some(&truth) = self.known.get(sum) {
            return Ok(truth);
        }
        let moves = self.moves(sum, budget)?;
        let below = moves.iter().map(|own| self.truth(&own.apply(sum), budget));
        let below = below.collect::<Result<Vec<_>>>()?;
        let is_reached = |value: &Number| below.iter().any(|option| option.nim_value == *value);
        let nim_value = (0..).take_while(is_reached).count() as Number;
        let outcomes = CONVENTIONS.map(|convention| match sum {
            [end] if below.is_empty() => self.game.outcome_at_end(end, convention),
            _ if below.is_empty() => Outcome::won_if(convention == CONVENTIONS[1]),
            _ => Outcome::won_if(
                below.iter().any(|to| to.outcomes[convention as usize] == Outcome::P),
            ),
        });
        let longest_play = below.iter().map(|to| to.longest_play + 1).max().unwrap_or(0);
        let truth = Truth { nim_value, outcomes, longest_play };
        self.known.insert(sum.to_vec(), truth);
        self.reached.push(sum.to_vec());
        Ok(truth)
    }

    /// Holds all that a solver says of one sum to the truth: outcomes and winning moves in both
    /// conventions, the nim value, the moves to each value, and the game's bound on the longest play.
    ///
    /// # Panics
    /// If the solver differs or fails.
    #[track_caller]
    pub fn check<T: Theory<G>>(&mut self, solver: &mut Solver<G, T>, sum: &[G::Position]) {
        let budget = &Budget::new();
        let truth = self.truth(sum, budget).expect("plain search");
        let moves = self.moves(sum, budget).expect("the moves");
        let after = |own: &Move<_>| self.known[&own.apply(sum)];
        let those = |wanted: &dyn Fn(Truth) -> bool| {
            Ok(as_set(moves.iter().filter(|own| wanted(after(own))).cloned()))
        };
        let bound: Option<u32> = sum.iter().map(|own| self.game.longest_play(own)).sum();
        assert!(bound.is_none_or(|own| own >= truth.longest_play), "longest play of {sum:?}");
        let has_values = !self.game.has_own_ending();
        for &convention in &CONVENTIONS[..if has_values { 2 } else { 1 }] {
            let index = convention as usize;
            let outcome = solver.outcome(sum, convention, budget);
            assert_eq!(outcome, Ok(truth.outcomes[index]), "{convention:?} outcome of {sum:?}");
            let winning = solver.winning_moves(sum, convention, budget).map(as_set);
            let expected = those(&|to| to.outcomes[index] == Outcome::P);
            assert_eq!(winning, expected, "{convention:?} winning moves of {sum:?}");
        }
        if has_values {
            assert_eq!(solver.nim_value(sum, budget), Ok(truth.nim_value), "value of {sum:?}");
            let largest = moves.iter().map(|own| after(own).nim_value).max().unwrap_or(0);
            for value in 0..=largest + 2 {
                assert_eq!(
                    solver.has_nim_value(sum, value, budget),
                    Ok(value == truth.nim_value),
                    "{sum:?} is {value}"
                );
                let found =
                    listed(budget, |to| solver.visit_moves_to_value(sum, value, budget, to));
                assert_eq!(
                    found.map(as_set),
                    those(&|to| to.nim_value == value),
                    "{sum:?} to {value}"
                );
            }
        }
    }

    /// Checks a sum and all that the oracle has reached, and gives their number.
    #[track_caller]
    pub fn check_all_below<T: Theory<G>>(
        &mut self,
        solver: &mut Solver<G, T>,
        sum: &[G::Position],
    ) -> usize {
        self.check(solver, sum);
        for reached in self.reached.clone() {
            self.check(solver, &reached);
        }
        self.reached.len()
    }
}
