//! The laws of the theory on random games, against a search that knows none of it.

use std::collections::HashMap;

use fastrand::Rng;

use super::*;

/// Games with every option kept, compared by the definition.
#[derive(Default)]
struct Trees {
    options: Vec<[Vec<usize>; 2]>,
    values: Vec<Value>,
    wins: HashMap<(Side, Vec<usize>), bool>,
}

impl Trees {
    /// Each game has a few earlier ones as options, down to `depth` moves.
    fn random(seed: u64, depth: usize, values: &mut Values) -> Self {
        let (mut trees, mut rng) = (Self::default(), Rng::with_seed(seed));
        trees.add(Default::default(), values);
        // Without numbers, the games stay infinitesimal.
        let fewest = usize::from(seed.is_multiple_of(3));
        for level in 0..depth {
            let earlier = trees.options.len();
            for _ in 0..4 + 3 * level {
                let mut side = || (0..rng.usize(fewest..4)).map(|_| rng.usize(..earlier)).collect();
                trees.add([side(), side()], values);
            }
        }
        trees
    }

    fn add(&mut self, options: [Vec<usize>; 2], values: &mut Values) -> usize {
        let [left, right] =
            options.each_ref().map(|side| Vec::from_iter(side.iter().map(|&o| self.values[o])));
        self.values.push(values.game(&left, &right, &Budget::new()).unwrap());
        self.options.push(options);
        self.options.len() - 1
    }

    /// Adds the negative of every game, and says how far on each stands.
    fn add_negatives(&mut self, values: &mut Values) -> usize {
        let count = self.options.len();
        for game in 0..count {
            let [left, right] =
                self.options[game].clone().map(|side| side.iter().map(|o| o + count).collect());
            self.add([right, left], values);
        }
        count
    }

    fn wins_first(&mut self, side: Side, sum: Vec<usize>) -> bool {
        if let Some(&known) = self.wins.get(&(side, sum.clone())) {
            return known;
        }
        let wins = (0..sum.len()).any(|at| {
            self.options[sum[at]][side as usize].clone().into_iter().any(|option| {
                let mut next = sum.clone();
                next[at] = option;
                !self.wins_first(side.other(), next)
            })
        });
        self.wins.insert((side, sum), wins);
        wins
    }
}

/// Runs `check` on triples of random values.
fn for_random_values(check: impl Fn(&mut Values, [Value; 3], &Budget) -> Result<()>) {
    for seed in 0..30 {
        let (mut values, mut rng) = (Values::default(), Rng::with_seed(seed));
        let games = Trees::random(seed, 5, &mut values).values;
        for _ in 0..40 {
            check(&mut values, [(); 3].map(|()| games[rng.usize(..games.len())]), &Budget::new())
                .unwrap();
        }
    }
}

#[test]
fn order_and_equality_agree_with_play_of_the_difference() {
    for seed in 0..40 {
        let (mut values, budget) = (Values::default(), Budget::new());
        let mut trees = Trees::random(seed, 5, &mut values);
        let count = trees.add_negatives(&mut values);
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
            let [wins_left, wins_right] =
                Side::BOTH.map(|side| trees.wins_first(side, vec![a, b + count]));
            let (a, b) = (trees.values[a], trees.values[b]);
            assert_eq!(values.at_most(a, b, &budget), Ok(!wins_left));
            assert_eq!(a == b, !wins_left && !wins_right, "canonical forms are unique");
        }
    }
}

#[test]
fn the_outcome_of_a_sum_agrees_with_search() {
    for seed in 0..30 {
        let (mut values, budget, mut rng) =
            (Values::default(), Budget::new(), Rng::with_seed(seed));
        let mut trees = Trees::random(seed, 4, &mut values);
        for _ in 0..60 {
            let parts = [(); 3].map(|()| rng.usize(..trees.values.len()));
            let sum = parts.iter().fold(Value::ZERO, |sum, &part| {
                values.sum(sum, trees.values[part], &budget).unwrap()
            });
            for side in Side::BOTH {
                assert_eq!(
                    values.wins_first(side, sum, &budget),
                    Ok(trees.wins_first(side, parts.into()))
                );
            }
        }
    }
}

#[test]
fn games_form_a_group() {
    for_random_values(|values, [a, b, c], budget| {
        let minus_a = values.negative(a, budget)?;
        assert_eq!(values.sum(a, minus_a, budget)?, Value::ZERO);
        let (ab, bc) = (values.sum(a, b, budget)?, values.sum(b, c, budget)?);
        assert_eq!(values.sum(ab, c, budget)?, values.sum(a, bc, budget)?);
        assert_eq!(values.sum(ab, minus_a, budget)?, b);
        Ok(())
    });
}

