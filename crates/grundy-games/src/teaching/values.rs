//! Explanations by values: what each part is worth, and what they add up to.

use grundy_core::values::canonical::{Value, Values};
use grundy_core::values::dyadic::Dyadic;
use grundy_core::{Budget, Convention, Number, Outcome, Result, Side};
use grundy_report::words::{capitalised, excerpt};

use super::Lesson;
use crate::erased::AnyPartizan;

const MOST_PARTS_SHOWN: usize = 20;
const LONGEST_VALUE_SHOWN: usize = 28;

/// What each part of a position is worth in normal play, and what they add up to.
pub fn by_values(
    solver: &AnyPartizan,
    position: &[Number],
    side: Side,
    budget: &Budget,
) -> Result<Lesson> {
    let outcome = solver.outcome(position, Convention::Normal, budget)?;
    let (parts, total) = (solver.named_parts(position, budget)?, solver.value(position, budget)?);
    let values = &mut *solver.values.borrow_mut();

    let mut picture = Vec::new();
    if (2..=MOST_PARTS_SHOWN).contains(&parts.len()) {
        for &(ref name, part) in &parts {
            picture.push(format!(
                "{} is worth {}.",
                capitalised(name),
                in_brief(values, part, budget)?
            ));
        }
    }
    let subject = if parts.len() > 1 { "Together the parts are" } else { "The position is" };
    let verdict = match outcome {
        Outcome::L => "That is more than 0, so Left wins, whoever starts.",
        Outcome::R => "That is less than 0, so Right wins, whoever starts.",
        Outcome::N => {
            "That is neither more nor less than 0, nor equal to it, so whoever starts wins."
        }
        _ => "So every move has a winning reply, and whoever starts loses.",
    };
    let reason = format!("{subject} worth {}. {verdict}", in_full(values, total));
    Ok(Lesson { idea: idea(side), reason, picture, ..Lesson::default() })
}

fn idea(side: Side) -> String {
    let target = if side == Side::Left { "0 or more" } else { "0 or less" };
    format!(
        "Count spare moves: each is worth 1 if it is Left's, and -1 if it is Right's. Value each \
         separate part of the position, and add them up. {side} wins by leaving a total of \
         {target}. Settle the parts where it matters who moves first, and keep spare moves for last."
    )
}

fn text(values: &Values, value: Value) -> String {
    excerpt(&values.text(value).text, LONGEST_VALUE_SHOWN)
}

/// "1/2 to Left", "^, a tiny edge to Left".
fn in_brief(values: &mut Values, value: Value, budget: &Budget) -> Result<String> {
    let [left, right] = Side::BOTH.map(|side| values.stop(value, side).clone());
    if values.is_number(value) || left == right && !left.is_zero() {
        return Ok(in_full(values, value));
    }
    let [left_wins, right_wins] = Side::BOTH.map(|side| values.wins_first(side, value, budget));
    let meaning = match Outcome::of_starts(left_wins?, right_wins?) {
        _ if left != right => "so both want to move there",
        Outcome::L => "a tiny edge to Left",
        Outcome::R => "a tiny edge to Right",
        _ => "a turn that either may use",
    };
    Ok(format!("{}, {meaning}", text(values, value)))
}

fn in_full(values: &Values, value: Value) -> String {
    let [left, right] = Side::BOTH.map(|side| values.stop(value, side));
    let (text, ending) = (text(values, value), |stop| match lead(stop) {
        Some((side, moves)) => format!("{side} ends {moves} ahead"),
        None => "it ends level".into(),
    });
    match lead(left) {
        _ if left != right => {
            format!("{text}: {} if Left starts, and {} if Right does", ending(left), ending(right))
        }
        Some((side, moves)) if values.is_number(value) => format!("{moves} to {side}"),
        Some((side, moves)) => format!("{text}, very nearly {moves} to {side}"),
        None if values.is_number(value) => text,
        None => format!("{text}, less than any fraction of a move"),
    }
}

/// Whom a number favours, and by how much.
fn lead(number: &Dyadic) -> Option<(Side, String)> {
    let (side, size) =
        if *number > Dyadic::ZERO { (Side::Left, number.clone()) } else { (Side::Right, -number) };
    (!size.is_zero()).then(|| (side, excerpt(&size.to_string(), LONGEST_VALUE_SHOWN)))
}
