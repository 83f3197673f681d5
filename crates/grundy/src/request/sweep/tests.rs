use grundy_core::{Budget, ErrorKind};
use grundy_exact::rational::Rational;
use grundy_report::report::Report;
use grundy_report::value::Value;
use grundy_report::words::joined;

use super::*;

fn nim(loops: &[&str]) -> Sweep {
    loops.iter().copied().fold(Sweep::new(Verb::Solve, Request::new(["nim", "{a*a}"])), Sweep::over)
}

fn rows(sweep: &Sweep) -> Vec<Row> {
    let mut rows = Vec::new();
    sweep.run(|next| rows.extend(next)).unwrap();
    rows
}

fn places(sweep: &Sweep) -> String {
    joined(rows(sweep).iter().map(|row| joined(row.values(), ",")), " ")
}

#[test]
fn loops_nest_and_shards_count_the_rows_that_pass_the_filter() {
    let sweep = nim(&["a=-1..3", "b=a+1..2"]);
    assert_eq!(places(&sweep), "-1,0 -1,1 -1,2 0,1 0,2 1,2");
    assert_eq!(sweep.start().unwrap().survey.combinations(), 6);
    assert_eq!(places(&sweep.filter("b != 1").shard(2, 2)), "-1,2 1,2");
    assert_eq!(places(&nim(&["a=5,2^1", "b=1e3"])), "5,1000 2,1000");
    assert_eq!(places(&nim(&["a=1..0"])), "");
}

#[test]
fn only_braces_that_name_a_variable_and_hold_no_bar_are_filled() {
    let request = Request::new(["{{a}|{a-3|*}}", "{b},{a+1},{1..a}}", "{"]).to("{2*a}");
    let mut template = Template::new(Verb::Solve, &request, &["a".into()]).unwrap();
    let filled = template.request(&[2], &Budget::new()).unwrap();
    assert_eq!(filled.words, ["{2|{a-3|*}}", "{b},3,1,2}", "{"]);
    assert_eq!(filled.to.as_deref(), Some("4"));
}

#[test]
fn a_row_keeps_its_types_as_text() {
    let mut report = Report::default();
    report.set("odds", vec![Rational::ONE]).set("move", "1").set("count", u128::MAX);
    let row = Row::new(&["a".into()], &[-1], Ok(report));
    assert_eq!(row.to_string().parse::<Row>().unwrap(), row);
}

#[test]
fn answers_may_come_back_in_any_order_and_twice() {
    let sweep = nim(&["a=1..5"]);
    let (run, all) = (sweep.start().unwrap(), rows(&sweep));
    for (number, values) in run.next_batch(9).unwrap().unwrap().into_iter().rev() {
        assert_eq!(run.ready_rows().unwrap(), []);
        for row in sweep.answer(&[values.clone(), values]).unwrap() {
            run.record(number, row).unwrap();
        }
    }
    assert_eq!(run.ready_rows().unwrap(), all);
    assert!(run.finish().is_ok() && sweep.start().unwrap().finish().is_err());
}

#[test]
fn a_row_too_large_for_its_share_of_the_memory_gets_all_of_it() {
    let answers = |threads, bytes| {
        let budget = Budget::new().threads(threads).memory_limit(bytes);
        let request = Request::new(["kayles", "{n}"]).misere(true).budget(budget);
        rows(&Sweep::new(Verb::Solve, request).over("n=[22] + [1 for k in 1..15]"))
    };
    let unlimited = answers(1, 1 << 30);
    let enough =
        (10..30).map(|bits| 1 << bits).find(|&bytes| answers(1, bytes) == unlimited).unwrap();
    assert!(enough > 1 << 10);
    assert_eq!(answers(16, enough), unlimited);
}

#[test]
fn a_failing_filter_ends_the_sweep_after_the_rows_before_it() {
    let mut seen = Vec::new();
    let result = nim(&["a=1..9"]).filter("9 // (4 - a) != 0").run(|next| seen.extend(next));
    assert_eq!((result.unwrap_err().kind(), seen.len()), (ErrorKind::BadInput, 3));
}

