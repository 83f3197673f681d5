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
        let chosen = [2, 3, 4, 6, 7, 11].into_iter().enumerate().filter(|(n, _)| set >> n & 1 == 1);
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
        assert_eq!(field_json(&line, "tiles"), format!("[{}]", words::joined(best, ",")), "{line}");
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
    for bad in ["", " 0", " 3 4", ":primes 5", ":squares 25", " 10^30", ":0,1 3", ":cubes 3", ": 3"]
    {
        assert!(!refusal(&format!("solve 2048{bad}")).is_limit(), "{bad}");
    }
}
