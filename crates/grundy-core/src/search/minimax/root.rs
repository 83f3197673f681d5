//! The moves of the position that was asked about, in an order that no earlier work changes.

use super::ordering::{WEIGHT_OF_ADVANTAGE, advantage};
use super::sums::{Term, make_canonical};
use super::worker::MOST_DEPTH;
use crate::game::{Partizan, Position, visit_options};
use crate::search::Meter;
use crate::{Budget, BudgetedVec, Flow, Result, Side, completed};

/// Visits the moves of `side`, each as what it leaves, the most promising first.
pub(in crate::search) fn visit_ranked_moves<G: Partizan>(
    game: &G,
    (from, side): (&G::Position, Side),
    budget: &Budget,
    visit: &mut dyn FnMut(&[G::Position]) -> Flow,
) -> Flow {
    let mut moves = BudgetedVec::default();
    let add = |leaves: &[G::Position]| {
        let owned: usize = leaves.iter().map(Position::heap_bytes).sum();
        budget.spend(1 + owned as u64 / 16)?;
        let ranked = (rank(game, leaves, side, budget)?, leaves.to_vec());
        Ok(moves.push_owning(ranked, size_of_val(leaves) + owned, budget)?)
    };
    visit_options(budget, |all| game.moves(from, side, all), add)?;
    moves.sort_by_cached_key(|&(rank, _)| rank);
    moves.iter().try_for_each(|(_, leaves)| visit(leaves))
}

/// The less, the better a move is for `side`, and the less it leaves to search.
fn rank<G: Partizan>(game: &G, leaves: &[G::Position], side: Side, budget: &Budget) -> Result<i64> {
    let (mut meter, mut gain, mut terms) = (Meter::new(budget), 0, Vec::new());
    for leaf in leaves {
        gain += i64::from(advantage(game, leaf, side, &mut meter)?);
        completed(game.parts(leaf, |part| {
            let length = game.longest_play(part).unwrap_or(u32::MAX).min(MOST_DEPTH);
            terms.push(Term { part: part.clone(), side, length });
            Ok(())
        }))?;
    }
    make_canonical(game, &mut terms, 0);
    let length: i64 = terms.iter().map(|term| i64::from(term.length)).sum();
    meter.settle().map(|()| length - gain * i64::from(WEIGHT_OF_ADVANTAGE))
}
