//! What an impartial game tells the solvers: its moves, and any shortcuts that it knows.

use grundy_core::heaps::tables::{Measure, Tables};
use grundy_core::moves::{Moves, Shortcut};
use grundy_core::{Basis, Budget, Convention, Flow, Number, Outcome, Position, Result};
use grundy_report::value::Value;

use super::random::Course;
use crate::playable::Lesson;
use crate::shapes::Shape;

/// At least how much a search from a position must visit.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchSize {
    pub positions: f64,
    pub moves_each: f64,
}

/// How a nim value is worked out by hand.
pub struct Working {
    /// The formula, in a few sentences.
    pub method: &'static str,
    /// The formula applied to one position.
    pub steps: String,
}

/// A game in which both players have the same moves. The first three methods define it. The rest
/// are shortcuts, whose standing [`basis`](Self::basis) states. They may decline any position, and
/// are held to plain search by the conformance test. A search calls them on every position that it
/// meets, so declining must be cheap.
pub trait Impartial: Send {
    fn shape(&self) -> &dyn Shape;

    /// What a move may do, in a sentence or two for the player.
    fn rule(&self) -> String;

    /// Every move that the rules name, the smallest changes first.
    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow;

    /// What the shortcuts' answer about this position rests on, once they have given it. Tables
    /// of all the smaller positions are search. A formula without a proof is no part of this, but
    /// a [`conjecture`](Self::conjecture).
    fn basis(&self, position: &[Number], measure: Measure) -> Basis;

    /// The standing of an unproved formula that would answer this position. No shortcut but the
    /// lesson may use it before [`assume_conjectures`](Self::assume_conjectures).
    fn conjecture(&self, _position: &[Number], _: Measure) -> Option<Basis> {
        None
    }

    /// Called once a position with a conjecture has proved to be out of reach without it.
    fn assume_conjectures(&self) {}

    /// Replaces a position by the one that stands for all with the same game tree: sorted, say,
    /// and without empty heaps. The result is searched but never shown.
    fn simplify(&self, _position: &mut Position) {}

    /// Like [`simplify`](Self::simplify), but only the misère outcome, in any sum, must be kept.
    fn simplify_misere(&self, position: &mut Position) {
        self.simplify(position);
    }

    /// The moves that a misère search should try first.
    fn promising_moves(&self, _from: &[Number], _moves: &mut Moves) -> Flow {
        Ok(())
    }

    /// Visits the independent games of which a position is the sum; false if it does not split.
    fn parts(&self, _position: &[Number], _visit: &mut dyn FnMut(&[Number])) -> bool {
        false
    }

    /// Whether play from here can come back to a position that it has passed. If so, the position
    /// is solved backwards from the ends, and none of the shortcuts below is asked about it.
    fn can_repeat(&self, _position: &[Number], _budget: &Budget) -> Result<bool> {
        Ok(false)
    }

    /// The nim value, by a formula or a table of the game's own.
    fn nim_value(&self, _position: &[Number], _budget: &Budget) -> Result<Option<Number>> {
        Ok(None)
    }

    /// The outcome, where it is easier than the nim value.
    fn outcome(&self, _: &[Number], _: Convention, _: &Budget) -> Result<Option<Outcome>> {
        Ok(None)
    }

    /// The moves to positions with this nim value, found without trying all.
    fn moves_to_value(&self, _from: &[Number], _value: Number, _moves: &mut Moves) -> Shortcut {
        Ok(false)
    }

    /// The moves to P-positions, where they are easier than the moves to value 0.
    fn winning_moves(&self, _from: &[Number], _: Convention, _moves: &mut Moves) -> Shortcut {
        Ok(false)
    }

    /// Nim heaps that play as the position does in misère sums too. That holds if a move changes
    /// one of them, can lower it to any size, and can raise a 0 to 1 if it can change it at all.
    fn nim_heaps(&self, _position: &[Number], _budget: &Budget) -> Result<Option<Vec<Number>>> {
        Ok(None)
    }

    /// Lets a hopeless search be refused at once.
    fn search_size(&self, _position: &[Number], _: Convention) -> SearchSize {
        SearchSize::default()
    }

    fn tables(&self) -> Option<&dyn Tables> {
        None
    }

    /// Judges a typed move at any size: an error names the rule that it breaks, `Ok(true)` allows
    /// it, and `Ok(false)` has it looked for among all the moves.
    fn check_move(&self, _from: &[Number], _to: &[Number], _budget: &Budget) -> Result<bool> {
        Ok(false)
    }

    /// The idea behind the strategy. Without one, the coach explains by nim values or replies.
    fn lesson(&self, _position: &[Number], _: Convention, _: &Budget) -> Result<Option<Lesson>> {
        Ok(None)
    }

    /// Where the nim value comes from, for the lesson of a sum.
    fn working(&self, _position: &[Number]) -> Option<Working> {
        None
    }

    /// Whether a lost player should simply make the first move listed.
    fn stalls_with_first_move(&self) -> bool {
        false
    }

    /// Who wins, in a sentence, if not the last to move. Such a game has no nim values, no misère
    /// form and no sums, and [`decree`](Self::decree) judges its ends.
    fn own_ending(&self) -> Option<String> {
        None
    }

    /// The outcome of a position without moves.
    fn decree(&self, _end: &[Number], convention: Convention) -> Outcome {
        Outcome::won_if(convention == Convention::Misere)
    }

    /// How play at random goes, by a formula or by rules of the game's own.
    fn random_course(&self, _position: &[Number], _: &Budget) -> Result<Option<Course>> {
        Ok(None)
    }

    /// Like [`search_size`](Self::search_size), for random play in a position that does not split.
    fn random_search_size(&self, position: &[Number]) -> SearchSize {
        self.search_size(position, Convention::Misere)
    }

    /// False if random play has moves or endings that [`moves`](Self::moves) does not list.
    fn joins_random_sums(&self) -> bool {
        true
    }

    /// More fields for `solve`, which the family describes in its `fields`.
    fn fields(
        &self,
        _: &[Number],
        _: Convention,
        _: &Budget,
    ) -> Result<Vec<(&'static str, Value)>> {
        Ok(Vec::new())
    }
}
