//! Coin removal: take away a head, and turn over its neighbours.

#[cfg(test)]
mod tests;

use dashu_int::UBig;
use grundy_report::alignment::abreast;
use grundy_report::dialogue::{Dialogue, Events};

use super::solitaire::{self, Outlook, Puzzle};
use crate::direct::Seating;
use crate::prelude::direct::*;
use crate::shapes::coins::pictures::{MOST_DRAWN, strips};
use crate::shapes::coins::{self, read_faces};
use crate::shapes::phrase::Phrase;

static COIN_REMOVAL: Family = Family {
    name: "coin-removal",
    summary: "Remove a head and turn over its neighbours, until no coin is left",
    notation: "coin-removal[:line|circle][:gaps=keep|close][:length=N] [COINS]",
    parameters: &[
        ("line, circle", "how the coins lie; a line by default"),
        (
            "gaps",
            "with `keep`, the default, coins across a hole are not neighbours; with `close` they \
             are pushed together after the turning",
        ),
        ("length", "without COINS, count the solvable strings of N coins, up to 10^6"),
        ("COINS", "a string of H and T, up to 20,000 long; coins keep their numbers, from 1"),
    ],
    rules: "Coins lie in a line or a circle. A move removes a coin that shows H, and turns over \
            its neighbours. The aim is to remove them all.",
    method: "A test on the string decides, and a solution removes any head that leaves the test \
             true. There must be an H. With holes, a line needs an odd number of H, and a circle \
             of three or more an even number. Closed up, a circle of two or more needs an odd \
             number of T. For a closed-up line put HH on both ends, and score each H as +1 if an \
             even number of T lie to its left, or else -1: the score must be no multiple of 3.",
    source: "Shelton and Siler, \"Variations of a Coin-Removal Problem\" (arXiv:math/0411052), of \
             which only the abstract was seen; American Mathematical Monthly problem 10459, for \
             the circle with holes. That a circle of two turns the other coin once is our choice. \
             The test for the closed-up line is from a public puzzle answer. Both closed-up tests \
             and their counts are proved in the manual, and were not compared with print.",
    verbs: &[Verb::Play, Verb::Solve],
    fields: &[
        Field::new("solvable", "boolean", "whether all the coins can be removed"),
        Field::new("moves", "list of integers", "an order of removal; null if there is none"),
        Field::new("first_moves", "list of integers", "every coin that starts some solution"),
        Field::new("why", "string", "the reason for the answer"),
        Field::new("count", "integer", "without COINS, how many of the 2^N strings are solvable"),
    ],
    examples: &[
        "solve coin-removal THHTH",
        "solve coin-removal:line:gaps=close HHTHTTHH",
        "solve coin-removal:circle:gaps=close:length=10",
        "play coin-removal:circle HTHTT",
    ],
    ..Family::direct(Kind::Puzzle, build)
};
register!(COIN_REMOVAL);

const MOST_COINS: usize = 20_000;
const MOST_COUNTED: Number = 1_000_000;

/// A longer solution is listed, and not drawn.
const MOST_MOVES_DRAWN: usize = 24;

fn build(spec: &mut Spec) -> Result<Game> {
    let is_circle = match spec.argument().as_deref() {
        None | Some("line") => false,
        Some("circle") => true,
        Some(other) => refuse!("{} is not expected; write line or circle", words::quoted(other)),
    };
    let closes = spec.switch("gaps", ["keep", "close"])?;
    let length = match spec.number("length")? {
        Some(length @ 1..=MOST_COUNTED) => Some(length as usize),
        Some(length) => refuse!("length is {length}, but must be from 1 to {MOST_COUNTED}"),
        None => None,
    };
    Ok(Game::direct(CoinRemoval { is_circle, closes, length }))
}

/// Each first place: whether its coin shows H, or `None` once it is gone.
type Row = Vec<Option<bool>>;

#[derive(Clone, Copy)]
struct CoinRemoval {
    is_circle: bool,
    closes: bool,
    length: Option<usize>,
}

fn heads(row: &[Option<bool>]) -> impl Iterator<Item = usize> {
    (0..row.len()).filter(|&place| row[place] == Some(true))
}

fn letter(coin: Option<bool>) -> char {
    coin.map_or('.', coins::letter)
}

impl CoinRemoval {
    fn read(&self, words: &[&str]) -> Result<Row> {
        let faces = read_faces(&words.concat().replace(' ', ""))?;
        match (faces.len(), self.length) {
            (0, _) => refuse!("give the coins, such as THHTH; or solve with :length=N for a count"),
            (len, Some(length)) if len != length => {
                refuse!("length is {length}, but the string has {}", words::count(len, "coin"))
            }
            (len, _) if len > MOST_COINS => {
                refuse!("there are {len} coins; the limit is {MOST_COINS}")
            }
            _ => Ok(faces.into_iter().map(Some).collect()),
        }
    }

