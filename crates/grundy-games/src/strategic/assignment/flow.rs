//! Minimum cuts, by Dinic's method: flow goes along the shortest paths that have room, until no
//! path has. Capacities are whole numbers of any size, which `petgraph`'s flows cannot hold.

use std::collections::VecDeque;

use dashu_base::BitTest;
use dashu_int::UBig;
use grundy_core::{Budget, BudgetedVec, Result};

pub const SOURCE: usize = 0;
pub const SINK: usize = 1;

/// Arcs come in pairs: the reverse of arc `a` is `a ^ 1`.
struct Arc {
    to: usize,
    room: UBig,
}

pub struct Network {
    arcs: BudgetedVec<Arc>,
    leaving: Vec<Vec<usize>>,
    /// The machine words of the longest capacity.
    words: usize,
}

pub struct Cut {
    pub capacity: UBig,
    /// Whether each node is on the source's side. Of all minimum cuts this has the least such side,
    /// so it does not depend on the order of the arcs.
    pub with_source: Vec<bool>,
}

impl Network {
    /// `nodes` counts [`SOURCE`] and [`SINK`].
    pub fn new(nodes: usize) -> Self {
        let leaving = vec![Vec::new(); nodes];
        Self { arcs: BudgetedVec::default(), leaving, words: 1 }
    }

    pub fn add(&mut self, from: usize, to: usize, capacity: UBig, budget: &Budget) -> Result<()> {
        self.words = self.words.max(1 + capacity.bit_len() / 64);
        for (from, to, room) in [(from, to, capacity), (to, from, UBig::ZERO)] {
            self.leaving[from].push(self.arcs.len());
            // An arc also owns its digits, and its entry in `leaving` with room to grow.
            let bytes = size_of::<u64>() * self.words + 2 * size_of::<usize>();
            self.arcs.push_owning(Arc { to, room }, bytes, budget)?;
        }
        budget.spend(self.words as u64)
    }

    pub fn minimum_cut(mut self, budget: &Budget) -> Result<Cut> {
        let mut capacity = UBig::ZERO;
        loop {
            budget.spend((self.leaving.len() + self.arcs.len()) as u64)?;
            let distances = self.distances();
            if distances[SINK].is_none() {
                let with_source = distances.iter().map(Option::is_some).collect();
                return Ok(Cut { capacity, with_source });
            }
            capacity += self.fill_shortest_paths(&distances, budget)?;
        }
    }

    /// From the source, over arcs with room.
    fn distances(&self) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.leaving.len()];
        let mut queue = VecDeque::from([(SOURCE, 0)]);
        distances[SOURCE] = Some(0);
        while let Some((node, distance)) = queue.pop_front() {
            for Arc { to, room } in self.leaving[node].iter().map(|&arc| &self.arcs[arc]) {
                if distances[*to].is_none() && !room.is_zero() {
                    distances[*to] = Some(distance + 1);
                    queue.push_back((*to, distance + 1));
                }
            }
        }
        distances
    }

    /// A depth-first search that never returns to an arc which it found full or leading nowhere.
    fn fill_shortest_paths(
        &mut self,
        distances: &[Option<usize>],
        budget: &Budget,
    ) -> Result<UBig> {
        let (mut tried, mut path) = (vec![0; self.leaving.len()], Vec::<usize>::new());
        let mut sent = UBig::ZERO;
        loop {
            let node = path.last().map_or(SOURCE, |&arc| self.arcs[arc].to);
            if node == SINK {
                budget.spend((4 * path.len() * self.words) as u64)?;
                let rooms = path.iter().map(|&arc| &self.arcs[arc].room);
                let amount = rooms.min().expect("the source is not the sink").clone();
                for arc in path.drain(..) {
                    self.arcs[arc].room -= &amount;
                    self.arcs[arc ^ 1].room += &amount;
                }
                sent += amount;
            } else if let Some(&arc) = self.leaving[node].get(tried[node]) {
                let Arc { to, room } = &self.arcs[arc];
                match !room.is_zero() && distances[*to] > distances[node] {
                    true => path.push(arc),
                    false => tried[node] += 1,
                }
            } else {
                let Some(arc) = path.pop() else { return Ok(sent) };
                tried[self.arcs[arc ^ 1].to] += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cut_is_the_least_of_all() {
        let (mut rng, budget) = (fastrand::Rng::with_seed(1), &Budget::new());
        for _ in 0..500 {
            let nodes = rng.usize(2..9);
            let mut arc = |_| (rng.usize(..nodes), rng.usize(..nodes), rng.u32(..6));
            let arcs = Vec::from_iter((0..3 * nodes).map(&mut arc));
            let mut network = Network::new(nodes);
            for &(from, to, capacity) in &arcs {
                network.add(from, to, capacity.into(), budget).unwrap();
            }
            let capacity = |side: u32| -> u32 {
                let crossing = arcs.iter().filter(|arc| side >> arc.0 & 1 > side >> arc.1 & 1);
                crossing.map(|arc| arc.2).sum()
            };
            let sides = (0..1 << nodes).filter(|side| side & 3 == 1 << SOURCE);
            let best = sides.min_by_key(|&side| (capacity(side), side.count_ones())).unwrap();
            let cut = network.minimum_cut(budget).unwrap();
            assert_eq!(cut.capacity, capacity(best).into());
            assert!((0..nodes).all(|node| cut.with_source[node] == (best >> node & 1 == 1)));
        }
    }
}
