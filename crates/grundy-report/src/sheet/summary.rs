//! Rows and columns that were worked out from the others. Floats suffice, as they were rounded.

use super::SheetCell;

/// Each line that is tried takes a pass over the others.
const MOST_TRIED: usize = 200;

/// A line that has words for a label and sums up the others: its label, and what it holds.
pub fn find_summary<'a>(
    lines: &[Vec<f64>],
    labels: &[SheetCell<'a>],
) -> Option<(SheetCell<'a>, &'static str)> {
    let named = labels.iter().enumerate().filter(|(_, label)| label.is_words());
    named.rev().take(MOST_TRIED).find_map(|(at, &label)| {
        let (before, after) = (&lines[..at], &lines[at + 1..]);
        // Several may follow the table, such as a total and a mean.
        let ends_table = after.iter().all(|line| kind(line, before, &[]).is_some());
        Some((label, kind(&lines[at], before, if ends_table { &[] } else { after })?))
    })
}

/// What `line` holds of the others, if they are several and not all the same as it.
fn kind(line: &[f64], before: &[Vec<f64>], after: &[Vec<f64>]) -> Option<&'static str> {
    let (others, count) = (|| before.iter().chain(after), before.len() + after.len());
    let holds = |kind: &&str| {
        line.iter().enumerate().all(|(at, &own)| {
            let numbers = others().map(|other| other[at]);
            let (sum, size) =
                (numbers.clone().sum::<f64>(), numbers.clone().map(f64::abs).sum::<f64>());
            let is_near = |other: f64| (own - other).abs() <= 1e-9 * size;
            let mean = |scale: f64| (sum / count as f64 * scale).round() / scale;
            let fewest_places = if sum.fract() == 0.0 { 1 } else { 2 };
            match *kind {
                "sums" => is_near(sum),
                "means" => (fewest_places..20).any(|places| is_near(mean(10f64.powi(places)))),
                "minima" => numbers.reduce(f64::min) == Some(own),
                _ => numbers.reduce(f64::max) == Some(own),
            }
        })
    };
    let is_telling = count > 1 && others().any(|other| !other.starts_with(line));
    ["sums", "means", "minima", "maxima"].into_iter().find(holds).filter(|_| is_telling)
}
