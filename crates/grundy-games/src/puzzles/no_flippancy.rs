//! The No-Flippancy game: Penney's game with the coin replaced by the players' own wishes.

use grundy_report::alignment::flowed_start;

use crate::prelude::direct::*;
use crate::shapes::coins::pictures::{MOST_LISTED, strips};
use crate::shapes::coins::{self, read_faces};

static NO_FLIPPANCY: Family = Family {
    name: "no-flippancy",
    summary: "Two players in turn add the letter that their own string of H and T needs next",
    notation: "no-flippancy[:length=N] [FIRST [SECOND]]",
    parameters: &[
        ("FIRST, SECOND", "the players' strings; with FIRST alone, every reply is tried"),
        ("length", "with no string, every pair of strings of N letters is tried"),
    ],
    rules: "Two players own different strings of H and T, of one length. In turn they add a letter \
            to a shared sequence, with no choice: the mover finds the longest end of the sequence \
            that begins their own string, and adds its next letter. The owner of the first string \
            to appear wins, whoever added the last letter. The game may go on for ever.",
    method: "Each string is matched by its Knuth-Morris-Pratt automaton. The longer of the two \
             matches fixes the other, so there are fewer than 4n states, and a game that lasts 4n \
             turns is endless. One game takes linear time. Replies are tried up to 22 letters, \
             and all pairs up to 14.",
    source: "Agarwal, Borodin, Duncan, Ji, Khovanova and others, \"The No-Flippancy Game\" \
             (arXiv:2006.09588), with the rule as Khovanova's blog states it. The counts and the \
             longest games are computed here, and were not compared with print.",
    fields: &[
        Field::new("winner", "string", "first, second, or none if the game is endless"),
        Field::new("length", "integer", "the number of turns; null if the game is endless"),
        Field::new("sequence", "string", "the letters played, or those before the cycle"),
        Field::new("cycle", "string", "the letters that then repeat for ever; null if it ends"),
        Field::new(
            "counts",
            "object of integers",
            "of all replies or pairs, how many have each winner",
        ),
        Field::new("winning_replies", "list of strings", "the strings that beat FIRST"),
        Field::new("longest", "integer", "of all pairs, the turns of the longest game that ends"),
    ],
    examples: &[
        "solve no-flippancy HHTT THHH",
        "solve no-flippancy HTTH",
        "solve no-flippancy:length=4",
    ],
    ..Family::direct(Kind::Puzzle, build)
};
register!(NO_FLIPPANCY);

const LONGEST_ANSWERED: usize = 22;
const LONGEST_IN_CENSUS: Number = 14;

const WINNERS: [&str; 3] = ["first", "second", "none"];
const ENDLESS: usize = 2;

fn build(spec: &mut Spec) -> Result<Game> {
    match spec.number("length")? {
        Some(0) => refuse!("length is 0, but a string has at least one letter"),
        length => Ok(Game::direct(NoFlippancy { length })),
    }
}

struct NoFlippancy {
    length: Option<Number>,
}

/// A string, with H as true, and for each length matched so far the length after T and after H.
struct Player {
    string: Vec<bool>,
    next: Vec<[u32; 2]>,
}

impl Player {
    fn new(string: Vec<bool>) -> Self {
        let (mut next, mut fallback) = (vec![[0; 2]; string.len()], 0);
        for (matched, &letter) in string.iter().enumerate() {
            let on_miss = next[fallback];
            next[matched] = on_miss;
            next[matched][usize::from(letter)] = matched as u32 + 1;
            fallback = on_miss[usize::from(letter)] as usize;
        }
        Self { string, next }
    }

    /// The string that has this place, from 0, in dictionary order.
    fn numbered(number: usize, length: usize) -> Self {
        Self::new((0..length).rev().map(|bit| number >> bit & 1 == 0).collect())
    }
}

/// A game in progress.
struct Duel<'a> {
    players: [&'a Player; 2],
    matched: [usize; 2],
    turns: usize,
}

