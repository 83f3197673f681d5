//! Edges on the ground, in the terminal and on the page. Both follow a breadth-first tree.

use std::f64::consts::TAU;

use grundy_core::Number;
use grundy_core::bits::members;
use grundy_report::alignment::WIDTH;
use grundy_report::words::excerpt;

use super::{COLOURS, Edges};
use crate::shapes::scene::{Look, Point, Scene};

/// The outline is indented by at most this many levels.
const DEEPEST_INDENT: usize = 12;

/// On the page: the distance between levels, and between the branches of a tree.
const SPACING: f64 = 2.0;

/// A curve is drawn in this many straight pieces. Its spot is in the middle.
const PIECES: usize = 16;

/// The distance that a spot keeps from other spots and from vertices, if it can.
const ROOM: f64 = 0.95;

/// The edges that are first met at each vertex, each with the new vertex that it reaches, if any.
type Tree = Vec<Vec<(usize, Option<usize>)>>;

pub(super) fn spot_name(edge: usize) -> String {
    format!("edge {}", edge + 1)
}

impl Edges {
    fn tree(&self, mut edges: Number) -> Tree {
        let (mut tree, mut order) = (vec![Vec::new(); self.names.len()], vec![self.ground]);
        for index in 0.. {
            let Some(&vertex) = order.get(index) else { break };
            for edge in members(edges & self.at[vertex]) {
                let new = Some(self.other_end(edge, vertex)).filter(|end| !order.contains(end));
                order.extend(new);
                tree[vertex].push((edge, new));
            }
            edges &= !self.at[vertex];
        }
        tree
    }

    /// A line for each edge, indented under the one that holds it up.
    pub(super) fn outline(&self, edges: Number) -> Vec<String> {
        let mut lines = vec![self.names[self.ground].clone()];
        self.outline_above(self.ground, &self.tree(edges), &[], &mut lines);
        lines
    }

    fn outline_above(&self, vertex: usize, tree: &Tree, indent: &[&str], lines: &mut Vec<String>) {
        for (index, &(edge, new)) in tree[vertex].iter().enumerate() {
            let [branch, trunk] = if index + 1 == tree[vertex].len() {
                ["└─", "   "]
            } else {
                ["├─", "│  "]
            };
            let [from, to] = [vertex, self.other_end(edge, vertex)].map(|end| &self.names[end]);
            let margin = indent[..indent.len().min(DEEPEST_INDENT)].concat();
            let colour = COLOURS[self.colour(edge)];
            let line = format!("{margin}{branch} {} {colour}: {from} -- {to}", edge + 1);
            lines.push(excerpt(&line, WIDTH));
            if let Some(new) = new {
                self.outline_above(new, tree, &[indent, &[trunk]].concat(), lines);
            }
        }
    }

    /// Every edge keeps its place as the others fall.
    pub(super) fn picture(&self, standing: Number) -> Scene {
        let (mut scene, tree) = (Scene::default(), self.tree(self.all()));
        let (mut places, mut width) = (vec![None; tree.len()], 0.0);
        place(self.ground, 0.0, &tree, &mut places, &mut width);
        places[self.ground] = None;
        let mut taken = Vec::from_iter(places.iter().flatten().copied());
        let mut edges = Vec::from_iter(tree.iter().flatten());
        edges.sort_by_key(|(_, new)| new.is_none());
        for &(edge, new) in edges {
            let choices = match self.ends[edge].map(|end| places[end]) {
                [None, None] => {
                    width += SPACING;
                    vec![ring([width - SPACING, 0.0], 0)]
                }
                [Some(a), Some(b)] if a == b => (0..8).map(|turn| ring(a, turn)).collect(),
                [Some(a), Some(b)] => arcs(a, b).collect(),
                [Some(top), None] | [None, Some(top)] => arcs([top[0], 0.0], top).collect(),
            };
            let curve = if new.is_some() { &choices[0] } else { roomiest(&choices, &taken) };
            taken.push(curve[PIECES / 2]);
            let look = [Look::Blue, Look::Red, Look::Green][self.colour(edge)];
            let stands = standing >> edge & 1 == 1;
            scene.stroke(curve.clone(), if stands { look } else { Look::Vacant });
            if stands {
                scene.spot(spot_name(edge), curve[PIECES / 2], look).mark(edge + 1);
            }
        }
        let right = taken.iter().map(|at| at[0]).fold(0.0, f64::max);
        let left = taken.iter().map(|at| at[0]).fold(0.0, f64::min);
        scene.stroke(vec![[left - 1.0, 0.0], [right + 1.0, 0.0]], Look::Base);
        scene.label([(left + right) / 2.0, 0.4], &self.names[self.ground]);
        for (vertex, at) in places.iter().enumerate() {
            if let Some([x, y]) = at.filter(|_| self.at[vertex] & standing != 0) {
                scene.stroke(vec![[x, y]; 2], Look::Vertex);
                scene.label_before([x + 0.45, y + 0.2], excerpt(&self.names[vertex], 8));
            }
        }
        scene
    }
}

