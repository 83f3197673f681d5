//! Best play in a binary tree whose leaves hold random pairs of payoffs.

mod distribution;
mod feasible;
mod plot;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use dashu_int::UBig;
use grundy_exact::rational::{self, Total};

use crate::chance::answers::label_floats;
use crate::prelude::direct::*;
use distribution::{Distribution, Ranking, Tree};
use feasible::Feasible;

static RANDOM_TREE: Family = Family {
    name: "random-tree",
    summary: "Two players walk down a binary tree whose leaves hold random payoffs",
    notation: "random-tree:DEPTH[:movers=ab][:p=1/2][:grid=100] POINT...|FILE|SHAPE",
    parameters: &[
        ("DEPTH", "the number of moves"),
        (
            "movers",
            "who moves at each level from the root down, repeating: `a`, `b`, or `r` for either",
        ),
        ("p", "the chance that a node at a level `r` is a's"),
        ("grid", "N, where a shape's points are (i/N, j/N) for i and j from 0 to N"),
        ("POINT", "the payoffs of a and b, such as `3,5`; repeat one to weight it"),
        ("FILE", "a CSV table with one point in each row"),
        ("SHAPE", "`square`, `triangle` (i + j at most N) or `segment` (i + j equal to N)"),
    ],
    rules: "Each leaf of a complete binary tree draws one of the points, uniformly and independently. \
            Players a and b see the whole tree. The mover goes to the child whose outcome pays them \
            more, and tosses a fair coin if both pay the same. The answer is the distribution of the \
            outcome at the root.",
    method: "The distribution is carried up a level at a time, without sampling. It is exact to depth 8. \
             Deeper, chances are within 1e-6, and means and deviations within 1e-6 of the payoffs' \
             range. Small trees use enough digits to prove that. Large ones, to a million points and \
             hundreds of levels, use floats if a second run with disturbed numbers agrees.",
    source: "Arieli and Babichenko, arXiv 1509.02337, whose sets of payoffs are continuous; Larsson and \
             others, Golden games (2019). No value was compared with print.",
    verbs: &[Verb::Solve, Verb::Plot],
    fields: &[
        Field::new("values", "list of rationals or floats", "the mean payoffs of a and b"),
        Field::new("deviations", "list of floats", "their standard deviations"),
        Field::new(
            "pareto_probability",
            "rational or float",
            "the chance that no other point is as good for both and better for one",
        ),
        Field::new(
            "probabilities",
            "list of rationals or floats",
            "the chance of each point, in the order given; left out for a shape",
        ),
    ],
    examples: &[
        "solve random-tree:3 3,3 0,5 5,0 1,1",
        "solve random-tree:3:movers=r:p=1/3 example:bargains.csv",
        "solve random-tree:20:grid=40 triangle",
        "plot random-tree:6:grid=40 triangle",
    ],
    files: &[("bargains.csv", "4,0\n3,2\n2,3\n0,4\n1,1\n")],
    ..Family::direct(Kind::Strategic, build)
};
register!(RANDOM_TREE);

const DEEPEST_EXACT: usize = 8;
const DEEPEST: usize = 100_000;
/// No more points are listed for people.
const MOST_LISTED: usize = 10;

fn build(spec: &mut Spec) -> Result<Game> {
    let depth = numbers::whole(&spec.required("DEPTH, the number of moves,")?)?;
    let chance = spec.key("p");
    let either = chance.as_deref().map_or(Ok(ratio(1, 2u8)), fractions::signed);
    let either = either.map_err(|error| error.within("p"))?;
    if either < Rational::ZERO || either > Rational::ONE {
        refuse!("p is {either}, but must be a chance from 0 to 1");
    }
    let movers = spec.key("movers").unwrap_or("ab".into()).to_lowercase();
    if movers.is_empty() || movers.contains(|letter| !matches!(letter, 'a' | 'b' | 'r')) {
        refuse!("movers is {}, but must be letters a, b and r, such as ab", words::quoted(&movers));
    }
    if chance.is_some() && !movers.contains('r') {
        refuse!(
            "p has no meaning with movers={}, as it is the chance that a moves at a level r; write \
             movers=r, or leave p out",
            words::excerpt(&movers, 60)
        );
    }
    let grid = spec.number("grid")?;
    if grid == Some(0) {
        refuse!("grid must be at least 1");
    }
    let levels = movers.chars().cycle().take(at_most(depth, DEEPEST, "levels")?);
    let levels = levels.map(|mover| match mover {
        'a' => Rational::ONE,
        'b' => Rational::ZERO,
        _ => either.clone(),
    });
    Ok(Game::direct(RandomTree { basis: Cell::default(), levels: levels.collect(), grid }))
}

struct RandomTree {
    /// That of the last answer.
    basis: Cell<Basis>,
    /// From the root down, the chance that a moves.
    levels: Vec<Rational>,
    grid: Option<Number>,
}

impl RandomTree {
    fn is_exact(&self) -> bool {
        self.levels.len() <= DEEPEST_EXACT
    }

