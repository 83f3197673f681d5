//! The odds of any combinatorial game when both players move at random.

use grundy_core::key::Key;
use grundy_core::memo::Stored;
use grundy_core::moves::Moves;
use grundy_core::{Budget, Number, Reservation, Result, Side, completed};
use grundy_exact::chain::{State, expected_totals};
use grundy_exact::profile::{self, Gap};
use grundy_exact::rational::{Rational, heap_bytes, ratio};

use super::playable::{Playable, Prospect};

/// What a state costs besides its steps, in the list and in the table of their numbers.
const BYTES_A_STATE: usize = 320;

#[derive(Clone, Debug, PartialEq)]
pub enum Length {
    Mean(Rational),
    /// Play can go on for ever.
    Infinite,
    OutOfReach,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The chances of the player who starts, and of the other.
    pub wins: [Rational; 2],
    pub length: Length,
}

/// The odds with Left to start, by the game's own method if it has one.
pub fn odds(game: &dyn Playable, start: &[Number], budget: &Budget) -> Result<Odds> {
    game.random_odds(start, budget)?.map_or_else(|| by_chain(game, start, budget), Ok)
}

/// A position together with the side to move.
pub fn turn_key(game: &dyn Playable, position: &[Number], side: Side) -> Key {
    let mut position = position.to_vec();
    game.simplify(&mut position);
    position.push(Number::from(side == Side::Right));
    Key::of(&position)
}

/// Reads a [`turn_key`] back.
pub fn unpack_turn(key: &Key, position: &mut Vec<Number>) -> Side {
    key.unpack(position);
    if position.pop() == Some(1) { Side::Right } else { Side::Left }
}

/// The odds from the whole chain, with no shortcut.
fn by_chain(game: &dyn Playable, start: &[Number], budget: &Budget) -> Result<Odds> {
    let (states, _claim) = chain(game, start, budget)?;
    Ok(odds_from(expected_totals(&states, budget)?.swap_remove(0)))
}

/// The odds, and the profile of one play along the chance that the player who starts wins.
pub fn with_profile(
    game: &dyn Playable,
    start: &[Number],
    budget: &Budget,
) -> Result<(Odds, Vec<Gap>)> {
    let (states, _claim) = chain(game, start, budget)?;
    let totals = expected_totals(&states, budget)?;
    let odds = odds_from(totals[0].clone());
    let chances = Vec::from_iter(totals.into_iter().map(|[left, ..]| left));
    let steps = Vec::from_iter(states.into_iter().map(|state| state.steps));
    // Where play never ends the chance is 0 throughout, so the endless flow there crosses no gap.
    let visits = profile::visits_in_one_play(&steps, 0, budget)?;
    let _digits = budget.reserve(chances.iter().chain(&visits).map(heap_bytes).sum())?;
    Ok((odds, profile::profile(&steps, &visits, &chances, budget)?))
}

fn odds_from([left, right, moves]: [Rational; 3]) -> Odds {
    let length = if (&left + &right).is_one() { Length::Mean(moves) } else { Length::Infinite };
    Odds { wins: [left, right], length }
}

/// The absorbing chain on every turn that play can reach, the first being the start. Its rewards
/// are a win for Left, a win for Right, and a move.
fn chain(
    game: &dyn Playable,
    start: &[Number],
    budget: &Budget,
) -> Result<(Vec<State<3>>, Reservation)> {
    let mut turns = vec![turn_key(game, start, Side::Left)];
    let mut numbers = foldhash::HashMap::from_iter([(turns[0].clone(), 0)]);
    let (mut states, mut position) = (Vec::new(), Vec::new());
    let (mut claim, mut bytes) = (Reservation::default(), 0);
    while let Some(turn) = turns.get(states.len()) {
        let (side, mut reached) = (unpack_turn(turn, &mut position), Vec::new());
        completed(game.moves(
            &position,
            side,
            &mut Moves::new(budget, &mut |to| {
                let key = turn_key(game, to, side.other());
                reached.push(*numbers.entry(key).or_insert_with_key(|key| {
                    bytes += BYTES_A_STATE + 2 * key.heap_bytes();
                    budget.count_positions(1);
                    turns.push(key.clone());
                    turns.len() - 1
                }));
                bytes += size_of::<(usize, Rational)>();
                Ok(claim.resize(bytes, budget)?)
            }),
        ))?;
        let mut rewards = [Rational::ZERO; 3];
        let earned = match reached.is_empty() {
            true => usize::from(
                (game.prospect(&position, side, budget)? == Prospect::Win) == (side == Side::Right),
            ),
            false => 2,
        };
        rewards[earned] = Rational::ONE;
        reached.sort_unstable();
        let steps =
            reached.chunk_by(|a, b| a == b).map(|same| (same[0], ratio(same.len(), reached.len())));
        states.push(State { rewards, steps: steps.collect() });
    }
    Ok((states, claim))
}
