//! A game's solver, asked under a limit of steps, so that play never waits long for it.

use std::collections::BTreeSet;

use grundy_core::{Budget, Error, Number, Reason, Result, Side};
use grundy_games::family::Verb;
use grundy_games::playable::{Playable, Prospect};
use grundy_games::shapes::Position;

use super::look_ahead;
use super::notes::Notes;
use super::turn::Turn;
use crate::request::Request;

/// A table takes about this many steps in the time that a search takes for one.
const SPEED_OF_TABLES: u64 = 16;

/// How long a search may take, in steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// For who wins at the start, and for a move or a reason once that is known.
    pub full: u64,
    /// For who wins after a search that failed. It is spent in vain on many moves.
    pub again: u64,
    /// For a guess at the best move.
    pub guess: u64,
}

impl Default for Effort {
    /// A few seconds at most.
    fn default() -> Self {
        Self { full: 32_000_000, again: 8_000_000, guess: 40_000_000 }
    }
}

impl Effort {
    /// For verdicts that neither the coach nor the computer needs.
    pub const IDLE: Self = Self { full: 5_000_000, again: 1_000_000, guess: 0 };

    pub fn times(self, factor: u32) -> Self {
        let [full, again, guess] =
            [self.full, self.again, self.guess].map(|steps| steps * u64::from(factor));
        Self { full, again, guess }
    }
}

/// A position, and who is to move.
pub type State<'a> = (&'a [Number], Side);

pub struct Analyst {
    /// It has kept its files, so that the game can be built again.
    request: Request,
    pub game: Playable,
    pub budget: Budget,
    pub effort: Effort,
    notes: Notes,
    out_of_reach: BTreeSet<(Position, usize)>,
    has_failed: bool,
}

impl Analyst {
    pub fn new(request: Request, game: Playable, mut effort: Effort, notes: Notes) -> Self {
        if game.has_tables() {
            effort.full *= SPEED_OF_TABLES;
        }
        let (budget, out_of_reach) = (request.budget.restarted(), BTreeSet::new());
        Self { request, game, budget, effort, notes, out_of_reach, has_failed: false }
    }

    /// It has no limit of steps, and so is for the rules and not for the solver.
    pub fn turn<'a>(&'a self, (position, side): State<'a>) -> Turn<'a> {
        Turn { game: &self.game, position, side, budget: &self.budget }
    }

    /// What the player to move can expect, if that is within reach.
    pub fn prospect(&mut self, state: State) -> Result<Option<Prospect>> {
        let key = (state.0.to_vec(), state.1 as usize);
        if self.out_of_reach.contains(&key) {
            return Ok(None);
        }
        let steps = if self.has_failed { self.effort.again } else { self.effort.full };
        let prospect = self.search(2 * steps, state, |turn| {
            match turn.budget.attempt(steps, |budget| Turn { budget, ..turn }.prospect())? {
                // The solver has only now turned to a conjecture, with no steps left to use it.
                None if turn.game.basis(turn.position).is_conjecture() => turn.prospect(),
                found => found.ok_or_else(|| Error::new(Reason::Effort)),
            }
        })?;
        self.has_failed = prospect.is_none();
        self.out_of_reach.extend(self.has_failed.then_some(key));
        Ok(prospect)
    }

    /// The result of `work`, if it is within reach and so is who wins.
    pub fn ask<T>(
        &mut self,
        state: State,
        work: impl FnOnce(Turn) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.prospect(state)? {
            Some(_) => self.search(self.effort.full, state, work),
            None => Ok(None),
        }
    }

    /// After a search that fails, the solver starts afresh. That frees its memory, and lets a replay
    /// pass the search over.
    fn search<T>(
        &mut self,
        steps: u64,
        state: State,
        work: impl FnOnce(Turn) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.notes.begin().is_none() {
            let turn = self.turn(state);
            match self.budget.attempt(steps, |budget| work(Turn { budget, ..turn }))? {
                None => self.notes.write(0),
                found => return Ok(found),
            }
        }
        self.game = self.request.playable(Verb::Play)?.game;
        Ok(None)
    }

    /// The move that looks best. There must be one. `seed` decides among equals.
    pub fn guess(&self, state: State, seed: u64) -> Result<Position> {
        let turn = self.turn(state);
        let mut moves = turn.first_moves()?;
        let index = match self.notes.begin().filter(|&index| index < moves.len()) {
            Some(index) => index,
            None => {
                // Where both have the same moves, only the end tells anything, and it is far.
                let steps = self.effort.guess / if self.game.is_partizan() { 1 } else { 8 };
                let index = look_ahead::best(turn, &moves, steps, seed)?;
                self.notes.write(index);
                index
            }
        };
        Ok(moves.swap_remove(index))
    }
}
