//! A turn of any game, as a front end with a pointer needs it.

use grundy_report::value::{ToValue, Value};

use super::{Look, Scene, Touch};
use crate::playable::Prospect;

/// Something that the player may do now.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// What is typed to do it.
    pub line: String,
    /// The same in words.
    pub said: String,
    /// The ways to click it. With none, it gets a button.
    pub touches: Vec<Touch>,
    /// The spots that it changes, each with its new look.
    pub changes: Vec<(String, Look)>,
    /// What the player can then expect, if that was asked for and is known.
    pub result: Option<Prospect>,
}

impl Choice {
    /// One that is said as it is typed.
    pub fn new(line: impl Into<String>, touches: impl IntoIterator<Item = Touch>) -> Self {
        let line = line.into();
        Self { said: line.clone(), line, touches: touches.into_iter().collect(), ..Self::default() }
    }
}

/// The move that led to a view.
#[derive(Clone, Debug)]
pub struct LastMove {
    /// Who made it: "the computer".
    pub by: String,
    /// The move.
    pub choice: Choice,
    /// If it is the computer's, the board on which it was made.
    pub before: Option<Box<View>>,
}

/// The board, and all that can be done on it.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// What a move may do.
    pub rule: String,
    /// Who wins.
    pub ending: String,
    /// How a move is made on the board.
    pub how_to_click: String,
    /// How one is typed.
    pub how_to_type: String,
    /// The position as it is typed, in a game that has such words.
    pub position: String,
    /// The board, unless it is too large to draw.
    pub scene: Option<Scene>,
    /// The board as text, for want of a scene.
    pub picture: Vec<String>,
    /// The player's moves.
    pub moves: Vec<Choice>,
    /// Whether there are too many to list them all.
    pub has_more_moves: bool,
    /// Which of `hint`, `why` and `undo` would be taken now.
    pub commands: Vec<&'static str>,
    /// Who plays with the pieces of each look.
    pub players: Vec<(Look, String)>,
    /// The points of the person and of the computer, in a game that has points.
    pub scores: Option<[u64; 2]>,
    /// The last move.
    pub last: Option<LastMove>,
}

impl ToValue for Choice {
    fn to_value(&self) -> Value {
        let changes = self.changes.iter().map(|(name, look)| (&name[..], look.to_value()));
        let result = self.result.map(|result| format!("{result:?}").to_lowercase());
        Value::object([
            ("line", self.line.to_value()),
            ("said", self.said.to_value()),
            ("touches", self.touches.to_value()),
            ("changes", Value::object(changes)),
            ("result", result.to_value()),
        ])
    }
}

impl ToValue for View {
    fn to_value(&self) -> Value {
        let last = self.last.as_ref().map(|LastMove { by, choice, before }| {
            let before = before.as_ref().map(|view| view.to_value());
            Value::object([
                ("by", by.to_value()),
                ("move", choice.to_value()),
                ("before", before.to_value()),
            ])
        });
        let players = self.players.iter().map(|(look, name)| {
            Value::object([("look", look.to_value()), ("name", name.to_value())])
        });
        Value::object([
            ("rule", self.rule.to_value()),
            ("ending", self.ending.to_value()),
            ("how_to_click", self.how_to_click.to_value()),
            ("how_to_type", self.how_to_type.to_value()),
            ("position", self.position.to_value()),
            ("scene", self.scene.to_value()),
            ("picture", self.picture.to_value()),
            ("moves", self.moves.to_value()),
            ("has_more_moves", self.has_more_moves.to_value()),
            ("commands", Value::list(self.commands.iter().copied())),
            ("players", Value::list(players)),
            ("scores", self.scores.map(Value::list).to_value()),
            ("last", last.to_value()),
        ])
    }
}
