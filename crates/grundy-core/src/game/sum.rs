//! Two impartial games side by side.

use std::slice;
use std::sync::Arc;

use super::impartial::{Impartial, SearchSize, Theory};
use super::moves::{Moves, Shortcut, visit_options};
use super::position::Position;
use crate::heaps::tables::Measure;
use crate::search::Solver;
use crate::{Basis, Budget, Convention, Flow, Number, Outcome, Result};

/// The game whose components come from `A` or from `B`. [`Solver::plus`] makes one.
#[derive(Debug)]
pub struct Sum<A, B>(pub Arc<A>, pub Arc<B>);

/// A component of a [`Sum`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Either<A, B> {
    /// A position of the first game.
    First(A),
    /// A position of the second.
    Second(B),
}

impl<A: Position, B: Position> Position for Either<A, B> {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::First(own) => own.heap_bytes(),
            Self::Second(own) => own.heap_bytes(),
        }
    }

    fn size(&self) -> Number {
        match self {
            Self::First(own) => own.size(),
            Self::Second(own) => own.size(),
        }
    }
}

/// Evaluates `$body` for whichever half of `$pair` the component belongs to. `$wrap` makes a
/// component of that half's positions.
macro_rules! in_its_game {
    ($pair:expr, $component:expr, |$half:pat_param, $own:ident, $wrap:pat_param| $body:expr) => {
        match $component {
            Either::First($own) => {
                let ($half, $wrap) = ($pair.0, Either::<A::Position, B::Position>::First);
                $body
            }
            Either::Second($own) => {
                let ($half, $wrap) = ($pair.1, Either::<A::Position, B::Position>::Second);
                $body
            }
        }
    };
}

fn wrapped<P: Clone, Q>(parts: &[P], wrap: impl Fn(P) -> Q) -> Vec<Q> {
    parts.iter().cloned().map(wrap).collect()
}

type Component<A, B> = Either<<A as Impartial>::Position, <B as Impartial>::Position>;

impl<A: Impartial, B: Impartial> Impartial for Sum<A, B> {
    type Position = Component<A, B>;

    fn moves(&self, from: &Self::Position, moves: &mut impl Moves<Self::Position>) -> Flow {
        let budget = moves.budget().clone();
        in_its_game!((&self.0, &self.1), from, |game, own, wrap| {
            visit_options(
                &budget,
                |all| game.moves(own, all),
                |to| moves.to_sum(&wrapped(to, wrap)),
            )
        })
    }

    fn canonical(&self, position: &mut Self::Position) {
        in_its_game!((&self.0, &self.1), position, |game, own, _| game.canonical(own))
    }

    fn parts(
        &self,
        whole: &Self::Position,
        mut visit: impl FnMut(&Self::Position) -> Flow,
    ) -> Flow {
        in_its_game!((&self.0, &self.1), whole, |game, own, wrap| {
            game.parts(own, |part| visit(&wrap(part.clone())))
        })
    }

    fn longest_play(&self, position: &Self::Position) -> Option<u32> {
        in_its_game!((&self.0, &self.1), position, |game, own, _| game.longest_play(own))
    }

    fn always_ends(&self) -> bool {
        self.0.always_ends() && self.1.always_ends()
    }

    fn has_own_ending(&self) -> bool {
        self.0.has_own_ending() || self.1.has_own_ending()
    }

    fn outcome_at_end(&self, end: &Self::Position, convention: Convention) -> Outcome {
        in_its_game!((&self.0, &self.1), end, |game, own, _| game.outcome_at_end(own, convention))
    }
}

/// The theory of a sum is what the solvers of its two games know.
impl<A, S, B, T> Theory<Sum<A, B>> for (Solver<A, S>, Solver<B, T>)
where
    A: Impartial,
    S: Theory<A>,
    B: Impartial,
    T: Theory<B>,
{
    fn basis(&self, _: &Sum<A, B>, at: &Component<A, B>, measure: Measure) -> Basis {
        in_its_game!((&self.0, &self.1), at, |solver, own, _| {
            solver.basis(slice::from_ref(own), measure)
        })
    }

    fn nim_value(
        &mut self,
        _: &Sum<A, B>,
        at: &Component<A, B>,
        budget: &Budget,
    ) -> Result<Option<Number>> {
        in_its_game!((&mut self.0, &mut self.1), at, |solver, own, _| {
            solver.nim_value(slice::from_ref(own), budget).map(Some)
        })
    }

    fn has_nim_value(
        &mut self,
        _: &Sum<A, B>,
        at: &Component<A, B>,
        value: Number,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        in_its_game!((&mut self.0, &mut self.1), at, |solver, own, _| {
            solver.has_nim_value(slice::from_ref(own), value, budget).map(Some)
        })
    }

    fn outcome(
        &mut self,
        _: &Sum<A, B>,
        at: &Component<A, B>,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        in_its_game!((&mut self.0, &mut self.1), at, |solver, own, _| {
            solver.outcome_by_theory(own, convention, budget)
        })
    }

    fn moves_to_value(
        &mut self,
        _: &Sum<A, B>,
        from: &Component<A, B>,
        value: Number,
        moves: &mut impl Moves<Component<A, B>>,
        budget: &Budget,
    ) -> Shortcut {
        in_its_game!((&mut self.0, &mut self.1), from, |solver, own, wrap| {
            let send = |_, to: &[_]| moves.to_sum(&wrapped(to, wrap));
            solver.visit_moves_to_value(slice::from_ref(own), value, budget, send).map(|()| true)
        })
    }

    fn nim_heaps(
        &mut self,
        _: &Sum<A, B>,
        at: &Component<A, B>,
        budget: &Budget,
    ) -> Result<Option<Vec<Number>>> {
        in_its_game!((&mut self.0, &mut self.1), at, |solver, own, _| {
            solver.nim_heaps(slice::from_ref(own), budget)
        })
    }

    fn can_repeat(
        &mut self,
        _: &Sum<A, B>,
        at: &Component<A, B>,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        in_its_game!((&mut self.0, &mut self.1), at, |solver, own, _| {
            solver.can_repeat(slice::from_ref(own), budget).map(Some)
        })
    }

    fn search_size(&self, _: &Sum<A, B>, at: &Component<A, B>, play: Convention) -> SearchSize {
        in_its_game!((&self.0, &self.1), at, |solver, own, _| {
            solver.search_size(slice::from_ref(own), play)
        })
    }
}
