//! Coins in a row, or on the elements of a poset, of which a move turns over some.

use std::ops::RangeInclusive;

use crate::Rng;
use crate::shapes::{Sizes, size_up_to};
use grundy_core::{Number, Result, refuse};
use grundy_report::alignment::flowed;
use grundy_report::words::series;

use super::poset::{Order, Poset};
use crate::shapes::coins::labels::{Labels, is_one_of, words_of};
use crate::shapes::coins::pictures::{
    LEGEND, LETTERS, MOST_DRAWN, MOST_LISTED, face, listing, strips,
};
use crate::shapes::coins::{Coins, all_heads, all_tails, changes, read_row, tossed, turned};
use crate::shapes::scene::Scene;
use crate::shapes::{Position, Shape};

const FILLER: [&str; 12] =
    ["turn", "flip", "over", "coin", "coins", "the", "and", "&", "from", "all", "everything", "it"];
const THROUGH: [&str; 4] = ["to", "through", "-", ".."];
const BELOW: [&str; 2] = ["below", "under"];

/// How a move is best put in words. Every way is understood.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wording {
    /// "turn 2 and 5".
    Each,
    /// "turn 2 to 5".
    Interval,
    /// "turn 5 and all below".
    AllBelow,
}

pub struct OrderedCoins {
    pub order: Order,
    wording: Wording,
    labels: Labels,
}

impl OrderedCoins {
    pub fn new(order: Order, wording: Wording) -> Self {
        let labels = match &order {
            Order::Chain => Labels::Numbered,
            Order::Poset(poset) => {
                Labels::named(poset.names(), &[&FILLER[..], &THROUGH, &BELOW].concat())
            }
        };
        Self { order, wording, labels }
    }

    pub fn label(&self, coin: usize) -> String {
        self.labels.of(coin)
    }

    /// The coins that a move turns, ascending by number.
    pub fn turned_by(&self, from: &[Number], to: &[Number]) -> Result<Vec<usize>> {
        Ok(changes(from, to, "coins")?.into_iter().map(|coin| coin as usize).collect())
    }

    /// The board, perhaps with the value of each coin.
    pub fn board(&self, coins: Coins, value: Option<&dyn Fn(usize) -> Number>) -> Vec<String> {
        let len = coins.len() as usize;
        if len > MOST_DRAWN {
            return vec![format!("{len} coins, with heads on {} of them", coins.heads().count())];
        }
        let face = |coin: usize| face(coins.is_head(coin as Number));
        let mut lines = match &self.order {
            Order::Poset(poset) => self.diagram(poset, &|coin| {
                let worth = value.map_or(String::new(), |value| format!(" [{}]", value(coin)));
                format!("{} {}{worth}", face(coin), self.label(coin))
            }),
            Order::Chain => {
                let row = |label: &str, cell: &dyn Fn(usize) -> String| {
                    (label.to_string(), ' ', (0..len).map(cell).collect())
                };
                let mut rows = vec![
                    row("coin ", &|coin| self.label(coin)),
                    row("", &|coin| face(coin).into()),
                ];
                rows.extend(value.map(|value| row("value", &|coin| value(coin).to_string())));
                strips(&rows)
            }
        };
        let in_brackets = value.is_some() && matches!(self.order, Order::Poset(_));
        lines.extend([
            String::new(),
            format!("{LEGEND}{}", if in_brackets { "   [value]" } else { "" }),
        ]);
        lines
    }

    /// The highest coins first: a line for each in a small poset, and else for each level.
    fn diagram(&self, poset: &Poset, shown: &dyn Fn(usize) -> String) -> Vec<String> {
        let upwards = poset.upwards();
        let levels = upwards.chunk_by(|&a, &b| poset.height(a) == poset.height(b)).rev();
        if poset.len() > MOST_LISTED {
            let level = |coins: &[usize]| {
                let heading = format!("level {}:", poset.height(coins[0]));
                flowed(std::iter::once(heading).chain(coins.iter().map(|&coin| shown(coin))))
            };
            return levels.map(level).collect::<Vec<_>>().join(&String::new());
        }
        let row = |&coin: &usize| {
            let lower =
                series(poset.covered_by(coin).into_iter().map(|low| self.label(low)), "and");
            (shown(coin), if lower.is_empty() { lower } else { format!("above {lower}") })
        };
        listing(&levels.flatten().map(row).collect::<Vec<_>>())
    }