#[test]
fn cancelling_stops_the_rows_in_hand() {
    let budget = Budget::new().threads(2);
    let request = Request::new(["octal:0.{d}"]).to("10^8").budget(budget.clone());
    let result = Sweep::new(Verb::Period, request).over("d=77,6").run(|first| {
        assert_eq!(first[0].fields().get("proved"), Some(&Value::Bool(true)));
        budget.cancel();
    });
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Interrupted);
}

fn table(words: &[&str], range: &str, format: Format) -> String {
    let mut out = Vec::new();
    let sweep = Sweep::new(Verb::Solve, Request::new(words.iter().copied())).over(range);
    sweep.write(format, &mut out).unwrap().unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn a_wide_cell_leaves_the_others_in_their_columns() {
    let text = table(&["risk-or-safety:{n}"], "n=2,5,10", Format::Text);
    let column_of = |piece: &str| {
        let before = text.lines().find_map(|line| line.split_once(piece)).unwrap().0;
        before.chars().count()
    };
    for strategy in ["(1 1);", "(1 1 1 1 1);", "(1 1 1 1 1 1 1 1 1 1);"] {
        assert_eq!(column_of(strategy), column_of("strategy"), "{text}");
    }
    assert_eq!(column_of("5532/275") + 8, column_of("expected length") + 15, "{text}");
    assert!(text.contains("5556238701119487884/10634368774326171875\n"), "{text}");
}

#[test]
fn text_has_no_column_for_another_form_of_question() {
    let text = table(&["no-flippancy:length={n}"], "n=2..3", Format::Text);
    assert!(text.contains("longest") && !text.contains("winner"), "{text}");
}

#[test]
fn latex_sets_game_values_and_floats_as_mathematics() {
    let values = table(&["domineering", "2x{n}"], "n=2..3", Format::Latex);
    assert!(values.contains(r"& $\pm 1$ &") && values.contains(r"$\{2 \mid -1/2\}$"), "{values}");
    let floats = table(&["pile-race:-1,2", "{n}"], "n=2..2", Format::Latex);
    assert!(floats.contains(r"$\approx$ 0.644344; $\approx$ 0.355656"), "{floats}");
}

#[test]
fn a_row_that_memory_left_without_a_field_is_done_again() {
    let sweep = |bytes| {
        let request = Request::new(["circular-nim:2", "{n}", "9", "8", "7"]);
        Sweep::new(Verb::Solve, request.budget(Budget::new().memory_limit(bytes))).over("n=6")
    };
    let (whole, folder) = (rows(&sweep(1 << 30)), tempfile::tempdir().unwrap());
    let is_short = |row: &Row| row.error().is_none() && row.fields().get("nim_value").is_none();
    let little =
        (8..20).map(|bits| 1 << bits).find(|&own| is_short(&rows(&sweep(own))[0])).unwrap();

    let [here, elsewhere] = ["here", "elsewhere"].map(|name| folder.path().join(name));
    let verdict = sweep(little).log(&here).run(drop).unwrap();
    assert_eq!(verdict.to_string(), "1 row, 1 short of time or memory.");
    let sent_back = sweep(little).answer(&[vec![6]]).unwrap()[0].to_string();
    sweep(1 << 30).log(&elsewhere).start().unwrap().record(0, sent_back.parse().unwrap()).unwrap();
    for log in [here, elsewhere] {
        assert_eq!(rows(&sweep(1 << 30).log(log)), whole);
    }
}

#[test]
fn the_files_for_a_cluster_include_those_read_while_solving() {
    let graph = |reward| format!("digraph{{a->a[reward={reward}]}}");
    let request = Request::new(["discounted:1/2", "g{i}.dot"]).disk(false);
    let request = request.file("g2.dot", graph(2)).file("g3.dot", graph(3)).file("other", "");
    let files = Sweep::new(Verb::Solve, request).over("i=1..3").start().unwrap().files();
    assert_eq!(files, [("g2.dot".into(), graph(2)), ("g3.dot".into(), graph(3))]);
}
