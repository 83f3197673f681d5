//! The protocol of the web page: one [`Call`] in JSON, and its reply in JSON.
//!
//! A call keeps no state, reads no path and needs no second thread, so a server and a WebAssembly
//! module can answer it alike.
//!
//! ```
//! use grundy::Budget;
//! use grundy::page::Call;
//!
//! let call: Call = r#"{"verb": "cell", "words": ["nim"], "to": "3,4"}"#.parse()?;
//! assert_eq!(call.reply(&Budget::new()), r#"{"text":"3 4"}"#);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! A call has a `verb`, and may have the `words`, `misere`, `outcomes`, `heaps`, and the strings
//! `from`, `to`, `numeration`, `where` and `sum` of a [`Request`], and
//! `files`: the text of each file that the words name, by name.
//!
//! | `verb` | reply |
//! |---|---|
//! | `games`, `solve`, `table`, `period`, `check`, `prove`, `plot`, `random` | the `fields` of the [`Report`], its `prose` in [blocks](crate::Prose::blocks), and its `svg` or `null` |
//! | `table` | also the `outline`: the fields of [`Request::table_outline`] |
//! | `list` | as `solve`, but without the field `positions`; the prose has the first of them |
//! | `csv`, `latex` | the `text` of the table or, in a call with `where`, of the list |
//! | `dot` | the `text` of [`Request::dot`] |
//! | `automaton` | the `text` of [`Proof::dot`](crate::Proof::dot) |
//! | `cell` | the `text` of the position in the table's cell at `to` |
//! | `play` | `rounds`, `prompt`, `view` and `offers`, as below |
//! | any, if it is refused | the message in `error`, and in `limit` whether the answer is out of reach |
//!
//! In `fields`, a whole number of more than 15 characters is a string, as JavaScript would round it.
//!
//! A call to `play` holds the whole game so far in the object `play`, with any of `computer_first`,
//! `as_right`, `opponent` (`perfect`, `forgiving`, `random` or `human`), `seed`, the `lines` that
//! were typed, `judged`, and `notes`. The reply has:
//!
//! - `rounds`: a list of [`Event`]s for the start and for each line, with their `fields` and `prose`.
//! - `prompt`: the question that waits, or `null` once the game is over.
//! - `view`: in a combinatorial game, the `scene` to draw and the `moves`, each with the spots that
//!   it `touches` and, if `judged` and within reach, its `result`. It is `null` in any other game.
//! - `offers`: where there is no view, some lines that would be taken now.
//! - `notes`: a list for each round, on its searches that were out of reach. A later call may send
//!   back those of the rounds that it shares, and is then quick. They change nothing else.
//!
//! A long game whose notes are missing gets only `notes`, for some more rounds each time, and
//! `unfinished`. It is to be sent again with them.

use std::collections::BTreeMap;
use std::str::FromStr;

use grundy_core::refuse;
use serde::Deserialize;

use crate::coach::notes::Notes;
use crate::{
    Budget, Coach, Error, Event, Format, Opponent, PlayOptions, Report, Request, Result, Side,
    Value, Verb, catalogue,
};

/// A table to download is at most this long.
const LARGEST_DOWNLOAD: usize = 16 << 20;

/// A replay stops between two lines once it has made this many notes, each of which took long.
const MOST_NEW_NOTES: usize = 3;

/// JavaScript holds every whole number of this many digits exactly.
const SAFE_DIGITS: usize = 15;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum CallVerb {
    Games,
    Play,
    Solve,
    Table,
    List,
    Period,
    Check,
    Prove,
    Plot,
    Random,
    /// The position in the cell of a table that `to` names.
    Cell,
    Csv,
    Latex,
    Dot,
    Automaton,
}

/// One question from the page, parsed from JSON. An unknown field or verb is an error.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Call {
    verb: CallVerb,
    #[serde(default)]
    words: Vec<String>,
    /// The text of each file that the words name.
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    outcomes: bool,
    from: Option<String>,
    to: Option<String>,
    heaps: Option<usize>,
    numeration: Option<String>,
    #[serde(rename = "where")]
    condition: Option<String>,
    sum: Option<String>,
    play: Option<GameSoFar>,
}

/// A game is replayed from the start, which the seed makes repeatable.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GameSoFar {
    computer_first: bool,
    opponent: String,
    as_right: bool,
    seed: u64,
    lines: Vec<String>,
    /// Whether each move comes with its result.
    judged: bool,
    notes: Vec<Vec<(usize, usize)>>,
}

/// The reply that refuses a call for this reason.
pub fn refusal(error: &Error) -> String {
    let fields = [
        ("error", Value::Text(crate::message_with_flags(error))),
        ("limit", Value::Bool(error.is_limit())),
    ];
    Value::object(fields).to_string()
}

