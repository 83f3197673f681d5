//! A free-energy profile as a field, a table and a picture.

use grundy_core::{Budget, Result};
use grundy_exact::profile::Gap;
use grundy_exact::rational::{self, to_float};

use crate::decimals::briefly;
use crate::figure::{Axis, Figure, SeriesStyle};
use crate::prose::Prose;
use crate::report::Report;
use crate::value::{ToValue, Value};

const MOST_ROWS: usize = 16;

/// Adds the field `profile`, and its table. `along` names the coordinate.
pub fn add_profile(report: &mut Report, gaps: &[Gap], along: &str, budget: &Budget) -> Result<()> {
    let fields = |gap: &Gap| {
        budget.spend(rational::steps(&gap.to) + rational::steps(&gap.weighted_cut))?;
        Ok(Value::object([
            ("from", gap.from.to_value()),
            ("to", gap.to.to_value()),
            ("cut", gap.cut.to_value()),
            ("weighted_cut", gap.weighted_cut.to_value()),
            ("free_energy", gap.free_energy().to_value()),
        ]))
    };
    report.put("profile", Value::List(gaps.iter().map(fields).collect::<Result<_>>()?));
    tabulate(report.prose.gap(), gaps, along);
    Ok(())
}

fn tabulate(prose: &mut Prose, gaps: &[Gap], along: &str) {
    if gaps.is_empty() {
        prose.say(format!("No step changes {along}, so the profile is empty."));
        return;
    }
    prose.say(format!(
        "The profile along {along}. A cut is half the flow across a gap; the free energy, a \
         float, is -ln cut."
    ));
    let shown = gaps.len().min(MOST_ROWS);
    let spread = (0..shown).map(|row| &gaps[row * (gaps.len() - 1) / (shown - 1).max(1)]);
    let mut rows =
        vec![["From", "To", "Cut", "Weighted cut", "Free energy"].map(Into::into).into()];
    rows.extend(spread.map(|gap| {
        let exact = [&gap.from, &gap.to, &gap.cut, &gap.weighted_cut].map(briefly);
        Vec::from_iter(exact.into_iter().chain([format!("{:.6}", gap.free_energy())]))
    }));
    prose.gap().columns(rows);
    if shown < gaps.len() {
        prose
            .gap()
            .say(format!("These are {shown} of the {} gaps, which --json lists.", gaps.len()));
    }
}

/// The free energy as a staircase, since it is constant across each gap.
pub fn profile_figure(title: String, gaps: &[Gap], along: &str) -> Figure {
    let stair = |gap: &Gap| [&gap.from, &gap.to].map(|end| [to_float(end), gap.free_energy()]);
    let mut figure = Figure::new(title, Axis::new(along), Axis::new("free energy, -ln cut"));
    figure.add(SeriesStyle::Line, "", gaps.iter().flat_map(stair).collect());
    figure
}
