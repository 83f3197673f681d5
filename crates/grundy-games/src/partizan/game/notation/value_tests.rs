//! Canonical forms, as they are read and written.

use crate::Rng;
use grundy_core::values::canonical::{Plain, Value, Values};
use grundy_core::values::dyadic::Dyadic;
use grundy_core::{Budget, ErrorKind, Result, Side};

use super::Expression;

/// Runs `check` on pairs of values, each of which has a few earlier ones as options.
fn for_random_values(check: impl Fn(&mut Values, [Value; 2], &Budget) -> Result<()>) {
    for seed in 0..30 {
        let (mut values, mut rng, budget) =
            (Values::default(), Rng::with_seed(seed), Budget::new());
        // Without numbers, the games stay infinitesimal.
        let (mut games, fewest) = (vec![Value::ZERO], usize::from(seed.is_multiple_of(3)));
        for level in 0..5 {
            let earlier = games.len();
            for _ in 0..4 + 3 * level {
                let [left, right] = [(); 2].map(|()| {
                    Vec::from_iter((0..rng.usize(fewest..4)).map(|_| games[rng.usize(..earlier)]))
                });
                games.push(values.game(&left, &right, &budget).unwrap());
            }
        }
        for _ in 0..40 {
            check(&mut values, [(); 2].map(|()| games[rng.usize(..games.len())]), &budget).unwrap();
        }
    }
}

fn read(text: &str, values: &mut Values) -> Result<Value> {
    Expression::parse(text)?.value(values, &Budget::new().memory_limit(4 << 20))
}

fn simplified(text: &str) -> String {
    let mut values = Values::default();
    let value = read(text, &mut values).unwrap();
    values.text(value).text
}

#[test]
fn a_sum_has_one_text_in_any_order_and_it_reads_back() {
    for_random_values(|values, [a, b], budget| {
        let sum = values.sum(a, b, budget)?;
        let [a, b, text] = [a, b, sum].map(|value| values.text(value));
        if text.is_complete {
            assert_eq!(simplified(&format!("({}) + ({})", b.text, a.text)), text.text);
            assert_eq!(read(&text.text, values)?, sum);
        }
        Ok(())
    });
}

#[test]
fn plain_values_are_the_games_of_their_options() {
    let (mut values, budget) = (Values::default(), Budget::new());
    for (ups, star) in (-3..=3).flat_map(|ups| (0..6).map(move |star| (ups, star))) {
        let plain = Plain { number: Dyadic::new(-3, 2), ups, star };
        // A worse option beside the true ones makes the form take the long way.
        let [left, right] =
            [(Side::Left, "{-9|-10}"), (Side::Right, "{10|9}")].map(|(side, worse)| {
                let options = (0..).map_while(|index| plain.option(side, index));
                let texts = options.map(|option| option.to_string()).chain([worse.into()]);
                Vec::from_iter(texts.map(|text| read(&text, &mut values).unwrap()))
            });
        assert_eq!(values.game(&left, &right, &budget), values.plain(plain, &budget));
    }
}

#[test]
fn huge_numbers_ups_and_nimbers_cost_nothing() {
    for (typed, value) in [
        ("{1000000|-1000000}", "+-1000000"),
        ("{1e30|-1e30} + 1e30", "{2000000000000000000000000000000|0}"),
        ("*1000000 + *1000001", "*"),
        ("^1000000 + v999999*", "^*"),
        ("{0|^1000000}", "^1000001*"),
        ("{0|*1000000}", "^*1000001"),
        ("{*1000000|-1}", "{*1000000|-1}"),
        ("*1000000 + {2||1|0}", "{2*1000000|{1*1000000|*1000000}}"),
        ("^1000000 + +-1", "{1^1000000|-1^1000000}"),
    ] {
        assert_eq!(simplified(typed), value);
    }
    for endless in ["*1000000 + {0|v*}", "^1e30 + {0|v*}"] {
        assert_eq!(
            read(endless, &mut Values::default()).unwrap_err().kind(),
            ErrorKind::OutOfReach
        );
    }
}

#[test]
fn deep_games_need_no_stack() {
    let (mut values, budget) = (Values::default(), Budget::new());
    let mut deep = read("{^|*}", &mut values).unwrap();
    let mut before = deep;
    for _ in 0..30_000 {
        (before, deep) = (deep, values.game(&[Value::ZERO], &[deep], &budget).unwrap());
    }
    assert!(values.as_plain(deep).is_none() && !values.text(deep).is_complete);
    assert_eq!(values.at_most(deep, before, &budget), Ok(false));
    let negative = values.negative(deep, &budget).unwrap();
    assert_eq!(values.wins_first(Side::Left, negative, &budget), Ok(false));
    let one = read("1", &mut values).unwrap();
    let raised = values.sum(deep, one, &budget).unwrap();
    assert_eq!(values.thermograph(raised, &budget).unwrap().mean, Dyadic::new(1, 0));
}

#[test]
fn the_store_stays_within_its_memory_and_stays_usable() {
    let (mut values, budget) = (Values::default(), Budget::new().memory_limit(1 << 16));
    let grown: Result<Vec<Value>> = (0..1 << 16).map(|star| values.nimber(star, &budget)).collect();
    assert_eq!(grown.unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert_eq!(read("{0,*|0,*}", &mut values), values.nimber(2, &budget));
}

#[test]
fn temperatures_of_known_games() {
    for (typed, temperature, mean) in [
        ("{2|-1/2}", "5/4", "3/4"),
        ("{{4|2}|-1}", "2", "1"),
        ("{{9|1}|0}", "1", "1"),
        ("{0|{0|-2}}", "0", "0"),
        ("{{4|1},2|-1,{0|-5}}", "5/2", "0"),
        ("1*", "0", "1"),
    ] {
        let mut values = Values::default();
        let value = read(typed, &mut values).unwrap();
        let graph = values.thermograph(value, &Budget::new()).unwrap();
        assert_eq!(
            [graph.temperature, graph.mean].map(|x| x.to_string()),
            [temperature, mean],
            "{typed}"
        );
    }
}
