//! The shortest ways from a start to a goal, and how many there are.
//!
//! This is A*, in layers. States are taken by the least length of a solution through them, and
//! then by their depth. So a state comes after all that precede it on a shortest way, and its count
//! of ways is whole when it is passed on.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};
use std::iter::successors;

use dashu_int::UBig;
use foldhash::fast::RandomState;
use grundy_core::{Budget, Error, Reservation, Result};
use hashbrown::HashTable;

/// A look-up in a large table costs about this many steps, and a new entry the second number.
const STEPS_TO_FIND: u64 = 4;
const STEPS_TO_STORE: u64 = 20;

/// The states of a puzzle, which may be endless in number. The search counts its own steps, so
/// only costly methods need to spend any.
pub trait Space {
    type State: Clone + Eq + Hash;

    /// The bytes that a state owns on the heap.
    fn heap_bytes(_state: &Self::State) -> usize {
        0
    }

    /// Visits the result of each move. Two moves with the same result count as two ways.
    fn each_next(
        &self,
        from: &Self::State,
        budget: &Budget,
        visit: impl FnMut(Self::State) -> Result<()>,
    ) -> Result<()>;

    /// A lower bound on the moves still needed. It is 0 just at the goals, and no move lowers it
    /// by more than 1.
    fn least_moves(&self, state: &Self::State, budget: &Budget) -> Result<u32>;
}

#[derive(Debug, PartialEq, Eq)]
pub enum Found<T> {
    /// One shortest way, and the number of them.
    Way { path: Vec<T>, count: UBig },
    /// No goal is among the states that can be reached, of which there are this many.
    NoWay { states: usize },
}

/// The path holds the state after each move. In an endless space only the budget ends a search
/// that has no way to find.
pub fn shortest<S: Space>(space: &S, start: S::State, budget: &Budget) -> Result<Found<S::State>> {
    let mut search = AStar::new(space, budget);
    search.reach(start, 0, 0, &UBig::ONE)?;
    while let Some(((length, depth), mut layer)) = search.layers.pop_first() {
        // The others have since been reached by a shorter way.
        layer.retain(|&index| search.nodes[index as usize].depth == depth);
        if let Some(&goal) = layer.first().filter(|_| length == depth) {
            let count = layer.iter().map(|&index| &search.nodes[index as usize].ways).sum();
            return Ok(Found::Way { path: search.path_to(goal), count });
        }
        for index in layer {
            let node = &search.nodes[index as usize];
            let (state, ways) = (node.state.clone(), node.ways.clone());
            space.each_next(&state, budget, |next| search.reach(next, index, depth + 1, &ways))?;
        }
    }
    Ok(Found::NoWay { states: search.nodes.len() })
}

struct Node<State> {
    state: State,
    parent: u32,
    depth: u32,
    ways: UBig,
}

struct AStar<'a, S: Space> {
    space: &'a S,
    budget: &'a Budget,
    nodes: Vec<Node<S::State>>,
    index: HashTable<u32>,
    hasher: RandomState,
    /// The nodes that wait, by the least length of a solution through them and by their depth.
    layers: BTreeMap<(u32, u32), Vec<u32>>,
    /// What the states and the layers own.
    owned_bytes: usize,
    nodes_claim: Reservation,
    other_claim: Reservation,
}

impl<'a, S: Space> AStar<'a, S> {
    fn new(space: &'a S, budget: &'a Budget) -> Self {
        let (nodes, index, hasher, layers, nodes_claim, other_claim) = Default::default();
        Self {
            space,
            budget,
            nodes,
            index,
            hasher,
            layers,
            owned_bytes: 0,
            nodes_claim,
            other_claim,
        }
    }

    fn reach(&mut self, state: S::State, parent: u32, depth: u32, ways: &UBig) -> Result<()> {
        self.budget.spend(STEPS_TO_FIND)?;
        let hash = self.hasher.hash_one(&state);
        let known = self.index.find(hash, |&index| self.nodes[index as usize].state == state);
        let index = match known.copied() {
            Some(index) => index,
            None => self.store(state, hash)?,
        };
        let node = &mut self.nodes[index as usize];
        if depth == node.depth {
            node.ways += ways;
        } else if depth < node.depth {
            (node.parent, node.depth, node.ways) = (parent, depth, ways.clone());
            let length = depth + self.space.least_moves(&node.state, self.budget)?;
            self.layers.entry((length, depth)).or_default().push(index);
            self.owned_bytes += 2 * size_of::<u32>();
        }
        Ok(())
    }

