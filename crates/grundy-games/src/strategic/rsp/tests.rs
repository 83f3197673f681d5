use std::array::from_fn;

use grundy_core::ErrorKind;

use super::cycles::Cycle;
use super::*;
use crate::testing::chance::floats;
use crate::testing::{field_json, refusal, report};

/// The leading eigenvalue of a lap, if it is real and above 1, and its eigenvector keeps all depths
/// but the new one positive at each switch.
fn growth_by_powers(cycle: &Cycle, ties: &[Rational; 2]) -> Option<f64> {
    let map = cycle.map(ties).map(|image| image.each_ref().map(to_float));
    let apply = |map: &[[f64; 4]; 4], to: [f64; 4]| -> [f64; 4] {
        from_fn(|at| (0..4).map(|axis| to[axis] * map[axis][at]).sum())
    };
    let scaled = |all: &[f64]| {
        all.iter().fold(0.0, |most: f64, x| if x.abs() > most.abs() { *x } else { most })
    };
    let mut power = map;
    for _ in 0..20 {
        let square = power.map(|image| apply(&power, image));
        power = square.map(|image| image.map(|entry| entry / scaled(square.as_flattened())));
    }
    let leading = apply(&power, [1.0, 0.71, 0.37, 0.13]);
    let leading = leading.map(|depth| depth / scaled(&leading));
    let (image, growth) = (apply(&map, leading), scaled(&apply(&map, leading)));
    if growth < 1.0 + 1e-6 || (0..4).any(|at| (image[at] - growth * leading[at]).abs() > 1e-7) {
        return None;
    }
    let lap = cycle.lap(ties, leading.map(|depth| depth.try_into().unwrap()));
    let is_inside =
        |depths: &cycles::Depths| depths.iter().filter(|own| to_float(own) > 1e-9).count() == 3;
    lap.iter().all(is_inside).then_some(growth)
}

#[test]
fn the_regions_agree_with_the_map_of_a_lap() {
    let side = || -(PAYOFFS_CHECKED as i32 / 2)..=PAYOFFS_CHECKED as i32 / 2;
    let grid = side().flat_map(|first| side().map(move |second| [first, second]));
    for twentieths in grid {
        let ties = twentieths.map(|tie| ratio(tie, 20u8));
        for cycle in &CYCLES {
            let growth = growth_by_powers(cycle, &ties);
            assert_eq!(cycle.attracts(&ties), growth.is_some(), "{} at {twentieths:?}", cycle.name);
            if let Some(growth) = growth.filter(|_| twentieths[0] % 6 == 0) {
                assert!((cycle.growth(&ties) - growth).abs() < 1e-8, "{twentieths:?}");
            }
        }
    }
}

#[test]
fn borderlines_are_decided_exactly() {
    assert_eq!(field_json("solve rsp:0.3,-0.3", "attracting"), "[]");
    assert_eq!(field_json("solve rsp:0.9,0.9", "attracting"), "[]");
    assert_eq!(field_json("solve rsp:0,-1/10^30", "attracting"), r#"["win_loss"]"#);
}

#[test]
fn a_zero_sum_game_keeps_its_energy() {
    let line = "rsp:0.25,-0.25 5,1,4 2,1,1";
    let at_start = -(0.5f64 * 0.1 * 0.4 * 0.5 * 0.25 * 0.25).ln() / 3.0;
    assert!((floats(line, "energy")[0] - at_start).abs() < 1e-12);
    assert!(floats(line, "values").iter().sum::<f64>().abs() < 1e-12);
}

#[test]
fn a_chaotic_orbit_is_given_only_as_far_as_it_is_known() {
    let line = |time: &str| format!("rsp:0.5,-0.5:time={time} 50,1,49 2,1,1");
    let error = refusal(&format!("solve {}", line("5000")));
    assert_eq!(error.kind(), ErrorKind::OutOfReach);
    let message = error.to_string();
    assert_eq!(floats(&line(message.rsplit('=').next().unwrap()), "state").len(), 6);
    assert!(report(&format!("plot {}", line("5000"))).figure().unwrap().title().contains("only"));
}

#[test]
fn a_chaotic_orbit_agrees_with_arithmetic_of_45_digits() {
    let known = [0.82430995, 0.06037364, 0.11531641, 0.45062516, 0.06056659, 0.48880825];
    let state = floats(&format!("rsp:0.5,-0.5:time={TIME_CHECKED} 50,1,49 2,1,1"), "state");
    assert!((0..6).all(|at| (state[at] - known[at]).abs() < 1e-7), "{state:?}");
}

#[test]
fn an_unstable_symmetry_is_kept() {
    let state = floats("rsp:-0.9,-0.9:time=300 1,1,1 2,2,2", "state");
    assert!(state.iter().all(|share| (share - 1.0 / 3.0).abs() < 1e-12));
    let state = floats("rsp:-0.9,-0.9:time=300 1,2,3 1,2,3", "state");
    assert_eq!(state[..3], state[3..]);
}

#[test]
fn a_start_that_floats_mistake_for_the_equilibrium_is_not_left_there() {
    assert!(refusal("solve rsp:-0.9,-0.9:time=1000 10^20+1,10^20,10^20 1,1,1").is_limit());
}

#[test]
fn bad_questions_are_refused() {
    let bad = [
        "",
        ":0",
        ":0,1",
        ":-1,0",
        ":0,0:time=5",
        ":0,0:time=0 1,1,1 1,1,1",
        ":0,0 1,1,0 1,1,1",
        ":0,0 1,1 1,1,1,1",
    ];
    for rest in bad {
        assert_eq!(refusal(&format!("solve rsp{rest}")).kind(), ErrorKind::BadInput, "{rest}");
    }
    assert!(refusal("solve rsp:0,0:time=10^30 1,2,3 1,1,1").is_limit());
}
