use fastrand::Rng;

use super::*;
use crate::linear;
use crate::rational::ratio;
use crate::simplex::Constraint;

/// Few rewards and many loops, so that ties, traps and several closed classes are common.
fn random_game(rng: &mut Rng, payoff: &Payoff) -> Vec<Vertex> {
    let count = rng.u32(2..7);
    let mut game = Vec::new();
    for at in 0..count {
        let player = if rng.bool() { Player::Max } else { Player::Min };
        let to = |rng: &mut Rng| if rng.u8(..5) == 0 { at } else { rng.u32(..count) };
        let mut vertex = match rng.u8(..12) {
            _ if at == 0 && *payoff == Payoff::Reach => Vertex::goal(),
            kind if kind == 0 || (at == 0 && *payoff == Payoff::Total) => Vertex::end(),
            1..4 => {
                let share = ratio(rng.u8(..4), 3u8);
                Vertex::chance(vec![to(rng), to(rng)], vec![Rational::ONE - &share, share])
            }
            4 => Vertex {
                control: Control::Mix(player, vec![random_polytope(rng), random_polytope(rng)]),
                ..Vertex::choice(player, vec![to(rng), to(rng), to(rng)])
            },
            _ => Vertex::choice(player, (0..rng.u8(1..4)).map(|_| to(rng)).collect()),
        };
        if *payoff != Payoff::Reach {
            vertex.rewards = vertex.to.iter().map(|_| rng.i8(-1..2).into()).collect();
        }
        game.push(vertex);
    }
    game
}

/// Its corners are in halves.
fn random_polytope(rng: &mut Rng) -> Polytope {
    loop {
        let mut range = || (ratio(rng.u8(..4) / 3, 2u8), ratio(rng.u8(1..3), 2u8));
        let ranges = vec![range(), range(), range()];
        let constraints = Vec::from_iter(rng.bool().then(|| Constraint {
            coefficients: vec![Rational::ONE, Rational::ONE, Rational::ZERO],
            bound: ratio(rng.u8(..3), 2u8),
        }));
        let polytope = Polytope { edges: vec![0, 1, 2], ranges, constraints };
        if !polytope.is_empty(&Budget::new()).unwrap() {
            return polytope;
        }
    }
}

/// Every edge, or every allowed distribution in halves.
fn options(vertex: &Vertex) -> Vec<Choice> {
    let allows = |polytope: &Polytope, point: &[Rational; 3]| {
        polytope.ranges.iter().zip(point).all(|((least, most), own)| least <= own && own <= most)
            && polytope.constraints.iter().all(|row| &point[0] + &point[1] <= row.bound)
    };
    match &vertex.control {
        Control::Move(_) => (0..vertex.to.len()).map(Choice::Edge).collect(),
        Control::Mix(_, polytopes) => (0..3u8)
            .flat_map(|a| (0..3 - a).map(move |b| [a, b, 2 - a - b].map(|own| ratio(own, 2u8))))
            .filter(|point| polytopes.iter().any(|polytope| allows(polytope, point)))
            .map(|point| point.into_iter().enumerate().filter(|(_, own)| !own.is_zero()))
            .map(|mix| Choice::Mix(mix.collect()))
            .collect(),
        _ => vec![Choice::None],
    }
}

/// `base` with the player's part replaced in every way.
fn strategies(game: &[Vertex], player: Player, base: &[Choice]) -> Vec<Vec<Choice>> {
    let mut all = vec![base.to_vec()];
    for (at, vertex) in game.iter().enumerate().filter(|(_, own)| own.owner() == Some(player)) {
        let with = |choice: Choice| {
            all.iter().map(move |own| {
                [&own[..at], std::slice::from_ref(&choice), &own[at + 1..]].concat()
            })
        };
        all = options(vertex).into_iter().flat_map(with).collect();
    }
    all
}

