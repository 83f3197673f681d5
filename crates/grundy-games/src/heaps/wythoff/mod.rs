//! Wythoff's game: take from one heap, or equally from both.

mod nim_values;
mod pairs;

use std::cell::RefCell;
use std::ops::Range;

use grundy_core::heaps::tables::{Grid, grown};

use crate::prelude::*;
use crate::shapes::plane::draw_plane;
use crate::shapes::tuple::Tuple;
use pairs::{MiserePairs, Pairs};

static WYTHOFF: Family = Family {
    name: "wythoff",
    summary: "Take from one of two heaps, or equally from both",
    notation: "wythoff[:terminal=K] X Y",
    parameters: &[("K", "play stops once at most K coins are left; 0 by default")],
    rules: "A move takes any number of coins from one of two heaps, or the same number from both. \
            With `terminal=K` a position with X + Y <= K has no moves, so whoever first leaves so \
            few coins has made the last move.",
    method: "Outcomes and winning moves at any size and for any K, in whole numbers alone. Beyond \
             the terminal set, losing pair n has the difference K + n, and starts with the least \
             number above K that is in no earlier pair. For K = 0 that is n times the golden \
             ratio, rounded down. Misère outcomes are given at any size for K = 0 and 2, and for \
             other K while the smaller heap is below some tens of millions. Nim values come from \
             a table, which `solve` fills to heaps of about 4000, and further if one is small.",
    source: "W. A. Wythoff, 1907; the nim values are OEIS A317205. Terminal sets are from K. \
             Komaki, R. Miyadera and A. Murakami, \"Variants of Wythoff's Games with Different \
             Terminal Sets\", arXiv 2605.01435, and \"A Variant of Wythoff's Game Defined by \
             Hofstadter's G-Sequence\", arXiv 2510.11767. Only their abstracts were read. Our \
             pairs for a general K, and those of misère play, agree with search but were not \
             compared with print.",
    verbs: Verb::TABULATED,
    examples: &[
        "solve wythoff 10 13",
        "solve wythoff 10^18 7*10^17",
        "solve wythoff:terminal=2 1 9",
        "solve wythoff:terminal=5 9 12 --misere",
        "table wythoff --to 12,12",
    ],
    ..Family::with(build)
};
register!(WYTHOFF);

fn build(spec: &mut Spec) -> Result<Game> {
    let terminal = spec.number("terminal")?.unwrap_or(0);
    let sizes = terminal / 2 + 2..=terminal + 14;
    Ok(Game::impartial(Wythoff {
        shape: Tuple {
            sample: (2..=2, sizes),
            ..Tuple::of(2, "take 2 from heap 1 or take 2 from both")
        },
        terminal,
        misere: RefCell::new(MiserePairs::new(terminal)),
        values: RefCell::default(),
    }))
}

struct Wythoff {
    shape: Tuple,
    terminal: Number,
    misere: RefCell<MiserePairs>,
    /// Indexed by the smaller heap and then the larger.
    values: RefCell<Option<Grid>>,
}

impl Wythoff {
    fn pairs(&self) -> Pairs {
        Pairs { terminal: self.terminal }
    }

    fn is_over(&self, heaps: &[Number]) -> bool {
        heaps[0] + heaps[1] <= self.terminal
    }

    /// Readies [`partners`](Self::partners) for these heaps and all that play can reach.
    fn prepare(&self, heaps: &[Number], convention: Convention, budget: &Budget) -> Result<()> {
        match convention {
            Convention::Normal => Ok(()),
            Convention::Misere => self.misere.borrow_mut().reach(heaps[0].min(heaps[1]), budget),
        }
    }

    fn partners(&self, heap: Number, convention: Convention) -> Range<Number> {
        match convention {
            Convention::Normal => self.pairs().partners(heap),
            Convention::Misere => self.misere.borrow().partners(heap),
        }
    }

    fn is_lost(&self, heaps: &[Number], convention: Convention) -> bool {
        self.partners(heaps[0], convention).contains(&heaps[1])
    }

