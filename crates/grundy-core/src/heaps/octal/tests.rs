use std::time::Duration;

use super::*;
use crate::error::ErrorKind;
use crate::heaps::checkpoint::InMemory;
use crate::heaps::period::Proof;
use engine::Engine;

fn rules(code: &str) -> Splitting {
    if code == "grundy" {
        return Splitting { split: vec![0], unequal: true, ..Splitting::default() };
    }
    let digits: Vec<u8> = code.bytes().filter(u8::is_ascii_digit).map(|d| d - b'0').collect();
    let with = |bit: u8| (0..digits.len()).filter(|&amount| digits[amount] & bit != 0).collect();
    Splitting { whole: with(1), take: with(2), split: with(4), unequal: false }
}

fn sequence(code: &str) -> OctalSequence {
    OctalSequence::new(rules(code)).unwrap()
}

fn tuned(code: &str, tuning: Tuning) -> OctalSequence {
    OctalSequence::tuned(rules(code), tuning)
}

fn alone() -> Budget {
    Budget::new().threads(1)
}

/// The recurrence, straight from the rules.
fn plain(rules: &Splitting, len: usize) -> Vec<u16> {
    continued(vec![0], rules, len)
}

fn continued(mut values: Vec<u16>, rules: &Splitting, len: usize) -> Vec<u16> {
    let mut seen_at = vec![0u32; 1 << 16];
    for heap in values.len()..len {
        if rules.whole.contains(&heap) {
            seen_at[0] = heap as u32;
        }
        for amount in rules.take.iter().filter(|&&amount| amount < heap) {
            seen_at[usize::from(values[heap - amount])] = heap as u32;
        }
        for rest in rules.split.iter().filter(|&&amount| amount < heap).map(|amount| heap - amount)
        {
            for part in (1..rest / 2 + 1).filter(|part| !rules.unequal || 2 * part != rest) {
                seen_at[usize::from(values[part] ^ values[rest - part])] = heap as u32;
            }
        }
        values.push(seen_at.iter().position(|&at| at != heap as u32).unwrap() as u16);
    }
    values
}

fn computed(rules: &Splitting, len: usize, tuning: Tuning, budget: &Budget) -> Vec<u16> {
    let mut engine = Engine::new(rules.clone(), tuning);
    for count in [len / 2, len - len / 2 - 1] {
        assert_eq!(engine.advance(count, budget), Ok(()));
    }
    values_of(&engine)
}

fn values_of(engine: &Engine) -> Vec<u16> {
    (0..engine.known.values.len()).map(|heap| engine.known.values.get(heap)).collect()
}

/// Compares both methods with the recurrence, on each instruction set. The tuning makes even
/// small heaps go through the vector stages.
fn assert_kernels_agree(rules: &Splitting, len: usize, budget: &Budget) {
    let expected = plain(rules, len);
    for (simd, eager) in Simd::available().flat_map(|simd| [(simd, false), (simd, true)]) {
        let tuning = Tuning { eager, premark: eager, least_share: 1 << 10, ..Tuning::new(simd) };
        assert!(computed(rules, len, tuning, budget) == expected, "{rules:?}: {tuning:?}");
    }
}

#[test]
fn every_kernel_agrees_with_the_recurrence_on_every_short_code() {
    for (first, digits) in [0, 4].into_iter().flat_map(|first| (0..512).map(move |d| (first, d))) {
        assert_kernels_agree(&rules(&format!("{first}.{digits:03o}")), 300, &alone());
    }
}

#[test]
fn every_kernel_agrees_with_the_recurrence_on_long_codes() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..30 {
        let (len, filled) =
            if round % 3 == 0 { (rng.usize(60..200), 20) } else { (rng.usize(4..9), 1) };
        let digit = |_| if rng.u8(..filled) == 0 { rng.digit(8) } else { '0' };
        let digits: String = (0..len).map(digit).collect();
        let code = format!("{}.{digits}", round % 2 * 4);
        assert_kernels_agree(&Splitting { unequal: round % 5 == 0, ..rules(&code) }, 900, &alone());
    }
}

#[test]
fn late_rare_heaps_agree_with_the_recurrence() {
    for code in ["grundy", "0.6", "0.127", "0.143", "0.564"] {
        assert_kernels_agree(&rules(code), 2500, &alone());
    }
}

