//! A rule with `left` and `right`, as a game.

use std::cell::RefCell;

use grundy_core::growth::Growth;

use super::board::Board;
use crate::prelude::*;

pub struct PartizanRule {
    board: Board,
    growth: RefCell<Growth>,
}

impl PartizanRule {
    pub fn new(board: Board) -> Self {
        Self { board, growth: RefCell::default() }
    }
}

impl Partizan for PartizanRule {
    fn shape(&self) -> &dyn Shape {
        &self.board.shape
    }

    fn rule(&self, side: Side) -> String {
        format!("{side} moves by {}", self.board.rule.list_in_words(side as usize))
    }

    fn moves(&self, from: &[Number], side: Side, moves: &mut Moves) -> Flow {
        self.growth.borrow_mut().allow(from.iter().copied());
        let within_bounds = |to: &[Number]| {
            self.growth.borrow_mut().note(to.iter().copied(), to.len()).map(|()| true)
        };
        moves.only(within_bounds, |all| self.board.moves(side as usize, from, all))
    }

    fn simplify(&self, position: &mut Position) {
        self.board.simplify(position);
    }

    fn parts(&self, position: &[Number], visit: &mut dyn FnMut(&[Number])) -> bool {
        self.board.shape.parts(position).for_each(|(stretch, _)| visit(&position[stretch]));
        true
    }

    fn part_names(&self, position: &[Number]) -> Vec<String> {
        self.board.shape.part_names(position)
    }

    fn basis(&self, _: &[Number]) -> Basis {
        Basis::Search
    }
}
