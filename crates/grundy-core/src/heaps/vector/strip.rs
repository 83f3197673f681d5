//! Transfer games, whose columns all repeat after `2b` cells.
//!
//! One move takes `b` from the second heap. Every other takes from the first heap, and takes
//! nothing from the second. Along y, y + b, y + 2b, ... the earlier columns offer two sets of
//! values in turn. The first cell gets the mex m of the first set and the second is never m, so
//! the third is m again.

use super::lines::Lines;
use super::offsets::Offsets;
use super::{CellValue, judge};
use crate::Number;
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::heaps::cycles::fold;
use crate::heaps::period::{Cycle, Periodicity, Proof};
use crate::heaps::tables::Measure;

/// The columns so far, `2b` cells each.
#[derive(Debug)]
pub struct Strip {
    measure: Measure,
    /// Whether the game has the heaps the other way round. Only the public methods know of it.
    mirrored: bool,
    b: usize,
    /// What each transfer takes from the first heap, ascending, and adds to the second modulo `2b`.
    transfers: Vec<(usize, usize)>,
    cells: Vec<CellValue>,
    memory: Reservation,
    cycles: Option<[Cycle; 2]>,
}

impl Strip {
    /// `None` unless the moves are those of a transfer game, either way round.
    pub fn new(offsets: &Offsets, measure: Measure) -> Option<Self> {
        [(offsets.clone(), false), (offsets.mirrored(), true)].into_iter().find_map(
            |(offsets, mirrored)| {
                let (takes, transfers): (Vec<_>, Vec<_>) =
                    offsets.all().iter().partition(|[_, dy]| *dy < 0);
                let [&[0, take]] = takes[..] else { return None };
                let transfer = |&[dx, dy]: &[i64; 2]| {
                    Some((usize::try_from(-dx).ok()?, usize::try_from(dy % (-2 * take)).ok()?))
                };
                let mut transfers: Vec<_> =
                    transfers.into_iter().map(transfer).collect::<Option<_>>()?;
                transfers.sort_unstable();
                let b = usize::try_from(-2 * take).ok()? / 2;
                let (cells, memory) = Default::default();
                Some(Self { measure, mirrored, b, transfers, cells, memory, cycles: None })
            },
        )
    }

    fn oriented<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.mirrored { [second, first] } else { [first, second] }
    }

    fn height(&self) -> usize {
        2 * self.b
    }

    fn columns(&self) -> usize {
        self.cells.len() / self.height()
    }

    /// How many columns fix all later ones.
    fn window(&self) -> usize {
        self.transfers.last().map_or(1, |&(taken, _)| taken)
    }

    fn steps_per_column(&self) -> f64 {
        self.height() as f64 * (self.transfers.len() + 2) as f64
    }

    /// At least how many cells it takes to answer `position`.
    pub fn least_cells(&self, position: [Number; 2]) -> f64 {
        let columns = self.oriented(position)[0].min(self.window() as Number) + 1;
        columns as f64 * self.height() as f64
    }

    /// How many columns this many steps pay for.
    pub fn columns_for(&self, steps: f64) -> Number {
        (steps / self.steps_per_column()) as Number
    }

    pub fn cycles(&self) -> Option<[Cycle; 2]> {
        self.cycles.map(|cycles| self.oriented(cycles))
    }

    pub fn get(&self, position: [Number; 2]) -> Option<CellValue> {
        let [x, y] = self.oriented(position);
        let x = self.cycles.map_or(x, |[across, _]| fold(x, across) as Number);
        let height = self.height();
        (x < self.columns() as Number)
            .then(|| self.cells[x as usize * height + (y % height as Number) as usize])
    }

    /// Makes `position` known. One that is too far to walk to gets `patience` steps for a period.
    pub fn reach(&mut self, position: [Number; 2], patience: f64, budget: &Budget) -> Result<()> {
        let columns = self.oriented(position)[0] + 1;
        let what = format!("position {} {}", position[0], position[1]);
        let Err(too_far) = self.refuse_if_hopeless(&what, columns, budget) else {
            return self.grow(columns, budget);
        };
        let tried = self.columns_for(patience);
        if tried > self.window() as Number {
            self.grow(tried.min(columns), budget)?;
        }
        self.get(position).map(drop).ok_or_else(|| too_far.within("no period was found"))
    }

    fn refuse_if_hopeless(&self, what: &str, columns: Number, budget: &Budget) -> Result<()> {
        let more = columns.saturating_sub(self.columns() as Number) as f64;
        let bytes = more * self.height() as f64 * size_of::<CellValue>() as f64;
        budget.refuse_if_hopeless(what, more * self.steps_per_column(), bytes)
    }

    /// Computes this many columns, unless a period is proved first.
    pub fn grow(&mut self, columns: Number, budget: &Budget) -> Result<()> {
        self.refuse_if_hopeless("a period", columns.min(self.window() as Number + 1), budget)?;
        while self.cycles.is_none() && (self.columns() as Number) < columns {
            let stage = columns.min((self.columns() * 3 / 2 + 16) as Number) as usize;
            let more = (stage - self.columns()).saturating_mul(self.height());
            let bytes =
                (self.cells.len().saturating_add(more)).saturating_mul(size_of::<CellValue>());
            self.memory.resize(bytes.saturating_add(stage * size_of::<usize>()), budget)?;
            self.cells.reserve_exact(more);
            while self.columns() < stage {
                budget.spend(self.steps_per_column() as u64)?;
                self.push_column();
            }
            self.cycles = self.find_cycles();
        }
        Ok(())
    }

    fn push_column(&mut self) {
        let (x, start, height) = (self.columns(), self.cells.len(), self.height());
        let transfers = &self.transfers[..self.transfers.partition_point(|&(taken, _)| taken <= x)];
        self.cells.resize(start + height, 0);
        let (earlier, column) = self.cells.split_at_mut(start);
        for y in 0..height {
            let transferred = transfers.iter().map(|&(taken, added)| {
                let row = if y + added < height { y + added } else { y + added - height };
                earlier[start - taken * height + row]
            });
            let below = y.checked_sub(self.b).map(|below| column[below]);
            column[y] = judge(self.measure, transferred.chain(below));
        }
    }

    fn find_cycles(&self) -> Option<[Cycle; 2]> {
        let height = self.height();
        let (at, size) = (|x, y| self.cells[x * height + y], [self.columns(), height]);
        let across = Lines { at, size, axis: 0 }.longest_repeat(self.window().min(size[0]))?;
        let up = Cycle { preperiod: 0, period: height as Number, saltus: 0 };
        Some([across, Lines { at, size, axis: 1 }.shrunk(up)])
    }

    /// What the columns up to `to` show.
    pub fn periodicity(&self, to: Number) -> Periodicity {
        let (window, height) = (self.window() as Number, self.height());
        let needed = |[across, _]: [Cycle; 2]| across.preperiod + across.period + window - 1;
        let Some(cycles) = self.cycles.filter(|&cycles| needed(cycles) <= to) else {
            return Periodicity { cycles: Vec::new(), searched_to: to, proof: None };
        };
        let last = needed(cycles);
        let proof = Proof::RepeatedLines {
            axis: self.mirrored.into(),
            line_period: height as Number,
            period: cycles[0].period,
            window: last + 1 - window..=last,
        };
        Periodicity { cycles: self.oriented(cycles).into(), searched_to: last, proof: Some(proof) }
    }
}
