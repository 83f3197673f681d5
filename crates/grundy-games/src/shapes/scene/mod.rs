//! A board as things to click: spots on a plane, with y downwards, about one unit apart.

mod heaps;

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use grundy_report::value::{ToValue, Value};
pub use heaps::{coin_name, first_coins_gone};

/// A position with more spots than this has no scene, and is shown as text.
pub const MOST_SPOTS: usize = 900;

/// A long row is folded after this many spots.
const SPOTS_IN_A_ROW: usize = 15;

/// A place on the plane.
pub type Point = [f64; 2];

/// The names of the spots that a hand would touch to make a move.
pub type Touch = Vec<String>;

/// What stands on a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A plain coin.
    Coin,
    /// The coin that is set aside in misère play.
    Aside,
    /// A coin that shows heads, or a lit lamp.
    Heads,
    /// A coin that shows tails, or a dark lamp.
    Tails,
    /// A square or a vertex with nothing on it.
    Empty,
    /// A piece of Left's.
    Left,
    /// A piece of Right's.
    Right,
    /// A square that is covered or blocked.
    Filled,
    /// The square that nobody wants.
    Poison,
    /// Where a heap stands. It is never touched.
    Base,
    /// A vertex that belongs to nobody.
    Vertex,
    /// Where a vertex or an edge was.
    Removed,
    /// An edge of Left's.
    Blue,
    /// An edge of Right's.
    Red,
    /// An edge of both.
    Green,
}

#[derive(Clone, Debug)]
struct Spot {
    /// What it is called aloud. It stays the same from move to move.
    name: String,
    at: Point,
    look: Look,
    /// A letter or two written on it.
    mark: String,
}

/// A position as the page draws it.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    spots: Vec<Spot>,
    links: Vec<[Point; 2]>,
    /// Heavy lines through these points, each in the colour of its look.
    strokes: Vec<(Vec<Point>, Look)>,
    /// Outlines round groups of spots, from the first to the last.
    frames: Vec<[Point; 2]>,
    /// Text that ends at a point, or is centred on it.
    labels: Vec<(Point, String, bool)>,
}

/// The place of the spot with this index in a folded row, whose lines are `height` apart.
pub fn in_row(index: usize, height: f64) -> Point {
    [(index % SPOTS_IN_A_ROW) as f64, (index / SPOTS_IN_A_ROW) as f64 * height]
}

/// The place of one of `count` spots on a circle, clockwise from the top, `beyond` its rim.
pub fn on_circle(index: usize, count: usize, beyond: f64) -> Point {
    let (angle, radius) =
        (TAU * index as f64 / count as f64, (count as f64 * 0.3).max(1.4) + beyond);
    [radius * angle.sin(), -radius * angle.cos()]
}

impl Scene {
    /// Adds a spot. Its name must stay the same from move to move.
    pub fn spot(&mut self, name: impl Into<String>, at: Point, look: Look) {
        self.marked(name, at, look, "");
    }

    /// Adds a spot with a letter or two written on it.
    pub fn marked(&mut self, name: impl Into<String>, at: Point, look: Look, mark: impl ToString) {
        self.spots.push(Spot { name: name.into(), at, look, mark: mark.to_string() });
    }

    /// Draws a line.
    pub fn link(&mut self, from: Point, to: Point) {
        self.links.push([from, to]);
    }

    /// Draws a heavy line through some points. One of no length is a dot.
    pub fn stroke(&mut self, points: Vec<Point>, look: Look) {
        self.strokes.push((points, look));
    }

    /// Writes text centred on a point.
    pub fn label(&mut self, at: Point, text: impl ToString) {
        self.labels.push((at, text.to_string(), false));
    }

    /// Writes text under the spot at a point.
    pub fn label_below(&mut self, [x, y]: Point, text: impl ToString) {
        self.label([x, y + 0.72], text);
    }

    /// Writes text to the left of the spot at a point.
    pub fn label_before(&mut self, [x, y]: Point, text: impl ToString) {
        self.labels.push(([x - 0.7, y], text.to_string(), true));
    }

    fn points(&mut self) -> impl Iterator<Item = &mut Point> {
        let spots = self.spots.iter_mut().map(|spot| &mut spot.at);
        let lines = self.links.iter_mut().chain(&mut self.frames).flatten();
        let strokes = self.strokes.iter_mut().flat_map(|(points, _)| points);
        spots.chain(lines).chain(strokes).chain(self.labels.iter_mut().map(|label| &mut label.0))
    }

    /// Puts one game of a sum below the others, under `title`, with `suffix` on its names.
    pub fn stack(&mut self, mut part: Self, title: &str, suffix: &str) {
        let top = self.points().map(|at| at[1] + 1.4).fold(0.0, f64::max);
        let least =
            |part: &mut Self, axis: usize| part.points().map(|at| at[axis]).fold(0.0, f64::min);
        let (left, up) = (least(&mut part, 0), least(&mut part, 1));
        part.points().for_each(|at| *at = [at[0] - left, at[1] - up + top + 0.9]);
        part.spots.iter_mut().for_each(|spot| spot.name += suffix);
        self.label([title.len() as f64 * 0.1, top], title);
        self.spots.append(&mut part.spots);
        self.links.append(&mut part.links);
        self.strokes.append(&mut part.strokes);
        self.frames.append(&mut part.frames);
        self.labels.append(&mut part.labels);
    }

    /// The spots that look otherwise in `after`. One that is no longer there counts as empty.
    pub fn changes(&self, after: &Self) -> Touch {
        let looks: BTreeMap<_, _> =
            after.spots.iter().map(|spot| (&spot.name, spot.look)).collect();
        let differs = |spot: &&Spot| {
            spot.look != Look::Base
                && spot.look != looks.get(&spot.name).copied().unwrap_or(Look::Empty)
        };
        self.spots.iter().filter(differs).map(|spot| spot.name.clone()).collect()
    }

    /// How many spots have this name.
    pub fn count_of(&self, name: &str) -> usize {
        self.spots.iter().filter(|spot| spot.name == name).count()
    }
}

impl ToValue for Scene {
    fn to_value(&self) -> Value {
        let point = |at: &Point| Value::list(at.map(|place| (place * 1000.0).round() / 1000.0));
        let lines = |lines: &[[Point; 2]]| {
            Value::list(lines.iter().map(|ends| Value::list(ends.iter().map(point))))
        };
        let word = |look: &Look| format!("{look:?}").to_lowercase().to_value();
        let strokes = self.strokes.iter().map(|(points, look)| {
            Value::object([("points", Value::list(points.iter().map(point))), ("look", word(look))])
        });
        let spots = self.spots.iter().map(|Spot { name, at, look, mark }| {
            Value::object([
                ("name", name.to_value()),
                ("at", point(at)),
                ("look", word(look)),
                ("mark", mark.to_value()),
            ])
        });
        let labels = self.labels.iter().map(|(at, text, ends)| {
            Value::object([("at", point(at)), ("text", text.to_value()), ("ends", ends.to_value())])
        });
        Value::object([
            ("spots", Value::list(spots)),
            ("links", lines(&self.links)),
            ("strokes", Value::list(strokes)),
            ("frames", lines(&self.frames)),
            ("labels", Value::list(labels)),
        ])
    }
}
