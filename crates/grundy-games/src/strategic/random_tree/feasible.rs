//! The pairs of payoffs that a leaf may draw.

use grundy_core::Reservation;
use grundy_report::sheet::Sheet;

use super::distribution::Ranking;
use crate::prelude::direct::*;

const USUAL_GRID: Number = 100;
const MOST_POINTS: usize = 1_000_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Outline {
    Square,
    Triangle,
    Segment,
}

pub struct Feasible {
    pub players: [Ranking; 2],
    /// `None` if the points were listed.
    pub shape: Option<Outline>,
    _claim: Reservation,
}

impl Feasible {
    pub fn read(question: Question, grid: Option<Number>) -> Result<Self> {
        let budget = question.budget;
        let is_points = |word: &str| {
            word.contains(',') && !word.contains(|own: char| own.is_alphabetic() && own != 'e')
        };
        let payoffs = match question.words {
            [] => {
                refuse!("give points such as 3,3 0,5, a CSV file, or square, triangle or segment")
            }
            [word] if !is_points(word) => match word.to_lowercase().as_str() {
                "square" => return Self::on_grid(Outline::Square, grid, budget),
                "triangle" => return Self::on_grid(Outline::Triangle, grid, budget),
                "segment" => return Self::on_grid(Outline::Segment, grid, budget),
                _ => question
                    .sheet(word, |sheet| tabled(sheet, budget))
                    .map_err(|error| with_hint(error, word))?,
            },
            words => typed(words)?,
        };
        if grid.is_some() {
            refuse!(
                "grid has no meaning for listed points; it goes with square, triangle or segment"
            );
        }
        let claim = budget.reserve(payoffs.len() * 2 * size_of::<Rational>())?;
        let ranking = |player: usize| {
            Ranking::of(&Vec::from_iter(payoffs.iter().skip(player).step_by(2)), budget)
        };
        Ok(Self { players: [ranking(0)?, ranking(1)?], shape: None, _claim: claim })
    }

    fn on_grid(shape: Outline, grid: Option<Number>, budget: &Budget) -> Result<Self> {
        let grid = grid.unwrap_or(USUAL_GRID);
        let side = at_most(grid, MOST_POINTS, "steps of a grid")? as Number + 1;
        let points = match shape {
            Outline::Square => side * side,
            Outline::Triangle => side * (side + 1) / 2,
            Outline::Segment => side,
        };
        let (points, last) = (at_most(points, MOST_POINTS, "points")?, grid as u32);
        let claim = budget.reserve(8 * points + 2 * side as usize * size_of::<Rational>())?;
        let (mut ranks, mut payoffs) = ([(); 2].map(|()| Vec::with_capacity(points)), Vec::new());
        for first in 0..=last {
            let seconds = match shape {
                Outline::Square => 0..last + 1,
                Outline::Triangle => 0..last - first + 1,
                Outline::Segment => last - first..last - first + 1,
            };
            budget.spend(16 + seconds.len() as u64)?;
            ranks[0].extend(seconds.clone().map(|_| first));
            ranks[1].extend(seconds);
            payoffs.push(ratio(first, last));
        }
        let [a, b] = ranks;
        let players =
            [Ranking { payoffs: payoffs.clone(), ranks: a }, Ranking { payoffs, ranks: b }];
        Ok(Self { players, shape: Some(shape), _claim: claim })
    }

    /// "3, 5".
    pub fn name(&self, point: usize) -> String {
        words::joined(self.players.iter().map(|own| &own.payoffs[own.ranks[point] as usize]), ", ")
    }

    /// The points that no other betters for one player without harming the other.
    pub fn efficient(&self) -> impl Iterator<Item = usize> {
        let [a, b] = &self.players;
        let pairs = || a.ranks.iter().zip(&b.ranks).map(|(&a, &b)| (a as usize, Some(b)));
        // The most that b can get while a gets at least each payoff.
        let mut most = vec![None; a.payoffs.len() + 1];
        pairs().for_each(|(a, b)| most[a] = most[a].max(b));
        (0..a.payoffs.len()).rev().for_each(|a| most[a] = most[a].max(most[a + 1]));
        let is_efficient = move |(a, b): (usize, _)| b == most[a] && b > most[a + 1];
        pairs().enumerate().filter(move |&(_, pair)| is_efficient(pair)).map(|(point, _)| point)
    }
}

/// A word that failed as a file may be a misspelt shape.
fn with_hint(error: Error, word: &str) -> Error {
    match words::nearest(word, ["square", "triangle", "segment"]) {
        Some(shape) if !word.contains('.') && !error.is_limit() => {
            Error::input(format!("{error}; did you mean '{shape}'?"))
        }
        _ => error,
    }
}

/// The payoffs of a and b in turn, from words such as `3,5`.
fn typed(points: &[&str]) -> Result<Vec<Rational>> {
    let mut payoffs = Vec::new();
    for point in points.iter().flat_map(|word| word.split_whitespace()) {
        let [a, b] = Vec::from_iter(point.trim_matches(['(', ')']).split(','))[..] else {
            refuse!("{} is not a point; write two payoffs like 3,5 or 0.5,-1", words::quoted(point))
        };
        let payoff = |word| fractions::signed(word).map_err(|e| e.within(words::quoted(point)));
        payoffs.extend([payoff(a)?, payoff(b)?]);
    }
    if payoffs.is_empty() {
        refuse!("there are no points; write some like 3,3 0,5");
    }
    Ok(payoffs)
}

/// The same from a table. Only a header that names the players shows which column is whose.
fn tabled(sheet: &Sheet, budget: &Budget) -> Result<Vec<Rational>> {
    if sheet.has_header(["a", "b"]) {
        let cells = sheet.columns(["a", "b"])?.concat();
        if cells.is_empty() {
            refuse!("there are no points under the header");
        }
        return sheet.numbers(&cells, budget);
    }
    let rows = sheet.rectangle()?;
    match rows[0][..] {
        [a, b] if a.is_words() && b.is_words() => {
            Err(a.error("this row is not a point; a header must call the columns a and b"))
        }
        [_, _] => sheet.numbers(&rows.concat(), budget),
        ref cells => Err(cells[0].error(format!(
            "a point is two cells, the payoffs of a and b, but this row has {}",
            cells.len()
        ))),
    }
}
