//! Subtraction games: take an amount from a fixed set.

use std::cell::{RefCell, RefMut};

use grundy_core::heaps::Sequence;
use grundy_core::heaps::subtraction::{Amounts, SubtractionSequence, Valuation};

use super::heap_game::{HeapGame, HeapRules, amount_taken};
use crate::prelude::*;
use crate::shapes::heaps::Heaps;
use crate::shapes::tuple::Tuple;

static SUBTRACTION: Family = Family {
    name: "subtraction",
    summary: "Take an amount from a fixed set",
    notation: "subtraction:S[:seed=WORD] HEAP...",
    parameters: &[
        ("S", "positive numbers, as in `2,5,7`; or `squares`, `primes` or `fibonacci`"),
        ("seed", "the outcomes of the first heaps by decree: 1 for N and 0 for P"),
    ],
    rules: "A move takes s coins from one heap, for some s in S. With a seed of k digits, play stops \
            at the heaps 0 to k-1, whose outcomes the seed gives. A seeded game has one heap, no \
            nim values and no misère form, so `table` and `period` need `--outcomes`.",
    method: "For a finite set the last max(S) values fix all later ones, so a repeated window \
             proves the period, which then answers heaps of 36 digits. The infinite sets are \
             computed to heaps of many millions. By Ferguson's pairing theorem, misère sums play \
             as misère Nim with the nim values.",
    source: "Classical; OEIS A014586, A014588 and A014589. Seeds are from Miklós and Post, arXiv \
             2312.02426, of which we read the abstract; their indexing may be shifted from ours.",
    verbs: Verb::PERIODIC,
    examples: &[
        "period subtraction:2,4,7",
        "solve subtraction:2,5,7 10^25 11",
        "table subtraction:squares --to 40",
        "solve subtraction:primes 1000",
        "solve subtraction:fibonacci 20 --misere",
        "period subtraction:1,7,8:seed=0111 --outcomes",
    ],
    ..Family::with(build)
};
register!(SUBTRACTION);

/// A longer set is not written out in a sentence.
const MOST_AMOUNTS_SAID: usize = 12;

fn build(spec: &mut Spec) -> Result<Game> {
    let amounts = match spec.required("the set S")?.trim_matches(['{', '}']) {
        "squares" => Amounts::Squares,
        "primes" => Amounts::Primes,
        "fibonacci" => Amounts::Fibonacci,
        name if name.starts_with(char::is_alphabetic) => {
            let name = words::quoted(name);
            refuse!("{name} is no set; write numbers like 2,5,7, or squares, primes or fibonacci")
        }
        list => finite_set(numbers::list(list)?)?,
    };
    match spec.key("seed") {
        Some(seed) => Ok(Game::impartial(Seeded::new(amounts, &seed)?)),
        None => {
            Ok(Game::impartial(HeapGame { shape: Heaps::WHOLE, rules: Subtraction::new(amounts) }))
        }
    }
}

fn finite_set(mut amounts: Vec<Number>) -> Result<Amounts> {
    amounts.sort_unstable();
    amounts.dedup();
    if amounts.first().is_none_or(|&least| least == 0) {
        refuse!("the set must hold numbers from 1 up, and not '0', as in subtraction:2,5,7");
    }
    Ok(Amounts::Finite(amounts))
}

fn in_words(amounts: &Amounts) -> String {
    match amounts {
        Amounts::Finite(set) if set.len() > MOST_AMOUNTS_SAID => {
            format!("one of the {} amounts of the set", set.len())
        }
        Amounts::Finite(set) if set == &[1] => "1 coin".into(),
        Amounts::Finite(set) => format!("{} coins", words::series(set, "or")),
        Amounts::Squares => "a square number of coins (1, 4, 9, ...)".into(),
        Amounts::Primes => "a prime number of coins (2, 3, 5, 7, ...)".into(),
        Amounts::Fibonacci => "a Fibonacci number of coins (1, 2, 3, 5, 8, ...)".into(),
    }
}

fn subtract(amounts: &Amounts, heap: Number, moves: &mut Moves) -> Flow {
    amounts.each_up_to(heap, &mut |amount| moves.to(&[heap - amount]))
}

fn check_amount(amounts: &Amounts, heap: Number, parts: &[Number]) -> Result<()> {
    match amount_taken(heap, parts)? {
        taken if amounts.contains(taken) => Ok(()),
        taken => refuse!("you cannot take {taken}: a turn takes {}", in_words(amounts)),
    }
}

struct Subtraction {
    amounts: Amounts,
    /// The nim values, and the outcomes in normal and in misère play.
    sequences: [RefCell<SubtractionSequence>; 3],
}

impl Subtraction {
    fn new(amounts: Amounts) -> Self {
        let sequences = [Valuation::Nim, Valuation::Outcomes, Valuation::MisereOutcomes]
            .map(|valuation| RefCell::new(SubtractionSequence::new(amounts.clone(), valuation)));
        Self { amounts, sequences }
    }
}

impl HeapRules for Subtraction {
    fn rule(&self) -> String {
        format!("A turn takes {} from one heap.", in_words(&self.amounts))
    }

    fn moves(&self, heap: Number, moves: &mut Moves) -> Flow {
        subtract(&self.amounts, heap, moves)
    }

