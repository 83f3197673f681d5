//! Nim on a tree, where a move takes from a leaf.

pub mod tripod;

use std::cell::RefCell;

use foldhash::HashMap;
use grundy_core::bits::members;
use grundy_core::moves::first_move;
use grundy_report::alignment::ruled;

use super::dense::windows::{Window, WindowRules, WindowTables};
use crate::impartial::lessons;
use crate::impartial::solver::{misere_nim, nim_moves};
use crate::prelude::*;
use crate::shapes::places::{Places, filled_places, lowered_places};
use crate::shapes::tree::Tree;
use tripod::TripodArray;

/// A hint shows the tripod's array if two leaves are no larger than this.
const MOST_ARRAY_SHOWN: Number = 15;

pub struct TreeGame {
    tree: Tree,
    /// By the centre's coins and the number of leaves.
    stars: RefCell<HashMap<(Number, usize), WindowTables>>,
    arrays: RefCell<HashMap<Number, TripodArray>>,
}

/// A piece of the tree with one inner vertex.
struct Star {
    centre: Number,
    /// Their vertices, the smallest heap first.
    leaves: Vec<usize>,
}

impl WindowRules for Star {
    fn windows(&self, leaves: usize) -> Vec<Window> {
        (0..leaves).map(|leaf| Window::always(1 << leaf)).collect()
    }

    /// The last leaf and the centre are two heaps of Nim.
    fn lone_heap(&self, coins: Number, measure: Measure) -> Option<Number> {
        Some(match measure {
            Measure::NimValue => coins ^ self.centre,
            Measure::Outcome(Convention::Normal) => (coins != self.centre).into(),
            Measure::Outcome(_) => (misere_nim(&[coins, self.centre]) == Outcome::N).into(),
        })
    }
}

impl Star {
    /// The three leaves of a tripod, smallest first. A path of three has an empty one.
    fn as_tripod(&self, heaps: &[Number]) -> Option<[Number; 3]> {
        match self.leaves[..] {
            [a, b] => Some([0, heaps[a], heaps[b]]),
            [a, b, c] => Some([heaps[a], heaps[b], heaps[c]]),
            _ => None,
        }
    }
}

/// The position with only the heaps of `piece`.
fn only(heaps: &[Number], piece: Places) -> Position {
    (0..heaps.len()).map(|at| if piece >> at & 1 == 1 { heaps[at] } else { 0 }).collect()
}

impl TreeGame {
    pub fn new(tree: Tree) -> Self {
        Self { tree, stars: RefCell::default(), arrays: RefCell::default() }
    }

    fn inner_vertices(&self, piece: Places) -> impl Iterator<Item = usize> {
        members(piece).filter(move |&at| self.tree.neighbours(at, piece).count_ones() > 1)
    }

    /// Whether no vertex is shut in, so that the game is Nim.
    fn is_nim(&self, heaps: &[Number]) -> bool {
        self.inner_vertices(filled_places(heaps)).next().is_none()
    }

    fn star(&self, heaps: &[Number], piece: Places) -> Option<Star> {
        let centre = self.inner_vertices(piece).next()?;
        (self.tree.neighbours(centre, piece) | 1 << centre == piece).then(|| {
            let mut leaves: Vec<usize> = self.tree.leaves(piece).collect();
            leaves.sort_by_key(|&leaf| heaps[leaf]);
            Star { centre: heaps[centre], leaves }
        })
    }

    fn star_cell(
        &self,
        star: &Star,
        at: &[Number],
        measure: Measure,
        budget: &Budget,
    ) -> Result<Number> {
        let sizes: Position = star.leaves.iter().map(|&leaf| at[leaf]).collect();
        let mut stars = self.stars.borrow_mut();
        stars.entry((star.centre, sizes.len())).or_default().cell(star, &sizes, measure, budget)
    }

    fn third_leaf(&self, centre: Number, [a, b]: [Number; 2], budget: &Budget) -> Result<Number> {
        let mut arrays = self.arrays.borrow_mut();
        arrays.entry(centre).or_insert_with(|| TripodArray::new(centre)).third_leaf(a, b, budget)
    }

    /// The value of a connected piece, if it needs no search.
    fn piece_value(
        &self,
        heaps: &[Number],
        piece: Places,
        budget: &Budget,
    ) -> Result<Option<Number>> {
        if piece.count_ones() <= 2 {
            return Ok(Some(members(piece).fold(0, |sum, vertex| sum ^ heaps[vertex])));
        }
        let star = self.star(heaps, piece);
        star.map(|star| self.star_cell(&star, heaps, Measure::NimValue, budget)).transpose()
    }