    /// The P-positions one move away: by heap 1, by heap 2, and by both.
    fn targets(
        &self,
        from: &[Number],
        convention: Convention,
    ) -> impl Iterator<Item = [Number; 2]> {
        let (x, y) = if self.is_over(from) { (0, 0) } else { (from[0], from[1]) };
        let below = |heaps: Range<Number>, end: Number| (heaps.start..heaps.end.min(end)).rev();
        let diagonal = match convention {
            Convention::Normal => self.pairs().with_difference(x.abs_diff(y)),
            Convention::Misere => self.misere.borrow().with_difference(x.abs_diff(y)),
        };
        let least = x.min(y);
        (below(self.partners(y, convention), x).map(move |left| [left, y]))
            .chain(below(self.partners(x, convention), y).map(move |left| [x, left]))
            .chain(below(diagonal, least).map(move |left| [x - least + left, y - least + left]))
    }

    fn value_table(&self, to: [Number; 2], budget: &Budget) -> Result<Grid> {
        nim_values::nim_values(to, |heap| self.pairs().partners(heap), budget)
    }

    fn idea(&self, convention: Convention, budget: &Budget) -> Result<String> {
        let terminal = self.terminal;
        self.prepare(&[terminal + 12; 2], convention, budget)?;
        let pairs = (terminal + 1..terminal + 12).map(|a| (a, self.partners(a, convention).start));
        let first = pairs.filter(|(a, b)| a <= b).take(4).map(|(a, b)| format!("({a}, {b})"));
        let start = match convention {
            Convention::Normal if terminal == 0 => "Whoever faces (0, 0) has lost.".into(),
            Convention::Normal => {
                format!("Whoever faces {} or fewer has lost.", words::count(terminal, "coin"))
            }
            Convention::Misere => format!(
                "Whoever faces exactly {} must make the last move, and loses.",
                words::count(terminal + 1, "coin")
            ),
        };
        Ok(format!(
            "{start} Build more losing pairs, each from the least number and the least difference \
             not used so far: {} and so on. A move keeps one heap or keeps the difference, so it \
             never leads from one pair to another. From anywhere else a pair is one move away, so \
             keep handing pairs to your opponent.",
            words::joined(first, ", ")
        ))
    }

    fn reason(&self, heaps: &[Number], convention: Convention) -> String {
        let (x, y, difference) = (heaps[0], heaps[1], heaps[0].abs_diff(heaps[1]));
        let Some([a, b]) = self.targets(heaps, convention).next() else {
            return format!(
                "({x}, {y}) is the losing pair with the difference {difference}. No other pair has \
                 either heap or that difference, so every move leaves the pairs, and the reply can \
                 return to them."
            );
        };
        let taken = (x - a).max(y - b);
        match (a == x, b == y) {
            _ if self.is_over(&[a, b]) => {
                format!("The player to move can leave ({a}, {b}), which ends the game.")
            }
            (false, false) => format!(
                "The losing pair with the difference {difference} is ({a}, {b}). The player to \
                 move reaches it by taking {taken} from both heaps."
            ),
            (keeps_first, _) => format!(
                "The heap of {} belongs to the losing pair ({a}, {b}). The player to move reaches \
                 it by taking {taken} from the other heap.",
                if keeps_first { x } else { y }
            ),
        }
    }

    /// The game as a queen's walk, with the losing pairs marked.
    fn picture(&self, heaps: &[Number], convention: Convention) -> Vec<String> {
        let here = [heaps[0], heaps[1]];
        let board = draw_plane(0, here, |cell| match self.is_lost(&cell, convention) {
            true if cell == here => '◉',
            false if cell == here => '●',
            true => '○',
            false => '·',
        });
        let key = [
            "Heap 1 runs across and heap 2 up. ○ is a losing pair.",
            "A move goes from the top right corner: left, down, or diagonally.",
        ];
        board.map_or(Vec::new(), |board| [board, key.map(String::from).into()].concat())
    }
}

impl Impartial for Wythoff {
    fn shape(&self) -> &dyn Shape {
        &self.shape
    }

