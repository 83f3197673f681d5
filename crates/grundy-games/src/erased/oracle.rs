//! Holds an erased game to the oracles of the core, on whole positions. So it tests the shape's
//! components too, and the way from a typed move back to numbers.

use std::iter::Sum;

use grundy_core::Basis;
use grundy_core::game::{Impartial, Moves, Partizan, Shortcut, Theory};
use grundy_core::heaps::tables::Measure;
use grundy_core::search::{PartizanSolver, Solver};
use grundy_core::testing::{self, Truth};
use grundy_core::values::canonical::Values;
use grundy_core::{Budget, Convention, Flow, Number, Outcome, Result, Side};

use super::{AnyImpartial, AnyPartizan, MoveSink, Rules};
use crate::shapes::Position;

/// A game whose one component is a whole position.
struct Whole(Rules);

fn send<T>(moves: &mut impl Moves<Position>, generate: impl FnOnce(&mut MoveSink) -> T) -> T {
    generate(&mut MoveSink::new(&moves.budget().clone(), &mut |to| moves.to(&to.to_vec())))
}

impl Whole {
    /// The total of a bound over the components of a position, and over their parts.
    fn totals<T: Sum>(
        &self,
        at: &[Number],
        bound: impl Fn(&[Number]) -> Option<T>,
    ) -> [Option<T>; 2] {
        let (mut of_components, mut of_parts) = (Vec::new(), Vec::new());
        let flow = self.0.shape().components(at, &mut |component| {
            of_components.push(bound(component));
            self.0.game.parts(component, &mut |part| {
                of_parts.push(bound(part));
                Ok(())
            })
        });
        assert!(flow.is_ok(), "the parts of {at:?}");
        [of_components, of_parts].map(|each| each.into_iter().sum())
    }
}

impl Partizan for Whole {
    type Position = Position;

    fn moves(&self, from: &Position, side: Side, moves: &mut impl Moves<Position>) -> Flow {
        send(moves, |sink| self.0.moves(from, side, sink))
    }

    fn longest_play(&self, at: &Position) -> Option<u32> {
        self.totals(at, |own| self.0.game.longest_play(own)).into_iter().flatten().min()
    }

    fn sure_lead(&self, at: &Position, side: Side) -> Option<i32> {
        self.totals(at, |own| self.0.game.sure_lead(own, side)).into_iter().flatten().max()
    }
}

impl Impartial for Whole {
    type Position = Position;

    fn moves(&self, from: &Position, moves: &mut impl Moves<Position>) -> Flow {
        Partizan::moves(self, from, Side::Left, moves)
    }

    fn longest_play(&self, at: &Position) -> Option<u32> {
        Partizan::longest_play(self, at)
    }

    fn has_own_ending(&self) -> bool {
        self.0.own_ending().is_some()
    }

    fn outcome_at_end(&self, end: &Position, convention: Convention) -> Outcome {
        self.0.outcome_at_end(end, convention)
    }
}

/// The erased solver answers every question, as if it were a theory.
impl Theory<Whole> for &AnyImpartial {
    fn basis(&self, _: &Whole, at: &Position, measure: Measure) -> Basis {
        AnyImpartial::basis(self, at, measure)
    }

    fn nim_value(&mut self, _: &Whole, at: &Position, budget: &Budget) -> Result<Option<Number>> {
        AnyImpartial::nim_value(self, at, budget).map(Some)
    }

    fn outcome(
        &mut self,
        _: &Whole,
        at: &Position,
        play: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        AnyImpartial::outcome(self, at, play, budget).map(Some)
    }

    fn moves_to_value(
        &mut self,
        _: &Whole,
        from: &Position,
        value: Number,
        moves: &mut impl Moves<Position>,
        _: &Budget,
    ) -> Shortcut {
        send(moves, |sink| AnyImpartial::moves_to_value(self, from, value, sink)).map(|()| true)
    }

    fn winning_moves(
        &mut self,
        _: &Whole,
        from: &Position,
        convention: Convention,
        moves: &mut impl Moves<Position>,
        _: &Budget,
    ) -> Shortcut {
        send(moves, |sink| AnyImpartial::winning_moves(self, from, convention, sink)).map(|()| true)
    }
}

