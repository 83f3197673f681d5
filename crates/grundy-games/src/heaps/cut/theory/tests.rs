use std::collections::BTreeSet;

use grundy_core::heaps::period::Cycle;
use grundy_core::{ErrorKind, Stop, completed};

use super::*;

/// All sets of up to three numbers <= 6.
fn small_sets() -> impl Iterator<Item = Vec<Number>> {
    let members = |mask: u32| (1..=6).filter(|c| mask >> (c - 1) & 1 == 1).collect();
    (1..64u32).filter(|mask| mask.count_ones() <= 3).map(members)
}

fn first_cuts(
    most: usize,
    walk: impl FnOnce(&mut dyn FnMut(&[Number]) -> Flow) -> Flow,
) -> Vec<Vec<Number>> {
    let mut found = Vec::new();
    completed(walk(&mut |parts| {
        found.push(parts.to_vec());
        if found.len() < most { Ok(()) } else { Err(Stop::Enough) }
    }))
    .unwrap();
    found
}

/// A solver that has computed every value to `to` by the sets alone, proving nothing.
fn tabulated(cuts: &[Number], to: usize) -> CutTheory {
    let (mut solver, budget) = (CutTheory::new(cuts), Budget::new());
    while solver.values.len() <= to {
        solver.pattern = None;
        solver.search(solver.values.len() as Number, &budget).unwrap();
    }
    solver.pattern = None;
    solver
}

fn cycle_of(cuts: &[Number]) -> (Number, Number) {
    let found = CutTheory::new(cuts).seek_period(PeriodSearch::default(), &Budget::new()).unwrap();
    assert!(found.proof.is_some() && found.cycles[0].preperiod == 1, "{cuts:?}");
    (found.cycles[0].period, found.cycles[0].saltus)
}

#[test]
fn values_and_moves_match_a_listing_of_all_partitions() {
    let budget = Budget::new();
    let ten = first_cuts(usize::MAX, |visit| each_cut(&Vec::from_iter(1..20), 10, &budget, visit));
    assert_eq!(BTreeSet::from_iter(&ten).len(), 41);
    for cuts in small_sets() {
        let (mut solver, mut values) = (CutTheory::new(&cuts), Vec::<Number>::new());
        for heap in 0..=22 {
            let all = first_cuts(usize::MAX, |visit| each_cut(&cuts, heap, &budget, visit));
            let xor = |parts: &Vec<Number>| parts.iter().fold(0, |x, &n| x ^ values[n as usize]);
            for wanted in 0..24 {
                let found =
                    first_cuts(usize::MAX, |v| solver.each_cut_to(heap, wanted, &budget, v));
                assert!(found.iter().eq(all.iter().filter(|&parts| xor(parts) == wanted)));
            }
            let reached: BTreeSet<Number> = all.iter().map(xor).collect();
            values.push((0..).find(|value| !reached.contains(value)).unwrap());
            assert_eq!(solver.value(heap, &budget).unwrap(), values[heap as usize]);
        }
    }
}

#[test]
fn proved_patterns_give_the_values_and_moves_of_the_sets() {
    let budget = Budget::new();
    for cuts in small_sets().filter(|cuts| cuts != &[1, 2]) {
        let (mut proved, mut plain) = (CutTheory::new(&cuts), tabulated(&cuts, 260));
        for heap in 0..=260 {
            let value = proved.value(heap, &budget).unwrap();
            assert_eq!(value, plain.values[heap as usize].into(), "{cuts:?} {heap}");
        }
        if proved.pattern.is_none() {
            continue;
        }
        for heap in [211, 260] {
            let value = proved.value(heap, &budget).unwrap();
            for wanted in
                [0, value / 2, value.saturating_sub(9), value.saturating_sub(1), value + 1]
            {
                let by = |s: &mut CutTheory| {
                    first_cuts(150, |v| s.each_cut_to(heap, wanted, &budget, v))
                };
                assert_eq!(by(&mut proved), by(&mut plain), "{cuts:?} {heap} {wanted}");
            }
        }
    }
}

