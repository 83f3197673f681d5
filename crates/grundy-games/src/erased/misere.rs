//! Misère play of any erased game on heaps, by its quotient.

use std::cell::{Ref, RefCell};

use grundy_core::heaps::period::{Cycle, Periodicity, Proof};
use grundy_core::misere::{MOST_HEAPS, Quotient};
use grundy_core::{Basis, Budget, Error, Flow, Number, Result, Side, Stop, completed, refuse};

use super::impartial::AnyImpartial;
use super::rules::{Rules, Visit};
use crate::shapes::Position;

/// The most steps that a quotient gets in place of a search.
const MOST_STEPS: u64 = 1 << 27;

/// Whether a game splits its heaps is read from those up to this size.
const FIRST_HEAPS: Number = 24;

/// A huge heap is played as one with room for this many periods on either side of a split.
const PERIODS_TRIED: Number = 1024;

/// What is known of a game whose components may be heaps.
pub(super) struct HeapGame {
    /// What stands before the size of a heap, in a component.
    tag: Vec<Number>,
    /// The most that a move takes, if the game is known to be octal.
    most_taken: Option<usize>,
    /// The rules of the game itself, whose shape says which numbers name a position.
    rules: Rules,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    quotient: Option<Quotient>,
    /// The steps with which it last failed to grow.
    failed_steps: u64,
    splits: Option<bool>,
}

impl HeapGame {
    /// `None` if one number names no position.
    pub fn of(rules: &Rules) -> Option<Self> {
        let has_heaps = rules.own_ending().is_none() && rules.shape().axes()?.contains(&1);
        has_heaps.then(|| Self {
            tag: Vec::new(),
            most_taken: None,
            rules: rules.clone(),
            state: RefCell::default(),
        })
    }

    /// Whether this number, in a table, names the position that is just this heap.
    fn is_heap(&self, heap: Number) -> bool {
        let (shape, mut position) = (self.rules.shape(), vec![heap]);
        let is_own = &mut |own: &[Number]| if own == [heap] { Ok(()) } else { Err(Stop::Enough) };
        shape.place(&mut position) && shape.components(&position, is_own).is_ok()
    }

    /// The same game, as the one game of a sum.
    pub fn in_a_sum(&self) -> Self {
        Self {
            tag: vec![0],
            most_taken: self.most_taken,
            rules: self.rules.clone(),
            state: RefCell::default(),
        }
    }

    fn heap(&self, component: &[Number]) -> Option<Number> {
        let &[heap] = component.strip_prefix(&self.tag[..])? else { return None };
        (self.most_taken.is_some() || self.is_heap(heap)).then_some(heap)
    }

    fn component(&self, heap: Number) -> Position {
        [&self.tag[..], &[heap]].concat()
    }
}

impl AnyImpartial {
    /// The same game, known to be an octal one if the most that a move takes is given.
    #[must_use]
    pub fn octal(mut self, most_taken: Option<usize>) -> Self {
        self.heaps.iter_mut().for_each(|heaps| heaps.most_taken = most_taken);
        self
    }

    pub(crate) fn most_taken(&self) -> Option<usize> {
        self.heaps.as_ref()?.most_taken
    }

    fn heap_game(&self) -> Result<&HeapGame> {
        self.heaps.as_deref().map_or_else(not_on_heaps, Ok)
    }

    /// The heaps of a position, if it is a sum of heaps.
    pub(crate) fn heaps_of(&self, position: &[Number]) -> Option<Vec<Number>> {
        let (game, mut heaps) = (self.heaps.as_ref()?, Vec::new());
        let flow = self.shape().components(position, &mut |component| {
            heaps.push(game.heap(component));
            Ok(())
        });
        flow.ok().and(heaps.into_iter().collect())
    }

