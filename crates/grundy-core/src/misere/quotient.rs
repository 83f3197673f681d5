//! The misère quotient of a game on heaps, as far as it has been computed, and its period.

use super::monoid::Element;
use super::options::Options;
use super::partial::Partial;
use super::presentation::Presentation;
use crate::heaps::period::Cycle;
use crate::{Budget, Error, Flow, Number, Outcome, Result, completed, refuse};

/// Hands the heaps that each move of a heap leaves to its second argument.
pub type HeapMoves<'a> = &'a dyn Fn(Number, &mut dyn FnMut(&[Number]) -> Flow) -> Flow;

/// A quotient takes in no more heaps than this, unless it proves a period.
pub const MOST_HEAPS: Number = 1 << 20;

/// The misère quotient of the sums of the heaps taken in so far. Two sums have the same element if no
/// sum that is added to both tells them apart. Each stage is verified before it is kept.
///
/// ```
/// use grundy_core::{Budget, Outcome, misere::Quotient};
///
/// // Kayles is an octal game, in which a move takes at most 2.
/// let mut kayles = Quotient::new(Some(2), &Budget::new())?;
/// kayles.extend_to(u128::MAX, &|heap, visit| {
///     let rests = [1, 2].into_iter().filter_map(|taken| heap.checked_sub(taken));
///     rests.flat_map(|rest| (0..=rest / 2).map(move |part| [part, rest - part])).try_for_each(|to| visit(&to))
/// }, &Budget::new())?;
/// assert_eq!((kayles.order(), kayles.cycle().unwrap().period), (40, 12));
/// assert_eq!(kayles.outcome(&[163, 122]), Some(Outcome::P));
/// # Ok::<(), grundy_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Quotient {
    partial: Partial,
    options: Options,
    most_taken: Option<usize>,
    cycle: Option<Cycle>,
}

impl Quotient {
    /// That of no heaps. `most_taken` vouches that the game is octal, and that no move takes more.
    pub fn new(most_taken: Option<usize>, budget: &Budget) -> Result<Self> {
        Ok(Self {
            partial: Partial::new(budget)?,
            options: Options::default(),
            most_taken,
            cycle: None,
        })
    }

    /// Takes in the heaps up to `last`, or fewer if their period is proved. After an error it is still
    /// the quotient of those that it has taken in.
    pub fn extend_to(&mut self, last: Number, moves: HeapMoves, budget: &Budget) -> Result<()> {
        while self.pretends(last).is_none() {
            let heap = self.heap_count() as Number;
            if heap == MOST_HEAPS {
                return Err(Error::out_of_reach(format!("a quotient takes at most {heap} heaps")));
            }
            let (options, mut smaller) = (&mut self.options, Vec::new());
            options.keep_heaps(heap as usize);
            completed(moves(heap, &mut |leaves| {
                smaller.clear();
                for &leaf in leaves {
                    smaller.push(smaller_heap(leaf, heap)?);
                }
                Ok(options.push(&smaller, budget)?)
            }))?;
            options.end_heap(budget)?;
            self.partial.add_heap(options, budget)?;
            // A look for the period reads all heaps, so it gets rarer as they grow.
            if heap.is_multiple_of((heap / 256 + 1).next_power_of_two()) {
                self.cycle =
                    self.most_taken.and_then(|most| proved_cycle(&self.partial.images, most));
            }
            budget.report_heap(heap as u64, last.min(u64::MAX.into()) as u64);
        }
        Ok(())
    }

    /// How many heaps it has taken in, from 0 up.
    pub fn heap_count(&self) -> usize {
        self.partial.images.len()
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.partial.monoid.order()
    }

    /// The period of the pretending function, once it is proved. This is then the whole game's quotient.
    pub fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    /// The pretending function: the element of a heap, if that is known.
    pub fn pretends(&self, heap: Number) -> Option<Element> {
        let heap = match self.cycle {
            Some(Cycle { preperiod, period, .. }) if heap > preperiod => {
                preperiod + (heap - preperiod) % period
            }
            _ => heap,
        };
        self.partial.images.get(usize::try_from(heap).ok()?).copied()
    }

    /// The element of the sum of two positions with these elements.
    pub fn product(&self, a: Element, b: Element) -> Element {
        self.partial.monoid.product(a, b)
    }

    /// The element of a sum of heaps, if theirs are known.
    pub fn element(&self, heaps: &[Number]) -> Option<Element> {
        heaps.iter().try_fold(0, |all, &heap| Some(self.product(all, self.pretends(heap)?)))
    }

    /// Whether an element is in the P-portion.
    pub fn is_lost(&self, element: Element) -> bool {
        self.partial.monoid.is_lost[usize::from(element)]
    }

    /// Who wins a sum of heaps in misère play, if their elements are known.
    pub fn outcome(&self, heaps: &[Number]) -> Option<Outcome> {
        self.element(heaps).map(|own| Outcome::won_if(!self.is_lost(own)))
    }

    /// Generators and relations, with a word for each element.
    pub fn presentation(&self) -> Presentation {
        Presentation::of(&self.partial.monoid, &self.partial.images)
    }
}

fn smaller_heap(leaf: Number, heap: Number) -> Result<u32> {
    if leaf >= heap {
        refuse!(
            "a quotient needs every move to leave smaller heaps, but one goes from {heap} to {leaf}"
        );
    }
    Ok(leaf as u32)
}

/// Plambeck's periodicity theorem: in an octal game whose moves take at most k, a period p that holds
/// from heap n >= 1 on in the quotient of the heaps up to 2n + 2p + k holds for ever.
fn proved_cycle(images: &[Element], most_taken: usize) -> Option<Cycle> {
    let room = (images.len() - 1).checked_sub(most_taken)? / 2;
    (1..room).find_map(|period| {
        let breaks = |&heap: &usize| images[heap] != images[heap + period];
        let preperiod = (0..images.len() - period).rfind(breaks).map_or(0, |last| last + 1);
        let cycle = Cycle { preperiod: preperiod as Number, period: period as Number, saltus: 0 };
        (preperiod.max(1) + period <= room).then_some(cycle)
    })
}