#[test]
fn wide_sets_agree_with_the_recurrence() {
    let values = tabulated(&[1, 2], 300).values;
    assert_eq!(values[1..=20], [0, 1, 2, 3, 1, 4, 3, 2, 4, 5, 6, 7, 8, 9, 7, 6, 9, 8, 11, 10]);
    assert!(values.iter().any(|&value| value > 128));
    for n in 1..=300 {
        let mut seen = [false; 513];
        for (a, b) in (1..n).flat_map(|a| (0..=a.min(n - a - 1)).map(move |b| (a, b))) {
            seen[(values[a] ^ values[b] ^ values[n - a - b]) as usize] = true;
        }
        assert_eq!(values[n] as usize, seen.iter().take_while(|&&seen| seen).count());
    }
}

#[test]
fn the_known_periods_are_proved() {
    for cuts in small_sets() {
        if cuts[0] > 1 {
            assert_eq!(cycle_of(&cuts), (cuts[0], 1));
        } else if cuts.iter().all(|c| c % 2 == 1) {
            assert_eq!(cycle_of(&cuts), (2, 0));
        }
    }
    assert_eq!(cycle_of(&[1, 2, 3]), (1, 1));
    assert_eq!(cycle_of(&[1, 2, 4]), (12, 8));
    for c in 2..=4 {
        assert_eq!(cycle_of(&[1, 3, 2 * c]), (2 * c, 2));
        assert_eq!(cycle_of(&[1, 2 * c]), (12 * c, 8));
        let run = |pair: [u32; 2], times| pair.repeat(times as usize);
        let runs = [
            ([0, 1], c),
            ([2, 3], c),
            ([1, 4], 1),
            ([5, 4], c - 1),
            ([3, 2], c),
            ([4, 5], c),
            ([6, 7], c),
        ];
        let round: Vec<u32> = runs.into_iter().flat_map(|(pair, times)| run(pair, times)).collect();
        assert_eq!(tabulated(&[1, 2 * c], round.len()).values[1..], round);
    }
}

#[test]
fn the_open_case_has_no_period_and_outcomes_settle() {
    let period = |cuts: &[Number], outcomes| {
        let search = PeriodSearch { to: Some(600), outcomes, checkpoint: None };
        CutTheory::new(cuts).seek_period(search, &Budget::new()).unwrap()
    };
    assert_eq!(
        period(&[1, 2], false),
        Periodicity { cycles: vec![], searched_to: 600, proof: None }
    );
    assert!(period(&[1, 1000], false).cycles.is_empty());
    assert_eq!(period(&[1, 4], true).cycles, [Cycle { preperiod: 4, period: 1, saltus: 0 }]);
    assert_eq!(period(&[5], true).cycles, [Cycle { preperiod: 6, period: 1, saltus: 0 }]);
}

#[test]
fn heaps_of_thirty_digits_have_their_moves() {
    let (budget, heap) = (Budget::new(), 123_456_789_012_345_678_901_234_567_891);
    for cuts in [&[1, 4][..], &[1, 2, 3], &[1, 2, 4], &[1, 3, 8], &[2], &[7, 9]] {
        let mut solver = CutTheory::new(cuts);
        let value = solver.value(heap, &budget).unwrap();
        for wanted in [0, value / 3, value - 1] {
            let found = first_cuts(50, |visit| solver.each_cut_to(heap, wanted, &budget, visit));
            assert!(!found.is_empty());
            for parts in found {
                assert!(parts.is_sorted() && parts.iter().sum::<Number>() == heap);
                let values = parts.iter().map(|&part| solver.value(part, &budget).unwrap());
                assert_eq!(values.fold(0, |xor, value| xor ^ value), wanted);
            }
        }
    }
}

#[test]
fn a_limit_stops_the_search_and_loses_nothing() {
    let mut solver = CutTheory::new(&[1, 2]);
    let error = solver.value(3000, &Budget::new().memory_limit(70_000)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    let last = solver.values.len();
    assert_eq!(
        solver.value(last as Number, &Budget::new()),
        Ok(tabulated(&[1, 2], last).values[last].into())
    );
}
