//! Misère play explained by a quotient: the elements of the heaps are multiplied.

use grundy_core::misere::Quotient;
use grundy_core::{Budget, Number, Outcome, Result};
use grundy_report::words::{joined, series};

use super::Lesson;
use crate::erased::AnyImpartial;

/// The most heaps, and the most elements, that a lesson names.
const MOST_NAMED: usize = 16;

/// The theorem behind a proved period, with the range that it needed.
pub fn period_proof(quotient: &Quotient) -> Option<String> {
    let (cycle, last) = (quotient.cycle()?, quotient.heap_count() - 1);
    Some(format!(
        "By Plambeck's periodicity theorem: in the verified misère quotient of the heaps up to \
         {last}, heap n + {} plays as heap n from n = {} on, so it does for every larger n.",
        cycle.period, cycle.preperiod
    ))
}

/// The lesson of a position whose heaps the quotient has taken in.
pub(crate) fn by_quotient(
    game: &AnyImpartial,
    position: &[Number],
    budget: &Budget,
) -> Result<Option<Lesson>> {
    let Some((quotient, heaps)) = game.quotient_of(position) else { return Ok(None) };
    if heaps.len() > MOST_NAMED {
        return Ok(None);
    }
    budget.spend(16 * quotient.order() as u64)?;
    let presentation = quotient.presentation();
    let name = |heaps: &[Number]| {
        let element = quotient.element(heaps).expect("the heaps were taken in");
        presentation.words[usize::from(element)].to_string()
    };
    let is_lost = quotient.outcome(&heaps) == Some(Outcome::P);
    let (place, result) = if is_lost { ("in", "loses") } else { ("not in", "wins") };
    let each =
        series(heaps.chunks(1).map(|heap| format!("heap {} is {}", heap[0], name(heap))), "and");
    let product = match heaps.len() {
        1 => "That".into(),
        _ => format!(
            "Their product, {} = {},",
            joined(heaps.chunks(1).map(name), " · "),
            name(&heaps)
        ),
    };
    let lost =
        Vec::from_iter((0..).zip(&presentation.words).filter(|&(own, _)| quotient.is_lost(own)));
    let mut picture = Vec::new();
    if lost.len() <= MOST_NAMED {
        picture.push(format!("P-portion:  {}", joined(lost.iter().map(|(_, word)| word), "  ")));
    }
    Ok(Some(Lesson {
        idea: "Nim values do not decide misère play. Each heap plays as an element of the game's misère \
               quotient, which 'grundy quotient' prints. Multiply the elements of the heaps, and move so \
               that the product lies in the P-portion."
            .into(),
        reason: format!(
            "In the misère quotient {each}. {product} is {place} the P-portion, so the player to move {result}."
        ),
        picture,
        ..Lesson::default()
    }))
}
