//! The nim values of a queen that moves towards the corner of a board: Wythoff's game.
//!
//! The values are placed one at a time, from 0 up. Each row in turn puts the value on its first
//! empty cell whose column and diagonal do not have it yet, which bit sets find 64 cells at a time.

use grundy_core::heaps::tables::Grid;
use grundy_core::{Budget, Number, Result};

/// A set of bits, with a spare word so that any 64 in a row can be read.
#[derive(Clone)]
struct Bits(Vec<u64>);

impl Bits {
    fn new(length: usize) -> Self {
        Self(vec![0; length / 64 + 3])
    }

    fn flip(&mut self, bit: usize) {
        self.0[bit / 64] ^= 1 << (bit % 64);
    }

    fn word_from(&self, bit: usize) -> u64 {
        let pair = u128::from(self.0[bit / 64 + 1]) << 64 | u128::from(self.0[bit / 64]);
        (pair >> (bit % 64)) as u64
    }
}

struct Row {
    filled: Bits,
    /// The words of `filled` before this one are full.
    first_open: usize,
}

/// The lines that hold the value being placed. Cell x,y is on diagonal y + `rows` - x.
struct Taken {
    rows: usize,
    columns: Bits,
    diagonals: Bits,
}

impl Taken {
    fn flip(&mut self, x: usize, y: usize) {
        self.columns.flip(y);
        self.diagonals.flip(y + self.rows - x);
    }

    fn first_free(&self, x: usize, row: &mut Row, columns: usize) -> Option<usize> {
        while row.filled.0[row.first_open] == u64::MAX {
            row.first_open += 1;
        }
        let free = (row.first_open..columns.div_ceil(64)).find_map(|word| {
            let diagonals = self.diagonals.word_from(64 * word + self.rows - x);
            let blocked = row.filled.0[word] | self.columns.0[word] | diagonals;
            (blocked != u64::MAX).then(|| 64 * word + blocked.trailing_ones() as usize)
        });
        free.filter(|&y| y < columns)
    }
}

/// The values up to `to`. `zeros` gives the columns of a row that have the value 0.
pub fn nim_values(
    to: [Number; 2],
    zeros: impl Fn(Number) -> std::ops::Range<Number>,
    budget: &Budget,
) -> Result<Grid> {
    let steps_each = 2 + to[0].min(to[1]) / 512;
    let mut grid = Grid::up_to(to, steps_each as f64, budget)?;
    // The game is symmetric, so the rows may run along the longer side.
    let (rows, columns) = (to[0].min(to[1]) as usize + 1, to[0].max(to[1]) as usize + 1);
    let strides = if to[0] <= to[1] { [grid.columns, 1] } else { [1, grid.columns] };
    let _claim = budget.reserve((rows + 3) * (columns / 8 + 64))?;

    let mut empty = rows * columns;
    let mut table = Vec::with_capacity(rows);
    for x in 0..rows {
        budget.check()?;
        let mut filled = Bits::new(columns);
        for y in zeros(x as Number).take_while(|&y| y < columns as Number) {
            filled.flip(y as usize);
            empty -= 1;
        }
        table.push(Row { filled, first_open: 0 });
    }

    let mut taken =
        Taken { rows, columns: Bits::new(columns), diagonals: Bits::new(rows + columns) };
    let (mut value, mut placed) = (0, Vec::new());
    while empty > 0 {
        value += 1;
        for (x, row) in table.iter_mut().enumerate() {
            if let Some(y) = taken.first_free(x, row, columns) {
                row.filled.flip(y);
                taken.flip(x, y);
                grid.cells[x * strides[0] + y * strides[1]] = value;
                placed.push((x, y));
            }
        }
        empty -= placed.len();
        budget.spend(placed.len() as u64 * steps_each as u64)?;
        budget.report_progress((rows * columns - empty) as u64, (rows * columns) as u64);
        placed.drain(..).for_each(|(x, y)| taken.flip(x, y));
    }
    Ok(grid)
}
