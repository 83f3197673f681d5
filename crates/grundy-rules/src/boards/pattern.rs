//! A few cells, with what each holds before a move and after it.

use std::collections::BTreeSet;

use super::symmetry::Image;
use super::{Content, Ground};

/// Rows down, and columns to the right.
pub type Offset = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub at: Offset,
    /// It is never blocked.
    pub before: Content,
    pub after: Content,
}

impl Cell {
    pub fn changes(&self) -> bool {
        self.before != self.after
    }
}

/// A move, or with no cell that changes, a picture.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    /// In the order in which they were written. The first is at (0, 0).
    pub cells: Vec<Cell>,
    /// The cell that was written last.
    end: Offset,
}

pub fn difference(to: Offset, from: Offset) -> Offset {
    (to.0 - from.0, to.1 - from.1)
}

fn from_first(mut cells: Vec<Cell>) -> Vec<Cell> {
    let first = cells[0].at;
    cells.iter_mut().for_each(|cell| cell.at = difference(cell.at, first));
    cells
}

impl Pattern {
    /// There must be a cell.
    pub fn new(cells: Vec<Cell>) -> Self {
        let cells = from_first(cells);
        Self { end: cells[cells.len() - 1].at, cells }
    }

    pub fn is_move(&self) -> bool {
        self.cells.iter().any(Cell::changes)
    }

    pub fn is_row(&self) -> bool {
        self.cells.iter().all(|cell| cell.at.0 == 0)
    }

    /// The number of its cells, or the distance from the first to the furthest if that is more.
    pub fn extent(&self) -> usize {
        let distances = self.cells.iter().map(|cell| cell.at.0.abs().max(cell.at.1.abs()) as usize);
        distances.fold(self.cells.len(), usize::max)
    }

    /// Its rows and columns.
    pub fn size(&self) -> [usize; 2] {
        let span = |place: fn(&Cell) -> i32| {
            let places = || self.cells.iter().map(place);
            (places().fold(0, i32::max) - places().fold(0, i32::min)) as usize + 1
        };
        [span(|cell| cell.at.0), span(|cell| cell.at.1)]
    }

    pub fn cell_at(&self, at: Offset) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.at == at)
    }

    pub fn image(&self, image: Image) -> Self {
        let cell = |cell: &Cell| Cell {
            at: image.offset(cell.at),
            before: image.content(cell.before),
            after: image.content(cell.after),
        };
        Self { cells: self.cells.iter().map(cell).collect(), end: image.offset(self.end) }
    }

    /// A row, laid down and to the right.
    pub fn diagonal(&self) -> Self {
        let cell = |cell: &Cell| Cell { at: (cell.at.1, cell.at.1), ..*cell };
        Self { cells: self.cells.iter().map(cell).collect(), end: (self.end.1, self.end.1) }
    }

    /// This move and then `next`, which begins where this ends. `None` if it never can.
    pub fn then(&self, next: &Self) -> Option<Self> {
        let moved = |at: Offset| (at.0 + self.end.0, at.1 + self.end.1);
        let mut cells = self.cells.clone();
        for cell in &next.cells {
            match cells.iter_mut().find(|own| own.at == moved(cell.at)) {
                Some(own) if own.after == cell.before => own.after = cell.after,
                Some(_) => return None,
                None => cells.push(Cell { at: moved(cell.at), ..*cell }),
            }
        }
        Some(Self { cells, end: moved(next.end) })
    }

    /// Its cells in reading order, which are equal for equal patterns however they were written.
    pub fn sorted(&self) -> Vec<Cell> {
        let mut cells = self.cells.clone();
        cells.sort_unstable();
        from_first(cells)
    }

    /// Likewise, where a path on a graph is the same from both ends.
    pub fn normal_form(&self, ground: Ground) -> Vec<Cell> {
        match ground {
            Ground::Graph => self.sorted().min(self.image(Image::MIRROR).sorted()),
            _ => self.sorted(),
        }
    }

    /// Pairs of cells that join them all, by the shortest steps (Prim's method).
    pub fn spanning_tree(&self) -> Vec<[Cell; 2]> {
        let length = |[a, b]: &[Cell; 2]| {
            let (down, across) = difference(a.at, b.at);
            i64::from(down).pow(2) + i64::from(across).pow(2)
        };
        let mut waiting = Vec::from_iter(self.cells[1..].iter().map(|&cell| [self.cells[0], cell]));
        let mut tree = Vec::new();
        while let Some(at) = (0..waiting.len()).min_by_key(|&at| length(&waiting[at])) {
            let edge = waiting.swap_remove(at);
            for own in &mut waiting {
                *own = std::cmp::min_by_key(*own, [edge[1], own[1]], length);
            }
            tree.push(edge);
        }
        tree
    }
}

/// The first of each pattern that stands several times.
pub fn distinct(mut patterns: Vec<Pattern>, ground: Ground) -> Vec<Pattern> {
    let mut seen = BTreeSet::new();
    patterns.retain(|pattern| seen.insert(pattern.normal_form(ground)));
    patterns
}
