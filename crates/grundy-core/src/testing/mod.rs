//! Oracles that hold a solver, and so a game's theory, its canonical positions and its parts, to
//! the plainest search there is. They use the moves alone, and panic at the first difference.

mod impartial;
mod partizan;

pub use impartial::{Oracle, Truth};
pub use partizan::{PartizanOracle, PartizanTruth};

use std::collections::HashSet;

use crate::game::{Move, Position};
use crate::{Budget, Convention, Flow, Result, completed};

const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

/// The moves that `generate` visits, each once, in their order.
fn listed<P: Position>(
    budget: &Budget,
    generate: impl FnOnce(&mut dyn FnMut(usize, &[P]) -> Flow) -> Flow,
) -> Result<Vec<Move<P>>> {
    let (mut list, mut seen) = (Vec::new(), HashSet::new());
    completed(generate(&mut |component, leaves| {
        budget.spend(1)?;
        let found = Move { component, leaves: leaves.to_vec() };
        list.extend(seen.insert(found.clone()).then_some(found));
        Ok(())
    }))?;
    Ok(list)
}

fn as_set<P: Position>(moves: impl IntoIterator<Item = Move<P>>) -> HashSet<Move<P>> {
    moves.into_iter().collect()
}
