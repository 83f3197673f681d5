//! Games in which the players colour vertices, and a colour bars one player from its neighbours.

use std::cell::RefCell;

use grundy_core::bits::members;
use grundy_core::key::Key;
use grundy_core::memo::Memo;
use grundy_core::values::canonical::{Value, Values};

use crate::prelude::*;
use crate::shapes::vertices::Vertices;

pub const PARAMETERS: &[(&str, &str)] = &[
    ("FILE", "a graph of up to 128 vertices, in the DOT language; arrows count as plain edges"),
    ("left, right", "the vertices that have each player's colour already, as in `left=a,b`"),
];

pub const METHOD: &str = "The sum of the groups of vertices that still affect each other, each \
    searched once whatever its vertices are called. That reaches about 20 vertices of a grid, and \
    more where the values stay simple.";

pub struct Colouring {
    graph: Vertices,
    /// Who may not colour a vertex next to one of this side's.
    barred: fn(Side) -> Side,
    known: RefCell<Memo<Key, Value>>,
}

/// What is left of a game: the vertices that each side may still colour, and the edges.
#[derive(Clone, Copy)]
struct Open<'a> {
    to: [Number; 2],
    neighbours: &'a [Number],
    barred: fn(Side) -> Side,
}

impl Colouring {
    pub fn build(spec: &mut Spec, barred: fn(Side) -> Side) -> Result<Game> {
        let budget = spec.budget;
        Ok(Game::partizan(Self {
            graph: spec.file(|text| Vertices::from_dot(text, budget))?,
            barred,
            known: RefCell::default(),
        }))
    }

    fn open(&self, position: &[Number]) -> Open<'_> {
        let blank =
            Open { to: [position[2]; 2], neighbours: &self.graph.neighbours, barred: self.barred };
        Side::BOTH.into_iter().fold(blank, |open, side| {
            members(position[side as usize]).fold(open, |open, vertex| open.after(side, vertex))
        })
    }
}

impl Open<'_> {
    fn after(mut self, side: Side, vertex: usize) -> Self {
        self.to = self.to.map(|set| set & !(1 << vertex));
        self.to[(self.barred)(side) as usize] &= !self.neighbours[vertex];
        self
    }

    /// The neighbours from which a move at `vertex` could still bar someone.
    fn affected(self, vertex: usize) -> Number {
        let movers =
            Side::BOTH.into_iter().filter(|&side| self.to[side as usize] >> vertex & 1 == 1);
        movers.fold(0, |set, side| set | self.to[(self.barred)(side) as usize])
            & self.neighbours[vertex]
    }

    fn groups(self) -> impl Iterator<Item = Number> {
        let mut rest = self.to[0] | self.to[1];
        std::iter::from_fn(move || {
            let (mut group, mut new) = (0, 1 << members(rest).next()?);
            while new != 0 {
                group |= new;
                new = members(new).fold(0, |set, vertex| set | self.affected(vertex)) & !group;
            }
            rest ^= group;
            Some(group)
        })
    }

    /// A group as a graph of its own: the two open sets, then each vertex's neighbours. Vertices
    /// are numbered by what surrounds them, so that like groups mostly get the same key.
    fn key(self, group: Number) -> Key {
        const MIX: u64 = 0x9E37_79B9_7F4A_7C15;
        let (mut edges, mut looks) = ([0; Number::BITS as usize], [0u64; Number::BITS as usize]);
        for vertex in members(group) {
            edges[vertex] = self.affected(vertex);
            looks[vertex] = (self.to[0] >> vertex & 1 | (self.to[1] >> vertex & 1) << 1) as u64;
        }
        for _ in 0..3 {
            let before = looks;
            for vertex in members(group) {
                let around =
                    members(edges[vertex]).fold(0, |sum: u64, next| sum.wrapping_add(before[next]));
                looks[vertex] =
                    (before[vertex].rotate_left(9) ^ around).wrapping_mul(MIX).rotate_left(31);
            }
        }
        // Breadth first from an outermost vertex.
        let first =
            members(group).min_by_key(|&vertex| (edges[vertex].count_ones(), looks[vertex]));
        let (mut order, mut places) = (Vec::from_iter(first), [0u8; Number::BITS as usize]);
        let mut rest = group ^ first.map_or(0, |first| 1 << first);
        for place in 0..group.count_ones() as usize {
            let (vertex, reached) = (order[place], order.len());
            places[vertex] = place as u8;
            order.extend(members(edges[vertex] & rest));
            order[reached..].sort_by_key(|&next| looks[next]);
            rest &= !edges[vertex];
        }
        let sets = self.to.into_iter().chain(order.iter().map(|&vertex| edges[vertex]));
        let renumbered = |set: Number| members(set & group).fold(0, |set, v| set | 1 << places[v]);
        Key::of(&sets.map(renumbered).collect::<Position>())
    }
}

impl Partizan for Colouring {
    fn shape(&self) -> &dyn Shape {
        &self.graph
    }

    fn rule(&self, side: Side) -> String {
        format!("{side} colours a blank vertex that is next to none of {}'s.", (self.barred)(side))
    }

    fn moves(&self, from: &[Number], side: Side, moves: &mut Moves) -> Flow {
        let (mut to, own) = (from.to_vec(), side as usize);
        members(self.open(from).to[own])
            .try_for_each(|v| moves.change(&mut to, own, from[own] | 1 << v))
    }

    fn parts(&self, position: &[Number], visit: &mut dyn FnMut(&[Number])) -> bool {
        self.open(position).groups().for_each(|group| visit(&[position[0], position[1], group]));
        true
    }

    fn part_names(&self, position: &[Number]) -> Vec<String> {
        let name = |group: Number| {
            let first = words::excerpt(&self.graph.names[group.trailing_zeros() as usize], 30);
            format!("{} {first}", if group.is_power_of_two() { "vertex" } else { "the group at" })
        };
        self.open(position).groups().map(name).collect()
    }

    fn value(
        &self,
        part: &[Number],
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Option<Value>> {
        let (mut memo, mut sets) = (self.known.borrow_mut(), Vec::new());
        let value = memo.solve(&self.open(part).key(part[2]), budget, |key, known| {
            key.unpack(&mut sets);
            let open = Open { to: [sets[0], sets[1]], neighbours: &sets[2..], barred: self.barred };
            budget.spend((sets.len() * sets.len()) as u64)?;
            let mut options = [Vec::new(), Vec::new()];
            for side in Side::BOTH {
                for next in members(open.to[side as usize]).map(|vertex| open.after(side, vertex)) {
                    let groups =
                        next.groups().filter_map(|group| known.get(next.key(group)).copied());
                    let groups = groups.collect();
                    if known.missing() == 0 {
                        options[side as usize].push(values.total(groups, budget)?);
                    }
                }
            }
            (known.missing() == 0)
                .then(|| values.game(&options[0], &options[1], budget))
                .transpose()
        })?;
        Ok(Some(*value))
    }

    /// In a sparse graph each cycle about doubles the positions. A dense one may be quickly over.
    fn least_positions(&self, part: &[Number], convention: Convention) -> f64 {
        let open = self.open(part);
        let degrees = || members(part[2]).map(|vertex| open.affected(vertex).count_ones());
        if convention == Convention::Misere || degrees().any(|degree| degree > 8) {
            return 0.0;
        }
        let cycles = (degrees().sum::<u32>() / 2).saturating_sub(part[2].count_ones());
        f64::from(cycles.min(part[2].count_ones() / 2)).exp2()
    }

    fn basis(&self, _: &[Number]) -> Basis {
        Basis::Search
    }
}
