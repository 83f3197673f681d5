//! The fast evaluator against the plain one, on random programs.

use fastrand::Rng;

use super::*;
use crate::values::RuleValues;

const HELPERS: &str = "
half(a) = a // 2 if a % 2 == 0 else 3 * a + 1
near(a, b, list) = abs(a - b) <= 2 or a in list
pair(a, b) = (b, a - 1)
";

/// Writes programs that pass the checker but may well fault.
struct Writer {
    rng: Rng,
    numbers: Vec<&'static str>,
    /// The list that is the position, or one made of it.
    position: &'static str,
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Fills in one of the patterns, where N is a number, C a condition and L a list.
    fn one_of(&mut self, patterns: &[&str], depth: u32) -> String {
        let (pattern, depth) = (self.pick(patterns), depth.saturating_sub(1));
        let fill = |sign| match sign {
            'N' => self.number(depth),
            'C' => self.condition(depth),
            'L' => self.list(depth),
            other => other.to_string(),
        };
        pattern.chars().map(fill).collect()
    }

    fn number(&mut self, depth: u32) -> String {
        match self.rng.u32(..if depth == 0 { 40 } else { 100 }) {
            0 => self
                .pick(&["9223372036854775807", "(-9223372036854775807 - 1)", "(2 ** 62)"])
                .into(),
            1..12 => format!("({})", self.rng.i32(-2..7)),
            12..28 => self.numbers[self.numbers.len() - 1].into(),
            28..40 => self.numbers[self.rng.usize(..self.numbers.len())].into(),
            _ => self.one_of(
                &[
                    "(N + N)",
                    "(N - N)",
                    "(N - N)",
                    "(N * N)",
                    "(N // N)",
                    "(N % N)",
                    "(N ** N)",
                    "(N & N)",
                    "(N | N)",
                    "(N << N)",
                    "(N >> N)",
                    "(-N)",
                    "(~N)",
                    "abs(N)",
                    "isqrt(N)",
                    "popcount(N)",
                    "min(N, N)",
                    "max(N, N, N)",
                    "gcd(N, N)",
                    "lcm(N, N)",
                    "xor(N, N)",
                    "(N if C else N)",
                    "(N if C else N)",
                    "(N and N)",
                    "(N or N)",
                    "half(N)",
                    "L[N]",
                    "len(L)",
                    "sum(L)",
                    "(1 * C)",
                ],
                depth,
            ),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        let simple = ["(N < N)", "(N <= N)", "(N > N)", "(N >= N)", "(N == N)", "(N != N)"];
        let compound = [
            "(C and C)",
            "(C or C)",
            "(not C)",
            "(N < N <= N)",
            "(N in L)",
            "(N not in L)",
            "is_prime(N)",
            "near(N, N, L)",
            "any(j > N for j in L)",
        ];
        let is_simple = depth == 0 || self.rng.bool();
        self.one_of(if is_simple { &simple } else { &compound }, depth)
    }

    fn list(&mut self, depth: u32) -> String {
        let position = self.position;
        let simple = [position, position, "[4, 0, 2, 7]", "(0..9)", "(-3..300)", "(0..N % 9)"];
        let compound = ["[N, N]", "[N]", "range(N % 9, -2, N)", "(L + L)", "L[N:]", "[]"];
        let is_simple = depth == 0 || self.rng.u32(..3) > 0;
        self.one_of(if is_simple { &simple } else { &compound }, depth)
    }

    fn comprehension(&mut self, entries: &[&str]) -> String {
        let (outer, mut clauses) = (self.numbers.len(), String::new());
        for name in ["a", "b"].into_iter().take(self.rng.usize(1..=2)) {
            clauses += &format!(" for {name} in {}", self.list(1));
            self.numbers.push(name);
            if self.rng.bool() {
                clauses += &format!(" if {}", self.condition(2));
            }
        }
        let entry = self.one_of(entries, 3);
        self.numbers.truncate(outer);
        format!("[{entry}{clauses}]")
    }
}

fn random_rule(seed: u64) -> (String, usize) {
    let heap = ["N", "N", "split(N, N)", "split(N)", "split()"];
    let tuple =
        ["(N, N)", "pair(N, N)", "sorted((N, N))", "split((N, N), pair(N, y))", "[N] + L[:N]"];
    let list =
        ["replace(c, N, N)", "sorted(replace(c, 1, N))", "c[1:] + [N]", "split(c, [N, N], [])"];
    let (head, numbers, position, entries, width): (_, _, _, &[&str], _) = match seed % 3 {
        0 => ("n", vec!["n"], "[n, 1]", &heap, 1),
        1 => ("x, y", vec!["x", "y"], "[x, y]", &tuple, 2),
        _ => ("*c", vec!["c[0]", "c[-1]"], "c", &list, 3),
    };
    let mut writer = Writer { rng: Rng::with_seed(seed), numbers, position };
    let mut body = writer.comprehension(entries);
    match writer.rng.u32(..6) {
        0 => body += &format!(" + {}", writer.comprehension(entries)),
        1 => body += &format!(" if {} else []", writer.condition(1)),
        _ => {}
    }
    (format!("{HELPERS}moves({head}) = {body}"), width)
}

#[test]
fn the_fast_evaluator_agrees_with_the_plain_one_on_moves_and_faults() {
    let (budget, mut rng) = (Budget::new(), Rng::with_seed(0));
    let (mut in_columns, mut with_moves, mut faults) = (0, 0, 0);
    for seed in 0..3000 {
        let (text, width) = random_rule(seed);
        let rule = rule(&text).unwrap_or_else(|error| panic!("{error}"));
        in_columns += usize::from(format!("{:?}", rule.lists[0].1).contains("Columns"));
        let mut fast = Generator::new(&rule, 0);
        for _ in 0..3 {
            let position: Vec<i64> = (0..width).map(|_| rng.i64(0..8)).collect();
            let flat = |entries: &Entries| -> Vec<i64> {
                let ended = |part: &[i64]| [part, &[-1]].concat();
                entries.iter().flat_map(|parts| parts.flat_map(ended).chain([-2])).collect()
            };
            let expected = Generator::new(&rule, 0).plain_moves(&position, &budget).map(flat);
            assert_eq!(
                fast.fast(&position, &budget).is_ok(),
                expected.is_ok(),
                "{text} {position:?}"
            );
            assert_eq!(fast.moves(&position, &budget).map(flat), expected, "{text} {position:?}");
            with_moves += usize::from(expected.as_ref().is_ok_and(|moves| !moves.is_empty()));
            faults += usize::from(expected.is_err());
        }
    }
    assert!(
        in_columns > 1500 && with_moves > 3000 && faults > 1000,
        "{in_columns} {with_moves} {faults}"
    );
}

#[test]
fn membership_holds_at_the_edges_of_a_set_of_bits() {
    for list in [[0, 63], [0, 64], [-1, 63], [1, 1]] {
        let rule = rule(&format!("moves(n) = [k + 70 for k in -70..n if k in {list:?}]")).unwrap();
        let mut generator = Generator::new(&rule, 0);
        let moves = generator.moves(&[200], &Budget::new()).unwrap();
        let found: Vec<_> = moves.iter().flatten().map(|part| part[0] - 70).collect();
        assert_eq!(found, (-70..=200).filter(|k| list.contains(k)).collect::<Vec<i64>>());
    }
}

#[test]
fn values_read_along_lines_are_those_of_the_moves_written_out() {
    let (budget, mut rng) = (Budget::new(), Rng::with_seed(1));
    let mut solved = 0;
    for _ in 0..150 {
        let steps: Vec<_> =
            (0..3).map(|_| (rng.i32(-2..1), rng.i32(-2..2), rng.u32(1..5))).collect();
        // A call of `min` leaves the numbers alone, and hides that they are evenly spaced.
        let [mut lines, mut written] = ["", "min"].map(|hide| {
            let list = |&(dx, dy, share): &(i32, i32, u32)| {
                let (dy, cap) =
                    (if dx == 0 { -1 } else { dy }, if hide.is_empty() { "" } else { ", 10**9" });
                format!(
                    "[({hide}(x + {dx} * k{cap}), y + {dy} * k) for k in 1..max(x, y) // {share}]"
                )
            };
            let lists: Vec<_> = steps.iter().map(list).collect();
            let rule = rule(&format!("moves(x, y) = {}", lists.join(" + "))).unwrap();
            RuleValues::new(Generator::new(&rule, 0))
        });
        for _ in 0..20 {
            let position = [rng.i64(0..25), rng.i64(0..25)];
            let value = written.of(&position, &budget).unwrap();
            assert_eq!(lines.of(&position, &budget).unwrap(), value, "{steps:?} {position:?}");
            solved += usize::from(value > Some(1));
        }
    }
    assert!(solved > 1000, "{solved}");
}