/// An engine that has been handed `values`, which need not be those of its game.
fn engine_after(values: &[u16], rules: &Splitting, tuning: Tuning) -> Engine {
    let mut engine = Engine::new(rules.clone(), tuning);
    engine.known.values.append(&values[1..], &alone()).unwrap();
    assert_eq!(engine.advance(values.len() - 1, &alone()), Ok(()));
    engine
}

/// Real games take too long to reach large values, so the first values here are made up.
#[test]
fn large_values_agree_with_the_recurrence() {
    let mut rng = fastrand::Rng::with_seed(2);
    let many_splits = format!("0.{}", "4".repeat(40));
    for (bits, rare, code) in
        [(10, 150, &*many_splits), (12, 0, &many_splits), (13, 0, &many_splits), (16, 0, "0.76")]
    {
        let mut draw = |heap: usize| loop {
            let value = rng.u32(..1 << bits) as u16;
            if rare == 0 || value.count_ones().is_multiple_of(2) == (heap <= rare) {
                break if heap == 0 { 0 } else { value };
            }
        };
        let (start, rules): (Vec<_>, _) = ((0..4000).map(&mut draw).collect(), rules(code));
        let expected = continued(start.clone(), &rules, 4020);
        assert!(bits == 16 || expected[4000..].iter().any(|&value| value >= 1 << (bits - 1)));
        for simd in Simd::available() {
            let tuning = Tuning { eager: true, premark: false, ..Tuning::new(simd) };
            let mut engine = engine_after(&start, &rules, tuning);
            assert_eq!(engine.advance(20, &alone()), Ok(()));
            assert_eq!(values_of(&engine)[4000..], expected[4000..], "{bits} bits with {simd:?}");
        }
    }
}

#[test]
fn every_size_of_vector_agrees_with_the_recurrence() {
    for (code, len) in [("0.106", 9000), ("0.6", 1500), ("0.06", 1200), ("grundy", 2500)] {
        let expected = plain(&rules(code), len);
        for simd in Simd::available_or_modelled() {
            let tuning = Tuning { eager: code != "0.06", ..Tuning::new(simd) };
            assert!(computed(&rules(code), len, tuning, &alone()) == expected, "{code}: {simd:?}");
        }
    }
}

#[test]
fn threads_agree_with_the_recurrence() {
    for code in ["grundy", "0.007", "4.045"] {
        assert_kernels_agree(&rules(code), 1500, &Budget::new().threads(3));
    }
}

fn summary_of(sequence: &mut OctalSequence, to: Number, budget: &Budget) -> [Number; 4] {
    let Summary { last, largest, largest_at, sum } = sequence.summary(0, to, budget).unwrap();
    [last, largest, largest_at, sum.try_into().unwrap()]
}

fn assert_checksum(code: &str, to: Number, expected: [Number; 4], simd: Simd, threads: usize) {
    let mut sequence = tuned(code, Tuning { least_share: 1 << 18, ..Tuning::new(simd) });
    let found = summary_of(&mut sequence, to, &Budget::new().threads(threads));
    assert_eq!(found, expected, "{code} with {simd:?} on {threads} threads");
}

#[test]
fn checksums_hold() {
    for (simd, threads) in Simd::available().zip([2, 1, 3, 1]) {
        assert_checksum("0.127", 93_167, [7, 56, 24_734, 419_645], simd, threads);
    }
    let best = Simd::chosen().unwrap();
    assert_checksum("0.104", 1 << 20, [3, 27, 327_725, 5_270_459], best, 1);
    assert_checksum("0.6", 1 << 17, [263, 285, 89_634, 14_665_585], best, 2);
    assert_checksum("grundy", 1 << 17, [135, 230, 45_668, 8_180_590], best, 1);
}