    fn field(&self, number: &Rational) -> Value {
        if self.is_exact() { number.to_value() } else { to_float(number).to_value() }
    }

    fn text(&self, number: &Rational) -> String {
        match self.is_exact().then(|| with_decimal(number)) {
            Some(text) if text.len() <= 40 => text,
            Some(_) => briefly(number),
            None => roughly(to_float(number), 6),
        }
    }

    /// The likeliest points, and the first given among equals.
    fn listing(&self, feasible: &Feasible, outcome: &Distribution) -> Vec<Vec<String>> {
        let Distribution { masses, total, .. } = outcome;
        let mut points = Vec::from_iter(0..masses.len());
        let likelier = |a: &usize, b: &usize| masses[*b].cmp(&masses[*a]).then(a.cmp(b));
        if points.len() > MOST_LISTED {
            points.select_nth_unstable_by(MOST_LISTED, likelier);
            points.truncate(MOST_LISTED);
        }
        points.sort_by(likelier);
        let chance = |mass: UBig| self.text(&ratio(mass, total.clone()));
        let mut rows = vec![row("Outcome", "Chance")];
        rows.extend(points.iter().map(|&at| row(feasible.name(at), chance(masses[at].clone()))));
        if let more @ 1.. = masses.len() - points.len() {
            let listed: UBig = points.iter().map(|&at| &masses[at]).sum();
            rows.push(row(words::count(more, "other"), chance(total - listed)));
        }
        rows
    }
}

/// The mean and the standard deviation of a player's payoff.
fn moments(player: &Ranking, outcome: &Distribution, budget: &Budget) -> Result<(Rational, f64)> {
    let (mut sum, mut squares) = (Total::default(), Total::default());
    let masses = player.marginal(&outcome.masses).into_iter().zip(&player.payoffs);
    for (mass, payoff) in masses.filter(|(mass, _)| !mass.is_zero()) {
        let term = payoff * mass;
        sum.add(&term, budget)?;
        squares.add(&(term * payoff), budget)?;
    }
    let mean = sum.over(outcome.total.clone());
    let variance = squares.over(outcome.total.clone()) - &mean * &mean;
    // The variance of payoffs near 10^160 is past the range of floats, though its root is not.
    let deviation = match to_float(&variance) {
        rough if rough.is_finite() => rough.sqrt(),
        _ => (rational::ln(&variance) / 2.0).exp(),
    };
    Ok((mean, deviation))
}

impl Direct for RandomTree {
    fn solve(&self, question: Question) -> Result<Report> {
        let (feasible, budget) = (Feasible::read(question, self.grid)?, question.budget);
        let tree = Tree { players: &feasible.players, levels: &self.levels };
        let outcome = if self.is_exact() { tree.exact(budget) } else { tree.estimate(budget) }?;
        self.basis.set(outcome.basis.clone());
        let [a, b] = &feasible.players;
        let (a, b) = (moments(a, &outcome, budget)?, moments(b, &outcome, budget)?);
        let efficient: UBig = feasible.efficient().map(|point| &outcome.masses[point]).sum();
        let efficient = ratio(efficient, outcome.total.clone());
        let mut report = Report::default();
        report.set("values", Value::list([self.field(&a.0), self.field(&b.0)]));
        report.set("deviations", vec![a.1, b.1]).set("pareto_probability", self.field(&efficient));
        if feasible.shape.is_none() {
            let whole = Rational::from(outcome.total.clone());
            let _claim =
                budget.reserve(outcome.masses.len() * (96 + 5 * rational::heap_bytes(&whole)))?;
            let chances = outcome.masses.iter().map(|mass| {
                budget.spend(rational::steps(&whole))?;
                Ok(self.field(&ratio(mass.clone(), outcome.total.clone())))
            });
            report.set("probabilities", Value::List(chances.collect::<Result<_>>()?));
        }
        let (title, first, second) = (heading(question), self.text(&a.0), self.text(&b.0));
        report
            .prose
            .headline(format!("{title}: on average player a gets {first}, and b {second}."));
        report.prose.gap().columns(vec![
            row(
                "Standard deviations (floats)",
                format!("{} and {}", roughly(a.1, 6), roughly(b.1, 6)),
            ),
            row("Chance of Pareto efficiency", self.text(&efficient)),
        ]);
        report.prose.gap().columns(self.listing(&feasible, &outcome));
        if !self.is_exact() {
            label_floats(&mut report.prose, 6, None);
        } else if !self.text(&a.0).starts_with(&a.0.to_string()) {
            report.prose.gap().say("--json has the exact fractions.");
        }
        Ok(report)
    }

    fn plot(&self, question: Question) -> Result<Report> {
        let feasible = Feasible::read(question, self.grid)?;
        let tree = Tree { players: &feasible.players, levels: &self.levels };
        let title = words::excerpt(&heading(question), 50);
        let outcome = tree.estimate(question.budget)?;
        Ok(picture(plot::figure(&title, &feasible, &outcome, question.budget)?))
    }

    fn basis(&self, _: &Report) -> Basis {
        self.basis.take()
    }
}
