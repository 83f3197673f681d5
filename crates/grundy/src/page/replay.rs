//! A game on the page, which each call plays again from its start.

use grundy_core::refuse;
use grundy_games::shapes::scene::View;
use grundy_report::value::ToValue;
use serde::Deserialize;

use super::whole;
use crate::coach::notes::Notes;
use crate::{Coach, Event, Opponent, PlayOptions, Request, Result, Side, Value};

/// A replay stops between two lines once it has made this many notes, each of which took long.
const MOST_NEW_NOTES: usize = 3;

/// A game is replayed from the start, which the seed makes repeatable.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameSoFar {
    computer_first: bool,
    opponent: String,
    as_right: bool,
    seed: u64,
    lines: Vec<String>,
    /// Whether each move comes with its result.
    judged: bool,
    notes: Vec<Vec<(usize, usize)>>,
}

impl GameSoFar {
    pub fn replay(&self, request: &Request) -> Result<Value> {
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
            ("view", coach.view(self.judged)?.unwrap_or_else(typed_only)),
        ]))
    }
}

/// The view of a game that has none of its own, and whose moves are all typed.
fn typed_only() -> Value {
    View { has_more_moves: true, ..View::default() }.to_value()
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
