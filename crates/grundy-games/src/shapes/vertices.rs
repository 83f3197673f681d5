//! A graph on whose vertices Left and Right put their colours. A position is three sets of
//! vertices, one bit each: Left's, Right's, and those that are in play.

use std::sync::Arc;

use crate::shapes::Position;
use fastrand::Rng;
use grundy_core::bits::members;
use grundy_core::{Budget, Number, Result, refuse};
use grundy_report::alignment::width_of;
use grundy_report::dot::DotGraph;
use grundy_report::words::{excerpt, joined, quoted};

use super::Shape;
use super::scene::{Look, Scene, on_circle};

const SIDES: [&str; 2] = ["left", "right"];

/// A graph of 1 to 128 named vertices.
#[derive(Clone, Debug)]
pub struct Vertices {
    /// The names in the file, with `_` for what cannot stand in a list of names.
    pub(crate) names: Vec<String>,
    /// The set of each vertex's neighbours.
    pub(crate) neighbours: Arc<[Number]>,
}

impl Vertices {
    /// Reads the DOT language. Arrows count as plain edges, and loops are left out.
    pub fn from_dot(text: &str, budget: &Budget) -> Result<Self> {
        let graph = DotGraph::parse(text, budget)?;
        if !(1..=Number::BITS as usize).contains(&graph.vertices.len()) {
            refuse!("the graph has {} vertices, and may have 1 to 128", graph.vertices.len());
        }
        let is_plain =
            |letter: char| !(letter.is_whitespace() || letter.is_control() || letter == ',');
        let mut names: Vec<String> = Vec::new();
        for vertex in &graph.vertices {
            let mut name = vertex.name.replace(|letter| !is_plain(letter), "_");
            let is_anothers = |name: &String| {
                *name != vertex.name && graph.vertices.iter().any(|other| other.name == *name)
            };
            while name.is_empty() || names.contains(&name) || is_anothers(&name) {
                name.push('_');
            }
            names.push(name);
        }
        let mut neighbours = vec![0; names.len()];
        for edge in graph.edges.iter().filter(|edge| edge.from != edge.to) {
            neighbours[edge.from] |= 1 << edge.to;
            neighbours[edge.to] |= 1 << edge.from;
        }
        Ok(Self { names, neighbours: neighbours.into() })
    }

    fn all(&self) -> Number {
        Number::MAX >> (Number::BITS as usize - self.names.len())
    }

    fn find(&self, name: &str) -> Option<usize> {
        let exact = self.names.iter().position(|own| own == name);
        exact
            .or_else(|| self.names.iter().position(|own| own.to_lowercase() == name.to_lowercase()))
    }

    fn list(&self, set: Number, between: &str) -> String {
        joined(members(set).map(|vertex| &self.names[vertex]), between)
    }
}

impl Shape for Vertices {
    fn parse(&self, words: &[&str]) -> Result<Position> {
        let mut position = vec![0, 0, self.all()];
        let words = words.iter().flat_map(|word| word.split_whitespace());
        for word in words.filter(|word| !word.eq_ignore_ascii_case("blank")) {
            let (key, names) = word.split_once('=').unwrap_or_default();
            let Some(side) = SIDES.iter().position(|side| side.eq_ignore_ascii_case(key)) else {
                refuse!(
                    "{} is not expected; colour vertices with left=a,b or right=c",
                    quoted(word)
                );
            };
            for name in names.split(',').filter(|name| !name.is_empty()) {
                let Some(vertex) = self.find(name) else {
                    let known = excerpt(&self.list(self.all(), ", "), 200);
                    refuse!("there is no vertex {}; there are {known}", quoted(name));
                };
                position[side] |= 1 << vertex;
            }
        }
        if position[0] & position[1] != 0 {
            refuse!(
                "{} cannot have both colours",
                quoted(&self.list(position[0] & position[1], ","))
            );
        }
        Ok(position)
    }

    fn print(&self, position: &[Number]) -> String {
        let coloured = SIDES.iter().zip(position).filter(|(_, set)| **set != 0);
        let words =
            joined(coloured.map(|(side, &set)| format!("{side}={}", self.list(set, ","))), " ");
        if words.is_empty() { "blank".into() } else { words }
    }

