//! All the moves that keep a win or a draw, so that none is named as if it were the only one.

use grundy_core::Result;
use grundy_games::erased::{MoveList, MoveSink};
use grundy_games::playable::Prospect;
use grundy_report::words::series;

use super::turn::Turn;

/// In a game or a drill the coach names this many, and looks for them with this many steps.
const MOST_NAMED: usize = 8;
const STEPS: u64 = 5_000_000;

impl Turn<'_> {
    /// Every move that keeps the win or the draw; none from a lost position.
    pub fn all_best_moves(self) -> Result<MoveList> {
        let mut list = MoveList::default();
        self.list_best_moves(usize::MAX, &mut list).map(|()| list)
    }

    /// As many of them as are soon found and soon read, and at least one if there is any.
    pub fn some_best_moves(self) -> Result<MoveList> {
        let mut list = MoveList::default();
        self.budget.attempt(STEPS, |budget| {
            Turn { budget, ..self }.list_best_moves(MOST_NAMED, &mut list)
        })?;
        if list.moves.is_empty() {
            list.moves.extend(self.best_move()?);
        }
        Ok(list)
    }

    fn list_best_moves(self, most: usize, list: &mut MoveList) -> Result<()> {
        let (Self { game, position, side, budget }, prospect) = (self, self.prospect()?);
        list.fill(most, budget, |moves: &mut MoveSink| match prospect {
            Prospect::Win => game.winning_moves(position, side, moves),
            Prospect::Draw => {
                let mut send_if_drawn = |to: &[_]| match self.prospect_of(to)? {
                    Prospect::Draw => moves.to(to),
                    _ => Ok(()),
                };
                game.moves(position, side, &mut MoveSink::new(budget, &mut send_if_drawn))
            }
            Prospect::Loss => Ok(()),
        })
    }

    /// "'take 1' or 'take 3'", with a word on any that the list may lack.
    pub fn choice(self, list: &MoveList) -> String {
        let said = list.moves.iter().map(|to| format!("'{}'", self.in_words(to)));
        series(said, "or") + if list.complete { "" } else { " (there may be others)" }
    }
}