fn text(text: String) -> Value {
    Value::object([("text", Value::Text(text))])
}

/// Long integers become strings, which a browser does not round.
fn whole(value: &Value) -> Value {
    match value {
        Value::Integer(digits) if digits.len() > SAFE_DIGITS => Value::Text(digits.clone()),
        Value::List(items) => Value::List(items.iter().map(whole).collect()),
        Value::Object(fields) => {
            Value::Object(fields.iter().map(|(name, own)| (name.clone(), whole(own))).collect())
        }
        other => other.clone(),
    }
}

fn reported(report: &Report) -> Value {
    let svg = report.figure().map_or(Value::Null, |figure| Value::Text(figure.svg()));
    Value::object([
        ("fields", whole(report.fields())),
        ("prose", report.prose().blocks()),
        ("svg", svg),
    ])
}

fn outlined_table(request: &Request) -> Result<Value> {
    let mut reply = reported(&request.run(Verb::Table)?);
    if let Value::Object(parts) = &mut reply {
        parts.push(("outline".into(), whole(request.table_outline()?.fields())));
    }
    Ok(reply)
}

fn download(request: &Request, format: Format, is_list: bool) -> Result<Value> {
    let mut out = vec![0; LARGEST_DOWNLOAD];
    let mut rest = &mut out[..];
    let write = if is_list { Request::write_list } else { Request::write_table };
    if write(request, format, &mut rest)?.is_err() {
        return Err(Error::out_of_reach(
            "that table is too long for the page; the command line can write it",
        ));
    }
    let written = LARGEST_DOWNLOAD - rest.len();
    Ok(text(String::from_utf8_lossy(&out[..written]).into()))
}

impl GameSoFar {
    fn replay(&self, request: &Request) -> Result<Value> {
        let opponent = match self.opponent.as_str() {
            "forgiving" => Opponent::Forgiving,
            "random" => Opponent::Random,
            "human" => Opponent::Human,
            "" | "perfect" => Opponent::Perfect,
            _ => refuse!("the opponent is perfect, forgiving, random or human"),
        };
        let notes = Notes::of(self.notes.concat());
        let mut options = PlayOptions::new()
            .notes(notes.clone())
            .opponent(opponent)
            .seed(self.seed)
            .computer_first(self.computer_first);
        if self.as_right {
            options = options.side(Side::Right);
        }
        let mut coach = Coach::play(request, &options)?;
        let mut rounds = vec![events(&mut coach)];
        let noted_since = |first| {
            Value::list(notes.since(first).into_iter().map(|(at, note)| Value::list([at, note])))
        };
        let mut noted = vec![noted_since(0)];
        for line in &self.lines {
            if notes.written() >= MOST_NEW_NOTES {
                return Ok(Value::object([
                    ("notes", Value::List(noted)),
                    ("unfinished", Value::Bool(true)),
                ]));
            }
            let first = notes.searches();
            // The coach gives each line the whole time limit.
            request.budget.check()?;
            coach.answer(line)?;
            rounds.push(events(&mut coach));
            noted.push(noted_since(first));
        }
        Ok(Value::object([
            ("rounds", Value::List(rounds)),
            ("notes", Value::List(noted)),
            ("prompt", coach.prompt().map_or(Value::Null, Value::Text)),
            ("offers", Value::List(coach.offers()?.into_iter().map(Value::Text).collect())),
            ("view", coach.view(self.judged)?.unwrap_or(Value::Null)),
        ]))
    }
}

fn events(coach: &mut Coach) -> Value {
    let describe = |event: &Event| {
        Value::object([
            ("fields", event.fields().map_or(Value::Null, whole)),
            ("prose", event.prose().blocks()),
        ])
    };
    Value::List(coach.events().iter().map(describe).collect())
}

impl FromStr for Call {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self> {
        serde_json::from_str(json).map_err(|cause| Error::input(cause.to_string()))
    }
}

impl Call {
    /// Whether it plays or looks something up, and so should not wait behind a long computation.
    pub fn is_quick(&self) -> bool {
        matches!(self.verb, CallVerb::Games | CallVerb::Play | CallVerb::Cell)
    }

    /// The reply in JSON, which is a [`refusal`] if the call has no answer within `budget`.
    pub fn reply(self, budget: &Budget) -> String {
        self.answer(budget).map_or_else(|error| refusal(&error), |answer| answer.to_string())
    }

