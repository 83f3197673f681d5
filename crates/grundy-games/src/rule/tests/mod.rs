mod built_in;
pub(super) mod examples;
mod repeats;

use grundy::Request;
use grundy_core::Outcome;

use crate::testing::*;

#[test]
fn game_names_a_file_or_text_with_params() {
    let text = "param a = 1\nparam A = 0\nmoves(n) = [n - k for k in 1..a - A if k > 0]";
    let value = |game: &str| {
        let name = game.split(":a").next().unwrap();
        Request::new([game, "11"]).file(name, text).disk(false).solve().map(|it| it.nim_value())
    };
    for game in ["my.game", "MY.GAME", "nim.game", "C:\\a (1)=b.game", "rules/mine", "my.txt"] {
        assert_eq!(value(&format!("{game}:a=2:A=-1")), Ok(Some(3)), "{game}");
    }
    assert_eq!(value(text), Ok(Some(1)));
    assert_eq!(value(&format!("{text}:a=2^2")), Ok(Some(1)));
    for (game, advice) in [
        ("my.game:a=x", "'x'"),
        ("my.game:a=10^30", "64 bits"),
        ("my.game:a=1:a=2", "twice"),
        ("my.game:a=1:b=2", "no param 'b'; it has a and A"),
        ("rule", "the file's name"),
        ("octl:0.77", "did you mean 'octal'"),
    ] {
        let message = value(game).unwrap_err().to_string();
        assert!(message.contains(advice), "{game}: {message}");
    }
}

/// Whatever later versions add, this file must keep its meaning.
#[test]
fn a_file_of_version_1_is_read_however_it_was_saved() {
    let text = include_str!("version-1.game");
    let windows =
        format!("\u{feff}{}", text.replace('\n', "\r\n").replace("    ", "\t").replace('-', "−"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), windows.as_bytes(), &utf16] {
        let solution =
            Request::new(["v.game", "8", "6", "7"]).file("v.game", bytes).solve().unwrap();
        assert_eq!(solution.nim_value(), Some(3));
    }
}

#[test]
fn fixed_offsets_get_the_proof_of_the_built_in_game() {
    for rule in [
        "moves(n) = [n - 2, n - 4, -7 + n]",
        "moves(n) = [m for m in [n - 2, n - 4] if m >= 0] + (n - 7..n - 7)",
        "moves(n) = [n - k for k in [2, 4, 7, 4] if k <= n]",
        "S = [k for k in 1..9 if k in (2, 4, 7)]; moves(n) = [n - k for k in S if 0 <= n - k]",
        "moves(n) = [n - k for k in 1..min(7, n) if k in (2, 4, 7) and n + 1 > k]",
        "less(a, b) = a - b; moves(n) = [less(n, 2)] + ([n - 4, less(n, 7)] if n >= 4 else [])",
    ] {
        assert_eq!(proved_cycle(&format!("'{rule}'")), (8, 3), "{rule}");
        assert_eq!(solve(&format!("'{rule}' 10^30")).nim_value(), Some(2), "{rule}");
    }
}

#[test]
fn fixed_offsets_on_two_numbers_are_a_vector_game_if_play_ends() {
    let rule = "'moves(x, y) = [(x + a, y + b) for a, b in [(-2, 0), (0, -2), (-1, 1), (0, -2)]]'";
    assert_eq!((period(rule).period(), period(rule).is_proved()), (vec![4, 4], true));
    assert_agrees_with_search(rule, &[5, 5]);
    let found = period("'moves(x, y) = [(x - 1, y * 1), (x, y - 1), (x, y - 2)]' --to 30");
    assert_eq!((found.period(), found.is_proved()), (vec![2, 3], true));
    assert_eq!(solve("'moves(x, y) = [(x - 1, y + 1), (x + 1, y - 1)]' 2 3").outcome(), Outcome::D);
}

#[test]
fn a_partizan_rule_agrees_with_the_built_in_game_in_sums_too() {
    let fields = |line: String| report(&line).fields().clone();
    let (rule, built_in) = (
        format!("'{}'", examples::path("partizan-take.game")),
        "partizan-subtraction:left=1,2:right=1,3",
    );
    for position in ["0", "3", "7", "4 9", "3 + nim 1", "5 2 --misere"] {
        let [typed, expected] =
            [&*rule, built_in].map(|game| fields(format!("solve {game} {position}")));
        assert!(expected.get("outcome").is_some());
        for field in ["outcome", "value"] {
            assert_eq!(typed.get(field), expected.get(field), "{position}");
        }
    }
    let cutcake = "'left(x, y) = [split((x, b), (x, y - b)) for b in 1..y - 1]; \
        right(x, y) = [split((a, y), (x - a, y)) for a in 1..x - 1]'";
    assert_eq!(fields(format!("solve {cutcake} 2 8")).get("value").unwrap().to_string(), "\"3\"");
    assert!(refusal("solve 'left(n) = [n]; right(n) = []' 1").to_string().contains("repeat"));
}

