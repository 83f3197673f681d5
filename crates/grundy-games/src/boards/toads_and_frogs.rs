//! Toads and Frogs: toads move to the right, frogs to the left, and each may jump the other.

use super::on_board::{BoardRules, Change, OnBoard};
use crate::prelude::*;
use crate::shapes::board::grid::{ACROSS, Direction, EMPTY, Grid, OUTSIDE, PIECES, Symmetry};
use crate::shapes::board::{Board, Gesture};

static TOADS_AND_FROGS: Family = Family {
    name: "toads-and-frogs",
    summary: "Toads and frogs pass each other on a strip",
    notation: "toads-and-frogs STRIP...",
    parameters: &[("STRIP", "`T` for a toad, `F` for a frog and `.` for an empty cell")],
    rules: "Left moves a toad one cell to the right, or jumps it over one frog, onto an empty \
            cell. Right does the same to the left with a frog, which may jump one toad. Nothing \
            is captured.",
    method: "Search for the canonical form, to about 14 cells, and further with few empty ones.",
    source: "Recalled, not looked up: Berlekamp, Conway and Guy.",
    examples: &["solve toads-and-frogs T.TFF", "solve toads-and-frogs TTT..FFF"],
    ..Family::partizan(|_| Ok(Game::partizan(OnBoard(ToadsAndFrogs))))
};
register!(TOADS_AND_FROGS);

const TOAD: Number = PIECES[0];
const FROG: Number = PIECES[1];

struct ToadsAndFrogs;

impl BoardRules for ToadsAndFrogs {
    const BOARD: Board = Board {
        letters: &["._", "T", "F"],
        is_strip: true,
        pattern: &[],
        gesture: Gesture::Slide,
        samples: &["TT.FF", "TT..FF", "TTT..FFF"],
    };
    const RULES: [&str; 2] = [
        "Left moves a T one cell to the right, or over one F, onto an empty cell.",
        "Right moves an F one cell to the left, or over one T, onto an empty cell.",
    ];
    const LINKS: &[Direction] = &[ACROSS];
    const SYMMETRY: Symmetry = Symmetry::None;
    const BASIS: Basis = Basis::Search;

    /// The four of TTFF never move again, and nothing gets past them.
    fn is_live(grid: Grid, cell: usize) -> bool {
        let is_jam = |start: usize| grid.cells[start..].starts_with(&[TOAD, TOAD, FROG, FROG]);
        grid.cells[cell] != OUTSIDE && !(cell.saturating_sub(3)..=cell).any(is_jam)
    }

    fn moves(grid: Grid, side: Side, change: Change) -> Flow {
        let (own, other, ahead) =
            if side == Side::Left { (TOAD, FROG, ACROSS) } else { (FROG, TOAD, (0, -1)) };
        for from in grid.holding(own) {
            let take_off = grid.step_onto(from, ahead, other).unwrap_or(from);
            if let Some(to) = grid.step_onto(take_off, ahead, EMPTY) {
                change(&[(from, EMPTY), (to, own)])?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::partizan::{assert_agrees_with_search, assert_values};

    #[test]
    fn strips_have_their_known_values() {
        assert_values("toads-and-frogs", "TT.FF *  TT..F 1  TTT..FFF +-1/8  T.TFF ^  T 0");
    }

    #[test]
    fn a_jam_splits_the_strip() {
        assert_agrees_with_search("toads-and-frogs T.FT.TF.FT.F");
    }
}
