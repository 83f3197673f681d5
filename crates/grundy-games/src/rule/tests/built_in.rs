//! Rules for built-in games agree with them, on random positions.

use grundy::Request;
use proptest::prelude::*;

use super::examples::path;

const NIM: &str = "moves(n) = 0..n - 1";
const SQUARES: &str = "moves(n) = [n - k * k for k in 1..isqrt(n)]";
const PRIMES: &str = "moves(n) = [n - k for k in 1..n if is_prime(k)]";
const DAWSONS_KAYLES: &str = "moves(n) = [split(a, n - 2 - a) for a in 0..n]";
const OFFICERS: &str = "moves(n) = [split(a, n - 1 - a) for a in 0..n if n > 1]";
const CUT: &str = "moves(n) = [split(a, b, n - a - b) for a in 1..n for b in a..n if a + b < n]";
const TERMINAL_WYTHOFF: &str = "param terminal = 0
moves(x, y) = [(x - a * k, y - b * k) for a, b in [(0, 1), (1, 0), (1, 1)]
               for k in 1..x + y if x + y > terminal]:terminal=3";
const MAX_WELTER: &str = "unordered
moves(*coins) = [coins[:-1] + [t] for t in range(coins[-1]) if t not in coins]";
const SILVER_DOLLAR: &str = "floor(coins, i) = coins[i - 1] + 1 if i else 0
moves(*coins) = [replace(coins, i, t)
                 for i in range(len(coins)) for t in floor(coins, i)..coins[i] - 1]";

/// Each built-in game, and its rule.
fn twins() -> [(&'static str, String); 13] {
    [
        ("nim", NIM.into()),
        ("subtraction:squares", SQUARES.into()),
        ("subtraction:primes", PRIMES.into()),
        ("dawsons-kayles", DAWSONS_KAYLES.into()),
        ("officers", OFFICERS.into()),
        ("cut:2", CUT.into()),
        ("kayles", path("kayles.game")),
        ("grundys-game", path("grundy.game")),
        ("wythoff", path("wythoff.game")),
        ("wythoff:terminal=3", TERMINAL_WYTHOFF.into()),
        ("welter", path("welter.game")),
        ("max-welter", MAX_WELTER.into()),
        ("silver-dollar", SILVER_DOLLAR.into()),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, failure_persistence: None, ..Default::default() })]

    #[test]
    fn values_outcomes_and_winning_moves_are_the_same(
        numbers in prop::collection::btree_set(1..14u32, 2..=3),
        misere: bool,
    ) {
        for (built_in, rule) in twins() {
            let numbers = numbers.iter().rev().take(if built_in.starts_with("wythoff") { 2 } else { 3 });
            let answer = |game: &str| {
                let words = [game.into()].into_iter().chain(numbers.clone().rev().map(u32::to_string));
let request = Request::new(words).misere(misere);
                let solution = request.solve().unwrap_or_else(|error| panic!("{error}"));
                let mut moves = solution.winning_moves().unwrap().to_vec();
                moves.sort();
                (solution.outcome(), solution.nim_value(), moves)
            };
            prop_assert_eq!(answer(&rule), answer(built_in), "{}", built_in);
        }
    }
}