    fn draw(&self, position: &[Number]) -> Vec<String> {
        let width = self.names.iter().map(|name| width_of(name)).max().unwrap_or(0).min(30);
        let line = |(vertex, name): (usize, &String)| {
            let colour = (0..2).find(|&side| position[side] >> vertex & 1 == 1);
            let colour = colour.map_or("·", |side| ["Left", "Right"][side]);
            let neighbours = match self.neighbours[vertex] {
                0 => "alone".into(),
                set => format!("next to {}", self.list(set, ", ")),
            };
            excerpt(&format!("{name:width$}  {colour:5}  {neighbours}"), 76)
        };
        self.names.iter().enumerate().map(line).collect()
    }

    fn scene(&self, position: &[Number]) -> Option<Scene> {
        let (mut scene, count) = (Scene::default(), self.names.len());
        for (vertex, name) in self.names.iter().enumerate() {
            let colour = (0..2).find(|&side| position[side] >> vertex & 1 == 1);
            let (look, mark) = colour
                .map_or((Look::Tails, ""), |side| [(Look::Left, "L"), (Look::Right, "R")][side]);
            let at = on_circle(vertex, count, 0.0);
            scene.marked(format!("vertex {name}"), at, look, mark);
            scene.label(on_circle(vertex, count, 0.9), excerpt(name, 12));
            members(self.neighbours[vertex])
                .for_each(|other| scene.link(at, on_circle(other, count, 0.0)));
        }
        Some(scene)
    }

    /// Colours some vertices of which no two are adjacent, and so breaks no rule of colouring.
    fn sample(&self, rng: &mut Rng) -> Position {
        let mut position = vec![0, 0, self.all()];
        for (vertex, neighbours) in self.neighbours.iter().enumerate() {
            if neighbours & (position[0] | position[1]) == 0 && rng.u8(..4) == 0 {
                position[rng.usize(..2)] |= 1 << vertex;
            }
        }
        position
    }

    fn how_to_move(&self, _: &[Number]) -> String {
        format!("Type the vertex to colour, as in 'colour {}'.", excerpt(&self.names[0], 30))
    }

    fn read_move(&self, from: &[Number], phrase: &str) -> Result<Vec<Position>> {
        let words: Vec<&str> = phrase.split_whitespace().collect();
        let Some((name, verbs)) = words.split_last() else { return Ok(Vec::new()) };
        let is_verb =
            |word: &&str| ["colour", "color", "play", "vertex"].contains(&&*word.to_lowercase());
        match self.find(name).filter(|_| verbs.iter().all(is_verb)).map(|vertex| 1 << vertex) {
            Some(vertex) if (from[0] | from[1]) & vertex != 0 => {
                refuse!("{} has a colour already", quoted(name))
            }
            Some(vertex) => Ok(vec![
                vec![from[0] | vertex, from[1], from[2]],
                vec![from[0], from[1] | vertex, from[2]],
            ]),
            None => Ok(Vec::new()),
        }
    }

    fn say_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        Some(format!("colour {}", self.list((from[0] | from[1]) ^ (to[0] | to[1]), ",")))
    }

    fn locate_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let vertex = members((from[0] | from[1]) ^ (to[0] | to[1])).next()?;
        let neighbour = members(self.neighbours[vertex]).next()?;
        Some(format!("the neighbourhood of {}", self.names[neighbour]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn awkward_names_can_be_typed_and_stay_apart() {
        let shape =
            Vertices::from_dot(r#"graph { "a b" -- a_b -- "" -- "x=1,y" }"#, &Budget::new())
                .unwrap();
        let printed = shape.print(&[0b0011, 0b1100, 0b1111]);
        assert_eq!(printed, "left=a_b_,a_b right=_,x=1_y");
        assert_eq!(shape.parse(&[&printed]), Ok(vec![0b0011, 0b1100, 0b1111]));
        for (word, fault) in [("left=q", "'q'"), ("left=_ right=_", "both"), ("a_b", "left=")] {
            assert!(shape.parse(&[word]).unwrap_err().to_string().contains(fault), "{word}");
        }
    }
}
