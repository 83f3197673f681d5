//! What the games on boards and strips share: a board falls into regions, which are separate games.

use std::marker::PhantomData;

use grundy_core::Stop;
use grundy_core::search::PartizanSolver;
use grundy_core::values::canonical::{Value, Values};

use super::board::{BitBoard, Board, Form};
use crate::erased::{AnyPartizan, Numbers};
use crate::prelude::*;
use crate::shapes::board::BoardShape;
use crate::shapes::board::grid::{ACROSS, Cells, Connection, DOWN, Grid, Symmetry};

/// Takes a move, as the cells that it changes with their new contents, in order.
pub trait Change: FnMut(&[(usize, Number)]) -> Flow {}

impl<F: FnMut(&[(usize, Number)]) -> Flow> Change for F {}

/// What turns a board into its negative, on which Left and Right have each other's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Negation {
    /// Nothing does.
    None,
    /// Giving each piece to the other side.
    Colours,
    /// That, and turning the board by 180 degrees.
    ColoursAndHalfTurn,
    /// Exchanging rows and columns, in a game with the symmetry of a rectangle.
    Transposition,
}

/// A partizan game on a board or a strip.
///
/// ```
/// use grundy_core::{Budget, values::canonical::Values};
/// use grundy_games::boards::{clobber::Clobber, on_board::BoardRules};
///
/// let mut values = Values::default();
/// let value = Clobber::solver().value(&[Clobber::board("xxo")?], &mut values, &Budget::new())?;
/// assert_eq!(values.text(value).text, "^");
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub trait BoardRules: Sized + 'static {
    /// How a board is typed and drawn.
    const SHAPE: BoardShape;
    /// What Left may do, and what Right may.
    const RULES: [&str; 2];
    /// What makes a region.
    const CONNECTION: Connection;
    /// The images of a board that are the same game.
    const SYMMETRY: Symmetry;
    /// Of a region and its negative, only one is searched.
    const NEGATION: Negation;
    /// The name of the theorem behind [`value`](Self::value).
    const THEOREM: Option<&'static str> = None;

    /// Sends each move of a side. Cells beyond the edge of a region may be there, as blocked ones.
    fn moves(board: impl Cells, side: Side, change: impl Change) -> Flow;

    /// The same moves, for a game that has a quicker way to them on a bit board.
    #[inline(always)]
    fn bit_moves(board: BitBoard, side: Side, change: impl Change) -> Flow {
        Self::moves(board, side, change)
    }

    /// As in [`Partizan::longest_play`].
    #[inline(always)]
    fn longest_play(_: &Board) -> Option<u32> {
        None
    }

    /// As in [`Partizan::estimate`].
    #[inline(always)]
    fn estimate(_: BitBoard) -> Option<i32> {
        None
    }

    /// As in [`Partizan::sure_lead`].
    #[inline(always)]
    fn sure_lead(_: BitBoard, _: Side) -> Option<i32> {
        None
    }

    /// The value of one region, by a formula.
    #[inline(always)]
    fn value(_region: &Board, _: &mut Values, _: &Budget) -> Result<Option<Value>> {
        Ok(None)
    }

    /// Reads a board as it is typed on the command line.
    fn board(text: &str) -> Result<Board> {
        Ok(Board::read(&Self::SHAPE.parse(&[text])?).expect("the shape gives a grid"))
    }

    /// A solver for the game.
    fn solver() -> PartizanSolver<OnBoard<Self>, BoardTheory> {
        PartizanSolver::with_theory(OnBoard::GAME, BoardTheory)
    }

    /// The game, as a family builds it.
    fn game() -> Game {
        let solver = Self::solver();
        let teacher = solver.game().clone();
        Game::Partizan(Box::new(AnyPartizan::new(solver, teacher)))
    }
}

/// The game that has the rules `R`.
#[derive(Debug)]
pub struct OnBoard<R>(PhantomData<fn() -> R>);

impl<R> OnBoard<R> {
    /// The game.
    pub const GAME: Self = Self(PhantomData);
}

impl<R: BoardRules> Partizan for OnBoard<R> {
    type Position = Board;

