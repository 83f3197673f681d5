//! Two heaps, to which a move adds one of a fixed set of offsets.

use std::cell::{RefCell, RefMut};

use grundy_core::heaps::cycles::fold;
use grundy_core::heaps::period::{Cycle, PeriodSearch, Periodicity};
use grundy_core::heaps::tables::Grid;
use grundy_core::heaps::vector::{LARGEST_CHANGE, Offset, Offsets, Plane};

use crate::prelude::*;
use crate::shapes::tuple::Tuple;

/// A longer list of moves is not written out in a sentence.
const MOST_MOVES_SAID: usize = 8;

/// The steps that the coach may take to find a period worth teaching.
const LESSON_EFFORT: f64 = 2e5;

/// The most values of each heap that the coach's map shows.
const MAP_SIDES: [Number; 2] = [10, 16];

/// Larger heaps do not fit the map's columns.
const LARGEST_MAPPED: Number = 990;

const MEASURES: [Measure; 3] =
    [Measure::NimValue, Measure::Outcome(Convention::Normal), Measure::Outcome(Convention::Misere)];

pub struct VectorGame {
    shape: Tuple,
    offsets: Offsets,
    /// One for each of [`MEASURES`].
    planes: [RefCell<Plane>; 3],
}

impl VectorGame {
    pub fn new(offsets: Offsets) -> Self {
        let largest = offsets.all().as_flattened().iter().map(|change| change.unsigned_abs()).max();
        let sizes = 1..=8 + 2 * Number::from(largest.unwrap_or(0));
        let shape =
            Tuple { sample: (2..=2, sizes), ..Tuple::of(2, "take 2 from 1 and add 1 to 2") };
        let planes = MEASURES.map(|measure| RefCell::new(Plane::new(offsets.clone(), measure)));
        Self { shape, offsets, planes }
    }

    fn plane(&self, measure: Measure) -> RefMut<'_, Plane> {
        self.planes[MEASURES.iter().take_while(|&&own| own != measure).count()].borrow_mut()
    }

    fn is_lost(
        &self,
        at: [Number; 2],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let by_value =
            self.plane(Measure::NimValue).known(at).filter(|_| convention == Convention::Normal);
        let value = match by_value {
            None => self.plane(Measure::Outcome(convention)).value(at, budget)?,
            known => known,
        };
        Ok(value.map(|value| value == 0))
    }

    /// The lost cells round `at`, whose own cell is left open.
    fn map(&self, at: [Number; 2], convention: Convention, budget: &Budget) -> Result<Vec<String>> {
        let [xs, ys] = [0, 1].map(|axis| {
            let added = self.offsets.all().iter().map(|offset| offset[axis]).fold(0, i64::max);
            let last = at[axis] + (added as Number).min(MAP_SIDES[axis] / 3);
            (last + 1).saturating_sub(MAP_SIDES[axis])..=last
        });
        let width = ys.end().to_string().len().max(2);
        let row = |label: String, cells: Vec<String>| {
            let cells = cells.iter().map(|cell| format!("{cell:>width$}"));
            format!("{label:>11}  {}", words::joined(cells, " "))
        };
        let mut lines = vec![row("heap 2:".into(), ys.clone().map(|y| y.to_string()).collect())];
        for x in xs.clone() {
            let mark = |y| match self.is_lost([x, y], convention, budget)? {
                _ if [x, y] == at => Ok("?".to_string()),
                is_lost => {
                    Ok(is_lost.map_or(" ", |is_lost| if is_lost { "●" } else { "·" }).into())
                }
            };
            let label = if x == *xs.start() { format!("heap 1: {x:>3}") } else { x.to_string() };
            lines.push(row(label, ys.clone().map(mark).collect::<Result<_>>()?));
        }
        lines.push(format!("● lost and · won for the player to move; ? is {} {}", at[0], at[1]));
        Ok(lines)
    }

    /// A position that plays like `at` under `cycles`, and has enough coins for all its moves.
    fn stand_in(&self, at: [Number; 2], cycles: [Cycle; 2]) -> [Number; 2] {
        let taken = self.offsets.most_taken();
        [0, 1].map(|axis| match at[axis].checked_sub(taken[axis]) {
            Some(spare) => fold(spare, cycles[axis]) as Number + taken[axis],
            None => at[axis],
        })
    }

    /// What the map says of the moves from `at`.
    fn verdict(&self, at: [Number; 2], convention: Convention, budget: &Budget) -> Result<String> {
        for [x, y] in self.offsets.options(at) {
            if self.is_lost([x, y], convention, budget)? == Some(true) {
                let offset = [x as i64 - at[0] as i64, y as i64 - at[1] as i64];
                return Ok(format!(
                    "the move that {} reaches the lost cell {x} {y}",
                    in_words(offset)
                ));
            }
        }
        Ok("every move reaches a won cell, from which the other player moves to a lost one".into())
    }
}

fn pair(position: &[Number]) -> [Number; 2] {
    [position[0], position[1]]
}

/// "takes 2 from heap 1 and adds 1 to heap 2"
fn in_words(offset: Offset) -> String {
    let each = || (1..).zip(offset);
    let takes = each().filter(|&(_, d)| d < 0).map(|(heap, d)| format!("{} from heap {heap}", -d));
    let adds =
        each().filter(|&(_, d)| d > 0).map(|(heap, d)| format!(" and adds {d} to heap {heap}"));
    format!("takes {}{}", words::joined(takes, " and "), words::joined(adds, ""))
}

