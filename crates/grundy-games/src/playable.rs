//! What the coach needs of a game of any kind, under one convention.

use grundy_core::moves::Moves;
use grundy_core::{Basis, Budget, Flow, Number, Position, Result, Side};

use super::random::Odds;
use crate::shapes::Shape;
use crate::shapes::scene::Scene;

/// What best play gives the player to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    Loss,
    Draw,
    Win,
}

impl Prospect {
    pub fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// Why a position is won or lost, for a first-year student. It speaks of "the player to move",
/// since the same words explain one's own position and the one that a mistake has left.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// The method, without this position's answer. It is the second hint.
    pub idea: String,
    /// Where to look, without the move. It is the third hint; if empty, the shape names a place.
    pub nudge: String,
    /// The method applied to this position, in one or two sentences.
    pub reason: String,
    /// The position as the idea sees it: coins in groups, binary columns.
    pub picture: Vec<String>,
    /// Whether the picture shows the whole position, and is the board once the idea is known.
    pub replaces_board: bool,
    /// Likewise for the page. Its spots must have the names of the shape's own.
    pub scene: Option<Scene>,
}

pub trait Playable: Send {
    fn shape(&self) -> &dyn Shape;

    /// Whether it matters who is Left and who is Right.
    fn is_partizan(&self) -> bool {
        false
    }

    /// What a move may do, in a sentence or two.
    fn rule(&self) -> String;

    /// Who wins in the end, in a sentence.
    fn ending(&self) -> String;

    /// Whether the final position decides who wins, so that it needs showing and explaining.
    fn has_own_ending(&self) -> bool {
        false
    }

    /// Every move that the rules name, even where two reach the same position.
    fn moves(&self, from: &[Number], side: Side, moves: &mut Moves) -> Flow;

    /// Where `side` has no move, this is the result of the game.
    fn prospect(&self, position: &[Number], side: Side, budget: &Budget) -> Result<Prospect>;

    /// What the prospects given so far for this position rest on.
    fn basis(&self, position: &[Number]) -> Basis;

    /// Always playing the first of these must end the game.
    fn winning_moves(&self, from: &[Number], side: Side, moves: &mut Moves) -> Flow;

    /// Refuses an illegal move, with the rule that it breaks.
    fn check_move(&self, from: &[Number], to: &[Number], side: Side, budget: &Budget)
    -> Result<()>;

    fn lesson(&self, position: &[Number], side: Side, budget: &Budget) -> Result<Lesson>;

    /// Replaces a position by the one that stands for all its copies, such as its reorderings.
    fn simplify(&self, _position: &mut Position) {}

    /// The odds of random play with Left to start, if there is a faster way than the whole chain.
    fn random_odds(&self, _position: &[Number], _: &Budget) -> Result<Option<Odds>> {
        Ok(None)
    }

    /// Whether a lost player should simply make the first move listed.
    fn stalls_with_first_move(&self) -> bool {
        false
    }
}