#[test]
#[ignore = "long; run it with --release"]
fn long_checksums_hold_on_every_instruction_set() {
    let checksums = [
        ("0.56", 653_570, [8, 64, 22_778, 7_311_434]),
        ("0.376", 4_536_507, [32, 176, 341_612, 121_496_075]),
        ("0.454", 10_000_000, [3, 39, 946_134, 100_397_994]),
        ("0.6", 1 << 20, [150, 302, 671_288, 119_235_370]),
        ("0.161", 1 << 20, [76, 141, 292_364, 45_918_174]),
        ("grundy", 1 << 20, [113, 231, 763_622, 67_475_396]),
        ("0.007", 1 << 17, [423, 1024, 109_362, 37_363_361]),
        ("0.004", 1 << 17, [282, 791, 116_032, 33_603_530]),
        ("0.06", 1 << 17, [267, 1045, 127_083, 42_206_807]),
    ];
    for (code, to, expected) in checksums {
        for (simd, threads) in Simd::available().zip([2, 1, 3, 1]) {
            assert_checksum(code, to, expected, simd, threads);
        }
    }
}

#[test]
fn a_late_power_of_two_is_not_rare() {
    let mut game = sequence("0.56");
    assert_eq!(game.value(22_778, &alone()), Ok(64));
    assert_eq!(game.known().census.last_rare(), 1795);
}

#[test]
fn the_last_lost_heap_of_grundys_game_below_20000_is_1222() {
    let mut game = sequence("grundy");
    let lost: Vec<_> = (0..=20_000).filter(|&heap| game.value(heap, &alone()) == Ok(0)).collect();
    assert_eq!((lost.len(), lost.last()), (42, Some(&1222)));
}

fn period_to(code: &str, to: Option<Number>) -> Periodicity {
    sequence(code).period(PeriodSearch { to, ..PeriodSearch::default() }, &alone()).unwrap()
}

fn cycle(preperiod: Number, period: Number) -> Vec<Cycle> {
    vec![Cycle { preperiod, period, saltus: 0 }]
}

#[test]
fn the_default_effort_proves_the_known_periods() {
    let known = [
        ("0.137", 52, 34),
        ("0.07", 53, 34),
        ("0.77", 71, 12),
        ("0.177", 497, 20),
        ("0.11377", 187, 32),
        ("0.1377", 141, 24),
        ("0.156", 3479, 349),
        ("0.165", 5181, 1550),
        ("0.356", 7315, 142),
        ("0.644", 3256, 442),
        ("4.12", 6, 7),
        ("4.72", 1, 3),
        ("0.127", 46_578, 4),
        ("0.16", 105_351, 149_459),
        ("0.56", 326_640, 144),
    ];
    known.into_iter().for_each(assert_proved_by_default);
    // The costliest proof that the default effort must reach; its rare heaps end at 3227.
    let mut costliest = sequence("0.354");
    costliest.value(10_000, &alone()).unwrap();
    assert!(costliest.stored.affordable() >= 20_126_195);
}

#[test]
#[ignore = "long; run it with --release"]
fn the_longest_known_periods_are_proved() {
    [("0.376", 2_268_248, 4), ("0.354", 10_061_916, 1180)]
        .into_iter()
        .for_each(assert_proved_by_default);
    let search = PeriodSearch { to: Some(500_000_000), ..PeriodSearch::default() };
    let found = sequence("0.454").period(search, &Budget::new().memory_limit(64 << 20)).unwrap();
    assert_eq!((found.cycles, found.proof.is_some()), (cycle(160_949_019, 60_620_715), true));
}

fn assert_proved_by_default((code, preperiod, period): (&str, Number, Number)) {
    let found = period_to(code, None);
    assert_eq!(found.cycles, cycle(preperiod, period), "{code}");
    let last = 2 * preperiod + 2 * period + code.len() as Number - 3;
    assert_eq!(found.searched_to, last, "{code}");
    let checked = preperiod..=last - period;
    assert_eq!(found.proof, Some(Proof::GuySmith { period, checked, outcomes: false }), "{code}");
}

#[test]
fn a_proof_comes_with_the_last_heap_that_it_needs_and_is_true() {
    let mut proofs = 0;
    for code in (0..1024).map(|digits| format!("{}.{:03o}", digits / 512 * 4, digits % 512)) {
        let found = period_to(&code, Some(200));
        if found.proof.is_none() {
            continue;
        }
        proofs += 1;
        let values = plain(&rules(&code), 500);
        assert_eq!(cycles::observed(&values, |value| value), Some(found.cycles[0]), "{code}");
        assert_eq!(period_to(&code, Some(found.searched_to)), found, "{code}");
        assert_eq!(period_to(&code, Some(found.searched_to - 1)).proof, None, "{code}");
    }
    assert!(proofs > 400, "{proofs}");
}

