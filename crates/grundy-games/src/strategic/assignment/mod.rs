//! Sharing out a matching today, so that little is taken back when the market changes.

mod market;
#[cfg(test)]
mod tests;

use dashu_base::UnsignedAbs;
use dashu_int::UBig;
use grundy_exact::flow::{Network, SINK, SOURCE};
use grundy_exact::rational::common_denominator;

use crate::prelude::direct::*;
use market::{Graph, Market};

static ASSIGNMENT: Family = Family {
    name: "assignment",
    summary: "Share out a matching so that players lose least when the market changes",
    notation: "assignment FILE [WEIGHTS]",
    parameters: &[
        (
            "FILE",
            "a CSV table `scenario,probability,left,right` with a row for each edge, or for a player \
             alone; the scenario `now` is today, and each other has a probability in one of its rows",
        ),
        ("WEIGHTS", "a CSV table `player,weight`; a weight is 0 or more, and 1 if none is given"),
    ],
    rules: "The players form a bipartite graph, and a coalition is worth the size of its largest \
            matching. Payments are in the core if they total the worth of all, none is negative, and \
            the ends of each edge get 1 or more together. One of several graphs will follow today's, \
            with known probabilities; players may join or leave, but never change sides. Choose \
            payments in each graph's core so that the expected weighted loss of those who stay is \
            least.",
    method: "The linear program has a whole solution, which pays 1 to each player of a least vertex \
             cover. One exact minimum cut finds the covers of all the graphs, for thousands of players.",
    source: "Sanità and Verberk, arXiv 2506.01509. The objective comes from a summary of the paper, and \
             no value was compared with print.",
    fields: &[
        Field::new("value", "rational", "the least expected loss"),
        Field::new("worth", "integer", "the size of today's largest matching"),
        Field::new(
            "allocation",
            "object of integers",
            "an optimal payment, 0 or 1, to each of today's players",
        ),
        Field::new(
            "scenarios",
            "object of objects of integers",
            "for each scenario, the allocation that then follows",
        ),
    ],
    examples: &[
        "solve assignment example:market.csv",
        "solve assignment example:market.csv example:market-weights.csv",
    ],
    files: &[
        (
            "market.csv",
            "scenario,probability,left,right\nnow,,ann,bob\nrival,1/3,ann,bob\nrival,,cat,bob\n\
             suitor,2/3,ann,bob\nsuitor,,ann,dan\n",
        ),
        ("market-weights.csv", "player,weight\nann,5\n"),
    ],
    ..Family::direct(Kind::Strategic, |_| Ok(Game::direct(Assignment)))
};
register!(ASSIGNMENT);

/// No more scenarios are listed for people.
const MOST_LISTED: usize = 20;

struct Assignment;

/// The least expected loss, and whether each member of each graph is paid, today's first.
///
/// Each member of each graph is a node. A left player is paid when on the sink's side of the cut,
/// and a right player when on the source's. Paying costs more than all losses together, so the cut
/// pays a least cover of each graph, and among those choices loses least.
fn least_loss(market: &Market, budget: &Budget) -> Result<(Rational, Vec<Vec<bool>>)> {
    let mut nodes = 2;
    let starts = Vec::from_iter(market.graphs().map(|graph| {
        nodes += graph.members.len();
        nodes - graph.members.len()
    }));
    let mut losses = Vec::new();
    for (scenario, start) in market.scenarios.iter().zip(&starts[1..]) {
        for (seat, &player) in scenario.members.iter().enumerate() {
            let Some(today) = market.today.seat(player) else { continue };
            let (now, then, player) = (starts[0] + today, start + seat, &market.players[player]);
            let ends = if player.is_left { (then, now) } else { (now, then) };
            budget.spend(64)?;
            losses.push((ends, &scenario.chance * &player.weight));
        }
    }
    let scale = common_denominator(losses.iter().map(|(_, loss)| loss), budget)?;
    let (mut network, mut payment) = (Network::new(nodes), UBig::ONE);
    for ((from, to), loss) in losses {
        let whole = loss.numerator().unsigned_abs() * (&scale / loss.denominator());
        payment += &whole;
        network.add(from, to, whole, budget)?;
    }
    for (graph, start) in market.graphs().zip(&starts) {
        for (node, &player) in (*start..).zip(&graph.members) {
            let ends = if market.players[player].is_left { (SOURCE, node) } else { (node, SINK) };
            network.add(ends.0, ends.1, payment.clone(), budget)?;
        }
        // Paying one end is always cheaper than cutting the edge.
        for [left, right] in &graph.edges {
            network.add(start + left, start + right, &payment * 2u8, budget)?;
        }
    }
    let cut = network.minimum_cut(budget)?;
    let paid = market.graphs().zip(starts).map(|(graph, start)| {
        let sides = cut.with_source[start..].iter().zip(&graph.members);
        sides.map(|(&with_source, &player)| with_source != market.players[player].is_left).collect()
    });
    let paid = paid.collect();
    Ok((ratio(cut.capacity % payment, scale), paid))
}