/// The oracle of an erased impartial game.
pub struct Oracle<'a> {
    solver: Solver<Whole, &'a AnyImpartial>,
    oracle: testing::Oracle<Whole>,
}

impl<'a> Oracle<'a> {
    /// An oracle that knows nothing yet.
    pub fn new(game: &'a AnyImpartial) -> Self {
        let solver = Solver::with_theory(Whole(game.rules.clone()), game);
        Self { oracle: testing::Oracle::of(&solver), solver }
    }

    /// The value and the outcomes of a position, from the moves alone.
    pub fn truth(&mut self, position: &[Number], budget: &Budget) -> Result<Truth> {
        self.oracle.truth(&[position.to_vec()], budget)
    }

    /// The positions whose truth is known.
    pub fn reached(&self) -> Vec<Position> {
        self.oracle.reached().concat()
    }

    /// Holds all that the game's solver says of one position to the truth. A failure is preceded by
    /// `name` and the position.
    pub fn check(&mut self, position: &[Number], name: &str) {
        let _label = Label(name, self.solver.theory().shape().print(position));
        self.oracle.check(&mut self.solver, &[position.to_vec()]);
    }
}

/// Prints a game's name and a position if a check of them fails.
struct Label<'a>(&'a str, String);

impl Drop for Label<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in {} {}", self.0, self.1);
        }
    }
}

/// Runs `work` with `values` as the game's store.
fn lending<T>(game: &AnyPartizan, values: &mut Values, work: impl FnOnce() -> T) -> T {
    std::mem::swap(values, &mut game.values.borrow_mut());
    let result = work();
    std::mem::swap(values, &mut game.values.borrow_mut());
    result
}

/// The oracle of an erased partizan game.
pub struct PartizanOracle {
    /// The game under test.
    pub game: AnyPartizan,
    oracle: testing::PartizanOracle<Whole>,
}

impl PartizanOracle {
    /// An oracle that knows nothing yet.
    pub fn new(game: AnyPartizan) -> Self {
        let oracle = testing::PartizanOracle::of(&PartizanSolver::new(Whole(game.rules.clone())));
        Self { game, oracle }
    }

    /// The value of a position, from the moves alone.
    pub fn text(&mut self, position: &[Number]) -> String {
        let value = self.oracle.truth(&[position.to_vec()]).value;
        self.oracle.values.text(value).text
    }

    /// Holds the value, the outcomes and the winning moves of `root` to the truth, and those of
    /// about `most` positions that can follow it. It gives the number of positions that it knows.
    pub fn check(&mut self, root: &[Number], most: usize) -> usize {
        self.oracle.truth(&[root.to_vec()]);
        let reached = self.oracle.reached().concat();
        let some = reached.iter().step_by(1 + reached.len() / most).map(|position| &position[..]);
        some.chain([root]).for_each(|position| self.check_one(position));
        reached.len()
    }

    fn check_one(&mut self, from: &[Number]) {
        let (Self { game, oracle }, budget) = (self, &Budget::new());
        let (at, truth) = (game.shape().print(from), oracle.truth(&[from.to_vec()]));
        oracle.check_bounds(&[from.to_vec()]);
        assert_eq!(
            lending(game, &mut oracle.values, || game.value(from, budget)),
            Ok(truth.value),
            "{at}"
        );
        for convention in [Convention::Normal, Convention::Misere] {
            for side in Side::BOTH {
                let listed = |generate: &dyn Fn(&mut MoveSink) -> Flow| {
                    let mut moves =
                        super::MoveList::of(usize::MAX, budget, generate).expect(&at).moves;
                    moves.sort();
                    moves
                };
                let mut expected = listed(&|all| game.rules.moves(from, side, all));
                expected.retain(|to| {
                    !oracle.truth(std::slice::from_ref(to)).wins[convention as usize]
                        [side.other() as usize]
                });
                let (wins, winning) = lending(game, &mut oracle.values, || {
                    let wins = game.wins_first(from, side, convention, budget);
                    (wins, listed(&|moves| game.winning_moves(from, side, convention, moves)))
                });
                assert_eq!(wins, Ok(truth.wins[convention as usize][side as usize]), "{at}");
                assert_eq!(winning, expected, "{at}: {side}, {convention:?}");
            }
        }
    }
}
