//! Thermographs: how the stops of a game close in as each move is taxed more.

use super::{Value, Values};
use crate::BudgetedMap;
use crate::budget::Budget;
use crate::error::Result;
use crate::outcome::Side;
use crate::values::dyadic::Dyadic;

/// The two walls from tax 0 up. They meet at the temperature, and go on as the mast at the mean.
#[derive(Clone, Debug)]
pub struct Thermograph {
    /// Each side's score from its own point of view, so that Right's is negated.
    walls: [Wall; 2],
    /// The least tax on each move at which the walls meet; 0 for a number.
    pub temperature: Dyadic,
    /// The number at which they meet: what each of many copies of the game is worth.
    pub mean: Dyadic,
}

/// A score as a function of the tax: level, or falling one for one, from each corner to the next.
#[derive(Clone, Debug, Default)]
struct Wall(Vec<Corner>);

#[derive(Clone, Debug)]
struct Corner {
    tax: Dyadic,
    score: Dyadic,
    falls: bool,
}

impl Values {
    /// The thermograph of a value, with its mean and temperature.
    pub fn thermograph(&self, value: Value, budget: &Budget) -> Result<Thermograph> {
        let known = self.thermographs(value, budget)?;
        Ok(known.get(&value).expect("a value follows itself").clone())
    }

    /// Those of a value and of all that its listed options lead to.
    pub(super) fn thermographs(
        &self,
        value: Value,
        budget: &Budget,
    ) -> Result<BudgetedMap<Value, Thermograph>> {
        let mut known: BudgetedMap<Value, Thermograph> = BudgetedMap::default();
        for follower in self.followers(value, |_| false) {
            let graph = match self.as_plain(follower) {
                Some(plain) => Thermograph::mast(&plain.number),
                None => Thermograph::between(Side::BOTH.map(|side| {
                    let options = self.listed(follower, side).iter().filter_map(|o| known.get(o));
                    let replies = options.map(|graph| graph.walls[side.other() as usize].clone());
                    replies.reduce(|a, b| a.lowest(&b)).unwrap_or_default().after_move()
                })),
            };
            let corners = graph.walls.iter().flat_map(|wall| &wall.0);
            let bytes = corners.map(|c| size_of::<Corner>() + 2 * c.score.heap_bytes()).sum();
            budget.spend(bytes as u64 / 8)?;
            known.insert_owning(follower, graph, bytes, budget)?;
        }
        Ok(known)
    }
}

impl Thermograph {
    /// The corners of a wall as (value, tax), from tax 0 to the temperature.
    pub fn corners(&self, side: Side) -> Vec<(Dyadic, Dyadic)> {
        let value = |score: &Dyadic| if side == Side::Left { score.clone() } else { -score };
        let corners = self.walls[side as usize].0.iter().filter(|c| c.tax < self.temperature);
        let top = (self.mean.clone(), self.temperature.clone());
        corners.map(|corner| (value(&corner.score), corner.tax.clone())).chain([top]).collect()
    }

    fn mast(mean: &Dyadic) -> Self {
        let level = |score| Wall(vec![Corner { tax: Dyadic::ZERO, score, falls: false }]);
        Self {
            walls: [mean.clone(), -mean].map(level),
            temperature: Dyadic::ZERO,
            mean: mean.clone(),
        }
    }

    /// Cuts off the scores of moving first where moving first stops being an advantage.
    fn between(mut walls: [Wall; 2]) -> Self {
        let meeting = stretches(&walls[0], &walls[1]).find_map(|(left, right, end)| {
            let gap = &left.score + &right.score;
            let rise = match (left.falls, right.falls) {
                _ if gap.is_zero() => gap,
                (true, true) => gap.half(),
                (false, false) => return None,
                _ => gap,
            };
            let tax = &left.tax + &rise;
            end.is_none_or(|end| tax <= *end).then(|| left.at(&tax))
        });
        let Corner { tax: temperature, score: mean, .. } = meeting.expect("both walls end falling");
        for (wall, score) in walls.iter_mut().zip([mean.clone(), -&mean]) {
            wall.0.retain(|corner| corner.tax < temperature);
            wall.push(Corner { tax: temperature.clone(), score, falls: false });
        }
        Self { walls, temperature, mean }
    }
}

impl Wall {
    fn push(&mut self, corner: Corner) {
        if self.0.last().is_none_or(|last| last.falls != corner.falls) {
            self.0.push(corner);
        }
    }

    /// The score of moving to a game in which the opponent has this wall: minus it, minus the tax.
    fn after_move(self) -> Self {
        let turn =
            |Corner { tax, score, falls }| Corner { score: -&(&score + &tax), tax, falls: !falls };
        Self(self.0.into_iter().map(turn).collect())
    }

    fn lowest(&self, other: &Self) -> Self {
        let mut lowest = Self::default();
        for (a, b, end) in stretches(self, other) {
            let (low, high) =
                if (&a.score, !a.falls) <= (&b.score, !b.falls) { (a, b) } else { (b, a) };
            let crossing = &low.tax + &(&high.score - &low.score);
            let crosses = high.falls && !low.falls && end.is_none_or(|end| crossing < *end);
            lowest.push(low);
            if crosses {
                lowest.push(high.at(&crossing));
            }
        }
        lowest
    }
}

impl Corner {
    /// The point further along the same line.
    fn at(&self, tax: &Dyadic) -> Self {
        let drop = if self.falls { tax - &self.tax } else { Dyadic::ZERO };
        Self { tax: tax.clone(), score: &self.score - &drop, falls: self.falls }
    }
}

/// The stretches on which both walls are straight: where each starts, and the tax at the end.
fn stretches<'a>(
    a: &'a Wall,
    b: &'a Wall,
) -> impl Iterator<Item = (Corner, Corner, Option<&'a Dyadic>)> {
    let mut taxes: Vec<&Dyadic> = a.0.iter().chain(&b.0).map(|corner| &corner.tax).collect();
    taxes.sort();
    taxes.dedup();
    let point =
        |wall: &Wall, tax: &Dyadic| wall.0[wall.0.partition_point(|c| c.tax <= *tax) - 1].at(tax);
    (0..taxes.len())
        .map(move |at| (point(a, taxes[at]), point(b, taxes[at]), taxes.get(at + 1).copied()))
}
