//! The positions of a rule. Where moves split, a position is a sum of parts.

use std::ops::RangeInclusive;
use std::sync::Arc;

use fastrand::Rng;
use grundy_core::ErrorKind;
use grundy_rules::{Arity, Rule, too_large};

use crate::prelude::*;
use crate::shapes::heaps::Heaps;
use crate::shapes::scene::{Scene, Touch};
use crate::shapes::sum;
use crate::shapes::tuple::Tuple;

/// How a sum without parts, and a list without numbers, are written.
const NOTHING: &str = "none";
const EMPTY_LIST: &str = "()";

/// The steps spent on learning whether an empty heap has moves.
const STEPS_FOR_EMPTY_HEAP: u64 = 1_000_000;

enum Layout {
    /// Each number is a part.
    Heaps(Heaps),
    /// The numbers are one part.
    Whole(Tuple),
    /// Each part is its length and then its numbers. It is typed as `3 5 / 1 2`.
    Parts(Tuple),
}

pub struct RuleShape {
    layout: Layout,
    unordered: bool,
    /// Whether a heap of 0 has no moves, so that a split need not show it.
    zero_is_dead: bool,
    /// Whether its numbers may have more than a rule's 64 bits.
    is_wide: bool,
}

impl RuleShape {
    pub fn of(rule: &Arc<Rule>, is_wide: bool, budget: &Budget) -> Result<Self> {
        const EXAMPLE: &str = "take 1 from heap 2";
        let tuple = match rule.arity {
            Arity::Heap => None,
            Arity::Tuple(numbers) => Some(Tuple::of(numbers, EXAMPLE)),
            Arity::List => {
                Some(Tuple { heaps: 1..=usize::MAX, sample: (3..=3, 0..=6), example: EXAMPLE })
            }
        };
        let layout = match (tuple, rule.splits()) {
            (None, false) => Layout::Heaps(Heaps::WHOLE),
            (None, true) => Layout::Heaps(Heaps::SPLIT),
            (Some(tuple), false) => Layout::Whole(tuple),
            // Sums grow quickly, so drills start small.
            (Some(tuple), true) => {
                Layout::Parts(Tuple { sample: (tuple.sample.0.clone(), 1..=4), ..tuple })
            }
        };
        let mut zero_is_dead = rule.arity == Arity::Heap;
        for list in 0..if rule.is_partizan() { 2 } else { 1 } {
            let has_no_moves = |budget: &Budget| Ok(!rule.has_move(list, &[0], budget)?);
            // A rule may fault at 0 and never get there.
            zero_is_dead = zero_is_dead
                && match budget.attempt(STEPS_FOR_EMPTY_HEAP, has_no_moves) {
                    Err(error) if error.kind() == ErrorKind::BadInput => false,
                    found => found? == Some(true),
                };
        }
        Ok(Self { layout, unordered: rule.is_unordered(), zero_is_dead, is_wide })
    }

    /// Each part, with the stretch of the position that it takes up.
    fn parts<'a>(
        &self,
        position: &'a [Number],
    ) -> impl Iterator<Item = (std::ops::Range<usize>, &'a [Number])> {
        let (mut start, mut is_first) = (0, true);
        std::iter::from_fn(move || {
            let (skip, length) = match self.layout {
                Layout::Heaps(_) => position.get(start).map(|_| (0, 1))?,
                Layout::Whole(_) => std::mem::take(&mut is_first).then_some((0, position.len()))?,
                Layout::Parts(_) => (1, *position.get(start)? as usize),
            };
            let stretch = start..start + skip + length;
            start = stretch.end;
            Some((stretch.clone(), &position[stretch][skip..]))
        })
    }

    pub fn part_names(&self, position: &[Number]) -> Vec<String> {
        let noun = if let Layout::Heaps(_) = self.layout { "heap" } else { "part" };
        let name = |(place, (_, part))| {
            format!("{noun} {place} ({})", words::joined::<&Number>(part, " "))
        };
        (1..).zip(self.parts(position)).map(name).collect()
    }

    /// Writes the heaps from `start` on as built-in games do: the smaller first, and a 0 only if
    /// nothing else is left.
    fn tidy_heaps(&self, heaps: &mut Position, start: usize) {
        heaps[start..].sort_unstable();
        if self.zero_is_dead {
            let zeros = heaps[start..].partition_point(|&heap| heap == 0);
            heaps.drain(start..start + zeros);
            heaps.resize(heaps.len().max(start + 1), 0);
        }
    }

    fn plain(&self) -> &dyn Shape {
        match &self.layout {
            Layout::Heaps(heaps) => heaps,
            Layout::Whole(tuple) | Layout::Parts(tuple) => tuple,
        }
    }

    fn parse_part(&self, words: &[&str]) -> Result<Position> {
        match (&self.layout, words) {
            (Layout::Heaps(_), [NOTHING]) => Ok(Vec::new()),
            (Layout::Whole(list) | Layout::Parts(list), [EMPTY_LIST])
                if list.heaps.contains(&usize::MAX) =>
            {
                Ok(Vec::new())
            }
            _ => self.plain().parse(words),
        }
    }

    /// Where order does not matter, puts the numbers that a move keeps back in their places, and
    /// the new ones in the gaps, the smaller first.
    fn align(&self, from: &[Number], to: &mut Position) {
        if !self.unordered || !matches!(self.layout, Layout::Whole(_)) {
            return;
        }
        to.sort_unstable();
        let stays = |n: &Number| to.binary_search(n).ok().map(|at| to.remove(at));
        let kept: Vec<_> = from.iter().map(stays).collect();
        let mut new = std::mem::take(to).into_iter();
        to.extend(kept.into_iter().filter_map(|kept| kept.or_else(|| new.next())));
        to.extend(new);
    }

    fn has_words_for_moves(&self) -> bool {
        !matches!(self.layout, Layout::Parts(_))
    }
}

