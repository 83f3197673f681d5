//! Nim on a circle, where a move takes any coins from a few heaps in a row.

use std::cell::Cell;

use grundy_core::bits::members;
use grundy_core::moves::first_move;
use grundy_core::{Stop, completed};

use super::dense::windows::{Window, WindowRules, WindowTables};
use super::heap_game::heap_labels;
use super::ring_patterns::Pattern;
use crate::impartial::lessons;
use crate::impartial::solver::{nim_moves, nim_sum};
use crate::prelude::*;
use crate::shapes::move_in_words;
use crate::shapes::places::{MOST_PLACES, Places, filled_places, lowered_places, places_of};
use crate::shapes::ring::Ring;
use crate::span::Span;
use crate::standing::caveat;

/// A longer circle that shrinks is searched, since most cells of its table would be copies.
const MOST_SHRINKING_HEAPS_TABULATED: usize = 10;

/// The P-positions for a number of heaps in the circle and a reach, where they are known.
pub type Patterns = fn(usize, usize) -> Option<&'static Pattern>;

pub struct RingGame {
    ring: Ring,
    /// How many heaps in a row one move may touch.
    reach: usize,
    patterns: Patterns,
    /// Whether the patterns that are only conjectured may be used.
    assumes: Cell<bool>,
    tables: WindowTables,
}

/// The places of a circle as they are met from each start, in each direction.
fn readings(places: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    let both_ways = [places.to_vec(), places.iter().rev().copied().collect()];
    both_ways
        .into_iter()
        .flat_map(|way| (0..way.len()).map(move |start| [&way[start..], &way[..start]].concat()))
}

/// Sends the ways to lower `heaps` so that they hold `total` coins.
fn leave_total(to: &mut [Number], heaps: &[usize], total: Number, moves: &mut Moves) -> Flow {
    let Some((&heap, rest)) = heaps.split_first() else { return moves.to(to) };
    let (before, in_rest) = (to[heap], rest.iter().map(|&other| to[other]).sum());
    for left in total.saturating_sub(in_rest)..=before.min(total) {
        to[heap] = left;
        leave_total(to, rest, total - left, moves)?;
    }
    to[heap] = before;
    Ok(())
}

impl RingGame {
    pub fn build(spec: &mut Spec, shrinks: bool, patterns: Patterns) -> Result<Game> {
        let reach = numbers::whole(&spec.required("K, the most heaps that a move may touch,")?)?;
        if reach == 0 {
            refuse!("'0' would allow no move; K must be at least 1, as in {}:2", spec.family.name);
        }
        let reach = reach.min(MOST_PLACES as Number) as usize;
        Ok(Game::impartial(Self::new(reach, shrinks, patterns, false)))
    }

    fn new(reach: usize, shrinks: bool, patterns: Patterns, assumes: bool) -> Self {
        let (ring, tables) = (Ring::new(reach, shrinks), WindowTables::default());
        Self { ring, reach, patterns, assumes: assumes.into(), tables }
    }

    /// The same game with all its patterns, proved or not.
    fn assuming(&self) -> Self {
        Self::new(self.reach, self.ring.shrinks, self.patterns, true)
    }

    /// The sets of heaps that one move may touch.
    fn arcs(&self, heaps: &[Number]) -> Vec<Places> {
        let standing = self.ring.standing(heaps);
        let starts = if self.reach < standing.len() { standing.len() } else { 1 };
        let arc = |start| places_of(standing.iter().cycle().skip(start).take(self.reach).copied());
        (0..starts).map(arc).collect()
    }

    fn one_move_touches(&self, places: Places, heaps: &[Number]) -> bool {
        places.count_ones() as usize <= self.reach
            && self.arcs(heaps).iter().any(|arc| places & !arc == 0)
    }

    /// The game is Nim if moves touch one heap, and one heap of Nim if a move can touch them all.
    fn as_nim(&self, heaps: &[Number]) -> Option<Vec<Number>> {
        match self.reach {
            1 => Some(heaps.to_vec()),
            _ => {
                self.one_move_touches(filled_places(heaps), heaps).then(|| vec![heaps.iter().sum()])
            }
        }
    }

