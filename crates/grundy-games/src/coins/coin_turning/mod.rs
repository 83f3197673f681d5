//! Coin-turning games on a row of coins or on a poset.

mod nim_values;
mod poset;
mod shape;

use grundy_core::search::Store;
use grundy_core::{Error, Stop, completed};
use grundy_report::dot::DotGraph;
use grundy_report::value::Value;

use super::misere_turning::{Mask, MisereTurning};
use crate::family::Field;
use crate::prelude::*;
use crate::shapes::coins::{self, Coins};
use crate::teaching::{Fields, nim};
use nim_values::{CoinValues, Rule, each_set};
use poset::{Order, Poset};
use shape::{OrderedCoins, Wording};

static COIN_TURNING: Family = Family {
    name: "coin-turning",
    title: "Coin turning on a poset",
    summary: "Turn over a head, and some coins below it in a row or a poset",
    notation: "coin-turning:RULE[:POSET] [FILE] COINS",
    parameters: &[
        ("RULE", "`turtles`, `mock-turtles`, `ruler` or `ideal`"),
        (
            "POSET",
            "`divisors=N`, ascending, under divisibility; `subsets=N`, in order of bit mask, under \
             inclusion; or `asm=N`, the triples with x + y + z <= N - 2 in dictionary order, where \
             going up never raises x, y or the sum and never lowers z. With no POSET and no FILE \
             the coins lie in a row, lowest first",
        ),
        (
            "FILE",
            "a poset in DOT: `a -> b` puts a below b, and elements come in order of first mention",
        ),
        (
            "COINS",
            "`H` for heads or `T` for tails, for each element; on a poset, all heads if left out",
        ),
    ],
    rules: "A move picks a coin x that shows heads and turns it over, along with other coins below \
            it, whichever side they show. In `turtles` these are at most one coin, and in \
            `mock-turtles` at most two. In `ruler` they are all coins from some w up to x. In \
            `ideal` they are all coins below x. A table gives the value of each place in a row.",
    method: "The nim value is the nim sum of the values of the heads. These follow a formula in a \
             row of up to 100000 coins, and are computed from the bottom up in a poset of up to \
             16384. Misère play is sieved to 28 coins, and searched beyond.",
    source: "Ishikawa, Ohmoto, Tagawa and Takayama, Coin Turning Games on Partially Ordered Sets, \
             arXiv 2602.13558, of which only the abstract was read. The definitions are the usual \
             ones, as recalled, and no value was compared with print.",
    limits: &[
        ("100,000 coins or lamps written as letters", Past::BadInput),
        ("16,384 elements in a poset, and 64 bits in `divisors`", Past::BadInput),
    ],
    findings: &[Finding {
        paper: "Ishikawa, Ohmoto, Tagawa and Takayama, arXiv 2602.13558",
        commands: &["solve coin-turning:ideal:asm=4"],
        shows: "The ideal game on their poset has only 0 and 1 as values: `Coin values 0 0 0 \
                    1 1 1 1 1 1 1`.",
        standing: Standing::FromMemory,
    }],
    verbs: Verb::TABULATED,
    fields: &[Field::new(
        "coin_values",
        "list of integers",
        "for each element, the nim value when it is the only head; in normal play",
    )],
    opening: "coin-turning:<Rule=turtles or mock-turtles or ruler or ideal>:<Poset=divisors=12> \
              <Coins=HTHHTH>",
    examples: &[
        "solve coin-turning:ruler:divisors=12",
        "solve coin-turning:turtles:subsets=3 THTHHTTH",
        "solve coin-turning:ideal:asm=4",
        "solve coin-turning:mock-turtles example:pentagon.dot HTHHH",
        "table coin-turning:ideal --to 8",
    ],
    files: &[("pentagon.dot", "digraph {\n  o -> a -> b -> t\n  o -> c -> t\n}\n")],
    short_names: &[
        ShortName {
            name: "turning-turtles",
            title: "Turning Turtles",
            game: "coin-turning:turtles",
            summary: "Turn over a head, and at most one coin to its left",
            opening: "turning-turtles <Coins=THHTHTH>",
            study: "... --to 30",
            sketch: &[],
            examples: &["solve turning-turtles THTTHHTTTH"],
        },
        ShortName {
            name: "mock-turtles",
            title: "Mock Turtles",
            game: "coin-turning:mock-turtles",
            summary: "Turn over a head, and at most two coins to its left",
            opening: "mock-turtles <Coins=THHTHTH>",
            study: "... --to 30",
            sketch: &[],
            examples: &["solve mock-turtles THHTHTTH", "table mock-turtles --to 16"],
        },
        ShortName {
            name: "ruler",
            title: "Ruler",
            game: "coin-turning:ruler",
            summary: "Turn over neighbouring coins, of which the rightmost shows heads",
            opening: "ruler <Coins=HTHHTHH>",
            study: "... --to 32",
            sketch: &[],
            examples: &["solve ruler HTTHTHHT", "solve ruler THHTH --misere"],
        },
    ],
    ..Family::with(build)
};
register!(COIN_TURNING);

