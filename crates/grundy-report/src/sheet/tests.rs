use grundy_exact::rational::{Rational, ratio};

use super::*;
use crate::text::decode;

struct Matrix {
    entries: Vec<Vec<Rational>>,
    header: Vec<String>,
}

fn matrix(text: &str) -> Result<Matrix> {
    let budget = &Budget::new();
    let sheet = Sheet::parse(&decode(text.as_bytes())?, budget)?;
    let rows = sheet.rectangle()?;
    let sides = sheet.labelled_sides(&rows, None).ok_or_else(|| rows[0][0].error("in doubt"))?;
    let [left, top] = sides.map(usize::from);
    let cells = Vec::from_iter(rows[top..].iter().flat_map(|row| &row[left..]).copied());
    let entries =
        sheet.numbers(&cells, budget)?.chunks(rows[0].len() - left).map(Vec::from).collect();
    Ok(Matrix { entries, header: rows[0][left..].iter().map(|cell| cell.text.into()).collect() })
}

/// The entries as `1 2|3 4`, or the refusal.
fn entries(text: &str) -> String {
    let row = |row: &Vec<Rational>| crate::words::joined(row, " ");
    match matrix(text) {
        Ok(matrix) => Vec::from_iter(matrix.entries.iter().map(row)).join("|"),
        Err(error) => error.to_string(),
    }
}

/// The same for the columns `player` and `weight`.
fn weights(text: &str) -> String {
    let read = |sheet: Sheet| {
        let rows = sheet.columns(["player", "weight"])?;
        Ok(Vec::from_iter(rows.iter().map(|[a, b]| format!("{} {}", a.text, b.text))).join("|"))
    };
    Sheet::parse(text, &Budget::new()).and_then(read).unwrap_or_else(|error| error.to_string())
}

