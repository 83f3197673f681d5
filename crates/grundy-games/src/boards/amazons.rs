//! The Game of the Amazons: move like a queen, then shoot an arrow that blocks a cell.

use std::iter::successors;

use super::on_board::{BoardRules, Change, Negation};
use crate::prelude::*;
use crate::shapes::board::grid::{
    BLOCKED, Cells, Connection, EMPTY, PIECES, SIDES_AND_CORNERS, Symmetry,
};
use crate::shapes::board::{BoardShape, Gesture};

static AMAZONS: Family = Family {
    name: "amazons",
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
    method: "The sum of the regions, each searched once up to symmetry, to about 12 cells a region.",
    source: "Recalled, not looked up: Zamkauskas's game, with the rules as they are usually given.",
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
