//! Whole columns or rows of a table as the terms of a sequence, to find their cycle.

use super::CellValue;
use crate::heaps::cycles;
use crate::heaps::period::Cycle;

/// The lines of a window that are numbered along one axis.
#[derive(Clone, Copy)]
pub struct Lines<F> {
    /// The value at `(x, y)`.
    pub at: F,
    pub size: [usize; 2],
    pub axis: usize,
}

struct Line<'a, F>(&'a Lines<F>, usize);

impl<F: Fn(usize, usize) -> CellValue> PartialEq for Line<'_, F> {
    fn eq(&self, other: &Self) -> bool {
        let (Lines { at, size, axis }, a, b) = (self.0, self.1, other.1);
        // Lines that differ tend to do so far from the edge, where play has had room to differ.
        match axis {
            0 => (0..size[1]).rev().all(|y| at(a, y) == at(b, y)),
            _ => (0..size[0]).rev().all(|x| at(x, a) == at(x, b)),
        }
    }
}

impl<F: Fn(usize, usize) -> CellValue> Eq for Line<'_, F> {}

impl<F: Fn(usize, usize) -> CellValue> Lines<F> {
    fn indices(&self) -> Vec<usize> {
        (0..self.size[self.axis]).collect()
    }

    /// The cycle under which the most lines at the far end repeat, if that many do.
    pub fn longest_repeat(&self, at_least: usize) -> Option<Cycle> {
        cycles::longest_repeat(&self.indices(), at_least, |index| Line(self, index))
    }

    /// The least cycle of lines that are known to have the given one.
    pub fn shrunk(&self, known: Cycle) -> Cycle {
        cycles::shrunk(&self.indices(), known, |index| Line(self, index))
    }
}
