use grundy::Verb;

use super::*;
use crate::testing::request;

fn run(verb: Verb, dot: &str, start: &str) -> Result<Report> {
    request(&format!("committor g.dot {start}")).file("g.dot", dot).run(verb)
}

fn solved(dot: &str, start: &str) -> Value {
    run(Verb::Solve, dot, start).unwrap().fields().clone()
}

fn exact(fields: &Value, name: &str) -> Rational {
    let Some(Value::Rational(text)) = fields.get(name) else { panic!("no {name} in {fields}") };
    text.parse().unwrap()
}

fn gaps(fields: &Value) -> &[Value] {
    let Some(Value::List(gaps)) = fields.get("profile") else { panic!("no profile in {fields}") };
    gaps
}

/// A reversible walk between opposite corners, perhaps with the distance as its coordinate.
fn grid([width, height]: [usize; 2], by_distance: bool) -> String {
    let (mut rng, last) = (fastrand::Rng::with_seed(1), width * height - 1);
    let mut dot = format!("graph {{ 0 [target=min]; {last} [target=max];");
    for cell in 0..=last {
        let (x, y) = (cell % width, cell / width);
        for (next, _) in
            [(cell + 1, x + 1 < width), (cell + width, y + 1 < height)].iter().filter(|next| next.1)
        {
            dot += &format!("{cell} -- {next} [count={}];", rng.u8(1..6));
        }
        if by_distance {
            dot += &format!("{cell} [coordinate={}];", x + y);
        }
    }
    dot + "}"
}

const GRIDS: [[usize; 2]; 4] = [[3, 2], [3, 3], [5, 3], [6, 4]];

#[test]
fn along_the_committor_of_a_reversible_chain_diffusion_is_exact() {
    for size in GRIDS {
        let fields = solved(&grid(size, false), "1");
        let flux = exact(&fields, "flux");
        assert!(gaps(&fields).len() > 2);
        gaps(&fields).iter().for_each(|gap| assert_eq!(exact(gap, "weighted_cut"), flux));
        assert_eq!(exact(&fields, "model_flux"), flux);
    }
}

#[test]
fn along_a_worse_coordinate_diffusion_predicts_too_much() {
    for size in GRIDS {
        let fields = solved(&grid(size, true), "1");
        assert!(exact(&fields, "model_flux") > exact(&fields, "flux"), "{size:?}");
    }
}

#[test]
fn an_edge_that_is_never_taken_makes_no_equilibrium() {
    let dot =
        "digraph { b -> {a c}; a -> b; c -> c; c -> b [p=0]; a [target=min]; c [target=max] }";
    let fields = solved(dot, "");
    assert_eq!((fields.get("equilibrium"), fields.get("flux")), (Some(&Value::Bool(false)), None));
    assert_eq!(exact(&gaps(&fields)[0], "cut"), ratio(1, 4u8));
    assert!(gaps(&solved(dot, "a")).is_empty());
    assert!(run(Verb::Plot, dot, "a").unwrap_err().to_string().contains("no profile"));
}

#[test]
fn a_constant_coordinate_predicts_no_finite_flux() {
    let fields =
        solved("graph { node [coordinate=1]; a [target=min]; b [target=max]; a -- b }", "");
    assert_eq!(exact(&fields, "flux"), ratio(1, 2u8));
    assert_eq!(fields.get("model_flux"), Some(&Value::Null));
}

#[test]
fn a_cut_too_small_for_a_float_has_a_free_energy() {
    let steps = (1..=40).map(|v| format!("{v} -> {} [p=\"1/10000000000\"]; {v} -> 0;", v + 1));
    let dot = format!("digraph {{ {} 0 [target=min]; 41 [target=max] }}", words::joined(steps, ""));
    let fields = solved(&dot, "");
    let Some(Value::Float(energy)) = gaps(&fields)[40].get("free_energy") else { panic!() };
    assert!((energy - (400.0 * 10f64.ln() + 2f64.ln())).abs() < 1e-9);
}

#[test]
fn a_fault_names_its_cause() {
    let ends = "a [target=min]; b [target=max]";
    for (body, cause) in [
        ("a [target=max]; c -> a".into(), "target=min"),
        (format!("{ends}; c -> {{a d}}"), "'d' cannot reach a target"),
        (format!("{ends}; c -> c; c -> a [p=0]"), "'c' cannot reach a target"),
        (format!("{ends}; a [coordinate=0]"), "'b' has no coordinate"),
    ] {
        let error = run(Verb::Solve, &format!("digraph {{ {body} }}"), "").unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
