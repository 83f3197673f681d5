//! What can be told of a task without a search, once it is known to need two moves or more.

use grundy_core::{Budget, Result};

use super::Task;
use crate::puzzles::coin_moving::lattice::{Cell, Frame, Lattice, without};

const NO_LAST: &str = "No coin of the goal touches two others, so none can go down last.";
const NO_LAST_TWO: &str = "Whichever coin goes down last, no two of the others touch, so none of \
    them can have gone down before it.";
const OUTSIDE_SPAN: &str = "Whichever coin is lifted first, the goal lies outside the span of the \
    others: the cells that can be filled, one by one, by touching two.";

/// The reasons that prove a task impossible.
pub const OBSTACLES: [&str; 3] = [NO_LAST, NO_LAST_TWO, OUTSIDE_SPAN];

/// Whether the task can be done from `start`, which has a move, and why; `None` if no rule applies.
pub fn decide(
    task: &Task,
    start: &[Cell],
    budget: &Budget,
) -> Result<Option<(bool, &'static str)>> {
    let (lattice, goal) = (task.lattice, &task.goal);
    let placeable = |layout: &[Cell]| -> Vec<Cell> {
        layout.iter().copied().filter(|&coin| lattice.contacts(layout, coin) >= 2).collect()
    };
    let before_last: Vec<_> = placeable(goal).into_iter().map(|last| without(goal, last)).collect();
    if before_last.is_empty() {
        return Ok(Some((false, NO_LAST)));
    }
    if lattice == Lattice::Triangular {
        let has_pair = |rest: &[Cell]| rest.iter().any(|&coin| lattice.contacts(rest, coin) > 0);
        if !before_last.iter().any(|rest| has_pair(rest)) {
            return Ok(Some((false, NO_LAST_TWO)));
        }
        let why = "The goal has a coin that touches two others, and without it two coins still \
                   touch. That is enough on this grid, by a rule that is tested on small layouts \
                   and not proved here.";
        return Ok((!task.slides).then_some((true, why)));
    }
    let (whole, mut spares, mut can_cover) = (span(start, budget)?, Vec::new(), false);
    for &coin in start {
        let rest = span(&without(start, coin), budget)?;
        can_cover |= goal.iter().all(|&cell| rest.iter().any(|frame| frame.holds(cell)));
        spares.extend((rest == whole).then_some(coin));
    }
    if !can_cover && task.copies.is_none() {
        return Ok(Some((false, OUTSIDE_SPAN)));
    }
    let has_last_two = before_last.iter().any(|rest| !placeable(rest).is_empty());
    if has_last_two && whole.len() == 1 && span(goal, budget)? == whole {
        for (index, &one) in spares.iter().enumerate() {
            for &other in &spares[..index] {
                if span(&without(&without(start, one), other), budget)? == whole {
                    let why = "Both layouts span the same rectangle, the start has two coins to \
                               spare, and the goal has two that can go down last. That is enough, \
                               by a rule that is tested on small boards and not proved here.";
                    return Ok(Some((true, why)));
                }
            }
        }
    }
    Ok(None)
}

/// What comes of filling, again and again, every square cell that touches two coins. It is a set
/// of rectangles, since two within two steps of each other fill the rectangle round both.
pub fn span(layout: &[Cell], budget: &Budget) -> Result<Vec<Frame>> {
    let steps_apart = |one: Frame, other: Frame| {
        let gap =
            |axis: usize| one.low[axis].max(other.low[axis]) - one.high[axis].min(other.high[axis]);
        gap(0).max(0) + gap(1).max(0)
    };
    let mut frames: Vec<Frame> = Vec::new();
    for &coin in layout {
        budget.spend(1 + frames.len() as u64)?;
        let mut grown = Frame::round([coin]);
        while let Some(near) = frames.iter().position(|&frame| steps_apart(frame, grown) <= 2) {
            let near = frames.swap_remove(near);
            grown = Frame::round([near.low, near.high, grown.low, grown.high]);
        }
        frames.push(grown);
    }
    frames.sort_unstable();
    Ok(frames)
}
