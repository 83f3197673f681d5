//! The answers of Wythoff's game: outcomes from its losing pairs, and nim values from a table.
//!
//! The table is not left to the shared search, which looks at every move of every position: placing
//! one value at a time takes a few steps for each cell.

use std::ops::Range;

use grundy_core::NUMBER_LIMIT;
use grundy_core::heaps::tables::{Grid, grown};

use super::Wythoff;
use super::nim_values::nim_values;
use super::pairs::{MiserePairs, Pairs};
use crate::prelude::*;

/// The losing pairs of [`Wythoff`] in both conventions, and its table of nim values.
pub struct WythoffTheory {
    normal: Pairs,
    misere: MiserePairs,
    /// Indexed by the smaller heap and then the larger.
    values: Option<Grid>,
}

impl WythoffTheory {
    pub(super) fn of(&Wythoff { terminal, .. }: &Wythoff) -> Self {
        Self { normal: Pairs { terminal }, misere: MiserePairs::new(terminal), values: None }
    }

    /// Readies [`partners`](Self::partners) for these heaps and all that play can reach.
    pub(super) fn prepare(
        &mut self,
        [x, y]: [Number; 2],
        convention: Convention,
        budget: &Budget,
    ) -> Result<()> {
        // The formulas would overflow some way past twice the limit.
        if x.max(y) > 2 * NUMBER_LIMIT {
            refuse!("a heap may have at most 36 digits");
        }
        match convention {
            Convention::Normal => Ok(()),
            Convention::Misere => self.misere.reach(x.min(y), budget),
        }
    }

    /// The heaps that make a P-position with `heap`.
    pub(super) fn partners(&self, heap: Number, convention: Convention) -> Range<Number> {
        match convention {
            Convention::Normal => self.normal.partners(heap),
            Convention::Misere => self.misere.partners(heap),
        }
    }

    pub(super) fn is_lost(&self, [x, y]: [Number; 2], convention: Convention) -> bool {
        self.partners(x, convention).contains(&y)
    }

    /// The P-positions one move away: by heap 1, by heap 2, and by both.
    pub(super) fn targets(
        &self,
        game: &Wythoff,
        from: [Number; 2],
        convention: Convention,
    ) -> impl Iterator<Item = [Number; 2]> + use<> {
        let [x, y] = if game.is_over(from) { [0, 0] } else { from };
        let below = |heaps: Range<Number>, end: Number| (heaps.start..heaps.end.min(end)).rev();
        let diagonal = match convention {
            Convention::Normal => self.normal.with_difference(x.abs_diff(y)),
            Convention::Misere => self.misere.with_difference(x.abs_diff(y)),
        };
        let least = x.min(y);
        (below(self.partners(y, convention), x).map(move |left| [left, y]))
            .chain(below(self.partners(x, convention), y).map(move |left| [x, left]))
            .chain(below(diagonal, least).map(move |left| [x - least + left, y - least + left]))
    }

    fn value_table(&self, to: [Number; 2], budget: &Budget) -> Result<Grid> {
        nim_values(to, |heap| self.normal.partners(heap), budget)
    }
}

impl Theory<Wythoff> for WythoffTheory {
    fn basis(&self, _: &Wythoff, _: &[Number; 2], _: Measure) -> Basis {
        Basis::theorem("the construction of Wythoff's pairs")
    }

    fn nim_value(
        &mut self,
        game: &Wythoff,
        &[x, y]: &[Number; 2],
        budget: &Budget,
    ) -> Result<Option<Number>> {
        let (smaller, larger) = (x.min(y), x.max(y));
        let held = self.values.as_ref().map_or([0, 0], Grid::last);
        if self.values.is_none() || smaller > held[0] || larger > held[1] {
            self.prepare([x, y], Convention::Normal, budget)?;
            if self.is_lost([x, y], Convention::Normal) {
                return Ok(Some(0));
            } else if smaller == 0 {
                return Ok(Some(larger - game.terminal));
            }
            // The old table's memory is freed first.
            self.values = None;
            self.values =
                Some(self.value_table([grown(held[0], smaller), grown(held[1], larger)], budget)?);
        }
        let cell =
            |grid: &Grid| grid.cells[smaller as usize * grid.columns + larger as usize].into();
        Ok(self.values.as_ref().map(cell))
    }

    fn outcome(
        &mut self,
        _: &Wythoff,
        &heaps: &[Number; 2],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        self.prepare(heaps, convention, budget)?;
        Ok(Some(Outcome::won_if(!self.is_lost(heaps, convention))))
    }

    fn moves_to_value(
        &mut self,
        game: &Wythoff,
        &[x, y]: &[Number; 2],
        value: Number,
        moves: &mut impl Moves<[Number; 2]>,
        budget: &Budget,
    ) -> Shortcut {
        if value == 0 {
            return self.winning_moves(game, &[x, y], Convention::Normal, moves, budget);
        }
        if x.min(y) == 0 && value < (x + y).saturating_sub(game.terminal) {
            moves.to(&[x, y].map(|heap| heap.min(value + game.terminal)))?;
        }
        Ok(x.min(y) == 0)
    }

    fn winning_moves(
        &mut self,
        game: &Wythoff,
        &from: &[Number; 2],
        convention: Convention,
        moves: &mut impl Moves<[Number; 2]>,
        budget: &Budget,
    ) -> Shortcut {
        self.prepare(from, convention, budget)?;
        self.targets(game, from, convention).try_for_each(|to| moves.to(&to))?;
        Ok(true)
    }

    fn search_size(&self, game: &Wythoff, heaps: &[Number; 2], _: Convention) -> SearchSize {
        let [x, y] = heaps.map(|heap| heap.saturating_sub(game.terminal) as f64 + 1.0);
        SearchSize { positions: x * y / 2.0, moves_each: x.max(y) / 4.0 }
    }

    fn tables(&mut self) -> Option<&mut dyn Tables> {
        Some(self)
    }
}

impl Tables for WythoffTheory {
    fn grid(&mut self, measure: Measure, to: [Number; 2], budget: &Budget) -> Result<Option<Grid>> {
        let Measure::Outcome(convention) = measure else {
            return self.value_table(to, budget).map(Some);
        };
        let mut grid = Grid::up_to(to, 1.0, budget)?;
        self.prepare(to, convention, budget)?;
        for (x, row) in (0..).zip(grid.cells.chunks_mut(grid.columns)) {
            budget.spend(row.len() as u64)?;
            let lost = self.partners(x, convention);
            (0..).zip(row).for_each(|(y, cell)| *cell = u32::from(!lost.contains(&y)));
        }
        Ok(Some(grid))
    }
}
