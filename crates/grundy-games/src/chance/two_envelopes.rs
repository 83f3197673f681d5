//! The two envelopes: look in yours, and then keep it or switch.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use grundy_exact::rational::sum;
use grundy_report::figure::{Axis, Figure, Style};

use crate::prelude::direct::*;

static TWO_ENVELOPES: Family = Family {
    name: "two-envelopes",
    summary: "One envelope holds twice the other; look in yours, and then keep it or switch",
    notation: "two-envelopes:X,WEIGHT/X,WEIGHT/...[:ratio=2][:deal=shuffle] [SEEN]",
    parameters: &[
        ("X,WEIGHT", "an amount and its weight in the prior, as whole numbers or decimals"),
        ("ratio", "r, by which one envelope exceeds the other; it may be a fraction"),
        (
            "deal",
            "`shuffle`: they hold X and rX, and you get either; `mine-first`: yours holds X, and a \
             fair coin puts rX or X/r in the other; `other-first`: the reverse",
        ),
        ("SEEN", "the amount in your envelope"),
    ],
    rules: "X is drawn from the prior, and the envelopes are dealt. You may look in yours, and then \
            keep it or take the other.",
    method: "The two deals of each of up to 1000 amounts are grouped by the amount seen, exactly.",
    source: "Tsikogiannopoulos, Variations on the Two Envelopes Problem, which assumes no prior, and \
             has two players who must agree to swap. The prior and the three standard deals are our \
             choice, the other player always agrees, and no value was compared with print.",
    verbs: &[Verb::Solve, Verb::Plot],
    fields: &[
        Field::new("keep_value", "rational", "the mean if you always keep"),
        Field::new("switch_value", "rational", "the mean if you always switch"),
        Field::new("value", "rational", "the mean if you look, and choose best"),
        Field::new("strategy", "object of strings", "`switch`, `keep` or `either` for each amount"),
        Field::new("expected_gain", "rational", "with SEEN, the mean gain from switching"),
        Field::new("other_larger", "rational", "with SEEN, the chance that the other holds more"),
        Field::new("decision", "string", "with SEEN, `switch`, `keep` or `either`"),
    ],
    examples: &[
        "solve two-envelopes:1,4/2,2/4,1",
        "solve two-envelopes:50,1/100,1 100",
        "solve two-envelopes:10,1/30,2:ratio=3:deal=other-first",
        "plot two-envelopes:1,3/2,3/4,2/8,1",
    ],
    ..Family::direct(Kind::Chance, build)
};
register!(TWO_ENVELOPES);

const MOST_AMOUNTS: usize = 1000;

fn build(spec: &mut Spec) -> Result<Game> {
    let list = spec.required("the list of amounts and weights")?;
    at_most(list.split('/').count() as Number, MOST_AMOUNTS, "amounts")?;
    let (mut amounts, mut weights) = (Vec::new(), Vec::new());
    for pair in list.split('/') {
        let Some((amount, weight)) = pair.split_once(',') else {
            refuse!("{} is not an amount and its weight; write one like 100,1", words::quoted(pair))
        };
        amounts.push(fractions::positive(amount)?);
        weights.push(fractions::positive(weight)?);
    }
    let r = fractions::positive(spec.key("ratio").as_deref().unwrap_or("2"))?;
    if r <= Rational::ONE {
        refuse!("ratio is {r}; it must be above 1");
    }
    // What yours holds, in units of X, when the other is larger and when it is smaller.
    let yours = match spec.key("deal").map(|word| word.to_lowercase()).as_deref() {
        None | Some("shuffle") => [Rational::ONE, r.clone()],
        Some("mine-first") => [Rational::ONE, Rational::ONE],
        Some("other-first") => [Rational::ONE / &r, r.clone()],
        Some(other) => {
            refuse!(
                "deal is {}; it may be shuffle, mine-first or other-first",
                words::quoted(other)
            )
        }
    };
    let (total, mut seen) =
        (sum(&weights, spec.budget)? * Rational::from(2u8), BTreeMap::<_, [Rational; 2]>::new());
    for (amount, weight) in amounts.iter().zip(weights) {
        for (case, factor) in yours.iter().enumerate() {
            seen.entry(amount * factor).or_default()[case] += &weight / &total;
        }
    }
    let look = |(amount, [up, down]): (Rational, [Rational; 2])| {
        let chance = &up + &down;
        let gain = &amount * (&up * &r + down / &r) / &chance - &amount;
        Look { amount, other_larger: up / &chance, chance, gain }
    };
    Ok(Game::direct(TwoEnvelopes(seen.into_iter().map(look).collect())))
}

/// Each amount that can be seen, rising.
struct TwoEnvelopes(Vec<Look>);

struct Look {
    amount: Rational,
    chance: Rational,
    other_larger: Rational,
    gain: Rational,
}

impl Look {
    fn decision(&self) -> &'static str {
        match self.gain.cmp(&Rational::ZERO) {
            Ordering::Greater => "switch",
            Ordering::Equal => "either",
            Ordering::Less => "keep",
        }
    }
}

impl TwoEnvelopes {
    fn amounts(&self) -> Vec<String> {
        self.0.iter().map(|look| look.amount.to_string()).collect()
    }

