//! Answers questions about an impartial game: by its shortcuts where it has them, else by search.

use std::cell::{Cell, OnceCell, RefCell};

use grundy_core::heaps::tables::Measure;
use grundy_core::moves::{MoveList, Moves, find_move};
use grundy_core::words::excerpt;
use grundy_core::{Basis, Budget, Convention, Error, Flow, Number, Outcome, Result, refuse};

use super::game::Impartial;
use super::retrograde::{Retrograde, Settled};
use super::search::Search;
use crate::in_words::InWords;
use crate::shapes::Shape;
use crate::shapes::sum::Summand;

/// The steps that a search gets before a conjecture answers in its place.
const STEPS_BEFORE_CONJECTURE: u64 = 100_000_000;

/// A game with all that has been found out about it.
pub struct Solver {
    pub game: Box<dyn Impartial>,
    has_nim_values: bool,
    search: RefCell<Search>,
    /// For each convention.
    retrograde: [RefCell<Retrograde>; 2],
    /// The conjecture that had to be assumed. All later answers may rest on it.
    assumed: OnceCell<Basis>,
    may_assume: Cell<bool>,
}

impl Summand for Solver {
    fn shape(&self) -> &dyn Shape {
        self.game.shape()
    }
}

/// What a position rests on if it is simply Nim.
pub const BOUTON: Basis = Basis::theorem("Bouton's theorem");

/// Bouton's rule: as in normal play, unless no heap is larger than 1.
pub fn misere_nim(heaps: &[Number]) -> Outcome {
    let losing_sum = Number::from(heaps.iter().all(|&heap| heap <= 1));
    Outcome::won_if(nim_sum(heaps) != losing_sum)
}

pub fn nim_sum(values: &[Number]) -> Number {
    values.iter().fold(0, |sum, value| sum ^ value)
}

/// The error for a position, as printed, from which play can repeat.
pub fn no_nim_value(position: &str) -> Error {
    Error::input(format!(
        "play from {} can repeat a position, so it has an outcome but no nim value; add \
         --outcomes, or in a claim use P",
        excerpt(position, 60)
    ))
}

/// The moves of Nim that give `heaps` the nim sum `value`.
pub fn nim_moves(heaps: &[Number], value: Number, moves: &mut Moves) -> Flow {
    let (change, mut to) = (nim_sum(heaps) ^ value, heaps.to_vec());
    let mut lowered = heaps.iter().enumerate().filter(|&(_, &heap)| heap ^ change < heap);
    lowered.try_for_each(|(place, heap)| moves.change(&mut to, place, heap ^ change))
}

/// The outcome, if the game gives it without a search.
pub(super) fn outcome_by_formula(
    game: &dyn Impartial,
    position: &[Number],
    convention: Convention,
    budget: &Budget,
) -> Result<Option<Outcome>> {
    match (game.outcome(position, convention, budget)?, convention) {
        (None, Convention::Misere) => {
            Ok(game.nim_heaps(position, budget)?.map(|heaps| misere_nim(&heaps)))
        }
        (outcome, _) => Ok(outcome),
    }
}

impl Solver {
    pub fn new(game: Box<dyn Impartial>) -> Self {
        let (search, retrograde, assumed) = Default::default();
        let (has_nim_values, may_assume) = (game.own_ending().is_none(), Cell::new(true));
        Self { game, has_nim_values, search, retrograde, assumed, may_assume }
    }

    /// What the answers given so far about this position rest on.
    pub fn basis(&self, position: &[Number], measure: Measure) -> Basis {
        self.assumption().unwrap_or_else(|| self.game.basis(position, measure))
    }

    pub(super) fn assumption(&self) -> Option<Basis> {
        self.assumed.get().cloned()
    }

    /// From now on, what is out of reach without a new conjecture is refused.
    pub(super) fn assume_no_more(&self) {
        self.may_assume.set(false);
    }

    /// Runs `work` without the game's conjecture if that is in reach, and else with it.
    fn search_first<T>(
        &self,
        (position, measure): (&[Number], Measure),
        budget: &Budget,
        work: impl Fn(&Budget) -> Result<T>,
    ) -> Result<T> {
        if self.may_assume.get()
            && let Some(conjecture) = self.game.conjecture(position, measure)
        {
            if let Some(answer) = budget.attempt(STEPS_BEFORE_CONJECTURE, &work)? {
                return Ok(answer);
            }
            self.assumed.get_or_init(|| conjecture);
            self.game.assume_conjectures();
            self.assume_no_more();
        }
        work(budget)
    }

