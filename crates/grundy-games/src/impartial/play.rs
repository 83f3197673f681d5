//! An impartial game under one convention, as the coach sees it.

use grundy_core::heaps::tables::Measure;
use grundy_core::memo::repetition;
use grundy_core::moves::Moves;
use grundy_core::{Basis, Budget, Convention, Flow, Number, Outcome, Position, Result, Side};

use super::lessons;
use super::random::course;
use super::solver::Solver;
use crate::playable::{Lesson, Playable, Prospect};
use crate::random::Odds;
use crate::shapes::Shape;

pub struct ImpartialPlay {
    pub solver: Solver,
    pub convention: Convention,
}

impl Playable for ImpartialPlay {
    fn shape(&self) -> &dyn Shape {
        self.solver.game.shape()
    }

    fn rule(&self) -> String {
        self.solver.game.rule()
    }

    fn ending(&self) -> String {
        self.solver.ending(self.convention)
    }

    fn has_own_ending(&self) -> bool {
        self.solver.game.own_ending().is_some()
    }

    fn moves(&self, from: &[Number], _: Side, moves: &mut Moves) -> Flow {
        self.solver.game.moves(from, moves)
    }

    fn prospect(&self, position: &[Number], _: Side, budget: &Budget) -> Result<Prospect> {
        Ok(match self.solver.outcome(position, self.convention, budget)? {
            Outcome::N => Prospect::Win,
            Outcome::P => Prospect::Loss,
            _ => Prospect::Draw,
        })
    }

    fn basis(&self, position: &[Number]) -> Basis {
        self.solver.basis(position, Measure::Outcome(self.convention))
    }

    fn winning_moves(&self, from: &[Number], _: Side, moves: &mut Moves) -> Flow {
        self.solver.winning_moves(from, self.convention, moves)
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: Side, budget: &Budget) -> Result<()> {
        self.solver.check_move(from, to, budget)
    }

    fn lesson(&self, position: &[Number], _: Side, budget: &Budget) -> Result<Lesson> {
        lessons::lesson(&self.solver, position, self.convention, budget)
    }

    fn simplify(&self, position: &mut Position) {
        self.solver.game.simplify(position);
    }

    fn random_odds(&self, position: &[Number], budget: &Budget) -> Result<Option<Odds>> {
        match course(&*self.solver.game, position, budget) {
            Err(error) if error == repetition() => Ok(None),
            course => Ok(Some(course?.odds(self.convention))),
        }
    }

    fn stalls_with_first_move(&self) -> bool {
        self.solver.game.stalls_with_first_move()
    }
}
