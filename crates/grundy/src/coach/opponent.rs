//! How the computer chooses its moves.

use std::cmp::Reverse;

use grundy_core::search::{Search, Store};
use grundy_core::{Budget, Error, Number, Reason, Result};
use grundy_games::Rng;
use grundy_games::playable::Prospect;
use grundy_games::random::TurnKey;
use grundy_games::shapes::Position;

use super::analyst::{Analyst, State};
use super::look_ahead;
use super::turn::Turn;

/// The steps spent on finding a move that hands over the win, before playing on as usual.
const STEPS_TO_FORGIVE: u64 = 30_000_000;

/// The steps spent on finding the longest defence, before settling for a guess.
const STEPS_TO_STALL: u64 = 1_000_000;
const STEPS_TO_GUESS: u64 = 2_000_000;

/// Who plays against the person.
///
/// ```
/// let options = grundy::PlayOptions::new().opponent(grundy::Opponent::Forgiving);
/// let coach = grundy::Coach::play(&grundy::Request::new(["nim", "3", "4"]), &options)?;
/// assert!(coach.prompt().is_some());
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opponent {
    /// Never gives up a win, and makes a lost game last. Where who wins is out of reach, it looks
    /// ahead as far as it can, and says so.
    #[default]
    Perfect,
    /// Hands the win back now and then, and says so afterwards.
    Forgiving,
    /// Moves at random.
    Random,
    /// Another person.
    Human,
}

pub struct Computer {
    pub style: Opponent,
    rng: Rng,
    /// The chances to forgive that it has passed since it last took one.
    chances_passed: u32,
    remoteness: Store<TurnKey>,
}

impl Computer {
    pub fn new(style: Opponent, rng: Rng) -> Self {
        Self { style, rng, chances_passed: 0, remoteness: Store::default() }
    }

    /// Its move, and whether that is only a guess. There must be a move to make.
    pub fn play(&mut self, analyst: &mut Analyst, state: State) -> Result<(Position, bool)> {
        if self.style == Opponent::Random {
            return Ok((self.choose(analyst.turn(state))?, false));
        }
        let rng = self.rng.clone();
        if let Some(to) = analyst.ask(state, |turn| self.choose(turn))? {
            return Ok((to, false));
        }
        // A search that failed leaves no trace, as a replay may pass it over.
        *self = Self::new(self.style, rng);
        Ok((analyst.guess(state, self.rng.u64(..))?, true))
    }

    /// Its move, however long that takes to find.
    pub fn choose(&mut self, turn: Turn) -> Result<Position> {
        let chosen = match self.style {
            Opponent::Random => self.rng.choice(turn.first_moves()?),
            Opponent::Forgiving => {
                let gift = |budget: &Budget| self.gift(Turn { budget, ..turn });
                turn.budget.attempt(STEPS_TO_FORGIVE, gift)?.flatten()
            }
            _ => None,
        };
        match chosen.map_or_else(|| turn.best_move(), |to| Ok(Some(to)))? {
            Some(to) => Ok(to),
            None => self.stall(turn)?.ok_or_else(|| Error::input("the game is over")),
        }
    }

    /// A move that hands over the win but leaves it to be found: at one chance in three, and at
    /// every third chance at the latest.
    fn gift(&mut self, turn: Turn) -> Result<Option<Position>> {
        if turn.prospect()? != Prospect::Win {
            return Ok(None);
        }
        self.chances_passed += 1;
        if self.rng.u32(..3) > 0 && self.chances_passed < 3 {
            return Ok(None);
        }
        let mut moves = turn.first_moves()?;
        self.rng.shuffle(&mut moves);
        for to in moves {
            if turn.prospect_of(&to)? == Prospect::Loss && !turn.after(&to).is_over()? {
                self.chances_passed = 0;
                return Ok(Some(to));
            }
        }
        Ok(None)
    }

    fn stall(&mut self, turn: Turn) -> Result<Option<Position>> {
        if turn.game.rules().stalls_with_first_move() {
            return turn.find(|_| Ok(true));
        }
        let mut moves = turn.first_moves()?;
        let lengths = turn.budget.attempt(STEPS_TO_STALL, |budget| {
            let length = |to: &Position| {
                let turn = Turn { budget, ..turn };
                let root = TurnKey::new(turn.game, to, turn.side.other(), budget)?;
                let found =
                    Search::new(&mut self.remoteness, turn, remoteness, budget).solve(&root)?;
                Ok(Number::from(found / 2))
            };
            moves.iter().map(length).collect::<Result<Vec<_>>>()
        });
        let lengths = match lengths {
            // Positions that repeat have no remoteness by plain recursion.
            Err(error) if *error.reason() == Reason::Repetition => None,
            other => other?,
        };
        // The smallest move of a partizan game may give away so much that no slip would matter.
        if lengths.is_none() && turn.game.is_partizan() {
            let best = look_ahead::best(turn, &moves, STEPS_TO_GUESS, 0)?;
            return Ok(Some(moves.swap_remove(best)));
        }
        let bulk = |to: &Position| to.iter().fold(0, |sum: Number, &n| sum.saturating_add(n));
        let lengths = lengths.unwrap_or_else(|| moves.iter().map(bulk).collect());
        Ok(moves
            .into_iter()
            .zip(lengths)
            .min_by_key(|&(_, length)| Reverse(length))
            .map(|(to, _)| to))
    }
}

/// The remoteness: the moves left if the winner hurries and the loser stalls. It is stored doubled,
/// with 1 added if the player to move wins.
fn remoteness(search: &mut Search<TurnKey, Turn>, at: &TurnKey) -> Result<u32> {
    let turn = Turn { position: &at.position, side: at.side, ..search.context };
    let (mut quickest_win, mut longest_loss) = (None, None);
    turn.find(|to| {
        let next = search.value(&TurnKey::new(turn.game, to, turn.side.other(), turn.budget)?)?;
        match next % 2 {
            1 => longest_loss = longest_loss.max(Some(next / 2)),
            _ => quickest_win = quickest_win.max(Some(Reverse(next / 2))),
        }
        Ok(false)
    })?;
    Ok(match (quickest_win, longest_loss) {
        (Some(Reverse(left)), _) => 2 * (left + 1) + 1,
        (None, Some(left)) => 2 * (left + 1),
        (None, None) => u32::from(turn.has_won_at_end()),
    })
}
