//! Two piles take random steps in turn, and the first to reach its target wins.

mod piles;

use std::collections::BTreeMap;

use dashu_base::Gcd;

use super::answers::{label_floats, plot_lengths};
use crate::prelude::direct::*;
use piles::{Course, Odds, Race};

static PILE_RACE: Family = Family {
    name: "pile-race",
    summary: "Add random steps to your own pile, and be the first to reach a target",
    notation: "pile-race:S1,S2,... TARGET [TARGET]",
    parameters: &[
        ("S", "the steps, of any sign, with at least one positive; repeat one to weight it"),
        ("TARGET", "one for both players, or the first's and then the second's"),
    ],
    rules: "Each player has a pile that starts at 0. In turn, each adds a step drawn uniformly from \
            the list. A pile may go below 0. The first whose pile is at least their target wins.",
    method: "Exact if no step is negative, for targets in the thousands, or the hundreds with a step \
             of 0. Otherwise each pile's distribution is followed in floats: chances are within \
             1e-9, or 1e-6 if the mean step is 0, and the length is within 1e-6.",
    source: "Leung and Thanatipanonda, arXiv 1903.03274, and Wong and Xu (2018), for two steps. Steps \
             1,2 agree with OEIS A265919; no other value was compared with print.",
    verbs: &[Verb::Solve, Verb::Plot],
    fields: &[
        Field::new(
            "win_probabilities",
            "list of rationals or floats",
            "the chances of both players",
        ),
        Field::new("draw_probability", "rational or float", "the chance that nobody ever arrives"),
        Field::new(
            "expected_length",
            "rational or float",
            "the mean number of turns of both together; null if it is infinite",
        ),
    ],
    examples: &[
        "solve pile-race:1,2 5",
        "solve pile-race:-1,2 5 2",
        "plot pile-race:1,2,3,4,5,6 30",
    ],
    ..Family::direct(Kind::Chance, build)
};
register!(PILE_RACE);

const MOST_STEPS: usize = 10_000;
const LONGEST_STEP: usize = 1_000_000_000;

fn build(spec: &mut Spec) -> Result<Game> {
    let list = spec.required("the list of steps")?;
    at_most(list.split(',').count() as Number, MOST_STEPS, "steps")?;
    let mut steps = BTreeMap::new();
    for word in list.split(',').map(str::trim) {
        let step = numbers::integer(word)?;
        at_most(step.unsigned_abs(), LONGEST_STEP, "counters in a step")?;
        *steps.entry(step as i64).or_default() += 1;
    }
    if steps.keys().all(|&step| step <= 0) {
        refuse!("no step is positive, so nobody can arrive");
    }
    Ok(Game::direct(PileRace { steps }))
}

/// With a mean step of 0 the error bound is not proved. The tests hold it to this target.
const TARGETS_CHECKED: u32 = 2;

struct PileRace {
    steps: BTreeMap<i64, u64>,
}

impl PileRace {
    /// The race in units of the steps' common divisor.
    fn course(&self, words: &[&str]) -> Result<Course> {
        let targets = match numbers::position(words)?[..] {
            [both] if both > 0 => [both; 2],
            [first, second] if first > 0 && second > 0 => [first, second],
            _ => refuse!("give one target for both players, or one for each, of at least 1"),
        };
        let sizes = self.steps.keys().map(|step| step.unsigned_abs()).filter(|&size| size > 0);
        let unit = sizes.reduce(Gcd::gcd).unwrap_or(1);
        at_most(targets[0].max(targets[1]), LONGEST_STEP, "counters in a target")?;
        Ok(Course {
            steps: self.steps.iter().map(|(step, &count)| (step / unit as i64, count)).collect(),
            targets: targets.map(|target| target.div_ceil(unit.into()) as i64),
        })
    }
}

fn report<T: ToValue>(
    title: &str,
    odds: &Odds<T>,
    chance: impl Fn(&T) -> String,
    mean: impl Fn(&T) -> String,
) -> Report {
    let Odds { wins, draw, length } = odds;
    let mut report = Report::default();
    report.set("win_probabilities", Value::list(wins)).set("draw_probability", draw);
    let answer = format!("{title}: the first player wins with chance {}.", chance(&wins[0]));
    let mut rows = vec![row("Second player wins", chance(&wins[1]))];
    rows.extend(length.is_none().then(|| row("Nobody ever arrives", chance(draw))));
    rows.push(row("Mean number of turns", length.as_ref().map_or("infinite".into(), mean)));
    report.set("expected_length", length).prose.headline(answer).gap().columns(rows);
    report
}

impl Direct for PileRace {
    fn solve(&self, question: Question) -> Result<Report> {
        refuse_bound(question)?;
        let (course, title) = (self.course(question.words)?, heading(question));
        if course.steps[0].0 >= 0 {
            return Ok(report(&title, &course.exact(question.budget)?, with_decimal, with_decimal));
        }
        let (odds, places) =
            (course.estimate(question.budget)?, if course.drift() == 0 { 6 } else { 9 });
        let mut report =
            report(&title, &odds, |&chance| roughly(chance, places), |&mean| roughly(mean, 6));
        label_floats(&mut report.prose, places, odds.length.map(|_| 6));
        Ok(report)
    }

