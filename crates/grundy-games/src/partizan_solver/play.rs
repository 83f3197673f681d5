//! A partizan game under one convention, as the coach sees it.

use grundy_core::moves::{Moves, first_move};
use grundy_core::{Basis, Budget, Convention, Flow, Number, Position, Result, Side};

use super::lessons;
use super::solver::Solver;
use crate::in_words::InWords;
use crate::playable::{Lesson, Playable, Prospect};
use crate::replies::{BACKWARDS_IDEA, Replies};
use crate::shapes::Shape;
use crate::shapes::sum::Summand;
use crate::standing::caveat;

pub struct PartizanPlay {
    pub solver: Solver,
    pub convention: Convention,
}

impl Playable for PartizanPlay {
    fn shape(&self) -> &dyn Shape {
        self.solver.game.shape()
    }

    fn is_partizan(&self) -> bool {
        true
    }

    fn rule(&self) -> String {
        self.solver.game.rule()
    }

    fn ending(&self) -> String {
        self.convention.in_words().into()
    }

    fn moves(&self, from: &[Number], side: Side, moves: &mut Moves) -> Flow {
        self.solver.game.moves(from, side, moves)
    }

    fn prospect(&self, position: &[Number], side: Side, budget: &Budget) -> Result<Prospect> {
        let wins = self.solver.wins_first(position, side, self.convention, budget)?;
        Ok(if wins { Prospect::Win } else { Prospect::Loss })
    }

    fn basis(&self, position: &[Number]) -> Basis {
        self.solver.basis(position, self.convention)
    }

    fn winning_moves(&self, from: &[Number], side: Side, moves: &mut Moves) -> Flow {
        self.solver.winning_moves(from, side, self.convention, moves)
    }

    fn check_move(
        &self,
        from: &[Number],
        to: &[Number],
        side: Side,
        budget: &Budget,
    ) -> Result<()> {
        self.solver.game.check_move(from, to, side, budget)
    }

    fn lesson(&self, position: &[Number], side: Side, budget: &Budget) -> Result<Lesson> {
        if self.convention == Convention::Normal {
            let mut lesson = lessons::by_values(&self.solver, position, side, budget)?;
            lesson.reason.insert_str(0, &caveat(&self.basis(position)));
            return Ok(lesson);
        }
        let replies = Replies {
            shape: self.shape(),
            moves: &|from, side, moves| self.moves(from, side, moves),
            winning_moves: &|from, side, moves| self.winning_moves(from, side, moves),
        };
        let is_won = self.prospect(position, side, budget)? == Prospect::Win;
        let reason = match first_move(budget, |moves| self.moves(position, side, moves))? {
            Some(_) => replies.reason(position, side, is_won, budget)?,
            None => format!("{side} has no move, and so has won."),
        };
        Ok(Lesson { idea: BACKWARDS_IDEA.into(), reason, ..Lesson::default() })
    }

    fn simplify(&self, position: &mut Position) {
        self.solver.game.simplify(position);
    }
}
