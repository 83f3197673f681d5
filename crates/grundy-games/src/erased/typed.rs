//! The one place where a typed game and its solver are put behind the erased traits.

use std::sync::Arc;

use grundy_core::Basis;
use grundy_core::game::{Impartial, Partizan, PartizanTheory, SearchSize, Theory, visit_options};
use grundy_core::heaps::tables::{Measure, Tables};
use grundy_core::search::{PartizanSolver, Solver};
use grundy_core::values::canonical::{Value, Values};
use grundy_core::values::loopy::GeneralisedNimValue;
use grundy_core::{Budget, Convention, Flow, Number, Outcome, Result, Side, completed};

use super::impartial::ImpartialSolving;
use super::numbers::{Numbers, read, write_each};
use super::partizan::PartizanSolving;
use super::rules::{AnyRules, Components, Visit};
use crate::shapes::{Position, Shape};
use crate::teaching::{Fields, Lesson, Notation, PartizanTeaching, Rule, Teaching, Working};

/// An impartial game, and what teaches it for a solver whose theory is `T`.
pub(super) struct ImpartialRules<G, T, V> {
    pub game: Arc<G>,
    pub teacher: Arc<V>,
    pub theory: std::marker::PhantomData<fn(T)>,
}

pub(super) struct PartizanRules<G, V> {
    pub game: Arc<G>,
    pub teacher: Arc<V>,
}

/// A solver, with room for the components of the sum in hand.
pub(super) struct Typed<S, P, V> {
    pub solver: S,
    pub sum: Vec<P>,
    pub teacher: V,
}

fn read_sum<'a, P: Numbers>(components: Components, sum: &'a mut Vec<P>) -> Result<&'a [P]> {
    let mut count = 0;
    completed(components(&mut |numbers| {
        if !sum.get_mut(count).is_some_and(|old| old.read_in_place(numbers)) {
            sum.truncate(count);
            sum.push(read(numbers)?);
        }
        count += 1;
        Ok(())
    }))?;
    Ok(&sum[..count])
}

/// What `ask` says of a sum; the default if the game cannot hold it.
fn about<P: Numbers, A: Default>(components: Components, ask: impl FnOnce(&[P]) -> A) -> A {
    read_sum(components, &mut Vec::new()).map(ask).unwrap_or_default()
}

/// `visit` for typed moves.
fn as_numbers<P: Numbers>(visit: Visit) -> impl FnMut(usize, &[P]) -> Flow {
    let mut lists = Vec::new();
    move |component, leaves| visit(component, write_each(leaves, &mut lists))
}

fn change_typed<P: Numbers>(numbers: &mut Position, change: impl FnOnce(&mut P)) {
    if let Some(mut position) = P::read(numbers) {
        change(&mut position);
        numbers.clear();
        position.write(numbers);
    }
}

fn part_as_numbers<P: Numbers>(visit: &mut dyn FnMut(&[Number]) -> Flow) -> impl FnMut(&P) -> Flow {
    let mut numbers = Vec::new();
    move |part| {
        numbers.clear();
        part.write(&mut numbers);
        visit(&numbers)
    }
}

impl<G, T, V> AnyRules for ImpartialRules<G, T, V>
where
    G: Impartial<Position: Numbers>,
    T: Theory<G>,
    V: Notation + Teaching<G, T>,
{
    fn moves(
        &self,
        from: &[Number],
        _: Side,
        budget: &Budget,
        visit: &mut dyn FnMut(&[Position]) -> Flow,
    ) -> Flow {
        let (from, mut lists) = (read(from)?, Vec::new());
        let send = |leaves: &[G::Position]| visit(write_each(leaves, &mut lists));
        visit_options(budget, |moves| self.game.moves(&from, moves), send)
    }

    fn canonical(&self, component: &mut Position) {
        change_typed(component, |position| self.game.canonical(position));
    }

    fn parts(&self, component: &[Number], visit: &mut dyn FnMut(&[Number]) -> Flow) -> Flow {
        self.game.parts(&read(component)?, part_as_numbers(visit))
    }

    fn longest_play(&self, component: &[Number]) -> Option<u32> {
        self.game.longest_play(&Numbers::read(component)?)
    }

    fn outcome_at_end(&self, end: &[Number], convention: Convention) -> Outcome {
        Numbers::read(end).map_or(Outcome::P, |end| self.game.outcome_at_end(&end, convention))
    }

    fn always_ends(&self) -> bool {
        self.game.always_ends()
    }

    fn is_partizan(&self) -> bool {
        false
    }

    fn shape(&self) -> &dyn Shape {
        self.teacher.shape()
    }

    fn rule(&self, _: Option<Side>) -> String {
        self.teacher.rule()
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: Side, budget: &Budget) -> Result<bool> {
        self.teacher.check_move(from, to, budget)
    }

    fn own_ending(&self) -> Option<String> {
        self.game.has_own_ending().then(|| self.teacher.own_ending())
    }

    fn as_rule(&self, numbers: usize) -> Option<Arc<Rule>> {
        self.teacher.as_rule(numbers)
    }

    fn working(&self, position: &[Number]) -> Option<Working> {
        self.teacher.working(position)
    }

    fn stalls_with_first_move(&self) -> bool {
        self.teacher.stalls_with_first_move()
    }
}

