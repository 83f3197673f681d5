//! Penney's game with the relative order of random numbers in place of tosses.

mod ranks;

use super::answers::{add_wins_by_length, favourite, plot_lengths};
use super::patterns::Pattern;
use crate::prelude::direct::*;
use ranks::{Estimate, LONGEST, Orders, estimate, permutations};

static PERMUTATION_PENNEY: Family = Family {
    name: "permutation-penney",
    summary: "Draw random numbers until the latest stand in the order of a player's permutation",
    notation: "permutation-penney[:reply=K] PERMUTATION...",
    parameters: &[
        ("PERMUTATION", "one for each player, of the digits 1 to k, with the same k from 2 to 5"),
        ("reply", "find the best permutation for one more player; K must equal k"),
    ],
    rules: "Independent uniform reals are drawn until the last k stand in the order of a player's \
            permutation, who then wins. 132 means the smallest, the largest and the middle one.",
    method: "A chain on the ranks of the last k - 1 draws, followed until its tail is geometric. \
             Chances are floats within 1e-9 for k up to 3, 1e-7 for 4 and 1e-5 for 5, and the length \
             within 100 times that; these bounds are conjectures. `--to` is exact, up to 300 draws, 100 for k = 4 and 30 for 5.",
    source: "Elizalde and Lin, arXiv 2404.06585, who have two players and k of 3 or more. Counts \
             agree with OEIS A371943, A049774 and A117156; no chance was compared with print.",
    verbs: &[Verb::Solve, Verb::Plot],
    fields: &[
        Field::new("win_probabilities", "list of floats", "each player's chance"),
        Field::new("expected_length", "float", "the mean number of draws"),
        Field::new(
            "win_by_length",
            "list of lists of rationals",
            "with `--to N`, each player's chance to win on draw 0, 1, ..., N",
        ),
        Field::new("value", "float", "with `reply`, the last player's best chance"),
        Field::new("best_replies", "list of strings", "with `reply`, each one within 1e-7 of it"),
    ],
    examples: &[
        "solve permutation-penney 123 213 --to 8",
        "solve permutation-penney:reply=3 132",
        "plot permutation-penney 123 231 312",
    ],
    ..Family::direct(Kind::Chance, build)
};
register!(PERMUTATION_PENNEY);

/// Replies whose chances are this close count as equal.
const TIE: f64 = 1e-7;

/// The error bound is not proved. The tests hold it for all permutations of up to this length.
const ENTRIES_CHECKED: u32 = 3;

fn build(spec: &mut Spec) -> Result<Game> {
    Ok(Game::direct(PermutationPenney { reply: spec.number("reply")? }))
}

struct PermutationPenney {
    reply: Option<Number>,
}

fn names(patterns: &[Pattern]) -> Vec<String> {
    patterns.iter().map(|own| words::joined(own.iter().map(|entry| entry + 1), "")).collect()
}

fn bound(places: usize) -> String {
    format!("{FLOATS} By a test of convergence, not a proof, chances are within 1e-{places}")
}

fn most_draws(k: usize) -> usize {
    [300, 100, 30][k.saturating_sub(3)]
}

impl PermutationPenney {
    fn patterns(&self, question: Question) -> Result<Vec<Pattern>> {
        let mut patterns: Vec<Pattern> = Vec::new();
        for word in question.words.iter().flat_map(|word| word.split_whitespace()) {
            let pattern = Pattern::from_iter(word.bytes().map(|digit| digit.wrapping_sub(b'1')));
            let (k, shown) = (pattern.len(), words::quoted(word));
            if !(2..=LONGEST).contains(&k) || !permutations(k).any(|own| own == pattern) {
                refuse!(
                    "{shown} is not an order of the digits 1 to k, such as 132, for k from 2 to 5"
                );
            }
            if let Some(other) = patterns.first().map(Vec::len).filter(|&other| other != k) {
                refuse!("{shown} has {k} entries, but the first permutation has {other}");
            }
            if patterns.contains(&pattern) {
                refuse!("{shown} is given twice; each player needs a different permutation");
            }
            patterns.push(pattern);
        }
        let Some(k) = patterns.first().map(Vec::len) else {
            refuse!("a permutation is missing; give one for each player, such as 123 213")
        };
        if let Some(reply) = self.reply.filter(|&reply| reply != k as Number) {
            refuse!("reply is {reply}; it must be {k}, the length of the permutations");
        }
        question.to.map(|to| at_most(to, most_draws(k), "draws")).transpose()?;
        Ok(patterns)
    }
}

