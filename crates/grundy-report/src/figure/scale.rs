//! The range of an axis, and the round numbers on it.

use super::{ACROSS, Axis, Figure, SeriesStyle, UP};
use crate::words::excerpt;

#[derive(Clone, Copy)]
pub struct Scale<'a> {
    pub axis: &'a Axis,
    pub low: f64,
    pub high: f64,
}

impl<'a> Scale<'a> {
    /// The range of one axis that shows all of `figure`, with the share `spare` left free at each end.
    pub fn of(figure: &'a Figure, along: usize, spare: f64) -> Self {
        let axis = &figure.axes[along];
        let mut values = axis.including.clone();
        for series in &figure.series {
            let own = series.points.iter().map(|point| point[along]);
            values.extend(extremes(own).into_iter().flatten());
        }
        let has_bars = figure.series.iter().any(|series| series.style == SeriesStyle::Bars);
        values.extend((has_bars && along == UP).then_some(0.0));
        let [low, high] = extremes(values).unwrap_or([0.0, 0.0]);
        let padding = match high - low {
            _ if figure.heat.is_some() => 0.0,
            0.0 => (low.abs() * 1e-6).max(0.5),
            _ if has_bars && along == ACROSS => figure.bar_spacing() * 0.6,
            span if axis.whole => (span * spare).max(0.5),
            span => span * spare,
        };
        let stands_on_zero = has_bars && along == UP && low == 0.0 && high > 0.0;
        let padded = [if stands_on_zero { low } else { low - padding }, high + padding];
        let marks = figure.marks.iter().filter(|mark| mark.axis == along);
        let all = marks.flat_map(|mark| mark.ends);
        let [low, high] = match &figure.heat {
            Some(map) => extremes(all.chain(map.edges(along))),
            None => extremes(all.chain(padded)),
        }
        .unwrap_or(padded);
        Self { axis, low, high }
    }

    pub fn span(&self) -> f64 {
        self.high - self.low
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let share = (value - self.low) / self.span();
        if self.axis.reversed { 1.0 - share } else { share }
    }

    /// The value at `share` of the axis.
    pub fn value(&self, share: f64) -> f64 {
        self.low + self.span() * if self.axis.reversed { 1.0 - share } else { share }
    }

    /// As many round values, with their labels, as fit into `length`. `room` is what a label needs.
    pub fn ticks(&self, length: f64, room: impl Fn(&str) -> f64) -> Vec<(f64, String)> {
        let finest = (self.span() / 50.0).log10().floor().clamp(-300.0, 300.0) as i32;
        let finest = if self.axis.whole { finest.max(0) } else { finest };
        let steps = (finest..finest + 4).flat_map(|power| [1.0, 2.0, 5.0].map(|by| (by, power)));
        let mut choices = steps.map(|(by, power)| {
            let step = by * 10f64.powi(power);
            let multiples = (self.low / step).ceil() as i64..=(self.high / step).floor() as i64;
            let values = multiples.map(|multiple| multiple as f64 * step);
            (step, values.map(|value| (value, self.label(value, power))).collect::<Vec<_>>())
        });
        let fits = |(step, ticks): &(f64, Vec<(f64, String)>)| {
            ticks.iter().all(|(_, label)| room(label) <= length * step / self.span())
        };
        choices.find(fits).map_or(Vec::new(), |(_, ticks)| ticks)
    }

    /// `value` is a multiple of ten to the `power`.
    fn label(&self, value: f64, power: i32) -> String {
        if !self.axis.names.is_empty() {
            let name = self.axis.names.get(value as usize).filter(|_| value >= 0.0);
            return name.map_or(String::new(), |name| excerpt(name, 16));
        }
        let label = match power {
            _ if value == 0.0 => "0".into(),
            -5..=6 => format!("{value:.*}", power.min(0).unsigned_abs() as usize),
            _ => {
                let digits = (value.abs().log10() + 1e-9).floor() as i32 - power;
                format!("{value:.*e}", digits.max(0) as usize).replace(".0e", "e")
            }
        };
        label.replace('-', "−")
    }
}

/// The least and the greatest of the finite values.
pub fn extremes(values: impl IntoIterator<Item = f64>) -> Option<[f64; 2]> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

impl Figure {
    /// The least distance between two neighbouring bars of one series.
    fn bar_spacing(&self) -> f64 {
        let bars = self.series.iter().filter(|series| series.style == SeriesStyle::Bars);
        let pairs = bars.flat_map(|series| series.points.windows(2));
        let gaps = pairs.map(|pair| (pair[1][ACROSS] - pair[0][ACROSS]).abs());
        gaps.filter(|&gap| gap > 0.0).reduce(f64::min).unwrap_or(1.0)
    }

    /// Where the bars of a series start and end, counted from their points.
    pub(super) fn bar_sides(&self, series: usize) -> [f64; 2] {
        let among =
            |count| self.series[..count].iter().filter(|s| s.style == SeriesStyle::Bars).count();
        let (before, all) = (among(series) as f64, among(self.series.len()) as f64);
        [before, before + 1.0].map(|edge| (edge / all - 0.5) * 0.8 * self.bar_spacing())
    }
}
