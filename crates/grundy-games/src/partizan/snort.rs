//! Snort: neighbouring vertices may not have different colours.

use super::colouring::{self, Colouring};
use crate::prelude::*;

static SNORT: Family = Family {
    name: "snort",
    title: "Snort",
    summary: "Colour a graph's vertices, never next to the opponent's colour",
    notation: "snort GRAPH [left=VERTICES] [right=VERTICES]",
    parameters: colouring::PARAMETERS,
    rules: "A player gives their colour to a blank vertex that has no neighbour of the other \
            colour. So a move reserves its neighbours, and most positions are hot.",
    method: colouring::METHOD,
    source: "Recalled, not looked up: Norton's game, analysed by Conway.",
    limits: &[("128 vertices", Past::BadInput)],
    opening: "snort <Graph=grid:3,3>",
    sketch: &["<L> - <L> - _", "| . | . |", "_ - _ - {R}"],
    examples: &[
        "solve snort example:path6.dot",
        "solve snort example:cottage.dot left=roof",
        "solve snort cycle:5",
    ],
    files: &[("path6.dot", "graph { a -- b -- c -- d -- e -- f }\n")],
    ..Family::partizan(|spec| colouring::build(spec, Colouring::snort))
};
register!(SNORT);

#[cfg(test)]
mod tests {
    use crate::testing::partizan::value_on_graph;

    #[test]
    fn paths_and_stars_have_their_known_values() {
        assert_eq!(value_on_graph("snort", "a"), "*");
        assert_eq!(value_on_graph("snort", "a -- b"), "+-1");
        assert_eq!(value_on_graph("snort", "a -- b -- c -- d"), "{{2|1}|{-1|-2}}");
        let leaves: Vec<String> = (1..=40).map(|leaf| leaf.to_string()).collect();
        assert_eq!(value_on_graph("snort", &format!("0 -- {{{}}}", leaves.join(" "))), "+-40");
    }
}
