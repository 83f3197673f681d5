//! Answers questions about a partizan game: by canonical forms in normal play, by search in misère.

use std::fmt;
use std::sync::Arc;

use super::canonical_forms::{Context, Recent, from_options};
use super::conjectures::{Conjectures, SearchFirst};
use super::partizan_misere::MisereTurns;
use super::recursion::Search;
use super::store::Store;
use super::winning_moves::{Visit, first_moves};
use crate::budgeted::BudgetedVec;
use crate::game::{AnyVisitor, Move, Partizan, PartizanTheory, SearchSize, visit_options};
use crate::values::canonical::{Value, Values};
use crate::{Basis, Budget, Convention, Flow, Outcome, Result, Side, completed};

/// A partizan game with all that has been found out about it. Keep one for many questions.
///
/// Each question is about a sum, given as a slice of components. Its values live in a store of
/// [`Values`], which several solvers may share, so that their values can be added and compared.
/// A solver that is handed another store than the last starts afresh.
pub struct PartizanSolver<G: Partizan, T = ()> {
    game: Arc<G>,
    theory: T,
    /// The value of each canonical part, in the store whose id is `values_id`.
    store: Store<G::Position>,
    values_id: u64,
    recent: Recent<G::Position>,
    misere: MisereTurns<G::Position>,
    conjectures: Conjectures,
}

impl<G: Partizan, T> fmt::Debug for PartizanSolver<G, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PartizanSolver").field("store", &self.store).finish_non_exhaustive()
    }
}

impl<G: Partizan> PartizanSolver<G> {
    /// A solver that has the moves alone.
    pub fn new(game: G) -> Self {
        Self::with_theory(game, ())
    }
}

impl<G: Partizan, T: PartizanTheory<G>> SearchFirst for PartizanSolver<G, T> {
    const STEPS: u64 = 10_000_000;

    fn conjectures(&mut self) -> &mut Conjectures {
        &mut self.conjectures
    }

    fn assume(&mut self) {
        self.theory.assume_conjectures();
    }
}

impl<G: Partizan, T: PartizanTheory<G>> PartizanSolver<G, T> {
    /// A solver that asks `theory` before it searches.
    pub fn with_theory(game: G, theory: T) -> Self {
        Self::sharing(Arc::new(game), theory)
    }

    /// Like [`with_theory`](Self::with_theory), for one of several solvers of the same game.
    pub fn sharing(game: Arc<G>, theory: T) -> Self {
        let (store, values_id, recent, misere, conjectures) = Default::default();
        Self { game, theory, store, values_id, recent, misere, conjectures }
    }

    /// The rules.
    pub fn game(&self) -> &Arc<G> {
        &self.game
    }

    /// The theory, with the tables that it has built.
    pub fn theory(&self) -> &T {
        &self.theory
    }

    /// The theory, to be asked directly.
    pub fn theory_mut(&mut self) -> &mut T {
        &mut self.theory
    }

    /// Whether a formula that was only checked may answer what search cannot reach. By default none
    /// does. [`basis`](Self::basis) tells whether one has.
    pub fn allow_conjectures(&mut self, allowed: bool) {
        self.conjectures.are_allowed = allowed;
    }

    /// What the values given so far for a sum rest on. Misère outcomes always rest on search.
    pub fn basis(&self, sum: &[G::Position]) -> Basis {
        let each = self.parts(sum).into_iter().map(|part| self.theory.basis(&self.game, &part));
        self.conjectures.assumed.iter().cloned().chain(each).collect()
    }

    /// At least how much a search of a sum must visit: as much as that of any one part.
    pub fn search_size(&self, sum: &[G::Position], convention: Convention) -> SearchSize {
        let size = |part| self.theory.search_size(&self.game, &part, convention);
        let sizes = self.parts(sum).into_iter().map(size);
        sizes.max_by(|a, b| a.positions.total_cmp(&b.positions)).unwrap_or_default()
    }

    /// The parts of a sum in order, each as it is searched: canonical, and perhaps negated.
    fn parts(&self, sum: &[G::Position]) -> Vec<G::Position> {
        let mut parts = Vec::new();
        for position in sum {
            // The walk is never ended here, and a game has no reason of its own to fail.
            _ = self.game.parts(position, |part| {
                parts.push(part.clone());
                Ok(())
            });
        }
        parts.iter_mut().for_each(|part| _ = self.game.canonical_up_to_sign(part));
        parts
    }