    fn rule(&self) -> String {
        let rule = "Take any number of coins from one heap, or the same number from both.";
        match self.terminal {
            0 => rule.into(),
            most => format!("{rule} Play stops when the heaps add up to {most} or less."),
        }
    }

    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        if self.is_over(from) {
            return Ok(());
        }
        let (x, y) = (from[0], from[1]);
        for taken in 1..=x.max(y) {
            for (first, second) in [(taken, 0), (0, taken), (taken, taken)] {
                if first <= x && second <= y {
                    moves.to(&[x - first, y - second])?;
                }
            }
        }
        Ok(())
    }

    fn simplify(&self, position: &mut Position) {
        position.sort_unstable();
    }

    fn nim_value(&self, heaps: &[Number], budget: &Budget) -> Result<Option<Number>> {
        let (smaller, larger) = (heaps[0].min(heaps[1]), heaps[0].max(heaps[1]));
        let mut values = self.values.borrow_mut();
        let held = values.as_ref().map_or([0, 0], Grid::last);
        let grid = match &mut *values {
            Some(grid) if smaller <= held[0] && larger <= held[1] => grid,
            _ if self.is_lost(heaps, Convention::Normal) => return Ok(Some(0)),
            _ if smaller == 0 => return Ok(Some(larger - self.terminal)),
            stale => {
                *stale = None;
                let to = [grown(held[0], smaller), grown(held[1], larger)];
                stale.insert(self.value_table(to, budget)?)
            }
        };
        Ok(Some(grid.cells[smaller as usize * grid.columns + larger as usize].into()))
    }

    fn outcome(
        &self,
        heaps: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        self.prepare(heaps, convention, budget)?;
        Ok(Some(Outcome::won_if(!self.is_lost(heaps, convention))))
    }

    fn moves_to_value(&self, from: &[Number], value: Number, moves: &mut Moves) -> Shortcut {
        let (x, y) = (from[0], from[1]);
        if value == 0 {
            return self.winning_moves(from, Convention::Normal, moves);
        }
        if x.min(y) == 0 && value < (x + y).saturating_sub(self.terminal) {
            moves.to(&[x, y].map(|heap| heap.min(value + self.terminal)))?;
        }
        Ok(x.min(y) == 0)
    }

    fn winning_moves(
        &self,
        from: &[Number],
        convention: Convention,
        moves: &mut Moves,
    ) -> Shortcut {
        self.prepare(from, convention, moves.budget)?;
        self.targets(from, convention).try_for_each(|to| moves.to(&to))?;
        Ok(true)
    }

    fn search_size(&self, heaps: &[Number], _: Convention) -> SearchSize {
        let [x, y] = [0, 1].map(|heap| heaps[heap].saturating_sub(self.terminal) as f64 + 1.0);
        SearchSize { positions: x * y / 2.0, moves_each: x.max(y) / 4.0 }
    }

    fn tables(&self) -> Option<&dyn Tables> {
        Some(self)
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        match [0, 1].map(|heap| from[heap].checked_sub(to[heap])) {
            _ if self.is_over(from) => refuse!("the game is over"),
            [None, _] | [_, None] => refuse!("a move only takes coins; no heap can grow"),
            [Some(0), Some(0)] => refuse!("a move must take at least one coin"),
            [Some(first @ 1..), Some(second @ 1..)] if first != second => refuse!(
                "a move from both heaps takes the same number from each, not {first} and {second}"
            ),
            _ => Ok(true),
        }
    }

    fn lesson(
        &self,
        heaps: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Lesson>> {
        self.prepare(heaps, convention, budget)?;
        let nudge = match self.targets(heaps, convention).next() {
            Some(to) if self.is_over(&to) => "You can end the game with this move.".into(),
            Some([a, _]) if a == heaps[0] => {
                format!("Keep heap 1. Which losing pair contains {a}?")
            }
            Some([_, b]) if b == heaps[1] => {
                format!("Keep heap 2. Which losing pair contains {b}?")
            }
            _ => format!(
                "Taking from both heaps keeps their difference, {}. Which losing pair has it?",
                heaps[0].abs_diff(heaps[1])
            ),
        };
        Ok(Some(Lesson {
            idea: self.idea(convention, budget)?,
            nudge,
            reason: self.reason(heaps, convention),
            picture: self.picture(heaps, convention),
            ..Lesson::default()
        }))
    }

    fn basis(&self, _: &[Number], _: Measure) -> Basis {
        Basis::theorem("the construction of Wythoff's pairs")
    }
}

impl Tables for Wythoff {
    fn grid(&self, measure: Measure, to: [Number; 2], budget: &Budget) -> Result<Option<Grid>> {
        let Measure::Outcome(convention) = measure else {
            return self.value_table(to, budget).map(Some);
        };
        let mut grid = Grid::up_to(to, 1.0, budget)?;
        self.prepare(&to, convention, budget)?;
        for (x, row) in (0..).zip(grid.cells.chunks_mut(grid.columns)) {
            budget.spend(row.len() as u64)?;
            let lost = self.partners(x, convention);
            (0..).zip(row).for_each(|(y, cell)| *cell = u32::from(!lost.contains(&y)));
        }
        Ok(Some(grid))
    }
}

#[cfg(test)]
mod tests;
