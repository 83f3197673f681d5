//! A rule with `moves`, as a game.

use std::cell::RefCell;

use grundy_rules::{Generator, Values};

use super::board::Board;
use crate::impartial::lessons;
use crate::impartial::solver::no_nim_value;
use crate::prelude::*;

pub struct ImpartialRule {
    board: Board,
    /// The search, and room for the numbers of a part.
    values: RefCell<(Values, Vec<i64>)>,
    twin: Option<Twin>,
}

/// A built-in game with the same options as a rule of fixed offsets.
pub struct Twin {
    pub game: Box<dyn Impartial>,
    /// As the rule lists them. Random play counts one that stands twice, which `game` does not.
    pub offsets: Vec<[i64; 2]>,
}

impl ImpartialRule {
    pub fn new(board: Board, twin: Option<Twin>) -> Self {
        let values = Values::new(Generator::new(&board.rule, 0));
        Self { board, values: RefCell::new((values, Vec::new())), twin }
    }

    /// `None` if a position can repeat.
    fn value(&self, part: &[Number], budget: &Budget) -> Result<Option<Number>> {
        let (values, numbers) = &mut *self.values.borrow_mut();
        self.board.numbers(part, numbers)?;
        Ok(values.of(numbers, budget)?.map(Number::from))
    }

    fn sum_of_values(&self, position: &[Number], budget: &Budget) -> Result<Option<Number>> {
        if let Some(twin) = &self.twin
            && let Some(value) = twin.game.nim_value(position, budget)?
        {
            return Ok(Some(value));
        }
        self.board.shape.parts(position).try_fold(Some(0), |sum, (_, part)| {
            Ok(sum.zip(self.value(part, budget)?).map(|(sum, value)| sum ^ value))
        })
    }
}

impl Impartial for ImpartialRule {
    fn shape(&self) -> &dyn Shape {
        &self.board.shape
    }

    fn rule(&self) -> String {
        self.board.rule.in_words()
    }

    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        let Some(Twin { offsets, .. }) = &self.twin else {
            return self.board.moves(0, from, moves);
        };
        // The twin's numbers may have more than 64 bits.
        let mut to = from.to_vec();
        self.board.shape.parts(from).try_for_each(|(stretch, part)| {
            offsets.iter().try_for_each(|offset| {
                let moved =
                    part.iter().zip(offset).map(|(n, &change)| n.checked_add_signed(change.into()));
                let Some(moved) = moved.collect::<Option<Position>>() else { return Ok(()) };
                to.copy_from_slice(from);
                to[stretch.clone()].copy_from_slice(&moved);
                moves.to(&to)
            })
        })
    }

    fn simplify(&self, position: &mut Position) {
        self.board.simplify(position);
    }

    fn can_repeat(&self, position: &[Number], budget: &Budget) -> Result<bool> {
        Ok(self.twin.is_none() && self.sum_of_values(position, budget)?.is_none())
    }

    fn nim_value(&self, position: &[Number], budget: &Budget) -> Result<Option<Number>> {
        let value = self.sum_of_values(position, budget)?;
        value.map(Some).ok_or_else(|| no_nim_value(&self.shape().print(position)))
    }

    fn nim_heaps(&self, position: &[Number], budget: &Budget) -> Result<Option<Vec<Number>>> {
        self.twin.as_ref().map_or(Ok(None), |twin| twin.game.nim_heaps(position, budget))
    }

    fn tables(&self) -> Option<&dyn Tables> {
        self.twin.as_ref()?.game.tables()
    }

    fn lesson(
        &self,
        at: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Lesson>> {
        let parts: Vec<_> = self.board.shape.parts(at).map(|(stretch, _)| &at[stretch]).collect();
        if parts.len() < 2 || convention == Convention::Misere {
            return Ok(None);
        }
        let values = parts.iter().map(|part| Ok(self.nim_value(part, budget)?.unwrap_or(0)));
        let values: Vec<Number> = values.collect::<Result<_>>()?;
        let names = self.board.shape.part_names(at);
        Ok(Some(lessons::by_nim_values("part", names, &values, convention)))
    }

    fn basis(&self, at: &[Number], measure: Measure) -> Basis {
        self.twin.as_ref().map_or(Basis::Search, |twin| twin.game.basis(at, measure))
    }
}
