//! The parts of a board of coins or lamps.

use grundy_report::alignment::{WIDTH, width_of};
use grundy_report::words::joined;

pub const LETTERS: &str = "H for heads and T for tails";
pub const LEGEND: &str = "● heads   ○ tails";

/// A larger position is described, and not drawn.
pub const MOST_DRAWN: usize = 400;

/// A position with more has no line for each coin.
pub const MOST_LISTED: usize = 40;

pub fn face(is_head: bool) -> &'static str {
    if is_head { "●" } else { "○" }
}

/// Rows of equally many cells, each behind its label, in blocks that fit the screen. The cells of
/// a row are joined by its character, which may be a wire.
pub fn strips(rows: &[(String, char, Vec<String>)]) -> Vec<String> {
    let cell =
        rows.iter().flat_map(|row| &row.2).map(|cell| width_of(cell)).fold(2, usize::max) + 1;
    let margin = rows.iter().map(|row| width_of(&row.0)).max().unwrap_or(0);
    let (len, block) = (rows[0].2.len(), (WIDTH.saturating_sub(margin) / cell).max(1));
    let block = if len > block && block > 5 { block - block % 5 } else { block };
    let mut lines = Vec::new();
    for first in (0..len).step_by(block) {
        lines.extend((first > 0).then(String::new));
        for (label, wire, cells) in rows {
            let padded = cells.iter().enumerate().skip(first).take(block).map(|(index, text)| {
                let fill = if index == 0 { ' ' } else { *wire };
                format!("{}{text}", String::from(fill).repeat(cell - width_of(text)))
            });
            lines.push(format!("{label:margin$}{}", joined(padded, "")));
        }
    }
    lines
}

/// Lines of a short head and a remark, with the remarks under one another.
pub fn listing(rows: &[(String, String)]) -> Vec<String> {
    let margin = rows.iter().map(|row| width_of(&row.0)).max().unwrap_or(0) + 3;
    let line = |(head, remark): &(String, String)| {
        format!("{head}{}{remark}", " ".repeat(margin - width_of(head)))
    };
    rows.iter().map(line).collect()
}
