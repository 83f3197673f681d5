//! Games in which coins pass from one heap to another.
//!
//! The positions that differ only in how two heaps share their coins form a line, and a move may go
//! any distance along it in one direction. Sorted positions are visited in dictionary order, which
//! runs along every line against that direction. So the values that a line has had so far are just
//! those that its moves reach.

use std::cell::RefCell;

use foldhash::HashMap;
use grundy_core::bits::insert_bit;
use grundy_core::heaps::tables::Measure;
use grundy_core::key::Key;
use grundy_core::{Budget, Number, Reservation, Result};

use crate::heaps::dense::{ByMeasure, cell_above, lies_within, outgrow, unite};

const SUBJECT: &str = "a table of the later positions";

/// What an entry of a hash table costs, with the room that the table keeps to grow.
const BYTES_EACH: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// Coins pass to a heap at least as large, or leave the game.
    Gather,
    /// Coins pass to a heap that stays no larger.
    Level,
}

impl Sharing {
    /// Sorts the heaps. Levelling depends on their differences alone.
    pub fn simplify(self, heaps: &mut [Number]) {
        heaps.sort_unstable();
        if let (Self::Level, Some(&least)) = (self, heaps.first()) {
            heaps.iter_mut().for_each(|heap| *heap -= least);
        }
    }

    fn key(self, heaps: &[Number], scratch: &mut Vec<Number>) -> Key {
        scratch.clear();
        scratch.extend_from_slice(heaps);
        self.simplify(scratch);
        Key::of(scratch)
    }
}

pub struct SharingTables {
    rule: Sharing,
    tables: RefCell<ByMeasure<Table>>,
}

#[derive(Default)]
struct Table {
    cells: HashMap<Key, u32>,
    /// The [`Region`] that was filled last.
    sums: Vec<Number>,
    claim: Reservation,
}

impl SharingTables {
    pub fn new(rule: Sharing) -> Self {
        Self { rule, tables: RefCell::default() }
    }

    pub fn cell(&self, heaps: &[Number], measure: Measure, budget: &Budget) -> Result<Number> {
        let (rule, mut tables, mut sorted) = (self.rule, self.tables.borrow_mut(), Vec::new());
        let (table, key) = (tables.of(measure), rule.key(heaps, &mut sorted));
        if !table.cells.contains_key(&key) {
            let running = |sum: &mut Number, heap: &Number| {
                *sum += heap;
                Some(*sum)
            };
            let sums: Vec<Number> = sorted.iter().scan(0, running).collect();
            // Levelling keeps the total, so a larger region would not hold this position.
            let grows = rule == Sharing::Gather && !lies_within(&sums, &table.sums);
            let old = if grows { table.sums.clone() } else { Vec::new() };
            table.sums =
                outgrow(&old, &sums, |sums| table.fill(&Region { rule, sums }, measure, budget))?;
        }
        Ok(table.cells[&key].into())
    }
}

/// The sorted positions that play may reach. The sum of the k smallest heaps never rises above
/// `sums[k - 1]` in gathering, and never falls below it in levelling.
struct Region<'a> {
    rule: Sharing,
    sums: &'a [Number],
}

impl Region<'_> {
    /// The least and the greatest heap that can follow `start`.
    fn next_heap(&self, start: &[Number]) -> (Number, Number) {
        let (sum, least) = (start.iter().sum::<Number>(), start.last().copied().unwrap_or(0));
        let later = &self.sums[start.len()..];
        let mut shares = later.iter().zip(1..).map(|(all, heaps)| all.saturating_sub(sum) / heaps);
        match self.rule {
            Sharing::Gather => (least, shares.min().unwrap_or(0)),
            Sharing::Level => {
                (least.max(later[0].saturating_sub(sum)), shares.by_ref().last().unwrap_or(0))
            }
        }
    }

    /// Visits the first `length` heaps of the positions, options before their origins.
    fn walk(
        &self,
        start: &mut Vec<Number>,
        length: usize,
        visit: &mut dyn FnMut(&[Number]) -> Result<()>,
    ) -> Result<()> {
        if start.len() == length {
            return visit(start);
        }
        let (least, most) = self.next_heap(start);
        for heap in least..=most {
            start.push(if self.rule == Sharing::Gather { heap } else { least + most - heap });
            self.walk(start, length, visit)?;
            start.pop();
        }
        Ok(())
    }

    /// How many positions there are, if they fit the budget.
    fn count(&self, steps_each: f64, budget: &Budget) -> Result<f64> {
        let last_free =
            self.sums.len().saturating_sub(1 + usize::from(self.rule == Sharing::Level));
        let mut positions = 0.0;
        self.walk(&mut Vec::new(), last_free, &mut |start| {
            let (least, most) = self.next_heap(start);
            positions += (most + 1).saturating_sub(least) as f64;
            budget.spend(1)?;
            budget.foresee(SUBJECT, positions * steps_each, positions * BYTES_EACH as f64)
        })?;
        Ok(positions)
    }
}

