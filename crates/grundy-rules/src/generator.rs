//! The moves that a rule gives.

use std::sync::Arc;

use grundy_core::{Budget, Error, Number, Result};

use super::eval::{Arity, Entries, Eval, Halt, Machine, Plan, Value, Workspace};
use super::program::Program;
use super::rule::Rule;
use super::source::{Origin, Source};

/// Works out one list of a rule for one position after another.
#[derive(Debug)]
pub(crate) struct Generator {
    rule: Arc<Rule>,
    list: usize,
    slots: Vec<Value>,
    space: Workspace,
    position: Vec<i64>,
}

impl Generator {
    /// `list` is 0 for `moves` or `left`, and 1 for `right`.
    pub fn new(rule: &Arc<Rule>, list: usize) -> Self {
        let slots = vec![Value::Unset; rule.lists[list].0.slots.len()];
        Self {
            rule: Arc::clone(rule),
            list,
            slots,
            space: Workspace::default(),
            position: Vec::new(),
        }
    }

    pub fn is_unordered(&self) -> bool {
        self.rule.is_unordered()
    }

    /// In an unordered rule, the position must be sorted, and so is each part of a move.
    pub fn moves(&mut self, position: &[i64], budget: &Budget) -> Result<&Entries> {
        Ok(&self.work_out(position, false, budget)?.entries)
    }

    /// The same from a position whose numbers may be in any order.
    pub(super) fn moves_from(&mut self, from: &[u64], budget: &Budget) -> Result<&Entries> {
        let mut position = std::mem::take(&mut self.position);
        self.read(from, &mut position)?;
        let done = self.moves(&position, budget).map(drop);
        self.position = position;
        done.map(|()| &self.space.entries)
    }

    /// Makes `position` the numbers of `from` as the rule sees them.
    pub(super) fn read(&self, from: &[u64], position: &mut Vec<i64>) -> Result<()> {
        position.clear();
        for &n in from {
            position.push(i64::try_from(n).map_err(|_| too_large(n.into()))?);
        }
        if self.is_unordered() {
            position.sort_unstable();
        }
        Ok(())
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

/// The refusal of a number that is too large for a rule.
pub fn too_large(number: Number) -> Error {
    let largest = i64::MAX;
    Error::input(format!(
        "{number} does not fit in the 64 bits of a rule's numbers; the largest is {largest}"
    ))
}
