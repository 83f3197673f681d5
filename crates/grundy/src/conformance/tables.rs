//! Tables, summaries and periods against plain search.

use super::*;

fn cells(solver: &AnyImpartial, measure: Measure, window: &Window) -> Vec<Option<Number>> {
    let mut cells = Vec::new();
    let flow = solver.tabulate(measure, window, &Budget::new(), &mut |run| {
        cells.extend_from_slice(run);
        Ok(())
    });
    completed(flow).map(|_| cells).unwrap()
}

fn measures(solver: &AnyImpartial) -> Vec<Measure> {
    let normal = Measure::Outcome(Convention::Normal);
    match solver.has_nim_values(Convention::Normal) {
        true => vec![Measure::NimValue, normal, Measure::Outcome(Convention::Misere)],
        false => vec![normal],
    }
}

#[test]
fn tables_and_summaries_agree_with_plain_search() {
    let mut tried = Tried::default();
    for (_, name, solver) in impartial_games("") {
        // A game with its own ending may keep the order of its moves, and so have n! positions.
        let last = if solver.has_nim_values(Convention::Normal) { 10 } else { 7 };
        let windows = [
            (vec![0], vec![last]),
            (vec![3], vec![last - 1]),
            (vec![0, 1], vec![3, 4]),
            (vec![0, 0, 1], vec![2, 3, 3]),
            (vec![1, 0, 2, 1], vec![1, 2, 2, 3]),
        ];
        let (shape, mut oracle) = (solver.shape(), Oracle::new(&solver));
        let fits =
            |window: &Window| shape.axes().is_some_and(|axes| axes.contains(&window.to.len()));
        for window in windows.iter().cloned().map(|(from, to)| Window { from, to }).filter(fits) {
            for measure in measures(&solver) {
                let truths = (0..window.cells() as Number).map(|cell| {
                    let mut position = window.index(cell);
                    shape
                        .place(&mut position)
                        .then(|| oracle.truth(&position, &Budget::new()).unwrap())
                });
                let expected: Vec<_> = (truths.map(|truth| match measure {
                    Measure::NimValue => Some(truth?.nim_value),
                    Measure::Outcome(convention) => {
                        let outcome = truth?.outcomes[convention as usize];
                        OUTCOMES.iter().position(|&own| own == outcome).map(|at| at as Number)
                    }
                }))
                .collect();
                assert_eq!(cells(&solver, measure, &window), expected, "{name} {measure:?}");
                if expected.iter().all(Option::is_none) {
                    assert!(solver.summary(&window, &Budget::new()).is_err(), "{name}");
                    continue;
                }
                tried.note(&name);
                if measure == Measure::NimValue {
                    let summary = solver.summary(&window, &Budget::new()).unwrap();
                    let largest = expected.iter().flatten().max().copied();
                    let first = expected.iter().position(|&cell| cell == largest).unwrap();
                    assert_eq!(Some(&summary.last), expected.iter().flatten().last(), "{name}");
                    assert_eq!(
                        (Some(summary.largest), summary.largest_at),
                        (largest, first as Number),
                        "{name}"
                    );
                    assert_eq!(
                        summary.sum,
                        expected.iter().flatten().sum::<Number>().into(),
                        "{name}"
                    );
                }
            }
        }
    }
    tried.assert_reached(|family| {
        family.kind == Kind::Impartial && family.verbs.contains(&Verb::Table)
    });
}

#[test]
fn a_proved_period_of_one_number_is_the_least_that_fits_the_table() {
    let mut proved = 0;
    use grundy_core::heaps::period::PeriodSearch;
    let periodic = impartial_games("").filter(|(family, ..)| family.verbs.contains(&Verb::Period));
    for (_, name, solver) in periodic.filter(|(.., solver)| solver.shape().axes().is_some()) {
        let has_one_axis = solver.shape().axes().is_some_and(|axes| axes.contains(&1));
        for measure in measures(&solver).into_iter().take(2) {
            let outcomes = measure != Measure::NimValue;
            let search = PeriodSearch {
                to: Some(if has_one_axis { 300 } else { 20 }),
                outcomes,
                checkpoint: None,
            };
            let found = solver.period(search, Convention::Normal, &Budget::new()).unwrap();
            let (Some(_), &[cycle]) = (&found.proof, &found.cycles[..]) else { continue };
            proved += 1;
            let (start, period) = (cycle.preperiod as usize, cycle.period as usize);
            let table = cells(&solver, measure, &Window::up_to(vec![400]));
            let holds = |n: usize| table[n + period] == table[n].map(|value| value + cycle.saltus);
            assert!((start..=400 - period).all(holds), "{name} {measure:?}");
            assert!(start == 0 || !holds(start - 1), "{name} {measure:?}");
        }
    }
    assert!(proved > 0 || std::env::var("FAMILY").is_ok());
}