    /// The words of a move that carry meaning, with `2-5` and `2..5` taken apart.
    fn meaningful_words(&self, phrase: &str, len: usize) -> Vec<String> {
        let is_name = |word: &str| matches!(self.labels.find(word, "coin", len), Ok(Some(_)));
        let mut words = Vec::new();
        for word in words_of(phrase).into_iter().filter(|word| !is_one_of(word, &FILLER)) {
            let ends = ["..", "-", "–"].into_iter().find_map(|sign| word.split_once(sign));
            match ends.filter(|(a, b)| !a.is_empty() && !b.is_empty() && !is_name(&word)) {
                Some((a, b)) => words.extend([a, "to", b].map(String::from)),
                None => words.push(word),
            }
        }
        words
    }

    fn interval(&self, a: usize, b: usize) -> Result<Vec<usize>> {
        let Some(top) = self.order.greatest(&[a, b]) else {
            let (a, b) = (self.label(a), self.label(b));
            refuse!("nothing lies from {a} to {b}, as neither is below the other");
        };
        Ok([self.order.between(a + b - top, top), vec![top]].concat())
    }
}

impl Shape for OrderedCoins {
    fn parse(&self, words: &[&str]) -> Result<Position> {
        match &self.order {
            Order::Poset(poset) if words.is_empty() => Ok(all_heads(1, poset.len() as Number)),
            Order::Poset(poset) => read_row(words, Some(poset.len()), LETTERS),
            Order::Chain if words.concat().trim().is_empty() => {
                refuse!("the coins are missing; write {LETTERS}, such as THHTH")
            }
            Order::Chain => read_row(words, None, LETTERS),
        }
    }

    fn print(&self, position: &[Number]) -> String {
        Coins::of(position).letters()
    }

    fn draw(&self, position: &[Number]) -> Vec<String> {
        self.board(Coins::of(position), None)
    }

    fn scene(&self, position: &[Number]) -> Option<Scene> {
        let coins = Coins::of(position);
        let mut scene = (coins.len() as usize <= MOST_DRAWN).then(Scene::default)?;
        let mut places: Vec<_> = (0..coins.len() as usize).map(|coin| [coin as f64, 0.0]).collect();
        if let Order::Poset(poset) = &self.order {
            for level in poset.upwards().chunk_by(|&a, &b| poset.height(a) == poset.height(b)) {
                for (place, &coin) in level.iter().enumerate() {
                    let across = place as f64 - level.len() as f64 / 2.0;
                    places[coin] = [1.8 * across, -1.6 * poset.height(coin) as f64];
                    poset
                        .covered_by(coin)
                        .into_iter()
                        .for_each(|low| scene.link(places[coin], places[low]));
                }
            }
        } else {
            scene.row([0.0, 0.0]);
        }
        for (coin, at) in places.into_iter().enumerate() {
            coins.show(coin as Number, format!("coin {}", self.label(coin)), at, &mut scene);
            match self.order {
                Order::Chain => scene.label_below(at, self.label(coin)),
                Order::Poset(_) => scene.label_before(at, self.label(coin)),
            }
        }
        Some(scene)
    }

    fn how_to_click(&self) -> String {
        "Click each coin to turn over.".into()
    }

    fn sample(&self, rng: &mut Rng) -> Position {
        let Order::Poset(poset) = &self.order else { return tossed(1, rng.u128(5..=8), rng) };
        // In a large poset only the lowest coins show heads.
        let low: Vec<usize> = poset.upwards().into_iter().take(8).collect();
        let toss = tossed(1, low.len() as Number, rng);
        let heads = Coins::of(&toss).heads().map(|index| low[index as usize] as Number);
        turned(&all_tails(1, poset.len() as Number), heads)
    }

