//! A guess at the best move where the end is out of sight: alpha-beta search, one move deeper each
//! round. It knows only the moves of the game, and asks no solver.

use std::cmp::Reverse;

use grundy_core::{Convention, Result};
use grundy_games::Rng;
use grundy_games::shapes::Position;

use super::turn::Turn;

/// The score of a game that is won. One that is won sooner scores more.
const WON: i32 = 1 << 20;

/// No more moves of a side are counted.
const MOST_COUNTED: i32 = 5_000;

const DEEPEST: i32 = 64;

/// The index of the best of `moves`, as far as so many steps show. `seed` decides among equals.
pub fn best(turn: Turn, moves: &[Position], steps: u64, seed: u64) -> Result<usize> {
    let mut order = Vec::from_iter((0..moves.len()).map(|index| (index, 0)));
    Rng::with_seed(seed).shuffle(&mut order);
    let mut best = order[0].0;
    turn.budget.attempt(steps, |budget| {
        for depth in (0..DEEPEST).filter(|_| moves.len() > 1) {
            // The last round's best comes first, so a round that is cut short can only improve on it.
            let mut alpha = -2 * WON;
            for (index, own) in &mut order {
                *own =
                    -score(Turn { budget, ..turn }.after(&moves[*index]), depth, -2 * WON, -alpha)?;
                if *own > alpha {
                    (best, alpha) = (*index, *own);
                }
            }
            if alpha.abs() >= WON {
                break;
            }
            order.sort_by_key(|&(_, own)| Reverse(own));
        }
        Ok(())
    })?;
    Ok(best)
}

/// How good a turn is for its player. Outside `alpha` and `beta` it is only a bound.
fn score(turn: Turn, depth: i32, alpha: i32, beta: i32) -> Result<i32> {
    if turn.is_over()? {
        return Ok(if turn.has_won_at_end() { WON + depth } else { -WON - depth });
    }
    if depth == 0 {
        return spare_moves(turn);
    }
    let mut best = -2 * WON;
    turn.find(|to| {
        best = best.max(-score(turn.after(to), depth - 1, -beta, -alpha.max(best))?);
        Ok(best >= beta)
    })?;
    Ok(best)
}

/// How many more moves the player has than the opponent, which in misère play is a burden.
fn spare_moves(turn: Turn) -> Result<i32> {
    if !turn.game.is_partizan() {
        return Ok(0);
    }
    let [own, other] = [turn, turn.after(turn.position)].map(|turn| {
        let mut count = 0;
        let counted = turn.find(|_| {
            count += 1;
            Ok(count == MOST_COUNTED)
        });
        counted.map(|_| count)
    });
    let lead = own? - other?;
    Ok(if turn.game.convention == Convention::Normal { lead } else { -lead })
}
