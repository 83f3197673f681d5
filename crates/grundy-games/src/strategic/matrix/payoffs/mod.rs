//! The payoffs in a table, and the doubts that only its author can settle.

#[cfg(test)]
mod tests;

use grundy_report::sheet::{self, SheetCell, find_summary};

use crate::prelude::standalone::*;

/// What the user has said of a table.
#[derive(Clone, Copy)]
pub struct TableSettings {
    pub header: Option<bool>,
    pub decimal: Option<char>,
    /// No row or column was worked out from the others.
    pub no_totals: bool,
}

/// At least one row and one column of payoffs.
pub struct Matrix {
    pub entries: Vec<Vec<Rational>>,
    /// Those of the rows, then those of the columns. A side may have none.
    pub labels: [Vec<String>; 2],
}

impl Matrix {
    pub fn read(text: &str, settings: TableSettings, budget: &Budget) -> Result<Self> {
        let sheet = sheet::read(text, settings.decimal, budget)?;
        let rows = sheet.rectangle()?;
        let sides = sheet.labelled_sides(&rows, settings.header);
        let [left, top] = sides.ok_or_else(|| labels_in_doubt(&rows))?.map(usize::from);
        let cells = Vec::from_iter(rows[top..].iter().flat_map(|row| &row[left..]).copied());
        if cells.is_empty() {
            return Err(rows[0][0].error("the table has a header, but no payoffs under it"));
        }
        refuse_pairs(&cells, settings)?;
        let mut numbers = sheet.numbers(&cells, budget)?.into_iter();
        let next_row = |row: &Vec<SheetCell>| numbers.by_ref().take(row.len() - left).collect();
        let entries = Vec::from_iter(rows[top..].iter().map(next_row));
        let beside = rows[top..].iter().flat_map(|row| &row[..left]).copied().collect();
        let above = rows[..top].iter().flat_map(|row| &row[left..]).copied().collect();
        let labels = [beside, above];
        if !settings.no_totals {
            refuse_totals(&entries, &labels)?;
        }
        let labels = labels.map(|side| side.iter().map(|cell| cell.text.into()).collect());
        Ok(Self { entries, labels })
    }
}

fn labels_in_doubt(rows: &[Vec<SheetCell>]) -> Error {
    let (corner, has_numbers) = (rows[0][0], rows[0].iter().any(|cell| cell.is_number()));
    let either = "use matrix:header=yes if the first row holds labels, and matrix:header=no if not";
    corner.error(if corner.is_number() && rows.len() < rows[0].len() {
        "the first column could number the rows of a square table; remove it if so, and use \
         matrix:header=no if it holds payoffs"
            .into()
    } else if corner.is_number() {
        format!("the first row could number the columns of a square table; {either}")
    } else if has_numbers && !rows[1][0].is_number() {
        format!("the first row holds numbers, which could be labels or payoffs; {either}")
    } else if !has_numbers {
        "the first column holds numbers; leave this corner empty if they are labels, and use \
         matrix:header=yes if only the first row holds labels"
            .into()
    } else {
        let fault = match corner.text {
            "" => "this cell is empty".into(),
            text => format!("{} is not a number", words::quoted(text)),
        };
        format!("{fault}; mend it, or use matrix:header=yes if the first row and column are labels")
    })
}

/// Textbooks put both players' payoffs in each cell, and `3,1` would be read as 3.1.
fn refuse_pairs(cells: &[SheetCell], settings: TableSettings) -> Result<()> {
    // A zero in front, as in `1,05`, shows a decimal.
    let is_padded = |half: &str| matches!(half.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let sum = |cell: &SheetCell| {
        let (first, second) = cell.text.trim_matches(['(', ')']).split_once(',')?;
        let second = fractions::signed(second).ok().filter(|_| !is_padded(second))?;
        Some(fractions::signed(first).ok()? + second)
    };
    let Some(sums) = cells.iter().map(sum).collect::<Option<Vec<_>>>() else { return Ok(()) };
    let decimals = match cells.iter().all(|cell| cell.is_number()) {
        true if settings.decimal.is_some() => return Ok(()),
        true => ". If the commas mark decimals, use matrix:decimal=comma",
        false => "",
    };
    let advice = match sums.iter().all(|sum| *sum == sums[0]) {
        true => "their sum is constant, so give the row player's payoff alone",
        false => "their sums differ, and this game solves only zero-sum tables",
    };
    let first = words::quoted(cells[0].text);
    let fault = format!("{first} and the other entries look like pairs of payoffs");
    Err(cells[0].error(format!("{fault}; {advice}{decimals}")))
}

fn refuse_totals(entries: &[Vec<Rational>], labels: &[Vec<SheetCell>; 2]) -> Result<()> {
    let rows = Vec::from_iter(entries.iter().map(|row| Vec::from_iter(row.iter().map(to_float))));
    let column = |at| Vec::from_iter(rows.iter().map(|row| row[at]));
    let columns = Vec::from_iter((0..rows[0].len()).map(column));
    for (noun, lines, labels) in [("row", &rows, &labels[0]), ("column", &columns, &labels[1])] {
        if let Some((label, kind)) = find_summary(lines, labels) {
            return Err(label.error(format!(
                "the {noun} {} holds the {kind} of the others; remove it, or use \
                 matrix:totals=no if it is a strategy",
                words::quoted(label.text)
            )));
        }
    }
    Ok(())
}