    /// Adds a node that no way has reached yet.
    fn store(&mut self, state: S::State, hash: u64) -> Result<u32> {
        let index = u32::try_from(self.nodes.len())
            .map_err(|_| Error::out_of_reach("a search holds at most 2^32 positions"))?;
        self.budget.spend(STEPS_TO_STORE)?;
        self.budget.count_positions(1);
        self.nodes_claim.make_little_room(&mut self.nodes, 1, self.budget)?;
        self.owned_bytes += S::heap_bytes(&state);
        // While the index doubles, the old one is there too.
        let will_double = self.index.len() == self.index.capacity();
        if will_double || index.is_multiple_of(64) {
            let index_bytes = self.index.allocation_size() * if will_double { 3 } else { 1 };
            self.other_claim.resize(index_bytes + self.owned_bytes, self.budget)?;
        }
        self.nodes.push(Node { state, parent: 0, depth: u32::MAX, ways: UBig::ZERO });
        let rehash = |&index: &u32| self.hasher.hash_one(&self.nodes[index as usize].state);
        self.index.insert_unique(hash, index, rehash);
        Ok(index)
    }

    fn path_to(&self, goal: u32) -> Vec<S::State> {
        let node = |index: u32| &self.nodes[index as usize];
        let back = successors(Some(node(goal)), |later| Some(node(later.parent)));
        let mut path: Vec<_> =
            back.take_while(|node| node.depth > 0).map(|node| node.state.clone()).collect();
        path.reverse();
        path
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::ErrorKind;

    use super::*;

    /// A rook that steps one cell on a board of this side, from 0,0 to `goal`,`goal`.
    struct Board {
        side: u64,
        goal: u64,
        is_guided: bool,
    }

    impl Space for Board {
        type State = u64;

        fn each_next(
            &self,
            from: &u64,
            _: &Budget,
            mut visit: impl FnMut(u64) -> Result<()>,
        ) -> Result<()> {
            let (x, y) = (from % self.side, from / self.side);
            let steps = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
            let mut inside = steps.into_iter().filter(|&(x, y)| x.max(y) < self.side);
            inside.try_for_each(|(x, y)| visit(y * self.side + x))
        }

        fn least_moves(&self, at: &u64, _: &Budget) -> Result<u32> {
            let far = (at % self.side).abs_diff(self.goal) + (at / self.side).abs_diff(self.goal);
            Ok(if self.is_guided { far } else { far.min(1) } as u32)
        }
    }

    #[test]
    fn ways_are_counted_past_any_machine_word() {
        let product = |factors: std::ops::RangeInclusive<u8>| factors.map(UBig::from).product();
        let [above, below]: [UBig; 2] = [71..=140, 1..=70].map(product);
        for is_guided in [false, true] {
            let found = shortest(&Board { side: 80, goal: 70, is_guided }, 0, &Budget::new());
            let Ok(Found::Way { path, count }) = found else { panic!("{found:?}") };
            assert_eq!((path.len(), path[139], count), (140, 70 * 81, &above / &below));
        }
    }

    #[test]
    fn a_search_ends_at_the_start_the_last_state_or_the_limit() {
        let tight = Budget::new().memory_limit(100_000);
        let search = |side, goal| shortest(&Board { side, goal, is_guided: true }, 0, &tight);
        assert_eq!(search(5, 0), Ok(Found::Way { path: vec![], count: UBig::ONE }));
        assert_eq!(search(5, 9), Ok(Found::NoWay { states: 25 }));
        assert_eq!(search(1 << 20, 1 << 19).unwrap_err().kind(), ErrorKind::MemoryLimit);
        assert_eq!(tight.free_bytes(), 100_000);
    }
}
