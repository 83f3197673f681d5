//! The boards that fit inside a chocolate bar, numbered in dictionary order, so that a table over
//! them is a plain array and a bite is a subtraction. The shared search, with a board as a lattice
//! path in one word, takes several times the time and the memory.

use grundy_core::{Budget, Number, Result};

#[derive(Debug, Default)]
pub struct SubBoards {
    /// `before[row][length]`: how many ways there are to go on from a shorter row in that place.
    /// A board's number is the sum of these over its rows.
    before: Vec<Vec<usize>>,
}

impl SubBoards {
    /// The boards inside `rows`, if `bytes_each` for each and a pass over their bites are in reach.
    pub fn inside(rows: &[Number], bytes_each: usize, budget: &Budget) -> Result<Self> {
        let mut before: Vec<Vec<f64>> = Vec::new();
        for &most in rows.iter().rev().filter(|&&most| most > 0) {
            let below = before.last();
            let ways =
                |length: usize| below.map_or(1.0, |next| next[(length + 1).min(next.len() - 1)]);
            let mut sums = vec![0.0];
            (0..=most as usize).for_each(|length| sums.push(sums[length] + ways(length)));
            before.push(sums);
        }
        before.reverse();
        let boards = before[0][before[0].len() - 1];
        let bites = boards * rows.iter().sum::<Number>() as f64 / 3.0;
        budget.refuse_if_hopeless(
            "a table of the boards inside this one",
            bites,
            boards * bytes_each as f64,
        )?;
        let whole = |sums: Vec<f64>| sums.into_iter().map(|sum| sum as usize).collect();
        Ok(Self { before: before.into_iter().map(whole).collect() })
    }

    /// The empty board, number 0, is among them.
    pub fn count(&self) -> usize {
        self.before[0][self.before[0].len() - 1]
    }

    /// `None` if the board does not fit.
    pub fn number(&self, rows: &[Number]) -> Option<usize> {
        let filled = rows.iter().take_while(|&&length| length > 0).enumerate();
        let before = |(row, &length): (usize, &Number)| {
            let (_, sums) = self.before.get(row)?.split_last()?;
            sums.get(usize::try_from(length).ok()?).copied()
        };
        filled.map(before).sum()
    }

    /// Visits boards 1, 2, ... with the numbers of the boards that their bites leave, apart from
    /// the bite that takes everything.
    pub fn each(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(usize, &[usize]) -> Result<()>,
    ) -> Result<()> {
        let (mut rows, mut bites) = (vec![0; self.before.len()], Vec::new());
        // The same table by columns, and each row's own term, so that a column of bites reads two slices.
        let column_of = |column| self.before.iter().map_while(move |row| row.get(column).copied());
        let by_columns =
            Vec::from_iter((0..self.before[0].len()).map(|at| Vec::from_iter(column_of(at))));
        let mut terms = vec![0; self.before.len()];
        for number in 1..self.count() {
            let can_grow = |&row: &usize| {
                rows[row] + 2 < self.before[row].len() && (row == 0 || rows[row] < rows[row - 1])
            };
            let row = (0..rows.len()).rfind(can_grow).unwrap_or(0);
            rows[row] += 1;
            rows[row + 1..].fill(0);
            terms[row] = self.before[row][rows[row]];

            bites.clear();
            let mut height = row + 1;
            for (column, cut) in by_columns[..rows[0]].iter().enumerate() {
                height -=
                    rows[..height].iter().rev().take_while(|&&length| length <= column).count();
                let mut left = number;
                let lowest_first = terms[..height].iter().zip(&cut[..height]).rev();
                bites.extend(lowest_first.map(move |(term, cut)| {
                    left -= term - cut;
                    left
                }));
                bites.pop_if(|left| *left == 0);
            }
            budget.spend(1 + bites.len() as u64 / 4)?;
            budget.report_progress(number as u64, self.count() as u64);
            visit(number, &bites)?;
        }
        Ok(())
    }
}
