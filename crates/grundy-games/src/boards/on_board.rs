//! What the games on boards and strips share: a board falls into regions, which are separate games.

use grundy_core::moves::Moves;
use grundy_core::values::canonical::{Value, Values};
use grundy_core::{Basis, Budget, Convention, Flow, Number, Position, Result, Side, Stop};

use crate::partizan_solver::game::Partizan;
use crate::shapes::Shape;
use crate::shapes::board::Board;
use crate::shapes::board::grid::{ACROSS, DOWN, Direction, Grid, Symmetry};

/// Takes a move, as the cells that it changes with their new contents, in order.
pub type Change<'a> = &'a mut dyn FnMut(&[(usize, Number)]) -> Flow;

pub trait BoardRules: Send {
    const BOARD: Board;
    /// What Left may do, and what Right may.
    const RULES: [&str; 2];
    /// The directions in which play in one live cell can touch another.
    const LINKS: &[Direction];
    const SYMMETRY: Symmetry;
    /// What [`value`](Self::value) rests on.
    const BASIS: Basis;

    /// Whether a cell can still take part in a move.
    fn is_live(grid: Grid, cell: usize) -> bool;

    fn moves(grid: Grid, side: Side, change: Change) -> Flow;

    /// The value of one region, by a method of the game's own.
    fn value(&self, _region: Grid, _: &mut Values, _: &Budget) -> Result<Option<Value>> {
        Ok(None)
    }
}

pub struct OnBoard<R>(pub R);

impl<R: BoardRules> OnBoard<R> {
    fn regions(grid: Grid, visit: impl FnMut(&[usize])) {
        grid.regions(R::LINKS, |cell| R::is_live(grid, cell), visit);
    }
}

impl<R: BoardRules> Partizan for OnBoard<R> {
    fn shape(&self) -> &dyn Shape {
        &R::BOARD
    }

    fn rule(&self, side: Side) -> String {
        R::RULES[side as usize].into()
    }

    fn moves(&self, from: &[Number], side: Side, moves: &mut Moves) -> Flow {
        let mut to = from.to_vec();
        R::moves(Grid::of(from), side, &mut |changes| {
            changes.iter().for_each(|&(cell, content)| to[cell] = content);
            moves.to(&to)?;
            changes.iter().for_each(|&(cell, _)| to[cell] = from[cell]);
            Ok(())
        })
    }

    fn simplify(&self, position: &mut Position) {
        *position = Grid::of(position).least_image(R::SYMMETRY);
    }

    fn parts(&self, position: &[Number], visit: &mut dyn FnMut(&[Number])) -> bool {
        let grid = Grid::of(position);
        Self::regions(grid, |region| visit(&grid.cropped(region)));
        true
    }

    fn part_names(&self, position: &[Number]) -> Vec<String> {
        let (grid, mut names) = (Grid::of(position), Vec::new());
        Self::regions(grid, |region| {
            let [first, last] = [0, region.len() - 1].map(|at| R::BOARD.name(grid, region[at]));
            names.push(match R::BOARD.is_strip {
                true => format!("the stretch from {first} to {last}"),
                false => format!("the region at {first}"),
            });
        });
        names
    }

    fn value(
        &self,
        part: &[Number],
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Option<Value>> {
        self.0.value(Grid::of(part), values, budget)
    }

    /// Each live square of four cells about doubles the positions of a region that has a move. A
    /// search for the outcome alone may need only the square root of them.
    fn least_positions(&self, part: &[Number], convention: Convention) -> f64 {
        let grid = Grid::of(part);
        let stop = &mut |_: &[_]| Err(Stop::Enough);
        if grid.height() == 1 || Side::BOTH.iter().all(|&side| R::moves(grid, side, stop).is_ok()) {
            return 0.0;
        }
        let is_live_square = |&corner: &usize| {
            let mut cells =
                [(0, 0), ACROSS, DOWN, (1, 1)].into_iter().map(|to| grid.step(corner, to));
            cells.all(|cell| cell.is_some_and(|cell| R::is_live(grid, cell)))
        };
        let positions = ((0..grid.cells.len()).filter(is_live_square).count() as f64 - 2.0).exp2();
        if convention == Convention::Normal { positions } else { positions.sqrt() }
    }

    fn basis(&self, _: &[Number]) -> Basis {
        R::BASIS
    }

    fn conjecture(&self) -> Option<Basis> {
        Some(R::BASIS).filter(Basis::is_conjecture)
    }
}
