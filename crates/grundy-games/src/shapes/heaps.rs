//! Heaps of coins, of which a move changes one, perhaps into several.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::Rng;
use crate::shapes::Position;
use grundy_core::{Flow, Number, Result, refuse};
use grundy_report::alignment::width_of;
use grundy_report::numbers;
use grundy_report::words::{count, joined, series};

use super::Shape;
use super::phrase::Phrase;
use super::scene::{
    HOW_TO_TAKE, InPlay, Scene, Touch, TouchKind, coin_name, heap_names, taken_and_added,
};

/// A larger heap is drawn as a number.
const MOST_COINS_DRAWN: Number = 90;
const COINS_IN_A_LINE: usize = 30;

/// A split into more parts can be clicked only with the smallest first.
const MOST_PARTS_REORDERED: usize = 4;

/// Words that a move of coins may have or leave out.
pub const FILLER: [&str; 9] =
    ["coin", "coins", "token", "tokens", "heap", "heaps", "pile", "piles", "away"];

/// Any number of heaps, each of which is a component.
#[derive(Clone, Debug)]
pub struct Heaps {
    /// Whether a move may take coins. If so, the player is told how.
    pub takes: bool,
    /// Likewise, whether it may split a heap.
    pub splits: bool,
    /// How many heaps a drill sets, and how large they are.
    pub sample: (RangeInclusive<usize>, RangeInclusive<Number>),
}

impl Heaps {
    /// Heaps from which a move takes coins.
    pub const WHOLE: Self = Self { takes: true, splits: false, sample: (1..=2, 3..=14) };
    /// Heaps that a move may also split.
    pub const SPLIT: Self = Self { takes: true, splits: true, sample: (1..=2, 3..=9) };
}

/// Which heap a move changes, and the heaps that stand in its place. `None` unless it is one.
pub fn changed<'a>(from: &[Number], to: &'a [Number]) -> Option<(usize, &'a [Number])> {
    let parts = (to.len() + 1).checked_sub(from.len()).filter(|&parts| parts > 0 && from != to)?;
    let heap = from.iter().zip(to).take_while(|(a, b)| a == b).count().min(from.len().max(1) - 1);
    (from.get(heap + 1..) == to.get(heap + parts..)).then(|| (heap, &to[heap..heap + parts]))
}

/// `from` with `parts` in the place of one heap.
pub fn replaced(from: &[Number], heap: usize, parts: &[Number]) -> Position {
    [&from[..heap], parts, &from[heap + 1..]].concat()
}

/// A labelled row of coins for each heap.
pub fn draw_heaps(heaps: &[Number]) -> Vec<String> {
    let places = heaps.len().to_string().len();
    draw_named(
        heaps,
        &Vec::from_iter((1..=heaps.len()).map(|index| format!("heap {index:>places$}"))),
    )
}

