//! Pictures of the outcome's distribution.

use dashu_base::BitTest;
use dashu_int::UBig;
use grundy_core::{Budget, Result};
use grundy_exact::rational::to_float;
use grundy_report::figure::{Axis, ColourKey, Figure, HeatMap, SeriesStyle};

use super::distribution::Distribution;
use super::feasible::{Feasible, Outline};

const MOST_BARS: usize = 12;

/// A map of a shape with an area, bars for a few points, and otherwise a curve for each player.
pub fn figure(
    title: &str,
    feasible: &Feasible,
    outcome: &Distribution,
    budget: &Budget,
) -> Result<Figure> {
    let _claim =
        budget.reserve(24 * outcome.masses.len() + 128 * feasible.players[0].payoffs.len())?;
    let excess = outcome.total.bit_len().saturating_sub(100);
    let rough = |mass: &UBig| (mass >> excess).to_f64().value();
    let total = rough(&outcome.total);
    let chances = Vec::from_iter(outcome.masses.iter().map(|mass| rough(mass) / total));
    let title = format!("{title}: the outcome");
    Ok(match feasible.shape {
        Some(Outline::Square | Outline::Triangle) => map(title, feasible, &chances),
        _ if chances.len() <= MOST_BARS => bars(title, feasible, &chances),
        _ => curves(title, feasible, &chances),
    })
}

fn map(title: String, feasible: &Feasible, chances: &[f64]) -> Figure {
    let [a, b] = &feasible.players;
    let side = a.payoffs.len();
    // The key shows the least and the greatest chance, so keep about four digits of the latter.
    let scale = 10f64.powf(3.0 - chances.iter().copied().fold(0.0, f64::max).log10().floor());
    let mut cells = vec![None; side * side];
    for ((&across, &up), &chance) in a.ranks.iter().zip(&b.ranks).zip(chances) {
        cells[across as usize * side + up as usize] =
            Some(((chance * scale).round() / scale) as f32);
    }
    let axis = |player| Axis::whole(format!("payoff of {player}, in units of 1/{}", side - 1));
    let mut figure = Figure::new(title, axis('a'), axis('b'));
    figure.heat_map(HeatMap::new([0.0; 2], side, cells, ColourKey::Amounts("chance".into())));
    figure
}

fn bars(title: String, feasible: &Feasible, chances: &[f64]) -> Figure {
    let names = (0..chances.len()).map(|point| feasible.name(point)).collect();
    let across = Axis::named("payoffs of a and b", names);
    let mut figure = Figure::new(title, across, Axis::new("chance").including([0.0]));
    let tops = (0..).zip(chances).map(|(point, &chance)| [f64::from(point), chance]);
    figure.add(SeriesStyle::Bars, "", tops.collect());
    figure
}

fn curves(title: String, feasible: &Feasible, chances: &[f64]) -> Figure {
    let up = Axis::new("chance of at most this payoff").including([0.0, 1.0]);
    let mut figure = Figure::new(title, Axis::new("payoff"), up);
    for (name, player) in ["player a", "player b"].into_iter().zip(&feasible.players) {
        let (mut steps, mut below) = (Vec::new(), 0.0);
        for (payoff, chance) in player.payoffs.iter().map(to_float).zip(player.marginal(chances)) {
            steps.extend([[payoff, below], [payoff, below + chance]]);
            below += chance;
        }
        figure.add(SeriesStyle::Line, name, steps);
    }
    figure
}