    fn value(&self, heap: Number, budget: &Budget) -> Result<Number> {
        self.sequences[0].borrow_mut().value(heap, budget).map(Number::from)
    }

    fn check_move(&self, heap: Number, parts: &[Number]) -> Result<()> {
        check_amount(&self.amounts, heap, parts)
    }

    /// Ferguson: with s the least amount, g(n) = 1 exactly when g(n - s) = 0. So a heap of value 0
    /// that has any move has one to value 1.
    fn is_tame(&self) -> bool {
        true
    }

    fn misere_positions(&self, heap: Number) -> f64 {
        match &self.amounts {
            Amounts::Finite(set) => (heap / set[set.len() - 1]) as f64,
            _ => heap as f64,
        }
    }

    fn basis(&self, heap: Number, convention: Convention) -> Basis {
        let is_folded = self.sequences.iter().any(|own| own.borrow().is_folded(heap));
        let pairing =
            Basis::theorem_if(convention == Convention::Misere, "Ferguson's pairing theorem");
        Basis::theorem_if(is_folded, PERIOD).weakest(pairing)
    }
}

impl Tables for Subtraction {
    fn sequence(&self, measure: Measure) -> Option<RefMut<'_, dyn Sequence>> {
        let index = match measure {
            Measure::NimValue => 0,
            Measure::Outcome(convention) => 1 + convention as usize,
        };
        Some(self.sequences[index].borrow_mut())
    }
}

const PERIOD: &str = "the period of a subtraction game, proved by a repeated window";

struct Seeded {
    shape: Tuple,
    amounts: Amounts,
    /// Whether the player to move wins, for each heap at which play stops.
    seed: Vec<bool>,
    outcomes: RefCell<SubtractionSequence>,
}

impl Seeded {
    fn new(amounts: Amounts, word: &str) -> Result<Self> {
        if word.is_empty() || word.contains(|digit| digit != '0' && digit != '1') {
            refuse!("the seed {} must be a word of 0s and 1s, such as 0111", words::quoted(word));
        }
        let seed: Vec<bool> = word.chars().map(|digit| digit == '1').collect();
        let sizes = seed.len() as Number..=seed.len() as Number + 20;
        let shape = Tuple { sample: (1..=1, sizes), ..Tuple::of(1, "take 2") };
        let outcomes = SubtractionSequence::new(amounts.clone(), Valuation::Seeded(seed.clone()));
        Ok(Self { shape, amounts, seed, outcomes: RefCell::new(outcomes) })
    }

    fn decreed(&self, heap: Number) -> Option<bool> {
        self.seed.get(usize::try_from(heap).ok()?).copied()
    }
}

impl Impartial for Seeded {
    fn shape(&self) -> &dyn Shape {
        &self.shape
    }

    fn rule(&self) -> String {
        format!("A turn takes {}.", in_words(&self.amounts))
    }

    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        if self.decreed(from[0]).is_some() {
            Ok(())
        } else {
            subtract(&self.amounts, from[0], moves)
        }
    }

    fn outcome(&self, at: &[Number], _: Convention, budget: &Budget) -> Result<Option<Outcome>> {
        Ok(Some(Outcome::won_if(self.outcomes.borrow_mut().value(at[0], budget)? != 0)))
    }

    fn tables(&self) -> Option<&dyn Tables> {
        Some(self)
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        check_amount(&self.amounts, from[0], to).map(|()| self.decreed(from[0]).is_none())
    }

    fn own_ending(&self) -> Option<String> {
        Some(format!(
            "Play stops below {}, where the player to move wins if that heap's digit of the seed, \
             counted from 0, is 1. Elsewhere, whoever cannot move loses.",
            words::count(self.seed.len(), "coin")
        ))
    }

    fn decree(&self, end: &[Number], _: Convention) -> Outcome {
        Outcome::won_if(self.decreed(end[0]) == Some(true))
    }

    fn basis(&self, at: &[Number], _: Measure) -> Basis {
        Basis::theorem_if(self.outcomes.borrow().is_folded(at[0]), PERIOD)
    }
}

impl Tables for Seeded {
    fn sequence(&self, measure: Measure) -> Option<RefMut<'_, dyn Sequence>> {
        (measure != Measure::NimValue).then(|| self.outcomes.borrow_mut() as RefMut<dyn Sequence>)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{assert_agrees_with_search, refusal};

    #[test]
    fn misere_sums_follow_fergusons_theorem() {
        for set in ["1", "2", "2,3", "2,4,7", "3,7,10", "1,3,4", "4,6,11,14", "squares", "primes"] {
            assert_agrees_with_search(&format!("subtraction:{set}"), &[20, 12, 7]);
        }
    }

    #[test]
    fn a_seeded_game_has_outcomes_only() {
        let refused = |rest: &str| refusal(&rest.replace('@', "subtraction:1,7,8:seed=0111"));
        assert!(refused("period @").to_string().contains("--outcomes"));
        assert!(refused("solve @ 9 --misere").to_string().contains("misère"));
        assert!(refused("solve @ 9 + nim 1").to_string().contains("sum"));
        assert!(refused("solve @ 9 9").to_string().contains("1 number"));
    }
}
