//! Domineering: Left places dominoes upright, and Right places them flat.

mod search;

use std::cell::RefCell;

use grundy_core::values::canonical::{Value, Values};

use super::on_board::{BoardRules, Change, OnBoard};
use crate::prelude::*;
use crate::shapes::board::grid::{ACROSS, BLOCKED, DOWN, Direction, EMPTY, Grid, SIDES, Symmetry};
use crate::shapes::board::{Board, Gesture};
use search::Regions;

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
    ..Family::partizan(|_| Ok(Game::partizan(OnBoard(Domineering::default()))))
};
register!(DOMINEERING);

#[derive(Default)]
struct Domineering(RefCell<Regions>);

impl BoardRules for Domineering {
    const BOARD: Board = Board {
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
    const LINKS: &[Direction] = SIDES;
    const SYMMETRY: Symmetry = Symmetry::Rectangle;
    const BASIS: Basis = Basis::Search;

    fn is_live(grid: Grid, cell: usize) -> bool {
        grid.cells[cell] == EMPTY
    }

    fn moves(grid: Grid, side: Side, change: Change) -> Flow {
        let direction = if side == Side::Left { DOWN } else { ACROSS };
        for first in grid.holding(EMPTY) {
            if let Some(second) = grid.step_onto(first, direction, EMPTY) {
                change(&[(first, BLOCKED), (second, BLOCKED)])?;
            }
        }
        Ok(())
    }

    fn value(&self, region: Grid, values: &mut Values, budget: &Budget) -> Result<Option<Value>> {
        let cells: Vec<_> = region.holding(EMPTY).map(|cell| region.place(cell)).collect();
        self.0.borrow_mut().value(&cells, values, budget)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::partizan::{assert_agrees_with_search, assert_values, value};

    #[test]
    fn rectangles_have_their_known_values() {
        assert_values("domineering", "2x1 1  2x2 +-1  3x3 +-1  3x2 {1/2|-2}  2x4 {{2|0}|0}");
        assert_values("domineering", "3x4 -3/2  4x5 1  5x5 0  3x7 {-3/4|-3}  1x999 -499");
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
