//! What the coach needs of a game of any kind, under one convention.

use grundy_core::heaps::tables::Measure;
use grundy_core::{Basis, Budget, Convention, Flow, Number, Outcome, Reason, Result, Side};

use crate::erased::{AnyGame, MoveSink, Rules, first_move};
use crate::in_words::InWords;
use crate::random::Odds;
use crate::shapes::Shape;
use crate::standing::caveat;
use crate::teaching::replies::BACKWARDS_IDEA;
use crate::teaching::{Lesson, loopy, values};

const DRAW_REASON: &str = "No move reaches a lost position, but some move avoids giving the \
    opponent a won one, and that stays so for ever.";

/// Where the values of a partizan game take longer than this, replies explain it.
const STEPS_FOR_VALUES: u64 = 1 << 22;

const STEPS_FOR_FIRST_MOVE: u64 = 1 << 20;

fn or_if_too_deep<T>(result: Result<T>, otherwise: T) -> Result<T> {
    match result {
        Err(error) if error.is_too_deep() => Ok(otherwise),
        result => result,
    }
}

/// What best play gives the player to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    /// The opponent can force a win.
    Loss,
    /// Neither can.
    Draw,
    /// The player can force a win.
    Win,
}

impl Prospect {
    /// The same result, as the other player sees it.
    pub fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// An impartial or partizan game under one convention. An impartial game pays no heed to a [`Side`].
pub struct Playable {
    /// The game, with its solver.
    pub game: AnyGame,
    /// Whether the last player to move wins or loses.
    pub convention: Convention,
}

impl Playable {
    /// The moves, the shape and the words.
    pub fn rules(&self) -> &Rules {
        self.game.rules()
    }

    /// How positions are read, printed and drawn.
    pub fn shape(&self) -> &dyn Shape {
        self.rules().shape()
    }

    /// Whether it matters who is Left and who is Right.
    pub fn is_partizan(&self) -> bool {
        self.rules().is_partizan()
    }

    /// Whether it is solved by filling in tables, whose steps are far quicker than a search's.
    pub fn has_tables(&self) -> bool {
        matches!(&self.game, AnyGame::Impartial(game) if game.tables().is_some())
    }

    /// What a move may do, in a sentence or two.
    pub fn rule(&self) -> String {
        self.rules().in_words()
    }

    /// Who wins in the end, in a sentence.
    pub fn ending(&self) -> String {
        self.rules().own_ending().unwrap_or_else(|| self.convention.in_words().into())
    }

    /// Whether the final position decides who wins, so that it needs showing and explaining.
    pub fn has_own_ending(&self) -> bool {
        self.rules().own_ending().is_some()
    }

    /// Every move that the rules name, even where two reach the same position.
    pub fn moves(&self, from: &[Number], side: Side, moves: &mut MoveSink) -> Flow {
        self.rules().moves(from, side, moves)
    }

    /// Where `side` has no move, this is the result of the game.
    pub fn prospect(&self, position: &[Number], side: Side, budget: &Budget) -> Result<Prospect> {
        let outcome = match &self.game {
            AnyGame::Impartial(game) => game.outcome(position, self.convention, budget)?,
            AnyGame::Partizan(game) => {
                Outcome::won_if(game.wins_first(position, side, self.convention, budget)?)
            }
        };
        Ok(match outcome {
            Outcome::N => Prospect::Win,
            Outcome::P => Prospect::Loss,
            _ => Prospect::Draw,
        })
    }

    /// What the prospects given so far for this position rest on.
    pub fn basis(&self, position: &[Number]) -> Basis {
        match &self.game {
            AnyGame::Impartial(game) => game.basis(position, Measure::Outcome(self.convention)),
            AnyGame::Partizan(game) => game.basis(position, self.convention),
        }
    }

    /// Always playing the first of these ends the game.
    pub fn winning_moves(&self, from: &[Number], side: Side, moves: &mut MoveSink) -> Flow {
        match &self.game {
            AnyGame::Impartial(game) => game.winning_moves(from, self.convention, moves),
            AnyGame::Partizan(game) => game.winning_moves(from, side, self.convention, moves),
        }
    }

    /// Seeks a theorem about the positions like this one, so that lessons can teach by its formula.
    pub fn study(&self, position: &[Number], budget: &Budget) -> Result<()> {
        let AnyGame::Impartial(game) = &self.game else { return Ok(()) };
        game.study(position, self.convention, budget)
    }

    /// The game's own lesson, or else the winning move or the replies that search finds.
    pub fn lesson(&self, position: &[Number], side: Side, budget: &Budget) -> Result<Lesson> {
        let mut lesson = match &self.game {
            AnyGame::Impartial(game)
                if or_if_too_deep(game.can_repeat(position, budget), true)? =>
            {
                let lesson = loopy::by_generalised_values(game, position, self.convention, budget);
                or_if_too_deep(lesson, Lesson::default())?
            }
            AnyGame::Impartial(game) => {
                game.own_lesson(position, self.convention, budget)?.unwrap_or_default()
            }
            AnyGame::Partizan(_) if self.convention == Convention::Misere => Lesson::default(),
            AnyGame::Partizan(game) => {
                let by_values = |budget: &Budget| values::by_values(game, position, side, budget);
                budget.attempt(STEPS_FOR_VALUES, by_values)?.unwrap_or_default()
            }
        };
        if lesson.idea.is_empty() {
            lesson.idea = BACKWARDS_IDEA.into();
        }
        // A rule lists all its moves at once, and they may be too many.
        let first = first_move(&budget.for_steps(STEPS_FOR_FIRST_MOVE), |moves| {
            self.moves(position, side, moves)
        });
        let is_over = match first {
            Err(error) if error.is_limit() && lesson.reason.is_empty() => {
                first_move(budget, |moves| self.moves(position, side, moves))?.is_none()
            }
            first => or_if_too_deep(first.map(|first| first.is_none()), false)?,
        };
        let has_plain_end = is_over && !self.is_partizan() && !self.has_own_ending();
        if lesson.reason.is_empty() || has_plain_end {
            lesson.reason = match self.prospect(position, side, budget)? {
                prospect if is_over && self.is_partizan() => {
                    let result = if prospect == Prospect::Win { "won" } else { "lost" };
                    format!("{side} has no move, and so has {result}.")
                }
                Prospect::Win if is_over => {
                    "No move is left, so the player to move has won.".into()
                }
                _ if is_over => "No move is left, so the player to move has lost.".into(),
                Prospect::Draw => DRAW_REASON.into(),
                prospect => {
                    let wins = prospect == Prospect::Win;
                    match (
                        self.reason_by_replies(position, side, wins, budget),
                        self.basis(position),
                    ) {
                        (Err(error), Basis::Theorem(name)) if error.is_too_deep() => {
                            format!("The moves are too many to list. The outcome rests on {name}.")
                        }
                        (reason, _) => reason?,
                    }
                }
            };
        }
        lesson.reason.insert_str(0, &caveat(&self.basis(position)));
        Ok(lesson)
    }

    /// The odds of random play with Left to start, if there is a faster way than the whole chain.
    pub(crate) fn random_odds(&self, position: &[Number], budget: &Budget) -> Result<Option<Odds>> {
        let AnyGame::Impartial(game) = &self.game else { return Ok(None) };
        match game.random_game(position, budget) {
            Err(error) if *error.reason() == Reason::Repetition => Ok(None),
            found => Ok(Some(found?.odds(self.convention))),
        }
    }
}