fn build(spec: &mut Spec) -> Result<Game> {
    const RULES: &str = "turtles, mock-turtles, ruler or ideal";
    let (rule, wording) = match spec.required(&format!("the RULE ({RULES})"))?.as_str() {
        "turtles" | "turning-turtles" => (Rule::Turtles, Wording::Each),
        "mock-turtles" => (Rule::MockTurtles, Wording::Each),
        "ruler" => (Rule::Ruler, Wording::Interval),
        "ideal" => (Rule::Ideal, Wording::AllBelow),
        other => refuse!("{} is not a rule; choose {RULES}", words::quoted(other)),
    };
    let order = poset(spec)?.map_or(Order::Chain, |poset| Order::Poset(Arc::new(poset)));
    let shape = OrderedCoins::new(order, wording);
    Ok(Game::impartial(CoinTurning { rule, shape }, TurningTheory::default()))
}

fn poset(spec: &mut Spec) -> Result<Option<Poset>> {
    if let Some(number) = spec.number("divisors")? {
        let Ok(number @ 1..) = u64::try_from(number) else {
            refuse!("divisors={number} must be at least 1, and below 2^64");
        };
        return Poset::divisors(number).map(Some);
    }
    if let Some(size) = spec.number("subsets")? {
        return Poset::subsets(size).map(Some);
    }
    match spec.number("asm")? {
        Some(size @ ..2) => refuse!("asm={size} must be at least 2"),
        Some(size) => Poset::alternating_sign(size).map(Some),
        None if spec.words.first().is_some_and(|word| names_a_file(word)) => {
            let budget = spec.budget;
            spec.file(|text| read_poset(text, budget)).map(Some)
        }
        None => Ok(None),
    }
}

/// A word with few letters other than H and T is taken for a mistyped row of coins.
fn names_a_file(word: &str) -> bool {
    let foreign = word.chars().filter(|&c| c.is_alphabetic() && !"HTht".contains(c)).count();
    word == "-" || word.contains(['.', '/', '\\', ':']) || 2 * foreign > word.chars().count()
}

fn read_poset(text: &str, budget: &Budget) -> Result<Poset> {
    let graph = DotGraph::parse(text, budget)?;
    if !graph.directed && !graph.edges.is_empty() {
        refuse!("a poset needs a `digraph`, in which `a -> b` puts a below b");
    }
    // A Hasse diagram is drawn without arrowheads.
    graph.confirm_arrows(&["none"])?;
    if graph.vertices.is_empty() {
        refuse!("the poset has no elements; write them as in `digraph {{ a -> b }}`");
    }
    let pairs: Vec<_> = graph.edges.iter().map(|edge| (edge.from, edge.to)).collect();
    Poset::generated(graph.vertices.into_iter().map(|vertex| vertex.name).collect(), &pairs)
}

struct CoinTurning {
    rule: Rule,
    shape: OrderedCoins,
}

#[derive(Default)]
struct TurningTheory {
    /// Misère play never needs them.
    values: Option<CoinValues>,
    /// For a poset, the bit of each coin in a mask. A coin's bit is above those of the coins below it.
    bits: Vec<usize>,
    misere: Option<MisereTurning>,
}

impl TurningTheory {
    fn values(&mut self, game: &CoinTurning, budget: &Budget) -> Result<&CoinValues> {
        Ok(match &mut self.values {
            Some(values) => values,
            none => none.insert(CoinValues::new(game.rule, &game.shape.order, budget)?),
        })
    }

    /// `None` if a head lies too high for a mask.
    fn misere_outcome(
        &mut self,
        game: &CoinTurning,
        at: &Position,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        let order = &game.shape.order;
        if let (Order::Poset(poset), true) = (order, self.bits.is_empty()) {
            self.bits = vec![0; poset.len()];
            poset.upwards().into_iter().enumerate().for_each(|(bit, coin)| self.bits[coin] = bit);
        }
        let mask_of = |coin: usize| {
            let bit = self.bits.get(coin).copied().unwrap_or(coin);
            (bit < Mask::BITS as usize).then(|| 1 << bit)
        };
        let Some(heads) = heads(at).map(mask_of).sum::<Option<Mask>>() else { return Ok(None) };
        let size = self.search_size(game, at, Convention::Misere);
        size.refuse_if_hopeless(Store::<Position>::LEAST_BYTES_EACH, budget)?;
        let misere = match &mut self.misere {
            Some(misere) if misere.covers(heads) => misere,
            stale => {
                let count = (Mask::BITS - heads.leading_zeros()).max(32).next_power_of_two();
                let tops = match order {
                    Order::Chain => (0..count as usize).collect(),
                    Order::Poset(poset) => poset.upwards(),
                };
                let mut sets = Vec::new();
                for top in tops.into_iter().take(count as usize) {
                    let mut own = Vec::new();
                    completed(each_set(game.rule, order, top, &mut |others| {
                        own.push(
                            others.iter().chain([&top]).filter_map(|&coin| mask_of(coin)).sum(),
                        );
                        Ok(())
                    }))?;
                    sets.push(own);
                }
                stale.insert(MisereTurning::new(sets))
            }
        };
        misere.outcome(heads, budget).map(Some)
    }
}