#[test]
fn adding_a_number_keeps_order_and_form_where_rough_stops_cannot_tell() {
    let edge = 1i64 << 29;
    let shifts = [(1, 15), (-3, 16), (1, 70), (edge - 1, 14), (edge, 14), (-edge, 14), (-edge, 0)];
    for_random_values(|values, [a, b, c], budget| {
        let game = values.game(&[a, b], &[b, c], budget)?;
        for (numerator, exponent) in shifts {
            let shift = values.number(Dyadic::new(numerator, exponent), budget)?;
            let [x, y, z, sum] = [a, b, c, game].map(|own| values.sum(own, shift, budget).unwrap());
            assert_eq!(values.compare(x, y, budget)?, values.compare(a, b, budget)?);
            if !values.is_number(game) {
                assert_eq!(values.game(&[x, y], &[y, z], budget)?, sum);
            }
        }
        Ok(())
    });
}

#[test]
fn a_large_nimber_adds_as_its_small_parts_would() {
    for_random_values(|values, [a, ..], budget| {
        let mut options = Vec::new();
        for star in 0..11 {
            let nimber = values.nimber(star, budget)?;
            let sum = values.sum(a, nimber, budget)?;
            if values.as_plain(a).is_none() {
                let [mut left, mut right] = [options.clone(), options.clone()];
                for (side, list) in [(Side::Left, &mut left), (Side::Right, &mut right)] {
                    for option in values.listed(a, side).to_vec() {
                        list.push(values.sum(option, nimber, budget)?);
                    }
                }
                assert_eq!(values.game(&left, &right, budget)?, sum);
            }
            options.push(sum);
        }
        Ok(())
    });
}

#[test]
fn walls_are_the_stops_of_the_cooled_game_and_means_add() {
    for_random_values(|values, [a, b, _], budget| {
        let sum = values.sum(a, b, budget)?;
        let [of_a, of_b, graph] =
            [a, b, sum].map(|value| values.thermograph(value, budget).unwrap());
        assert_eq!(graph.mean, &of_a.mean + &of_b.mean);
        assert!(graph.temperature <= of_a.temperature.max(of_b.temperature));
        for side in Side::BOTH {
            for (wall, tax) in graph.corners(side).iter().filter(|corner| !corner.1.is_zero()) {
                let cooled = values.cooled(sum, tax, budget)?;
                assert_eq!(values.stop(cooled, side), wall);
            }
        }
        Ok(())
    });
}

#[test]
fn cooling_is_linear_and_its_taxes_add() {
    for_random_values(|values, [a, b, _], budget| {
        let sum = values.sum(a, b, budget)?;
        for tax in [0, 1, 2, 4, 6].map(|quarters| Dyadic::new(quarters, 2)) {
            let [a, b, cooled] = [a, b, sum].map(|own| values.cooled(own, &tax, budget).unwrap());
            assert_eq!(values.sum(a, b, budget)?, cooled);
            let twice = values.cooled(cooled, &tax, budget)?;
            assert_eq!(values.cooled(sum, &(&tax + &tax), budget)?, twice);
        }
        Ok(())
    });
}

#[test]
fn cooling_undoes_heating_and_overheating_from_one_to_nothing_changes_nothing() {
    for_random_values(|values, [a, b, _], budget| {
        let (game, tax) = (values.sum(a, b, budget)?, Dyadic::new(1, 0));
        let one = values.number(tax.clone(), budget)?;
        let hot = values.heated(game, one, budget)?;
        assert_eq!(values.cooled(hot, &tax, budget)?, game);
        assert_eq!(values.overheated(game, one, Value::ZERO, budget)?, game);
        Ok(())
    });
}

#[test]
fn atomic_weights_add_and_two_ahead_wins() {
    let unusual = std::cell::Cell::new(0);
    for_random_values(|values, [a, b, _], budget| {
        let sum = values.sum(a, b, budget)?;
        let weights = [a, b, sum].map(|own| values.atomic_weight(own, budget).unwrap());
        let [Some(of_a), Some(of_b), of_sum] = weights else { return Ok(()) };
        let weight = values.sum(of_a, of_b, budget)?;
        assert_eq!(of_sum, Some(weight));
        let two = values.number(Dyadic::new(2, 0), budget)?;
        if values.at_most(two, weight, budget)? {
            assert!(!values.wins_first(Side::Right, sum, budget)?);
        }
        unusual.set(unusual.get() + usize::from(weight != Value::ZERO));
        Ok(())
    });
    assert!(unusual.get() > 50, "{unusual:?}");
}

#[test]
fn the_reduced_form_is_the_same_just_for_games_that_differ_by_an_infinitesimal() {
    for_random_values(|values, [a, b, c], budget| {
        let game = values.sum(a, b, budget)?;
        let reduced = values.reduced(game, budget)?;
        let rest = values.difference(game, reduced, budget)?;
        assert!(Side::BOTH.iter().all(|&side| values.stop(rest, side).is_zero()));
        let reduced_c = values.reduced(c, budget)?;
        let small = values.difference(c, reduced_c, budget)?;
        let [nearby, again] = [values.sum(game, small, budget)?, reduced];
        assert_eq!([values.reduced(nearby, budget)?, values.reduced(again, budget)?], [reduced; 2]);
        Ok(())
    });
}

