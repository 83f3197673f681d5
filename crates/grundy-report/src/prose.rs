//! Text for people: paragraphs, aligned tables and pictures, laid out to a width.

use std::fmt;

use super::alignment::{column_widths, width_of};
use super::value::{ToValue, Value};

/// How a line should stand out. The words never depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tone {
    /// Ordinary text.
    Plain,
    /// The answer, or a heading.
    Strong,
    /// Praise.
    Good,
    /// A mistake or a refusal.
    Bad,
    /// A board or a diagram.
    Picture,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum ProseBlock {
    Paragraph(Tone, String),
    /// Lines that are never wrapped.
    Picture(Tone, Vec<String>),
    /// Aligned columns, of which the last wraps.
    Columns(Vec<Vec<String>>),
    Gap,
}

/// Text for people. Its `Display` lays it out to 80 columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prose(Vec<ProseBlock>);

impl Prose {
    /// The lines of the text, wrapped to `width` where that loses nothing.
    pub fn lines(&self, width: usize) -> Vec<(Tone, String)> {
        let mut lines = Vec::new();
        for block in &self.0 {
            let (tone, new) = match block {
                ProseBlock::Paragraph(tone, text) => (*tone, wrapped(text, width)),
                ProseBlock::Picture(tone, picture) => (*tone, picture.clone()),
                ProseBlock::Columns(rows) => (Tone::Plain, columns(rows, width)),
                ProseBlock::Gap => (Tone::Plain, vec![String::new()]),
            };
            lines.extend(new.iter().map(|line| (tone, printable(line))));
        }
        lines
    }

    /// The text for a front end that lays it out itself: a list of objects, each with a `tone` and
    /// either a paragraph's `text`, a picture's `lines` or a table's `rows`. A tone is the name of a
    /// [`Tone`] in lower case.
    pub fn blocks(&self) -> Value {
        Value::list(self.0.iter().filter_map(|block| {
            let (tone, content) = match block {
                ProseBlock::Paragraph(tone, text) => (tone, ("text", text.to_value())),
                ProseBlock::Picture(tone, lines) => (tone, ("lines", lines.to_value())),
                ProseBlock::Columns(rows) => (&Tone::Plain, ("rows", rows.to_value())),
                ProseBlock::Gap => return None,
            };
            Some(Value::object([("tone", format!("{tone:?}").to_lowercase().to_value()), content]))
        }))
    }

    /// Adds a plain paragraph.
    pub fn say(&mut self, text: impl Into<String>) -> &mut Self {
        self.say_in(Tone::Plain, text)
    }

    /// Adds a paragraph in this tone.
    pub fn say_in(&mut self, tone: Tone, text: impl Into<String>) -> &mut Self {
        self.0.push(ProseBlock::Paragraph(tone, text.into()));
        self
    }

    /// Adds a paragraph that stands out.
    pub fn headline(&mut self, text: impl Into<String>) -> &mut Self {
        self.say_in(Tone::Strong, text)
    }

    /// Puts words in front of the first paragraph.
    pub fn begin_with(&mut self, words: &str) {
        match self.0.first_mut() {
            Some(ProseBlock::Paragraph(_, text)) => text.insert_str(0, words),
            _ if words.is_empty() => {}
            _ => self.0.insert(0, ProseBlock::Paragraph(Tone::Strong, words.into())),
        }
    }

    /// An empty line, but never two.
    pub fn gap(&mut self) -> &mut Self {
        if self.0.last() != Some(&ProseBlock::Gap) {
            self.0.push(ProseBlock::Gap);
        }
        self
    }

    /// An indented diagram after an empty line, if it has any lines.
    pub fn picture(&mut self, lines: &[String]) -> &mut Self {
        if !lines.is_empty() {
            self.gap().0.push(ProseBlock::Picture(Tone::Picture, indented(lines)));
        }
        self
    }

    /// Lines to be copied as they stand, such as commands.
    pub fn verbatim(&mut self, lines: &[String]) -> &mut Self {
        self.0.push(ProseBlock::Picture(Tone::Plain, indented(lines)));
        self
    }

    /// Adds rows of cells in aligned columns, of which the last wraps.
    pub fn columns(&mut self, rows: Vec<Vec<String>>) -> &mut Self {
        self.0.push(ProseBlock::Columns(rows));
        self
    }
}

impl fmt::Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines(80).iter().try_for_each(|(_, line)| writeln!(f, "{line}"))
    }
}

/// A line of [`Prose::columns`].
pub fn row(label: impl Into<String>, text: impl Into<String>) -> Vec<String> {
    vec![label.into(), text.into()]
}

fn columns(rows: &[Vec<String>], width: usize) -> Vec<String> {
    let widths = column_widths(rows);
    let mut lines = Vec::new();
    for (last, before) in rows.iter().filter_map(|row| row.split_last()) {
        let cells = before.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  "));
        let mut start: String = cells.collect();
        let indent = width_of(&start);
        for piece in wrapped(last, width.saturating_sub(indent).max(30)) {
            lines.push(std::mem::replace(&mut start, " ".repeat(indent)) + &piece);
        }
    }
    lines
}

/// `text` in lines of at most `width` columns. A word or a short sum is never broken, so it may
/// run over.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&with_sums_tied(text), options)
        .iter()
        .map(|line| line.replace(TIE, " "))
        .collect()
}

/// A space at which no line is broken.
const TIE: &str = "\u{a0}";

/// Keeps "13 = 3 × 4 + 1", "≈ 0.5" and "(a P-position)" each on one line.
fn with_sums_tied(text: &str) -> String {
    let words: Vec<&str> = text.split(' ').collect();
    let is_short_number = |at: usize| {
        words
            .get(at)
            .is_some_and(|word| word.len() < 8 && word.contains(|c: char| c.is_ascii_digit()))
    };
    let is_operator = |at: usize| {
        at > 0
            && ["+", "×", "=", "mod"].contains(&words[at])
            && is_short_number(at - 1)
            && is_short_number(at + 1)
    };
    let before = |at: usize| match at {
        0 => "",
        _ if is_operator(at) || is_operator(at - 1) => TIE,
        _ if ["≈", "(a", "(an"].contains(&words[at - 1]) => TIE,
        _ => " ",
    };
    words.iter().enumerate().flat_map(|(at, word)| [before(at), word]).collect()
}

fn indented(lines: &[String]) -> Vec<String> {
    lines.iter().map(|line| format!("  {line}")).collect()
}

/// Users' names must not reach a terminal as control codes.
fn printable(line: &str) -> String {
    line.trim_end().replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_sum_is_not_broken() {
        assert_eq!(wrapped("so (8-1) mod 4 = 3. Go", 16), ["so", "(8-1) mod 4 = 3.", "Go"]);
    }

    #[test]
    fn the_last_column_wraps_under_itself() {
        let mut prose = Prose::default();
        prose.columns(vec![vec!["a".into(), "word ".repeat(7)], vec!["bcd".into(), "x".into()]]);
        let lines: Vec<String> = prose.lines(35).into_iter().map(|(_, line)| line).collect();
        assert_eq!(lines, ["a    word word word word word word", "     word", "bcd  x"]);
    }
}
