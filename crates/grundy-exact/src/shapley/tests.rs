use proptest::collection::vec;
use proptest::prelude::*;

use super::*;

/// The definition: what each player adds to those before him, averaged over all orders.
fn by_every_order(players: usize, worth: impl Fn(&[usize]) -> Rational) -> Vec<Rational> {
    let mut orders = vec![Vec::new()];
    for player in 0..players {
        let insertions = |order: &Vec<usize>| {
            Vec::from_iter((0..=player).map(|at| [&order[..at], &[player], &order[at..]].concat()))
        };
        orders = orders.iter().flat_map(insertions).collect();
    }
    let mut sums = vec![Rational::ZERO; players];
    for order in &orders {
        for (at, &player) in order.iter().enumerate() {
            sums[player] += worth(&order[..=at]) - worth(&order[..at]);
        }
    }
    sums.into_iter().map(|sum| sum / Rational::from(orders.len())).collect()
}

fn weight(weights: &[Number], coalition: &[usize]) -> Number {
    coalition.iter().map(|&player| weights[player]).sum()
}

/// Each voter's swings, by the size of the coalition that he joins, from every coalition.
fn swings(quota: Number, weights: &[Number]) -> Vec<Vec<u32>> {
    let mut swings = vec![vec![0; weights.len()]; weights.len()];
    for set in 0..1usize << weights.len() {
        let (inside, outside): (Vec<_>, Vec<_>) =
            (0..weights.len()).partition(|player| set >> player & 1 == 1);
        let held = weight(weights, &inside);
        for player in outside {
            swings[player][inside.len()] +=
                u32::from(held < quota && held + weights[player] >= quota);
        }
    }
    swings
}

fn binomial(n: usize, k: usize) -> UBig {
    (0..k).fold(UBig::ONE, |so_far, at| so_far * (n - at) / (at + 1))
}

/// Small weights, huge ones, huge ones close together, and a mixture.
fn weights(most: usize) -> impl Strategy<Value = Vec<Number>> {
    let huge = || 0..10u128.pow(30);
    prop_oneof![
        vec(0..9u128, 1..=most),
        vec(huge(), 1..=most),
        vec((0..5u128).prop_map(|step| 10u128.pow(20) + 7 * step), 1..=most),
        vec(prop_oneof![0..4u128, huge(), Just(10u128.pow(29))], 1..=most),
    ]
}

fn fractions(least: i32, most: usize) -> impl Strategy<Value = Vec<Rational>> {
    vec((least..9, 1..5u8).prop_map(|(top, bottom)| ratio(top, bottom)), 1..=most)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, failure_persistence: None, ..Default::default() })]

    #[test]
    fn votes_agree_with_every_order(weights in weights(6), draw: Number) {
        prop_assume!(total(&weights) > 0);
        let quota = 1 + draw % total(&weights);
        let worth = |set: &[usize]| u8::from(weight(&weights, set) >= quota).into();
        let found = voting(quota, &weights, &Budget::new()).unwrap().shapley;
        prop_assert_eq!(found, by_every_order(weights.len(), worth));
    }

    #[test]
    fn more_votes_agree_with_every_coalition(weights in weights(13), draw: Number) {
        prop_assume!(total(&weights) > 0);
        let (quota, count) = (1 + draw % total(&weights), weights.len());
        let (power, swings) = (voting(quota, &weights, &Budget::new()).unwrap(), swings(quota, &weights));
        let all: u32 = swings.iter().flatten().sum();
        for (player, own) in swings.iter().enumerate() {
            let share = |size: usize| ratio(own[size], binomial(count - 1, size) * count);
            let shapley = (0..count).map(share).fold(Rational::ZERO, |sum, share| sum + share);
            prop_assert_eq!(&power.shapley[player], &shapley);
            prop_assert_eq!(&power.banzhaf[player], &ratio(own.iter().sum::<u32>(), all));
        }
    }

    #[test]
    fn estates_agree_with_every_order(claims in weights(6), draw: Number) {
        let (all, estate) = (total(&claims), draw % (total(&claims) + 1));
        let worth = |set: &[usize]| estate.saturating_sub(all - weight(&claims, set)).into();
        let found = bankruptcy(estate, &claims, &Budget::new()).unwrap();
        prop_assert_eq!(found, by_every_order(claims.len(), worth));
    }

    #[test]
    fn listed_worths_agree_with_every_order(weights in weights(6), rest in fractions(-9, 20)) {
        let worths = [&[Rational::ZERO], &rest[1..]].concat();
        let last = worths.len() as Number - 1;
        let worth = |set: &[usize]| worths[weight(&weights, set).min(last) as usize].clone();
        let found = linear(&worths, &weights, &Budget::new()).unwrap();
        prop_assert_eq!(found, by_every_order(weights.len(), worth));
    }

    #[test]
    fn costs_agree_with_every_order(costs in fractions(0, 6)) {
        let worth = |set: &[usize]| set.iter().map(|&at| costs[at].clone()).max().unwrap_or_default();
        prop_assert_eq!(airport(&costs, &Budget::new()).unwrap(), by_every_order(costs.len(), worth));
    }
}

#[test]
fn counts_of_many_words_agree_with_listed_worths() {
    let (weights, budget) = (Vec::from_iter((0..140).map(|at| 1 + at % 4)), &Budget::new());
    let step = Vec::from_iter((0..=170).map(|held| Rational::from(held / 170)));
    assert_eq!(Ok(voting(170, &weights, budget).unwrap().shapley), linear(&step, &weights, budget));
    let ramp = Vec::from_iter((0..=200).map(Rational::from));
    assert_eq!(bankruptcy(200, &weights, budget), linear(&ramp, &weights, budget));
}

#[test]
fn two_dozen_huge_weights_fit_in_little_memory() {
    // Noise that adds up to less than half a unit decides no vote.
    let (mut rng, unit) = (fastrand::Rng::with_seed(1), 10u128.pow(30));
    let small = Vec::from_iter((0..24).map(|_| rng.u128(1..50)));
    let huge = Vec::from_iter(small.iter().map(|own| own * unit + rng.u128(..unit / 100)));
    let (quota, budget) = (total(&small) / 2, &Budget::new().memory_limit(30 << 20));
    let [small, huge] = [(quota, small), (quota * unit, huge)]
        .map(|(quota, weights)| voting(quota, &weights, budget).unwrap().shapley);
    assert_eq!(small, huge);
}

#[test]
fn a_total_past_128_bits_is_no_obstacle() {
    let (weights, budget) = (vec![9 * 10u128.pow(35); 400], &Budget::new());
    assert_eq!(voting(weights[0] + 1, &weights, budget).unwrap().shapley[0], ratio(1, 400u32));
    assert_eq!(bankruptcy(800, &weights, budget).unwrap()[0], Rational::from(2));
}
