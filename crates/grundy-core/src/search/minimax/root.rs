//! The moves of the position that was asked about, in an order that no thread's timing changes.

use super::ordering::{WEIGHT_OF_ADVANTAGE, advantage};
use super::worker::MOST_DEPTH;
use crate::game::{Partizan, Position, visit_options};
use crate::search::Meter;
use crate::{Budget, BudgetedVec, Flow, Result, Side, completed};

/// Each move gets this many steps before any gets more.
const STEPS_FOR_GLANCE: u64 = 1 << 8;

/// Judges a move by what it leaves.
type Judge<'a, P> = &'a mut dyn FnMut(&[P], &Budget) -> Result<bool>;

/// Visits the moves of `side` that `is_good` passes, each as what it leaves: first those that it
/// passes at a glance, and then the others, the most promising first.
pub(in crate::search) fn visit_good_moves<G: Partizan>(
    game: &G,
    (from, side): (&G::Position, Side),
    budget: &Budget,
    is_good: Judge<G::Position>,
    visit: &mut dyn FnMut(&[G::Position]) -> Flow,
) -> Flow {
    let mut undecided = BudgetedVec::default();
    let glance = |leaves: &[G::Position]| match budget
        .attempt(STEPS_FOR_GLANCE, |budget| is_good(leaves, budget))?
    {
        Some(true) => visit(leaves),
        Some(false) => Ok(()),
        None => {
            let owned: usize = leaves.iter().map(Position::heap_bytes).sum();
            let ranked = (rank(game, leaves, side, budget)?, leaves.to_vec());
            Ok(undecided.push_owning(ranked, size_of_val(leaves) + owned, budget)?)
        }
    };
    visit_options(budget, |moves| game.moves(from, side, moves), glance)?;
    undecided.sort_by_key(|&(rank, _)| rank);
    undecided.iter().try_for_each(|(_, to)| if is_good(to, budget)? { visit(to) } else { Ok(()) })
}

/// The less, the better a move is for `side`, and the less it leaves to search.
fn rank<G: Partizan>(game: &G, leaves: &[G::Position], side: Side, budget: &Budget) -> Result<i64> {
    let (mut meter, mut rank) = (Meter::new(budget), 0);
    for leaf in leaves {
        rank -=
            i64::from(advantage(game, leaf, side, &mut meter)?) * i64::from(WEIGHT_OF_ADVANTAGE);
        completed(game.parts(leaf, |part| {
            rank += i64::from(game.longest_play(part).unwrap_or(u32::MAX).min(MOST_DEPTH));
            Ok(())
        }))?;
    }
    meter.settle().map(|()| rank)
}