/// By dense elimination. Without a discount it is the limit, read off a discount very near 1.
fn earnings(game: &[Vertex], payoff: &Payoff, strategy: &[Choice]) -> Vec<Rational> {
    let leak = match payoff {
        Payoff::Discounted(discount) => Rational::ONE - discount,
        Payoff::Total => Rational::ZERO,
        _ => ratio(1, 1u128 << 70),
    };
    let mut rows = vec![vec![Rational::ZERO; game.len() + 1]; game.len()];
    for (at, vertex) in game.iter().enumerate() {
        rows[at][at] = Rational::ONE;
        rows[at][game.len()] = u8::from(vertex.is_goal()).into();
        for (edge, chance) in vertex.steps(&strategy[at]) {
            rows[at][vertex.to[edge] as usize] -= chance * (Rational::ONE - &leak);
            rows[at][game.len()] += chance * vertex.reward(edge);
        }
    }
    let values = linear::solve(rows, &Budget::new()).unwrap().unwrap().into_iter();
    let limit = |near: Rational| {
        let margin = ratio(1, 1u64 << 50);
        Rational::simplest_in(&near - &margin, &near + &margin)
    };
    match payoff {
        Payoff::Reach => values.map(limit).collect(),
        Payoff::Mean => values.map(|value| limit(value * &leak)).collect(),
        _ => values.collect(),
    }
}

fn pointwise(
    lists: impl Iterator<Item = Vec<Rational>>,
    pick: fn(Rational, Rational) -> Rational,
) -> Vec<Rational> {
    lists.reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| pick(a, b)).collect()).unwrap()
}

fn assert_optimal(
    game: &[Vertex],
    payoff: &Payoff,
    Equilibrium { values, strategy, .. }: &Equilibrium,
) {
    for (at, vertex) in game.iter().enumerate().filter(|(_, vertex)| !vertex.to.is_empty()) {
        let worth = |edge: usize| match (payoff, &values[vertex.to[edge] as usize]) {
            (Payoff::Mean, later) => later.clone(),
            (Payoff::Discounted(discount), later) => vertex.reward(edge) + discount * later,
            (_, later) => vertex.reward(edge) + later,
        };
        let options = options(vertex);
        assert!(options.contains(&strategy[at]), "{game:?}");
        let worths = options.iter().map(|choice| {
            vertex.steps(choice).fold(Rational::ZERO, |sum, (edge, own)| sum + own * worth(edge))
        });
        let best = if vertex.owner() == Some(Player::Min) { worths.min() } else { worths.max() };
        assert_eq!(best.as_ref(), Some(&values[at]), "{game:?}");
    }
    let against = |player: Player| {
        strategies(game, player, strategy).into_iter().map(|pair| earnings(game, payoff, &pair))
    };
    assert_eq!(&pointwise(against(Player::Min), Ord::min), values, "{game:?}");
    assert_eq!(&pointwise(against(Player::Max), Ord::max), values, "{game:?}");
}

/// Each game is solved from floats, and from a random start without them.
fn assert_random_games(payoff: &Payoff, games: usize) {
    let (mut rng, budget, mut solved) = (Rng::with_seed(1), &Budget::new(), 0);
    while solved < games {
        let game = &random_game(&mut rng, payoff);
        let pairs: usize = game.iter().map(|vertex| options(vertex).len()).product();
        if pairs > 48 || (*payoff == Payoff::Total && endless_vertex(game, budget) != Ok(None)) {
            continue;
        }
        let arena = &Arena::new(game, budget).unwrap();
        let strategy = game.iter().map(|vertex| rng.choice(options(vertex)).unwrap()).collect();
        let cold =
            Iteration { arena, strategy, rounds: 0, is_reachability: *payoff == Payoff::Reach };
        let warm = solve(game, payoff, budget).unwrap();
        assert_optimal(game, payoff, &warm);
        assert_optimal(game, payoff, &cold.finish(payoff).unwrap());
        let guarantees = strategies(game, Player::Max, &warm.strategy).into_iter().map(|own| {
            let pairs = strategies(game, Player::Min, &own).into_iter();
            pointwise(pairs.map(|pair| earnings(game, payoff, &pair)), Ord::min)
        });
        assert_eq!(pointwise(guarantees, Ord::max), warm.values, "{game:?}");
        solved += 1;
    }
}

#[test]
fn discounted_games_agree_with_every_pair_of_strategies() {
    for leak in [ratio(1, 2u8), ratio(1, 10u64.pow(9)), ratio(1, 10u128.pow(30))] {
        assert_random_games(&Payoff::Discounted(Rational::ONE - leak), 100);
    }
}

