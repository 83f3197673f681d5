//! Several games side by side. A position lists, for each part, its length and then its numbers.

use fastrand::Rng;
use grundy_core::words::{excerpt, joined, series};
use grundy_core::{Number, Position, Result, refuse};

use super::scene::{Scene, Touch};
use super::{Shape, move_in_words};

/// Whatever holds a game, as far as a sum's shape needs it.
pub trait Summand: Send {
    fn shape(&self) -> &dyn Shape;
}

/// The position in which a part started, with its words. Until it changes, it is printed in them.
pub type Typed = Option<(Position, String)>;

pub struct SumShape<T> {
    /// Each part's GAME, as typed.
    pub names: Vec<String>,
    pub typed: Vec<Typed>,
    pub games: Vec<T>,
}

/// The positions of the parts, in order.
pub fn parts(mut position: &[Number]) -> impl Iterator<Item = &[Number]> {
    std::iter::from_fn(move || {
        let (&length, rest) = position.split_first()?;
        let part;
        (part, position) = rest.split_at(length as usize);
        Some(part)
    })
}

pub fn append(position: &mut Position, part: &[Number]) {
    position.push(part.len() as Number);
    position.extend_from_slice(part);
}

/// Makes `to` a copy of `from` with `new` as part number `index`.
pub fn replace_part(from: &[Number], index: usize, new: &[Number], to: &mut Position) {
    to.clear();
    for (own, part) in parts(from).enumerate() {
        append(to, if own == index { new } else { part });
    }
}

/// The one part in which two positions differ: its index, and it before and after.
pub fn changed_part<'a>(
    from: &'a [Number],
    to: &'a [Number],
) -> Option<(usize, &'a [Number], &'a [Number])> {
    let mut changes = parts(from).zip(parts(to)).enumerate().filter(|(_, (old, new))| old != new);
    changes.next().filter(|_| changes.next().is_none()).map(|(at, (old, new))| (at, old, new))
}

/// A, B, ... Z, then A2, B2, ...
pub fn letter(index: usize) -> String {
    let round = if index < 26 { String::new() } else { (index / 26 + 1).to_string() };
    format!("{}{round}", char::from(b'A' + (index % 26) as u8))
}

