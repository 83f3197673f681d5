//! Counts the coalitions that weigh less than a cap, by size and weight.
//!
//! The players are split into light and heavy ones, and a coalition is a pair of one of each. The
//! light are counted in a table with a cell for every weight, or in lists of the weights that occur.
//! With the heavy kept apart, a few players may have weights of any size.

use dashu_base::Gcd;
use dashu_int::{UBig, Word};
use grundy_core::{Budget, Error, Number, Reservation, Result};

use super::total;

/// The heavy players form at most this many different coalitions.
const MOST_HEAVY_COALITIONS: f64 = 65_536.0;

/// Rough costs, in additions of a word, by which the split is chosen.
const COST_OF_CELL: f64 = 60.0;
const COST_OF_ENTRY: f64 = 200.0;
const COST_OF_LOOKUP: f64 = 40.0;

/// Rising weights, each with its number of coalitions.
type Counts = Vec<(Number, UBig)>;

/// How far below `cap` the lightest coalition of each size is, while it is below. Here and in all
/// of this file, `players` are rising weights from 1 to `cap`.
pub fn rooms(players: &[Number], cap: Number) -> Vec<Number> {
    let mut rest = players.iter();
    let next = |room: &Number| room.checked_sub(*rest.next()?);
    std::iter::successors(Some(cap), next).take_while(|&room| room > 0).collect()
}

pub struct Census {
    light: Light,
    heavy: SparseCounts,
    /// The words of one count.
    words: usize,
}

enum Light {
    Dense(DenseCounts),
    Sparse(SparseCounts),
}

impl Census {
    /// Makes the split that looks cheapest for a game with `distinct` different weights.
    pub fn take(players: &[Number], cap: Number, distinct: usize, budget: &Budget) -> Result<Self> {
        let count = players.len();
        let splits = (count.saturating_sub(64)..=count).rev();
        let splits = splits.take_while(|&at| coalitions(&players[at..]) <= MOST_HEAVY_COALITIONS);
        let plans = splits.flat_map(|at| {
            let (light, heavy) = players.split_at(at);
            let lookups =
                coalitions(heavy) * distinct as f64 * (at + 1) as f64 * count as f64 / 4.0;
            let layout = Layout::of(light, cap);
            let table = layout.cells() * COST_OF_CELL + layout.additions();
            let lists = coalitions(light) * COST_OF_ENTRY;
            [(table, Some(layout)), (lists, None)]
                .map(|(cost, layout)| (cost + lookups * COST_OF_LOOKUP, at, layout))
        });
        let (_, at, layout) =
            plans.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, count, None));
        let (light, heavy) = players.split_at(at);
        let light = match layout {
            Some(layout) => Light::Dense(DenseCounts::count(light, layout, budget)?),
            None => Light::Sparse(SparseCounts::count(light, cap, budget)?),
        };
        Ok(Self {
            light,
            heavy: SparseCounts::count(heavy, cap, budget)?,
            words: words_of_count(players),
        })
    }

    /// The coalitions of heavy players, by size. No list is empty.
    pub fn heavy(&self) -> &[Counts] {
        &self.heavy.by_size
    }

    pub fn light_sizes(&self) -> usize {
        match &self.light {
            Light::Dense(table) => table.by_size.len(),
            Light::Sparse(lists) => lists.by_size.len(),
        }
    }

    pub fn light_row(&self, size: usize, budget: &Budget) -> Result<RunningTotals> {
        match &self.light {
            Light::Dense(table) => RunningTotals::new(table.counts(size), self.words, budget),
            Light::Sparse(lists) => {
                RunningTotals::new(lists.by_size[size].iter().cloned(), self.words, budget)
            }
        }
    }
}

/// How many coalitions there are, if players of one weight are not told apart.
fn coalitions(players: &[Number]) -> f64 {
    players.chunk_by(Number::eq).map(|equals| (equals.len() + 1) as f64).product()
}

fn words_of_count(players: &[Number]) -> usize {
    players.len() / Word::BITS as usize + 1
}

/// The coalitions of one size, with running totals.
pub struct RunningTotals {
    weights: Vec<Number>,
    /// The number and the total weight of the coalitions before each of `weights`, and of all.
    before: Vec<(UBig, UBig)>,
    _memory: Reservation,
}

impl RunningTotals {
    fn new(
        counts: impl ExactSizeIterator<Item = (Number, UBig)>,
        words: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let length = counts.len();
        let _memory = budget.reserve(length * (size_of::<(Number, UBig, UBig)>() + 16 * words))?;
        let (mut weights, mut before) =
            (Vec::with_capacity(length), Vec::with_capacity(length + 1));
        let mut totals = (UBig::ZERO, UBig::ZERO);
        for (weight, count) in counts.filter(|(_, count)| !count.is_zero()) {
            budget.spend(8 + words as u64)?;
            weights.push(weight);
            let next = (&totals.0 + &count, count * weight + &totals.1);
            before.push(std::mem::replace(&mut totals, next));
        }
        before.push(totals);
        Ok(Self { weights, before, _memory })
    }

    pub fn lightest(&self) -> Number {
        self.weights[0]
    }

    fn below(&self, bound: Number) -> &(UBig, UBig) {
        &self.before[self.weights.partition_point(|&weight| weight < bound)]
    }

    pub fn count_below(&self, bound: Number) -> &UBig {
        &self.below(bound).0
    }

