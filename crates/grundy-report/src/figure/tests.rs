use tiny_skia::Pixmap;

use super::scale::Scale;
use super::*;

fn plain(style: SeriesStyle, points: Vec<DataPoint>) -> Figure {
    let mut figure = Figure::new("Title", Axis::whole("x"), Axis::whole("y"));
    figure.add(style, "", points);
    figure
}

fn tick_labels(axis: Axis, [low, high]: [f64; 2]) -> String {
    let ticks = Scale { axis: &axis, low, high }.ticks(100.0, |_| 24.0);
    crate::words::joined(ticks.into_iter().map(|(_, label)| label), " ")
}

#[test]
fn ticks_are_round_numbers_or_names() {
    assert_eq!(tick_labels(Axis::new(""), [-0.31, 0.45]), "−0.2 0 0.2 0.4");
    assert_eq!(tick_labels(Axis::whole(""), [-0.5, 1.5]), "0 1");
    assert_eq!(tick_labels(Axis::whole(""), [0.0, 1.6e12]), "0 5e11 1e12 1.5e12");
    assert_eq!(tick_labels(Axis::named("", vec!["a".into(), "b".into()]), [-0.5, 1.5]), "a b");
}

#[test]
fn a_users_text_stays_text() {
    let text = "<b>&\u{1b}[31m\u{ffff}";
    let mut figure = Figure::new(text, Axis::new(text), Axis::named(text, vec![text.into()]));
    figure.add(SeriesStyle::Line, text, vec![[0.0, 0.0], [1.0, 0.0]]).mark(
        ACROSS,
        [0.5, 0.5],
        text,
    );
    let svg = figure.svg();
    assert_eq!(svg.matches("&lt;b&gt;&amp; [31m").count(), 7);
    assert!(!svg.contains("<b>") && !svg.contains(['\u{1b}', '\u{ffff}']));
    assert!(!figure.terminal(80, false).contains('\u{1b}'));
}

#[test]
fn a_million_scattered_points_make_a_small_file() {
    let mut random = fastrand::Rng::with_seed(1);
    let points = (0..1_000_000).map(|x| [f64::from(x), random.f64()]).collect();
    assert!(plain(SeriesStyle::Points, points).svg().len() < 600_000);
}

#[test]
fn empty_and_extreme_data_are_drawn_in_every_form() {
    let sets = [vec![], vec![[1e30, -1e30]], vec![[f64::NAN, 1.0], [0.0, 1e-200], [1e200, 0.0]]];
    for (points, style) in
        sets.into_iter().zip([SeriesStyle::Line, SeriesStyle::Points, SeriesStyle::Bars])
    {
        let figure = plain(style, points);
        assert!(!figure.svg().contains("NaN") && !figure.svg().contains("inf"));
        assert!(figure.png().starts_with(b"\x89PNG") && figure.terminal(0, true).contains('└'));
    }
}

#[test]
fn the_cells_of_a_heat_map_go_up_each_column_in_turn() {
    let mut figure = Figure::new("", Axis::whole("x"), Axis::whole("y"));
    let cells = vec![Some(0.0), Some(1.0), Some(2.0), None];
    let names = ["a", "b", "c"].map(String::from).into();
    figure.heat_map(HeatMap::new([0.0, 0.0], 2, cells, ColourKey::Names(names)));
    let image = Pixmap::decode_png(&figure.png()).unwrap();
    let colour = |x, y| {
        let pixel = image.pixel(image.width() * x / 3, image.height() * y / 3).unwrap();
        palette::Rgb([pixel.red(), pixel.green(), pixel.blue()])
    };
    assert_eq!([colour(1, 2), colour(1, 1), colour(2, 2)], [0, 1, 2].map(palette::named_cell));
    assert_eq!(colour(2, 1), palette::PAPER);
    let drawing = figure.terminal(80, false);
    assert!(drawing.contains(&format!("0 ┤{}{}\n", "█".repeat(15), "▒".repeat(15))), "{drawing}");
}

#[test]
fn bars_stand_side_by_side_and_a_reversed_axis_runs_backwards() {
    let mut figure = Figure::new("", Axis::whole("x").reversed(), Axis::whole("y"));
    figure.add(SeriesStyle::Bars, "a", vec![[0.0, 2.0], [1.0, 1.0]]).add(
        SeriesStyle::Bars,
        "b",
        vec![[0.0, 1.0]],
    );
    let expected = "\
y
2 ┤                   █████
1 ┤      █████   ▒▒▒▒▒█████
0 ┤      █████   ▒▒▒▒▒█████
  └──────┬────────────┬──────
         1            0
               x
█ a  ▒ b
";
    assert_eq!(figure.terminal(30, false), expected);
}
