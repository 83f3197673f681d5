//! 2048 without its geometry: how large a total can the cells hold?

use std::collections::VecDeque;
use std::iter::{from_fn, once, successors};

use dashu_base::BitTest;
use dashu_int::UBig;
use grundy_core::Reservation;
use grundy_core::primes::is_prime;
use grundy_report::alignment::flowed_start;

use crate::prelude::direct::*;

static TWENTY_FORTY_EIGHT: Family = Family {
    name: "2048",
    summary: "The greatest total in 2048 without its geometry, for any set of tile values",
    notation: "2048[:SET] CELLS",
    parameters: &[
        (
            "SET",
            "the tile values: `binary` (the default), `fibonacci`, `threes` (1, 2 and 3 * 2^i), \
             `smooth` (2^a * 3^b), `squares`, `primes` (with 1), or a list with 1 in it, such as \
             `1,5,10,25`",
        ),
        (
            "CELLS",
            "how many there are: up to 4 for `primes`, 24 for `squares`, 1000 for `smooth`, 10^6 \
             for a list, and otherwise 10,000",
        ),
    ],
    rules: "The cells start empty. A step puts a 1 on an empty cell; the player may then merge any \
            groups of tiles, each into one tile of its sum, if that sum is a tile value. The game \
            ends when a step leaves no cell empty, and the score is the total of the tiles. This \
            bounds the sliding game from above.",
    method: "The greatest total is the least amount for which greedy change takes as many coins as \
             there are cells. So each further cell adds the least value whose gap to the next \
             exceeds the total so far, and one pass over the values finds them all.",
    source: "Eppstein, \"Making Change in 2048\" (arXiv:1804.07396); OEIS A296840, A302757, A006892 \
             and A066352. The paper's formal definition was not seen: these rules are our reading, \
             which gives its theorem and its sequences.",
    fields: &[
        Field::new("value", "rational", "the greatest total"),
        Field::new("largest_tile", "integer", "the greatest tile that can be made"),
        Field::new("tiles", "list of integers", "the tiles of that total, largest first"),
    ],
    examples: &["solve 2048 16", "solve 2048:fibonacci 16", "solve 2048:1,5,10,25 9"],
    ..Family::direct(Kind::Puzzle, build)
};
register!(TWENTY_FORTY_EIGHT);

enum Tiles {
    Binary,
    Fibonacci,
    Threes,
    Smooth,
    Squares,
    Primes,
    Listed(Vec<Number>),
}

fn build(spec: &mut Spec) -> Result<Game> {
    Ok(Game::direct(match spec.argument().as_deref() {
        None | Some("binary") => Tiles::Binary,
        Some("fibonacci") => Tiles::Fibonacci,
        Some("threes") => Tiles::Threes,
        Some("smooth") => Tiles::Smooth,
        Some("squares") => Tiles::Squares,
        Some("primes") => Tiles::Primes,
        Some(name) if name.starts_with(char::is_alphabetic) => refuse!(
            "{} is no set of tiles; write binary, fibonacci, threes, smooth, squares, primes or a \
             list such as 1,5,10,25",
            words::quoted(name)
        ),
        Some(list) => {
            let mut values = numbers::list(list)?;
            values.sort_unstable();
            values.dedup();
            if values.first() != Some(&1) {
                refuse!(
                    "the least tile of {} must be 1, which each step adds",
                    words::quoted(list)
                );
            }
            Tiles::Listed(values)
        }
    }))
}

/// The numbers 2^a 3^b in order: each is twice an earlier one, or the next power of 3.
fn smooth_numbers() -> impl Iterator<Item = UBig> {
    let (mut doubles, mut power) = (VecDeque::new(), UBig::ONE);
    from_fn(move || {
        let next = doubles.pop_front_if(|double: &mut UBig| *double < power).unwrap_or_else(|| {
            let tripled = &power * 3u8;
            std::mem::replace(&mut power, tripled)
        });
        doubles.push_back(&next << 1);
        Some(next)
    })
}

impl Tiles {
    fn most_cells(&self) -> Number {
        match self {
            Self::Primes => 4,
            Self::Squares => 24,
            Self::Smooth => 1000,
            Self::Listed(_) => 1_000_000,
            _ => 10_000,
        }
    }

    /// The values in increasing order.
    fn values(&self) -> Box<dyn Iterator<Item = UBig> + '_> {
        let doubling = |first: u8| successors(Some(UBig::from(first)), |last| Some(last << 1));
        match self {
            Self::Binary => Box::new(doubling(1)),
            Self::Fibonacci => {
                let first = (UBig::ONE, UBig::from(2u8));
                Box::new(successors(Some(first), |(a, b)| Some((b.clone(), a + b))).map(|(a, _)| a))
            }
            Self::Threes => Box::new(doubling(1).take(2).chain(doubling(3))),
            Self::Smooth => Box::new(smooth_numbers()),
            Self::Squares => Box::new((1u64..).map(|root| UBig::from(root).pow(2))),
            Self::Primes => Box::new(once(1).chain((2..).filter(|&n| is_prime(n))).map(UBig::from)),
            Self::Listed(values) => Box::new(values.iter().copied().map(UBig::from)),
        }
    }

    /// The tiles of the greatest total, largest first.
    fn best(&self, cells: usize, claim: &mut Reservation, budget: &Budget) -> Result<Vec<UBig>> {
        let mut larger = self.values().skip(1).peekable();
        let (mut tiles, mut tile, mut total, mut bytes) = (Vec::new(), UBig::ONE, UBig::ZERO, 0);
        for done in 0..cells {
            if let Self::Squares = self {
                // The gap after k^2 is 2k + 1, and the squares are too many to pass one by one.
                tile = ((&total + 1u8) >> 1).pow(2).max(UBig::ONE);
            }
            while let Some(next) =
                larger.next_if(|next| !matches!(self, Self::Squares) && next - &tile <= total)
            {
                budget.spend(1 + next.bit_len() as u64 / 256)?;
                tile = next;
            }
            // A tile is kept as a number, as digits and as JSON.
            bytes += 128 + tile.bit_len();
            claim.resize(bytes, budget)?;
            budget.spend(1 + tile.bit_len() as u64)?;
            budget.report_progress(done as u64, cells as u64);
            total += &tile;
            tiles.push(tile.clone());
        }
        tiles.reverse();
        Ok(tiles)
    }
}

