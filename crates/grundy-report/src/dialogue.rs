//! A conversation with a player, and its events for people and for programs.

use grundy_core::{Error, ErrorKind, Result};

use crate::prose::{Prose, Tone, row};
use crate::value::{ToValue, Value};
use crate::words::capitalised;

/// A conversation with a player. An error of bad input refuses the line, and changes nothing.
pub trait Dialogue: Send {
    /// `None` once it is over.
    fn prompt(&self) -> Option<String>;

    /// Takes a line as the player typed it, and adds what comes of it to `events`.
    fn answer(&mut self, line: &str, events: &mut Events) -> Result<()>;

    /// The board and its moves, as the `view` of the web page. If `judged`, each move has its result.
    fn view(&self, _judged: bool) -> Result<Option<Value>> {
        Ok(None)
    }

    /// Ends it early.
    fn leave(&mut self, events: &mut Events);
}

/// Something that happened in a game or a drill.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    fields: Option<Value>,
    prose: Prose,
}

impl Event {
    /// The object that `--json` prints. Boards and welcomes are for people, and have none.
    pub fn fields(&self) -> Option<&Value> {
        self.fields.as_ref()
    }

    /// The text for people, which may be empty.
    pub fn prose(&self) -> &Prose {
        &self.prose
    }
}

/// The events that have not been shown yet, in order.
#[derive(Default)]
pub struct Events(Vec<Event>);

impl Events {
    /// Adds an event, and returns its text to be filled in.
    pub fn add<'a>(
        &mut self,
        name: &str,
        fields: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> &mut Prose {
        self.push(Some(Value::object([("event", name.to_value())].into_iter().chain(fields))))
    }

    /// Adds text that is for people only.
    pub fn tell(&mut self) -> &mut Prose {
        self.push(None)
    }

    /// An event whose field `text` is also its text.
    pub fn say(&mut self, name: &str, text: &str) -> &mut Prose {
        self.add(name, [("text", text.to_value())]).say(text)
    }

    /// The rules in `text`, and then each command with its meaning.
    pub fn help<'a>(&mut self, text: &str, commands: impl Iterator<Item = &'a (&'a str, &'a str)>) {
        let rows = commands.map(|(word, meaning)| row(format!("  {word}"), *meaning));
        self.say("help", text).gap().columns(rows.collect()).gap();
    }

    /// Turns bad input into a refusal, and passes on any other error.
    pub fn refuse(&mut self, error: Error) -> Result<()> {
        if error.kind() != ErrorKind::BadInput {
            return Err(error);
        }
        let mut reason = capitalised(&error.to_string());
        reason.extend((!reason.ends_with(['.', '?'])).then_some('.'));
        self.add("refused", [("reason", reason.to_value())]).say_in(Tone::Bad, reason);
        Ok(())
    }

    /// Removes all the events, and returns them.
    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.0)
    }

    fn push(&mut self, fields: Option<Value>) -> &mut Prose {
        &mut self.0.push_mut(Event { fields, prose: Prose::default() }).prose
    }
}
