//! The theory of a sum of erased games, which is what the solvers of its terms know.

use grundy_core::Basis;
use grundy_core::game::{Moves, PartizanTheory, SearchSize, Shortcut, Theory};
use grundy_core::heaps::tables::Measure;
use grundy_core::values::canonical::{Nimbers, Value, Values};
use grundy_core::{Budget, Convention, Number, Outcome, Result, Side};

use super::impartial::{AnyImpartial, ImpartialSolving};
use super::rules::Components;
use super::sum::{AnyGame, tagged, untagged};
use crate::shapes::Position;
use crate::shapes::sum::SumShape;

/// The solver of each different game of an impartial sum.
pub struct ImpartialTerms(pub Vec<AnyImpartial>);

/// The same for a partizan sum.
pub(super) struct PartizanTerms(pub Vec<AnyGame>);

/// Asks an impartial game's solver about one component.
fn ask<A>(
    game: &AnyImpartial,
    own: &[Number],
    ask: impl FnOnce(&mut dyn ImpartialSolving, Components) -> A,
) -> A {
    ask(&mut **game.solver.borrow_mut(), &|visit| visit(own))
}

impl ImpartialTerms {
    fn ask<A>(
        &self,
        at: &[Number],
        question: impl FnOnce(&mut dyn ImpartialSolving, Components) -> A,
    ) -> A {
        let (index, own) = untagged(at);
        ask(&self.0[index], own, question)
    }
}

impl Theory<SumShape> for ImpartialTerms {
    fn basis(&self, _: &SumShape, at: &Position, measure: Measure) -> Basis {
        let needed =
            if measure.convention() == Convention::Normal { Measure::NimValue } else { measure };
        self.ask(at, |solver, own| solver.basis(own, needed))
    }

    fn nim_value(
        &mut self,
        _: &SumShape,
        at: &Position,
        budget: &Budget,
    ) -> Result<Option<Number>> {
        self.ask(at, |solver, own| solver.nim_value(own, budget)).map(Some)
    }

    fn has_nim_value(
        &mut self,
        _: &SumShape,
        at: &Position,
        value: Number,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        self.ask(at, |solver, own| solver.has_nim_value(own, value, budget)).map(Some)
    }

    fn outcome(
        &mut self,
        _: &SumShape,
        at: &Position,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        self.ask(at, |solver, _| solver.outcome_by_theory(&at[1..], convention, budget))
    }

    fn moves_to_value(
        &mut self,
        _: &SumShape,
        from: &Position,
        value: Number,
        moves: &mut impl Moves<Position>,
        budget: &Budget,
    ) -> Shortcut {
        let send = &mut |_, to: &[Position]| moves.to_sum(&tagged(untagged(from).0, to));
        self.ask(from, |solver, own| solver.moves_to_value(own, value, budget, send)).map(|()| true)
    }

    fn nim_heaps(
        &mut self,
        _: &SumShape,
        at: &Position,
        budget: &Budget,
    ) -> Result<Option<Vec<Number>>> {
        self.ask(at, |solver, own| solver.nim_heaps(own, budget))
    }

    fn can_repeat(&mut self, _: &SumShape, at: &Position, budget: &Budget) -> Result<Option<bool>> {
        self.ask(at, |solver, own| solver.can_repeat(own, budget)).map(Some)
    }

    fn search_size(&self, _: &SumShape, at: &Position, convention: Convention) -> SearchSize {
        self.ask(at, |solver, own| solver.search_size(own, convention))
    }
}

impl PartizanTheory<SumShape> for PartizanTerms {
    fn basis(&self, _: &SumShape, part: &Position) -> Basis {
        let (index, own) = untagged(part);
        match &self.0[index] {
            AnyGame::Impartial(game) => {
                ask(game, own, |solver, own| solver.basis(own, Measure::NimValue))
            }
            AnyGame::Partizan(game) => game.solver.borrow().basis(&|visit| visit(own)),
        }
    }

    fn value(
        &mut self,
        _: &SumShape,
        part: &Position,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Option<Value>> {
        let (index, own) = untagged(part);
        match &mut self.0[index] {
            AnyGame::Impartial(game) => {
                values.nimber(ask(game, own, |solver, own| solver.nim_value(own, budget))?, budget)
            }
            AnyGame::Partizan(game) => {
                let parts =
                    game.solver.get_mut().part_values(&|visit| visit(own), values, budget)?;
                values.total(parts, budget)
            }
        }
        .map(Some)
    }

    /// Large parts that are all of one game get the search that was compiled for it.
    fn wins_beside(
        &mut self,
        _: &SumShape,
        parts: &[Position],
        side_and_value: (Side, Value),
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let index = untagged(&parts[0]).0;
        match &mut self.0[index] {
            AnyGame::Partizan(game) if parts.iter().all(|part| untagged(part).0 == index) => {
                let sum: Components =
                    &|visit| parts.iter().try_for_each(|part| visit(untagged(part).1));
                game.solver.get_mut().wins_beside(sum, side_and_value, values, budget).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn moves_reaching(
        &mut self,
        _: &SumShape,
        from: &Position,
        (side, goal): (Side, Value),
        values: &mut Values,
        moves: &mut impl Moves<Position>,
        budget: &Budget,
    ) -> Shortcut {
        let (index, own) = untagged(from);
        let send = &mut |_, to: &[Position]| moves.to_sum(&tagged(index, to));
        match &mut self.0[index] {
            AnyGame::Partizan(game) => {
                game.solver.get_mut().moves_reaching(
                    &|visit| visit(own),
                    (side, goal),
                    values,
                    budget,
                    send,
                )?;
            }
            // A heap may have too many moves to try, and many goals leave one nimber or none.
            AnyGame::Impartial(game) => match values.nimbers_reaching(side, goal) {
                Nimbers::None => {}
                Nimbers::Only(star) => {
                    ask(game, own, |solver, own| solver.moves_to_value(own, star, budget, send))?
                }
                Nimbers::Unknown => return Ok(false),
            },
        }
        Ok(true)
    }

    /// In normal play each term's solver refuses for itself.
    fn search_size(&self, _: &SumShape, part: &Position, convention: Convention) -> SearchSize {
        let (index, own) = untagged(part);
        match (&self.0[index], convention) {
            (AnyGame::Partizan(game), Convention::Misere) => {
                game.solver.borrow().search_size(&|visit| visit(own), convention)
            }
            _ => SearchSize::default(),
        }
    }
}
