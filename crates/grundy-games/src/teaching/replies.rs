//! The explanation that fits every game: the winning move, or the replies to a few tries.

use grundy_core::{Budget, Number, Result, Side};
use grundy_report::words::cited;

use crate::erased::{MoveList, first_move};
use crate::playable::Playable;
use crate::shapes::move_in_words;

/// The method that solves any game.
pub const BACKWARDS_IDEA: &str = "Work backwards from the end. A position is won if some move \
    leaves the opponent a lost one, and lost if every move leaves a won one. Find the small lost \
    positions first, then look for a move that reaches one.";

impl Playable {
    /// Why a position that has a move is won, or lost.
    pub(crate) fn reason_by_replies(
        &self,
        from: &[Number],
        side: Side,
        is_won: bool,
        budget: &Budget,
    ) -> Result<String> {
        let shape = self.shape();
        let winning =
            |from: &[Number], side| first_move(budget, |to| self.winning_moves(from, side, to));
        if is_won && let Some(to) = winning(from, side)? {
            let after = match first_move(budget, |moves| self.moves(&to, side.other(), moves))? {
                Some(_) => {
                    format!("From {}, every move has a winning reply.", cited(&shape.print(&to)))
                }
                None => "That ends the game with a win.".into(),
            };
            return Ok(format!(
                "The player to move can {}. {after}",
                move_in_words(shape, from, &to)
            ));
        }
        let tries = MoveList::of(3, budget, |moves| self.moves(from, side, moves))?;
        let mut lines = Vec::new();
        for to in tries.moves.iter().take(if tries.complete { 3 } else { 2 }) {
            let tried = move_in_words(shape, from, to);
            lines.push(match winning(to, side.other())? {
                Some(reply) => {
                    format!("'{tried}' is answered by '{}'", move_in_words(shape, to, &reply))
                }
                None => format!("'{tried}' loses at once"),
            });
        }
        let more = if tries.complete { "" } else { "; and so on" };
        Ok(format!("Every move hands the opponent a won position: {}{more}.", lines.join("; ")))
    }
}