fn heads(position: &[Number]) -> impl Iterator<Item = usize> {
    Coins::of(position).heads().map(|coin| coin as usize)
}

/// Sends the move that turns `top` and `others`. `to` is room to work in.
fn send(
    from: &[Number],
    top: usize,
    others: &[usize],
    to: &mut Position,
    moves: &mut impl Moves<Position>,
) -> Flow {
    moves.budget().spend(others.len() as u64 / 8)?;
    to.clear();
    to.extend_from_slice(from);
    coins::turn(to, others.iter().chain([&top]).map(|&coin| coin as Number));
    moves.to(to)
}

impl CoinTurning {
    fn is_row(&self) -> bool {
        matches!(self.shape.order, Order::Chain)
    }

    /// What the coins are worth, for a student.
    fn values_in_words(&self) -> &'static str {
        match (self.rule, self.is_row()) {
            (Rule::Turtles, true) => "Coin n is worth n.",
            (Rule::MockTurtles, true) => {
                "The values are 1, 2, 4, 7, 8, 11, ...: the numbers with an odd count of 1s in binary."
            }
            (Rule::Ruler, true) => {
                "Coin n is worth the largest power of 2 that divides n, like the marks on a ruler."
            }
            (Rule::Ideal, true) => "Every move turns coin 1, so it is worth 1 and the others 0.",
            (Rule::Turtles, false) => {
                "A coin is worth its height: 1 at the bottom, then 2, and so on."
            }
            (Rule::MockTurtles, false) => {
                "From the bottom level up, coins are worth 1, 2, 4, 7, 8, 11, ..."
            }
            (Rule::Ruler | Rule::Ideal, false) => {
                "Work from the bottom up: a coin is worth the least number that is not the nim sum \
                 of the other coins in one of its moves."
            }
        }
    }

    /// The head to start from, and what the other coins must make up.
    fn nudge(
        &self,
        solver: &mut Solver<Self, TurningTheory>,
        from: &[Number],
        budget: &Budget,
    ) -> Result<String> {
        let mut winning = None;
        completed(solver.visit_moves_to_value(&[from.to_vec()], 0, budget, |_, to| {
            winning = to.first().cloned();
            Err(Stop::Enough)
        }))?;
        let turned = winning.map(|to| self.shape.turned_by(from, &to)).transpose()?;
        let top = turned.and_then(|coins| self.shape.order.greatest(&coins));
        let Some(top) = top.filter(|_| self.rule != Rule::Ideal) else { return Ok(String::new()) };
        let values = solver.theory_mut().values(self, budget)?;
        let (label, value, sum) = (self.shape.label(top), values.of(top), values.sum(heads(from)));
        Ok(format!(
            "Turning coin {label}, worth {value}, changes the nim sum from {sum} to {}. Which other \
             coins, if any, must turn with it to leave 0?",
            sum ^ value
        ))
    }
}

impl Impartial for CoinTurning {
    type Position = Position;

    fn moves(&self, from: &Position, moves: &mut impl Moves<Position>) -> Flow {
        if Coins::of(from).len() > coins::MOST_COINS {
            let message = format!("moves are listed for at most {} coins", coins::MOST_COINS);
            return Err(Error::out_of_reach(message).into());
        }
        let mut to = Vec::new();
        heads(from).try_for_each(|top| {
            each_set(self.rule, &self.shape.order, top, &mut |set| {
                send(from, top, set, &mut to, moves)
            })
        })
    }
}

impl Theory<CoinTurning> for TurningTheory {
    fn basis(&self, _: &CoinTurning, _: &Position, measure: Measure) -> Basis {
        Basis::theorem_if(measure.convention() == Convention::Normal, "the coin-turning theorem")
    }