    fn solve_all(&self, title: &str, budget: &Budget) -> Result<Report> {
        let mean = |switches: fn(&Look) -> bool| {
            let part = |look: &Look| match switches(look) {
                true => (&look.amount + &look.gain) * &look.chance,
                false => &look.amount * &look.chance,
            };
            sum(&Vec::from_iter(self.0.iter().map(part)), budget)
        };
        let (keep, switch) = (mean(|_| false)?, mean(|_| true)?);
        let value = mean(|look| look.gain > Rational::ZERO)?;
        let strategy =
            self.0.iter().map(|look| (look.amount.to_string(), look.decision().to_value()));
        let mut report = Report::default();
        report.set("keep_value", &keep).set("switch_value", &switch).set("value", &value);
        report.set("strategy", Value::Object(strategy.collect()));
        let answer = format!("{title}: look and choose, for a mean of {}.", with_decimal(&value));
        let blind = vec![
            row("Always keeping", with_decimal(&keep)),
            row("Always switching", with_decimal(&switch)),
        ];
        let mut rows =
            vec![["You see", "Choice", "Mean gain from switching"].map(String::from).to_vec()];
        rows.extend(self.0.iter().map(|look| {
            vec![with_decimal(&look.amount), look.decision().into(), with_decimal(&look.gain)]
        }));
        report.prose.headline(answer).gap().columns(blind).gap().columns(rows);
        Ok(report)
    }
}

impl Direct for TwoEnvelopes {
    fn solve(&self, question: Question) -> Result<Report> {
        let word = match question.words {
            [] => return self.solve_all(&heading(question), question.budget),
            [word] => word,
            _ => refuse!("give one amount, the one that you see"),
        };
        let amount = fractions::positive(word)?;
        let Some(look) = self.0.iter().find(|look| look.amount == amount) else {
            refuse!(
                "you cannot see {}, only {}",
                words::quoted(word),
                some_of(&self.amounts(), "or")
            )
        };
        let mut report = Report::default();
        report.set("expected_gain", &look.gain).set("other_larger", &look.other_larger);
        let advice = if look.gain.is_zero() { "switch or keep" } else { look.decision() };
        report.set("decision", look.decision());
        report
            .prose
            .headline(format!("{}: seeing {amount}, {advice}.", heading(question)))
            .gap()
            .columns(vec![
                row("Mean gain from switching", with_decimal(&look.gain)),
                row("The other is larger", with_decimal(&look.other_larger)),
            ]);
        Ok(report)
    }

    fn plot(&self, question: Question) -> Result<Report> {
        if !question.words.is_empty() {
            refuse!("the picture shows every amount, so give none");
        }
        let (across, up) = (Axis::named("amount seen", self.amounts()), Axis::new("mean gain"));
        let mut figure = Figure::new(
            format!("{}: the gain from switching", words::excerpt(question.game, 40)),
            across,
            up,
        );
        let bars = self.0.iter().enumerate().map(|(at, look)| [at as f64, to_float(&look.gain)]);
        figure.add(Style::Bars, "", bars.collect());
        Ok(picture(figure))
    }

    fn basis(&self, _: &Report) -> Basis {
        Basis::Search
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::chance::{TRIALS, assert_mean, field, floats, weighted};
    use crate::testing::refusal;

    #[test]
    fn simulated_deals_confirm_the_means() {
        let mut rng = fastrand::Rng::with_seed(1);
        for deal in ["shuffle", "mine-first", "other-first"] {
            let game = format!("two-envelopes:3,2/9,1/27,4:ratio=3:deal={deal}");
            let deals = Vec::from_iter((0..TRIALS).map(|_| {
                let x = [3.0, 9.0, 27.0][weighted(&mut rng, &[2, 1, 4])];
                match (deal, rng.bool()) {
                    ("shuffle" | "mine-first", true) => (x, 3.0 * x),
                    ("shuffle" | "other-first", false) => (3.0 * x, x),
                    ("mine-first", _) => (x, x / 3.0),
                    _ => (x / 3.0, x),
                }
            }));
            let strategy = field(&game, "strategy");
            let chosen = |&(own, other): &(f64, f64)| {
                if strategy.get(&own.to_string()) == Some(&"keep".to_value()) { own } else { other }
            };
            assert_mean(deals.iter().map(|deal| deal.0), floats(&game, "keep_value")[0]);
            assert_mean(deals.iter().map(|deal| deal.1), floats(&game, "switch_value")[0]);
            assert_mean(deals.iter().map(chosen), floats(&game, "value")[0]);
            let (seen, line) = (deals.iter().filter(|deal| deal.0 == 9.0), format!("{game} 9"));
            assert_mean(seen.clone().map(|deal| deal.1 - 9.0), floats(&line, "expected_gain")[0]);
            assert_mean(seen.map(|deal| f64::from(deal.1 > 9.0)), floats(&line, "other_larger")[0]);
        }
    }

    #[test]
    fn blind_switching_gains_what_the_deal_says() {
        for (deal, gain) in [("shuffle", 0.0), ("mine-first", 2.5), ("other-first", -2.5)] {
            let game = format!("two-envelopes:4,0.5/12,1.5:deal={deal}");
            assert_eq!(floats(&game, "switch_value")[0] - floats(&game, "keep_value")[0], gain);
        }
    }

    #[test]
    fn bad_questions_are_refused() {
        for rest in ["", ":5", ":5,0", ":5,1:ratio=1", ":5,1:deal=x", ":5,1 5 10", ":5,1 --to 3"] {
            assert!(!refusal(&format!("solve two-envelopes{rest}")).is_limit(), "{rest}");
        }
    }
}
