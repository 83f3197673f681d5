//! The one error type, and the early exit of a walk over moves or values.

use std::fmt;

/// The result of anything that can meet bad input or a limit.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The game, the position, an option or a file is wrong.
    BadInput,
    /// The time limit was, or plainly would be, exceeded.
    TimeLimit,
    /// The memory limit was, or plainly would be, exceeded.
    MemoryLimit,
    /// No method here reaches a problem of this size.
    OutOfReach,
    /// The work was cancelled.
    Interrupted,
}

/// A failure, with a message written for the person who asked.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, String)>);

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new((kind, message.into())))
    }

    /// The message names the offending word and says what would be right.
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }

    pub fn out_of_reach(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::OutOfReach, message)
    }

    /// Puts `place` (a file, a game) in front of the message.
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind(), format!("{place}: {self}"))
    }

    /// Why there is no answer.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// Whether the question was sound, but too large to answer within the limits.
    pub fn is_limit(&self) -> bool {
        matches!(self.kind(), ErrorKind::TimeLimit | ErrorKind::MemoryLimit | ErrorKind::OutOfReach)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error").field("kind", &self.kind()).field("message", &self.0.1).finish()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}

/// Returns a bad-input error with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::input(format!($($message)*)).into())
    };
}

/// Why a walk ended before its last item.
#[derive(Debug)]
pub enum Stop {
    /// The visitor has what it came for.
    Enough,
    Failed(Error),
}

/// What a visitor returns, so that a generator stops with `?`.
pub type Flow = Result<(), Stop>;

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Whether a walk reached its last item.
pub fn completed(flow: Flow) -> Result<bool> {
    match flow {
        Ok(()) => Ok(true),
        Err(Stop::Enough) => Ok(false),
        Err(Stop::Failed(error)) => Err(error),
    }
}
