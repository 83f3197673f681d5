//! Which lamps are neighbours. Lamps are numbered from 0 in reading order.

use grundy_core::{Number, Result, refuse};
use grundy_report::dot::DotGraph;
use grundy_report::words::quoted;

use crate::shapes::coins::Coins;

/// A simple graph, or a family of them whose size is that of the position.
pub enum Wiring {
    Path,
    Cycle,
    Grid,
    /// Row 0 is a ring. Row 1 joins each lamp to the one above, and to those `step` places away.
    Petersen {
        step: Number,
    },
    /// The neighbours of each vertex, ascending.
    Graph(Vec<Vec<Number>>),
}

impl Wiring {
    /// A doubled edge counts once.
    pub fn of_graph(graph: &DotGraph) -> Result<Self> {
        if graph.directed {
            refuse!("lamps need an undirected graph; write `graph {{ a -- b }}`, not `digraph`");
        }
        graph.confirm_arrows(&[])?;
        let mut neighbours = vec![Vec::new(); graph.vertices.len()];
        for (from, to, edge) in graph.arcs() {
            if from == to {
                let name = quoted(&graph.vertices[from].name);
                return Err(edge
                    .place
                    .error(format!("{name} cannot be its own neighbour; remove this loop")));
            }
            neighbours[from].push(to as Number);
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        Ok(Self::Graph(neighbours))
    }

    /// Ways to move the lamps that keep neighbours together, the identity first. Each lists the
    /// image of every lamp.
    pub fn symmetries(&self, lamps: Coins) -> Vec<Vec<usize>> {
        let (rows, columns) = (lamps.rows as usize, lamps.columns as usize);
        let cells = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let mirrored = |is_so: bool, at: usize, len: usize| if is_so { len - 1 - at } else { at };
        let in_a_ring = |way: usize, (row, column)| {
            row * columns + (mirrored(way % 2 == 1, column, columns) + way / 2) % columns
        };
        let in_a_grid = |way: usize, (row, column)| {
            let (x, y) =
                (mirrored(way & 2 != 0, row, rows), mirrored(way & 1 != 0, column, columns));
            if way < 4 { x * columns + y } else { y * columns + x }
        };
        let all = |ways: usize, image: &dyn Fn(usize, (usize, usize)) -> usize| {
            (0..ways).map(|way| cells().map(|cell| image(way, cell)).collect()).collect()
        };
        match self {
            Self::Cycle | Self::Petersen { .. } => all(2 * columns, &in_a_ring),
            Self::Grid => all(if rows == columns { 8 } else { 4 }, &in_a_grid),
            Self::Path => all(2, &in_a_grid),
            Self::Graph(_) => all(1, &in_a_grid),
        }
    }

    /// Makes `group` the lamp and its neighbours, ascending.
    #[inline]
    pub fn neighbourhood(&self, lamps: Coins, lamp: Number, group: &mut Vec<Number>) {
        let width = lamps.columns;
        let round = |start: Number, step: Number| {
            [step, width - step].map(|step| start + (lamp - start + step) % width)
        };
        group.clear();
        group.push(lamp);
        match self {
            Self::Path | Self::Grid => {
                let column = lamp % width;
                group.extend(lamp.checked_sub(width));
                group.extend((column > 0).then(|| lamp - 1));
                group.extend((column + 1 < width).then_some(lamp + 1));
                group.extend(Some(lamp + width).filter(|&below| below < lamps.len()));
            }
            Self::Cycle => group.extend(round(0, 1)),
            Self::Petersen { .. } if lamp < width => {
                group.extend(round(0, 1).into_iter().chain([lamp + width]));
            }
            Self::Petersen { step } => {
                group.extend(round(width, *step).into_iter().chain([lamp - width]))
            }
            Self::Graph(neighbours) => group.extend(&neighbours[lamp as usize]),
        }
        group.sort_unstable();
        group.dedup();
    }
}
