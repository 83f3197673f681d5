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
//! A call has a `verb`. It may have the `words`, `misere`, `outcomes`, `summary`, `profile`, `heaps`,
//! and the strings `from`, `to`, `numeration`, `where` and `sum` of a [`Request`]; `files`, the text
//! of each file that the words name, by name; and `brief`, if nobody asked for it and so it should
//! soon give up.
//!
//! | `verb` | reply |
//! |---|---|
//! | `gallery` | `games`: the catalogue, with each game's title, picture and openings |
//! | `about` | the questions and options that apply to the game that the words name |
//! | `decode` | the `text` of a file with these `bytes`, in whatever encoding it was saved |
//! | `solve`, `table`, `list`, `period`, `quotient`, `check`, `prove`, `plot`, `random` | the `fields` of the [`Report`], its `prose` in [blocks](crate::Prose::blocks), and its `svg` or `null`. A list has no `positions`. |
//! | `outline` | the same for [`Request::table_outline`] |
//! | `cell` | the `text` of the position in the table's cell at `to` |
//! | `drill` | [`Worksheets`] to print, as the object `drill` says: `count`, `copies`, `size` and `seed` |
//! | `play` | `rounds`, `prompt`, `view` and `notes`, as below |
//! | any, with a `format` | the `text` that the command writes in `json`, `csv`, `latex`, `markdown` or `dot` |
//! | any, if it is refused | the message in `error`, and in `limit` whether the answer is out of reach |
//!
//! In `fields`, a whole number of more than 15 characters is a string, as JavaScript would round it.
//!
//! A call to `play` holds the whole game so far in the object `play`, with any of `computer_first`,
//! `as_right`, `opponent` (`perfect`, `forgiving`, `random` or `human`), `seed`, the `lines` that
//! were typed, `judged`, and `notes`. The reply has:
//!
//! - `rounds`: a list of [`Event`](crate::Event)s for the start and for each line, with their
//!   `fields` and `prose`.
//! - `prompt`: the question that waits, or `null` once the game is over.
//! - `view`: the [`View`](crate::family::shapes::scene::View) to draw. If `judged`, each move has
//!   its `result` where that is within reach.
//! - `notes`: a list for each round, on its searches that were out of reach. A later call may send
//!   back those of the rounds that it shares, and is then quick. They change nothing else.
//!
//! A long game whose notes are missing gets only `notes`, for some more rounds each time, and
//! `unfinished`. It is to be sent again with them.

mod gallery;
mod replay;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use grundy_core::refuse;
use grundy_report::text::decode;
use grundy_report::value::ToValue;
use serde::Deserialize;

use crate::{
    Budget, Error, Format, PlayOptions, Report, Request, Result, SheetFormat, SheetPart, Value,
    Verb, Worksheets, parse,
};
use replay::GameSoFar;

/// The time for a `brief` call.
const BRIEF: Duration = Duration::from_secs(5);

/// A table to download is at most this long.
const LARGEST_DOWNLOAD: usize = 16 << 20;

/// JavaScript holds every whole number of this many digits exactly.
const SAFE_DIGITS: usize = 15;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum CallVerb {
    Gallery,
    About,
    Decode,
    Play,
    Drill,
    Solve,
    Table,
    Outline,
    Cell,
    List,
    Period,
    Quotient,
    Check,
    Prove,
    Plot,
    Random,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Download {
    Json,
    Csv,
    Latex,
    Markdown,
    Dot,
}

/// One question from the page, parsed from JSON. An unknown field or verb is an error.
#[derive(Clone, Debug, Deserialize)]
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
    #[serde(default)]
    summary: bool,
    #[serde(default)]
    profile: bool,
    from: Option<String>,
    to: Option<String>,
    heaps: Option<usize>,
    numeration: Option<String>,
    #[serde(rename = "where")]
    condition: Option<String>,
    sum: Option<String>,
    format: Option<Download>,
    #[serde(default)]
    brief: bool,
    bytes: Option<Vec<u8>>,
    play: Option<GameSoFar>,
    drill: Option<Class>,
}

/// The options of worksheets.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Class {
    count: Option<usize>,
    copies: Option<usize>,
    size: Option<String>,
    seed: Option<u64>,
}

impl Class {
    fn worksheets(&self, request: &Request) -> Result<Worksheets> {
        let sizes = self.size.as_deref().map(parse::sizes).transpose();
        let options = self.count.into_iter().fold(PlayOptions::new(), PlayOptions::count);
        let options = self.copies.into_iter().fold(options, PlayOptions::copies);
        let options = self.seed.into_iter().fold(options, PlayOptions::seed);
        let sizes = sizes.map_err(|error| error.within("--size"))?;
        Worksheets::new(request, &sizes.into_iter().fold(options, PlayOptions::size))
    }
}

/// The reply that refuses a call for this reason.
pub fn refusal(error: &Error) -> String {
    let fields = [("error", error.to_string().to_value()), ("limit", error.is_limit().to_value())];
    Value::object(fields).to_string()
}

