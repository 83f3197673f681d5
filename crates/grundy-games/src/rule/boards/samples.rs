//! Small positions of a rule, for drills and messages.

use crate::Rng;

use super::speech::{Places, visit_moves};
use crate::prelude::*;
use crate::shapes::board::grid::EMPTY;

const TRIES: usize = 60;

fn random_option(shape: &impl Places, from: &[Number], rng: &mut Rng) -> Option<Position> {
    let (mut seen, mut chosen) = (0, None);
    for side in Side::BOTH {
        _ = visit_moves(shape, (from, side), |to| {
            seen += 1;
            chosen = if rng.u32(..seen) == 0 { Some(to) } else { chosen.take() };
            seen < 1000
        });
    }
    chosen
}

/// A position that has a move, if one is found: a few moves on from `start`, or else with cells
/// drawn at random. `filled` makes a position from a source of contents, if the rule allows it.
pub fn sample<S: Places>(
    shape: &S,
    start: Option<Position>,
    filled: impl Fn(&mut dyn FnMut() -> Number) -> Option<Position>,
    rng: &mut Rng,
) -> Option<Position> {
    let has_move = |at: &Position| random_option(shape, at, &mut Rng::with_seed(0)).is_some();
    if let Some(mut position) = start.filter(has_move) {
        for _ in 0..rng.u8(..4) {
            position = random_option(shape, &position, rng).filter(has_move).unwrap_or(position);
        }
        return Some(position);
    }
    let mut contents =
        Vec::from_iter(shape.rule().contents_in_play().iter().map(|&it| it as Number));
    contents.extend(contents.contains(&EMPTY).then_some(EMPTY));
    (0..TRIES)
        .find_map(|_| filled(&mut || *rng.choice(&contents).unwrap_or(&EMPTY)).filter(has_move))
}
