//! A graph in the terminal and on the page. One with a name has its usual picture.

use grundy_core::Number;
use grundy_core::bits::members;
use grundy_report::alignment::{WIDTH, width_of};
use grundy_report::words::{count, excerpt};

use super::{Graph, Named};
use crate::shapes::board::letters;
use crate::shapes::scene::{Look, Point, Scene, on_circle};

/// The columns of text for each column of vertices.
const CELL: usize = 4;

/// On the page: the distance between neighbours in a row, and where a long path turns back.
const SPACING: f64 = 1.4;
const LONGEST_ROW: usize = 6;

impl Graph {
    /// The graph in text, with the edges between the vertices that are `present`. `sign` gives the
    /// one letter that stands for each vertex.
    pub fn draw(&self, present: Number, sign: impl Fn(usize) -> char) -> Vec<String> {
        let Some(named) = self.named else { return self.listing(present, sign) };
        let mut lines = self.rows(named, present, sign);
        match named {
            Named::Cycle(n) => lines.push(format!("It is a ring: {n} is next to 1.")),
            Named::Complete(_) => lines.push("Every two vertices are joined.".into()),
            Named::Petersen(n, step) => lines.extend([
                format!("Both rows are rings: after {n} comes 1."),
                format!(
                    "In row v, vertices are joined when they are {} apart.",
                    count(step, "place")
                ),
            ]),
            Named::Path(_) | Named::Grid(..) => {}
        }
        lines
    }

    fn listing(&self, present: Number, sign: impl Fn(usize) -> char) -> Vec<String> {
        let width = self.names.iter().map(|name| width_of(name)).max().unwrap_or(0).min(30);
        let line = |vertex: usize| {
            let neighbours = match self.neighbours[vertex] & present {
                0 => "alone".into(),
                set => format!("next to {}", self.list(set, ", ")),
            };
            excerpt(&format!("{} {:width$}  {neighbours}", sign(vertex), self.names[vertex]), WIDTH)
        };
        members(present).map(line).collect()
    }

    /// Rows of vertices on their edges, in blocks that fit the screen.
    fn rows(&self, named: Named, present: Number, sign: impl Fn(usize) -> char) -> Vec<String> {
        let (rows, columns) = named.size();
        let edge = |a: usize, b: usize, line: &'static str| {
            let is_shown = present >> a & present >> b & self.neighbours[a] >> b & 1 == 1;
            if is_shown && !matches!(named, Named::Complete(_)) { line } else { "" }
        };
        let is_grid = matches!(named, Named::Grid(..));
        let heading =
            |column: usize| if is_grid { letters(column) } else { (column + 1).to_string() };
        let label = |row: usize| match named {
            Named::Grid(..) => (row + 1).to_string(),
            Named::Petersen(..) => ["u", "v"][row].into(),
            _ => String::new(),
        };
        let margin = label(rows - 1).len();
        let (mut lines, block) = (Vec::new(), columns.div_ceil(columns.div_ceil(WIDTH / CELL - 1)));
        for first in (0..columns).step_by(block) {
            let line = |label: &str, cell: &dyn Fn(usize) -> String| {
                let cells =
                    (first..columns.min(first + block)).map(|at| format!("{:CELL$}", cell(at)));
                format!("{label:>margin$}  {}", String::from_iter(cells)).trim_end().to_string()
            };
            lines.extend((first > 0).then(String::new));
            lines.push(line("", &heading));
            for row in 0..rows {
                let at = |column: usize| row * columns + column;
                let above = |column| edge(at(column) - columns, at(column), "│").into();
                lines.extend((row > 0).then(|| line("", &above)));
                lines.push(line(&label(row), &|column| {
                    let onwards =
                        (column + 1 < columns).then(|| edge(at(column), at(column) + 1, "───"));
                    format!("{}{}", sign(at(column)), onwards.unwrap_or_default())
                }));
            }
        }
        lines
    }

    /// What the page calls a vertex.
    pub fn spot_name(&self, vertex: usize) -> String {
        format!("vertex {}", self.names[vertex])
    }

    /// The graph as spots to click, with the edges between the vertices that are `present`. `look`
    /// gives each vertex's look, and the letter on it.
    pub fn scene<'a>(&self, present: Number, look: impl Fn(usize) -> (Look, &'a str)) -> Scene {
        let mut scene = Scene::default();
        let places = Vec::from_iter((0..self.names.len()).map(|vertex| self.places(vertex)));
        for (vertex, &(at, name_at)) in places.iter().enumerate() {
            let (look, mark) = look(vertex);
            scene.spot(self.spot_name(vertex), at, look).mark(mark);
            name_at.into_iter().for_each(|at| scene.label(at, excerpt(&self.names[vertex], 12)));
        }
        for vertex in members(present) {
            let earlier = members(self.neighbours[vertex] & present & ((1 << vertex) - 1));
            earlier.for_each(|other| scene.link(places[other].0, places[vertex].0));
        }
        if let Some(Named::Grid(rows, columns)) = self.named {
            (0..columns).for_each(|at| scene.label([SPACING * at as f64, -0.8], letters(at)));
            (0..rows).for_each(|at| scene.label_before([0.0, SPACING * at as f64], at + 1));
        }
        scene
    }

    /// Where a vertex stands on the page, and where its name does, if it is written out.
    fn places(&self, vertex: usize) -> (Point, Option<Point>) {
        let order = self.names.len();
        match self.named {
            Some(grid @ Named::Grid(..)) => {
                let (row, column) = grid.place(vertex);
                ([SPACING * column as f64, SPACING * row as f64], None)
            }
            Some(Named::Path(_)) => {
                let (row, along) = (vertex / LONGEST_ROW, vertex % LONGEST_ROW);
                let column = if row % 2 == 0 { along } else { LONGEST_ROW - 1 - along };
                let [x, y] = [SPACING * column as f64, 2.0 * row as f64];
                let turns = along + 1 == LONGEST_ROW && vertex + 1 < order;
                ([x, y], Some([x, if turns { y - 0.72 } else { y + 0.72 }]))
            }
            Some(rings @ Named::Petersen(n, _)) => {
                let (row, column) = rings.place(vertex);
                let at = on_circle(column, n, if row == 0 { 1.9 } else { 0.0 });
                // An inner name stands beside the spoke.
                let [x, y] = on_circle(column, n, 0.65);
                let aside = 0.45 / x.hypot(y);
                let inner = [x - y * aside, y + x * aside];
                (at, Some(if row == 0 { on_circle(column, n, 2.75) } else { inner }))
            }
            _ => (on_circle(vertex, order, 0.0), Some(on_circle(vertex, order, 0.9))),
        }
    }
}
