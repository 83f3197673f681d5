//! The usual names of values: up, double-down star, tiny 2.

use grundy_core::values::canonical::{Infinitesimal, Plain, Value, Values};
use grundy_core::{Budget, Result, Side};

/// A longer name says no more than the value itself.
const LONGEST_NAME: usize = 40;

/// The name of a value that is a number plus an infinitesimal which has one: "1 plus miny 2".
pub fn name_of(values: &mut Values, value: Value, budget: &Budget) -> Result<Option<String>> {
    let name = match values.as_plain(value) {
        Some(plain) => of_plain(plain),
        None => values.named_part(value, budget)?.and_then(|part| of_infinitesimal(values, part)),
    };
    let number = values.stop(value, Side::Left);
    let name =
        name.map(|name| if number.is_zero() { name } else { format!("{number} plus {name}") });
    Ok(name.filter(|name| name.len() <= LONGEST_NAME))
}

/// The ups and the nimber, if there are any.
fn of_plain(&Plain { ups, star, .. }: &Plain) -> Option<String> {
    let arrow = if ups > 0 { "up" } else { "down" };
    let ups = match ups.unsigned_abs() {
        0 => None,
        1 => Some(arrow.into()),
        2 => Some(format!("double-{arrow}")),
        3 => Some(format!("triple-{arrow}")),
        count => Some(format!("{count} {arrow}s")),
    };
    let star = (star > 0).then(|| if star == 1 { "star".into() } else { format!("star {star}") });
    ups.into_iter().chain(star).reduce(|ups, star| format!("{ups} {star}"))
}

fn of_infinitesimal(values: &Values, (side, name): (Side, Infinitesimal)) -> Option<String> {
    let (tiny, arrow, sign) = [("tiny", "up", '^'), ("miny", "down", 'v')][side as usize];
    Some(match name {
        Infinitesimal::Tiny(threat) => {
            format!("{tiny} {}", Some(values.text(threat)).filter(|text| text.is_complete)?)
        }
        Infinitesimal::PowerOfUp(2) => format!("{arrow}-second"),
        Infinitesimal::PowerOfUp(3) => format!("{arrow}-third"),
        Infinitesimal::PowerOfUp(power) => format!("{sign}<{power}>"),
        Infinitesimal::SumOfPowers(last) => format!("{sign}[{last}]"),
    })
}
