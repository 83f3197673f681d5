//! The nim values of two coins on a strip that push each other off its end, from the moves alone.
//!
//! As for [three](super::three_coins), a bit set gathers the values along each line of the table.

use grundy_core::bits::{insert_bit, least_missing_bit};
use grundy_core::heaps::tables::Grid;
use grundy_core::{Budget, Number, Result};

/// The cells `[left][right]` for the places `left < right` up to `last`. Place 0 is off the strip.
pub fn nim_values(last: [Number; 2], budget: &Budget) -> Result<Grid> {
    // No value exceeds the number of moves.
    let words = (last[0] as f64 + last[1] as f64) / 64.0 + 1.0;
    let (steps_each, bytes) = (1.0 + words / 4.0, 8.0 * words * (last[1] as f64 + 1.0));
    // Clearing the sets is most of the work where the left coin is near the end.
    budget.foresee("a table of two coins", bytes, bytes)?;
    let mut grid = Grid::up_to(last, steps_each, budget)?;
    let _claim = budget.reserve(bytes as usize)?;

    let (words, columns) = (words as usize, grid.columns);
    let (mut by_left, mut by_pushing) = (vec![0u64; columns * words], vec![0u64; words]);
    insert_bit(&mut by_pushing, 0);
    for (left, row) in grid.cells.chunks_mut(columns).enumerate() {
        budget.spend((columns as f64 * steps_each) as u64)?;
        budget.report_progress(left as u64, last[0] as u64);
        let mut by_right = by_pushing.clone();
        for (right, by_left) in by_left.chunks_mut(words).enumerate().skip(left + 1) {
            let value = least_missing_bit(by_left.iter().zip(&by_right).map(|(a, b)| a | b));
            row[right] = value as u32;
            insert_bit(by_left, value);
            insert_bit(&mut by_right, value);
        }
        // A push leaves neighbours.
        row.get(left + 1)
            .into_iter()
            .for_each(|&value| insert_bit(&mut by_pushing, value as usize));
    }
    Ok(grid)
}
