//! Answers questions about a partizan game: its value, who wins, and with which moves.

use std::fmt;
use std::sync::Arc;

use super::canonical_forms::CanonicalForms;
use super::conjectures::{Conjectures, SearchFirst};
use super::minimax::{Forms, Minimax};
use super::partizan_misere::MisereTurns;
use super::store::Store;
use super::winning_moves::{Visit, first_moves};
use crate::game::{Move, Partizan, PartizanTheory, SearchSize, visit_options};
use crate::values::canonical::{Value, Values};
use crate::{Basis, Budget, Convention, Flow, Outcome, Result, Side, completed};

/// A partizan game with all that has been found out about it. Keep one for many questions.
///
/// Each question is about a sum, given as a slice of components. Its values live in a store of
/// [`Values`], which several solvers may share, so that their values can be added and compared.
/// A solver that is handed another store than the last starts afresh.
pub struct PartizanSolver<G: Partizan, T = ()> {
    pub(super) game: Arc<G>,
    pub(super) theory: T,
    /// These two know values in the store whose id is `values_id`.
    forms: CanonicalForms<G::Position>,
    pub(super) minimax: Minimax<G::Position, Forms<G::Position>>,
    values_id: u64,
    /// Whether the value of a part of unknown length has proved to be too much work.
    pub(super) has_hard_values: bool,
    misere: MisereTurns<G::Position>,
    conjectures: Conjectures,
}

impl<G: Partizan, T> fmt::Debug for PartizanSolver<G, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PartizanSolver").finish_non_exhaustive()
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
        let (forms, minimax, values_id, has_hard_values, misere, conjectures) = Default::default();
        Self { game, theory, forms, minimax, values_id, has_hard_values, misere, conjectures }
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
        self.use_store(values);
        let (game, mut found) = (Arc::clone(&self.game), Vec::new());
        let mut add = |part: &G::Position| {
            found.push(self.part_value(part, values, budget)?);
            Ok(())
        };
        completed(sum.iter().try_for_each(|position| game.parts(position, &mut add)))?;
        Ok(found)
    }

    /// Starts afresh, unless `values` is the store of the last question.
    pub(super) fn use_store(&mut self, values: &Values) {
        if std::mem::replace(&mut self.values_id, values.id()) != values.id() {
            (self.forms, self.minimax) = Default::default();
        }
    }

    pub(super) fn part_value(
        &mut self,
        part: &G::Position,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Value> {
        let mut part = part.clone();
        let is_negated = self.game.canonical_up_to_sign(&mut part);
        let find = |solver: &Self| solver.theory.conjecture(&solver.game, &part);
        let value =
            self.search_first(find, budget, |Self { game, theory, forms, .. }, budget| {
                if let Some(value) = forms.known(&part) {
                    return Ok(value);
                }
                let size = theory.search_size(game, &part, Convention::Normal);
                size.refuse_if_hopeless(Store::<G::Position>::LEAST_BYTES_EACH, budget)?;
                match theory.value(game, &part, values, budget)? {
                    Some(value) => Ok(value),
                    None => forms.value(&**game, theory, &part, values, budget),
                }
            })?;
        if is_negated { values.negative(value, budget) } else { Ok(value) }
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
        self.wins_beside(sum, (side, Value::ZERO), values, budget)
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
}
