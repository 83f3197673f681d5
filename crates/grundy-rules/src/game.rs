//! A rule as a game for the shared search.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use grundy_core::game::{Impartial, Moves, Partizan, Position};
use grundy_core::search::Solver;
use grundy_core::{Flow, Side};

use crate::eval::Run;
use crate::generator::Generator;
use crate::rule::Rule;
use crate::values::RuleValues;

/// A type that holds the numbers of a rule's position: `u64` for a heap, `[u64; 2]` for a pair, and
/// `Vec<u64>` for any. Each number is at most `i64::MAX`.
pub trait RulePosition: Position + Default {
    /// How many numbers it has, if that is fixed.
    const WIDTH: Option<usize>;

    /// Its numbers.
    fn numbers(&self) -> &[u64];

    /// Its numbers, to be put in another order.
    fn numbers_mut(&mut self) -> &mut [u64];

    /// Makes it the position with these numbers, none of which is negative.
    fn set(&mut self, numbers: &[i64]);
}

impl RulePosition for u64 {
    const WIDTH: Option<usize> = Some(1);

    fn numbers(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    fn numbers_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }

    #[inline(always)]
    fn set(&mut self, numbers: &[i64]) {
        *self = numbers[0] as u64;
    }
}

impl RulePosition for [u64; 2] {
    const WIDTH: Option<usize> = Some(2);

    fn numbers(&self) -> &[u64] {
        self
    }

    #[inline(always)]
    fn numbers_mut(&mut self) -> &mut [u64] {
        self
    }

    #[inline(always)]
    fn set(&mut self, numbers: &[i64]) {
        *self = [numbers[0] as u64, numbers[1] as u64];
    }
}

impl RulePosition for Vec<u64> {
    const WIDTH: Option<usize> = None;

    fn numbers(&self) -> &[u64] {
        self
    }

    #[inline(always)]
    fn numbers_mut(&mut self) -> &mut [u64] {
        self
    }

    #[inline(always)]
    fn set(&mut self, numbers: &[i64]) {
        self.clear();
        self.extend(numbers.iter().map(|&n| n as u64));
    }
}

/// The game that a rule defines: [`Impartial`] if it has `moves`, and [`Partizan`] if it has `left`
/// and `right`. Nothing says that play ends, so the search watches for repetition and growth.
#[derive(Debug)]
pub struct RuleGame<P> {
    rule: Arc<Rule>,
    is_unordered: bool,
    /// Spare room to evaluate each list in. A search asks for further moves while it takes some.
    idle: [Mutex<Vec<Generator>>; 2],
    position: PhantomData<fn() -> P>,
}

impl<P: RulePosition> RuleGame<P> {
    /// `None` if `P` cannot hold the rule's positions.
    pub fn new(rule: &Arc<Rule>) -> Option<Self> {
        let (is_unordered, idle) = (rule.is_unordered(), Default::default());
        let game = Self { rule: Arc::clone(rule), is_unordered, idle, position: PhantomData };
        (P::WIDTH.is_none() || P::WIDTH == rule.arity.width()).then_some(game)
    }

    /// The solver of an impartial rule.
    pub fn solver(self) -> Solver<Self, RuleValues> {
        let values = RuleValues::new(Generator::new(&self.rule, 0));
        Solver::with_theory(self, values)
    }

    #[inline(always)]
    fn send_list(&self, list: usize, from: &P, moves: &mut impl Moves<P>) -> Flow {
        let idle = || self.idle[list].lock().unwrap_or_else(PoisonError::into_inner);
        let mut generator = idle().pop().unwrap_or_else(|| Generator::new(&self.rule, list));
        let flow = match generator.moves_from(from.numbers(), moves.budget()) {
            Ok(entries) => entries.runs().try_for_each(|run| send_run(run, moves)),
            Err(error) => Err(error.into()),
        };
        idle().push(generator);
        flow
    }
}

/// Moves to one part and to two have loops of their own.
fn send_run<P: RulePosition>(run: Run, moves: &mut impl Moves<P>) -> Flow {
    let mut to = [P::default(), P::default()];
    match *run.widths {
        [width] if width > 0 => {
            for numbers in run.numbers.chunks_exact(P::WIDTH.unwrap_or(width)) {
                to[0].set(numbers);
                moves.to(&to[0])?;
            }
        }
        [first, second] if first > 0 => {
            let [first, second] = [first, second].map(|width| P::WIDTH.unwrap_or(width));
            for numbers in run.numbers.chunks_exact(first + second) {
                to[0].set(&numbers[..first]);
                to[1].set(&numbers[first..]);
                moves.to_sum(&to)?;
            }
        }
        _ => {
            let mut to = vec![P::default(); run.widths.len()];
            for parts in run.iter() {
                to.iter_mut().zip(parts).for_each(|(part, numbers)| part.set(numbers));
                moves.to_sum(&to)?;
            }
        }
    }
    Ok(())
}

impl<P: RulePosition> Impartial for RuleGame<P> {
    type Position = P;

    fn moves(&self, from: &P, moves: &mut impl Moves<P>) -> Flow {
        self.send_list(0, from, moves)
    }

    #[inline(always)]
    fn canonical(&self, position: &mut P) {
        if P::WIDTH != Some(1) && self.is_unordered && !position.numbers_mut().is_sorted() {
            position.numbers_mut().sort_unstable();
        }
    }

    fn always_ends(&self) -> bool {
        false
    }
}

/// A rule with `moves` gives both sides those.
impl<P: RulePosition> Partizan for RuleGame<P> {
    type Position = P;

    fn moves(&self, from: &P, side: Side, moves: &mut impl Moves<P>) -> Flow {
        self.send_list(if self.rule.is_partizan() { side as usize } else { 0 }, from, moves)
    }

    fn canonical(&self, position: &mut P) {
        Impartial::canonical(self, position);
    }

    fn always_ends(&self) -> bool {
        false
    }
}
