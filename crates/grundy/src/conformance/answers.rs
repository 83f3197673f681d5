//! What every answer says of itself: its basis and its fields.

use super::*;

#[test]
fn every_example_says_what_it_rests_on() {
    let mut tried = Tried::default();
    for family in families_under_test() {
        let lines = family.examples.iter().map(|line| (line, command(line)));
        for (line, (verb, request)) in lines {
            if !matches!(verb, Verb::Solve | Verb::Table | Verb::Check) {
                continue;
            }
            let report = request.run(verb).unwrap();
            tried.0.insert(family.name);
            let text = |name| report.fields().get(name).and_then(|field| field.as_str());
            let first_line = report.to_string().lines().next().unwrap().to_string();
            match (text("basis"), text("proof"), text("checked_to")) {
                (Some("search"), None, None) | (Some("theorem"), Some(_), None) => {
                    assert!(!first_line.contains("onjecture"), "{line}");
                }
                (Some("conjecture"), None, Some(size)) if verb != Verb::Check => {
                    assert!(
                        first_line.starts_with("Conjecture") && first_line.contains(size),
                        "{line}"
                    );
                }
                fields => panic!("{line}: {fields:?}"),
            }
        }
    }
    tried.assert_reached(|_| true);
}

/// A nim value that took fewer steps than one play of the game has moves was not searched.
#[test]
fn no_formula_passes_for_a_search() {
    let mut met = 0;
    for (_, name, solver) in impartial_games("") {
        let (game, shape) = (&solver.rules, solver.shape());
        let Some(axes) = shape.axes() else { continue };
        for count in axes.filter(|&count| count > 0).take(3) {
            let mut far = Vec::from_iter((0..count as Number).map(|at| 50_000 - 7_001 * (at % 7)));
            if !shape.place(&mut far) {
                continue;
            }
            let value = Budget::new().attempt(2_000, |budget| solver.nim_value(&far, budget));
            let walk = |budget: &Budget| {
                let mut next = Some(far.clone());
                while let Some(from) = next {
                    let options =
                        MoveList::of(usize::MAX, budget, |all| game.moves(&from, Side::Left, all))?;
                    next = options.moves.into_iter().next();
                }
                Ok(())
            };
            if matches!(value, Ok(Some(_))) && Budget::new().attempt(10_000, walk) == Ok(None) {
                assert_ne!(solver.basis(&far, Measure::NimValue).name(), "search", "{name}");
                met += 1;
            }
        }
    }
    assert!(met > 0 || std::env::var("FAMILY").is_ok());
}

/// This reaches the kinds that have no moves to hold to search.
#[test]
fn every_family_gives_the_fields_it_lists_alike_on_any_threads_and_refuses_a_stray_word() {
    let mut tried = Tried::default();
    for family in families_under_test() {
        let listed = Vec::from_iter(
            family.kind.fields().iter().chain(family.fields).map(|field| field.name),
        );
        for line in family.examples.iter().filter(|line| line.starts_with("solve ")) {
            let on = |threads| {
                command(line).1.budget(Budget::new().threads(threads)).run(Verb::Solve).unwrap()
            };
            let (report, again) = (on(1), on(3));
            assert_eq!(
                (report.fields(), report.to_string()),
                (again.fields(), again.to_string()),
                "{line}"
            );
            let Value::Object(fields) = report.fields() else { panic!("{line} gives no object") };
            for name in fields.iter().map(|(name, _)| &name[..]) {
                assert!(
                    listed.contains(&name) || ["basis", "proof", "checked_to"].contains(&name),
                    "{line}: {name}"
                );
            }
            let stray = command(&format!("{line} ?!")).1.run(Verb::Solve);
            assert_eq!(
                stray.map(drop).map_err(|error| error.kind()),
                Err(ErrorKind::BadInput),
                "{line}"
            );
            tried.0.insert(family.name);
        }
    }
    tried.assert_reached(|_| true);
}