    fn pattern(&self, heaps: &[Number]) -> Option<&'static Pattern> {
        let pattern = (self.patterns)(self.ring.standing(heaps).len(), self.reach);
        pattern.filter(|pattern| self.assumes.get() || !pattern.basis.is_conjecture())
    }

    /// Visits the P-positions that have `heaps` outside `arc`, and the same heaps standing, with
    /// the reading by which each fits its pattern.
    fn each_fit(
        &self,
        heaps: &[Number],
        arc: Places,
        visit: &mut dyn FnMut(&[Number], &[usize]) -> Flow,
    ) -> Flow {
        let Some(pattern) = self.pattern(heaps) else { return Ok(()) };
        let span = |&place: &usize| match arc >> place & 1 {
            1 => Span::new(self.ring.shrinks.into(), heaps[place] as i128),
            _ => Span::from(heaps[place] as i128),
        };
        let mut to = heaps.to_vec();
        readings(&self.ring.standing(heaps)).try_for_each(|reading| {
            (pattern.find)(&reading.iter().map(span).collect::<Vec<_>>(), &mut |sizes| {
                reading.iter().zip(sizes).for_each(|(&place, &size)| to[place] = size as Number);
                visit(&to, &reading)
            })
        })
    }

    /// A reading by which the heaps fit their pattern, if they have one and do.
    fn fitting_reading(&self, heaps: &[Number]) -> Result<Option<Vec<usize>>> {
        let mut fitting = None;
        completed(self.each_fit(heaps, 0, &mut |_, reading| {
            fitting = Some(reading.to_vec());
            Err(Stop::Enough)
        }))?;
        Ok(fitting)
    }

    fn cell(&self, heaps: &[Number], measure: Measure, budget: &Budget) -> Result<Option<Number>> {
        let is_tabulated = !self.ring.shrinks || heaps.len() <= MOST_SHRINKING_HEAPS_TABULATED;
        is_tabulated.then(|| self.tables.cell(self, heaps, measure, budget)).transpose()
    }

    /// "read clockwise from heap 2, the heaps are 4, 1, 3 and 4".
    fn read_aloud(&self, heaps: &[Number]) -> Result<Option<String>> {
        Ok(self.fitting_reading(heaps)?.map(|reading| {
            let rises = reading.windows(2).filter(|pair| pair[0] < pair[1]).count();
            let way = if rises + 2 >= reading.len() { "clockwise" } else { "anticlockwise" };
            let sizes = words::joined(reading.iter().map(|&place| heaps[place]), ", ");
            format!("{way} from heap {} the circle reads {sizes}", reading[0] + 1)
        }))
    }

    fn pattern_lesson(
        &self,
        heaps: &[Number],
        pattern: &Pattern,
        budget: &Budget,
    ) -> Result<Lesson> {
        let standing = self.ring.standing(heaps).len();
        let is = if pattern.basis.is_conjecture() { "is conjectured to be" } else { "is" };
        let rule =
            format!("A circle of {standing} heaps {is} lost just when {}.", pattern.lost_when);
        let winning = |to: &mut Moves| self.winning_moves(heaps, Convention::Normal, to).map(drop);
        let applied = match (self.read_aloud(heaps)?, first_move(budget, winning)?) {
            (Some(reading), _) => format!("That is so here: {reading}."),
            (None, Some(to)) => {
                let (said, left) = (move_in_words(&self.ring, heaps, &to), self.ring.standing(&to));
                let fewer = self.pattern(&to).filter(|_| left.len() < standing).map(|smaller| {
                    format!("the circle shrinks to {}, and {}", left.len(), smaller.lost_when)
                });
                let after = fewer.or(self.read_aloud(&to)?).unwrap_or_default();
                format!("That is not so here, but the player to move can {said}: then {after}.")
            }
            (None, None) => "That is not so here.".into(),
        };
        let idea = format!("{}{rule} {}", caveat(&pattern.basis), pattern.advice);
        Ok(Lesson { idea, reason: format!("{rule} {applied}"), ..Lesson::default() })
    }
}

impl WindowRules for RingGame {
    /// In a circle that shrinks, a longer arc opens once enough of its heaps are gone.
    fn windows(&self, heaps: usize) -> Vec<Window> {
        let shortest = self.reach.min(heaps);
        let lengths = shortest..=if self.ring.shrinks { heaps } else { shortest };
        let arcs = lengths.flat_map(|length| {
            (0..heaps).map(move |start| places_of((start..start + length).map(|at| at % heaps)))
        });
        arcs.map(|arc| Window { heaps: arc, watched: arc, most_filled: shortest as u32 }).collect()
    }
}

impl Impartial for RingGame {
    fn shape(&self) -> &dyn Shape {
        &self.ring
    }

    fn rule(&self) -> String {
        let heaps = match self.reach {
            1 => return "A turn takes any coins from one heap of the circle.".into(),
            2 => "one heap, or from two neighbouring heaps".into(),
            reach => format!("any of {reach} heaps in a row of the circle"),
        };
        let empty = match self.ring.shrinks {
            true => "An empty heap vanishes, and the circle closes up.",
            false => "An empty heap keeps its place.",
        };
        format!("A turn takes any coins, at least one, from {heaps}. {empty}")
    }

