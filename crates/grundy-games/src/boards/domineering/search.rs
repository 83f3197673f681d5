//! Domineering on bitboards. Each connected region is valued once, up to shifts and reflections.

use grundy_core::values::canonical::{Value, Values};
use grundy_core::values::dyadic::Dyadic;
use grundy_core::{Budget, BudgetedMap, Result};

/// The values of the regions met so far, in a table for each layout of 64 cells.
#[derive(Default)]
pub struct Regions {
    square: Table<8>,
    wide: Table<16>,
    long: Table<32>,
}

impl Regions {
    /// The value of the empty cells at these (row, column), if they fit into a layout.
    pub fn value(
        &mut self,
        cells: &[(usize, usize)],
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Option<Value>> {
        let rows = cells.iter().map(|cell| cell.0 + 1).max().unwrap_or(0);
        let columns = cells.iter().map(|cell| cell.1 + 1).max().unwrap_or(0);
        let is_tall = rows > columns;
        let bits = |width: usize| {
            let place =
                |&(r, c): &(usize, usize)| if is_tall { c * width + r } else { r * width + c };
            cells.iter().fold(0, |bits, cell| bits | 1 << place(cell))
        };
        let value = match (rows.min(columns), rows.max(columns)) {
            // Only one side can move in a single line, and loses nothing by starting at its end.
            (1, length) if length == cells.len() => {
                values.number(-&Dyadic::new(length / 2, 0), budget)?
            }
            (..=8, ..=8) => self.square.board(bits(8), values, budget)?,
            (..=4, ..=16) => self.wide.board(bits(16), values, budget)?,
            (..=2, ..=32) => self.long.board(bits(32), values, budget)?,
            _ => return Ok(None),
        };
        Ok(Some(if is_tall { values.negative(value, budget)? } else { value }))
    }
}

/// A region in two halves, so that an entry of the table takes 12 bytes and not 16.
type Key = (u32, u32);

/// Boards with `WIDTH` bits a row, a set bit being an empty cell.
#[derive(Default)]
struct Table<const WIDTH: u32>(BudgetedMap<Key, Value>);

impl<const WIDTH: u32> Table<WIDTH> {
    const FIRST_COLUMN: u64 = u64::MAX / ((1 << WIDTH) - 1);

    /// The sum of a board's regions. The recursion is at most 32 dominoes deep.
    fn board(&mut self, board: u64, values: &mut Values, budget: &Budget) -> Result<Value> {
        let mut rest = board & Self::neighbours(board);
        let mut total = Value::ZERO;
        while rest != 0 {
            let region = Self::first_region(rest);
            rest ^= region;
            let value = self.region(region, values, budget)?;
            total = values.sum(total, value, budget)?;
        }
        Ok(total)
    }

    #[inline]
    fn region(&mut self, region: u64, values: &mut Values, budget: &Budget) -> Result<Value> {
        let (region, is_transposed) = Self::representative(region);
        let key = (region as u32, (region >> 32) as u32);
        let value = match self.0.get(&key) {
            Some(&value) => value,
            None => {
                let value = self.search(region, values, budget)?;
                budget.count_positions(1);
                self.0.insert(key, value, budget)?;
                value
            }
        };
        if is_transposed { values.negative(value, budget) } else { Ok(value) }
    }

    fn search(&mut self, region: u64, values: &mut Values, budget: &Budget) -> Result<Value> {
        let mut options = [[Value::ZERO; 64]; 2];
        let mut counts = [0; 2];
        let places = [region & region >> WIDTH, region & (region & !Self::FIRST_COLUMN) >> 1];
        for (side, domino) in [1 | 1 << WIDTH, 0b11u64].into_iter().enumerate() {
            let mut places = places[side];
            while places != 0 {
                let rest = region ^ domino << places.trailing_zeros();
                options[side][counts[side]] = self.board(rest, values, budget)?;
                counts[side] += 1;
                places &= places - 1;
            }
        }
        values.game(&options[0][..counts[0]], &options[1][..counts[1]], budget)
    }

    #[inline]
    fn neighbours(cells: u64) -> u64 {
        let sideways = (cells << 1 & !Self::FIRST_COLUMN) | (cells & !Self::FIRST_COLUMN) >> 1;
        sideways | cells << WIDTH | cells >> WIDTH
    }

    #[inline]
    fn first_region(board: u64) -> u64 {
        let mut region = board & board.wrapping_neg();
        loop {
            let grown = (region | Self::neighbours(region)) & board;
            if grown == region || grown == board {
                return grown;
            }
            region = grown;
        }
    }

    /// The least image of a region, and whether it has the players' directions exchanged.
    #[inline]
    fn representative(region: u64) -> (u64, bool) {
        let upright = Self::least_reflection(region);
        let turned = if WIDTH == 8 { Self::least_reflection(transposed(region)) } else { upright };
        (upright.min(turned), turned < upright)
    }

    #[inline]
    fn least_reflection(region: u64) -> u64 {
        let mirrored = Self::rows_reversed(region.reverse_bits());
        let least = |image: u64| {
            let image = image >> Self::first_used_column(image);
            let to_top = |image: u64| image >> (image.trailing_zeros() / WIDTH * WIDTH);
            to_top(image).min(to_top(Self::rows_reversed(image)))
        };
        least(region).min(least(mirrored))
    }

    #[inline]
    fn first_used_column(region: u64) -> u32 {
        let folds = [32, 16, 8].into_iter().filter(|&shift| shift >= WIDTH);
        folds.fold(region, |rows, shift| rows | rows >> shift).trailing_zeros()
    }

    #[inline]
    fn rows_reversed(board: u64) -> u64 {
        const EVEN_ROWS: u64 = 0x0000_FFFF_0000_FFFF;
        match WIDTH {
            8 => board.swap_bytes(),
            16 => ((board & EVEN_ROWS) << 16 | board >> 16 & EVEN_ROWS).rotate_left(32),
            _ => board.rotate_left(32),
        }
    }
}

/// An 8 x 8 board reflected in its diagonal, by exchanging blocks of side 4, 2 and 1.
#[inline]
fn transposed(board: u64) -> u64 {
    let blocks =
        [(28, 0x0000_0000_F0F0_F0F0), (14, 0x0000_CCCC_0000_CCCC), (7, 0x00AA_00AA_00AA_00AA)];
    blocks.into_iter().fold(board, |board, (distance, mask): (u32, u64)| {
        let differences = (board ^ board >> distance) & mask;
        board ^ differences ^ differences << distance
    })
}
