//! What a partizan game tells the solvers: each side's moves, and any shortcuts that it knows.

use grundy_core::moves::Moves;
use grundy_core::values::canonical::{Value, Values};
use grundy_core::{Basis, Budget, Convention, Flow, Number, Position, Result, Side};

use crate::shapes::Shape;

/// A game in which Left and Right have different moves, and no position can repeat. The first
/// three methods define it. The rest are optional, and are held to plain search by the conformance
/// test.
pub trait Partizan: Send {
    fn shape(&self) -> &dyn Shape;

    /// What a move of one side may do, in a sentence that names the side.
    fn rule(&self, side: Side) -> String;

    /// Every move that the rules name for `side`.
    fn moves(&self, from: &[Number], side: Side, moves: &mut Moves) -> Flow;

    /// Replaces a position by the one that stands for all with the same game tree: turned over,
    /// say, or sorted. The result is searched but never shown.
    fn simplify(&self, _position: &mut Position) {}

    /// Visits the independent games of which a position is the sum; false if it does not split.
    fn parts(&self, _position: &[Number], _visit: &mut dyn FnMut(&[Number])) -> bool {
        false
    }

    /// What the coach calls each of the parts, in order: "the region at a1".
    fn part_names(&self, _position: &[Number]) -> Vec<String> {
        Vec::new()
    }

    /// The value of a simplified part, by a method of the game's own. A game is always given the
    /// same store, so it may remember values.
    fn value(&self, _part: &[Number], _: &mut Values, _: &Budget) -> Result<Option<Value>> {
        Ok(None)
    }

    /// What [`value`](Self::value) rests on for a simplified part, once it has been given.
    fn basis(&self, part: &[Number]) -> Basis;

    /// The standing of [`value`](Self::value), if that is an unproved formula. It is then asked
    /// only once a search has proved to be out of reach.
    fn conjecture(&self) -> Option<Basis> {
        None
    }

    /// Where the moves are too many to try: a few, among which are all that reach a position that
    /// `side` likes at least as well as `goal`.
    fn promising_moves(
        &self,
        _from: &[Number],
        _: Side,
        _goal: Value,
        _: &mut Values,
        _: &Budget,
    ) -> Result<Option<Vec<Position>>> {
        Ok(None)
    }

    /// At least how many positions a search of a part meets, so that a hopeless one is refused.
    fn least_positions(&self, _part: &[Number], _: Convention) -> f64 {
        0.0
    }
}
