//! The fixed limits of the language, as docs/limits.md states them.

/// Bytes of text.
pub const TEXT: usize = 1 << 20;

/// Characters in a name.
pub const NAME: usize = 100;

/// Levels of brackets, operators, clauses and calls of helpers. It bounds every recursion over a
/// program, and so the stack.
pub const NESTING: usize = 100;

/// Calls of a helper by itself, one inside another.
pub const RECURSION: usize = 200;

/// The same calls, each counted once for every level of its helper's body. It bounds the stack.
pub const RECURSION_LEVELS: usize = 2000;

/// Terms of a program once every call of a helper is written out.
pub const TERMS: usize = 100_000;

/// Definitions in a rule.
pub const DEFINITIONS: usize = 1000;

/// Names in one definition's brackets, or after one `for`.
pub const ARGUMENTS: usize = 64;

/// Levels of lists within lists.
pub const LIST_DEPTH: u8 = 8;

/// Entries of a range.
pub const RANGE: u64 = 1_000_000_000;

/// Entries of a list that has to be stored, counting those of the lists inside it.
pub const STORED_LIST: usize = 10_000_000;

/// Letters in one pattern of a rule on a board.
pub const PATTERN: usize = 256;

/// Terms worked out, and letters and entries made, in reading a rule on a board.
pub const PATTERN_WORK: usize = 1_000_000;
