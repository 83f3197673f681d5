//! Heap games that take some coins and may split the rest in two: octal games and Grundy's game.

use std::cell::{RefCell, RefMut};

use grundy_core::heaps::Sequence;
use grundy_core::heaps::octal::{OctalSequence, Splitting};
use grundy_core::moves::MoveList;

use super::heap_game::{HeapGame, HeapRules};
use crate::prelude::*;
use crate::shapes::heaps::Heaps;

const SMALL_HEAPS: Number = 8;

struct SplittingRules {
    rules: Splitting,
    /// Every amount that some move takes, ascending.
    amounts: Vec<usize>,
    values: RefCell<OctalSequence>,
    /// For the first heaps, how long they last if that is no move or exactly one.
    moves_left: Vec<Option<u8>>,
}

pub fn splitting_game(rules: Splitting) -> Result<Game> {
    let shape = if rules.split.is_empty() { Heaps::WHOLE } else { Heaps::SPLIT };
    let mut amounts = [&rules.whole[..], &rules.take, &rules.split].concat();
    amounts.sort_unstable();
    amounts.dedup();
    let shape = Heaps { takes: amounts != [0], ..shape };
    let values = RefCell::new(OctalSequence::new(rules.clone())?);
    let mut rules = SplittingRules { rules, amounts, values, moves_left: Vec::new() };
    for heap in 0..SMALL_HEAPS {
        let options =
            MoveList::of(usize::MAX, &Budget::new(), |moves| rules.moves(heap, moves))?.moves;
        let ends_play = options.iter().flatten().all(|&part| rules.moves_left(part) == Some(0));
        rules.moves_left.push(ends_play.then_some(u8::from(!options.is_empty())));
    }
    Ok(Game::impartial(HeapGame { shape, rules }))
}

fn has(amounts: &[usize], amount: usize) -> bool {
    amounts.binary_search(&amount).is_ok()
}

impl SplittingRules {
    /// Calls `whole` with what each move that does not split leaves, and `split` with each number
    /// of coins that may be split and the largest that the smaller part may be.
    fn each_way(
        &self,
        heap: Number,
        moves: &mut Moves,
        mut whole: impl FnMut(Number, &mut Moves) -> Flow,
        mut split: impl FnMut(Number, Number, &mut Moves) -> Flow,
    ) -> Flow {
        for &amount in self.amounts.iter().take_while(|&&amount| amount as Number <= heap) {
            let rest = heap - amount as Number;
            if has(if rest == 0 { &self.rules.whole } else { &self.rules.take }, amount) {
                whole(rest, moves)?;
            }
            if rest >= 2 && has(&self.rules.split, amount) {
                split(rest, (rest - Number::from(self.rules.unequal)) / 2, moves)?;
            }
        }
        Ok(())
    }

    /// What may be left after taking `amount`, in words.
    fn leavings(&self, amount: usize) -> String {
        let Splitting { whole, take, split, unequal } = &self.rules;
        let two = if *unequal { "two heaps of different sizes" } else { "two heaps" };
        let ways = [(whole, "nothing"), (take, "one heap"), (split, two)];
        words::series(ways.iter().filter(|way| has(way.0, amount)).map(|way| way.1), "or")
    }
}

impl HeapRules for SplittingRules {
    fn rule(&self) -> String {
        let ways = self.amounts.iter().map(|&amount| match amount {
            0 => format!("split it into {}", self.leavings(0)),
            _ => format!("take {amount} from it, leaving {}", self.leavings(amount)),
        });
        match words::joined(ways, "; or ") {
            ways if ways.is_empty() => "This game has no moves.".into(),
            ways => format!("Choose a heap, and {ways}."),
        }
    }

    fn moves(&self, heap: Number, moves: &mut Moves) -> Flow {
        self.each_way(
            heap,
            moves,
            |rest, moves| moves.to(&[rest]),
            |rest, most, moves| (1..=most).try_for_each(|part| moves.to(&[part, rest - part])),
        )
    }

    fn value(&self, heap: Number, budget: &Budget) -> Result<Number> {
        self.values.borrow_mut().value(heap, budget).map(Number::from)
    }

    fn moves_to_value(&self, heap: Number, value: Number, moves: &mut Moves) -> Flow {
        let budget = moves.budget;
        let cycle = self.values.borrow().proved_cycle();
        let whole = |rest, moves: &mut Moves| {
            if self.value(rest, budget)? == value { moves.to(&[rest]) } else { Ok(()) }
        };
        self.each_way(heap, moves, whole, |rest, most, moves| {
            let mut last_hit = 0;
            for part in 1..=most {
                // Once both parts are periodic, a whole period without a hit means no more hits.
                if cycle.is_some_and(|cycle| part > cycle.preperiod.max(last_hit) + cycle.period) {
                    break;
                }
                budget.spend(1)?;
                if self.value(part, budget)? ^ self.value(rest - part, budget)? == value {
                    last_hit = part;
                    moves.to(&[part, rest - part])?;
                }
            }
            Ok(())
        })
    }

    fn check_move(&self, heap: Number, parts: &[Number]) -> Result<()> {
        let allowed = match *parts {
            [0] => &self.rules.whole,
            [_] => &self.rules.take,
            [first, second] if first > second => refuse!("write the smaller part first"),
            [_, _] if !parts.contains(&0) => &self.rules.split,
            _ => refuse!("a move leaves at most two heaps, and neither may be empty"),
        };
        let Some(taken) = parts.iter().try_fold(heap, |left, &part| left.checked_sub(part)) else {
            refuse!("the heap has only {}", words::count(heap, "coin"));
        };
        let Some(&amount) = self.amounts.iter().find(|&&amount| amount as Number == taken) else {
            refuse!("no move takes {}. {}", words::count(taken, "coin"), self.rule());
        };
        if !has(allowed, amount) || self.rules.unequal && parts.first() == parts.get(1) {
            let taking = if amount == 0 { "a split".into() } else { format!("taking {amount}") };
            refuse!("{taking} must leave {}", self.leavings(amount));
        }
        Ok(())
    }

    fn moves_left(&self, heap: Number) -> Option<u8> {
        *self.moves_left.get(usize::try_from(heap).ok()?)?
    }

    /// A heap that can be split reaches a good share of the partitions of its size.
    fn misere_positions(&self, heap: Number) -> f64 {
        let moves_deep = heap as f64 / (self.amounts.last().map_or(f64::MAX, |&n| n as f64) + 1.0);
        match &self.rules {
            Splitting { split, .. } if !split.is_empty() => (1.5 * moves_deep.sqrt()).exp(),
            Splitting { take, .. } if !take.is_empty() => moves_deep,
            _ => 1.0,
        }
    }

    fn basis(&self, heap: Number, _: Convention) -> Basis {
        Basis::theorem_if(
            self.values.borrow().is_folded(heap),
            "Guy and Smith's periodicity theorem",
        )
    }
}

impl Tables for SplittingRules {
    fn sequence(&self, measure: Measure) -> Option<RefMut<'_, dyn Sequence>> {
        (measure == Measure::NimValue).then(|| self.values.borrow_mut() as RefMut<dyn Sequence>)
    }
}
