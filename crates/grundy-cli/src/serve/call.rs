//! The page's one call, from JSON to JSON. It keeps no state, and touches no path.

use std::collections::BTreeMap;
use std::io;

use grundy::{Budget, Coach, Format, Opponent, PlayOptions, Report, Request, Side, Value, Verb};
use serde::Deserialize;

/// A table to download is at most this long.
const LARGEST_DOWNLOAD: usize = 16 << 20;

/// JavaScript holds every whole number of this many digits exactly.
const SAFE_DIGITS: usize = 15;

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Asked {
    Games,
    Play,
    Solve,
    Table,
    Period,
    Check,
    Plot,
    Random,
    /// The position in the cell of a table that `to` names.
    Cell,
    Csv,
    Latex,
    Dot,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Call {
    verb: Asked,
    #[serde(default)]
    words: Vec<String>,
    /// The text of each file that the words name.
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    outcomes: bool,
    to: Option<String>,
    play: Option<Play>,
}

/// A game so far. It is replayed from the start, which the seed makes repeatable.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Play {
    computer_first: bool,
    opponent: String,
    as_right: bool,
    seed: u64,
    lines: Vec<String>,
    /// Whether each move comes with its result.
    judged: bool,
}

pub struct Refusal {
    message: String,
    is_limit: bool,
}

impl Refusal {
    fn input(message: &str) -> Self {
        Self { message: message.into(), is_limit: false }
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_limit: true }
    }

    pub fn to_value(&self) -> Value {
        object([
            ("error", Value::Text(self.message.clone())),
            ("limit", Value::Bool(self.is_limit)),
        ])
    }
}

impl From<grundy::Error> for Refusal {
    fn from(error: grundy::Error) -> Self {
        Self { message: error.to_string(), is_limit: error.is_limit() }
    }
}

fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Object(fields.map(|(name, value)| (name.into(), value)).into())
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
    object([("fields", whole(report.fields())), ("prose", report.prose().blocks()), ("svg", svg)])
}

fn download(request: &Request, format: Format) -> Result<Value, Refusal> {
    let mut out = io::Cursor::new(vec![0; LARGEST_DOWNLOAD].into_boxed_slice());
    if request.write_table(format, &mut out)?.is_err() {
        return Err(Refusal::limit(
            "that table is too long for the page; the command line can write it",
        ));
    }
    let text = String::from_utf8_lossy(&out.get_ref()[..out.position() as usize]);
    Ok(object([("text", Value::Text(text.into()))]))
}

impl Play {
    fn replay(&self, request: &Request) -> Result<Value, Refusal> {
        let opponent = match self.opponent.as_str() {
            "forgiving" => Opponent::Forgiving,
            "random" => Opponent::Random,
            "human" => Opponent::Human,
            "" | "perfect" => Opponent::Perfect,
            _ => return Err(Refusal::input("the opponent is perfect, forgiving, random or human")),
        };
        let mut options = PlayOptions::new()
            .opponent(opponent)
            .seed(self.seed)
            .computer_first(self.computer_first);
        if self.as_right {
            options = options.side(Side::Right);
        }
        let mut coach = Coach::play(request, &options)?;
        let mut rounds = vec![events(&mut coach)];
        for line in &self.lines {
            coach.answer(line)?;
            rounds.push(events(&mut coach));
        }
        Ok(object([
            ("rounds", Value::List(rounds)),
            ("prompt", coach.prompt().map_or(Value::Null, Value::Text)),
            ("offers", Value::List(coach.offers()?.into_iter().map(Value::Text).collect())),
            ("view", coach.view(self.judged)?.unwrap_or(Value::Null)),
        ]))
    }
}

fn events(coach: &mut Coach) -> Value {
    let describe = |event: &grundy::Event| {
        object([
            ("fields", event.fields().map_or(Value::Null, whole)),
            ("prose", event.prose().blocks()),
        ])
    };
    Value::List(coach.events().iter().map(describe).collect())
}

impl Call {
    pub fn is_quick(&self) -> bool {
        matches!(self.verb, Asked::Games | Asked::Play | Asked::Cell)
    }

    pub fn answer(self, budget: &Budget) -> Result<Value, Refusal> {
        if self.play.is_some() && self.verb != Asked::Play {
            return Err(Refusal::input("'play' has no meaning for any other verb"));
        }
        let has_options = self.misere || self.outcomes || self.to.is_some();
        if self.verb == Asked::Games && (has_options || !self.words.is_empty()) {
            return Err(Refusal::input("games lists every game, and takes no words or options"));
        }
        let request = Request::new(self.words).disk(false).budget(budget.clone());
        let mut request = request.misere(self.misere).outcomes(self.outcomes);
        for (name, text) in self.files {
            request = request.file(name, text);
        }
        if let Some(to) = self.to {
            request = request.to(to);
        }
        let verb = match self.verb {
            Asked::Games => return Ok(reported(&grundy::catalogue())),
            Asked::Play => return self.play.unwrap_or_default().replay(&request),
            Asked::Cell => return Ok(object([("text", Value::Text(request.last_position()?))])),
            Asked::Csv => return download(&request, Format::Csv),
            Asked::Latex => return download(&request, Format::Latex),
            Asked::Dot => return Ok(object([("text", Value::Text(request.dot()?))])),
            Asked::Solve => Verb::Solve,
            Asked::Table => Verb::Table,
            Asked::Period => Verb::Period,
            Asked::Check => Verb::Check,
            Asked::Plot => Verb::Plot,
            Asked::Random => Verb::Random,
        };
        Ok(reported(&request.run(verb)?))
    }
}
