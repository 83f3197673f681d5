//! Pieces of text set side by side, in lines that are never wrapped.

use std::fmt::Display;

use crate::words::and_more;

/// The columns that a picture may fill.
pub const WIDTH: usize = 72;

/// A longer list is cut short in text.
const MOST_FLOWED: usize = 40;

/// The columns that `text` fills, at one for each character.
pub fn width_of(text: &str) -> usize {
    text.chars().count()
}

/// Rows of cells as lines, each column aligned to the right.
pub fn right_aligned(rows: &[Vec<String>], between: &str) -> Vec<String> {
    let widths = column_widths(rows);
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}"));
        cells.collect::<Vec<_>>().join(between)
    };
    rows.iter().map(line).collect()
}

/// The same, with the first row and the first column ruled off as headings.
pub fn ruled(mut rows: Vec<Vec<String>>) -> Vec<String> {
    rows.iter_mut().for_each(|row| row[0].push_str(" │"));
    let mut lines = right_aligned(&rows, " ");
    let rule = lines[0].chars().map(|above| if above == '│' { '┼' } else { '─' }).collect();
    lines.insert(1, rule);
    lines
}

pub(crate) fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        // A longer cell runs over, as padding stops at 16 bits.
        widths[column] = widths[column].max(width_of(cell)).min(1000);
    }
    widths
}

/// Pieces side by side, in as many lines as they need.
pub fn flowed(pieces: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut().filter(|line| width_of(line) + width_of(&piece) < WIDTH) {
            Some(line) => *line += &format!("   {piece}"),
            None => lines.push(piece),
        }
    }
    lines
}

/// The same for the start of a list that JSON has in full.
pub fn flowed_start(pieces: impl ExactSizeIterator<Item = impl Display>) -> Vec<String> {
    let more = (pieces.len() > MOST_FLOWED).then(|| and_more(pieces.len() - MOST_FLOWED));
    flowed(pieces.take(MOST_FLOWED).map(|piece| piece.to_string()).chain(more))
}

/// Boards side by side with their tops level, in as many rows as they need.
pub fn abreast(boards: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let (mut lines, mut top, mut margin) = (Vec::<String>::new(), 0, 0);
    for board in boards {
        let width = board.iter().map(|line| width_of(line)).max().unwrap_or(0);
        if margin > 0 && margin + width > WIDTH {
            lines.push(String::new());
            (top, margin) = (lines.len(), 0);
        }
        lines.resize(lines.len().max(top + board.len()), String::new());
        for (line, piece) in lines[top..].iter_mut().zip(board) {
            *line = format!("{line:margin$}{piece}");
        }
        margin += width + 4;
    }
    lines
}
