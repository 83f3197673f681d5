//! The pieces of a tree that need no search: those with at most one inner vertex.

use foldhash::HashMap;
use grundy_core::bits::members;
use grundy_core::search::{misere_nim, nim_sum};

use super::shape::Tree;
use crate::heaps::dense::windows::{Window, WindowRules, WindowTables};
use crate::prelude::*;
use crate::shapes::places::Places;

/// A piece of the tree with one inner vertex.
pub struct Star {
    pub centre: Number,
    /// Their vertices, the smallest heap first.
    pub leaves: Vec<usize>,
}

impl WindowRules for Star {
    fn windows(&self, leaves: usize) -> Vec<Window> {
        (0..leaves).map(|leaf| Window::always(1 << leaf)).collect()
    }

    /// The last leaf and the centre are two heaps of Nim.
    fn lone_heap(&self, coins: Number, measure: Measure) -> Option<Number> {
        Some(nim_cell(&[coins, self.centre], measure))
    }
}

impl Star {
    /// `None` unless these vertices form a star.
    pub fn of(tree: &Tree, heaps: &[Number], piece: Places) -> Option<Star> {
        let centre = tree.inner_vertices(piece).next()?;
        (tree.neighbours(centre, piece) | 1 << centre == piece).then(|| {
            let mut leaves: Vec<usize> = tree.leaves(piece).collect();
            leaves.sort_by_key(|&leaf| heaps[leaf]);
            Star { centre: heaps[centre], leaves }
        })
    }

    /// The three leaves of a tripod, smallest first. A path of three has an empty one.
    pub fn as_tripod(&self, heaps: &[Number]) -> Option<[Number; 3]> {
        match self.leaves[..] {
            [a, b] => Some([0, heaps[a], heaps[b]]),
            [a, b, c] => Some([heaps[a], heaps[b], heaps[c]]),
            _ => None,
        }
    }
}

/// The nim value of some heaps of Nim, or 0 for a loss and 1 for a win.
fn nim_cell(heaps: &[Number], measure: Measure) -> Number {
    match measure {
        Measure::NimValue => nim_sum(heaps),
        Measure::Outcome(Convention::Normal) => (nim_sum(heaps) != 0).into(),
        Measure::Outcome(Convention::Misere) => (misere_nim(heaps) == Outcome::N).into(),
    }
}

/// The tables of stars, by the centre's coins and the number of leaves.
#[derive(Default)]
pub struct StarTables(HashMap<(Number, usize), WindowTables>);

impl StarTables {
    /// The nim value of a connected piece, or 0 for a loss and 1 for a win. `None` if it has two
    /// inner vertices or more.
    pub fn cell(
        &mut self,
        tree: &Tree,
        heaps: &[Number],
        piece: Places,
        measure: Measure,
        budget: &Budget,
    ) -> Result<Option<Number>> {
        if piece.count_ones() <= 2 {
            let mut pair = members(piece).map(|vertex| heaps[vertex]);
            return Ok(Some(nim_cell(
                &[pair.next(), pair.next()].map(Option::unwrap_or_default),
                measure,
            )));
        }
        let Some(star) = Star::of(tree, heaps, piece) else { return Ok(None) };
        let sizes: Position = star.leaves.iter().map(|&leaf| heaps[leaf]).collect();
        let tables = self.0.entry((star.centre, sizes.len())).or_default();
        tables.cell(&star, &sizes, measure, budget).map(Some)
    }
}
