//! Turns the rules for one heap into the game on any number of heaps.

use crate::impartial::lessons;
use crate::impartial::random::Course;
use crate::impartial::solver::nim_sum;
use crate::prelude::*;
use crate::shapes::heaps::{Heaps, changed};

/// The coach shows the nim values of heaps up to this size.
const MOST_VALUES_SHOWN: Number = 20;

/// The rules for one heap. A move is sent as the heaps that it leaves: the smaller first, and a
/// single 0 if it leaves nothing.
pub trait HeapRules: Tables + Send {
    fn rule(&self) -> String;

    /// The smallest changes first.
    fn moves(&self, heap: Number, moves: &mut Moves) -> Flow;

    fn value(&self, heap: Number, budget: &Budget) -> Result<Number>;

    /// What the value of a heap rests on once it is found. If the game is tame, misère play does too.
    fn basis(&self, heap: Number, convention: Convention) -> Basis;

    /// Refuses to leave `parts` of `heap` if that is illegal, with the rule that it breaks.
    fn check_move(&self, heap: Number, parts: &[Number]) -> Result<()>;

    fn moves_to_value(&self, heap: Number, value: Number, moves: &mut Moves) -> Flow {
        let budget = moves.budget;
        let has_value = |parts: &[Number]| Ok(nim_sum(&values(self, parts, budget)?) == value);
        moves.only(has_value, |all| self.moves(heap, all))
    }

    /// Whether a heap plays as the Nim heap of its value in misère sums too.
    fn is_tame(&self) -> bool {
        false
    }

    /// How many moves a heap lasts, if it is known to be exactly 0 or exactly 1.
    fn moves_left(&self, _heap: Number) -> Option<u8> {
        None
    }

    /// At least how many positions a misère search of one heap visits.
    fn misere_positions(&self, _heap: Number) -> f64 {
        1.0
    }

    fn lesson(&self, _heaps: &[Number], _: Convention) -> Option<Lesson> {
        None
    }

    fn random_course(&self, _heap: Number, _: &Budget) -> Result<Option<Course>> {
        Ok(None)
    }

    fn stalls_with_first_move(&self) -> bool {
        false
    }
}

pub struct HeapGame<R> {
    pub shape: Heaps,
    pub rules: R,
}

fn values<R: HeapRules + ?Sized>(
    rules: &R,
    heaps: &[Number],
    budget: &Budget,
) -> Result<Vec<Number>> {
    heaps.iter().map(|&heap| rules.value(heap, budget)).collect()
}

pub fn heap_labels(heaps: &[Number]) -> Vec<String> {
    (1..).zip(heaps).map(|(place, heap)| format!("heap {place} ({heap})")).collect()
}

/// How many coins a move takes, in a game that never splits a heap.
pub fn amount_taken(heap: Number, parts: &[Number]) -> Result<Number> {
    match *parts {
        [left] if left < heap => Ok(heap - left),
        [_] => refuse!("a heap can only get smaller"),
        _ => refuse!("a heap is never split in this game"),
    }
}

/// Sends on the moves that `generate` finds in each heap, as moves of the whole position.
fn in_each_heap(
    from: &[Number],
    moves: &mut Moves,
    mut generate: impl FnMut(usize, &mut Moves) -> Flow,
) -> Flow {
    let mut whole = Vec::with_capacity(from.len() + 1);
    (0..from.len()).try_for_each(|heap| {
        generate(
            heap,
            &mut Moves::new(moves.budget, &mut |parts| {
                whole.clear();
                whole.extend(from[..heap].iter().chain(parts).chain(&from[heap + 1..]));
                moves.to(&whole)
            }),
        )
    })
}

impl<R: HeapRules> HeapGame<R> {
    fn one_heap_lesson(
        &self,
        heap: Number,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Lesson> {
        let shown: Vec<Number> = (0..heap.min(MOST_VALUES_SHOWN + 1)).collect();
        let lost_value = Number::from(convention == Convention::Misere);
        let small = shown.iter().zip(values(&self.rules, &shown, budget)?);
        let lost: Vec<_> =
            small.filter(|&(_, value)| value == lost_value).map(|(n, _)| n).collect();
        let picture = (!lost.is_empty())
            .then(|| format!("lost heaps below {}:  {}", shown.len(), words::joined(lost, " ")));
        Ok(Lesson { picture: Vec::from_iter(picture), ..Lesson::default() })
    }

    /// The nim values of the small heaps, from which those of a position can be looked up.
    fn value_table(&self, largest: Number, budget: &Budget) -> Result<[String; 3]> {
        let shown: Vec<Number> = (0..=largest.min(MOST_VALUES_SHOWN)).collect();
        let row = |label: &str, numbers: &[Number]| {
            format!("{label:9}{}", words::joined(numbers.iter().map(|n| format!("{n:>3}")), ""))
        };
        let values = values(&self.rules, &shown, budget)?;
        Ok([row("heap size", &shown), row("nim value", &values), String::new()])
    }
}

impl<R: HeapRules> Impartial for HeapGame<R> {
    fn shape(&self) -> &dyn Shape {
        &self.shape
    }

