//! Knock 'em Down: share tokens among bins, and be the first to clear them.

mod bins;

use grundy_exact::zero_sum::symmetric_optimum;

use super::answers::{favourite, plot_lengths, weights};
use crate::prelude::direct::*;
use bins::Clearing;

static KNOCK_EM_DOWN: Family = Family {
    name: "knock-em-down",
    summary: "Share tokens among bins that are drawn at random, and be the first to clear them",
    notation: "knock-em-down:W1,...,Wk[:tokens=N] [ALLOCATION [ALLOCATION]]",
    parameters: &[
        ("W", "the weight of each bin; `dice` stands for the sum of two dice"),
        ("ALLOCATION", "the tokens in each bin, as one word: `0,2,3`"),
        ("tokens", "in place of allocations: find the best way to share this many"),
    ],
    rules: "Each player secretly shares tokens among the bins. Bins are then drawn by their weights, \
            and each player with a token in the drawn bin removes one. The first to remove all wins 1 \
            from the other; finishing together pays nothing. Every draw counts in a length.",
    method: "Exact chances are carried through up to two million states. The best mixture is found by \
             the exact simplex, adding best responses until none gains, among up to 1500 allocations.",
    source: "Benjamin and Fluet (1999); Benjamin, Fluet and Huber (2001); Fill and Wilson (2008). No \
             value was compared with print.",
    verbs: &[Verb::Solve, Verb::Plot],
    fields: &[
        Field::new("win_probabilities", "list of rationals", "the chances of two allocations"),
        Field::new("draw_probability", "rational", "the chance that they finish together"),
        Field::new("value", "rational", "the first player's chance less the second's"),
        Field::new("expected_length", "rational", "the mean number of draws to the first finish"),
        Field::new("strategy", "object of rationals", "with `tokens`, an optimal mixture"),
        Field::new("fastest", "list of strings", "with `tokens`, those of least mean length alone"),
        Field::new("fastest_length", "rational", "with `tokens`, that length"),
    ],
    examples: &[
        "solve knock-em-down:1,2,3 0,2,3 1,2,2",
        "solve knock-em-down:dice 0,0,1,2,2,3,2,1,1,0,0",
        "solve knock-em-down:1,2,3:tokens=5",
        "plot knock-em-down:1,2,3 0,2,3 1,2,2",
    ],
    ..Family::direct(Kind::Chance, build)
};
register!(KNOCK_EM_DOWN);

const MOST_BINS: usize = 100;
const MOST_TOKENS: usize = 2000;
const MOST_STATES: f64 = 2e6;
const MOST_ALLOCATIONS: f64 = 1500.0;

fn build(spec: &mut Spec) -> Result<Game> {
    let weights = match spec.required("the list of weights")?.as_str() {
        "dice" => (2..=12u64).map(|sum| 6 - sum.abs_diff(7)).collect(),
        list => weights(list)?,
    };
    at_most(weights.len() as Number, MOST_BINS, "bins")?;
    let tokens = match spec.number("tokens")? {
        Some(0) => refuse!("tokens is 0; it must be at least 1"),
        tokens => tokens.map(|count| at_most(count, MOST_TOKENS, "tokens")).transpose()?,
    };
    Ok(Game::direct(KnockEmDown { weights, tokens }))
}

struct KnockEmDown {
    weights: Vec<u64>,
    tokens: Option<usize>,
}

fn name(allocation: &[usize]) -> String {
    words::joined(allocation, ",")
}