/// The same, with a name for each heap.
pub fn draw_named(heaps: &[Number], names: &[impl AsRef<str>]) -> Vec<String> {
    let digits = heaps.iter().max().map_or(1, |most| most.to_string().len());
    let width = names.iter().map(|name| name.as_ref().chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (name, &heap) in names.iter().zip(heaps) {
        let mut label = match heaps {
            [_] => format!("{}   ", count(heap, "coin")),
            _ => format!("{:>width$}:  {heap:>digits$}   ", name.as_ref()),
        };
        if heap == 0 || heap > MOST_COINS_DRAWN {
            lines.push(label);
            continue;
        }
        for coins in vec!["●"; heap as usize].chunks(COINS_IN_A_LINE) {
            let blank = " ".repeat(label.len());
            lines.push(std::mem::replace(&mut label, blank) + &coins.join(" "));
        }
    }
    lines
}

/// One heap in whole groups and what is left over, perhaps with its last coin set aside.
pub fn draw_in_groups(coins: Number, group: Number, last_aside: bool) -> Vec<String> {
    let aside = last_aside && coins > 0;
    let counted = coins - Number::from(aside);
    let (groups, over) = (counted / group, counted % group);
    let mut label = format!("{}   ", count(coins, "coin"));
    if coins > MOST_COINS_DRAWN || groups > 0 && group > COINS_IN_A_LINE as Number {
        let last = if aside { " + the last coin" } else { "" };
        return vec![format!("{label}= {} of {group} + {over} over{last}", count(groups, "group"))];
    }
    let row = |coins: Number| vec!["●"; coins as usize].join(" ");
    let mut pieces = Vec::from_iter(aside.then(|| "○".to_string()));
    pieces.extend((0..groups).map(|_| format!("({})", row(group))));
    pieces.extend((0..over).map(|_| "●".to_string()));
    let mut lines = Vec::new();
    let mut line = String::new();
    for piece in pieces {
        if !line.is_empty() && width_of(&line) + width_of(&piece) > 2 * COINS_IN_A_LINE + 2 {
            let blank = " ".repeat(label.len());
            lines.push(std::mem::replace(&mut label, blank) + &std::mem::take(&mut line));
        }
        line += &(piece + " ");
    }
    lines.push(label + &line + if aside { "  ○ loses" } else { "" });
    lines
}

/// What is left of a heap after `taken` coins are gone.
pub fn less(heaps: &[Number], heap: usize, taken: Number) -> Result<Number> {
    match (heaps[heap].checked_sub(taken), heaps) {
        (Some(left), _) => Ok(left),
        (None, [only]) => refuse!("you cannot take {taken}: the heap has only {only} left"),
        (None, _) => refuse!("you cannot take {taken}: heap {} has only {}", heap + 1, heaps[heap]),
    }
}

/// The heap meant by a move that names none.
fn only_heap(from: &[Number], example: &str) -> Result<usize> {
    let mut filled = (0..from.len()).filter(|&heap| from[heap] > 0);
    match (filled.next(), filled.next()) {
        (Some(first), Some(_)) => refuse!("say which heap, as in '{example} {}'", first + 1),
        (only, _) => Ok(only.unwrap_or(0)),
    }
}

fn read_parts(phrase: &mut Phrase) -> Result<Vec<Number>> {
    let mut parts = Vec::new();
    while let Some(part) = phrase.number()? {
        parts.push(part);
        phrase.skip(&["and", "+"]);
    }
    Ok(parts)
}

/// "split 2 into 3 and 4", or "split into 3 and 4".
fn read_split(from: &[Number], phrase: &mut Phrase) -> Result<Option<Position>> {
    let before = read_parts(phrase)?;
    let (named, parts) =
        if phrase.skip(&["into", "to"]) { (before, read_parts(phrase)?) } else { (vec![], before) };
    let Some(total) = parts.iter().try_fold(0, |total: Number, &part| total.checked_add(part))
    else {
        return Ok(None);
    };
    let of_that_size = from.iter().position(|&heap| heap == total);
    // The number before "into" is the heap's place, or failing that its size.
    let heap = match named[..] {
        [place]
            if (1..=from.len() as Number).contains(&place) && from[place as usize - 1] == total =>
        {
            Some(place as usize - 1)
        }
        [size] if size == total => of_that_size,
        [] => of_that_size,
        _ => None,
    };
    match heap {
        _ if parts.len() < 2 => Ok(None),
        Some(heap) => Ok(Some(with_parts(from, heap, parts))),
        None => refuse!("the parts add up to {total}, and must add up to the heap that is split"),
    }
}

/// "3", "take 3 from 2", "take all from 2", "take 1 from 2 leaving 3 and 4".
fn read_take(from: &[Number], phrase: &mut Phrase) -> Result<Option<Position>> {
    phrase.skip(&["take", "remove"]);
    let all = phrase.skip(&["all", "everything"]);
    let amount = phrase.number()?;
    if amount.is_none() && !all {
        return Ok(None);
    }
    let named = if phrase.skip(&["from", "of"]) { phrase.index("heap", from.len())? } else { None };
    let parts = if phrase.skip(&["leaving", "leave"]) { read_parts(phrase)? } else { vec![] };
    if !phrase.is_done() {
        return Ok(None);
    }
    let example = format!("take {} from", amount.map_or("all".into(), |coins| coins.to_string()));
    let heap = named.map_or_else(|| only_heap(from, &example), Ok)?;
    let left = less(from, heap, amount.unwrap_or(from[heap]))?;
    if parts.is_empty() {
        return Ok(Some(replaced(from, heap, &[left])));
    }
    if parts.iter().try_fold(left, |left, &part| left.checked_sub(part)) != Some(0) {
        refuse!("that leaves {}, so the parts must add up to {left}", count(left, "coin"));
    }
    Ok(Some(with_parts(from, heap, parts)))
}

fn with_parts(from: &[Number], heap: usize, mut parts: Vec<Number>) -> Position {
    parts.retain(|&part| part > 0);
    parts.sort_unstable();
    replaced(from, heap, if parts.is_empty() { &[0] } else { &parts })
}

/// The different orders in which parts can lie in a row; just the given one if they are many.
fn orders(parts: &[Number]) -> BTreeSet<Position> {
    if !(2..=MOST_PARTS_REORDERED).contains(&parts.len()) {
        return BTreeSet::from([parts.to_vec()]);
    }
    let ending_with = |last: usize| {
        let others = orders(&[&parts[..last], &parts[last + 1..]].concat());
        others.into_iter().map(move |order| [&order[..], &[parts[last]]].concat())
    };
    (0..parts.len()).flat_map(ending_with).collect()
}

impl Shape for Heaps {
    fn components(&self, heaps: &[Number], visit: &mut dyn FnMut(&[Number]) -> Flow) -> Flow {
        heaps.chunks(1).try_for_each(visit)
    }

    /// A heap of which nothing is left is written as 0.
    fn after_move(
        &self,
        from: &[Number],
        heap: usize,
        leaves: &[Position],
        to: &mut Position,
    ) -> Result<()> {
        to.extend(from[..heap].iter().chain(leaves.iter().flatten()));
        to.extend(leaves.is_empty().then_some(0));
        to.extend_from_slice(&from[heap + 1..]);
        Ok(())
    }

    fn parse(&self, words: &[&str]) -> Result<Position> {
        let heaps = numbers::position(words)?;
        if heaps.is_empty() {
            refuse!("the position is missing; give the size of each heap, such as 13 or 3 4 5");
        }
        Ok(heaps)
    }

    fn print(&self, position: &[Number]) -> String {
        joined(position, " ")
    }

    fn draw(&self, position: &[Number]) -> Vec<String> {
        draw_heaps(position)
    }

    fn scene(&self, position: &[Number]) -> Option<Scene> {
        Scene::of_heaps(position, &heap_names(position))
    }

    fn scene_in_play(&self, position: &[Number], play: InPlay) -> Option<Scene> {
        let mut scene = self.scene(position)?;
        match play.before.and_then(|before| changed(before, position)) {
            // A split gives the later heaps new names, so its parts are marked.
            Some((heap, parts @ [_, _, ..])) => {
                let coins = |(own, &size): (usize, &Number)| {
                    (0..size).map(move |coin| coin_name(own, coin))
                };
                let names = Vec::from_iter((heap..).zip(parts).flat_map(coins));
                scene.mark_last(|name, _| names.iter().any(|own| own == name));
            }
            _ => scene = scene.after(play.before.and_then(|before| self.scene(before))),
        }
        Some(if self.splits { scene } else { scene.with_room(position, play) })
    }

    fn touches(&self, from: &[Number], to: &[Number]) -> Option<Vec<Touch>> {
        let Some((heap, parts)) = changed(from, to).filter(|_| self.splits) else {
            return Some(taken_and_added(from, to));
        };
        let taken = parts.iter().try_fold(from[heap], |left, &part| left.checked_sub(part));
        let coin = |place: Number| coin_name(heap, place);
        let run =
            |first: Number, taken: Number| TouchKind::Each.of((first..first + taken).map(coin));
        let cuts = |order: Position| {
            let ends = (1..order.len()).map(|count| order[..count].iter().sum());
            TouchKind::Cuts.of(ends.map(coin))
        };
        Some(match (taken, parts) {
            (Some(taken @ 1..), &[left]) => vec![run(0, taken), run(left, taken)],
            (Some(taken @ 1..), &[left, right]) => vec![run(left, taken), run(right, taken)],
            (Some(0), _) => orders(parts).into_iter().map(cuts).collect(),
            _ => Vec::new(),
        })
    }

    fn how_to_click(&self) -> String {
        match (self.takes, self.splits) {
            (_, false) => HOW_TO_TAKE,
            (true, true) => "Click each coin to take. A gap splits its heap in two.",
            (false, true) => "Click the coin before which you cut.",
        }
        .into()
    }

    fn sample(&self, rng: &mut Rng) -> Position {
        let (heaps, sizes) = &self.sample;
        (0..rng.usize(heaps.clone())).map(|_| rng.u128(sizes.clone())).collect()
    }

    fn how_to_move(&self, position: &[Number]) -> String {
        match (self.splits, position) {
            (false, [_]) => "Type how many coins to take.",
            (false, _) => "Type 'take 2 from 3' to take 2 coins from heap 3.",
            (true, [_]) if !self.takes => {
                "Type the sizes of the parts, as in 'split into 3 and 4'."
            }
            (true, _) if !self.takes => "Type the parts, as in 'split heap 1 into 3 and 4'.",
            (true, _) => {
                "Type the move as 'take 2 from heap 1', 'take 2 from heap 1 leaving 3 and 4' or \
                 'split heap 1 into 3 and 4'."
            }
        }
        .into()
    }

    fn read_move(&self, from: &[Number], phrase: &str) -> Result<Vec<Position>> {
        let mut phrase = Phrase::new(phrase, &FILLER);
        let is_split = phrase.skip(&["split", "cut"]) || !self.takes && !phrase.skip(&["take"]);
        let read = if is_split { read_split } else { read_take };
        Ok(Vec::from_iter(read(from, &mut phrase)?.filter(|_| phrase.is_done())))
    }

    fn say_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let (heap, parts) = changed(from, to)?;
        let taken = parts.iter().try_fold(from[heap], |left, &part| left.checked_sub(part))?;
        let (place, left) = (format!("heap {}", heap + 1), series(parts, "and"));
        let source = if from.len() > 1 { format!(" from {place}") } else { String::new() };
        match parts {
            [_] => Some(format!("take {taken}{source}")),
            _ if !parts.is_sorted() || parts[0] == 0 => None,
            _ if taken > 0 => Some(format!("take {taken}{source}, leaving {left}")),
            _ if from.len() > 1 => Some(format!("split {place} into {left}")),
            _ => Some(format!("split into {left}")),
        }
    }

    fn locate_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let has_choice = from.iter().filter(|&&heap| heap > 0).count() > 1;
        changed(from, to).filter(|_| has_choice).map(|(heap, _)| format!("heap {}", heap + 1))
    }

    fn axis_name(&self) -> &'static str {
        "heap size"
    }

    fn axes(&self) -> Option<RangeInclusive<usize>> {
        Some(1..=usize::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_read_as_people_say_them() {
        let cases: [(&[Number], &str, &[Number]); 9] = [
            (&[13], "3", &[10]),
            (&[13], "Take two coins.", &[11]),
            (&[0, 5], "2", &[0, 3]),
            (&[3, 4, 5], "take 2 from 3", &[3, 4, 3]),
            (&[3, 4, 5], "2 from heap 1", &[1, 4, 5]),
            (&[3, 4, 5], "take all from pile 2", &[3, 0, 5]),
            (&[2, 11], "take 1 from 2, leaving 6 and 4", &[2, 4, 6]),
            (&[5, 7], "split 2 into 3 and 4", &[5, 3, 4]),
            (&[5, 7], "split 7 into 4 + 3", &[5, 3, 4]),
        ];
        for (from, phrase, to) in cases {
            assert_eq!(Heaps::SPLIT.read_move(from, phrase), Ok(vec![to.to_vec()]), "{phrase}");
        }
    }

    #[test]
    fn an_impossible_move_is_refused_with_its_cause() {
        let causes = [
            ("2", "which heap"),
            ("take 9 from 1", "heap 1 has only 3"),
            ("take 1 from 4", "no heap 4"),
            ("take -1 from 1", "negative"),
            ("take 1 from 3 leaving 1 and 1", "add up to 4"),
            ("split 1 into 2 and 2", "add up to 4"),
        ];
        for (phrase, cause) in causes {
            let refusal = Heaps::SPLIT.read_move(&[3, 4, 5], phrase).unwrap_err();
            assert!(refusal.to_string().contains(cause), "{phrase}: {refusal}");
        }
        assert_eq!(Heaps::SPLIT.read_move(&[3], "take 1 please"), Ok(vec![]));
    }

    #[test]
    fn a_billion_coins_are_drawn_as_a_number() {
        assert_eq!(draw_heaps(&[1_000_000_000]).concat().trim(), "1000000000 coins");
    }
}