impl<G, V> AnyRules for PartizanRules<G, V>
where
    G: Partizan<Position: Numbers>,
    V: Notation + PartizanTeaching,
{
    fn moves(
        &self,
        from: &[Number],
        side: Side,
        budget: &Budget,
        visit: &mut dyn FnMut(&[Position]) -> Flow,
    ) -> Flow {
        let (from, mut lists) = (read(from)?, Vec::new());
        let send = |leaves: &[G::Position]| visit(write_each(leaves, &mut lists));
        visit_options(budget, |moves| self.game.moves(&from, side, moves), send)
    }

    fn canonical(&self, component: &mut Position) {
        change_typed(component, |position| self.game.canonical(position));
    }

    fn parts(&self, component: &[Number], visit: &mut dyn FnMut(&[Number]) -> Flow) -> Flow {
        self.game.parts(&read(component)?, part_as_numbers(visit))
    }

    fn longest_play(&self, component: &[Number]) -> Option<u32> {
        self.game.longest_play(&Numbers::read(component)?)
    }

    fn estimate(&self, component: &[Number]) -> Option<i32> {
        self.game.estimate(&Numbers::read(component)?)
    }

    fn sure_lead(&self, component: &[Number], side: Side) -> Option<i32> {
        self.game.sure_lead(&Numbers::read(component)?, side)
    }

    fn always_ends(&self) -> bool {
        self.game.always_ends()
    }

    fn is_partizan(&self) -> bool {
        true
    }

    fn shape(&self) -> &dyn Shape {
        self.teacher.shape()
    }

    fn rule(&self, side: Option<Side>) -> String {
        side.map_or_else(|| self.teacher.both_rules(), |side| self.teacher.rule(side))
    }

    fn check_move(&self, from: &[Number], to: &[Number], side: Side, b: &Budget) -> Result<bool> {
        self.teacher.check_move(from, to, side, b)
    }

    fn part_names(&self, position: &[Number]) -> Vec<String> {
        self.teacher.part_names(position)
    }
}

