//! Which moves are tried first: those that gain most, and leave least to search.

use crate::game::{Partizan, Visitor};
use crate::search::Meter;
use crate::{Result, Side, Stop, completed};

/// A move's rank is the longest play that it leaves, less this many times the advantage it gains.
pub(super) const WEIGHT_OF_ADVANTAGE: i32 = 2;

/// The game's estimate of a position, or else the difference of the moves, as `side` sees it.
#[inline(always)]
pub(super) fn advantage<G: Partizan>(
    game: &G,
    position: &G::Position,
    side: Side,
    meter: &mut Meter,
) -> Result<i32> {
    let for_left = match game.estimate(position) {
        Some(estimate) => estimate,
        None => {
            mobility(game, position, Side::Left, meter)?
                - mobility(game, position, Side::Right, meter)?
        }
    };
    Ok(if side == Side::Left { for_left } else { for_left.saturating_neg() })
}

/// How many moves a side has, up to a thousand.
#[inline(never)]
fn mobility<G: Partizan>(
    game: &G,
    position: &G::Position,
    side: Side,
    meter: &mut Meter,
) -> Result<i32> {
    let mut count = 0;
    let add = |_: &[G::Position]| {
        count += 1;
        if count < 1000 { Ok(()) } else { Err(Stop::Enough) }
    };
    completed(Visitor::run(meter.budget, |moves| game.moves(position, side, moves), add))?;
    meter.spend(count as u64 / 2).map(|()| count)
}