    /// Each position once: a move belongs to the first arc that holds all the heaps it changes.
    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        let (arcs, filled, mut to) = (self.arcs(from), filled_places(from), from.to_vec());
        for (index, arc) in arcs.iter().enumerate() {
            let mut changed: Places = 0;
            while let Some(heap) = members(arc & filled).find(|&heap| to[heap] > 0) {
                let before: Places = (1 << heap) - 1;
                members(changed & before).for_each(|full| to[full] = from[full]);
                to[heap] -= 1;
                changed = changed & !before | 1 << heap;
                if arcs[..index].iter().all(|earlier| changed & !earlier != 0) {
                    moves.to(&to)?;
                }
            }
            to.copy_from_slice(from);
        }
        Ok(())
    }

    /// The least reading of the circle, and then the heaps that have vanished.
    fn simplify(&self, position: &mut Position) {
        let length = position.len();
        position.retain(|&heap| heap > 0 || !self.ring.shrinks);
        let standing = position.len();
        let reading = |(start, step): (usize, usize)| {
            let heaps = &position[..];
            (0..standing).map(move |at| heaps[(start + at * step) % standing])
        };
        let ways = (0..standing).flat_map(|start| [(start, 1), (start, standing - 1)]);
        if let Some((start, step)) = ways.min_by(|&a, &b| reading(a).cmp(reading(b))) {
            position.rotate_left(start);
            if step != 1 {
                position[1..].reverse();
            }
        }
        position.resize(length, 0);
    }

    fn nim_value(&self, position: &[Number], budget: &Budget) -> Result<Option<Number>> {
        if !self.tables.hold(position, Measure::NimValue) {
            if let Some(heaps) = self.as_nim(position) {
                return Ok(Some(nim_sum(&heaps)));
            }
            if self.fitting_reading(position)?.is_some() {
                return Ok(Some(0));
            }
        }
        self.cell(position, Measure::NimValue, budget)
    }

    fn outcome(&self, at: &[Number], play: Convention, budget: &Budget) -> Result<Option<Outcome>> {
        let measure = Measure::Outcome(play);
        if !self.tables.hold(at, measure) {
            if self.as_nim(at).is_some() {
                return Ok(None);
            }
            if play == Convention::Normal && self.pattern(at).is_some() {
                return Ok(Some(Outcome::won_if(self.fitting_reading(at)?.is_none())));
            }
        }
        Ok(self.cell(at, measure, budget)?.map(|cell| Outcome::won_if(cell != 0)))
    }

    fn moves_to_value(&self, from: &[Number], value: Number, moves: &mut Moves) -> Shortcut {
        let Some(heaps) = self.as_nim(from) else { return Ok(false) };
        if self.reach == 1 {
            nim_moves(from, value, moves)?;
        } else if value < heaps[0] {
            let filled = Vec::from_iter(members(filled_places(from)));
            leave_total(&mut from.to_vec(), &filled, value, moves)?;
        }
        Ok(true)
    }

    /// A circle with a pattern has at most two heaps more than a move touches. So a winning move
    /// makes at most one heap vanish: otherwise the reply would take all the rest.
    fn winning_moves(&self, from: &[Number], play: Convention, moves: &mut Moves) -> Shortcut {
        if play == Convention::Misere || self.pattern(from).is_none() || self.as_nim(from).is_some()
        {
            return Ok(false);
        }
        let mut send = |to: &[Number], _: &[usize]| if to == from { Ok(()) } else { moves.to(to) };
        for arc in self.arcs(from) {
            self.each_fit(from, arc, &mut send)?;
            for vanished in members(arc).filter(|_| self.ring.shrinks) {
                let mut fewer = from.to_vec();
                fewer[vanished] = 0;
                self.each_fit(&fewer, arc, &mut send)?;
            }
        }
        Ok(true)
    }

    fn nim_heaps(&self, position: &[Number], _: &Budget) -> Result<Option<Vec<Number>>> {
        Ok(self.as_nim(position))
    }

    fn search_size(&self, position: &[Number], _: Convention) -> SearchSize {
        let sizes = position.iter().map(|&heap| (heap + Number::from(!self.ring.shrinks)).max(1));
        let circles = sizes.map(|sizes| sizes as f64).product::<f64>();
        SearchSize { positions: circles / (2 * position.len()) as f64, moves_each: 1.0 }
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        let changed = lowered_places(from, to)?;
        if self.one_move_touches(changed, from) {
            return Ok(true);
        }
        let (reach, named) = (self.reach, words::series(members(changed).map(|at| at + 1), "and"));
        if changed.count_ones() as usize > reach {
            refuse!("a turn takes from at most {}, not from {named}", words::count(reach, "heap"));
        }
        let has_gaps = !self.ring.shrinks && from.contains(&0);
        let gaps = if has_gaps { ", and an empty heap still counts" } else { "" };
        refuse!("heaps {named} are too far apart: a turn stays within {reach} heaps in a row{gaps}")
    }

    fn lesson(&self, at: &[Number], play: Convention, budget: &Budget) -> Result<Option<Lesson>> {
        if self.reach == 1 {
            return Ok(Some(Lesson {
                idea: format!("The circle plays no part: this is Nim. {}", lessons::nim_idea(play)),
                reason: lessons::nim_reason("The heaps", at, play),
                picture: lessons::binary_columns(heap_labels(at), at),
                ..Lesson::default()
            }));
        }
        if let Some(&[coins]) = self.as_nim(at).as_deref() {
            let idea =
                "One turn can now touch every heap that has coins, so they play as one heap.";
            let end = match (play, coins) {
                (Convention::Normal, _) => "takes them all",
                (Convention::Misere, 1) => "has to take the last coin",
                (Convention::Misere, _) => "takes all but one coin, and the other must take that",
            };
            let reason = format!("{idea} The player to move {end}.");
            return Ok(Some(Lesson { idea: idea.into(), reason, ..Lesson::default() }));
        }
        let game = self.assuming();
        let pattern = game.pattern(at).filter(|_| play == Convention::Normal);
        pattern.map(|pattern| game.pattern_lesson(at, pattern, budget)).transpose()
    }

    fn basis(&self, at: &[Number], measure: Measure) -> Basis {
        match self.pattern(at).filter(|_| measure.convention() == Convention::Normal) {
            _ if self.as_nim(at).is_some() => BOUTON,
            Some(pattern) if !self.tables.hold(at, measure) => pattern.basis.clone(),
            _ => Basis::Search,
        }
    }

    /// A pattern gives no nim value but 0.
    fn conjecture(&self, at: &[Number], measure: Measure) -> Option<Basis> {
        let basis = &(self.patterns)(self.ring.standing(at).len(), self.reach)?.basis;
        let answers = || match measure {
            Measure::NimValue => matches!(self.assuming().fitting_reading(at), Ok(Some(_))),
            Measure::Outcome(convention) => convention == Convention::Normal,
        };
        let is_open = basis.is_conjecture() && !self.tables.hold(at, measure);
        (is_open && self.as_nim(at).is_none() && answers()).then(|| basis.clone())
    }

    fn assume_conjectures(&self) {
        self.assumes.set(true);
    }
}