/// Sets the leaves side by side from `width` on, and each other vertex under its children.
fn place(vertex: usize, y: f64, tree: &Tree, places: &mut [Option<Point>], width: &mut f64) {
    let first = *width;
    for child in tree[vertex].iter().filter_map(|&(_, new)| new) {
        place(child, y - SPACING, tree, places, width);
    }
    *width = width.max(first + SPACING);
    places[vertex] = Some([(first + *width - SPACING) / 2.0, y]);
}

fn curve(point: impl Fn(f64) -> Point) -> Vec<Point> {
    (0..=PIECES).map(|piece| point(piece as f64 / PIECES as f64)).collect()
}

/// The straight line between two points, and then ever wider parabolas to either side.
fn arcs(from: Point, to: Point) -> impl Iterator<Item = Vec<Point>> {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let bends = (1..=8).flat_map(|step| [0.5, -0.5].map(|bend| bend * f64::from(step)));
    [0.0].into_iter().chain(bends).map(move |bend| {
        curve(|along| {
            let aside = 4.0 * along * (1.0 - along) * bend / x.hypot(y);
            [from[0] + along * x - aside * y, from[1] + along * y + aside * x]
        })
    })
}

/// A loop at a point, so many eighths of a turn from straight up.
fn ring([x, y]: Point, eighths: u32) -> Vec<Point> {
    let (way, radius) = (TAU * f64::from(eighths) / 8.0, 0.6);
    curve(|along| {
        let angle = way + TAU * along;
        [x + radius * (way.sin() - angle.sin()), y - radius * (way.cos() - angle.cos())]
    })
}

/// The first curve that keeps clear of the `taken` points and of the ground, or else the clearest.
fn roomiest<'a>(curves: &'a [Vec<Point>], taken: &[Point]) -> &'a Vec<Point> {
    let room = |curve: &Vec<Point>| {
        let distance = |a: &Point, b: &Point| (a[0] - b[0]).hypot(a[1] - b[1]);
        let is_end = |at: &Point| distance(at, &curve[0]).min(distance(at, &curve[PIECES])) < 0.01;
        // The line itself needs half as much room as its spot.
        let from_line =
            |at: &Point| curve.iter().map(|own| 2.0 * distance(own, at)).fold(ROOM, f64::min);
        let others = taken.iter().filter(|at| !is_end(at)).map(from_line);
        let from_spot = taken.iter().map(|at| distance(at, &curve[PIECES / 2]));
        others.chain(from_spot).fold(ROOM.min(-2.0 * curve[PIECES / 2][1]), f64::min)
    };
    let mut best = (&curves[0], f64::MIN);
    for curve in curves {
        if best.1 < ROOM && room(curve) > best.1 {
            best = (curve, room(curve));
        }
    }
    best.0
}
