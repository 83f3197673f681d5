//! Quotients and genera, held to plain misère search.

use std::collections::HashMap;

use fastrand::Rng;

use super::{Genus, Quotient, Word};
use crate::{Budget, Number, Outcome, Reason};

fn options(code: &[u8], heap: Number) -> Vec<Vec<Number>> {
    let mut all = Vec::new();
    for (&digit, rest) in code.iter().zip((0..=heap).rev()) {
        all.extend((digit & 1 > 0 && rest == 0).then(Vec::new));
        all.extend((digit & 2 > 0 && rest > 0).then(|| vec![rest]));
        all.extend((1..=rest / 2).filter(|_| digit & 4 > 0).map(|part| vec![part, rest - part]));
    }
    all
}

/// As far as it gets towards `last` in so many steps.
fn quotient(code: &[u8], last: Number, steps: u64) -> Quotient {
    let budget = &Budget::new().for_steps(steps);
    let mut quotient = Quotient::new(Some(code.len() - 1), budget).unwrap();
    let moves = &|heap, visit: &mut dyn FnMut(&[Number]) -> _| {
        options(code, heap).iter().try_for_each(|to| visit(to))
    };
    if let Err(error) = quotient.extend_to(last, moves, budget) {
        assert_eq!(*error.reason(), Reason::Effort);
    }
    quotient
}

fn genus(code: &[u8], mut heaps: Vec<Number>, known: &mut HashMap<Vec<Number>, Genus>) -> Genus {
    heaps.sort_unstable();
    if !known.contains_key(&heaps) {
        let mut below = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            for leaves in options(code, heap) {
                below.push(genus(
                    code,
                    [&heaps[..index], &leaves, &heaps[index + 1..]].concat(),
                    known,
                ));
            }
        }
        known.insert(heaps.clone(), Genus::of_options(&Vec::from_iter(&below)));
    }
    known[&heaps].clone()
}

fn wins(code: &[u8], mut heaps: Vec<Number>, known: &mut HashMap<Vec<Number>, bool>) -> bool {
    heaps.sort_unstable();
    if let Some(&wins) = known.get(&heaps) {
        return wins;
    }
    let after = |index: usize| {
        let others = [&heaps[..index], &heaps[index + 1..]].concat();
        options(code, heaps[index]).into_iter().map(move |leaves| [leaves, others.clone()].concat())
    };
    let all = Vec::from_iter((0..heaps.len()).flat_map(after));
    let found = all.is_empty() || all.into_iter().any(|to| !wins(code, to, known));
    *known.entry(heaps).or_insert(found)
}

#[test]
fn every_quotient_agrees_with_search_on_random_sums() {
    let mut rng = Rng::with_seed(1);
    let mut codes = Vec::from_iter((0..128).map(|own| vec![own / 64 * 4, own / 8 % 8, own % 8]));
    codes.extend(
        (0..40).map(|own| {
            Vec::from_iter([0].into_iter().chain((0..3 + own % 3).map(|_| rng.u8(..8))))
        }),
    );
    let (mut periodic, mut far) = (0, 0);
    for code in codes {
        let (quotient, mut known) = (quotient(&code, 200, 1 << 19), HashMap::new());
        periodic += usize::from(quotient.cycle().is_some());
        let last = (1..=24).rfind(|&heap| quotient.pretends(heap).is_some()).unwrap();
        far += usize::from(last >= 10);
        for _ in 0..40 {
            let (mut heaps, mut left) = (Vec::new(), rng.u128(..=26));
            while left > 0 {
                heaps.push(rng.u128(1..=last.min(left)));
                left -= heaps[heaps.len() - 1];
            }
            let expected = Outcome::won_if(wins(&code, heaps.clone(), &mut known));
            assert_eq!(quotient.outcome(&heaps), Some(expected), "{code:?}: {heaps:?}");
        }
    }
    assert!(periodic > 60 && far > 140, "{periodic}, {far}");
}

#[test]
fn a_proved_period_holds_for_the_heaps_that_were_not_needed() {
    for code in
        [&[0, 7, 7][..], &[0, 1, 2, 3], &[0, 7, 5], &[0, 1, 5], &[0, 3, 0, 3, 3], &[0, 0, 0, 1]]
    {
        let (proved, budget) = (quotient(code, Number::MAX, u64::MAX), &Budget::new());
        let mut plain = Quotient::new(None, budget).unwrap();
        plain
            .extend_to(
                400,
                &|heap, visit| options(code, heap).iter().try_for_each(|to| visit(to)),
                budget,
            )
            .unwrap();
        assert!(proved.heap_count() < 200 && proved.order() == plain.order(), "{code:?}");
        assert!((0..=400).all(|heap| proved.pretends(heap) == plain.pretends(heap)), "{code:?}");
    }
}

#[test]
fn a_quotient_that_is_stopped_goes_on_from_where_it_was() {
    let (code, budget) = ([0, 1, 3, 7], &Budget::new());
    let mut stopped = quotient(&code, 26, 1 << 17);
    assert!((10..26).contains(&stopped.heap_count()));
    stopped
        .extend_to(
            26,
            &|heap, visit| options(&code, heap).iter().try_for_each(|to| visit(to)),
            budget,
        )
        .unwrap();
    assert_eq!(stopped.order(), 176);
}

#[test]
fn the_relations_turn_every_product_into_the_word_of_its_element() {
    let nim = quotient(&[0, 3, 3], 2, u64::MAX).presentation();
    let relations = Vec::from_iter(nim.relations.iter().map(|[from, to]| format!("{from} = {to}")));
    assert_eq!(relations, ["a^2 = 1", "b^3 = b"]);

    let kayles = quotient(&[0, 7, 7], 30, u64::MAX);
    let presentation = kayles.presentation();
    for (a, first) in (0..).zip(&presentation.words) {
        for (b, second) in (0..).zip(&presentation.words) {
            let mut word = Vec::from_iter(first.0.iter().zip(&second.0).map(|(x, y)| x + y));
            let divides = |from: &Word, word: &[u32]| from.0.iter().zip(word).all(|(x, y)| x <= y);
            while let Some([from, to]) =
                presentation.relations.iter().find(|[from, _]| divides(from, &word))
            {
                (0..word.len()).for_each(|at| word[at] = word[at] - from.0[at] + to.0[at]);
            }
            assert_eq!(Word(word), presentation.words[usize::from(kayles.product(a, b))]);
        }
    }
}

#[test]
fn heaps_have_their_known_genera() {
    let of = |code: &[u8], heaps: &[Number]| genus(code, heaps.into(), &mut HashMap::new());
    let kayles = [0, 1, 2, 3, 4, 5, 6, 7].map(|heap| of(&[0, 7, 7], &[heap]).to_string());
    assert_eq!(kayles, ["0^120", "1^031", "2^20", "3^31", "1^031", "4^146", "3^31", "2^20"]);
    assert_eq!(of(&[0, 0, 7], &[10]).to_string(), "3^1431");
    assert!(of(&[0, 7, 7], &[2, 2]).is_that_of_nim() && !of(&[0, 7, 7], &[5]).is_that_of_nim());
}