    /// The value of each part of a sum, in the order in which the game visits them.
    pub fn part_values(
        &mut self,
        sum: &[G::Position],
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Vec<Value>> {
        if std::mem::replace(&mut self.values_id, values.id()) != values.id() {
            (self.store, self.recent) = Default::default();
        }
        let (game, mut found) = (Arc::clone(&self.game), Vec::new());
        let mut add = |part: &G::Position| {
            let mut part = part.clone();
            let is_negated = game.canonical_up_to_sign(&mut part);
            let find = |solver: &Self| solver.theory.conjecture(&game, &part);
            let value =
                |solver: &mut Self, budget: &Budget| solver.part_value(&part, values, budget);
            let value = self.search_first(find, budget, value)?;
            found.push(if is_negated { values.negative(value, budget)? } else { value });
            Ok(())
        };
        completed(sum.iter().try_for_each(|position| game.parts(position, &mut add)))?;
        Ok(found)
    }

    fn part_value(
        &mut self,
        part: &G::Position,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Value> {
        let Self { game, theory, store, recent, .. } = self;
        if let Some(value) = store.get(part) {
            return Ok(Value::from_index(value));
        }
        let size = theory.search_size(game, part, Convention::Normal);
        size.refuse_if_hopeless(Store::<G::Position>::LEAST_BYTES_EACH, budget)?;
        if let Some(value) = theory.value(game, part, values, budget)? {
            return Ok(value);
        }
        let context =
            Context { game: &**game, theory, values, recent, options: BudgetedVec::default() };
        let search = Search::new(store, context, from_options, budget);
        search.watching_growth(game.always_ends(), part).solve(part).map(Value::from_index)
    }

    /// The canonical form, in normal play.
    pub fn value(
        &mut self,
        sum: &[G::Position],
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Value> {
        let parts = self.part_values(sum, values, budget)?;
        values.total(parts, budget)
    }

    /// Whether `side` wins when it moves first.
    pub fn wins_first(
        &mut self,
        sum: &[G::Position],
        side: Side,
        convention: Convention,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<bool> {
        if convention == Convention::Misere {
            let size = self.search_size(sum, convention);
            size.refuse_if_hopeless(Store::<Vec<u32>>::LEAST_BYTES_EACH, budget)?;
            return self.misere.wins_first(&*self.game, sum, side, budget);
        }
        let value = self.value(sum, values, budget)?;
        values.wins_first(side, value, budget)
    }

    /// Who wins: `L`, `R`, `N` or `P`.
    pub fn outcome(
        &mut self,
        sum: &[G::Position],
        convention: Convention,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Outcome> {
        let mut wins_first = |side| self.wins_first(sum, side, convention, values, budget);
        Ok(Outcome::of_starts(wins_first(Side::Left)?, wins_first(Side::Right)?))
    }

    /// Every winning move of `side`, when it moves first.
    pub fn winning_moves(
        &mut self,
        sum: &[G::Position],
        side: Side,
        convention: Convention,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Vec<Move<G::Position>>> {
        let all = |visit: Visit<_>| {
            self.visit_winning_moves(sum, side, convention, values, budget, visit)
        };
        Ok(first_moves(usize::MAX, budget, all)?.0.to_vec())
    }

    /// Hands the winning moves to `visit` as they are found, each as the index of its component and
    /// what it leaves there. `visit` may end the walk.
    pub fn visit_winning_moves(
        &mut self,
        sum: &[G::Position],
        side: Side,
        convention: Convention,
        values: &mut Values,
        budget: &Budget,
        mut visit: impl FnMut(usize, &[G::Position]) -> Flow,
    ) -> Flow {
        if !self.wins_first(sum, side, convention, values, budget)? {
            return Ok(());
        }
        if convention == Convention::Normal {
            return self.visit_moves_reaching(sum, (side, Value::ZERO), values, budget, visit);
        }
        let Self { game, misere, .. } = self;
        sum.iter().enumerate().try_for_each(|(index, from)| {
            let judge = |leaves: &[G::Position]| {
                let after = [&sum[..index], leaves, &sum[index + 1..]].concat();
                let loses = misere.wins_first(&**game, &after, side.other(), budget)?;
                if loses { Ok(()) } else { visit(index, leaves) }
            };
            visit_options(budget, |moves| game.moves(from, side, moves), judge)
        })
    }

    /// Likewise for the moves to positions that `side` likes at least as well as `goal`.
    pub fn visit_moves_reaching(
        &mut self,
        sum: &[G::Position],
        (side, goal): (Side, Value),
        values: &mut Values,
        budget: &Budget,
        mut visit: impl FnMut(usize, &[G::Position]) -> Flow,
    ) -> Flow {
        let game = Arc::clone(&self.game);
        let each = sum.chunks(1).map(|component| self.value(component, values, budget));
        let each = each.collect::<Result<Vec<_>>>()?;
        for (index, from) in sum.iter().enumerate() {
            let others = values.total([&each[..index], &each[index + 1..]].concat(), budget)?;
            let goal = values.difference(goal, others, budget)?;
            let by_theory = |moves: &mut AnyVisitor<_>| {
                self.theory.moves_reaching(&game, from, (side, goal), values, moves, budget)
            };
            if visit_options(budget, by_theory, |leaves| visit(index, leaves))? {
                continue;
            }
            let judge = |leaves: &[G::Position]| {
                let value = self.value(leaves, values, budget)?;
                let reaches = values.is_as_good(side, value, goal, budget)?;
                if reaches { visit(index, leaves) } else { Ok(()) }
            };
            visit_options(budget, |moves| game.moves(from, side, moves), judge)?;
        }
        Ok(())
    }
}
