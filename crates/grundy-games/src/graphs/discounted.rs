//! Two players move a token on a graph, and later rewards count for less.

use grundy_exact::stochastic::Payoff;

use super::game_graph::START;
use super::game_graph::turns::{STRATEGY, TurnGame, VALUE, VALUES};
use crate::prelude::standalone::*;

static DISCOUNTED: Family = Family {
    name: "discounted",
    title: "Discounted games",
    summary: "Steer a token on your graph, for rewards that count less the later they come",
    notation: "discounted:L FILE [START]",
    parameters: &[
        ("L", "the discount, above 0 and below 1: `9/10`, `0.99` or `1-10^-9`"),
        (
            "FILE",
            "a graph in DOT. Vertices have `player=max` or `player=min`, or else chance moves. \
             Edges and vertices have a `reward`. All that `stochastic` reads is allowed",
        ),
        START,
    ],
    rules: "Whoever owns the token's vertex picks an edge. If the steps bring rewards r0, r1, r2, \
            ..., Min pays Max r0 + L*r1 + L^2*r2 + ..., in expectation. A target or a vertex without \
            edges ends the game.",
    method: "Exact strategy iteration, started from floats, for any discount. Tens of thousands of \
             vertices without chance; with it, thousands.",
    source: "Asadi, Chatterjee, Saona and Svoboda, arXiv 2405.02479, of which only the opening was \
             seen, for whole rewards and no chance. Leaving out a factor 1 - L is our choice. No \
             value was compared with print.",
    findings: &[Finding {
        paper: "Asadi, Chatterjee, Saona and Svoboda, arXiv 2405.02479",
        commands: &["solve discounted:9/10 example:orchard.dot"],
        shows: "Strategy iteration finds `5520/271`, with `Rounds of improvement: 2`. Their \
                    bound on the running time is not reproduced.",
        standing: Standing::NotCompared,
    }],
    fields: &[
        VALUE,
        VALUES,
        STRATEGY,
        Field::new(
            "best_moves",
            "object of lists of strings",
            "all the optimal successors of each player's vertex without p or where",
        ),
        Field::new(
            "rounds",
            "integer",
            "how often a player changed strategy, starting from each vertex's first choice",
        ),
    ],
    opening: "discounted:<Discount=9/10> example:orchard.dot \"<Start vertex=>\"",
    sketch: &["(1) - (λ) - (λ²)"],
    examples: &[
        "solve discounted:9/10 example:orchard.dot",
        "solve discounted:1/2 example:orchard.dot",
        "solve discounted:1-10^-9 example:orchard.dot market",
    ],
    files: &[("orchard.dot", ORCHARD)],
    ..Family::standalone(Kind::Graph, build)
};
register!(DISCOUNTED);

const ORCHARD: &str = "\
// Max may graze the field for 1 a year, or pay to plant trees. Min buys the fruit.
digraph {
  field [player=max]
  orchard [player=max]
  market [player=min]
  field -> field [reward=1]
  field -> orchard [reward=-6]
  orchard -> market [reward=2]
  orchard -> field [reward=5]
  market -> orchard [reward=4]
  market -> field [reward=12]
}
";

fn build(spec: &mut Spec) -> Result<Game> {
    let word = spec.required("L, the discount,")?;
    let discount = match word.replace(' ', "").strip_prefix("1-") {
        Some(rest) => Rational::ONE - fractions::signed(rest)?,
        None => fractions::signed(&word)?,
    };
    if discount <= Rational::ZERO || discount >= Rational::ONE {
        refuse!(
            "the discount is {}, but must be above 0 and below 1; stochastic:total and \
             stochastic:mean do without one",
            words::quoted(&word)
        );
    }
    Ok(Game::standalone(TurnGame(Payoff::Discounted(discount))))
}

#[cfg(test)]
mod tests {
    use crate::testing::graphs::{field, random_graph, refusal};
    use crate::testing::{field_json, request};

    #[test]
    fn patience_plants_the_orchard() {
        let moves =
            |by| field_json(&format!("solve discounted:{by} example:orchard.dot"), "best_moves");
        assert!(moves("1/2").contains(r#""field":["field"]"#));
        assert!(moves("9/10").contains(r#""field":["orchard"]"#));
    }

    #[test]
    fn a_discount_next_to_1_is_exact() {
        // Taking 1 now beats taking it a step later, by a part in 10^9.
        let graph = "digraph { a [player=max]; a -> b -> a [reward=0]; b [reward=1]; a -> c [reward=1]; c -> a }";
        for by in ["1-10^-9", "1 - 1e-9", "0.999999999"].map(|by| format!("'discounted:{by}'")) {
            assert_eq!(field(&by, graph, "value"), r#""1000000000000000000/1999999999""#);
            assert_eq!(field(&by, graph, "best_moves"), r#"{"a":["c"]}"#);
        }
    }

    #[test]
    fn every_tied_successor_is_listed_once() {
        let graph = "digraph { a [player=min]; a -> {b b2} [reward=1]; a -> b [reward=1]
                     a -> c; c -> b [reward=2]; a -> d [reward=2] }";
        assert_eq!(field("discounted:1/2", graph, "best_moves"), r#"{"a":["b","b2","c"]}"#);
    }

    #[test]
    fn a_ladder_takes_one_round_for_each_rung() {
        let rung = |at| format!("{at} -> out; {at} -> {} [reward=-1];", at + 1);
        let rungs = String::from_iter((0..9).map(rung));
        let graph = format!("digraph {{ node [player=max] {rungs} 9 -> out [reward=1000] }}");
        assert_eq!(field("discounted:0.9", &graph, "rounds"), "9");
    }

    #[test]
    fn the_work_on_a_large_graph_stays_small() {
        let (graph, budget) = (random_graph(1000, 2), grundy_core::Budget::new());
        let request =
            request("discounted:1-10^-9 g.dot").file("g.dot", graph).budget(budget.clone());
        request.run(grundy::Verb::Solve).unwrap();
        assert!(budget.steps_spent() < 20_000_000, "{}", budget.steps_spent());
    }

    #[test]
    fn a_discount_lies_between_0_and_1() {
        for by in [":0", ":1", ":-0.5", ":1-1", ":1--1", ":x", ""] {
            refusal(&format!("discounted{by}"), "digraph { a }");
        }
    }
}
