//! Retrograde analysis: outcomes where positions can repeat, found backwards from the ends.
//!
//! A position is won once one option is known to be lost, and lost once all are known to be won.
//! What is never settled is a draw. Positions from which nothing can repeat serve as the ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::components::{Components, distinct, next_number, replace};
use super::growth::Growth;
use super::meter::Meter;
use super::solver::Solver;
use super::store::{Store, UNKNOWN};
use crate::budgeted::BudgetedVec;
use crate::game::{Impartial, Position, Theory};
use crate::{Budget, Convention, Number, Outcome, Result, Side, completed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Settled {
    pub outcome: Outcome,
    /// The moves until nothing can repeat, if the winner hurries and the loser delays.
    pub distance: u32,
}

const DRAW: Settled = Settled { outcome: Outcome::D, distance: 0 };

/// The sums settled so far under one convention.
pub(super) struct Retrograde<P> {
    components: Components<P>,
    /// Each sum's index in `settled`.
    numbers: Store<Vec<u32>>,
    settled: BudgetedVec<Settled>,
}

impl<P> Default for Retrograde<P> {
    fn default() -> Self {
        let (components, numbers, settled) = Default::default();
        Self { components, numbers, settled }
    }
}

/// The sums that are new to one analysis, and the moves out of them.
#[derive(Default)]
struct Graph {
    /// The number of the first new sum.
    first: usize,
    sums: BudgetedVec<Vec<u32>>,
    /// For each new sum, how many of its options are not yet known to be won by the opponent.
    undecided: BudgetedVec<u32>,
    /// Each move, as its end and then its start.
    moves: BudgetedVec<(u32, u32)>,
}

impl<P: Position> Retrograde<P> {
    pub fn settle<G: Impartial<Position = P>, T: Theory<G>>(
        &mut self,
        solver: &mut Solver<G, T>,
        sum: &[P],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Settled> {
        let mut root = Vec::new();
        number_parts(&mut self.components, &**solver.game(), sum, &mut root, budget)?;
        root.sort_unstable();
        if let Some(number) = self.numbers.get(&root) {
            return Ok(self.settled[number as usize]);
        }
        let mut graph = Graph { first: self.settled.len(), ..Graph::default() };
        let explored = self.explore(solver, &root, &mut graph, convention, budget);
        if let Err(error) = explored.and_then(|()| self.work_back(&mut graph, budget)) {
            graph.sums.iter().for_each(|sum| self.numbers.update(sum, UNKNOWN));
            self.settled.truncate(graph.first);
            return Err(error);
        }
        Ok(self.settled[graph.first])
    }

    fn number_sum(&mut self, sum: &Vec<u32>, graph: &mut Graph, budget: &Budget) -> Result<u32> {
        if let Some(number) = self.numbers.get(sum) {
            return Ok(number);
        }
        let number = next_number(self.settled.len())?;
        graph.sums.push_owning(sum.clone(), sum.heap_bytes().max(32), budget)?;
        graph.undecided.push(0, budget)?;
        self.settled.push(DRAW, budget)?;
        self.numbers.insert(sum, number, budget).map(|()| number)
    }

    /// Numbers all that `root` leads to, depth first, and settles the ends.
    fn explore<G: Impartial<Position = P>, T: Theory<G>>(
        &mut self,
        solver: &mut Solver<G, T>,
        root: &Vec<u32>,
        graph: &mut Graph,
        convention: Convention,
        budget: &Budget,
    ) -> Result<()> {
        let (game, mut growth) = (Arc::clone(solver.game()), Growth::default());
        let (mut unexplored, mut to, mut meter) =
            (BudgetedVec::default(), Vec::new(), Meter::new(budget));
        unexplored.push(self.number_sum(root, graph, budget)?, budget)?;
        while let Some(start) = unexplored.pop() {
            meter.count_position()?;
            let from = graph.sums[start as usize - graph.first].clone();
            let position = |&number: &u32| self.components.positions[number as usize].clone();
            let sum: Vec<P> = from.iter().map(position).collect();
            if !solver.can_repeat(&sum, budget)? {
                self.settled[start as usize].outcome = solver.outcome(&sum, convention, budget)?;
                continue;
            }
            let before = graph.moves.len();
            for place in distinct(&from) {
                let options = self.components.options(
                    (from[place], Side::Left),
                    budget,
                    |position, moves| game.moves(position, moves),
                    |components, sum, numbers| {
                        number_parts(components, &*game, sum, numbers, budget)
                    },
                )?;
                for leaves in options.iter() {
                    replace(&from, place, leaves, &mut to);
                    let known = self.settled.len();
                    let end = self.number_sum(&to, graph, budget)?;
                    if self.settled.len() > known {
                        unexplored.push(end, budget)?;
                    }
                    meter.spend(1 + to.len() as u64 / 8)?;
                    graph.moves.push((end, start), budget)?;
                }
            }
            let moves = graph.moves.len() - before;
            graph.undecided[start as usize - graph.first] = next_number(moves)?;
            let size =
                sum.iter().fold(sum.len() as Number, |all, part| all.saturating_add(part.size()));
            growth.note(size, (moves * sum.len()) as u64)?;
        }
        meter.settle()
    }

    /// Takes the settled positions nearest first, so that each distance is final when it is set.
    fn work_back(&mut self, graph: &mut Graph, budget: &Budget) -> Result<()> {
        graph.moves.sort_unstable();
        let _queue_claim = budget.reserve(graph.moves.len() * size_of::<(u32, u32)>())?;
        let ends = graph.moves.chunk_by(|a, b| a.0 == b.0).map(|into| into[0].0);
        let mut queue: BinaryHeap<_> = ends
            .filter(|&end| self.settled[end as usize] != DRAW)
            .map(|end| Reverse((self.settled[end as usize].distance, end)))
            .collect();
        while let Some(Reverse((distance, end))) = queue.pop() {
            let is_lost = self.settled[end as usize].outcome == Outcome::P;
            let into = &graph.moves[graph.moves.partition_point(|step| step.0 < end)..];
            for &(_, start) in into.iter().take_while(|step| step.0 == end) {
                budget.spend(1)?;
                let undecided = &mut graph.undecided[start as usize - graph.first];
                *undecided -= 1;
                if self.settled[start as usize] == DRAW && (is_lost || *undecided == 0) {
                    let outcome = Outcome::won_if(is_lost);
                    self.settled[start as usize] = Settled { outcome, distance: distance + 1 };
                    queue.push(Reverse((distance + 1, start)));
                }
            }
        }
        Ok(())
    }
}

/// Appends the number of each part of a sum.
fn number_parts<P: Position>(
    components: &mut Components<P>,
    game: &impl Impartial<Position = P>,
    sum: &[P],
    numbers: &mut Vec<u32>,
    budget: &Budget,
) -> Result<()> {
    let mut add = |part: &P| {
        let mut part = part.clone();
        game.canonical(&mut part);
        numbers.push(components.number(&part, budget)?);
        Ok(())
    };
    completed(sum.iter().try_for_each(|position| match game.has_own_ending() {
        true => add(position),
        false => game.parts(position, &mut add),
    }))
    .map(drop)
}