/// Every way to share the tokens, in dictionary order.
fn all_allocations(tokens: usize, bins: usize) -> Vec<Vec<usize>> {
    if bins == 1 {
        return vec![vec![tokens]];
    }
    let starting = |first: usize| {
        all_allocations(tokens - first, bins - 1)
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    (0..=tokens).flat_map(starting).collect()
}

fn count_of_allocations(tokens: usize, bins: usize) -> f64 {
    (1..bins).fold(1.0, |count, bin| count * (tokens + bin) as f64 / bin as f64)
}

impl KnockEmDown {
    fn allocation(&self, word: &str) -> Result<Vec<usize>> {
        let counts = word.split(',').map(numbers::whole).collect::<Result<Vec<_>>>()?;
        let (shown, bins) = (words::quoted(word), words::count(self.weights.len(), "bin"));
        if counts.len() != self.weights.len() {
            refuse!(
                "{shown} does not fit {bins}; write a count for each, with commas and no spaces"
            );
        }
        if at_most(counts.iter().sum(), MOST_TOKENS, "tokens")? == 0 {
            refuse!("{shown} has no tokens; it needs at least one");
        }
        Ok(counts.into_iter().map(|count| count as usize).collect())
    }

    /// Hands `answer` the race of the allocations in `words`, and their names.
    fn with_race(
        &self,
        words: &[&str],
        answer: impl FnOnce(Clearing, Vec<String>) -> Result<Report>,
    ) -> Result<Report> {
        let words = Vec::from_iter(words.iter().flat_map(|word| word.split_whitespace()));
        if self.tokens.is_some() || !(1..=2).contains(&words.len()) {
            refuse!("give one or two allocations, such as 0,2,3, or else solve it with tokens=N");
        }
        let owned = words.iter().map(|word| self.allocation(word)).collect::<Result<Vec<_>>>()?;
        let allocations = Vec::from_iter(owned.iter().map(Vec::as_slice));
        let race = Clearing::new(&self.weights, &allocations);
        if race.states() > MOST_STATES {
            return Err(Error::out_of_reach("these tokens make more than two million states"));
        }
        answer(race, allocations.iter().map(|own| words::excerpt(&name(own), 40)).collect())
    }

    fn solve_mixture(&self, tokens: usize, question: Question) -> Result<Report> {
        let (bins, budget, title) = (self.weights.len(), question.budget, heading(question));
        // Sharing among twice the bins counts the states of all the allocations together.
        if count_of_allocations(tokens, bins) > MOST_ALLOCATIONS
            || count_of_allocations(tokens, 2 * bins) > MOST_STATES
        {
            return Err(Error::out_of_reach(format!(
                "{tokens} tokens in {bins} bins are past the limit of 1500 allocations with two \
                 million states in all"
            )));
        }
        let all = all_allocations(tokens, bins);
        let odds = |players: &[&[usize]]| Clearing::new(&self.weights, players).odds(budget);
        let lengths = all.iter().map(|own| Ok(odds(&[own])?.1)).collect::<Result<Vec<_>>>()?;
        let least = lengths.iter().fold(&lengths[0], Ord::min);
        let fastest = Vec::from_iter((0..all.len()).filter(|&at| lengths[at] == *least));
        let payoff =
            |a: usize, b: usize| odds(&[&all[a], &all[b]]).map(|([won, lost, _], _)| won - lost);
        let mixture = symmetric_optimum(all.len(), fastest[0], payoff, budget)?;

        let fastest = Vec::from_iter(fastest.into_iter().map(|at| name(&all[at])));
        let mut mixture =
            Vec::from_iter(mixture.into_iter().map(|(at, chance)| (name(&all[at]), chance)));
        let mut report = Report::default();
        let strategy = mixture.iter().map(|(name, chance)| (name.as_str(), chance.to_value()));
        report.set("strategy", Value::object(strategy)).set("value", Rational::ZERO);
        report.set("fastest", &fastest).set("fastest_length", least);
        if let [(only, _)] = &mixture[..] {
            report.prose.headline(format!("{title}: no allocation beats {only}."));
        } else {
            mixture.sort_by(|a, b| b.1.cmp(&a.1));
            let rows = mixture.iter().map(|(name, chance)| row(name, with_decimal(chance)));
            let answer = format!("{title}: no allocation beats this mixture of {}.", mixture.len());
            let rows = [row("Allocation", "Chance")].into_iter().chain(rows).collect();
            report.prose.headline(answer).gap().columns(rows).gap();
        }
        report.prose.say(format!(
            "The value is 0, by symmetry. Alone, the fastest is {}, with a mean of {} draws.",
            some_of(&fastest, "or"),
            with_decimal(least)
        ));
        Ok(report)
    }
}

impl Direct for KnockEmDown {
    fn solve(&self, question: Question) -> Result<Report> {
        refuse_bound(question)?;
        if let (Some(tokens), []) = (self.tokens, question.words) {
            return self.solve_mixture(tokens, question);
        }
        let game = words::excerpt(question.game, 60);
        self.with_race(question.words, |race, names| {
            let ([first, second, draw], length) = race.odds(question.budget)?;
            let (mut report, draws) = (Report::default(), with_decimal(&length));
            if let [name] = &names[..] {
                let answer = format!("{game}: {name} is cleared in a mean of {draws} draws.");
                report.set("expected_length", length).prose.headline(answer);
                return Ok(report);
            }
            let (value, wins) = (&first - &second, [first, second]);
            report.set("win_probabilities", Value::list(&wins)).set("draw_probability", &draw);
            report.set("value", &value).set("expected_length", length);
            let (best, at) = favourite(&names, &wins, Rational::gt);
            let answer = format!("{game}: {best} with chance {}.", with_decimal(&wins[at]));
            report.prose.headline(answer).gap().columns(vec![
                row(format!("{} wins", names[0]), with_decimal(&wins[0])),
                row(format!("{} wins", names[1]), with_decimal(&wins[1])),
                row("They finish together", with_decimal(&draw)),
                row("Value to the first", with_decimal(&value)),
                row("Mean number of draws", draws),
            ]);
            Ok(report)
        })
    }

    fn plot(&self, question: Question) -> Result<Report> {
        self.with_race(question.words, |race, names| {
            let title = heading(question);
            let ends = match &names[..] {
                [a, b] => vec![format!("{a} wins"), format!("{b} wins"), "both finish".into()],
                _ => vec![String::new()],
            };
            let mut endings = race.endings(question.budget);
            let next = || Ok(endings.next().transpose()?.unwrap_or_default().to_vec());
            plot_lengths((&title, "draw"), &ends, (question.to, 10_000), next)
        })
    }

    fn takes_bound(&self) -> bool {
        true
    }

    fn basis(&self, _: &Report) -> Basis {
        Basis::Search
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::chance::{assert_simulated, field, floats, weighted};
    use crate::testing::refusal;

    fn odds(players: &[&[usize]]) -> ([Rational; 3], Rational) {
        Clearing::new(&[1, 2, 3], players).odds(&Budget::new()).unwrap()
    }

    #[test]
    fn simulated_draws_confirm_the_odds() {
        assert_simulated("knock-em-down:1,2,3 0,2,4 1,2,2", |rng| {
            let (mut left, mut draws) = ([[0, 2, 4u8], [1, 2, 2]], 0);
            while !left.contains(&[0; 3]) {
                let bin = weighted(rng, &[1, 2, 3]);
                left.iter_mut().for_each(|own| own[bin] = own[bin].saturating_sub(1));
                draws += 1;
            }
            (left.iter().position(|own| *own == [0; 3]).filter(|_| left[0] != left[1]), draws)
        });
    }

    #[test]
    fn a_duel_lasts_as_long_as_its_solitaires_say() {
        let all = all_allocations(4, 3);
        for (a, b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
            let most = Vec::from_iter(a.iter().zip(b).map(|(a, b)| *a.max(b)));
            assert_eq!(odds(&[a, b]).1, odds(&[a]).1 + odds(&[b]).1 - odds(&[&most]).1);
            assert!(odds(&[&most, a]).0[0].is_zero());
        }
    }

    #[test]
    fn the_picture_adds_up_to_the_exact_chances() {
        let players: [&[usize]; 2] = [&[0, 2, 3], &[1, 2, 2]];
        let (race, budget) = (Clearing::new(&[1, 2, 3], &players), Budget::new());
        let endings = Vec::from_iter(race.endings(&budget).take(200).map(Result::unwrap));
        for (end, exact) in odds(&players).0.iter().enumerate() {
            assert!(
                (endings.iter().map(|ends| ends[end]).sum::<f64>() - to_float(exact)).abs() < 1e-12
            );
        }
    }

    #[test]
    fn no_allocation_beats_the_mixture() {
        let Value::Object(mixture) = field("knock-em-down:1,2,3:tokens=10", "strategy") else {
            panic!()
        };
        let game = KnockEmDown { weights: vec![1, 2, 3], tokens: None };
        for own in all_allocations(10, 3) {
            let gain = mixture.iter().fold(Rational::ZERO, |sum, (name, chance)| {
                let ([won, lost, _], _) = odds(&[&own, &game.allocation(name).unwrap()]);
                let Value::Rational(chance) = chance else { panic!() };
                sum + (won - lost) * chance.parse::<Rational>().unwrap()
            });
            assert!(gain <= Rational::ZERO, "{own:?}");
        }
    }

    #[test]
    fn twelve_tokens_on_two_dice_take_about_32_draws() {
        let mean = floats("knock-em-down:dice 0,0,1,2,2,3,2,1,1,0,0", "expected_length")[0];
        assert!((mean - 31.922).abs() < 5e-4);
    }

    #[test]
    fn bad_and_huge_questions_are_refused() {
        for rest in
            ["1,2", "1,0 1,1", "1,2 0,0", "1,2 1,1 1,1 1,1", "1,2:tokens=2 1,1", "1 1 --to 3"]
        {
            assert!(!refusal(&format!("solve knock-em-down:{rest}")).is_limit(), "{rest}");
        }
        for rest in ["dice:tokens=12", "1,2:tokens=1000", "1,2 10^30,1", "1,2,3 200,200,200"] {
            assert!(refusal(&format!("solve knock-em-down:{rest}")).is_limit(), "{rest}");
        }
    }
}