    /// The Nim heaps as which the position plays in misère sums, if there are such.
    pub fn nim_heaps(&self, position: &[Number], budget: &Budget) -> Result<Option<Vec<Number>>> {
        let heaps = |budget: &Budget| self.game.nim_heaps(position, budget);
        self.search_first((position, Measure::NimValue), budget, heaps)
    }

    pub fn has_nim_values(&self, convention: Convention) -> bool {
        self.has_nim_values && convention == Convention::Normal
    }

    /// Whether this position has one: none has if play from it can repeat.
    pub fn has_nim_value(
        &self,
        position: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<bool> {
        Ok(self.has_nim_values(convention) && !self.game.can_repeat(position, budget)?)
    }

    /// Who wins in the end, in a sentence.
    pub fn ending(&self, convention: Convention) -> String {
        self.game.own_ending().unwrap_or_else(|| convention.in_words().into())
    }

    pub fn nim_value(&self, position: &[Number], budget: &Budget) -> Result<Number> {
        if !self.has_nim_values {
            refuse!("this game has outcomes but no nim values; add --outcomes");
        }
        self.search_first((position, Measure::NimValue), budget, |budget| {
            match self.game.nim_value(position, budget)? {
                Some(value) => Ok(value),
                None => self.search.borrow_mut().nim_value(&*self.game, position, budget),
            }
        })
    }

    pub fn outcome(
        &self,
        position: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Outcome> {
        if self.game.can_repeat(position, budget)? {
            return Ok(self.settle(position, convention, budget)?.outcome);
        }
        self.search_first((position, Measure::Outcome(convention)), budget, |budget| {
            match outcome_by_formula(&*self.game, position, convention, budget)? {
                Some(outcome) => Ok(outcome),
                None if self.has_nim_values(convention) => {
                    Ok(Outcome::won_if(self.nim_value(position, budget)? != 0))
                }
                None => self.search.borrow_mut().outcome(&*self.game, position, convention, budget),
            }
        })
    }

    pub fn moves_to_value(&self, from: &[Number], value: Number, moves: &mut Moves) -> Flow {
        if self.game.moves_to_value(from, value, moves)? {
            return Ok(());
        }
        let budget = moves.budget;
        moves.only(|to| Ok(self.nim_value(to, budget)? == value), |all| self.game.moves(from, all))
    }

    pub fn winning_moves(
        &self,
        from: &[Number],
        convention: Convention,
        moves: &mut Moves,
    ) -> Flow {
        let (game, budget) = (&*self.game, moves.budget);
        if game.can_repeat(from, budget)? {
            return self.winning_moves_with_progress(from, convention, moves);
        }
        if game.winning_moves(from, convention, moves)?
            || self.has_nim_values(convention) && game.moves_to_value(from, 0, moves)?
        {
            return Ok(());
        }
        let is_lost = |to: &[Number]| Ok(self.outcome(to, convention, budget)? == Outcome::P);
        if convention == Convention::Misere && self.nim_heaps(from, budget)?.is_some() {
            // A P-position of misère Nim has the nim value 0 or 1.
            return moves.only(is_lost, |likely| {
                (0..=1).try_for_each(|value| self.moves_to_value(from, value, likely))
            });
        }
        moves.only(is_lost, |all| game.moves(from, all))
    }

    fn settle(
        &self,
        position: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Settled> {
        self.retrograde[convention as usize].borrow_mut().settle(self, position, convention, budget)
    }

    /// The quickest first, as a player who merely keeps the win may go round for ever.
    fn winning_moves_with_progress(
        &self,
        from: &[Number],
        convention: Convention,
        moves: &mut Moves,
    ) -> Flow {
        let (budget, mut winning) = (moves.budget, Vec::new());
        for to in MoveList::of(usize::MAX, budget, |all| self.game.moves(from, all))?.moves {
            let Settled { outcome, distance } = self.settle(&to, convention, budget)?;
            winning.extend((outcome == Outcome::P).then_some((distance, to)));
        }
        winning.sort_by_key(|(distance, _)| *distance);
        winning.iter().try_for_each(|(_, to)| moves.to(to))
    }

    /// Refuses an illegal move, with the rule that it breaks.
    pub fn check_move(&self, from: &[Number], to: &[Number], budget: &Budget) -> Result<()> {
        let is_listed = || find_move(budget, |own| Ok(own == to), |all| self.game.moves(from, all));
        if !self.game.check_move(from, to, budget)? && is_listed()?.is_none() {
            refuse!("no move does that. {}", self.game.rule());
        }
        Ok(())
    }
}
