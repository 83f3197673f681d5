//! Tables without named columns: rectangles of numbers, perhaps with labels above or beside them.

use grundy_core::Result;

use super::number::roughly;
use super::{Sheet, SheetCell, SheetRow};
use crate::words::count;

impl Sheet {
    /// The rows below any title, all of one length, without the empty columns on their left.
    pub fn rectangle<'a>(&'a self) -> Result<Vec<Vec<SheetCell<'a>>>> {
        let rows = &self.rows[self.title_rows()..];
        let indent = rows.iter().map(SheetRow::indent).min().unwrap_or(0);
        let cells =
            |row: &'a SheetRow| Vec::from_iter((indent..row.texts.len()).map(|at| row.cell(at)));
        let mut table = Vec::from_iter(rows.iter().map(cells));
        // pandas and R print no corner.
        let is_index =
            |cells: &[SheetCell]| are_names(cells) || (self.separator == ' ' && counts(0, cells));
        let is_short = table.get(1).is_some_and(|next| next.len() == table[0].len() + 1);
        if is_short && is_index(&table[0]) && is_index(&side(&table)) {
            table[0].insert(0, SheetCell { text: "", ..rows[0].cell(indent) });
        }
        let widest = table.iter().rev().max_by_key(|row| row.len()).unwrap_or(&table[0]);
        if let Some((row, short)) = rows.iter().zip(&table).find(|own| own.1.len() < widest.len()) {
            let is_label = widest[widest.len() - 1].is_words() && widest[0].is_number();
            let hint = if is_label { ", and only the first column may hold labels" } else { "" };
            return Err(row.cell(row.texts.len()).error(format!(
                "this row ends after {}, but line {} has {}; all rows need the same length{hint}",
                count(short.len(), "cell"),
                widest[0].line,
                widest.len()
            )));
        }
        Ok(table)
    }

    /// Whether the first column holds labels, and whether the first row does, unless in doubt.
    pub fn labelled_sides(
        &self,
        rows: &[Vec<SheetCell>],
        header: Option<bool>,
    ) -> Option<[bool; 2]> {
        let (corner, top, side) = (rows[0][0], &rows[0][1..], &side(rows)[..]);
        let is_divided = corner.text.contains('\\');
        let has_words = top.iter().chain(side).any(is_name);
        let is_scale = rises(top) && rises(side) && top.len() + side.len() > 2;
        let header = match header {
            _ if top.is_empty() || side.is_empty() => return Some([false, header == Some(true)]),
            Some(header) => Some(header),
            // A data frame numbers its columns and its rows.
            None if corner.is_number() => {
                let above =
                    side.len() == top.len() + 1 && (counts(0, &rows[0]) || counts(1, &rows[0]));
                let beside = top.len() == side.len() + 1 && corner.text == "0" && counts(1, side);
                (self.is_list || !(above || beside)).then_some(false)
            }
            None if corner.is_empty() => (has_words || is_scale).then_some(true),
            None if is_divided || (are_names(top) && are_names(side)) => Some(true),
            None if !is_name(&corner) => Some(false),
            None if is_scale && !corner.text.contains(char::is_numeric) => Some(true),
            None => {
                // Two numbers rise too often by chance, unless they are whole.
                let is_whole = |cell: &SheetCell| cell.text.parse::<u64>().is_ok();
                let may_be_scale = rises(top) && (top.len() > 2 || top.iter().all(is_whole));
                let may_be_scale =
                    may_be_scale && (side.len() == top.len() || corner.text.contains('/'));
                (are_names(side) && !top.iter().any(is_name) && !may_be_scale).then_some(false)
            }
        }?;
        let is_corner = corner.is_empty() || is_divided || !(corner.is_number() || are_names(top));
        Some([
            (header && is_corner) || (are_names(side) && (header || !corner.is_number())),
            header,
        ])
    }

    /// A title begins with words, and is narrower than the table. A row with a cell missing may be
    /// so too, so a title is one cell at the margin, or ends at an empty line or at a row of labels.
    fn title_rows(&self) -> usize {
        let (last, above) = self.rows.split_last().expect("a sheet has a row");
        let is_header = |row: &SheetRow| {
            let spans = row.texts.len() == last.texts.len() && row.indent() <= last.indent() + 1;
            spans && last.filled().count() > 1 && !row.has_number()
        };
        let is_comment =
            |row: &SheetRow| &*row.texts[0] == "#" && row.texts.len() != last.texts.len();
        let may_be_title = |row: &&SheetRow| {
            let is_narrow = row.filled().count() == 1 || row.texts.len() < last.texts.len();
            let is_prose = self.separator == ' ' && !row.has_number();
            let is_text = (is_narrow || is_prose) && row.cell(row.indent()).is_words();
            is_comment(row) || (is_text && !is_header(row))
        };
        let ends_title = |&at: &usize| {
            let (row, next) = (&self.rows[at], &self.rows[at + 1]);
            let is_alone = row.texts.len() == row.indent() + 1 && row.indent() <= last.indent();
            // Above a single column, '5 dollars' is more likely its first entry.
            let is_entry =
                last.filled().count() == 1 && row.texts[row.indent()].contains(char::is_numeric);
            (is_alone && !is_entry)
                || next.line > row.line + 1
                || is_header(next)
                || is_comment(row)
        };
        (0..above.iter().take_while(may_be_title).count()).rfind(ends_title).map_or(0, |at| at + 1)
    }
}

/// The first column, below the corner.
fn side<'a>(rows: &[Vec<SheetCell<'a>>]) -> Vec<SheetCell<'a>> {
    rows[1..].iter().map(|row| row[0]).collect()
}

/// Words, or signs such as `+`.
fn is_name(cell: &SheetCell) -> bool {
    cell.is_words() || !(cell.is_empty() || cell.text.contains(char::is_alphanumeric))
}

fn are_names(cells: &[SheetCell]) -> bool {
    cells.iter().all(is_name)
}

fn counts(from: usize, cells: &[SheetCell]) -> bool {
    cells.len() > 1 && cells.iter().zip(from..).all(|(cell, at)| cell.text == at.to_string())
}

fn rises(cells: &[SheetCell]) -> bool {
    let numbers: Option<Vec<_>> = cells.iter().map(|cell| roughly(cell.text)).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b))
}
