//! The words for a rule, and the lesson of its sums.

use std::sync::Arc;

use grundy_core::completed;
use grundy_rules::Rule;

use super::shape::RuleShape;
use crate::erased::Numbers;
use crate::prelude::*;
use crate::teaching::nim;

pub struct RuleWords {
    rule: Arc<Rule>,
    shape: RuleShape,
}

impl RuleWords {
    /// `is_wide` says that the numbers of a position may have more than a rule's 64 bits.
    pub fn new(rule: &Arc<Rule>, is_wide: bool, budget: &Budget) -> Result<Self> {
        Ok(Self { rule: Arc::clone(rule), shape: RuleShape::of(rule, is_wide, budget)? })
    }
}

impl Notation for RuleWords {
    fn shape(&self) -> &dyn Shape {
        &self.shape
    }
}

impl<G: Impartial<Position: Numbers>, T: Theory<G>> Teaching<G, T> for RuleWords {
    fn rule(&self) -> String {
        self.rule.in_words()
    }

    fn lesson(
        &self,
        solver: &mut Solver<G, T>,
        at: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Lesson>> {
        let names = self.shape.part_names(at);
        if names.len() < 2 || convention == Convention::Misere {
            return Ok(None);
        }
        let mut values = Vec::new();
        completed(self.shape.components(at, &mut |part| {
            let Some(part) = G::Position::read(part) else { return Ok(()) };
            values.push(solver.nim_value(&[part], budget)?);
            Ok(())
        }))?;
        Ok(Some(nim::by_nim_values("part", names, &values, convention)))
    }
}

impl PartizanTeaching for RuleWords {
    fn rule(&self, side: Side) -> String {
        format!("{side} moves by {}", self.rule.list_in_words(side as usize))
    }

    fn part_names(&self, position: &[Number]) -> Vec<String> {
        self.shape.part_names(position)
    }
}
