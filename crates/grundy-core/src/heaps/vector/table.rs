//! The true values of a window, with every cell that play from it can visit.

use super::offsets::{Offsets, Rate};
use super::{CellValue, judge};
use crate::Number;
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::heaps::tables::Measure;

/// The budget is charged for this many cells of a column at a time.
const CELLS_PER_CHARGE: usize = 1 << 12;

/// The window up to `[x, y]`, and the two wedges beside it that the best trades open. No move
/// leaves this region.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    corner: [Number; 2],
    rates: [Rate; 2],
}

impl Region {
    pub fn new(offsets: &Offsets, corner: [Number; 2]) -> Self {
        Self { corner, rates: offsets.best_rates() }
    }

    /// About how many cells there are.
    pub fn cells(&self) -> f64 {
        let [x, y] = self.corner.map(|last| last as f64);
        let [to_x, to_y] = self.rates.map(|rate| rate.gain as f64 / rate.cost as f64);
        (x + 1.0) * (y + 1.0) + to_y * x * (x + 1.0) / 2.0 + to_x * y * (y + 1.0) / 2.0
    }

    /// About how much memory the table takes.
    pub fn bytes(&self) -> f64 {
        let ([x, y], Rate { gain, cost }) = (self.corner, self.rates[0]);
        let columns = x as f64 + 1.0 + y as f64 * gain as f64 / cost as f64;
        self.cells() * size_of::<CellValue>() as f64 + columns * BYTES_PER_COLUMN as f64
    }

    fn columns(&self) -> usize {
        let ([x, y], Rate { gain, cost }) = (self.corner, self.rates[0]);
        (x + 1 + y * gain / cost) as usize
    }

    fn height(&self, column: usize) -> usize {
        let ([x, y], [to_x, to_y], column) = (self.corner, self.rates, column as Number);
        let top = match x.checked_sub(column) {
            Some(spent) => y + spent * to_y.gain / to_y.cost,
            None => y - ((column - x) * to_x.cost).div_ceil(to_x.gain),
        };
        top as usize + 1
    }
}

/// Its start, and its place in the order of evaluation.
const BYTES_PER_COLUMN: usize = 4 * size_of::<usize>();

#[derive(Debug)]
pub struct RegionValues {
    pub corner: [Number; 2],
    /// Column `x` is `cells[starts[x]..starts[x + 1]]`.
    starts: Vec<usize>,
    cells: Vec<CellValue>,
    _memory: Reservation,
}

impl RegionValues {
    pub fn new(
        offsets: &Offsets,
        measure: Measure,
        corner: [Number; 2],
        budget: &Budget,
    ) -> Result<Self> {
        let (region, moves) = (Region::new(offsets, corner), offsets.all().len() + 1);
        let what = format!("a table to {},{}", corner[0], corner[1]);
        budget.refuse_if_hopeless(&what, region.cells() * moves as f64, region.bytes())?;
        let _memory = budget.reserve(region.bytes() as usize)?;
        let mut starts = vec![0; region.columns() + 1];
        for column in 0..region.columns() {
            starts[column + 1] = starts[column] + region.height(column);
        }
        let mut table = Self { corner, cells: vec![0; starts[region.columns()]], starts, _memory };
        let mut done = 0;
        let total = table.cells.len() as u64;
        let mut charge = |cells: usize| {
            done += cells as u64;
            budget.report_progress(done, total);
            budget.spend((cells * moves) as u64)
        };
        match region.rates {
            [Rate { gain: 0, .. }, _] => table.fill_by_columns(offsets, measure, &mut charge)?,
            [_, to_y] => table.fill_by_weight(offsets, measure, to_y, &mut charge)?,
        }
        Ok(table)
    }

    /// If no move adds to the first heap, every move leads to an earlier cell in reading order.
    fn fill_by_columns(
        &mut self,
        offsets: &Offsets,
        measure: Measure,
        charge: &mut impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let mut moves = Vec::new();
        for x in 0..self.starts.len() - 1 {
            // For each move that the column allows: where its target starts, and the change in y.
            moves.clear();
            moves.extend(offsets.all().iter().filter_map(|&[dx, dy]| {
                Some((self.starts[usize::try_from(x as i64 + dx).ok()?], dy))
            }));
            let (start, height) = (self.starts[x], self.height(x));
            for first in (0..height).step_by(CELLS_PER_CHARGE) {
                let rows = first..height.min(first + CELLS_PER_CHARGE);
                charge(rows.len())?;
                for y in rows {
                    let options = moves.iter().filter_map(|&(target, dy)| {
                        Some(self.cells[target + usize::try_from(y as i64 + dy).ok()?])
                    });
                    self.cells[start + y] = judge(measure, options);
                }
            }
        }
        Ok(())
    }

    /// In order of the weight `gain * x + cost * y`, and then of x. The best trade for the second
    /// heap keeps that weight and lowers x; as every play ends, no move raises it.
    fn fill_by_weight(
        &mut self,
        offsets: &Offsets,
        measure: Measure,
        Rate { gain, cost }: Rate,
        charge: &mut impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        // A pass takes the weights from `cost * pass` on, and meets each column at most once.
        let weight = |x: usize| gain * x as Number;
        let first_pass = |x| usize::try_from(weight(x) / cost).unwrap_or(usize::MAX);
        let mut order = Vec::from_iter((0..self.starts.len() - 1).map(|x| (x, first_pass(x))));
        order.sort_by_key(|&(x, _)| weight(x) % cost);
        for pass in 0..self.height(0) {
            for columns in order.chunks(CELLS_PER_CHARGE) {
                let mut filled = 0;
                for &(x, first_pass) in columns {
                    let Some(y) = pass.checked_sub(first_pass).filter(|&y| y < self.height(x))
                    else {
                        continue;
                    };
                    let options = offsets.all().iter().filter_map(|&[dx, dy]| {
                        let (x, y) = (x as i64 + dx, y as i64 + dy);
                        (x >= 0 && y >= 0).then(|| self.at(x as usize, y as usize))
                    });
                    self.cells[self.starts[x] + y] = judge(measure, options);
                    filled += 1;
                }
                charge(filled)?;
            }
        }
        Ok(())
    }

    fn height(&self, x: usize) -> usize {
        self.starts[x + 1] - self.starts[x]
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> CellValue {
        self.cells[self.starts[x] + y]
    }

    /// Whether the table has this cell, and so every cell of the window up to it.
    pub fn holds(&self, [x, y]: [Number; 2]) -> bool {
        x + 1 < self.starts.len() as Number && y < self.height(x as usize) as Number
    }
}