    /// By how much the coalitions below `bound` miss it, in all.
    pub fn distance_below(&self, bound: Number) -> UBig {
        let (count, weight) = self.below(bound);
        count * bound - weight
    }
}

struct SparseCounts {
    by_size: Vec<Counts>,
    _memory: Reservation,
}

impl SparseCounts {
    fn count(players: &[Number], cap: Number, budget: &Budget) -> Result<Self> {
        let mut by_size = vec![Counts::new(); rooms(players, cap).len()];
        by_size.iter_mut().take(1).for_each(|nobody| nobody.push((0, UBig::ONE)));
        let (mut memory, mut entries, words) = (Reservation::default(), 1, words_of_count(players));
        for (before, &weight) in players.iter().enumerate() {
            for size in (1..by_size.len().min(before + 2)).rev() {
                let (smaller, larger) = by_size.split_at_mut(size);
                let (smaller, list) = (&smaller[size - 1], &mut larger[0]);
                let joined = &smaller[..smaller.partition_point(|(own, _)| own + weight < cap)];
                entries -= list.len();
                let merged = list.len() + joined.len();
                budget.spend((1 + merged * (8 + words)) as u64)?;
                // The sort, which here merges two runs, needs as much again.
                let entry = size_of::<(Number, UBig)>() + 8 * words;
                memory.resize((entries + 2 * merged) * entry, budget)?;
                list.reserve_exact(joined.len());
                list.extend(joined.iter().map(|(own, count)| (own + weight, count.clone())));
                list.sort_by_key(|(own, _)| *own);
                list.dedup_by(|next, kept| {
                    let is_same = next.0 == kept.0;
                    if is_same {
                        kept.1 += &next.1;
                    }
                    is_same
                });
                list.shrink_to_fit();
                entries += list.len();
            }
        }
        Ok(Self { by_size, _memory: memory })
    }
}

/// The weights that coalitions of one size can have are the lightest one, and steps of `unit` up.
struct Layout {
    unit: Number,
    /// By size: the lightest weight, and the number of cells.
    rows: Vec<(Number, Number)>,
    players: usize,
    words: usize,
}

impl Layout {
    fn of(players: &[Number], cap: Number) -> Self {
        let steps = players.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > 0);
        let unit = steps.reduce(|unit, step| unit.gcd(step)).unwrap_or(1);
        let (mut heaviest, mut from_top) = (0, players.iter().rev());
        let row = |room: Number| {
            let row = (cap - room, (heaviest.min(cap - 1) - (cap - room)) / unit + 1);
            heaviest = total(&[heaviest, *from_top.next().unwrap_or(&0)]);
            row
        };
        let rows = rooms(players, cap).into_iter().map(row).collect();
        Self { unit, rows, players: players.len(), words: words_of_count(players) }
    }

    fn cells(&self) -> f64 {
        self.rows.iter().map(|&(_, cells)| cells as f64).sum()
    }

    /// About how many words are added in filling the table.
    fn additions(&self) -> f64 {
        self.cells() * self.players as f64 * self.words as f64 / 4.0
    }
}

/// A row holds its counts end to end, each in enough words that none carries into the next. So one
/// long addition adds them all.
struct DenseCounts {
    layout: Layout,
    by_size: Vec<Vec<Word>>,
    _memory: Reservation,
}

impl DenseCounts {
    fn count(players: &[Number], layout: Layout, budget: &Budget) -> Result<Self> {
        let words = layout.words;
        let bytes = layout.cells() * (words * size_of::<Word>()) as f64;
        budget.refuse_if_hopeless(
            "counting the coalitions by weight",
            layout.additions(),
            bytes,
        )?;
        if bytes >= isize::MAX as f64 {
            return Err(Error::out_of_reach("the counts of the coalitions cannot be addressed"));
        }
        let _memory = budget.reserve(bytes as usize)?;
        let row = |&(_, cells): &(Number, Number)| vec![0; cells as usize * words];
        let mut by_size = Vec::from_iter(layout.rows.iter().map(row));
        // How many words of each row are in use so far.
        let mut used = vec![words; by_size.len()];
        by_size.iter_mut().take(1).for_each(|nobody| nobody[0] = 1);
        for (before, &weight) in players.iter().enumerate() {
            budget.report_progress(before as u64, players.len() as u64);
            for size in (1..by_size.len().min(before + 2)).rev() {
                let first = ((weight - players[size - 1]) / layout.unit).min(layout.rows[size].1);
                let (start, (smaller, larger)) =
                    (first as usize * words, by_size.split_at_mut(size));
                let length = used[size - 1].min(larger[0].len() - start);
                budget.spend(1 + length as u64)?;
                add_words(&mut larger[0][start..], &smaller[size - 1][..length]);
                used[size] = used[size].max(start + length);
            }
        }
        budget.report_progress(0, 0);
        Ok(Self { layout, by_size, _memory })
    }

    fn counts(&self, size: usize) -> impl ExactSizeIterator<Item = (Number, UBig)> {
        let (lightest, unit) = (self.layout.rows[size].0, self.layout.unit);
        let cells = self.by_size[size].chunks(self.layout.words).enumerate();
        cells.map(move |(at, count)| (lightest + at as Number * unit, UBig::from_words(count)))
    }
}

fn add_words(sum: &mut [Word], more: &[Word]) {
    let mut carry = false;
    for (word, &other) in sum.iter_mut().zip(more) {
        (*word, carry) = word.carrying_add(other, carry);
    }
}
