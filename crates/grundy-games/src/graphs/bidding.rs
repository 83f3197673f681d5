//! The players bid for every move of a token, which Max wants to bring to a target.

use std::cmp::Ordering;

use grundy_exact::bidding::{Race, coin_toss};
use grundy_exact::rational;
use grundy_exact::stochastic::{self, Payoff, Player, Vertex};

use super::game_graph::answers::{afford_digits, both_best};
use super::game_graph::auctions::{MOVES, TAU, tau_of};
use super::game_graph::{GameGraph, START};
use crate::prelude::direct::*;

static BIDDING: Family = Family {
    name: "bidding",
    summary: "Bid for each move on your graph, and bring the token to a target",
    notation: "bidding[:RULE][:tau=T] FILE [START]",
    parameters: &[
        ("RULE", "`richman` (the default), `poorman` or `taxman`"),
        TAU,
        ("FILE", "a graph in DOT, of which only the edges and `target` are read"),
        START,
    ],
    rules: "Both players make a sealed bid. The higher bidder pays it and moves the token: to the \
            opponent under `richman`, to the bank under `poorman`, and a part T to the opponent under \
            `taxman`. Max wins at a `target=max`, and loses at any other end or if play goes on for \
            ever. A vertex's threshold is the share of all the money above which Max wins and below \
            which he loses.",
    method: "Richman thresholds are exact: each is the chance that Max fails if a fair coin picks \
             every mover. The others are floats within 1e-9, bracketed from both sides. Thousands of \
             vertices.",
    source: "Avni, Henzinger and Chonev, arXiv 1705.01433, and Avni, Henzinger and Žikelić, arXiv \
             1905.03835, of which only the openings were seen; the theory is by Lazarus and others. \
             No value was compared with print.",
    fields: &[
        Field::new("value", "rational or float", "the threshold of START"),
        Field::new("thresholds", "object of rationals or floats", "the threshold of every vertex"),
        Field::new(
            "bids",
            "object of rationals or floats",
            "the bid at the threshold, as a share of all the money, at every vertex but the ends",
        ),
        MOVES,
    ],
    examples: &[
        "solve bidding example:tug-of-war.dot",
        "solve bidding:poorman example:tug-of-war.dot left",
        "solve bidding:taxman:tau=1/2 example:tug-of-war.dot right",
    ],
    files: &[("tug-of-war.dot", TUG_OF_WAR)],
    ..Family::direct(Kind::Graph, build)
};
register!(BIDDING);

const TUG_OF_WAR: &str = "\
// Max pulls the token to the left, and Min to the right. Max has a short cut.
digraph {
  middle -> {left right}
  left -> {won middle}
  right -> {middle far}
  far -> {left right lost}
  won [target=max]
  lost [target=min]
}
";

fn build(spec: &mut Spec) -> Result<Game> {
    let rule = spec.argument();
    Ok(Game::direct(Bidding { tau: tau_of(rule.as_deref(), "richman, poorman or taxman", spec)? }))
}

struct Bidding {
    tau: Rational,
}

/// A share of all the money at each vertex.
enum Shares {
    Exact(Vec<Rational>),
    Floats(Vec<f64>),
}

impl Shares {
    fn cell(&self, at: usize) -> String {
        match self {
            Self::Exact(shares) => fitted(&shares[at], 30),
            Self::Floats(shares) => roughly(shares[at], 6),
        }
    }

    fn field(&self, graph: &GameGraph, vertices: &[usize], budget: &Budget) -> Result<Value> {
        match self {
            Self::Exact(shares) => {
                graph.fractions(vertices.iter().map(|&at| (at, &shares[at])), budget)
            }
            Self::Floats(shares) => {
                Ok(graph.by_vertex(vertices.iter().map(|&at| (at, shares[at]))))
            }
        }
    }
}

struct Answer {
    graph: GameGraph,
    thresholds: Shares,
    bids: Shares,
    /// Max's exit and Min's.
    moves: Vec<Option<[usize; 2]>>,
}