    /// The size below `leaf` that makes a P-position with the two other leaves, `low <= high`.
    fn lowered_leaf(
        &self,
        centre: Number,
        leaf: Number,
        [low, high]: [Number; 2],
        budget: &Budget,
    ) -> Result<Option<Number>> {
        if low == 0 || high <= leaf {
            return Ok(Some(self.third_leaf(centre, [low, high], budget)?).filter(|&to| to < leaf));
        }
        // The array need only reach the two smallest leaves, as any two fix the third.
        for to in (0..leaf).rev() {
            budget.spend(1)?;
            if self.third_leaf(centre, [low, to], budget)? == high {
                return Ok(Some(to));
            }
        }
        Ok(None)
    }

    fn array_picture(&self, centre: Number, last: Number, budget: &Budget) -> Result<Vec<String>> {
        let head = [String::new()].into_iter().chain((0..=last).map(|at| at.to_string()));
        let mut rows = vec![head.collect::<Vec<String>>()];
        for row in 0..=last {
            rows.push(vec![row.to_string()]);
            for column in 0..=last {
                let entry = self.third_leaf(centre, [row, column], budget)?;
                rows[row as usize + 1].push(entry.to_string());
            }
        }
        let mut lines = ruled(rows);
        lines.insert(0, format!("The losing third leaf, for a centre of {centre}:"));
        Ok(lines)
    }

    fn tripod_lesson(&self, at: &[Number], star: &Star, budget: &Budget) -> Result<Lesson> {
        let idea = "For any two leaves, just one size of the third makes a lost position, since a \
                    larger one could be cut down to it. These sizes form a table. With both leaves \
                    empty it is the centre, as in Nim. Along the edges it copies the other leaf, \
                    but is 0 where that equals the centre. Every other entry is the least number \
                    not yet used above it or to its left. Look for a leaf that is larger than the \
                    table asks.";
        let sizes = |heaps: &[Number]| [0, 1, 2].map(|leaf| heaps[star.leaves[leaf]]);
        let ([a, b, c], centre) = (sizes(at), star.centre);
        let winning = |to: &mut Moves| self.winning_moves(at, Convention::Normal, to).map(drop);
        let reason = match first_move(budget, winning)? {
            Some(to) => {
                let cut = (0..3).find(|&leaf| sizes(&to)[leaf] != sizes(at)[leaf]).unwrap_or(0);
                let others = words::series(
                    [a, b, c].iter().take(cut).chain([a, b, c].iter().skip(cut + 1)),
                    "and",
                );
                format!(
                    "Round a centre of {centre}, leaves of {others} are lost only with a third leaf \
                     of {}. {} has more, so the player to move can cut it down to that.",
                    sizes(&to)[cut],
                    words::capitalised(&self.tree.name(star.leaves[cut]))
                )
            }
            None => format!(
                "Round a centre of {centre}, leaves of {a} and {b} are lost only with a third leaf \
                 of {c}, which is just what stands there. Any move spoils that, and the other player \
                 can restore it."
            ),
        };
        let shown = if c <= MOST_ARRAY_SHOWN { c } else { b };
        let picture = if shown <= MOST_ARRAY_SHOWN {
            self.array_picture(centre, shown, budget)?
        } else {
            vec![]
        };
        Ok(Lesson { idea: idea.into(), reason, picture, ..Lesson::default() })
    }
}

fn path_lesson(middle: Number, low: Number, high: Number) -> Lesson {
    let idea = "The middle heap opens once an end is gone, and then two equal heaps are lost. Until \
                then, make the ends equal and copy your opponent, but never leave an end that equals \
                the middle: the reply would empty the other end.";
    let reason = if low == middle || high == middle {
        format!(
            "An end equals the middle, {middle}. The player to move can empty the other end, and leave two equal heaps of Nim."
        )
    } else if low == high {
        format!(
            "The ends are equal, and unlike the middle. The other player copies each move, until an end is {middle} or 0, and then leaves two equal heaps of Nim."
        )
    } else {
        format!(
            "The ends differ. The player to move can make both {low}, which is unlike the middle, and then copy each move until two equal heaps of Nim can be left."
        )
    };
    Lesson { idea: idea.into(), reason, ..Lesson::default() }
}

impl Impartial for TreeGame {
    fn shape(&self) -> &dyn Shape {
        &self.tree
    }

