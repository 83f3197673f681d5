//! Outcomes and conventions as they are said to people.

use grundy_core::{Convention, Outcome};

/// What has a fixed wording in reports.
pub trait InWords {
    /// A clause for an outcome, and a sentence for a convention.
    fn in_words(self) -> &'static str;
}

impl InWords for Outcome {
    fn in_words(self) -> &'static str {
        match self {
            Self::P => "the player to move loses (a P-position)",
            Self::N => "the player to move wins (an N-position)",
            Self::L => "Left wins, whoever starts",
            Self::R => "Right wins, whoever starts",
            Self::D => "a draw, as neither player can force a win",
            _ => unreachable!("the outcome {self} has no words"),
        }
    }
}

impl InWords for Convention {
    fn in_words(self) -> &'static str {
        match self {
            Self::Normal => "Normal play: whoever makes the last move wins.",
            Self::Misere => "Misère play: whoever makes the last move loses.",
        }
    }
}
