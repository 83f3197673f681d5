//! The attributes that games read, and the slips that would change a game unnoticed.

use std::collections::HashSet;

use grundy_core::{Budget, Result};
use grundy_report::dot::{Attribute, DotGraph};
use grundy_report::words::{quoted, series};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Site {
    Vertex,
    Edge,
    /// The graph, or a group of vertices.
    Elsewhere,
}

struct Word {
    name: &'static str,
    sites: &'static [Site],
    /// What else people call it.
    synonyms: &'static [&'static str],
}

const VERTEX: &[Site] = &[Site::Vertex];
const EDGE: &[Site] = &[Site::Edge];

const WORDS: [Word; 8] = [
    Word { name: "player", sites: VERTEX, synonyms: &["owner", "mover", "turn", "controller"] },
    Word { name: "target", sites: VERTEX, synonyms: &["goal", "winner"] },
    Word { name: "coordinate", sites: VERTEX, synonyms: &["coord", "coords"] },
    Word {
        name: "reward",
        sites: &[Site::Vertex, Site::Edge],
        synonyms: &["r", "rew", "payoff", "cost", "gain", "utility"],
    },
    Word {
        name: "p",
        sites: EDGE,
        synonyms: &["pr", "prob", "proba", "probs", "probability", "probabilities", "chance"],
    },
    Word { name: "count", sites: EDGE, synonyms: &["cnt", "freq", "frequency"] },
    Word { name: "action", sites: EDGE, synonyms: &["act"] },
    Word { name: "where", sites: EDGE, synonyms: &["constraints"] },
];

/// Refuses an attribute that stands where no game reads it, or that nearly has a game's name.
pub fn confirm(graph: &DotGraph, budget: &Budget) -> Result<()> {
    let vertices = graph.vertices.iter().map(|vertex| (Site::Vertex, &vertex.attributes));
    let edges = graph.edges.iter().map(|edge| (Site::Edge, &edge.attributes));
    let loose = graph.loose.iter().map(|attributes| (Site::Elsewhere, attributes));
    let mut passed = HashSet::new();
    for (site, attributes) in vertices.chain(edges).chain(loose) {
        for attribute in attributes.iter().filter(|attribute| !is_for_drawing(attribute, site)) {
            budget.spend(16)?;
            if passed.insert((site, &attribute.name)) {
                budget.spend(4096)?;
                confirm_name(attribute, site)?;
            }
        }
    }
    Ok(())
}

/// The attributes of Graphviz that look like ours.
fn is_for_drawing(Attribute { name, value, .. }: &Attribute, site: Site) -> bool {
    match name.as_str() {
        "layer" => !is_player(value),
        "constraint" => !value.contains('='),
        "target" => site != Site::Vertex && !is_player(value),
        _ => false,
    }
}

fn is_player(value: &str) -> bool {
    ["max", "min"].iter().any(|player| value.trim().eq_ignore_ascii_case(player))
}

fn confirm_name(Attribute { name, place, .. }: &Attribute, site: Site) -> Result<()> {
    let exact = WORDS.iter().find(|word| word.name == name);
    let Some(word) = exact.or_else(|| WORDS.iter().find(|word| word.is_near(name))) else {
        return Ok(());
    };
    let examples = word.sites.iter().map(|site| match site {
        Site::Edge => format!("an edge, as in `a -> b [{}=...]`", word.name),
        _ => format!("a vertex, as in `a [{}=...]`", word.name),
    });
    let home = format!("belongs on {}", series(examples, "or"));
    let unknown = format!("no game reads {}; did you mean '{}'", quoted(name), word.name);
    Err(place.error(match (exact.is_some(), word.sites.contains(&site)) {
        (true, true) => return Ok(()),
        (true, false) => format!("'{name}' has no effect here; it {home}"),
        (false, true) => format!("{unknown}? If not, rename it"),
        (false, false) => format!("{unknown}, which {home}? If not, rename it"),
    }))
}

