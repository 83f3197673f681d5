//! What programs mean.

use super::*;
use crate::{Expression, Input, Kind};

fn value(text: &str) -> Vec<i64> {
    let any = [Kind::Integer, Kind::Boolean, Kind::List];
    let variables = [("n", Kind::Integer), ("xs", Kind::List)];
    let formula = Expression::parse("test", text).and_then(|it| it.compile(&variables, &any));
    let inputs = [Input::Integer(7), Input::List(&[5, 3, 8])];
    let result = formula.and_then(|mut formula| formula.integers(&inputs, &Budget::new()));
    result.unwrap_or_else(|error| panic!("{error}")).iter().collect()
}

#[test]
fn numbers_are_worked_out_as_in_python() {
    for (text, expected) in [
        ("2 + 3 * 4 - 1", 13),
        ("-2 ** 2", -4),
        ("2 ** 3 ** 2", 512),
        ("2 ** -(-3)", 8),
        ("10 - 3 - 2", 5),
        ("-n // 2", -4),
        ("n // -2", -4),
        ("-n % 3", 2),
        ("n % -3", -2),
        ("1 << 2 + 1", 8),
        ("6 & 3 | 8", 10),
        ("n & 1 == 1", 1),
        ("~n >> 1", -4),
        ("1 < n < 7", 0),
        ("1 < n <= 7 != 8", 1),
        ("9 < n < 1 // 0", 0),
        ("not n == 8", 1),
        ("0 or n and 3", 3),
        ("n or 1 // 0", 7),
        ("1 if n < 3 else 2 if n < 9 else 3", 2),
        ("1 if xs and n else 2", 1),
        ("not xs[3:]", 1),
        ("True + (n > 1)", 2),
        ("1_000 + 1e3 + 0b11 + 0xff + 0o7", 2265),
        ("xs[0] + xs[-1]", 13),
        ("3 in xs and 4 not in xs", 1),
        ("n in range(10, 0, -3)", 1),
        ("n in range(1, 7, 3)", 0),
        ("(1, 2) in [(2, 1), (1, 2)]", 1),
        ("[1, 2] < [1, 2, 0] < [2]", 1),
        ("min(xs) + max(1, n, 2) + max(*xs, 9)", 19),
        ("sum(k * k for k in 1..n)", 140),
        ("sum(k % 2 == 1 for k in xs)", 2),
        ("any(10 // (3 - k) == 5 for k in 1..n)", 1),
        ("all([]) and not any([])", 1),
        ("gcd(-12, 18) + lcm(4, 6, 10) + gcd([-4])", 70),
        ("xor(xs) + xor(1, 2, 4, 8, 16) + xor(n)", 52),
        ("isqrt(48) + popcount(-n) + abs(-2) + is_prime(n) + is_prime(-n)", 12),
        ("len(1..10 ** 9)", 1_000_000_000),
    ] {
        assert_eq!(value(text), [expected], "{text}");
    }
}

