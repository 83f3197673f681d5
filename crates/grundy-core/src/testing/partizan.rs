//! The oracle of partizan games.

use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::Arc;

use super::{CONVENTIONS, as_set, listed};
use crate::game::{Move, Partizan, PartizanTheory, Visitor};
use crate::search::PartizanSolver;
use crate::values::canonical::{Value, Values};
use crate::values::dyadic::Dyadic;
use crate::{Budget, Convention, Side};

/// What the definitions say of one sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartizanTruth {
    /// The canonical form of the game with the options' values.
    pub value: Value,
    /// Whether the side that starts wins: by convention, and then by that side.
    pub wins: [[bool; 2]; 2],
    /// The most moves that can still be made, by both sides in any order.
    pub longest_play: u32,
}

/// Plain recursion on whole sums.
#[derive(Debug)]
pub struct PartizanOracle<G: Partizan> {
    game: Arc<G>,
    /// The store of the oracle's values, which the solver is given too.
    pub values: Values,
    known: HashMap<Vec<G::Position>, PartizanTruth>,
    reached: Vec<Vec<G::Position>>,
}

impl<G: Partizan<Position: Debug>> PartizanOracle<G> {
    /// The oracle of a solver's game.
    pub fn of<T: PartizanTheory<G>>(solver: &PartizanSolver<G, T>) -> Self {
        let (values, known, reached) = Default::default();
        Self { game: Arc::clone(solver.game()), values, known, reached }
    }

    /// The sums whose truth is known, each after all its options.
    pub fn reached(&self) -> &[Vec<G::Position>] {
        &self.reached
    }

    fn moves(&self, sum: &[G::Position], side: Side) -> Vec<Move<G::Position>> {
        let budget = &Budget::new();
        let all = listed(budget, |visit| {
            sum.iter().enumerate().try_for_each(|(index, from)| {
                let visit = |to: &[_]| visit(index, to);
                Visitor::run(budget, |all| self.game.moves(from, side, all), visit)
            })
        });
        all.expect("the moves")
    }

    /// The value and the outcomes of a sum.
    pub fn truth(&mut self, sum: &[G::Position]) -> PartizanTruth {
        if let Some(&truth) = self.known.get(sum) {
            return truth;
        }
        let options = Side::BOTH.map(|side| {
            Vec::from_iter(self.moves(sum, side).iter().map(|own| self.truth(&own.apply(sum))))
        });
        let wins = CONVENTIONS.map(|convention| {
            Side::BOTH.map(|side| match &options[side as usize][..] {
                [] => convention == Convention::Misere,
                all => all.iter().any(|to| !to.wins[convention as usize][side.other() as usize]),
            })
        });
        let longest_play =
            options.iter().flatten().map(|to| to.longest_play + 1).max().unwrap_or(0);
        let [left, right] = options.map(|all| Vec::from_iter(all.iter().map(|to| to.value)));
        let value = self.values.game(&left, &right, &Budget::new()).expect("a canonical form");
        self.reached.push(sum.to_vec());
        *self.known.entry(sum.to_vec()).or_insert(PartizanTruth { value, wins, longest_play })
    }

    /// Holds the game's `longest_play` and `sure_lead` to the truth about one sum.
    ///
    /// # Panics
    /// If a bound does not hold.
    #[track_caller]
    pub fn check_bounds(&mut self, sum: &[G::Position]) {
        let (truth, budget) = (self.truth(sum), &Budget::new());
        let bound: Option<u32> = sum.iter().map(|own| self.game.longest_play(own)).sum();
        assert!(bound.is_none_or(|own| own >= truth.longest_play), "longest play of {sum:?}");
        for side in Side::BOTH {
            let lead: Option<i32> = sum.iter().map(|own| self.game.sure_lead(own, side)).sum();
            let Some(lead) = lead else { continue };
            let for_left = if side == Side::Left { lead } else { -lead };
            let bound = self.values.number(Dyadic::new(for_left, 0), budget).expect("a number");
            let holds = self.values.is_as_good(side, truth.value, bound, budget);
            assert_eq!(holds, Ok(true), "{side}'s sure lead of {lead} in {sum:?}");
        }
    }

    /// Holds the game's bounds, and a solver's value, outcomes and winning moves of one sum, to the truth.
    ///
    /// # Panics
    /// If the solver differs or fails.
    #[track_caller]
    pub fn check<T: PartizanTheory<G>>(
        &mut self,
        solver: &mut PartizanSolver<G, T>,
        sum: &[G::Position],
    ) {
        self.check_bounds(sum);
        let (truth, budget) = (self.truth(sum), &Budget::new());
        assert_eq!(solver.value(sum, &mut self.values, budget), Ok(truth.value), "{sum:?}");
        for (convention, side) in CONVENTIONS.into_iter().flat_map(|c| Side::BOTH.map(|s| (c, s))) {
            let wins = |of: PartizanTruth, side: Side| of.wins[convention as usize][side as usize];
            let found = solver.wins_first(sum, side, convention, &mut self.values, budget);
            assert_eq!(found, Ok(wins(truth, side)), "{sum:?}: {side}, {convention:?}");
            let mut expected = self.moves(sum, side);
            expected.retain(|own| !wins(self.known[&own.apply(sum)], side.other()));
            let found = solver.winning_moves(sum, side, convention, &mut self.values, budget);
            assert_eq!(found.map(as_set), Ok(as_set(expected)), "{sum:?}: {side}, {convention:?}");
        }
    }

    /// Checks a sum and about `most` of all that the oracle has reached, and gives their number.
    #[track_caller]
    pub fn check_below<T: PartizanTheory<G>>(
        &mut self,
        solver: &mut PartizanSolver<G, T>,
        sum: &[G::Position],
        most: usize,
    ) -> usize {
        self.check(solver, sum);
        let some = self.reached.iter().step_by(1 + self.reached.len() / most.max(1));
        let some = Vec::from_iter(some.cloned());
        for reached in &some {
            self.check(solver, reached);
        }
        some.len()
    }
}
