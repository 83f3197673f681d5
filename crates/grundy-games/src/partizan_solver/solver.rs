//! Answers questions about a partizan game: by its value in normal play, by search in misère play.

use std::cell::RefCell;

use grundy_core::key::Key;
use grundy_core::memo::Memo;
use grundy_core::moves::Moves;
use grundy_core::values::canonical::{Value, Values};
use grundy_core::{
    Basis, Budget, Convention, Flow, Number, Outcome, Position, Result, Side, Stop, completed,
};
use grundy_report::table::Window;

use super::component::Component;
use crate::shapes::sum::Summand;

/// A game with all that has been found out about it.
pub struct Solver {
    pub game: Component,
    pub values: RefCell<Values>,
    /// Whether the side to move wins in misère play. A key is the position, then the side.
    misere_wins: RefCell<Memo<Key, bool>>,
}

impl Solver {
    pub fn new(game: Component) -> Self {
        Self { game, values: RefCell::default(), misere_wins: RefCell::default() }
    }

    pub fn value(&self, position: &[Number], budget: &Budget) -> Result<Value> {
        self.game.value(position, &mut self.values.borrow_mut(), budget)
    }

    /// What the answers given so far about this position rest on.
    pub fn basis(&self, position: &[Number], convention: Convention) -> Basis {
        match convention {
            Convention::Normal => self.game.basis(position),
            Convention::Misere => Basis::Search,
        }
    }

    /// Whether `side` wins when it moves first.
    pub fn wins_first(
        &self,
        position: &[Number],
        side: Side,
        convention: Convention,
        budget: &Budget,
    ) -> Result<bool> {
        if convention == Convention::Misere {
            return self.wins_misere(position, side, budget);
        }
        let value = self.value(position, budget)?;
        self.values.borrow_mut().wins_first(side, value, budget)
    }

    pub fn outcome(
        &self,
        position: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Outcome> {
        let wins_first = |side| self.wins_first(position, side, convention, budget);
        Ok(Outcome::of_starts(wins_first(Side::Left)?, wins_first(Side::Right)?))
    }

    pub fn winning_moves(
        &self,
        from: &[Number],
        side: Side,
        convention: Convention,
        moves: &mut Moves,
    ) -> Flow {
        let budget = moves.budget;
        if !self.wins_first(from, side, convention, budget)? {
            return Ok(());
        }
        match convention {
            Convention::Normal => {
                self.game.moves_reaching(from, side, Value::ZERO, &self.values, moves)
            }
            Convention::Misere => moves.only(
                |to| Ok(!self.wins_misere(to, side.other(), budget)?),
                |all| self.game.moves(from, side, all),
            ),
        }
    }

    /// Visits each index of a table, with the position that it names, if any.
    pub fn each_cell(
        &self,
        window: &Window,
        budget: &Budget,
        mut visit: impl FnMut(&[Number], Option<&[Number]>) -> Flow,
    ) -> Flow {
        budget.foresee(&format!("a table to {window}"), window.cells(), 0.0)?;
        let mut done = 0;
        window.each(|index| {
            budget.spend(1)?;
            budget.report_progress(done, window.cells() as u64);
            done += 1;
            let mut position = index.to_vec();
            visit(index, self.game.shape().place(&mut position).then_some(&position))
        })
    }

    /// Values say nothing of misère play, so the whole position is searched. One winning move
    /// settles a position, so unknown options are asked for a few at a time.
    fn wins_misere(&self, root: &[Number], side: Side, budget: &Budget) -> Result<bool> {
        self.game.foresee_misere(root, budget)?;
        let (mut from, mut scratch) = (Vec::new(), Position::new());
        let mut key_of = |position: &[Number], side: Side| {
            position.clone_into(&mut scratch);
            self.game.simplify(&mut scratch);
            scratch.push(side as Number);
            Key::of(&scratch)
        };
        let mut memo = self.misere_wins.borrow_mut();
        let wins = memo.solve(&key_of(root, side), budget, |key, known| {
            key.unpack(&mut from);
            let side = Side::BOTH[usize::from(from.pop() == Some(Side::Right as Number))];
            let most_missing = 1 << (known.retries / 2).min(20);
            let (mut has_moves, mut all_known) = (false, true);
            let mut try_move = |to: &[Number]| {
                let key = key_of(to, side.other());
                let reply_wins =
                    if known.missing() < most_missing { known.get(key) } else { known.peek(&key) };
                (has_moves, all_known) = (true, all_known && reply_wins.is_some());
                if reply_wins == Some(&false) { Err(Stop::Enough) } else { Ok(()) }
            };
            let has_winning_move =
                !completed(self.game.moves(&from, side, &mut Moves::new(budget, &mut try_move)))?;
            Ok(if has_winning_move || !has_moves { Some(true) } else { all_known.then_some(false) })
        })?;
        Ok(*wins)
    }
}
