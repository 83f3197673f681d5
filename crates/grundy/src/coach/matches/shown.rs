//! A game in progress as the page shows it.

use grundy_core::Result;
use grundy_games::shapes::scene::{LastMove, Look, Scene, View};

use super::Match;
use crate::coach::turn::Turn;
use crate::coach::view::{choice, view};

impl Match {
    /// If `judged`, each move has its result where that is within reach.
    pub(super) fn whole_view(&self, judged: bool) -> Result<View> {
        let (made, steps) = (self.played.len(), self.analyst.effort.full);
        let steps = if judged && self.is_exact { steps } else { 0 };
        let mut view = self.view_after(made, !self.is_over, steps)?;
        let undo = (0..made).any(|index| self.computer_seat != Some(index % 2)).then_some("undo");
        view.commands = ["hint", "why"].into_iter().chain(undo).collect();
        if let Some(last) =
            view.last.as_mut().filter(|_| self.computer_seat == Some(1 - self.seat()))
        {
            last.before = Some(Box::new(self.view_after(made - 1, false, 0)?));
        }
        Ok(view)
    }

    /// The board that shows the coach's idea, once that is out.
    fn idea_after(&self, made: usize) -> Result<Option<Scene>> {
        let (turn, steps) = (self.turn_after(made), self.analyst.effort.full);
        let lesson = match self.shows_idea() {
            true => turn.budget.attempt(steps, |budget| Turn { budget, ..turn }.lesson())?,
            false => None,
        };
        Ok(lesson.and_then(|lesson| lesson.scene))
    }

    fn view_after(&self, made: usize, is_open: bool, steps_to_judge: u64) -> Result<View> {
        let looks = [0, 1].map(|seat| [Look::Left, Look::Right][self.side(seat) as usize]);
        let mut own = self.idea_after(made)?;
        if made > 0
            && let Some(scene) = own.take()
        {
            own = Some(scene.after(self.idea_after(made - 1)?));
        }
        let history = (&self.played[..made], looks);
        let mut view = view(self.turn_after(made), history, own, is_open, steps_to_judge)?;
        if self.game().is_partizan() {
            view.players = Vec::from_iter((0..2).map(|seat| (looks[seat], self.name(seat).into())));
        }
        view.last = made.checked_sub(1).map(|index| {
            let (turn, by) = (self.turn_after(index), self.name(index % 2).into());
            let plain = turn.game.shape().scene(turn.position);
            let choice = choice(turn, &self.played[index].to, plain.as_ref(), plain.as_ref());
            LastMove { by, choice, before: None }
        });
        Ok(view)
    }
}