fn idea(cycles: Option<[Cycle; 2]>, convention: Convention) -> String {
    let ends = if convention == Convention::Normal { "lost" } else { "won" };
    let repeats = cycles.map(|cycles| {
        let each = (1..).zip(cycles).map(|(heap, Cycle { preperiod, period, .. })| {
            let from = if preperiod > 0 { format!(" (once it has {preperiod})") } else { String::new() };
            format!("{period} more in heap {heap}{from}")
        });
        let each = words::series(each, "or");
        format!(" The map repeats: {each} never changes who wins, so large heaps come down to remainders.")
    });
    format!(
        "Draw a map with a cell for each pair of heaps, and fill it in from the end of the game. A \
         cell without moves is {ends} for the player to move. Any other is won if a move leads to \
         a lost cell, and lost if none does.{}",
        repeats.unwrap_or_default()
    )
}

impl Impartial for VectorGame {
    fn shape(&self) -> &dyn Shape {
        &self.shape
    }

    fn rule(&self) -> String {
        match self.offsets.all() {
            [] => "There are no moves.".into(),
            many if many.len() > MOST_MOVES_SAID => {
                format!("A turn changes the two heaps in one of {} fixed ways.", many.len())
            }
            few => {
                format!("A turn {}.", words::joined(few.iter().map(|&one| in_words(one)), "; or "))
            }
        }
    }

    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        self.offsets.options(pair(from)).try_for_each(|to| moves.to(&to))
    }

    fn nim_value(&self, position: &[Number], budget: &Budget) -> Result<Option<Number>> {
        Ok(self.plane(Measure::NimValue).value(pair(position), budget)?.map(Number::from))
    }

    fn outcome(
        &self,
        at: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        Ok(self.is_lost(pair(at), convention, budget)?.map(|is_lost| Outcome::won_if(!is_lost)))
    }

    fn search_size(&self, position: &[Number], _: Convention) -> SearchSize {
        SearchSize { positions: self.offsets.least_reached(pair(position)), moves_each: 1.0 }
    }

    fn tables(&self) -> Option<&dyn Tables> {
        Some(self)
    }

    fn lesson(
        &self,
        position: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Lesson>> {
        let at = pair(position);
        let cycles =
            self.plane(Measure::Outcome(convention)).cycles_within(LESSON_EFFORT, budget)?;
        let small = cycles.map_or(at, |cycles| self.stand_in(at, cycles));
        if small[0].max(small[1]) > LARGEST_MAPPED
            || self.offsets.options(at).next().is_none()
            || self.plane(Measure::Outcome(convention)).value(small, budget)?.is_none()
        {
            return Ok(None);
        }
        let verdict = self.verdict(small, convention, budget)?;
        let reason = match cycles.filter(|_| small != at) {
            Some([across, up]) => format!(
                "Who wins repeats every {} in heap 1 and every {} in heap 2, so this plays \
                 like {} {}. From there, {verdict}.",
                across.period, up.period, small[0], small[1]
            ),
            None => format!("On the map of won and lost positions, {verdict}."),
        };
        let picture = self.map(small, convention, budget)?;
        Ok(Some(Lesson { idea: idea(cycles, convention), reason, picture, ..Lesson::default() }))
    }

    fn basis(&self, at: &[Number], measure: Measure) -> Basis {
        let by_value = (measure == MEASURES[1]).then_some(Measure::NimValue);
        let is_folded = |measure| self.plane(measure).is_folded(pair(at));
        let by_period = by_value.into_iter().chain([measure]).any(is_folded);
        Basis::theorem_if(by_period, "the period of a vector game, proved by a finite test")
    }
}

impl Tables for VectorGame {
    fn grid(&self, measure: Measure, to: [Number; 2], budget: &Budget) -> Result<Option<Grid>> {
        self.plane(measure).grid(to, budget)
    }

    fn period(
        &self,
        search: PeriodSearch,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Periodicity>> {
        if search.checkpoint.is_some() {
            refuse!("--checkpoint needs a game of one heap; leave it out");
        }
        let measure =
            if search.outcomes { Measure::Outcome(convention) } else { Measure::NimValue };
        self.plane(measure).period(search.to, budget).map(Some)
    }
}

/// Reads pairs such as `-2,0/0,-2`, which may stand in brackets.
pub fn read_pairs<'a>(pairs: impl Iterator<Item = &'a str>, example: &str) -> Result<Vec<Offset>> {
    let read_pair = |pair: &str| {
        let pair = pair.trim().trim_matches(['(', ')', '[', ']']);
        match pair.split(',').collect::<Vec<_>>()[..] {
            [first, second] => Ok([read_change(first)?, read_change(second)?]),
            _ => refuse!(
                "{} is not a pair of numbers; write the game like {example}",
                words::quoted(pair)
            ),
        }
    };
    pairs.map(read_pair).collect()
}

/// Reads a whole number with an optional sign.
pub fn read_change(word: &str) -> Result<i64> {
    let change = numbers::integer(word)?;
    if change.unsigned_abs() > LARGEST_CHANGE.into() {
        refuse!("{} is too large; a heap may change by 10^18 at most", words::quoted(word));
    }
    Ok(change as i64)
}
