//! Exact comparison of the choices at a vertex.

use std::cmp::Ordering;

use grundy_core::{Budget, Result};

use super::{Choice, Control, Player, Vertex, polytope};
use crate::rational::{Rational, to_float};

/// Floats that differ by this share of their terms are in the order of the fractions: it is many
/// times what the few roundings in one worth can add up to.
const CLEAR_GAP: f64 = 1e-14;

/// A number for each vertex, by which the edges that lead there are ranked. Of several layers, each
/// breaks the ties of those before it.
pub struct Layer {
    values: Vec<Rational>,
    floats: Vec<f64>,
    /// If there is one, an edge is worth its reward and this much of the value that it leads to.
    discount: Option<(Rational, f64)>,
}

impl Layer {
    pub fn new(values: Vec<Rational>, discount: Option<Rational>) -> Self {
        let floats = values.iter().map(to_float).collect();
        // A discount too small for a float leaves every comparison to the fractions.
        let rough = |by| Some(to_float(by)).filter(|by| by.is_normal()).unwrap_or(f64::NAN);
        Self { values, floats, discount: discount.as_ref().map(|by| (by.clone(), rough(by))) }
    }

    pub fn values(&self) -> &[Rational] {
        &self.values
    }

    pub fn into_values(self) -> Vec<Rational> {
        self.values
    }

    pub fn set(&mut self, at: usize, value: Rational) {
        self.floats[at] = to_float(&value);
        self.values[at] = value;
    }

    pub fn copy(&mut self, from: usize, to: usize) {
        self.floats[to] = self.floats[from];
        self.values[to] = self.values[from].clone();
    }

    fn worth(&self, vertex: &Vertex, edge: usize) -> Rational {
        let later = &self.values[vertex.to[edge] as usize];
        match &self.discount {
            Some((by, _)) => vertex.reward(edge) + by * later,
            None => later.clone(),
        }
    }

    fn compare(&self, vertex: &Vertex, a: usize, b: usize) -> Ordering {
        let [to_a, to_b] = [a, b].map(|edge| vertex.to[edge] as usize);
        let paid = self.discount.as_ref().filter(|_| vertex.reward(a) != vertex.reward(b));
        let terms = |edge: usize, to: usize| match paid {
            Some((_, by)) => [to_float(vertex.reward(edge)), by * self.floats[to]],
            None => [0.0, self.floats[to]],
        };
        let ([p, q], [r, s]) = (terms(a, to_a), terms(b, to_b));
        let gap = (p + q) - (r + s);
        // An overflow makes this false.
        if gap.abs() > CLEAR_GAP * (p.abs() + q.abs() + r.abs() + s.abs()) + f64::MIN_POSITIVE {
            return gap.total_cmp(&0.0);
        }
        match paid {
            Some(_) => self.worth(vertex, a).cmp(&self.worth(vertex, b)),
            None if self.values[to_a] == self.values[to_b] => Ordering::Equal,
            None => self.values[to_a].cmp(&self.values[to_b]),
        }
    }
}

/// How much the owner of the vertex likes edge `a`, against `b`.
fn preference(layers: &[Layer], vertex: &Vertex, a: usize, b: usize) -> Ordering {
    let mut orders = layers.iter().map(|layer| layer.compare(vertex, a, b));
    let order = orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal);
    if vertex.owner() == Some(Player::Min) { order.reverse() } else { order }
}

fn best_edge(layers: &[Layer], vertex: &Vertex, first: usize) -> usize {
    (0..vertex.to.len()).fold(first, |best, edge| {
        if edge != best && preference(layers, vertex, edge, best).is_gt() { edge } else { best }
    })
}

pub fn best_edges(layers: &[Layer], vertex: &Vertex) -> Vec<usize> {
    let Control::Move(_) = vertex.control else { return Vec::new() };
    let best = best_edge(layers, vertex, 0);
    let ties = |&edge: &usize| edge == best || preference(layers, vertex, edge, best).is_eq();
    (0..vertex.to.len()).filter(ties).collect()
}

/// The best choice, if it is strictly better than `current`.
pub fn better(
    layers: &[Layer],
    vertex: &Vertex,
    current: &Choice,
    budget: &Budget,
) -> Result<Option<Choice>> {
    match (&vertex.control, current) {
        (_, &Choice::Edge(edge)) => {
            Ok(Some(best_edge(layers, vertex, edge)).filter(|&best| best != edge).map(Choice::Edge))
        }
        (Control::Mix(player, polytopes), Choice::Mix(mix)) => {
            let aim = |layer: &Layer| {
                let worths = (0..vertex.to.len()).map(|edge| layer.worth(vertex, edge));
                worths.map(|worth| if *player == Player::Min { -worth } else { worth }).collect()
            };
            let aims = Vec::from_iter(layers.iter().map(aim));
            let (score, best) = polytope::best(polytopes, &aims, budget)?;
            Ok((score > polytope::score(mix, &aims, budget)?).then_some(best))
        }
        _ => Ok(None),
    }
}