fn allocation(market: &Market, graph: &Graph, paid: &[bool]) -> Value {
    let payments = paid.iter().map(|&is_paid| u8::from(is_paid).to_value());
    Value::object(graph.members.iter().map(|&player| &*market.players[player].name).zip(payments))
}

/// The members of a graph whose seats pass the test.
fn named(market: &Market, graph: &Graph, is_chosen: impl Fn(usize) -> bool) -> String {
    let seats = (0..graph.members.len()).filter(|&seat| is_chosen(seat));
    let names = seats.map(|seat| words::excerpt(&market.players[graph.members[seat]].name, 40));
    let names = Vec::from_iter(names);
    if names.is_empty() { "nobody".into() } else { some_of(&names, "and") }
}

fn changes(market: &Market, paid: &[Vec<bool>]) -> Vec<Vec<String>> {
    let mut rows = vec![["Scenario", "Chance", "Who loses their pay"].map(String::from).to_vec()];
    for (scenario, then) in market.scenarios.iter().zip(&paid[1..]).take(MOST_LISTED) {
        let was_paid = |player| market.today.seat(player).is_some_and(|seat| paid[0][seat]);
        let losers =
            named(market, scenario, |seat| !then[seat] && was_paid(scenario.members[seat]));
        rows.push(vec![words::excerpt(&scenario.name, 30), with_decimal(&scenario.chance), losers]);
    }
    if let more @ 1.. = market.scenarios.len().saturating_sub(MOST_LISTED) {
        rows.push(row("…", words::and_more(more)));
    }
    rows
}

impl Direct for Assignment {
    fn solve(&self, question: Question) -> Result<Report> {
        let budget = question.budget;
        let ([file, weights @ ..], ..=2) = (question.words, question.words.len()) else {
            refuse!(
                "name a CSV file of scenarios, such as example:market.csv, and perhaps of weights"
            )
        };
        let mut market = question.sheet(file, |sheet| Market::read(sheet, budget))?;
        if let [weights] = weights {
            question.sheet(weights, |sheet| market.read_weights(sheet, budget))?;
        }
        let (loss, paid) = least_loss(&market, budget)?;
        let worth = paid[0].iter().filter(|&&is_paid| is_paid).count();
        let later = market.scenarios.iter().zip(&paid[1..]);
        let later = later.map(|(graph, paid)| (&*graph.name, allocation(&market, graph, paid)));
        let mut report = Report::default();
        report.set("value", &loss).set("worth", worth);
        report.set("allocation", allocation(&market, &market.today, &paid[0]));
        report.set("scenarios", Value::object(later));
        let (title, loss) = (heading(question), with_decimal(&loss));
        report.prose.headline(format!("{title}: the least expected loss is {loss}.")).gap();
        report.prose.columns(vec![
            row("Worth today", format!("{worth}, among {}", words::count(paid[0].len(), "player"))),
            row("Pay 1 today to", named(&market, &market.today, |seat| paid[0][seat])),
        ]);
        report.prose.gap().columns(changes(&market, &paid));
        Ok(report)
    }

    fn basis(&self, _: &Report) -> Basis {
        Basis::theorem("the duality of matchings and vertex covers, and of flows and cuts")
    }
}
