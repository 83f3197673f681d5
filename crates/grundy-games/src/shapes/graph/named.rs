//! Graphs that are typed by name, such as `grid:3,5`.

use grundy_core::{Number, Result, refuse};
use grundy_report::numbers;
use grundy_report::words::quoted;

use crate::shapes::board::letters;

pub(super) const ADVICE: &str =
    "give a DOT file, or one like path:7, cycle:7, complete:5, grid:3,5 or petersen:5,2";

const EXAMPLES: [&str; 5] = ["path:7", "cycle:7", "complete:5", "grid:3,5", "petersen:5,2"];

/// A graph with a name. Its vertices lie in rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    /// So many vertices in a row.
    Path(usize),
    /// So many in a ring.
    Cycle(usize),
    /// So many, of which every two are joined.
    Complete(usize),
    /// So many rows and columns.
    Grid(usize, usize),
    /// The generalised Petersen graph: a ring of n outer vertices, each joined to an inner one.
    /// Inner vertices are joined if they are k places apart.
    Petersen(usize, usize),
}

impl Named {
    /// `None` if the word is not meant as a name, and so may be that of a file. A graph of more
    /// than `most` vertices is refused.
    pub fn parse(word: &str, most: usize) -> Result<Option<Self>> {
        let Some((kind, sizes)) = word.split_once(':') else { return Ok(None) };
        let kind = kind.to_lowercase();
        let is_kind = |example: &&&str| example.split(':').next() == Some(&kind);
        let Some(example) = EXAMPLES.iter().find(is_kind) else {
            let is_numeric = sizes.chars().all(|own| own.is_ascii_digit() || own == ',');
            if is_numeric && kind.chars().all(char::is_alphabetic) {
                refuse!("no graph is called {}; {ADVICE}", quoted(word));
            }
            return Ok(None);
        };
        let sizes = sizes.split([',', 'x', 'X', '×']).map(numbers::whole);
        let sizes = sizes.collect::<Result<Vec<Number>>>().map_err(|error| error.within(&kind))?;
        let sizes = Vec::from_iter(sizes.iter().map(|&size| size.try_into().unwrap_or(usize::MAX)));
        let named = match (&kind[..], &sizes[..]) {
            ("path", &[n]) => Self::Path(n),
            ("cycle", &[n]) => Self::Cycle(n),
            ("complete", &[n]) => Self::Complete(n),
            ("grid", &[rows, columns]) => Self::Grid(rows, columns),
            ("petersen", &[n, k]) => Self::Petersen(n, k),
            _ => {
                refuse!("{} has the wrong count of numbers; write one like {example}", quoted(word))
            }
        };
        let fault = match named {
            _ if named.order() > most => format!("is too large: the limit is {most} vertices"),
            Self::Cycle(..3) | Self::Petersen(..3, _) => {
                "needs at least 3 vertices in a ring".into()
            }
            Self::Petersen(n, k) if !(1..n).contains(&k) => {
                format!("needs a step from 1 to {}", n - 1)
            }
            _ if named.order() == 0 => "has no vertices".into(),
            _ => return Ok(Some(named)),
        };
        refuse!("{} {fault}", quoted(word))
    }

    /// The rows and the columns.
    pub fn size(self) -> (usize, usize) {
        match self {
            Self::Path(n) | Self::Cycle(n) | Self::Complete(n) => (1, n),
            Self::Grid(rows, columns) => (rows, columns),
            Self::Petersen(n, _) => (2, n),
        }
    }

    /// The number of vertices.
    pub fn order(self) -> usize {
        self.size().0.saturating_mul(self.size().1)
    }

    /// The row and the column of a vertex. They are numbered in reading order.
    pub fn place(self, vertex: usize) -> (usize, usize) {
        (vertex / self.size().1, vertex % self.size().1)
    }

    /// `3`; in a grid `b3`, as on a board; in a Petersen graph `u3` outside and `v3` inside.
    pub fn name(self, vertex: usize) -> String {
        let (row, column) = self.place(vertex);
        match self {
            Self::Grid(..) => format!("{}{}", letters(column), row + 1),
            Self::Petersen(..) => format!("{}{}", ["u", "v"][row], column + 1),
            _ => (column + 1).to_string(),
        }
    }

    /// Whether two vertices are adjacent.
    pub fn joins(self, a: usize, b: usize) -> bool {
        let ((row, column), (other_row, other_column)) = (self.place(a), self.place(b));
        let (down, across) = (row.abs_diff(other_row), column.abs_diff(other_column));
        let round = |step: usize| across == step || across == self.size().1 - step;
        match self {
            Self::Path(_) | Self::Grid(..) => down + across == 1,
            Self::Complete(_) => a != b,
            Self::Petersen(..) if down == 1 => across == 0,
            Self::Petersen(_, step) if row == 1 => round(step),
            Self::Cycle(_) | Self::Petersen(..) => round(1),
        }
    }
}