#[test]
fn a_run_of_zeros_at_the_start_proves_nothing() {
    for (code, to) in [("0.4", 2), ("0.04", 3), ("0.004", 4), ("0.02", 2), ("0.6", 0)] {
        let found = period_to(code, Some(to));
        assert_eq!((found.proof, found.searched_to), (None, to), "{code}");
    }
    let late = format!("0.{}4", "0".repeat(300));
    assert_eq!(period_to(&late, Some(302)).proof, None);
    assert_eq!(period_to("grundy", Some(5000)).proof, None);
}

#[test]
fn outcomes_may_repeat_sooner_than_values() {
    let search = PeriodSearch { outcomes: true, ..PeriodSearch::default() };
    let found = sequence("0.77").period(search, &alone()).unwrap();
    assert_eq!((found.cycles, found.proof.is_some()), (cycle(1, 1), true));
}

#[test]
fn the_steps_are_the_same_on_every_instruction_set_and_with_threads() {
    let reached = |simd, threads| {
        let mut sequence = tuned("0.161", Tuning { least_share: 1 << 16, ..Tuning::new(simd) });
        let budget = Budget::new().threads(threads);
        assert_eq!(budget.attempt(20_000_000, |trial| sequence.value(1 << 20, trial)), Ok(None));
        sequence.known().len()
    };
    let lens: Vec<_> = Simd::available().flat_map(|s| [reached(s, 1), reached(s, 2)]).collect();
    assert!(lens[0] > 10_000 && lens.iter().all(|&len| len == lens[0]), "{lens:?}");
}

#[test]
fn far_heaps_need_a_period() {
    let far = 10u128.pow(30);
    assert_eq!(sequence("0.07").value(10u128.pow(20), &alone()), Ok(2));
    assert_eq!(sequence("0.333").value(far + 3, &alone()), Ok(3));
    assert_eq!(sequence("0.333").summary(far, far + 7, &alone()).unwrap().sum, 12u8.into());
    let mut grundy = sequence("grundy");
    assert!(grundy.value(far, &alone()).unwrap_err().is_limit());
    assert!(grundy.summary(0, far, &alone()).unwrap_err().is_limit());
    assert!(grundy.stream(0, far, &alone(), &mut |_| panic!("nothing is emitted")).is_err());
    assert_eq!(grundy.value(3000, &alone()), Ok(35));
}

#[test]
fn a_stream_gives_the_values_of_its_range() {
    for code in ["grundy", "0.156", "0.007"] {
        let mut streamed = Vec::new();
        let mut keep = |run: &[u32]| {
            streamed.extend(run.iter().map(|&value| value as u16));
            Ok(())
        };
        sequence(code).stream(17, 8999, &alone(), &mut keep).unwrap();
        assert!(streamed == plain(&rules(code), 9000)[17..], "{code}");
    }
}

#[test]
fn a_sequence_goes_on_after_a_limit() {
    let mut officers = sequence("0.6");
    let tight = alone().memory_limit(300_000);
    assert_eq!(officers.value(1 << 17, &tight).unwrap_err().kind(), ErrorKind::MemoryLimit);
    let hurried = alone().time_limit(Duration::from_millis(20));
    assert_eq!(officers.value(1 << 22, &hurried).unwrap_err().kind(), ErrorKind::TimeLimit);
    assert_eq!(officers.value(20_627, &alone()), sequence("0.6").value(20_627, &alone()));
}

/// A sequence that goes on with a window as soon as it can.
fn windowed(code: &str, simd: Simd) -> OctalSequence {
    let mut sequence = tuned(code, Tuning { least_width: 64, eager: true, ..Tuning::new(simd) });
    sequence.stored.end_default_effort();
    sequence
}

fn search_to(to: Number, checkpoint: Option<&InMemory>) -> PeriodSearch<'_> {
    PeriodSearch { to: Some(to), outcomes: false, checkpoint: checkpoint.map(|saved| saved as _) }
}

