//! The indices that `--from` and `--to` give to a table, a plot or a check.

use grundy_core::heaps::tables::Measure;
use grundy_core::{Number, Result, refuse};
use grundy_games::erased::AnyImpartial;
use grundy_games::family::Verb;
use grundy_games::shapes::Shape;
use grundy_report::numbers;
use grundy_report::table::Window;
use grundy_report::words::{count, joined, quoted};

use super::MOST_COLUMNS;
use crate::request::Request;
use crate::request::subject::Subject;

/// The numbers of an option such as `--to 30,40`.
pub(crate) fn bounds(option: &str, text: &str) -> Result<Vec<Number>> {
    match numbers::list(text).map_err(|error| error.within(option))? {
        none if none.is_empty() => refuse!("{option} needs a number, as in {option} 100"),
        bounds => Ok(bounds),
    }
}

impl Request {
    pub(crate) fn measure(&self) -> Measure {
        if self.outcomes || self.misere {
            Measure::Outcome(self.convention())
        } else {
            Measure::NimValue
        }
    }

    /// The game, and the indices that `--from` and `--to` give, on at most `most_axes` axes.
    pub(crate) fn windowed(
        &self,
        verb: Verb,
        most_axes: usize,
    ) -> Result<(Subject<AnyImpartial>, Window)> {
        let subject = self.impartial(verb)?;
        let window = self.window(&subject, subject.game.shape(), verb, most_axes)?;
        Ok((subject, window))
    }

    /// The indices alone, checked against the axes of `shape`.
    pub(crate) fn window<G>(
        &self,
        subject: &Subject<G>,
        shape: &dyn Shape,
        verb: Verb,
        most_axes: usize,
    ) -> Result<Window> {
        let quotes = if verb == Verb::Check { ", and the claim in quotes" } else { "" };
        subject.refuse_position(verb, &format!("; give the size with --to{quotes}"))?;
        let axes = shape.axes().filter(|axes| *axes.start() <= most_axes);
        let Some(axes) = axes else {
            refuse!(
                "{verb} has no meaning for {}, whose positions are not named by one or two numbers",
                subject.name()
            );
        };
        let (least, most) = ((*axes.start()).max(1), most_axes.min(*axes.end()));
        let example = format!("as in --to {}", joined(vec![20; least], ","));
        let Some(text) = &self.to else { refuse!("{verb} needs a size, {example}") };
        let mut window = Window::up_to(bounds("--to", text)?);
        if !(least..=most).contains(&window.to.len()) {
            let wanted = if least == most { String::new() } else { format!("{least} to ") };
            refuse!("--to {} must have {wanted}{}, {example}", quoted(text), count(most, "number"));
        }
        if let Some(text) = &self.from {
            window.from = match bounds("--from", text)? {
                one if one.len() == 1 => vec![one[0]; window.to.len()],
                each if each.len() == window.to.len() => each,
                _ => refuse!("--from {} must have as many numbers as --to", quoted(text)),
            };
            if window.from.iter().zip(&window.to).any(|(from, to)| from > to) {
                refuse!("--from {} lies beyond --to {window}", quoted(text));
            }
        }
        Ok(window)
    }

    /// The position in the last cell of the table, as it would be typed.
    pub(crate) fn last_position(&self) -> Result<String> {
        let (game, mut position) =
            (self.playable(Verb::Table)?.game, bounds("--to", self.to.as_deref().unwrap_or(""))?);
        let is_small = position.iter().all(|&number| number <= MOST_COLUMNS);
        let is_cell = game.shape().axes().is_some_and(|axes| axes.contains(&position.len()));
        if !(is_small && is_cell && game.shape().place(&mut position)) {
            refuse!("no position stands in that cell");
        }
        Ok(game.shape().print(&position))
    }
}
