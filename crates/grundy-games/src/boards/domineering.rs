//! Domineering: Left places dominoes upright, and Right places them flat.

use grundy_core::values::canonical::{Value, Values};
use grundy_core::values::dyadic::Dyadic;

use super::board::{Board, Form};
use super::on_board::{BoardRules, Change, Negation};
use crate::prelude::*;
use crate::shapes::board::grid::{
    ACROSS, BLOCKED, Cells, Connection, DOWN, EMPTY, Grid, SIDES, Symmetry,
};
use crate::shapes::board::{BoardShape, Gesture};

static DOMINEERING: Family = Family {
    name: "domineering",
    summary: "Left places upright dominoes, and Right flat ones",
    notation: "domineering BOARD...",
    parameters: &[(
        "BOARD",
        "`3x4` for 3 empty rows of 4 cells; or rows joined by `/`, with `.` for an empty cell and \
         `#` for a filled one. Quote a board that begins with `#`",
    )],
    rules: "Left covers two empty cells, one above the other. Right covers two empty cells side \
            by side.",
    method: "The sum of the connected regions, each valued once up to shifts and reflections. \
             5x5 and 2x15 take a moment, and 5x6 some seconds.",
    source: "Recalled, not looked up: Andersson's game, analysed by Berlekamp, Conway and Guy.",
    examples: &["solve domineering 3x4", "solve domineering ../.#/.#", "solve domineering 2x2 2x3"],
    ..Family::partizan(|_| Ok(Domineering::game()))
};
register!(DOMINEERING);

/// The rules of Domineering.
#[derive(Clone, Copy, Debug)]
pub struct Domineering;

impl BoardRules for Domineering {
    const SHAPE: BoardShape = BoardShape {
        letters: &[".", "", "", "#"],
        is_strip: false,
        pattern: &[EMPTY],
        gesture: Gesture::Cover,
        samples: &["..#/...", ".../.../..#", "..../..../..##"],
    };
    const RULES: [&str; 2] = [
        "Left covers two empty cells, one above the other.",
        "Right covers two empty cells side by side.",
    ];
    const CONNECTION: Connection = Connection::new(&[EMPTY], SIDES);
    const SYMMETRY: Symmetry = Symmetry::Rectangle;
    const NEGATION: Negation = Negation::Transposition;

    #[inline(always)]
    fn moves(board: impl Cells, side: Side, mut change: impl Change) -> Flow {
        let direction = if side == Side::Left { DOWN } else { ACROSS };
        for [first, second] in board.pairs([EMPTY; 2], direction) {
            change(&[(first, BLOCKED), (second, BLOCKED)])?;
        }
        Ok(())
    }

    /// Only one side can move in a single line, and loses nothing by starting at its end. Short
    /// lines are left to the search, whose table is faster.
    #[inline(always)]
    fn value(region: &Board, values: &mut Values, budget: &Budget) -> Result<Option<Value>> {
        let Form::List(numbers) = &region.0 else { return Ok(None) };
        let grid = Grid::of(numbers);
        let dominoes = Dyadic::new(grid.cells.len() / 2, 0);
        match (grid.height(), grid.width) {
            (1, _) => values.number(-&dominoes, budget).map(Some),
            (_, 1) => values.number(dominoes, budget).map(Some),
            _ => Ok(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::partizan::{assert_agrees_with_search, assert_values, value};

    #[test]
    fn rectangles_have_their_known_values() {
        assert_values("domineering", "2x1 1  2x2 +-1  3x3 +-1  3x2 {1/2|-2}  2x4 {{2|0}|0}");
        assert_values("domineering", "3x4 -3/2  4x5 1  5x5 0  3x7 {-3/4|-3}  1x999 -499");
        assert_values("domineering", "301x1 150  1x64 -32  65x1 32");
        assert_values("domineering", "2x11 {{{7/2|3/2}|{1|-1/2}}|-1}");
    }

    #[test]
    fn transposing_a_board_negates_its_value() {
        for (rows, columns) in [(2, 3), (2, 15), (3, 5), (4, 4), (3, 8), (1, 40)] {
            assert_eq!(value(&format!("domineering {rows}x{columns} {columns}x{rows}")), "0");
        }
    }

    #[test]
    fn every_layout_agrees_with_plain_search() {
        let long = "......#....#....../#####...##...####.";
        let too_large = format!("........./{}", [".########"; 8].join("/"));
        for board in
            ["4x4", &too_large, "..#...#../#...#...#/##.###.##", long, "./././././././././."]
        {
            assert_agrees_with_search(&format!("domineering {board}"));
        }
    }
}