#[test]
fn a_long_summary_keeps_a_window_and_starts_again_if_it_must() {
    for (simd, threads) in Simd::available().zip([1, 2, 3]) {
        // Rare heaps of 0.16 come long after its first windows have started.
        let found = summary_of(&mut windowed("0.16", simd), 509_622, &alone().threads(threads));
        assert_eq!(found, [8, 23, 229_790, 2_035_359]);
    }
    let found = summary_of(&mut sequence("0.106"), 10 << 20, &alone().memory_limit(14 << 20));
    assert_eq!(found, [7, 27, 52_692, 42_525_372]);
}

#[test]
fn a_window_proves_the_same_period_from_fewer_heaps() {
    let mut by_window = 0;
    for code in ["0.16", "0.56", "0.156", "0.165", "0.356", "0.644", "0.127", "0.77", "0.137"] {
        let (mut stored, mut window) = (sequence(code), windowed(code, Simd::chosen().unwrap()));
        let expected = stored.period(PeriodSearch::default(), &alone()).unwrap();
        let found = window.period(search_to(1 << 40, None), &alone()).unwrap();
        assert_eq!((&found.cycles, found.proof.is_some()), (&expected.cycles, true), "{code}");
        assert!(found.searched_to <= expected.searched_to, "{code}");
        by_window += usize::from(matches!(found.proof, Some(Proof::CertifiedWindow { .. })));
        let again =
            |to| windowed(code, Simd::chosen().unwrap()).period(search_to(to, None), &alone());
        assert_eq!(again(found.searched_to - 1).unwrap().proof, None, "{code}");
        assert_eq!(again(found.searched_to).as_ref(), Ok(&found), "{code}");
        for (from, to) in
            [(0, 10u128.pow(30)), (77_777, 377_777), (10u128.pow(20), 10u128.pow(20) + 9)]
        {
            assert_eq!(window.summary(from, to, &alone()), stored.summary(from, to, &alone()));
            assert_eq!(window.value(to, &alone()), stored.value(to, &alone()));
        }
    }
    assert!(by_window >= 2, "{by_window}");
}

/// Early windows of many games see a period that a later rare heap ends.
#[test]
fn a_window_proves_no_false_period() {
    for code in (0..1024).map(|digits| format!("{}.{:03o}", digits / 512 * 4, digits % 512)) {
        let mut window = windowed(&code, Simd::chosen().unwrap());
        let found = window.period(search_to(1500, None), &alone()).unwrap();
        let mut stored = sequence(&code);
        assert_eq!(window.summary(0, 1500, &alone()), stored.summary(0, 1500, &alone()), "{code}");
        if found.proof.is_some() {
            assert_eq!(found.cycles, period_to(&code, Some(9000)).cycles, "{code}");
        }
    }
}

#[test]
fn a_window_resumes_from_its_checkpoint() {
    let (saved, simd) = (InMemory::default(), Simd::chosen().unwrap());
    for to in [200_000, 150_000, 300, 260_000, 1 << 30, 1 << 30] {
        let found = windowed("0.16", simd).period(search_to(to, Some(&saved)), &alone());
        assert_eq!(found, windowed("0.16", simd).period(search_to(to, None), &alone()));
    }
    let whole = saved.0.take().unwrap();
    assert_eq!(whole.last(), Some(&window::PAYLOAD_KIND));
    for cut in [1, 30, whole.len() / 2, whole.len() - 9] {
        saved.0.replace(Some([&whole[..cut], &[window::PAYLOAD_KIND]].concat()));
        let refusal = sequence("0.16").period(search_to(1 << 30, Some(&saved)), &alone());
        assert!(refusal.unwrap_err().to_string().contains("damaged"), "{cut}");
    }
}

#[test]
fn a_checkpoint_resumes_to_the_same_answer() {
    for (code, stop, to) in [("0.127", 30_000, None), ("0.06", 20_000, Some(22_000))] {
        let saved = InMemory::default();
        let run = |to| {
            let search = PeriodSearch { to, outcomes: false, checkpoint: Some(&saved) };
            let mut sequence = sequence(code);
            (sequence.period(search, &alone()).unwrap(), sequence.known().values.len())
        };
        assert_eq!(run(Some(stop)).0.proof, None);
        assert_eq!(run(Some(100)), (period_to(code, Some(100)), stop as usize + 1));
        assert_eq!(run(to).0, period_to(code, to));
    }
}