fn best_replies(given: &[Pattern], budget: &Budget) -> Result<(f64, Vec<Pattern>)> {
    let replies = Vec::from_iter(permutations(given[0].len()).filter(|own| !given.contains(own)));
    let mut chances = Vec::new();
    for reply in &replies {
        budget.report_progress(chances.len() as u64, replies.len() as u64);
        let all = [given, std::slice::from_ref(reply)].concat();
        chances.push(estimate(&all, budget)?.wins[given.len()]);
    }
    let Some(value) = chances.iter().copied().reduce(f64::max) else {
        refuse!("there is no reply, as every permutation is taken")
    };
    let best = replies.into_iter().zip(chances).filter(|&(_, chance)| chance >= value - TIE);
    Ok((value, best.map(|(reply, _)| reply).collect()))
}

impl Direct for PermutationPenney {
    fn solve(&self, question: Question) -> Result<Report> {
        let (patterns, title) = (self.patterns(question)?, heading(question));
        let (places, mut report) = (ranks::places(patterns[0].len()), Report::default());
        if self.reply.is_some() {
            if question.to.is_some() {
                refuse!(
                    "--to has no meaning with reply; add the reply to the permutations instead"
                );
            }
            let (value, best) = best_replies(&patterns, question.budget)?;
            report.set("value", value).set("best_replies", names(&best));
            let (best, value) = (some_of(&names(&best), "or"), roughly(value, places));
            let answer =
                format!("{title}: the best reply is {best}, which wins with chance {value}.");
            report.prose.headline(answer).gap().say(bound(places) + ".");
            return Ok(report);
        }
        let (Estimate { wins, mean }, names) =
            (estimate(&patterns, question.budget)?, names(&patterns));
        report.set("win_probabilities", &wins).set("expected_length", mean);
        let mean = roughly(mean, places - 2);
        if names.len() == 1 {
            report.prose.headline(format!("{title}: the mean wait is {mean} draws."));
        } else {
            let margin = 1.0 / 10u64.pow(places as u32) as f64;
            let (best, at) = favourite(&names, &wins, |a, b| *a > b + margin);
            let line = |(name, &win)| row(format!("{name} wins"), roughly(win, places));
            let rows = names.iter().zip(&wins).map(line).chain([row("Mean number of draws", mean)]);
            let answer = format!("{title}: {best} with chance {}.", roughly(wins[at], places));
            report.prose.headline(answer).gap().columns(rows.collect());
        }
        let length = format!(", and the mean length within 1e-{}.", places - 2);
        report.prose.gap().say(bound(places) + &length);
        if let Some(last) = question.to {
            let rows = ranks::wins_by_length(&patterns, last as usize, question.budget)?;
            add_wins_by_length(&mut report, "draw", &names, &rows);
        }
        Ok(report)
    }

    fn plot(&self, question: Question) -> Result<Report> {
        let mut patterns = self.patterns(question)?;
        if self.reply.is_some() {
            patterns.push(best_replies(&patterns, question.budget)?.1.swap_remove(0));
        }
        let (names, k) = (names(&patterns), patterns[0].len());
        let title = heading(question);
        let names = Vec::from_iter(names.iter().map(|name| format!("{name} wins")));
        let (mut orders, mut draws) = (Orders::new(&patterns), 0);
        plot_lengths((&title, "draw"), &names, (question.to, most_draws(k)), || {
            draws += 1;
            if draws < k { Ok(vec![0.0; names.len()]) } else { orders.chances(question.budget) }
        })
    }

    fn takes_bound(&self) -> bool {
        true
    }