#[track_caller]
fn assert_refused(read: fn(&str) -> String, cases: &[(&str, &str, &str)]) {
    for (text, place, cause) in cases {
        let message = read(text);
        assert!(message.starts_with(place) && message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn every_way_of_saving_gives_the_same_matrix() {
    let files = [
        "1.5,-2\n3,1000",
        "\u{feff}1,5;-2\r\n3;1000\r\n;\r\n",
        "1,5\t\u{2212}2\r3\t1\u{a0}000\t\t\r",
        "1.5,\t-2\n3,\t1e3\n",
        "sep=|\n1.5|-2\n3|1000\n",
        "\"sep=;\"\n1,5;(2)\n3;1.000\n",
        "\"1,5\", \"-2\" ,\n\n  \n\"3\",\"1000\",\n",
        "150%,2-\n+3.0,\"1,000\"\n",
        "1 1/2,'-4/2\n\u{ff13},1'000\n",
        "$1.50,-$2\n$3,\"$1,000.00\"\n",
        "```csv\n3/2,\u{2013}2\n\u{a0}3\u{200b},1000\n```\n",
        "Payoffs; in all\n1.5,-2\n3,1000\n",
        "Payoffs, in all;\n;\n1,5;-2\n3;1000\n",
        ",,\n,Payoffs,\n,1.5,-2\n,3,1000\n",
        ",a,b\nx,1.5,-2\ny,3,1000\n",
        "Morra\nSaved,2025-01-02\n,Colin,\nRose,a,b\nx,1.5,-2\ny,3,1000\n",
        "Rows,2\n\n,\"a;\nb\",\"c \"\"d\"\"\"\nx;y,1.5,-2\nz,3,1000\n",
        "fingers,1,2\n1,1.5,-2\n2,3,1000\n",
        "row\\column,9,4\n7,1.5,-2\n2,3,1000\n",
        ",9,4\nx,1.5,-2\ny,3,1000\n",
        "Title\n,+,-\n+,1.5,-2\n-,3,1000\n",
    ];
    for text in files {
        assert_eq!(entries(text), "3/2 -2|3 1000", "{text:?}");
    }
    assert_eq!(entries("Payoff\n1.125\n2\n"), "9/8|2");
    assert_eq!(entries(",only\nx,1\ny,2\n"), "1|2");
    assert_eq!(entries("Title\n1,2\n"), "1 2");
}

#[test]
fn labels_survive_any_encoding() {
    let text = "\u{feff};caf\u{e9};b\nx;1;2\n";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&wide, &b";caf\xe9;b\nx;1;2"[..], ";cafe\u{301};b\nx;1;2".as_bytes()] {
        assert_eq!(matrix(&decode(bytes).unwrap()).unwrap().header, ["caf\u{e9}", "b"]);
    }
}

#[test]
fn three_digits_after_a_mark_are_read_by_the_rest_of_the_table() {
    let cases = [
        ("1.125,2", "9/8 2"),
        ("1,125;2", "9/8 2"),
        ("1.125;0.5", "9/8 1/2"),
        ("1.125;0,5", "1125 1/2"),
        ("1.125\t2.000.000", "1125 2000000"),
        ("1,125\t2,000.5", "1125 4001/2"),
        ("1.125e0\t1.250", "9/8 5/4"),
    ];
    cases.iter().for_each(|(text, read)| assert_eq!(entries(text), *read));
    for text in ["1.125;2", "1.125\t2", "1,125\t2", "\"1,125\",2", "1,125;0.5", "1.125;0.5;0,5"] {
        assert_refused(entries, &[(text, "line 1, column A", "thousands or decimals; write 1125")]);
    }
}

#[test]
fn what_is_in_doubt_is_refused_with_its_cell() {
    let cases = [
        ("1,2\n\n\n3,2-Jan\n", "line 4, column B", "date"),
        ("1;01. Feb\n", "line 1, column B", "date"),
        ("1;01.02.2025\n", "line 1, column B", "date"),
        ("1,01/02\n", "line 1, column B", "date"),
        ("1,2025-01-02\n", "line 1, column B", "date"),
        ("2-Jan,3\n4,5\n", "line 1, column A", "date"),
        ("2-Jan\n3\n", "line 1, column A", "date"),
        ("#DIV/0!,1,2\n1,2,3\n2,3,4\n", "line 1, column A", "missing"),
        (",3\n3,-4\n", "line 1, column A", "in doubt"),
        ("l,3,1\n3,-4,0\n", "line 1, column A", "in doubt"),
        ("x,1,2\ny,3,4\nz,5,6\n", "line 1, column A", "in doubt"),
        ("x,1,oops\ny,3,4\n", "line 1, column A", "in doubt"),
        ("a,b\n1,2\n3,4\n", "line 1, column A", "in doubt"),
        ("From,us\nRows,2\n\n1,2\n3,4\n", "line 1, column A", "in doubt"),
        ("2-Jan,1\n3-Feb,2\n", "line 1, column A", "date"),
        (",a\n1,2,3\n2,4,5\n", "line 1, column C", "same length"),
        ("a,b,\n1,2,x\n3,4,y\n", "line 1, column C", "first column may hold labels"),
        ("x,1,NaN\ny,3,4\n", "line 1, column C", "missing"),
        ("about 0,1,2\n1,0,1\n2,1,0\n", "line 1, column A", "in doubt"),
        ("5 dollars\n3\n", "line 1, column A", "not a number"),
        ("1,2\n3\n", "line 2, column B", "same length"),
        ("1;2\n3\n", "line 2, column B", "same length"),
        ("1,2,3\n4,,6\n", "line 2, column B", "empty"),
        ("1,000,2\n3,000,4\n", "line 1, column B", "cut at a comma"),
        ("1 2,5\n3,4\n", "line 1, column A", "several numbers"),
        ("1 200\n3\n", "line 2, column B", "same length"),
        ("1 000\n3 200\n", "line 1, column B", "or a space"),
        ("1,=1/3\n", "line 1, column B", "formula"),
        ("$1,2\u{20ac}\n", "line 1, column B", "earlier cells in $"),
        ("1,\"2\n3,4\n", "line 1, column B", "never closed"),
        (",\"a\nb\"\nx,\"1\"2\n", "line 3, column B", "closing quote"),
        (",\"a\nb\"\nx,1/0\n", "line 3, column B", "not a number"),
        (" \n,,\n", "the file is empty", ""),
    ];
    assert_refused(entries, &cases);
    for word in ["-", ".", "--1", "-1-", "1e999", "1$2", "2\u{b2}", "1.2.3", "5 3/2", "3-1", "2^3"]
    {
        assert_refused(entries, &[(&format!("1;{word}"), "line 1, column B", word)]);
    }
}

#[test]
fn a_header_is_found_in_any_case_and_order() {
    let files = [
        "player,weight\nann,5\nbob lee,\n",
        "Weights\nSaved;today\n\n Weight ;Note;PLAYER;\n5;x;ann\n;only a note\n;;bob\u{a0} lee\n",
        ",player,weight\n0,ann,5\n1,bob lee\n",
    ];
    files.iter().for_each(|text| assert_eq!(weights(text), "ann 5|bob lee ", "{text:?}"));
    let cases = [
        ("Title\nplayer,wieght\n", "line 2", "no column 'weight'"),
        ("ann,5\n", "line 1 has no column", "'player,weight'"),
        ("player,weight,Weight\n", "line 1, column C", "second column"),
        ("player,weight\nann,1,5\n", "line 2, column C", "no heading"),
        ("ann,5\nplayer,weight\nzoe,1\n", "line 1, column A", "above the header"),
    ];
    assert_refused(weights, &cases);
}

#[test]
fn columns_are_named_as_in_a_spreadsheet() {
    for (column, name) in [(0, "A"), (25, "Z"), (26, "AA"), (701, "ZZ"), (702, "AAA")] {
        let cell = SheetCell { text: "", line: 3, column };
        assert_eq!(cell.to_string(), format!("line 3, column {name}"));
    }
}

#[test]
fn random_tables_are_read_back_in_every_dialect() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let (height, width) = (rng.usize(1..4), rng.usize(2..4));
        let (separator, mark) = [(",", "."), (";", ","), (";", "."), ("\t", ",")][rng.usize(..4)];
        let (quote, is_labelled) = (["", "\""][rng.usize(..2)], rng.bool());
        let hundredths = Vec::from_iter((0..height * width).map(|_| rng.i32(-300_000..300_000)));
        let mut rows = Vec::from_iter(hundredths.chunks(width).map(|row| {
            let cell = |&size: &i32| format!("{:.2}", f64::from(size) / 100.0).replace('.', mark);
            Vec::from_iter(row.iter().map(cell))
        }));
        if is_labelled {
            rows.insert(0, vec!["left".into(); width]);
            rows.iter_mut().for_each(|row| row.insert(0, "up".into()));
        }
        let mut text = String::from(["", "A title\n", "One, two; three\n\n"][rng.usize(..3)]);
        if text.contains(',') && (width < 3 || height < 2) {
            text.clear();
        }
        for row in rows {
            let cells = Vec::from_iter(row.iter().map(|cell| format!("{quote}{cell}{quote}")));
            text += &(cells.join(separator) + &separator.repeat(rng.usize(..2)));
            text += ["\n", "\r\n", "\n\n"][rng.usize(..3)];
        }
        let read = matrix(&text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let expected = Vec::from_iter(hundredths.iter().map(|&size| ratio(size, 100u8)));
        assert_eq!((read.entries.len(), read.entries.concat()), (height, expected), "{text:?}");
    }
}

#[test]
fn any_text_gives_a_whole_matrix_or_a_refusal() {
    let pieces =
        Vec::from_iter("1|1|20|,|,|;|\t|\n|\n|\"|.|-|/|e| |x|\u{20ac}|sep=|%|[|]".split('|'));
    let (mut rng, mut read) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..20_000 {
        let text =
            String::from_iter((0..rng.usize(..12)).map(|_| pieces[rng.usize(..pieces.len())]));
        if let Ok(Matrix { entries, .. }) = matrix(&text) {
            assert!(entries.iter().all(|row| !row.is_empty() && row.len() == entries[0].len()));
            read += 1;
        }
    }
    assert!(read > 100, "{read}");
}
