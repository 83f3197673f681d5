//! The text of a value: `3/4`, `1^*`, `+-1`, `{2|{1|0}}`.

use std::fmt;

use super::{Value, Values};
use crate::outcome::Side;
use crate::values::dyadic::Dyadic;

/// Braces can grow exponentially with the game, so past this length the innermost are left out.
pub const LONGEST_TEXT: usize = 10_000;

/// A value in writing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    /// Such as `3/4`, `1^*` for one plus up plus star, `+-1` or `{2|{1|0}}`.
    pub text: String,
    /// False if `...` stands for some of the options.
    pub is_complete: bool,
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

enum Piece {
    Mark(char),
    /// A value, and how many more braces may open.
    Value(Value, usize),
}

impl Values {
    /// The value in writing. Equal games have the same text, whatever their store.
    pub fn text(&self, value: Value) -> Text {
        if let Some(plain) = self.as_plain(value) {
            return Text { text: plain.to_string(), is_complete: true };
        }
        if let Some(text) = self.written(value, usize::MAX) {
            return Text { text, is_complete: true };
        }
        // An abridged value is read for its outline, which a dozen levels give.
        let outline = (1..=12).map_while(|depth| self.written(value, depth)).last();
        Text { text: outline.unwrap_or_else(|| "{...}".into()), is_complete: false }
    }

    /// The text down to `depth` braces, unless that is too long.
    fn written(&self, value: Value, depth: usize) -> Option<String> {
        let (mut text, mut pieces) = (String::new(), vec![Piece::Value(value, depth)]);
        while let Some(piece) = pieces.pop() {
            match piece {
                Piece::Mark(mark) => text.push(mark),
                Piece::Value(value, depth) => match self.name(value) {
                    Some(name) => text += &name,
                    None if depth == 0 => text += "...",
                    None => {
                        text.push('{');
                        for (side, end) in [(Side::Right, '}'), (Side::Left, '|')] {
                            for (at, &option) in self.listed(value, side).iter().rev().enumerate() {
                                pieces.push(Piece::Mark(if at == 0 { end } else { ',' }));
                                pieces.push(Piece::Value(option, depth - 1));
                            }
                        }
                    }
                },
            }
            if text.len() > LONGEST_TEXT {
                return None;
            }
        }
        Some(text)
    }

    /// The text of a value that needs no braces.
    fn name(&self, value: Value) -> Option<String> {
        if let Some(plain) = self.as_plain(value) {
            return Some(plain.to_string());
        }
        let [&[left], &[right]] = Side::BOTH.map(|side| self.listed(value, side)) else {
            return None;
        };
        let (left, right) = (self.as_plain(left)?, self.as_plain(right)?);
        let is_switch = left.is_number() && left.number > Dyadic::ZERO && *right == left.negative();
        is_switch.then(|| format!("+-{left}"))
    }
}