#[test]
fn races_agree_with_every_pair_of_strategies() {
    assert_random_games(&Payoff::Reach, 400);
}

#[test]
fn totals_agree_with_every_pair_of_strategies() {
    assert_random_games(&Payoff::Total, 200);
}

#[test]
fn means_agree_with_every_pair_of_strategies() {
    assert_random_games(&Payoff::Mean, 400);
}

#[test]
fn a_game_is_endless_just_if_some_pair_of_strategies_never_ends() {
    let (mut rng, mut seen) = (Rng::with_seed(2), [0; 2]);
    for _ in 0..300 {
        let game = &random_game(&mut rng, &Payoff::Total);
        let base = Vec::from_iter(game.iter().map(|vertex| options(vertex).remove(0)));
        let owns = strategies(game, Player::Max, &base);
        let is_endless =
            owns.iter().flat_map(|own| strategies(game, Player::Min, own)).any(|pair| {
                let mut may_end = Vec::from_iter(game.iter().map(|vertex| vertex.to.is_empty()));
                for at in (0..game.len().pow(2)).map(|turn| turn % game.len()) {
                    let mut steps = game[at].steps(&pair[at]);
                    may_end[at] |= steps.any(|(edge, _)| may_end[game[at].to[edge] as usize]);
                }
                may_end.contains(&false)
            });
        assert_eq!(endless_vertex(game, &Budget::new()).unwrap().is_some(), is_endless);
        seen[usize::from(is_endless)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn a_long_tug_of_war_needs_few_rounds() {
    let path = (0..=3000).map(|at| if at % 3000 == 0 { vec![] } else { vec![at - 1, at + 1] });
    let mut game = crate::bidding::random_turn_game(&Vec::from_iter(path), &ratio(1, 2u8));
    game[0] = Vertex::goal();
    let Equilibrium { values, rounds, .. } = solve(&game, &Payoff::Reach, &Budget::new()).unwrap();
    assert!(values[1000] == ratio(2, 3u8) && rounds < 10, "{rounds}");
}

#[test]
fn a_gain_that_floats_cannot_see_is_found() {
    let coin =
        |odds: Rational| Vertex::chance(vec![0, 1], vec![odds.clone(), Rational::ONE - odds]);
    let odds = ratio(1, 3u8) + ratio(1, 10u128.pow(30));
    let choice = Vertex::choice(Player::Max, vec![4, 2, 3]);
    let game = [Vertex::goal(), Vertex::end(), coin(ratio(1, 3u8)), coin(odds.clone()), choice];
    let Equilibrium { values, strategy, .. } =
        solve(&game, &Payoff::Reach, &Budget::new()).unwrap();
    assert_eq!((&values[4], &strategy[4]), (&odds, &Choice::Edge(2)));
}

#[test]
fn finishing_choices_are_found_just_if_some_optimal_strategy_ends_the_race() {
    let (rng, budget, mut seen) = (&mut Rng::with_seed(7), &Budget::new(), [0; 2]);
    for _ in 0..400 {
        let game = random_game(rng, &Payoff::Reach);
        if game.iter().any(|vertex| matches!(vertex.control, Control::Mix(..))) {
            continue;
        }
        let best = solve(&game, &Payoff::Reach, budget).unwrap();
        let finishes = |strategy: &Vec<Choice>| {
            let mut bound = game.clone();
            for (vertex, choice) in bound.iter_mut().zip(strategy) {
                if let (Some(Player::Min), &Choice::Edge(edge)) = (vertex.owner(), choice) {
                    vertex.to = vec![vertex.to[edge]];
                }
            }
            endless_vertex(&bound, budget).unwrap().is_none()
                && solve(&bound, &Payoff::Reach, budget).unwrap().values == best.values
        };
        let found = finishing_choices(&game, &best.values, budget).unwrap();
        let exists = strategies(&game, Player::Min, &best.strategy).iter().any(finishes);
        assert_eq!(found.as_ref().map(finishes), exists.then_some(true), "{game:?}");
        seen[usize::from(exists)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}