impl<'a> Duel<'a> {
    fn new(players: [&'a Player; 2]) -> Self {
        Self { players, matched: [0; 2], turns: 0 }
    }

    fn turn(&mut self) -> bool {
        let mover = self.turns % 2;
        let letter = self.players[mover].string[self.matched[mover]];
        for (matched, player) in self.matched.iter_mut().zip(self.players) {
            *matched = player.next[*matched][usize::from(letter)] as usize;
        }
        self.turns += 1;
        letter
    }

    /// Plays until someone wins or a state must have come twice, and gives the index of the winner.
    fn finish(&mut self, mut record: impl FnMut(bool)) -> usize {
        let length = self.players[0].string.len();
        while self.turns < 4 * length {
            record(self.turn());
            if let Some(winner) = self.matched.iter().position(|&matched| matched == length) {
                return winner;
            }
        }
        ENDLESS
    }

    /// Cuts the letters of an endless game to those before its cycle, and returns the cycle.
    fn split_cycle(&mut self, letters: &mut Vec<bool>) -> Vec<bool> {
        let (state, mut start) = (self.matched, letters.len());
        while letters.len() == start || self.matched != state {
            letters.extend([self.turn(), self.turn()]);
        }
        let lap = &letters[start..];
        let repeats =
            |&by: &usize| lap.len().is_multiple_of(by) && lap[by..] == lap[..lap.len() - by];
        let period = (1..lap.len()).find(repeats).unwrap_or(lap.len());
        while start > 0 && letters[start - 1] == letters[start - 1 + period] {
            start -= 1;
        }
        letters.truncate(start + period);
        letters.split_off(start)
    }
}

fn spelt(letters: &[bool]) -> String {
    letters.iter().map(|&is_head| coins::letter(is_head)).collect()
}

fn one_game(title: &str, players: [&Player; 2], budget: &Budget) -> Result<Report> {
    let length = players[0].string.len();
    let _claim = budget.reserve(48 * length)?;
    budget.spend(8 * length as u64)?;
    let (mut duel, mut letters) = (Duel::new(players), Vec::new());
    let winner = duel.finish(|letter| letters.push(letter));
    let cycle = (winner == ENDLESS).then(|| spelt(&duel.split_cycle(&mut letters)));
    let (sequence, mut report) = (spelt(&letters), Report::default());
    report
        .set("winner", WINNERS[winner])
        .set("length", cycle.is_none().then_some(letters.len()))
        .set("sequence", &sequence)
        .set("cycle", &cycle);
    let (prose, short) = (&mut report.prose, |text: &str| words::excerpt(text, 60));
    if let Some(cycle) = &cycle {
        let before = if sequence.is_empty() { "" } else { " and then " };
        let run = format!("The sequence is {}{before}{} for ever.", short(&sequence), short(cycle));
        prose.headline(format!("{title}: nobody wins, as the game never ends.")).say(run);
        return Ok(report);
    }
    let turns = words::count(letters.len(), "turn");
    prose.headline(format!("{title}: the {} player wins, after {turns}.", WINNERS[winner]));
    prose.say(format!("The sequence is {}.", short(&sequence)));
    if letters.len() <= MOST_LISTED {
        let row = |seat: usize| {
            let own = |(turn, letter)| String::from(if turn % 2 == seat { letter } else { ' ' });
            (
                format!("{} adds", WINNERS[seat]),
                ' ',
                sequence.chars().enumerate().map(own).collect(),
            )
        };
        prose.picture(&strips(&[row(0), row(1)]));
    }
    Ok(report)
}

/// A report that starts with the answer and the number of games that each player wins.
fn tally(answer: String, counts: [u64; 3]) -> Report {
    let mut report = Report::default();
    report.set("counts", Value::object(WINNERS.into_iter().zip(counts.map(|n| n.to_value()))));
    let labels = ["First player wins", "Second player wins", "The game never ends"];
    let rows = labels.iter().zip(counts).map(|(label, n)| row(*label, n.to_string()));
    report.prose.headline(answer).gap().columns(rows.collect());
    report
}

fn replies(title: &str, first: &Player, budget: &Budget) -> Result<Report> {
    let length = first.string.len();
    if length > LONGEST_ANSWERED {
        return Err(Error::out_of_reach(format!(
            "every reply is tried only up to {LONGEST_ANSWERED} letters, and this string has \
             {length}; give the second string too"
        )));
    }
    let _claim = budget.reserve(160 << length)?;
    let (mut counts, mut winning) = ([0; 3], Vec::new());
    let all = (0..1 << length).map(|number| Player::numbered(number, length));
    for second in all.filter(|second| second.string != first.string) {
        budget.spend(4 * length as u64)?;
        let winner = Duel::new([first, &second]).finish(|_| ());
        counts[winner] += 1;
        winning.extend((winner == 1).then(|| spelt(&second.string)));
    }
    let others = (1u64 << length) - 1;
    let mut report =
        tally(format!("{title}: it loses to {} of the {others} replies.", counts[1]), counts);
    if !winning.is_empty() {
        let listed = flowed_start(winning.iter());
        report.prose.gap().say("These replies win:").verbatim(&listed);
    }
    report.set("winning_replies", winning);
    Ok(report)
}

fn census(title: &str, length: Number, budget: &Budget) -> Result<Report> {
    if length > LONGEST_IN_CENSUS {
        let limit =
            format!("every pair is tried only up to length={LONGEST_IN_CENSUS}, not {length}");
        return Err(Error::out_of_reach(limit));
    }
    let length = length as usize;
    let _claim = budget.reserve((80 + 9 * length) << length)?;
    let players: Vec<_> = (0..1 << length).map(|number| Player::numbered(number, length)).collect();
    let (mut counts, mut longest) = ([0; 3], (0, [0; 2]));
    // Swapping H and T changes nothing, so the first string may as well start with H.
    let half = players.len() / 2;
    for first in 0..half {
        budget.spend((4 * length * players.len()) as u64)?;
        budget.report_progress(first as u64, half as u64);
        for second in (0..players.len()).filter(|&second| second != first) {
            let mut duel = Duel::new([&players[first], &players[second]]);
            let winner = duel.finish(|_| ());
            counts[winner] += 2;
            if winner != ENDLESS && duel.turns > longest.0 {
                longest = (duel.turns, [first, second]);
            }
        }
    }
    let (pairs, turns) = (counts.iter().sum::<u64>(), words::count(longest.0, "turn"));
    let answer = format!(
        "{title}: the first player wins with {} of the {pairs} pairs of strings.",
        counts[0]
    );
    let [first, second] = longest.1.map(|number| spelt(&players[number].string));
    let mut report = tally(answer, counts);
    let record =
        format!("The longest game that ends takes {turns}, as {first} against {second} does.");
    report.set("longest", longest.0).prose.gap().say(record);
    Ok(report)
}

impl Direct for NoFlippancy {
    fn solve(&self, question: Question) -> Result<Report> {
        let strings = question.words.iter().flat_map(|word| word.split([' ', ',']));
        let strings = strings.filter(|string| !string.is_empty());
        let (mut players, mut length) = (Vec::new(), self.length);
        for string in strings {
            players.push(Player::new(read_faces(string)?));
            let wanted = *length.get_or_insert(string.len() as Number);
            if string.len() as Number != wanted {
                let (string, len) = (words::quoted(string), string.len());
                refuse!("the strings must have one length, {wanted}, but {string} has {len}");
            }
        }
        let title = &heading(question);
        match (&players[..], length) {
            ([], Some(length)) => census(title, length, question.budget),
            ([first], _) => replies(title, first, question.budget),
            ([first, second], _) if first.string == second.string => {
                refuse!(
                    "both strings are {}; they must differ",
                    words::quoted(&spelt(&first.string))
                )
            }
            ([first, second], _) => one_game(title, [first, second], question.budget),
            _ => refuse!("give two strings such as HHTT THHH, or one, or none with :length=N"),
        }
    }

