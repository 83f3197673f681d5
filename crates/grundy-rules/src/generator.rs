//! The moves that a rule gives.

use std::sync::Arc;

use grundy_core::{Budget, Error, Result};

use super::eval::{Arity, Entries, Eval, Halt, Machine, Plan, Value, Workspace};
use super::program::Program;
use super::rule::Rule;
use super::source::{Origin, Source};

/// Works out one list of a rule for one position after another.
#[derive(Debug)]
pub struct Generator {
    rule: Arc<Rule>,
    list: usize,
    slots: Vec<Value>,
    space: Workspace,
}

impl Generator {
    /// `list` is 0 for `moves` or `left`, and 1 for `right`.
    pub fn new(rule: &Arc<Rule>, list: usize) -> Self {
        let slots = vec![Value::Unset; rule.lists[list].0.slots.len()];
        Self { rule: Arc::clone(rule), list, slots, space: Workspace::default() }
    }

    pub fn is_unordered(&self) -> bool {
        self.rule.is_unordered()
    }

    /// In an unordered rule, the position must be sorted, and so is each part of a move.
    pub fn moves(&mut self, position: &[i64], budget: &Budget) -> Result<&Entries> {
        Ok(&self.work_out(position, false, budget)?.entries)
    }

    /// The same moves in any order, some of them perhaps as lines.
    pub(super) fn moves_or_lines(
        &mut self,
        position: &[i64],
        budget: &Budget,
    ) -> Result<&mut Workspace> {
        self.work_out(position, !self.is_unordered(), budget)
    }

    fn work_out(
        &mut self,
        position: &[i64],
        lines: bool,
        budget: &Budget,
    ) -> Result<&mut Workspace> {
        self.space.lines.restart(lines);
        match self.fast(position, budget) {
            Ok(()) => {}
            Err(Halt::Limit(error)) => return Err(error),
            Err(_) => {
                self.space.lines.restart(false);
                self.plain_moves(position, budget)?;
            }
        }
        if self.rule.is_unordered() {
            self.space.entries.sort_parts();
        }
        Ok(&mut self.space)
    }

    pub(super) fn fast(&mut self, position: &[i64], budget: &Budget) -> Eval<()> {
        self.evaluate(position, budget, |(_, plan), arity, space, machine| {
            plan.run(arity, space, machine)
        })
    }

    pub(super) fn plain_moves(&mut self, position: &[i64], budget: &Budget) -> Result<&Entries> {
        let result = self.evaluate(position, budget, |(program, _), arity, space, machine| {
            machine.forget_variables(program, arity.inputs());
            space.entries.add_list(&program.body, arity, machine)
        });
        result.map_err(|halt| error_of(halt, |_| &self.rule.source))?;
        Ok(&self.space.entries)
    }

    #[inline]
    fn evaluate(
        &mut self,
        position: &[i64],
        budget: &Budget,
        work: impl FnOnce(&(Program, Plan), Arity, &mut Workspace, &mut Machine) -> Eval<()>,
    ) -> Eval<()> {
        let (list, arity) = (&self.rule.lists[self.list], self.rule.arity);
        match arity {
            Arity::List => self.slots[0].set_integers(position, budget)?,
            _ => {
                self.slots.iter_mut().zip(position).for_each(|(slot, &n)| *slot = Value::Integer(n))
            }
        }
        self.space.entries.clear();
        let machine = Machine::new(&mut self.slots, budget);
        machine.run(&list.0, arity.inputs(), |machine| work(list, arity, &mut self.space, machine))
    }
}

/// The error that the plain evaluator ended with.
pub(super) fn error_of<'a>(halt: Halt, source: impl Fn(Origin) -> &'a Source) -> Error {
    match halt {
        Halt::Fault(problem) => problem.in_source(source(problem.origin())),
        Halt::Limit(error) => error,
        Halt::Enough => unreachable!("`any` and `all` catch their own early exit"),
    }
}
