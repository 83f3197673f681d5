//! The Game of the Amazons: move like a queen, then shoot an arrow that blocks a cell.

use std::iter::successors;

use super::board::{BitBoard, Board, members};
use super::on_board::{BoardRules, Change, Negation};
use crate::prelude::*;
use crate::shapes::board::grid::{
    BLOCKED, Cells, Connection, EMPTY, PIECES, SIDES_AND_CORNERS, Symmetry,
};
use crate::shapes::board::{BoardShape, Gesture};

static AMAZONS: Family = Family {
    name: "amazons",
    title: "Amazons",
    summary: "Move like a queen, then shoot an arrow that blocks a cell",
    notation: "amazons BOARD...",
    parameters: &[(
        "BOARD",
        "rows joined by `/`, with `x` for an amazon of Left's, `o` for one of Right's, `.` for an \
         empty cell and `#` for a blocked one. Quote a board that begins with `#`",
    )],
    rules: "A player moves one of their amazons like a queen in chess, over empty cells only. From \
            there she shoots an arrow, which flies in the same way and blocks the cell where it \
            lands.",
    method: "The sum of the regions, up to symmetry. Who wins is found to about 18 cells a region, \
             and the value to about 12.",
    source: "Recalled, not looked up: Zamkauskas's game, with the rules as they are usually given.",
    opening: "amazons <Board=.x../.#../..o.>",
    examples: &["solve amazons x..o", "solve amazons x../..o", "solve amazons x.#./.#.o"],
    ..Family::partizan(|_| Ok(Amazons::game()))
};
register!(AMAZONS);

/// The rules of Amazons.
#[derive(Clone, Copy, Debug)]
pub struct Amazons;

/// The cells that a queen reaches from `start`, if the cell `vacated` is empty too.
fn reach(board: impl Cells, start: usize, vacated: usize) -> impl Iterator<Item = usize> {
    SIDES_AND_CORNERS.iter().flat_map(move |&direction| {
        let line = successors(Some(start), move |&cell| board.step(cell, direction)).skip(1);
        line.take_while(move |&cell| cell == vacated || board.holds(cell, EMPTY))
    })
}

impl BoardRules for Amazons {
    const SHAPE: BoardShape = BoardShape {
        letters: &[".", "xL", "oR", "#"],
        is_strip: false,
        pattern: &[],
        gesture: Gesture::MoveAndShoot,
        samples: &["x../.#o", "x..#/##.o", "x...o"],
        fault: |_| None,
    };
    const RULES: [&str; 2] = [
        "Left moves an x along a line of empty cells, straight or diagonal, and then shoots an \
         arrow along one; the arrow's cell is blocked.",
        "Right moves an o along a line of empty cells, straight or diagonal, and then shoots an \
         arrow along one; the arrow's cell is blocked.",
    ];
    const CONNECTION: Connection =
        Connection::new(&[EMPTY, PIECES[0], PIECES[1]], SIDES_AND_CORNERS);
    const SYMMETRY: Symmetry = Symmetry::Square;
    const NEGATION: Negation = Negation::Colours;

    fn moves(board: impl Cells, side: Side, mut change: impl Change) -> Flow {
        let own = PIECES[side as usize];
        for from in board.holding(own) {
            for to in reach(board, from, from) {
                for arrow in reach(board, to, from) {
                    change(&[(from, EMPTY), (to, own), (arrow, BLOCKED)])?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn bit_moves(board: BitBoard, side: Side, mut change: impl Change) -> Flow {
        let own = PIECES[side as usize];
        for from in board.holding(own) {
            let free = board.plane(EMPTY) | 1 << from;
            for to in members(board.lines(1 << from, free, SIDES_AND_CORNERS)) {
                for arrow in members(board.lines(1 << to, free, SIDES_AND_CORNERS)) {
                    change(&[(from, EMPTY), (to, own), (arrow, BLOCKED)])?;
                }
            }
        }
        Ok(())
    }

    /// Each arrow blocks a cell.
    #[inline(always)]
    fn longest_play(board: &Board) -> Option<u32> {
        Some(board.count(&[EMPTY]))
    }

    /// The cells that each side is nearer to, by the steps of a king.
    #[inline(always)]
    fn estimate(board: BitBoard) -> Option<i32> {
        let (mut fronts, mut rest) = (PIECES.map(|own| board.plane(own)), board.plane(EMPTY));
        let mut territories = [0; 2];
        while fronts != [0; 2] {
            fronts = fronts.map(|front| board.around(front, SIDES_AND_CORNERS) & rest);
            rest &= !(fronts[0] | fronts[1]);
            territories = [territories[0] | fronts[0], territories[1] | fronts[1]];
        }
        Some(2 * (territories[0].count_ones() as i32 - territories[1].count_ones() as i32))
    }

    /// The opponent can use only the cells that it can reach. An amazon that it cannot reach can
    /// walk through those that are left, and shoot back at each step.
    #[inline(always)]
    fn sure_lead(board: BitBoard, side: Side) -> Option<i32> {
        let (own, empty) = (board.plane(PIECES[side as usize]), board.plane(EMPTY));
        let mut theirs = board.plane(PIECES[side.other() as usize]);
        loop {
            let grown = theirs | board.around(theirs, SIDES_AND_CORNERS) & (empty | own);
            if std::mem::replace(&mut theirs, grown) == grown {
                break;
            }
        }
        let (mut free, mut walkers) = (empty & !theirs, own & !theirs);
        while walkers != 0 {
            let walker = walkers & walkers.wrapping_neg();
            let steps = board.around(walker, SIDES_AND_CORNERS) & free;
            let step = steps & steps.wrapping_neg();
            (walkers, free) = (walkers ^ walker | step, free ^ step);
        }
        Some((empty & !theirs & !free).count_ones() as i32 - (empty & theirs).count_ones() as i32)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::partizan::{assert_agrees_with_search, assert_values};

    #[test]
    fn a_territory_is_worth_its_cells_unless_some_must_be_lost() {
        assert_values("amazons", "x... 3  o./.. -3  x.o *  x..o +-1  #./x#/#. 1  x#. 0");
    }

    #[test]
    fn regions_and_symmetry_agree_with_plain_search() {
        assert_agrees_with_search("amazons x..#/.#.o");
    }
}