    fn basis(&self, _: &Report) -> Basis {
        Basis::Search
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{field_json, refusal};

    /// The winner and the letters of the first 60 turns, from the rule as it is worded.
    fn replay(strings: [&str; 2]) -> (&'static str, String) {
        let mut sequence = String::new();
        for own in strings.iter().cycle().take(60) {
            let matched = (0..own.len()).rfind(|&len| sequence.ends_with(&own[..len])).unwrap();
            sequence += &own[matched..=matched];
            if let Some(winner) = strings.iter().position(|string| sequence.ends_with(string)) {
                return (WINNERS[winner], sequence);
            }
        }
        ("none", sequence)
    }

    #[test]
    fn every_short_game_agrees_with_a_replay() {
        for length in 1..=5 {
            let players: Vec<_> = (0..1 << length).map(|n| Player::numbered(n, length)).collect();
            let pairs = players.iter().flat_map(|one| players.iter().map(move |two| [one, two]));
            for pair in pairs.filter(|[one, two]| one.string != two.string) {
                let report = one_game("", pair, &Budget::new()).unwrap();
                let text = |name| match report.fields().get(name) {
                    Some(Value::Text(text)) => text.clone(),
                    _ => String::new(),
                };
                let (winner, letters) = replay([&spelt(&pair[0].string), &spelt(&pair[1].string)]);
                let (sequence, cycle) = (text("sequence"), text("cycle"));
                assert_eq!(text("winner"), winner);
                assert_eq!((sequence.clone() + &cycle.repeat(60))[..letters.len()], letters);
                if !cycle.is_empty() {
                    assert_ne!(sequence.chars().last(), cycle.chars().last());
                    assert_eq!(cycle.repeat(2)[1..].find(&cycle), Some(cycle.len() - 1));
                }
            }
        }
    }

    #[test]
    fn the_census_has_the_known_counts_and_longest_games() {
        let census =
            |length, name| field_json(&format!("solve no-flippancy:length={length}"), name);
        assert_eq!(census(3, "counts"), r#"{"first":26,"second":16,"none":14}"#);
        for (length, longest) in (1..).zip([1, 3, 4, 8, 9, 13, 18, 22, 25]) {
            assert_eq!(census(length, "longest"), longest.to_string());
        }
    }

    #[test]
    fn long_strings_are_played_and_large_counts_refused() {
        assert_eq!(field_json("solve no-flippancy hh ht", "winner"), r#""second""#);
        let [heads, tails] = ["H", "T"].map(|letter| letter.repeat(100_000));
        assert_eq!(field_json(&format!("solve no-flippancy {heads} {tails}"), "cycle"), r#""HT""#);
        assert!(refusal(&format!("solve no-flippancy {heads}")).is_limit());
        assert!(refusal("solve no-flippancy:length=10^30").is_limit());
        for bad in ["", ":length=0", " HT HTT", " H T H", ":length=3 HT", " HX"] {
            assert!(!refusal(&format!("solve no-flippancy{bad}")).is_limit(), "{bad}");
        }
    }
}
