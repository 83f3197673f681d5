//! The paths of a graph that fit a pattern.

use grundy_core::{Budget, Flow, Stop};

use super::pattern::{Cell, Pattern};
use super::sets::{Cells, Set};
use super::symmetry::Image;

/// The edges of a simple undirected graph of up to 128 vertices.
pub trait Adjacency {
    /// The neighbours of one vertex.
    fn neighbours(&self, vertex: usize) -> u128;

    /// The neighbours of all these.
    fn around(&self, set: u128) -> u128;
}

#[derive(Debug)]
pub struct Path {
    pub cells: Vec<Cell>,
    /// Whether it is the same from both ends, and so is matched from the lower one only.
    is_palindrome: bool,
}

/// Takes the matches of a path.
pub trait Sink {
    /// `after` has the move made, in the vertices that it has `used`.
    fn take(&mut self, after: &Cells<u128>, used: u128) -> Flow;

    fn budget(&self) -> &Budget;
}

/// Stops at the first match.
impl Sink for &Budget {
    fn take(&mut self, _: &Cells<u128>, _: u128) -> Flow {
        Err(Stop::Enough)
    }

    fn budget(&self) -> &Budget {
        self
    }
}

impl Path {
    pub fn new(pattern: &Pattern) -> Self {
        let cells = pattern.sorted();
        Self { is_palindrome: cells == pattern.image(Image::MIRROR).sorted(), cells }
    }

    #[inline(always)]
    pub fn matches(
        &self,
        graph: &impl Adjacency,
        cells: &Cells<u128>,
        sink: &mut impl Sink,
    ) -> Flow {
        let Cell { before, after, .. } = self.cells[0];
        for first in cells.holding(before).singles() {
            let mut made = *cells;
            made.change(first, before, after);
            if self.cells.len() == 1 {
                sink.take(&made, first)?;
                continue;
            }
            let ends = if self.is_palindrome { !(first - 1) } else { !0 };
            Walk { made, used: first, last: first, ends }.extend(graph, &self.cells[1..], sink)?;
        }
        Ok(())
    }
}

/// The first vertices of a match.
struct Walk {
    made: Cells<u128>,
    used: u128,
    last: u128,
    /// Where it may end.
    ends: u128,
}

impl Walk {
    fn extend(&self, graph: &impl Adjacency, rest: &[Cell], sink: &mut dyn Sink) -> Flow {
        let Some((cell, rest)) = rest.split_first() else {
            return sink.take(&self.made, self.used);
        };
        let onwards = graph.neighbours(self.last.first()) & !self.used;
        let mut next = onwards & self.made.holding(cell.before);
        if rest.is_empty() {
            next &= self.ends;
        } else {
            // A long pattern may begin in very many ways, and end in none.
            sink.budget().spend(next.count().into())?;
        }
        next.singles().try_for_each(|last| {
            let mut longer = Self { used: self.used | last, last, ..*self };
            longer.made.change(last, cell.before, cell.after);
            longer.extend(graph, rest, sink)
        })
    }
}
