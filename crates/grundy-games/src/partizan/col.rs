//! Col: neighbouring vertices may not have the same colour.

use super::colouring::{self, Colouring};
use crate::prelude::*;

static COL: Family = Family {
    name: "col",
    title: "Col",
    summary: "Colour a graph's vertices, never next to your own colour",
    notation: "col GRAPH [left=VERTICES] [right=VERTICES]",
    parameters: colouring::PARAMETERS,
    rules: "A player gives their colour to a blank vertex that has no neighbour of that colour. \
            Every value is a number, or a number plus star.",
    method: colouring::METHOD,
    source: "Recalled, not looked up: Vout's game, analysed by Conway.",
    limits: &[("128 vertices", Past::BadInput)],
    opening: "col <Graph=grid:3,3> right=<Vertices that Right has=a1>",
    examples: &[
        "solve col example:cottage.dot",
        "solve col example:path6.dot left=a",
        "solve col grid:2,3",
    ],
    files: &[("cottage.dot", "graph { a -- b -- c -- d -- a; c -- roof -- d }\n")],
    ..Family::partizan(|spec| colouring::build(spec, Colouring::col))
};
register!(COL);

#[cfg(test)]
mod tests {
    use grundy_report::words::joined;

    use crate::testing::partizan::value_on_graph;

    #[test]
    fn a_long_path_is_worth_nothing_and_a_vertex_a_star() {
        assert_eq!(value_on_graph("col", "a -- a"), "*");
        assert_eq!(value_on_graph("col", &joined(0..40, " -- ")), "0");
    }

    #[test]
    fn every_value_is_a_number_or_a_number_plus_star() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..40 {
            let edges = (0..11).map(|_| format!("{} -- {}", rng.u8(..9), rng.u8(..9)));
            let value = value_on_graph("col", &joined(edges, "; "));
            let number = value.strip_suffix('*').unwrap_or(&value);
            assert!(!number.contains(['{', '+', '^', 'v', '*']), "{value}");
        }
    }
}
