//! The family `random-tree`: its words and its reports.

use super::*;
use crate::chance::reports::label_floats;

static RANDOM_TREE: Family = Family {
    name: "random-tree",
    title: "Games on random trees",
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
    limits: &[("100,000 levels and 10^9 points", Past::OutOfReach)],
    findings: &[Finding {
        paper: "Arieli and Babichenko, arXiv 1509.02337; Larsson and others (2019)",
        commands: &["solve random-tree:41:grid=10000 segment"],
        shows: "The outcome gathers at the golden section, about `0.618066` on this grid. \
                    Their sets of payoffs are continuous, and ours are finite.",
        standing: Standing::NotCompared,
    }],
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
    opening: "random-tree:<Depth=3> <Payoffs=3,3 0,5 5,0 1,1>",
    sketch: &["<> - {} - [?]", "| . | . .", "[?] . [?] . ."],
    examples: &[
        "solve random-tree:3 3,3 0,5 5,0 1,1",
        "solve random-tree:3:movers=r:p=1/3 example:bargains.csv",
        "solve random-tree:20:grid=40 triangle",
        "plot random-tree:6:grid=40 triangle",
    ],
    files: &[("bargains.csv", "4,0\n3,2\n2,3\n0,4\n1,1\n")],
    ..Family::standalone(Kind::Strategic, build)
};
register!(RANDOM_TREE);

/// No more points are listed for people.
const MOST_LISTED: usize = 10;

fn build(spec: &mut Spec) -> Result<Game> {
    let depth = numbers::whole(&spec.required("DEPTH, the number of moves,")?)?;
    let chance = spec.key("p");
    let either = chance.as_deref().map_or(Ok(ratio(1, 2u8)), fractions::signed);
    let either = either.map_err(|error| error.within("p"))?;
    check_chance(&either)?;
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
    Ok(Game::standalone(RandomTree { levels: levels.collect(), grid }))
}

struct RandomTree {
    /// From the root down, the chance that a moves.
    levels: Vec<Rational>,
    grid: Option<Number>,
}

impl RootOutcome {
    fn field(&self, number: &Rational) -> Value {
        if self.is_exact { number.to_value() } else { to_float(number).to_value() }
    }

    fn text(&self, number: &Rational) -> String {
        match self.is_exact.then(|| with_decimal(number)) {
            Some(text) if text.len() <= 40 => text,
            Some(_) => briefly(number),
            None => roughly(to_float(number), 6),
        }
    }

    /// The likeliest points, and the first given among equals.
    fn listing(&self, feasible: &Feasible) -> Vec<Vec<String>> {
        let Distribution { masses, total, .. } = &self.distribution;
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

    fn report(&self, title: &str, feasible: &Feasible, budget: &Budget) -> Result<Report> {
        let ([a, b], efficient) = (&self.values, &self.pareto_probability);
        let mut report = Report::default();
        report.set("values", Value::list([self.field(a), self.field(b)]));
        report.set("deviations", Value::list(self.deviations));
        report.set("pareto_probability", self.field(efficient));
        if feasible.shape.is_none() {
            let Distribution { masses, total, .. } = &self.distribution;
            let whole = Rational::from(total.clone());
            let _claim = budget
                .reserve(masses.len().saturating_mul(96 + 5 * rational::heap_bytes(&whole)))?;
            let chances = self.probabilities().map(|chance| {
                budget.spend(rational::steps(&whole))?;
                Ok(self.field(&chance))
            });
            report.set("probabilities", Value::List(chances.collect::<Result<_>>()?));
        }
        let (first, second) = (self.text(a), self.text(b));
        report
            .prose
            .headline(format!("{title}: on average player a gets {first}, and b {second}."));
        report.prose.gap().columns(vec![
            row(
                "Standard deviations (floats)",
                self.deviations.map(|own| roughly(own, 6)).join(" and "),
            ),
            row("Chance of Pareto efficiency", self.text(efficient)),
        ]);
        report.prose.gap().columns(self.listing(feasible));
        if !self.is_exact {
            label_floats(&mut report.prose, 6, None);
        } else if !first.starts_with(&a.to_string()) {
            report.prose.gap().say("--json has the exact fractions.");
        }
        Ok(report)
    }
}

impl Standalone for RandomTree {
    fn solve(&self, question: Question) -> Result<(Report, Basis)> {
        let (feasible, budget) = (points::read(question, self.grid)?, question.budget);
        let root = solve(&self.levels, &feasible, budget)?;
        Ok((root.report(&heading(question), &feasible, budget)?, root.basis))
    }

    fn plot(&self, question: Question) -> Result<Report> {
        let feasible = points::read(question, self.grid)?;
        let tree = Tree { players: &feasible.players, levels: &self.levels };
        let title = words::excerpt(&heading(question), 50);
        let outcome = tree.estimate(question.budget)?;
        Ok(picture(plot::figure(&title, &feasible, &outcome, question.budget)?))
    }
}
