//! Partizan subtraction games: each player takes from a heap an amount from a set of their own.

use std::cell::RefCell;

use grundy_core::Reservation;
use grundy_core::values::canonical::{Value, Values};

use crate::prelude::*;
use crate::shapes::heaps::Heaps;

static PARTIZAN_SUBTRACTION: Family = Family {
    name: "partizan-subtraction",
    summary: "Each player takes from a heap an amount from a set of their own",
    notation: "partizan-subtraction:left=SET:right=SET HEAP...",
    parameters: &[("SET", "the amounts that the player may take, such as `1,3`")],
    rules: "A player takes from one heap an amount from their own set, and no more than it holds.",
    method: "The canonical forms of the heaps in order. Once they repeat, any heap is answered.",
    source: "Recalled, not looked up: Fraenkel and Kotzig studied the outcomes of these games.",
    verbs: Verb::PARTIZAN_TABULATED,
    examples: &[
        "solve partizan-subtraction:left=1,2:right=1,3 4",
        "table partizan-subtraction:left=1,4:right=2,3 --to 8",
    ],
    ..Family::partizan(build)
};
register!(PARTIZAN_SUBTRACTION);

/// With a larger amount, few of the smaller heaps may be reached, and only those are searched.
const LARGEST_TABULATED: Number = 1000;

/// How many heaps are looked at for a repeat before a huge one is refused.
const HEAPS_TRIED: usize = 5000;

fn build(spec: &mut Spec) -> Result<Game> {
    let mut set = |key: &str| -> Result<Vec<Number>> {
        let text = spec.key(key).ok_or_else(|| spec.misspelt(format!("{key}=SET is missing")))?;
        let mut amounts = numbers::list(&text).map_err(|error| error.within(key))?;
        amounts.sort_unstable();
        amounts.dedup();
        if amounts.first() == Some(&0) {
            refuse!("{key} has the amount 0, but a move must take 1 or more");
        }
        Ok(amounts)
    };
    let sets = [set("left")?, set("right")?];
    let largest = sets.iter().flatten().copied().max().unwrap_or(1);
    Ok(Game::partizan(Subtraction { sets, largest, table: RefCell::default() }))
}

struct Subtraction {
    sets: [Vec<Number>; 2],
    largest: Number,
    table: RefCell<Table>,
}

/// The values of the heaps from 0 on.
#[derive(Default)]
struct Table {
    values: Vec<Value>,
    claim: Reservation,
    /// Once it is known, the values from here to the end repeat for ever.
    cycle_start: Option<usize>,
}

impl Subtraction {
    fn amounts(&self, side: Side, heap: Number) -> impl Iterator<Item = Number> {
        self.sets[side as usize].iter().copied().take_while(move |&amount| amount <= heap)
    }

    /// Adds a heap to the table. The last `largest` values decide all later ones, so they are
    /// compared with those before the last power of two.
    fn extend(&self, table: &mut Table, values: &mut Values, budget: &Budget) -> Result<()> {
        let heap = table.values.len();
        let [left, right] = Side::BOTH.map(|side| {
            Vec::from_iter(
                self.amounts(side, heap as Number).map(|k| table.values[heap - k as usize]),
            )
        });
        table.claim.make_room(&mut table.values, 1, budget)?;
        table.values.push(values.game(&left, &right, budget)?);
        let mark = table.values.len().next_power_of_two() / 2;
        let state = mark.checked_sub(self.largest as usize).map(|start| &table.values[start..mark]);
        table.cycle_start =
            state.is_some_and(|state| table.values.ends_with(state)).then_some(mark);
        Ok(())
    }
}

impl Partizan for Subtraction {
    fn shape(&self) -> &dyn Shape {
        &Heaps::WHOLE
    }

    fn rule(&self, side: Side) -> String {
        match &self.sets[side as usize][..] {
            [] => format!("{side} has no moves."),
            amounts => format!("{side} takes {} from one heap.", words::series(amounts, "or")),
        }
    }

    fn moves(&self, from: &[Number], side: Side, moves: &mut Moves) -> Flow {
        let mut to = from.to_vec();
        from.iter().enumerate().try_for_each(|(index, &heap)| {
            self.amounts(side, heap)
                .try_for_each(|amount| moves.change(&mut to, index, heap - amount))
        })
    }

    fn simplify(&self, heaps: &mut Position) {
        heaps.sort_unstable();
    }

    fn parts(&self, heaps: &[Number], visit: &mut dyn FnMut(&[Number])) -> bool {
        heaps.chunks(1).for_each(visit);
        true
    }

    fn part_names(&self, heaps: &[Number]) -> Vec<String> {
        (1..=heaps.len()).map(|place| format!("heap {place}")).collect()
    }

    fn value(
        &self,
        part: &[Number],
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Option<Value>> {
        if self.largest > LARGEST_TABULATED {
            return Ok(None);
        }
        let (heap, table) = (part[0], &mut *self.table.borrow_mut());
        while table.cycle_start.is_none() && table.values.len() as Number <= heap {
            if table.values.len() >= HEAPS_TRIED {
                let what = format!("heap {heap}, as the values have not begun to repeat,");
                budget.foresee(&what, 0.0, 32.0 * (heap - table.values.len() as Number) as f64)?;
            }
            self.extend(table, values, budget)?;
        }
        let index = match table.cycle_start.filter(|&start| heap > start as Number) {
            Some(start) => {
                start + ((heap - start as Number) % (table.values.len() - start) as Number) as usize
            }
            None => heap as usize,
        };
        Ok(Some(table.values[index]))
    }

    /// A search follows one line of play to its end, unless one side has no moves to prolong it.
    fn least_positions(&self, part: &[Number], convention: Convention) -> f64 {
        let is_searched = match convention {
            Convention::Normal => self.largest > LARGEST_TABULATED,
            Convention::Misere => self.sets.iter().all(|set| !set.is_empty()),
        };
        if is_searched { (part[0] / self.largest) as f64 } else { 0.0 }
    }

    fn basis(&self, part: &[Number]) -> Basis {
        let table = self.table.borrow();
        let is_folded = table.cycle_start.is_some() && part[0] >= table.values.len() as Number;
        Basis::theorem_if(
            is_folded,
            "the period of a subtraction game, proved by a repeated window",
        )
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::partizan::{Oracle, assert_values, value};

    #[test]
    fn small_heaps_have_their_known_values() {
        let game = "partizan-subtraction:left=1,2:right=1,3";
        assert_values(game, "0 0  1 *  2 ^  3 ^*  4 {^|*}  10 {0|{0|{^|*}}}");
        assert_values("partizan-subtraction:left=1e20:right=", "35e19 3");
    }

    #[test]
    fn repeating_values_answer_any_heap() {
        assert_eq!(
            value("partizan-subtraction:left=1,2,3:right=1,2,3 1000000000000000000003"),
            "*3"
        );
        for sets in ["left=1:right=2", "left=2,5:right=2,5", "left=1,3:right=2,3", "left=:right="] {
            let game = format!("partizan-subtraction:{sets}");
            let mut oracle = Oracle::of(&game);
            (0..70).for_each(|heap| {
                assert_eq!(value(&format!("{game} {heap}")), oracle.text(&[heap]))
            });
        }
    }
}