impl Word {
    /// Whether some part of `name`, as in `edge_prob`, is this word, a synonym, or a slip for one.
    fn is_near(&self, name: &str) -> bool {
        let is_slip = |part: &str, own: &str| {
            let edits = match own.len() {
                ..5 => return part == own,
                5..8 => 1,
                _ => 2,
            };
            part.len().abs_diff(own.len()) <= edits && strsim::osa_distance(part, own) <= edits
        };
        name.split(|letter: char| !letter.is_alphabetic()).any(|part| {
            is_slip(part, self.name)
                || (part.len() > 3 && self.name.starts_with(part))
                || self
                    .synonyms
                    .iter()
                    .any(|own| part == *own || (own.len() > 6 && is_slip(part, own)))
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::graphs::{field, refusal};

    fn race(statements: &str) -> String {
        format!("digraph {{ s; {statements}; w [target=max]; l [target=min] }}")
    }

    #[test]
    fn names_are_read_in_any_case() {
        assert_eq!(field("stochastic", &race("s -> w [P=0.9]; s -> l"), "value"), r#""9/10""#);
        assert_eq!(field("stochastic", &race("s [Player=max]; s -> {w l}"), "value"), r#""1""#);
        assert_eq!(field("discounted:1/2", "digraph { a -> a [REWARD=1] }", "value"), r#""2""#);
    }

    #[test]
    fn a_slip_is_refused_with_the_right_name() {
        for (statements, cure) in [
            ("s -> w [prob=0.9]", "did you mean 'p'?"),
            ("s -> w [Probabilty=0.9]", "did you mean 'p'?"),
            ("s -> w [edge_prob=0.9]", "did you mean 'p'?"),
            ("s -> w [rewrad=1]", "did you mean 'reward'?"),
            ("s -> w [rewards=1]", "did you mean 'reward'?"),
            ("node [palyer=max]; t", "did you mean 'player'?"),
            ("s [owner=max]", "did you mean 'player'?"),
            ("s [prob=0.9]", "'p', which belongs on an edge"),
            ("s [p=0.9]", "belongs on an edge"),
            ("s -> w [player=max]", "belongs on a vertex"),
            ("s -> w [target=max]", "belongs on a vertex"),
            ("s -> w p=0.9", "belongs on an edge"),
            ("graph [reward=1]", "belongs on a vertex"),
            ("{s} [player=max]", "belongs on a vertex"),
            ("s -> w [dir=both]", "an edge for each way"),
            ("s -> w [dir=back]", "an edge for each way"),
            ("edge [dir=none]; s -> w", "an edge for each way"),
        ] {
            for game in ["stochastic", "discounted:1/2", "bidding", "bidding-mean", "committor"] {
                let message = refusal(game, &race(&format!("{statements}; s -> l")));
                assert!(message.contains(cure) && message.contains("line 1"), "{message}");
            }
        }
    }

    #[test]
    fn what_the_mover_would_not_use_is_refused() {
        for (game, statements, cure) in [
            ("stochastic", "s -> w [weight=9]; s -> l", "count"),
            ("committor", "s -> w [weight=9]; s -> l [weight=1]", "count"),
            ("discounted:1/2", "s [player=max]; s -> w [weight=9]; s -> l", "reward"),
            ("stochastic", "s [player=max]; s -> w [count=9]; s -> l", "write p"),
            ("stochastic", "s -> w [action=a]; s -> l [action=b]", "actions need a player"),
        ] {
            let message = refusal(game, &race(statements));
            assert!(message.contains(cure), "{message}");
        }
    }

    #[test]
    fn drawing_attributes_and_notes_are_ignored() {
        let statements = r#"rankdir=LR; layers="a:b"; node [layer=a, shape=box]; s [pos="1,2", note=x]
            s -> w [p=0.9, weight=5, dir=forward, constraint=false, target=_blank, tail_lp="1,1"]
            s -> l [weight=2, penwidth=2, headport=n, color=red, label="0.5", prob=""]"#;
        assert_eq!(field("stochastic", &race(statements), "value"), r#""9/10""#);
        let even = race("edge [weight=1]; s -> {w l}");
        assert_eq!(field("stochastic", &even, "value"), r#""1/2""#);
    }
}
