//! The explanation that fits every game: the winning move, or the replies to a few tries.

use grundy_core::{Budget, Number, Result, Side};

use crate::erased::{MoveList, first_move};
use crate::playable::Playable;
use crate::shapes::move_in_words;

/// The method that solves any game.
pub const BACKWARDS_IDEA: &str = "Work backwards from the end. A position is won if some move \
    leaves the opponent a lost one, and lost if every move leaves a won one. Find the small lost \
    positions first, then look for a move that reaches one.";

/// The answers that follow a winning move are left out if they take more steps than this.
const STEPS_FOR_ANSWERS: u64 = 2_000_000;

impl Playable {
    /// Why a position that has a move is won, or lost.
    pub(crate) fn reason_by_replies(
        &self,
        from: &[Number],
        side: Side,
        is_won: bool,
        budget: &Budget,
    ) -> Result<String> {
        if is_won && let Some(to) = first_move(budget, |to| self.winning_moves(from, side, to))? {
            let first = move_in_words(self.shape(), from, &to);
            let answers = budget
                .attempt(STEPS_FOR_ANSWERS, |budget| self.answers(&to, side.other(), budget))?;
            return Ok(match answers {
                Some(answers) if answers.is_empty() => {
                    format!("The player to move can {first}. That ends the game with a win.")
                }
                answers => format!(
                    "The player to move can {first}, and then has an answer to whatever the other \
                     player does.{}",
                    answers.unwrap_or_default()
                ),
            });
        }
        let answers = self.answers(from, side, budget)?;
        Ok(format!("Whatever the player to move does, the other has an answer that wins.{answers}"))
    }

    /// The answers to the first few moves from a lost position, each sentence after a space.
    fn answers(&self, from: &[Number], side: Side, budget: &Budget) -> Result<String> {
        let tries = MoveList::of(3, budget, |moves| self.moves(from, side, moves))?;
        let mut text = String::new();
        for to in tries.moves.iter().take(if tries.complete { 3 } else { 2 }) {
            let tried = move_in_words(self.shape(), from, to);
            let reply = first_move(budget, |reply| self.winning_moves(to, side.other(), reply))?;
            let outcome = reply.map_or("they lose at once".into(), |reply| {
                format!("the answer is to {}", move_in_words(self.shape(), to, &reply))
            });
            text += &format!(" If they {tried}, {outcome}.");
        }
        Ok(if tries.complete { text } else { text + " The other moves have answers too." })
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::solve;

    #[test]
    fn a_win_that_no_theory_explains_comes_with_the_answers_that_follow() {
        let why = solve("chomp 3 3 3").why().unwrap().to_string();
        assert!(why.starts_with("The player to move can bite row 2, column 2, and then"), "{why}");
        assert!(
            why.contains("If they bite row 3, column 1, the answer is to bite row 1, column 3.")
        );
    }
}
