//! Small pieces of English that messages share.

use std::fmt::Display;

const MOST_NAMED: usize = 12;

/// "1 coin", "2 coins".
pub fn count<N: Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// "1, 2 or 3", with `last` as the final joining word.
pub fn series<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

/// The items with `between` after each but the last.
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A user's text on one line, cut to `most` characters and without control codes.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(most).collect();
    if letters.next().is_some() { start + "…" } else { start }
}

/// A whole number, or its ends and its length if it would not fit a line.
pub fn abridged(number: impl Display) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=60 => digits,
        len => format!("{}…{} ({len} digits)", &digits[..20], &digits[len - 10..]),
    }
}

/// The end of a list that the text cuts short.
pub fn and_more(number: usize) -> String {
    format!("and {number} more, which --json lists")
}

/// A user's word, ready to stand in a message.
pub fn quoted(word: &str) -> String {
    format!("'{}'", excerpt(word, 60))
}

/// A printed position, ready to stand in a sentence. All but plain numbers are quoted, since a full
/// stop after a board would read as one more cell.
pub fn cited(position: &str) -> String {
    let is_plain = position.chars().all(|letter| letter.is_ascii_digit() || letter == ' ');
    if is_plain { position.into() } else { format!("'{position}'") }
}

/// The name that `word` most likely stands for, if any is close.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word, 60).to_lowercase();
    let likeness = |name: &str| {
        let edits = strsim::normalized_damerau_levenshtein(&word, name);
        if word.len() >= 3 && name.contains(&word) { edits.max(0.6) + edits / 100.0 } else { edits }
    };
    let scored = names.into_iter().map(|name| (likeness(name), name));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|&(score, _)| score >= 0.5).map(|(_, name)| name)
}

/// Splits a line at spaces as a shell would, keeping together what stands in single quotes.
pub fn arguments(line: &str) -> Vec<String> {
    let pieces = line.split('\'').enumerate();
    pieces
        .flat_map(|(index, piece)| match index % 2 {
            0 => piece.split_whitespace().map(String::from).collect(),
            _ => vec![piece.to_string()],
        })
        .collect()
}

/// Some of a list that may be long.
pub fn some_of(names: &[String], last: &str) -> String {
    match names.len().saturating_sub(MOST_NAMED) {
        0 => series(names, last),
        more => format!("{} {last} {more} more", names[..MOST_NAMED].join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_has_its_joining_word_once() {
        assert_eq!(series([1], "or"), "1");
        assert_eq!(series([1, 2, 3], "or"), "1, 2 or 3");
    }

    #[test]
    fn only_close_names_are_suggested() {
        let names = ["nim", "wythoff", "grundys-game"];
        assert_eq!(nearest("Whytoff", names), Some("wythoff"));
        assert_eq!(nearest("grundy", names), Some("grundys-game"));
        assert_eq!(nearest("backgammon", names), None);
    }

    #[test]
    fn quotes_keep_an_argument_whole() {
        assert_eq!(arguments("check nim 'g == n' --to 9"), ["check", "nim", "g == n", "--to", "9"]);
    }
}
