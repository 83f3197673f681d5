//! Policies that answer the other player's last few moves, and what comes of them in the long run.

use std::collections::BTreeMap;
use std::fmt;

use grundy_core::BudgetedVec;

use crate::prelude::standalone::*;

const MOST_MEMORY: usize = 10;

/// The shares of the rounds in which the first and the second player play CC, CD, DC and DD.
pub type Outcomes = [Rational; 4];

/// An answer to each history of the other player's last m moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy(Vec<bool>);

impl Policy {
    /// `answers` says for each history, read as a binary number with D as 1 and the oldest move
    /// first, whether to play D. There are 2^m of them, for m up to 10.
    pub fn new(answers: Vec<bool>) -> Result<Self> {
        if !answers.len().is_power_of_two() {
            refuse!("a policy has 1, 2, 4, 8, ... answers, not {}", answers.len());
        }
        at_most(answers.len().ilog2().into(), MOST_MEMORY, "remembered moves")?;
        Ok(Self(answers))
    }

    /// Reads the answers as letters: `CD` is tit-for-tat.
    pub fn read(word: &str) -> Result<Self> {
        let shown = words::quoted(word);
        let defects = |letter: char| match letter.to_ascii_uppercase() {
            'C' => Ok(false),
            'D' => Ok(true),
            _ => refuse!(
                "{shown} is not a policy; write it with C and D, such as CD for tit-for-tat"
            ),
        };
        let answers = word.chars().map(defects).collect::<Result<Vec<_>>>()?;
        if !answers.len().is_power_of_two() {
            refuse!("{shown} has {} letters; a policy has 1, 2, 4, 8, ... of them", answers.len());
        }
        Self::new(answers)
    }

    /// In dictionary order.
    pub(super) fn all(memory: usize) -> impl ExactSizeIterator<Item = Self> {
        let letters = 1 << memory;
        let spelt = move |code: usize| (0..letters).rev().map(|at| code >> at & 1 == 1).collect();
        (0..1 << letters).map(spelt).map(Self)
    }

    fn memory(&self) -> usize {
        self.0.len().ilog2() as usize
    }

    /// For each k, how many memories of k D's are answered with C, and how many with D.
    fn profile(&self) -> Vec<[usize; 2]> {
        let mut counts = vec![[0; 2]; self.memory() + 1];
        for (memory, &defects) in self.0.iter().enumerate() {
            counts[memory.count_ones() as usize][usize::from(defects)] += 1;
        }
        counts
    }

    /// Whether it answers D to k/m of the memories that hold k D's, for each k.
    pub fn is_tit_for_tat(&self) -> bool {
        let memory = self.memory();
        memory > 0 && self.profile().iter().enumerate().all(|(k, [c, d])| d * memory == k * (c + d))
    }

    /// The two moves of a round are independent, as the policy sees only earlier ones.
    pub(super) fn against_rate(&self, rate: &Rational, budget: &Budget) -> Result<Outcomes> {
        budget.spend(200 + self.0.len() as u64)?;
        let (rest, mut own) = (Rational::ONE - rate, Rational::ZERO);
        for (defections, [answers, _]) in self.profile().into_iter().enumerate() {
            let chance = rate.pow((self.memory() - defections) as _) * rest.pow(defections as _);
            own += chance * Rational::from(answers);
        }
        let own_rest = Rational::ONE - &own;
        Ok([&own * rate, own * &rest, &own_rest * rate, own_rest * rest])
    }

    /// The mean over all pairs of starting memories.
    pub(super) fn against(&self, other: &Self, budget: &Budget) -> Result<Outcomes> {
        self.mean_over_starts(other, self.0.len() * other.0.len(), budget)
    }

    pub(super) fn after_nice_start(&self, other: &Self, budget: &Budget) -> Result<Outcomes> {
        self.mean_over_starts(other, 1, budget)
    }

    /// The outcome of a round and the next state. A state is the two memories, written end to end.
    fn step(&self, other: &Self, state: usize) -> (usize, usize) {
        let (own_mask, their_mask) = (self.0.len() - 1, other.0.len() - 1);
        let (own, theirs) = (state >> other.memory(), state & their_mask);
        let (first, second) = (usize::from(self.0[own]), usize::from(other.0[theirs]));
        let next =
            ((2 * own + second) & own_mask) << other.memory() | ((2 * theirs + first) & their_mask);
        (2 * first + second, next)
    }

    /// Each of the first `starts` states leads to a cycle, and only that counts in the long run.
    fn mean_over_starts(&self, other: &Self, starts: usize, budget: &Budget) -> Result<Outcomes> {
        const UNSEEN: u32 = u32::MAX;
        const ON_PATH: u32 = u32::MAX - 1;
        let states = self.0.len() * other.0.len();
        let mut cycle_of = BudgetedVec::filled(UNSEEN, states, budget)?;
        let mut path = BudgetedVec::default();
        // For each cycle: its rounds of each outcome, and the starts that lead to it.
        let mut cycles: Vec<([u64; 4], u64)> = Vec::new();
        budget.spend(200 + states as u64)?;
        for start in 0..starts {
            let mut state = start;
            while cycle_of[state] == UNSEEN {
                cycle_of[state] = ON_PATH;
                path.push(state, budget)?;
                state = self.step(other, state).1;
            }
            if cycle_of[state] == ON_PATH {
                let mut rounds = [0; 4];
                for &member in path.iter().skip_while(|&&earlier| earlier != state) {
                    rounds[self.step(other, member).0] += 1;
                }
                cycle_of[state] = cycles.len() as u32;
                cycles.push((rounds, 0));
            }
            let cycle = cycle_of[state];
            while let Some(passed) = path.pop() {
                cycle_of[passed] = cycle;
            }
            cycles[cycle as usize].1 += 1;
        }
        // Cycles of one length share a denominator.
        let mut by_length = BTreeMap::<u64, [u64; 4]>::new();
        for (rounds, basin) in cycles {
            let sums = by_length.entry(rounds.iter().sum()).or_default();
            sums.iter_mut().zip(rounds).for_each(|(sum, count)| *sum += count * basin);
        }
        Ok(std::array::from_fn(|outcome| {
            let shares =
                by_length.iter().map(|(length, sums)| ratio(sums[outcome], length * starts as u64));
            shares.fold(Rational::ZERO, |sum, share| sum + share)
        }))
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&defects| f.write_str(if defects { "D" } else { "C" }))
    }
}