    #[inline(always)]
    fn moves(&self, from: &Board, side: Side, moves: &mut impl Moves<Board>) -> Flow {
        match from.0 {
            Form::Bits(bits) => R::bit_moves(
                bits,
                side,
                #[inline(always)]
                |changes: &[_]| moves.to(&Board(Form::Bits(bits)).with(changes)),
            ),
            Form::List(ref numbers) => R::moves(Grid::of(numbers), side, |changes: &[_]| {
                moves.to(&from.clone().with(changes))
            }),
        }
    }

    #[inline(always)]
    fn canonical(&self, region: &mut Board) {
        region.turn_to_least_image(R::SYMMETRY);
    }

    #[inline(always)]
    fn negative(&self, region: &Board) -> Option<Board> {
        match R::NEGATION {
            Negation::Colours => Some(region.clone().with_colours_exchanged()),
            Negation::ColoursAndHalfTurn => {
                Some(region.clone().with_colours_exchanged().half_turned())
            }
            Negation::Transposition | Negation::None => None,
        }
    }

    #[inline(always)]
    fn canonical_up_to_sign(&self, region: &mut Board) -> bool {
        if R::NEGATION == Negation::Transposition {
            return region.turn_to_least_image(Symmetry::Square);
        }
        self.canonical(region);
        let Some(mut negative) = self.negative(region) else { return false };
        self.canonical(&mut negative);
        (negative < *region).then(|| *region = negative).is_some()
    }

    #[inline(always)]
    fn longest_play(&self, board: &Board) -> Option<u32> {
        R::longest_play(board)
    }

    #[inline(always)]
    fn estimate(&self, board: &Board) -> Option<i32> {
        R::estimate(board.bits()?)
    }

    #[inline(always)]
    fn sure_lead(&self, board: &Board, side: Side) -> Option<i32> {
        R::sure_lead(board.bits()?, side)
    }

    #[inline(always)]
    fn parts(&self, board: &Board, visit: impl FnMut(&Board) -> Flow) -> Flow {
        board.regions(R::CONNECTION, visit)
    }
}

impl<R: BoardRules> Notation for OnBoard<R> {
    fn shape(&self) -> &dyn Shape {
        &R::SHAPE
    }
}

impl<R: BoardRules> PartizanTeaching for OnBoard<R> {
    fn rule(&self, side: Side) -> String {
        R::RULES[side as usize].into()
    }

    fn part_names(&self, position: &[Number]) -> Vec<String> {
        let (grid, mut names) = (Grid::of(position), Vec::new());
        grid.regions(R::CONNECTION, |region| {
            let [first, last] = [0, region.len() - 1].map(|at| R::SHAPE.name(grid, region[at]));
            names.push(match R::SHAPE.is_strip {
                true => format!("the stretch from {first} to {last}"),
                false => format!("the region at {first}"),
            });
        });
        names
    }
}

/// A game's formula for a region, if it has one, and the size of a region's search.
#[derive(Debug)]
pub struct BoardTheory;

impl<R: BoardRules> PartizanTheory<OnBoard<R>> for BoardTheory {
    fn basis(&self, _: &OnBoard<R>, _: &Board) -> Basis {
        R::THEOREM.map_or(Basis::Search, Basis::theorem)
    }

    #[inline(always)]
    fn value(
        &mut self,
        _: &OnBoard<R>,
        region: &Board,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Option<Value>> {
        R::value(region, values, budget)
    }

    /// Each live square of four cells about doubles the positions of a region that has a move. A
    /// search for the outcome alone may need only the square root of them.
    fn search_size(&self, _: &OnBoard<R>, region: &Board, convention: Convention) -> SearchSize {
        let positions = region.with_grid(|grid| {
            let has_move = |side| R::moves(grid, side, |_: &[_]| Err(Stop::Enough)).is_err();
            if grid.height() == 1 || !Side::BOTH.into_iter().any(has_move) {
                return 0.0;
            }
            let is_live_square = |&corner: &usize| {
                let cells = [(0, 0), ACROSS, DOWN, (1, 1)].map(|to| grid.step(corner, to));
                cells.iter().all(|cell| cell.is_some_and(|cell| grid.is_live(R::CONNECTION, cell)))
            };
            ((0..grid.cells.len()).filter(is_live_square).count() as f64 - 2.0).exp2()
        });
        match convention {
            Convention::Normal => SearchSize { positions, moves_each: 8.0 },
            Convention::Misere => SearchSize { positions: positions.sqrt(), moves_each: 1.0 },
        }
    }
}