#[test]
fn a_period_is_not_proved_if_the_rule_changes_beyond_the_table() {
    for rule in [
        "moves(n) = [n - k for k in [2, 4, 7] if k < n]",
        "moves(n) = [n - k for k in [2, 4, 7] if n != 10**9]",
        "moves(n) = [n - k for k in [2, 4, 7] if n < 10**9]",
        "moves(n) = [n - k for k in 1..min(n - 1, 3)]",
        "moves(n) = [n - 2, n - 4] if n >= 2 else [n - 1]",
        "moves(n) = [n - 1 - n // 10**9]",
        "moves(n) = [m for m in [n - 1, -1, n - 2] if m > 0]",
        "moves(n) = [n - 1] + [0 for k in 1..1 if n > 10**9]",
    ] {
        let found = period(&format!("'{rule}' --to 300"));
        assert!(!found.period().is_empty(), "{rule}");
        assert_eq!(found.is_proved(), !rule.contains("10**9"), "{rule}");
    }
}

#[test]
fn recognised_offsets_give_the_moves_that_the_rule_does() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut proved = 0;
    for _ in 0..300 {
        let mut list = || {
            let (a, b, c) = (rng.i32(1..4), rng.i32(1..7), rng.i32(-2..3));
            let relation = rng.choice(["<", "<=", ">", ">="]).unwrap();
            match rng.u32(..5) {
                0 => format!("[n - k for k in [{a}, {b}] if k {relation} n + {c}]"),
                1 => format!("[n - k - 1 for k in {a}..min({b}, n + {c})]"),
                2 => format!("[m for m in [n - {a}, n - {b}] if m {relation} {c}]"),
                3 => format!("(n - {b}..n - {a})"),
                _ => format!("([n - {a}] if n {relation} {b} else [])"),
            }
        };
        let body = format!("{} + {}", list(), list());
        let hidden = format!("'moves(n) = [m // 1 for m in {body}]'");
        let plain = format!("'moves(n) = {body}'");
        assert_eq!(values(&plain, 30), values(&hidden, 30), "{body}");
        proved += usize::from(period(&format!("{plain} --to 300")).is_proved());
    }
    assert!(proved > 20, "{proved}");
}

#[test]
fn shortcuts_agree_with_plain_search_for_every_layout() {
    for (rule, to) in [
        (
            "moves(n) = [split(a, n - 2 - a, 0) for a in 0..n] + [split() for k in 1..n if k == 3]",
            &[6, 4][..],
        ),
        ("moves(n) = [split()] if n == 0 else [split(0, n - 1), n - 2]", &[4, 2]),
        ("moves(n) = [n - 1, n - 3, n - 1]", &[6, 5]),
        ("unordered; moves(a, b, c) = [(a - 1, b, c), (a, b + 1, c - 2)]", &[3, 3, 3]),
        ("moves(*c) = [c[1:], c[:-2]] if c else []", &[1, 1, 1, 1]),
        (
            "unordered; moves(*c) = [split(c[:i], c[i + 1:]) for i in range(len(c)) if c[i]]",
            &[1, 2, 1, 1],
        ),
    ] {
        assert_agrees_with_search(&format!("'{rule}'"), to);
    }
}

#[test]
fn winning_moves_are_written_as_positions_that_read_back() {
    let winning = |line: &str| solve(line).winning_moves().unwrap().join(", ");
    assert_eq!(winning("example:kayles.game 3"), winning("kayles 3"));
    assert_eq!(winning("example:welter.game 9 1 3"), "5 1 3");
    assert_eq!(winning("example:chocolate.game 3 1"), "1 1 / 2 1");
    assert_eq!(solve("example:chocolate.game 3 1 / 1 3").outcome(), Outcome::P);
    assert_eq!(winning("example:wythoff.game 1 2 + nim 3"), "example:wythoff.game 1 2 + nim 0");
    assert_eq!(winning("'moves(n) = [split()]' 0"), "none");
    assert_eq!(winning("'moves(*c) = [[]] if c else []' 4"), "()");
}

#[test]
fn a_search_is_not_limited_by_the_stack_or_by_the_size_of_the_numbers() {
    assert_eq!(solve("'moves(n) = [n - 1 * (n > 0)] if n else []' 300001").nim_value(), Some(1));
    assert_eq!(solve("'moves(n) = [n // 2] if n else []' 2^62").nim_value(), Some(1));
    assert!(refusal("solve 'moves(n) = [n // 2]' 2^63").to_string().contains("64 bits"));
}