    fn plot(&self, question: Question) -> Result<Report> {
        let course = self.course(question.words)?;
        // Without a drift towards the target, waiting for nearly all games would take for ever.
        let far = course.targets[0].max(course.targets[1]) as usize;
        let most = if course.drift() > 0 { 5000 } else { (10 * far * far.min(50)).clamp(20, 5000) };
        let last = question.to.map_or(most as f64, |to| to as f64);
        course.afford(last * last.min(5000.0) * course.spread() / 4.0)?;
        let (mut race, mut turns) = (Race::new(&course), 0);
        let names = ["first player wins", "second player wins"].map(String::from);
        // A round is drawn as one, as each player can win on every other turn only.
        plot_lengths((&heading(question), "round"), &names, (question.to, most), || {
            turns += 2;
            question.budget.report_progress(turns, 2 * last as u64);
            Ok(vec![race.turn(question.budget)?, race.turn(question.budget)?])
        })
    }

    fn takes_bound(&self) -> bool {
        true
    }

    fn basis(&self, _: &Report) -> Basis {
        let drift: i128 =
            self.steps.iter().map(|(&step, &count)| i128::from(step) * i128::from(count)).sum();
        match drift {
            0 => Basis::conjecture(TARGETS_CHECKED, "counters, for the error bound"),
            _ => Basis::theorem_if(drift < 0, "Lundberg's inequality"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::chance::{assert_simulated, floats};
    use crate::testing::refusal;

    #[test]
    fn steps_of_one_and_two_agree_with_the_oeis() {
        for (n, count) in (1..).zip([0, 1, 3, 17, 71, 301]) {
            let wins = floats(&format!("pile-race:1,2 {n}"), "win_probabilities");
            assert_eq!(wins[1] * 4f64.powi(n - 1), f64::from(count));
        }
    }

    #[test]
    fn simulated_races_confirm_the_odds() {
        let cases: [(&[i64], [i64; 2]); 4] = [
            (&[2, 4, 10], [15, 11]),
            (&[0, 1, 1, 3], [4, 6]),
            (&[-1, 2], [5, 2]),
            (&[-3, -3, 2], [2, 1]),
        ];
        for (steps, [a, b]) in cases {
            assert_simulated(&format!("pile-race:{} {a} {b}", words::joined(steps, ",")), |rng| {
                let mut needs = [a, b];
                // Hardly one race in a million is decided later.
                for turn in 0..200 {
                    needs[turn % 2] -= steps[rng.usize(..steps.len())];
                    if needs[turn % 2] <= 0 {
                        return (Some(turn % 2), turn + 1);
                    }
                }
                (None, 0)
            });
        }
    }

    #[test]
    fn the_floats_agree_with_the_fractions() {
        for steps in [vec![(0, 2), (1, 1), (3, 1)], vec![(2, 1), (3, 2), (30, 1)]] {
            let course = Course { steps, targets: [12, 9] };
            let (exact, rough) =
                (course.exact(&Budget::new()).unwrap(), course.estimate(&Budget::new()).unwrap());
            assert!((to_float(&exact.wins[0]) - rough.wins[0]).abs() < 1e-12);
            assert!((to_float(&exact.length.unwrap()) - rough.length.unwrap()).abs() < 1e-10);
        }
    }

    /// The chance of a tie in rounds is a sum of squares of Catalan numbers over powers of 4.
    #[test]
    fn without_drift_the_error_is_within_its_bound() {
        let pi = std::f64::consts::PI;
        let known: [f64; TARGETS_CHECKED as usize] = [2.0 / pi, 8.0 / pi - 2.0];
        for (target, chance) in (1..).zip(known) {
            let found = floats(&format!("pile-race:-1,1 {target}"), "win_probabilities")[0];
            assert!((found - chance).abs() < 1e-6, "{target}: {found}");
        }
    }

    #[test]
    fn a_pile_that_drifts_away_arrives_with_the_gamblers_chance() {
        let draw = floats("pile-race:-1,-1,1 3 10^9", "draw_probability")[0];
        assert!((draw - 7.0 / 8.0).abs() < 1e-11);
    }

    #[test]
    fn bad_and_huge_questions_are_refused() {
        for rest in [" 3", ":1", ":1 0", ":1 1 2 3", ":1,x 3", ":--1,2 3", ":0 3"] {
            assert!(!refusal(&format!("solve pile-race{rest}")).is_limit(), "{rest}");
        }
        for rest in ["1,2 10^6", "0,1 1000", "-1,1 1000", "-1000,1001 1", "1 10^30"] {
            assert!(refusal(&format!("solve pile-race:{rest}")).is_limit(), "{rest}");
        }
    }
}