impl<T: Summand> SumShape<T> {
    /// Each game with its part of `position`.
    pub fn split<'a>(
        &'a self,
        position: &'a [Number],
    ) -> impl Iterator<Item = (&'a T, &'a [Number])> {
        self.games.iter().zip(parts(position))
    }

    /// What a move may do, given that for each game.
    pub fn rule(&self, of_game: impl Fn(&T) -> String) -> String {
        let rules = self.by_name(|index| of_game(&self.games[index]));
        format!("Each turn, move in one of the games. {rules}")
    }

    /// "In A and C: ... In B: ...", with the text of the first game of each name.
    fn by_name(&self, text: impl Fn(usize) -> String) -> String {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (index, name) in self.names.iter().enumerate() {
            match groups.iter_mut().find(|group| self.names[group[0]] == *name) {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        let letters = |group: &[usize]| series(group.iter().copied().map(letter), "and");
        joined(groups.iter().map(|group| format!("In {}: {}", letters(group), text(group[0]))), " ")
    }

    /// Lets each game rewrite its part of `position`.
    pub fn change_parts(&self, position: &mut Position, change: impl Fn(&T, &mut Position)) {
        let (length, mut part) = (position.len(), Vec::new());
        let mut start = 0;
        for game in &self.games {
            let end = start + 1 + position[start] as usize;
            part.clear();
            part.extend_from_slice(&position[start + 1..end]);
            change(game, &mut part);
            append(position, &part);
            start = end;
        }
        position.drain(..length);
    }

    /// "A: nim".
    pub fn label(&self, index: usize) -> String {
        format!("{}: {}", letter(index), excerpt(&self.names[index], 40))
    }

    fn read_in_part(&self, from: &[Number], index: usize, words: &[&str]) -> Result<Vec<Position>> {
        let shape = self.games[index].shape();
        let meant = match words {
            ["to", position @ ..] | ["go", "to", position @ ..] => vec![shape.parse(position)?],
            _ => shape.read_move(parts(from).nth(index).unwrap_or_default(), &words.join(" "))?,
        };
        let whole = |part: &Position| {
            let mut to = Vec::new();
            replace_part(from, index, part, &mut to);
            to
        };
        Ok(meant.iter().map(whole).collect())
    }

    /// The part that the words name, as in "A 3", "in A take 3" or "take 3 in A", and the rest.
    fn named_part<'a>(&self, words: &'a [&'a str]) -> Option<(usize, &'a [&'a str])> {
        let named = |word: &str| {
            let word = word.trim_end_matches([':', ',', '.']);
            (0..self.games.len()).find(|&index| letter(index).eq_ignore_ascii_case(word))
        };
        let (word, rest) = match words {
            [rest @ .., "in", "game", word] | [rest @ .., "in", word] => (word, rest),
            ["in", "game", word, rest @ ..] | ["in" | "game", word, rest @ ..] => (word, rest),
            [word, rest @ ..] => (word, rest),
            [] => return None,
        };
        Some((named(word)?, rest))
    }
}

impl<T: Summand> Shape for SumShape<T> {
    /// The names of the games may be left out: `3 3 + 3 5`.
    fn parse(&self, words: &[&str]) -> Result<Position> {
        let words: Vec<&str> = words.iter().flat_map(|word| word.split_whitespace()).collect();
        let (mut rest, mut position) = (&words[..], Vec::new());
        for (index, (name, game)) in self.names.iter().zip(&self.games).enumerate() {
            let name: Vec<&str> = name.split_whitespace().collect();
            if rest.get(..name.len()).is_some_and(|start| {
                start.iter().zip(&name).all(|(typed, own)| typed.eq_ignore_ascii_case(own))
            }) {
                rest = &rest[name.len()..];
            }
            let end = rest.iter().position(|&word| word == "+");
            if end.is_none() != (index + 1 == self.games.len()) {
                refuse!("give all {} games of the sum, with + between them", self.games.len());
            }
            append(&mut position, &game.shape().parse(&rest[..end.unwrap_or(rest.len())])?);
            rest = &rest[end.map_or(0, |end| end + 1)..];
        }
        Ok(position)
    }

    fn print(&self, position: &[Number]) -> String {
        let print = |(index, (game, part)): (usize, (&T, &[Number]))| match &self.typed[index] {
            Some((start, words)) if start == part => format!("{} {words}", self.names[index]),
            _ => format!("{} {}", self.names[index], game.shape().print(part)),
        };
        joined(self.split(position).enumerate().map(print), " + ")
    }

    fn draw(&self, position: &[Number]) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, (game, part)) in self.split(position).enumerate() {
            lines.push(self.label(index));
            lines.extend(game.shape().draw(part).iter().map(|line| format!("   {line}")));
        }
        lines
    }

    fn scene(&self, position: &[Number]) -> Option<Scene> {
        let mut scene = Scene::default();
        for (index, (game, part)) in self.split(position).enumerate() {
            scene.stack(
                game.shape().scene(part)?,
                &self.label(index),
                &format!(" in {}", letter(index)),
            );
        }
        Some(scene)
    }

    fn touches(&self, from: &[Number], to: &[Number]) -> Option<Vec<Touch>> {
        let (index, old, new) = changed_part(from, to)?;
        let mut ways = self.games[index].shape().touches(old, new)?;
        ways.iter_mut().flatten().for_each(|name| *name += &format!(" in {}", letter(index)));
        Some(ways)
    }

    fn sample(&self, rng: &mut Rng) -> Position {
        let mut position = Vec::new();
        self.games.iter().for_each(|game| append(&mut position, &game.shape().sample(rng)));
        position
    }

    fn how_to_move(&self, position: &[Number]) -> String {
        let parts: Vec<_> = parts(position).collect();
        let each = self.by_name(|index| self.games[index].shape().how_to_move(parts[index]));
        format!("Begin a move with the letter of its game. {each}")
    }

    fn read_move(&self, from: &[Number], phrase: &str) -> Result<Vec<Position>> {
        let words: Vec<&str> = phrase.split_whitespace().collect();
        if let Some((index, rest)) = self.named_part(&words) {
            return self.read_in_part(from, index, rest);
        }
        let tries = (0..self.games.len()).map(|index| self.read_in_part(from, index, &words));
        let mut understood: Vec<_> = tries.filter(|meant| meant != &Ok(vec![])).collect();
        // A whole phrase that fits one game is meant for it; a bare number could be for any.
        if words.len() > 1 && understood.iter().any(Result::is_ok) {
            understood.retain(Result::is_ok);
        }
        if understood.len() > 1 {
            refuse!("say in which game, as in 'A {}'", excerpt(phrase, 40));
        }
        understood.pop().unwrap_or(Ok(vec![]))
    }

    fn say_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let (index, old, new) = changed_part(from, to)?;
        Some(format!("{} in {}", move_in_words(self.games[index].shape(), old, new), letter(index)))
    }

    fn locate_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let (index, old, new) = changed_part(from, to)?;
        Some(match self.games[index].shape().locate_move(old, new) {
            Some(place) => format!("{place} in game {}", letter(index)),
            None => format!("game {}", letter(index)),
        })
    }
}