    fn answer(self, budget: &Budget) -> Result<Value> {
        if self.play.is_some() && self.verb != CallVerb::Play {
            refuse!("'play' has no meaning for any other verb");
        }
        let has_options = self.misere
            || self.outcomes
            || self.heaps.is_some()
            || [&self.from, &self.to, &self.numeration, &self.condition, &self.sum]
                .into_iter()
                .any(Option::is_some);
        if self.verb == CallVerb::Games && (has_options || !self.words.is_empty()) {
            refuse!("games lists every game, and takes no words or options");
        }
        let request = Request::new(self.words).disk(false).budget(budget.clone());
        let mut request = request.misere(self.misere).outcomes(self.outcomes);
        for (name, text) in self.files {
            request = request.file(name, text);
        }
        let request = self.from.into_iter().fold(request, Request::from);
        let request = self.to.into_iter().fold(request, Request::to);
        let request = self.heaps.into_iter().fold(request, Request::heaps);
        let request = self.numeration.into_iter().fold(request, Request::numeration);
        let is_list = self.condition.is_some();
        let request = self.condition.into_iter().fold(request, Request::condition);
        let request = self.sum.into_iter().fold(request, Request::sum);
        let verb = match self.verb {
            CallVerb::Games => return Ok(reported(&catalogue())),
            CallVerb::Play => return self.play.unwrap_or_default().replay(&request),
            CallVerb::Cell => return Ok(text(request.last_position()?)),
            CallVerb::Csv => return download(&request, Format::Csv, is_list),
            CallVerb::Latex => return download(&request, Format::Latex, is_list),
            CallVerb::Dot => return Ok(text(request.dot()?)),
            CallVerb::Automaton => return Ok(text(request.prove()?.dot()?)),
            CallVerb::Table => return outlined_table(&request),
            CallVerb::List => return Ok(reported(&request.list_report(false)?)),
            CallVerb::Solve => Verb::Solve,
            CallVerb::Period => Verb::Period,
            CallVerb::Check => Verb::Check,
            CallVerb::Prove => Verb::Prove,
            CallVerb::Plot => Verb::Plot,
            CallVerb::Random => Verb::Random,
        };
        Ok(reported(&request.run(verb)?))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use serde_json::{Value, json};

    use super::{Budget, Call};

    fn reply(call: &Value, budget: &Budget) -> Value {
        serde_json::from_str(&call.to_string().parse::<Call>().unwrap().reply(budget)).unwrap()
    }

    #[test]
    fn a_game_is_replayed_from_its_lines() {
        let call = json!({"verb": "play", "words": ["take:3", "5"], "play": {"lines": ["1"]}});
        let game = reply(&call, &Budget::new());
        assert_eq!(game["rounds"][1][0]["fields"]["verdict"], "winning");
        assert_eq!(game["view"]["position"], "3");
    }

    #[test]
    fn a_game_beyond_reach_is_replayed_in_stages_and_its_notes_save_the_work() {
        let mut call =
            json!({"verb": "play", "words": ["grundys-game", "10^20"], "play": {"judged": true}});
        let mut game = reply(&call, &Budget::new());
        let mut lines = Vec::new();
        for _ in 0..3 {
            assert_eq!(game["view"]["moves"][0]["result"], Value::Null);
            lines.push(format!("to {}", game["view"]["moves"][0]["to"].as_str().unwrap()));
            (call["play"]["lines"], call["play"]["notes"]) = (json!(lines), game["notes"].take());
            game = reply(&call, &Budget::new());
        }
        call["play"]["notes"] = json!([]);
        let mut again = reply(&call, &Budget::new());
        assert_eq!(again["unfinished"], true);
        while again["unfinished"] == true {
            call["play"]["notes"] = again["notes"].take();
            again = reply(&call, &Budget::new());
        }
        assert_eq!(again, game);
        call["play"]["notes"] = again["notes"].take();
        assert_eq!(reply(&call, &Budget::new().for_steps(1_000_000)), game);
    }

    #[test]
    fn the_time_limit_holds_for_the_whole_replay() {
        let lines = ["help"; 20_000].as_slice();
        let call = json!({"verb": "play", "words": ["take:3", "5"], "play": {"lines": lines}});
        let budget = Budget::new().time_limit(Duration::from_millis(1));
        assert_eq!(reply(&call, &budget)["limit"], true);
    }

    #[test]
    fn a_download_is_the_text_of_the_table() {
        let call = json!({"verb": "csv", "words": ["nim"], "to": "1"});
        assert_eq!(reply(&call, &Budget::new()), json!({"text": "n,nim_value\n0,0\n1,1\n"}));
    }

    #[test]
    fn a_malformed_call_names_its_fault() {
        let error = r#"{"verb": "period", "checkpoint": "c"}"#.parse::<Call>().unwrap_err();
        assert!(error.to_string().contains("unknown field `checkpoint`"), "{error}");
    }
}
