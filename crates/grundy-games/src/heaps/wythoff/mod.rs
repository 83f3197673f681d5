//! Wythoff's game: take from one heap, or equally from both.

mod nim_values;
mod pairs;
mod teaching;
mod theory;

use grundy_core::NUMBER_LIMIT;

use crate::prelude::*;
use crate::shapes::tuple::Tuple;
pub use theory::WythoffTheory;

static WYTHOFF: Family = Family {
    name: "wythoff",
    title: "Wythoff's game",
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
    findings: &[
        Finding {
            paper: "Wythoff (1907)",
            commands: &[
                "check example:wythoff.game 'P == (min(p) == (abs(x - y) + isqrt(5 * (x - y) ** \
                 2)) // 2)' --to 60,60",
            ],
            shows: "A search finds the pairs of the golden ratio: `the claim holds`.",
            standing: Standing::Classical,
        },
        Finding {
            paper: "Komaki, Miyadera and Murakami, arXiv 2510.11767",
            commands: &[
                "check wythoff:terminal=2 'max(p) < 8 or (g == 1) == (min(p) == (abs(x - y) + \
                 isqrt(5 * (x - y) ** 2)) // 2)' --to 200,200",
            ],
            shows: "If play stops at 2 coins, Wythoff's pairs have the value 1: `the claim \
                    holds`.",
            standing: Standing::Agrees,
        },
        Finding {
            paper: "Komaki, Miyadera and Murakami, arXiv 2605.01435",
            commands: &["solve wythoff:terminal=5 6 12"],
            shows: "At the first pair beyond the terminal set, `the player to move loses`. Their \
                    description by Fibonacci numbers was not seen.",
            standing: Standing::NotCompared,
        },
    ],
    verbs: Verb::TABULATED,
    opening: "wythoff <Heaps=5 7>",
    study: "... --to 20,20",
    sketch: &["() () () _ _ . .", "() () () () () _ _"],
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
    let game = Wythoff::new(spec.number("terminal")?.unwrap_or(0))?;
    let theory = WythoffTheory::of(&game);
    Ok(Game::impartial(game, theory))
}

/// Wythoff's game. A position is the sizes of the two heaps.
#[derive(Clone, Debug)]
pub struct Wythoff {
    terminal: Number,
    shape: Tuple,
}

impl Wythoff {
    /// The game that stops once at most `terminal` coins are left. That is 0 in the classic game,
    /// and may have up to 36 digits.
    pub fn new(terminal: Number) -> Result<Self> {
        if terminal >= NUMBER_LIMIT {
            refuse!("the terminal sum may have at most 36 digits");
        }
        let shape = Tuple::of(2, "take 2 from heap 1 or take 2 from both");
        Ok(Self {
            terminal,
            shape: Tuple { sample: (2..=2, terminal / 2 + 2..=terminal + 14), ..shape },
        })
    }

    /// A solver that gives normal outcomes for heaps of up to 36 digits, and nim values from a table.
    pub fn solver(self) -> Solver<Self, WythoffTheory> {
        let theory = WythoffTheory::of(&self);
        Solver::with_theory(self, theory)
    }

    fn is_over(&self, [x, y]: [Number; 2]) -> bool {
        x.saturating_add(y) <= self.terminal
    }
}

impl Impartial for Wythoff {
    type Position = [Number; 2];

    fn moves(&self, &[x, y]: &[Number; 2], moves: &mut impl Moves<[Number; 2]>) -> Flow {
        if self.is_over([x, y]) {
            return Ok(());
        }
        for taken in 1..=x.max(y) {
            for (first, second) in [(taken, 0), (0, taken), (taken, taken)] {
                if first <= x && second <= y {
                    moves.to(&[x - first, y - second])?;
                }
            }
        }
        Ok(())
    }

    fn canonical(&self, heaps: &mut [Number; 2]) {
        heaps.sort_unstable();
    }
}

#[cfg(test)]
mod tests;
