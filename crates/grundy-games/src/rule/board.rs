//! A rule's moves, as moves of a whole position.

use std::cell::RefCell;
use std::sync::Arc;

use grundy_core::ErrorKind;
use grundy_rules::{Arity, Generator, Rule};

use super::shape::{Layout, RuleShape};
use crate::prelude::*;

/// The steps spent on learning whether an empty heap has moves.
const STEPS_FOR_EMPTY_HEAP: u64 = 1_000_000;

pub struct Board {
    pub rule: Arc<Rule>,
    pub shape: RuleShape,
    /// Whether a heap of 0 has no moves, so that a split need not show it.
    zero_is_dead: bool,
    /// For each list of the rule. Whoever is handed a move may ask for further moves meanwhile.
    idle_generators: [RefCell<Vec<Generator>>; 2],
}

impl Board {
    pub fn new(rule: &Arc<Rule>, budget: &Budget) -> Result<Self> {
        let mut zero_is_dead = rule.arity == Arity::Heap;
        for list in 0..if rule.is_partizan() { 2 } else { 1 } {
            let has_no_moves =
                |budget: &Budget| Ok(Generator::new(rule, list).moves(&[0], budget)?.count() == 0);
            // A rule may fault at 0 and never get there.
            zero_is_dead = zero_is_dead
                && match budget.attempt(STEPS_FOR_EMPTY_HEAP, has_no_moves) {
                    Err(error) if error.kind() == ErrorKind::BadInput => false,
                    found => found? == Some(true),
                };
        }
        let (shape, idle_generators) = (RuleShape::of(rule), Default::default());
        Ok(Self { rule: Arc::clone(rule), shape, zero_is_dead, idle_generators })
    }

    /// The numbers of a part as the rule sees them.
    pub fn numbers(&self, part: &[Number], numbers: &mut Vec<i64>) -> Result<()> {
        numbers.clear();
        for &n in part {
            let Ok(n) = i64::try_from(n) else {
                refuse!(
                    "{n} does not fit in the 64 bits of a rule's numbers; the largest is {}",
                    i64::MAX
                );
            };
            numbers.push(n);
        }
        if self.shape.unordered {
            numbers.sort_unstable();
        }
        Ok(())
    }

    pub fn moves(&self, list: usize, from: &[Number], moves: &mut Moves) -> Flow {
        let idle = self.idle_generators[list].borrow_mut().pop();
        let mut generator = idle.unwrap_or_else(|| Generator::new(&self.rule, list));
        let (mut numbers, mut to) = (Vec::new(), Vec::new());
        let flow = self.shape.parts(from).try_for_each(|(stretch, part)| {
            self.numbers(part, &mut numbers)?;
            generator.moves(&numbers, moves.budget)?.iter().try_for_each(|parts| {
                to.clear();
                to.extend_from_slice(&from[..stretch.start]);
                parts.for_each(|part| self.shape.append(&mut to, part));
                if let Layout::Heaps(_) = self.shape.layout {
                    self.tidy_heaps(&mut to, stretch.start);
                }
                to.extend_from_slice(&from[stretch.end..]);
                self.shape.align(from, &mut to);
                moves.to(&to)
            })
        });
        self.idle_generators[list].borrow_mut().push(generator);
        flow
    }

    /// Writes the heaps from `start` on as built-in games do: the smaller first, and a 0 only if
    /// nothing else is left.
    fn tidy_heaps(&self, heaps: &mut Position, start: usize) {
        heaps[start..].sort_unstable();
        if self.zero_is_dead {
            let zeros = heaps[start..].partition_point(|&heap| heap == 0);
            heaps.drain(start..start + zeros);
            heaps.resize(heaps.len().max(start + 1), 0);
        }
    }

    pub fn simplify(&self, position: &mut Position) {
        match self.shape.layout {
            Layout::Heaps(_) => {
                position.retain(|&heap| heap > 0 || !self.zero_is_dead);
                position.sort_unstable();
            }
            Layout::Whole(_) if self.shape.unordered => position.sort_unstable(),
            Layout::Whole(_) => {}
            Layout::Parts(_) => {
                let stretches =
                    self.shape.parts(position).map(|(stretch, _)| position[stretch].to_vec());
                let mut parts: Vec<Position> = stretches.collect();
                if self.shape.unordered {
                    parts.iter_mut().for_each(|part| part[1..].sort_unstable());
                }
                parts.sort_unstable();
                *position = parts.concat();
            }
        }
    }
}