    fn basis(&self, _: &Report) -> Basis {
        Basis::conjecture(ENTRIES_CHECKED, "entries, for the error bound")
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::UBig;

    use super::*;
    use crate::testing::chance::{assert_simulated, floats};
    use crate::testing::refusal;

    fn chance(own: &str, other: &str) -> f64 {
        floats(&format!("permutation-penney {own} {other}"), "win_probabilities")[0]
    }

    /// For each number of draws from k, the orders in which the first player wins just then.
    fn wins(patterns: &[Pattern], draws: usize) -> Vec<u64> {
        let mut orders = Orders::<UBig>::new(patterns);
        let mut count = || (&orders.draw(&Budget::new()).unwrap()[0]).try_into().unwrap();
        (0..draws).map(|_| count()).collect()
    }

    #[test]
    fn the_counts_are_those_of_the_oeis() {
        assert_eq!(wins(&[vec![0, 1, 2], vec![1, 0, 2]], 6), [1, 2, 10, 28, 116, 388]);
        let avoiding = |pattern: Pattern| {
            let (k, mut left) = (pattern.len() as u64, (1..pattern.len() as u64).product::<u64>());
            Vec::from_iter((k..).zip(wins(&[pattern], 5)).map(|(n, won)| {
                left = left * n - won;
                left
            }))
        };
        assert_eq!(avoiding(vec![0, 1, 2]), [5, 17, 70, 349, 2017]);
        assert_eq!(avoiding(vec![0, 2, 3, 1]), [23, 110, 630, 4210, 32150]);
    }

    #[test]
    fn four_permutations_beat_each_other_in_a_ring() {
        let ring = [
            ("123", "231", 0.5503),
            ("231", "321", 0.5882),
            ("321", "213", 0.5503),
            ("213", "123", 0.5882),
        ];
        let others = [("123", "132", 0.5), ("123", "312", 0.3421), ("132", "231", 0.4762)];
        for (own, other, expected) in ring.into_iter().chain(others) {
            assert!((chance(own, other) - expected).abs() < 5e-5, "{own} {other}");
        }
    }

    #[test]
    fn moving_the_last_entry_to_the_front_wins() {
        for word in ["123", "132", "213", "2413"] {
            let (start, last) = word.split_at(word.len() - 1);
            assert!(chance(&format!("{last}{start}"), word) > 0.5, "{word}");
        }
    }

    #[test]
    fn the_error_is_within_its_bound_as_far_as_it_says() {
        let budget = &Budget::new();
        for k in 2..=ENTRIES_CHECKED as usize {
            let all = Vec::from_iter(permutations(k));
            for set in 1..1 << all.len() {
                let chosen = (0..all.len()).filter(|at| set >> at & 1 == 1);
                let patterns = Vec::from_iter(chosen.map(|at| all[at].clone()));
                let (mut orders, mut ended) =
                    (Orders::<f64>::new(&patterns), vec![0.0; patterns.len()]);
                let (mut draws, mut mean) = (k as f64, 0.0);
                while ended.iter().sum::<f64>() < 1.0 - 1e-11 {
                    for (total, win) in ended.iter_mut().zip(orders.chances(budget).unwrap()) {
                        (*total, mean) = (*total + win, mean + draws * win);
                    }
                    draws += 1.0;
                }
                let found = estimate(&patterns, budget).unwrap();
                assert!(
                    found.wins.iter().zip(&ended).all(|(a, b)| (a - b).abs() < 1e-9),
                    "{patterns:?}"
                );
                assert!((found.mean - mean).abs() < 1e-7, "{patterns:?}");
            }
        }
    }

    #[test]
    fn a_first_rise_takes_e_draws() {
        let mean = floats("permutation-penney 12", "expected_length")[0];
        assert!((mean - std::f64::consts::E).abs() < 1e-12);
    }

    #[test]
    fn simulated_draws_confirm_the_odds() {
        for patterns in ["123 231 312", "1234 2143", "12345 21435"] {
            assert_simulated(&format!("permutation-penney {patterns} --to 8"), |rng| {
                let mut draws = Vec::new();
                loop {
                    draws.push(rng.u64(..));
                    let spells = |word: &str| {
                        draws.rchunks_exact(word.len()).next().is_some_and(|last| {
                            let rank =
                                |own: &u64| last.iter().filter(|&other| other <= own).count();
                            last.iter().map(|own| b'0' + rank(own) as u8).eq(word.bytes())
                        })
                    };
                    if let winner @ Some(_) = patterns.split(' ').position(spells) {
                        return (winner, draws.len());
                    }
                }
            });
        }
    }

    #[test]
    fn bad_and_huge_questions_are_refused() {
        for rest in
            ["", " 1", " 123456", " 12 123", " 12 12", " 1é", ":reply=4 123", ":reply=2 12 21"]
        {
            assert!(!refusal(&format!("solve permutation-penney{rest}")).is_limit(), "{rest}");
        }
        assert!(refusal("solve permutation-penney 12345 --to 31").is_limit());
    }
}
