//! What `solve` adds where positions can repeat: the generalised nim value, the drawing moves and
//! the remoteness.

use grundy_core::values::loopy::GeneralisedNimValue;
use grundy_core::{Budget, Convention, Number, Outcome, Result};
use grundy_games::erased::AnyImpartial;
use grundy_report::prose::row;
use grundy_report::report::Report;
use grundy_report::value::{ToValue, Value};
use grundy_report::words::count;

use super::{Optional, WinningMoves};

/// Remoteness takes a search of the whole sum. It gets these steps, and twice those of the
/// outcome if that took such a search too.
const STEPS_FOR_REMOTENESS: u64 = 1 << 19;

/// The text lists at most this many values of options.
const MOST_OPTIONS_SHOWN: usize = 20;

/// Each part is `None` where it has no meaning, or is out of reach.
#[derive(Default)]
pub struct Loopy {
    value: Option<GeneralisedNimValue>,
    drawing_moves: Option<WinningMoves>,
    remoteness: Option<u32>,
    /// Whether a new solver is sure to give no more and no less.
    pub is_whole: bool,
}

impl Loopy {
    pub fn of(
        solver: &AnyImpartial,
        position: &[Number],
        (outcome, convention): (Outcome, Convention),
        optional: &Optional,
    ) -> Result<Self> {
        // Finding the outcome has settled this, unless it was found by a look ahead.
        let is_loopy = optional
            .run(|budget| solver.is_loopy(position, &budget.for_steps(STEPS_FOR_REMOTENESS)))?;
        let mut found = Self { is_whole: is_loopy.is_some(), ..Self::default() };
        if is_loopy != Some(true) {
            return Ok(found);
        }
        let mut steps =
            STEPS_FOR_REMOTENESS.saturating_add(optional.outcome_steps.saturating_mul(2));
        if solver.has_nim_values(convention) {
            let parts = optional.run(|budget| solver.generalised_nim_values(position, budget))?;
            if parts.as_ref().is_none_or(|parts| parts.len() > 1) {
                steps = STEPS_FOR_REMOTENESS;
            }
            found.value = parts.map(|parts| GeneralisedNimValue::total(&parts));
            found.is_whole = found.value.is_some();
        }
        if outcome == Outcome::D {
            found.drawing_moves = optional.moves(solver.shape(), position, |moves| {
                solver.drawing_moves(position, convention, moves)
            })?;
            found.is_whole &= found.drawing_moves.as_ref().is_some_and(|moves| moves.complete);
        } else {
            let search =
                |budget: &Budget| solver.remoteness(position, convention, &budget.for_steps(steps));
            found.remoteness = optional.run(search)?.flatten();
            found.is_whole &= optional.budget.steps_spent() < STEPS_FOR_REMOTENESS;
        }
        Ok(found)
    }

    /// The row of the text for the value, which stands in place of the nim value.
    pub fn value_row(&self) -> Option<Vec<String>> {
        let text = match self.value.as_ref()? {
            GeneralisedNimValue::Infinite(options) if options.len() > MOST_OPTIONS_SHOWN => {
                format!("infinite; --json lists the {} finite values of its options", options.len())
            }
            GeneralisedNimValue::Infinite(options) if options.is_empty() => {
                "∞: infinite, as are all its options".into()
            }
            value @ GeneralisedNimValue::Infinite(_) => {
                format!("{value}: infinite, with options of these finite values")
            }
            value => value.to_string(),
        };
        Some(row("Generalised nim value", text))
    }

    /// Sets the fields, and gives the other rows of the text.
    pub fn report(&self, report: &mut Report) -> Vec<Vec<String>> {
        let value = self.value.as_ref().map(|value| match value {
            GeneralisedNimValue::Finite(heap) => heap.to_value(),
            GeneralisedNimValue::Infinite(options) => {
                Value::object([("infinite", options.to_value())])
            }
        });
        report.set_if_known("generalised_nim_value", value);
        report.set_if_known("remoteness", self.remoteness);
        let mut rows = Vec::from_iter(self.remoteness.map(|moves| {
            let moves = count(moves, "move");
            row("Remoteness", format!("{moves}, if the winner hurries and the loser stalls"))
        }));
        if let Some(moves) = &self.drawing_moves {
            report.set("drawing_moves", &moves.positions);
            report.set("drawing_moves_complete", moves.complete);
            rows.extend(WinningMoves::rows(Some(moves), "Drawing move"));
        }
        rows
    }
}
