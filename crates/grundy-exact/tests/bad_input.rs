//! Input that breaks a solver's terms gets an error that names the cause.

use std::fmt::Debug;

use grundy_core::{Budget, Result};
use grundy_exact::bidding::{MeanPayoffGame, ReachabilityGame};
use grundy_exact::chain::{self, State};
use grundy_exact::committor::Walk;
use grundy_exact::rational::{Rational, ratio};
use grundy_exact::simplex::{Constraint, maximise};
use grundy_exact::stochastic::{self, Control, Payoff, Player, Polytope, Vertex};
use grundy_exact::{linear, profile, shapley, zero_sum};

#[track_caller]
fn refused(answer: Result<impl Debug>, cause: &str) {
    let message = answer.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

fn ones(count: usize) -> Vec<Rational> {
    vec![Rational::ONE; count]
}

#[test]
fn matrices() {
    let budget = &Budget::new();
    refused(zero_sum::solve(&[ones(2), ones(1)], budget), "is 1, but must be 2");
    refused(zero_sum::solve(&[], budget), "no payoffs");
    refused(zero_sum::solve(&[ones(0)], budget), "no payoffs");
    refused(zero_sum::symmetric_optimum(2, 2, |_, _| Ok(0.into()), budget), "no choice 2");
    refused(zero_sum::symmetric_optimum(2, 0, |_, _| Ok(1.into()), budget), "not symmetric");
    refused(linear::solve(vec![ones(1)], budget), "must be 2");
    let short = Constraint { coefficients: ones(1), bound: Rational::ONE };
    refused(maximise(&ones(2), &[short], budget), "coefficients");
}

#[test]
fn chains() {
    let (budget, step) = (&Budget::new(), |to, halves: i8| vec![(to, ratio(halves, 2u8))]);
    let totals = |steps| chain::expected_totals(&[State { rewards: [1.into()], steps }], budget);
    refused(totals(step(1, 1)), "state 0: there is no state 1");
    refused(totals(step(0, -1)), "negative");
    refused(totals(step(0, 3)), "total 3/2");
    refused(chain::expected_visits(&[step(0, 1)], &[], budget), "starting weights");
    refused(chain::stationary(&[step(0, 1)], budget), "may end");
    refused(chain::stationary(&[step(1, 2), step(1, 2)], budget), "1 cannot reach state 0");
    refused(chain::stationary(&[], budget), "no state 0");
    refused(profile::profile(&[step(0, 1)], &ones(1), &[], budget), "coordinates");
    let walk = |targets| Walk { steps: vec![step(1, 2), step(1, 2)], targets };
    refused(walk(vec![None]).committors(budget), "targets");
    refused(walk(vec![Some(Player::Max), None]).committors(budget), "1 cannot reach a target");
    refused(walk(vec![None, Some(Player::Max)]).landscape(2, None, budget), "no state 2");
}

#[test]
fn stochastic_games() {
    let solve = |vertex, payoff| stochastic::solve(&[vertex], &payoff, &Budget::new());
    let circle = || Vertex::choice(Player::Max, vec![0]);
    let mix = |edges, (least, most): (u8, u8)| {
        let polytope =
            Polytope { edges, ranges: vec![(least.into(), most.into())], ..<_>::default() };
        Vertex { control: Control::Mix(Player::Max, vec![polytope]), ..circle() }
    };
    for (vertex, cause) in [
        (Vertex::choice(Player::Min, vec![1]), "vertex 0: there is no vertex 1"),
        (Vertex::chance(vec![0], vec![ratio(1, 2u8)]), "total 1/2"),
        (Vertex::chance(vec![0, 0], ones(1)), "number of probabilities"),
        (Vertex { rewards: ones(2), ..circle() }, "number of rewards"),
        (Vertex { rewards: ones(1), ..circle() }, "has a reward"),
        (Vertex { to: vec![0], ..Vertex::goal() }, "edges of a goal"),
        (Vertex { to: vec![], ..circle() }, "nothing to choose"),
        (mix(vec![usize::MAX], (0, 1)), "no edge"),
        (mix(vec![], (0, 1)), "ranges"),
        (mix(vec![0], (1, 0)), "not a range"),
        (mix(vec![0], (0, 0)), "no distribution"),
    ] {
        refused(solve(vertex, Payoff::Reach), cause);
    }
    refused(solve(circle(), Payoff::Discounted(Rational::ONE)), "discount");
    refused(solve(circle(), Payoff::Total), "never ends");
}

#[test]
fn bidding_games() {
    let (budget, half) = (&Budget::new(), &ratio(1, 2u8));
    let reach = |to, is_goal| ReachabilityGame { successors: vec![vec![to]], is_goal };
    refused(reach(1, vec![false]).richman(budget), "no vertex 1");
    refused(reach(0, vec![]).richman(budget), "is_goal");
    refused(reach(0, vec![true]).taxman(0.0, budget), "is a goal");
    refused(reach(0, vec![false]).taxman(f64::NAN, budget), "tau");
    let mean = |successors, rewards| MeanPayoffGame { successors, rewards };
    refused(mean(vec![], vec![]).random_turn(half, budget), "no edges");
    refused(mean(vec![vec![1], vec![1]], vec![]).random_turn(half, budget), "1 cannot reach 0");
    refused(mean(vec![vec![0]], vec![ones(0)]).random_turn(half, budget), "rewards");
    refused(mean(vec![vec![0]], vec![ones(1)]).random_turn(&2.into(), budget), "bias");
}

#[test]
fn cooperative_games() {
    let budget = &Budget::new();
    refused(shapley::voting(0, &[1], budget), "from 1");
    refused(shapley::voting(1, &[], budget), "total of the weights, 0");
    refused(shapley::voting(u128::MAX, &[u128::MAX; 2], budget), "36 digits");
    refused(shapley::bankruptcy(2, &[1], budget), "total of the claims, 1");
    refused(shapley::linear(&[], &[1], budget), "must be 0");
    refused(shapley::airport(&[Rational::NEG_ONE], budget), "negative");
}
