//! What a family reproduces of its papers.

/// A result of a paper, and how to see it in Grundy.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    /// Its authors, and its year or arXiv number.
    pub paper: &'static str,
    /// Command lines without `grundy`.
    pub commands: &'static [&'static str],
    /// What they show, with `backticks` round some of what each prints.
    pub shows: &'static str,
    /// How far that was compared with the paper.
    pub standing: Standing,
}

/// How far a [`Finding`] was compared with its paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It is in every textbook.
    Classical,
    /// It matches a figure or a statement in print or in the OEIS.
    Agrees,
    /// The game is the paper's, but the result was not compared with it.
    NotCompared,
    /// The rule or the formula was not looked up.
    FromMemory,
    /// The rule is a reading of an abstract, so the paper's game may differ.
    OurReading,
}

impl Standing {
    /// Its name in the catalogue, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classical => "classical",
            Self::Agrees => "agrees",
            Self::NotCompared => "not compared",
            Self::FromMemory => "from memory",
            Self::OurReading => "our reading",
        }
    }
}
