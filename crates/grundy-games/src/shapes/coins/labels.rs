//! What the coins or lamps of a position are called, on the board and in a typed move.

use grundy_core::{Result, refuse};
use grundy_report::words::{nearest, quoted};

use crate::shapes::phrase::Phrase;

/// A longer name gives way to a number.
const LONGEST_LABEL: usize = 40;

#[derive(Clone, Debug)]
pub enum Labels {
    /// 1, 2, 3, ...
    Numbered,
    /// Each is one word of [`words_of`].
    Named(Vec<String>),
}

/// The words of a move. What stands in brackets or quotes is one word, commas and all.
pub fn words_of(phrase: &str) -> Vec<String> {
    let (mut words, mut word, mut closing) = (Vec::new(), String::new(), None);
    for c in phrase.trim_end().trim_end_matches(['.', '!']).chars() {
        if closing.is_none() && (c.is_whitespace() || c == ',') {
            words.push(std::mem::take(&mut word));
        } else if c == ' ' && closing != Some('"') {
            continue;
        } else {
            word.push(c);
            closing = match (closing, c) {
                (Some(end), _) => Some(end).filter(|&end| end != c),
                (None, '{') => Some('}'),
                (None, '(') => Some(')'),
                (None, _) => Some(c).filter(|&c| c == '"'),
            };
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}

pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|own| own.eq_ignore_ascii_case(word))
}

impl Labels {
    /// A name that could be misread is put in quotes, and one that cannot be typed becomes `#3`.
    /// `keywords` are the words that a move uses for other things.
    pub fn named<'a>(names: impl IntoIterator<Item = &'a String>, keywords: &[&str]) -> Self {
        let label = |(index, name): (usize, &String)| {
            let is_typable = name.chars().count() <= LONGEST_LABEL
                && !name.contains(|c: char| c.is_control() || c == '"')
                && name.split_whitespace().eq(name.split(' '));
            let is_plain = !name.starts_with('#')
                && !is_one_of(name, keywords)
                && words_of(name) == [name.as_str()]
                && words_of(&format!("{name} x")).len() == 2;
            match (is_typable, is_plain) {
                (true, true) => name.clone(),
                (true, false) => format!("\"{name}\""),
                (false, _) => format!("#{}", index + 1),
            }
        };
        Self::Named(names.into_iter().enumerate().map(label).collect())
    }

    pub fn of(&self, index: usize) -> String {
        match self {
            Self::Numbered => (index + 1).to_string(),
            Self::Named(labels) => labels[index].clone(),
        }
    }

    /// Which of `among` things called `noun` a word names. `None` if it is not meant as a name.
    pub fn find(&self, word: &str, noun: &str, among: usize) -> Result<Option<usize>> {
        let by_number = |word: &str| Phrase::new(word, &[]).index(noun, among);
        let Self::Named(labels) = self else { return by_number(word) };
        let bare = |label: &str| label.trim_matches('"').to_string();
        let only = |form: &dyn Fn(&str) -> String| {
            let mut found = (0..labels.len()).filter(|&index| form(&labels[index]) == form(word));
            found.next().filter(|_| found.next().is_none())
        };
        match word.strip_prefix('#') {
            Some(number) => by_number(number),
            None => Ok(only(&bare).or_else(|| only(&|label| bare(label).to_lowercase()))),
        }
    }

    /// Like [`find`](Self::find), for a word that must be a name.
    pub fn require(&self, word: &str, noun: &str, among: usize) -> Result<usize> {
        let advice = match (self.find(word, noun, among)?, self) {
            (Some(index), _) => return Ok(index),
            (None, Self::Numbered) => format!("give its number, from 1 to {among}"),
            (None, Self::Named(labels)) => nearest(word, labels.iter().map(String::as_str))
                .map_or("the board shows their names".into(), |name| {
                    format!("did you mean {name}?")
                }),
        };
        refuse!("there is no {noun} {}; {advice}", quoted(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_gets_a_label_that_reads_back() {
        let names = ["a", "A", "{1,2}", "New York", "to", "", "x\ny", "(", "#1", "3.", "a,b"];
        let labels = Labels::named(&names.map(String::from), &["to"]);
        let all = Vec::from_iter((0..names.len()).map(|index| labels.of(index))).join(" ");
        assert_eq!(all, r##"a A {1,2} "New York" "to" #6 #7 "(" "#1" "3." "a,b""##);
        for (index, word) in words_of(&all).iter().enumerate() {
            assert_eq!(labels.find(word, "coin", names.len()), Ok(Some(index)));
        }
        assert_eq!(words_of("turn {1, 2}, (0, 1)."), ["turn", "{1,2}", "(0,1)"]);
        assert_eq!(labels.find("\"new york\"", "coin", names.len()), Ok(Some(3)));
    }
}