#[test]
fn a_birthday_is_one_more_than_that_of_the_latest_option() {
    let check = |values: &mut Values, value, budget: &Budget| {
        let mut day = dashu_int::UBig::ZERO;
        for side in Side::BOTH {
            for option in values.options(value, side, budget)? {
                day = day.max(values.birthday(option, budget)? + 1u8);
            }
        }
        assert_eq!(values.birthday(value, budget)?, day, "{}", values.text(value));
        Ok(())
    };
    for_random_values(|values, [a, ..], budget| check(values, a, budget));
    let (mut values, budget) = (Values::default(), &Budget::new());
    for (quarters, ups) in (-9..9).flat_map(|quarters| (-4..5).map(move |ups| (quarters, ups))) {
        for star in 0..5 {
            let value = values.plain(Plain { number: Dyadic::new(quarters, 2), ups, star }, budget);
            check(&mut values, value.unwrap(), budget).unwrap();
        }
    }
}

fn switch(values: &mut Values, [left, right]: [Plain; 2]) -> Value {
    let [left, right] = [left, right].map(|plain| values.plain(plain, &Budget::new()).unwrap());
    values.game(&[left], &[right], &Budget::new()).unwrap()
}

fn plus_or_minus(values: &mut Values, size: i64) -> Value {
    switch(values, [size, -size].map(|own| Plain::number(Dyadic::new(own, 0))))
}

#[test]
fn switches_beside_any_games_add_as_they_do_one_by_one() {
    for seed in 0..150 {
        let (mut values, budget, mut rng) =
            (Values::default(), &Budget::new(), Rng::with_seed(seed));
        let games = Trees::random(seed, 5, &mut values).values;
        for _ in 0..10 {
            let mut parts =
                Vec::from_iter((0..rng.usize(..3)).map(|_| games[rng.usize(..games.len())]));
            // A tiny, a miny or a hot game, whose threat outweighs some of the switches.
            let threat = plus_or_minus(&mut values, rng.i64(1..4));
            let threat = values.sum(threat, games[rng.usize(..games.len())], budget).unwrap();
            let threat = values.game(&[threat], &[Value::ZERO], budget).unwrap();
            parts.extend([threat, values.negative(threat, budget).unwrap()].get(rng.usize(..4)));
            for _ in 0..rng.usize(..7) {
                let (ups, star) = (rng.i128(-1..=1) * rng.i128(0..2), rng.u128(..2));
                let ends =
                    [rng.i64(-2..7), rng.i64(-6..3)].map(|own| Dyadic::new(own, rng.usize(..3)));
                parts.push(switch(&mut values, ends.map(|number| Plain { number, ups, star })));
            }
            rng.shuffle(&mut parts);
            let sum =
                parts.iter().fold(Value::ZERO, |sum, &part| values.sum(sum, part, budget).unwrap());
            assert_eq!(values.total_with_switches(&parts, budget), Ok(sum), "{seed}");
            // At the stops, who wins is closest.
            for stop in Side::BOTH.map(|side| -values.stop(sum, side)) {
                let stop = values.number(stop, budget).unwrap();
                let (parts, sum) =
                    ([&parts[..], &[stop]].concat(), values.sum(sum, stop, budget).unwrap());
                for side in Side::BOTH {
                    let expected = values.wins_first(side, sum, budget);
                    assert_eq!(values.wins_first_in_sum(&parts, side, budget), expected, "{seed}");
                }
            }
        }
    }
}

#[test]
fn many_switches_take_few_steps() {
    let mut values = Values::default();
    let mut parts = Vec::from_iter((1..=40).map(|size| plus_or_minus(&mut values, size)));
    Rng::with_seed(1).shuffle(&mut parts);
    let sum = values.total(parts, &Budget::new().for_steps(2_000_000)).unwrap();
    assert_eq!(values.stop(sum, Side::Left).to_string(), "20");

    // The starter gains 2^39 - 2^38 + ... - 1, and after 40 moves it is their turn again.
    let doubling = Vec::from_iter((0..40).map(|power| plus_or_minus(&mut values, 1 << power)));
    let gain = ((1_i64 << 40) - 1) / 3;
    for (debt, ups, wins) in [(gain - 1, 0, true), (gain, 0, false), (gain, 1, true)] {
        let budget = &Budget::new().for_steps(10_000);
        let rest = values.plain(Plain { number: Dyadic::new(-debt, 0), ups, star: 0 }, budget);
        let parts = [&doubling[..], &[rest.unwrap()]].concat();
        assert_eq!(values.wins_first_in_sum(&parts, Side::Left, budget), Ok(wins));
    }
}