impl Bidding {
    fn answer(&self, question: Question) -> Result<Answer> {
        let (graph, budget) = (GameGraph::read(question)?, question.budget);
        let targets = graph.targets(&[Player::Max])?;
        let exits =
            |at: usize| if targets[at].is_none() { graph.successors(at) } else { Vec::new() };
        let race = &Race {
            successors: graph.vertices().map(exits).collect(),
            is_goal: targets.iter().map(|target| *target == Some(Player::Max)).collect(),
        };
        let ends =
            |at: usize, exits: [usize; 2]| exits.map(|exit| race.successors[at][exit] as usize);
        if self.tau.is_one() {
            let shares = richman(race, budget)?;
            let moves =
                best_moves(race, |a, b| shares[a].cmp(&shares[b]), |a, b| shares[a] == shares[b]);
            let bid = |at: usize| {
                budget.spend(rational::steps(&shares[at]))?;
                Ok(moves[at].map_or(Rational::ZERO, |own| &shares[ends(at, own)[1]] - &shares[at]))
            };
            let bids = Shares::Exact(graph.vertices().map(bid).collect::<Result<_>>()?);
            return Ok(Answer { graph, thresholds: Shares::Exact(shares), bids, moves });
        }
        let tau = to_float(&self.tau);
        let (shares, slack) = race.thresholds(tau, budget)?;
        let is_near = |a: usize, b: usize| (shares[a] - shares[b]).abs() <= slack;
        let moves = best_moves(race, |a, b| shares[a].total_cmp(&shares[b]), is_near);
        let bid = |at: usize| {
            let own = race.successors[at].iter().map(|&to| shares[to as usize]);
            let spread = (own.clone().fold(0.0, f64::max) - own.fold(1.0, f64::min)).max(0.0);
            spread / (1.0 + tau + (1.0 - tau) * spread)
        };
        let bids = Shares::Floats(graph.vertices().map(bid).collect());
        Ok(Answer { graph, thresholds: Shares::Floats(shares), bids, moves })
    }
}

fn richman(race: &Race, budget: &Budget) -> Result<Vec<Rational>> {
    let (count, mut game) = (race.is_goal.len(), coin_toss(&race.successors, &ratio(1, 2u8)));
    (0..count).filter(|&at| race.is_goal[at]).for_each(|at| game[at] = Vertex::goal());
    let wins = stochastic::solve(&game, &Payoff::Reach, budget)?.values;
    Ok(wins[..count].iter().map(|win| Rational::ONE - win).collect())
}

/// Max goes to the lowest threshold and Min to the highest. Among equals Max takes the shortest way
/// to a target, or he might circle for ever.
fn best_moves(
    race: &Race,
    order: impl Fn(usize, usize) -> Ordering,
    is_equal: impl Fn(usize, usize) -> bool,
) -> Vec<Option<[usize; 2]>> {
    let extremes = |to: &Vec<u32>| {
        let order = |a: usize, b: usize| order(to[a] as usize, to[b] as usize);
        Some([
            (0..to.len()).min_by(|&a, &b| order(a, b))?,
            (0..to.len()).min_by(|&a, &b| order(b, a))?,
        ])
    };
    let moves = Vec::from_iter(race.successors.iter().map(extremes));
    let ways = race.ways(&race.is_goal, |from, to| {
        moves[from].is_some_and(|[low, _]| is_equal(race.successors[from][low] as usize, to))
    });
    moves
        .iter()
        .zip(ways)
        .map(|(own, way)| own.map(|[low, high]| [way.unwrap_or(low), high]))
        .collect()
}

