use super::*;
use crate::testing::chance::floats;
use crate::testing::{rationals, refusal, report, with_files};

/// The chance of each point at the root, given the leaves, by backward induction.
fn induction(points: &[[i32; 2]], leaves: &[usize], levels: &[Rational]) -> Vec<Rational> {
    let mut chances = vec![Rational::ZERO; points.len()];
    let Some((first_moves, lower)) = levels.split_first() else {
        chances[leaves[0]] = Rational::ONE;
        return chances;
    };
    let (left, right) = leaves.split_at(leaves.len() / 2);
    let [left, right] = [left, right].map(|half| induction(points, half, lower));
    for (one, other) in (0..points.len().pow(2)).map(|n| (n / points.len(), n % points.len())) {
        for (mover, share) in [first_moves.clone(), Rational::ONE - first_moves].iter().enumerate()
        {
            let half = &left[one] * &right[other] * share / Rational::from(2);
            let taken = match points[one][mover] - points[other][mover] {
                1.. => [one, one],
                0 => [one, other],
                _ => [other, other],
            };
            taken.into_iter().for_each(|point| chances[point] += &half);
        }
    }
    chances
}

#[test]
fn small_trees_agree_with_playing_out_every_draw_of_the_leaves() {
    let mut rng = fastrand::Rng::with_seed(1);
    for depth in (0..40).map(|round| round % 4) {
        let count = rng.usize(1..if depth == 3 { 3 } else { 5 });
        let points = Vec::from_iter((0..count).map(|_| [rng.i32(-1..2), rng.i32(-1..2)]));
        let movers = [rng.usize(..3), rng.usize(..3)];
        let share = |level: usize| ratio([3, 0, 1][movers[level % 2]], 3u8);
        let levels = Vec::from_iter((0..depth).map(share));
        let (mut chances, draws) = (vec![Rational::ZERO; count], count.pow(1 << depth));
        for draw in 0..draws {
            let leaves = Vec::from_iter((0..1 << depth).map(|leaf| draw / count.pow(leaf) % count));
            for (sum, chance) in chances.iter_mut().zip(induction(&points, &leaves, &levels)) {
                *sum += chance / Rational::from(draws);
            }
        }
        let movers = String::from_iter(movers.map(|mover| ['a', 'b', 'r'][mover]));
        let typed = words::joined(points.iter().map(|[a, b]| format!("{a},{b}")), " ");
        let p = if movers.contains('r') { ":p=1/3" } else { "" };
        let answer = report(&format!("solve random-tree:{depth}:movers={movers}{p} {typed}"));
        let mean = |of: &dyn Fn([i32; 2]) -> i32| {
            let terms = points.iter().zip(&chances);
            terms.fold(Rational::ZERO, |sum, (&own, chance)| sum + chance * Rational::from(of(own)))
        };
        let is_bettered = |own: [i32; 2]| {
            points.iter().any(|&other| other != own && other[0] >= own[0] && other[1] >= own[1])
        };
        assert_eq!(rationals(&answer, "probabilities"), chances, "{movers} {typed}");
        assert_eq!(rationals(&answer, "values"), [mean(&|own| own[0]), mean(&|own| own[1])]);
        let efficient = mean(&|own| i32::from(!is_bettered(own)));
        assert_eq!(rationals(&answer, "pareto_probability"), [efficient]);
    }
}

#[test]
fn on_a_segment_the_last_mover_gets_the_golden_share() {
    let values = floats("random-tree:41:grid=10000 segment", "values");
    assert!((values[0] - (5f64.sqrt() - 1.0) / 2.0).abs() < 1e-4, "{values:?}");
}

#[test]
fn alternating_play_ends_at_an_efficient_point() {
    assert!(floats("random-tree:40 square", "values").iter().all(|value| *value > 0.999));
    let values = floats("random-tree:40:grid=200 triangle", "values");
    assert!((values[1] - 0.566).abs() < 0.002 && values[0] + values[1] > 0.9999, "{values:?}");
}

#[test]
fn with_random_movers_nothing_concentrates() {
    let uniform = report("solve random-tree:8:movers=r 0,4 1,3 2,2 3,1 4,0");
    assert_eq!(rationals(&uniform, "probabilities"), vec![ratio(1, 5u8); 5]);
    let field = |name| floats("random-tree:200:movers=r triangle", name)[0];
    assert!((field("deviations") - 0.22).abs() < 0.01 && field("values") > 0.499);
}

#[test]
fn a_shape_or_a_table_is_the_list_of_its_points() {
    let values = |line: &str, table| {
        rationals(&with_files(&format!("solve {line}"), &[("t.csv", table)]).unwrap(), "values")
    };
    let expected = values("random-tree:3:grid=2 Triangle", "");
    assert_eq!(values("random-tree:3 0,0 '0,1/2 0,1' .5,0 (1/2,0.5) 1,0", ""), expected);
    for table in ["0;0\n0;0,5\n0;1\n0,5;0\n0,5;0,5\n1;0", "B,A\n0,0\n.5,0\n1,0\n0,.5\n.5,.5\n0,1"] {
        assert_eq!(values("random-tree:3 t.csv", table), expected);
    }
    let swapped = values("random-tree:1 t.csv", "b,a\n7,2");
    assert_eq!(swapped, [2, 7].map(Rational::from));
    for (table, cause) in [("y,x\n1,2", "a and b"), ("1,2,3", "has 3"), ("a,b", "no points")] {
        let error = with_files("solve random-tree:1 t.csv", &[("t.csv", table)]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn each_kind_of_set_has_its_picture() {
    let cases = [
        (":grid=20 square", "units of 1/20"),
        (":grid=20 segment", "at most"),
        (" 1,2 2,1", "2, 1"),
    ];
    for (points, label) in cases {
        let answer = report(&format!("plot random-tree:5{points}"));
        assert!(answer.figure().unwrap().svg().contains(label), "{points}");
    }
}

#[test]
fn bad_and_huge_questions_are_refused() {
    let bad = [" square", ":2", ":2 1,2,3", ":2 1,2 3", ":2:movers=ax square", ":2:movers= square"];
    for rest in bad.into_iter().chain([":2:p=2 square", ":2:grid=0 square", ":-1 square"]) {
        assert!(!refusal(&format!("solve random-tree{rest}")).is_limit(), "{rest}");
    }
    assert!(refusal("solve random-tree:2 triangel").to_string().contains("mean 'triangle'"));
    for rest in ["10^30 1,2", "2:grid=10^6 square", "2:grid=10^30 segment"] {
        assert!(refusal(&format!("solve random-tree:{rest}")).is_limit(), "{rest}");
    }
}

#[test]
fn a_parameter_that_would_change_nothing_is_refused() {
    for (line, cause) in [
        ("solve random-tree:3:p=1/9 3,3 0,5", "p has no meaning with movers=ab"),
        ("plot random-tree:3:movers=b:p=1/9 square", "p has no meaning with movers=b"),
        ("solve random-tree:3:grid=5 3,3 0,5", "grid has no meaning"),
        ("plot random-tree:3:grid=5 example:bargains.csv", "grid has no meaning"),
    ] {
        assert!(refusal(line).to_string().contains(cause), "{line}");
    }
}
