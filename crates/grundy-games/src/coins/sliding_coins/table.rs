//! The nim values of sliding coins, for every position to the left of a last one.
//!
//! With the others fixed, a coin has all the moves that it had one square further left, and one
//! more. So a bit set gathers their values along each line of the table, and only a coin that
//! touches its neighbour has its moves listed. The shared search would look at every move.

use grundy_core::bits::{insert_bit, least_missing_bit};
use grundy_core::heaps::tables::grown;
use grundy_core::search::Meter;
use grundy_core::{Budget, BudgetedVec, Number, Result};
use grundy_report::words::count;

use crate::shapes::strip::OFF;

/// A table grows to hold a new position unless that costs this many times as much as two tables.
const MOST_GROWTH: f64 = 4.0;

/// The tables filled so far.
#[derive(Debug, Default)]
pub struct ValueTables {
    tables: Vec<ValueTable>,
    /// The places of the coins in play in the position in hand, from right to left.
    places: Vec<Number>,
}

impl ValueTables {
    pub fn nim_value(&mut self, position: &[Number], budget: &Budget) -> Result<Number> {
        let Self { tables, places } = self;
        places.clear();
        places.extend(position.iter().filter(|&&place| place != OFF));
        places.sort_unstable_by(|a, b| b.cmp(a));
        if let Some(value) = tables.iter().rev().find_map(|table| table.get(places)) {
            return Ok(value);
        }
        let mut ranks = Ranks::up_to(places, budget)?;
        if let Some(held) = tables.last().filter(|held| held.ranks.0.len() == places.len()) {
            let both = held.ranks.last().rev().zip(&*places);
            let wider: Vec<_> = both.map(|(held, &own)| grown(held as Number, own)).collect();
            let most = MOST_GROWTH * (held.values.len() + ranks.len()) as f64;
            if let Some(wider) =
                Ranks::up_to(&wider, budget).ok().filter(|own| own.len() as f64 <= most)
            {
                ranks = wider;
                tables.pop();
            }
        }
        tables.push(ValueTable::new(ranks, budget)?);
        self.nim_value(position, budget)
    }
}

/// Numbers the positions in the order of the rightmost coin's place, then of the next, and so on.
/// The rank of a position is the sum of the entries `[coin][place]`, with the coins counted from
/// the left. An entry counts the ways to put that coin left of that place, and those before it.
#[derive(Debug)]
struct Ranks(Vec<Vec<usize>>);

impl Ranks {
    /// `last` has the last place of each coin, from right to left. A table that plainly does not
    /// fit is refused.
    fn up_to(last: &[Number], budget: &Budget) -> Result<Self> {
        let words = last.iter().map(|&place| place as f64).sum::<f64>() / 64.0 + 1.0;
        let refuse_if_hopeless = |cells: f64, other_bytes: f64| {
            let what = format!("a table of {}", count(last.len(), "coin"));
            let steps = cells * last.len() as f64 * (1.0 + words / 8.0);
            budget.refuse_if_hopeless(&what, steps, 4.0 * cells + other_bytes)
        };
        // The counts take memory themselves, so a rough bound goes first.
        let counting = 64.0 * words * size_of::<(f64, usize)>() as f64;
        let two_coins = last.iter().take(2).map(|&place| place as f64).product::<f64>() / 2.0;
        refuse_if_hopeless(two_coins.max((last.len().min(200) as f64).exp2()), counting)?;
        let (mut counts, mut lines) = (Vec::<Vec<f64>>::new(), 0.0);
        let _claim = budget.reserve(counting as usize)?;
        for &end in last.iter().rev() {
            let before = counts.last().map_or(&[1.0][..], |before| before);
            let ways = |place: usize| before[place.max(1).min(before.len() - 1)];
            let sums = (0..=end as usize).scan(0.0, |sum, place| {
                *sum += ways(place);
                Some(*sum)
            });
            lines += ways(usize::MAX);
            counts.push([0.0].into_iter().chain(sums).collect());
        }
        refuse_if_hopeless(
            counts.iter().flatten().next_back().copied().unwrap_or(1.0),
            8.0 * words * lines,
        )?;
        Ok(Self(counts.iter().map(|own| own.iter().map(|&ways| ways as usize).collect()).collect()))
    }

    /// The last place of each coin, from left to right.
    fn last(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.0.iter().map(|own| own.len() - 2)
    }

    /// How many ways there are to put the first `coins` coins.
    fn ways(&self, coins: usize) -> usize {
        coins.checked_sub(1).and_then(|coin| self.0[coin].last().copied()).unwrap_or(1)
    }

    fn len(&self) -> usize {
        self.ways(self.0.len())
    }
}

#[derive(Debug)]
struct ValueTable {
    ranks: Ranks,
    values: BudgetedVec<u32>,
}

impl ValueTable {
    fn new(ranks: Ranks, budget: &Budget) -> Result<Self> {
        let (last, counts): (Vec<usize>, _) = (ranks.last().collect(), &ranks.0);
        // No value exceeds the number of moves.
        let (coins, words) = (last.len(), last.iter().sum::<usize>() / 64 + 1);
        let mut values = BudgetedVec::filled(0, ranks.len(), budget)?;
        // For each coin, a set of values for each way to put the coins on its left.
        let sets = (0..coins).map(|coin| BudgetedVec::filled(0, ranks.ways(coin) * words, budget));
        let mut sets = sets.collect::<Result<Vec<_>>>()?;
        let (mut at, mut starts, mut seen) = (vec![0; coins], vec![0; coins], vec![0; words]);
        let mut meter = Meter::new(budget);
        for rank in 0..values.len() {
            meter.spend((coins + coins * words / 8) as u64)?;
            let mut left_rank = 0;
            for (coin, &place) in at.iter().enumerate() {
                starts[coin] = left_rank * words;
                let set = &mut sets[coin][starts[coin]..][..words];
                left_rank += counts[coin][place];
                if place == 0 || coin > 0 && at[coin - 1] > 0 && at[coin - 1] + 1 == place {
                    set.fill(0);
                    meter.spend((place * (1 + coin / 4)) as u64)?;
                    for goal in 0..place {
                        let pushed = |own: usize| at[own].min((goal + own).saturating_sub(coin));
                        let moved: usize = (0..=coin).map(|own| counts[own][pushed(own)]).sum();
                        insert_bit(set, values[rank - left_rank + moved] as usize);
                    }
                }
                match coin {
                    0 => seen.copy_from_slice(set),
                    _ => seen.iter_mut().zip(set).for_each(|(all, word)| *all |= *word),
                }
            }
            let value = least_missing_bit(seen.iter().copied());
            values[rank] = value as u32;
            sets.iter_mut()
                .zip(&starts)
                .for_each(|(set, &start)| insert_bit(&mut set[start..], value));

            let has_room = |&coin: &usize| {
                at[coin] < last[coin] && at.get(coin + 1).is_none_or(|&next| at[coin] + 1 < next)
            };
            let Some(coin) = (0..coins).find(has_room) else { break };
            at[coin] += 1;
            if coin > 0 {
                at[..coin].fill(0);
                budget.report_progress(rank as u64, values.len() as u64);
            }
        }
        meter.settle().map(|()| Self { ranks, values })
    }

    /// `places` runs from right to left. Any further coins of the table are off, and add no rank.
    fn get(&self, places: &[Number]) -> Option<Number> {
        let mut counts = self.ranks.0.iter().rev();
        let share =
            |&place: &Number| counts.next()?.split_last()?.1.get(usize::try_from(place).ok()?);
        places.iter().map(share).sum::<Option<usize>>().map(|rank| self.values[rank].into())
    }
}
