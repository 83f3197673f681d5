//! Nim: take any number of coins from one heap.

use dashu_int::UBig;
use grundy_core::heaps::period::{Cycle, PeriodSearch, Periodicity};
use grundy_core::heaps::summary::Summary;
use grundy_exact::rational::harmonic;

use super::heap_game::{HeapGame, HeapRules, amount_taken};
use crate::impartial::lessons;
use crate::impartial::random::Course;
use crate::prelude::*;
use crate::shapes::heaps::Heaps;

static NIM: Family = Family {
    name: "nim",
    summary: "Take any number of coins from one heap",
    notation: "nim HEAP...",
    rules: "A move takes one or more coins from a single heap.",
    method: "Bouton's formulas, at any size. The nim value is the exclusive or of the heaps. In \
             misère play the outcome is the same, unless no heap is larger than 1. Random \
             play has formulas too, and its exact length is given to heaps of a million.",
    source: "Bouton (1901). Random play is from Devlin and Trifonova, arXiv 2401.16670; our \
             formulas were not compared with theirs.",
    verbs: Verb::PERIODIC,
    examples: &[
        "solve nim 3 4 5",
        "solve nim 1 1 5 --misere",
        "table nim --to 7,7",
        "random nim 3 4 5",
    ],
    ..Family::with(build)
};
register!(NIM);

fn build(_: &mut Spec) -> Result<Game> {
    let shape = Heaps { takes: true, splits: false, sample: (3..=3, 1..=7) };
    Ok(Game::impartial(HeapGame { shape, rules: Nim }))
}

struct Nim;

impl HeapRules for Nim {
    fn rule(&self) -> String {
        "Take as many coins as you like, at least one, from a single heap.".into()
    }

    fn moves(&self, heap: Number, moves: &mut Moves) -> Flow {
        (0..heap).rev().try_for_each(|left| moves.to(&[left]))
    }

    fn value(&self, heap: Number, _: &Budget) -> Result<Number> {
        Ok(heap)
    }

    fn moves_to_value(&self, heap: Number, value: Number, moves: &mut Moves) -> Flow {
        if value < heap { moves.to(&[value]) } else { Ok(()) }
    }

    fn check_move(&self, heap: Number, parts: &[Number]) -> Result<()> {
        amount_taken(heap, parts).map(drop)
    }

    fn is_tame(&self) -> bool {
        true
    }

    fn misere_positions(&self, heap: Number) -> f64 {
        heap as f64
    }

    /// The biases of heaps 0 and 1 cancel, so every larger heap has none. A heap passes through
    /// each size k below it with chance 1/(k+1).
    fn random_course(&self, heap: Number, budget: &Budget) -> Result<Option<Course>> {
        let bias = [1, -1, 0][heap.min(2) as usize].into();
        Ok(Some(Course { bias, length: harmonic(heap, budget)? }))
    }

    fn lesson(&self, heaps: &[Number], convention: Convention) -> Option<Lesson> {
        let labels = (1..=heaps.len()).map(|place| format!("heap {place}")).collect();
        Some(Lesson {
            idea: lessons::nim_idea(convention),
            // A lone heap needs no theory, and is explained by its winning move.
            reason: match heaps {
                [_] => String::new(),
                _ => lessons::nim_reason("The heaps", heaps, convention),
            },
            picture: lessons::binary_columns(labels, heaps),
            ..Lesson::default()
        })
    }

    fn basis(&self, _: Number, _: Convention) -> Basis {
        BOUTON
    }
}

impl Tables for Nim {
    fn summary(&self, from: Number, to: Number) -> Option<Summary> {
        let sum = UBig::from(from + to) * UBig::from(to - from + 1) / 2u8;
        Some(Summary { last: to, largest: to, largest_at: to, sum })
    }

    fn period(
        &self,
        search: PeriodSearch,
        convention: Convention,
        _: &Budget,
    ) -> Result<Option<Periodicity>> {
        let (preperiod, saltus, fact) = match (search.outcomes, convention) {
            (false, _) => (0, 1, "a heap of n coins has the value n"),
            (true, Convention::Normal) => (1, 0, "only the empty heap is lost"),
            (true, Convention::Misere) => (2, 0, "only the heap of one coin is lost"),
        };
        let cycle = Cycle { preperiod, period: 1, saltus };
        Ok(Some(Periodicity::by_formula(cycle, format!("By Bouton's theorem, {fact}."))))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::assert_agrees_with_search;

    #[test]
    fn boutons_formulas_hold_for_three_heaps_to_12() {
        assert_agrees_with_search("nim", &[12, 12, 12]);
    }
}
