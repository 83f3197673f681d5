//! Forecasts the next coin, by experts who each bet on what followed the last few coins before.

use std::f64::consts::LN_2;
use std::fmt;

/// A forecast as near to 1/2 as this is a pass.
const MARGIN: f64 = 1e-9;

/// Contexts of this length are counted whatever the memory, to find habits in.
pub const LONGEST_HABIT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coin {
    Heads,
    Tails,
}

impl Coin {
    pub const BOTH: [Self; 2] = [Self::Heads, Self::Tails];

    pub fn named(letter: char) -> Option<Self> {
        match letter {
            'H' | 'h' => Some(Self::Heads),
            'T' | 't' => Some(Self::Tails),
            _ => None,
        }
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn word(self) -> &'static str {
        ["heads", "tails"][self as usize]
    }
}

impl fmt::Display for Coin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["H", "T"][*self as usize])
    }
}

/// Some coins in a row, as a 1 followed by a binary digit for each, the latest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Context(usize);

impl Context {
    pub const EMPTY: Self = Self(1);

    pub fn all(length: usize) -> impl Iterator<Item = Self> {
        (1 << length..2 << length).map(Self)
    }

    pub fn length(self) -> usize {
        self.0.ilog2() as usize
    }

    pub fn then(self, coin: Coin) -> Self {
        Self(2 * self.0 + coin as usize)
    }

    /// The last `length` coins, if there are as many.
    pub fn last(self, length: usize) -> Option<Self> {
        (self.0 >> length > 0).then(|| Self(1 << length | (self.0 & ((1 << length) - 1))))
    }
}

impl fmt::Display for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.length()).rev().try_for_each(|age| Coin::BOTH[self.0 >> age & 1].fmt(f))
    }
}

#[derive(Clone)]
pub struct Predictor {
    pub wins: u64,
    pub losses: u64,
    pub passes: u64,
    pub longest_run: u64,
    run: u64,
    /// How often each context was followed by heads, and by tails.
    followers: Vec<[u64; 2]>,
    recent: Context,
    /// The logarithm of each expert's share of the wealth. Kept apart from the total, which may be
    /// huge, the shares that matter keep all their digits.
    log_shares: Vec<f64>,
    log_wealth: f64,
    most_log_wealth: f64,
    /// The forecast: the chances of heads and of tails.
    chances: [f64; 2],
}

impl Predictor {
    pub fn new(memory: usize) -> Self {
        Self {
            wins: 0,
            losses: 0,
            passes: 0,
            longest_run: 0,
            run: 0,
            followers: vec![[0; 2]; 2 << memory.max(LONGEST_HABIT)],
            recent: Context::EMPTY,
            log_shares: vec![-((memory + 1) as f64).ln(); memory + 1],
            log_wealth: 0.0,
            most_log_wealth: 0.0,
            chances: [0.5; 2],
        }
    }

    pub fn rounds(&self) -> u64 {
        self.wins + self.losses + self.passes
    }

    pub fn times(&self, context: Context, next: Coin) -> u64 {
        self.followers[context.0][next as usize]
    }

    /// The chance that the next coin is heads.
    pub fn heads(&self) -> f64 {
        self.chances[0] / (self.chances[0] + self.chances[1])
    }

    /// `None` is a pass.
    pub fn guess(&self) -> Option<Coin> {
        let lean = self.heads() - 0.5;
        (lean.abs() > MARGIN).then_some(if lean > 0.0 { Coin::Heads } else { Coin::Tails })
    }

    /// The context of the expert who pulls the forecast furthest towards `coin`.
    pub fn reason_for(&self, coin: Coin) -> Context {
        let pull =
            |&length: &usize| self.log_shares[length].exp() * (self.advice(length, coin) - 0.5);
        let strongest = (0..self.log_shares.len()).max_by(|a, b| pull(a).total_cmp(&pull(b)));
        strongest.and_then(|length| self.recent.last(length)).unwrap_or(Context::EMPTY)
    }

    pub fn bits(&self) -> f64 {
        self.log_wealth / LN_2
    }

    pub fn most_bits(&self) -> f64 {
        self.most_log_wealth / LN_2
    }

    pub fn p_value(&self) -> f64 {
        (-self.most_log_wealth).exp()
    }

    /// The chance that the expert who looks at `length` coins gives to `coin`.
    fn advice(&self, length: usize, coin: Coin) -> f64 {
        let counts = self.recent.last(length).map_or([0; 2], |context| self.followers[context.0]);
        (counts[coin as usize] as f64 + 0.5) / (counts[0] + counts[1] + 1) as f64
    }

    /// Scores a round in which `coin` was shown, and learns from it.
    pub fn see(&mut self, coin: Coin) {
        *match self.guess() {
            Some(guess) if guess == coin => &mut self.wins,
            Some(_) => &mut self.losses,
            None => &mut self.passes,
        } += 1;
        let chance = self.chances[coin as usize];
        for length in 0..self.log_shares.len() {
            self.log_shares[length] += (self.advice(length, coin) / chance).ln();
        }
        self.log_wealth += (2.0 * chance).ln();
        self.most_log_wealth = self.most_log_wealth.max(self.log_wealth);
        self.remember(coin);
        self.chances = [0.0; 2];
        for (length, log_share) in self.log_shares.iter().enumerate() {
            let share = log_share.exp();
            for side in Coin::BOTH {
                self.chances[side as usize] += share * self.advice(length, side);
            }
        }
    }

    fn remember(&mut self, coin: Coin) {
        let repeats = self.recent.last(1) == Some(Context::EMPTY.then(coin));
        self.run = if repeats { self.run + 1 } else { 1 };
        self.longest_run = self.longest_run.max(self.run);
        let longest = self.followers.len().ilog2() as usize - 1;
        for context in (0..=longest).filter_map(|length| self.recent.last(length)) {
            self.followers[context.0][coin as usize] += 1;
        }
        let longer = self.recent.then(coin);
        self.recent = longer.last(longest).unwrap_or(longer);
    }
}