    fn sized_sample(&self, sizes: &Sizes, rng: &mut Rng) -> Option<Position> {
        let coins = size_up_to(MOST_DRAWN as Number, sizes, rng)?;
        matches!(self.order, Order::Chain).then(|| tossed(1, coins, rng))
    }

    fn how_to_move(&self, position: &[Number]) -> String {
        let top = match &self.order {
            Order::Chain => 4.min(Coins::of(position).len().saturating_sub(1) as usize),
            Order::Poset(poset) => poset.upwards().pop().unwrap_or(0),
        };
        let below = self.order.below(top);
        let (top, low) = (self.label(top), below.get(below.len() / 3).map(|&low| self.label(low)));
        match (self.wording, low) {
            (Wording::Each, Some(low)) => {
                format!(
                    "Name the coins to turn over, as in 'turn {top}' or 'turn {low} and {top}'."
                )
            }
            (Wording::Interval, Some(low)) => {
                format!("Name the coins to turn over, as in 'turn {top}' or 'turn {low} to {top}'.")
            }
            _ => format!("Name the head that you choose, as in 'turn {top}'."),
        }
    }

    fn read_move(&self, from: &[Number], phrase: &str) -> Result<Vec<Position>> {
        let len = Coins::of(from).len() as usize;
        let words = self.meaningful_words(phrase, len);
        let is_order = words_of(phrase).first().is_some_and(|first| is_one_of(first, &FILLER));
        match words.first() {
            Some(first) if is_order || self.labels.find(first, "coin", len)?.is_some() => {}
            _ => return Ok(Vec::new()),
        }
        let (mut words, mut coins) = (words.iter().peekable(), Vec::new());
        while let Some(word) = words.next() {
            let coin = self.labels.require(word, "coin", len)?;
            if words.next_if(|word| is_one_of(word, &THROUGH)).is_some() {
                let Some(other) = words.next() else { return Ok(Vec::new()) };
                coins.extend(self.interval(coin, self.labels.require(other, "coin", len)?)?);
                continue;
            }
            let is_alone = coins.is_empty() && words.peek().is_none();
            if words.next_if(|word| is_one_of(word, &BELOW)).is_some()
                || is_alone && self.wording == Wording::AllBelow
            {
                coins.extend(self.order.below(coin));
            }
            coins.push(coin);
        }
        coins.sort_unstable();
        if let Some(twice) = coins.windows(2).find(|pair| pair[0] == pair[1]) {
            refuse!(
                "coin {} is named twice, but a move turns a coin only once",
                self.label(twice[0])
            );
        }
        Ok(vec![turned(from, coins.into_iter().map(|coin| coin as Number))])
    }

    fn say_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let coins = self.turned_by(from, to).ok()?;
        Some(match self.wording {
            Wording::Interval if coins.len() > 2 => {
                let (bottom, top) = self.order.interval(&coins)?;
                format!("turn {} to {}", self.label(bottom), self.label(top))
            }
            Wording::AllBelow if coins.len() > 1 => {
                format!("turn {} and all below it", self.label(self.order.greatest(&coins)?))
            }
            _ => format!("turn {}", series(coins.iter().map(|&coin| self.label(coin)), "and")),
        })
    }

    fn locate_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let top = self.order.greatest(&self.turned_by(from, to).ok()?)?;
        Some(format!("coin {}", self.label(top)))
    }

    fn axes(&self) -> Option<RangeInclusive<usize>> {
        matches!(self.order, Order::Chain).then_some(1..=1)
    }

    /// The number n names a row of n coins, of which only the last shows heads.
    fn place(&self, numbers: &mut Position) -> bool {
        let len = numbers[0];
        numbers.insert(0, 1);
        crate::shapes::coins::turn(numbers, len.checked_sub(1));
        true
    }
}