impl<G, T, V> ImpartialSolving for Typed<Solver<G, T>, G::Position, Arc<V>>
where
    G: Impartial<Position: Numbers>,
    T: Theory<G> + Send,
    V: Teaching<G, T>,
{
    fn nim_value(&mut self, sum: Components, budget: &Budget) -> Result<Number> {
        self.solver.nim_value(read_sum(sum, &mut self.sum)?, budget)
    }

    fn has_nim_value(&mut self, sum: Components, value: Number, budget: &Budget) -> Result<bool> {
        self.solver.has_nim_value(read_sum(sum, &mut self.sum)?, value, budget)
    }

    fn outcome(&mut self, sum: Components, play: Convention, budget: &Budget) -> Result<Outcome> {
        self.solver.outcome(read_sum(sum, &mut self.sum)?, play, budget)
    }

    fn outcome_by_theory(
        &mut self,
        component: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        self.solver.outcome_by_theory(&read(component)?, convention, budget)
    }

    fn winning_moves(&mut self, sum: Components, play: Convention, b: &Budget, to: Visit) -> Flow {
        self.solver.visit_winning_moves(read_sum(sum, &mut self.sum)?, play, b, as_numbers(to))
    }

    fn moves_to_value(&mut self, sum: Components, value: Number, b: &Budget, to: Visit) -> Flow {
        self.solver.visit_moves_to_value(read_sum(sum, &mut self.sum)?, value, b, as_numbers(to))
    }

    fn nim_heaps(&mut self, sum: Components, budget: &Budget) -> Result<Option<Vec<Number>>> {
        self.solver.nim_heaps(read_sum(sum, &mut self.sum)?, budget)
    }

    fn can_repeat(&mut self, sum: Components, budget: &Budget) -> Result<bool> {
        self.solver.can_repeat(read_sum(sum, &mut self.sum)?, budget)
    }

    fn is_loopy(&self) -> bool {
        self.teacher.is_loopy()
    }

    fn generalised_nim_values(
        &mut self,
        sum: Components,
        budget: &Budget,
    ) -> Result<Vec<GeneralisedNimValue>> {
        let components = read_sum(sum, &mut self.sum)?.chunks(1);
        components.map(|own| self.solver.generalised_nim_value(own, budget)).collect()
    }

    fn remoteness(&mut self, sum: Components, play: Convention, b: &Budget) -> Result<Option<u32>> {
        self.solver.remoteness(read_sum(sum, &mut self.sum)?, play, b)
    }

    fn drawing_moves(&mut self, sum: Components, play: Convention, b: &Budget, to: Visit) -> Flow {
        self.solver.visit_drawing_moves(read_sum(sum, &mut self.sum)?, play, b, as_numbers(to))
    }

    fn search_size(&self, sum: Components, convention: Convention) -> SearchSize {
        about(sum, |sum| self.solver.search_size(sum, convention))
    }

    fn basis(&self, sum: Components, measure: Measure) -> Basis {
        about(sum, |sum| self.solver.basis(sum, measure))
    }

    fn conjecture(&self, sum: Components, measure: Measure) -> Option<Basis> {
        about(sum, |sum| self.solver.conjecture(sum, measure))
    }

    fn allow_conjectures(&mut self, allowed: bool) {
        self.solver.allow_conjectures(allowed);
    }

    fn tables(&mut self) -> Option<&mut dyn Tables> {
        self.solver.theory_mut().tables()
    }

    fn study(&mut self, sum: Components, play: Convention, budget: &Budget) -> Result<()> {
        let ([position], Some(seeker)) = (read_sum(sum, &mut self.sum)?, self.solver.seeker_mut())
        else {
            return Ok(());
        };
        seeker.seek(position, Measure::Outcome(play), budget)
    }

    fn lesson(&mut self, at: &[Number], play: Convention, b: &Budget) -> Result<Option<Lesson>> {
        self.teacher.lesson(&mut self.solver, at, play, b)
    }

    fn fields(&mut self, at: &[Number], play: Convention, budget: &Budget) -> Result<Fields> {
        self.teacher.fields(&mut self.solver, at, play, budget)
    }
}

impl<G, T> PartizanSolving for Typed<PartizanSolver<G, T>, G::Position, ()>
where
    G: Partizan<Position: Numbers>,
    T: PartizanTheory<G> + Send,
{
    fn part_values(
        &mut self,
        sum: Components,
        values: &mut Values,
        b: &Budget,
    ) -> Result<Vec<Value>> {
        self.solver.part_values(read_sum(sum, &mut self.sum)?, values, b)
    }

    fn wins_first(
        &mut self,
        sum: Components,
        (side, convention): (Side, Convention),
        values: &mut Values,
        budget: &Budget,
    ) -> Result<bool> {
        self.solver.wins_first(read_sum(sum, &mut self.sum)?, side, convention, values, budget)
    }

    fn winning_moves(
        &mut self,
        sum: Components,
        (side, convention): (Side, Convention),
        values: &mut Values,
        budget: &Budget,
        visit: Visit,
    ) -> Flow {
        let sum = read_sum(sum, &mut self.sum)?;
        self.solver.visit_winning_moves(sum, side, convention, values, budget, as_numbers(visit))
    }

    fn wins_beside(
        &mut self,
        sum: Components,
        side_and_value: (Side, Value),
        values: &mut Values,
        budget: &Budget,
    ) -> Result<bool> {
        self.solver.wins_beside(read_sum(sum, &mut self.sum)?, side_and_value, values, budget)
    }

    fn moves_reaching(
        &mut self,
        sum: Components,
        side_and_goal: (Side, Value),
        values: &mut Values,
        budget: &Budget,
        visit: Visit,
    ) -> Flow {
        let sum = read_sum(sum, &mut self.sum)?;
        self.solver.visit_moves_reaching(sum, side_and_goal, values, budget, as_numbers(visit))
    }

    fn search_size(&self, sum: Components, convention: Convention) -> SearchSize {
        about(sum, |sum| self.solver.search_size(sum, convention))
    }

    fn basis(&self, sum: Components) -> Basis {
        about(sum, |sum| self.solver.basis(sum))
    }

    fn allow_conjectures(&mut self, allowed: bool) {
        self.solver.allow_conjectures(allowed);
    }
}
