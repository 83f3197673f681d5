//! Toads and Frogs: toads move to the right, frogs to the left, and each may jump the other.

use super::board::Board;
use super::on_board::{BoardRules, Change, Negation};
use crate::prelude::*;
use crate::shapes::board::grid::{ACROSS, BACK, Cells, Connection, EMPTY, PIECES, ROW, Symmetry};
use crate::shapes::board::{BoardShape, Gesture};

static TOADS_AND_FROGS: Family = Family {
    name: "toads-and-frogs",
    title: "Toads and Frogs",
    summary: "Toads and frogs pass each other on a strip",
    notation: "toads-and-frogs STRIP...",
    parameters: &[("STRIP", "`T` for a toad, `F` for a frog and `.` for an empty cell")],
    rules: "Left moves a toad one cell to the right, or jumps it over one frog, onto an empty \
            cell. Right does the same to the left with a frog, which may jump one toad. Nothing \
            is captured.",
    method: "Search for the canonical form, to about 14 cells, and further with few empty ones.",
    source: "Recalled, not looked up: Berlekamp, Conway and Guy.",
    opening: "toads-and-frogs <Strip=T.T.TF.F>",
    examples: &["solve toads-and-frogs T.TFF", "solve toads-and-frogs TTT..FFF"],
    ..Family::partizan(|_| Ok(ToadsAndFrogs::game()))
};
register!(TOADS_AND_FROGS);

const TOAD: Number = PIECES[0];
const FROG: Number = PIECES[1];

/// The rules of Toads and Frogs.
#[derive(Clone, Copy, Debug)]
pub struct ToadsAndFrogs;

impl BoardRules for ToadsAndFrogs {
    const SHAPE: BoardShape = BoardShape {
        letters: &["._", "T", "F"],
        is_strip: true,
        pattern: &[],
        gesture: Gesture::Slide,
        samples: &["TT.FF", "TT..FF", "TTT..FFF"],
        fault: |_| None,
    };
    const RULES: [&str; 2] = [
        "Left moves a T one cell to the right, or over one F, onto an empty cell.",
        "Right moves an F one cell to the left, or over one T, onto an empty cell.",
    ];
    /// The four of TTFF never move again, and nothing gets past them.
    const CONNECTION: Connection = Connection {
        frozen: &[TOAD, TOAD, FROG, FROG],
        ..Connection::new(&[EMPTY, TOAD, FROG], ROW)
    };
    const SYMMETRY: Symmetry = Symmetry::None;
    const NEGATION: Negation = Negation::ColoursAndHalfTurn;

    fn moves(board: impl Cells, side: Side, mut change: impl Change) -> Flow {
        let (own, other, ahead) =
            if side == Side::Left { (TOAD, FROG, ACROSS) } else { (FROG, TOAD, BACK) };
        for from in board.holding(own) {
            let take_off = board.step_onto(from, ahead, other).unwrap_or(from);
            if let Some(to) = board.step_onto(take_off, ahead, EMPTY) {
                change(&[(from, EMPTY), (to, own)])?;
            }
        }
        Ok(())
    }

    /// Each move takes a piece past an empty cell or an opposing piece, which it never meets again.
    #[inline(always)]
    fn longest_play(strip: &Board) -> Option<u32> {
        let strip = strip.bits()?;
        let (empty, frogs) = (strip.plane(EMPTY), strip.plane(FROG));
        let by_toads = strip.holding(TOAD).map(|toad| (empty | frogs) >> toad);
        let by_frogs = strip.holding(FROG).map(|frog| empty & !(u64::MAX << frog));
        Some(by_toads.chain(by_frogs).map(u64::count_ones).sum())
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

    #[test]
    fn a_strip_too_long_for_a_bit_board_agrees_with_plain_search() {
        assert_agrees_with_search(&format!(
            "toads-and-frogs {}T.F.F{}",
            "F".repeat(31),
            "T".repeat(31)
        ));
        assert_values("toads-and-frogs", &format!("{}F -300", ".".repeat(300)));
    }
}
