//! A rule on a graph, for the shared search.

use grundy_core::completed;
use grundy_core::game::{self, Key};
use grundy_rules::boards::{Adjacency, BoardRule, Image, OnGraph, Planes, Symmetries};

use super::list_of;
use crate::erased::Numbers;
use crate::prelude::*;
use crate::shapes::graph::{Graph, Subgraphs};

/// The vertices that are empty or Right's, and those that hold a piece. The others are removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stones([Number; 2]);

impl Stones {
    #[inline(always)]
    pub fn of([empty, left, right]: Planes<Number>) -> Self {
        Self([empty | right, left | right])
    }

    #[inline(always)]
    pub fn planes(self) -> Planes<Number> {
        let [low, high] = self.0;
        [low & !high, !low & high, low & high]
    }
}

impl game::Position for Stones {
    #[inline(always)]
    fn key(&self) -> Option<Key> {
        (self.0[1] == 0).then(|| self.0[0].key())?
    }
}

/// The three planes.
impl Numbers for Stones {
    fn read(numbers: &[Number]) -> Option<Self> {
        let planes = numbers.try_into().ok()?;
        Some(Self::of(planes)).filter(|stones| stones.planes() == planes)
    }

    fn write(&self, numbers: &mut Vec<Number>) {
        numbers.extend(self.planes());
    }
}

struct Edges {
    neighbours: Arc<[Number]>,
    subgraphs: Subgraphs,
}

impl Adjacency for Edges {
    #[inline(always)]
    fn neighbours(&self, vertex: usize) -> Number {
        self.neighbours[vertex]
    }

    #[inline(always)]
    fn around(&self, set: Number) -> Number {
        self.subgraphs.around(set)
    }
}

pub struct GraphGame {
    patterns: OnGraph,
    edges: Edges,
    is_partizan: bool,
    /// Whether giving each piece to the other side makes the negative.
    colours_negate: bool,
}

impl GraphGame {
    pub fn new(rule: &BoardRule, graph: &Graph) -> Self {
        let (neighbours, subgraphs) = (Arc::clone(graph.neighbours()), Subgraphs::of(graph));
        Self {
            patterns: OnGraph::new(rule),
            edges: Edges { neighbours, subgraphs },
            is_partizan: rule.is_partizan(),
            colours_negate: Symmetries(rule).negates(Image::COLOURS),
        }
    }

    /// Whether a position meets the `require` lines.
    pub fn allows(&self, planes: Planes<Number>, budget: &Budget) -> Result<bool> {
        self.patterns.allows(&self.edges, planes, budget)
    }

    /// The vertices of each part, in the order of [`Partizan::parts`].
    pub fn regions(&self, planes: Planes<Number>) -> Vec<Number> {
        let mut regions = Vec::new();
        let keep = |region| {
            regions.push(region);
            Ok(())
        };
        _ = completed(self.patterns.regions(&self.edges, planes, keep));
        regions
    }
}

/// A rule with `moves` gives both sides those.
impl Partizan for GraphGame {
    type Position = Stones;

    #[inline(always)]
    fn moves(&self, from: &Stones, side: Side, moves: &mut impl Moves<Stones>) -> Flow {
        self.patterns.moves(
            &self.edges,
            from.planes(),
            list_of(side, self.is_partizan),
            Stones::of,
            moves,
        )
    }

    #[inline(always)]
    fn canonical(&self, Stones(sets): &mut Stones) {
        *sets = match *sets {
            [empty, 0] => [self.edges.subgraphs.canonical(empty), 0],
            both => self.edges.subgraphs.canonical_pair(both),
        };
    }

    #[inline(always)]
    fn parts(&self, stones: &Stones, mut visit: impl FnMut(&Stones) -> Flow) -> Flow {
        self.patterns.regions(
            &self.edges,
            stones.planes(),
            #[inline(always)]
            |region| visit(&Stones([stones.0[0] & region, stones.0[1] & region])),
        )
    }

    #[inline(always)]
    fn negative(&self, &Stones([low, high]): &Stones) -> Option<Stones> {
        self.colours_negate.then_some(Stones([low ^ high, high]))
    }

    #[inline(always)]
    fn longest_play(&self, stones: &Stones) -> Option<u32> {
        self.patterns.longest_play(stones.planes())
    }

    fn always_ends(&self) -> bool {
        self.patterns.always_ends()
    }
}

super::impartial_as_left!(GraphGame);