/// Checks every pattern of up to 12 heaps that is a conjecture to the size that it states, and the
/// small ones that are theorems too.
#[cfg(test)]
pub fn assert_patterns_hold(shrinks: bool, patterns: Patterns) {
    for (heaps, reach) in (3..=12).flat_map(|heaps| (2..heaps).map(move |reach| (heaps, reach))) {
        let most = match patterns(heaps, reach).map(|pattern| &pattern.basis) {
            Some(&Basis::Conjecture { checked_to, .. }) => checked_to as usize,
            Some(_) if heaps <= 4 => 10,
            Some(_) if heaps <= 7 => 4,
            _ => continue,
        };
        assert_pattern_holds(shrinks, patterns, [heaps, reach, most]);
    }
}

/// Holds the outcomes and winning moves that a game's pattern gives, for all heaps up to `most`, to
/// a table that knows no pattern.
#[cfg(test)]
fn assert_pattern_holds(shrinks: bool, patterns: Patterns, [heaps, reach, most]: [usize; 3]) {
    use std::collections::BTreeSet;

    use grundy_core::moves::MoveList;

    let [game, plain] =
        [true, false].map(|assumes| RingGame::new(reach, shrinks, patterns, assumes));
    let budget = &Budget::new();
    let is_lost = |at: &[Number]| {
        plain.tables.cell(&plain, at, Measure::Outcome(Convention::Normal), budget).unwrap() == 0
    };
    let (sizes, corner) = (most + 1 - usize::from(shrinks), vec![most as Number; heaps]);
    assert!(game.pattern(&corner).is_some());
    is_lost(&corner);
    let cells = sizes.pow(heaps as u32);
    for cell in 0..cells {
        let heap = |place: usize| (most - cell / sizes.pow(place as u32) % sizes) as Number;
        let at: Position = (0..heaps).map(heap).collect();
        // Every circle has a reading that starts with a smallest heap.
        if at.iter().min() == Some(&at[0]) {
            assert_eq!(game.fitting_reading(&at).unwrap().is_some(), is_lost(&at), "{at:?}");
        }
        if cell % (cells / 150 + 1) == 0 && game.as_nim(&at).is_none() {
            let listed = |generate: &dyn Fn(&mut Moves) -> Flow| {
                BTreeSet::from_iter(MoveList::of(usize::MAX, budget, generate).unwrap().moves)
            };
            assert_eq!(
                listed(&|moves| game.winning_moves(&at, Convention::Normal, moves).map(drop)),
                listed(&|moves| moves.only(|to| Ok(is_lost(to)), |all| plain.moves(&at, all))),
                "{at:?}"
            );
        }
    }
}