impl Direct for Tiles {
    fn solve(&self, question: Question) -> Result<Report> {
        let [word] = question.words else { refuse!("give the number of cells, such as 16") };
        let (cells, most) = (numbers::whole(word)?, self.most_cells());
        if !(1..=most).contains(&cells) {
            refuse!("with these tiles the cells must number from 1 to {most}, not {cells}");
        }
        let mut claim = Reservation::default();
        let tiles = self.best(cells as usize, &mut claim, question.budget)?;
        let (total, mut report) = (tiles.iter().sum::<UBig>(), Report::default());
        report
            .set("value", Rational::from(total.clone()))
            .set("largest_tile", &tiles[0])
            .set("tiles", &tiles);
        let (cells, total) = (words::count(cells, "cell"), words::abridged(&total));
        let shown = tiles.iter().map(|tile| format!("[{}]", words::abridged(tile)));
        let answer = format!("{}: the greatest total on {cells} is {total}.", heading(question));
        (report.prose.headline(answer))
            .say(format!("The largest tile is {}. The game ends with:", words::abridged(&tiles[0])))
            .picture(&flowed_start(shown));
        Ok(report)
    }

    fn basis(&self, _: &Report) -> Basis {
        Basis::theorem("Eppstein's theorem on greedy change")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::{field_json, refusal};

    fn value(set: &str, cells: usize) -> String {
        field_json(&format!("solve 2048:{set} {cells}"), "value").replace('"', "")
    }

    /// Every board that merging some groups of `tiles` can leave beside those that are `kept`.
    fn merges(tiles: &[u32], kept: Vec<u32>, values: &[u32], boards: &mut Vec<Vec<u32>>) {
        let Some((first, rest)) = tiles.split_first() else { return boards.push(kept) };
        for group in 0..1 << rest.len() {
            let part = |side| (0..rest.len()).filter(move |at| group >> at & 1 == side);
            let sum = first + part(1).map(|at| rest[at]).sum::<u32>();
            if values.contains(&sum) {
                let others: Vec<u32> = part(0).map(|at| rest[at]).collect();
                merges(&others, [&kept[..], &[sum]].concat(), values, boards);
            }
        }
    }

    #[test]
    fn the_answers_agree_with_a_search_of_all_play() {
        for (set, cells) in (0..64).flat_map(|set| (1..=4).map(move |cells| (set, cells))) {
            let chosen =
                [2, 3, 4, 6, 7, 11].into_iter().enumerate().filter(|(n, _)| set >> n & 1 == 1);
            let values: Vec<u32> = once(1).chain(chosen.map(|(_, value)| value)).collect();
            let (mut seen, mut waiting) = (BTreeSet::new(), vec![vec![]]);
            while let Some(mut board) = waiting.pop() {
                board.sort_unstable_by(|a: &u32, b| b.cmp(a));
                if seen.insert(board.clone()) && board.len() < cells {
                    board.push(1);
                    merges(&board, Vec::new(), &values, &mut waiting);
                }
            }
            let line = format!("solve 2048:{} {cells}", words::joined(&values, ","));
            let best = seen.iter().max_by_key(|board| (board.iter().sum::<u32>(), *board)).unwrap();
            assert_eq!(
                field_json(&line, "tiles"),
                format!("[{}]", words::joined(best, ",")),
                "{line}"
            );
            let largest = seen.iter().flatten().max().unwrap();
            assert_eq!(field_json(&line, "largest_tile"), largest.to_string(), "{line}");
        }
    }

    #[test]
    fn the_published_sequences_come_out() {
        let moser = (1..4096u32).filter(|n| n & 0xaaa == 0 || n & 0x555 == 0);
        let sequences: [(&str, &[u32]); 4] = [
            ("smooth", &[1, 5, 23, 185, 1721]),
            ("squares", &[1, 2, 3, 7, 23, 167]),
            ("primes", &[1, 4, 27, 1354]),
            (&words::joined(moser, ","), &[1, 3, 13, 55, 225]),
        ];
        for (set, totals) in sequences {
            for (cells, total) in (1..).zip(totals) {
                assert_eq!(value(set, cells), total.to_string(), "{set}");
            }
        }
        assert_eq!(value("fibonacci", 17), "9227464");
        assert_eq!(value("binary", 500), ((UBig::ONE << 500) - 1u8).to_string());
    }

    #[test]
    fn the_shortcuts_agree_with_plain_lists() {
        let squares = words::joined(Tiles::Squares.values().take(4000), ",");
        assert_eq!(value("squares", 8), value(&squares, 8));
        let smooth = (0..64).flat_map(|a| (0..35).map(move |b| 3u128.pow(b) << a));
        assert_eq!(value("smooth", 12), value(&words::joined(smooth, ","), 12));
    }

    #[test]
    fn bad_sets_and_sizes_are_refused() {
        for bad in
            ["", " 0", " 3 4", ":primes 5", ":squares 25", " 10^30", ":0,1 3", ":cubes 3", ": 3"]
        {
            assert!(!refusal(&format!("solve 2048{bad}")).is_limit(), "{bad}");
        }
    }
}