    fn nim_value(
        &mut self,
        game: &CoinTurning,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Number>> {
        Ok(Some(match game.is_row() {
            // A table may name a place too far for an index.
            true => Coins::of(position)
                .heads()
                .fold(0, |sum, coin| sum ^ game.rule.chain_value(coin + 1)),
            false => self.values(game, budget)?.sum(heads(position)),
        }))
    }

    fn outcome(
        &mut self,
        game: &CoinTurning,
        at: &Position,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        if convention == Convention::Normal || Coins::of(at).len() > coins::MOST_COINS {
            return Ok(None);
        }
        self.misere_outcome(game, at, budget)
    }

    fn moves_to_value(
        &mut self,
        game: &CoinTurning,
        from: &Position,
        value: Number,
        moves: &mut impl Moves<Position>,
        budget: &Budget,
    ) -> Shortcut {
        let (values, mut to) = (self.values(game, budget)?, Vec::new());
        let change = values.sum(heads(from)) ^ value;
        for top in heads(from).filter(|_| change != 0) {
            let wanted = change ^ values.of(top);
            values.each_set_worth(top, wanted, budget, &mut |set| {
                send(from, top, set, &mut to, moves)
            })?;
        }
        Ok(true)
    }

    /// Any head may be turned alone, so the loser's choices alone reach this many positions.
    fn search_size(
        &self,
        game: &CoinTurning,
        position: &Position,
        convention: Convention,
    ) -> SearchSize {
        let is_searched = convention == Convention::Misere && game.rule != Rule::Ideal;
        let heads = if is_searched { Coins::of(position).heads().count() } else { 0 };
        SearchSize { positions: (heads as f64 / 2.0).min(100.0).exp2(), moves_each: 1.0 }
    }
}

impl Notation for CoinTurning {
    fn shape(&self) -> &dyn Shape {
        &self.shape
    }
}

impl Teaching<Self, TurningTheory> for CoinTurning {
    fn rule(&self) -> String {
        let below = if self.is_row() { "to its left" } else { "anywhere below it" };
        let more = match self.rule {
            Rule::Turtles => format!("You may also turn over one coin {below}, head or tail."),
            Rule::MockTurtles => {
                format!("You may also turn over one or two coins {below}, heads or tails.")
            }
            Rule::Ruler => format!(
                "You may also turn over one coin {below}, along with every coin between the two."
            ),
            Rule::Ideal => format!(
                "Every coin {} turns over too.",
                if self.is_row() { below } else { "below it" }
            ),
        };
        format!("Turn a head to tails. {more}")
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        let (order, coins) = (&self.shape.order, self.shape.turned_by(from, to)?);
        let Some(top) = order.greatest(&coins) else {
            refuse!("one of the coins that you turn must lie above all the others");
        };
        let (label, count) = (self.shape.label(top), coins.len());
        if !Coins::of(from).is_head(top as Number) {
            let highest = if self.is_row() { "rightmost" } else { "highest" };
            refuse!(
                "coin {label} shows tails, but the {highest} coin that you turn must show heads"
            );
        }
        match self.rule {
            Rule::Turtles if count > 2 => refuse!("a move turns at most two coins, not {count}"),
            Rule::MockTurtles if count > 3 => {
                refuse!("a move turns at most three coins, not {count}")
            }
            Rule::Ruler if order.interval(&coins).is_none() => {
                let low = self.shape.label(if coins[0] == top { coins[1] } else { coins[0] });
                refuse!(
                    "a move turns every coin from one up to another, as in 'turn {low} to {label}'"
                )
            }
            Rule::Ideal if order.below(top).len() + 1 != count => {
                refuse!("turning coin {label} turns every coin below it too")
            }
            _ => Ok(true),
        }
    }

    fn lesson(
        &self,
        solver: &mut Solver<Self, TurningTheory>,
        at: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Lesson>> {
        if convention == Convention::Misere {
            return Ok(None);
        }
        let values = solver.theory_mut().values(self, budget)?;
        let counting = || heads(at).filter(|&coin| values.of(coin) > 0);
        let labels = counting().map(|coin| format!("coin {}", self.shape.label(coin))).collect();
        let worth: Vec<Number> = counting().map(|coin| values.of(coin)).collect();
        let board = self.shape.board(Coins::of(at), Some(&|coin| values.of(coin)));
        let lesson = nim::by_coin_values(self.values_in_words(), board, labels, &worth);
        Ok(Some(Lesson { nudge: self.nudge(solver, at, budget)?, ..lesson }))
    }

    fn fields(
        &self,
        solver: &mut Solver<Self, TurningTheory>,
        at: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Fields> {
        if convention == Convention::Misere {
            return Ok(Vec::new());
        }
        let (values, coins) =
            (solver.theory_mut().values(self, budget)?, 0..Coins::of(at).len() as usize);
        Ok(vec![("coin_values", Value::list(coins.map(|coin| values.of(coin))))])
    }
}

#[cfg(test)]
mod tests;
