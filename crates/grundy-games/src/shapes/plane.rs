//! Draws a board of cells x,y, with x running to the right and y upwards.

use std::ops::RangeInclusive;

use grundy_core::Number;
use grundy_report::words::joined;

/// The highest coordinates that fit a screen.
const MOST_DRAWN: [Number; 2] = [22, 22];

/// The cells from `first`,`first` to `last`, each as one character; `None` if they are too many.
pub fn draw_plane(
    first: Number,
    last: [Number; 2],
    cell: impl Fn([Number; 2]) -> char,
) -> Option<Vec<String>> {
    if last[0] > MOST_DRAWN[0] || last[1] > MOST_DRAWN[1] {
        return None;
    }
    let [xs, ys]: [RangeInclusive<Number>; 2] = last.map(|last| first..=last);
    let across = |each: &dyn Fn(Number) -> String| joined(xs.clone().map(each), "");
    let rows = ys.rev().map(|y| format!("{y:>2} │{}", across(&|x| format!("{:>3}", cell([x, y])))));
    let edge = format!("   └{}", across(&|_| "───".into()));
    Some(rows.chain([edge, format!("    {}", across(&|x| format!("{x:>3}")))]).collect())
}
