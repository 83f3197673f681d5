//! The odds of any combinatorial game when both players move at random.

use std::hash::{Hash, Hasher};

use grundy_core::game::{self, Key, Position as _};
use grundy_core::search::Growth;
use grundy_core::{Budget, Number, Reservation, Result, Side, completed};
use grundy_exact::chain::{State, expected_totals};
use grundy_exact::profile::{self, Gap};
use grundy_exact::rational::{Rational, heap_bytes, ratio};

use super::playable::{Playable, Prospect};
use crate::erased::MoveSink;
use crate::shapes::Position;

/// What a state costs besides its steps, in the list and in the table of their numbers.
const BYTES_A_STATE: usize = 320;

/// How long a random game lasts.
#[derive(Clone, Debug, PartialEq)]
pub enum Length {
    /// The mean number of moves.
    Mean(Rational),
    /// Play can go on for ever.
    Infinite,
    /// The exact mean is too long a fraction to work out.
    OutOfReach,
}

/// How a game goes when both play at random.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The chances of the player who starts, and of the other.
    pub wins: [Rational; 2],
    /// How long it lasts.
    pub length: Length,
}

/// The odds with Left to start, by the game's own method if it has one.
pub fn odds(game: &Playable, start: &[Number], budget: &Budget) -> Result<Odds> {
    game.random_odds(start, budget)?.map_or_else(|| by_chain(game, start, budget), Ok)
}

/// A position with the side to move. The copies of a position, such as its reorderings, are equal.
#[derive(Clone, Debug)]
pub struct TurnKey {
    /// One of the copies.
    pub position: Position,
    /// Who is to move.
    pub side: Side,
    key: Key,
}

impl TurnKey {
    /// The turn of `side` in `position`.
    pub fn new(game: &Playable, position: &[Number], side: Side, budget: &Budget) -> Result<Self> {
        let mut numbers = game.rules().key(position, budget)?;
        numbers.push(side as Number);
        Ok(Self { position: position.to_vec(), side, key: Key::of(numbers.into_iter()) })
    }
}

impl PartialEq for TurnKey {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for TurnKey {}

impl Hash for TurnKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

impl game::Position for TurnKey {
    fn key(&self) -> Option<Key> {
        Some(self.key.clone())
    }

    fn heap_bytes(&self) -> usize {
        self.position.heap_bytes() + self.key.heap_bytes()
    }

    fn size(&self) -> Number {
        self.position.size()
    }
}

/// The odds from the whole chain, with no shortcut.
fn by_chain(game: &Playable, start: &[Number], budget: &Budget) -> Result<Odds> {
    let (states, _claim) = chain(game, start, budget)?;
    Ok(odds_from(expected_totals(&states, budget)?.swap_remove(0)))
}

/// The odds, and the profile of one play along the chance that the player who starts wins.
pub fn with_profile(
    game: &Playable,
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
    game: &Playable,
    start: &[Number],
    budget: &Budget,
) -> Result<(Vec<State<3>>, Reservation)> {
    let mut turns = vec![TurnKey::new(game, start, Side::Left, budget)?];
    let mut numbers = foldhash::HashMap::from_iter([(turns[0].key.clone(), 0)]);
    let (mut states, mut claim, mut bytes) = (Vec::new(), Reservation::default(), 0);
    let mut growth = Growth::from_size(turns[0].size());
    while let Some(TurnKey { position, side, .. }) = turns.get(states.len()).cloned() {
        let mut reached = Vec::new();
        completed(game.moves(
            &position,
            side,
            &mut MoveSink::new(budget, &mut |to| {
                let turn = TurnKey::new(game, to, side.other(), budget)?;
                if !game.rules().always_ends() {
                    growth.note(turn.size(), to.len() as u64)?;
                }
                reached.push(*numbers.entry(turn.key.clone()).or_insert_with(|| {
                    bytes += BYTES_A_STATE + 2 * turn.heap_bytes();
                    turns.push(turn);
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
