//! Tables that are read, and tables in doubt.

use crate::testing::with_files;

/// The value, or the refusal.
fn value(settings: &str, text: &str) -> String {
    match with_files(&format!("solve matrix{settings} m.csv"), &[("m.csv", text)]) {
        Ok(report) => report.fields().get("value").unwrap().to_string().replace('"', ""),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn assert_refused(text: &str, causes: &[&str]) {
    let message = value("", text);
    assert!(causes.iter().all(|cause| message.contains(cause)), "{text:?}: {message}");
}

#[test]
fn tables_that_programs_print_are_read() {
    for text in [
        "3 -1\n-1 4",
        "  3   -1  \n -1    4\n",
        "3.000000000000000000e+00 -1.000000000000000000e+00\n-1.000e+00 4.000e+00\n",
        "3,0 -1\n-1,0 4,0\n",
        "A game of two by two\n\n3 -1\n-1 4\n",
        "# left right\n3 -1\n-1 4\n",
        "[[3, -1], [-1, 4]]",
        "[[3,-1],[-1,4]]",
        "payoffs = [\n    [3, -1],\n    [-1, 4],\n]\n",
        "[3, -1]\n[-1, 4]\n",
        "[[ 3. -1.]\n [-1.  4.]]\n",
        "[[ 3.\n  -1.]\n [-1.\n   4.]]\n",
        "array([[ 3, -1],\n       [-1,  4]], dtype=int32)",
        "A = np.array([[3, -1], [-1, 4]])",
        "Ann,3,-1\nBo,-1,4\n",
        "Ann 3 -1\nBo -1 4\n",
        "\"Ann Lee\" 3 -1\n\"Bo Li\" -1 4\n",
        "   L  R\nU  3 -1\nD -1  4\n",
        "   0  1\n0  3 -1\n1 -1  4\n",
        ",0,1\n0,3,-1\n1,-1,4\n",
    ] {
        assert_eq!(value("", text), "11/9", "{text:?}");
    }
}

#[test]
fn code_that_may_change_a_list_is_refused() {
    for text in [
        "-np.array([[3, -1],\n[-1, 4]])",
        "np.array([[3, -1], [2, 4]]).T",
        "np.transpose([[3, -1], [2, 4]])",
        "[[3, -1], [2, 4]] * 2",
        "[[[3, 3], [0, 5]], [[5, 0], [1, 1]]]",
    ] {
        assert_refused(text, &["line"]);
    }
    assert_refused(
        "NFG 1 R \"Game\" { \"1\" \"2\" } { 2 2 }\n\n1 -1 0 0 0 0 1 -1",
        &["Gambit's .nfg"],
    );
}

#[test]
fn totals_are_known_by_their_numbers() {
    for (text, cause) in [
        (",L,R\nU,3,-1\nD,-1,4\nSomme,2,3\n", "line 4, column A: the row 'Somme' holds the sums"),
        (",L,R\nAll,2,3\nU,3,-1\nD,-1,4\n", "'All' holds the sums"),
        (",L,R\nD,-1,4\nT,2,3\nU,3,-1\n", "'T' holds the sums"),
        ("U,0.1,0.7\nD,0.2,0.1\nT,0.3,0.8\n", "'T' holds the sums"),
        (",L,R,Worst\nU,3,-1,-1\nD,-1,4,-1\n", "column D: the column 'Worst' holds the minima"),
        (",L,R\nU,3,-1\nD,-1,4\nBest,3,4\n", "maxima"),
        ("a,1,0\nb,0,2\nc,0,0\nm,0.33,0.67\n", "'m' holds the means"),
        ("a,1,0\nb,0,2\nc,0,0\nm,0.333333333333333,0.666666666666667\n", "means"),
        ("U,3,-1\nD,-1,4\nS,2,3\nM,1,1.5\n", "'S' holds the sums"),
        (",L,R,lo\nU,3,-1,-1\nD,-2,4,-2\nhi,3,4,-1\n", "'hi' holds the maxima"),
    ] {
        assert_refused(text, &[cause, "matrix:totals=no"]);
    }
    assert_eq!(value(":totals=no", ",L,R\nU,3,-1\nD,-1,4\nBoth,2,3\n"), "11/5");
    assert_eq!(value("", ",L,R\nU,3,-1\nTotal,-1,4\n"), "11/9");
    assert_eq!(value("", "3,-1\n-1,4\n2,3\n"), "11/5");
}

#[test]
fn cells_that_could_all_be_pairs_are_in_doubt() {
    let dilemma = ";C;D\nC;3,3;0,5\nD;5,0;1,1\n";
    for text in
        [dilemma, "3,3\t0,5\n5,0\t1,1", "3,3 0,5\n5,0 1,1", "(3,3);(0,5)", "\"3,3\",\"0,5\""]
    {
        assert_refused(text, &["pairs", "sums differ", "matrix:decimal=comma"]);
        assert!(!value("", text).contains("alone"), "{text}");
    }
    for text in [",a,b\nx,\"1, -1\",\"-1, 1\"\n", "[[(1, 0), (0, 1)], [(0.5, 0.5), (1, 0)]]"] {
        assert_refused(text, &["pairs", "row player's payoff alone"]);
    }
    assert_eq!(value(":decimal=comma", dilemma), "11/10");
    assert_eq!(value(":decimal=comma", "1,5\n2,5\n"), "5/2");
    assert_eq!(value(":decimal=comma", "1,5 200,5\n"), "3/2");
    assert_eq!(value(":decimal=comma", "1.125;2.000"), "1125");
    assert_eq!(value(":decimal=point", "1.125;2.000"), "9/8");
    assert!(value(":decimal=comma", "1.5;2").contains("decimal mark"));
    assert_eq!(value("", "1,5;2\n"), "3/2");
    assert_eq!(value("", "1,05;2,5\n"), "21/20");
}

#[test]
fn a_first_row_that_could_be_labels_is_settled_by_the_user() {
    for (text, labels, payoffs) in [
        ("0,1,2\n0,-1,1\n1,0,-1\n-1,1,0\n", "0", "1/2"),
        ("1,2\n3,-1\n-1,4\n", "11/9", "7/5"),
        ("bid,10,20\nlow,3,-1\nhigh,-1,4\n", "11/9", "10"),
    ] {
        assert_refused(text, &["line 1, column A", "matrix:header=yes", "matrix:header=no"]);
        assert_eq!([value(":header=yes", text), value(":header=no", text)], [labels, payoffs]);
    }
    for text in ["L,R\n3,-1\n-1,4\n", "bid,9,4\n7,3,-1\n2,-1,4\n", ",9,4\n7,3,-1\n2,-1,4\n"] {
        assert_refused(text, &["matrix:header=yes"]);
        assert_eq!(value(":header=yes", text), "11/9");
    }
    assert_refused("0,0,-1,1\n1,1,0,-1\n2,-1,1,0\n", &["first column could number"]);
    assert_eq!(value("", "[[1, 2], [3, -1], [-1, 4]]"), "7/5");
    assert_eq!(value("", "0,1\n1,0\n"), "1/2");
    assert!(value(":header=yes", "1,2\n").contains("no payoffs"));
    assert!(value(":header=maybe", "1,2\n").contains("yes or no"));
}

#[test]
fn a_table_of_points_may_not_hold_its_totals_either() {
    let text = "name,a,b\nx,3,3\ny,0,5\nall,3,8\n";
    let error = with_files("solve random-tree:2 p.csv", &[("p.csv", text)]).unwrap_err();
    assert!(error.to_string().contains("line 4, column A: this row holds the sums"), "{error}");
}
