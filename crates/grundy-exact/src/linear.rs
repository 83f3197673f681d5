//! Small dense systems of linear equations, in exact fractions.

use grundy_core::{Budget, Result};

use crate::check;
use crate::rational::{self, Rational};

/// Each row holds its coefficients and then its right side. `None` if the matrix is singular.
pub fn solve(mut rows: Vec<Vec<Rational>>, budget: &Budget) -> Result<Option<Vec<Rational>>> {
    let count = rows.len();
    rows.iter().try_for_each(|row| check::length(row, count + 1, "entries in a row"))?;
    for column in 0..count {
        let Some(found) = (column..count).find(|&row| !rows[row][column].is_zero()) else {
            return Ok(None);
        };
        rows.swap(column, found);
        let pivot = std::mem::take(&mut rows[column]);
        for row in rows.iter_mut().filter(|row| !row.is_empty() && !row[column].is_zero()) {
            let factor = &row[column] / &pivot[column];
            budget.spend(count as u64 * rational::steps(&factor))?;
            (column + 1..=count).for_each(|later| row[later] -= &factor * &pivot[later]);
        }
        rows[column] = pivot;
    }
    Ok(Some(rows.iter().enumerate().map(|(at, row)| &row[count] / &row[at]).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_exchanged_and_singular_systems_are_reported() {
        let solved = |rows: [[i8; 3]; 2]| {
            solve(rows.map(|row| row.map(Rational::from).to_vec()).to_vec(), &Budget::new())
        };
        assert_eq!(solved([[0, 2, 6], [3, 1, 9]]), Ok(Some(vec![2.into(), 3.into()])));
        assert_eq!(solved([[1, 2, 6], [2, 4, 9]]), Ok(None));
    }
}
