//! Lamps in a line, seen as runs of lit ones.
//!
//! On a line a press is a jump of peg solitaire, or puts out three lamps. Such moves never light
//! more than one lamp beyond the last lit one, so three dark lamps part the line into separate
//! games.

use std::ops::Range;

use grundy_core::Number;

use super::wiring::Wiring;
use crate::shapes::coins::Coins;

/// Lamps on either side of this many dark ones in a line never meet.
const PARTING_GAP: Number = 3;

/// The runs of lit lamps on a path, or on a cycle cut open at its widest gap.
pub struct Line {
    len: Number,
    /// On a cycle, places may go on past the last lamp.
    pub runs: Vec<Range<Number>>,
    /// The dark lamps between the last run and the first, on a cycle.
    pub closing_gap: Option<Number>,
}

impl Line {
    pub fn of(wiring: &Wiring, lamps: Coins) -> Option<Self> {
        let is_cycle = match wiring {
            Wiring::Path | Wiring::Grid if lamps.rows.min(lamps.columns) == 1 => false,
            Wiring::Cycle => true,
            _ => return None,
        };
        let mut runs: Vec<_> = lamps.runs().map(|run| *run.start()..run.end() + 1).collect();
        if !is_cycle || runs.is_empty() {
            return Some(Self { len: lamps.len(), runs, closing_gap: None });
        }
        let (count, len) = (runs.len(), lamps.len());
        runs.extend(runs.clone().into_iter().map(|run| run.start + len..run.end + len));
        let gap_after = |index: usize| runs[index + 1].start - runs[index].end;
        let widest = (0..count).max_by_key(|&index| gap_after(index))?;
        let mut line = Self { len, runs: Vec::new(), closing_gap: Some(gap_after(widest)) };
        for run in &runs[widest + 1..=widest + count] {
            match line.runs.last_mut().filter(|last| last.end == run.start) {
                Some(last) => last.end = run.end,
                None => line.runs.push(run.clone()),
            }
        }
        Some(line)
    }

    /// False for a cycle whose lamps can still meet across every gap.
    pub fn is_open(&self) -> bool {
        self.closing_gap.is_none_or(|gap| gap >= PARTING_GAP)
    }

    /// Some neighbouring runs of an open line as a line of their own: its length, and their places
    /// in it. Two dark lamps on each side stand for any number, and also close a cycle.
    pub fn cut_out(&self, runs: &[Range<Number>]) -> (Number, impl Iterator<Item = Range<Number>>) {
        let (start, end) = (runs[0].start, runs[runs.len() - 1].end);
        let (before, after) = match self.closing_gap {
            Some(_) => (2, 2),
            None => (start.min(2), (self.len - end).min(2)),
        };
        let moved = move |place| place - start + before;
        (moved(end) + after, runs.iter().map(move |run| moved(run.start)..moved(run.end)))
    }

    /// The groups of runs that never meet, without the lone lamps at their ends that two dark
    /// lamps keep out of play.
    pub fn live_groups(&self) -> impl Iterator<Item = &[Range<Number>]> {
        let groups = self.runs.chunk_by(|left, right| right.start - left.end < PARTING_GAP);
        groups.filter_map(|runs| {
            let is_long = |run: &Range<Number>| run.end - run.start > 1;
            let follows_gap = |&index: &usize| runs[index].start - runs[index - 1].end > 1;
            let start = (1..=runs.iter().position(is_long)?).rfind(follows_gap).unwrap_or(0);
            let end = (runs.iter().rposition(is_long)? + 1..runs.len()).find(follows_gap);
            Some(&runs[start..end.unwrap_or(runs.len())])
        })
    }

    /// Whether a dark lamp will always stand between any two runs. A lone lamp lights no other.
    pub fn is_sum_of_runs(&self) -> bool {
        let reach = |run: &Range<Number>| Number::from(run.end - run.start > 1);
        let ends = self.runs.first().zip(self.runs.last()).zip(self.closing_gap);
        ends.is_none_or(|((first, last), gap)| gap > reach(first) + reach(last))
            && self
                .runs
                .windows(2)
                .all(|two| two[1].start - two[0].end > reach(&two[0]) + reach(&two[1]))
    }
}
