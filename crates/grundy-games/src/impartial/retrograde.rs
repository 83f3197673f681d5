//! Outcomes where positions can repeat, found backwards from the ends.
//!
//! A position is won once one option is known to be lost, and lost once all are known to be won.
//! What is never settled is a draw. Positions from which nothing can repeat serve as the ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grundy_core::growth::Growth;
use grundy_core::key::Key;
use grundy_core::memo::Stored;
use grundy_core::moves::Moves;
use grundy_core::{
    Budget, Convention, Error, Number, Outcome, Position, Reservation, Result, completed,
};

use super::solver::Solver;

/// What a position costs: its entry in a table that may be doubling, and its place in the queues.
const BYTES_EACH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settled {
    pub outcome: Outcome,
    /// The moves until nothing can repeat, if the winner hurries and the loser delays.
    pub distance: u32,
}

const DRAW: Settled = Settled { outcome: Outcome::D, distance: 0 };

/// The positions settled so far under one convention.
#[derive(Default)]
pub struct Retrograde {
    numbering: hashbrown::HashMap<Key, u32, foldhash::fast::RandomState>,
    settled: Vec<Settled>,
    bytes: usize,
    claim: Reservation,
}

/// The moves out of the positions that are new to this search.
#[derive(Default)]
struct Graph {
    /// The number of the first new position.
    first: usize,
    /// For each new position, how many of its moves are not yet known to lose.
    hopes: Vec<u32>,
    /// Each move, as its end and then its start.
    moves: Vec<(u32, u32)>,
    claim: Reservation,
}

impl Retrograde {
    pub fn settle(
        &mut self,
        solver: &Solver,
        root: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Settled> {
        let key = key_of(solver, root, &mut Vec::new());
        if let Some(&number) = self.numbering.get(&key) {
            return Ok(self.settled[number as usize]);
        }
        let (first, bytes) = (self.settled.len(), self.bytes);
        let graph = self.explore(solver, key, convention, budget);
        if let Err(error) = graph.and_then(|graph| self.work_back(graph, budget)) {
            self.numbering.retain(|_, number| (*number as usize) < first);
            self.settled.truncate(first);
            self.bytes = bytes;
            return Err(error);
        }
        Ok(self.settled[first])
    }

    fn add(&mut self, key: Key, budget: &Budget) -> Result<u32> {
        self.bytes += BYTES_EACH + 2 * key.heap_bytes();
        self.claim.resize(self.bytes, budget)?;
        let number = u32::try_from(self.settled.len())
            .map_err(|_| Error::out_of_reach("more than 2^32 positions can repeat"))?;
        budget.count_positions(1);
        self.numbering.insert(key, number);
        self.settled.push(DRAW);
        Ok(number)
    }

    /// Numbers all that `root` leads to, and settles the ends.
    fn explore(
        &mut self,
        solver: &Solver,
        root: Key,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Graph> {
        let mut graph = Graph { first: self.settled.len(), ..Graph::default() };
        let mut unexplored = vec![(self.add(root.clone(), budget)?, root)];
        let (mut growth, mut from, mut scratch) = (Growth::default(), Vec::new(), Vec::new());
        while let Some((start, key)) = unexplored.pop() {
            key.unpack(&mut from);
            if !solver.game.can_repeat(&from, budget)? {
                self.settled[start as usize].outcome = solver.outcome(&from, convention, budget)?;
                continue;
            }
            let (before, mut numbers) = (graph.moves.len(), 0);
            let mut visit = |to: &[Number]| {
                let key = key_of(solver, to, &mut scratch);
                let end = match self.numbering.get(&key) {
                    Some(&end) => end,
                    None => {
                        let end = self.add(key.clone(), budget)?;
                        unexplored.push((end, key));
                        end
                    }
                };
                numbers += to.len();
                graph.claim.make_room(&mut graph.moves, 1, budget)?;
                graph.moves.push((end, start));
                Ok(())
            };
            completed(solver.game.moves(&from, &mut Moves::new(budget, &mut visit)))?;
            graph.hopes.resize(self.settled.len() - graph.first, 0);
            graph.hopes[start as usize - graph.first] = (graph.moves.len() - before) as u32;
            growth.note(from.iter().copied(), numbers)?;
        }
        Ok(graph)
    }

    /// Takes the settled positions nearest first, so that each distance is final when it is set.
    fn work_back(&mut self, mut graph: Graph, budget: &Budget) -> Result<()> {
        graph.moves.sort_unstable();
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
                let hopes = &mut graph.hopes[start as usize - graph.first];
                *hopes -= 1;
                if self.settled[start as usize] == DRAW && (is_lost || *hopes == 0) {
                    let outcome = Outcome::won_if(is_lost);
                    self.settled[start as usize] = Settled { outcome, distance: distance + 1 };
                    queue.push(Reverse((distance + 1, start)));
                }
            }
        }
        Ok(())
    }
}

fn key_of(solver: &Solver, position: &[Number], scratch: &mut Position) -> Key {
    scratch.clear();
    scratch.extend_from_slice(position);
    solver.game.simplify(scratch);
    Key::of(scratch)
}
