//! Two players and chance move a token on a graph, and a player may pick from a polytope.

use grundy_exact::stochastic::Payoff;

use super::game_graph::START;
use super::game_graph::turns::{STRATEGY, TurnGame, VALUE, VALUES};
use crate::prelude::standalone::*;

static STOCHASTIC: Family = Family {
    name: "stochastic",
    title: "Stochastic games",
    summary: "Steer a token on your graph against an opponent and chance",
    notation: "stochastic[:AIM] FILE [START]",
    parameters: &[
        ("AIM", "`reach` (the default), `total` or `mean`"),
        (
            "FILE",
            "a graph in DOT. Vertices have a `player`, a `target` and a `reward`; edges a `reward`, \
             a probability or range `p`, a `count`, an `action` and constraints in `where`",
        ),
        START,
    ],
    rules: "The owner of the token's vertex picks an action, and then any probabilities for its edges \
            that meet their `p` and `where`; without these, just an edge. Where no player is named, \
            chance moves. Max wants to raise, and Min to lower, the chance of ending at a \
            `target=max` (`reach`), the expected sum of the rewards (`total`), or the expected reward \
            a step in the long run (`mean`). For `total`, play must end whatever the players do. For \
            `mean`, an end is worth 0.",
    method: "Exact strategy iteration, started from floats, with a linear program for each polytope. \
             Thousands of vertices, or hundreds with polytopes.",
    source: "Castro and D'Argenio, arXiv 2502.16208, of which only the opening was seen. The \
             conditions on `total` and `mean` are ours. No value was compared with print.",
    findings: &[Finding {
        paper: "Castro and D'Argenio, arXiv 2502.16208",
        commands: &["solve stochastic example:ferry.dot"],
        shows: "Choosing corners of polytopes, Max has the `chance 25/36`. Their result on \
                    complexity is not reproduced.",
        standing: Standing::NotCompared,
    }],
    fields: &[VALUE, VALUES, STRATEGY],
    opening: "stochastic example:ferry.dot \"<Start vertex=>\"",
    sketch: &["<> - (?)", "| . |", "(?) - {}"],
    examples: &[
        "solve stochastic example:ferry.dot",
        "solve stochastic:total example:ferry.dot",
        "solve stochastic:mean example:orchard.dot",
    ],
    files: &[("ferry.dot", FERRY)],
    ..Family::standalone(Kind::Graph, build)
};
register!(STOCHASTIC);

const FERRY: &str = r#"// Max sails or rows for the harbour, and Min is the weather.
// Each leg brings a fare.
digraph {
  shore [player=max, reward=1]
  sea [player=min, reward=2]
  harbour [target=max]
  rocks [target=min]
  shore -> harbour [action=sail, p="0..1/2", where="harbour <= 2*rocks"]
  shore -> rocks [action=sail]
  shore -> sea [action=sail, p="1/4..1/2"]
  shore -> sea [action=row, p="9/10"]
  shore -> rocks [action=row]
  sea -> shore [p="1/4..1/2"]
  sea -> harbour [where="harbour >= 3*rocks"]
  sea -> rocks
}
"#;

fn build(spec: &mut Spec) -> Result<Game> {
    let payoff = match spec.argument().as_deref() {
        None | Some("reach") => Payoff::Reach,
        Some("total") => Payoff::Total,
        Some("mean") => Payoff::Mean,
        Some(other) => {
            refuse!("the aim is {}, but must be reach, total or mean", words::quoted(other))
        }
    };
    Ok(Game::standalone(TurnGame(payoff)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::graphs::{field, number, refusal};

    #[test]
    fn no_distribution_on_a_fine_grid_beats_the_corners() {
        // Each is the chance of the harbour and of the other player's vertex.
        let grid = || (0..=40).flat_map(|a| (0..=40 - a).map(move |b| (a, b, 40 - a - b)));
        let sail =
            grid().filter(|&(won, on, lost)| won <= 20.min(2 * lost) && (10..=20).contains(&on));
        let weather = Vec::from_iter(
            grid().filter(|&(won, on, lost)| won >= 3 * lost && (10..=20).contains(&on)),
        );
        let against_weather = |(won, on, _): (i32, i32, i32)| {
            let value = |&(a, b, _): &(i32, i32, i32)| {
                f64::from(40 * won + on * a) / f64::from(1600 - on * b)
            };
            weather.iter().map(value).fold(1.0, f64::min)
        };
        let best = sail.chain([(0, 36, 4)]).map(against_weather).fold(0.0, f64::max);
        let exact = number("stochastic", FERRY, "value");
        assert!((best - exact).abs() < 0.01, "{best} against {exact}");
    }

    #[test]
    fn the_strategy_leaves_a_circle_of_equal_values() {
        let graph = "digraph { node [player=max] a -> {a b}; b -> {a goal}; goal [target=max] }";
        let strategy = r#"{"a":{"to":{"b":"1"}},"b":{"to":{"goal":"1"}}}"#;
        assert_eq!(field("stochastic", graph, "strategy"), strategy);
    }

    #[test]
    fn a_strategy_names_its_action_and_its_probabilities() {
        let graph = r#"digraph { a [player=max]; a -> pit; goal [target=max]
            a -> goal [action=try, where="goal <= 2*pit"]; a -> pit [action=try] }"#;
        let strategy = r#"{"a":{"action":"try","to":{"pit":"1/3","goal":"2/3"}}}"#;
        assert_eq!(field("stochastic", graph, "strategy"), strategy);
    }

    #[test]
    fn a_fault_names_its_file_line_and_cause() {
        let cases = [
            ("a -> b [p=0.5]", "add up to 1/2"),
            ("a -> {b c d} [p=0.6]; a -> e", "add up to 9/5"),
            ("a -> b [p=2]", "from 0 to 1"),
            ("a -> b [count=-1]", "0 or more"),
            ("a -> b [count=0]", "add up to 0"),
            ("a -> b [p=1, count=1]", "one of them"),
            (r#"a -> b [p="0..1"]"#, "needs a player"),
            (r#"a -> b [where="b = 1"]"#, "need a player"),
            ("a [player=left]", "max or min"),
            ("a -> b [reward=much]", "reward: 'much'"),
            (r#"a [player=max] a -> b [p="1..0"]"#, "lower end first"),
            (r#"a [player=max] a -> {b c} [p="0..0.4", action=go]"#, "the action 'go'"),
            (r#"a [player=max] a -> {b c} [where="b >= c + 2"]"#, "total 1"),
            (r#"a [player=max] a -> b [where="x = 1"]"#, "from here to 'x'"),
            ("a [player=max] a -> {a b}", "never ends"),
            ("a -> ", "expected"),
        ];
        for (line, cause) in cases {
            let message = refusal("stochastic:total", &format!("digraph {{\n{line} }}"));
            assert!(message.contains("g.dot: line 2") && message.contains(cause), "{message}");
        }
        assert!(refusal("stochastic", "digraph { a }").contains("target=max"));
        assert!(refusal("stochastic", "digraph { }").contains("no vertices"));
        assert!(refusal("stochastic:most", "digraph { a }").contains("reach, total or mean"));
    }
}
