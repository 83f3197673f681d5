//! A rule on a graph: its moves, and its regions.

use grundy_core::game::Moves;
use grundy_core::{Budget, Flow, Result, completed};

use super::contents::{Contents, Roles};
use super::length::Weights;
use super::paths::{Adjacency, Path, Sink};
use super::pattern::{Cell, Pattern};
use super::reach::{self, Reach};
use super::regions::Outlook;
use super::sets::{Cells, Set};
use super::{BoardRule, Content, EMPTY, LEFT, Planes, RIGHT};

/// Sends on the matches after which the `require` lines hold.
struct Legal<'a, A, F, M> {
    rule: &'a OnGraph,
    graph: &'a A,
    position: F,
    moves: &'a mut M,
}

impl<A: Adjacency, P, F: Fn(Planes<u128>) -> P, M: Moves<P>> Sink for Legal<'_, A, F, M> {
    #[inline(always)]
    fn take(&mut self, after: &Cells<u128>, used: u128) -> Flow {
        match self.rule.allows_change((self.graph, self.moves.budget()), after, used)? {
            true => self.moves.to(&(self.position)(after.planes())),
            false => Ok(()),
        }
    }

    fn budget(&self) -> &Budget {
        self.moves.budget()
    }
}

/// A rule on a graph, ready to run. A list is 0 for `moves` or `left`, and 1 for `right`. Every
/// position that it is given must be one that it [allows](Self::allows).
#[derive(Debug)]
pub struct OnGraph {
    lists: Vec<Vec<Path>>,
    /// The banned edges, in both directions.
    clashes: Vec<[Content; 2]>,
    /// The other banned paths.
    bans: Vec<Path>,
    reaches: Vec<Reach>,
    /// Each content, with those at the other end of an edge that links.
    links: Vec<(Content, Contents)>,
    roles: Roles,
    weights: Option<Weights>,
}

impl OnGraph {
    /// Compiles a rule.
    pub fn new(rule: &BoardRule) -> Self {
        let edges = |own: &Pattern| {
            let cells = own.sorted();
            let pairs = cells.windows(2).map(|pair| [pair[0].before, pair[1].before]);
            Vec::from_iter(pairs.flat_map(|[a, b]| [[a, b], [b, a]]))
        };
        let (short, long): (Vec<_>, Vec<_>) = rule.bans.iter().partition(|it| it.cells.len() == 2);
        let mut clashes = Vec::from_iter(short.into_iter().flat_map(edges));
        clashes.dedup();
        let mut linking = Vec::from_iter(rule.moves().chain(&rule.bans).flat_map(edges));
        for &Reach { from, to } in &rule.reaches {
            linking.extend([[from, from], [from, to], [to, from]]);
        }
        let partners = |own| (own, Contents::such_that(|other| linking.contains(&[own, other])));
        let links = [EMPTY, LEFT, RIGHT].map(partners).into_iter();
        Self {
            lists: rule.lists.iter().map(|list| list.iter().map(Path::new).collect()).collect(),
            clashes,
            bans: long.into_iter().map(Path::new).collect(),
            reaches: rule.reaches.clone(),
            links: links.filter(|(_, others)| *others != Contents::default()).collect(),
            roles: Roles::of(rule),
            weights: Weights::of(rule),
        }
    }

    /// Whether a position meets the `require` lines.
    pub fn allows(
        &self,
        graph: &impl Adjacency,
        at: Planes<u128>,
        budget: &Budget,
    ) -> Result<bool> {
        self.allows_change((graph, budget), &Cells::of(at), !0)
    }

    /// The same, if it did before some vertices changed.
    #[inline(always)]
    fn allows_change(
        &self,
        (graph, budget): (&impl Adjacency, &Budget),
        cells: &Cells<u128>,
        changed: u128,
    ) -> Result<bool> {
        for &[own, other] in &self.clashes {
            let clashes =
                |vertex: u128| graph.neighbours(vertex.first()) & cells.holding(other) != 0;
            if (changed & cells.holding(own)).singles().any(clashes) {
                return Ok(false);
            }
        }
        for ban in &self.bans {
            if !completed(ban.matches(graph, cells, &mut { budget }))? {
                return Ok(false);
            }
        }
        Ok(reach::all_hold(&self.reaches, cells, |set| graph.around(set)))
    }

    /// Sends the `position` that each move leaves.
    #[inline(always)]
    pub fn moves<P>(
        &self,
        graph: &impl Adjacency,
        planes: Planes<u128>,
        list: usize,
        position: impl Fn(Planes<u128>) -> P,
        moves: &mut impl Moves<P>,
    ) -> Flow {
        let mut sink = Legal { rule: self, graph, position, moves };
        for path in &self.lists[list] {
            path.matches(graph, &Cells::of(planes), &mut sink)?;
        }
        Ok(())
    }

    /// Whether the text shows that play ends.
    pub fn always_ends(&self) -> bool {
        self.weights.is_some()
    }

    /// At most how many moves can still be made, if play [always ends](Self::always_ends).
    #[inline(always)]
    pub fn longest_play(&self, planes: Planes<u128>) -> Option<u32> {
        self.weights.map(|weights| weights.longest_play(&planes))
    }

    /// Visits the vertices of each region that may have a move, as [`OnGrid`](super::OnGrid) does.
    #[inline(always)]
    pub fn regions(
        &self,
        graph: &impl Adjacency,
        planes: Planes<u128>,
        visit: impl FnMut(u128) -> Flow,
    ) -> Flow {
        let outlook = self.traced(graph, planes);
        let prospects = outlook.prospects.planes().map(|plane| plane & outlook.kept);
        let mut ends = [[0; 2]; 3];
        for (ends, &(own, others)) in ends.iter_mut().zip(&self.links) {
            *ends = [prospects[own], others.cells(&prospects)];
        }
        let ends = &ends[..self.links.len()];
        outlook.regions(
            &self.roles,
            &planes,
            #[inline(always)]
            |set| ends.iter().fold(0, |all, [from, to]| all | graph.around(set & from) & to),
            visit,
        )
    }

    /// It lets a pattern match along any walk, which may come back to a vertex.
    #[inline(always)]
    fn traced(&self, graph: &impl Adjacency, planes: Planes<u128>) -> Outlook<u128> {
        let (permanent, mut barred) = (self.roles.permanent(&planes), Cells::of([0; 3]));
        for &[own, other] in &self.clashes {
            barred.add(own, graph.around(permanent.holding(other)));
        }
        Outlook::traced(
            &self.roles,
            planes,
            #[inline(always)]
            |trace| {
                for Path { cells, .. } in self.lists.iter().flatten() {
                    for (at, cell) in cells.iter().enumerate() {
                        let fitting = |set: u128, cell: &Cell| set & trace.holding(cell.before);
                        let onwards = |set, cell| graph.around(fitting(set, cell));
                        let before = cells[..at].iter().fold(!0, onwards);
                        let after = cells[at + 1..].iter().rev().fold(!0, onwards);
                        let tried = fitting(before & after, cell);
                        trace.add(cell.after, tried, tried & !barred.holding(cell.after));
                    }
                }
            },
        )
    }
}
