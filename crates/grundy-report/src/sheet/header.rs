//! Tables whose columns are named by a header.

use grundy_core::{Error, Result};

use super::number::roughly;
use super::{Sheet, SheetCell, SheetRow, find_summary};
use crate::words::{quoted, series};

impl Sheet {
    /// The cells under these lower-case names, a row at a time. The header may have them in any
    /// case and order, among other columns and below a title.
    pub fn columns<const N: usize>(&self, names: [&str; N]) -> Result<Vec<[SheetCell<'_>; N]>> {
        let Some(at) = self.header(names) else { return Err(self.no_header(&names)) };
        let (above, header, below) = (&self.rows[..at], &self.rows[at], &self.rows[at + 1..]);
        if let Some(again) = names.iter().find_map(|name| header.named(name).nth(1)) {
            return Err(again.error(format!("a second column is called {}", quoted(again.text))));
        }
        let columns = names.map(|name| header.named(name).next().map_or(0, |cell| cell.column));
        // Sorting a sheet with its header can leave data above it.
        let is_data = |row: &&SheetRow| {
            let filled = columns.iter().filter(|&&column| !row.cell(column).is_empty()).count();
            filled > 2 || (filled == N && row.has_number())
        };
        if let Some(row) = above.iter().find(is_data) {
            return Err(row.cell(row.indent()).error(format!(
                "this looks like data, but stands above the header on line {}; move or remove it",
                header.line
            )));
        }
        // Unnamed columns on the left are row numbers.
        let indent = header.indent();
        let is_stray =
            |cell: &SheetCell| cell.column > indent && header.cell(cell.column).is_empty();
        if let Some(stray) = below.iter().flat_map(SheetRow::filled).find(is_stray) {
            return Err(stray.error(format!(
                "{} stands under no heading; if a cell holds the separator, put it in quotes",
                quoted(stray.text)
            )));
        }
        let is_blank = |row: &&SheetRow| columns.iter().all(|&column| row.cell(column).is_empty());
        let below = Vec::from_iter(below.iter().filter(|row| !is_blank(row)));
        let numbers =
            |row: &&SheetRow| columns.iter().map(|&at| roughly(row.cell(at).text)).collect();
        let labels = Vec::from_iter(below.iter().map(|row| row.cell(row.indent())));
        let lines: Option<Vec<_>> = below.iter().map(numbers).collect();
        if let Some((label, kind)) = lines.and_then(|lines| find_summary(&lines, &labels)) {
            let cure = "remove it, or only its label if it belongs";
            return Err(label.error(format!("this row holds the {kind} of the others; {cure}")));
        }
        Ok(below.iter().map(|row| columns.map(|column| row.cell(column))).collect())
    }

    /// Whether some row has all these names.
    pub fn has_header<const N: usize>(&self, names: [&str; N]) -> bool {
        self.header(names).is_some()
    }

    fn header<const N: usize>(&self, names: [&str; N]) -> Option<usize> {
        self.rows.iter().position(|row| names.iter().all(|name| row.has(name)))
    }

    fn no_header(&self, names: &[&str]) -> Error {
        let missing = |row: &SheetRow| Vec::from_iter(names.iter().filter(|name| !row.has(name)));
        let nearest =
            self.rows.iter().min_by_key(|row| missing(row).len()).unwrap_or(&self.rows[0]);
        let missing = series(missing(nearest).into_iter().map(|name| quoted(name)), "or");
        let wanted = format!("the table needs the header '{}'", names.join(","));
        Error::input(format!("line {} has no column {missing}; {wanted}", nearest.line))
    }
}

impl SheetRow {
    fn named(&self, name: &str) -> impl Iterator<Item = SheetCell<'_>> {
        self.filled().filter(move |cell| cell.text.eq_ignore_ascii_case(name))
    }

    fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }
}