    /// A number that names no position has no moves, and no move may leave it.
    fn heap_moves(
        &self,
        heap: Number,
        budget: &Budget,
        visit: &mut dyn FnMut(&[Number]) -> Flow,
    ) -> Flow {
        let (game, mut heaps) = (self.heap_game()?, Vec::new());
        if game.heap(&game.component(heap)).is_none() {
            return Ok(());
        }
        self.rules.game.moves(&game.component(heap), Side::Left, budget, &mut |leaves| {
            budget.spend(4)?;
            heaps.clear();
            for leaf in leaves {
                let heap = game.heap(leaf);
                heaps.push(heap.map_or_else(not_on_heaps, Ok)?);
            }
            visit(&heaps)
        })
    }

    /// Takes the heaps up to `last` into the quotient, or fewer if it proves a period.
    pub fn extend_quotient(&self, last: Number, budget: &Budget) -> Result<()> {
        let game = self.heap_game()?;
        let mut state = game.state.borrow_mut();
        let quotient = match &mut state.quotient {
            Some(quotient) => quotient,
            none => none.insert(Quotient::new(game.most_taken, budget)?),
        };
        quotient.extend_to(last, &|heap, visit| self.heap_moves(heap, budget, visit), budget)
    }

    /// The misère quotient, as far as it has been [extended](Self::extend_quotient).
    pub fn quotient(&self) -> Option<Ref<'_, Quotient>> {
        Ref::filter_map(self.heaps.as_ref()?.state.borrow(), |own| own.quotient.as_ref()).ok()
    }

    /// The quotient, with the heaps of a position, if it has taken them in.
    pub(crate) fn quotient_of(
        &self,
        position: &[Number],
    ) -> Option<(Ref<'_, Quotient>, Vec<Number>)> {
        let (quotient, heaps) = (self.quotient()?, self.heaps_of(position)?);
        quotient.element(&heaps).map(|_| (quotient, heaps))
    }

    pub(crate) fn nim_value_of_heap(&self, heap: Number, budget: &Budget) -> Result<Number> {
        let component = self.heap_game()?.component(heap);
        self.solver.borrow_mut().nim_value(&|visit| visit(&component), budget)
    }

    fn splits(&self, game: &HeapGame, budget: &Budget) -> Result<bool> {
        if let Some(splits) = game.state.borrow().splits {
            return Ok(splits);
        }
        let visit = &mut |to: &[Number]| if to.len() > 1 { Err(Stop::Enough) } else { Ok(()) };
        let splits = !completed(
            (0..=FIRST_HEAPS).try_for_each(|heap| self.heap_moves(heap, budget, visit)),
        )?;
        Ok(*game.state.borrow_mut().splits.insert(splits))
    }

    /// Extends the quotient to a position, with about the steps that a search of it would take.
    /// A single heap that never splits, and a position with a formula, have quicker ways.
    pub(super) fn seek_quotient(&self, position: &[Number], budget: &Budget) -> Result<()> {
        let (Some(game), Some(heaps)) = (&self.heaps, self.heaps_of(position)) else {
            return Ok(());
        };
        let last = heaps.iter().copied().max().unwrap_or(0);
        if self.quotient_of(position).is_some() || last >= MOST_HEAPS && game.most_taken.is_none() {
            return Ok(());
        }
        let sizes = heaps.iter().map(|&heap| heap as f64);
        let mut steps = MOST_STEPS;
        let mut seek = || {
            let positions = match self.splits(game, &budget.for_steps(1 << 16))? {
                true => (1.6 * sizes.clone().sum::<f64>().sqrt()).exp(),
                false if heaps.len() > 1 => sizes.clone().map(|heap| heap + 1.0).product(),
                false => return Ok(()),
            };
            steps = steps.min((16.0 * positions + 2e4) as u64);
            if steps / 2 < game.state.borrow().failed_steps
                || self.nim_heaps(position, &budget.for_steps(steps))?.is_some()
            {
                return Ok(());
            }
            self.extend_quotient(last, &budget.for_steps(steps).for_quarters(2))
        };
        // Whatever stops the quotient, the search may still succeed, or will name the fault itself.
        if game.state.borrow().failed_steps < MOST_STEPS && seek().is_err() {
            budget.check().and_then(|()| budget.spend(0))?;
            game.state.borrow_mut().failed_steps = steps;
        }
        Ok(())
    }

    /// What the quotient's answer about a position rests on, if it has one.
    pub(super) fn quotient_basis(&self, position: &[Number]) -> Option<Basis> {
        let (quotient, heaps) = self.quotient_of(position)?;
        let is_folded = heaps.iter().any(|&heap| heap >= quotient.heap_count() as Number);
        Some(Basis::theorem_if(is_folded, "Plambeck's periodicity theorem for misère quotients"))
    }

    /// Visits the moves that leave an element of the P-portion.
    pub(super) fn moves_by_quotient(
        &self,
        (quotient, heaps): (&Quotient, &[Number]),
        budget: &Budget,
        visit: Visit,
    ) -> Flow {
        let game = self.heap_game()?;
        let element = |heaps: &[Number]| quotient.element(heaps).expect("smaller heaps are known");
        let mut after = vec![0; heaps.len() + 1];
        (0..heaps.len())
            .rev()
            .for_each(|at| after[at] = quotient.product(after[at + 1], element(&heaps[at..=at])));
        let (mut before, mut has_more) = (0, false);
        for (index, &heap) in heaps.iter().enumerate() {
            let others = quotient.product(before, after[index + 1]);
            before = quotient.product(before, element(&[heap]));
            // The moves of a huge heap are those of a smaller one, with whole periods put back.
            let (left_out, preperiod) =
                quotient.cycle().map_or((0, 0), |Cycle { preperiod, period, .. }| {
                    let enough = quotient.heap_count() as Number + 2 * PERIODS_TRIED * period;
                    (heap.saturating_sub(enough) / period * period, preperiod.max(1))
                });
            self.heap_moves(heap - left_out, budget, &mut |leaves| {
                if !quotient.is_lost(quotient.product(others, element(leaves))) {
                    return Ok(());
                }
                has_more |=
                    left_out > 0 && leaves.iter().filter(|&&own| own >= preperiod).count() > 1;
                let mut leaves = leaves.to_vec();
                leaves.iter_mut().max().into_iter().for_each(|largest| *largest += left_out);
                visit(index, &Vec::from_iter(leaves.into_iter().map(|own| game.component(own))))
            })?;
        }
        if has_more {
            Err(Error::out_of_reach("the winning moves are too many to list").into())
        } else {
            Ok(())
        }
    }

    /// The period of the outcomes of single heaps, if the quotient proves one by heap `to`.
    pub(super) fn period_by_quotient(
        &self,
        to: Option<Number>,
        budget: &Budget,
    ) -> Result<Option<Periodicity>> {
        let Some(game) = self.heaps.as_ref().filter(|game| game.most_taken.is_some()) else {
            return Ok(None);
        };
        let extend = |budget: &Budget| {
            self.extend_quotient(to.unwrap_or(Number::MAX), &budget.for_quarters(2))
        };
        if budget.attempt(MOST_STEPS, extend)?.is_none() && budget.spend(0).is_ok() {
            game.state.borrow_mut().failed_steps = MOST_STEPS;
        }
        let Some(quotient) = self.quotient() else { return Ok(None) };
        let Some(whole) = quotient.cycle() else { return Ok(None) };
        let holds = |heap, period| quotient.outcome(&[heap]) == quotient.outcome(&[heap + period]);
        let is_period =
            |&period: &Number| (0..whole.period).all(|at| holds(whole.preperiod + at, period));
        let period = (1..whole.period).find(is_period).unwrap_or(whole.period);
        let preperiod =
            (0..whole.preperiod).rfind(|&heap| !holds(heap, period)).map_or(0, |last| last + 1);
        Ok(Some(Periodicity {
            cycles: vec![Cycle { preperiod, period, saltus: 0 }],
            searched_to: quotient.heap_count() as Number - 1,
            proof: crate::teaching::quotients::period_proof(&quotient).map(Proof::Stated),
        }))
    }
}

fn not_on_heaps<T>() -> Result<T> {
    refuse!("a quotient needs a game on heaps, in which a move changes one number or splits it")
}
