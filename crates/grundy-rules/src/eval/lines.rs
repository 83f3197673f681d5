//! Evenly spaced moves of two numbers, such as a rook's. A search can read their values straight
//! from its table, so they are written out only if it asks.

use grundy_core::{Budget, Reservation, Result};

use super::entries::Entries;
use super::lanes::{Lanes, lane};

/// At least one move, and none with a negative number.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    first: [i64; 2],
    pub step: [i64; 2],
    pub moves: usize,
}

impl Line {
    /// The line that two columns make, if they do.
    #[inline]
    pub(super) fn of(columns: &[Lanes], moves: usize) -> Option<Self> {
        let [Lanes::Even { first: x, step: dx }, Lanes::Even { first: y, step: dy }] = *columns
        else {
            return None;
        };
        let line = Self { first: [x, y], step: [dx, dy], moves };
        line.ends().as_flattened().iter().all(|&n| n >= 0).then_some(line)
    }

    fn get(&self, index: usize) -> [i64; 2] {
        [0, 1].map(|axis| lane(self.first[axis], self.step[axis], index))
    }

    /// The first move and the last.
    pub fn ends(&self) -> [[i64; 2]; 2] {
        [self.first, self.get(self.moves - 1)]
    }
}

#[derive(Debug, Default)]
pub struct Lines {
    /// Whether the caller takes lines, and so does not mind the order of the moves.
    pub(super) are_wanted: bool,
    lines: Vec<Line>,
    claim: Reservation,
}

impl Lines {
    pub fn restart(&mut self, are_wanted: bool) {
        self.are_wanted = are_wanted;
        self.lines.clear();
    }

    pub fn iter(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter()
    }

    pub fn moves(&self) -> usize {
        self.iter().map(|line| line.moves).sum()
    }

    #[inline]
    pub(super) fn push(&mut self, line: Line, budget: &Budget) -> Result<()> {
        self.claim.make_room(&mut self.lines, 1, budget)?;
        self.lines.push(line);
        Ok(())
    }

    /// Moves them all to the end of `entries`.
    pub fn write_into(&mut self, entries: &mut Entries, budget: &Budget) -> Result<()> {
        self.lines.drain(..).try_for_each(|line| {
            entries.add(line.moves, &[2], budget, |out| {
                out.as_chunks_mut().0.iter_mut().zip(0..).for_each(|(to, at)| *to = line.get(at));
                false
            })
        })
    }
}
