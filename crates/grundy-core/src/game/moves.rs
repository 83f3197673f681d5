//! Where a game sends its moves.

use std::slice;

use super::position::Position;
use crate::search::Meter;
use crate::{Budget, Flow, Result, Stop};

/// The result of an optional faster method: `Ok(false)` if it does not apply, and sent nothing.
pub type Shortcut = Result<bool, Stop>;

/// Takes the options of a position, one at a time. It counts them against the budget, and says
/// when it has seen enough. So a game with 10^30 moves needs no care of its own: `?` ends its loop.
pub trait Moves<P> {
    /// A move that leaves the sum of these independent games, as when a heap is split.
    fn to_sum(&mut self, parts: &[P]) -> Flow;

    /// The limits, for a game that does long work between two moves.
    fn budget(&self) -> &Budget;

    /// A move to one position.
    #[inline(always)]
    fn to(&mut self, position: &P) -> Flow {
        self.to_sum(slice::from_ref(position))
    }

    /// A move to a list with one number changed. The list is left as it was.
    #[inline(always)]
    fn change<N: Copy>(&mut self, position: &mut P, index: usize, new: N) -> Flow
    where
        P: AsMut<[N]>,
    {
        let old = std::mem::replace(&mut position.as_mut()[index], new);
        let flow = self.to(position);
        position.as_mut()[index] = old;
        flow
    }
}

/// A move in a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move<P> {
    /// The index of the component that is moved in.
    pub component: usize,
    /// What is left in its place.
    pub leaves: Vec<P>,
}

impl<P: Clone> Move<P> {
    /// The sum after the move.
    pub fn apply(&self, sum: &[P]) -> Vec<P> {
        [&sum[..self.component], &self.leaves, &sum[self.component + 1..]].concat()
    }
}

/// [`Moves`] as a closure, which counts its own steps.
#[derive(Debug)]
pub struct Visitor<'a, F> {
    budget: &'a Budget,
    visit: F,
    /// The closure's reason to stop is kept here, so a game that drops it cannot spoil an answer.
    stop: Option<Stop>,
}

impl<'a, F> Visitor<'a, F> {
    /// Runs `generate`, and hands each of its moves to `visit`. It ends with the first `Err` of
    /// `visit`, if there is one.
    #[inline(always)]
    pub fn run<P, T: Default>(
        budget: &'a Budget,
        generate: impl FnOnce(&mut Self) -> Result<T, Stop>,
        visit: F,
    ) -> Result<T, Stop>
    where
        F: FnMut(&[P]) -> Flow,
    {
        let mut visitor = Self { budget, visit, stop: None };
        match (generate(&mut visitor), visitor.stop) {
            (_, Some(stop)) => Err(stop),
            (Err(Stop::Enough), None) => Ok(T::default()),
            (result, None) => result,
        }
    }
}

impl<P, F: FnMut(&[P]) -> Flow> Moves<P> for Visitor<'_, F> {
    #[inline(always)]
    fn to_sum(&mut self, parts: &[P]) -> Flow {
        (self.visit)(parts).map_err(|stop| {
            self.stop.get_or_insert(stop);
            Stop::Enough
        })
    }

    fn budget(&self) -> &Budget {
        self.budget
    }
}

/// A [`Visitor`] whose closure is called through a pointer.
pub type AnyVisitor<'a, 'b, P> = Visitor<'a, &'b mut dyn FnMut(&[P]) -> Flow>;

/// Like [`Visitor::run`], but counts each move against the budget. It is compiled once for each
/// game, so it suits the loops that are not hot.
pub fn visit_options<P: Position, T: Default>(
    budget: &Budget,
    generate: impl FnOnce(&mut AnyVisitor<P>) -> Result<T, Stop>,
    mut visit: impl FnMut(&[P]) -> Flow,
) -> Result<T, Stop> {
    let mut meter = Meter::new(budget);
    let mut counted = |parts: &[P]| {
        meter.count_move(parts)?;
        visit(parts)
    };
    let result = Visitor::run(budget, generate, &mut counted as &mut dyn FnMut(&[P]) -> Flow);
    let settled = meter.settle();
    result.and_then(|done| Ok(settled.map(|()| done)?))
}
