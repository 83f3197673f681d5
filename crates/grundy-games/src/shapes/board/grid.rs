//! The geometry of a board. Its position is the cells row by row, and then the width.

use grundy_core::{Number, Position};

pub const EMPTY: Number = 0;
/// What a cell holds when it has a piece of Left's, and of Right's.
pub const PIECES: [Number; 2] = [1, 2];
pub const BLOCKED: Number = 3;
/// A cell between or below boards that stand side by side.
pub const OUTSIDE: Number = 4;

/// Rows down and columns to the right.
pub type Direction = (isize, isize);

pub const DOWN: Direction = (1, 0);
pub const ACROSS: Direction = (0, 1);
pub const SIDES: &[Direction] = &[(-1, 0), (0, -1), ACROSS, DOWN];
pub const SIDES_AND_CORNERS: &[Direction] =
    &[(-1, -1), (-1, 0), (-1, 1), (0, -1), ACROSS, (1, -1), DOWN, (1, 1)];

/// The ways to turn a board over that leave the game as it is.
#[derive(Clone, Copy)]
pub enum Symmetry {
    None = 1,
    Rectangle = 4,
    Square = 8,
}

#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub cells: &'a [Number],
    pub width: usize,
}

impl<'a> Grid<'a> {
    pub fn of(position: &'a [Number]) -> Self {
        let (&width, cells) = position.split_last().expect("a board has a width");
        Self { cells, width: width as usize }
    }

    pub fn height(self) -> usize {
        self.cells.len() / self.width
    }

    /// The row and column of a cell.
    pub fn place(self, cell: usize) -> (usize, usize) {
        (cell / self.width, cell % self.width)
    }

    pub fn holding(self, content: Number) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.cells.len()).filter(move |&cell| self.cells[cell] == content)
    }

    pub fn step(self, cell: usize, (down, across): Direction) -> Option<usize> {
        let (row, column) = self.place(cell);
        let column = column.checked_add_signed(across).filter(|&column| column < self.width)?;
        Some(row.checked_add_signed(down)? * self.width + column)
            .filter(|&to| to < self.cells.len())
    }

    /// The next cell in a direction, if it holds `content`.
    pub fn step_onto(self, cell: usize, direction: Direction, content: Number) -> Option<usize> {
        self.step(cell, direction).filter(|&next| self.cells[next] == content)
    }

    /// Visits each group of two or more live cells that `links` join, its first cell first.
    pub fn regions(
        self,
        links: &[Direction],
        is_live: impl Fn(usize) -> bool,
        mut visit: impl FnMut(&[usize]),
    ) {
        let mut is_free: Vec<bool> = (0..self.cells.len()).map(is_live).collect();
        let mut region = Vec::with_capacity(is_free.len());
        for first in 0..is_free.len() {
            region.clear();
            region.extend(std::mem::take(&mut is_free[first]).then_some(first));
            let mut done = 0;
            while let Some(&cell) = region.get(done) {
                let next = links.iter().filter_map(|&link| self.step(cell, link));
                region.extend(next.filter(|&next| std::mem::take(&mut is_free[next])));
                done += 1;
            }
            if region.len() > 1 {
                visit(&region);
            }
        }
    }

    /// The smallest board that has the cells of a region, with all others blocked.
    pub fn cropped(self, region: &[usize]) -> Position {
        let (top, mut left) = self.place(region[0]);
        let (mut bottom, mut right) = (top, left);
        for (row, column) in region.iter().map(|&cell| self.place(cell)) {
            (bottom, left, right) = (bottom.max(row), left.min(column), right.max(column));
        }
        let (height, width) = (bottom - top + 1, right - left + 1);
        let mut position = vec![BLOCKED; height * width + 1];
        position[height * width] = width as Number;
        for &cell in region {
            let (row, column) = self.place(cell);
            position[(row - top) * width + column - left] = self.cells[cell];
        }
        position
    }

    /// The least of the board's images, by width and then cell by cell.
    pub fn least_image(self, symmetry: Symmetry) -> Position {
        let image = |number: usize| {
            let [mut rows, mut columns] = [(self.height(), self.width), (self.width, 1)];
            if number & 4 != 0 {
                std::mem::swap(&mut rows, &mut columns);
            }
            let offsets = |(count, stride): (usize, usize), is_reversed: bool| {
                (0..count).map(move |at| stride * if is_reversed { count - 1 - at } else { at })
            };
            let cells = offsets(rows, number & 2 != 0).flat_map(move |row| {
                offsets(columns, number & 1 != 0).map(move |column| self.cells[row + column])
            });
            (columns.0, cells)
        };
        let least = (0..symmetry as usize).min_by(|&a, &b| {
            let (a, b) = (image(a), image(b));
            a.0.cmp(&b.0).then_with(|| a.1.cmp(b.1))
        });
        let (width, cells) = image(least.unwrap_or(0));
        let mut position = Vec::with_capacity(self.cells.len() + 1);
        cells.for_each(|cell| position.push(cell));
        position.push(width as Number);
        position
    }
}