    fn rule(&self) -> String {
        "A turn takes any coins from one leaf. An inner heap is shut in until at most one of its \
         neighbours has coins."
            .into()
    }

    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        let mut to = from.to_vec();
        self.tree.leaves(filled_places(from)).try_for_each(|leaf| {
            (0..from[leaf]).rev().try_for_each(|left| moves.change(&mut to, leaf, left))
        })
    }

    fn parts(&self, position: &[Number], visit: &mut dyn FnMut(&[Number])) -> bool {
        let pieces = || self.tree.components(filled_places(position));
        let splits = pieces().nth(1).is_some();
        pieces().take_while(|_| splits).for_each(|piece| visit(&only(position, piece)));
        splits
    }

    fn nim_value(&self, position: &[Number], budget: &Budget) -> Result<Option<Number>> {
        let mut sum = 0;
        for piece in self.tree.components(filled_places(position)) {
            let Some(value) = self.piece_value(position, piece, budget)? else { return Ok(None) };
            sum ^= value;
        }
        Ok(Some(sum))
    }

    fn outcome(&self, at: &[Number], play: Convention, budget: &Budget) -> Result<Option<Outcome>> {
        let Some(star) = self.star(at, filled_places(at)) else { return Ok(None) };
        Ok(Some(Outcome::won_if(match star.as_tripod(at).filter(|_| play == Convention::Normal) {
            Some([a, b, c]) => self.third_leaf(star.centre, [a, b], budget)? != c,
            None => self.star_cell(&star, at, Measure::Outcome(play), budget)? != 0,
        })))
    }

    fn moves_to_value(&self, from: &[Number], value: Number, moves: &mut Moves) -> Shortcut {
        let filled = filled_places(from);
        if !self.is_nim(from) {
            let all = self.tree.leaves(filled).map(|leaf| from[leaf] as f64).sum();
            return Ok(moves.budget.foresee("trying every move", all, 0.0).map(|()| false)?);
        }
        nim_moves(from, value, moves).map(|()| true)
    }

    fn winning_moves(&self, from: &[Number], play: Convention, moves: &mut Moves) -> Shortcut {
        let star = self.star(from, filled_places(from)).filter(|_| play == Convention::Normal);
        let Some((star, [a, b, c])) =
            star.and_then(|star| star.as_tripod(from).map(|abc| (star, abc)))
        else {
            return Ok(false);
        };
        for (&leaf, others) in star.leaves.iter().rev().zip([[a, b], [a, c], [b, c]]) {
            if let Some(left) = self.lowered_leaf(star.centre, from[leaf], others, moves.budget)? {
                moves.change(&mut from.to_vec(), leaf, left)?;
            }
        }
        Ok(true)
    }

    fn nim_heaps(&self, position: &[Number], _: &Budget) -> Result<Option<Vec<Number>>> {
        Ok(self.is_nim(position).then(|| position.to_vec()))
    }

    /// The leaves shrink independently. Past two inner vertices, each of those gets its turn too.
    fn search_size(&self, position: &[Number], _: Convention) -> SearchSize {
        let size = |piece: Places| {
            let leaves = || self.tree.leaves(piece).map(|leaf| position[leaf] as f64);
            let opens = self.inner_vertices(piece).nth(1).is_some();
            let inner = self.inner_vertices(piece).filter(|_| opens).map(|at| position[at] as f64);
            let in_a_row = inner.fold(0.0, f64::max);
            match leaves().product::<f64>() {
                positions if positions < in_a_row => (in_a_row, 1.0),
                positions => (positions, leaves().sum::<f64>() / 2.0),
            }
        };
        let pieces = self.tree.components(filled_places(position)).map(size);
        let (positions, moves_each) = pieces.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        SearchSize { positions, moves_each }
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        let changed = lowered_places(from, to)?;
        if changed.count_ones() > 1 {
            refuse!("a turn takes from one leaf only");
        }
        let vertex = changed.trailing_zeros() as usize;
        let around = self.tree.neighbours(vertex, filled_places(from));
        if around.count_ones() > 1 {
            let names = words::series(members(around).map(|at| self.tree.name(at)), "and");
            let name = self.tree.name(vertex);
            refuse!("{name} is shut in by {names}; it opens when all but one of them are empty");
        }
        Ok(true)
    }

    fn lesson(&self, at: &[Number], play: Convention, budget: &Budget) -> Result<Option<Lesson>> {
        let filled = filled_places(at);
        if filled != 0 && self.is_nim(at) {
            let heaps: Position = members(filled).map(|vertex| at[vertex]).collect();
            let labels = members(filled).map(|vertex| self.tree.name(vertex)).collect();
            return Ok(Some(Lesson {
                idea: format!("No heap is shut in, so this is Nim. {}", lessons::nim_idea(play)),
                reason: lessons::nim_reason(
                    "No heap is shut in, so this is Nim. The heaps",
                    &heaps,
                    play,
                ),
                picture: lessons::binary_columns(labels, &heaps),
                ..Lesson::default()
            }));
        }
        let Some(star) = self.star(at, filled).filter(|_| play == Convention::Normal) else {
            return Ok(None);
        };
        match star.as_tripod(at) {
            Some([0, low, high]) => Ok(Some(path_lesson(star.centre, low, high))),
            Some(_) => self.tripod_lesson(at, &star, budget).map(Some),
            None => Ok(None),
        }
    }

    fn basis(&self, at: &[Number], measure: Measure) -> Basis {
        let is_tripod =
            self.star(at, filled_places(at)).is_some_and(|star| star.as_tripod(at).is_some());
        let by_array = is_tripod && measure == Measure::Outcome(Convention::Normal);
        match self.is_nim(at) {
            true => BOUTON,
            false => Basis::theorem_if(by_array, "the uniqueness of a tripod's losing third leaf"),
        }
    }
}
