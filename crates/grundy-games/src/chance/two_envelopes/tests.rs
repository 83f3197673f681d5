use super::*;
use crate::testing::chance::{TRIALS, assert_mean, field, floats, weighted};
use crate::testing::refusal;

#[test]
fn simulated_deals_confirm_the_means() {
    let mut rng = crate::Rng::with_seed(1);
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