impl Shape for RuleShape {
    fn components(&self, position: &[Number], visit: &mut dyn FnMut(&[Number]) -> Flow) -> Flow {
        match position.iter().find(|&&n| !self.is_wide && i64::try_from(n).is_err()) {
            Some(&number) => Err(too_large(number).into()),
            None => self.parts(position).try_for_each(|(_, part)| visit(part)),
        }
    }

    fn after_move(
        &self,
        from: &[Number],
        component: usize,
        leaves: &[Position],
        to: &mut Position,
    ) -> Result<()> {
        let (stretch, _) = self.parts(from).nth(component).unwrap_or_default();
        to.extend_from_slice(&from[..stretch.start]);
        match self.layout {
            Layout::Parts(_) => leaves.iter().for_each(|part| sum::append(to, part)),
            _ => to.extend(leaves.iter().flatten()),
        }
        if let Layout::Heaps(_) = self.layout {
            self.tidy_heaps(to, stretch.start);
        }
        to.extend_from_slice(&from[stretch.end..]);
        self.align(from, to);
        Ok(())
    }

    fn parse(&self, words: &[&str]) -> Result<Position> {
        match (&self.layout, words) {
            (Layout::Parts(_), [NOTHING]) => Ok(Vec::new()),
            (Layout::Parts(_), _) => {
                words.join(" ").split('/').try_fold(Vec::new(), |mut whole, part| {
                    sum::append(
                        &mut whole,
                        &self.parse_part(&part.split_whitespace().collect::<Vec<_>>())?,
                    );
                    Ok(whole)
                })
            }
            _ => self.parse_part(words),
        }
    }

    fn print(&self, position: &[Number]) -> String {
        let between = if let Layout::Heaps(_) = self.layout { " " } else { " / " };
        let part = |part: &[Number]| {
            if part.is_empty() { EMPTY_LIST.into() } else { words::joined(part, " ") }
        };
        let printed =
            words::joined(self.parts(position).map(|(_, numbers)| part(numbers)), between);
        if printed.is_empty() { NOTHING.into() } else { printed }
    }

    fn draw(&self, position: &[Number]) -> Vec<String> {
        match self.has_words_for_moves() && !position.is_empty() {
            true => self.plain().draw(position),
            false => vec![self.print(position)],
        }
    }

    fn scene(&self, position: &[Number]) -> Option<Scene> {
        self.has_words_for_moves().then(|| self.plain().scene(position))?
    }

    fn touches(&self, from: &[Number], to: &[Number]) -> Option<Vec<Touch>> {
        self.plain().touches(from, to)
    }

    fn sample(&self, rng: &mut Rng) -> Position {
        let mut position = self.plain().sample(rng);
        self.place(&mut position);
        position
    }

    fn how_to_move(&self, position: &[Number]) -> String {
        const ANY: &str = "'to' and the position that you move to; 'moves' lists the choices.";
        match &self.layout {
            Layout::Heaps(heaps) => format!("{} Or type {ANY}", heaps.how_to_move(position)),
            _ => format!("Type {ANY}"),
        }
    }

    fn read_move(&self, from: &[Number], phrase: &str) -> Result<Vec<Position>> {
        if !self.has_words_for_moves() || from.is_empty() {
            return Ok(Vec::new());
        }
        let mut meant = self.plain().read_move(from, phrase)?;
        meant.iter_mut().for_each(|to| self.align(from, to));
        Ok(meant)
    }

    fn say_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        self.has_words_for_moves().then(|| self.plain().say_move(from, to))?
    }

    fn locate_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        self.has_words_for_moves().then(|| self.plain().locate_move(from, to))?
    }

    fn axis_name(&self) -> &'static str {
        self.plain().axis_name()
    }

    fn axes(&self) -> Option<RangeInclusive<usize>> {
        self.plain().axes()
    }

    fn place(&self, numbers: &mut Position) -> bool {
        if let Layout::Parts(_) = self.layout {
            numbers.insert(0, numbers.len() as Number);
        }
        true
    }
}
