//! The two players, who wins, and under which convention.

use std::fmt;

/// Who wins a position under best play. Its `Display` is the usual letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The previous player wins: the player to move loses.
    P,
    /// The next player, who is to move, wins.
    N,
    /// Left wins, whoever starts.
    L,
    /// Right wins, whoever starts.
    R,
    /// A draw: neither can force a win, and play goes on for ever.
    D,
}

impl Outcome {
    /// N if the player to move wins, and else P.
    pub fn won_if(mover_wins: bool) -> Self {
        if mover_wins { Self::N } else { Self::P }
    }

    /// The outcome from whether Left wins moving first, and whether Right does.
    pub fn of_starts(left_wins: bool, right_wins: bool) -> Self {
        match (left_wins, right_wins) {
            (true, false) => Self::L,
            (false, true) => Self::R,
            (either, _) => Self::won_if(either),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Who wins when a player has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// Whoever cannot move loses.
    Normal,
    /// Whoever cannot move wins.
    Misere,
}

/// One of the two players. An impartial game pays no heed to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player whom positive values favour.
    Left,
    /// The player whom negative values favour.
    Right,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl Side {
    /// Left and then Right, so that `side as usize` is an index into it.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}