    /// The coins that turn over when this one is removed.
    fn neighbours(&self, row: &Row, place: usize) -> Vec<usize> {
        let len = row.len();
        let reach = |room: usize| {
            let room = if self.is_circle { len - 1 } else { room };
            1..=if self.closes { room } else { room.min(1) }
        };
        let is_there = |place: &usize| row[*place].is_some();
        let left = reach(place).map(|far| (place + len - far) % len).find(is_there);
        let right = reach(len - 1 - place).map(|far| (place + far) % len).find(is_there);
        left.into_iter().chain(right.filter(|_| right != left)).collect()
    }

    /// Whether all the coins can be removed, and why.
    fn test(&self, row: &Row) -> (bool, String) {
        let (coins, shown) = (row.iter().flatten().count(), heads(row).count());
        let parity = |number: usize| ["even", "odd"][number % 2];
        if coins == 0 {
            (true, "No coin is left.".into())
        } else if shown == 0 {
            (false, "No coin shows H.".into())
        } else if coins == 1 {
            (true, "The only coin shows H.".into())
        } else if self.closes && self.is_circle {
            let tails = coins - shown;
            let rule = "A circle that closes up needs an odd number of T";
            (tails % 2 == 1, format!("{rule}, and {tails} is {}.", parity(tails)))
        } else if self.closes {
            let (mut score, mut sign) = (2i64, 1);
            for &is_head in row.iter().flatten().chain(&[true, true]) {
                if is_head { score += sign } else { sign = -sign }
            }
            let rule = "With HH put on both ends, an H scores +1 after an even number of T and -1 \
                        after an odd number. The score must be no multiple of 3";
            (score % 3 != 0, format!("{rule}, and it is {score}."))
        } else if coins < row.len() {
            self.test_pieces(row)
        } else {
            let wanted = usize::from(!self.is_circle || coins == 2);
            let kind = ["A circle needs an even", "A line needs an odd"][wanted];
            (shown % 2 == wanted, format!("{kind} number of H, and {shown} is {}.", parity(shown)))
        }
    }

    /// The holes leave separate lines.
    fn test_pieces(&self, row: &Row) -> (bool, String) {
        let cut = row.iter().position(Option::is_none).filter(|_| self.is_circle).unwrap_or(0);
        let opened = [&row[cut..], &row[..cut]].concat();
        let mut pieces = opened.split(Option::is_none).filter(|piece| !piece.is_empty());
        let rule = "Each piece between holes needs an odd number of H";
        match pieces.find(|piece| heads(piece).count().is_multiple_of(2)) {
            Some(piece) => {
                let letters = words::excerpt(&self.print(&piece.to_vec()), 30);
                (false, format!("{rule}, and {letters} has {}.", heads(piece).count()))
            }
            None => (true, format!("{rule}, and has one.")),
        }
    }

    /// The first `most` coins whose removal leaves a solvable row.
    fn good_moves(&self, row: &Row, most: usize, budget: &Budget) -> Result<Vec<usize>> {
        let mut good = Vec::new();
        for place in heads(row) {
            budget.spend(row.len() as u64)?;
            good.extend(self.test(&self.after(row, place)).0.then_some(place));
            if good.len() == most {
                break;
            }
        }
        Ok(good)
    }

    fn count(&self, length: usize) -> UBig {
        let half = UBig::ONE << (length - 1);
        match (self.is_circle, self.closes) {
            (false, true) => (half << 2) / 3u8,
            (true, false) if length >= 3 => half - 1u8,
            (true, true) if length >= 2 => half - length % 2,
            _ => half,
        }
    }

    /// The row before each move, with a mark under the coin that goes.
    fn show_solution(&self, start: &Row, order: &[usize]) -> Vec<String> {
        let mut row = start.clone();
        abreast(order.iter().map(|&place| {
            let board = vec![self.print(&row), format!("{:place$}^", "")];
            row = self.after(&row, place);
            board
        }))
    }
}

impl Direct for CoinRemoval {
    fn solve(&self, question: Question) -> Result<Report> {
        let mut report = Report::default();
        if let (Some(length), []) = (self.length, question.words) {
            let count = self.count(length);
            let answer = format!(
                "{}: {} of the 2^{length} strings can be solved.",
                heading(question),
                words::abridged(&count)
            );
            report.set("count", count).prose.headline(answer);
            return Ok(report);
        }
        let row = self.read(question.words)?;
        let outlook = self.outlook(&row, question.budget)?;
        let numbered = |places: &Vec<usize>| places.iter().map(|at| at + 1).collect::<Vec<_>>();
        let first_moves = numbered(&self.good_moves(&row, row.len(), question.budget)?);
        report
            .set("solvable", outlook.solvable)
            .set("moves", outlook.solution.as_ref().map(numbered))
            .set("first_moves", &first_moves)
            .set("why", &outlook.why);
        let prose = report
            .prose
            .headline(format!("{}: {}", heading(question), outlook.verdict()))
            .say(&outlook.why);
        if let Some(order) = &outlook.solution {
            prose.gap().columns(vec![
                vec!["Remove in turn".into(), words::joined(numbered(order), ", ")],
                vec!["A solution can start with".into(), words::series(first_moves, "or")],
            ]);
            if order.len() <= MOST_MOVES_DRAWN {
                prose.picture(&self.show_solution(&row, order));
            }
        }
        Ok(report)
    }