impl Direct for Bidding {
    fn solve(&self, question: Question) -> Result<Report> {
        let (Answer { graph, thresholds, bids, moves }, budget) =
            (self.answer(question)?, question.budget);
        let (value, shown, _claim) = match &thresholds {
            Shares::Exact(shares) => {
                let claim = afford_digits(shares.iter().chain(shares), budget)?;
                (shares[graph.start].to_value(), with_decimal(&shares[graph.start]), Some(claim))
            }
            Shares::Floats(shares) => {
                (shares[graph.start].to_value(), roughly(shares[graph.start], 9), None)
            }
        };
        let all = Vec::from_iter(graph.vertices());
        let inner = Vec::from_iter(graph.vertices().filter(|&at| moves[at].is_some()));
        let mut report = Report::default();
        report.put("value", value).put("thresholds", thresholds.field(&graph, &all, budget)?);
        report
            .put("bids", bids.field(&graph, &inner, budget)?)
            .put("moves", graph.moves_of_both(&moves));
        let (title, start) = (heading(question), graph.short_name(graph.start));
        report.prose.headline(format!("{title}: from {start}, the threshold is {shown}."));
        report
            .prose
            .say("Max wins with more than that share of all the money, and loses with less.");
        graph.tabulate(
            &mut report.prose,
            &["Threshold", "Bid", "Max moves to", "Min moves to"],
            |at| {
                let bid = moves[at].map(|_| bids.cell(at)).unwrap_or_default();
                [[thresholds.cell(at), bid], graph.move_cells(at, moves[at])].concat()
            },
        );
        if let Shares::Floats(_) = thresholds {
            report.prose.gap().say(format!("{FLOATS} They are within 1e-9."));
        }
        Ok(report)
    }

    fn dot(&self, question: Question) -> Result<String> {
        let Answer { graph, thresholds, moves, .. } = self.answer(question)?;
        graph.drawn(|at| thresholds.cell(at), both_best(&moves), question.budget)
    }

    fn basis(&self, _: &Report) -> Basis {
        Basis::theorem("the threshold theorem of Lazarus, Loeb, Propp, Stromquist and Ullman")
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::graphs::{field, float, number, random_graph, refusal, solve};

    /// A path with Max's target at 0 and Min's at `last`, started from `start`.
    fn path(start: usize, last: usize) -> String {
        let edges = String::from_iter((1..=last).map(|at| format!("{} -- {at}\n", at - 1)));
        format!("graph {{ {start}\n{edges} 0 [target=max] {last} [target=min] }}")
    }

    fn shares(game: &str, graph: &str, name: &str) -> Vec<f64> {
        let report = solve(game, graph).unwrap();
        report.fields().get(name).unwrap().entries().iter().map(|(_, own)| float(own)).collect()
    }

    #[test]
    fn a_poorman_threshold_can_be_the_golden_ratio() {
        let threshold = number("bidding:poorman", &path(2, 3), "value");
        assert!((threshold - (5f64.sqrt() - 1.0) / 2.0).abs() < 1e-12);
    }

    #[test]
    fn a_long_path_is_bracketed_too() {
        assert_eq!(field("bidding", &path(100, 1000), "value"), r#""1/10""#);
        // The two halves mirror each other.
        for game in ["bidding:poorman", "bidding:taxman:tau=1/2"] {
            assert!((number(game, &path(300, 600), "value") - 0.5).abs() < 1e-9);
        }
    }

    #[test]
    fn a_slight_tax_changes_the_exact_thresholds_only_slightly() {
        for size in 5..40 {
            let graph = random_graph(size, 3).replace('}', "1 [target=max] 2 [target=min] }");
            for name in ["thresholds", "bids"] {
                let near = shares("bidding:taxman:tau=0.999999999999", &graph, name);
                let exact = shares("bidding", &graph, name);
                assert!(near.iter().zip(exact).all(|(near, exact)| (near - exact).abs() < 1e-9));
            }
        }
    }

    #[test]
    fn among_equal_thresholds_max_heads_for_the_target() {
        let graph = "digraph { a -> {a b}; b -> {a goal}; goal [target=max] }";
        for game in ["bidding", "bidding:poorman"] {
            let moves = r#"{"a":{"max":"b","min":"a"},"b":{"max":"goal","min":"a"}}"#;
            assert_eq!(field(game, graph, "moves"), moves);
            assert_eq!(number(game, graph, "value"), 0.0);
        }
    }

    #[test]
    fn only_taxman_has_a_tau_and_it_is_a_share() {
        for rule in ["taxman", "taxman:tau=2", "taxman:tau=-1", "poorman:tau=1/2", "beggarman"] {
            refusal(&format!("bidding:{rule}"), &path(1, 2));
        }
        assert_eq!(field("bidding:taxman:tau=1", &path(1, 3), "value"), r#""1/3""#);
    }
}