#[test]
fn lists_are_worked_out_as_in_python() {
    for (text, expected) in [
        ("n - 2..n + 1", &[5, 6, 7, 8][..]),
        ("1..1 << 1", &[1, 2]),
        ("3..2", &[]),
        ("1, 2, 5", &[1, 2, 5]),
        ("(n,)", &[7]),
        ("[(1..2)][0]", &[1, 2]),
        ("[[k for k in 1..2]][0]", &[1, 2]),
        ("range(3)", &[0, 1, 2]),
        ("range(n, 0, -3)", &[7, 4, 1]),
        ("xs + [1] * 2 + 0 * [9]", &[5, 3, 8, 1, 1]),
        ("[0, *xs[1:], n]", &[0, 3, 8, 7]),
        ("xs[::-1]", &[8, 3, 5]),
        ("xs[-9:-1]", &[5, 3]),
        ("xs[1:-9:-1]", &[3, 5]),
        ("sorted(replace(xs, -1, 4))", &[3, 4, 5]),
        ("[a * b for a, b in [(1, 2), (3, 4)]]", &[2, 12]),
        ("[n for n in 1..n if n > 4 if n != 6]", &[5, 7]),
        ("[10 * a + b for a in 1..3 if a != 2 for b in a..3]", &[11, 12, 13, 33]),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn an_expression_knows_its_names_and_a_range_is_not_stored() {
    let expression = Expression::parse("--for", "b..max(k * a for k in 1..k) * b").unwrap();
    assert_eq!(expression.names(), ["a", "b", "k"]);
    let variables = ["a", "b", "k"].map(|name| (name, Kind::Integer));
    let mut formula = expression.compile(&variables, &[Kind::List]).unwrap();
    let inputs = [1 << 50, 1, 2].map(Input::Integer);
    assert_eq!(formula.integers(&inputs, &Budget::new()).unwrap().count(), 1 << 51);
}

#[test]
fn rules_give_their_moves_in_order_without_the_negative() {
    for (text, position, expected) in [
        ("moves(n) = [n - k for k in [1, 3, 4]]", &[3][..], "2,0"),
        ("moves(n) = [n - 1, split(1, n - 2), split(), split(1, -1)]", &[5], "4,1+3,"),
        ("moves(n) = [split(split(1, 2), n), split(k for k in 1..3)]", &[5], "1+2+5,1+2+3"),
        ("moves(n) = 0..n - 1", &[3], "0,1,2"),
        (
            "moves(x, y) = [(x - k, y) for k in 1..2] + [split((1, 0), (0, y))]",
            &[1, 2],
            "0 2,1 0+0 2",
        ),
        ("moves(*c) = [split(c[:i], c[i + 1:]) for i in range(len(c))]", &[1, 2], "+2,1+"),
        ("moves(n) = [n - 100 // k for k in 0..50 if k > 48]", &[9], "7,7"),
        ("S = 1, 2\nless(a, b) = a - b\nmoves(n) = [less(n, k) for k in S]", &[5], "4,3"),
        ("f(*all) = sum(all); g(a, b) = a - b; moves(*c) = [[f(*c, 1), g(*c)]]", &[5, 2], "8 3"),
        ("max(a, b) = a + b\nmoves(len) = [max(len, 1)]", &[5], "6"),
        (
            "left(x, y) = [(x - 1, y)]\nright(x, y) = [(b, a) for a, b in left(y, x)]",
            &[1, 1],
            "0 1",
        ),
        ("param a = 2\nparam b = a + 1\nunused(x, y) = x + y[0]\nmoves(n) = [n - b]", &[5], "2"),
    ] {
        assert_eq!(moves(text, position).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_param_can_be_overridden() {
    let mut draft =
        Draft::parse("test", "param a = 2; param b = a + 1; moves(n) = [n - b]").unwrap();
    assert_eq!(draft.params(), ["a", "b"]);
    draft.set("a", -3);
    let mut generator = Generator::new(&Arc::new(draft.check().unwrap()), 0);
    assert_eq!(printed(generator.moves(&[5], &Budget::new()).unwrap()), "7");
}

#[test]
fn a_rule_may_be_laid_out_and_typeset_in_many_ways() {
    for text in [
        "# café\nversion 1\n\nmoves(n) = [n - 1]  # one\n\t+ [n - 2 * 1]\n\n",
        "moves(n) = [\nn - 1,\nn - 2,\n]",
        "    param k = 2\n    moves(n) = [n - 1]\n        + [n - k]\n",
        "param k = 2\r\n  moves(n) =\r\n    [n - 1, n - k]",
        "moves(n) = [n - 1] \\\n+ [n - 2];",
        "moves(n)\u{a0}= [n \u{2212} k\u{200b} for k \u{2208} 1..9 if k \u{d7} 2 \u{2264} 4]",
        "moves(größe) = [größe \u{2013} 1, größe \u{2013} 2]",
    ] {
        assert_eq!(moves(text, &[5]).unwrap(), "4,3", "{text}");
    }
}