    fn play(
        &self,
        asked: Question,
        seat: Seating,
        events: &mut Events,
    ) -> Result<Box<dyn Dialogue>> {
        let row = self.read(asked.words)?;
        if row.len() > MOST_DRAWN {
            refuse!("a game has at most {MOST_DRAWN} coins, and this has {}", row.len());
        }
        solitaire::play(*self, row, seat, asked.budget, events)
    }

    fn basis(&self, _: &Report) -> Basis {
        Basis::theorem("the invariants of coin removal")
    }
}

impl Puzzle for CoinRemoval {
    type State = Row;
    type Move = usize;

    fn rules(&self) -> String {
        let ends = if self.is_circle { " The two ends join in a circle." } else { "" };
        let gaps = match self.closes {
            true => "Gaps close up, so coins across one are neighbours.",
            false => "Coins across a hole are not neighbours.",
        };
        format!(
            "A move removes a coin that shows H, and turns over its neighbours.{ends} {gaps} Remove them all."
        )
    }

    fn how_to_move(&self) -> String {
        "Type the number of a coin, as in '2' or 'remove coin 2'.".into()
    }

    fn idea(&self) -> &'static str {
        match (self.closes, self.is_circle) {
            (false, _) => {
                "Holes cut the coins into separate lines. Try lines of one, two and three coins, \
                 and count the H in those that you can clear."
            }
            (true, true) => {
                "Count the T before and after a move: what stays the same? And never leave only T."
            }
            (true, false) => {
                "A move between two coins can only go wrong by leaving no H. It is a move at an \
                 end that needs care."
            }
        }
    }

    fn print(&self, row: &Row) -> String {
        row.iter().copied().map(letter).collect()
    }

    fn draw(&self, row: &Row) -> Vec<String> {
        let shown = (1..).zip(row).filter(|(_, coin)| coin.is_some() || !self.closes);
        let (numbers, faces) =
            shown.map(|(n, &coin): (usize, _)| (n.to_string(), letter(coin).to_string())).unzip();
        strips(&[(String::new(), ' ', faces), ("coin".into(), ' ', numbers)])
    }

    fn is_solved(&self, row: &Row) -> bool {
        row.iter().all(Option::is_none)
    }

    fn moves(&self, row: &Row, _: &Budget) -> Result<Vec<usize>> {
        Ok(heads(row).collect())
    }

    fn after(&self, row: &Row, place: usize) -> Row {
        let mut next = row.clone();
        next[place] = None;
        for beside in self.neighbours(row, place) {
            next[beside] = row[beside].map(|is_head| !is_head);
        }
        next
    }

    fn read_move(&self, row: &Row, line: &str, _: &Budget) -> Result<usize> {
        let mut phrase = Phrase::new(line, &["remove", "take", "away", "coin", "head", "number"]);
        let Some(place) = phrase.index("coin", row.len())?.filter(|_| phrase.is_done()) else {
            refuse!("{} is not a move; type the number of one coin", words::quoted(line));
        };
        match row[place] {
            Some(true) => Ok(place),
            Some(false) => {
                refuse!("only a coin that shows H may go, and coin {} shows T", place + 1)
            }
            None => refuse!("coin {} is gone already; coins keep their first numbers", place + 1),
        }
    }

    fn say_move(&self, place: usize) -> String {
        format!("remove {}", place + 1)
    }

    fn point_to(&self, row: &Row, place: usize) -> String {
        let half = row.len().div_ceil(2);
        let (first, last) = if place < half { (1, half) } else { (half + 1, row.len()) };
        format!("Look among the places from {first} to {last}.")
    }

    fn outlook(&self, row: &Row, budget: &Budget) -> Result<Outlook<usize>> {
        let ((solvable, why), mut rest, mut order) = (self.test(row), row.clone(), Vec::new());
        while solvable && !self.is_solved(&rest) {
            let Some(&place) = self.good_moves(&rest, 1, budget)?.first() else {
                return Err(Error::out_of_reach("the test promises a solution, but leads to none"));
            };
            rest = self.after(&rest, place);
            order.push(place);
        }
        Ok(Outlook { solvable: Some(solvable), solution: solvable.then_some(order), why })
    }
}