/// How far the call is that has this budget: its `steps`, and the share that is `done` or `null`.
pub fn progress(budget: &Budget) -> String {
    let known = budget.progress().filter(|&(done, total)| done < total && total < u64::MAX);
    let done = known.map(|(done, total)| done as f64 / total as f64);
    Value::object([("steps", budget.steps_spent().to_value()), ("done", done.to_value())])
        .to_string()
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

impl FromStr for Call {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self> {
        serde_json::from_str(json).map_err(|cause| Error::input(cause.to_string()))
    }
}

impl Call {
    /// The reply in JSON, which is a [`refusal`] if the call has no answer within `budget`.
    pub fn reply(&self, budget: &Budget) -> String {
        self.answer(budget).map_or_else(|error| refusal(&error), |answer| answer.to_string())
    }

    fn request(&self, budget: &Budget) -> Request {
        let Self { words, files, from, to, heaps, numeration, condition, sum, .. } = self.clone();
        let budget = match budget.time_allowed() {
            limit if self.brief => budget.clone().time_limit(limit.unwrap_or(BRIEF).min(BRIEF)),
            _ => budget.clone(),
        };
        let request = Request::new(words).disk(false).budget(budget).misere(self.misere);
        let request = request.outcomes(self.outcomes).summary(self.summary).profile(self.profile);
        let request = files.into_iter().fold(request, |own, (name, text)| own.file(name, text));
        let request = from.into_iter().fold(request, Request::from);
        let request = to.into_iter().fold(request, Request::to);
        let request = heaps.into_iter().fold(request, Request::heaps);
        let request = numeration.into_iter().fold(request, Request::numeration);
        let request = condition.into_iter().fold(request, Request::condition);
        sum.into_iter().fold(request, Request::sum)
    }

    fn answer(&self, budget: &Budget) -> Result<Value> {
        let owned = [
            ("bytes", self.bytes.is_some(), CallVerb::Decode),
            ("play", self.play.is_some(), CallVerb::Play),
            ("drill", self.drill.is_some(), CallVerb::Drill),
        ];
        if let Some((name, ..)) =
            owned.iter().find(|(_, is_given, verb)| *is_given && *verb != self.verb)
        {
            refuse!("'{name}' has no meaning for any other verb");
        }
        let request = &self.request(budget);
        let sheets = || self.drill.clone().unwrap_or_default().worksheets(request);
        let printed = |format| Ok(text(sheets()?.text(format, SheetPart::Both)));
        let is_list = self.verb == CallVerb::List;
        match (self.verb, self.format) {
            (CallVerb::Gallery, None) if self.words.is_empty() => Ok(gallery::all(budget)),
            (CallVerb::Gallery, None) => refuse!("the gallery has every game, and takes no words"),
            (CallVerb::About, None) => gallery::about(request),
            (CallVerb::Decode, None) => decode(self.bytes.as_deref().unwrap_or_default()).map(text),
            (CallVerb::Play, None) => self.play.clone().unwrap_or_default().replay(request),
            (CallVerb::Outline, None) => Ok(reported(&request.table_outline()?)),
            (CallVerb::Cell, None) => Ok(text(request.last_position()?)),
            (CallVerb::List, None) => Ok(reported(&request.list_report(false)?)),
            (CallVerb::Drill, None) => Ok(sheets()?.drawn()),
            (CallVerb::Drill, Some(Download::Markdown)) => printed(SheetFormat::Markdown),
            (CallVerb::Drill, Some(Download::Latex)) => printed(SheetFormat::Latex),
            (CallVerb::Table | CallVerb::List, Some(Download::Json)) => {
                download(request, Format::Json, is_list)
            }
            (CallVerb::Table | CallVerb::List, Some(Download::Csv)) => {
                download(request, Format::Csv, is_list)
            }
            (CallVerb::Table | CallVerb::List, Some(Download::Latex)) => {
                download(request, Format::Latex, is_list)
            }
            (CallVerb::Solve, Some(Download::Dot)) => Ok(text(request.dot()?)),
            (CallVerb::Prove, Some(Download::Dot)) => Ok(text(request.prove()?.dot()?)),
            (_, None) => Ok(reported(&self.report(request)?)),
            (_, Some(Download::Json)) => Ok(text(self.report(request)?.fields().to_string())),
            (_, Some(_)) => refuse!("this verb has no such format"),
        }
    }

    fn report(&self, request: &Request) -> Result<Report> {
        request.run(match self.verb {
            CallVerb::Solve => Verb::Solve,
            CallVerb::Table => Verb::Table,
            CallVerb::Period => Verb::Period,
            CallVerb::Quotient => Verb::Quotient,
            CallVerb::Check => Verb::Check,
            CallVerb::Prove => Verb::Prove,
            CallVerb::Plot => Verb::Plot,
            CallVerb::Random => Verb::Random,
            _ => refuse!("this verb has no such format"),
        })
    }
}