    fn rule(&self) -> String {
        self.rules.rule()
    }

    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        in_each_heap(from, moves, |heap, moves| self.rules.moves(from[heap], moves))
    }

    fn simplify(&self, position: &mut Position) {
        position.retain(|&heap| heap > 0);
        position.sort_unstable();
    }

    /// Dead heaps count for nothing, and two heaps that each last one move cancel.
    fn simplify_misere(&self, position: &mut Position) {
        let mut unpaired = None;
        position.retain(|&heap| {
            let moves_left = self.rules.moves_left(heap);
            if moves_left == Some(1) {
                unpaired = unpaired.xor(Some(heap));
            }
            moves_left.is_none()
        });
        position.extend(unpaired);
        self.simplify(position);
    }

    /// Far from the end, most misère P-positions are normal ones too.
    fn promising_moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        self.moves_to_value(from, 0, moves).map(drop)
    }

    fn parts(&self, position: &[Number], visit: &mut dyn FnMut(&[Number])) -> bool {
        position.chunks(1).for_each(visit);
        true
    }

    fn nim_value(&self, position: &[Number], budget: &Budget) -> Result<Option<Number>> {
        let sum =
            position.iter().try_fold(0, |sum, &heap| Ok(sum ^ self.rules.value(heap, budget)?));
        sum.map(Some)
    }

    fn moves_to_value(&self, from: &[Number], value: Number, moves: &mut Moves) -> Shortcut {
        let values = values(&self.rules, from, moves.budget)?;
        let change = nim_sum(&values) ^ value;
        if change != 0 {
            in_each_heap(from, moves, |heap, moves| {
                self.rules.moves_to_value(from[heap], values[heap] ^ change, moves)
            })?;
        }
        Ok(true)
    }

    fn nim_heaps(&self, position: &[Number], budget: &Budget) -> Result<Option<Vec<Number>>> {
        self.rules.is_tame().then(|| values(&self.rules, position, budget)).transpose()
    }

    fn search_size(&self, position: &[Number], convention: Convention) -> SearchSize {
        let searched = position.iter().filter(|_| convention == Convention::Misere);
        let positions = searched.map(|&heap| self.rules.misere_positions(heap)).fold(1.0, f64::max);
        SearchSize { positions, moves_each: 1.0 }
    }

    fn tables(&self) -> Option<&dyn Tables> {
        Some(&self.rules)
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        match changed(from, to) {
            Some((heap, parts)) => self.rules.check_move(from[heap], parts).map(|()| true),
            None if from == to => refuse!("a move must change something. {}", self.rule()),
            None => refuse!("a move changes exactly one heap; write an emptied heap as 0"),
        }
    }

    fn lesson(
        &self,
        heaps: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Lesson>> {
        let own = self.rules.lesson(heaps, convention);
        if own.is_some() || convention == Convention::Misere && !self.rules.is_tame() {
            return Ok(own);
        }
        if let ([heap], false) = (heaps, self.shape.splits) {
            return self.one_heap_lesson(*heap, convention, budget).map(Some);
        }
        let values = values(&self.rules, heaps, budget)?;
        let mut lesson = lessons::by_nim_values("heap", heap_labels(heaps), &values, convention);
        if heaps.len() == 1 {
            lesson.picture.clear();
            lesson.reason = lessons::one_value_reason(values[0]);
        }
        let largest = heaps.iter().copied().max().unwrap_or(0);
        let table = self.value_table(largest, budget)?;
        let rows = if lesson.picture.is_empty() { 2 } else { 3 };
        lesson.picture.splice(..0, table.into_iter().take(rows));
        Ok(Some(lesson))
    }

    fn random_course(&self, position: &[Number], budget: &Budget) -> Result<Option<Course>> {
        if let [heap] = position { self.rules.random_course(*heap, budget) } else { Ok(None) }
    }

    /// The fractions grow as long as the game, which counts as more moves.
    fn random_search_size(&self, position: &[Number]) -> SearchSize {
        let heaps = position.iter().map(|&heap| self.rules.misere_positions(heap).min(heap as f64));
        let positions = heaps.fold(1.0, f64::max);
        SearchSize { positions, moves_each: positions }
    }

    fn stalls_with_first_move(&self) -> bool {
        self.rules.stalls_with_first_move()
    }

    fn basis(&self, heaps: &[Number], measure: Measure) -> Basis {
        match measure.convention() {
            Convention::Misere if !self.rules.is_tame() => Basis::Search,
            convention => self.rules.basis(heaps.iter().copied().max().unwrap_or(0), convention),
        }
    }
}