/// The values seen on each line so far.
#[derive(Default)]
struct Lines {
    /// Lines of one heap are named by the other heaps; those of two, also by their sum.
    names: [HashMap<Key, usize>; 2],
    sets: Vec<Vec<u64>>,
    words: usize,
    scratch: Vec<Number>,
}

impl Lines {
    /// The line along which only the heaps at `first` and `second` change, which may be the same.
    fn through(&mut self, heaps: &[Number], first: usize, second: usize) -> usize {
        let others = (0..heaps.len()).filter(|&at| at != first && at != second);
        self.scratch.clear();
        self.scratch.extend(others.map(|at| heaps[at]));
        self.scratch.extend((first != second).then(|| heaps[first] + heaps[second]));
        *self.names[usize::from(first != second)].entry(Key::of(&self.scratch)).or_insert_with(
            || {
                self.sets.push(Vec::new());
                self.sets.len() - 1
            },
        )
    }

    fn insert(&mut self, line: usize, cell: usize) {
        let set = &mut self.sets[line];
        if set.len() <= cell / 64 {
            self.words += cell / 64 + 1 - set.len();
            set.resize(cell / 64 + 1, 0);
        }
        insert_bit(set, cell);
    }
}

impl Table {
    fn fill(&mut self, region: &Region, measure: Measure, budget: &Budget) -> Result<()> {
        let (rule, length) = (region.rule, region.sums.len());
        let has_wide_sets = measure == Measure::NimValue && rule == Sharing::Gather;
        let width = if has_wide_sets { region.sums[length - 1] as f64 / 256.0 } else { 0.0 };
        let steps_each = (length * (length + 1) / 2) as f64 * (6.0 + width);
        let positions = region.count(steps_each, budget)?;
        let (mut lines, mut line_claim) = (Lines::default(), Reservation::default());
        let (mut own, mut seen, mut scratch, mut done) = (Vec::new(), Vec::new(), Vec::new(), 0);
        region.walk(&mut Vec::new(), length, &mut |heaps| {
            budget.spend(steps_each as u64)?;
            if done % 256 == 0 {
                self.claim.resize(self.cells.len() * BYTES_EACH, budget)?;
                line_claim.resize(lines.sets.len() * BYTES_EACH + lines.words * 16, budget)?;
                budget.report_progress(done, positions as u64);
            }
            done += 1;
            own.clear();
            // Equal heaps lie on the same lines, so the first of them stands for all.
            for first in (0..length).filter(|&at| at == 0 || heaps[at - 1] != heaps[at]) {
                let is_new = |&at: &usize| at <= first + 1 || heaps[at - 1] != heaps[at];
                let seconds = first + usize::from(rule == Sharing::Level)..length;
                own.extend(seconds.filter(is_new).map(|at| lines.through(heaps, first, at)));
            }
            seen.clear();
            for set in own.iter().map(|&line| &lines.sets[line]) {
                seen.resize(seen.len().max(set.len()), 0);
                unite(&mut seen, set);
            }
            let cell = cell_above(&seen, measure);
            own.iter().for_each(|&line| lines.insert(line, cell));
            self.cells.insert(rule.key(heaps, &mut scratch), cell as u32);
            Ok(())
        })
    }
}
